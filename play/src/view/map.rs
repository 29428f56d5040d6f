//! The town's layout, by the eight directions.

use crate::view::panel;
use crate::words::{BearingWords, CardSpan, CardWords, aside, begun, privacy_mark, ready, words};
use garou_protocol::{Line, MapPlace, Panel, Row};
use garou_rules::model::{Bearing, CardId, Direction, Ground, Kind, Layer, Road, Spot};
use garou_rules::queries::{CardQueries, CardRef, HardNightQueries, NightQueries};
use garou_rules::table::Reader;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

type Square = (i64, i64);

fn step(direction: Direction) -> Square {
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][direction as usize]
}

/// Walks each group of joined places, and stacks the groups. Loose places go in rows underneath.
fn lay_out(
    places: &[CardRef],
    roads: &BTreeMap<CardId, Vec<(CardId, Square)>>,
) -> BTreeMap<CardId, Square> {
    const LOOSE_IN_A_ROW: i64 = 4;
    let mut squares = BTreeMap::new();
    let mut top = 0;
    for start in places.iter().filter(|place| roads.contains_key(&place.id)) {
        if squares.contains_key(&start.id) {
            continue;
        }
        let mut group = BTreeMap::from([(start.id, (0, 0))]);
        let mut taken = BTreeSet::from([(0, 0)]);
        let mut queue = VecDeque::from([(start.id, (0, 0))]);
        while let Some((place, from)) = queue.pop_front() {
            for (next, step) in roads.get(&place).into_iter().flatten() {
                if let std::collections::btree_map::Entry::Vacant(unplaced) = group.entry(*next) {
                    let mut square = from;
                    while !taken.insert(square) {
                        square = (square.0 + step.0, square.1 + step.1);
                    }
                    queue.push_back((*next, *unplaced.insert(square)));
                }
            }
        }
        let least = |axis: fn(&Square) -> i64| taken.iter().map(axis).min().unwrap_or(0);
        let west = least(|square| square.0);
        let north = least(|square| square.1);
        let south = -least(|square| -square.1);
        squares
            .extend(group.into_iter().map(|(place, (x, y))| (place, (x - west, y - north + top))));
        top += south - north + 1;
    }
    let loose = places.iter().filter(|place| !roads.contains_key(&place.id)).zip(0..);
    squares.extend(
        loose.map(|(place, index)| {
            (place.id, (index % LOOSE_IN_A_ROW, top + index / LOOSE_IN_A_ROW))
        }),
    );
    squares
}

/// Who and what is at each place, and what each card holds.
pub fn occupants(reader: Reader) -> BTreeMap<CardId, Vec<Line>> {
    let public = reader.audience_of(Layer::Table);
    let known =
        public.course().stays.keys().map(|card| (*card, public.spot_of(*card), Layer::Table));
    // A body lies in one place, whatever the table thinks.
    let known =
        known.filter(|(card, spot, _)| !reader.is_dead(*card) || *spot == reader.spot_of(*card));
    let secret = reader
        .course()
        .stays
        .keys()
        .map(|card| (*card, reader.spot_of(*card), Layer::Screen))
        .filter(|(card, spot, _)| *spot != public.spot_of(*card));
    let mut placed = Vec::from_iter(
        known
            .chain(secret)
            .filter_map(|(card, spot, layer)| Some((reader.card(card)?, spot?, layer))),
    );
    placed.sort_by_key(|(card, ..)| card.kind());
    let mut here: BTreeMap<CardId, Vec<Line>> = BTreeMap::new();
    for (card, spot @ (Spot::At(at) | Spot::OnTheWayTo(at)), layer) in placed {
        here.entry(at).or_default().push(words![
            privacy_mark(layer),
            card.span(),
            match (public.is_dead(card.id), reader.is_dead(card.id)) {
                (true, _) => Some(aside(" (dead)")),
                (_, true) => Some(aside(" (secret: dead)")),
                _ => (spot != Spot::At(at)).then(|| aside(" (on the way)")),
            }
        ]);
    }
    here
}

pub fn panel(reader: Reader) -> Panel {
    let places: Vec<CardRef> = reader.cards().filter(|card| card.kind() == Kind::Place).collect();
    let bearing = |place: &CardRef| {
        reader
            .get::<Bearing>(place.id, ())
            .filter(|bearing| reader.card(bearing.of).is_some_and(|of| of.kind() == Kind::Place))
    };
    let mut roads: BTreeMap<CardId, Vec<(CardId, Square)>> = BTreeMap::new();
    for (place, bearing) in places.iter().filter_map(|place| Some((place.id, bearing(place)?))) {
        let (east, south) = step(bearing.direction);
        roads.entry(bearing.of).or_default().push((place, (east, south)));
        roads.entry(place).or_default().push((bearing.of, (-east, -south)));
    }
    let squares = lay_out(&places, &roads);
    let mut here = occupants(reader);
    let is_hard = reader.is_hard_night();
    for (person, home) in reader
        .the::<Ground>()
        .homes
        .into_iter()
        .filter(|(person, _)| is_hard && reader.spot_of(*person).is_none())
    {
        here.entry(home).or_default().push(words![reader.card_span(person), aside("?")]);
    }
    // Each road is told once, at its later end.
    let by_road = |place: &CardRef| {
        let id = place.id;
        reader
            .under::<Road>(id)
            .filter(move |(_, other, _)| *other < id && reader.card(*other).is_some())
            .map(|(_, other, road)| (other, road.minutes))
    };
    let mut map = Vec::new();
    let mut rows = Vec::new();
    for place in &places {
        let here = here.remove(&place.id).unwrap_or_default();
        let (x, y) = squares[&place.id];
        // Walking to a hidden place would show its name.
        let go = (place.layer == Layer::Table)
            .then(|| ready("go there", format!("go {}", place.name())));
        rows.push(Row {
            text: words![
                privacy_mark(place.layer),
                place.span(),
                bearing(place).map(|bearing| words![", ", bearing.worded(reader)])
            ],
            details: by_road(place)
                .map(|(other, minutes)| {
                    words![aside(format!("{minutes} minutes from {}", reader.card_name(other)))]
                })
                .chain(here.clone())
                .collect(),
            card: Some(place.id.to_string()),
            offers: if is_hard {
                let search = format!("investigate {} go=yes", place.name());
                go.into_iter().chain([ready("go and search it", search)]).collect()
            } else {
                let lay_out = begun("lay it out", format!("map {}: ", place.name()));
                let road = begun("add a road", format!("road {}: ", place.name()));
                [lay_out].into_iter().chain(go).chain([road]).collect()
            },
            ..Row::default()
        });
        map.push(MapPlace {
            card: place.id.to_string(),
            name: place.name().to_owned(),
            x: x as u32,
            y: y as u32,
            secret: place.layer != Layer::Table,
            here,
            beside: BTreeSet::from_iter(
                bearing(place)
                    .map(|bearing| bearing.of)
                    .into_iter()
                    .chain(by_road(place).map(|(other, _)| other)),
            )
            .iter()
            .map(CardId::to_string)
            .collect(),
        });
    }
    let moving = (!places.is_empty()).then(|| begun("move somebody", "move "));
    let offers =
        moving.into_iter().chain([begun("add a place", "place ")]).filter(|_| !is_hard).collect();
    Panel { map, offers, ..panel::of("map", "Map", vec![panel::section("", rows)]) }
}
