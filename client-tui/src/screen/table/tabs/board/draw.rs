//! Drawing the board: the forecast above the lanes, and the selected step below them.

use super::{
    BoardView, Selection,
    layout::{Cell, GAP, Layout, NARROWEST},
};
use crate::screen::{action::Action, paint::*};
use garou_protocol::{Board, Line, Panel, Role};
use ratatui::layout::Rect;

const WIDEST_NAME: usize = 13;

impl BoardView {
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, panel: &Panel, board: &Board) {
        let mut area = inset(area, 1);
        let room = usize::from(area.width);
        // A menu leaves room only for the forecast's first line and a lane or two.
        let is_cramped = area.height < 10;
        let mut above = forecast_rows(panel, room);
        above.truncate(if is_cramped { 1 } else { 3 });
        canvas.rows(take_top(&mut area, above.len()), &above);

        let notes = self.notes(panel, board);
        let notes = notes.iter().filter(|words| !words.is_empty());
        let below: Vec<Words> = notes.flat_map(|words| wrap(words, room, 6)).collect();
        let kept_below = if is_cramped { 0 } else { below.len().min(3) };

        let wanted = 1 + 2 * board.lanes.len();
        let free = usize::from(area.height).saturating_sub(kept_below);
        if free > wanted + 1 {
            take_top(&mut area, 1);
        }
        self.draw_lanes(canvas, take_top(&mut area, wanted.min(free)), board);

        if usize::from(area.height) > below.len() {
            take_top(&mut area, 1);
        }
        canvas.rows(area, &below);
    }

    /// The selection in full, and the plan's clashes and rolls.
    fn notes(&self, panel: &Panel, board: &Board) -> Vec<Words> {
        let of_the_plan = lines_of(panel, "clashes").chain(lines_of(panel, "rolls"));
        let mut notes: Vec<Words> = of_the_plan.map(|line| styled(line)).collect();
        match self.selected_step(board) {
            Some(step) if !step.clash.is_empty() => {
                notes = vec![styled(&step.text), styled(&step.clash)]
            }
            Some(step) => notes.insert(0, styled(&step.text)),
            None if self.selected_lane(board).is_some() => {
                notes.insert(0, vec![dim("Enter adds a step.")])
            }
            None => notes.push(vec![dim("↓ chooses a step, and Enter changes it.")]),
        }
        notes
    }

    /// Brings the selection into sight, or with none the first step that is still to play.
    fn scroll(&mut self, layout: &Layout, room: usize, fitting_lanes: usize) {
        let shows =
            |first: usize, column: usize| column < first + layout.offsets(first, room).len();
        let last = layout.columns.len().saturating_sub(1);
        let furthest = (0..last).find(|first| shows(*first, last)).unwrap_or(last);

        if let Some(Selection { lane, step }) = self.selected
            && let Some(cell) = layout.lanes.get(lane).and_then(|cells| cells.get(step))
        {
            let mut firsts = self.first_column.min(cell.column)..cell.column;
            let first_column = firsts.find(|first| shows(*first, cell.column));
            self.first_column = first_column.unwrap_or(cell.column).min(furthest);

            let first_lane =
                self.first_lane.clamp((lane + 1).saturating_sub(fitting_lanes.max(1)), lane);
            self.first_lane = first_lane.min(layout.lanes.len().saturating_sub(fitting_lanes));
        } else {
            let cells = layout.lanes.iter().flatten();
            let to_play = cells.filter(|cell| cell.step.is_some_and(|step| !step.done));
            self.first_column = to_play.map(|cell| cell.column).fold(furthest, usize::min);
            self.first_lane = 0;
        }
    }

    fn draw_lanes(&mut self, canvas: &mut Canvas, mut area: Rect, board: &Board) {
        let names = board.lanes.iter().flat_map(|lane| [&lane.name, &lane.note]);
        let name_columns = names.map(|name| text_width(name)).fold(6, usize::max).min(WIDEST_NAME);
        let margin = name_columns + GAP;
        let room = usize::from(area.width).saturating_sub(margin + 1);
        let fitting_lanes = usize::from(area.height).saturating_sub(1) / 2;

        let layout = Layout::of(board);
        self.scroll(&layout, room, fitting_lanes);
        let offsets = layout.offsets(self.first_column, room);
        let window = Window { layout: &layout, first: self.first_column, offsets, margin, room };

        let heading = take_top(&mut area, 1);
        canvas.put(heading, &self.scroll_arrows(board.lanes.len(), fitting_lanes));
        window.draw_times(canvas, heading);

        for (index, lane) in
            board.lanes.iter().enumerate().skip(self.first_lane).take(fitting_lanes)
        {
            let upper = take_top(&mut area, 1);
            let lower = take_top(&mut area, 1);
            canvas.put(upper, &[bold(fitted(&lane.name, name_columns))]);
            canvas.put(lower, &[dim(fitted(&lane.note, name_columns))]);
            for (step, cell) in layout.lanes[index].iter().enumerate() {
                window.draw_duration(canvas, upper, cell);
                let is_selected = self.selected == Some(Selection { lane: index, step });
                if let Some(place) = window.draw_cell(canvas, upper, lower, cell, is_selected) {
                    canvas.on_click(place, Action::Step { lane: index, step });
                }
            }
        }
    }

    fn scroll_arrows(&self, lanes: usize, fitting_lanes: usize) -> Words {
        let mut arrows = Words::new();
        if self.first_column > 0 {
            arrows.push(bold("← "));
        }
        if self.first_lane > 0 {
            arrows.push(bold("↑ "));
        }
        if self.first_lane + fitting_lanes < lanes {
            arrows.push(bold("↓ "));
        }
        arrows
    }
}

