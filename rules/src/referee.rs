//! Deciding an act together with all that the hub then does of its own accord.

use crate::act::{self, Actor, Command, Decision, Refusal};
use crate::dice::Dice;
use crate::model::{Layer, Night, Time};
use crate::pack::Pack;
use crate::queries::HardNightQueries;
use crate::table::{Shelf, Table};
use crate::vigil::{Tiding, Vigil, WholeTruth};

/// What a hard night adds to an act.
#[derive(Debug, Default)]
pub struct Aftermath {
    pub tidings: Vec<(Time, Tiding)>,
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
    let (pace, before) = (command.pace(), table.public());
    let (mut decision, mut aftermath) =
        (act::decide(table, pack, actor, dice, command)?, Aftermath::default());
    let sets_a_rule =
        decision.draft.writes.iter().any(|(_, key, _)| key.shelf == Shelf::HouseRules);
    let may_run = decision.layer == Layer::Table && (before.is_hard_night() || sets_a_rule);
    let Some((dice, hours)) = dice.zip(pack.night.as_ref()).filter(|_| may_run) else {
        return Ok((decision, aftermath));
    };
    let mut scratch = table.clone();
    scratch.apply(decision.draft.clone());
    let (had_risen, has_risen) =
        (before.the::<Night>().sun_has_risen, scratch.public().the::<Night>().sun_has_risen);
    if scratch.public().is_hard_night() && !(had_risen && has_risen) {
        let mut vigil = Vigil::new(scratch, pack, hours, dice, actor.seat);
        vigil.run(pace)?;
        aftermath.truth = has_risen.then(|| vigil.whole_truth()).transpose()?;
        aftermath.tidings = vigil.tidings;
        decision.draft.extend(vigil.draft);
    }
    Ok((decision, aftermath))
}
