//! Somebody at a place, with a mark for each thing that a colour says.

use crate::screen::paint::*;
use garou_protocol::{Card, Presence, Role};
use std::collections::HashSet;

const UNPLACED: &str = "Somewhere in town: ";
/// Kept for the count of those who are left out.
const REST_COLUMNS: usize = 14;

/// The people among these cards who are at no place, if there are any, in so many columns.
pub fn unplaced<'a>(
    cards: impl Iterator<Item = &'a Card>,
    placed: &HashSet<&str>,
    room: usize,
) -> Option<Words> {
    let is_unplaced =
        |card: &&Card| matches!(&*card.kind, "pc" | "npc") && !placed.contains(&*card.id);
    let mut people = cards.filter(is_unplaced).peekable();
    let mut names = people.next()?.name.clone();
    let room = room.saturating_sub(UNPLACED.len() + REST_COLUMNS);
    while let Some(card) =
        people.next_if(|card| text_width(&names) + 2 + text_width(&card.name) <= room)
    {
        names = format!("{names}, {}", card.name);
    }

    let mut words = vec![dim(UNPLACED), normal(names)];
    if people.peek().is_some() {
        words.push(dim(format!(" and {} more", people.count())));
    }
    Some(words)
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
