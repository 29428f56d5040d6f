//! The log, drawn upward from its newest entry or from where the reader has scrolled to.

use crate::{
    kinds::EntryKind,
    screen::{action::Action, key::Key, paint::*},
};
use garou_protocol::Entry;
use ratatui::layout::Rect;

const NAME_COLUMN: usize = 8;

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
    /// The entry whose details are in a box of their own, and so are left out here.
    pub boxed: Option<String>,
    /// As last drawn.
    room: Size,
    /// Finds the anchor's entry again when the log is replaced.
    anchor_id: String,
}

pub fn entry_rows(entry: &Entry, room: usize) -> Vec<Words> {
    let is_reset = EntryKind::of(entry) == EntryKind::Reset;
    let who = if entry.who.is_empty() { dim("•") } else { bold(&entry.who) };
    let gap = NAME_COLUMN.saturating_sub(width(std::slice::from_ref(&who))).max(1);
    let mut words = if is_reset {
        vec![dim("── "), who, normal(" ")]
    } else {
        vec![who, normal(spaces(gap))]
    };
    if !entry.privacy.is_empty() {
        words.push(secret(format!("({}) ", entry.privacy)));
    }
    words.extend(styled(&entry.text));
    if is_reset && let Some(rest) = room.checked_sub(width(&words) + 1) {
        words.push(dim(format!(" {}", "─".repeat(rest))));
    }
    let mut rows = wrap(&words, room, NAME_COLUMN);
    rows.extend(
        entry.details.iter().flat_map(|line| indented(styled(line), room, NAME_COLUMN + 2)),
    );
    rows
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

    fn rows(&self, log: &[Entry], index: usize) -> Vec<Words> {
        let mut rows = entry_rows(&log[index], self.room.columns);
        if self.boxed.as_ref() == Some(&log[index].id) {
            rows.truncate(1);
        }
        if self.new_from == Some(index) {
            rows.insert(0, vec![fresh("── new ──")]);
        }
        rows
    }

    /// From the bottom of the screen upward.
    fn upward<'a>(&'a self, log: &'a [Entry]) -> impl Iterator<Item = Words> {
        let end = self.anchor.map_or(log.len(), |anchor| log.len().min(anchor.entry + 1));
        let rows_below = self.anchor.map_or(0, |anchor| anchor.rows_below);
        (0..end)
            .rev()
            .flat_map(move |index| self.rows(log, index).into_iter().rev())
            .skip(rows_below)
    }

    /// Up is negative. Says whether the reader is near the oldest entry in hand.
    pub fn scroll(&mut self, log: &[Entry], rows: isize) -> bool {
        let Some(newest) = log.len().checked_sub(1) else { return true };
        let goes_up = rows < 0;
        let distance = rows.unsigned_abs();
        let height = self.room.rows;
        // Counted only as far as a screen beyond where this stops.
        let mut rows_above = self.upward(log).skip(height).take(distance + height).count();

        let now = Anchor::end_of(newest);
        for _ in 0..distance {
            if goes_up && rows_above == 0 {
                break;
            }
            let from = self.anchor.filter(|anchor| anchor.entry <= newest).unwrap_or(now);
            let to =
                if goes_up { self.one_row_up(log, from) } else { self.one_row_down(log, from) };
            self.anchor = (to != now).then_some(to);
            rows_above = rows_above.saturating_sub(1);
        }
        goes_up && rows_above < height.max(1)
    }

    fn one_row_up(&self, log: &[Entry], Anchor { entry, rows_below }: Anchor) -> Anchor {
        if rows_below + 1 < self.rows(log, entry).len() {
            Anchor { entry, rows_below: rows_below + 1 }
        } else {
            Anchor::end_of(entry.saturating_sub(1))
        }
    }

    fn one_row_down(&self, log: &[Entry], Anchor { entry, rows_below }: Anchor) -> Anchor {
        if rows_below > 0 {
            Anchor { entry, rows_below: rows_below - 1 }
        } else if entry + 1 < log.len() {
            Anchor { entry: entry + 1, rows_below: self.rows(log, entry + 1).len() - 1 }
        } else {
            Anchor::end_of(entry)
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, mut area: Rect, log: &[Entry]) {
        if self.is_following() {
            self.has_unread = false;
        }
        if let Some(entry) = self.anchor.and_then(|anchor| log.get(anchor.entry)) {
            self.anchor_id.clone_from(&entry.id);
            let words =
                if self.has_unread { fresh("↓ new below") } else { dim("↓ more below") };
            canvas.put(take_bottom(&mut area, 1), &[words, dim("    Esc back to now")]);
        }

        let height = usize::from(area.height);
        self.room = Size { columns: area.width.into(), rows: height };
        let rows: Vec<Words> = self.upward(log).take(height + 1).collect();
        if self.is_following() && rows.len() > height && height > 2 {
            let place = take_top(&mut area, 1);
            canvas.put(place, &[dim("↑ PgUp for more")]);
            canvas.on_click(place, Action::Press(Key::Scroll(1 - height.cast_signed())));
        }
        for row in &rows {
            canvas.put(take_bottom(&mut area, 1), row);
        }
    }
}
