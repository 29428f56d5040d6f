//! Words for what a hard night refuses, and for the dice that it gives.

use crate::words::{
    Call, CardWords, Mention, Noted, Phrase, ProblemWords, Refusal, listed, refusal,
};
use garou_protocol::Offer;
use garou_rules::act::Hindrance;
use garou_rules::limits;
use garou_rules::model::{Band, CardId, Named, Preparation, Problem, ProblemId};
use garou_rules::queries::{
    CardQueries, Footing, HardNightQueries, NightQueries, ProblemQueries, RoadQueries,
};
use garou_rules::table::Reader;
use serde::{Deserialize, Serialize};

/// An offer that one PC takes up.
pub fn for_pc(reader: Reader, pc: CardId, label: impl Into<String>, call: Call) -> Offer {
    let is_the_only_pc = reader.player_of(pc).is_some() && reader.pcs().count() == 1;
    let call = if is_the_only_pc { call } else { call.key("as", reader.card_name(pc)) };
    call.complete(label)
}

pub fn walk_to(reader: Reader, pc: CardId, place: CardId) -> Offer {
    let called = reader.card_name(place);
    let minutes = reader.footing(pc).and_then(|from| reader.minutes_between(from.place, place));
    let how_far = minutes.map(|minutes| format!("{minutes} minutes")).unwrap_or_default();
    for_pc(reader, pc, format!("go to {called}"), Call::to("go").subject(called)).noting(how_far)
}

/// With the die at hand, unless that is too small to try with.
pub fn way_to_face(reader: Reader, pc: CardId, problem: ProblemId) -> Option<Offer> {
    let die = reader.die_at_hand(pc, Some(problem));
    let called = reader.problem_name(problem);
    let binding_lock = reader.lock(problem).filter(|lock| die <= lock.highest);
    let label = match binding_lock {
        Some(lock) if lock.attempt.band >= Band::Acceptable && die < lock.attempt.die => {
            return None;
        }
        Some(lock) => format!("{called}: {} again", lock.attempt.band.name()),
        None => format!("{called}: roll a {die}"),
    };

    let is_allowed = reader.get::<Problem>(problem, ())?.allows(die);
    is_allowed.then(|| for_pc(reader, pc, label, Call::to("face").subject(called)))
}

pub fn run_the_night_out() -> Offer {
    let offer = Call::to("daybreak").complete("run the night out");
    offer.noting("for everybody: nobody does or sees anything more before dawn")
}

/// The offer to let a roll stand that kills this PC.
pub fn keep_a_fatal_roll(reader: Reader, pc: CardId) -> Offer {
    let called = reader.card_name(pc);
    let offer = Call::to("keep").key("for", called).complete(format!("keep it: {called} dies"));
    Offer { fatal: true, ..offer.noting("until the night starts again") }
}

/// Where a PC who flees would go: the nearest place that is any way off.
pub fn nearest_refuge(reader: Reader, pc: CardId) -> Option<CardId> {
    let ways = reader.ways();
    let hours = reader.hours()?;
    let Footing { time, place: here } = reader.footing(pc)?;
    let within_reach = 1..=hours.minutes(time, hours.dawn);
    let away = ways.neighbours(here).filter(|(_, minutes)| within_reach.contains(minutes));
    away.min_by_key(|(_, minutes)| *minutes).map(|(place, _)| place)
}

/// Each way to face what is upon a PC, and the way out.
pub fn face_or_flee(reader: Reader, pc: CardId) -> Vec<Offer> {
    let problems = reader.peril_of(pc).into_iter().flat_map(|peril| &peril.problems);
    let ways = problems.filter_map(|id| way_to_face(reader, pc, *id));
    ways.chain([way_out(reader, pc)]).collect()
}

/// For a PC who will not face what is upon them.
pub fn way_out(reader: Reader, pc: CardId) -> Offer {
    match nearest_refuge(reader, pc) {
        Some(refuge) => {
            let label = format!("flee to {}", reader.card_name(refuge));
            for_pc(reader, pc, label, Call::to("flee"))
        }
        None => run_the_night_out(),
    }
}

/// The die that a PC has earned against a problem, and the edges that earned it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EarnedDie {
    pub pc: Mention,
    pub die: Preparation,
    pub thing: Option<Mention>,
    pub helper: Option<Mention>,
    pub has_had_time: bool,
    /// The names of the things that would raise the die. The table may not have their cards yet.
    pub lacked_things: Vec<String>,
}

impl EarnedDie {
    pub fn of(reader: Reader, pc: CardId, problem: Option<ProblemId>) -> Self {
        let edges = reader.edges(pc, problem);
        let die = edges.die();
        let mut lacked_things = Vec::new();
        if edges.thing.is_none()
            && die < Preparation::WellPrepared
            && let Some(problem) = problem.and_then(|id| reader.get::<Problem>(id, ()))
        {
            lacked_things
                .extend(problem.helped_by.iter().map(|thing| reader.card_name(*thing).to_owned()));
        }

        let mention = |card| Mention::of(reader, card);
        Self {
            pc: mention(pc),
            die,
            thing: edges.thing.map(mention),
            helper: edges.helper.map(mention),
            has_had_time: edges.has_had_time,
            lacked_things,
        }
    }

    /// ", with the boar spear and Luc's help", or nothing.
    pub fn edges(&self) -> String {
        let mut has = Vec::from_iter(self.thing.as_ref().map(|thing| thing.name.clone()));
        has.extend(self.helper.as_ref().map(|helper| format!("{}'s help", helper.name)));
        if self.has_had_time {
            has.push("time to prepare".into());
        }
        if has.is_empty() { String::new() } else { format!(", with {}", listed(has, "and")) }
    }

