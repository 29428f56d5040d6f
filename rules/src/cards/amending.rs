//! Correcting cards: when play contradicts a card, play is right.

use crate::act::Refusal::Own;
use crate::act::hard_night::{require, require_own_card, require_own_line};
use crate::act::{ActContext, Actor, Command, Denial, GmDuty, Hindrance, Refusal, Ruling};
use crate::cards::making::claim_name;
use crate::limits;
use crate::model::{
    Card, CardId, CardLine, Kind, LastFaced, Layer, LineId, Pc, Possibility, Spent, keep_latest,
};
use crate::queries::{CardQueries, CardRef, HardNightQueries, NightQueries, SceneQueries};
use crate::table::Reader;
use std::convert::Infallible;

/// A line that the act then relies on. What was revealed to one seat is nobody's to change.
pub(crate) fn line_of<'a>(
    act: &mut ActContext<'a>,
    card: CardId,
    id: LineId,
) -> Result<&'a CardLine, Denial> {
    act.rely_on::<CardLine>(id.layer, card, id.number);
    if matches!(id.layer, Layer::Shown(_)) {
        return Err(Denial::NoSuchLine(card, id));
    }
    act.actor_view.line(card, id).ok_or(Denial::NoSuchLine(card, id))
}

/// Checks that a line is the actor's to correct, and gives it any new text.
pub(crate) fn correct_line(
    act: &mut ActContext,
    card: CardId,
    id: LineId,
    text: Option<String>,
) -> Result<(), Denial> {
    act.card(card, &[])?;
    let mut line = line_of(act, card, id)?.clone();
    if line.by != act.seat {
        act.require_gm(GmDuty::CorrectAnothersLine)?;
    }
    if let Some(text) = text {
        keep_latest(&mut line.former, std::mem::replace(&mut line.text, text));
        line.known_to.clear();
        act.put(card, id.number, line);
    }
    Ok(())
}

pub struct EditLine {
    pub card: CardId,
    pub line: LineId,
    pub text: String,
}

impl Command for EditLine {
    type Outcome = ();
    type Objection = Infallible;
    const MAY_BE_SECRET: bool = true;

    fn layer(&self, _: &Actor, _: Reader) -> Layer {
        self.line.layer
    }

    fn on_a_hard_night(self, act: &mut ActContext) -> Result<Self, Denial> {
        require_own_line(act, self.card, self.line).map(|()| self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        Ok(correct_line(act, self.card, self.line, Some(self.text))?)
    }
}

pub struct StrikeLine {
    pub card: CardId,
    pub line: LineId,
}

impl Command for StrikeLine {
    type Outcome = ();
    type Objection = Infallible;
    const MAY_BE_SECRET: bool = true;

    fn layer(&self, _: &Actor, _: Reader) -> Layer {
        self.line.layer
    }

    fn on_a_hard_night(self, act: &mut ActContext) -> Result<Self, Denial> {
        require_own_line(act, self.card, self.line).map(|()| self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.card(self.card, &[])?;
        if line_of(act, self.card, self.line)?.by != act.seat {
            act.require_gm(GmDuty::StrikeAnothersLine)?;
        }
        act.remove::<CardLine>(self.card, self.line.number);
        act.remove::<Possibility>(self.card, self.line.number);
        Ok(())
    }
}

#[derive(Debug, PartialEq)]
pub enum CardObjection {
    /// A public card cannot be changed in secret.
    OnTheTable,
    SceneIsRunning,
}

/// A card is changed where it lies, and by its owner or the GM. Threads belong to everybody.
fn card_to_change<'a>(
    act: &mut ActContext<'a>,
    id: CardId,
    duty: GmDuty,
) -> Result<CardRef<'a>, Refusal<CardObjection>> {
    let card = act.card(id, &[])?;
    if card.layer != act.layer() {
        return Err(Own(CardObjection::OnTheTable));
    }
    let is_shared = card.kind() == Kind::Thread && duty == GmDuty::RenameAnothersCard;
    if card.card.by != act.seat && act.actor_view.player_of(id) != Some(act.seat) && !is_shared {
        act.require_gm(duty)?;
    }
    Ok(card)
}

pub struct RenameCard {
    pub card: CardId,
    pub name: String,
}

impl Command for RenameCard {
    type Outcome = ();
    type Objection = CardObjection;
    const MAY_BE_SECRET: bool = true;

    fn on_a_hard_night(self, act: &mut ActContext) -> Result<Self, Denial> {
        require_own_card(act, self.card).map(|()| self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let mut renamed = card_to_change(act, self.card, GmDuty::RenameAnothersCard)?.card.clone();
        claim_name(act, &self.name, Some(self.card))?;
        if renamed.former.len() >= limits::FORMER_NAMES {
            renamed.former.remove(1);
        }
        renamed.former.push(std::mem::replace(&mut renamed.name, self.name));
        act.put(self.card, (), renamed);
        Ok(())
    }
}

/// A card's picture goes with its name, so whoever may rename it may choose.
pub struct ChoosePicture {
    pub card: CardId,
    pub picture: String,
}

impl Command for ChoosePicture {
    type Outcome = ();
    type Objection = CardObjection;
    const MAY_BE_SECRET: bool = true;

    fn on_a_hard_night(self, act: &mut ActContext) -> Result<Self, Denial> {
        require_own_card(act, self.card).map(|()| self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let card = card_to_change(act, self.card, GmDuty::RenameAnothersCard)?.card.clone();
        act.put(self.card, (), card.pictured(&self.picture));
        Ok(())
    }
}

/// Its lines stay filed under its id, out of sight, so that undo brings them back with it.
pub struct StrikeCard {
    pub card: CardId,
}

impl Command for StrikeCard {
    type Outcome = ();
    type Objection = CardObjection;
    const MAY_BE_SECRET: bool = true;

    fn on_a_hard_night(self, act: &mut ActContext) -> Result<Self, Denial> {
        let reader = act.audience_view();
        let is_a_pc = reader.get::<Pc>(self.card, ()).is_some();
        require(!(is_a_pc && reader.night_has_begun()), Hindrance::InPlay(self.card))?;
        require_own_card(act, self.card).map(|()| self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let card = card_to_change(act, self.card, GmDuty::StrikeAnothersCard)?;
        let reader = act.audience_view();
        // A new card of the same name would be alive, with fresh traits.
        let is_in_play = reader.first_death(card.id).is_some()
            || reader.get::<LastFaced>(card.id, ()).is_some()
            || reader.get::<Spent>(reader.iteration(), card.id).is_some();
        if card.kind() == Kind::Pc && is_in_play {
            act.require_gm(GmDuty::StrikeAPlayedPc)?;
        }
        if reader.running_scene().is_some_and(|(scene, _)| scene == card) {
            return Err(Own(CardObjection::SceneIsRunning));
        }
        if reader.table.under::<CardLine>(card.id).any(|(_, line)| line.by != act.seat) {
            act.require_gm(GmDuty::StrikeASharedCard)?;
        }
        act.remove::<Card>(card.id, ());
        act.remove::<Pc>(card.id, ());
        Ok(())
    }
}
