//! Putting text on the screen. Everything goes through [`Canvas::put`], which clips it and drops
//! control codes, so no size and no text can do harm.

mod choice_rows;
pub mod large_type;
pub mod qr;

pub use super::text::*;
pub use choice_rows::{Columns, PART_GAP, Part, flowed};

use super::action::{Action, Choice};
use crate::words::safe;
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// What a terminal can show, and what its user wants.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub colour: bool,
    pub ascii: bool,
    pub mouse: bool,
    /// Dice tumble before they land.
    pub motion: bool,
}

impl Look {
    /// Follows `NO_COLOR`, `GAROU_ASCII` and `GAROU_NO_MOTION`.
    pub fn from_environment() -> Self {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        Self {
            colour: !is_set("NO_COLOR"),
            ascii: is_set("GAROU_ASCII"),
            mouse: true,
            motion: !is_set("GAROU_NO_MOTION"),
        }
    }
}

/// One frame, with what a click on each part of it does.
pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub look: Look,
    pub clicks: ClickMap,
    pub cursor: Option<Position>,
}

/// The clickable parts of a frame. Later ones lie on top.
#[derive(Default)]
pub struct ClickMap {
    targets: Vec<ClickTarget>,
}

struct ClickTarget {
    area: Rect,
    action: Action,
}

impl ClickMap {
    pub fn at(&self, position: Position) -> Option<Action> {
        let topmost = self.targets.iter().rfind(|target| target.area.contains(position))?;
        Some(topmost.action.clone())
    }
}

/// One item of a list: its rows, and what a click on it does.
#[derive(Default)]
pub struct ListItem {
    pub rows: Vec<Words>,
    pub action: Option<Action>,
}

impl ListItem {
    /// One row that cannot be clicked.
    pub fn row(words: Words) -> Self {
        Self { rows: vec![words], action: None }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, look: Look) -> Self {
        Self { buffer, look, clicks: ClickMap::default(), cursor: None }
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn on_click(&mut self, area: Rect, action: Action) {
        self.clicks.targets.push(ClickTarget { area, action });
    }

    /// Writes on the area's first row, with an ellipsis if it is cut short.
    pub fn put(&mut self, area: Rect, words: &[Piece]) {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return;
        }
        let is_cut = width(words) > usize::from(area.width);
        let mut x = area.x;
        let end = area.right() - u16::from(is_cut);
        for piece in words {
            let colourless = Style { fg: None, bg: None, ..piece.style };
            let style = if self.look.colour { piece.style } else { colourless };
            for grapheme in safe(&piece.content).graphemes(true) {
                let columns = cells(grapheme.width());
                if columns > end - x {
                    return self.cell(x, area.y, "…", 1, style);
                }
                self.cell(x, area.y, grapheme, columns, style);
                x += columns;
            }
        }
    }

    fn cell(&mut self, x: u16, y: u16, grapheme: &str, columns: u16, style: Style) {
        // Titles are written over rules, and must not take on their dimness.
        let style = Style::reset().patch(style);
        if self.look.ascii && !grapheme.is_ascii() {
            let stand_in = stand_in(grapheme).to_string().repeat(columns.into());
            self.buffer.set_stringn(x, y, stand_in, columns.into(), style);
        } else {
            self.buffer.set_stringn(x, y, grapheme, columns.into(), style);
        }
    }

    /// Writes at the left of a row, and returns the part that was used.
    pub fn put_left(&mut self, row: &mut Rect, words: &[Piece]) -> Rect {
        let used = take_left(row, width(words));
        self.put(used, words);
        used
    }

    pub fn put_right(&mut self, row: &mut Rect, words: &[Piece]) -> Rect {
        let used = take_right(row, width(words));
        self.put(used, words);
        used
    }

    pub fn rows(&mut self, area: Rect, rows: &[Words]) {
        for (row, words) in area.rows().zip(rows) {
            self.put(row, words);
        }
    }

    /// Wraps the words at the top of an area, and takes the rows that they fill.
    pub fn paragraph(&mut self, area: &mut Rect, words: &[Piece]) {
        let rows = wrap(words, area.width.into(), 0);
        self.rows(take_top(area, rows.len()), &rows);
    }

    pub fn rule(&mut self, row: Rect) {
        self.put(row, &[dim("─".repeat(row.width.into()))]);
    }

    pub fn upright_rule(&mut self, column: Rect) {
        for row in column.rows() {
            self.put(row, &[dim("│")]);
        }
    }

    /// Draws a box with a title at its top and a note at its foot. Returns the inside.
    pub fn frame(&mut self, mut area: Rect, title: &[Piece], note: &str) -> Rect {
        for row in area.rows() {
            self.put(row, &[normal(spaces(row.width.into()))]);
        }
        let line = "─".repeat(usize::from(area.width).saturating_sub(2));
        let top = take_top(&mut area, 1);
        let foot = take_bottom(&mut area, 1);
        self.put(top, &[dim(format!("┌{line}┐"))]);
        self.put(foot, &[dim(format!("└{line}┘"))]);
        if width(title) > 0 {
            self.put(inset(top, 1), &[&[normal(" ")], title, &[normal(" ")]].concat());
        }
        if !note.is_empty() {
            self.put_right(&mut inset(foot, 2), &[dim(format!(" {note} "))]);
        }
        self.upright_rule(take_left(&mut area, 1));
        self.upright_rule(take_right(&mut area, 1));
        inset(area, 1)
    }