fn lines_of<'a>(panel: &'a Panel, section: &'a str) -> impl Iterator<Item = &'a Line> {
    let sections = panel.sections.iter().filter(move |other| other.name == section);
    sections.flat_map(|section| &section.rows).map(|row| &row.text)
}

/// The headline, and then up to two rows of fates.
fn forecast_rows(panel: &Panel, room: usize) -> Vec<Words> {
    let mut lines = lines_of(panel, "forecast");
    let headline = lines.next().map(|line| styled(line)).unwrap_or_default();
    // Who dies matters here, and not how.
    let without_cause = |fate: &Line| match fate.split_last() {
        Some((cause, rest)) if cause.role == Role::Aside => styled(rest),
        _ => styled(fate),
    };
    let fates: Vec<Words> = lines.map(without_cause).collect();
    let fates = wrap(&fates.join(&dim(" · ")), room, 0);

    let mut rows = wrap(&headline, room, 0);
    rows.extend(fates.into_iter().filter(|row| width(row) > 0).take(2));
    rows
}

/// The columns that are on the screen.
struct Window<'a> {
    layout: &'a Layout<'a>,
    first: usize,
    /// Of each column from `first`, counted from the margin.
    offsets: Vec<usize>,
    /// The room for the lanes' names.
    margin: usize,
    room: usize,
}

impl Window<'_> {
    fn offset_of(&self, column: usize) -> Option<usize> {
        self.offsets.get(column.checked_sub(self.first)?).copied()
    }

    fn place(&self, mut row: Rect, offset: usize, columns: usize) -> Rect {
        take_left(&mut row, self.margin + offset);
        take_left(&mut row, columns)
    }

    fn draw_times(&self, canvas: &mut Canvas, mut row: Rect) {
        let columns = &self.layout.columns;
        for (column, &offset) in (self.first..).zip(&self.offsets) {
            let mut time = columns[column].time;
            if column == self.first {
                // A minute that began off the screen is still named.
                let named = columns[..=column].iter().rfind(|earlier| !earlier.time.is_empty());
                time = named.map_or("", |earlier| earlier.time);
            }
            canvas.put(self.place(row, offset, NARROWEST), &[bold(time)]);
        }
        if self.first + self.offsets.len() < columns.len() {
            canvas.put_right(&mut row, &[bold("→")]);
        }
    }

    /// The arrow from a step to where it ends, either of which may be off the screen.
    fn draw_duration(&self, canvas: &mut Canvas, row: Rect, cell: &Cell) {
        if cell.ends <= cell.column || cell.ends <= self.first {
            return;
        }
        let Some(start) = self.offset_of(cell.column.max(self.first)) else { return };
        let end = self.offset_of(cell.ends);
        let stroke = if cell.is_a_wait() { "·" } else { "─" };
        let tip = if end.is_some() { "→" } else { stroke };
        let length = end.unwrap_or(self.room).saturating_sub(start + 2);
        canvas.put(self.place(row, start, length + 1), &[dim(stroke.repeat(length)), dim(tip)]);
    }

    /// Returns where it was drawn, if it is on the screen.
    fn draw_cell(
        &self,
        canvas: &mut Canvas,
        upper: Rect,
        lower: Rect,
        cell: &Cell,
        is_selected: bool,
    ) -> Option<Rect> {
        let offset = self.offset_of(cell.column)?;
        let columns = self.layout.columns[cell.column].width;
        let upper = self.place(upper, offset, columns);
        let lower = self.place(lower, offset, columns);

        let mut label = cell.label();
        if is_selected {
            reverse(&mut label);
            canvas.put(Rect { x: upper.x.saturating_sub(1), width: 1, ..upper }, &[bold(">")]);
        }
        if width(&label) < columns {
            // It parts the label from its arrow.
            label.push(normal(" "));
        }
        canvas.put(upper, &label);
        canvas.put(lower, &cell.result());
        Some(upper.union(lower))
    }
}
