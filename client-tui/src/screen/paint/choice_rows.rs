//! Things to choose or click, laid out so that none is cut short.

use super::{
    Canvas, Words, dim, fitted, normal, spaces, take_left, text_width, warning, width, wrap,
};
use crate::screen::action::{Action, Choice};
use ratatui::{layout::Rect, style::Style};

/// Between two parts of a row, and between a label and its note.
pub const PART_GAP: usize = 2;

/// Words in a row, and what a click on them does.
pub struct Part {
    pub words: Words,
    pub action: Option<Action>,
}

/// As many parts to a row as fit.
pub fn flowed(parts: Vec<Part>, room: usize) -> Vec<Vec<Part>> {
    let mut rows: Vec<Vec<Part>> = Vec::new();
    let mut used = 0;
    for part in parts {
        let columns = width(&part.words);
        match rows.last_mut() {
            Some(row) if used + columns <= room => row.push(part),
            _ => {
                rows.push(vec![part]);
                used = 0;
            }
        }
        used += columns + PART_GAP;
    }
    rows
}

impl Canvas<'_> {
    pub fn parts(&mut self, mut row: Rect, parts: &[Part]) {
        for Part { words, action } in parts {
            let place = self.put_left(&mut row, words);
            if let Some(action) = action {
                self.on_click(place, action.clone());
            }
            take_left(&mut row, PART_GAP);
        }
    }
}

/// Broken after a clause, unless that takes more rows.
fn note_rows(choice: &Choice, room: usize) -> Vec<Words> {
    let wrapped =
        |text: &str| wrap(&[if choice.is_fatal() { warning(text) } else { normal(text) }], room, 0);
    let mut runs: Vec<String> = Vec::new();
    for clause in choice.note.split_inclusive(": ").flat_map(|part| part.split_inclusive("; ")) {
        match runs.last_mut() {
            Some(run) if text_width(run) + text_width(clause.trim_end()) <= room => *run += clause,
            _ => runs.push(clause.into()),
        }
    }
    let by_clauses = Vec::from_iter(runs.iter().flat_map(|run| wrapped(run.trim_end())));
    let by_words = wrapped(&choice.note);
    if by_clauses.len() <= by_words.len() { by_clauses } else { by_words }
}

/// Labels down the left, and their notes beside them.
#[derive(Clone, Copy)]
pub struct Columns {
    notes_at: usize,
    room: usize,
}

impl Columns {
    pub fn of(choices: &[Choice], room: usize) -> Self {
        let labels = choices.iter().map(|choice| text_width(&choice.label));
        let widest = labels.filter(|label| *label <= room / 2).max().unwrap_or(room / 4);
        Self { notes_at: widest + PART_GAP, room }
    }

    /// The whole of its label and of its note, in as few rows as they can share.
    pub fn rows(self, choice: &Choice, label_style: Style) -> Vec<Words> {
        let mut rows = wrap(&[normal(&choice.label).style(label_style)], self.room, 0);
        if choice.note.is_empty() {
            return rows;
        }

        let mut last = rows.pop().unwrap_or_default();
        let start = self.notes_at.max(width(&last) + PART_GAP);
        let beside = note_rows(choice, self.room.saturating_sub(start).max(1));
        let under = note_rows(choice, self.room.saturating_sub(PART_GAP).max(1));

        if start < self.room && beside.len() <= under.len() + 1 {
            for part in beside {
                last.push(normal(spaces(start.saturating_sub(width(&last)))));
                last.extend(part);
                rows.push(std::mem::take(&mut last));
            }
        } else {
            rows.push(last);
            rows.extend(
                under.into_iter().map(|part| [vec![normal(spaces(PART_GAP))], part].concat()),
            );
        }
        rows
    }

    /// The same, with a few words about a choice that has no note, as far as they fit.
    pub fn rows_with_about(self, choice: &Choice, label_style: Style) -> Vec<Words> {
        let mut rows = self.rows(choice, label_style);
        if choice.note.is_empty()
            && let Some(last) = rows.last_mut()
        {
            let gap = self.notes_at.saturating_sub(width(last)).max(PART_GAP);
            let room = self.room.saturating_sub(width(last) + gap);
            if room > 3 {
                last.push(dim(spaces(gap) + &fitted(&choice.about, room)));
            }
        }
        rows
    }
}
