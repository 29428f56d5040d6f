//! Deciding an act: a command, who gives it and the dice go in; a draft and an outcome come out.

mod context;
pub(crate) mod hard_night;
mod refusal;
mod target;
mod when;

use crate::dice::Dice;
use crate::model::{Layer, SeatId, Time};
use crate::pack::Pack;
use crate::queries::{HardNightQueries, SeatQueries};
use crate::table::{Draft, Reader, Sight, Table};
pub use context::ActContext;
pub use refusal::{Denial, GmDuty, Hindrance, Refusal};
pub use target::{RollId, Target};
pub(crate) use when::{hours, meant_night, moment, moment_of, this_scene, tonight};

/// Who gives a command, and how things stand around the table.
#[derive(Clone, Copy, Debug)]
pub struct Actor<'a> {
    pub seat: SeatId,
    pub sight: Sight,
    /// The act is to be behind the screen.
    pub secretly: bool,
    /// What was in play when the act was meant. With none, it is meant for whatever is now.
    pub target: Option<&'a Target>,
    /// The seats that are connected.
    pub present: &'a [SeatId],
    /// Seconds since 1970.
    pub now: u64,
}

impl Actor<'_> {
    /// A seat that acts in the open, alone, at no particular time.
    pub fn new(seat: SeatId, sight: Sight) -> Self {
        Self { seat, sight, secretly: false, target: None, present: &[], now: 0 }
    }
}

/// Who may give a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Anybody,
    /// The GM, or anybody at a table with none.
    Gm,
    /// The GM, at a table that has one.
    Screen,
    Host,
}

impl Who {
    pub fn check(self, reader: Reader, seat: SeatId) -> Result<(), Denial> {
        match (self, reader.gm()) {
            (Self::Gm, Some(gm)) if gm != seat => Err(Denial::OnlyTheGm(GmDuty::GiveThisCommand)),
            (Self::Screen, None) => Err(Denial::NoScreen),
            (Self::Screen, Some(gm)) if gm != seat => Err(Denial::NotYourScreen),
            (Self::Host, _) if seat != SeatId::HOST => Err(Denial::OnlyTheHost),
            _ => Ok(()),
        }
    }
}

/// Something that a seat does, as ids and the games' own types.
pub trait Command: Sized {
    /// What happened, as far as the command does not say it already.
    type Outcome;
    /// Its own reasons to refuse.
    type Objection;
    const WHO: Who = Who::Anybody;
    const MAY_BE_SECRET: bool = false;
    /// It would win something by saying so, which a hard night refuses.
    const IS_SAYING_SO: bool = false;

    /// Refuses what a hard night does not allow, and fills in what the hub then decides.
    fn on_a_hard_night(self, _act: &mut ActContext) -> Result<Self, Denial> {
        Ok(self)
    }

    fn pace(&self) -> Pace {
        Pace::Follow
    }

    /// Where the act lands. It is fixed before the act is decided.
    fn layer(&self, actor: &Actor, _reader: Reader) -> Layer {
        if actor.secretly { Layer::Screen } else { Layer::Table }
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self>;
}

/// How far a hard night runs on after a command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// To the clock of the earliest living PC.
    Follow,
    /// PCs with nothing in hand wait until then.
    Until(Time),
    /// Every PC follows their route, at most until then.
    Routes(Time),
    /// To dawn, with every PC lying low.
    RunOut,
    /// The same, but before the command, which then ends the night.
    RunOutFirst,
}

/// What deciding a command comes to.
pub type Ruling<C> = Result<<C as Command>::Outcome, Refusal<<C as Command>::Objection>>;

/// An act that has been decided, and has not happened yet.
#[derive(Debug)]
pub struct Decision<T> {
    pub layer: Layer,
    pub draft: Draft,
    pub outcome: T,
}

/// Decides a command, and changes nothing. With no `dice` it is a preview, which stops with
/// [`Denial::NeedsDice`] before it would see a die or look under the seal.
pub(crate) fn decide<C: Command>(
    table: &Table,
    pack: &Pack,
    actor: Actor,
    dice: Option<&dyn Dice>,
    mut command: C,
) -> Result<Decision<C::Outcome>, Refusal<C::Objection>> {
    let reader = table.reader(actor.sight);
    let layer = command.layer(&actor, reader);
    C::WHO.check(reader, actor.seat)?;
    if actor.secretly && !C::MAY_BE_SECRET {
        return Err(Denial::NeverSecret.into());
    }
    let mut act = ActContext::new(table, pack, actor, dice, layer);
    if layer == Layer::Screen || C::WHO == Who::Screen {
        act.require_screen()?;
    }

    if reader.is_hard_night() {
        if C::IS_SAYING_SO {
            return Err(Denial::HardNight(Hindrance::NotBySayingSo).into());
        }
        command = command.on_a_hard_night(&mut act)?;
    }
    let outcome = command.decide(&mut act)?;
    Ok(Decision { layer, draft: act.finish(), outcome })
}

/// For what only a GM keeps secret: the screen, or the table where there is none.
pub(crate) fn any_screen(reader: Reader) -> Layer {
    if reader.gm().is_some() { Layer::Screen } else { Layer::Table }
}
