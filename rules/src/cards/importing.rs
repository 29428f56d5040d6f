//! Adding somebody's notes to a table. What is there already is left alone.
//!
//! Only what the notes mark public goes on the table. What they merely leave unmarked is hidden
//! with a flag, by which `publish` finds it.

use crate::act::{ActContext, Actor, Command, Denial, Ruling, Who};
use crate::limits;
use crate::model::{
    Bearing, Card, CardId, CardLine, Count, Hours, Identity, Iteration, Kind, Layer, Link, Pc,
    Possibility, Road, Thread, Time, Unpublished, UnpublishedTie, Whereabouts,
};
use crate::names::fold;
use crate::pack::start::{Index, Start, StartingLine};
use crate::queries::{CardQueries, NightQueries, SeatQueries};
use crate::table::{Draft, Filed, Key, Part, Reader, Records};
use std::collections::{BTreeMap, HashMap};
use std::convert::Infallible;

/// With no GM, what is not public goes into the importer's hand.
pub struct Import<'a> {
    pub notes: &'a Start,
}

/// What has been added for one audience.
#[derive(Debug, Default)]
pub struct Added {
    pub cards: Vec<String>,
    /// Lines, links and the like.
    pub lines: usize,
}

#[derive(Debug, Default)]
pub struct Imported {
    pub public: Added,
    pub hidden: Added,
    /// Cards and lines that waited to be published, and that the notes now mark secret.
    pub withdrawn: usize,
}

/// The counters of an act that numbers thousands of records, which a draft would look through one by one.
#[derive(Default)]
pub(crate) struct Numbers(BTreeMap<(Layer, Key), u64>);

impl Numbers {
    pub fn next<T: Filed>(&mut self, records: &Records, major: impl Part) -> u32 {
        self.next_in::<T>(records.layer, Some(records), major)
    }

    /// A hand has no records until something is written there.
    fn next_in<T: Filed>(
        &mut self,
        layer: Layer,
        records: Option<&Records>,
        major: impl Part,
    ) -> u32 {
        let key = Key::from((T::SHELF, major.pack(), 0));
        let start = || records.map_or(0, |records| records.counter(key));
        let count = self.0.entry((layer, key)).or_insert_with(start);
        *count += 1;
        *count as u32
    }

    pub fn write_into(self, draft: &mut Draft) {
        for ((layer, key), count) in self.0 {
            draft.set_counter(layer, key, count);
        }
    }
}

/// An event with no causes, written in the iteration `now`.
pub(crate) fn event_at(time: Time, hours: &Hours, now: Iteration, order: u32) -> Possibility {
    let since = if hours.is_prologue(time) { Iteration::PROLOGUE } else { now };
    Possibility { time, since, order, ..Possibility::default() }
}

/// Where one of the notes' cards lies.
#[derive(Clone, Copy)]
struct ImportedCard {
    id: CardId,
    /// It is on the table, and the notes do not hide it.
    is_public: bool,
    /// Neither the notes nor the GM have made a secret of it.
    may_be_published: bool,
}

struct Importing<'a, 'b> {
    act: &'b mut ActContext<'a>,
    notes: &'b Start,
    hiding: Layer,
    numbers: Numbers,
    placed: Vec<ImportedCard>,
    imported: Imported,
}

impl Importing<'_, '_> {
    fn next<T: Filed>(&mut self, layer: Layer, major: impl Part) -> u32 {
        self.numbers.next_in::<T>(layer, self.act.actor_view.layer(layer), major)
    }

    fn layer(&self, is_public: bool) -> Layer {
        if is_public { Layer::Table } else { self.hiding }
    }

    fn added(&mut self, layer: Layer) -> &mut Added {
        if layer == Layer::Table { &mut self.imported.public } else { &mut self.imported.hidden }
    }

    /// Writes a record where there is none.
    fn fill<T: Filed>(&mut self, layer: Layer, major: T::Major, minor: T::Minor, new: T) -> bool {
        let is_new = self.act.actor_view.get::<T>(major, minor).is_none();
        if is_new {
            self.act.draft.put(layer, major, minor, new);
        }
        is_new
    }

    /// The same, for what only the table and the screen can hold: the night takes no hand into account.
    fn fill_in_play<T: Filed>(&mut self, layer: Layer, major: T::Major, minor: T::Minor, new: T) {
        if !matches!(layer, Layer::Hand(_)) {
            self.fill(layer, major, minor, new);
        }
    }

