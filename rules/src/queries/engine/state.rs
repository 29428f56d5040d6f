//! The night so far, and the changes to it that beats and events share.

use super::conditions::missing;
use crate::model::{
    Attempt, Beat, CardId, Course, Demise, EventId, Ground, Happened, Hours, Identity, Iteration,
    Layer, Meeting, Occurrence, Pc, Possibility, Problem, ProblemId, Source, Spot, Stay, Tick,
    Whereabouts,
};
use crate::queries::ProblemQueries;
use crate::queries::events::shown_as;
use crate::table::{Reader, Records};
use std::collections::{HashMap, HashSet};

/// A played beat's layer, and its number there.
pub(super) type BeatId = (Layer, u32);

/// What a revealed event keeps behind the screen.
#[derive(Clone, Copy)]
pub(super) struct SecretHalf<'a> {
    pub line: u32,
    pub event: &'a Possibility,
}

pub(super) struct Engine<'a> {
    pub reader: Reader<'a>,
    pub iteration: Iteration,
    pub worst_of_the_unseen: bool,
    /// For the GM: how the night runs in public, which no secret changes.
    pub public: Option<&'a Course>,
    pub public_events: HashMap<EventId, &'a Occurrence>,
    /// By the public event that each was revealed as.
    pub secret_halves: HashMap<EventId, SecretHalf<'a>>,
    /// Each werewolf with its human, and each human with its werewolf.
    other_halves: Vec<(CardId, CardId)>,
    /// The number of the beat of each death that was typed.
    pub typed_deaths: HashMap<CardId, u32>,
    /// The events that have taken place among the acts of their minute, and so are not due again.
    pub early: HashSet<EventId>,
    pub course: Course,
}

impl<'a> Engine<'a> {
    pub fn new(
        reader: Reader<'a>,
        iteration: Iteration,
        public: Option<&'a Course>,
        worst_of_the_unseen: bool,
    ) -> Self {
        let public_events = public.iter().flat_map(|course| &course.events);
        let public_events = public_events.map(|event| (event.id, event)).collect();

        let mut secret_halves = HashMap::new();
        for (card, line, event) in reader.screen().into_iter().flat_map(Records::all::<Possibility>)
        {
            if let Some(number) = shown_as(reader, card, event) {
                let shown = EventId { layer: Layer::Table, card, number };
                secret_halves.insert(shown, SecretHalf { line, event });
            }
        }

        let mut other_halves = Vec::new();
        for (_, wolf, (), identity) in reader.all::<Identity>() {
            other_halves.push((wolf, identity.person));
            other_halves.push((identity.person, wolf));
        }

        Self {
            reader,
            iteration,
            worst_of_the_unseen,
            public,
            public_events,
            secret_halves,
            other_halves,
            typed_deaths: HashMap::new(),
            early: HashSet::new(),
            course: Course::default(),
        }
    }

    /// Sets things as they are at every nightfall.
    pub fn begin(&mut self, hours: &Hours) {
        let reader = self.reader;
        let tick = Tick::default();
        let source = Source::Start;
        let start_at = |place| Stay {
            tick,
            time: hours.nightfall,
            spot: Spot::At(place),
            source,
            led_by: None,
        };

        if let Some(usual) = reader.table.get::<Ground>((), ()).and_then(|ground| ground.start) {
            for (pc, ..) in reader.table.all::<Pc>() {
                if reader.table.get::<Whereabouts>(Iteration::PROLOGUE, pc).is_none() {
                    self.stay(pc, start_at(usual));
                }
            }
        }
        for (_, card, whereabouts) in reader.under::<Whereabouts>(Iteration::PROLOGUE) {
            self.stay(card, start_at(whereabouts.at));
        }

        for (.., beat) in reader.under::<Beat>(Iteration::PROLOGUE) {
            match beat.what {
                Happened::Died(_) => self.die(beat.who, Demise { tick, time: beat.time, source }),
                Happened::Faced(problem) => {
                    let attempt = reader.attempt_in(problem, Iteration::PROLOGUE);
                    self.meet(tick, beat, problem, attempt);
                }
                _ => {}
            }
        }
    }

    pub fn is_dead(&self, card: CardId) -> bool {
        self.course.deaths.contains_key(&card)
    }

    pub fn stay(&mut self, card: CardId, stay: Stay) {
        self.course.stays.entry(card).or_default().push(stay);
    }

    /// A werewolf and its human die together.
    pub fn die(&mut self, card: CardId, demise: Demise) {
        for &(half, other) in &self.other_halves {
            if half == card {
                let shared = Demise { source: Source::OtherHalf(card), ..demise };
                self.course.deaths.entry(other).or_insert(shared);
            }
        }
        self.course.deaths.entry(card).or_insert(demise);
    }

    pub fn meet(&mut self, tick: Tick, beat: &Beat, problem: ProblemId, attempt: Option<&Attempt>) {
        let Some(attempt) = attempt else { return };
        let problem = self.reader.same_problem(problem);
        let venue = self.reader.get::<Problem>(problem, ()).and_then(|problem| problem.at);
        let meeting = Meeting {
            tick,
            time: beat.time,
            who: beat.who,
            band: attempt.band,
            missing: missing(self.reader, &self.course, attempt, beat.who, venue, tick),
        };
        self.course.meetings.entry(problem).or_default().push(meeting);
    }
}
