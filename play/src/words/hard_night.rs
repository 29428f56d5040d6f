//! Words for what a hard night refuses, and for the dice that it gives.

use crate::limits;
use crate::words::{CardWords, ProblemWords, Refusal, begun, listed, ready, refusal};
use garou_protocol::Offer;
use garou_rules::act::Hindrance;
use garou_rules::model::{Band, CardId, Named, Preparation, Problem, ProblemId};
use garou_rules::queries::{
    CardQueries, HardNightQueries, NightQueries, ProblemQueries, RoadQueries,
};
use garou_rules::table::Reader;

/// An offer that one PC takes up.
pub fn for_pc(reader: Reader, pc: CardId, label: impl Into<String>, line: &str) -> Offer {
    let is_the_only = reader.player_of(pc).is_some() && reader.pcs().count() == 1;
    ready(
        label,
        if is_the_only { line.into() } else { format!("{line} as={}", reader.card_name(pc)) },
    )
}

pub fn walk_to(reader: Reader, pc: CardId, place: CardId) -> Offer {
    let called = reader.card_name(place);
    let minutes = reader.footing(pc).and_then(|(_, from)| reader.minutes_between(from, place));
    let how_far = minutes.map(|minutes| format!(" ({minutes} min)")).unwrap_or_default();
    for_pc(reader, pc, format!("go to {called}{how_far}"), &format!("go {called}"))
}

/// With the die at hand, unless that is too small to try with.
pub fn way_to_face(reader: Reader, pc: CardId, problem: ProblemId) -> Option<Offer> {
    let die = reader.die_at_hand(pc, Some(problem));
    let called = reader.problem_name(problem);
    let lock = reader.lock(problem);
    let label = match lock.filter(|lock| die <= lock.highest) {
        Some(lock) if lock.attempt.band >= Band::Acceptable && die < lock.attempt.die => {
            return None;
        }
        Some(lock) => format!("{called}: {} again", lock.attempt.band.name()),
        None => format!("{called}: roll the {die}"),
    };
    reader
        .get::<Problem>(problem, ())?
        .allows(die)
        .then(|| for_pc(reader, pc, label, &format!("face {called}")))
}

/// Where a PC who flees would go: the nearest place that is any way off.
pub fn nearest_refuge(reader: Reader, pc: CardId) -> Option<CardId> {
    let ways = reader.ways();
    let hours = reader.hours()?;
    let (time, here) = reader.footing(pc)?;
    let within_reach = 1..=hours.minutes(time, hours.dawn);
    let away = ways.neighbours(here).filter(|(_, minutes)| within_reach.contains(minutes));
    away.min_by_key(|(_, minutes)| *minutes).map(|(place, _)| place)
}

/// Each way to face what is upon a PC, and the way out.
pub fn face_or_flee(reader: Reader, pc: CardId) -> Vec<Offer> {
    let problems = reader.peril_of(pc).into_iter().flat_map(|peril| &peril.problems);
    let way_out = match nearest_refuge(reader, pc) {
        Some(_) => for_pc(reader, pc, "flee", "flee"),
        None => ready("run the night out", "daybreak"),
    };
    problems.filter_map(|id| way_to_face(reader, pc, *id)).chain([way_out]).collect()
}

/// The die that a PC has earned, why, and what would raise it.
pub fn earned(reader: Reader, pc: CardId, problem: Option<ProblemId>) -> String {
    let edges = reader.edges(pc, problem);
    let things = problem
        .and_then(|id| reader.get::<Problem>(id, ()))
        .into_iter()
        .flat_map(|one| &one.helped_by);
    let things = listed(things.map(|thing| reader.card_name(*thing)), "or");
    let mut has = Vec::new();
    let mut lacks = Vec::new();
    match edges.thing {
        Some(thing) => has.push(reader.card_name(thing).to_owned()),
        None => lacks.extend((!things.is_empty()).then(|| format!("holding {things}"))),
    }
    match edges.helper {
        Some(helper) => has.push(format!("{}'s help", reader.card_name(helper))),
        None => lacks.push("a helper".into()),
    }
    match edges.has_had_time {
        true => has.push("time to prepare".into()),
        false => lacks.push(format!(
            "{} minutes on the spot, knowing what is coming",
            limits::PREPARING_MINUTES
        )),
    }
    let why = if has.is_empty() { String::new() } else { format!(", for {}", listed(&has, "and")) };
    let more = (edges.die() < Preparation::WellPrepared)
        .then(|| format!(" It would be raised by {}.", listed(&lacks, "or")));
    format!(
        "{} has earned a {}{why}.{}",
        reader.card_name(pc),
        edges.die(),
        more.unwrap_or_default()
    )
}

