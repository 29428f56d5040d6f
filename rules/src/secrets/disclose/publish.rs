//! Putting on the table what an import held back only because nothing marked it public.
//!
//! What the notes marked secret bears no such flag, so it is never listed here and never moves.

use super::following::{follow_onto_table, known_as, lines_before, shown_layers};
use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Ruling, Who};
use crate::cards::importing::{Numbers, event_at};
use crate::limits;
use crate::model::{
    Card, CardId, CardLine, Iteration, Kind, Layer, Link, List, Pc, Possibility, Thread, Time,
    Unpublished, UnpublishedTie, Whereabouts,
};
use crate::names::fold;
use crate::queries::{CardQueries, CardRef, NightQueries};
use crate::table::{Key, Reader, Records};
use std::collections::BTreeMap;

/// A card that has something to publish: itself, or only some lines.
pub struct Waiting<'a> {
    pub card: CardRef<'a>,
    /// The screen, or with no GM the importer's hand.
    pub records: &'a Records,
    pub lines: Vec<WaitingLine<'a>>,
}

pub struct WaitingLine<'a> {
    pub number: u32,
    pub text: &'a str,
    pub time: Option<Time>,
}

/// An event that has been given a place or causes since is no longer what the notes said.
fn waiting_line<'a>(
    records: &'a Records,
    card: CardId,
    number: u32,
    line: &'a CardLine,
) -> Option<WaitingLine<'a>> {
    let event = records.get::<Possibility>(card, number);
    let is_plain = event.is_none_or(|event| {
        event.at.is_none() && event.causes.is_empty() && event.turned.is_empty()
    });
    let waiting = WaitingLine { number, text: &line.text, time: event.map(|event| event.time) };
    (line.is_unmarked && is_plain).then_some(waiting)
}

