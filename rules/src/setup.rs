//! Putting a pack's starting cards on a new table, and its secrets behind the screen, or under the
//! seal where there is no GM.
//!
//! Each layer numbers its own cards and lines and draws its own dice, so the table is laid the same
//! whatever secrets the pack has.

use crate::act::{Actor, decide};
use crate::cards::importing::Import;
use crate::dice::Dice;
use crate::model::{
    Bearing, Card, CardId, CardLine, Condition, Deal, Ground, Hours, HouseRules, Identity,
    Iteration, Kind, Layer, Link, Named, Pc, Possibility, Problem, ProblemId, Road, Rule, Screen,
    Seat, SeatId, Thread, Whereabouts,
};
use crate::pack::Pack;
use crate::pack::start::{Index, Start, StartingCard, index_of};
use crate::table::{Draft, Key, Part, Shelf, Sight, Table};
use std::collections::BTreeMap;

struct TableSetup<'a> {
    cards: &'a [StartingCard],
    /// Where secrets go.
    hiding: Layer,
    draft: &'a mut Draft,
    laid: Laid,
    ids: Vec<CardId>,
    /// Problems that nobody knows of yet go under the seal too.
    seals_problems: bool,
    problems: Vec<ProblemId>,
    draws: Vec<(Index, Index)>,
    counters: BTreeMap<(Layer, Key), u32>,
}

