//! The town's roads, what each place's box holds, and the room that the boxes want.

use super::tracks::{Share, Want, size_of_track};
use crate::screen::paint::*;
use garou_protocol::MapPlace;
use std::collections::{BTreeMap, HashMap};

/// A box's sides, and a space inside each.
const SIDES: usize = 4;
/// A box is squeezed no further than this, unless what it holds is narrower still.
pub const NARROWEST: usize = 17;
const WIDEST: usize = 34;
/// The foot has to say "secret +9".
const FOOT: usize = 11;
const MOST_INSIDE: usize = 8;

/// From one square of the grid to another.
#[derive(Clone, Copy)]
pub struct Way {
    pub east: i64,
    pub south: i64,
}

impl Way {
    pub fn between(from: &MapPlace, to: &MapPlace) -> Self {
        Self {
            east: i64::from(to.x) - i64::from(from.x),
            south: i64::from(to.y) - i64::from(from.y),
        }
    }

    /// It leads to a neighbouring square, so a road along it can be drawn.
    pub fn is_one_step(self) -> bool {
        self.east.abs().max(self.south.abs()) == 1
    }
}

pub struct TownMap<'a> {
    places: &'a [MapPlace],
    /// By card, each road from both of its ends.
    roads: HashMap<&'a str, Vec<&'a MapPlace>>,
}

/// What a box holds, wrapped to its width.
pub struct BoxText {
    pub name: Vec<Words>,
    /// The rows of each thing in it.
    pub contents: Vec<Vec<Words>>,
}

impl<'a> TownMap<'a> {
    pub fn new(places: &'a [MapPlace]) -> Self {
        let by_card: HashMap<_, _> = places.iter().map(|place| (&*place.card, place)).collect();
        let mut roads: HashMap<_, Vec<_>> = HashMap::new();
        for place in places {
            for other in place.beside.iter().filter_map(|card| by_card.get(&**card)) {
                roads.entry(&*place.card).or_default().push(*other);
                roads.entry(&*other.card).or_default().push(place);
            }
        }
        Self { places, roads }
    }

    pub fn roads_from(&self, place: &MapPlace) -> impl Iterator<Item = &'a MapPlace> {
        self.roads.get(&*place.card).into_iter().flatten().copied()
    }

    /// Who is there, and the roads that cannot be drawn because other places lie in their way.
    fn contents(&self, place: &MapPlace) -> Vec<Words> {
        let far = self.roads_from(place).filter(|other| !Way::between(place, other).is_one_step());
        let far = far.map(|other| vec![dim(format!("road to {}", other.name))]);
        place.here.iter().map(|line| styled(line)).chain(far).collect()
    }

    pub fn box_text(&self, place: &MapPlace, columns: usize) -> BoxText {
        let room = columns.saturating_sub(SIDES).max(1);
        let contents = self.contents(place).iter().map(|line| wrap(line, room, 1)).collect();
        BoxText { name: wrap(&[bold(&place.name)], room, 0), contents }
    }

    pub fn columns(&self) -> Vec<Want> {
        let mut widest: BTreeMap<u32, usize> = BTreeMap::new();
        for place in self.places {
            let least_inside = text_width(&place.name).max(FOOT);
            let inside =
                self.contents(place).iter().map(|line| width(line)).fold(least_inside, usize::max);
            let most = widest.entry(place.x).or_default();
            *most = (inside + SIDES).min(WIDEST).max(*most);
        }
        widest.into_iter().map(|(at, most)| Want { at, least: most.min(NARROWEST), most }).collect()
    }

    /// For the places in these columns. An empty box has `if_empty` rows inside it.
    pub fn rows(&self, columns: &[Share], if_empty: usize) -> Vec<Want> {
        let mut rows = BTreeMap::new();
        for place in self.places {
            let Some(wide) = size_of_track(columns, place.x) else { continue };
            let text = self.box_text(place, wide);
            let name_and_foot = text.name.len() + 1;
            let inside: usize = text.contents.iter().map(Vec::len).sum();

            let want = rows.entry(place.y).or_insert(Want { at: place.y, least: 0, most: 0 });
            want.least = want.least.max(name_and_foot + inside.min(1));
            want.most = want.most.max(name_and_foot + inside.clamp(if_empty, MOST_INSIDE));
        }
        rows.into_values().collect()
    }
}
