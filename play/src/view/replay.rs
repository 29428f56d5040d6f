//! One night as it was lived, for a map with a clock.

use crate::view::panel;
use crate::words::{
    BeatWords, CardWords, OccurrenceWords, after_colon, aside, privacy_mark, span, words,
};
use garou_protocol::{Figure, Line, Moment, Panel, Replay, Role, Waypoint};
use garou_rules::model::{
    Beat, CardId, Clock, Course, EventOutcome, Happened, Hours, Iteration, Kind, Layer, Named,
    Night, Source, Spot, Stay, Tick, Time,
};
use garou_rules::queries::{
    Assumptions, CardQueries, FateQueries, NightQueries, RoadQueries, Ways, work_out,
};
use garou_rules::table::Reader;
use std::collections::{BTreeMap, BTreeSet};

const MOST_FIGURES: usize = 200;
const LINES_IN_A_MINUTE: usize = 8;

/// What has been played stands whatever the clock says, and an event only once it has passed.
fn stays(course: &Course, card: CardId, ended: Tick) -> impl Iterator<Item = &Stay> {
    let all = course.stays.get(&card).into_iter().flatten();
    all.filter(move |stay| !matches!(stay.source, Source::Event(_)) || stay.tick < ended)
}

fn path<'a>(
    hours: &Hours,
    ways: &Ways,
    stays: impl Iterator<Item = &'a Stay>,
) -> Vec<(u32, CardId)> {
    let mut path = Vec::<(u32, CardId)>::new();
    let mut is_walking = false;
    for stay in stays {
        let minute = hours.minutes(hours.nightfall, stay.time);
        let to = stay.spot.card();
        match (path.last().copied(), stay.spot) {
            (Some((left, from)), Spot::At(_)) if is_walking => {
                let way = ways.quickest(from, to).unwrap_or_default();
                let passed = way.into_iter().skip(1).filter(|(place, _)| *place != to);
                path.extend(passed.map(|(place, after)| (minute.min(left + after), place)));
            }
            (last, _) => path.extend(last.map(|(_, from)| (minute, from))),
        }
        path.extend(stay.spot.reached().map(|place| (minute, place)));
        is_walking = stay.spot.reached().is_none();
    }
    path.dedup();
    path
}

/// `words` are an iteration's number. Anything else means tonight.
pub fn panel(reader: Reader, hours: &Hours, words: &str) -> Panel {
    let tonight = reader.iteration();
    let assumed = Assumptions::default();
    let night = words.parse().map_or(tonight, |number: u32| Iteration(number.clamp(1, tonight.0)));
    let public = work_out(reader, night, None, &assumed);
    let truth = reader.screen().map(|_| work_out(reader, night, Some(&public), &assumed));
    let course = truth.as_ref().unwrap_or(&public);
    let clock = match night == tonight && reader.the::<Night>().sun_has_risen {
        true => hours.dawn,
        false => reader.get::<Clock>(night, ()).map_or(hours.nightfall, |clock| clock.time),
    };
    let [dead, known_dead] = [reader, reader.audience_of(Layer::Table)]
        .map(|reader| reader.fates().swap_remove(night.0 as usize - 1).dead);
    let ended = Tick::on_the_clock(hours, clock);
    let ways = reader.ways();
    let minute = |time| hours.minutes(hours.nightfall, time);

    let mut moments =
        BTreeMap::<u32, Vec<Line>>::from([(0, Vec::new()), (minute(clock), Vec::new())]);
    let mut tell = |time: Time, line| moments.entry(minute(time)).or_default().push(line);
    for (layer, _, beat) in reader
        .under::<Beat>(night)
        .filter(|(layer, number, _)| !course.void.contains(&(*layer, *number)))
    {
        if let (Happened::Walked { left, .. }, Some(to)) = (&beat.what, beat.at)
            && *left != beat.time
        {
            tell(*left, words![reader.card_span(beat.who), " sets out for ", reader.card_span(to)]);
        }
        if !matches!(beat.what, Happened::Died(_) | Happened::Waited) {
            tell(beat.time, words![privacy_mark(layer), beat.worded(reader, night)]);
        }
    }
    for event in course.events.iter().filter(|event| {
        event.tick < ended
            && event.killed.is_empty()
            && !event.is_told
            && !hours.is_prologue(event.time)
    }) {
        let is_known = public.event(event.id).is_some_and(|known| known.ends_like(event));
        if matches!(event.outcome, EventOutcome::Happens | EventOutcome::Prevented(_)) {
            tell(
                event.time,
                words![
                    privacy_mark(if is_known { Layer::Table } else { Layer::Screen }),
                    event.titled(reader),
                    event.aftermath(reader, true)
                ],
            );
        }
    }
    for (card, death) in dead.iter().filter(|(_, death)| !hours.is_prologue(death.time)) {
        let layer = if known_dead.contains_key(card) { Layer::Table } else { Layer::Screen };
        tell(
            death.time,
            words![
                privacy_mark(layer),
                reader.card_span(*card),
                span(Role::Terrible, " dies"),
                (death.time == hours.dawn).then_some(" before dawn"),
                after_colon(&death.how)
            ],
        );
    }

    let placed = BTreeSet::from_iter(course.stays.keys().chain(dead.keys()));
    let mut cards = Vec::from_iter(
        placed
            .into_iter()
            .filter_map(|card| reader.card(*card))
            .filter(|card| card.is_among(Kind::MORTALS)),
    );
    cards.sort_by_key(|card| card.kind());
    let mut figures = Vec::new();
    for card in cards.into_iter().take(MOST_FIGURES) {
        let mut own = path(hours, &ways, stays(course, card.id, ended));
        let death = dead.get(&card.id);
        let secret = card.layer != Layer::Table
            || death != known_dead.get(&card.id)
            || own != path(hours, &ways, stays(&public, card.id, ended));
        own.extend(
            death
                .filter(|_| own.is_empty())
                .and_then(|death| Some((minute(death.time), death.at?))),
        );
        moments.extend(Vec::from_iter(
            own.iter()
                .filter(|(minute, _)| !moments.contains_key(minute))
                .map(|(minute, _)| (*minute, Vec::new())),
        ));
        let path = Vec::from_iter(
            own.into_iter().map(|(minute, place)| Waypoint { minute, place: place.to_string() }),
        );
        let name = card.name().into();
        let kind = card.kind().name().into();
        let dies = death.map(|death| minute(death.time));
        figures.extend((!path.is_empty()).then_some(Figure { name, kind, secret, path, dies }));
    }
    let moment = |(minute, mut lines): (u32, Vec<Line>)| {
        if lines.len() > LINES_IN_A_MINUTE {
            let more = lines.drain(LINES_IN_A_MINUTE..).count();
            lines.push(words![aside(format!("and {more} more"))]);
        }
        Moment { minute, time: hours.later(hours.nightfall, minute).to_string(), lines }
    };
    let replay = Replay {
        iteration: night.0,
        iterations: tonight.0,
        nightfall: hours.nightfall.minute_of_the_day(),
        minutes: moments.keys().next_back().copied().unwrap_or(0),
        figures,
        moments: moments.into_iter().map(moment).collect(),
    };
    Panel { replay: Some(replay), ..panel::of("night", &format!("Night {}", night.0), Vec::new()) }
}
