//! What lies between the labels: roads that bend round them, and woods in what is left.

use crate::screen::{paint::*, picture::scattered};
use ratatui::{
    layout::Rect,
    style::{Color, Style},
};

const NORTH: u8 = 1;
const EAST: u8 = 2;
const SOUTH: u8 = 4;
const WEST: u8 = 8;
/// By the arms that a cell has.
const STROKES: [&str; 16] =
    [" ", "│", "─", "╰", "│", "│", "╭", "├", "─", "╯", "─", "┴", "╮", "┤", "┬", "┼"];

// What a road pays, beside one for each cell.
const FOR_A_BEND: usize = 3;
const FOR_A_CROSSING: usize = 6;
const FOR_JOINING_ANOTHER: usize = 30;

/// How far a road may swing out beyond its two ends.
const DETOUR: Point = Point { x: 16, y: 5 };
/// How far from the middle of a name a road may leave it.
const SIDE_DOOR: i32 = 3;

const EARTH: Color = Color::Indexed(137);
const FIR: Color = Color::Indexed(65);

/// Counted from the top left of the map.
#[derive(Clone, Copy, PartialEq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// Where a road ends: in the middle of a place's name, or at the edge if that is out of sight.
#[derive(Clone, Copy)]
pub struct End {
    pub place: usize,
    pub at: Point,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// The place whose label covers it.
    place: Option<usize>,
    arms: u8,
    /// Only a track runs through it.
    is_track: bool,
}

/// A cell of a road.
struct Stretch {
    at: Point,
    arms: u8,
}

pub struct Ground {
    area: Rect,
    cells: Vec<Cell>,
}

/// The arm of a cell that leads to its neighbour.
fn arm(from: Point, to: Point) -> u8 {
    match (to.x - from.x, to.y - from.y) {
        (1, _) => EAST,
        (-1, _) => WEST,
        (_, 1) => SOUTH,
        _ => NORTH,
    }
}

/// Every cell along straight lines from corner to corner. Nothing, if it doubles back.
fn through(corners: &[Point]) -> Option<Vec<Stretch>> {
    let mut road = vec![Stretch { at: *corners.first()?, arms: 0 }];
    for corner in corners {
        while let Some(last) = road.last_mut()
            && last.at != *corner
        {
            let x = last.at.x + (corner.x - last.at.x).signum();
            let y = last.at.y + (corner.y - last.at.y).signum();
            let next = Point { x, y };
            let onward = arm(last.at, next);
            if last.arms & onward != 0 {
                return None;
            }
            last.arms |= onward;
            let arms = arm(next, last.at);
            road.push(Stretch { at: next, arms });
        }
    }
    Some(road)
}

/// The corners of each way that is tried: along one row, or down one column.
fn ways(from: Point, to: Point) -> Vec<[Point; 6]> {
    let mut ways = Vec::new();
    let door = if to.x < from.x { -SIDE_DOOR } else { SIDE_DOOR };
    let far_door = if to.x == from.x { door } else { -door };
    for y in from.y.min(to.y) - DETOUR.y..=from.y.max(to.y) + DETOUR.y {
        for (out, home) in [(0, 0), (door, 0), (0, far_door), (door, far_door)] {
            let leaves = Point { x: from.x + out, ..from };
            let arrives = Point { x: to.x + home, ..to };
            ways.push([from, leaves, Point { y, ..leaves }, Point { y, ..arrives }, arrives, to]);
        }
    }
    for x in from.x.min(to.x) - DETOUR.x..=from.x.max(to.x) + DETOUR.x {
        ways.push([from, from, Point { x, ..from }, Point { x, ..to }, to, to]);
    }
    ways
}

impl Ground {
    pub fn new(area: Rect) -> Self {
        Self {
            area,
            cells: vec![Cell::default(); usize::from(area.width) * usize::from(area.height)],
        }
    }

    fn index(&self, at: Point) -> Option<usize> {
        let x = usize::try_from(at.x).ok()?;
        let y = usize::try_from(at.y).ok()?;
        let is_inside = x < self.area.width.into() && y < self.area.height.into();
        is_inside.then_some(y * usize::from(self.area.width) + x)
    }

