//! The PCs: the one being played with its traits, and what each of the others is doing.

use crate::screen::{
    action::{Action, choices},
    key::Key,
    paint::*,
    table::{composer::Acting, view::View},
};
use garou_protocol::{PcStatus, Role, TraitStatus};

const MOST_ROWS: usize = 3;

pub fn rows(view: View, room: usize) -> Vec<Vec<Part>> {
    let status = &view.table.status;
    let played = view.composer.acting.pc(status);
    let is_another = |pc: &&PcStatus| played.is_none_or(|played| played.card != pc.card);
    let others = Vec::from_iter(status.pcs.iter().filter(is_another));
    let Some(played) = played else { return doings(&others, room, 2) };

    let can_switch = Acting::playable(status).len() > 1;
    let mut rows = flowed(own_parts(played, can_switch, room), room);
    rows.extend(doings(&others, room, 1));
    rows.truncate(MOST_ROWS);
    rows
}

fn name(pc: &PcStatus) -> Words {
    let mark = if pc.dead { "†" } else { "●" };
    vec![pc_name(format!("{mark}{}", pc.name), pc.colour)]
}

/// In up to so many rows. If that is too few, only those whom the table waits for say what they do.
pub fn doings(pcs: &[&PcStatus], room: usize, most_rows: usize) -> Vec<Vec<Part>> {
    let part = |pc: &PcStatus, says_what: bool| {
        let mut words = name(pc);
        if says_what && !pc.doing.is_empty() {
            let doing = format!(" {}", pc.doing);
            words.push(if pc.awaited { bold(doing) } else { dim(doing) });
        }
        let card = pc.card.clone();
        let action = if pc.playable { Action::ActAs(Some(card)) } else { Action::Card(card) };
        Part { words, action: Some(action) }
    };
    let mut rows = flowed(pcs.iter().map(|pc| part(pc, true)).collect(), room);
    if rows.len() > most_rows {
        rows = flowed(pcs.iter().map(|pc| part(pc, pc.awaited)).collect(), room);
    }
    rows
}

/// How things stand with it is left out if that saves a row, unless it is dead.
fn own_parts(pc: &PcStatus, can_switch: bool, room: usize) -> Vec<Part> {
    let action =
        if can_switch { Action::Press(Key::NextPc) } else { Action::Card(pc.card.clone()) };
    let mut parts = vec![Part { words: name(pc), action: Some(action) }];
    let spendable =
        |held: &TraitStatus| Part { words: vec![trait_piece(held)], action: spending(held) };
    parts.extend(pc.traits.iter().map(spendable));

    let state = if pc.dead { piece(Role::Bad, &pc.state) } else { dim(&pc.state) };
    let used: usize = parts.iter().map(|part| width(&part.words) + PART_GAP).sum();
    if pc.dead || used + state.width() <= room {
        parts.push(Part { words: vec![state], action: None });
    }
    parts
}

fn trait_piece(status: &TraitStatus) -> Piece {
    if status.spent {
        dim(format!("(spent: {})", status.name))
    } else if status.offers.is_empty() {
        normal(format!("[{}]", status.name))
    } else {
        command(format!("[{}]", status.name))
    }
}

/// What a click on a trait does. With several rolls that it could better, the user picks one.
fn spending(status: &TraitStatus) -> Option<Action> {
    match &status.offers[..] {
        [] => None,
        [only] => Some(Action::Offer(only.clone())),
        several => Some(Action::Submenu {
            title: format!("{}: for which roll?", status.name),
            choices: choices(several),
        }),
    }
}
