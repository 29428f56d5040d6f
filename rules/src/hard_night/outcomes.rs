//! On a hard night the band decides, by the task's outcomes.

use super::{NightReport, Runner};
use crate::act::Denial;
use crate::loop_garou::beats::inflict;
use crate::loop_garou::locks::add_to_the_lock;
use crate::model::{Again, Attempt, Beat, CardId, Happened, LastFaced, Pc, Problem, Watch};
use crate::queries::{CardQueries, HardNightQueries, NightQueries, ProblemQueries};
use crate::table::Reader;

fn has_a_trait_left(reader: Reader, facer: CardId) -> bool {
    let lenders = reader.living_pcs().into_iter();
    lenders.filter(|pc| *pc == facer || !reader.is_a_newcomer(*pc)).any(|pc| {
        reader
            .get::<Pc>(pc, ())
            .is_some_and(|own| own.traits.iter().any(|name| !reader.is_spent(pc, name)))
    })
}

impl Runner<'_> {
    /// Carries out each facing that has closed, or with `closing` each one. Returns false while a
    /// life hangs on a roll that a trait could still change.
    pub(super) fn carry_out_outcomes(&mut self, closing: bool) -> Result<bool, Denial> {
        let reader = self.reader();
        let now = self.now();
        let mut is_decided = true;
        let tonight = reader.iteration();
        let settled = reader.watch().settled;
        let facings =
            reader.table.under::<Beat>(tonight).filter_map(|(number, beat)| match beat.what {
                Happened::Faced(id) if beat.time == now && !settled.contains(&number) => {
                    Some((number, beat.who, id))
                }
                _ => None,
            });
        for (number, pc, id) in Vec::from_iter(facings) {
            let reader = self.reader();
            let Some((attempt, problem)) =
                reader.attempt_in(id, tonight).cloned().zip(reader.get::<Problem>(id, ()).cloned())
            else {
                continue;
            };
            let open = reader
                .get::<LastFaced>(pc, ())
                .filter(|last| last.open && (last.problem, last.night) == (id, tonight))
                .cloned();
            let band = attempt.band;
            let is_fatal = reader.is_fatal(self.pack, id, attempt.band);
            if open.is_some() && !closing && (!is_fatal || has_a_trait_left(reader, pc)) {
                is_decided &= !is_fatal;
                continue;
            }
            let task = self.pack.tasks.get(&problem.task);
            let slain = problem.against.filter(|_| {
                problem.is_the_packs && task.is_some_and(|task| task.slays.contains(&band))
            });
            let words = task.map_or("", |task| task.outcome(band));
            let dead = self.step(|act, _| {
                let reader = act.actor_view;
                let mut dead = Vec::new();
                open.into_iter()
                    .for_each(|last| act.put(pc, (), LastFaced { open: false, ..last }));
                if attempt.outcome.is_empty() && !words.is_empty() {
                    act.put(id, tonight, Attempt { outcome: words.into(), ..attempt });
                }
                act.amend::<Watch>(tonight, (), |watch| watch.settled.push(number));
                for (one, by) in [(slain, Some(pc)), (is_fatal.then_some(pc), problem.against)] {
                    if let Some(card) =
                        one.and_then(|one| reader.card(one)).filter(|card| !reader.is_dead(card.id))
                    {
                        let what = Happened::Died(problem.name.clone());
                        let beat = Beat::new(now, card.id, reader.standing_at(pc, now), what);
                        let beat = Beat { by, beside: Some(pc), again: Again::Lock(id), ..beat };
                        add_to_the_lock(act, id, pc, &beat, false);
                        inflict(act, tonight, beat);
                        dead.push(card.id);
                    }
                }
                Ok(dead)
            })?;
            if !dead.is_empty() {
                self.halt(&dead);
                self.night_reports
                    .push((now, NightReport::Outcome { pc, problem: id, band, dead }));
            }
        }
        Ok(is_decided)
    }
}
