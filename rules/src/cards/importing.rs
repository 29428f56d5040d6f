//! Adding somebody's notes to a running table. What is there already is left alone.

use crate::act::{ActContext, Actor, Command, Denial, Ruling, Who};
use crate::limits;
use crate::model::{
    Bearing, Card, CardId, CardLine, Count, Identity, Iteration, Kind, Layer, Link, Pc,
    Possibility, Road, Thread, Whereabouts,
};
use crate::names::fold;
use crate::pack::start::{Start, StartingCard};
use crate::queries::{CardQueries, NightQueries, SeatQueries};
use crate::table::{Filed, Key, Part, Reader};
use std::collections::{HashMap, HashSet};
use std::convert::Infallible;

/// With no GM, what the notes keep secret becomes the importer's own notes.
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
    pub secret: Added,
}

struct Importing<'a, 'b> {
    act: &'b mut ActContext<'a>,
    hiding: Layer,
    /// A draft looks through its counters one by one, which thousands of cards would make slow.
    counters: HashMap<(Layer, Key), u64>,
    imported: Imported,
}

impl Importing<'_, '_> {
    fn next<T: Filed>(&mut self, layer: Layer, major: impl Part) -> u32 {
        let (key, records) =
            (Key::from((T::SHELF, major.pack(), 0)), self.act.actor_view.layer(layer));
        let count = self
            .counters
            .entry((layer, key))
            .or_insert_with(|| records.map_or(0, |records| records.counter(key)));
        *count += 1;
        *count as u32
    }

    fn added(&mut self, layer: Layer) -> &mut Added {
        if layer == Layer::Table { &mut self.imported.public } else { &mut self.imported.secret }
    }

    /// Writes a record where there is none. A hand holds only lines.
    fn fill<T: Filed>(
        &mut self,
        layer: Layer,
        major: T::Major,
        minor: T::Minor,
        record: T,
    ) -> bool {
        let is_new = !matches!(layer, Layer::Hand(_))
            && self.act.actor_view.get::<T>(major, minor).is_none();
        if is_new {
            self.act.draft.put(layer, major, minor, record);
        }
        is_new
    }

    /// The card's id and layer. With no GM, a hidden one gets no card.
    fn card(&mut self, card: &StartingCard) -> Result<(CardId, Layer), Denial> {
        let (see, folded) = (self.act.actor_view.audience_of(Layer::Screen), fold(&card.name));
        if let Some(known) = see
            .layers()
            .find_map(|records| records.named::<Card>(&folded).next().and_then(|id| see.card(id)))
        {
            self.act.draft.relied.push((known.layer, Key::of::<Card>(known.id, ())));
            return Ok((known.id, known.layer));
        }
        let layer = if card.hidden { self.hiding } else { Layer::Table };
        if matches!(layer, Layer::Hand(_)) {
            return Ok((CardId::default(), layer));
        }
        if see.layer(layer).map_or(0, |records| records.count_named::<Card>())
            + self.added(layer).cards.len()
            >= limits::CARDS
        {
            return Err(Denial::TooManyCards);
        }
        let id = CardId::new(layer, self.next::<Card>(layer, ()));
        self.fill(layer, id, (), Card::new(&card.name, card.kind, self.act.seat));
        match card.kind {
            Kind::Pc => {
                _ = self.fill(layer, id, (), Pc { traits: card.traits.clone(), ..Pc::default() })
            }
            Kind::Thread => _ = self.fill(layer, id, (), Thread::default()),
            _ => {}
        }
        card.list.iter().for_each(|list| _ = self.fill(layer, id, (), list.clone()));
        self.added(layer).cards.push(card.name.clone());
        Ok((id, layer))
    }

