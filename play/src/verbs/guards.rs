//! Guards against a slip of the GM's. They speak to the acting seat alone.

use crate::language::{Input, Reply, Takes};
use garou_rules::model::{Card, CardId, Identity, Kind, Layer};
use garou_rules::names::{Query, fold, words};
use garou_rules::queries::{CardQueries, CardRef, SeatQueries};
use garou_rules::table::Records;
use garou_wording::words::{CardWords, Phrase};

/// Runs after every verb, so that none can forget it.
pub fn check(input: &Input, layer: Layer, reply: &mut Reply) {
    let verb = input.act.verb;
    let is_open =
        !verb.reads && !verb.discloses && !matches!(layer, Layer::Screen | Layer::Hand(_));
    if !is_open {
        return;
    }
    let Some(screen) = input.actor_view.screen() else {
        return ask_behind_the_curtain(input, reply);
    };
    let fields: Vec<String> = input.act.fields.values().map(|value| fold(value)).collect();
    let typed: Vec<&str> = fields.iter().flat_map(|field| words(field)).collect();
    warn_of_hidden_names(input, reply, screen, &typed);
    if layer == Layer::Table {
        warn_of_both_halves(input, reply, screen, &typed);
        warn_of_misplaced_secrecy(reply, &fields);
    }
}

/// The other guards cannot read the screen then, and a question that depended on a secret would
/// show it to the room. So every line that could hold one is asked about.
fn ask_behind_the_curtain(input: &Input, reply: &mut Reply) {
    let is_free = |(name, value): (&&str, &String)| {
        input.act.verb.field(name).is_some_and(|field| is_free_text(field.takes, value))
    };
    if input.actor_view.gm() == Some(input.seat) && input.act.fields.iter().any(is_free) {
        let question = reply.confirmation.take().unwrap_or("Send it?".into());
        reply.confirm(
            Phrase::from("Everybody will see this, curtain or not.").followed_by(&question),
        );
    }
}

/// Whether a field can carry words of the typist's own. A new kind does, until it is listed here.
fn is_free_text(takes: Takes, value: &str) -> bool {
    match takes {
        Takes::Card(_) | Takes::Seat | Takes::Trait | Takes::UnspentTrait | Takes::Bearing => false,
        Takes::Time | Takes::TimeOrStep | Takes::Number | Takes::Line | Takes::Rolled => false,
        Takes::Choice(_) | Takes::Task | Takes::PromptList | Takes::Rule | Takes::Verb => false,
        // A label may follow the dice.
        Takes::Dice => value.split(' ').skip(1).any(|word| word.starts_with(char::is_alphabetic)),
        _ => true,
    }
}

/// The words by which people would call a card: its long ones, or all of a short name.
fn telling_words(folded: &str) -> impl Iterator<Item = &str> {
    let is_long = |word: &str| word.chars().count() > 3;
    let has_long = words(folded).any(is_long);
    words(folded).filter(move |word| is_long(word) || (!has_long && *word != "the"))
}

fn warn_of_hidden_names(input: &Input, reply: &mut Reply, screen: &Records, typed: &[&str]) {
    let reader = input.actor_view;
    let is_public = |word: &str| {
        let mut public_names = reader.table.names::<Card>();
        public_names.any(|(name, _)| name.contains(word) && words(name).any(|other| other == word))
    };
    let is_named_in_full = |name: &str| {
        let whole: Vec<&str> = words(name.strip_prefix("the ").unwrap_or(name)).collect();
        !whole.is_empty()
            && typed.windows(whole.len()).any(|run| run == whole)
            && reader.table.named::<Card>(name).next().is_none()
    };
    let is_named_in_part =
        |name: &str| telling_words(name).any(|word| typed.contains(&word) && !is_public(word));

    for (name, id) in screen.names::<Card>() {
        if (is_named_in_full(name) || is_named_in_part(name))
            && let Some(card) = reader.card(id)
            && card.kind() != Kind::Lore
        {
            reply.warn(format!("This names {}, a hidden card.", reader.card_name(id)));
            return;
        }
    }
}

fn warn_of_both_halves(input: &Input, reply: &mut Reply, screen: &Records, typed: &[&str]) {
    let reader = input.actor_view;
    let named: Vec<CardId> = input.named_cards();
    let is_named = |card: CardId| {
        named.contains(&card)
            || telling_words(&fold(reader.card_name(card))).any(|word| typed.contains(&word))
    };
    let mut identities = screen.all::<Identity>();
    let both_named =
        identities.find(|(wolf, (), identity)| is_named(*wolf) && is_named(identity.person));
    if let Some((wolf, (), identity)) = both_named {
        reply.warn(format!(
            "This names both {} and {}, who are secretly one.",
            reader.card_name(wolf),
            reader.card_name(identity.person)
        ));
    }
}

fn warn_of_misplaced_secrecy(reply: &mut Reply, fields: &[String]) {
    let is_key_for_secrecy =
        |word: &str| ["secret=", "hidden=", "to="].iter().any(|key| word.starts_with(key));
    let is_misplaced = |field: &String| {
        let first = field.split(' ').next().unwrap_or_default();
        let last = field.rsplit(' ').next().unwrap_or_default();
        ["secret:", "(secret)"].contains(&first)
            || ["secret", "secretly", "(secret)"].contains(&last)
            || field.split(' ').any(is_key_for_secrecy)
    };
    if fields.iter().any(is_misplaced) {
        let advice = Phrase::typed_only("\"secret\" hides one only as its first word.");
        reply.warn(Phrase::from("Everybody sees this line.").followed_by(&advice));
    }
}

/// "Wolf-Hugo" gives the game away.
pub fn warn_of_namesake(input: &Input, reply: &mut Reply, wolf: &str) {
    if input.layer() != Layer::Table || input.actor_view.gm() != Some(input.seat) {
        return;
    }
    let reader = input.actor_view;
    let wolf = fold(wolf);
    let is_namesake = |person: &CardRef| {
        person.is_among(&[Kind::Npc, Kind::Pc]) && Query::new(person.name()).resembles(&wolf)
    };
    let names = reader.layers().flat_map(|records| records.names::<Card>());
    let near = names.filter(|(name, _)| words(name).any(|word| wolf.contains(word)));
    if let Some(person) = near.filter_map(|(_, id)| reader.card(id)).find(is_namesake) {
        reply.warn(format!(
            "This name recalls {}, and everybody sees it. A mark makes a safer name.",
            person.name()
        ));
    }
}

/// One person can be two werewolves only by a slip.
pub fn warn_of_second_wolf(input: &Input, reply: &mut Reply, wolf: CardRef, people: &[CardRef]) {
    let reader = input.actor_view;
    for (_, other_wolf, (), identity) in reader.all::<Identity>() {
        let is_another_wolf = other_wolf != wolf.id && reader.card(other_wolf).is_some();
        if is_another_wolf && people.iter().any(|person| person.id == identity.person) {
            let person = reader.card_name(identity.person);
            reply.warn(format!("{person} is {} already.", reader.card_name(other_wolf)));
            return;
        }
    }
}
