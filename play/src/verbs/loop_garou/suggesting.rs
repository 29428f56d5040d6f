//! Reading an event's victim, doer, place and time out of its words, to offer them to whoever typed it.

use crate::language::mentions::{cards_named_in, time_named_in};
use crate::language::{Input, fold_start};
use garou_protocol::Offer;
use garou_rules::model::Kind;
use garou_rules::names;
use garou_rules::queries::CardRef;
use garou_wording::words::Call;

/// How words start.
const KILLING: [&str; 26] = [
    "kill", "slaught", "murder", "massacr", "dies", "dead", "death", "drown", "hanged", "devour",
    "eat", "ate", "torn", "tears", "rips", "ripped", "drag", "taken", "slain", "slay", "butcher",
    "strangl", "shot", "shoots", "burnt", "throat",
];
const HURTING: [&str; 9] =
    ["hurt", "wound", "maul", "bite", "bitten", "claw", "injur", "savage", "beaten"];
const PASSIVE: [&str; 8] = ["is", "are", "was", "were", "gets", "get", "dies", "found"];

/// A word matches one of those starts with at most this many letters after it.
const LONGEST_ENDING: usize = 4;

/// Keys that an event's line lacks and its words suggest, each with its value.
pub struct SuggestedKeys(Vec<(&'static str, String)>);

impl SuggestedKeys {
    /// For the event that `input` writes on `card`, if there are any.
    pub fn of(input: &Input, card: CardRef) -> Option<Self> {
        let folded = fold_start(input.text());
        let words = Vec::from_iter(names::words(&folded));
        let kinds = [Kind::Pc, Kind::Npc, Kind::Family, Kind::Wolf, Kind::Place];
        let named = cards_named_in(input.audience_view(), &words, &kinds);
        let named = named.into_iter().map(|(index, card)| NamedCard { index, card }).collect();
        let mut keys = EventWords { card, words, named }.keys();
        if let Some((time, _)) = time_named_in(input.text(), input.hours()) {
            keys.push(("time", time.to_string()));
        }

        let is_given = |key: &str| input.field(key).is_some();
        keys.retain(|(key, _)| match *key {
            "kills" | "hurts" => !is_given("kills") && !is_given("hurts"),
            other => !is_given(other),
        });
        (!keys.is_empty()).then_some(Self(keys))
    }

    /// An offer of the `call` with these keys.
    pub fn added_to(&self, mut call: Call) -> Offer {
        for (key, value) in &self.0 {
            call = call.key(key, value);
        }
        call.complete(self.label())
    }

    /// "kills Lise, by Long-Shanks, at Farm, 22:00"
    fn label(&self) -> String {
        let part = |(key, value): &(&str, String)| match *key {
            "time" => value.clone(),
            _ => format!("{key} {}", value.replace(';', " and")),
        };
        Vec::from_iter(self.0.iter().map(part)).join(", ")
    }
}

struct EventWords<'a> {
    /// The card that the event is written on.
    card: CardRef<'a>,
    words: Vec<&'a str>,
    named: Vec<NamedCard<'a>>,
}

struct NamedCard<'a> {
    /// Of the word at which its name starts.
    index: usize,
    card: CardRef<'a>,
}

/// The word that kills or hurts.
#[derive(Clone, Copy)]
struct HarmfulVerb {
    index: usize,
    key: &'static str,
}

impl<'a> EventWords<'a> {
    fn keys(&self) -> Vec<(&'static str, String)> {
        let first_other = |kinds| self.others(kinds).next().map(|named| named.card);
        let mut keys = Vec::new();
        let mut place = first_other(&[Kind::Place]);
        let doer = match self.harmful_verb() {
            None => first_other(&[Kind::Wolf]),
            Some(verb) => {
                let Roles { victims, doer } = self.roles(verb);
                if !victims.is_empty() {
                    let names = Vec::from_iter(victims.iter().map(|victim| victim.name()));
                    keys.push((verb.key, names.join("; ")));
                }
                if place.is_none() && self.card.kind() == Kind::Place {
                    place = Some(self.card);
                }
                doer
            }
        };
        keys.extend(doer.map(|doer| ("by", doer.name().to_owned())));
        keys.extend(place.map(|place| ("at", place.name().to_owned())));
        keys
    }

    /// The cards of these kinds that are named, but for the event's own.
    fn others(&self, kinds: &'static [Kind]) -> impl Iterator<Item = &NamedCard<'a>> {
        self.named.iter().filter(move |named| named.card.is_among(kinds) && named.card != self.card)
    }

    fn harmful_verb(&self) -> Option<HarmfulVerb> {
        let first = |starts: &[&str], key| {
            let has_start = |word: &str, start: &str| {
                word.strip_prefix(start).is_some_and(|ending| ending.len() <= LONGEST_ENDING)
            };
            let is_a_form = |word: &&str| starts.iter().any(|start| has_start(word, start));
            self.words.iter().position(is_a_form).map(|index| HarmfulVerb { index, key })
        };
        first(&KILLING, "kills").or_else(|| first(&HURTING, "hurts"))
    }

    /// Whether one of the two words before a name is among the `leads`.
    fn follows(&self, named: &NamedCard, leads: &[&str]) -> bool {
        let before = &self.words[named.index.saturating_sub(2)..named.index];
        before.iter().any(|word| leads.contains(word))
    }

    fn roles(&self, verb: HarmfulVerb) -> Roles<'a> {
        let card = self.card;
        let is_passive = self.words[..=verb.index].iter().any(|word| PASSIVE.contains(word))
            || self.words.get(verb.index + 1) == Some(&"by");
        let agent = self
            .others(Kind::MORTALS)
            .find(|named| named.card.kind() == Kind::Wolf || self.follows(named, &["by"]))
            .map(|named| named.card);
        let bystanders = self.others(Kind::LED).map(|named| named.card);
        let mut victims = Vec::from_iter(bystanders.filter(|other| Some(*other) != agent));

        let is_mortal = card.is_among(Kind::MORTALS);
        let harms_others = is_mortal && agent.is_none() && !victims.is_empty();
        let is_the_doer = !is_passive && (harms_others || card.kind() == Kind::Wolf);
        if is_the_doer {
            return Roles { victims, doer: agent.or(Some(card)) };
        }
        if is_mortal {
            // "Is killed with Yves" has two victims, and "is killed, as Yves watches" has one.
            victims.retain(|victim| {
                let mut namings = self.named.iter().filter(|named| named.card == *victim);
                namings.any(|named| self.follows(named, &["with", "and"]))
            });
            victims.insert(0, card);
        }
        Roles { victims, doer: agent }
    }
}

struct Roles<'a> {
    victims: Vec<CardRef<'a>>,
    doer: Option<CardRef<'a>>,
}
