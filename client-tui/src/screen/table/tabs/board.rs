//! The plan for the night: the forecast, then time across and two rows for each lane.

use crate::screen::{action::Action, key::Key, paint::*};
use garou_protocol::{Board, Lane, LaneStep, Panel};
use ratatui::layout::Rect;

const WIDEST_NAME: usize = 13;
const WIDEST_STEP: usize = 18;
/// Of a column that holds only its time.
const NARROWEST: usize = 5;
const GAP: usize = 2;

#[derive(Default)]
pub struct BoardView {
    /// A lane, and a step in it. One past its last is the place to add another.
    pub selected: Option<(usize, usize)>,
    first_lane: usize,
    first_column: usize,
}

/// A step, or with none the place to add one, between two of the screen's columns.
struct Cell<'a> {
    step: Option<&'a LaneStep>,
    column: usize,
    ends: usize,
}

/// A minute takes as many columns as any lane has steps in it, so that a lane reads from left to right.
struct Layout<'a> {
    /// Only the first column of a minute has its time.
    columns: Vec<(&'a str, usize)>,
    lanes: Vec<Vec<Cell<'a>>>,
}

/// When each of a lane's cells starts.
fn starts(lane: &Lane) -> Vec<usize> {
    let end = lane.steps.iter().map(|step| step.ends).max().unwrap_or(0);
    let adding = (!lane.choices.is_empty()).then_some(end);
    lane.steps.iter().map(|step| step.starts).chain(adding).map(|time| time as usize).collect()
}

fn texts(step: Option<&LaneStep>) -> [Words; 2] {
    let Some(step) = step else { return [vec![command("+ add")], Vec::new()] };
    let label =
        if step.done || step.kind == "wait" { dim(&step.label) } else { normal(&step.label) };
    let mark = if step.secret {
        Some(secret("(s) "))
    } else {
        (!step.clash.is_empty()).then(|| warning("! "))
    };
    [mark.into_iter().chain([label]).collect(), styled(&step.result)]
}

impl<'a> Layout<'a> {
    fn of(board: &'a Board) -> Self {
        let all = Vec::from_iter(board.lanes.iter().map(starts));
        let mut columns = Vec::new();
        let mut firsts = Vec::new();
        for (index, time) in board.times.iter().enumerate() {
            let most = all
                .iter()
                .map(|lane| lane.iter().filter(|start| **start == index).count())
                .fold(1, usize::max);
            firsts.push(columns.len());
            columns.extend((0..most).map(|nth| (if nth == 0 { &**time } else { "" }, NARROWEST)));
        }
        let mut lanes = Vec::new();
        for (lane, starts) in board.lanes.iter().zip(&all) {
            let cell = |(index, start): (usize, &usize)| {
                let step = lane.steps.get(index);
                let earlier = starts[..index].iter().filter(|other| *other == start).count();
                let column = firsts.get(*start)? + earlier;
                let wanted = texts(step).iter().map(|words| width(words)).fold(0, usize::max);
                columns[column].1 = columns[column].1.max(
                    wanted.min(WIDEST_STEP)
                        + usize::from(step.is_some_and(|step| step.ends > step.starts)),
                );
                Some(Cell {
                    step,
                    column,
                    ends: step
                        .and_then(|step| firsts.get(step.ends as usize).copied())
                        .unwrap_or(column),
                })
            };
            lanes.push(starts.iter().enumerate().filter_map(cell).collect());
        }
        Self { columns, lanes }
    }

    /// The columns from `first` that fit, each with its offset.
    fn shown(&self, first: usize, room: usize) -> Vec<usize> {
        let offsets = self.columns.iter().skip(first).scan(0, |used, (_, wide)| {
            let offset = std::mem::replace(used, *used + wide + GAP);
            (offset == 0 || offset + wide <= room).then_some(offset)
        });
        offsets.collect()
    }
}

