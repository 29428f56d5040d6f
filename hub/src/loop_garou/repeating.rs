//! Don't replay what is unchanged: `same` skips it, and `avoid` stays away from it.

use super::clock::Moment;
use super::{Attempt, Beat, Death, Happened, ProblemId};
use crate::cards::CardRef;
use crate::table::Reader;
use crate::verb::{Field, Ruling, Takes, Turn, Verb, refuse};
use crate::words::{aside, name, words};

pub const SAME: Verb = Verb::new("same", same)
    .about("Replays a PC's last night with no dice, up to the time when it differs")
    .example("same Anne until=22:00")
    .fields(&[
        Field::subject("PC", "PC", Takes::PC).optional(),
        Field::key("until", "HH:MM", "Stop before", Takes::Time),
    ])
    .at_night();

pub const AVOID: Verb = Verb::new("avoid", avoid)
    .about("Stays away from a problem in this iteration; its lock is kept")
    .example("avoid millrace")
    .fields(&[Field::subject("PROBLEM", "Problem", Takes::Problem), Field::AS])
    .at_night();

fn is_avoided(see: Reader, problem: ProblemId) -> bool {
    let mut beats = see.table.under::<Beat>(see.iteration()).rev();
    let last = beats.find_map(|(_, beat)| match beat.what {
        Happened::Avoided(id) if see.same_problem(id) == problem => Some(true),
        Happened::Faced(id) if see.same_problem(id) == problem => Some(false),
        _ => None,
    });
    last.unwrap_or(false)
}

fn avoid(turn: &mut Turn) -> Ruling {
    let (problem, moment, see) = (turn.problem_called(turn.subject())?, turn.moment()?, turn.see());
    let called = see.problem_name(problem);
    if see.attempts(problem).iter().any(|(iteration, _)| *iteration == see.iteration()) {
        refuse!(
            "{called} has been faced tonight, so it is too late to stay away. Avoid it after the loop."
        );
    }
    if is_avoided(see, problem) {
        refuse!("{called} is being avoided already. \"face {called}\" meets it after all.");
    }
    let last_facer = see
        .attempts(problem)
        .last()
        .and_then(|(_, attempt)| see.card(attempt.pc))
        .filter(|_| turn.is_gm());
    let pc = turn.acting_pc().or_else(|refusal| last_facer.ok_or(refusal))?;
    turn.beat(moment, pc.id, None, Happened::Avoided(problem));
    turn.tell(words![turn.unless_own(pc), "stays away from ", name(called), " tonight"]);
    Ok(())
}

fn same(turn: &mut Turn) -> Ruling {
    let pc = match turn.card_in(Field::SUBJECT)? {
        Some(pc) => pc,
        None => turn.acting_pc()?,
    };
    turn.require_playable(pc)?;
    let (see, hours, tonight) = (turn.see(), turn.hours(), turn.tonight()?);
    let Some(last) = tonight.previous() else {
        refuse!("This is the first iteration, so there is no last night to repeat.")
    };
    turn.require_alive(pc, "repeat nothing")?;
    let until =
        turn.field("until").map(|_| turn.moment_in("until")).transpose()?.map(|moment| moment.time);

    let own = |iteration| {
        see.table
            .under::<Beat>(iteration)
            .map(|(_, beat)| beat)
            .filter(|beat| beat.who == pc.id || beat.at == Some(pc.id))
    };
    let reached = own(tonight)
        .filter(|beat| !matches!(beat.what, Happened::Avoided(_)))
        .map(|beat| hours.place(beat.time))
        .max();
    let mut beats: Vec<&Beat> =
        own(last).filter(|beat| !own(tonight).any(|done| done == *beat)).collect();
    beats.retain(|beat| reached.is_none_or(|reached| hours.place(beat.time) >= reached));
    beats.retain(|beat| until.is_none_or(|until| hours.place(beat.time) < hours.place(until)));
    beats.sort_by_key(|beat| hours.place(beat.time));

    turn.tell(words![
        "replays ",
        pc.span(),
        "'s last night",
        until.map(|until| format!(" until {until}")),
        aside(", with no dice")
    ]);
    if beats.is_empty() {
        turn.draft.detail(words![aside("Nothing on record happens in that time.")]);
    }
    for beat in beats {
        if let Some(difference) =
            replay(turn, pc, beat, Moment { iteration: tonight, time: beat.time })
        {
            turn.draft.detail(words![
                aside(format!("{}  ", beat.time)),
                difference,
                ", so the night differs from here"
            ]);
            break;
        }
        if matches!(beat.what, Happened::Died(_)) {
            break;
        }
    }
    Ok(())
}

/// Lives one beat again, or says why tonight has parted from it.
fn replay(turn: &mut Turn, pc: CardRef, beat: &Beat, moment: Moment) -> Option<String> {
    let (see, last) = (turn.see(), moment.iteration.previous()?);
    let when = aside(format!("{}  ", beat.time));
    if let Happened::Faced(faced) = beat.what {
        let problem = see.same_problem(faced);
        let (called, lock, then) =
            (see.problem_name(problem), see.lock(problem)?, see.attempt_in(faced, last)?);
        if is_avoided(see, problem) {
            return Some(format!("{called} is being avoided"));
        }
        if lock.attempt.band != then.band {
            return Some(format!("{called} now ends {}", lock.attempt.band.name()));
        }
        turn.rely_on_problem(problem);
        let attempt =
            Attempt { pc: pc.id, time: beat.time, die: lock.attempt.die, ..Attempt::default() };
        let result = turn.repeat_lock(problem, lock, attempt, moment);
        turn.draft.detail(words![when, name(called), ": ", result]);
        return None;
    }
    turn.draft.detail(words![when, beat.worded(see, last)]);
    match (&beat.what, beat.at) {
        (Happened::Moved, Some(place)) => turn.go(beat.who, place, moment),
        (Happened::Hurt(_) | Happened::Bitten, _) => turn.harm(pc.id, moment, beat.what.clone()),
        (Happened::Died(_), _) => {
            turn.die(pc, moment.iteration, see.table.get::<Death>(pc.id, last)?.clone())
        }
        _ => _ = turn.beat(moment, pc.id, beat.at, beat.what.clone()),
    }
    None
}
