//! The town as a picture: its places, and who is at each.

use crate::{Line, message};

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
