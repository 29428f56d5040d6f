//! What the monsters are like, and what the PCs have found out.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Actor, Command, Denial, Ruling, Who, any_screen};
use crate::cards::making::add_card;
use crate::cards::writing::write_line;
use crate::model::{Card, CardId, CardLine, Kind, Layer, Named};
use crate::names::fold;
use crate::pack::LoreWay;
use crate::queries::{LORE_CARD, RESEARCH_CARD};
use crate::table::Reader;
use std::convert::Infallible;

/// The card of that name among those that the act's audience can see, made if there is none.
fn standing_card(act: &mut ActContext, called: &str) -> Result<CardId, Denial> {
    let reader = act.audience_view();
    let folded = fold(called);
    let namesakes = reader
        .layers()
        .filter_map(|records| Some((records.layer, records.named::<Card>(&folded).next()?)));
    match namesakes.last() {
        Some((layer, id)) => {
            act.rely_on::<Card>(layer, id, ());
            Ok(id)
        }
        None => add_card(act, Card::new(called, Kind::Lore, act.seat)),
    }
}

/// Its outcome is the card that it is written on.
pub struct LayOutLore {
    pub way: LoreWay,
}

#[derive(Debug)]
pub struct LaidOutAlready(pub LoreWay);

impl Command for LayOutLore {
    type Outcome = CardId;
    type Objection = LaidOutAlready;
    const WHO: Who = Who::Gm;
    const MAY_BE_SECRET: bool = true;

    fn layer(&self, _: &Actor, reader: Reader) -> Layer {
        any_screen(reader)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let card = standing_card(act, LORE_CARD)?;
        let lore = &act.pack.lore;
        let written = Vec::from_iter(
            act.audience_view().under::<CardLine>(card).map(|(.., line)| &line.text),
        );
        let is_written =
            |way: &&LoreWay| lore.points(**way).iter().any(|point| written.contains(&point));
        if let Some(way) = LoreWay::ALL.iter().find(is_written) {
            return Err(Own(LaidOutAlready(*way)));
        }
        for point in lore.points(self.way) {
            write_line(act, card, point, String::new());
        }
        Ok(card)
    }
}

pub struct AddLore {
    pub text: String,
}

impl Command for AddLore {
    type Outcome = ();
    type Objection = Infallible;
    const WHO: Who = Who::Gm;
    const MAY_BE_SECRET: bool = true;

    fn layer(&self, _: &Actor, reader: Reader) -> Layer {
        any_screen(reader)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let card = standing_card(act, LORE_CARD)?;
        write_line(act, card, &self.text, String::new());
        Ok(())
    }
}

pub struct Research {
    pub text: String,
}

impl Command for Research {
    type Outcome = ();
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let card = standing_card(act, RESEARCH_CARD)?;
        write_line(act, card, &self.text, String::new());
        Ok(())
    }
}
