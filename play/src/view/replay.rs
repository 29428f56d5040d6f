//! One night as it was lived, for a map with a clock.

use crate::view::panel;
use garou_protocol::{Figure, Line, Moment, Panel, Replay, Role, Waypoint};
use garou_rules::model::{
    Beat, CardId, Clock, Course, Death, EventOutcome, Happened, Hours, Iteration, Kind, Layer,
    Named, Night, Source, Stay, Tick, Time,
};
use garou_rules::queries::{
    Assumptions, CardQueries, CardRef, FateQueries, NightQueries, RoadQueries, Ways, work_out,
};
use garou_rules::table::Reader;
use garou_wording::words::{
    BeatWords, CardWords, OccurrenceWords, after_colon, privacy_mark, span, words,
};
use std::collections::{BTreeMap, BTreeSet};

const MOST_FIGURES: usize = 200;
const LINES_IN_A_MINUTE: usize = 8;

/// A place that a card is at, so many minutes after nightfall.
#[derive(Clone, Copy, PartialEq)]
struct Stop {
    minute: u32,
    place: CardId,
}

/// One night as the reader knows it, and as the table does.
struct LivedNight<'a> {
    reader: Reader<'a>,
    hours: &'a Hours,
    ways: Ways,
    iteration: Iteration,
    /// How far the clock ran.
    ended: Tick,
    course: &'a Course,
    public_course: &'a Course,
    dead: BTreeMap<CardId, Death>,
    public_dead: BTreeMap<CardId, Death>,
}

impl LivedNight<'_> {
    fn minute(&self, time: Time) -> u32 {
        self.hours.minutes(self.hours.nightfall, time)
    }

    fn beats(&self) -> Vec<(Time, Line)> {
        let reader = self.reader;
        let mut lines = Vec::new();
        for (layer, number, beat) in reader.under::<Beat>(self.iteration) {
            if self.course.void.contains(&(layer, number)) {
                continue;
            }
            if let Happened::Walked { left, .. } = beat.what
                && let Some(to) = beat.at
                && left != beat.time
            {
                let who = reader.card_span(beat.who);
                lines.push((left, words![who, " sets out for ", reader.card_span(to)]));
            }
            if !matches!(beat.what, Happened::Died(_) | Happened::Waited) {
                let text = words![privacy_mark(layer), beat.worded(reader, self.iteration)];
                lines.push((beat.time, text));
            }
        }
        lines
    }

    /// Those that kill are told by their deaths.
    fn events(&self) -> Vec<(Time, Line)> {
        let mut lines = Vec::new();
        for event in &self.course.events {
            let is_news = event.tick < self.ended
                && event.killed.is_empty()
                && !event.is_told
                && !self.hours.is_prologue(event.time)
                && matches!(event.outcome, EventOutcome::Happens | EventOutcome::Prevented(_));
            if is_news {
                let known = self.public_course.event(event.id);
                let is_known = known.is_some_and(|known| known.ends_like(event));
                let text = words![
                    privacy_mark(if is_known { Layer::Table } else { Layer::Screen }),
                    event.titled(self.reader),
                    event.aftermath(self.reader, true)
                ];
                lines.push((event.time, text));
            }
        }
        lines
    }

    fn deaths(&self) -> Vec<(Time, Line)> {
        let mut lines = Vec::new();
        for (card, death) in
            self.dead.iter().filter(|(_, death)| !self.hours.is_prologue(death.time))
        {
            let is_known = self.public_dead.contains_key(card);
            let text = words![
                privacy_mark(if is_known { Layer::Table } else { Layer::Screen }),
                self.reader.card_span(*card),
                span(Role::Terrible, " dies"),
                (death.time == self.hours.dawn).then_some(" before dawn"),
                after_colon(&death.how)
            ];
            lines.push((death.time, text));
        }
        lines
    }

    /// Where a card goes in one course, with the places that its walks pass through.
    fn path(&self, course: &Course, card: CardId) -> Vec<Stop> {
        // What has been played stands whatever the clock says, and an event only once it has passed.
        let has_happened =
            |stay: &&Stay| !matches!(stay.source, Source::Event(_)) || stay.tick < self.ended;

        let mut path = Vec::<Stop>::new();
        let mut is_walking = false;
        for stay in course.stays.get(&card).into_iter().flatten().filter(has_happened) {
            let minute = self.minute(stay.time);
            let reached = stay.spot.reached();
            if let Some(last) = path.last().copied() {
                match reached {
                    Some(place) if is_walking => {
                        path.extend(self.passed_between(last, Stop { minute, place }));
                    }
                    _ => path.push(Stop { minute, ..last }),
                }
            }
            path.extend(reached.map(|place| Stop { minute, place }));
            is_walking = reached.is_none();
        }
        path.dedup();
        path
    }

    fn passed_between(&self, from: Stop, to: Stop) -> impl Iterator<Item = Stop> {
        let way = self.ways.quickest(from.place, to.place).unwrap_or_default();
        let passed = way.into_iter().skip(1).filter(move |(place, _)| *place != to.place);
        passed.map(move |(place, after)| Stop { minute: to.minute.min(from.minute + after), place })
    }

    /// Nothing, for somebody who was never at any known place.
    fn figure(&self, card: CardRef) -> Option<Figure> {
        let mut path = self.path(self.course, card.id);
        let death = self.dead.get(&card.id);
        let secret = card.layer != Layer::Table
            || death != self.public_dead.get(&card.id)
            || path != self.path(self.public_course, card.id);
        let dies = death.map(|death| self.minute(death.time));
        if path.is_empty() {
            path.push(Stop { minute: dies?, place: death?.at? });
        }

        let waypoint = |Stop { minute, place }| Waypoint { minute, place: place.to_string() };
        Some(Figure {
            name: card.name().into(),
            kind: card.kind().name().into(),
            secret,
            path: path.into_iter().map(waypoint).collect(),
            dies,
        })
    }

    fn figures(&self) -> Vec<Figure> {
        let placed = BTreeSet::from_iter(self.course.stays.keys().chain(self.dead.keys()));
        let cards = placed.into_iter().filter_map(|card| self.reader.card(*card));
        let mut mortals = Vec::from_iter(cards.filter(|card| card.is_among(Kind::MORTALS)));
        mortals.sort_by_key(|card| card.kind());
        mortals.into_iter().take(MOST_FIGURES).filter_map(|card| self.figure(card)).collect()
    }

    /// Nightfall, the `end`, and each minute in which anything happens or anybody moves.
    fn moments(&self, end: Time, figures: &[Figure]) -> Vec<Moment> {
        let mut minutes = BTreeMap::from([(0, Vec::new()), (self.minute(end), Vec::new())]);
        for (time, line) in [self.beats(), self.events(), self.deaths()].into_iter().flatten() {
            minutes.entry(self.minute(time)).or_default().push(line);
        }
        for waypoint in figures.iter().flat_map(|figure| &figure.path) {
            minutes.entry(waypoint.minute).or_default();
        }

        let moment = |(minute, lines)| Moment {
            minute,
            time: self.hours.later(self.hours.nightfall, minute).to_string(),
            lines: panel::at_most(LINES_IN_A_MINUTE, lines),
        };
        minutes.into_iter().map(moment).collect()
    }
}

