//! From an act's changes to the changes in one seat's cards.

use crate::view::card::{self, Section};
use garou_protocol::CardChange;
use garou_rules::model::{
    Card, CardId, CardLine, Count, Harm, Layer, Night, Pc, Problem, Scene, Seat, Stay,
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

/// A numbered line of a card.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RowId {
    card: CardId,
    layer: Layer,
    number: u32,
}

/// What has to be drawn afresh.
#[derive(Default)]
struct Stale {
    cards: BTreeSet<CardId>,
    rows: BTreeSet<RowId>,
    /// Cards whose record was removed from some layer.
    removed: BTreeSet<CardId>,
    /// Cards that may read differently where others name them.
    renamed: BTreeSet<CardId>,
}

impl Stale {
    /// Adds the cards that a record is drawn on.
    fn add_record(&mut self, key: Key, record: &Record) {
        if shows_on_cards(key.shelf) {
            self.cards.extend(key.cards());
        }
        if key.shelf == Shelf::Identity {
            record.each_card(&mut |person| _ = self.cards.insert(person));
        }
    }

    fn add_change(&mut self, reader: Reader, change: &Change, makes_cards: bool) {
        if matches!(change.key.shelf, Shelf::CardLine | Shelf::Possibility) {
            let card = CardId::unpack(change.key.major);
            self.rows.insert(RowId { card, layer: change.layer, number: change.key.minor as u32 });
            return;
        }
        for record in change.before.iter().chain(&change.after) {
            self.add_record(change.key, record);
        }

        if let Some((before, after)) = change.of::<Card>() {
            let id = CardId::unpack(change.key.major);
            if after.is_none() {
                self.removed.insert(id);
            }
            // A card that is new is named on no other. One that comes back under its old id may be.
            if before.is_some() || !makes_cards {
                self.renamed.insert(id);
            }
        }
        // A PC that comes or goes may change the colours of those made after it.
        if let Some((before, after)) = change.of::<Pc>()
            && before.is_some() != after.is_some()
        {
            let id = CardId::unpack(change.key.major);
            self.cards.extend(reader.table.all::<Pc>().map(|(pc, ..)| pc).filter(|pc| *pc > id));
        }
        if let Some((Some(before), after)) = change.of::<Seat>() {
            self.add_seat(reader, before, after);
        }
        if let Some((Some(before), after)) = change.of::<Problem>() {
            self.add_problem(reader, before, after);
        }
        if let Some((before, after)) = change.of::<Night>() {
            self.add_night(reader, before);
            self.add_night(reader, after);
        }
    }

    /// Seats are named on PCs, on scenes, and on the lines that they have been shown.
    fn add_seat(&mut self, reader: Reader, before: &Seat, after: Option<&Seat>) {
        self.cards.extend(reader.table.all::<Pc>().map(|(pc, ..)| pc));
        self.cards.extend(reader.table.all::<Scene>().map(|(scene, ..)| scene));
        if after.is_none_or(|after| after.name != before.name) {
            let shown = reader.all::<CardLine>().filter(|(.., line)| !line.known_to.is_empty());
            self.rows.extend(shown.map(|(layer, card, number, _)| RowId { card, layer, number }));
        }
    }

    /// Problems are named in the conditions of events.
    fn add_problem(&mut self, reader: Reader, before: &Problem, after: Option<&Problem>) {
        if after.is_some_and(|after| after.name == before.name && after.same_as == before.same_as) {
            return;
        }
        for (id, event) in reader.events() {
            if event.causes.conditions().any(|condition| condition.problem().is_some()) {
                self.cards.insert(id.card);
            }
        }
    }

    /// Hurts and counters last for one iteration.
    fn add_night(&mut self, reader: Reader, night: Option<&Night>) {
        let iteration = night.cloned().unwrap_or_default().iteration;
        self.cards.extend(reader.under::<Harm>(iteration).map(|(_, card, _)| card));
        self.cards.extend(reader.all::<Count>().map(|(_, card, ..)| card));
    }

    /// Adds the cards on which any renamed card is named, in one pass however many those are.
    fn add_mentions(&mut self, reader: Reader) {
        let renamed = std::mem::take(&mut self.renamed);
        if renamed.is_empty() {
            return;
        }

        // What a card holds is drawn with its name.
        let is_held = |stay: &Stay| renamed.contains(&stay.spot.card());
        for course in [reader.audience_of(Layer::Table).course(), reader.course()] {
            let held = course.stays.iter().filter(|(_, stays)| stays.iter().any(is_held));
            self.cards.extend(held.map(|(card, _)| *card));
        }
        for records in reader.layers() {
            for (key, record) in records.involving_any(renamed.clone()) {
                self.add_record(key, record);
            }
        }
    }

    fn redrawn(&self, reader: Reader, pack: &Pack) -> Vec<CardChange> {
        let mut changes = Vec::new();
        for id in &self.cards {
            if let Some(card) = reader.card(*id) {
                changes.push(CardChange::Card { card: card::of(reader, pack, card) });
            } else if self.removed.contains(id) {
                changes.push(CardChange::CardGone { id: id.to_string() });
            }
        }

        let no_card = CardId::default();
        if self.rows.iter().any(|row| row.card == no_card) {
            changes.push(match card::loose_notes(reader) {
                Some(card) => CardChange::Card { card },
                None => CardChange::CardGone { id: no_card.to_string() },
            });
        }

        for row in &self.rows {
            if !self.cards.contains(&row.card) && reader.card(row.card).is_some() {
                changes.extend(row_changes(reader, row));
            }
        }
        changes
    }
}

/// `changes` lie in layers that `reader` holds, and `cards` are to be drawn afresh in any case.
/// An added line costs one row, however long its card is.
pub fn of<'a>(
    reader: Reader,
    pack: &Pack,
    changes: impl Iterator<Item = &'a Change>,
    makes_cards: bool,
    cards: BTreeSet<CardId>,
) -> Vec<CardChange> {
    let mut stale = Stale { cards, ..Stale::default() };
    for change in changes {
        stale.add_change(reader, change, makes_cards);
    }
    stale.add_mentions(reader);
    stale.redrawn(reader, pack)
}

fn row_changes(reader: Reader, &RowId { card, layer, number }: &RowId) -> Vec<CardChange> {
    let id = card.to_string();
    let line = reader.layer(layer).and_then(|records| records.get::<CardLine>(card, number));
    if let Some(line) = line {
        let row = card::line_row(reader, card, layer, number, line);
        return vec![CardChange::Row { id, row }];
    }

    // A line that is gone no longer says which section it was in.
    let order_as = |is_possibility| Section::of_line(layer, is_possibility).order(number.into());
    let orders = BTreeSet::from([order_as(false), order_as(true)]);
    orders.into_iter().map(|order| CardChange::RowGone { id: id.clone(), order }).collect()
}
