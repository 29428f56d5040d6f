//! Playing on a table that is kept nowhere, such as a fork.

use crate::act::{Actor, Command, Decision, Ruling};
use crate::dice::Dice;
use crate::pack::Pack;
use crate::referee::decide;
use crate::secrets::gm_followup;
use crate::table::{Sight, Table};

/// Decides a command and makes it happen, with what follows from it behind the screen.
pub fn play<C: Command>(
    table: &mut Table,
    pack: &Pack,
    actor: Actor,
    dice: &dyn Dice,
    command: C,
) -> Ruling<C> {
    let (Decision { draft, outcome, .. }, _) = decide(table, pack, actor, Some(dice), command)?;
    let changes = table.apply(draft);
    let (followup, _) = gm_followup::after(table.reader(Sight::SCREEN), pack, &changes);
    table.apply(followup);
    Ok(outcome)
}