/// The time that a night's clock has reached.
fn end_of(reader: Reader, hours: &Hours, iteration: Iteration) -> Time {
    if iteration == reader.iteration() && reader.the::<Night>().sun_has_risen {
        return hours.dawn;
    }
    reader.get::<Clock>(iteration, ()).map_or(hours.nightfall, |clock| clock.time)
}

/// `wanted` is an iteration's number. Anything else means tonight.
pub fn panel(reader: Reader, hours: &Hours, wanted: &str) -> Panel {
    let tonight = reader.iteration();
    let iteration =
        wanted.parse().map_or(tonight, |number: u32| Iteration(number.clamp(1, tonight.0)));
    let assumed = Assumptions::default();
    let public = work_out(reader, iteration, None, &assumed);
    let truth =
        reader.screen().is_some().then(|| work_out(reader, iteration, Some(&public), &assumed));
    let dead_for = |reader: Reader| reader.fates().swap_remove(iteration.0 as usize - 1).dead;
    let end = end_of(reader, hours, iteration);
    let night = LivedNight {
        reader,
        hours,
        ways: reader.ways(),
        iteration,
        ended: Tick::on_the_clock(hours, end),
        course: truth.as_ref().unwrap_or(&public),
        public_course: &public,
        dead: dead_for(reader),
        public_dead: dead_for(reader.audience_of(Layer::Table)),
    };

    let figures = night.figures();
    let moments = night.moments(end, &figures);
    let replay = Replay {
        iteration: iteration.0,
        iterations: tonight.0,
        nightfall: hours.nightfall.minute_of_the_day(),
        minutes: moments.last().map_or(0, |moment| moment.minute),
        figures,
        moments,
    };
    let title = format!("Night {}", iteration.0);
    Panel { replay: Some(replay), ..panel::of("night", &title, Vec::new()) }
}