impl BoardView {
    fn step<'a>(&self, board: &'a Board) -> Option<(&'a Lane, Option<&'a LaneStep>)> {
        let (lane, step) = self.selected?;
        board.lanes.get(lane).map(|lane| (lane, lane.steps.get(step)))
    }

    /// What to ask the hub, for the ways to change whatever is selected.
    pub fn choices<'a>(&self, board: &'a Board) -> Option<&'a str> {
        let (lane, step) = self.step(board)?;
        Some(&**step.map_or(&lane.choices, |step| &step.choices)).filter(|words| !words.is_empty())
    }

    /// Somebody who is adding steps stays at the end of the route as it grows.
    pub fn carry_over(&mut self, old: &Board, new: &Board) {
        let Some(((_, index), (lane, step))) = self.selected.zip(self.step(old)) else { return };
        let same = new.lanes.iter().enumerate().find(|(_, other)| other.card == lane.card);
        self.selected = same.and_then(|(at, lane)| {
            let last = starts(lane).len().checked_sub(1)?;
            Some((at, if step.is_none() { last } else { index.min(last) }))
        });
    }

    pub fn press(&mut self, board: &Board, key: &Key) -> bool {
        let all = Vec::from_iter(board.lanes.iter().map(starts));
        let mut open = (0..all.len()).filter(|lane| !all[*lane].is_empty());
        let Some((lane, step)) = self
            .selected
            .filter(|(lane, step)| all.get(*lane).is_some_and(|one| *step < one.len()))
        else {
            let first_to_play = |lane: usize| {
                board.lanes[lane]
                    .steps
                    .iter()
                    .position(|step| !step.done)
                    .unwrap_or(all[lane].len() - 1)
            };
            self.selected = key.rows().and(open.next()).map(|lane| (lane, first_to_play(lane)));
            return self.selected.is_some();
        };
        let nearest = |other: usize| {
            Some((
                other,
                (0..all[other].len()).min_by_key(|at| all[other][*at].abs_diff(all[lane][step]))?,
            ))
        };
        let moved = match (key, key.rows()) {
            (Key::Left, _) => Some((lane, step.saturating_sub(1))),
            (Key::Right, _) => Some((lane, (step + 1).min(all[lane].len() - 1))),
            (_, Some(..0)) => open.rfind(|other| *other < lane).and_then(nearest),
            (_, Some(_)) => open.find(|other| *other > lane).and_then(nearest),
            _ => return false,
        };
        self.selected = moved.or(self.selected);
        true
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, panel: &Panel, board: &Board) {
        let mut area = inset(area, 1);
        let room = usize::from(area.width);
        let rows = |name: &'static str| {
            panel
                .sections
                .iter()
                .filter(move |one| one.name == name)
                .flat_map(|one| &one.rows)
                .map(|row| styled(&row.text))
        };
        let mut forecast = rows("forecast");
        let mut above = wrap(&forecast.next().unwrap_or_default(), room, 0);
        // Who dies matters here, and not how.
        let fates = forecast.map(|mut fate| {
            fate.pop_if(|piece| piece.content.starts_with(" ("));
            fate
        });
        above.extend(
            wrap(&Vec::from_iter(fates).join(&dim(" · ")), room, 0)
                .into_iter()
                .filter(|row| width(row) > 0)
                .take(2),
        );
        let below = match self.step(board) {
            Some((_, Some(step))) if !step.clash.is_empty() => {
                vec![styled(&step.text), styled(&step.clash)]
            }
            Some((_, step)) => {
                let own = step.map_or(vec![dim("Enter adds a step.")], |step| styled(&step.text));
                [own].into_iter().chain(rows("clashes")).chain(rows("rolls")).collect()
            }
            None => rows("clashes")
                .chain(rows("rolls"))
                .chain([vec![dim("↓ chooses a step, and Enter changes it.")]])
                .collect(),
        };
        let below = Vec::from_iter(
            below.iter().filter(|words| !words.is_empty()).flat_map(|words| wrap(words, room, 6)),
        );
        // A menu leaves room only for the forecast's first line and a lane or two.
        let is_cramped = area.height < 10;
        above.truncate(if is_cramped { 1 } else { 3 });
        canvas.rows(take_top(&mut area, above.len()), &above);
        let kept = if is_cramped { 0 } else { below.len().min(3) };
        let wanted = 1 + 2 * board.lanes.len();
        let free = usize::from(area.height).saturating_sub(kept);
        take_top(&mut area, usize::from(free > wanted + 1));
        self.draw_lanes(canvas, take_top(&mut area, wanted.min(free)), board);
        if usize::from(area.height) > below.len() {
            take_top(&mut area, 1);
        }
        canvas.rows(area, &below);
    }

    fn scroll(&mut self, layout: &Layout, room: usize, lanes: usize) {
        let selected = self
            .selected
            .and_then(|(lane, step)| Some((lane, layout.lanes.get(lane)?.get(step)?.column)));
        let pending =
            layout.lanes.iter().flatten().filter(|cell| cell.step.is_some_and(|step| !step.done));
        let shows = |first: usize, column: usize| column < first + layout.shown(first, room).len();
        let last = layout.columns.len().saturating_sub(1);
        let furthest = (0..last).find(|first| shows(*first, last)).unwrap_or(last);
        let Some((lane, column)) = selected else {
            return (self.first_lane, self.first_column) =
                (0, pending.map(|cell| cell.column).fold(furthest, usize::min));
        };
        self.first_column = (self.first_column.min(column)..column)
            .find(|first| shows(*first, column))
            .unwrap_or(column)
            .min(furthest);
        self.first_lane = self
            .first_lane
            .clamp((lane + 1).saturating_sub(lanes.max(1)), lane)
            .min(layout.lanes.len().saturating_sub(lanes));
    }

    fn draw_lanes(&mut self, canvas: &mut Canvas, mut area: Rect, board: &Board) {
        let names = board.lanes.iter().flat_map(|lane| [&lane.name, &lane.note]);
        let margin =
            names.map(|name| width(&[normal(name)])).fold(6, usize::max).min(WIDEST_NAME) + GAP;
        let layout = Layout::of(board);
        let room = usize::from(area.width).saturating_sub(margin + 1);
        let fitting = usize::from(area.height).saturating_sub(1) / 2;
        self.scroll(&layout, room, fitting);
        let first = self.first_column;
        let shown = layout.shown(self.first_column, room);
        let offset = |column: usize| shown.get(column.checked_sub(first)?).copied();
        let place = |mut row: Rect, from: usize, wide: usize| {
            take_left(&mut row, margin + from);
            take_left(&mut row, wide)
        };

        let mut heading = take_top(&mut area, 1);
        let hidden = layout.lanes.len().saturating_sub(self.first_lane + fitting);
        let beyond = [(first > 0, "← "), (self.first_lane > 0, "↑ "), (hidden > 0, "↓ ")];
        canvas.put(
            heading,
            &Vec::from_iter(beyond.iter().filter(|(is, _)| *is).map(|(_, arrow)| bold(arrow))),
        );
        for (column, from) in shown.iter().enumerate() {
            let minute = layout.columns[..=first + column]
                .iter()
                .rfind(|(time, _)| column > 0 || !time.is_empty());
            canvas.put(
                place(heading, *from, NARROWEST),
                &[bold(minute.map_or("", |(time, _)| time))],
            );
        }
        if first + shown.len() < layout.columns.len() {
            canvas.put_right(&mut heading, &[bold("→")]);
        }
        for (number, (lane, cells)) in
            board.lanes.iter().zip(&layout.lanes).enumerate().skip(self.first_lane).take(fitting)
        {
            let rows = [take_top(&mut area, 1), take_top(&mut area, 1)];
            canvas.put(rows[0], &[bold(fitted(&lane.name, margin - GAP))]);
            canvas.put(rows[1], &[dim(fitted(&lane.note, margin - GAP))]);
            for (index, cell) in cells.iter().enumerate() {
                let start = offset(cell.column);
                let end = offset(cell.ends);
                if cell.ends > cell.column
                    && cell.ends > first
                    && (start.is_some() || cell.column < first)
                {
                    let from = start.unwrap_or(0);
                    let stroke = if cell.step.is_some_and(|step| step.kind == "wait") {
                        "·"
                    } else {
                        "─"
                    };
                    let length = end.unwrap_or(room).saturating_sub(from + 2);
                    canvas.put(
                        place(rows[0], from, length + 1),
                        &[
                            dim(stroke.repeat(length)),
                            dim(if end.is_some() { "→" } else { stroke }),
                        ],
                    );
                }
                let Some(from) = start else { continue };
                let wide = layout.columns[cell.column].1;
                let [mut label, result] = texts(cell.step);
                if self.selected == Some((number, index)) {
                    label.iter_mut().for_each(|piece| *piece = reversed(&piece.content));
                    canvas.put(
                        Rect {
                            x: place(rows[0], from, 1).x.saturating_sub(1),
                            width: 1,
                            ..rows[0]
                        },
                        &[bold(">")],
                    );
                }
                label.extend((width(&label) < wide).then(|| normal(" ")));
                canvas.put(place(rows[0], from, wide), &label);
                canvas.put(place(rows[1], from, wide), &result);
                canvas.on_click(
                    place(rows[0], from, wide).union(place(rows[1], from, wide)),
                    Action::Step(number, index),
                );
            }
        }
    }
}
