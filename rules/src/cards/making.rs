//! New cards, and PCs with their traits.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, GmDuty, Ruling};
use crate::cards::writing::write_line;
use crate::limits;
use crate::model::{Card, CardId, Kind, Layer, Pc, SeatId, Spent, Thread};
use crate::names::{check_name, fold};
use crate::pack::Pack;
use crate::queries::{CardQueries, HardNightQueries, NightQueries, ProblemQueries};
use crate::table::ForGood;
use std::collections::BTreeSet;
use std::convert::Infallible;

/// Refuses a name that another card has, among those on the table and behind the actor's screen.
pub(crate) fn claim_name(
    act: &ActContext,
    name: &str,
    renamed: Option<CardId>,
) -> Result<(), Denial> {
    check_name(name).map_err(Denial::BadName)?;
    let reader = act.actor_view;
    let folded = fold(name);
    let named = reader
        .audience_of(Layer::Screen)
        .layers()
        .flat_map(|records| records.named::<Card>(&folded));
    match named.filter(|id| Some(*id) != renamed).find_map(|id| reader.card(id)) {
        Some(card) if card.layer == Layer::Screen && act.layer() == Layer::Table => {
            Err(Denial::StillHidden(card.id))
        }
        Some(card) => Err(Denial::NameTaken(card.id)),
        None => Ok(()),
    }
}

pub(crate) fn new_card(act: &mut ActContext, name: &str, kind: Kind) -> Result<CardId, Denial> {
    claim_name(act, name, None)?;
    let card = Card::new(name, kind, act.seat).pictured(act.pack.picture(kind, ""));
    add_card(act, card)
}

/// Gives a card its id in the act's layer. Its name has been checked.
pub(crate) fn add_card(act: &mut ActContext, card: Card) -> Result<CardId, Denial> {
    let records = act.actor_view.layer(act.layer());
    if records.is_some_and(|records| records.count_named::<Card>() >= limits::CARDS) {
        return Err(Denial::TooManyCards);
    }
    let id = CardId::new(act.layer(), act.next_number::<Card>(()));
    act.put(id, (), card);
    Ok(id)
}

/// Gives a card the record that its kind needs beside it.
pub(crate) fn furnish(act: &mut ActContext, id: CardId, kind: Kind) {
    match kind {
        Kind::Pc => act.amend::<Pc>(id, (), |_| {}),
        Kind::Thread => act.amend::<Thread>(id, (), |_| {}),
        _ => {}
    }
}

pub struct MakeCard {
    pub name: String,
    pub kind: Kind,
    pub fact: Option<String>,
}

impl Command for MakeCard {
    type Outcome = CardId;
    type Objection = Infallible;
    const MAY_BE_SECRET: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let id = new_card(act, &self.name, self.kind)?;
        if let Some(fact) = &self.fact {
            write_line(act, id, fact, String::new());
        }
        furnish(act, id, self.kind);
        Ok(id)
    }
}

#[derive(Debug, PartialEq)]
pub enum TraitsFlaw {
    /// The pack asks for another number.
    Count(usize),
    Twice(String),
    /// One that is left out has been spent tonight.
    Spent(String),
}

fn check_traits(pack: &Pack, traits: &[String]) -> Result<(), TraitsFlaw> {
    if pack.traits > 0 && traits.len() != pack.traits {
        return Err(TraitsFlaw::Count(traits.len()));
    }
    let mut seen = BTreeSet::new();
    for name in traits {
        if !seen.insert(fold(name)) {
            return Err(TraitsFlaw::Twice(name.clone()));
        }
    }
    Ok(())
}

/// Its traits may be left for later.
pub struct MakePc {
    pub name: String,
    pub traits: Vec<String>,
    pub player: SeatId,
}

impl Command for MakePc {
    type Outcome = CardId;
    type Objection = TraitsFlaw;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        if self.player != act.seat {
            act.require_gm(GmDuty::MakeAnothersPc)?;
            act.require_seated(self.player)?;
        }
        let id = new_card(act, &self.name, Kind::Pc)?;
        if !self.traits.is_empty() {
            check_traits(act.pack, &self.traits).map_err(Own)?;
        }
        let reader = act.audience_view();
        let mut pc = Pc { player: Some(self.player), traits: self.traits, ..Pc::default() };
        if reader.is_hard_night() && reader.night_has_begun() {
            pc.joined = Some(reader.iteration());
            act.draft.for_good = Some(ForGood::StakesHold);
        }
        act.put(id, (), pc);
        Ok(id)
    }
}

pub struct SetTraits {
    pub pc: CardId,
    pub traits: Vec<String>,
}

impl Command for SetTraits {
    type Outcome = ();
    type Objection = TraitsFlaw;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let reader = act.audience_view();
        act.own_card(self.pc, &[Kind::Pc])?;
        check_traits(act.pack, &self.traits).map_err(Own)?;
        act.rely_on::<Spent>(Layer::Table, reader.iteration(), self.pc);
        let kept = BTreeSet::from_iter(self.traits.iter().map(|new| fold(new)));
        let mut old = reader.get::<Pc>(self.pc, ()).into_iter().flat_map(|pc| &pc.traits);
        if let Some(spent) =
            old.find(|old| !kept.contains(&fold(old)) && reader.is_spent(self.pc, old))
        {
            return Err(Own(TraitsFlaw::Spent(spent.clone())));
        }
        act.amend::<Pc>(self.pc, (), |pc| pc.traits = self.traits);
        Ok(())
    }
}
