//! From an act's changes to the changes in one seat's cards.

use super::card::Section;
use crate::view::card;
use garou_protocol::CardChange;
use garou_rules::model::{
    Card, CardId, CardLine, Count, Harm, Layer, Night, Pc, Problem, Scene, Seat, Spot, Stay,
};
use garou_rules::pack::Pack;
use garou_rules::queries::{CardQueries, NightQueries};
use garou_rules::table::{Change, Key, Mentions, Part, Reader, Record, Shelf};
use std::collections::BTreeSet;

/// Whether records of this kind are drawn on cards.
fn shows_on_cards(shelf: Shelf) -> bool {
    use Shelf::*;
    matches!(
        shelf,
        Card | Count
            | List
            | CardLine
            | Link
            | Pc
            | Identity
            | Possibility
            | Whereabouts
            | Harm
            | Death
            | Bearing
            | Road
            | Thread
            | Scene
            | Deal
            | Guess
    )
}

/// Whether a status could differ after this change.
pub fn shapes_status(change: &Change) -> bool {
    !matches!(
        change.key.shelf,
        Shelf::CardLine | Shelf::Link | Shelf::Road | Shelf::Bearing | Shelf::Route
    )
}

/// The cards that a record is drawn on.
fn drawn_on(key: Key, record: &Record, cards: &mut BTreeSet<CardId>) {
    if shows_on_cards(key.shelf) {
        cards.extend(key.cards());
    }
    if key.shelf == Shelf::Identity {
        record.each_card(&mut |person| _ = cards.insert(person));
    }
}

/// Adds the cards on which any of these is named, in one pass however many they are.
fn naming(reader: Reader, named: &BTreeSet<CardId>, cards: &mut BTreeSet<CardId>) {
    // What a card holds is drawn with its name.
    let is_held = |stay: &Stay| matches!(stay.spot, Spot::At(holder) | Spot::OnTheWayTo(holder) if named.contains(&holder));
    for course in [reader.audience_of(Layer::Table).course(), reader.course()] {
        let held = course.stays.iter().filter(|(_, stays)| stays.iter().any(is_held));
        cards.extend(held.map(|(card, _)| *card));
    }
    for (key, record) in reader.layers().flat_map(|records| records.involving_any(named.clone())) {
        drawn_on(key, record, cards);
    }
}

/// `changes` lie in layers that `see` holds, and `cards` are to be drawn afresh in any case.
/// An added line costs one row, however long its card is.
pub fn of<'a>(
    reader: Reader,
    pack: &Pack,
    changes: impl Iterator<Item = &'a Change>,
    makes_cards: bool,
    mut cards: BTreeSet<CardId>,
) -> Vec<CardChange> {
    let mut rows = BTreeSet::new();
    let mut gone = BTreeSet::new();
    let mut renamed = BTreeSet::new();
    for change in changes {
        if matches!(change.key.shelf, Shelf::CardLine | Shelf::Possibility) {
            rows.insert((CardId::unpack(change.key.major), change.layer, change.key.minor as u32));
            continue;
        }
        [&change.before, &change.after]
            .into_iter()
            .flatten()
            .for_each(|record| drawn_on(change.key, record, &mut cards));
        if let Some((before, after)) = change.of::<Card>() {
            let id = CardId::unpack(change.key.major);
            gone.extend(after.is_none().then_some(id));
            // A card that is new is named on no other. One that comes back under its old id may be.
            if before.is_some() || !makes_cards {
                renamed.insert(id);
            }
        }
        if change.of::<Seat>().is_some_and(|(before, _)| before.is_some()) {
            cards.extend(
                reader
                    .table
                    .all::<Pc>()
                    .map(|(pc, ..)| pc)
                    .chain(reader.table.all::<Scene>().map(|(scene, ..)| scene)),
            );
        }
        if let Some((Some(before), after)) = change.of::<Seat>()
            && after.is_none_or(|after| after.name != before.name)
        {
            let shown = reader.all::<CardLine>().filter(|(.., line)| !line.known_to.is_empty());
            rows.extend(shown.map(|(layer, card, number, _)| (card, layer, number)));
        }
        if let Some((Some(before), after)) = change.of::<Problem>()
            && after
                .is_none_or(|after| (&after.name, after.same_as) != (&before.name, before.same_as))
        {
            let depending = reader
                .events()
                .filter(|(_, event)| event.causes.conditions().any(|one| one.problem().is_some()));
            cards.extend(depending.map(|(id, _)| id.card));
        }
        for night in change.of::<Night>().into_iter().flat_map(|(before, after)| [before, after]) {
            let iteration = night.cloned().unwrap_or_default().iteration;

            cards.extend(reader.under::<Harm>(iteration).map(|(_, card, _)| card));
            cards.extend(reader.all::<Count>().map(|(_, card, ..)| card));
        }
    }
    if !renamed.is_empty() {
        naming(reader, &renamed, &mut cards);
    }
    let whole = cards.iter().filter_map(|id| match reader.card(*id) {
        Some(found) => Some(CardChange::Card { card: card::of(reader, pack, found) }),
        None => gone.contains(id).then(|| CardChange::CardGone { id: id.to_string() }),
    });
    let loose =
        rows.iter().any(|(id, ..)| *id == CardId::default()).then(|| {
            match card::loose_notes(reader) {
                Some(card) => CardChange::Card { card },
                None => CardChange::CardGone { id: CardId::default().to_string() },
            }
        });
    let whole = whole.chain(loose);
    let rows =
        rows.into_iter().filter(|(id, ..)| !cards.contains(id) && reader.card(*id).is_some());
    whole
        .chain(rows.flat_map(|(id, layer, number)| row_changes(reader, id, layer, number)))
        .collect()
}

fn row_changes(reader: Reader, card: CardId, layer: Layer, number: u32) -> Vec<CardChange> {
    let id = card.to_string();
    if let Some(line) =
        reader.layer(layer).and_then(|records| records.get::<CardLine>(card, number))
    {
        return vec![CardChange::Row {
            id,
            row: card::line_row(reader, card, layer, number, line),
        }];
    }
    let orders = BTreeSet::from(
        [false, true]
            .map(|is_possibility| Section::of_line(layer, is_possibility).order(number.into())),
    );
    orders.into_iter().map(|order| CardChange::RowGone { id: id.clone(), order }).collect()
}
