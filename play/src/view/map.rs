//! The town's layout, by the eight directions.

use crate::view::panel;
use garou_protocol::{Line, MapPlace, Offer, Panel, Row};
use garou_rules::model::{Bearing, CardId, Direction, Ground, Kind, Layer, Road, Spot};
use garou_rules::queries::{CardQueries, CardRef, HardNightQueries, NightQueries};
use garou_rules::table::Reader;
use garou_wording::words::{BearingWords, Call, CardSpan, CardWords, aside, privacy_mark, words};
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// How many places with no bearing share a row.
const LOOSE_IN_A_ROW: i64 = 4;

/// A square of the map, or a step from one to the next.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Square {
    east: i64,
    south: i64,
}

impl Square {
    fn step_toward(direction: Direction) -> Self {
        const CLOCKWISE_FROM_NORTH: [(i64, i64); 8] =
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
}

/// For each place, those that a bearing joins it to, and the step toward each.
type Neighbours = BTreeMap<CardId, Vec<(CardId, Square)>>;

/// Where a place lies from another place.
fn bearing_of<'a>(reader: Reader<'a>, place: CardId) -> Option<&'a Bearing> {
    let bearing = reader.get::<Bearing>(place, ())?;
    (reader.card(bearing.of)?.kind() == Kind::Place).then_some(bearing)
}

fn neighbours(reader: Reader, places: &[CardRef]) -> Neighbours {
    let mut neighbours = Neighbours::new();
    for place in places {
        if let Some(bearing) = bearing_of(reader, place.id) {
            let step = Square::step_toward(bearing.direction);
            neighbours.entry(bearing.of).or_default().push((place.id, step));
            neighbours.entry(place.id).or_default().push((bearing.of, step.reversed()));
        }
    }
    neighbours
}

/// The places that are joined to `start`, around it. One whose square is taken lies further out.
fn lay_out_group(start: CardId, neighbours: &Neighbours) -> BTreeMap<CardId, Square> {
    let origin = Square::default();
    let mut group = BTreeMap::from([(start, origin)]);
    let mut taken = BTreeSet::from([origin]);
    let mut queue = VecDeque::from([(start, origin)]);
    while let Some((place, from)) = queue.pop_front() {
        for &(next, step) in neighbours.get(&place).into_iter().flatten() {
            let Entry::Vacant(unplaced) = group.entry(next) else { continue };
            let mut square = from;
            while !taken.insert(square) {
                square = square.plus(step);
            }
            unplaced.insert(square);
            queue.push_back((next, square));
        }
    }
    group
}

/// Stacks the groups of joined places. Loose places go in rows underneath.
fn lay_out(places: &[CardRef], neighbours: &Neighbours) -> BTreeMap<CardId, Square> {
    let mut squares = BTreeMap::new();
    let mut top = 0;
    for start in places.iter().filter(|place| neighbours.contains_key(&place.id)) {
        if squares.contains_key(&start.id) {
            continue;
        }
        let group = lay_out_group(start.id, neighbours);
        let west = group.values().map(|square| square.east).min().unwrap_or(0);
        let north = group.values().map(|square| square.south).min().unwrap_or(0);
        let south = group.values().map(|square| square.south).max().unwrap_or(0);
        let shift = Square { east: -west, south: top - north };
        squares.extend(group.into_iter().map(|(place, square)| (place, square.plus(shift))));
        top += south - north + 1;
    }

    let loose = places.iter().filter(|place| !neighbours.contains_key(&place.id));
    for (place, index) in loose.zip(0..) {
        let square = Square { east: index % LOOSE_IN_A_ROW, south: top + index / LOOSE_IN_A_ROW };
        squares.insert(place.id, square);
    }
    squares
}

/// Where a card is, as far as one layer knows.
struct Sighting<'a> {
    card: CardRef<'a>,
    spot: Spot,
    layer: Layer,
}

