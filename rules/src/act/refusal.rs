//! Why a command is refused. The hub has the words that players read.

use crate::act::RollId;
use crate::dice::DiceFlaw;
use crate::model::{CardId, Iteration, LineId, Preparation, ProblemId, Rule, SeatId};
use crate::names::NameFlaw;

/// A reason that many commands share, or one of the command's own.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal<O> {
    #[error(transparent)]
    Denied(#[from] Denial),
    #[error("the command objects: {0:?}")]
    Own(O),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("denied: {self:?}")]
pub enum Denial {
    /// A preview has reached the dice or the seal.
    NeedsDice,
    OnlyTheGm(GmDuty),
    OnlyTheHost,
    /// The table has no GM.
    NoScreen,
    NotYourScreen,
    /// The GM's sight lacks the screen.
    ScreenOutOfSight,
    NeverSecret,
    RuleIsOff(Rule),
    /// An id stands for nothing of the right kind that the actor can see.
    NoSuchCard(CardId),
    NoSuchLine(CardId, LineId),
    NoSuchProblem(ProblemId),
    NoSuchSeat(SeatId),
    /// The act's audience cannot see this card.
    StillHidden(CardId),
    NotYourPc(CardId),
    BadName(NameFlaw),
    NameTaken(CardId),
    TooManyCards,
    BadDice(DiceFlaw),
    /// The pack has no night that loops.
    NoNight,
    SunHasRisen,
    /// After the first iteration, nothing before nightfall can change.
    PrologueIsPast,
    Dead(CardId),
    /// A walk of this many minutes would end after dawn.
    PastDawn(u32),
    NoScene,
    ThreadHasEnded(CardId),
    /// Under Tapestry, only a PC's own player keeps it out of a scene.
    NotYoursToKeepOut(CardId),
    NotYourTurn(SeatId),
    InASidebar,
    /// What the act was meant for has gone.
    IterationHasGone(Iteration),
    SceneHasGone,
    RollHasGone(RollId),
    ResultHasGone(RollId),
    AnswerHasGone,
    /// The hard night does not allow it.
    HardNight(Hindrance),
}

/// What only the GM may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GmDuty {
    GiveThisCommand,
    MakeAnothersPc,
    CorrectAnothersLine,
    RenameAnothersCard,
    StrikeAnothersLine,
    StrikeAnothersCard,
    StrikeAPlayedPc,
    StrikeASharedCard,
    RemoveAnothersLink,
    BoundAProblem,
    FoldProblems,
    OverruleABand,
    EndAnothersScene,
    UndoAnothersAct,
    ActForAnNpc,
}

/// Why something cannot be done on a hard night.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hindrance {
    NotBySayingSo,
    ThePacksOwn,
    ClockNeverGoesBack,
    NightIsOver,
    /// This PC has to face a monster or flee.
    InPeril(CardId),
    /// This PC's roll is deadly, and still open.
    FatalRoll(CardId),
    /// The table's clock has not caught up with this PC.
    Ahead(CardId),
    /// The PC has to be at this place.
    NotAt {
        pc: CardId,
        place: CardId,
    },
    /// This card is not where the PC is.
    NotHere(CardId),
    Unwilling(CardId),
    NoWayTo(CardId),
    /// Nobody has come upon that problem yet.
    Unheard,
    /// It can only be faced when its monster comes.
    NotYet(ProblemId),
    NotEarned {
        pc: CardId,
        problem: Option<ProblemId>,
        wanted: Preparation,
    },
    /// It has given up tonight's clue, or somebody is looking into it.
    Searched(CardId),
    /// This PC is part of tonight, and cannot be struck.
    InPlay(CardId),
    /// This PC was made in mid-night, and helps nobody until the next.
    Newcomer(CardId),
}