    /// Finds the card that has this one's name, or else makes it.
    fn card(&mut self, index: Index) -> Result<ImportedCard, Denial> {
        let card = &self.notes.cards[index];
        let is_secret = card.hidden && !self.notes.unmarked.cards.contains(&index);
        let reader = self.act.actor_view;
        let folded = fold(&card.name);
        let known = [Layer::Table, self.hiding]
            .into_iter()
            .find_map(|layer| reader.card(reader.layer(layer)?.named::<Card>(&folded).next()?));
        let Some(known) = known else { return self.new_card(index, is_secret) };

        self.act.draft.relied.push((known.layer, Key::of::<Card>(known.id, ())));
        let is_on_the_table = known.layer == Layer::Table;
        let waits = reader.get::<Unpublished>(known.id, ()).is_some();
        if waits && is_secret && !is_on_the_table {
            self.act.draft.remove::<Unpublished>(self.hiding, known.id, ());
            self.imported.withdrawn += 1;
        }
        Ok(ImportedCard {
            id: known.id,
            is_public: is_on_the_table && !card.hidden,
            may_be_published: !is_secret && (is_on_the_table || waits),
        })
    }

    fn new_card(&mut self, index: Index, is_secret: bool) -> Result<ImportedCard, Denial> {
        let card = &self.notes.cards[index];
        let layer = self.layer(!card.hidden);
        let there = self.act.actor_view.layer(layer).map_or(0, Records::count_named::<Card>);
        if there + self.added(layer).cards.len() >= limits::CARDS {
            return Err(Denial::TooManyCards);
        }

        let id = CardId::new(layer, self.next::<Card>(layer, ()));
        self.fill(
            layer,
            id,
            (),
            Card::new(&card.name, card.kind, self.act.seat)
                .pictured(self.act.pack.picture(card.kind, &card.picture)),
        );
        match card.kind {
            Kind::Pc => {
                let pc = Pc { traits: card.traits.clone(), ..Pc::default() };
                self.fill_in_play(layer, id, (), pc)
            }
            Kind::Thread => self.fill_in_play(layer, id, (), Thread::default()),
            _ => {}
        }
        if let Some(list) = &card.list {
            self.fill(layer, id, (), list.clone());
        }
        if card.hidden && !is_secret {
            self.fill(layer, id, (), Unpublished);
        }
        self.added(layer).cards.push(card.name.clone());
        Ok(ImportedCard { id, is_public: !card.hidden, may_be_published: !is_secret })
    }

    /// Each wording that a card's lines have had, with its time before it, and where the line lies.
    fn known_lines(&self, card: CardId) -> HashMap<String, (Layer, u32)> {
        let reader = self.act.actor_view;
        let mut known = HashMap::new();
        for (layer, number, line) in reader.under::<CardLine>(card) {
            let event =
                reader.layer(layer).and_then(|records| records.get::<Possibility>(card, number));
            for text in line.former.iter().chain([&line.text]) {
                known.insert(fold(&timed(event.map(|event| event.time), text)), (layer, number));
            }
        }
        known
    }

    fn lines(&mut self, index: Index) {
        let notes = self.notes;
        let card = self.placed[index];
        let known = self.known_lines(card.id);
        let mut has_unmarked = false;
        for (at, line) in notes.cards[index].lines.iter().enumerate() {
            let is_secret = line.secret && !notes.unmarked.lines.contains(&(index, at));
            let whole = timed(line.happens.map(|(time, _)| time), &line.text);
            let found = if known.is_empty() { None } else { known.get(&fold(&whole)) };
            match found {
                Some((layer, number)) if is_secret => self.withdraw(*layer, card.id, *number),
                Some(_) => {}
                None => has_unmarked |= self.line(card, line, is_secret),
            }
        }
        if has_unmarked {
            self.fill(self.hiding, card.id, (), Unpublished);
        }
    }

    /// Makes a secret of a line that waited to be published.
    fn withdraw(&mut self, layer: Layer, card: CardId, number: u32) {
        let records = self.act.actor_view.layer(layer);
        let line = records.and_then(|records| records.get::<CardLine>(card, number));
        if let Some(line) = line.filter(|line| line.is_unmarked) {
            self.act.draft.put(
                layer,
                card,
                number,
                CardLine { is_unmarked: false, ..line.clone() },
            );
            self.imported.withdrawn += 1;
        }
    }

    /// Returns whether it waits to be published.
    fn line(&mut self, card: ImportedCard, line: &StartingLine, is_secret: bool) -> bool {
        let reader = self.act.actor_view;
        let time = line.happens.map(|(time, _)| time);
        let place = line.happens.and_then(|(_, at)| at).map(|at| self.placed[at]);
        let is_public = card.is_public && !line.secret && place.is_none_or(|at| at.is_public);
        let is_unmarked = !is_public && !is_secret && card.may_be_published;
        let layer = self.layer(is_public);
        let event = if matches!(layer, Layer::Hand(_)) { None } else { time.zip(reader.hours()) };

        let number = self.next::<CardLine>(layer, card.id);
        let written = CardLine {
            text: if event.is_some() { line.text.clone() } else { timed(time, &line.text) },
            by: self.act.seat,
            written: reader.iteration(),
            is_unmarked,
            ..CardLine::default()
        };
        self.act.draft.put(layer, card.id, number, written);
        self.added(layer).lines += 1;
        if let Some((time, hours)) = event {
            let order = self.next::<Possibility>(layer, ());
            let mut event = event_at(time, hours, reader.iteration(), order);
            event.at = place.map(|at| at.id);
            self.act.draft.put(layer, card.id, number, event);
        }
        is_unmarked
    }

