//! What whoever runs the night may rule after the newest roll.

use crate::view::{ahead, rolls};
use garou_protocol::Offer;
use garou_rules::act::RollId;
use garou_rules::model::{
    Band, Condition, EventOutcome, Kind, Layer, Named, Occurrence, Problem, Spot, Tick,
};
use garou_rules::pack::Pack;
use garou_rules::queries::{CardQueries, NightQueries, ProblemQueries};
use garou_rules::table::Reader;
use garou_wording::words::{Call, CardWords, ProblemWords};

/// When a lock that has just been met lacks something that it was won with.
pub fn rulings_on_a_doubt(reader: Reader) -> Vec<Offer> {
    let course = reader.audience_of(Layer::Table).course();
    let doubted = reader.last_faced().into_iter().find_map(|(facer, last)| {
        let meeting = course.meetings(reader.same_problem(last.problem), Tick::END).next_back()?;
        (meeting.who == facer && !meeting.missing.is_empty()).then_some(meeting)
    });
    let Some(meeting) = doubted else { return Vec::new() };

    let ruling = |label: &str, band: Band| {
        let outcome = Call::to("outcome").key("band", band.name());
        let outcome = outcome.key("for", reader.card_name(meeting.who));
        outcome.complete(format!("in doubt: {label} {}", band.name()))
    };
    let mut rulings = vec![ruling("let it stand as", meeting.band)];
    if meeting.band > Band::Bad {
        rulings.push(ruling("rule it", Band::Bad));
    }
    rulings
}

/// After a won roll that no event depends on: the two events that it is likeliest to stop.
pub fn what_a_win_stops(reader: Reader) -> Vec<Offer> {
    let course = reader.course();
    let Some((_, last)) = reader.last_faced().into_iter().next() else { return Vec::new() };
    let id = reader.same_problem(last.problem);
    let Some(problem) = reader.get::<Problem>(id, ()) else { return Vec::new() };
    let Some(win) = course.meetings(id, Tick::END).rfind(|meeting| meeting.is_won()) else {
        return Vec::new();
    };
    let depends_on_it = |event: &Occurrence| {
        let mut problems = event.causes.conditions().filter_map(Condition::problem);
        problems.any(|other| reader.same_problem(other) == id)
    };
    if course.events.iter().any(depends_on_it) {
        return Vec::new();
    }

    let place = problem.at.map(Spot::At).or(course.outermost(win.who, win.tick));
    let is_near = |event: &Occurrence| {
        let is_at =
            |place| event.at.map(Spot::At) == Some(place) || Spot::At(event.id.card) == place;
        let is_by = |foe| event.causes.by == Some(foe) || event.id.card == foe;
        place.is_some_and(is_at) || problem.against.is_some_and(is_by)
    };
    let could_be_stopped = |event: &&Occurrence| {
        event.tick > win.tick.max(reader.now())
            && event.outcome == EventOutcome::Happens
            && (event.has_victims() || (is_near(event) && event.causes.is_empty()))
    };
    let mut events = Vec::from_iter(course.events.iter().filter(could_be_stopped));
    events.sort_by_key(|event| !is_near(event));

    let offer = |event: &Occurrence| {
        let label = match event.killed.first().or(event.hurt.first()) {
            Some(victim) => format!("this saves {}, {}", reader.card_name(*victim), event.time),
            None => format!("this stops {}, {}", reader.card_name(event.id.card), event.time),
        };
        ahead::stopping(reader, &problem.name, ahead::own_line(event)).complete(label)
    };
    events.into_iter().take(2).map(offer).collect()
}

/// After a good roll against a monster. No band kills by itself, and a monster that is left alive plays on.
pub fn slaying(reader: Reader, pack: &Pack) -> Option<Offer> {
    let (pc, last) = reader.last_faced().into_iter().next()?;
    if rolls::usual_offer(reader, pack, RollId::of(pc, last)).is_some() {
        return None;
    }
    let attempt = reader.attempt_in(last.problem, last.filed)?;
    let foe = reader.card(reader.get::<Problem>(last.problem, ())?.against?)?;
    let is_just_won = attempt.band == Band::Good
        && attempt.was_rolled()
        && reader.clock_of(pc, reader.hours()?) == attempt.time;
    if !is_just_won || foe.kind() != Kind::Wolf || reader.course().deaths.contains_key(&foe.id) {
        return None;
    }

    let how = match &*attempt.preparation {
        "" => reader.problem_name(last.problem),
        preparation => preparation,
    };
    let death = Call::to("death").subject(foe.name()).text(how).key("by", reader.card_name(pc));
    Some(death.complete(format!("{} dies", foe.name())))
}
