//! On a hard night a problem is faced on the spot, with the die that has been earned.

use super::{Face, Facing};
use crate::act::hard_night::{at_leisure, on_their_feet, require, require_company};
use crate::act::{ActContext, Denial, Hindrance, hours};

use crate::model::{Band, Problem};
use crate::names::fold;
use crate::queries::{HardNightQueries, NightQueries, ProblemQueries};

/// Refuses a facing that has not been earned, and fills in its die, its helper and what it needs.
pub(super) fn as_earned(face: Face, act: &mut ActContext) -> Result<Face, Denial> {
    let reader = act.audience_view();
    let pc = face.pc;
    require(face.time.is_none(), Hindrance::NotBySayingSo)?;
    let footing = on_their_feet(act, pc)?;
    require(footing.time == reader.time(hours(act)?), Hindrance::Ahead(pc))?;
    for helper in &face.helpers {
        require_company(act, footing, *helper)?;
        require(!reader.is_a_newcomer(*helper), Hindrance::Newcomer(*helper))?;
    }

    let id = match &face.problem {
        Facing::Known(id) => Some(reader.same_problem(*id)),
        Facing::New(name) => reader.table.named::<Problem>(&fold(name)).next(),
    };
    let posed = id.and_then(|id| Some((id, reader.get::<Problem>(id, ())?)));
    let is_the_peril =
        reader.peril_of(pc).zip(id).is_some_and(|(peril, id)| peril.problems.contains(&id));
    if !is_the_peril {
        at_leisure(act, pc)?;
    }
    match posed.filter(|(_, problem)| problem.is_from_the_pack) {
        Some((id, problem)) => {
            require(reader.is_listed(id, problem), Hindrance::Unheard)?;
            require(!is_reworded(&face, problem), Hindrance::ThePacksOwn)?;
            if let Some(there) = problem.at.filter(|there| *there != footing.place) {
                return Err(Denial::HardNight(Hindrance::NotAt { pc, place: there }));
            }
            require(is_the_peril || problem.against.is_none(), Hindrance::NotYet(id))?;
        }
        None => require(face.against.is_none(), Hindrance::NotBySayingSo)?,
    }

    let mut edges = reader.edges(pc, id);
    let lock = id.and_then(|id| reader.lock(id));
    let die = face.die.unwrap_or_else(|| reader.die_at_hand(pc, id));
    let won =
        lock.filter(|lock| lock.attempt.band >= Band::Acceptable).map(|lock| lock.attempt.die);
    let least = posed.and_then(|(_, problem)| problem.least);
    let wanted = won.into_iter().chain(least).fold(die, Ord::max);
    require(wanted <= edges.die(), Hindrance::NotEarned { pc, problem: id, wanted })?;

    // A rehearsal should miss a thing only if the die depended on it.
    let thing = edges.thing.take();
    let needs = if edges.die() < die { Vec::from_iter(thing) } else { Vec::new() };
    let helpers = if face.helpers.is_empty() { Vec::from_iter(edges.helper) } else { face.helpers };
    Ok(Face { die: Some(die), helpers, needs, is_earned: true, ..face })
}

/// Whether a facing gives a problem another task, place or foe than it has.
fn is_reworded(face: &Face, problem: &Problem) -> bool {
    face.task.as_ref().is_some_and(|task| *task != problem.task)
        || face.at.is_some_and(|at| Some(at) != problem.at)
        || face.against.is_some_and(|foe| Some(foe) != problem.against)
}
