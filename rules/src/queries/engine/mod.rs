//! Working a night out. It has no dice: its acts and events are gone through in the order of time.
//!
//! Live play, a replay and a forecast all use [`work_out`], so they cannot disagree.

mod agenda;
mod beats;
mod conditions;
mod events;
mod state;
mod tellings;

pub use agenda::Assumptions;
pub use conditions::{holds, missing, obstacle};
pub(crate) use tellings::Doing;

use crate::model::{
    Attempt, Beat, Course, Demise, EventId, Happened, Hours, Iteration, Layer, NightEnd,
    Possibility, Source, Tick, Time, Town,
};
use crate::table::Reader;
use agenda::{Due, agenda};
use state::{BeatId, Engine};
use std::iter::Peekable;
use tellings::Tellings;

/// How a night runs to dawn. With no `public` it reads only the table. Given what that came to, it
/// reads the screen too.
pub fn work_out(
    reader: Reader,
    iteration: Iteration,
    public: Option<&Course>,
    assumed: &Assumptions,
) -> Course {
    let Some(Town { hours, .. }) = reader.table.get::<Town>((), ()) else {
        return Course::default();
    };
    Unfolding::new(reader, hours, iteration, public, assumed).finish()
}

/// A night that is being worked out, so that a plan can see how things stand before each of its steps.
pub(crate) struct Unfolding<'a> {
    engine: Engine<'a>,
    hours: &'a Hours,
    agenda: Peekable<std::vec::IntoIter<(Time, Due<'a>)>>,
    tellings: Tellings<'a>,
    /// How many ticks have been given out.
    ticks: u32,
}

impl<'a> Unfolding<'a> {
    pub fn new(
        reader: Reader<'a>,
        hours: &'a Hours,
        iteration: Iteration,
        public: Option<&'a Course>,
        assumed: &'a Assumptions,
    ) -> Self {
        let side = if public.is_some() { Layer::Screen } else { Layer::Table };
        let reader = reader.audience_of(side);
        let mut engine = Engine::new(reader, iteration, public, assumed.worst_of_the_unseen);
        engine.begin(hours);

        let agenda = agenda(reader, hours, iteration, assumed);
        let events = agenda.iter().filter_map(|(_, due)| match due {
            Due::Event(id, event) => Some((*id, *event)),
            _ => None,
        });
        let tellings = Tellings::of(reader, events);
        Self { engine, hours, agenda: agenda.into_iter().peekable(), tellings, ticks: 0 }
    }

    /// So far. Ask it about [`Tick::END`].
    pub fn course(&self) -> &Course {
        &self.engine.course
    }

    /// Until the clock shows this time: its acts are done, and its events are due.
    pub fn run_to(&mut self, time: Time) {
        let hours = self.hours;
        let until = hours.minute_index(time);
        let is_reached = |(time, due): &(Time, Due)| {
            let minute = hours.minute_index(*time);
            minute < until || (minute == until && !due.is_an_event())
        };
        while let Some((time, due)) = self.agenda.next_if(is_reached) {
            self.run(time, due);
        }
    }

    pub fn assume(&mut self, beat: &Beat, attempt: Option<&Attempt>) {
        self.run(beat.time, Due::Beat { id: None, beat, attempt });
    }

    pub fn assume_setting_out(&mut self, time: Time, walk: &Beat) {
        self.run(time, Due::SetOut(walk));
    }

    /// Lets those events of this minute happen that came before such an act when they were typed.
    pub fn catch_up_with(&mut self, time: Time, doing: Doing) {
        let due = self.tellings.due_before(time, doing);
        self.run_early(time, due);
    }

    /// A beat that is an event comes after those that were typed before it, whichever side of the
    /// screen they are on, as it will on later nights.
    fn catch_up_with_its_telling(&mut self, id: Option<BeatId>, beat: &Beat) {
        if let Some((_, event)) = self.engine.event_of(id, beat)
            && let Some(telling) = event.telling
            && telling.night == self.engine.iteration
        {
            let due = self.tellings.typed_before(beat.time, telling);
            self.run_early(beat.time, due);
        }
    }

    fn run_early(&mut self, time: Time, events: Vec<(EventId, &Possibility)>) {
        for (id, event) in events {
            let tick = self.next_tick(time, false);
            if self.engine.early.insert(id) {
                self.engine.run_event(tick, id, event, false);
            }
        }
    }

    fn next_tick(&mut self, time: Time, is_event: bool) -> Tick {
        self.ticks += 1;
        Tick::new(self.hours.minute_index(time), is_event, self.ticks)
    }

    fn run(&mut self, time: Time, due: Due) {
        if let Some(doing) = self.doing(time, &due) {
            self.catch_up_with(time, doing);
            self.tellings.note(time, doing);
        }
        if let Due::Beat { id, beat, .. } = due {
            self.catch_up_with_its_telling(id, beat);
        }

        let tick = self.next_tick(time, due.is_an_event());
        match due {
            Due::Beat { id, beat, attempt } => self.engine.run_beat(tick, id, beat, attempt),
            Due::SetOut(walk) => self.engine.set_out(tick, time, walk),
            Due::Event(id, _) if self.engine.early.contains(&id) => {}
            Due::Event(id, event) => self.engine.run_event(tick, id, event, false),
        }
    }

    /// The public act that this is, if an event of its minute may have to go before it.
    fn doing(&self, time: Time, due: &Due) -> Option<Doing> {
        let reader = self.engine.reader;
        match due {
            Due::Event(..) | Due::Beat { id: Some((Layer::Screen, _)), .. } => None,
            _ if !self.tellings.has_any_at(time) => None,
            Due::SetOut(walk) => Doing::of(reader, walk, None),
            // Setting out stands for all of a walk.
            Due::Beat { beat: Beat { what: Happened::Walked { .. }, .. }, .. } => None,
            Due::Beat { beat, attempt, .. } => Doing::of(reader, beat, *attempt),
        }
    }

    fn finish(mut self) -> Course {
        while let Some((time, due)) = self.agenda.next() {
            self.run(time, due);
        }

        let time = self.hours.dawn;
        let tick = self.next_tick(time, true);
        if let Some(end) = self.engine.reader.table.get::<NightEnd>(self.engine.iteration, ()) {
            for card in &end.named {
                self.engine.die(*card, Demise { tick, time, source: Source::Unknown });
            }
        }
        self.engine.course
    }
}
