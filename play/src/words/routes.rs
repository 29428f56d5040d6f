//! The steps of a route, and what stands in their way, in words.

use crate::words::{CardWords, ProblemWords, after_colon, cards_in_words, name, words};
use easy_ext::ext;
use garou_protocol::Line;
use garou_rules::model::{CardId, Casualty, Happened, RouteAction, Spot};
use garou_rules::planning::{Caution, StepError};
use garou_rules::table::Reader;

#[ext(RouteActionWords)]
pub impl RouteAction {
    /// As it is typed in a route.
    fn worded(&self, reader: Reader, pc: CardId) -> Line {
        match self {
            RouteAction::Go { to, with } => words![
                "go ",
                reader.card_span(*to),
                (!with.is_empty()).then(|| words![" with ", cards_in_words(reader, with)])
            ],
            RouteAction::Take { thing, .. } => words!["take ", reader.card_span(*thing)],
            RouteAction::Give { thing, to } => {
                words!["give ", reader.card_span(*thing), " to ", reader.card_span(*to)]
            }
            RouteAction::Face { problem, die } => {
                words![
                    "face ",
                    name(reader.problem_name(*problem)),
                    die.map(|die| format!(" {die}"))
                ]
            }
            RouteAction::Wait(time) => words![format!("wait {time}")],
            RouteAction::Suffer { casualty, .. } => {
                let (Happened::Hurt(how) | Happened::Died(how)) = &casualty.what else {
                    return casualty.in_brief(reader, pc);
                };
                words![casualty.in_brief(reader, pc), after_colon(how)]
            }
        }
    }
}

#[ext(CasualtyWords)]
pub impl Casualty {
    fn in_brief(&self, reader: Reader, pc: CardId) -> Line {
        let who = reader.card_span(self.who);
        let is_their_doing = self.by.is_none_or(|doer| doer == pc);
        match self.what {
            Happened::Died(_) if self.who == pc => words!["dies"],
            Happened::Bitten if self.who == pc => words!["is bitten"],
            Happened::Moved => {
                words!["sends ", who, " to ", self.at.map(|at| reader.card_span(at))]
            }
            _ if self.who == pc => words!["is hurt"],
            Happened::Died(_) if is_their_doing => words!["kills ", who],
            Happened::Died(_) => words!["sees ", who, " die"],
            Happened::Hurt(_) if is_their_doing => words!["hurts ", who],
            Happened::Bitten => words!["sees ", who, " bitten"],
            _ => words!["sees ", who, " hurt"],
        }
    }
}

fn is_at(reader: Reader, card: CardId, spot: Spot) -> Line {
    let how = if spot.reached().is_some() { " is at " } else { " is on the way to " };
    words![reader.card_span(card), how, reader.card_span(spot.card())]
}

#[ext(StepErrorWords)]
pub impl StepError {
    /// `from` is where the PC is.
    fn worded(&self, reader: Reader, pc: CardId, from: Option<Spot>) -> Line {
        let instead = from.map(|from| words![", and ", is_at(reader, pc, from)]);
        match *self {
            StepError::Dead(card) => words![reader.card_span(card), " is dead by then"],
            StepError::Struck => words!["it names something that has been struck"],
            StepError::PastDawn => words!["the walk would end after dawn"],
            StepError::HeldBy(thing, holder) => {
                words![reader.card_span(holder), " has ", reader.card_span(thing), " then"]
            }
            StepError::NotHeld(thing) => {
                words![reader.card_span(pc), " does not have ", reader.card_span(thing), " then"]
            }
            StepError::Elsewhere(card, spot) if spot == Spot::At(card) => {
                words!["it is for ", reader.card_span(card), instead]
            }
            StepError::Elsewhere(card, spot) => words![is_at(reader, card, spot), instead],
            StepError::FacedAt(place) => {
                words!["it is faced at ", reader.card_span(place), instead]
            }
            StepError::NeedsAtLeast(die) => words![format!("it takes at least a {die}")],
            StepError::AllowsAtMost(die) => words![format!("it allows at most a {die}")],
            StepError::RolledAlready => words!["it cannot be rolled again tonight"],
        }
    }
}

#[ext(CautionWords)]
pub impl Caution {
    fn worded(&self, reader: Reader) -> Line {
        match *self {
            Caution::Stray(card, spot) => is_at(reader, card, spot),
            Caution::LikelyAt(place) => words!["it seems to belong at ", reader.card_span(place)],
        }
    }
}