    /// The die, why, and what would raise it.
    pub fn text(&self) -> String {
        let mut lacks = Vec::new();
        if !self.lacked_things.is_empty() {
            lacks.push(format!("holding {}", listed(&self.lacked_things, "or")));
        }
        if self.helper.is_none() {
            lacks.push("a helper".into());
        }
        if !self.has_had_time {
            let minutes = limits::PREPARING_MINUTES;
            lacks.push(format!("{minutes} minutes on the spot, knowing what is coming"));
        }

        let why = self.edges();
        let mut text = format!("{} has earned a {}{why}.", self.pc.name, self.die);
        if self.die < Preparation::WellPrepared {
            text += &format!(" It would be raised by {}.", listed(lacks, "or"));
        }
        text
    }
}

/// [`EarnedDie`], in words.
pub fn earned(reader: Reader, pc: CardId, problem: Option<ProblemId>) -> String {
    EarnedDie::of(reader, pc, problem).text()
}

/// What to do in place of a verb that would win something by saying so.
fn instead_of(verb: &str) -> Phrase {
    match verb {
        "unmask" | "suspect" | "deal" => {
            Phrase::either("Name them all at once, with \"accuse\".", "Name them all at once.")
        }
        "move" | "road" | "map" => Phrase::typed_only("Walk there, with \"go\"."),
        "give" => "A PC has to be there, to take it or to give it.".into(),
        "same" => Phrase::typed_only("\"same all\" walks everybody's route again."),
        _ => "Be there when it happens, and face it.".into(),
    }
}

fn time_on_the_clock(reader: Reader) -> String {
    reader.hours().map(|hours| reader.time(hours).to_string()).unwrap_or_default()
}

fn ahead_of_the_clock(reader: Reader, pc: CardId) -> Refusal {
    let called = reader.card_name(pc);
    let time = time_on_the_clock(reader);
    let others = listed(reader.hindmost().into_iter().map(|pc| reader.card_name(pc)), "and");
    refusal!("{called} is ahead of the clock, which waits at {time} for {others}.")
        .remedy("They can act, or anybody can move the clock.")
        .offering([Call::to("time").subject("").partial("move the clock")])
}

fn not_earned(
    reader: Reader,
    pc: CardId,
    problem: Option<ProblemId>,
    wanted: Preparation,
) -> Refusal {
    let way_out = if reader.peril_of(pc).is_some() { "flee" } else { "prepare" };
    refusal!("That takes a {wanted}. {}", earned(reader, pc, problem)).offering([for_pc(
        reader,
        pc,
        way_out,
        Call::to(way_out),
    )])
}

pub fn hindered(why: Hindrance, reader: Reader, verb: &str) -> Refusal {
    let called = |card| reader.card_name(card);
    match why {
        Hindrance::NotBySayingSo => {
            refusal!("On a hard night nothing is won by saying so.").remedy(instead_of(verb))
        }
        Hindrance::ThePacksOwn => {
            refusal!("On a hard night the town's own cards, lines and problems cannot be changed.")
                .remedy("Add a fact or a note instead.")
        }
        Hindrance::ClockNeverGoesBack => {
            let time = time_on_the_clock(reader);
            refusal!("It is {time}, and on a hard night the clock never goes back.")
                .remedy("Name a later time.")
        }
        Hindrance::NightIsOver => refusal!("This night is over.")
            .remedy("Start it again, or let the sun rise.")
            .offering([Call::to("loop").complete("start the night again")]),
        Hindrance::InPeril(pc) => {
            refusal!("{} is under attack, and has to face it or flee.", called(pc))
                .offering(face_or_flee(reader, pc))
        }
        Hindrance::FatalRoll(pc) => refusal!("{}'s life hangs on an open roll.", called(pc))
            .remedy("Spend a trait on it, or keep it.")
            .offering([keep_a_fatal_roll(reader, pc)]),
        Hindrance::Ahead(pc) => ahead_of_the_clock(reader, pc),
        Hindrance::NotAt { pc, place } => {
            refusal!("{} has to be at {} for that.", called(pc), called(place))
                .remedy("Go there first.")
                .offering([walk_to(reader, pc, place)])
        }
        Hindrance::NotHere(card) => refusal!("{} is not there.", called(card))
            .remedy("Go to them first, or leave them out."),
        Hindrance::Unwilling(card) => refusal!("{} is not willing.", called(card))
            .remedy("Win them over first, or do without."),
        Hindrance::NoWayTo(place) => {
            refusal!("No way to {} is known.", called(place)).remedy("Choose another place.")
        }
        Hindrance::Unheard => {
            refusal!("Nobody has come upon that problem yet.").remedy("Be there when it happens.")
        }
        Hindrance::NotYet(problem) => {
            refusal!("{} can only be faced when the attack comes.", reader.problem_name(problem))
                .remedy("Wait for it here.")
                .offering([Call::to("wait").subject("").partial("wait")])
        }
        Hindrance::NotEarned { pc, problem, wanted } => not_earned(reader, pc, problem, wanted),
        Hindrance::InPlay(pc) => in_play(called(pc)),
        Hindrance::Newcomer(pc) => newcomer(called(pc)),
        Hindrance::Searched(card) => {
            refusal!("{} gives up one clue in a night, and that is taken.", called(card))
                .remedy("Try again after the loop.")
        }
    }
}

fn in_play(pc: &str) -> Refusal {
    refusal!("{pc} is part of this night, and on a hard night that cannot be taken back.")
        .remedy("Strike them as the next one begins.")
}

fn newcomer(pc: &str) -> Refusal {
    refusal!("{pc} joined in the middle of this night, and helps nobody until the next.")
        .remedy("Do without.")
}
