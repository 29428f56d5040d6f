//! Somebody at a place, with a mark for each thing that a colour says.

use crate::screen::paint::*;
use garou_protocol::{Card, Presence, Role};
use std::collections::HashSet;

/// More could not be in sight.
const MOST_UNPLACED: usize = 12;

/// The people among these cards who are at no place, if there are any.
pub fn unplaced<'a>(
    cards: impl Iterator<Item = &'a Card>,
    placed: &HashSet<&str>,
) -> Option<Words> {
    let is_unplaced =
        |card: &&Card| matches!(&*card.kind, "pc" | "npc") && !placed.contains(&*card.id);
    let names =
        Vec::from_iter(cards.filter(is_unplaced).take(MOST_UNPLACED).map(|card| &*card.name));
    (!names.is_empty()).then(|| vec![dim("Somewhere in town: "), normal(names.join(", "))])
}

pub fn person(who: &Presence) -> Piece {
    let name = if who.secret { format!("({})", who.name) } else { who.name.clone() };
    match &*who.kind {
        _ if who.dead && who.secret => secret(format!("†{name}")),
        _ if who.dead => piece(Role::Bad, format!("†{name}")),
        "pc" => pc_name(format!("●{name}"), who.colour),
        _ if who.secret => secret(name),
        _ if who.unseen => dim(format!("{name}?")),
        "wolf" => warning(name),
        "thing" => dim(name),
        _ => normal(name),
    }
}

/// What the marks on these people mean.
pub fn legend<'a>(people: impl Iterator<Item = &'a Presence> + Clone) -> Vec<&'static str> {
    let mut meanings = Vec::new();
    if people.clone().any(|who| who.dead) {
        meanings.push("† dead");
    }
    if people.clone().any(|who| who.unseen) {
        meanings.push("? not seen tonight");
    }
    if people.clone().any(|who| who.secret) {
        meanings.push("( ) secret");
    }
    meanings
}
