//! The town as boxes on a grid, with its roads and who is where.

mod town;
mod tracks;

use crate::screen::{action::Action, key::Key, paint::*};
use garou_protocol::MapPlace;
use ratatui::layout::Rect;
use std::collections::{BTreeMap, BTreeSet};
use town::{BoxText, NARROWEST, TownMap, Way};
use tracks::{Share, offset_of_track, room_for_all, share_out, size_of_track};

/// The columns between boxes where there is room. Otherwise there is one.
const WIDE_GAP: usize = 3;

/// The nearest place in the arrow's direction. With none selected, Up or Down selects the first.
pub fn neighbour<'a>(
    places: &'a [MapPlace],
    from: Option<&str>,
    key: &Key,
) -> Option<&'a MapPlace> {
    let Some(from) = places.iter().find(|place| Some(&*place.card) == from) else {
        return key.rows().and(places.iter().min_by_key(|place| (place.y, place.x)));
    };
    let arrow = match key {
        Key::Left => Way { east: -1, south: 0 },
        Key::Right => Way { east: 1, south: 0 },
        _ => Way { east: 0, south: key.rows()?.signum() as i64 },
    };
    let distances = places.iter().filter_map(|place| {
        let way = Way::between(from, place);
        let ahead = way.east * arrow.east + way.south * arrow.south;
        let aside = (way.east * arrow.south + way.south * arrow.east).abs();
        (ahead > 0).then_some((ahead + 2 * aside, place))
    });
    distances.min_by_key(|(distance, _)| *distance).map(|(_, place)| place)
}

/// Whether every column of the map has room.
pub fn fits(places: &[MapPlace], width: usize) -> bool {
    let columns: BTreeSet<u32> = places.iter().map(|place| place.x).collect();
    columns.len() * (NARROWEST + 1) <= width + 1
}

/// The rows that would show all of it that fits across.
pub fn height(places: &[MapPlace], across: usize) -> usize {
    let town = TownMap::new(places);
    let Some(centre) = busiest(places) else { return 0 };
    let columns = share_out(&town.columns(), centre.x, across.saturating_sub(2));
    room_for_all(&town.rows(&columns, 1))
}

fn busiest(places: &[MapPlace]) -> Option<&MapPlace> {
    places.iter().rev().max_by_key(|place| place.here.len())
}

/// The part of the town's grid that is on the screen.
struct Window {
    area: Rect,
    columns: Vec<Share>,
    rows: Vec<Share>,
}

impl Window {
    /// Between two columns.
    fn gap(&self) -> usize {
        let spread: usize = self.columns.iter().map(|column| column.size + WIDE_GAP).sum();
        if spread <= usize::from(self.area.width) + WIDE_GAP { WIDE_GAP } else { 1 }
    }

    /// Where a place's box goes, if it is on the screen.
    fn square(&self, place: &MapPlace) -> Option<Rect> {
        let wide = size_of_track(&self.columns, place.x)?;
        let tall = size_of_track(&self.rows, place.y)?;
        let mut rest = self.area;
        take_left(&mut rest, offset_of_track(&self.columns, place.x, self.gap()));
        take_top(&mut rest, offset_of_track(&self.rows, place.y, 1));
        let mut column = take_left(&mut rest, wide);
        Some(take_top(&mut column, tall))
    }
}

