//! The steps of a route, and what stands in their way, in words.

use crate::words::{CardWords, Mention, ProblemMention, after_colon, span, with_companions, words};
use easy_ext::ext;
use garou_protocol::{Line, Role};
use garou_rules::model::{CardId, Casualty, Happened, Preparation, RouteAction, Spot, Time};
use garou_rules::planning::{Caution, StepError};
use garou_rules::table::Reader;
use serde::{Deserialize, Serialize};

/// A step of a PC's route.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NamedStep {
    Go {
        to: Mention,
        with: Vec<Mention>,
    },
    Take {
        thing: Mention,
    },
    Give {
        thing: Mention,
        to: Mention,
    },
    Face {
        problem: ProblemMention,
        die: Option<Preparation>,
    },
    Wait {
        until: Time,
    },
    /// Only ever copied from an earlier night.
    Suffer {
        casualty: NamedCasualty,
        how: String,
    },
}

impl NamedStep {
    pub fn of(reader: Reader, action: &RouteAction, pc: CardId) -> Self {
        let mention = |card: &CardId| Mention::of(reader, *card);
        match action {
            RouteAction::Go { to, with } => {
                Self::Go { to: mention(to), with: Mention::of_each(reader, with) }
            }
            RouteAction::Take { thing, .. } => Self::Take { thing: mention(thing) },
            RouteAction::Give { thing, to } => {
                Self::Give { thing: mention(thing), to: mention(to) }
            }
            RouteAction::Face { problem, die } => {
                Self::Face { problem: ProblemMention::of(reader, *problem), die: *die }
            }
            RouteAction::Wait(until) => Self::Wait { until: *until },
            RouteAction::Suffer { casualty, .. } => Self::Suffer {
                casualty: NamedCasualty::of(reader, casualty, pc),
                how: casualty.what.text().cloned().unwrap_or_default(),
            },
        }
    }

    /// As it reads on from the PC's name.
    pub fn told(&self) -> Line {
        match self {
            Self::Go { to, with } => words!["goes to ", to, with_companions(with)],
            Self::Take { thing } => words!["takes ", thing],
            Self::Give { thing, to } => words!["gives ", thing, " to ", to],
            Self::Face { problem, .. } => words!["faces ", problem],
            Self::Wait { until } => words!["waits until ", until.to_string()],
            Self::Suffer { .. } => self.text(),
        }
    }

    /// As it is typed in a route.
    pub fn text(&self) -> Line {
        match self {
            Self::Go { to, with } => words!["go ", to, with_companions(with)],
            Self::Take { thing } => words!["take ", thing],
            Self::Give { thing, to } => words!["give ", thing, " to ", to],
            Self::Face { problem, die } => {
                words!["face ", problem, die.map(|die| format!(" {die}"))]
            }
            Self::Wait { until } => words!["wait ", until.to_string()],
            Self::Suffer { casualty, how } => words![casualty.text(), after_colon(how)],
        }
    }
}

#[ext(RouteActionWords)]
pub impl RouteAction {
    fn worded(&self, reader: Reader, pc: CardId) -> Line {
        NamedStep::of(reader, self, pc).text()
    }
}

/// What a PC suffers, causes or sees on their route.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NamedCasualty {
    Dies,
    IsHurt,
    IsBitten,
    Kills { victim: Mention },
    Hurts { victim: Mention },
    SeesDie { victim: Mention },
    SeesHurt { victim: Mention },
    SeesBitten { victim: Mention },
    Sends { who: Mention, to: Option<Mention> },
}

impl NamedCasualty {
    pub fn of(reader: Reader, casualty: &Casualty, pc: CardId) -> Self {
        let victim = Mention::of(reader, casualty.who);
        let is_the_victim = casualty.who == pc;
        let is_the_doer = casualty.by.is_none_or(|doer| doer == pc);
        match casualty.what {
            Happened::Moved => {
                Self::Sends { who: victim, to: casualty.at.map(|at| Mention::of(reader, at)) }
            }
            Happened::Died(_) if is_the_victim => Self::Dies,
            Happened::Died(_) if is_the_doer => Self::Kills { victim },
            Happened::Died(_) => Self::SeesDie { victim },
            Happened::Bitten if is_the_victim => Self::IsBitten,
            Happened::Bitten => Self::SeesBitten { victim },
            _ if is_the_victim => Self::IsHurt,
            Happened::Hurt(_) if is_the_doer => Self::Hurts { victim },
            _ => Self::SeesHurt { victim },
        }
    }

    /// It reads on from the name of the PC.
    pub fn text(&self) -> Line {
        match self {
            Self::Dies => words!["dies"],
            Self::IsHurt => words!["is hurt"],
            Self::IsBitten => words!["is bitten"],
            Self::Kills { victim } => words!["kills ", victim],
            Self::Hurts { victim } => words!["hurts ", victim],
            Self::SeesDie { victim } => words!["sees ", victim, " die"],
            Self::SeesHurt { victim } => words!["sees ", victim, " hurt"],
            Self::SeesBitten { victim } => words!["sees ", victim, " bitten"],
            Self::Sends { who, to } => words!["sends ", who, " to ", to.as_ref()],
        }
    }
}

