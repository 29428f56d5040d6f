//! When each step of each route happens, and how it goes.

use crate::model::{Attempt, Band, Beat, CardId, Preparation, Spot, Step, Time};
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Debug, Default)]
pub struct Schedule {
    pub lanes: Vec<Lane>,
    /// The steps that are still to be played, by lane and place in it, in the order of the night.
    pub order: Vec<(usize, usize)>,
}

#[derive(Debug)]
pub struct Lane {
    pub pc: CardId,
    /// The PC has a route, and is not only repeating last night.
    pub is_planned: bool,
    pub steps: Vec<Scheduled>,
    /// When the PC has done it all.
    pub ends: Time,
}

#[derive(Debug)]
pub struct Scheduled {
    pub step: Step,
    pub starts: Time,
    pub ends: Time,
    /// Where the PC is as it starts.
    pub from: Option<Spot>,
    pub outlook: Outlook,
    pub cautions: Vec<Caution>,
    /// What playing it would write.
    pub beats: Vec<Beat>,
    /// Of a facing. A new roll's is taken to be won.
    pub attempt: Option<Attempt>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outlook {
    /// It has been played tonight.
    Done,
    /// It is passed over: its problem is avoided, a death would not come about, or it waits for dawn.
    Moot,
    Plain,
    Locked(Band),
    /// Its lock lacks these.
    InDoubt(Band, Vec<CardId>),
    NewRoll(Preparation),
    Impossible(StepError),
}

/// Why a step cannot be done.
#[derive(Clone, Debug, PartialEq)]
pub enum StepError {
    Dead(CardId),
    /// A card or problem that it names has been struck.
    Struck,
    PastDawn,
    /// The thing, and who has it.
    HeldBy(CardId, CardId),
    NotHeld(CardId),
    /// A thing or a person, and where it is instead.
    Elsewhere(CardId, Spot),
    /// The problem is faced at this other place.
    FacedAt(CardId),
    NeedsAtLeast(Preparation),
    AllowsAtMost(Preparation),
    /// It has been rolled tonight, or before nightfall.
    RolledAlready,
}

/// Something that the GM may not let pass, though the rules do.
#[derive(Clone, Debug, PartialEq)]
pub enum Caution {
    /// A helper or companion, and where they are instead.
    Stray(CardId, Spot),
    /// The problem seems to belong to this other place.
    LikelyAt(CardId),
}

impl Scheduled {
    pub(super) fn at(time: Time, step: Step) -> Self {
        let (from, cautions, beats, attempt) = Default::default();
        Self {
            step,
            starts: time,
            ends: time,
            from,
            outlook: Outlook::Plain,
            cautions,
            beats,
            attempt,
        }
    }

    /// Whether playing the routes stops here. The dead have nothing left to decide.
    pub fn needs_the_table(&self, pc: CardId) -> bool {
        matches!(self.outlook, Outlook::InDoubt(..) | Outlook::NewRoll(_) | Outlook::Impossible(_))
            && self.outlook != Outlook::Impossible(StepError::Dead(pc))
    }
}

impl Schedule {
    pub fn lane(&self, pc: CardId) -> Option<&Lane> {
        self.lanes.iter().find(|lane| lane.pc == pc)
    }

    pub fn in_order(&self) -> impl Iterator<Item = (CardId, &Scheduled)> {
        self.order
            .iter()
            .map(|(lane, step)| (self.lanes[*lane].pc, &self.lanes[*lane].steps[*step]))
    }
}

/// Tells one route from another, so that a change by number lands on the route that was seen.
pub fn fingerprint<'a>(steps: impl Iterator<Item = &'a Step>) -> u64 {
    let mut hasher = DefaultHasher::new();
    steps.for_each(|step| step.hash(&mut hasher));
    hasher.finish()
}
