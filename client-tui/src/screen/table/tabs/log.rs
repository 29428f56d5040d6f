//! The log, drawn upward from its newest entry or from where the reader has scrolled to.

use crate::{
    screen::{paint::*, table::telling::entry_rows},
    seat::Table,
};
use garou_protocol::Entry;
use ratatui::layout::Rect;

/// What is at the bottom of the screen.
#[derive(Clone, Copy, PartialEq)]
struct Anchor {
    entry: usize,
    /// How many of its rows lie below the screen.
    rows_below: usize,
}

impl Anchor {
    fn end_of(entry: usize) -> Self {
        Self { entry, rows_below: 0 }
    }
}

#[derive(Default)]
pub struct LogView {
    /// With none, it follows the newest entry.
    anchor: Option<Anchor>,
    /// The first entry that came while the user was elsewhere.
    pub new_from: Option<usize>,
    /// Entries have come that the user has not had in sight.
    pub has_unread: bool,

    /// As last drawn.
    room: Size,
    /// Finds the anchor's entry again when the log is replaced.
    anchor_id: String,
}

impl LogView {
    pub fn is_following(&self) -> bool {
        self.anchor.is_none()
    }

    pub fn follow(&mut self) {
        self.anchor = None;
    }

    /// Keeps the reader's place when older entries come.
    pub fn make_room(&mut self, count: usize) {
        self.anchor = self.anchor.map(|anchor| Anchor { entry: anchor.entry + count, ..anchor });
        self.new_from = self.new_from.map(|index| index + count);
    }

    /// Keeps the reader's place if the new log has it.
    pub fn replace(&mut self, log: &[Entry]) {
        let index = log.iter().position(|entry| entry.id == self.anchor_id);
        self.anchor = self.anchor.and_then(|anchor| Some(Anchor { entry: index?, ..anchor }));
        self.new_from = None;
        self.has_unread = false;
    }

    fn rows(&self, table: &Table, index: usize) -> Vec<Words> {
        let mut rows = entry_rows(&table.log[index], Inks::of(&table.status), self.room.columns);
        if self.new_from == Some(index) {
            rows.insert(0, vec![fresh("── new ──")]);
        }
        rows
    }

    /// From the bottom of the screen upward.
    fn upward<'a>(&'a self, table: &'a Table) -> impl Iterator<Item = Words> {
        let log = &table.log;
        let end = self.anchor.map_or(log.len(), |anchor| log.len().min(anchor.entry + 1));
        let rows_below = self.anchor.map_or(0, |anchor| anchor.rows_below);
        (0..end)
            .rev()
            .flat_map(move |index| self.rows(table, index).into_iter().rev())
            .skip(rows_below)
    }

    /// Up is negative. Says whether the reader is near the oldest entry in hand.
    pub fn scroll(&mut self, table: &Table, rows: isize) -> bool {
        let Some(newest) = table.log.len().checked_sub(1) else { return true };
        let goes_up = rows < 0;
        let distance = rows.unsigned_abs();
        let height = self.room.rows;
        // Counted only as far as a screen beyond where this stops.
        let mut rows_above = self.upward(table).skip(height).take(distance + height).count();

        let now = Anchor::end_of(newest);
        for _ in 0..distance {
            if goes_up && rows_above == 0 {
                break;
            }
            let from = self.anchor.filter(|anchor| anchor.entry <= newest).unwrap_or(now);
            let to =
                if goes_up { self.one_row_up(table, from) } else { self.one_row_down(table, from) };
            self.anchor = (to != now).then_some(to);
            rows_above = rows_above.saturating_sub(1);
        }
        goes_up && rows_above < height.max(1)
    }

    fn one_row_up(&self, table: &Table, Anchor { entry, rows_below }: Anchor) -> Anchor {
        if rows_below + 1 < self.rows(table, entry).len() {
            Anchor { entry, rows_below: rows_below + 1 }
        } else {
            Anchor::end_of(entry.saturating_sub(1))
        }
    }

    fn one_row_down(&self, table: &Table, Anchor { entry, rows_below }: Anchor) -> Anchor {
        if rows_below > 0 {
            Anchor { entry, rows_below: rows_below - 1 }
        } else if entry + 1 < table.log.len() {
            Anchor { entry: entry + 1, rows_below: self.rows(table, entry + 1).len() - 1 }
        } else {
            Anchor::end_of(entry)
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, mut area: Rect, table: &Table) {
        let below = match self.anchor.and_then(|anchor| table.log.get(anchor.entry)) {
            Some(entry) => {
                self.anchor_id.clone_from(&entry.id);
                if self.has_unread { fresh("↓ new below") } else { dim("↓ more below") }
            }
            None => {
                self.has_unread = false;
                dim("↓ back to the scene")
            }
        };
        canvas.put(take_bottom(&mut area, 1), &[below]);

        self.room = Size { columns: area.width.into(), rows: area.height.into() };
        for row in self.upward(table).take(self.room.rows) {
            canvas.put(take_bottom(&mut area, 1), &row);
        }
    }
}