    fn counters(&mut self, index: Index) {
        let reader = self.act.actor_view;
        let card = self.placed[index];
        for (count, is_secret) in &self.notes.cards[index].counters {
            let name = fold(&count.name);
            if reader.under::<Count>(card.id).any(|(.., known)| fold(&known.name) == name) {
                continue;
            }
            let layer = self.layer(card.is_public && !is_secret);
            let number = self.next::<Count>(layer, card.id);
            self.act.draft.put(layer, card.id, number, count.clone());
            self.added(layer).lines += 1;
        }
    }

    fn layer_between(&self, one: Index, other: Index) -> Layer {
        self.layer(self.placed[one].is_public && self.placed[other].is_public)
    }

    /// Its links, and where it starts the night.
    fn ties(&mut self, index: Index) {
        let notes = self.notes;
        let card = self.placed[index];
        let mut waiting = BTreeMap::<Index, UnpublishedTie>::new();
        for (at, link) in notes.cards[index].links.iter().enumerate() {
            let other = self.placed[link.to].id;
            let layer = if link.secret { self.hiding } else { self.layer_between(index, link.to) };
            let by = self.act.seat;
            let half = |outward| Link { how: link.how.clone(), outward, by };
            if !self.fill(layer, card.id, other, half(true)) {
                continue;
            }
            self.fill(layer, other, card.id, half(false));
            self.added(layer).lines += 1;
            let is_secret = link.secret && !notes.unmarked.links.contains(&(index, at));
            if layer != Layer::Table && !is_secret {
                waiting.entry(link.to).or_default().is_a_link = true;
            }
        }

        let reader = self.act.actor_view;
        let is_placed = reader.get::<Whereabouts>(Iteration::PROLOGUE, card.id).is_some();
        if let Some(at) = notes.cards[index].at
            && reader.hours().is_some()
            && !is_placed
        {
            let layer = self.layer_between(index, at);
            let start = Whereabouts { at: self.placed[at].id };
            self.fill_in_play(layer, Iteration::PROLOGUE, card.id, start);
            if layer != Layer::Table {
                waiting.entry(at).or_default().starts_there = true;
            }
        }

        for (other, tie) in waiting {
            let other = self.placed[other];
            if card.may_be_published && other.may_be_published {
                self.fill(self.hiding, card.id, other.id, tie);
            }
        }
    }

    /// What only Garou's own vault tells: bearings, identities and roads.
    fn map_and_identities(&mut self) {
        let notes = self.notes;
        for (index, card) in notes.cards.iter().enumerate() {
            let id = self.placed[index].id;
            if let Some((direction, of)) = card.lies {
                let bearing = Bearing { direction, of: self.placed[of].id };
                self.fill_in_play(self.layer_between(index, of), id, (), bearing);
            }
            if let [person] = card.one_of[..] {
                let identity = Identity { person: self.placed[person].id, since: Iteration::FIRST };
                self.fill_in_play(self.hiding, id, (), identity);
            }
        }
        for &(one, other, minutes) in &notes.roads {
            let layer = self.layer_between(one, other);
            for (from, to) in [(one, other), (other, one)] {
                let road = Road { minutes, is_a_secret_way: false };
                self.fill_in_play(layer, self.placed[from].id, self.placed[to].id, road);
            }
        }
    }
}

/// A line's words, with its time before them if it has one.
fn timed(time: Option<Time>, text: &str) -> String {
    time.map_or_else(|| text.to_owned(), |time| format!("{time} {text}"))
}

impl Command for Import<'_> {
    type Outcome = Imported;
    type Objection = Infallible;
    const WHO: Who = Who::Gm;
    const IS_SAYING_SO: bool = true;

    fn layer(&self, actor: &Actor, reader: Reader) -> Layer {
        if reader.gm().is_some() { Layer::Screen } else { Layer::Hand(actor.seat) }
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let mut importing = Importing {
            hiding: act.layer(),
            act,
            notes: self.notes,
            numbers: Numbers::default(),
            placed: Vec::new(),
            imported: Imported::default(),
        };
        let cards = 0..self.notes.cards.len();
        for index in cards.clone() {
            let placed = importing.card(index)?;
            importing.placed.push(placed);
        }
        for index in cards {
            importing.lines(index);
            importing.counters(index);
            importing.ties(index);
        }
        importing.map_and_identities();
        importing.numbers.write_into(&mut importing.act.draft);
        Ok(importing.imported)
    }
}
