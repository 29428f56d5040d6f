//! At sunrise the table sees everything, and the best night that it could have had.

use super::Runner;
use crate::act::Denial;
use crate::model::{CardId, EventOutcome, Problem, RouteAction, Time};
use crate::queries::{CardQueries, MysteryQueries};
use crate::secrets::disclose::accusing::{bring_out_the_monsters, unmask_all};
use crate::solving::{Solver, TimetableRow};

/// It is in words, since it may speak of cards and problems that never came out.
#[derive(Debug, Default)]
pub struct WholeTruth {
    /// The monsters that the players had named before sunrise.
    pub named: Vec<CardId>,
    pub secrets: Vec<(CardId, String)>,
    /// Each event that has victims, on the card that it is written on, and whether it happened.
    pub attacks: Vec<(Time, String, String, bool)>,
    /// A way for everybody to live, if one was found: when, which PC, and the problem.
    pub best: Option<Vec<(Time, CardId, String)>>,
}

impl Runner<'_> {
    pub fn whole_truth(&mut self) -> Result<WholeTruth, Denial> {
        let reader = self.reader();
        let pack = self.pack;
        let hours = self.hours;
        let named = reader
            .suspects()
            .into_iter()
            .filter(|(_, people)| people.len() == 1)
            .map(|(monster, _)| monster)
            .collect();
        let pcs = Vec::from_iter(reader.pcs().map(|(pc, _)| pc.id));
        let (attacks, best) = self.step(|_, truth| {
            let reader = truth.view();
            let attacks = truth
                .course()
                .events
                .iter()
                .filter(|event| !event.causes.kills.is_empty())
                .filter_map(|event| {
                    let card = reader.name_of(event.id.card)?;
                    let line = reader.line(event.id.card, event.id.line())?;
                    Some((
                        event.time,
                        card.to_owned(),
                        line.text.clone(),
                        event.outcome == EventOutcome::Happens,
                    ))
                });
            let plan = Solver::new(truth, pack, hours, pcs.len()).find(None, &mut |_, _| true);
            let facing = |TimetableRow { time, pc, action }| {
                let RouteAction::Face { problem, .. } = action else { return None };
                Some((time, pcs[pc], reader.get::<Problem>(problem, ())?.name.clone()))
            };
            Ok((
                attacks.collect(),
                plan.map(|plan| plan.timetable.into_iter().filter_map(facing).collect()),
            ))
        })?;
        self.step(|act, _| bring_out_the_monsters(act))?;
        let secrets = self.step(|act, _| unmask_all(act))?;
        Ok(WholeTruth { named, secrets, attacks, best })
    }
}
