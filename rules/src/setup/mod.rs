//! Putting a pack's starting cards on a new table, and its secrets behind the screen, or under the
//! seal where there is no GM.
//!
//! Each layer numbers its own cards and lines and draws its own dice, so the table is laid the same
//! whatever secrets the pack has.

mod cards;
mod identities;
mod town;

use crate::act::{Actor, decide};
use crate::cards::importing::Import;
use crate::dice::Dice;
use crate::model::{
    Briefing, CardId, CardLine, HouseRules, Layer, ProblemId, Rule, Screen, Seat, SeatId,
};
use crate::pack::Pack;
use crate::pack::start::{Index, Start, StartingCard, index_of};
use crate::table::{Draft, Key, Part, Shelf, Sight, Table};
use std::collections::BTreeMap;

/// Who the monsters are, as far as somebody is to be told.
#[derive(Debug, Default)]
pub struct Laid {
    /// For the GM: each monster and its person.
    pub chosen: Vec<(CardId, CardId)>,
    /// For everybody: each public monster, and the people that it was dealt among.
    pub dealt: Vec<(CardId, Vec<CardId>)>,
}

/// The first act of a table: the host's seat, the house rules, and the pack's starting cards.
pub fn lay_the_table(pack: &Pack, start: &Start, dice: &dyn Dice, has_gm: bool) -> (Draft, Laid) {
    if !start.unmarked.is_empty() {
        return lay_notes(pack, start, dice, has_gm);
    }

    let mut setup = TableSetup::new(pack, start, has_gm);
    for card in &start.cards {
        let id = setup.lay_card(card);
        setup.ids.push(id);
    }
    setup.lay_problems(start);
    setup.lay_ground(&start.ground);
    for index in 0..start.cards.len() {
        setup.lay_lines(index, pack.night.as_ref());
    }
    for index in 0..start.cards.len() {
        setup.lay_ties(index);
    }
    setup.lay_roads(start);

    if has_gm {
        setup.choose_identities(dice);
        if !start.briefing.is_empty() {
            let briefing = Briefing { paragraphs: start.briefing.clone() };
            setup.draft.put(Layer::Screen, (), (), briefing);
        }
    } else {
        setup.deal_identities(dice);
    }
    // A town that was written for a GM has its own secrets for them to reveal.
    if !has_gm || pack.is_hard() {
        setup.lay_clues(start);
    }
    setup.finish()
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

/// The host's seat, the screen, the house rules and the hours.
fn bare_table(pack: &Pack, has_gm: bool) -> Draft {
    let mut draft = Draft::default();
    let name = if has_gm { "GM" } else { "Host" }.into();
    draft.put(Layer::Table, SeatId::HOST, (), Seat { name, unclaimed: true, kicked: false });
    draft.put(Layer::Table, (), (), Screen { gm: has_gm.then_some(SeatId::HOST) });

    let mut set = pack.rules.clone();
    if has_gm {
        set.remove(&Rule::HardNight);
    }
    draft.put(Layer::Table, (), (), HouseRules { set });
    if let Some(town) = pack.town() {
        draft.put(Layer::Table, (), (), town);
    }
    draft
}

struct TableSetup<'a> {
    pack: &'a Pack,
    cards: &'a [StartingCard],
    /// Where secrets go.
    hiding: Layer,
    /// Problems that nobody knows of yet go under the seal too.
    seals_problems: bool,
    draft: Draft,
    laid: Laid,
    /// The id that each starting card has been given.
    ids: Vec<CardId>,
    /// The id that each starting problem has been given.
    problems: Vec<ProblemId>,
    /// Each monster, and the person who was drawn for it.
    draws: Vec<(Index, Index)>,
    counters: BTreeMap<(Layer, Key), u32>,
}

impl<'a> TableSetup<'a> {
    fn new(pack: &'a Pack, start: &'a Start, has_gm: bool) -> Self {
        Self {
            pack,
            cards: &start.cards,
            hiding: if has_gm { Layer::Screen } else { Layer::Sealed },
            seals_problems: pack.is_hard() && !has_gm,
            draft: bare_table(pack, has_gm),
            laid: Laid::default(),
            ids: Vec::new(),
            problems: Vec::new(),
            draws: Vec::new(),
            counters: BTreeMap::new(),
        }
    }

    fn finish(mut self) -> (Draft, Laid) {
        for ((layer, key), count) in self.counters {
            self.draft.set_counter(layer, key, count.into());
        }
        (self.draft, self.laid)
    }

    /// Counts one further, from 1.
    fn count(&mut self, layer: Layer, key: Key) -> u32 {
        let count = self.counters.entry((layer, key)).or_default();
        *count += 1;
        *count
    }

    fn layer(&self, is_secret: bool) -> Layer {
        if is_secret { self.hiding } else { Layer::Table }
    }

    /// The real id of a card that the pack gives as a stand-in.
    fn card_id(&self, stand_in: CardId) -> CardId {
        self.ids[index_of(stand_in)]
    }

    /// The real id of a problem that the pack numbers from 1.
    fn problem_id(&self, in_the_pack: ProblemId) -> ProblemId {
        self.problems[in_the_pack.0 as usize - 1]
    }

    /// Returns the line's number in its layer.
    fn write_line(&mut self, card: CardId, text: &str, layer: Layer) -> u32 {
        let number = self.count(layer, Key::from((Shelf::CardLine, card.pack(), 0)));
        self.draft.put(layer, card, number, CardLine { text: text.into(), ..CardLine::default() });
        number
    }

    fn write_secret(&mut self, card: CardId, text: &str) {
        self.write_line(card, text, self.hiding);
    }
}
