//! Reading an event's victim, doer, place and time out of its words, to offer them to whoever typed it.

use crate::language::mentions::{cards_named_in, time_named_in};
use crate::language::{Input, fold_start};
use garou_rules::model::Kind;
use garou_rules::queries::CardRef;

/// How words start.
const KILLING: [&str; 26] = [
    "kill", "slaught", "murder", "massacr", "dies", "dead", "death", "drown", "hanged", "devour",
    "eat", "ate", "torn", "tears", "rips", "ripped", "drag", "taken", "slain", "slay", "butcher",
    "strangl", "shot", "shoots", "burnt", "throat",
];
const HURTING: [&str; 9] =
    ["hurt", "wound", "maul", "bite", "bitten", "claw", "injur", "savage", "beaten"];
const PASSIVE: [&str; 8] = ["is", "are", "was", "were", "gets", "get", "dies", "found"];

/// Keys and their values that the line lacks and its words suggest.
pub fn keys_for(input: &Input, card: CardRef) -> Vec<(&'static str, String)> {
    let reader = input.audience_view();
    let text = input.text();
    let folded = fold_start(text);
    let words = Vec::from_iter(garou_rules::names::words(&folded));
    let named = cards_named_in(
        reader,
        &words,
        &[Kind::Pc, Kind::Npc, Kind::Family, Kind::Wolf, Kind::Place],
    );
    let first = |starts: &[&str]| {
        words.iter().position(|word| {
            starts.iter().any(|start| word.starts_with(start) && word.len() <= start.len() + 4)
        })
    };
    let harm = first(&KILLING).map(|at| ("kills", at)).or(first(&HURTING).map(|at| ("hurts", at)));
    let of = |kinds: &'static [Kind]| {
        named.iter().filter(move |(_, one)| one.is_among(kinds) && *one != card)
    };
    let mut keys = Vec::new();
    if let Some((key, at)) = harm {
        let follows_by = |place: usize| words[place.saturating_sub(2)..place].contains(&"by");
        let is_passive = words[..=at].iter().any(|word| PASSIVE.contains(word))
            || words.get(at + 1) == Some(&"by");
        let agent = of(Kind::MORTALS)
            .find(|(place, one)| one.kind() == Kind::Wolf || follows_by(*place))
            .map(|(_, one)| *one);
        let mut victims =
            Vec::from_iter(of(Kind::LED).map(|(_, one)| *one).filter(|one| Some(*one) != agent));
        let acts_itself =
            card.is_among(Kind::MORTALS) && agent.is_none() && !is_passive && !victims.is_empty();
        if card.is_among(Kind::MORTALS) && !acts_itself && (card.kind() != Kind::Wolf || is_passive)
        {
            // "Is killed with Yves" has two victims, and "is killed, as Yves watches" has one.
            victims.retain(|one| {
                named.iter().any(|(place, other)| {
                    other == one
                        && words[place.saturating_sub(2)..*place]
                            .iter()
                            .any(|word| ["with", "and"].contains(word))
                })
            });
            victims.insert(0, card);
        }
        let doer = agent
            .or(Some(card).filter(|_| acts_itself || (card.kind() == Kind::Wolf && !is_passive)));
        keys.extend(
            (!victims.is_empty())
                .then(|| (key, Vec::from_iter(victims.iter().map(|one| one.name())).join("; "))),
        );
        keys.extend(doer.map(|doer| ("by", doer.name().to_owned())));
    } else {
        keys.extend(of(&[Kind::Wolf]).next().map(|(_, wolf)| ("by", wolf.name().to_owned())));
    }
    let place = of(&[Kind::Place])
        .next()
        .map(|(_, place)| *place)
        .or(Some(card).filter(|_| card.kind() == Kind::Place && harm.is_some()));
    keys.extend(place.map(|place| ("at", place.name().to_owned())));
    keys.extend(time_named_in(text, input.hours()).map(|(time, _)| ("time", time.to_string())));
    let has_victims = ["kills", "hurts"].iter().any(|key| input.field(key).is_some());
    keys.retain(|(key, _)| {
        input.field(key).is_none() && !(has_victims && ["kills", "hurts"].contains(key))
    });
    keys
}

/// "kills Lise, by Long-Shanks, at Farm, 22:00"
pub fn label(keys: &[(&str, String)]) -> String {
    let part = |(key, value): &(&str, String)| {
        if *key == "time" { value.clone() } else { format!("{key} {}", value.replace(';', " and")) }
    };
    Vec::from_iter(keys.iter().map(part)).join(", ")
}

pub fn typed(keys: &[(&str, String)]) -> String {
    keys.iter().map(|(key, value)| format!(" {key}={value}")).collect()
}
