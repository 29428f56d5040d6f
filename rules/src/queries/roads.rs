//! How long it takes to walk from one place to another.

use crate::model::{Bearing, CardId, Road, Town};
use crate::queries::CardQueries;
use crate::table::Reader;
use easy_ext::ext;
use std::collections::BTreeMap;

#[ext(RoadQueries)]
pub impl Reader<'_> {
    /// Each place's neighbours, with the minutes to each. A road overrules the map.
    fn ways(self) -> BTreeMap<CardId, BTreeMap<CardId, u32>> {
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
        ways
    }

    /// By the quickest way, if any is known.
    fn minutes_between(self, from: CardId, to: CardId) -> Option<u32> {
        let ways = self.ways();
        let onward = |place: &CardId| {
            ways.get(place).into_iter().flatten().map(|(next, minutes)| (*next, *minutes))
        };
        pathfinding::prelude::dijkstra(&from, onward, |place| *place == to)
            .map(|(_, minutes)| minutes)
    }
}
