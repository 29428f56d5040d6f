//! The rolls that wait for a seat: to be made, bettered, or given an outcome.

use crate::language::Viewpoint;
use crate::view::stakes::Stakes;
use crate::view::{offers, pending, rolls};
use garou_protocol::{Line, Offer, PcStatus, Pending};
use garou_rules::act::RollId;
use garou_rules::model::{Attempt, Band, CardId, Layer, ProblemId};
use garou_rules::queries::{
    CardQueries, DangerQueries, HardNightQueries, NightQueries, ProblemQueries, SeatQueries,
};
use garou_rules::table::Reader;
use garou_wording::words::{
    AttemptWords, Call, CardWords, Noted, OccurrenceWords, ProblemWords, name, words,
};

/// So many traits come before the way to close a roll, which is then among a screen's three moves.
const TRAITS_IN_SIGHT: usize = 2;

/// A danger that is upon a PC waits for their die, and so does the roll that their route has stopped at.
pub fn to_make(reader: Reader, viewpoint: Viewpoint) -> Vec<Pending> {
    let reader = reader.audience_of(Layer::Table);
    if reader.is_hard_night() {
        return Vec::new();
    }
    let pcs = reader.pcs().map(|(pc, _)| pc.id);
    pcs.filter(|pc| rolls::chooses_for(reader, viewpoint, *pc))
        .filter_map(|pc| to_make_for(reader, viewpoint, pc))
        .collect()
}

fn to_make_for(reader: Reader, viewpoint: Viewpoint, pc: CardId) -> Option<Pending> {
    let hours = reader.hours()?;
    let waiting = |time, problem: Option<ProblemId>, what: Line| {
        let about = format!(":{pc}:{}:{}", hours.minute_index(time), problem.map_or(0, |id| id.0));
        let text = words![reader.card_span(pc), what];
        let peril = pending::new("peril", about, reader.iteration().0.into(), text);
        Pending { card: Some(pc.to_string()), ..peril }
    };
    if let Some(roll) = reader.awaited_roll(pc) {
        let what = words![" comes to ", name(reader.problem_name(roll.problem))];
        let mut offers = rolls::ways_to_meet(reader, viewpoint, pc, Some(roll.problem));
        let planned = roll.die.to_string();
        offers.sort_by_key(|offer| offer.dice != planned);
        return Some(Pending { offers, ..waiting(roll.time, Some(roll.problem), what) });
    }
    let threat = reader.threats_to(pc).into_iter().next()?;
    let what = words![" has a roll to make: ", threat.event.titled(reader)];
    let offers = rolls::ways_to_meet(reader, viewpoint, pc, threat.problem);
    Some(Pending { offers, ..waiting(threat.event.time, threat.problem, what) })
}

/// Whether this seat says what comes of a PC's roll: the GM, or with none its own player.
fn tells_outcomes(reader: Reader, viewpoint: Viewpoint, pc: CardId) -> bool {
    match reader.gm() {
        Some(gm) => gm == viewpoint.seat,
        None => rolls::chooses_for(reader, viewpoint, pc),
    }
}

fn saying_the_outcome(reader: Reader, roll: RollId, label: &str) -> Offer {
    let outcome = Call::to("outcome").key("for", reader.card_name(roll.pc));
    rolls::aimed_at(reader, roll, outcome.partial(label).noting("in your own words"))
}

fn in_words(reader: Reader, roll: RollId) -> Option<Line> {
    let result = reader.get::<Attempt>(roll.problem, roll.filed)?.result();
    let problem = name(reader.problem_name(roll.problem));
    Some(words![reader.card_span(roll.pc), " on ", problem, "  ", result])
}

/// A roll that its player has kept still waits for its task's outcome.
pub fn kept(reader: Reader, viewpoint: Viewpoint) -> Vec<Pending> {
    let describe = |roll: RollId| {
        let usual = rolls::usual_offer(reader, viewpoint.pack, roll)?;
        let offers = vec![usual, saying_the_outcome(reader, roll, "say otherwise")];
        let about = format!(":{}:{}:kept", roll.pc, roll.problem.0);
        let kept = pending::new("roll", about, roll.filed.0.into(), in_words(reader, roll)?);
        Some(Pending { offers, card: Some(roll.pc.to_string()), ..kept })
    };
    let rolls = reader.last_faced().into_iter().map(|(pc, last)| RollId::of(pc, last));
    rolls
        .filter(|roll| !roll.open && tells_outcomes(reader, viewpoint, roll.pc))
        .filter_map(describe)
        .collect()
}