/// When it does not fit, it shows the part around the selected place, or else the busiest.
pub fn draw(canvas: &mut Canvas, mut whole: Rect, places: &[MapPlace], selected: Option<&str>) {
    let is_selected = |place: &MapPlace| Some(&*place.card) == selected;
    let Some(centre) = places.iter().find(|place| is_selected(place)).or(busiest(places)) else {
        return;
    };
    let town = TownMap::new(places);
    let area = inset(whole, 1);
    let columns = share_out(&town.columns(), centre.x, area.width.into());
    let mut wanted_rows = town.rows(&columns, 1);
    if room_for_all(&wanted_rows) > area.height.into() {
        wanted_rows = town.rows(&columns, 0);
    }
    let rows = share_out(&wanted_rows, centre.y, area.height.into());
    let mut window = Window { area, columns, rows };

    if places.iter().any(|place| window.square(place).is_none()) {
        say_that_it_goes_on(canvas, take_bottom(&mut window.area, 1), selected.is_some());
        take_bottom(&mut whole, 1);
        // The roads that leave the screen need a row above and below.
        take_top(&mut window.area, 1);
        let room = usize::from(window.area.height).saturating_sub(1);
        window.rows = share_out(&wanted_rows, centre.y, room);
    }

    let mut roads = Roads::default();
    for place in places {
        let Some(square) = window.square(place) else { continue };
        draw_place(canvas, square, &town, place, is_selected(place));
        let ways = town.roads_from(place).map(|other| Way::between(place, other));
        for way in ways.filter(|way| way.is_one_step()) {
            roads.leave(square, way, window.gap());
        }
    }
    roads.draw(canvas, whole);
}

fn say_that_it_goes_on(canvas: &mut Canvas, mut row: Rect, has_selection: bool) {
    let how = if has_selection {
        "the arrows move about"
    } else {
        "↓, then any arrow. ↑ steps through the night"
    };
    canvas.put_right(&mut row, &[dim(format!("The map goes on: {how}"))]);
}

fn draw_place(canvas: &mut Canvas, square: Rect, town: &TownMap, place: &MapPlace, selected: bool) {
    let BoxText { name: mut rows, contents } = town.box_text(place, square.width.into());
    if selected {
        for row in &mut rows {
            reverse(row);
        }
    }
    let title = rows.remove(0);

    let room = usize::from(square.height).saturating_sub(2);
    let mut hidden = contents.len();
    for (index, lines) in contents.into_iter().enumerate() {
        // The first is shown even if it is cut short.
        let needed = if index == 0 { 1 } else { lines.len() };
        if rows.len() + needed > room {
            break;
        }
        rows.extend(lines);
        hidden -= 1;
    }

    let mut notes = Vec::new();
    if place.secret {
        notes.push("secret".to_owned());
    }
    if hidden > 0 {
        notes.push(format!("+{hidden}"));
    }
    let inside = canvas.frame(square, &title, &notes.join(" "));
    canvas.rows(inside, &rows);
    if selected {
        canvas.put(Rect { width: square.width.min(1), ..square }, &[bold(">")]);
    }
    canvas.on_click(square, Action::Card(place.card.clone()));
}

/// A cell of the screen, or just off it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Point {
    x: i64,
    y: i64,
}

/// Gathered before they are drawn, since two may cross.
#[derive(Default)]
struct Roads {
    strokes: BTreeMap<Point, &'static str>,
}

impl Roads {
    /// Adds the road that leaves a box one way.
    fn leave(&mut self, square: Rect, way: Way, gap: usize) {
        let left = i64::from(square.left());
        let right = i64::from(square.right());
        let top = i64::from(square.top());
        let bottom = i64::from(square.bottom());
        let gap = i64::from(cells(gap));
        let beside = |distance| if way.east < 0 { left - 1 - distance } else { right + distance };
        let above_or_below = if way.south < 0 { top - 1 } else { bottom };

        if way.south == 0 {
            for distance in 0..gap {
                self.add(Point { x: beside(distance), y: (top + bottom) / 2 }, "─");
            }
        } else if way.east == 0 {
            self.add(Point { x: (left + right) / 2, y: above_or_below }, "│");
        } else {
            let stroke = if way.east == way.south { "╲" } else { "╱" };
            self.add(Point { x: beside(gap / 2), y: above_or_below }, stroke);
        }
    }

    fn add(&mut self, point: Point, stroke: &'static str) {
        let known = self.strokes.entry(point).or_insert(stroke);
        if *known != stroke {
            *known = "╳";
        }
    }

    fn draw(self, canvas: &mut Canvas, area: Rect) {
        for (Point { x, y }, stroke) in self.strokes {
            if let Ok(x) = x.try_into()
                && let Ok(y) = y.try_into()
            {
                canvas.put(Rect::new(x, y, 1, 1).intersection(area), &[normal(stroke)]);
            }
        }
    }
}
