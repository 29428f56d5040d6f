//! The plan for the night: the forecast, then time across and two rows for each lane.

mod draw;
mod layout;

use crate::screen::key::Key;
use garou_protocol::{Board, Lane, LaneStep};
use layout::start_times;

#[derive(Clone, Copy, PartialEq)]
pub struct Selection {
    pub lane: usize,
    /// One past the lane's last step is the place to add another.
    pub step: usize,
}

#[derive(Default)]
pub struct BoardView {
    pub selected: Option<Selection>,
    first_lane: usize,
    first_column: usize,
}

impl BoardView {
    fn selected_lane<'a>(&self, board: &'a Board) -> Option<&'a Lane> {
        board.lanes.get(self.selected?.lane)
    }

    fn selected_step<'a>(&self, board: &'a Board) -> Option<&'a LaneStep> {
        self.selected_lane(board)?.steps.get(self.selected?.step)
    }

    /// What to ask the hub, for the ways to change whatever is selected.
    pub fn choices<'a>(&self, board: &'a Board) -> Option<&'a str> {
        let words = match self.selected_step(board) {
            Some(step) => &step.choices,
            None => &self.selected_lane(board)?.choices,
        };
        (!words.is_empty()).then_some(words)
    }

    /// Somebody who is adding steps stays at the end of the route as it grows.
    pub fn carry_over(&mut self, old: &Board, new: &Board) {
        let Some(selected) = self.selected else { return };
        let Some(old_lane) = self.selected_lane(old) else { return };
        let is_adding = self.selected_step(old).is_none();
        let same_lane = new.lanes.iter().position(|lane| lane.card == old_lane.card);
        self.selected = same_lane.and_then(|lane| {
            let last = start_times(&new.lanes[lane]).len().checked_sub(1)?;
            Some(Selection { lane, step: if is_adding { last } else { selected.step.min(last) } })
        });
    }

    /// Says whether the key moved on the board.
    pub fn press(&mut self, board: &Board, key: &Key) -> bool {
        let starts: Vec<Vec<usize>> = board.lanes.iter().map(start_times).collect();
        let exists = |at: &Selection| starts.get(at.lane).is_some_and(|lane| at.step < lane.len());
        let Some(Selection { lane, step }) = self.selected.filter(exists) else {
            self.selected = if key.rows().is_some() { first_to_play(board) } else { None };
            return self.selected.is_some();
        };

        let nearest_in = |other: usize| {
            let distance = |index: &usize| starts[other][*index].abs_diff(starts[lane][step]);
            Some(Selection { lane: other, step: (0..starts[other].len()).min_by_key(distance)? })
        };
        let moved = match (key, key.rows()) {
            (Key::Left, _) => Some(Selection { lane, step: step.saturating_sub(1) }),
            (Key::Right, _) => {
                Some(Selection { lane, step: (step + 1).min(starts[lane].len() - 1) })
            }
            (_, Some(..0)) => (0..lane).rev().find_map(nearest_in),
            (_, Some(_)) => (lane + 1..starts.len()).find_map(nearest_in),
            _ => return false,
        };
        self.selected = moved.or(self.selected);
        true
    }
}

/// In the first lane that has anything to select: its first step that is not done, or else its end.
fn first_to_play(board: &Board) -> Option<Selection> {
    board.lanes.iter().enumerate().find_map(|(index, lane)| {
        let last = start_times(lane).len().checked_sub(1)?;
        let step = lane.steps.iter().position(|step| !step.done).unwrap_or(last);
        Some(Selection { lane: index, step })
    })
}
