//! A panel from the hub: a timeline, a map, or rows to select.

use super::{
    board::BoardView,
    fates::{self, FatesView, fates_in},
    map,
    marks::is_marked,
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

#[derive(Clone, Copy)]
enum Item<'a> {
    /// With its section, when it is the first there.
    Row(Option<&'a Section>, &'a Row),
    Fate(fates::Stop<'a>),
}

impl<'a> Item<'a> {
    fn row(self) -> Option<&'a Row> {
        if let Self::Row(_, row) = self { Some(row) } else { None }
    }
}

fn rows(section: &Section) -> impl Iterator<Item = Item<'_>> {
    section
        .rows
        .iter()
        .enumerate()
        .map(move |(index, row)| Item::Row((index == 0).then_some(section), row))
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
        if let Some((old, new)) = old.board.as_ref().zip(new.board.as_ref()) {
            return self.board.carry_over(old, new);
        }
        let Some(row) = self.row(old) else { return };
        let all = items(new);
        let find = |same: &dyn Fn(&Row) -> bool| {
            all.iter().position(|other| other.row().is_some_and(same))
        };
        self.selected = find(&|other| other.text == row.text).or_else(|| {
            find(&|other| other.card == row.card && other.text.first() == row.text.first())
        });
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
            let place = map::neighbour(&panel.map, self.place.as_deref(), key);
            self.place = place.map(|place| place.card.clone()).or(self.place.take());
            return place.is_some();
        }
        let Some(by) = key.rows() else { return false };
        self.selected = stepped(self.selected, by, items(panel).len());
        true
    }

    /// Beside a timeline or a map, the rows only say the same in words.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, panel: &Panel) {
        if let Some(board) = &panel.board {
            return self.board.draw(canvas, area, panel, board);
        }
        match panel.grid.as_ref().filter(|grid| !grid.rows.is_empty() && fates_in(panel).is_none())
        {
            Some(grid) => self.timeline.draw(canvas, area, grid),
            None if !panel.map.is_empty() => {
                map::draw(canvas, area, &panel.map, self.place.as_deref())
            }
            None => self.draw_rows(canvas, area, panel, |index, _| Some(Action::Row(index))),
        }
    }

    pub fn draw_rows(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        panel: &Panel,
        action: impl Fn(usize, &Row) -> Option<Action>,
    ) {
        let all = items(panel);
        let selected = self.selected;
        if all.is_empty() {
            let headings: Vec<_> = panel.sections.iter().map(|section| &*section.heading).collect();
            let words = Some(headings.join(" ")).filter(|words| !words.trim().is_empty());
            canvas.paragraph(
                &mut inset(area, 1),
                &[dim(words.as_deref().unwrap_or("Nothing here yet."))],
            );
        }
        let is_new = |row: &Row| is_marked(&row.text) || row.details.iter().any(is_marked);
        let in_sight =
            selected.or_else(|| all.iter().position(|item| item.row().is_some_and(is_new)));
        let columns = fates_in(panel).map(|grid| self.fates.lay_out(grid, area.width.into()));
        canvas.list(area, &mut self.top, all.len(), in_sight, |index| {
            let is_selected = selected == Some(index);
            match all[index] {
                Item::Row(section, row) => {
                    (row_lines(section, row, is_selected, area.width.into()), action(index, row))
                }
                Item::Fate(stop) => (
                    columns.iter().flat_map(|columns| columns.lines(stop, is_selected)).collect(),
                    None,
                ),
            }
        });
    }
}

fn row_lines(section: Option<&Section>, row: &Row, selected: bool, room: usize) -> Vec<Words> {
    let heading = section.map(|section| &section.heading).filter(|heading| !heading.is_empty());
    let mut lines: Vec<Words> =
        heading.map(|heading| vec![bold(format!(" {heading}"))]).into_iter().collect();
    let depth = usize::from(row.depth).min(8) * 2;
    let mut words = marked(styled(&row.text), selected);
    if depth > 0 {
        words.insert(1, dim(format!("{}└ ", spaces(depth - 2))));
    }
    lines.extend(wrap(&words, room, depth + 4));
    lines.extend(row.details.iter().flat_map(|line| indented(styled(line), room, depth + 4)));
    lines
}
