//! Exact odds, for the lock, the dice and the traits at hand.

use garou_protocol::Line;
use garou_rules::model::{Attempt, Band, Named, Preparation, ProblemId};
use garou_rules::pack::Pack;
use garou_rules::queries::{NightQueries, ProblemQueries};
use garou_rules::table::Reader;
use garou_wording::words::{AttemptWords, ProblemWords, aside, heading, listed, words};

const FINAL: &str = "Final: no die rolls this again, but it can be avoided.";

/// The chance that every one of `throws` throws lands in these bands.
fn always(die: Preparation, throws: usize, lands: impl Fn(Band) -> bool) -> f64 {
    let faces = (1..=die.sides()).filter(|face| lands(Band::of(*face))).count();
    (faces as f64 / f64::from(die.sides())).powi(throws as i32)
}

/// The chance of a good outcome from these dice in turn, rerolling with `traits` traits each time.
fn good(dice: &[Preparation], traits: usize) -> f64 {
    1.0 - dice.iter().map(|die| always(*die, traits + 1, |band| band < Band::Good)).product::<f64>()
}

/// The chance of an acceptable outcome or better, rerolling with `traits` traits.
pub fn of_winning(die: Preparation, traits: usize) -> f64 {
    1.0 - always(die, traits + 1, |band| band < Band::Acceptable)
}

fn percent(chance: f64) -> String {
    // Halves round up, as people expect; the formatter would round them to even.
    format!("{:.1} %", (chance * 1000.0).round() / 10.0)
}

/// How a roll ends for somebody who spends `traits` traits until it is good, against any band that
/// holds `now`. The shares add up to 100.
fn shares(die: Preparation, traits: usize, now: Option<Band>) -> String {
    let name = |band: Band| match now {
        _ if band == Band::Good => "good",
        Some(now) if band > now => "better",
        Some(now) if band == now => "the same",
        Some(_) => "worse",
        None if band == Band::Acceptable => "acceptable",
        None => "bad or terrible",
    };
    let to_the_last_throw = always(die, traits, |band| band < Band::Good);
    let mut shares = vec![("good", good(&[die], traits))];
    for band in [Band::Acceptable, Band::Bad, Band::Terrible] {
        let chance = to_the_last_throw * always(die, 1, |other| other == band);
        match shares.last_mut() {
            Some((last, share)) if *last == name(band) => *share += chance,
            _ if chance > 0.0 => shares.push((name(band), chance)),
            _ => {}
        }
    }

    // What rounding loses or gains goes to a share that is neither the hope nor the risk.
    let rounded: f64 = shares.iter().map(|(_, share)| (share * 1000.0).round() / 1000.0).sum();
    if let Some((_, second)) = shares.get_mut(1) {
        *second = (*second * 1000.0).round() / 1000.0 + 1.0 - rounded;
    }
    Vec::from_iter(shares.iter().map(|(name, share)| format!("{name} {}", percent(*share))))
        .join(", ")
}

/// One line, for the box that shows while a problem is being typed.
pub fn in_brief(reader: Reader, problem: ProblemId) -> Option<Line> {
    let lock = reader.lock(problem)?;
    let dice = reader.open_dice(problem);
    let Some(best) = dice.last() else {
        return Some(words![aside(FINAL)]);
    };
    let when = if lock.iteration == reader.iteration() { " after the loop" } else { "" };
    let dice = listed(dice.iter().map(Preparation::to_string), "or");
    let shares = shares(*best, 0, Some(lock.attempt.band));
    Some(words![aside(format!("A {dice} rolls again{when}. {best}: {shares}"))])
}

/// What one more trait would do for the newest open roll, of this problem or of any.
fn of_the_open_roll(reader: Reader, problem: Option<ProblemId>) -> Option<Line> {
    let (_, last) = reader.last_faced().into_iter().find(|(_, last)| {
        last.open && problem.is_none_or(|id| reader.same_problem(last.problem) == id)
    })?;
    let attempt = reader.table.get::<Attempt>(last.problem, last.filed)?;
    let reroll = shares(attempt.die, 0, Some(attempt.band));
    Some(words!["The open roll is ", attempt.result(), ". One reroll: ", reroll])
}

/// A line for the bare die, and one for each number of traits that can be spent on it.
fn of_a_die(die: Preparation, most_traits: usize, locked: Option<Band>) -> Vec<Line> {
    let most_traits = if die == Preparation::Unprepared { 0 } else { most_traits };
    let line = |traits| {
        let label = match traits {
            0 => format!("{die}"),
            1 => format!("  {die} with 1 trait"),
            _ => format!("  {die} with {traits} traits"),
        };
        words![label, ": ", shares(die, traits, locked)]
    };
    (0..=most_traits).map(line).collect()
}

/// The odds of a problem, or of a new one.
pub fn lines(
    reader: Reader,
    pack: &Pack,
    problem: Option<ProblemId>,
    traits_left: usize,
) -> Vec<Line> {
    let lock = problem.and_then(|id| reader.lock(id));
    let dice = problem.map_or(Preparation::ALL.to_vec(), |id| reader.open_dice(id));
    let was_rolled_tonight = lock.is_some_and(|lock| lock.iteration == reader.iteration());
    let title = problem.map_or("A new problem".into(), |id| {
        format!("{}: {}", reader.problem_name(id), reader.lock_in_brief(id))
    });

    let mut lines = vec![heading(title)];
    lines.extend(of_the_open_roll(reader, problem));
    if dice.is_empty() {
        lines.push(words![FINAL]);
    } else if was_rolled_tonight {
        lines.push(words![aside("It has been rolled tonight, so these are for a later night.")]);
    }

    let most_traits = if was_rolled_tonight {
        // After the loop every trait is back.
        traits_left.max(pack.traits)
    } else if problem.is_none() {
        // The game's own figures use one.
        traits_left.max(1)
    } else {
        traits_left
    };
    for die in &dice {
        lines.extend(of_a_die(*die, most_traits, lock.map(|lock| lock.attempt.band)));
    }
    if most_traits > 0 && dice.iter().any(|die| *die != Preparation::Unprepared) {
        let how = "Traits are spent until the result is good, and the last one stands.";
        lines.push(words![aside(how)]);
    }

    let ladder = [Preparation::Prepared, Preparation::WellPrepared];
    if ladder.iter().all(|die| dice.contains(die)) {
        let bare = percent(good(&ladder, 0));
        let helped = percent(good(&ladder, 1));
        lines.push(words![
            "d6, then d8 on a later night if needed: ",
            format!("good {bare}; with 1 trait each time {helped}")
        ]);
    }
    lines
}
