//! When each step of each route happens, and how it goes.

use crate::model::{
    Again, Attempt, Band, Beat, CardId, Preparation, RouteAction, Spot, Step, Time,
};
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Debug, Default)]
pub struct Schedule {
    pub lanes: Vec<Lane>,
    /// The steps that are still to be played, by lane and place in it, in the order of the night.
    pub order: Vec<(usize, usize)>,
    /// In the order of the night.
    pub(super) delayed: Vec<DelayedBeat>,
}

/// A part of a lock's aftermath that waits for other steps of its minute.
#[derive(Debug)]
pub(super) struct DelayedBeat {
    pub beat: Beat,
    /// The place of its facing in the schedule's order.
    pub facing: usize,
    /// How many steps of that order go before it.
    pub after: usize,
}

/// The next thing to be played.
pub(crate) struct Turn<'a> {
    pub pc: CardId,
    pub step: &'a Scheduled,
    /// With one, the step has been played already, and only this is left of it.
    pub delayed: Option<&'a Beat>,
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
        Self {
            step,
            starts: time,
            ends: time,
            from: None,
            outlook: Outlook::Plain,
            cautions: Vec::new(),
            beats: Vec::new(),
            attempt: None,
        }
    }

    pub(super) fn is_a_wait(&self) -> bool {
        matches!(self.step.action, RouteAction::Wait(_))
    }

    /// For a beat of its lock that waits for other steps: its place among the acts of the minute.
    pub(super) fn delay_of(&self, beat: &Beat) -> Option<u32> {
        let Again::Lock(_) = beat.again else { return None };
        let delay = self.step.delays.iter().find(|delay| delay.who == beat.who)?;
        Some(delay.order)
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
        (0..self.order.len()).map(|place| self.step_at(place))
    }

    fn step_at(&self, place: usize) -> (CardId, &Scheduled) {
        let (lane, index) = self.order[place];
        let lane = &self.lanes[lane];
        (lane.pc, &lane.steps[index])
    }

    /// The first `played` steps, with the delayed beats among them. No lock is left half done: a
    /// beat that waits for a step beyond these comes last.
    pub(crate) fn turns(&self, played: usize) -> Vec<Turn<'_>> {
        let mut turns = Vec::new();
        let mut waiting = self.delayed.iter().filter(|delayed| delayed.facing < played).peekable();
        for place in 0..played {
            let (pc, step) = self.step_at(place);
            turns.push(Turn { pc, step, delayed: None });

            let is_due = |delayed: &&DelayedBeat| delayed.after.min(played) == place + 1;
            while let Some(delayed) = waiting.next_if(is_due) {
                let (pc, step) = self.step_at(delayed.facing);
                turns.push(Turn { pc, step, delayed: Some(&delayed.beat) });
            }
        }
        turns
    }

    /// What playing the first `played` steps would write, in order. A facing comes with its attempt.
    pub(crate) fn beats(&self, played: usize) -> Vec<(Beat, Option<&Attempt>)> {
        let mut beats = Vec::new();
        for Turn { step, delayed, .. } in self.turns(played) {
            if let Some(beat) = delayed {
                beats.push((beat.clone(), None));
                continue;
            }
            let prompt = step.beats.iter().filter(|beat| step.delay_of(beat).is_none());
            beats.extend(prompt.map(|beat| (beat.clone(), step.attempt.as_ref())));
        }
        beats
    }
}

/// Tells one route from another, so that a change by number lands on the route that was seen.
pub fn fingerprint<'a>(steps: impl Iterator<Item = &'a Step>) -> u64 {
    let mut hasher = DefaultHasher::new();
    for step in steps {
        step.hash(&mut hasher);
    }
    hasher.finish()
}
