//! A panel from the hub: a timeline, a map, or rows to select.

use super::{map, marks::is_marked, timeline::TimelineView};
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
}

/// Every row, with its section when it is the first there.
fn rows(panel: &Panel) -> Vec<(Option<&Section>, &Row)> {
    let sections = panel.sections.iter();
    let rows =
        sections.flat_map(|section| section.rows.iter().enumerate().map(move |row| (section, row)));
    rows.map(|(section, (index, row))| ((index == 0).then_some(section), row)).collect()
}

impl PageView {
    pub fn row<'a>(&self, panel: &'a Panel) -> Option<&'a Row> {
        panel.sections.iter().flat_map(|section| &section.rows).nth(self.selected?)
    }

    /// Keeps the same thing selected when rows come or go around it.
    pub fn carry_over(&mut self, old: &Panel, new: &Panel) {
        let Some(row) = self.row(old) else { return };
        let all = rows(new);
        let find = |same: &dyn Fn(&Row) -> bool| all.iter().position(|(_, other)| same(other));
        self.selected = find(&|other| other.text == row.text).or_else(|| {
            find(&|other| other.card == row.card && other.text.first() == row.text.first())
        });
    }

    pub fn unselect(&mut self) {
        (self.selected, self.place) = (None, None);
        self.timeline.follow();
    }

    /// Says whether the key moved within the page.
    pub fn press(&mut self, panel: &Panel, key: &Key) -> bool {
        if panel.grid.is_some() {
            return self.timeline.press(key);
        }
        if !panel.map.is_empty() {
            let place = map::neighbour(&panel.map, self.place.as_deref(), key);
            self.place = place.map(|place| place.card.clone()).or(self.place.take());
            return place.is_some();
        }
        let Some(by) = key.rows() else { return false };
        self.selected = stepped(self.selected, by, rows(panel).len());
        true
    }

    /// Beside a grid or a map, the rows only say the same in words.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, panel: &Panel) {
        match panel.grid.as_ref().filter(|grid| !grid.rows.is_empty()) {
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
        let (all, selected) = (rows(panel), self.selected);
        if all.is_empty() {
            let headings: Vec<_> = panel.sections.iter().map(|section| &*section.heading).collect();
            let words = Some(headings.join(" ")).filter(|words| !words.trim().is_empty());
            canvas.paragraph(
                &mut inset(area, 1),
                &[dim(words.as_deref().unwrap_or("Nothing here yet."))],
            );
        }
        let is_new = |row: &Row| is_marked(&row.text) || row.details.iter().any(is_marked);
        let in_sight = selected.or_else(|| all.iter().position(|(_, row)| is_new(row)));
        canvas.list(area, &mut self.top, all.len(), in_sight, |index| {
            let lines = row_lines(all[index], selected == Some(index), area.width.into());
            (lines, action(index, all[index].1))
        });
    }
}

fn row_lines((section, row): (Option<&Section>, &Row), selected: bool, room: usize) -> Vec<Words> {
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