/// An open roll waits for its player and the GM. The newest waits for those who could lend to it too.
pub fn open(reader: Reader, viewpoint: Viewpoint, pcs: &[PcStatus]) -> Vec<Pending> {
    let is_gm = reader.gm() == Some(viewpoint.seat);
    let rolls = reader.last_faced().into_iter().map(|(pc, last)| RollId::of(pc, last));
    let open = rolls.filter(|roll| roll.open && !reader.audience_of(Layer::Table).is_dead(roll.pc));
    let describe = |(age, roll): (usize, RollId)| {
        let is_own = reader.player_of(roll.pc) == Some(viewpoint.seat);
        let mut offers = rerolls(reader, viewpoint, pcs, roll, age == 0);
        if is_own || is_gm {
            offers = with_ways_to_close(reader, viewpoint, roll, offers);
        }
        if offers.is_empty() {
            return None;
        }
        let kind = if is_own || is_gm { "roll" } else { "loan" };
        let about = format!(":{}:{}", roll.pc, roll.problem.0);
        let open = pending::new(kind, about, roll.filed.0.into(), in_words(reader, roll)?);
        Some(Pending { offers, card: Some(roll.pc.to_string()), may_put_away: !is_own, ..open })
    };
    open.enumerate().filter_map(describe).collect()
}

/// The traits that this seat could spend on a roll, those of the PC who rolled first.
fn rerolls(
    reader: Reader,
    viewpoint: Viewpoint,
    pcs: &[PcStatus],
    roll: RollId,
    takes_loans: bool,
) -> Vec<Offer> {
    let Some(open) = offers::rolls_to_better(reader).into_iter().find(|open| open.id == roll)
    else {
        return Vec::new();
    };
    let is_gm = reader.gm() == Some(viewpoint.seat);
    let roller = roll.pc.to_string();
    let may_spend = |pc: &&PcStatus| {
        if pc.card == roller {
            pc.mine || is_gm
        } else {
            pc.mine && takes_loans && offers::may_lend(reader, pc)
        }
    };
    let mut holders = Vec::from_iter(pcs.iter().filter(|pc| !pc.dead).filter(may_spend));
    holders.sort_by_key(|holder| holder.card != roller);

    let die = open.attempt.die;
    let stakes = Stakes::of(reader, viewpoint, roll.pc, Some(roll.problem));
    let note = format!("once a night; {}", stakes.of_rolling(die));
    let mut rerolls = Vec::new();
    for holder in holders {
        for unspent in holder.traits.iter().filter(|held| !held.spent).map(|held| &held.name) {
            let label = if holder.card == roller {
                format!("reroll the {die}: {unspent}")
            } else {
                format!("lend {unspent}: reroll {}'s {die}", reader.card_name(roll.pc))
            };
            rerolls.push(offers::reroll(reader, &holder.name, unspent, roll, label).noting(&note));
        }
    }
    rerolls
}

/// The GM thinks of the outcome first. A player thinks of their traits, unless the roll is won.
fn with_ways_to_close(
    reader: Reader,
    viewpoint: Viewpoint,
    roll: RollId,
    mut rerolls: Vec<Offer>,
) -> Vec<Offer> {
    let Some(attempt) = reader.get::<Attempt>(roll.problem, roll.filed) else { return rerolls };
    let stakes = Stakes::of(reader, viewpoint, roll.pc, Some(roll.problem));
    let keeping = Call::to("keep").key("for", reader.card_name(roll.pc)).complete("keep it");
    let keep = rolls::aimed_at(reader, roll, stakes.settling_for(attempt.band, keeping));
    let say = saying_the_outcome(reader, roll, "say what happens");
    let usual = Vec::from_iter(rolls::usual_offer(reader, viewpoint.pack, roll));

    let closings = match reader.gm() {
        Some(gm) if gm == viewpoint.seat => return [usual, vec![say, keep], rerolls].concat(),
        None if !reader.is_hard_night() => [usual, vec![keep, say]].concat(),
        _ => vec![keep],
    };
    let is_won = attempt.band >= Band::Acceptable && !closings[0].fatal;
    let ahead_of_closing = if is_won { 0 } else { rerolls.len().min(TRAITS_IN_SIGHT) };
    rerolls.splice(ahead_of_closing..ahead_of_closing, closings);
    rerolls
}
