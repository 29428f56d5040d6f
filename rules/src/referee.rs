//! Deciding an act together with all that the hub then does of its own accord.

use crate::act::{self, Actor, Command, Decision, Pace, Refusal};
use crate::dice::Dice;
use crate::hard_night::{NightReport, Runner, WholeTruth};
use crate::model::{Hours, Layer, Night, Time};
use crate::pack::Pack;
use crate::queries::HardNightQueries;
use crate::table::{Reader, Shelf, Table};

/// What a hard night adds to an act.
#[derive(Debug, Default)]
pub struct Aftermath {
    pub night_reports: Vec<(Time, NightReport)>,
    /// At sunrise.
    pub truth: Option<WholeTruth>,
}

pub type Refereed<Outcome> = (Decision<Outcome>, Aftermath);

/// Decides a command, and changes nothing. With no `dice` it is a preview, which stops with
/// [`NeedsDice`](act::Denial::NeedsDice) before it would see a die or look under the seal.
pub fn decide<C: Command>(
    table: &Table,
    pack: &Pack,
    actor: Actor,
    dice: Option<&dyn Dice>,
    command: C,
) -> Result<Refereed<C::Outcome>, Refusal<C::Objection>> {
    let pace = command.pace();
    let before = table.public();
    let Some((dice, hours)) = dice.zip(pack.night.as_ref()) else {
        return Ok((act::decide(table, pack, actor, dice, command)?, Aftermath::default()));
    };
    if is_a_hard_night_running(before) && pace == Pace::RunOutFirst {
        return end_a_hard_night(table, pack, hours, actor, dice, command);
    }

    let mut decision = act::decide(table, pack, actor, Some(dice), command)?;
    let mut aftermath = Aftermath::default();
    let sets_a_rule = decision.draft.touches(|shelf| shelf == Shelf::HouseRules);
    if decision.layer != Layer::Table || !(before.is_hard_night() || sets_a_rule) {
        return Ok((decision, aftermath));
    }

    let mut scratch = table.clone();
    scratch.apply(decision.draft.clone());
    if is_a_hard_night_running(scratch.public()) {
        let mut hard_night = Runner::new(scratch, pack, hours, dice, actor.seat);
        hard_night.run(pace)?;
        aftermath.night_reports = hard_night.night_reports;
        decision.draft.extend(hard_night.draft);
    }
    Ok((decision, aftermath))
}

fn is_a_hard_night_running(reader: Reader) -> bool {
    reader.is_hard_night() && !reader.the::<Night>().sun_has_risen
}

/// The night runs out first, so that it is kept with all of its dead.
fn end_a_hard_night<C: Command>(
    table: &Table,
    pack: &Pack,
    hours: &Hours,
    actor: Actor,
    dice: &dyn Dice,
    command: C,
) -> Result<Refereed<C::Outcome>, Refusal<C::Objection>> {
    let mut hard_night = Runner::new(table.clone(), pack, hours, dice, actor.seat);
    hard_night.run(Pace::RunOut)?;

    let Decision { layer, draft, outcome } =
        act::decide(hard_night.table(), pack, actor, Some(dice), command)?;
    hard_night.apply(draft);

    let truth = if hard_night.table().public().the::<Night>().sun_has_risen {
        Some(hard_night.whole_truth()?)
    } else {
        hard_night.run(Pace::Follow)?;
        None
    };
    let aftermath = Aftermath { night_reports: hard_night.night_reports, truth };
    Ok((Decision { layer, draft: hard_night.draft, outcome }, aftermath))
}