    fn cell(&self, at: Point) -> Option<Cell> {
        Some(self.cells[self.index(at)?])
    }

    /// Keeps a row of a label clear, with a space at each end.
    pub fn reserve(&mut self, place: usize, start: Point, columns: usize) {
        for x in start.x - 1..=start.x + i32::from(cells(columns)) {
            if let Some(index) = self.index(Point { x, ..start }) {
                self.cells[index].place = Some(place);
            }
        }
    }

    /// The part of a way that lies between its two labels.
    fn in_the_open(&self, mut road: Vec<Stretch>, from: End, to: End) -> Option<Vec<Stretch>> {
        let is_under = |end: End, stretch: &Stretch| {
            self.cell(stretch.at).is_some_and(|cell| cell.place == Some(end.place))
        };
        road.truncate(road.iter().position(|one| is_under(to, one)).unwrap_or(road.len()));
        road.drain(..road.iter().rposition(|one| is_under(from, one)).map_or(0, |last| last + 1));
        (!road.is_empty()).then_some(road)
    }

    /// Nothing, if it would leave the map or run through a label.
    fn cost(&self, road: &[Stretch]) -> Option<usize> {
        let is_straight = |arms| arms == NORTH | SOUTH || arms == EAST | WEST;
        let mut cost = 0;
        for stretch in road {
            let cell = self.cell(stretch.at)?;
            if cell.place.is_some() {
                return None;
            }
            if !is_straight(stretch.arms) {
                cost += FOR_A_BEND;
            }
            if cell.arms != 0 {
                let crosses = is_straight(stretch.arms) && cell.arms & stretch.arms == 0;
                cost += if crosses { FOR_A_CROSSING } else { FOR_JOINING_ANOTHER };
            }
        }
        Some(cost)
    }

    /// Lays the plainest road that there is room for, if there is any.
    pub fn lay_road(&mut self, from: End, to: End, is_track: bool) {
        let priced = ways(from.at, to.at).into_iter().filter_map(|corners| {
            let whole = through(&corners)?;
            // All of its length counts, or a road would gain by hiding under a long label.
            let length = whole.len();
            let road = self.in_the_open(whole, from, to)?;
            Some((self.cost(&road)? + length, road))
        });
        let Some((_, road)) = priced.min_by_key(|(cost, _)| *cost) else { return };
        for stretch in road {
            if let Some(index) = self.index(stretch.at) {
                let cell = &mut self.cells[index];
                cell.is_track = is_track && (cell.is_track || cell.arms == 0);
                cell.arms |= stretch.arms;
            }
        }
    }

    /// Trees stand in clumps, well clear of anything that is to be read.
    fn has_tree(&self, at: Point) -> bool {
        let x = at.x as usize;
        let y = at.y as usize;
        let is_wooded = scattered(x / 7, y / 2 + 100) % 5 < 2;
        let is_clear =
            |near: Point| self.cell(near).is_none_or(|cell| cell.place.is_none() && cell.arms == 0);
        let mut around = (-3..=3)
            .flat_map(|east| (-1..=1).map(move |south| Point { x: at.x + east, y: at.y + south }));
        is_wooded && (x + y).is_multiple_of(2) && scattered(x, y) % 5 < 3 && around.all(is_clear)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for position in self.area.positions() {
            let x = i32::from(position.x - self.area.x);
            let y = i32::from(position.y - self.area.y);
            let Cell { arms, is_track, .. } = self.cell(Point { x, y }).unwrap_or_default();
            let drawn = if is_track {
                Piece::styled("·", Style::new().fg(EARTH))
            } else if arms != 0 {
                Piece::styled(STROKES[usize::from(arms)], Style::new().fg(EARTH))
            } else if self.has_tree(Point { x, y }) {
                Piece::styled("▲", Style::new().fg(FIR).dim())
            } else {
                continue;
            };
            canvas.put(Rect::new(position.x, position.y, 1, 1), &[drawn]);
        }
    }
}