    /// Draws the items from `top`, which it moves as little as it can to show the selected one.
    /// Only items near the screen are asked for, so a list of any length costs the same.
    pub fn list(
        &mut self,
        mut area: Rect,
        top: &mut usize,
        count: usize,
        selected: Option<usize>,
        item: impl Fn(usize) -> ListItem,
    ) {
        let Some(last) = count.checked_sub(1) else { return };
        let height = usize::from(area.height);
        let mut corner = area;
        let top_that_ends_at = |end: usize| {
            let mut used = 0;
            let fitting = (0..=end).rev().take_while(|&index| {
                used += item(index).rows.len();
                used <= height
            });
            fitting.last().unwrap_or(end)
        };
        *top = top_that_ends_at(last).min(*top);
        if let Some(selected) = selected.map(|selected| selected.min(last)) {
            *top = (*top).clamp(top_that_ends_at(selected), selected);
        }

        for index in *top..count {
            let ListItem { rows, action } = item(index);
            let place = take_top(&mut area, rows.len());
            self.rows(place, &rows);
            if let Some(action) = action {
                self.on_click(place, action);
            }
            if usize::from(place.height) < rows.len() {
                self.put_right(&mut take_bottom(&mut corner, 1), &[dim("↓")]);
                break;
            }
        }
        if *top > 0 {
            self.put_right(&mut corner, &[dim("↑")]);
        }
    }

    /// Choices down the area, each with a few words about it.
    pub fn choices(
        &mut self,
        area: Rect,
        top: &mut usize,
        choices: &[Choice],
        selected: Option<usize>,
    ) {
        // The last column is for the arrows that say that there are more.
        let columns = Columns::of(choices, usize::from(area.width).saturating_sub(3));
        self.list(area, top, choices.len(), selected, |index| {
            let is_selected = selected == Some(index);
            let style = if is_selected { Style::new().reversed() } else { Style::new() };
            let mut rows = columns.rows_with_about(&choices[index], style);
            for (depth, row) in rows.iter_mut().enumerate() {
                row.insert(0, bold(if is_selected && depth == 0 { "> " } else { "  " }));
            }
            ListItem { rows, action: Some(choices[index].action.clone()) }
        });
    }

    /// Choices along a row, as many as fit. The selected one is always among them.
    pub fn buttons(&mut self, row: &mut Rect, choices: &[Choice], selected: Option<usize>) {
        let columns = |choice: &Choice| choice.label.width() + 3;
        let end = selected.map_or(0, |selected| selected + 1).min(choices.len());
        let fits_from = |&first: &usize| {
            choices[first..end].iter().map(columns).sum::<usize>() <= row.width.into()
        };
        let first = (0..end).find(fits_from).unwrap_or(end.saturating_sub(1));

        for (index, choice) in choices.iter().enumerate().skip(first) {
            if index > first && columns(choice) > usize::from(row.width) + 1 {
                self.put_left(row, &[dim("… ")]);
                break;
            }
            let button = if selected == Some(index) {
                reversed(format!(">{}<", choice.label))
            } else {
                command(format!("[{}]", choice.label))
            };
            let place = self.put_left(row, &[button]);
            self.on_click(place, choice.action.clone());
            take_left(row, 1);
        }
    }
}

/// The nearest ASCII character.
fn stand_in(grapheme: &str) -> char {
    match grapheme.nfkd().next().unwrap_or('?') {
        '─' | '–' | '—' | '−' => '-',
        '│' | '▌' => '|',
        '━' => '=',
        '●' => '@',
        '†' => 'x',
        '◆' => '%',
        '╱' => '/',
        '╲' => '\\',

        '┌' | '┐' | '└' | '┘' | '╭' | '╮' | '╰' | '╯' | '├' | '┤' | '┬' | '┴' | '┼' => {
            '+'
        }
        '█' => '#',
        '←' => '<',
        '→' => '>',
        '↑' | '▲' => '^',
        '↓' => 'v',
        '•' => '*',
        '·' => '.',
        '‘' | '’' => '\'',
        '“' | '”' | '«' | '»' => '"',
        ascii if ascii.is_ascii_graphic() || ascii == ' ' => ascii,
        _ => '?',
    }
}

/// A count of rows or columns, as a `Rect` holds it.
pub fn cells(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}

/// Cuts rows off the top of an area, as many as it has.
pub fn take_top(area: &mut Rect, rows: usize) -> Rect {
    let taken = Rect { height: cells(rows).min(area.height), ..*area };
    area.y = taken.bottom();
    area.height -= taken.height;
    taken
}

pub fn take_bottom(area: &mut Rect, rows: usize) -> Rect {
    let kept = take_top(area, usize::from(area.height).saturating_sub(rows));
    std::mem::replace(area, kept)
}

pub fn take_left(area: &mut Rect, columns: usize) -> Rect {
    let taken = Rect { width: cells(columns).min(area.width), ..*area };
    area.x = taken.right();
    area.width -= taken.width;
    taken
}

pub fn take_right(area: &mut Rect, columns: usize) -> Rect {
    let kept = take_left(area, usize::from(area.width).saturating_sub(columns));
    std::mem::replace(area, kept)
}

/// The area less a margin at each side.
pub fn inset(mut area: Rect, columns: usize) -> Rect {
    take_left(&mut area, columns);
    take_right(&mut area, columns);
    area
}
