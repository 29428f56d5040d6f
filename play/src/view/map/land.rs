//! Points on the map, and the chance that scatters them. Chance is a function of where it is
//! asked, so the land stays as it is while the town grows.

use super::squares::Square;
use garou_protocol::SQUARE;

#[derive(Clone, Copy)]
pub struct Point {
    pub east: f32,
    pub south: f32,
}

impl Point {
    pub fn middle_of(square: Square) -> Self {
        Self { east: (square.east * SQUARE) as f32, south: (square.south * SQUARE) as f32 }
    }

    pub fn moved(self, east: f32, south: f32) -> Self {
        Self { east: self.east + east, south: self.south + south }
    }

    pub fn distance(self, other: Self) -> f32 {
        (self.east - other.east).hypot(self.south - other.south)
    }

    /// The square that it is in, among squares of this side.
    pub fn square(self, side: i32) -> Square {
        let nearest = |along: f32| (along / side as f32).round() as i32;
        Square { east: nearest(self.east), south: nearest(self.south) }
    }
}

/// As the wire has them: east, south, east, south.
pub fn flattened(points: &[Point]) -> Vec<i32> {
    points.iter().flat_map(|point| [point.east as i32, point.south as i32]).collect()
}

#[derive(Clone, Copy)]
pub struct Chance(u64);

impl Chance {
    pub fn new() -> Self {
        Self(0)
    }

    fn mixed(self, with: u64) -> Self {
        let mixed = (self.0 ^ with).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(mixed ^ (mixed >> 29))
    }

    /// A chance of its own, for one purpose.
    pub fn of(self, purpose: &str) -> Self {
        purpose.bytes().fold(self, |chance, byte| chance.mixed(byte.into()))
    }

    pub fn at(self, east: i32, south: i32) -> Self {
        self.mixed(east as u64).mixed(south as u64)
    }

    /// From 0 to 1.
    pub fn part(self) -> f32 {
        (self.mixed(0).0 >> 40) as f32 / (1 << 24) as f32
    }

    /// Up to this much, either way.
    pub fn sway(self, most: f32) -> f32 {
        (self.part() * 2.0 - 1.0) * most
    }

    /// From 0 to 1, and much the same at points that are less than a square apart.
    pub fn rolling(self, point: Point) -> f32 {
        let east = point.east / SQUARE as f32;
        let south = point.south / SQUARE as f32;
        let between = |from: f32, to: f32, along: f32| {
            let part = along - along.floor();
            from + (to - from) * part * part * (3.0 - 2.0 * part)
        };
        let corner = |across: i32, down: i32| {
            self.at(east.floor() as i32 + across, south.floor() as i32 + down).part()
        };
        let row = |down| between(corner(0, down), corner(1, down), east);
        between(row(0), row(1), south)
    }

    /// Where a place stands in its square. Rows and columns sway together, which leaves room for names.
    pub fn stand_in(self, square: Square) -> Point {
        let own = self.at(square.east, square.south);
        Point::middle_of(square).moved(
            self.of("row").at(0, square.south).sway(100.0) + own.of("east").sway(30.0),
            self.of("column").at(square.east, 0).sway(90.0) + own.of("south").sway(40.0),
        )
    }
}

/// A place, as the land has it.
pub struct Site<'a> {
    pub square: Square,
    pub point: Point,
    pub picture: &'a str,
    pub is_secret: bool,
}
