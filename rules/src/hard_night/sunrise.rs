//! At sunrise the table sees everything, and the best night that it could have had.

use super::Runner;
use crate::act::Denial;
use crate::model::{CardId, EventOutcome, Hours, Problem, RouteAction, Time};
use crate::pack::Pack;
use crate::queries::{CardQueries, MysteryQueries};
use crate::secrets::disclose::accusing::{bring_out_the_monsters, unmask_all};
use crate::secrets::disclose::truth::Truth;
use crate::solving::{Solver, TimetableRow};

/// It is in words, since it may speak of cards and problems that never came out.
#[derive(Debug, Default)]
pub struct WholeTruth {
    /// The monsters that the players had named before sunrise.
    pub named: Vec<CardId>,
    pub secrets: Vec<(CardId, String)>,
    pub attacks: Vec<TrueAttack>,
    /// A way for everybody to live, if one was found.
    pub best: Option<Vec<NeededWin>>,
}

/// An event that kills, whether or not the table ever heard of it.
#[derive(Clone, Debug)]
pub struct TrueAttack {
    pub time: Time,
    /// Of the card that it is written on.
    pub card_name: String,
    pub words: String,
    pub has_happened: bool,
}

/// A problem that a PC wins on the best night.
#[derive(Clone, Debug)]
pub struct NeededWin {
    pub time: Time,
    pub pc: CardId,
    pub problem_name: String,
}

impl Runner<'_> {
    /// Unmasks every monster, and gathers all that the table did not find out.
    pub fn whole_truth(&mut self) -> Result<WholeTruth, Denial> {
        let reader = self.reader();
        let pack = self.pack;
        let hours = self.hours;
        let unmasked = reader.suspects().into_iter().filter(|(_, people)| people.len() == 1);
        let named = unmasked.map(|(monster, _)| monster).collect();
        let pcs = Vec::from_iter(reader.pcs().map(|(pc, _)| pc.id));

        let attacks = self.step(|_, truth| Ok(true_attacks(truth)))?;
        let best = self.step(|_, truth| Ok(best_night(truth, pack, hours, &pcs)))?;
        self.step(|act, _| bring_out_the_monsters(act))?;
        let secrets = self.step(|act, _| unmask_all(act))?;
        Ok(WholeTruth { named, secrets, attacks, best })
    }
}

fn true_attacks(truth: &Truth) -> Vec<TrueAttack> {
    let reader = truth.view();
    let killings = truth.course().events.iter().filter(|event| !event.causes.kills.is_empty());
    let attacks = killings.filter_map(|event| {
        Some(TrueAttack {
            time: event.time,
            card_name: reader.name_of(event.id.card)?.to_owned(),
            words: reader.line(event.id.card, event.id.line())?.text.clone(),
            has_happened: event.outcome == EventOutcome::Happens,
        })
    });
    attacks.collect()
}

fn best_night(truth: &Truth, pack: &Pack, hours: &Hours, pcs: &[CardId]) -> Option<Vec<NeededWin>> {
    let plan = Solver::new(truth, pack, hours, pcs.len()).find(None, &mut |_, _| true)?;
    let win = |TimetableRow { time, pc, action }| {
        let RouteAction::Face { problem, .. } = action else { return None };
        let problem_name = truth.view().get::<Problem>(problem, ())?.name.clone();
        Some(NeededWin { time, pc: pcs[pc], problem_name })
    };
    Some(plan.timetable.into_iter().filter_map(win).collect())
}
