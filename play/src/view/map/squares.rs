//! Which square of the map each place has. Places are put down oldest first, each by those before
//! it, so a new place moves no other.

use garou_rules::model::{Bearing, CardId, Direction, Kind, Road};
use garou_rules::queries::CardQueries;
use garou_rules::table::Reader;
use std::collections::{BTreeMap, VecDeque};

/// A square of the map, or a step from one to the next.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square {
    pub east: i32,
    pub south: i32,
}

impl Square {
    fn step_toward(direction: Direction) -> Self {
        const CLOCKWISE_FROM_NORTH: [(i32, i32); 8] =
            [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        let (east, south) = CLOCKWISE_FROM_NORTH[direction as usize];
        Self { east, south }
    }

    fn plus(self, step: Self) -> Self {
        Self { east: self.east + step.east, south: self.south + step.south }
    }

    fn reversed(self) -> Self {
        Self { east: -self.east, south: -self.south }
    }

    /// Itself, and those that are at most so many steps away.
    pub fn around(self, steps: i32) -> impl Iterator<Item = Self> {
        let row = move |south| (-steps..=steps).map(move |east| self.plus(Self { east, south }));
        (-steps..=steps).flat_map(row)
    }

    pub fn distance(self, other: Self) -> f32 {
        ((self.east - other.east) as f32).hypot((self.south - other.south) as f32)
    }

    /// Filling squares in this order makes a town that is a little wider than it is tall.
    fn remoteness(self) -> f32 {
        let across = (self.east as f32 - 0.45) / 1.3;
        let down = self.south as f32 - 0.3;
        (across.powi(4) + down.powi(4)).sqrt().sqrt()
    }
}

/// Where a place lies from another place.
pub fn bearing_of<'a>(reader: Reader<'a>, place: CardId) -> Option<&'a Bearing> {
    let bearing = reader.get::<Bearing>(place, ())?;
    (reader.card(bearing.of)?.kind() == Kind::Place).then_some(bearing)
}

/// For each place, those that a bearing joins it to, and the step toward each.
type Neighbours = BTreeMap<CardId, Vec<(CardId, Square)>>;

fn neighbours(reader: Reader, places: &[CardId]) -> Neighbours {
    let mut neighbours = Neighbours::new();
    for &place in places {
        if let Some(bearing) = bearing_of(reader, place) {
            let step = Square::step_toward(bearing.direction);
            neighbours.entry(bearing.of).or_default().push((place, step));
            neighbours.entry(place).or_default().push((bearing.of, step.reversed()));
        }
    }
    neighbours
}

#[derive(Default)]
pub struct Layout {
    pub squares: BTreeMap<CardId, Square>,
    pub places: BTreeMap<Square, CardId>,
}

impl Layout {
    /// Adds those of the places that have no square yet.
    pub fn add(&mut self, reader: Reader, places: &[CardId]) {
        let neighbours = neighbours(reader, places);
        let mut outward = Vec::from_iter(Square::default().around(places.len().isqrt() as i32 + 1));
        outward.sort_by(|one, other| one.remoteness().total_cmp(&other.remoteness()));
        let mut outward = outward.into_iter();

        for &place in places {
            if self.squares.contains_key(&place) || self.put_by_bearings(place, &neighbours) {
                continue;
            }
            let square = self
                .square_by_roads(reader, place)
                .or_else(|| outward.find(|square| !self.places.contains_key(square)));
            self.put(place, square.unwrap_or_default(), Square { east: 1, south: 0 });
        }
    }

    /// One whose square is taken lies further on.
    fn put(&mut self, place: CardId, mut square: Square, onward: Square) {
        while self.places.contains_key(&square) {
            square = square.plus(onward);
        }
        self.places.insert(square, place);
        self.squares.insert(place, square);
    }

    /// Follows bearings to a place that has its square, and puts down each on the way back.
    fn put_by_bearings(&mut self, place: CardId, neighbours: &Neighbours) -> bool {
        let mut way_back = BTreeMap::<CardId, (CardId, Square)>::new();
        let mut queue = VecDeque::from([place]);
        while let Some(mut here) = queue.pop_front() {
            if self.squares.contains_key(&here) {
                while let Some(&(next, step)) = way_back.get(&here) {
                    self.put(next, self.squares[&here].plus(step), step);
                    here = next;
                }
                return true;
            }
            for &(next, step) in neighbours.get(&here).into_iter().flatten() {
                if next != place && !way_back.contains_key(&next) {
                    way_back.insert(next, (here, step.reversed()));
                    queue.push_back(next);
                }
            }
        }
        false
    }

    /// The free square that makes its roads shortest, leaning toward the middle of the town.
    fn square_by_roads(&self, reader: Reader, place: CardId) -> Option<Square> {
        let ends = reader.under::<Road>(place).filter_map(|(_, end, _)| self.squares.get(&end));
        let ends = Vec::from_iter(ends.copied());
        let cost = |square: &Square| {
            ends.iter().map(|end| end.distance(*square)).sum::<f32>() + 0.7 * square.remoteness()
        };
        let free = ends.first()?.around(2).filter(|square| !self.places.contains_key(square));
        free.min_by(|one, other| cost(one).total_cmp(&cost(other)))
    }
}
