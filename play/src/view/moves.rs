//! The one list of what a seat can do now. Screens show its first three.

use crate::language::Viewpoint;
use crate::view::{clues, everyday};
use garou_protocol::{Offer, Pending, Source, Status};
use garou_rules::model::CardId;
use garou_rules::queries::NightQueries;
use garou_rules::table::Reader;

/// The kinds of thing that hold up play until they are settled.
const URGENT: [&str; 3] = ["peril", "roll", clues::KIND];
/// Notes are of no use until these are done, so they come before any advice.
const OF_NOTES: [&str; 2] = ["import", "publish"];
/// How many moves a screen shows.
const IN_SIGHT: usize = 3;
/// A review has an offer for every thread, and must leave room for the next scene.
const MOST_FOR_A_REVIEW: usize = 2;

/// Play is waiting for this seat, which then has no use for a newcomer's advice.
pub fn holds_up_play(status: &Status) -> bool {
    status.waiting.iter().any(|pending| URGENT.contains(&&*pending.kind))
}

/// In order of urgency, with no repeats: a roll or a ruling that holds up play, what follows from
/// the seat's last act, whatever else waits, a newcomer's next step, and the everyday moves.
pub fn now(
    reader: Reader,
    viewpoint: Viewpoint,
    status: &Status,
    follow_ups: &[Offer],
) -> Vec<Offer> {
    let pressing =
        status.waiting.iter().find(|pending| !["loan", "whisper"].contains(&&*pending.kind));
    let leading = pressing.map(|pending| leading_offers(pending, status.gm)).unwrap_or_default();
    let everyday = everyday::moves(reader, viewpoint, status);
    let step = (Source::Step, status.step.as_ref().map_or(&[][..], |step| &step.offers));
    let answer = (Source::Answer, follow_ups);
    let waiting = (Source::Waiting, &leading[..]);
    let by_urgency = match pressing {
        Some(pending) if URGENT.contains(&&*pending.kind) => [waiting, answer, step],
        Some(_) => [answer, waiting, step],
        None if follow_ups.iter().any(|offer| OF_NOTES.contains(&&*offer.verb)) => {
            [answer, step, waiting]
        }
        None => [step, answer, waiting],
    };

    let mut list = MoveList { status, everyday: &everyday, moves: Vec::new() };
    for (source, offers) in by_urgency {
        list.add(source, offers);
    }
    list.add(Source::Everyday, &everyday);
    for pending in &status.waiting {
        if ["roll", "whisper"].contains(&&*pending.kind) || Some(pending) == pressing {
            list.add(Source::Waiting, &pending.offers);
        }
    }
    list.with_loans(|loan| is_at_hand(reader, status, loan))
}

/// The offers of something that waits, but for those that can follow the everyday moves.
fn leading_offers(pending: &Pending, is_gm: bool) -> Vec<Offer> {
    let mut offers = pending.offers.clone();
    if pending.kind == "review" {
        offers.truncate(MOST_FOR_A_REVIEW);
    }
    // A roll's traits are its player's to spend.
    if pending.kind == "roll" && is_gm {
        offers.retain(|offer| offer.verb == "outcome");
    }
    offers
}

struct MoveList<'a> {
    status: &'a Status,
    everyday: &'a [Offer],
    moves: Vec<Offer>,
}

impl MoveList<'_> {
    /// A move that stands anyway has the words and the source that it has there, since a client
    /// may hide a step or an answer.
    fn add(&mut self, source: Source, offers: &[Offer]) {
        for offer in offers {
            let is_same = |other: &&Offer| is_the_same_move(other, offer);
            if self.moves.iter().any(|listed| is_same(&listed)) {
                continue;
            }
            let mut waiting = self.status.waiting.iter().flat_map(|pending| &pending.offers);
            let listed = if let Some(standing) = waiting.find(is_same) {
                Offer { source: Source::Waiting, ..standing.clone() }
            } else if let Some(standing) = self.everyday.iter().find(is_same) {
                Offer { source: Source::Everyday, target: offer.target.clone(), ..standing.clone() }
            } else {
                Offer { source, ..offer.clone() }
            };
            self.moves.push(listed);
        }
    }

    /// A trait to lend to somebody at hand is in sight, but last there, where a hasty key cannot spend it.
    fn with_loans(mut self, is_at_hand: impl Fn(&Pending) -> bool) -> Vec<Offer> {
        let own_moves = self.moves.len();
        let status = self.status;
        let Some(loan) = status.waiting.iter().find(|pending| pending.kind == "loan") else {
            return self.moves;
        };
        self.add(Source::Waiting, &loan.offers);

        let is_busy = self.moves.first().is_some_and(|first| first.source == Source::Waiting);
        let last_in_sight = IN_SIGHT - 1;
        if !is_busy && is_at_hand(loan) && own_moves > last_in_sight && self.moves.len() > own_moves
        {
            self.moves[last_in_sight..=own_moves].rotate_right(1);
        }
        self.moves
    }
}

/// Whether one of the seat's PCs may be with whoever has rolled.
fn is_at_hand(reader: Reader, status: &Status, loan: &Pending) -> bool {
    let place_of = |card: &str| reader.place_of(CardId::parse(card)?);
    let Some(there) = loan.card.as_deref().and_then(place_of) else { return true };
    let mut own = status.pcs.iter().filter(|pc| pc.mine);
    own.any(|pc| place_of(&pc.card).is_none_or(|here| here == there))
}

/// One line may be offered for each of several rolls or answers, and those are different moves.
fn is_the_same_move(one: &Offer, other: &Offer) -> bool {
    let is_aimed_alike =
        one.target == other.target || one.target.is_empty() || other.target.is_empty();
    one.line == other.line && (is_aimed_alike || one.label == other.label)
}
