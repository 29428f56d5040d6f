//! Drawing who each monster is, and the secrets that depend on the draw.

use super::TableSetup;
use crate::dice::Dice;
use crate::model::{Deal, Identity, Iteration, Layer};
use crate::pack::start::Index;
use crate::table::Key;

impl TableSetup<'_> {
    /// For a GM, who reads the answers behind the screen.
    pub(super) fn choose_identities(&mut self, dice: &dyn Dice) {
        for (monster, card) in self.cards.iter().enumerate() {
            if let Some(person) = self.draw_person(dice, monster, &card.one_of) {
                self.write_identity(monster, person);
                self.laid.chosen.push((self.ids[monster], self.ids[person]));
            }
        }
        self.write_drawn_secrets();
    }

    /// As `deal` would, among the people whom the table can see. Public monsters go first, so that
    /// no hidden one changes what can be dealt.
    pub(super) fn deal_identities(&mut self, dice: &dyn Dice) {
        let cards = self.cards;
        let mut monsters =
            Vec::from_iter((0..cards.len()).filter(|index| !cards[*index].one_of.is_empty()));
        monsters.sort_by_key(|monster| cards[*monster].hidden);

        let mut deals = Vec::<Vec<Index>>::new();
        let mut undealt = Vec::new();
        for monster in monsters {
            let mut people = cards[monster].one_of.clone();
            people.retain(|person| !cards[*person].hidden);
            let sharing =
                deals.iter().filter(|deal| deal.iter().any(|person| people.contains(person)));
            let can_be_dealt = people.len() > sharing.count().max(1);
            if can_be_dealt && let Some(person) = self.draw_person(dice, monster, &people) {
                self.write_identity(monster, person);
                self.write_deal(monster, &people);
                deals.push(people);
            } else {
                undealt.push(monster);
            }
        }

        let dealt = self.draws.len();
        for monster in undealt {
            self.draw_person(dice, monster, &cards[monster].one_of);
        }
        self.write_drawn_secrets();
        // With too few suspects for a deal, the answer is that person's last clue.
        let without_a_deal = self.draws[dealt..].to_vec();
        for (monster, person) in without_a_deal {
            self.write_secret(self.ids[person], &format!("Is {}", cards[monster].name));
        }
    }

    /// Draws one of `people` who is no other monster, if any is left.
    fn draw_person(&mut self, dice: &dyn Dice, monster: Index, people: &[Index]) -> Option<Index> {
        let is_drawn = |person: Index| self.draws.iter().any(|(_, drawn)| *drawn == person);
        let is_fixed = |person: Index| self.cards.iter().any(|card| card.is == Some(person));
        let free = match self.cards[monster].is {
            Some(fixed) => vec![fixed],
            None => people
                .iter()
                .copied()
                .filter(|person| !is_drawn(*person) && !is_fixed(*person))
                .collect(),
        };
        if free.is_empty() {
            return None;
        }

        let position = self.count(self.hiding, Key::DICE).into();
        let face = dice.draw(self.hiding, position, free.len() as u32);
        let person = free[face as usize - 1];
        self.draws.push((monster, person));
        Some(person)
    }

    fn write_identity(&mut self, monster: Index, person: Index) {
        let identity = Identity { person: self.ids[person], since: Iteration::FIRST };
        self.draft.put(self.hiding, self.ids[monster], (), identity);
    }

    fn write_deal(&mut self, monster: Index, people: &[Index]) {
        let id = self.ids[monster];
        let is_hidden = self.cards[monster].hidden;
        let candidates = Vec::from_iter(people.iter().map(|person| self.ids[*person]));
        let names = people.iter().map(|person| self.cards[*person].name.clone()).collect();
        if !is_hidden {
            self.laid.dealt.push((id, candidates.clone()));
        }
        let layer = if is_hidden { Layer::Sealed } else { Layer::Table };
        self.draft.put(layer, id, (), Deal { candidates, names });
    }

    /// A person's own secrets come before a monster's tells.
    fn write_drawn_secrets(&mut self) {
        let cards = self.cards;
        for (index, card) in cards.iter().enumerate() {
            let as_monsters = self.draws.iter().filter(|(_, person)| *person == index);
            let monsters = Vec::from_iter(as_monsters.map(|(monster, _)| &cards[*monster]));
            let own = if monsters.is_empty() { &card.if_not_drawn } else { &card.if_drawn };
            let tells = monsters.iter().flat_map(|monster| &monster.tells);
            for text in own.iter().chain(tells) {
                self.write_secret(self.ids[index], text);
            }
        }
    }
}
