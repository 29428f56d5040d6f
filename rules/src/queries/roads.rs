//! How long it takes to walk from one place to another.

use crate::model::{Bearing, CardId, Road, Town};
use crate::queries::CardQueries;
use crate::table::Reader;
use easy_ext::ext;
use std::collections::BTreeMap;

/// Each place's neighbours, with the minutes to each.
pub struct Ways(BTreeMap<CardId, BTreeMap<CardId, u32>>);

impl Ways {
    /// The places along the quickest way, each with the minutes to it from the start.
    pub fn quickest(&self, from: CardId, to: CardId) -> Option<Vec<(CardId, u32)>> {
        let onward = |place: &CardId| self.neighbours(*place);
        let (places, _) = pathfinding::prelude::dijkstra(&from, onward, |place| *place == to)?;
        let mut way = vec![(from, 0)];
        let mut minutes = 0;
        for (here, next) in places.iter().zip(&places[1..]) {
            minutes += self.0[here][next];
            way.push((*next, minutes));
        }
        Some(way)
    }

    /// The places that are one road away, each with its minutes.
    pub fn neighbours(&self, place: CardId) -> impl Iterator<Item = (CardId, u32)> {
        self.0.get(&place).into_iter().flatten().map(|(next, minutes)| (*next, *minutes))
    }

    /// The places to which the way is known, and takes longer than this.
    pub fn further_than(&self, from: CardId, minutes: u32) -> Vec<CardId> {
        let reached = pathfinding::prelude::dijkstra_all(&from, |place| self.neighbours(*place));
        reached
            .into_iter()
            .filter(|(_, (_, walk))| *walk > minutes)
            .map(|(place, _)| place)
            .collect()
    }

    pub fn minutes(&self, from: CardId, to: CardId) -> Option<u32> {
        self.quickest(from, to)?.last().map(|(_, minutes)| *minutes)
    }
}

#[ext(RoadQueries)]
pub impl Reader<'_> {
    /// A road overrules the map.
    fn ways(self) -> Ways {
        let usual = self.table.get::<Town>((), ()).map_or(0, |town| town.neighbour_minutes);
        let beside = self.all::<Bearing>().flat_map(|(_, place, (), bearing)| {
            [(place, bearing.of, usual), (bearing.of, place, usual)]
        });
        let roads = self.all::<Road>().map(|(_, from, to, road)| (from, to, road.minutes));
        let mut ways: BTreeMap<CardId, BTreeMap<CardId, u32>> = BTreeMap::new();
        for (from, to, minutes) in beside.chain(roads).filter(|(_, to, _)| self.card(*to).is_some())
        {
            ways.entry(from).or_default().insert(to, minutes);
        }
        Ways(ways)
    }

    /// By the quickest way, if any is known.
    fn minutes_between(self, from: CardId, to: CardId) -> Option<u32> {
        self.ways().minutes(from, to)
    }
}
