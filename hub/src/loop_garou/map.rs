//! The town's layout, by the eight directions.

use crate::cards::{CardRef, Kind};
use crate::table::names::fold;
use crate::table::{CardId, Layer, Reader};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, refuse};
use crate::view::{card::privacy_mark, panel};
use crate::words::{aside, begun, words};
use garou_protocol::{Line, MapPlace, Panel, Row};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    pub fn name(self) -> &'static str {
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
            [self as usize]
    }

    fn step(self) -> (i64, i64) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    /// Splits `north-east of PLACE`, `northeast of PLACE` or `NE of PLACE`.
    pub fn split(typed: &str) -> Option<(Self, &str)> {
        let lowered = format!("{} ", typed.to_ascii_lowercase());
        let at = lowered.find(" of ")?;
        let letters = fold(&typed[..at]).replace(' ', "");
        let is_meant = |way: &Self| {
            let initials: String = way.name().split('-').map(|word| &word[..1]).collect();
            letters == initials || letters == way.name().replace('-', "")
        };
        Some((Self::ALL.into_iter().find(is_meant)?, typed[at + " of".len()..].trim()))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bearing {
    pub direction: Direction,
    pub of: CardId,
}

impl Bearing {
    pub fn worded(&self, see: Reader) -> Line {
        words![self.direction.name(), " of ", see.card_span(self.of)]
    }
}

pub const MAP: Verb = Verb::new("map", map)
    .about("Shows the map and who is where, or lays a place out beside another")
    .example("map mill: north of abbey")
    .fields(&[
        Field::subject("PLACE", "Place", Takes::PLACE).optional(),
        Field::object("north of PLACE", "Lies", Takes::Bearing).optional(),
    ])
    .or_secretly()
    .at_night();

fn map(turn: &mut Turn) -> Ruling {
    if turn.act.fields.is_empty() {
        return turn.show_panel(panel(turn.mine));
    }
    let place = turn.subject_card()?;
    let Some((direction, typed)) =
        Direction::split(turn.text()).filter(|(_, place)| !place.is_empty())
    else {
        refuse!(
            "Say where it lies, as in \"map {}: north of PLACE\". Any of the eight directions will do.",
            place.name()
        );
    };
    let other = turn.card_called(typed, &[Kind::Place])?;
    if other == place {
        refuse!("{} cannot lie beside itself. Name another place.", place.name());
    }
    if turn.see().get::<Bearing>(other.id, ()).is_some_and(|bearing| bearing.of == place.id) {
        turn.draft.remove::<Bearing>(turn.layer, other.id, ());
    }
    turn.put(place.id, (), Bearing { direction, of: other.id });
    turn.tell(words!["lays ", place.span(), " ", direction.name(), " of ", other.span()]);
    Ok(())
}

type Square = (i64, i64);

/// Walks each group of joined places, and stacks the groups. Loose places go in rows underneath.
fn lay_out(
    places: &[CardRef],
    roads: &BTreeMap<CardId, Vec<(CardId, Square)>>,
) -> BTreeMap<CardId, Square> {
    const LOOSE_IN_A_ROW: i64 = 4;
    let (mut squares, mut top) = (BTreeMap::new(), 0);
    for start in places.iter().filter(|place| roads.contains_key(&place.id)) {
        if squares.contains_key(&start.id) {
            continue;
        }
        let (mut group, mut taken) =
            (BTreeMap::from([(start.id, (0, 0))]), BTreeSet::from([(0, 0)]));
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
        let (west, north, south) =
            (least(|square| square.0), least(|square| square.1), -least(|square| -square.1));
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
pub fn occupants(see: Reader) -> BTreeMap<CardId, Vec<Line>> {
    let mut placed: Vec<_> = see
        .layers()
        .flat_map(|records| see.placed(records).map(|(card, at)| (card, at, records.layer)))
        .collect();
    placed.sort_by_key(|(card, ..)| card.kind());
    let mut here: BTreeMap<CardId, Vec<Line>> = BTreeMap::new();
    for (card, at, layer) in placed {
        here.entry(at.id).or_default().push(words![
            privacy_mark(layer),
            card.span(),
            see.is_dead(card.id).then(|| aside(" (dead)"))
        ]);
    }
    here
}

pub fn panel(see: Reader) -> Panel {
    let places: Vec<CardRef> = see.cards().filter(|card| card.kind() == Kind::Place).collect();
    let bearing = |place: &CardRef| {
        see.get::<Bearing>(place.id, ())
            .filter(|bearing| see.card(bearing.of).is_some_and(|of| of.kind() == Kind::Place))
    };
    let mut roads: BTreeMap<CardId, Vec<(CardId, Square)>> = BTreeMap::new();
    for (place, bearing) in places.iter().filter_map(|place| Some((place.id, bearing(place)?))) {
        let (east, south) = bearing.direction.step();
        roads.entry(bearing.of).or_default().push((place, (east, south)));
        roads.entry(place).or_default().push((bearing.of, (-east, -south)));
    }
    let (squares, mut here) = (lay_out(&places, &roads), occupants(see));
    let (mut map, mut rows) = (Vec::new(), Vec::new());
    for place in &places {
        let (here, (x, y)) = (here.remove(&place.id).unwrap_or_default(), squares[&place.id]);
        rows.push(Row {
            text: words![
                privacy_mark(place.layer),
                place.span(),
                bearing(place).map(|bearing| words![", ", bearing.worded(see)])
            ],
            details: here.clone(),
            card: Some(place.id.to_string()),
            offers: vec![begun("lay it out", format!("map {}: ", place.name()))],
            ..Row::default()
        });
        map.push(MapPlace {
            card: place.id.to_string(),
            name: place.name().to_owned(),
            x: x as u32,
            y: y as u32,
            secret: place.layer != Layer::Table,
            here,
            beside: bearing(place).map(|bearing| bearing.of.to_string()).into_iter().collect(),
        });
    }
    let moving = (!places.is_empty()).then(|| begun("move somebody", "move "));
    let offers = moving.into_iter().chain([begun("add a place", "place ")]).collect();
    Panel {
        map,
        offers,
        ..panel::of("map", "Map", vec![panel::section("", rows)], "No places yet.")
    }
}