impl TableSetup<'_> {
    fn count(&mut self, layer: Layer, key: Key) -> u32 {
        let count = self.counters.entry((layer, key)).or_default();
        *count += 1;
        *count
    }

    fn layer(&self, is_secret: bool) -> Layer {
        if is_secret { self.hiding } else { Layer::Table }
    }

    /// The layer for a record that ties a card to another. A hidden end makes it secret. Under the
    /// seal it becomes a clue instead, on the end that will be found first, with `how` between
    /// the two names.
    fn tie(&mut self, from: Index, how: &str, to: Index, is_secret: bool) -> Option<Layer> {
        let one = &self.cards[from];
        let other = &self.cards[to];
        let layer = self.layer(is_secret || one.hidden || other.hidden);
        if layer != Layer::Sealed {
            return Some(layer);
        }
        let clue = format!("{}{how} {}", one.name, other.name);
        self.line(self.ids[if one.hidden { to } else { from }], &clue, true);
        None
    }

    fn card(&mut self, card: &StartingCard) -> CardId {
        let layer = self.layer(card.hidden);
        let id = CardId::new(layer, self.count(layer, Key::of::<Card>(CardId::default(), ())));
        let name = card.name.clone();
        let kind = card.kind;
        self.draft.put(layer, id, (), Card { name, kind, by: SeatId::NOBODY, former: Vec::new() });
        card.list.iter().for_each(|list| self.draft.put(layer, id, (), list.clone()));
        for (count, is_secret) in &card.counters {
            let layer = self.layer(*is_secret || card.hidden);
            let number = self.count(layer, Key::from((Shelf::Count, id.pack(), 0)));
            self.draft.put(layer, id, number, count.clone());
        }
        match kind {
            Kind::Pc => {
                self.draft.put(layer, id, (), Pc { traits: card.traits.clone(), ..Pc::default() })
            }
            Kind::Thread => self.draft.put(layer, id, (), Thread::default()),
            _ => {}
        }
        id
    }

    fn line(&mut self, id: CardId, text: &str, is_secret: bool) -> (Layer, u32) {
        let layer = self.layer(is_secret);
        let number = self.count(layer, Key::from((Shelf::CardLine, id.pack(), 0)));
        self.draft.put(layer, id, number, CardLine { text: text.into(), ..CardLine::default() });
        (layer, number)
    }

    fn write_on(&mut self, index: Index, hours: Option<&Hours>) {
        let cards = self.cards;
        let card = &self.cards[index];
        let id = self.ids[index];
        for line in &card.lines {
            let at = line.happens.and_then(|(_, at)| at);
            let mut named = at.into_iter().chain(line.causes.cards().map(index_of));
            let is_secret = line.secret || card.hidden || named.any(|other| cards[other].hidden);
            let (layer, number) = self.line(id, &line.text, is_secret);
            if let Some((time, _)) = line.happens {
                let is_early = hours.is_some_and(|hours| hours.is_prologue(time));
                let since = if is_early { Iteration::PROLOGUE } else { Iteration::FIRST };
                let at = at.map(|at| self.ids[at]);
                let mut causes = line.causes.clone();
                causes.cards_mut().for_each(|card| *card = self.ids[index_of(*card)]);
                causes.problems_mut().for_each(|id| *id = self.problems[id.0 as usize - 1]);
                let causes = causes.into();
                let order = self.count(layer, Key::from((Shelf::Possibility, 0, 0)));
                let possibility =
                    Possibility { at, time, since, causes, order, ..Possibility::default() };
                self.draft.put(layer, id, number, possibility);
            }
        }
    }

    fn tie_up(&mut self, index: Index) {
        let cards = self.cards;
        let card = &self.cards[index];
        let id = self.ids[index];
        for link in &card.links {
            let how = if link.how.is_empty() { "tied to" } else { &link.how };
            if let Some(layer) = self.tie(index, &format!(": {how}"), link.to, link.secret) {
                let half = |outward| Link { how: link.how.clone(), outward, by: SeatId::NOBODY };
                self.draft.put(layer, id, self.ids[link.to], half(true));
                self.draft.put(layer, self.ids[link.to], id, half(false));
            }
        }
        if let Some(at) = card.at {
            let how =
                if cards[at].kind == Kind::Place { " starts the night at" } else { " is held by" };
            if let Some(layer) = self.tie(index, how, at, false) {
                self.draft.put(layer, Iteration::PROLOGUE, id, Whereabouts { at: self.ids[at] });
            }
        }
        if let Some((direction, of)) = card.lies {
            let layer = self.tie(index, &format!(" lies {} of", direction.name()), of, false);
            // A sealed place takes its bearing with it when it comes out.
            let bearing = Bearing { direction, of: self.ids[of] };
            self.draft.put(layer.unwrap_or(Layer::Sealed), id, (), bearing);
        }
    }

    /// Adds a monster's person to `draws`: one of `people` who is not there yet, if any is left.
    fn draw(
        &mut self,
        dice: &dyn Dice,
        monster: Index,
        people: &[Index],
        draws: &mut Vec<(Index, Index)>,
    ) -> Option<Index> {
        let is_free = |one: &Index| draws.iter().all(|(_, drawn)| drawn != one);
        let is_fixed = |one: &Index| self.cards.iter().any(|card| card.is == Some(*one));
        let free = match self.cards[monster].is {
            Some(fixed) => vec![fixed],
            None => {
                Vec::from_iter(people.iter().copied().filter(|one| is_free(one) && !is_fixed(one)))
            }
        };
        if free.is_empty() {
            return None;
        }
        let position = self.count(self.hiding, Key::DICE).into();
        let person = free[dice.draw(self.hiding, position, free.len() as u32) as usize - 1];
        draws.push((monster, person));
        Some(person)
    }

    /// The secrets that depend on the draws. A person's own come before a monster's tells.
    fn write_draws(&mut self, draws: &[(Index, Index)]) {
        self.draws = draws.to_vec();
        let cards = self.cards;
        for (index, card) in cards.iter().enumerate() {
            let monsters = draws.iter().filter(|(_, person)| *person == index);
            let tells = monsters.clone().flat_map(|(monster, _)| &cards[*monster].tells);
            let own = if monsters.count() > 0 { &card.if_drawn } else { &card.if_not_drawn };
            own.iter().chain(tells).for_each(|text| _ = self.line(self.ids[index], text, true));
        }
    }

    fn lay_problems(&mut self, start: &Start) {
        for (index, problem) in start.problems.iter().enumerate() {
            let own = ProblemId(index as u32 + 1);
            let open = self.cards.iter().filter(|card| !card.hidden).flat_map(|card| &card.lines);
            let mut named =
                open.filter(|line| !line.secret).flat_map(|line| line.causes.conditions());
            let is_sealed = self.seals_problems
                && problem.is_prepared
                && !named.any(|one| Condition::problem(one) == Some(own));
            let layer = self.layer(is_sealed);
            let number = self.count(layer, Key::from((Shelf::Problem, 0, 0)));
            let id = ProblemId(number + if is_sealed { ProblemId::SEALED } else { 0 });
            let card = |card: &CardId| self.ids[index_of(*card)];
            let [at, against] = [problem.at, problem.against].map(|one| one.as_ref().map(card));
            let [helped_by, wins_over] =
                [&problem.helped_by, &problem.wins_over].map(|all| all.iter().map(card).collect());
            self.draft.put(
                layer,
                id,
                (),
                Problem { at, against, helped_by, wins_over, ..problem.clone() },
            );
            self.problems.push(id);
        }
    }

    fn lay_ground(&mut self, ground: &Ground) {
        let card = |card: &CardId| self.ids[index_of(*card)];
        let laid = Ground {
            start: ground.start.as_ref().map(card),
            homes: ground.homes.iter().map(|(who, home)| (card(who), card(home))).collect(),
            willing: ground.willing.iter().map(card).collect(),
            ..Ground::default()
        };
        if laid != Ground::default() {
            self.draft.put(Layer::Table, (), (), laid);
        }
    }

    /// A GM gets them as secret lines, to reveal.
    fn lay_clues(&mut self, start: &Start) {
        for (number, clue) in (1..).zip(&start.clues) {
            let mut clue = clue.drawn(&self.draws, |index| self.ids[index]);
            clue.met_at = clue.met_at.map(|id| self.problems[id.0 as usize - 1]);
            match self.hiding {
                Layer::Sealed => self.draft.put(Layer::Sealed, (), number, clue),
                _ => _ = self.line(clue.on, &clue.text, true),
            }
        }
    }

    fn choose_identities(&mut self, dice: &dyn Dice) {
        let cards = self.cards;
        let mut draws = Vec::new();
        for (index, monster) in cards.iter().enumerate() {
            let Some(chosen) = self.draw(dice, index, &monster.one_of, &mut draws) else {
                continue;
            };
            let identity = Identity { person: self.ids[chosen], since: Iteration::FIRST };
            self.draft.put(Layer::Screen, self.ids[index], (), identity);
            self.laid.chosen.push((self.ids[index], self.ids[chosen]));
        }
        self.write_draws(&draws);
    }

    /// As `deal` would, among the people whom the table can see. Public monsters go first, so that
    /// no hidden one changes what can be dealt.
    fn deal_identities(&mut self, dice: &dyn Dice) {
        let cards = self.cards;
        let mut draws = Vec::new();
        let mut deals = Vec::<Vec<Index>>::new();
        let mut undealt = Vec::new();

        let mut monsters: Vec<_> = cards.iter().enumerate().collect();
        monsters.retain(|(_, card)| !card.one_of.is_empty());
        monsters.sort_by_key(|(_, card)| card.hidden);
        for (index, card) in monsters {
            let people: Vec<Index> =
                card.one_of.iter().copied().filter(|one| !cards[*one].hidden).collect();
            let sharing = deals.iter().filter(|deal| deal.iter().any(|one| people.contains(one)));
            let can_be_dealt = people.len() > sharing.count().max(1);
            let Some(chosen) =
                can_be_dealt.then(|| self.draw(dice, index, &people, &mut draws)).flatten()
            else {
                undealt.push(index);
                continue;
            };
            let id = self.ids[index];
            let person = self.ids[chosen];
            self.draft.put(Layer::Sealed, id, (), Identity { person, since: Iteration::FIRST });
            let names: Vec<String> = people.iter().map(|one| cards[*one].name.clone()).collect();
            if !card.hidden {
                self.laid.dealt.push((id, people.iter().map(|one| self.ids[*one]).collect()));
            }
            let candidates = people.iter().map(|one| self.ids[*one]).collect();
            self.draft.put(self.layer(card.hidden), id, (), Deal { candidates, names });
            deals.push(people);
        }

        let dealt = draws.len();
        for index in undealt {
            self.draw(dice, index, &cards[index].one_of, &mut draws);
        }
        self.write_draws(&draws);
        // With too few suspects for a deal, the answer is that person's last clue.
        for (monster, person) in &draws[dealt..] {
            self.line(self.ids[*person], &format!("Is {}", cards[*monster].name), true);
        }
    }
}

