//! The town as a picture: its places, and who is at each.

use crate::{Line, message};

/// The side of a square of the map, in the units that it is drawn in.
pub const SQUARE: i32 = 1000;

message! {
    /// Somebody or something that is drawn at a place.
    Presence {
        card: String,
        name: String,
        /// As on its card.
        kind: String,
        /// As on its card.
        picture: String,
        /// As on its card.
        colour: Option<u8>,
        dead: bool,
        /// The table does not know that it is here, or that it is dead.
        secret: bool,
        /// It lives here, and nobody has seen it tonight.
        unseen: bool,
    }
}

message! {
    /// A place on the map. No two share a square.
    MapPlace {
        card: String,
        name: String,
        /// From 0, eastward.
        x: u32,
        /// From 0, southward.
        y: u32,
        /// Where to draw it, with 1000 to a square. It stays the same as places are added.
        east: i32,
        south: i32,
        secret: bool,
        /// Who and what is there, PCs first.
        here: Vec<Line>,
        /// The same, for drawing.
        present: Vec<Presence>,
        /// As on its card.
        picture: String,
        /// Somebody is in danger there now.
        danger: bool,
        /// The ids of the places that it was laid out beside.
        beside: Vec<String>,
    }
}

message! {
    /// What lies between the places. All its points are pairs of numbers, east and then south.
    Land {
        roads: Vec<MapRoad>,
        /// The shore of each river, pond and sea.
        waters: Vec<Vec<i32>>,
        /// The lowest first.
        scatters: Vec<Scatter>,
    }
}

message! {
    /// The course of a road between two places.
    MapRoad {
        from: String,
        to: String,
        points: Vec<i32>,
        /// Nobody has said that there is a road. It is drawn so that no place stands alone.
        track: bool,
        secret: bool,
    }
}

message! {
    /// Many of one tree or cottage.
    Scatter {
        /// The name of a drawing.
        picture: String,
        /// It is in shadow.
        dark: bool,
        points: Vec<i32>,
    }
}

message! {
    /// Somebody who is on the road.
    Walker {
        who: Presence,
        /// The ids of the places that they leave, pass and are bound for.
        way: Vec<String>,
        /// How much of it lies behind them.
        percent: u8,
    }
}

message! {
    /// The table knows that a monster is a person. Both are ids of cards.
    Unmasking {
        monster: String,
        person: String,
    }
}
