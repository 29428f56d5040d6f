//! A panel from the hub: a timeline, a map, or rows to select.

use super::{
    board::BoardView,
    fates::{self, FatesView, fates_in},
    map,
    marks::FirstNew,
    timeline::TimelineView,
};
use crate::screen::{
    action::Action,
    key::{Key, stepped},
    paint::*,
};
use garou_protocol::{Panel, Row, Section};
use ratatui::layout::Rect;

#[derive(Default)]
pub struct PageView {
    pub selected: Option<usize>,
    top: usize,
    /// The card of the selected place on the map.
    pub place: Option<String>,
    timeline: TimelineView,
    fates: FatesView,
    pub board: BoardView,
}

/// One stop of the selection.
#[derive(Clone, Copy)]
enum Item<'a> {
    /// Only the first row of a section has its heading.
    Row {
        heading: &'a str,
        row: &'a Row,
    },
    Fate(fates::Stop<'a>),
}

impl<'a> Item<'a> {
    fn row(self) -> Option<&'a Row> {
        if let Self::Row { row, .. } = self { Some(row) } else { None }
    }
}

fn rows(section: &Section) -> impl Iterator<Item = Item<'_>> {
    section.rows.iter().enumerate().map(|(index, row)| Item::Row {
        heading: if index == 0 { &section.heading } else { "" },
        row,
    })
}

/// The rows with no heading, then any fates, then the rest.
fn items(panel: &Panel) -> Vec<Item<'_>> {
    let opening = panel.sections.iter().take_while(|section| section.heading.is_empty()).count();
    let (opening, rest) = panel.sections.split_at(opening);
    let fates = fates_in(panel).into_iter().flat_map(fates::stops).map(Item::Fate);
    opening.iter().flat_map(rows).chain(fates).chain(rest.iter().flat_map(rows)).collect()
}

impl PageView {
    pub fn row<'a>(&self, panel: &'a Panel) -> Option<&'a Row> {
        items(panel).get(self.selected?)?.row()
    }

    /// Keeps the same thing selected when rows come or go around it.
    pub fn carry_over(&mut self, old: &Panel, new: &Panel) {
        if let Some(old) = &old.board
            && let Some(new) = &new.board
        {
            return self.board.carry_over(old, new);
        }
        let Some(row) = self.row(old) else { return };
        let items = items(new);
        let find = |is_same: &dyn Fn(&Row) -> bool| {
            items.iter().position(|item| item.row().is_some_and(is_same))
        };
        let is_unchanged = |other: &Row| other.text == row.text;
        let is_reworded =
            |other: &Row| other.card == row.card && other.text.first() == row.text.first();
        self.selected = find(&is_unchanged).or_else(|| find(&is_reworded));
    }

    pub fn nights_wanted(&self) -> usize {
        self.timeline.nights_wanted()
    }

    pub fn unselect(&mut self) {
        self.selected = None;
        self.place = None;
        self.board.selected = None;
        self.timeline.follow();
    }

    /// Says whether the key moved within the page.
    pub fn press(&mut self, panel: &Panel, key: &Key) -> bool {
        if let Some(board) = &panel.board {
            return self.board.press(board, key);
        }
        if fates_in(panel).is_some() {
            if self.fates.press(key) {
                return true;
            }
        } else if panel.grid.is_some() {
            return self.timeline.press(key);
        }
        if !panel.map.is_empty() {
            let Some(place) = map::neighbour(&panel.map, self.place.as_deref(), key) else {
                return false;
            };
            self.place = Some(place.card.clone());
            return true;
        }
        let Some(by) = key.rows() else { return false };
        self.selected = stepped(self.selected, by, items(panel).len());
        true
    }

    /// Beside a timeline or a map, the rows only say the same in words.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, panel: &Panel, first_new: FirstNew) {
        if let Some(board) = &panel.board {
            self.board.draw(canvas, area, panel, board);
        } else if let Some(grid) = &panel.grid
            && !grid.rows.is_empty()
            && fates_in(panel).is_none()
        {
            self.timeline.draw(canvas, area, grid, first_new.grid_row);
        } else if !panel.map.is_empty() {
            map::draw(canvas, area, &panel.map, self.place.as_deref());
        } else {
            let in_sight = self.selected.or(first_new.section_row);
            self.draw_rows(canvas, area, panel, in_sight, |index, _| Some(Action::Row(index)));
        }
    }

    /// For a panel's rows that cannot be scrolled or selected.
    pub fn draw_from_the_top(
        canvas: &mut Canvas,
        area: Rect,
        panel: &Panel,
        on_click: impl Fn(&Row) -> Option<Action>,
    ) {
        Self::default().draw_rows(canvas, area, panel, None, |_, row| on_click(row));
    }

    fn draw_rows(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        panel: &Panel,
        in_sight: Option<usize>,
        on_click: impl Fn(usize, &Row) -> Option<Action>,
    ) {
        let items = items(panel);
        if items.is_empty() {
            canvas.paragraph(&mut inset(area, 1), &[dim(why_empty(panel))]);
        }
        let room = usize::from(area.width);
        let columns = fates_in(panel).map(|grid| self.fates.lay_out(grid, room));
        canvas.list(area, &mut self.top, items.len(), in_sight, |index| {
            let is_selected = self.selected == Some(index);
            match items[index] {
                Item::Row { heading, row } => ListItem {
                    rows: row_lines(heading, row, is_selected, room),
                    action: on_click(index, row),
                },
                Item::Fate(stop) => {
                    let rows = columns.as_ref().map(|columns| columns.lines(stop, is_selected));
                    ListItem { rows: rows.unwrap_or_default(), action: None }
                }
            }
        });
    }
}

/// The hub says why a panel has no rows in its headings.
fn why_empty(panel: &Panel) -> String {
    let headings: Vec<&str> = panel.sections.iter().map(|section| &*section.heading).collect();
    let reason = headings.join(" ");
    if reason.trim().is_empty() { "Nothing here yet.".into() } else { reason }
}

fn row_lines(heading: &str, row: &Row, selected: bool, room: usize) -> Vec<Words> {
    let mut lines = Vec::new();
    if !heading.is_empty() {
        lines.push(vec![bold(format!(" {heading}"))]);
    }
    let depth = usize::from(row.depth).min(8) * 2;
    let mut words = marked(styled(&row.text), selected);
    if depth > 0 {
        words.insert(1, dim(format!("{}└ ", spaces(depth - 2))));
    }
    lines.extend(wrap(&words, room, depth + 4));
    lines.extend(row.details.iter().flat_map(|line| indented(styled(line), room, depth + 4)));
    lines
}
