//! The rolls that wait to be made, and the game's own outcome for one that has been.

use crate::language::Viewpoint;
use crate::view::stakes::Stakes;
use crate::view::targets;
use garou_protocol::Offer;
use garou_rules::act::{RollId, Target};
use garou_rules::loop_garou::rerolls::usual_outcome;
use garou_rules::model::{Beat, CardId, Happened, LastFaced, ProblemId};
use garou_rules::pack::Pack;
use garou_rules::queries::{CardQueries, NightQueries, ProblemQueries, SeatQueries};
use garou_rules::table::Reader;
use garou_wording::words::{Call, CardWords, Noted, ProblemWords, WayToFace, listed};

/// Whether a PC's choices are put to this seat: its player's, or with none here, whoever may act for it.
pub fn chooses_for(reader: Reader, viewpoint: Viewpoint, pc: CardId) -> bool {
    match reader.player_of(pc) {
        Some(player) if player == viewpoint.seat => true,
        Some(player) if viewpoint.present.contains(&player) => false,
        _ => reader.may_act_for(viewpoint.seat, pc),
    }
}

pub fn has_an_open_roll(reader: Reader, pc: CardId) -> bool {
    let last = reader.get::<LastFaced>(pc, ());
    last.is_some_and(|last| last.open && last.night == reader.iteration())
}

/// A PC's ways to meet a problem, or a danger that has none yet.
pub fn ways_to_meet(
    reader: Reader,
    viewpoint: Viewpoint,
    pc: CardId,
    problem: Option<ProblemId>,
) -> Vec<Offer> {
    let stakes = Stakes::of(reader, viewpoint, pc, problem);
    let locked = problem.and_then(|id| reader.lock(id)).map(|lock| lock.attempt.band);
    let offer = |WayToFace { label, subject, die }| {
        let facing = Call::to("face").subject(subject).key("as", reader.card_name(pc));
        let offer = facing.complete(label);
        match (die, locked) {
            (Some(die), _) => {
                let means = stakes.what_earns(die).map(|means| format!("{means}: "));
                let note = means.unwrap_or_default() + &stakes.of_rolling(die);
                Offer { dice: die.to_string(), ..offer.noting(note) }
            }
            (None, Some(band)) => stakes.settling_for(band, offer),
            (None, None) => offer,
        }
    };
    reader.ways_to_meet(problem, "").into_iter().map(offer).collect()
}

/// An offer that lands on this roll as it stands, or on none.
pub fn aimed_at(reader: Reader, roll: RollId, offer: Offer) -> Offer {
    let target = Target { iteration: reader.iteration(), rolls: vec![roll], ..Target::default() };
    Offer { target: targets::encode(&target, true), ..offer }
}

/// The task's own outcome, with whom it kills and hurts.
pub fn usual_offer(reader: Reader, pack: &Pack, roll: RollId) -> Option<Offer> {
    let usual = usual_outcome(reader, pack, roll)?;
    let mut tolls = Vec::new();
    for beat in &usual.casualties {
        let fate = if matches!(beat.what, Happened::Died(_)) { "dies" } else { "is hurt" };
        tolls.push(format!("{} {fate}", reader.card_name(beat.who)));
    }
    let victims = usual.unstopped.iter().flat_map(|event| &event.killed);
    tolls.extend(victims.map(|victim| format!("{} dies", reader.card_name(*victim))));

    let call = Call::to("outcome").key("usual", "yes").key("for", reader.card_name(roll.pc));
    let offer = if tolls.is_empty() {
        call.complete(usual.words).noting("the game's own outcome")
    } else {
        let note = format!("the game's own outcome: {}", usual.words);
        call.complete(listed(tolls, "and")).noting(note)
    };
    let kills_the_pc = |beat: &Beat| beat.who == roll.pc && matches!(beat.what, Happened::Died(_));
    let fatal = usual.casualties.iter().any(kills_the_pc);
    Some(aimed_at(reader, roll, Offer { fatal, ..offer }))
}
