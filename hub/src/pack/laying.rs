//! Putting a pack's starting cards on a new table, and its secrets behind the screen.
//!
//! Each layer numbers its own cards and lines and draws its own dice, so the table is laid the same
//! whatever secrets the pack has.

use super::counted;
use super::starting::{Index, Start, StartingCard};
use crate::cards::{Card, CardLine, Identity, Kind, Link, Pc};
use crate::crge::{Deal, Thread};
use crate::dice::Seed;
use crate::loop_garou::{Bearing, Hours, Iteration, Possibility, Whereabouts};
use crate::table::{CardId, Key, Layer, Part, SeatId, Shelf};
use crate::verb::Draft;
use crate::words::{listed, name, words};
use std::collections::BTreeMap;

struct Laying<'a> {
    cards: &'a [StartingCard],
    has_gm: bool,
    draft: &'a mut Draft,
    /// A card that was left out has none.
    ids: Vec<Option<CardId>>,
    counters: BTreeMap<(Layer, Key), u32>,
    /// How many of each sort of secret there was no screen for.
    left_out: BTreeMap<&'static str, usize>,
}

impl Start {
    /// Adds to the act that lays a table. Returns what the host should be told was left out.
    pub fn lay(
        &self,
        draft: &mut Draft,
        hours: Option<&Hours>,
        seed: &Seed,
        has_gm: bool,
    ) -> Option<String> {
        let (cards, ids) = (&self.cards[..], Vec::new());
        let (counters, left_out) = Default::default();
        let mut laying = Laying { cards, has_gm, draft, ids, counters, left_out };
        laying.ids = cards.iter().map(|card| laying.card(card)).collect();
        (0..cards.len()).for_each(|index| laying.write_on(index, hours));
        for text in &self.opening {
            laying.draft.announce(Layer::Table, "aside", words![text]);
        }
        for text in &self.briefing {
            if let Some(layer) = laying.layer(true, "briefing line") {
                laying.draft.announce(layer, "aside", words![text]);
            }
        }
        if has_gm {
            laying.choose_identities(seed)
        } else {
            laying.deal_identities(seed)
        }

        let Laying { draft, counters, left_out, .. } = laying;
        let counters = counters.into_iter().map(|((layer, key), count)| (layer, key, count.into()));
        draft.counters.extend(counters);
        let left_out: Vec<String> =
            left_out.into_iter().map(|(what, count)| counted(count, what)).collect();
        (!left_out.is_empty()).then(|| {
            format!(
                "This table has no GM, and so no screen. The pack's secrets were left out: {}.",
                listed(left_out, "and")
            )
        })
    }
}

