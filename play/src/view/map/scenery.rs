//! Water, woods and cottages, round the places and roads that the map already has.

use super::land::{Chance, Point, Site, flattened};
use super::squares::Square;
use garou_protocol::{SQUARE, Scatter};
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::TAU;

/// How many squares of land lie beyond the outermost places.
const MARGIN: i32 = 2;
/// A map that covers more squares than this is drawn bare.
const MOST_SQUARES: i32 = 256;
/// The side of the plot that one tree or cottage stands in.
const PLOT: i32 = 165;

const BY_A_RIVER: [&str; 4] = ["place-bridge", "place-mill", "place-laundry", "place-tannery"];
const BY_THE_SEA: [&str; 2] = ["place-harbour", "place-lighthouse"];
#[rustfmt::skip]
const WILD: [&str; 11] = [
    "place-forest", "place-oak", "place-camp", "place-cave", "place-hill", "place-stones", "place-ruin",
    "place-pond", "place-quarry", "place-gallows", "place-graveyard",
];

/// The squares that the places span.
#[derive(Clone, Copy)]
struct Bounds {
    west: i32,
    east: i32,
    north: i32,
    south: i32,
}

impl Bounds {
    fn of<'a>(sites: impl Iterator<Item = &'a Site<'a>> + Clone) -> Option<Self> {
        let across = sites.clone().map(|site| site.square.east);
        let down = sites.map(|site| site.square.south);
        Some(Self {
            west: across.clone().min()?,
            east: across.max()?,
            north: down.clone().min()?,
            south: down.max()?,
        })
    }

    fn with_margin(self) -> Self {
        Self {
            west: self.west - MARGIN,
            east: self.east + MARGIN,
            north: self.north - MARGIN,
            south: self.south + MARGIN,
        }
    }
}

/// From one square to another, in steps of a twelfth.
fn along(from: i32, to: i32) -> impl DoubleEndedIterator<Item = f32> + Clone {
    (from * 12..=to * 12).map(|step| (step * SQUARE) as f32 / 12.0)
}

/// It runs from north to south, between two columns of places, past a mill and under a bridge.
fn river(sites: &[&Site], land: Bounds, chance: Chance) -> Vec<Point> {
    let first_of = |picture: &&str| sites.iter().find(|site| site.picture == *picture);
    let beside = BY_A_RIVER.iter().find_map(first_of);
    let column = beside.map_or((chance.part() * 2.0) as i32, |site| site.square.east);
    let bridge = beside.filter(|site| site.picture == "place-bridge");

    let bank = |south: f32, side: f32| {
        let wave =
            |length: f32, purpose| (TAU * (south / length + chance.of(purpose).part())).sin();
        let mut east = (column * SQUARE) as f32 - 500.0;
        east += 120.0 * wave(2300.0, "long") + 40.0 * wave(950.0, "short");
        if let Some(bridge) = bridge {
            let pull = (-((south - bridge.point.south) / 480.0).powi(2)).exp();
            east += (bridge.point.east - east) * pull;
        }
        Point { east: east + side * (58.0 + 14.0 * wave(1400.0, "width")), south }
    };
    let down = along(land.north, land.south);
    let west_bank = down.clone().map(|south| bank(south, -1.0));
    west_bank.chain(down.rev().map(|south| bank(south, 1.0))).collect()
}

/// One side of the map, from which the rest is seen as if that side were the east.
#[derive(Clone, Copy)]
struct Side {
    is_an_end: bool,
    outward: f32,
}

impl Side {
    /// The first that a square is on the edge of.
    fn of(square: Square, town: Bounds) -> Option<Self> {
        let sides = [
            (square.east == town.east, Self { is_an_end: false, outward: 1.0 }),
            (square.south == town.south, Self { is_an_end: true, outward: 1.0 }),
            (square.east == town.west, Self { is_an_end: false, outward: -1.0 }),
            (square.south == town.north, Self { is_an_end: true, outward: -1.0 }),
        ];
        sides.into_iter().find(|(is_on_it, _)| *is_on_it).map(|(_, side)| side)
    }

