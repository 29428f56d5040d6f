//! The town: its places, who is at each, and the roads between them.

mod ground;
mod labels;
mod tracks;

use crate::screen::{action::Action, key::Key, paint::*};
use garou_protocol::{MapPlace, MapRoad, Panel, Presence, Status};
use ground::{End, Ground, Point};
use labels::Labels;
use ratatui::layout::Rect;
use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};
use tracks::{Share, offset_of_track, room_for_all, share_out, size_of_track};

/// How far apart places are spread, when there is room.
const WIDEST_GAP: Size = Size { columns: 12, rows: 3 };

/// The nearest place in the arrow's direction.
pub fn neighbour<'a>(places: &'a [MapPlace], from: &MapPlace, key: &Key) -> Option<&'a MapPlace> {
    let distances = places.iter().filter_map(|place| {
        let east = i64::from(place.x) - i64::from(from.x);
        let south = i64::from(place.y) - i64::from(from.y);
        let ahead = match key {
            Key::Left => -east,
            Key::Right => east,
            _ => south * key.rows()?.signum() as i64,
        };
        let aside = east.abs() + south.abs() - ahead;
        (ahead > 0).then_some((ahead + 2 * aside, place))
    });
    distances.min_by_key(|(distance, _)| *distance).map(|(_, place)| place)
}

/// The places that a road joins to this one.
pub fn roads_from<'a>(places: &'a [MapPlace], from: &MapPlace) -> Vec<&'a MapPlace> {
    let is_joined =
        |other: &&MapPlace| from.beside.contains(&other.card) || other.beside.contains(&from.card);
    places.iter().filter(is_joined).collect()
}

pub struct TownMap<'a> {
    pub places: Cow<'a, [MapPlace]>,
    /// Of these, only the tracks are drawn from here. The places name their own roads.
    roads: &'a [MapRoad],
    /// The cards that others have added or moved since the user last looked.
    pub newcomers: Option<&'a HashSet<String>>,
    pub has_walkers: bool,
    pub selected: Option<&'a str>,
    /// A town that is too large is shown round this place, unless one is selected.
    pub action: Option<&'a str>,
}

#[derive(PartialEq)]
struct Road {
    /// Among the places, the earlier first.
    ends: [usize; 2],
    /// Nobody has said that it is there. It is drawn so that no place stands alone.
    is_track: bool,
}

impl Road {
    fn between(one: usize, other: usize, is_track: bool) -> Self {
        Self { ends: [one.min(other), one.max(other)], is_track }
    }
}

/// The columns, or the rows, that are on the screen.
struct Axis {
    shares: Vec<Share>,
    /// Before the first.
    margin: usize,
    gap: usize,
    room: usize,
}

impl Axis {
    /// Spreads them out, in the middle of the room.
    fn spread(shares: Vec<Share>, room: usize, widest_gap: usize) -> Self {
        let spare = room.saturating_sub(shares.iter().map(|share| share.size).sum());
        let gaps = shares.len().saturating_sub(1);
        let gap = (spare / gaps.max(1)).clamp(1, widest_gap);
        Self { margin: spare.saturating_sub(gap * gaps) / 2, shares, gap, room }
    }

    fn start(&self, at: u32) -> usize {
        self.margin + offset_of_track(&self.shares, at, self.gap)
    }

    /// So far into a track, or else the edge that it lies beyond.
    fn toward(&self, at: u32, depth: impl Fn(usize) -> usize) -> i32 {
        let offset = match size_of_track(&self.shares, at) {
            Some(size) => self.start(at) + depth(size),
            None if self.shares.first().is_some_and(|first| at < first.at) => 0,
            None => self.room.saturating_sub(1),
        };
        cells(offset).into()
    }
}

/// The part of the town's grid that is on the screen.
struct Window {
    across: Axis,
    down: Axis,
}

impl Window {
    fn room_of(&self, place: &MapPlace) -> Option<Size> {
        let columns = size_of_track(&self.across.shares, place.x)?;
        Some(Size { columns, rows: size_of_track(&self.down.shares, place.y)? })
    }

    fn middle_of_name(&self, place: &MapPlace) -> Point {
        Point {
            x: self.across.toward(place.x, |size| size / 2),
            y: self.down.toward(place.y, |_| 0),
        }
    }
}

/// Somebody who is on the road is listed where they are bound for.
pub fn on_the_way(who: &Presence) -> Presence {
    Presence { name: format!("{}→", who.name), ..who.clone() }
}