impl Laying<'_> {
    fn count(&mut self, layer: Layer, key: Key) -> u32 {
        let count = self.counters.entry((layer, key)).or_default();
        *count += 1;
        *count
    }

    /// Where something goes, unless it is a secret and there is no screen.
    fn layer(&mut self, is_secret: bool, what: &'static str) -> Option<Layer> {
        if is_secret && !self.has_gm {
            *self.left_out.entry(what).or_default() += 1;
            return None;
        }
        Some(if is_secret { Layer::Screen } else { Layer::Table })
    }

    /// The layer and id for a record that ties a card to another. A hidden end makes it secret.
    fn tie(&mut self, from: Index, to: Index, is_secret: bool) -> Option<(Layer, CardId)> {
        let is_secret = is_secret || self.cards[from].hidden || self.cards[to].hidden;
        self.layer(is_secret, "secret link").zip(self.ids[to])
    }

    fn card(&mut self, card: &StartingCard) -> Option<CardId> {
        let layer = self.layer(card.hidden, "hidden card")?;
        let id = CardId::new(layer, self.count(layer, Key::of::<Card>(CardId::default(), ())));
        let (name, kind) = (card.name.clone(), card.kind);
        self.draft.put(layer, id, (), Card { name, kind, by: SeatId::NOBODY, former: Vec::new() });
        match kind {
            Kind::Pc => {
                self.draft.put(layer, id, (), Pc { traits: card.traits.clone(), ..Pc::default() })
            }
            Kind::Thread => self.draft.put(layer, id, (), Thread::default()),
            _ => {}
        }
        Some(id)
    }

    fn line(&mut self, id: CardId, text: &str, is_secret: bool) -> Option<(Layer, u32)> {
        let layer = self.layer(is_secret, "secret line")?;
        let number = self.count(layer, Key::from((Shelf::CardLine, id.pack(), 0)));
        self.draft.put(layer, id, number, CardLine { text: text.into(), ..CardLine::default() });
        Some((layer, number))
    }

    fn write_on(&mut self, index: Index, hours: Option<&Hours>) {
        let (cards, card) = (self.cards, &self.cards[index]);
        let Some(id) = self.ids[index] else { return };
        for line in &card.lines {
            let at = line.happens.and_then(|(_, at)| at);
            let is_secret = line.secret || card.hidden || at.is_some_and(|at| cards[at].hidden);
            let written = self.line(id, &line.text, is_secret);
            if let Some(((layer, number), (time, _))) = written.zip(line.happens) {
                let is_early = hours.is_some_and(|hours| hours.is_prologue(time));
                let since = if is_early { Iteration::PROLOGUE } else { Iteration::FIRST };
                let at = at.and_then(|at| self.ids[at]);
                let possibility = Possibility { at, time, since, ..Possibility::default() };
                self.draft.put(layer, id, number, possibility);
            }
        }
        for link in &card.links {
            if let Some((layer, to)) = self.tie(index, link.to, link.secret) {
                let half = |outward| Link { how: link.how.clone(), outward, by: SeatId::NOBODY };
                self.draft.put(layer, id, to, half(true));
                self.draft.put(layer, to, id, half(false));
            }
        }
        if let Some((layer, at)) = card.at.and_then(|at| self.tie(index, at, false)) {
            self.draft.put(layer, Iteration::PROLOGUE, id, Whereabouts { at });
        }
        if let Some((direction, of)) = card.lies
            && let Some((layer, of)) = self.tie(index, of, false)
        {
            self.draft.put(layer, id, (), Bearing { direction, of });
        }
    }

    /// One of `people` who is not in `drawn` yet, from a layer's own dice.
    fn draw(
        &mut self,
        seed: &Seed,
        layer: Layer,
        people: &[Index],
        drawn: &mut Vec<Index>,
    ) -> Index {
        let free: Vec<Index> = people.iter().copied().filter(|one| !drawn.contains(one)).collect();
        let position = self.count(layer, Key::DICE).into();
        let person = free[seed.draw(layer, position, free.len() as u32) as usize - 1];
        drawn.push(person);
        person
    }

    fn id(&self, index: Index) -> CardId {
        self.ids[index].expect("only cards that were laid are drawn")
    }

    fn choose_identities(&mut self, seed: &Seed) {
        let (cards, mut drawn) = (self.cards, Vec::new());
        for (index, monster) in cards.iter().enumerate().filter(|(_, card)| !card.one_of.is_empty())
        {
            let chosen = self.draw(seed, Layer::Screen, &monster.one_of, &mut drawn);
            let (id, person) = (self.id(index), self.id(chosen));
            self.draft.put(Layer::Screen, id, (), Identity { person, since: Iteration::FIRST });
            monster.tells.iter().for_each(|text| _ = self.line(person, text, true));
            let text =
                words!["At this table, ", name(&monster.name), " is ", name(&cards[chosen].name)];
            self.draft.announce(Layer::Screen, "aside", text);
        }
        for (index, card) in cards.iter().enumerate() {
            let lines = if drawn.contains(&index) { &card.if_drawn } else { &card.if_not_drawn };
            lines.iter().for_each(|text| _ = self.line(self.id(index), text, true));
        }
    }

    /// As `deal` would, among the people whom the table can see.
    fn deal_identities(&mut self, seed: &Seed) {
        let (cards, mut drawn, mut deals) = (self.cards, Vec::new(), Vec::<Vec<Index>>::new());
        for (index, card) in cards.iter().enumerate().filter(|(_, card)| !card.hidden) {
            for text in card.tells.iter().chain(&card.if_drawn).chain(&card.if_not_drawn) {
                self.line(self.id(index), text, true);
            }
            if card.one_of.is_empty() {
                continue;
            }
            let people: Vec<Index> =
                card.one_of.iter().copied().filter(|one| !cards[*one].hidden).collect();
            let sharing = deals.iter().filter(|deal| deal.iter().any(|one| people.contains(one)));
            if people.len() <= sharing.count().max(1) {
                self.layer(true, "fixed identity");
                continue;
            }
            let chosen = self.draw(seed, Layer::Sealed, &people, &mut drawn);
            let (id, person) = (self.id(index), self.id(chosen));
            self.draft.put(Layer::Sealed, id, (), Identity { person, since: Iteration::FIRST });
            let names: Vec<String> = people.iter().map(|one| cards[*one].name.clone()).collect();
            let text = words![
                name(&card.name),
                format!(
                    " is {}. The answer is sealed, and \"suspect\" asks.",
                    listed(&names, "or")
                )
            ];
            self.draft.announce(Layer::Table, "aside", text);
            let candidates = people.iter().map(|one| self.id(*one)).collect();
            self.draft.put(Layer::Table, id, (), Deal { candidates, names });
            deals.push(people);
        }
    }
}