#[ext(CasualtyWords)]
pub impl Casualty {
    fn in_brief(&self, reader: Reader, pc: CardId) -> Line {
        NamedCasualty::of(reader, self, pc).text()
    }
}

/// Where a card is, or is going.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedSpot {
    pub card: Mention,
    pub place: Mention,
    pub has_arrived: bool,
}

impl NamedSpot {
    pub fn of(reader: Reader, card: CardId, spot: Spot) -> Self {
        Self {
            card: Mention::of(reader, card),
            place: Mention::of(reader, spot.card()),
            has_arrived: spot.reached().is_some(),
        }
    }

    pub fn text(&self) -> Line {
        let is_at = if self.has_arrived { " is at " } else { " is on the way to " };
        words![&self.card, is_at, &self.place]
    }
}

/// Why a step cannot be taken. `pc_is` says where the PC is instead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NamedStepError {
    Dead { card: Mention },
    Struck,
    PastDawn,
    HeldByAnother { thing: Mention, holder: Mention },
    NotHeld { thing: Mention, pc: Mention },
    MeantFor { place: Mention, pc_is: Option<NamedSpot> },
    Elsewhere { it_is: NamedSpot, pc_is: Option<NamedSpot> },
    FacedAt { place: Mention, pc_is: Option<NamedSpot> },
    NeedsAtLeast { die: Preparation },
    AllowsAtMost { die: Preparation },
    RolledAlready,
}

impl NamedStepError {
    /// `from` is where the PC is.
    pub fn of(reader: Reader, error: &StepError, pc: CardId, from: Option<Spot>) -> Self {
        let mention = |card| Mention::of(reader, card);
        let pc_is = from.map(|spot| NamedSpot::of(reader, pc, spot));
        match *error {
            StepError::Dead(card) => Self::Dead { card: mention(card) },
            StepError::Struck => Self::Struck,
            StepError::PastDawn => Self::PastDawn,
            StepError::HeldBy(thing, holder) => {
                Self::HeldByAnother { thing: mention(thing), holder: mention(holder) }
            }
            StepError::NotHeld(thing) => Self::NotHeld { thing: mention(thing), pc: mention(pc) },
            StepError::Elsewhere(card, spot) if spot == Spot::At(card) => {
                Self::MeantFor { place: mention(card), pc_is }
            }
            StepError::Elsewhere(card, spot) => {
                Self::Elsewhere { it_is: NamedSpot::of(reader, card, spot), pc_is }
            }
            StepError::FacedAt(place) => Self::FacedAt { place: mention(place), pc_is },
            StepError::NeedsAtLeast(die) => Self::NeedsAtLeast { die },
            StepError::AllowsAtMost(die) => Self::AllowsAtMost { die },
            StepError::RolledAlready => Self::RolledAlready,
        }
    }

    pub fn text(&self) -> Line {
        let and =
            |pc_is: &Option<NamedSpot>| pc_is.as_ref().map(|spot| words![", and ", spot.text()]);
        match self {
            Self::Dead { card } => words![card, " is dead by then"],
            Self::Struck => words!["it names something that has been struck"],
            Self::PastDawn => words!["the walk would end after dawn"],
            Self::HeldByAnother { thing, holder } => words![holder, " has ", thing, " then"],
            Self::NotHeld { thing, pc } => words![pc, " does not have ", thing, " then"],
            Self::MeantFor { place, pc_is } => words!["it is for ", place, and(pc_is)],
            Self::Elsewhere { it_is, pc_is } => words![it_is.text(), and(pc_is)],
            Self::FacedAt { place, pc_is } => words!["it is faced at ", place, and(pc_is)],
            Self::NeedsAtLeast { die } => words![format!("it takes at least a {die}")],
            Self::AllowsAtMost { die } => words![format!("it allows at most a {die}")],
            Self::RolledAlready => words!["it cannot be rolled again tonight"],
        }
    }

    /// `impossible: ` and why.
    pub fn verdict(&self) -> Line {
        words![span(Role::Terrible, "impossible"), ": ", self.text()]
    }
}

#[ext(StepErrorWords)]
pub impl StepError {
    /// `from` is where the PC is.
    fn worded(&self, reader: Reader, pc: CardId, from: Option<Spot>) -> Line {
        NamedStepError::of(reader, self, pc, from).text()
    }
}

#[ext(CautionWords)]
pub impl Caution {
    fn worded(&self, reader: Reader) -> Line {
        match *self {
            Caution::Stray(card, spot) => NamedSpot::of(reader, card, spot).text(),
            Caution::LikelyAt(place) => words!["it seems to belong at ", reader.card_span(place)],
        }
    }
}