/// Where the table has each card, and then where the GM knows better.
fn sightings(reader: Reader<'_>) -> Vec<Sighting<'_>> {
    let public = reader.audience_of(Layer::Table);
    let sighting = |card, spot: Option<Spot>, layer| {
        Some(Sighting { card: reader.card(card)?, spot: spot?, layer })
    };

    let mut sightings = Vec::new();
    for &card in public.course().stays.keys() {
        let spot = public.spot_of(card);
        // A body lies in one place, whatever the table thinks.
        if !reader.is_dead(card) || spot == reader.spot_of(card) {
            sightings.extend(sighting(card, spot, Layer::Table));
        }
    }
    for &card in reader.course().stays.keys() {
        let spot = reader.spot_of(card);
        if spot != public.spot_of(card) {
            sightings.extend(sighting(card, spot, Layer::Screen));
        }
    }
    sightings
}

/// Who and what is at each place, and what each card holds.
pub fn occupants(reader: Reader) -> BTreeMap<CardId, Vec<Line>> {
    let public = reader.audience_of(Layer::Table);
    let mut sightings = sightings(reader);
    sightings.sort_by_key(|sighting| sighting.card.kind());

    let mut occupants: BTreeMap<CardId, Vec<Line>> = BTreeMap::new();
    for Sighting { card, spot, layer } in sightings {
        let state = if public.is_dead(card.id) {
            " (dead)"
        } else if reader.is_dead(card.id) {
            " (secret: dead)"
        } else if spot.reached().is_none() {
            " (on the way)"
        } else {
            ""
        };
        let line = words![privacy_mark(layer), card.span(), aside(state)];
        occupants.entry(spot.card()).or_default().push(line);
    }
    occupants
}

/// On a hard night, those whom nobody has seen are looked for at home.
fn add_the_unseen(reader: Reader, occupants: &mut BTreeMap<CardId, Vec<Line>>) {
    for (person, home) in reader.the::<Ground>().homes {
        if reader.spot_of(person).is_none() {
            occupants.entry(home).or_default().push(words![reader.card_span(person), aside("?")]);
        }
    }
}

/// The other end of each road, and its minutes. A road is told once, at its later end.
fn roads_from(reader: Reader<'_>, place: CardId) -> impl Iterator<Item = (CardId, u32)> {
    let roads = reader.under::<Road>(place).map(|(_, other, road)| (other, road.minutes));
    roads.filter(move |(other, _)| *other < place && reader.card(*other).is_some())
}

fn place_offers(place: CardRef, is_hard_night: bool) -> Vec<Offer> {
    let on_it = |verb: &str| Call::to(verb).subject(place.name());
    let mut offers = Vec::new();
    if !is_hard_night {
        offers.push(on_it("map").text("").partial("lay it out"));
    }
    // Walking to a hidden place would show its name.
    if place.layer == Layer::Table {
        offers.push(on_it("go").complete("go there"));
    }
    offers.push(if is_hard_night {
        on_it("investigate").key("go", "yes").complete("go and search it")
    } else {
        on_it("road").text("").partial("add a road")
    });
    offers
}

fn row(reader: Reader, place: CardRef, here: &[Line]) -> Row {
    let bearing = bearing_of(reader, place.id).map(|bearing| words![", ", bearing.worded(reader)]);
    let roads = roads_from(reader, place.id).map(|(other, minutes)| {
        words![aside(format!("{minutes} minutes from {}", reader.card_name(other)))]
    });
    Row {
        text: words![privacy_mark(place.layer), place.span(), bearing],
        details: roads.chain(here.iter().cloned()).collect(),
        card: Some(place.id.to_string()),
        ..Row::default()
    }
}

fn map_place(reader: Reader, place: CardRef, square: Square, here: Vec<Line>) -> MapPlace {
    let mut beside = BTreeSet::from_iter(roads_from(reader, place.id).map(|(other, _)| other));
    beside.extend(bearing_of(reader, place.id).map(|bearing| bearing.of));
    MapPlace {
        card: place.id.to_string(),
        name: place.name().to_owned(),
        x: square.east as u32,
        y: square.south as u32,
        secret: place.layer != Layer::Table,
        here,
        beside: beside.iter().map(CardId::to_string).collect(),
        ..MapPlace::default()
    }
}

pub fn panel(reader: Reader) -> Panel {
    let is_hard_night = reader.is_hard_night();
    let places = Vec::from_iter(reader.cards().filter(|card| card.kind() == Kind::Place));
    let squares = lay_out(&places, &neighbours(reader, &places));
    let mut occupants = occupants(reader);
    if is_hard_night {
        add_the_unseen(reader, &mut occupants);
    }

    let mut map = Vec::new();
    let mut rows = Vec::new();
    for &place in &places {
        let here = occupants.remove(&place.id).unwrap_or_default();
        rows.push(Row { offers: place_offers(place, is_hard_night), ..row(reader, place, &here) });
        map.push(map_place(reader, place, squares[&place.id], here));
    }

    let mut offers = Vec::new();
    if !is_hard_night {
        if !places.is_empty() {
            offers.push(Call::to("move").subject("").partial("move somebody"));
        }
        offers.push(Call::to("place").subject("").partial("add a place"));
    }
    Panel { map, offers, ..panel::of("map", "Map", vec![panel::section("", rows)]) }
}
