//! How one night runs from nightfall to dawn, as far as one sight knows. It is worked out, and never stored.

use crate::model::{
    Band, CardId, Causes, Condition, EventId, Happened, Hours, Layer, ProblemId, Time,
};
use crate::names::fold;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

/// A step of the night. Within a minute acts come first, and then events, each in order of entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tick(u64);

impl Tick {
    pub const END: Self = Self(u64::MAX);

    pub(crate) fn new(minute: u16, is_event: bool, step: u32) -> Self {
        Self(u64::from(minute) << 33 | u64::from(is_event) << 32 | u64::from(step))
    }

    /// As this minute begins.
    pub fn before(hours: &Hours, time: Time) -> Self {
        Self::new(hours.minute_index(time), false, 0)
    }

    /// While the clock shows this time: its acts are done, and its events are due. Dawn ends everything.
    pub fn on_the_clock(hours: &Hours, time: Time) -> Self {
        if time == hours.dawn { Self::END } else { Self::new(hours.minute_index(time), true, 0) }
    }
}

/// What brought something about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// It was so at nightfall.
    Start,
    Act,
    Event(EventId),
    /// A werewolf and its human die together. This is the other.
    OtherHalf(CardId),
    /// A death that was found or named, with nothing known of its cause.
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Demise {
    pub tick: Tick,
    pub time: Time,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// A place, or for a thing its holder.
    At(CardId),
    OnTheWayTo(CardId),
}

impl Spot {
    pub fn reached(self) -> Option<CardId> {
        if let Self::At(card) = self { Some(card) } else { None }
    }

    pub fn card(self) -> CardId {
        let (Self::At(card) | Self::OnTheWayTo(card)) = self;
        card
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stay {
    pub tick: Tick,
    pub time: Time,
    pub spot: Spot,
    pub source: Source,
    /// Whoever led it there.
    pub led_by: Option<CardId>,
}

/// A problem that has been faced tonight.
#[derive(Clone, Debug, PartialEq)]
pub struct Meeting {
    pub tick: Tick,
    pub time: Time,
    pub who: CardId,
    pub band: Band,
    /// What its lock needs and lacks. With any, the lock is in doubt.
    pub missing: Vec<CardId>,
}

impl Meeting {
    pub fn is_won(&self) -> bool {
        self.band >= Band::Acceptable && self.missing.is_empty()
    }
}

/// Why an event does not happen.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    /// Its doer, or the card that it is written on.
    Dead(CardId),
    /// It needs this, which does not hold.
    Unmet(Condition),
    /// This holds, and rules it out.
    Met(Condition),
    /// Its victim is somewhere else.
    Away(CardId),
    Overruled,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EventOutcome {
    Happens,
    Prevented(Obstacle),
    Averted,
    /// It has secret causes, and nobody has seen it tonight.
    Unseen,
}

/// An event, and what comes of it tonight.
#[derive(Clone, Debug, PartialEq)]
pub struct Occurrence {
    pub id: EventId,
    pub tick: Tick,
    pub time: Time,
    pub at: Option<CardId>,
    /// With its secret ones, for the GM.
    pub causes: Arc<Causes>,
    /// The secret line that it was revealed from, while that still holds some of it.
    pub secret_line: Option<u32>,
    pub outcome: EventOutcome,
    pub killed: Vec<CardId>,
    pub hurt: Vec<CardId>,
    /// Victims who are elsewhere.
    pub spared: Vec<CardId>,
    /// PCs among its victims, who face it as a problem.
    pub confronted: Vec<CardId>,
    /// For the GM: it happens in public, though a secret stands in its way.
    pub impossible: Option<Obstacle>,
    /// Somebody has typed it tonight, so a beat tells of it.
    pub is_told: bool,
}

impl Occurrence {
    /// It was prevented, or none of its victims was there.
    pub fn comes_to_nothing(&self) -> bool {
        let finds_nobody =
            !self.spared.is_empty() && !self.has_victims() && self.confronted.is_empty();
        finds_nobody || matches!(self.outcome, EventOutcome::Prevented(_))
    }
    pub fn has_victims(&self) -> bool {
        !self.killed.is_empty() || !self.hurt.is_empty()
    }

    /// It kills or hurts them, or is put before them.
    pub fn reaches(&self, card: CardId) -> bool {
        [&self.killed, &self.hurt, &self.confronted].iter().any(|victims| victims.contains(&card))
    }

    pub fn ends_like(&self, other: &Self) -> bool {
        self.outcome == other.outcome && self.killed == other.killed && self.hurt == other.hurt
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Course {
    /// In the order of the night.
    pub events: Vec<Occurrence>,
    pub deaths: BTreeMap<CardId, Demise>,
    pub stays: BTreeMap<CardId, Vec<Stay>>,
    pub meetings: BTreeMap<ProblemId, Vec<Meeting>>,
    /// What events have done to each card.
    pub hurts: BTreeMap<CardId, Vec<(Tick, EventId)>>,
    /// Typed hurts and bites. One that is impossible comes at the end of time.
    pub harms: BTreeMap<CardId, Vec<(Tick, Happened)>>,
    /// The beats, by layer and number, that an earlier death has made impossible.
    pub void: BTreeSet<(Layer, u32)>,
    /// The end of each PC's last walk or wait.
    pub reached: BTreeMap<CardId, Time>,
    /// For each card, the last beat of its that happened in a PC's scene, and that PC.
    pub scenes: BTreeMap<CardId, (Tick, CardId)>,
    /// Places in `events`, by folded name and by whether the name is secret.
    pub(crate) named: HashMap<(String, bool), usize>,
}

impl Course {
    pub fn death(&self, card: CardId, tick: Tick) -> Option<&Demise> {
        self.deaths.get(&card).filter(|demise| demise.tick < tick)
    }

    pub fn stay(&self, card: CardId, tick: Tick) -> Option<&Stay> {
        self.stays.get(&card)?.iter().rfind(|stay| stay.tick < tick)
    }

    /// Where a card is, through whoever holds it.
    pub fn outermost(&self, card: CardId, tick: Tick) -> Option<Spot> {
        let spot = self.stay(card, tick)?.spot;
        let Spot::At(holder) = spot else { return Some(spot) };
        Some(self.stay(holder, tick).map_or(spot, |stay| stay.spot))
    }

    pub fn meetings(
        &self,
        problem: ProblemId,
        tick: Tick,
    ) -> impl DoubleEndedIterator<Item = &Meeting> {
        self.meetings.get(&problem).into_iter().flatten().filter(move |met| met.tick < tick)
    }

    /// The event with this line, or the public one that this secret line was revealed as.
    pub fn event(&self, id: EventId) -> Option<&Occurrence> {
        let was_revealed_as = |event: &Occurrence| {
            id.layer == Layer::Screen
                && event.id.card == id.card
                && event.secret_line == Some(id.number)
        };
        self.events.iter().find(|event| event.id == id || was_revealed_as(event))
    }

    /// A secret name comes before a public one.
    pub fn event_called(&self, name: &str) -> Option<&Occurrence> {
        let secret_key = (fold(name), true);
        if let Some(index) = self.named.get(&secret_key) {
            return self.events.get(*index);
        }
        let (folded, _) = secret_key;
        self.events.get(*self.named.get(&(folded, false))?)
    }
}
