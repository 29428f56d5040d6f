//! The steps of a route, and what stands in their way, in words.

use crate::words::{CardWords, ProblemWords, after_colon, cards_in_words, name, words};
use easy_ext::ext;
use garou_protocol::Line;
use garou_rules::model::{CardId, Casualty, Deed, Happened, Spot};
use garou_rules::planning::{Caution, Snag};
use garou_rules::table::Reader;

#[ext(DeedWords)]
pub impl Deed {
    /// As it is typed in a route.
    fn worded(&self, see: Reader, pc: CardId) -> Line {
        match self {
            Deed::Go { to, with } => words![
                "go ",
                see.card_span(*to),
                (!with.is_empty()).then(|| words![" with ", cards_in_words(see, with)])
            ],
            Deed::Take { thing, .. } => words!["take ", see.card_span(*thing)],
            Deed::Give { thing, to } => {
                words!["give ", see.card_span(*thing), " to ", see.card_span(*to)]
            }
            Deed::Face { problem, die } => {
                words!["face ", name(see.problem_name(*problem)), die.map(|die| format!(" {die}"))]
            }
            Deed::Wait(time) => words![format!("wait {time}")],
            Deed::Suffer { casualty, .. } => {
                let (Happened::Hurt(how) | Happened::Died(how)) = &casualty.what else {
                    return casualty.in_brief(see, pc);
                };
                words![casualty.in_brief(see, pc), after_colon(how)]
            }
        }
    }
}

#[ext(CasualtyWords)]
pub impl Casualty {
    fn in_brief(&self, see: Reader, pc: CardId) -> Line {
        let who = see.card_span(self.who);
        let is_their_doing = self.by.is_none_or(|doer| doer == pc);
        match self.what {
            Happened::Died(_) if self.who == pc => words!["dies"],
            Happened::Bitten if self.who == pc => words!["is bitten"],
            Happened::Moved => words!["sends ", who, " to ", self.at.map(|at| see.card_span(at))],
            _ if self.who == pc => words!["is hurt"],
            Happened::Died(_) if is_their_doing => words!["kills ", who],
            Happened::Died(_) => words!["sees ", who, " die"],
            Happened::Hurt(_) if is_their_doing => words!["hurts ", who],
            Happened::Bitten => words!["sees ", who, " bitten"],
            _ => words!["sees ", who, " hurt"],
        }
    }
}

fn is_at(see: Reader, card: CardId, spot: Spot) -> Line {
    let how = if spot.reached().is_some() { " is at " } else { " is on the way to " };
    words![see.card_span(card), how, see.card_span(spot.card())]
}

#[ext(SnagWords)]
pub impl Snag {
    /// `from` is where the PC is.
    fn worded(&self, see: Reader, pc: CardId, from: Option<Spot>) -> Line {
        let instead = from.map(|from| words![", and ", is_at(see, pc, from)]);
        match *self {
            Snag::Dead(card) => words![see.card_span(card), " is dead by then"],
            Snag::Struck => words!["it names something that has been struck"],
            Snag::PastDawn => words!["the walk would end after dawn"],
            Snag::HeldBy(thing, holder) => {
                words![see.card_span(holder), " has ", see.card_span(thing), " then"]
            }
            Snag::NotHeld(thing) => {
                words![see.card_span(pc), " does not have ", see.card_span(thing), " then"]
            }
            Snag::Elsewhere(card, spot) if spot == Spot::At(card) => {
                words!["it is for ", see.card_span(card), instead]
            }
            Snag::Elsewhere(card, spot) => words![is_at(see, card, spot), instead],
            Snag::FacedAt(place) => words!["it is faced at ", see.card_span(place), instead],
            Snag::NeedsAtLeast(die) => words![format!("it takes at least a {die}")],
            Snag::AllowsAtMost(die) => words![format!("it allows at most a {die}")],
            Snag::RolledAlready => words!["it cannot be rolled again tonight"],
        }
    }
}

#[ext(CautionWords)]
pub impl Caution {
    fn worded(&self, see: Reader) -> Line {
        match *self {
            Caution::Stray(card, spot) => is_at(see, card, spot),
            Caution::LikelyAt(place) => words!["it seems to belong at ", see.card_span(place)],
        }
    }
}
