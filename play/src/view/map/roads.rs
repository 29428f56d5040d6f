//! The roads' bends, and the tracks that join whatever has no road.

use super::land::{Chance, Point};
use super::squares::{Layout, Square};
use garou_protocol::SQUARE;
use garou_rules::model::CardId;
use std::collections::BTreeMap;
use std::f32::consts::PI;

const STRETCHES: u8 = 14;
/// A road keeps this far from a place that it does not call at.
const BERTH: f32 = 330.0;

/// From one square to another, round any place that is in the way.
pub fn bent(from: Square, to: Square, layout: &Layout, chance: Chance) -> Vec<Point> {
    let start = chance.stand_in(from);
    let end = chance.stand_in(to);
    let length = start.distance(end).max(1.0);
    let own = chance.at(from.east, from.south).at(to.east, to.south);
    let wriggle = own.of("wriggle").sway(55.0);

    let with_bow = |bow: f32| {
        let point = |stretch: u8| {
            let part = f32::from(stretch) / f32::from(STRETCHES);
            let aside = (bow * (PI * part).sin() + wriggle * (2.0 * PI * part).sin()) / length;
            let east = end.east - start.east;
            let south = end.south - start.south;
            start.moved(east * part - south * aside, south * part + east * aside)
        };
        Vec::from_iter((0..=STRETCHES).map(point))
    };
    let is_in_the_way = |point: &&Point| {
        let square = point.square(SQUARE);
        let is_another = square != from && square != to && layout.places.contains_key(&square);
        is_another && point.distance(chance.stand_in(square)) < BERTH
    };

    let bows = [own.of("bow").sway(110.0), 300.0, -300.0, 520.0, -520.0];
    let roads = bows.into_iter().map(with_bow);
    roads.min_by_key(|road| road.iter().filter(is_in_the_way).count()).unwrap_or_default()
}

/// Which places can be reached from each other.
#[derive(Default)]
struct Districts(BTreeMap<CardId, CardId>);

impl Districts {
    fn head_of(&mut self, place: CardId) -> CardId {
        let mut head = place;
        while let Some(next) = self.0.get(&head) {
            head = *next;
        }
        if head != place {
            self.0.insert(place, head);
        }
        head
    }

    /// Whether they were apart.
    fn join(&mut self, one: CardId, other: CardId) -> bool {
        let one = self.head_of(one);
        let other = self.head_of(other);
        if one != other {
            self.0.insert(one.max(other), one.min(other));
        }
        one != other
    }
}

/// For each place that no road joins to an older neighbour, the nearest such neighbour.
pub fn tracks(layout: &Layout, roads: &[(CardId, CardId)]) -> Vec<(CardId, CardId)> {
    let mut districts = Districts::default();
    for (from, to) in roads {
        districts.join(*from, *to);
    }

    let mut tracks = Vec::new();
    for (&place, &square) in &layout.squares {
        let near = square.around(1).filter_map(|near| layout.places.get(&near).copied());
        let mut older = Vec::from_iter(near.filter(|other| *other < place));
        older.sort_by_key(|other| (square.distance(layout.squares[other]) > 1.0, *other));
        if let Some(other) = older.into_iter().find(|other| districts.join(place, *other)) {
            tracks.push((place, other));
        }
    }
    tracks
}
