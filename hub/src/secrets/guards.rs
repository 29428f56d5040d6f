//! Guards against a slip of the GM's. They speak to the acting seat alone.

use crate::cards::{Card, CardRef, Kind};
use crate::table::Layer;
use crate::table::names::{Query, bare_words, fold};
use crate::verb::{Refusal, Ruling, Turn, refusal};
use crate::words::ready;

pub fn still_hidden(card: CardRef) -> Refusal {
    let name = card.name();
    match card.layer {
        Layer::Screen => refusal!(
            "{name} is hidden, and this would show its name to the table. Type \"reveal {name}\" first, or start the line with \"secret\"."
        )
        .offering([ready(format!("reveal {name}"), format!("reveal {name}"))]),
        _ => refusal!("{name} was shown to you alone, and this would show it to the table. Ask the GM to reveal it."),
    }
}

/// Runs after every verb, so that none can forget it.
pub fn check(turn: &mut Turn) -> Ruling {
    if turn.act.verb.reads || matches!(turn.layer, Layer::Hand(_)) {
        return Ok(());
    }
    if let Some(card) = turn.hidden_cards.iter().find(|card| card.layer != turn.layer) {
        return Err(still_hidden(*card));
    }
    let screen = turn.mine.screen().filter(|screen| screen.count_named::<Card>() > 0);
    let Some(screen) =
        screen.filter(|_| turn.layer != Layer::Screen && turn.act.verb.name != "reveal")
    else {
        return Ok(());
    };
    let typed: Vec<String> = turn
        .act
        .fields
        .values()
        .map(|value| bare_words(&value.replace(['\'', '’'], " ")))
        .collect();
    let typed = format!(" {} ", typed.join(" "));
    for (name, id) in screen.names::<Card>() {
        let telling = bare_words(&name.strip_prefix("the ").unwrap_or(name).replace('\'', " "));
        let is_public_too = turn.mine.table.named::<Card>(name).next().is_some();
        let is_lore = turn.mine.card(id).is_some_and(|card| card.kind() == Kind::Lore);
        if typed.contains(&format!(" {telling} ")) && !is_public_too && !is_lore {
            warn(turn, format!("This names {}, a hidden card.", turn.mine.card_name(id)));
        }
    }
    Ok(())
}

/// "Wolf-Hugo" gives the game away.
pub fn warn_of_namesake(turn: &mut Turn) {
    if turn.layer != Layer::Table || turn.mine.gm() != Some(turn.seat) {
        return;
    }
    let (see, wolf) = (turn.mine, fold(turn.subject()));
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

pub fn warn(turn: &mut Turn, warning: String) {
    turn.draft.confirm.get_or_insert_with(|| format!("{warning} Send it anyway?"));
    turn.draft.warnings.push(warning);
}
