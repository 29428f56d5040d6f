//! The log, drawn upward from its newest entry or from where the reader has scrolled to.

use crate::{
    kinds::EntryKind,
    screen::{action::Action, key::Key, paint::*},
};
use garou_protocol::Entry;
use ratatui::layout::Rect;

const NAME_COLUMN: usize = 8;

#[derive(Default)]
pub struct LogView {
    /// The entry at the bottom, and how many of its rows lie below the screen. `None` follows.
    anchor: Option<(usize, usize)>,
    /// The first entry that came while the user was elsewhere.
    pub new_from: Option<usize>,
    /// Entries have come that the user has not had in sight.
    pub has_unread: bool,
    /// The entry whose details are in a box of their own, and so are left out here.
    pub boxed: Option<String>,
    /// As last drawn.
    room: (usize, usize),
    anchor_id: String,
}

pub fn entry_rows(entry: &Entry, room: usize) -> Vec<Words> {
    let is_reset = EntryKind::of(entry) == EntryKind::Reset;
    let who = if entry.who.is_empty() { dim("•") } else { bold(&entry.who) };
    let gap = NAME_COLUMN.saturating_sub(width(std::slice::from_ref(&who))).max(1);
    let mut words = match is_reset {
        true => vec![dim("── "), who, normal(" ")],
        false => vec![who, normal(spaces(gap))],
    };
    if !entry.privacy.is_empty() {
        words.push(secret(format!("({}) ", entry.privacy)));
    }
    words.extend(styled(&entry.text));
    if let Some(rest) = room.checked_sub(width(&words) + 1).filter(|_| is_reset) {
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
        self.anchor = self.anchor.map(|(index, below)| (index + count, below));
        self.new_from = self.new_from.map(|index| index + count);
    }

    /// Keeps the reader's place if the new log has it.
    pub fn replace(&mut self, log: &[Entry]) {
        let index = log.iter().position(|entry| entry.id == self.anchor_id);
        self.anchor = self.anchor.and_then(|(_, below)| Some((index?, below)));
        self.new_from = None;
        self.has_unread = false;
    }

    fn rows(&self, log: &[Entry], index: usize) -> Vec<Words> {
        let mut rows = entry_rows(&log[index], self.room.0);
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
        let (bottom, below) = self.anchor.unwrap_or((usize::MAX, 0));
        let entries = (0..log.len().min(bottom.saturating_add(1))).rev();
        entries.flat_map(move |index| self.rows(log, index).into_iter().rev()).skip(below)
    }

    /// Says whether the reader is near the oldest entry in hand.
    pub fn scroll(&mut self, log: &[Entry], rows: isize) -> bool {
        let Some(newest) = log.len().checked_sub(1) else { return true };
        let mut above =
            self.upward(log).skip(self.room.1).take(rows.unsigned_abs() + self.room.1).count();
        for _ in 0..rows.unsigned_abs() {
            let (index, below) = self.anchor.filter(|at| at.0 <= newest).unwrap_or((newest, 0));
            let height = |index| self.rows(log, index).len();
            let moved = match rows < 0 {
                true if above == 0 => break,
                true if below + 1 < height(index) => (index, below + 1),
                true => (index.saturating_sub(1), 0),
                false if below > 0 => (index, below - 1),
                false if index < newest => (index + 1, height(index + 1) - 1),
                false => (newest, 0),
            };
            above = above.saturating_sub(1);
            self.anchor = Some(moved).filter(|&moved| moved != (newest, 0));
        }
        rows < 0 && above < self.room.1.max(1)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, mut area: Rect, log: &[Entry]) {
        self.has_unread &= !self.is_following();
        if let Some(entry) = self.anchor.and_then(|(index, _)| log.get(index)) {
            self.anchor_id.clone_from(&entry.id);
            let words =
                if self.has_unread { fresh("↓ new below") } else { dim("↓ more below") };
            canvas.put(take_bottom(&mut area, 1), &[words, dim("    Esc back to now")]);
        }
        self.room = (area.width.into(), area.height.into());
        let height = usize::from(area.height);
        let rows: Vec<Words> = self.upward(log).take(height + 1).collect();
        if self.is_following() && rows.len() > height && height > 2 {
            let place = take_top(&mut area, 1);
            canvas.put(place, &[dim("↑ PgUp for more")]);
            canvas.on_click(place, Action::Press(Key::Scroll(1 - height.cast_signed())));
        }
        rows.iter().for_each(|row| canvas.put(take_bottom(&mut area, 1), row));
    }
}
