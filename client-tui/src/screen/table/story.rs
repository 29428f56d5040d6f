//! What has just happened, under a little of what came before it.

use super::telling;
use crate::{
    screen::{paint::*, picture::die},
    seat::Table,
};
use garou_protocol::Entry;
use ratatui::layout::Rect;
use std::time::Duration;

/// How far back the story looks, so that a run of bookkeeping costs little.
const FURTHEST_BACK: usize = 200;
/// The bar beside what has just happened, and a space.
const GUTTER: usize = 2;
/// The end of an entry is shown without its start only if there is room for this much of it.
const LEAST_FRAGMENT: usize = 3;

#[derive(Default)]
pub struct Story {
    /// How many of the last entries came with the newest happening, or after it.
    fresh: usize,
    /// When its die was thrown, until it lands.
    thrown: Option<Duration>,
    /// Which turn that die is on.
    turn: Option<u32>,
}

/// The story, laid out for one frame.
#[derive(Default)]
pub struct Told {
    /// From the bottom upward.
    rows: Vec<Words>,
    /// How many of them it takes to show each entry whole.
    wholes: Vec<usize>,
    /// How many of them it takes to show the newest happening whole.
    pub newest: usize,
    /// The same for all that came with it.
    pub fresh: usize,
}

impl Story {
    /// For a log that has come whole. All that the hub has said since a seat last acted is fresh.
    pub fn of(log: &[Entry]) -> Self {
        let since = log.iter().rev().take_while(|entry| entry.quiet || entry.who.is_empty());
        Self { fresh: since.take(FURTHEST_BACK).count(), ..Self::default() }
    }
    /// Entries that `go_on` from the last ones are told with them.
    pub fn follow_news(&mut self, entries: &[Entry], go_on: bool, now: Duration, look: Look) {
        if !go_on && entries.iter().any(|entry| !entry.quiet) {
            *self = Self::default();
        }
        self.fresh += entries.len();
        if look.motion && entries.iter().any(|entry| entry.rolled.is_some()) {
            self.thrown = Some(now);
        }
        self.pass_time(now);
    }

    pub fn pass_time(&mut self, now: Duration) {
        let is_on = |thrown, turn: u32| now < thrown + die::TURN * (turn + 1);
        self.turn =
            self.thrown.and_then(|thrown| (0..die::TURNS).find(|turn| is_on(thrown, *turn)));
        if self.turn.is_none() {
            self.thrown = None;
        }
    }

    /// When the die next turns, while it is in the air.
    pub fn next_frame(&self) -> Option<Duration> {
        Some(self.thrown? + die::TURN * (self.turn? + 1))
    }

    pub fn turn(&self) -> Option<u32> {
        self.turn
    }

    /// Bookkeeping is folded away, unless it is the last thing that was done. The details of the
    /// `boxed` entry are shown elsewhere.
    pub fn tell(&self, table: &Table, room: Size, boxed: Option<&str>) -> Told {
        let inks = Inks::of(&table.status);
        let columns = room.columns.saturating_sub(GUTTER);
        let mut told = Told::default();
        let mut has_a_die = false;
        let mut has_the_newest = false;
        for (age, entry) in table.newest(FURTHEST_BACK).iter().rev().enumerate() {
            if entry.quiet && age > 0 {
                continue;
            }
            let is_fresh = !entry.quiet && (age < self.fresh || !has_the_newest);
            let mut rows = match entry.rolled {
                _ if boxed == Some(&entry.id) => telling::opening_rows(entry, inks, columns),
                Some(number) if is_fresh && !has_a_die => {
                    has_a_die = true;
                    self.beside_its_die(entry, number, inks, columns)
                }
                _ => telling::entry_rows(entry, inks, columns),
            };
            for row in &mut rows {
                if !is_fresh {
                    fade(row);
                }
                row.insert(0, if is_fresh { lamplit("▌ ") } else { normal(spaces(GUTTER)) });
            }
            told.rows.extend(rows.into_iter().rev());
            told.wholes.push(told.rows.len());

            if !has_the_newest {
                told.newest = told.rows.len();
                has_the_newest = !entry.quiet;
            }
            if is_fresh {
                told.fresh = told.rows.len();
            }
            if has_the_newest && told.rows.len() >= room.rows {
                break;
            }
        }
        told
    }

    fn beside_its_die(&self, roll: &Entry, number: i64, inks: Inks, columns: usize) -> Vec<Words> {
        let die = die::rows(number, die::band_style(roll), self.turn);
        let margin = width(&die[..1]) + 1;
        let mut rows = telling::entry_rows(roll, inks, columns.saturating_sub(margin));
        if rows.len() < die::ROWS {
            rows.insert(0, Words::new());
            rows.resize(die::ROWS, Words::new());
        }
        for (index, row) in rows.iter_mut().enumerate() {
            let part = die.get(index).cloned().unwrap_or_else(|| normal(spaces(margin - 1)));
            row.splice(..0, [part, normal(" ")]);
        }
        rows
    }
}

impl Told {
    /// From the bottom of the area. A happening that is too long for it is shown from its start.
    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        let mut rows = &self.rows[..];
        if self.newest > area.height.into() {
            if area.height > 1 {
                canvas
                    .put(take_bottom(&mut area, 1), &[dim("  … look back, or PgUp, for the rest")]);
            }
            rows = &rows[self.newest - usize::from(area.height)..];
        } else if self.fresh > area.height.into() && self.newest < area.height.into() {
            canvas.put(
                take_top(&mut area, 1),
                &[lamplit("▌ "), dim("… look back, or PgUp, for what led to this")],
            );
        } else if let Some(&whole) = self.wholes.iter().rfind(|whole| **whole <= area.height.into())
            && whole + LEAST_FRAGMENT > area.height.into()
        {
            rows = &rows[..whole];
        }
        for row in rows {
            canvas.put(take_bottom(&mut area, 1), row);
        }
    }
}
