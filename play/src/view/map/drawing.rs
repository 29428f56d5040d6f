//! The town as a picture. What the table knows is laid out first and by itself, so the GM's map is
//! everybody's, with the secrets added.

use super::land::{Chance, Point, Site, flattened};
use super::squares::{Layout, bearing_of};
use super::{roads, scenery};
use crate::view::picture;
use garou_protocol::{Land, MapPlace, MapRoad};
use garou_rules::model::{CardId, Kind, Layer, Road};
use garou_rules::queries::{CardQueries, CardRef};
use garou_rules::table::Reader;
use std::collections::BTreeSet;

/// Oldest first.
fn places_of(reader: Reader<'_>) -> Vec<CardRef<'_>> {
    let mut places = Vec::from_iter(reader.cards().filter(|card| card.kind() == Kind::Place));
    places.sort_by_key(|place| (place.layer != Layer::Table, place.id));
    places
}

/// The other end of each road, and its minutes. A road is told once, at its later end.
pub fn roads_from(reader: Reader<'_>, place: CardId) -> impl Iterator<Item = (CardId, u32)> {
    let roads = reader.under::<Road>(place).map(|(_, other, road)| (other, road.minutes));
    roads.filter(move |(other, _)| *other < place && reader.card(*other).is_some())
}

fn beside(reader: Reader, place: CardId) -> BTreeSet<CardId> {
    let by_road = roads_from(reader, place).map(|(other, _)| other);
    by_road.chain(bearing_of(reader, place).map(|bearing| bearing.of)).collect()
}

/// Each pair of places that a road or a bearing joins, the later first.
fn joins(reader: Reader, layout: &Layout) -> BTreeSet<(CardId, CardId)> {
    let mut joins = BTreeSet::new();
    for &place in layout.squares.keys() {
        let others = beside(reader, place).into_iter();
        let on_the_map = others.filter(|other| layout.squares.contains_key(other));
        joins.extend(on_the_map.map(|other| (place.max(other), place.min(other))));
    }
    joins
}

/// Each town has its own land, which comes from what its first place was first called.
fn chance_of(known: &[CardRef]) -> Chance {
    let Some(CardRef { card, .. }) = known.first() else { return Chance::new() };
    Chance::new().of(card.former.first().unwrap_or(&card.name))
}

pub struct Drawing<'a> {
    reader: Reader<'a>,
    layout: Layout,
    chance: Chance,
    known_roads: BTreeSet<(CardId, CardId)>,
    tracks: Vec<(CardId, CardId)>,
    pub places: Vec<CardRef<'a>>,
}

impl<'a> Drawing<'a> {
    pub fn of(reader: Reader<'a>) -> Self {
        let ids = |places: &[CardRef]| Vec::from_iter(places.iter().map(|place| place.id));
        let public = reader.audience_of(Layer::Table);
        let known = places_of(public);
        let mut layout = Layout::default();
        layout.add(public, &ids(&known));
        let known_roads = joins(public, &layout);
        let tracks = roads::tracks(&layout, &Vec::from_iter(known_roads.iter().copied()));

        let places = places_of(reader);
        layout.add(reader, &ids(&places));
        Self { reader, layout, chance: chance_of(&known), known_roads, tracks, places }
    }

    /// One for each of `places`, with nobody in it.
    pub fn map(&self) -> Vec<MapPlace> {
        let squares = || self.layout.squares.values();
        let west = squares().map(|square| square.east).min().unwrap_or(0);
        let north = squares().map(|square| square.south).min().unwrap_or(0);
        let drawn = |place: &CardRef| {
            let square = self.layout.squares[&place.id];
            let point = self.chance.stand_in(square);
            MapPlace {
                card: place.id.to_string(),
                name: place.name().to_owned(),
                x: (square.east - west) as u32,
                y: (square.south - north) as u32,
                east: point.east as i32,
                south: point.south as i32,
                secret: place.layer != Layer::Table,
                picture: picture::of(*place),
                beside: beside(self.reader, place.id).iter().map(CardId::to_string).collect(),
                ..MapPlace::default()
            }
        };
        self.places.iter().map(drawn).collect()
    }

    /// What lies between the places of `map`.
    pub fn land(&self, map: &[MapPlace]) -> Land {
        let squares = &self.layout.squares;
        let mut courses = Vec::<Vec<Point>>::new();
        let mut drawn = Vec::new();
        let joins = joins(self.reader, &self.layout);
        for join in joins.iter().chain(&self.tracks) {
            let (from, to) = join;
            let course = roads::bent(squares[from], squares[to], &self.layout, self.chance);
            let track = drawn.len() >= joins.len();
            drawn.push(MapRoad {
                from: from.to_string(),
                to: to.to_string(),
                points: flattened(&course),
                track,
                secret: !track && !self.known_roads.contains(join),
            });
            courses.push(course);
        }

        let mut sites = Vec::new();
        for (place, shown) in self.places.iter().zip(map) {
            let square = squares[&place.id];
            let point = self.chance.stand_in(square);
            sites.push(Site { square, point, picture: &shown.picture, is_secret: shown.secret });
        }
        let scenery = scenery::of(&sites, &courses, self.chance);
        Land { roads: drawn, waters: scenery.waters, scatters: scenery.scatters }
    }
}
