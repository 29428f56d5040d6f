//! On a hard night the band decides, by the task's outcomes.

use super::{NightReport, Runner};
use crate::act::{ActContext, Denial};
use crate::loop_garou::beats::record_beat;
use crate::loop_garou::locks::add_to_the_lock;
use crate::model::{
    Again, Attempt, Beat, CardId, Happened, LastFaced, Pc, Problem, ProblemId, Time, Watch,
};
use crate::queries::{CardQueries, HardNightQueries, NightQueries, ProblemQueries};
use crate::table::Reader;

/// A problem that has been faced this minute, and whose outcome has not been carried out.
struct Unsettled {
    /// The number of its beat.
    beat: u32,
    time: Time,
    pc: CardId,
    id: ProblemId,
    problem: Problem,
    attempt: Attempt,
    /// While traits can still reroll it.
    open: Option<LastFaced>,
}

impl Runner<'_> {
    /// Carries out each facing that has closed, or with `closing` each one. Returns false while a
    /// life hangs on a roll that a trait could still change.
    pub(super) fn carry_out_outcomes(&mut self, closing: bool) -> Result<bool, Denial> {
        let mut is_decided = true;
        for beat in self.unsettled_beats() {
            let reader = self.reader();
            let Some(facing) = Unsettled::at(reader, beat) else { continue };
            let Unsettled { time, pc, id: problem, .. } = facing;
            let band = facing.attempt.band;
            let is_fatal = reader.is_fatal(self.pack, problem, band);
            if facing.open.is_some() && !closing && (!is_fatal || has_a_trait_left(reader, pc)) {
                is_decided &= !is_fatal;
                continue;
            }

            let dead = self.step(|act, _| Ok(facing.settle(act)))?;
            if !dead.is_empty() {
                self.halt(&dead);
                self.night_reports.push((time, NightReport::Outcome { pc, problem, band, dead }));
            }
        }
        Ok(is_decided)
    }

    /// The numbers of this minute's facings whose outcomes have not been carried out.
    fn unsettled_beats(&self) -> Vec<u32> {
        let reader = self.reader();
        let now = self.now();
        let settled = reader.watch().settled;
        let facings = reader
            .table
            .under::<Beat>(reader.iteration())
            .filter(|(_, beat)| beat.time == now && matches!(beat.what, Happened::Faced(_)));
        facings.map(|(number, _)| number).filter(|number| !settled.contains(number)).collect()
    }
}

impl Unsettled {
    fn at(reader: Reader, number: u32) -> Option<Self> {
        let tonight = reader.iteration();
        let beat = reader.table.get::<Beat>(tonight, number)?;
        let Happened::Faced(id) = beat.what else { return None };
        let last = reader.get::<LastFaced>(beat.who, ());
        Some(Self {
            beat: number,
            time: beat.time,
            pc: beat.who,
            id,
            problem: reader.get::<Problem>(id, ())?.clone(),
            attempt: reader.attempt_in(id, tonight)?.clone(),
            open: last
                .filter(|last| last.open && last.problem == id && last.night == tonight)
                .cloned(),
        })
    }

    /// Closes the roll with its task's words for the band, and returns whom that kills.
    fn settle(&self, act: &mut ActContext) -> Vec<CardId> {
        let tonight = act.actor_view.iteration();
        let band = self.attempt.band;
        let task = act.pack.tasks.get(&self.problem.task);
        if let Some(last) = &self.open {
            act.put(self.pc, (), LastFaced { open: false, ..last.clone() });
        }
        let words = task.map_or("", |task| task.outcome(band));
        if self.attempt.outcome.is_empty() && !words.is_empty() {
            act.put(self.id, tonight, Attempt { outcome: words.into(), ..self.attempt.clone() });
        }
        act.amend::<Watch>(tonight, (), |watch| watch.settled.push(self.beat));

        let mut dead = Vec::new();
        let Some(task) = task else { return dead };
        if let Some(foe) = self.problem.against
            && self.problem.is_from_the_pack
            && task.slays.contains(&band)
        {
            dead.extend(self.kill(act, foe, Some(self.pc)));
        }
        if task.kills.contains(&band) {
            dead.extend(self.kill(act, self.pc, self.problem.against));
        }
        dead
    }

    /// Makes a death a part of the lock. Returns the victim, unless they were gone already.
    fn kill(&self, act: &mut ActContext, victim: CardId, by: Option<CardId>) -> Option<CardId> {
        let reader = act.actor_view;
        if reader.card(victim).is_none() || reader.is_dead(victim) {
            return None;
        }
        let at = reader.standing_at(self.pc, self.time);
        let death = Beat::new(self.time, victim, at, Happened::Died(self.problem.name.clone()));
        let death = Beat { by, beside: Some(self.pc), again: Again::Lock(self.id), ..death };
        add_to_the_lock(act, self.id, self.pc, &death, false);
        record_beat(act, reader.iteration(), death);
        Some(victim)
    }
}

/// Whether the PC, or any other who may lend them one, has an unspent trait.
fn has_a_trait_left(reader: Reader, facer: CardId) -> bool {
    let may_lend = |pc: &CardId| *pc == facer || !reader.is_a_newcomer(*pc);
    let has_one = |pc: CardId| {
        let mut traits = reader.get::<Pc>(pc, ()).into_iter().flat_map(|own| &own.traits);
        traits.any(|name| !reader.is_spent(pc, name))
    };
    reader.living_pcs().into_iter().filter(may_lend).any(has_one)
}