    /// Turning a point twice gives it back.
    fn turned(self, point: Point) -> Point {
        let Point { east, south } = point;
        let swapped = if self.is_an_end { Point { east: south, south: east } } else { point };
        Point { east: swapped.east * self.outward, south: swapped.south * self.outward }
    }
}

/// It comes up to the harbours, and goes round the other places.
fn sea(side: Side, sites: &[&Site], land: Bounds, chance: Chance) -> Vec<Point> {
    let corner = |east, south| side.turned(Point::middle_of(Square { east, south }));
    let one = corner(land.west, land.north);
    let other = corner(land.east, land.south);
    let horizon = one.east.max(other.east);
    let deepest_bay = horizon - (MARGIN + 1) as f32 * SQUARE as f32;

    let shore = |step: u8| {
        let south = one.south + (other.south - one.south) * f32::from(step) / 120.0;
        let headland = |site: &&Site| {
            let point = side.turned(site.point);
            let beach = if BY_THE_SEA.contains(&site.picture) { 40.0 } else { 480.0 };
            point.east + beach - 330.0 * ((south - point.south) / 520.0).powi(2)
        };
        let inlets = 140.0 * chance.rolling(Point { east: south * 2.0, south: 0.0 });
        Point { east: sites.iter().map(headland).fold(deepest_bay, f32::max) + inlets, south }
    };
    let far = [other.south, one.south].map(|south| Point { east: horizon, south });
    (0..=120).map(shore).chain(far).map(|point| side.turned(point)).collect()
}

fn pond(site: &Site, chance: Chance) -> Vec<Point> {
    let own = chance.at(site.square.east, site.square.south).part();
    let shore = |step: u8| {
        let angle = TAU * f32::from(step) / 36.0;
        let reach = 1.0 + 0.12 * (3.0 * angle + TAU * own).sin() + 0.08 * (2.0 * angle).cos();
        site.point.moved(370.0 * reach * angle.cos(), 70.0 + 230.0 * reach * angle.sin())
    };
    (0..36).map(shore).collect()
}

/// Only places on the table shape the water, so that the GM's is the same as everybody's.
fn waters(sites: &[Site], land: Bounds, chance: Chance) -> Vec<Vec<Point>> {
    let known = Vec::from_iter(sites.iter().filter(|site| !site.is_secret));
    let town = Bounds::of(known.iter().copied());
    let mut harbours = known.iter().filter(|site| BY_THE_SEA.contains(&site.picture));
    let seaward = harbours.find_map(|site| Side::of(site.square, town?));
    let sea = seaward.map(|side| sea(side, &known, land, chance.of("sea")));

    let has_a_sea = sea.is_some();
    let is_in_a_pond = |site: &&Site| {
        site.picture == "place-pond" || (site.picture == "place-harbour" && !has_a_sea)
    };
    let mut waters = vec![sea.unwrap_or_else(|| river(&known, land, chance.of("river")))];
    waters.extend(sites.iter().filter(is_in_a_pond).map(|site| pond(site, chance)));
    waters
}

/// Where the shores cross a line from west to east.
fn crossings(water: &[Point], south: f32) -> Vec<f32> {
    let edges = water.iter().zip(water.iter().cycle().skip(1));
    let crossed = edges.filter(|(from, to)| (from.south > south) != (to.south > south));
    let crossing = |(from, to): (&Point, &Point)| {
        from.east + (to.east - from.east) * (south - from.south) / (to.south - from.south)
    };
    crossed.map(crossing).collect()
}

fn is_wet(crossings: &[f32], east: f32) -> bool {
    let is_on_a_bank = crossings.iter().any(|shore| (shore - east).abs() < 60.0);
    is_on_a_bank || crossings.iter().filter(|shore| **shore < east).count() % 2 == 1
}

