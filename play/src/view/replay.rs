//! A night that was lived, as figures that move on the map.

use crate::view::lived::{LivedNight, Sort};
use crate::view::{panel, picture};
use garou_protocol::{Figure, Line, Moment, Replay, Waypoint};
use garou_rules::model::{Beat, CardId, Course, Happened, Kind, Layer, Named, Source, Stay};
use garou_rules::queries::{CardQueries, CardRef, NightQueries, RoadQueries, Ways};
use garou_wording::words::{CardWords, words};
use std::collections::{BTreeMap, BTreeSet};

const MOST_FIGURES: usize = 200;
const LINES_IN_A_MINUTE: usize = 8;

/// A place that a card is at, so many minutes after nightfall.
#[derive(Clone, Copy, PartialEq)]
struct Stop {
    minute: u32,
    place: CardId,
}

fn passed_between(ways: &Ways, from: Stop, to: Stop) -> impl Iterator<Item = Stop> {
    let way = ways.quickest(from.place, to.place).unwrap_or_default();
    let passed = way.into_iter().skip(1).filter(move |(place, _)| *place != to.place);
    passed.map(move |(place, after)| Stop { minute: to.minute.min(from.minute + after), place })
}

/// Where a card goes in one course, with the places that its walks pass through.
fn path(night: &LivedNight, ways: &Ways, course: &Course, card: CardId) -> Vec<Stop> {
    // What has been played stands whatever the clock says, and an event only once it has passed.
    let has_happened =
        |stay: &&Stay| !matches!(stay.source, Source::Event(_)) || stay.tick < night.ended();

    let mut path = Vec::<Stop>::new();
    let mut is_walking = false;
    for stay in course.stays.get(&card).into_iter().flatten().filter(has_happened) {
        let minute = night.minute(stay.time);
        let reached = stay.spot.reached();
        if let Some(last) = path.last().copied() {
            match reached {
                Some(place) if is_walking => {
                    path.extend(passed_between(ways, last, Stop { minute, place }));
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

/// Nothing, for somebody who was never at any known place.
fn figure(night: &LivedNight, ways: &Ways, card: CardRef) -> Option<Figure> {
    let mut stops = path(night, ways, night.course(), card.id);
    let death = night.dead.get(&card.id);
    let secret = card.layer != Layer::Table
        || death != night.public_dead.get(&card.id)
        || stops != path(night, ways, &night.public_course, card.id);
    let dies = death.map(|death| night.minute(death.time));
    if stops.is_empty() {
        stops.push(Stop { minute: dies?, place: death?.at? });
    }

    let waypoint = |Stop { minute, place }| Waypoint { minute, place: place.to_string() };
    Some(Figure {
        card: card.id.to_string(),
        name: card.name().into(),
        kind: card.kind().name().into(),
        picture: picture::of(card),
        colour: picture::colour(night.reader, card),
        secret,
        path: stops.into_iter().map(waypoint).collect(),
        dies,
    })
}

fn figures(night: &LivedNight) -> Vec<Figure> {
    let ways = night.reader.ways();
    let placed = BTreeSet::from_iter(night.course().stays.keys().chain(night.dead.keys()));
    let cards = placed.into_iter().filter_map(|card| night.reader.card(*card));
    let mut mortals = Vec::from_iter(cards.filter(|card| card.is_among(Kind::MORTALS)));
    mortals.sort_by_key(|card| card.kind());
    mortals.into_iter().take(MOST_FIGURES).filter_map(|card| figure(night, &ways, card)).collect()
}

/// Nightfall, the end, and each minute in which anything happens or anybody moves.
fn moments(night: &LivedNight, figures: &[Figure]) -> Vec<Moment> {
    let LivedNight { reader, hours, .. } = *night;
    let mut minutes: BTreeMap<u32, Vec<Line>> =
        BTreeMap::from([(0, Vec::new()), (night.minute(night.end), Vec::new())]);
    for incident in night.incidents() {
        if let Sort::Beat(Beat { what: Happened::Walked { left, .. }, at: Some(to), .. }) =
            incident.sort
            && *left != incident.time
        {
            let leaving =
                words![reader.card_span(incident.who), " sets out for ", reader.card_span(*to)];
            minutes.entry(night.minute(*left)).or_default().push(leaving);
        }
        minutes.entry(night.minute(incident.time)).or_default().push(incident.text);
    }
    for waypoint in figures.iter().flat_map(|figure| &figure.path) {
        minutes.entry(waypoint.minute).or_default();
    }

    let moment = |(minute, lines)| Moment {
        minute,
        time: hours.later(hours.nightfall, minute).to_string(),
        lines: panel::at_most(LINES_IN_A_MINUTE, lines),
    };
    minutes.into_iter().map(moment).collect()
}

pub(super) fn of(night: &LivedNight) -> Replay {
    let figures = figures(night);
    let moments = moments(night, &figures);
    Replay {
        iteration: night.iteration.0,
        iterations: night.reader.iteration().0,
        nightfall: night.hours.nightfall.minute_of_the_day(),
        minutes: moments.last().map_or(0, |moment| moment.minute),
        figures,
        moments,
    }
}
