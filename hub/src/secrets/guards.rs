//! Guards against a slip of the GM's. They speak to the acting seat alone.

use crate::cards::{Card, CardRef, Identity, Kind};
use crate::table::names::{Query, fold, words};
use crate::table::{CardId, Layer, Records};
use crate::verb::{Refusal, Ruling, Turn, refusal};
use crate::words::ready;

pub fn still_hidden(card: CardRef) -> Refusal {
    let name = card.name();
    match card.layer {
        Layer::Screen => refusal!(
            "{name} is hidden, and this would show its name to the table. Reveal it first, or keep this behind the screen (\"secret\" before the line)."
        )
        .offering([ready(format!("reveal {name}"), format!("reveal {name}"))]),
        _ => refusal!("{name} was shown to you alone, and this would show it to the table. Ask the GM to reveal it."),
    }
}

pub fn behind_the_curtain() -> Refusal {
    refusal!("The curtain is drawn. Lift it first: \"curtain\".")
        .offering([ready("lift the curtain", "curtain")])
}

/// Runs after every verb, so that none can forget it.
pub fn check(turn: &mut Turn) -> Ruling {
    if turn.act.verb.reads || matches!(turn.layer, Layer::Hand(_)) {
        return Ok(());
    }
    if let Some(card) = turn.hidden_cards.iter().find(|card| card.layer != turn.layer) {
        return Err(still_hidden(*card));
    }
    let is_open = turn.layer != Layer::Screen && !turn.act.verb.is_way_out;
    if let Some(screen) = turn.mine.screen().filter(|_| is_open) {
        let fields: Vec<String> = turn.act.fields.values().map(|value| fold(value)).collect();
        let typed: Vec<&str> = fields.iter().flat_map(|field| words(field)).collect();
        warn_of_hidden_names(turn, screen, &typed);
        if turn.layer == Layer::Table {
            warn_of_both_halves(turn, screen, &typed);
            warn_of_misplaced_secrecy(turn, &fields);
        }
    }
    Ok(())
}

/// The words by which people would call a card: its long ones, or all of a short name.
fn telling_words(folded: &str) -> impl Iterator<Item = &str> {
    let is_long = |word: &str| word.chars().count() > 3;
    let has_long = words(folded).any(is_long);
    words(folded).filter(move |word| is_long(word) || (!has_long && *word != "the"))
}

fn warn_of_hidden_names(turn: &mut Turn, screen: &Records, typed: &[&str]) {
    let see = turn.mine;
    let is_public = |word: &str| {
        see.table
            .names::<Card>()
            .any(|(name, _)| name.contains(word) && words(name).any(|other| other == word))
    };
    for (name, id) in screen.names::<Card>() {
        let whole: Vec<&str> = words(name.strip_prefix("the ").unwrap_or(name)).collect();
        let in_full = !whole.is_empty()
            && typed.windows(whole.len()).any(|run| run == whole)
            && see.table.named::<Card>(name).next().is_none();
        let in_part = || telling_words(name).any(|word| typed.contains(&word) && !is_public(word));
        if (in_full || in_part()) && see.card(id).is_some_and(|card| card.kind() != Kind::Lore) {
            return warn(turn, format!("This names {}, a hidden card.", see.card_name(id)));
        }
    }
}

fn warn_of_both_halves(turn: &mut Turn, screen: &Records, typed: &[&str]) {
    let see = turn.mine;
    let named: Vec<CardId> = turn.draft.relied.iter().flat_map(|(_, key)| key.cards()).collect();
    let is_named = |card: CardId| {
        named.contains(&card)
            || telling_words(&fold(see.card_name(card))).any(|word| typed.contains(&word))
    };
    if let Some((wolf, (), identity)) = screen
        .all::<Identity>()
        .find(|(wolf, (), identity)| is_named(*wolf) && is_named(identity.person))
    {
        warn(
            turn,
            format!(
                "This names both {} and {}, who are secretly one.",
                see.card_name(wolf),
                see.card_name(identity.person)
            ),
        );
    }
}

fn warn_of_misplaced_secrecy(turn: &mut Turn, fields: &[String]) {
    let is_misplaced = |field: &String| {
        let (first, last) = (
            field.split(' ').next().unwrap_or_default(),
            field.rsplit(' ').next().unwrap_or_default(),
        );
        ["secret:", "(secret)"].contains(&first)
            || ["secret", "secretly", "(secret)"].contains(&last)
            || field
                .split(' ')
                .any(|word| ["secret=", "hidden=", "to="].iter().any(|key| word.starts_with(key)))
    };
    if fields.iter().any(is_misplaced) {
        warn(turn, "Everybody sees this line. \"secret\" hides one only as its first word.".into());
    }
}

/// "Wolf-Hugo" gives the game away.
pub fn warn_of_namesake(turn: &mut Turn, wolf: &str) {
    if turn.layer != Layer::Table || turn.mine.gm() != Some(turn.seat) {
        return;
    }
    let (see, wolf) = (turn.mine, fold(wolf));
    let is_namesake = |person: &CardRef| {
        person.is_among(&[Kind::Npc, Kind::Pc]) && Query::new(person.name()).resembles(&wolf)
    };
    if let Some(person) = see.cards().find(is_namesake) {
        warn(
            turn,
            format!(
                "This name recalls {}, and everybody sees it. A mark makes a safer name.",
                person.name()
            ),
        );
    }
}

/// One person can be two werewolves only by a slip.
pub fn warn_of_second_wolf(turn: &mut Turn, wolf: CardRef, people: &[CardRef]) {
    let see = turn.mine;
    let mut others = see
        .all::<Identity>()
        .filter(|(_, other, ..)| *other != wolf.id && see.card(*other).is_some());
    if let Some((_, other, (), known)) =
        others.find(|(.., known)| people.iter().any(|person| person.id == known.person))
    {
        warn(turn, format!("{} is {} already.", see.card_name(known.person), see.card_name(other)));
    }
}

pub fn warn(turn: &mut Turn, warning: String) {
    turn.draft.confirm.get_or_insert_with(|| format!("{warning} Send it anyway?"));
    turn.draft.warnings.push(warning);
}
