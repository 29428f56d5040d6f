//! Which column each step of the board stands in, and how wide the columns are.

use crate::screen::paint::*;
use garou_protocol::{Board, Lane, LaneStep};

const WIDEST_STEP: usize = 18;
/// Of a column that holds only its time.
pub const NARROWEST: usize = 5;
pub const GAP: usize = 2;

/// A minute takes as many columns as any lane has steps in it, so that a lane reads from left to right.
pub struct Layout<'a> {
    pub columns: Vec<Column<'a>>,
    pub lanes: Vec<Vec<Cell<'a>>>,
}

pub struct Column<'a> {
    /// Only the first column of a minute has its time.
    pub time: &'a str,
    pub width: usize,
}

/// A step, or with none the place to add one.
pub struct Cell<'a> {
    pub step: Option<&'a LaneStep>,
    pub column: usize,
    /// The column that its arrow points to.
    pub ends: usize,
}

/// When each of a lane's cells starts, as an index into the board's times.
pub fn start_times(lane: &Lane) -> Vec<usize> {
    let mut starts: Vec<usize> = lane.steps.iter().map(|step| step.starts as usize).collect();
    let may_add = !lane.choices.is_empty();
    if may_add {
        starts.push(lane.steps.iter().map(|step| step.ends as usize).max().unwrap_or(0));
    }
    starts
}

fn count_of(time: usize, starts: &[usize]) -> usize {
    starts.iter().filter(|start| **start == time).count()
}

impl Cell<'_> {
    pub fn is_a_wait(&self) -> bool {
        self.step.is_some_and(|step| step.kind == "wait")
    }

    /// Its upper row.
    pub fn label(&self) -> Words {
        let Some(step) = self.step else { return vec![command("+ add")] };
        let mut words = Words::new();
        if step.secret {
            words.push(secret("(s) "));
        } else if !step.clash.is_empty() {
            words.push(warning("! "));
        }
        words.push(if step.done || self.is_a_wait() {
            dim(&step.label)
        } else {
            normal(&step.label)
        });
        words
    }

    /// Its lower row.
    pub fn result(&self) -> Words {
        self.step.map(|step| styled(&step.result)).unwrap_or_default()
    }

    fn width(&self) -> usize {
        let has_arrow = self.step.is_some_and(|step| step.ends > step.starts);
        let widest = width(&self.label()).max(width(&self.result()));
        widest.min(WIDEST_STEP) + usize::from(has_arrow)
    }
}

impl<'a> Layout<'a> {
    pub fn of(board: &'a Board) -> Self {
        let starts: Vec<Vec<usize>> = board.lanes.iter().map(start_times).collect();

        let mut columns = Vec::new();
        let mut first_column_of = Vec::new();
        for (index, time) in board.times.iter().enumerate() {
            let busiest = starts.iter().map(|lane| count_of(index, lane)).max().unwrap_or(0);
            first_column_of.push(columns.len());
            columns.push(Column { time, width: NARROWEST });
            columns.extend((1..busiest).map(|_| Column { time: "", width: NARROWEST }));
        }

        let mut lanes = Vec::new();
        for (lane, starts) in board.lanes.iter().zip(&starts) {
            let mut cells = Vec::new();
            for (index, &start) in starts.iter().enumerate() {
                let Some(first) = first_column_of.get(start) else { continue };
                let column = first + count_of(start, &starts[..index]);
                let step = lane.steps.get(index);
                let ends = step.and_then(|step| first_column_of.get(step.ends as usize));
                let cell = Cell { step, column, ends: ends.copied().unwrap_or(column) };
                columns[column].width = columns[column].width.max(cell.width());
                cells.push(cell);
            }
            lanes.push(cells);
        }
        Self { columns, lanes }
    }

    /// The offset of each column that fits, from `first` on. That one always does.
    pub fn offsets(&self, first: usize, room: usize) -> Vec<usize> {
        let mut offsets = Vec::new();
        let mut offset = 0;
        for column in self.columns.iter().skip(first) {
            if offset > 0 && offset + column.width > room {
                break;
            }
            offsets.push(offset);
            offset += column.width + GAP;
        }
        offsets
    }
}