    fn lines(&mut self, card: &StartingCard, (id, own): (CardId, Layer), all: &[(CardId, Layer)]) {
        let (see, by, written) =
            (self.act.actor_view, self.act.seat, self.act.actor_view.iteration());
        let has = see.under::<CardLine>(id).flat_map(|(layer, number, line)| {
            let time = see
                .layer(layer)
                .and_then(|records| records.get::<Possibility>(id, number))
                .map(|event| event.time);
            line.former.iter().chain([&line.text]).map(move |text| (fold(text), time))
        });
        let has = HashSet::<_>::from_iter(has);
        for line in &card.lines {
            let at = line.happens.and_then(|(_, at)| at).map(|at| all[at]);
            let is_secret = line.secret
                || card.hidden
                || own != Layer::Table
                || at.is_some_and(|(_, layer)| layer != Layer::Table);
            let layer = if is_secret { self.hiding } else { Layer::Table };
            let event = line.happens.zip(see.hours()).filter(|_| !matches!(layer, Layer::Hand(_)));
            let time = line
                .happens
                .filter(|_| event.is_none())
                .map(|(time, _)| format!("{time} "))
                .unwrap_or_default();
            let text = if id == CardId::default() {
                format!("{}: {time}{}", card.name, line.text)
            } else {
                time + &line.text
            };
            if has.contains(&(fold(&text), event.map(|((time, _), _)| time))) {
                continue;
            }
            let number = self.next::<CardLine>(layer, id);
            self.act.draft.put(
                layer,
                id,
                number,
                CardLine { text, by, written, ..CardLine::default() },
            );
            self.added(layer).lines += 1;
            if let Some(((time, _), hours)) = event {
                let (since, order) = (
                    if hours.is_prologue(time) { Iteration::PROLOGUE } else { written },
                    self.next::<Possibility>(layer, ()),
                );
                self.act.draft.put(
                    layer,
                    id,
                    number,
                    Possibility {
                        at: at.map(|(at, _)| at),
                        time,
                        since,
                        order,
                        ..Possibility::default()
                    },
                );
            }
        }
        for (count, is_secret) in card.counters.iter().filter(|(count, _)| {
            see.under::<Count>(id).all(|(.., known)| fold(&known.name) != fold(&count.name))
        }) {
            let layer = if *is_secret || card.hidden || own != Layer::Table {
                self.hiding
            } else {
                Layer::Table
            };
            let number = self.next::<Count>(layer, id);
            self.act.draft.put(layer, id, number, count.clone());
            self.added(layer).lines += 1;
        }
    }

    fn ties(&mut self, notes: &Start, all: &[(CardId, Layer)]) {
        let (hiding, by, has_a_night) =
            (self.hiding, self.act.seat, self.act.actor_view.hours().is_some());
        let layer_of = |ends: [usize; 2], is_secret: bool| {
            if is_secret
                || ends.iter().any(|end| all[*end].1 != Layer::Table || notes.cards[*end].hidden)
            {
                hiding
            } else {
                Layer::Table
            }
        };
        for (index, (card, (id, _))) in notes.cards.iter().zip(all).enumerate() {
            for link in &card.links {
                let (layer, half) = (layer_of([index, link.to], link.secret), |outward| Link {
                    how: link.how.clone(),
                    outward,
                    by,
                });
                let is_new = self.fill(layer, *id, all[link.to].0, half(true))
                    && self.fill(layer, all[link.to].0, *id, half(false));
                self.added(layer).lines += usize::from(is_new);
            }
            if let Some(at) = card.at.filter(|_| has_a_night) {
                let layer = layer_of([index, at], false);
                let is_new =
                    self.fill(layer, Iteration::PROLOGUE, *id, Whereabouts { at: all[at].0 });
                self.added(layer).lines += usize::from(is_new);
            }
            if let Some((direction, of)) = card.lies {
                self.fill(
                    layer_of([index, of], false),
                    *id,
                    (),
                    Bearing { direction, of: all[of].0 },
                );
            }
            if let [person] = card.one_of[..] {
                self.fill(
                    hiding,
                    *id,
                    (),
                    Identity { person: all[person].0, since: Iteration::FIRST },
                );
            }
        }
        for &(one, other, minutes) in &notes.roads {
            for (from, to) in [(one, other), (other, one)] {
                self.fill(
                    layer_of([one, other], false),
                    all[from].0,
                    all[to].0,
                    Road { minutes, is_a_secret_way: false },
                );
            }
        }
    }
}

fn hiding(actor: &Actor, see: Reader) -> Layer {
    if see.gm().is_some() { Layer::Screen } else { Layer::Hand(actor.seat) }
}

impl Command for Import<'_> {
    type Outcome = Imported;
    type Objection = Infallible;
    const WHO: Who = Who::Gm;
    const IS_SAYING_SO: bool = true;

    fn layer(&self, actor: &Actor, see: Reader) -> Layer {
        hiding(actor, see)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let hiding = hiding(&act.actor, act.actor_view);
        let mut importing =
            Importing { act, hiding, counters: HashMap::new(), imported: Imported::default() };
        let all = self
            .notes
            .cards
            .iter()
            .map(|card| importing.card(card))
            .collect::<Result<Vec<_>, _>>()?;
        self.notes
            .cards
            .iter()
            .zip(&all)
            .for_each(|(card, place)| importing.lines(card, *place, &all));
        importing.ties(self.notes, &all);
        let mut counters = Vec::from_iter(
            importing.counters.into_iter().map(|((layer, key), count)| (layer, key, count)),
        );
        counters.sort();
        importing.act.draft.counters = counters;
        Ok(importing.imported)
    }
}