/// Who the monsters are, as far as somebody is to be told.
#[derive(Debug, Default)]
pub struct Laid {
    /// For the GM: each monster and its person.
    pub chosen: Vec<(CardId, CardId)>,
    /// For everybody: each public monster, and the people that it was dealt among.
    pub dealt: Vec<(CardId, Vec<CardId>)>,
}

/// Notes that leave something unmarked come in as the host's import, so that it can be published.
fn lay_notes(pack: &Pack, notes: &Start, dice: &dyn Dice, has_gm: bool) -> (Draft, Laid) {
    let (mut draft, laid) = lay_the_table(pack, &Start::default(), dice, has_gm);
    let mut table = Table::default();
    table.apply(draft.clone());
    let host = Actor::new(SeatId::HOST, Sight::of(SeatId::HOST, has_gm));
    let imported = decide(&table, pack, host, None, Import { notes });
    draft.extend(imported.expect("an empty table has room for any notes").draft);
    (draft, laid)
}

/// The first act of a table: the host's seat, the house rules, and the pack's starting cards.
pub fn lay_the_table(pack: &Pack, start: &Start, dice: &dyn Dice, has_gm: bool) -> (Draft, Laid) {
    if !start.unmarked.is_empty() {
        return lay_notes(pack, start, dice, has_gm);
    }
    let mut draft = Draft::default();
    let mut set = pack.rules.clone();
    set.retain(|rule, _| *rule != Rule::HardNight || !has_gm);
    let name = if has_gm { "GM" } else { "Host" }.into();
    draft.put(Layer::Table, SeatId::HOST, (), Seat { name, unclaimed: true, kicked: false });
    draft.put(Layer::Table, (), (), Screen { gm: has_gm.then_some(SeatId::HOST) });
    draft.put(Layer::Table, (), (), HouseRules { set });
    pack.town().into_iter().for_each(|town| draft.put(Layer::Table, (), (), town));
    let cards = &start.cards[..];
    let (ids, counters, laid) = Default::default();
    let hiding = if has_gm { Layer::Screen } else { Layer::Sealed };
    let seals_problems = pack.is_hard() && !has_gm;
    let (problems, draws) = Default::default();
    let mut setup = TableSetup {
        cards,
        hiding,
        draft: &mut draft,
        laid,
        ids,
        seals_problems,
        problems,
        draws,
        counters,
    };
    setup.ids = cards.iter().map(|card| setup.card(card)).collect();
    setup.lay_problems(start);
    setup.lay_ground(&start.ground);
    (0..cards.len()).for_each(|index| setup.write_on(index, pack.night.as_ref()));
    (0..cards.len()).for_each(|index| setup.tie_up(index));
    for &(one, other, minutes) in &start.roads {
        let layer = setup.layer(cards[one].hidden || cards[other].hidden);
        for (from, to) in [(one, other), (other, one)] {
            setup.draft.put(
                layer,
                setup.ids[from],
                setup.ids[to],
                Road { minutes, is_a_secret_way: false },
            );
        }
    }

    match has_gm {
        true => setup.choose_identities(dice),
        false => setup.deal_identities(dice),
    }
    // A town that was written for a GM has its own secrets for them to reveal.
    if !has_gm || pack.is_hard() {
        setup.lay_clues(start);
    }
    let TableSetup { counters, laid, .. } = setup;
    draft
        .counters
        .extend(counters.into_iter().map(|((layer, key), count)| (layer, key, count.into())));
    (draft, laid)
}