pub fn hindered(why: Hindrance, reader: Reader, verb: &str) -> Refusal {
    let called = |card| reader.card_name(card);
    let time = || reader.hours().map(|hours| reader.time(hours).to_string()).unwrap_or_default();
    match why {
        Hindrance::NotBySayingSo => {
            let instead = match verb {
                "unmask" | "suspect" | "deal" => "Name them all at once, with \"accuse\".",
                "move" | "road" | "map" => "Walk there, with \"go\".",
                "give" => "A PC has to be there, to take it or to give it.",
                "same" => "\"same all\" walks everybody's route again.",
                _ => "Be there when it happens, and face it.",
            };
            refusal!("On a hard night nothing is won by saying so. {instead}")
        }
        Hindrance::ThePacksOwn => refusal!("On a hard night the town's own cards, lines and problems cannot be changed. Add a fact or a note instead."),
        Hindrance::ClockNeverGoesBack => refusal!("It is {}, and on a hard night the clock never goes back. Name a later time.", time()),
        Hindrance::NightIsOver => refusal!("This night is over. Start it again, or let the sun rise.").offering([ready("start the night again", "loop")]),
        Hindrance::InPeril(pc) => refusal!("{} is under attack, and has to face it or flee.", called(pc)).offering(face_or_flee(reader, pc)),
        Hindrance::FatalRoll(pc) => refusal!("{}'s life hangs on an open roll. Spend a trait on it, or keep it.", called(pc))
            .offering([ready(format!("keep it: {} dies", called(pc)), format!("keep for={}", called(pc)))]),
        Hindrance::Ahead(pc) => refusal!(
            "{} is ahead of the clock, which waits at {} for {}. They can act, or anybody can move the clock.",
            called(pc), time(), listed(reader.hindmost().into_iter().map(called), "and")
        ).offering([begun("move the clock", "time ")]),
        Hindrance::NotAt { pc, place } => refusal!("{} has to be at {} for that. Go there first.", called(pc), called(place)).offering([walk_to(reader, pc, place)]),
        Hindrance::NotHere(card) => refusal!("{} is not there. Go to them first, or leave them out.", called(card)),
        Hindrance::Unwilling(card) => refusal!("{} is not willing. Win them over first, or do without.", called(card)),
        Hindrance::NoWayTo(place) => refusal!("No way to {} is known. Choose another place.", called(place)),
        Hindrance::Unheard => refusal!("Nobody has come upon that problem yet. Be there when it happens."),
        Hindrance::NotYet(problem) => refusal!("{} can only be faced when the attack comes. Wait for it here.", reader.problem_name(problem)).offering([begun("wait", "wait ")]),
        Hindrance::NotEarned { pc, problem, wanted } => {
            let way_out = reader.peril_of(pc).map_or_else(|| for_pc(reader, pc, "prepare", "prepare"), |_| for_pc(reader, pc, "flee", "flee"));
            refusal!("That takes a {wanted}. {}", earned(reader, pc, problem)).offering([way_out])
        }
        Hindrance::InPlay(pc) => refusal!("{} is part of this night, and on a hard night that cannot be taken back. Strike them as the next one begins.", called(pc)),
        Hindrance::Newcomer(pc) => refusal!("{} joined in the middle of this night, and helps nobody until the next. Do without.", called(pc)),
        Hindrance::Searched(card) => refusal!("{} gives up one clue in a night, and that is taken. Try again after the loop.", called(card)),
    }
}
