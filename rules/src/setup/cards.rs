//! The starting cards, with their lines and their ties to each other.

use super::TableSetup;
use crate::model::{
    Bearing, Card, CardId, Causes, Hours, Iteration, Kind, Layer, Link, Named, Pc, Possibility,
    SeatId, Thread, Whereabouts,
};
use crate::pack::start::{Index, StartingCard, index_of};
use crate::table::{Key, Part, Shelf};

impl TableSetup<'_> {
    pub(super) fn lay_card(&mut self, card: &StartingCard) -> CardId {
        let layer = self.layer(card.hidden);
        let id = CardId::new(layer, self.count(layer, Key::of::<Card>(CardId::default(), ())));
        self.draft.put(
            layer,
            id,
            (),
            Card::new(&card.name, card.kind, SeatId::NOBODY)
                .pictured(self.pack.picture(card.kind, &card.picture)),
        );

        if let Some(list) = &card.list {
            self.draft.put(layer, id, (), list.clone());
        }
        for (count, is_secret) in &card.counters {
            let layer = self.layer(*is_secret || card.hidden);
            let number = self.count(layer, Key::from((Shelf::Count, id.pack(), 0)));
            self.draft.put(layer, id, number, count.clone());
        }
        match card.kind {
            Kind::Pc => {
                self.draft.put(layer, id, (), Pc { traits: card.traits.clone(), ..Pc::default() })
            }
            Kind::Thread => self.draft.put(layer, id, (), Thread::default()),
            _ => {}
        }
        id
    }

    /// A card's facts and events. One that names a hidden card is secret.
    pub(super) fn lay_lines(&mut self, index: Index, hours: Option<&Hours>) {
        let cards = self.cards;
        let card = &cards[index];
        let id = self.ids[index];
        for line in &card.lines {
            let at = line.happens.and_then(|(_, at)| at);
            let mut named = at.into_iter().chain(line.causes.cards().map(index_of));
            let layer =
                self.layer(line.secret || card.hidden || named.any(|other| cards[other].hidden));
            let number = self.write_line(id, &line.text, layer);

            let Some((time, _)) = line.happens else { continue };
            let is_early = hours.is_some_and(|hours| hours.is_prologue(time));
            let event = Possibility {
                at: at.map(|at| self.ids[at]),
                time,
                since: if is_early { Iteration::PROLOGUE } else { Iteration::FIRST },
                causes: self.with_real_ids(&line.causes).into(),
                order: self.count(layer, Key::from((Shelf::Possibility, 0, 0))),
                ..Possibility::default()
            };
            self.draft.put(layer, id, number, event);
        }
    }

    fn with_real_ids(&self, causes: &Causes) -> Causes {
        let mut causes = causes.clone();
        for card in causes.cards_mut() {
            *card = self.card_id(*card);
        }
        for problem in causes.problems_mut() {
            *problem = self.problem_id(*problem);
        }
        causes
    }

    /// A card's links, where it starts the night, and where it lies on the map.
    pub(super) fn lay_ties(&mut self, index: Index) {
        let cards = self.cards;
        let card = &cards[index];
        let id = self.ids[index];
        for link in &card.links {
            let how = if link.how.is_empty() { "tied to" } else { &link.how };
            if let Some(layer) =
                self.layer_for_tie(index, &format!(": {how}"), link.to, link.secret)
            {
                let half = |outward| Link { how: link.how.clone(), outward, by: SeatId::NOBODY };
                self.draft.put(layer, id, self.ids[link.to], half(true));
                self.draft.put(layer, self.ids[link.to], id, half(false));
            }
        }

        if let Some(at) = card.at {
            let how =
                if cards[at].kind == Kind::Place { " starts the night at" } else { " is held by" };
            if let Some(layer) = self.layer_for_tie(index, how, at, false) {
                self.draft.put(layer, Iteration::PROLOGUE, id, Whereabouts { at: self.ids[at] });
            }
        }

        if let Some((direction, of)) = card.lies {
            let layer =
                self.layer_for_tie(index, &format!(" lies {} of", direction.name()), of, false);
            // A sealed place takes its bearing with it when it comes out.
            let bearing = Bearing { direction, of: self.ids[of] };
            self.draft.put(layer.unwrap_or(Layer::Sealed), id, (), bearing);
        }
    }

    /// The layer for a record that ties a card to another. A hidden end makes it secret. Under the
    /// seal it has none, and is written as a clue instead, on the end that will be found first,
    /// with `how` between the two names.
    fn layer_for_tie(
        &mut self,
        from: Index,
        how: &str,
        to: Index,
        is_secret: bool,
    ) -> Option<Layer> {
        let one = &self.cards[from];
        let other = &self.cards[to];
        let layer = self.layer(is_secret || one.hidden || other.hidden);
        if layer != Layer::Sealed {
            return Some(layer);
        }
        let clue = format!("{}{how} {}", one.name, other.name);
        let found_first = if one.hidden { to } else { from };
        self.write_secret(self.ids[found_first], &clue);
        None
    }
}
