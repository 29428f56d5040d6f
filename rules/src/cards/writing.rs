//! Writing on cards: facts, secret lines, notes and links.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Actor, Command, GmDuty, Ruling};
use crate::model::{CardId, CardLine, Layer, LineId, Link};
use crate::queries::{CardQueries, NightQueries};
use crate::table::Reader;
use std::convert::Infallible;

/// Adds a line in the act's layer, and returns its number.
pub(crate) fn write_line(act: &mut ActContext, card: CardId, text: &str, from: String) -> u32 {
    let number = act.next_number::<CardLine>(card);
    let by = act.seat;
    let written = act.actor_view.iteration();
    act.put(
        card,
        number,
        CardLine { text: text.to_owned(), by, written, from, ..CardLine::default() },
    );
    number
}

/// `from` is what it springs from, if anything.
pub struct WriteFact {
    pub card: CardId,
    pub text: String,
    pub from: String,
}

impl Command for WriteFact {
    type Outcome = ();
    type Objection = Infallible;
    const MAY_BE_SECRET: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.card(self.card, &[])?;
        write_line(act, self.card, &self.text, self.from);
        Ok(())
    }
}

pub struct WriteNote {
    pub card: Option<CardId>,
    pub text: String,
}

impl Command for WriteNote {
    type Outcome = ();
    type Objection = Infallible;

    fn layer(&self, actor: &Actor, _: Reader) -> Layer {
        Layer::Hand(actor.seat)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        // A card shown to one seat gets a new id when it is revealed, and the GM cannot follow it
        // into a hand. So a note on one is filed under no card.
        if let Some(card) = act.cards(&self.card, &[])?.pop()
            && matches!(card.layer, Layer::Shown(_))
        {
            let text = format!("{}: {}", card.name(), self.text);
            write_line(act, CardId::default(), &text, String::new());
        } else {
            write_line(act, self.card.unwrap_or_default(), &self.text, String::new());
        }
        Ok(())
    }
}

/// Gives one of the seat's own notes new words.
pub struct RewriteNote {
    pub card: Option<CardId>,
    pub number: u32,
    pub text: String,
}

#[derive(Debug, PartialEq)]
pub struct NoSuchNote;

impl Command for RewriteNote {
    type Outcome = ();
    type Objection = NoSuchNote;

    fn layer(&self, actor: &Actor, _: Reader) -> Layer {
        Layer::Hand(actor.seat)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let card = self.card.unwrap_or_default();
        let id = LineId { layer: Layer::Hand(act.seat), number: self.number };
        let note = act.actor_view.line(card, id).ok_or(Own(NoSuchNote))?;
        act.put(card, self.number, CardLine { text: self.text, ..note.clone() });
        Ok(())
    }
}

pub struct LinkCards {
    pub one: CardId,
    pub other: CardId,
    pub how: String,
}

/// Both of the things that the command names are the same one.
#[derive(Debug)]
pub struct SameTwice;

impl Command for LinkCards {
    type Outcome = ();
    type Objection = SameTwice;
    const MAY_BE_SECRET: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let Self { one, other, how } = self;
        act.cards(&[one, other], &[])?;
        if one == other {
            return Err(Own(SameTwice));
        }
        act.put(one, other, Link { how: how.clone(), outward: true, by: act.seat });
        act.put(other, one, Link { how, outward: false, by: act.seat });
        Ok(())
    }
}

pub struct UnlinkCards {
    pub one: CardId,
    pub other: CardId,
}

#[derive(Debug)]
pub struct NoSuchLink;

impl Command for UnlinkCards {
    type Outcome = ();
    type Objection = NoSuchLink;
    const MAY_BE_SECRET: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let Self { one, other } = self;
        act.cards(&[one, other], &[])?;
        let link =
            act.actor_view.layer(act.layer()).and_then(|records| records.get::<Link>(one, other));
        if link.ok_or(Own(NoSuchLink))?.by != act.seat {
            act.require_gm(GmDuty::RemoveAnothersLink)?;
        }
        act.remove::<Link>(one, other);
        act.remove::<Link>(other, one);
        Ok(())
    }
}
