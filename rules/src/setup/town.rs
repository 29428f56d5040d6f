//! A town's problems, roads, homes and clues.

use super::TableSetup;
use crate::model::{CardId, Ground, Layer, Problem, ProblemId, Road};
use crate::pack::start::Start;
use crate::table::{Key, Shelf};

impl TableSetup<'_> {
    pub(super) fn lay_problems(&mut self, start: &Start) {
        for (in_the_pack, problem) in (1..).map(ProblemId).zip(&start.problems) {
            let is_sealed =
                self.seals_problems && problem.is_prepared && !self.is_named_in_public(in_the_pack);
            let layer = self.layer(is_sealed);
            let number = self.count(layer, Key::from((Shelf::Problem, 0, 0)));
            let id = ProblemId(if is_sealed { ProblemId::SEALED + number } else { number });

            let laid = Problem {
                at: problem.at.map(|place| self.card_id(place)),
                against: problem.against.map(|foe| self.card_id(foe)),
                helped_by: self.card_ids(&problem.helped_by),
                wins_over: self.card_ids(&problem.wins_over),
                ..problem.clone()
            };
            self.draft.put(layer, id, (), laid);
            self.problems.push(id);
        }
    }

    /// Whether a public event turns on one of the pack's problems.
    fn is_named_in_public(&self, problem: ProblemId) -> bool {
        let lines = self.cards.iter().filter(|card| !card.hidden).flat_map(|card| &card.lines);
        let mut conditions =
            lines.filter(|line| !line.secret).flat_map(|line| line.causes.conditions());
        conditions.any(|condition| condition.problem() == Some(problem))
    }

    fn card_ids(&self, stand_ins: &[CardId]) -> Vec<CardId> {
        stand_ins.iter().map(|card| self.card_id(*card)).collect()
    }

    pub(super) fn lay_ground(&mut self, ground: &Ground) {
        let homes =
            ground.homes.iter().map(|(who, home)| (self.card_id(*who), self.card_id(*home)));
        let laid = Ground {
            start: ground.start.map(|place| self.card_id(place)),
            homes: homes.collect(),
            willing: self.card_ids(&ground.willing),
            ..Ground::default()
        };
        if laid != Ground::default() {
            self.draft.put(Layer::Table, (), (), laid);
        }
    }

    pub(super) fn lay_roads(&mut self, start: &Start) {
        for &(one, other, minutes) in &start.roads {
            let layer = self.layer(self.cards[one].hidden || self.cards[other].hidden);
            let road = Road { minutes, is_a_secret_way: false };
            self.draft.put(layer, self.ids[one], self.ids[other], road.clone());
            self.draft.put(layer, self.ids[other], self.ids[one], road);
        }
    }

    /// A GM gets them as secret lines, to reveal.
    pub(super) fn lay_clues(&mut self, start: &Start) {
        for (number, clue) in (1..).zip(&start.clues) {
            let mut clue = clue.drawn(&self.draws, |index| self.ids[index]);
            clue.met_at = clue.met_at.map(|problem| self.problem_id(problem));
            if self.hiding == Layer::Sealed {
                self.draft.put(Layer::Sealed, (), number, clue);
            } else {
                self.write_secret(clue.on, &clue.text);
            }
        }
    }
}
