//! One night as it was lived: its beats, events and deaths, as the reader knows them.

use crate::view::due;
use garou_protocol::{Line, Role};
use garou_rules::model::{
    Beat, CardId, Clock, Course, Death, EventOutcome, Happened, Hours, Iteration, Layer, Night,
    Tick, Time,
};
use garou_rules::queries::{Assumptions, FateQueries, NightQueries, work_out};
use garou_rules::table::Reader;
use garou_wording::words::{
    BeatWords, CardWords, MaybeNamed, OccurrenceWords, how_and_by, privacy_mark, span, words,
};
use std::collections::BTreeMap;

/// One night as the reader knows it, and as the table does.
pub struct LivedNight<'a> {
    pub reader: Reader<'a>,
    pub hours: &'a Hours,
    pub iteration: Iteration,
    /// How far the clock ran.
    pub end: Time,
    pub public_course: Course,
    /// For the GM.
    truth: Option<Course>,
    pub dead: BTreeMap<CardId, Death>,
    pub public_dead: BTreeMap<CardId, Death>,
}

/// What sort of thing an [`Incident`] is.
pub enum Sort<'a> {
    Beat(&'a Beat),
    Event,
    Death,
}

/// Something that happened.
pub struct Incident<'a> {
    pub time: Time,
    pub who: CardId,
    pub sort: Sort<'a>,
    pub is_secret: bool,
    pub text: Line,
}

/// The time that a night's clock has reached.
fn end_of(reader: Reader, hours: &Hours, iteration: Iteration) -> Time {
    if iteration == reader.iteration() && reader.the::<Night>().sun_has_risen {
        return hours.dawn;
    }
    reader.get::<Clock>(iteration, ()).map_or(hours.nightfall, |clock| clock.time)
}

fn marked(is_secret: bool, text: Line) -> Line {
    words![privacy_mark(if is_secret { Layer::Screen } else { Layer::Table }), text]
}

impl<'a> LivedNight<'a> {
    pub fn of(reader: Reader<'a>, hours: &'a Hours, iteration: Iteration) -> Self {
        let assumed = Assumptions::default();
        let public_course = work_out(reader, iteration, None, &assumed);
        let truth =
            reader.screen().map(|_| work_out(reader, iteration, Some(&public_course), &assumed));
        let dead_for = |reader: Reader| reader.fates().swap_remove(iteration.0 as usize - 1).dead;
        Self {
            reader,
            hours,
            iteration,
            end: end_of(reader, hours, iteration),
            public_course,
            truth,
            dead: dead_for(reader),
            public_dead: dead_for(reader.audience_of(Layer::Table)),
        }
    }

    /// As the reader knows it.
    pub fn course(&self) -> &Course {
        self.truth.as_ref().unwrap_or(&self.public_course)
    }

    pub fn ended(&self) -> Tick {
        Tick::on_the_clock(self.hours, self.end)
    }

    /// After nightfall.
    pub fn minute(&self, time: Time) -> u32 {
        self.hours.minutes(self.hours.nightfall, time)
    }

    /// The beats, then the events, and then the deaths.
    pub fn incidents(&self) -> Vec<Incident<'a>> {
        [self.beats(), self.events(), self.deaths()].into_iter().flatten().collect()
    }

    fn beats(&self) -> Vec<Incident<'a>> {
        let mut incidents = Vec::new();
        for (layer, number, beat) in self.reader.under::<Beat>(self.iteration) {
            let is_void = self.course().void.contains(&(layer, number));
            if is_void || matches!(beat.what, Happened::Died(_) | Happened::Waited) {
                continue;
            }
            let is_secret = layer != Layer::Table;
            incidents.push(Incident {
                time: beat.time,
                who: beat.who,
                sort: Sort::Beat(beat),
                is_secret,
                text: marked(is_secret, beat.worded(self.reader, self.iteration)),
            });
        }
        incidents
    }

    /// Those that kill are told by their deaths.
    fn events(&self) -> Vec<Incident<'a>> {
        let mut incidents = Vec::new();
        for event in &self.course().events {
            let is_news = event.tick < self.ended()
                && event.killed.is_empty()
                && !event.is_told
                && !due::is_told_by_a_roll(self.reader, self.course(), event)
                && !self.hours.is_prologue(event.time)
                && matches!(event.outcome, EventOutcome::Happens | EventOutcome::Prevented(_));
            if !is_news {
                continue;
            }
            let known = self.public_course.event(event.id);
            let is_secret = !known.is_some_and(|known| known.ends_like(event));
            let text = words![event.titled(self.reader), event.aftermath(self.reader, true)];
            incidents.push(Incident {
                time: event.time,
                who: event.causes.affected().next().unwrap_or(event.id.card),
                sort: Sort::Event,
                is_secret,
                text: marked(is_secret, text),
            });
        }
        incidents
    }

    fn deaths(&self) -> Vec<Incident<'a>> {
        let tonight_s = self.dead.iter().filter(|(_, death)| !self.hours.is_prologue(death.time));
        let incident = |(card, death): (&CardId, &Death)| {
            let is_secret = !self.public_dead.contains_key(card);
            let doer = death.by.map(|doer| MaybeNamed::beside(&death.how, self.reader, doer));
            // Its time says all that is known of a death that dawn named.
            let how = if death.time == self.hours.dawn {
                words![", at some hour of the night"]
            } else {
                words![
                    (!death.how.is_empty()).then_some(": "),
                    how_and_by(&death.how, doer.as_ref())
                ]
            };
            let text = words![self.reader.card_span(*card), span(Role::Terrible, " dies"), how];
            let text = marked(is_secret, text);
            Incident { time: death.time, who: *card, sort: Sort::Death, is_secret, text }
        };
        tonight_s.map(incident).collect()
    }
}
