//! The one list of what a seat can do now.

use crate::language::Viewpoint;
use crate::view::everyday;
use garou_protocol::{Offer, Source, Status};
use garou_rules::table::Reader;

/// In order of urgency, with no repeats: a newcomer's next step, what follows from the seat's last
/// act, the most pressing thing that waits, and then the everyday moves.
pub fn now(
    reader: Reader,
    viewpoint: Viewpoint,
    status: &Status,
    follow_ups: &[Offer],
) -> Vec<Offer> {
    // The everyday moves have the rolls already, with loans where a hasty Enter cannot take them.
    let pressing =
        status.waiting.iter().find(|pending| !["roll", "loan"].contains(&&*pending.kind));
    let everyday = everyday::moves(reader, viewpoint, &status.pcs);
    let by_urgency: [(Source, &[Offer]); 4] = [
        (Source::Step, status.step.as_ref().map_or(&[], |step| &step.offers)),
        (Source::Answer, follow_ups),
        (Source::Waiting, pressing.map_or(&[], |pending| &pending.offers)),
        (Source::Everyday, &everyday),
    ];

    let waiting = Vec::from_iter(status.waiting.iter().flat_map(|pending| &pending.offers));
    let mut moves: Vec<Offer> = Vec::new();
    for (source, offers) in by_urgency {
        for offer in offers {
            if moves.iter().any(|listed| is_the_same_move(listed, offer)) {
                continue;
            }
            // A move that stands anyway says so, since a client may hide a step or an answer.
            let is_same = |other: &Offer| is_the_same_move(other, offer);
            let source = if source != Source::Step && waiting.iter().copied().any(is_same) {
                Source::Waiting
            } else if everyday.iter().any(is_same) {
                Source::Everyday
            } else {
                source
            };
            moves.push(Offer { source, ..offer.clone() });
        }
    }
    moves
}

/// One line may be offered for each of several rolls or answers, and those are different moves.
fn is_the_same_move(one: &Offer, other: &Offer) -> bool {
    let is_aimed_alike =
        one.target == other.target || one.target.is_empty() || other.target.is_empty();
    one.line == other.line && (is_aimed_alike || one.label == other.label)
}