impl<'a> TownMap<'a> {
    /// As things stand, round the scene.
    pub fn of(panel: &'a Panel, status: &'a Status) -> Self {
        let mut places = Cow::Borrowed(&panel.map[..]);
        for walker in &panel.walkers {
            let mut bound_for = places.to_mut().iter_mut();
            if let Some(place) = bound_for.find(|place| walker.way.last() == Some(&place.card)) {
                place.present.retain(|who| who.card != walker.who.card);
                place.present.insert(0, on_the_way(&walker.who));
            }
        }
        let roads = panel.land.as_ref().map_or(&[][..], |land| &land.roads);
        let action = status.scene.as_ref().and_then(|scene| scene.place.as_deref());
        let has_walkers = !panel.walkers.is_empty();
        Self { places, roads, has_walkers, newcomers: None, selected: None, action }
    }

    fn labels(&self) -> Labels<'_> {
        Labels { places: &self.places, newcomers: self.newcomers }
    }

    fn centre(&self) -> Option<&MapPlace> {
        let find = |card: Option<&str>| self.places.iter().find(|place| Some(&*place.card) == card);
        let busiest = || self.places.iter().rev().max_by_key(|place| place.present.len());
        find(self.selected).or(find(self.action)).or_else(busiest)
    }

    /// The rows that would show everybody in the columns that fit.
    pub fn height(&self, columns: u16) -> usize {
        let Some(centre) = self.centre() else { return 0 };
        let columns = share_out(&self.labels().columns(), centre.x, columns.into());
        room_for_all(&self.labels().rows(&columns))
    }

    fn window(&self, area: Rect) -> Option<Window> {
        let centre = self.centre()?;
        let wide = usize::from(area.width);
        let tall = usize::from(area.height);
        let columns = share_out(&self.labels().columns(), centre.x, wide);
        let wanted = self.labels().rows(&columns);
        let mut rows = share_out(&wanted, centre.y, tall);
        if rows.len() < wanted.len() {
            // The roads that leave the screen need a row above and below.
            rows = share_out(&wanted, centre.y, tall.saturating_sub(2).max(1));
        }
        let across = Axis::spread(columns, wide, WIDEST_GAP.columns);
        Some(Window { across, down: Axis::spread(rows, tall, WIDEST_GAP.rows) })
    }

    /// Returns how many places are out of sight.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> usize {
        let Some(window) = self.window(area) else { return 0 };
        let mut ground = Ground::new(area);
        let mut out_of_sight = 0;
        for (index, place) in self.places.iter().enumerate() {
            let Some(room) = window.room_of(place) else {
                out_of_sight += 1;
                continue;
            };
            let is_selected = Some(&*place.card) == self.selected;
            let middle = window.middle_of_name(place);
            for (row, y) in self.labels().label(place, room, is_selected).iter().zip(middle.y..) {
                let x = (middle.x - i32::from(cells(width(row))) / 2).max(0);
                ground.reserve(index, Point { x, y }, width(row));

                let mut rest = area;
                take_top(&mut rest, y as usize);
                take_left(&mut rest, x as usize);
                let written = canvas.put_left(&mut take_top(&mut rest, 1), row);
                canvas.on_click(written, Action::Place(place.card.clone()));
            }
        }
        self.lay_roads(&mut ground, &window);
        ground.draw(canvas);
        out_of_sight
    }

    /// The short ones first, since they have the fewest ways to go.
    fn lay_roads(&self, ground: &mut Ground, window: &Window) {
        let places = self.places.iter().enumerate();
        let by_card: HashMap<&str, usize> =
            places.map(|(index, one)| (&*one.card, index)).collect();
        let mut roads = Vec::new();
        for (one, place) in self.places.iter().enumerate() {
            let others = place.beside.iter().filter_map(|card| by_card.get(&**card));
            roads.extend(others.map(|&other| Road::between(one, other, false)));
        }
        for track in self.roads.iter().filter(|road| road.track) {
            let ends = by_card.get(&*track.from).zip(by_card.get(&*track.to));
            roads.extend(ends.map(|(&one, &other)| Road::between(one, other, true)));
        }
        roads.retain(|road| {
            road.ends.iter().any(|&end| window.room_of(&self.places[end]).is_some())
        });
        roads.sort_by_key(|road| {
            let [from, to] = road.ends.map(|end| &self.places[end]);
            (road.is_track, from.x.abs_diff(to.x).saturating_add(from.y.abs_diff(to.y)), road.ends)
        });
        roads.dedup();

        for Road { ends, is_track } in roads {
            let [from, to] =
                ends.map(|place| End { place, at: window.middle_of_name(&self.places[place]) });
            ground.lay_road(from, to, is_track);
        }
    }
}
