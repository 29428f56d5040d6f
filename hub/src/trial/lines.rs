//! Random lines, made from the catalogue alone, so that a new verb is in every property test.

use crate::Hub;
use crate::session::ConnectionId;
use garou_play::language::complete::Completer;
use garou_play::language::parse::ParsedLine;
use garou_play::language::{Field, Takes};
use garou_play::verbs::CATALOGUE;
use garou_rules::queries::SeatQueries;
use garou_rules::table::Sight;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

/// Few enough to clash, and alike enough to be ambiguous.
const NAMES: [&str; 16] = [
    "Hugo",
    "Hugues",
    "Father Hugo",
    "The Mill",
    "Millrace",
    "Émile",
    "Grey-Ear",
    "Grey Friar",
    "Odile",
    "The Pedlar",
    "Crypt",
    "Crypt key",
    "Lore",
    "Bell",
    "Abbey",
    "Widow",
];
const WORDS: [&str; 8] = [
    "rings the bell",
    "Is the gate locked?",
    "hides a bite",
    "owes The Pedlar",
    "a rope",
    "Is Hugo lying?",
    "at 21:30: gone",
    "2+2=4",
];

/// The verbs of this hub's pack.
pub fn verbs(hub: &Hub) -> Vec<&'static str> {
    CATALOGUE
        .verbs()
        .filter(|verb| verb.is_in(&hub.room.setup.pack))
        .map(|verb| verb.name)
        .collect()
}

/// A line for a verb, which is often good and sometimes not. It draws on the GM's side whoever is
/// to send it, so players name hidden cards too.
pub fn line(hub: &Hub, sender: ConnectionId, verb: &str, rng: &mut impl Rng) -> String {
    let verb = CATALOGUE.verb(verb, &hub.room.setup.pack).expect("the verb is one of `verbs`");
    let seat = hub.room.connections.seat_of(sender);
    let reader = hub.room.ledger.table.reader(Sight::of(seat, rng.random_bool(0.6)));
    let completer = Completer { pack: &hub.room.setup.pack, catalogue: CATALOGUE, reader, seat };
    let may_hide = verb.may_be_secret && (reader.gm() == Some(seat) || rng.random_bool(0.1));
    let secret = may_hide && rng.random_bool(0.5);
    let mut act = ParsedLine { verb, secret, fields: Default::default(), then: Vec::new() };
    for field in verb.fields {
        if rng.random_bool(chance_of_giving(field)) {
            let count = count_of_values(field, rng);
            let values: Vec<String> =
                (0..count).map(|_| value(&completer, &act, field, rng)).collect();
            act.fields.insert(field.name, values.join(", "));
        }
    }
    act.to_call(&hub.room.setup.pack).line()
}

/// Keys that are mostly refused, or that change a lot, are given seldom.
fn chance_of_giving(field: &Field) -> f64 {
    match field.name {
        _ if field.required => 1.0,
        Field::SUBJECT | Field::TEXT => 0.8,
        "step" | "before" | "drop" | "night" | "rolled" | "twist" | "least" | "most" => 0.1,
        "called" | "by" | "if" | "unless" | "hurts" | "moves" | "needs" => 0.15,
        _ => 0.3,
    }
}

fn count_of_values(field: &Field, rng: &mut impl Rng) -> i32 {
    if !field.list {
        1
    } else if field.is_key() {
        rng.random_range(1..3)
    } else {
        // Three is the commonest, since a PC has three traits.
        rng.random_range(2..5).min(3)
    }
}

fn value(completer: &Completer, act: &ParsedLine, field: &Field, rng: &mut impl Rng) -> String {
    let offered = |typed: &str| -> Vec<String> {
        completer.field(act, field, typed).into_iter().map(|completion| completion.label).collect()
    };
    let listed = |values: &[&str]| values.iter().map(|value| value.to_string()).collect();
    let fresh = format!("{} {}", NAMES.choose(rng).unwrap_or(&""), rng.random_range(1..30));
    let choices: Vec<String> = match field.takes {
        Takes::Text if act.verb.name == "picture" => {
            listed(&["another", "windmill", "bonnet", "none"])
        }
        Takes::Text => listed(&WORDS),
        Takes::Name if rng.random_bool(0.5) => vec![fresh],
        Takes::Name => listed(&NAMES),
        Takes::Problem if rng.random_bool(0.2) => vec![fresh],
        Takes::Number => listed(&["1", "2", "30"]),
        Takes::Rolled => listed(&["1", "2", "4", "6", "15", "97"]),
        Takes::Card(_) if act.verb.name == "same" && rng.random_bool(0.5) => listed(&["all"]),
        Takes::Time | Takes::TimeOrStep => {
            listed(&["+15", "+60", "19:00", "21:30", "23:00", "midnight", "dawn", "nightfall"])
        }
        Takes::Bearing => offered(["north of ", "se of "].choose(rng).unwrap_or(&"")),
        Takes::Card(_)
        | Takes::Seat
        | Takes::Trait
        | Takes::UnspentTrait
        | Takes::Problem
        | Takes::ProblemOrThread
        | Takes::Fix
        | Takes::Line
        | Takes::Dice
        | Takes::Choice(_)
        | Takes::Task
        | Takes::PromptList
        | Takes::Rule
        | Takes::Conditions
        | Takes::Steps
        | Takes::Verb => offered(""),
    };
    let chosen = choices.choose(rng).map_or("Nobody", String::as_str);
    match field.takes {
        Takes::Card(_) if rng.random_bool(0.1) => chosen.chars().take(3).collect(),
        _ => chosen.to_owned(),
    }
}