struct Ground<'a> {
    sites: BTreeMap<Square, &'a Site<'a>>,
    /// The plots that a road runs through.
    trodden: BTreeSet<Square>,
    chance: Chance,
}

/// What stands in a plot.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Growth {
    is_dark: bool,
    picture: &'static str,
}

impl Ground<'_> {
    fn growth(&self, plot: Square, point: Point) -> Option<Growth> {
        let own = self.chance.at(plot.east, plot.south);
        let site = self.sites.get(&point.square(SQUARE));
        let is_in_a_clearing = site.is_some_and(|site| {
            (point.east - site.point.east).hypot((point.south - site.point.south - 60.0) * 1.1)
                < 410.0
        });
        if is_in_a_clearing || self.trodden.contains(&plot) {
            return None;
        }

        let is_wild = site.is_none_or(|site| WILD.contains(&site.picture));
        if !is_wild && own.of("built").part() < 0.13 {
            let picture = if own.of("roof").part() < 0.5 { "cottage" } else { "gable" };
            return Some(Growth { is_dark: true, picture });
        }

        let depth = self.chance.of("woods").rolling(point) + if is_wild { 0.26 } else { 0.0 };
        let thickness = ((depth - 0.4) * 2.2).clamp(0.16, 0.85);
        let kinds = ["pine", "fir", "fir", "sapling"];
        let is_broadleaf = self.chance.of("soil").rolling(point) > 0.72;
        let pine = kinds[(own.of("kind").part() * 4.0) as usize % kinds.len()];
        (own.part() < thickness).then(|| Growth {
            is_dark: own.of("shade").part() < 0.62,
            picture: if is_broadleaf { "beech" } else { pine },
        })
    }

    fn scatter(&self, land: Bounds, waters: &[Vec<Point>]) -> Vec<Scatter> {
        let plots = |from: i32, to: i32| from * SQUARE / PLOT..=to * SQUARE / PLOT;
        let mut grown = BTreeMap::<Growth, Vec<Point>>::new();
        for south in plots(land.north, land.south) {
            let line = (south * PLOT) as f32;
            let shores = Vec::from_iter(waters.iter().map(|water| crossings(water, line)));
            for east in plots(land.west, land.east) {
                let own = self.chance.at(east, south);
                let middle = Point { east: (east * PLOT) as f32, south: line };
                let point = middle.moved(own.of("across").sway(60.0), own.of("down").sway(60.0));
                if !shores.iter().any(|shores| is_wet(shores, point.east))
                    && let Some(growth) = self.growth(Square { east, south }, point)
                {
                    grown.entry(growth).or_default().push(point);
                }
            }
        }
        let scatter = |(growth, points): (Growth, Vec<Point>)| Scatter {
            picture: growth.picture.into(),
            dark: growth.is_dark,
            points: flattened(&points),
        };
        grown.into_iter().map(scatter).collect()
    }
}

#[derive(Default)]
pub struct Scenery {
    pub waters: Vec<Vec<i32>>,
    pub scatters: Vec<Scatter>,
}

pub fn of(sites: &[Site], roads: &[Vec<Point>], chance: Chance) -> Scenery {
    let Some(land) = Bounds::of(sites.iter()).map(Bounds::with_margin) else {
        return Scenery::default();
    };
    if (land.east - land.west).saturating_mul(land.south - land.north) > MOST_SQUARES {
        return Scenery::default();
    }

    let waters = waters(sites, land, chance);
    let halfway = |pair: &[Point]| {
        pair[0].moved((pair[1].east - pair[0].east) / 2.0, (pair[1].south - pair[0].south) / 2.0)
    };
    let on_roads = roads.iter().flat_map(|road| road.windows(2).map(halfway).chain(road.clone()));
    let ground = Ground {
        sites: sites.iter().map(|site| (site.square, site)).collect(),
        trodden: on_roads.map(|point| point.square(PLOT)).collect(),
        chance,
    };
    Scenery {
        scatters: ground.scatter(land, &waters),
        waters: waters.iter().map(|water| flattened(water)).collect(),
    }
}
