//! The moves as rows: each in full with what it costs and risks, and then the other ways on.

use crate::screen::{
    action::{Action, Choice},
    paint::*,
    table::{moves::Moves, view::View},
};
use ratatui::layout::Rect;

/// The selection's mark and a move's number.
const MARGIN: usize = 4;

pub struct MoveRows {
    moves: Vec<Choice>,
    /// They share one row.
    others: Vec<Choice>,
    /// Where the notes start, and where the rows end.
    columns: Columns,
}

/// A move that others have changed is starred, and has no number until it can be taken.
fn number(index: usize, choice: &Choice, state: &Moves) -> Words {
    let mark = match state.is_chosen(index, choice) {
        true => lamplit("> "),
        false if state.is_unseen(index) => fresh("* "),
        false => normal("  "),
    };
    let is_held = state.is_unsettled(index) && matches!(choice.action, Action::Offer(_));
    vec![mark, dim(if is_held { "· ".into() } else { format!("{} ", index + 1) })]
}

impl MoveRows {
    pub fn of(view: View, room: usize) -> Self {
        let moves = view.first_moves();
        let columns = Columns::of(&moves, room.saturating_sub(MARGIN));
        Self { moves, others: view.other_ways_on(), columns }
    }

    pub fn count(&self) -> usize {
        self.moves.len()
    }

    /// With only so many of the hub's moves.
    pub fn height(&self, count: usize) -> usize {
        let rows = |choice| self.columns.rows(choice, normal("").style).len();
        self.moves.iter().take(count).map(rows).sum::<usize>() + 1
    }

    pub fn keep(&mut self, count: usize) {
        self.moves.truncate(count);
    }

    pub fn choices(&self) -> Vec<Choice> {
        [&self.moves[..], &self.others].concat()
    }

    /// Takes its rows from the bottom of the area.
    pub fn draw(&self, canvas: &mut Canvas, area: &mut Rect, state: &Moves) {
        let mut place = inset(take_bottom(area, self.height(self.count())), 1);
        for (index, choice) in self.moves.iter().enumerate() {
            let is_chosen = state.is_chosen(index, choice);
            let look = match index {
                _ if is_chosen => reversed(""),
                _ if choice.is_fatal() => warning(""),
                0 => lamplit(""),
                _ => bold(""),
            };
            let rows = self.columns.rows(choice, look.style);
            let mut whole = take_top(&mut place, rows.len());
            canvas.on_click(whole, Action::Move(index));
            canvas.put(take_left(&mut whole, MARGIN), &number(index, choice, state));
            canvas.rows(whole, &rows);
        }

        for (choice, index) in self.others.iter().zip(self.count()..) {
            let is_chosen = state.is_chosen(index, choice);
            let mut words = number(index, choice, state);
            words.push(if is_chosen { reversed(&choice.label) } else { normal(&choice.label) });
            let drawn = canvas.put_left(&mut place, &words);
            canvas.on_click(drawn, Action::Move(index));
        }
    }
}
