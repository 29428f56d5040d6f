//! When hidden cards come onto the table, whatever is known of them follows, and stays as hidden as it was.

use crate::act::ActContext;
use crate::model::{Became, Card, CardId, Layer};
use crate::names::fold;
use crate::queries::CardRef;
use crate::table::{Key, Mentions, Part, Record, Records, Shelf};
use std::collections::{BTreeMap, BTreeSet};

/// From the ids that one layer knows cards by, to their public ids.
type Moves = BTreeMap<CardId, CardId>;

pub(super) fn shown_layers<'a>(
    act: &ActContext<'a>,
) -> impl Iterator<Item = &'a Records> + use<'a> {
    act.every_layer().layers().filter(|records| matches!(records.layer, Layer::Shown(_)))
}

/// The id under which a layer knows a hidden card, which it may have by an earlier name.
pub(super) fn known_as(records: &Records, hidden: CardRef) -> Option<CardId> {
    let mut names = std::iter::once(&hidden.card.name).chain(&hidden.card.former);
    names.find_map(|name| records.named::<Card>(&fold(name)).next())
}

fn line_counter(card: CardId) -> Key {
    Key::from((Shelf::CardLine, card.pack(), 0))
}

/// Where two cards merge, how far the old one's lines are renumbered in a layer.
pub(super) fn lines_before(records: &Records, old: CardId, public: CardId) -> u32 {
    if old == public { 0 } else { records.counter(line_counter(public)) as u32 }
}

/// Files what was known of each hidden card under its public id, each record in the layer it was in.
pub(super) fn follow_onto_table(act: &mut ActContext, cards: &[(CardRef, CardId)]) {
    let by_id = Moves::from_iter(cards.iter().map(|(hidden, public)| (hidden.id, *public)));
    for records in act.actor_view.layers() {
        if matches!(records.layer, Layer::Screen | Layer::Hand(_)) {
            follow_in(act, records, by_id.clone());
        }
    }
    for records in shown_layers(act) {
        let by_name = cards
            .iter()
            .filter_map(|(hidden, public)| Some((known_as(records, *hidden)?, *public)));
        follow_in(act, records, by_name.collect());
    }
}

/// Files one layer's records under the cards' public ids.
fn follow_in(act: &mut ActContext, records: &Records, mut moves: Moves) {
    let layer = records.layer;
    for (old, public) in &moves {
        if old == public {
            act.draft.remove::<Card>(layer, *old, ());
            continue;
        }
        let lines = records.counter(line_counter(*public)) + records.counter(line_counter(*old));
        act.draft.set_counter(layer, line_counter(*public), lines);
    }

    moves.retain(|old, public| old != public);
    let moving = BTreeSet::from_iter(moves.keys().copied());
    for (key, record) in records.involving_any(moving) {
        act.draft.write(layer, key, None);
        if let Some(moved) = moved_key(records, key, &moves) {
            act.draft.write(layer, moved, Some(repointed(record, &moves)));
        }
    }

    for (old, public) in moves {
        if records.get::<Card>(old, ()).is_some() {
            act.draft.put(layer, old, (), Became { public });
        }
    }
}

/// Nothing for a record that the public card has its own of.
fn moved_key(records: &Records, key: Key, moves: &Moves) -> Option<Key> {
    let mut moved = key;
    for old in key.cards() {
        let Some(public) = moves.get(&old) else { continue };
        moved = moved.repointed(old, *public);
        match key.shelf {
            Shelf::Card | Shelf::Thread => return None,
            Shelf::CardLine | Shelf::Possibility => {
                moved.minor += u64::from(lines_before(records, old, *public))
            }
            _ => {}
        }
    }
    Some(moved)
}

fn repointed(record: &Record, moves: &Moves) -> Record {
    let mut repointed = record.clone();
    record.each_card(&mut |old| {
        if let Some(public) = moves.get(&old) {
            repointed.repoint(old, *public);
        }
    });
    repointed
}
