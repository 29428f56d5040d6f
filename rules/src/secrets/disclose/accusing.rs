//! Naming every monster at once, and the whole truth at sunrise.

use super::opening::Opening;
use super::under_the_seal;
use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Ruling, tonight};
use crate::model::{CardId, CardLine, Deal, Identity, Kind, Possibility, Rule, Watch};
use crate::queries::{HardNightQueries, NightQueries};
use crate::table::ForGood;

/// Each monster with its person. Its outcome is whether all of it is right, and nothing is missing.
pub struct Accuse {
    pub names: Vec<(CardId, CardId)>,
}

#[derive(Debug)]
pub struct AccusedTonight;

impl Command for Accuse {
    type Outcome = bool;
    type Objection = AccusedTonight;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.require_rule(Rule::HardNight)?;
        let reader = act.audience_view();
        let tonight = tonight(act)?;
        for (monster, person) in &self.names {
            act.card(*monster, &[Kind::Wolf])?;
            act.card(*person, Kind::PEOPLE)?;
        }
        if reader.watch().has_accused {
            return Err(Own(AccusedTonight));
        }
        let sealed = under_the_seal(act)?.into_iter().flat_map(|seal| seal.all::<Identity>());
        let truth =
            Vec::from_iter(sealed.map(|(monster, (), identity)| (monster, identity.person)));
        let is_known = |monster| reader.table.get::<Identity>(monster, ()).is_some();
        let is_right = self.names.iter().all(|pair| truth.contains(pair))
            && truth
                .iter()
                .all(|pair @ (monster, _)| self.names.contains(pair) || is_known(*monster));
        act.draft.for_good = Some(ForGood::SealSeen);
        act.amend::<Watch>(tonight, (), |watch| watch.has_accused = true);
        if !is_right {
            return Ok(false);
        }
        for (monster, person) in self.names {
            if !is_known(monster) {
                act.put(monster, (), Identity { person, since: tonight });
            }
        }
        Ok(true)
    }
}

/// Brings out every monster that is still hidden, so that [`unmask_all`] finds it on the table.
pub(crate) fn bring_out_the_monsters(act: &mut ActContext) -> Result<(), Denial> {
    let Some(seal) = under_the_seal(act)? else { return Ok(()) };
    let mut opening = Opening::of(seal);
    for (monster, ..) in seal.all::<Deal>() {
        opening.bring_card(act, monster)?;
    }
    Ok(())
}

/// Unmasks them all, and returns what each suspect still had to hide.
pub(crate) fn unmask_all(act: &mut ActContext) -> Result<Vec<(CardId, String)>, Denial> {
    let Some(seal) = under_the_seal(act)? else { return Ok(Vec::new()) };
    let reader = act.actor_view;
    act.draft.for_good = Some(ForGood::SealSeen);
    for (monster, (), identity) in seal.all::<Identity>() {
        if reader.table.get::<Deal>(monster, ()).is_some()
            && reader.table.get::<Identity>(monster, ()).is_none()
        {
            act.put(monster, (), Identity { since: reader.iteration(), ..identity.clone() });
        }
    }
    let mut opening = Opening::of(seal);
    let mut secrets = Vec::new();
    for (card, number, line) in seal.all::<CardLine>() {
        let is_suspect =
            reader.table.all::<Deal>().any(|(.., deal)| deal.candidates.contains(&card));
        if is_suspect && seal.get::<Possibility>(card, number).is_none() {
            opening.bring_line(act, card, number, "")?;
            secrets.push((card, line.text.clone()));
        }
    }
    Ok(secrets)
}