pub fn waiting_on(reader: Reader<'_>, id: CardId) -> Option<Waiting<'_>> {
    let records = reader.layers().find(|records| records.get::<Unpublished>(id, ()).is_some())?;
    let card = reader.card(id)?;
    let lines = records.under::<CardLine>(id);
    let lines =
        Vec::from_iter(lines.filter_map(|(number, line)| waiting_line(records, id, number, line)));
    (card.layer != Layer::Table || !lines.is_empty()).then_some(Waiting { card, records, lines })
}

/// In the order that they were imported.
pub fn all_waiting(reader: Reader<'_>) -> impl Iterator<Item = Waiting<'_>> {
    reader.all::<Unpublished>().filter_map(move |(_, id, ..)| waiting_on(reader, id))
}

pub struct Publish {
    pub cards: Vec<CardId>,
    /// The numbers of lines that are to be secrets from now on.
    pub except: Vec<u32>,
}

#[derive(Debug, Default)]
pub struct Published {
    /// Each card's public id and name.
    pub cards: Vec<(CardId, String)>,
    pub lines: usize,
    /// These stay hidden, since the table has another kind of card with their name.
    pub clashes: Vec<CardId>,
}

#[derive(Debug, PartialEq)]
pub enum PublishObjection {
    NothingWaits(CardId),
    CannotMerge(CardId),
}

struct Publishing<'a, 'b> {
    act: &'b mut ActContext<'a>,
    numbers: Numbers,
    /// From each card's id to its public one.
    ids: BTreeMap<CardId, CardId>,
    published: Published,
}

impl Publishing<'_, '_> {
    /// The card's id on the table, which may be that of a card with the same name.
    fn lay_out(&mut self, card: CardRef) -> Result<Option<CardId>, Denial> {
        let table = self.act.actor_view.table;
        if card.layer == Layer::Table {
            return Ok(Some(card.id));
        }
        if let Some(id) = table.named::<Card>(&fold(card.name())).next() {
            self.act.draft.relied.push((Layer::Table, Key::of::<Card>(id, ())));
            let is_alike = table.get::<Card>(id, ()).is_some_and(|other| other.kind == card.kind());
            return Ok(is_alike.then_some(id));
        }
        if table.count_named::<Card>() + self.ids.len() >= limits::CARDS {
            return Err(Denial::TooManyCards);
        }

        // One that was struck from the table comes back as itself.
        let id = if card.id.was_made_in(Layer::Table) {
            card.id
        } else {
            CardId::new(Layer::Table, self.numbers.next::<Card>(table, ()))
        };
        self.act.put(
            id,
            (),
            Card::new(card.name(), card.kind(), self.act.seat).pictured(&card.card.picture),
        );
        match card.kind() {
            Kind::Pc => self.act.put(id, (), Pc::default()),
            Kind::Thread => self.act.put(id, (), Thread::default()),
            _ => {}
        }
        Ok(Some(id))
    }

    fn copy_out(&mut self, card: CardId, line: &WaitingLine, is_an_item: bool) {
        let reader = self.act.actor_view;
        // A hand holds no events, so there the time stands before the words.
        let timed = line.time.map(|time| (time, line.text)).or_else(|| {
            let (time, words) = line.text.split_once(' ')?;
            Some((Time::try_from(time.to_owned()).ok()?, words))
        });
        let event = if is_an_item { None } else { timed.zip(reader.hours()) };

        let number = self.numbers.next::<CardLine>(reader.table, card);
        let text = event.map_or(line.text, |((_, words), _)| words).to_owned();
        let copy = CardLine {
            text,
            by: self.act.seat,
            written: reader.iteration(),
            ..CardLine::default()
        };
        self.act.put(card, number, copy);
        if let Some(((time, _), hours)) = event {
            let order = self.numbers.next::<Possibility>(reader.table, ());
            self.act.put(card, number, event_at(time, hours, reader.iteration(), order));
        }
        self.published.lines += 1;
    }

    /// The hidden records have followed the card, so they lie under its public id.
    fn move_lines(&mut self, waiting: &Waiting, public: CardId, except: &[u32]) {
        let Waiting { card, records, lines } = waiting;
        let list = records.get::<List>(card.id, ());
        let is_a_list = self.act.actor_view.get::<List>(card.id, ()).is_some();
        for line in lines {
            let moved = line.number + lines_before(records, card.id, public);
            if except.contains(&line.number) {
                let kept =
                    records.get::<CardLine>(card.id, line.number).cloned().unwrap_or_default();
                self.act.draft.put(
                    records.layer,
                    public,
                    moved,
                    CardLine { is_unmarked: false, ..kept },
                );
                continue;
            }
            self.copy_out(public, line, is_a_list);
            self.act.draft.remove::<CardLine>(records.layer, public, moved);
            self.act.draft.remove::<Possibility>(records.layer, public, moved);
            self.drop_shown_copies(*card, public, line.text);
        }

        if let Some(list) = list {
            self.act.put(public, (), List { dealt: Vec::new(), ..list.clone() });
        }
        self.act.draft.remove::<List>(records.layer, public, ());
        self.act.draft.remove::<Pc>(records.layer, public, ());
        self.act.draft.remove::<Unpublished>(records.layer, public, ());
    }

    /// A seat that was shown the line would otherwise have it twice.
    fn drop_shown_copies(&mut self, card: CardRef, public: CardId, text: &str) {
        for shown in shown_layers(self.act) {
            let own = if card.layer == Layer::Table { None } else { known_as(shown, card) };
            let own = own.unwrap_or(public);
            for (number, _) in shown.under::<CardLine>(own).filter(|(_, copy)| copy.text == text) {
                let moved = number + lines_before(shown, own, public);
                self.act.draft.remove::<CardLine>(shown.layer, public, moved);
            }
        }
    }

    /// A tie comes out with the later of its two cards.
    fn move_ties(&mut self, records: &Records) {
        let table = self.act.actor_view.table;
        for (from, to, tie) in records.all::<UnpublishedTie>() {
            let public = |id: CardId| {
                self.ids.get(&id).copied().or_else(|| table.get::<Card>(id, ()).map(|_| id))
            };
            let is_touched = self.ids.contains_key(&from) || self.ids.contains_key(&to);
            if !is_touched {
                continue;
            }
            let Some(one) = public(from) else {
                continue;
            };
            let Some(other) = public(to) else {
                continue;
            };
            self.act.draft.remove::<UnpublishedTie>(records.layer, one, other);

            // What has been changed in secret since is a secret.
            let link = records.get::<Link>(from, to);
            if tie.is_a_link && link.is_some_and(|link| link.how.is_empty()) {
                self.move_link(records.layer, one, other);
            }
            let start = records.get::<Whereabouts>(Iteration::PROLOGUE, from);
            let is_as_imported = start.is_none_or(|start| start.at == to);
            let is_placed = table.get::<Whereabouts>(Iteration::PROLOGUE, one).is_some();
            if tie.starts_there && is_as_imported && !is_placed {
                self.act.put(Iteration::PROLOGUE, one, Whereabouts { at: other });
            }
        }
    }

    fn move_link(&mut self, hiding: Layer, one: CardId, other: CardId) {
        let is_new = self.act.actor_view.table.get::<Link>(one, other).is_none();
        for (from, to, outward) in [(one, other, true), (other, one, false)] {
            self.act.draft.remove::<Link>(hiding, from, to);
            if is_new {
                self.act.put(from, to, Link { how: String::new(), outward, by: self.act.seat });
            }
        }
    }

    /// A record that followed its card and then left would be journalled twice.
    fn finish(self) -> Published {
        self.act.draft.keep_last_writes();
        self.numbers.write_into(&mut self.act.draft);
        self.published
    }
}

impl Command for Publish {
    type Outcome = Published;
    type Objection = PublishObjection;
    const WHO: Who = Who::Gm;
    const IS_SAYING_SO: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let reader = act.actor_view;
        let mut publishing = Publishing {
            act,
            numbers: Numbers::default(),
            ids: BTreeMap::new(),
            published: Published::default(),
        };
        let mut laid = Vec::new();
        for id in self.cards {
            let waiting = waiting_on(reader, id).ok_or(Own(PublishObjection::NothingWaits(id)))?;
            publishing.act.draft.relied.push((waiting.card.layer, Key::of::<Card>(id, ())));
            let Some(public) = publishing.lay_out(waiting.card)? else {
                publishing.published.clashes.push(id);
                continue;
            };
            publishing.ids.insert(id, public);
            publishing.published.cards.push((public, waiting.card.name().to_owned()));
            laid.push((waiting, public));
        }
        if laid.is_empty()
            && let Some(clash) = publishing.published.clashes.first()
        {
            return Err(Own(PublishObjection::CannotMerge(*clash)));
        }

        let hidden = laid.iter().filter(|(waiting, _)| waiting.card.layer != Layer::Table);
        let hidden = Vec::from_iter(hidden.map(|(waiting, public)| (waiting.card, *public)));
        follow_onto_table(publishing.act, &hidden);
        for (waiting, public) in &laid {
            publishing.move_lines(waiting, *public, &self.except);
        }
        for records in reader.layers() {
            publishing.move_ties(records);
        }
        Ok(publishing.finish())
    }
}
