//! An attack that falls due where a PC stands is put before them, with what can be faced there.
//!
//! With no GM, a town's secrets lie under the seal, where nobody reads them. To *bring out* a sealed
//! record is to give it a public copy, which `self.opening` does. `self.truth` reads both sides.

use super::{Perceived, Witnessing};
use crate::act::Denial;
use crate::model::{CardId, Clue, Kind, Occurrence, Peril, Problem, ProblemId, Watch};
use crate::names::{fold, free_name};
use crate::queries::{CardQueries, HardNightQueries, NightQueries};
use crate::secrets::disclose::opening::NamedCard;

impl Witnessing<'_, '_> {
    /// Puts the first attack that is due where a PC stands before them, unless it is there already.
    pub fn meet_what_is_due(&mut self) -> Result<(), Denial> {
        let reader = self.act.actor_view;
        let watch = reader.watch();
        for (event, at) in self.due().filter(|(event, _)| event.has_victims()) {
            let pcs = self.pcs_at(at);
            // Its id on the table, if an earlier night has brought it out.
            let public_id = self.known_as(event);
            if pcs.is_empty() || watch.perils.iter().any(|peril| Some(peril.event) == public_id) {
                continue;
            }
            let Some(shown_id) = self.show(event, at)? else { continue };

            let monster = self.bring_monster(event)?;
            let mut problems = self.bring_remedies(event, at);
            if problems.is_empty()
                && let Some((monster, name)) = &monster
            {
                problems.push(self.last_stand(*monster, name, at));
            }
            self.notice_clues(&problems)?;

            let peril = Peril {
                event: shown_id,
                time: self.now,
                at,
                monster: monster.map(|(id, _)| id),
                problems,
                is_foreseen: public_id.is_some(),
            };
            self.act
                .amend::<Watch>(reader.iteration(), (), |watch| watch.perils.push(peril.clone()));
            self.perceived.insert(0, Perceived::Meets { pcs, peril });
            break;
        }
        Ok(())
    }

    /// Brings out an event's doer, if that is a monster.
    fn bring_monster(&mut self, event: &Occurrence) -> Result<Option<NamedCard>, Denial> {
        let doer = event.causes.by.unwrap_or(event.id.card);
        let is_a_monster =
            self.truth.view().card(doer).is_some_and(|card| card.kind() == Kind::Wolf);
        if is_a_monster { self.opening.bring_card(self.act, doer) } else { Ok(None) }
    }

    /// Brings out the problems that would stop an event, and can be faced at its place.
    fn bring_remedies(&mut self, event: &Occurrence, at: CardId) -> Vec<ProblemId> {
        let truth = self.truth.view();
        let is_here = |id: &ProblemId| {
            truth
                .get::<Problem>(*id, ())
                .is_some_and(|problem| problem.at.is_none_or(|there| there == at))
        };
        let remedies = event.causes.remedies().filter(is_here);
        remedies.map(|id| self.opening.bring_problem(self.act, id)).collect()
    }

    /// Brings out the clues that are seen on meeting these problems.
    fn notice_clues(&mut self, problems: &[ProblemId]) -> Result<(), Denial> {
        for (number, clue) in self.opening.seal.under::<Clue>(()) {
            if clue.met_at.is_some_and(|id| problems.contains(&self.opening.public_problem(id))) {
                self.opening.bring_clue(self.act, number, clue)?;
                self.perceived.push(Perceived::Notices(clue.text.clone()));
            }
        }
        Ok(())
    }

    /// A fight, for an attack that has no problem of its own there. Only killing the monster stops it.
    fn last_stand(&mut self, monster: CardId, called: &str, at: CardId) -> ProblemId {
        const TEXT: &str = "only its death will stop it";
        let table = self.act.actor_view.table;
        let is_this_stand = |problem: &Problem| {
            problem.is_from_the_pack
                && problem.against == Some(monster)
                && problem.at == Some(at)
                && problem.text == TEXT
        };
        if let Some((id, ..)) = table.all::<Problem>().find(|(.., problem)| is_this_stand(problem))
        {
            return id;
        }

        let is_taken = |name: &str| table.named::<Problem>(&fold(name)).next().is_some();
        let deadly_task = self.act.pack.tasks.iter().find(|(_, task)| !task.slays.is_empty());
        let stand = Problem {
            name: free_name(&format!("Stand against {called}"), is_taken),
            text: TEXT.into(),
            task: deadly_task.map(|(key, _)| key.clone()).unwrap_or_default(),
            against: Some(monster),
            at: Some(at),
            is_from_the_pack: true,
            ..Problem::default()
        };
        let id = ProblemId(self.act.next_number::<Problem>(()));
        self.act.put(id, (), stand);
        id
    }
}
