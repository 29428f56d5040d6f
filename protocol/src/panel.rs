//! Pages that the hub lays out: locks, the timeline, the map, threads, a card's actions.

use crate::{Board, Line, Offer, Replay, message};

message! {
    /// A panel that deserves a tab, beside the log and the cards.
    Tab {
        /// `locks`, `timeline`, `fates`, `map`, `board` or `threads`.
        name: String,
        title: String,
    }
}

message! {
    /// A page: its grid or map if it has one, then its sections. Ask again after any `news`.
    Panel {
        name: String,
        title: String,
        grid: Option<Grid>,
        map: Vec<MapPlace>,
        /// Of the panel `board`.
        board: Option<Board>,
        /// Of the panel `night`.
        replay: Option<Replay>,
        sections: Vec<Section>,
        offers: Vec<Offer>,
    }
}

message! {
    /// Rows under a heading, which may be empty.
    Section {
        /// `ahead` for the events still to come. On the board, `forecast`, `clashes`, `rolls`, and
        /// `routes`, which says in words what its lanes show. Among `choices`, `instead`.
        /// Otherwise it is empty.
        name: String,
        heading: String,
        rows: Vec<Row>,
    }
}

message! {
    /// Something that can be selected.
    Row {
        text: Line,
        /// Shown under it, indented.
        details: Vec<Line>,
        /// How deep it lies in a chain of problems or a family of threads.
        depth: u8,
        /// The id of the card that it stands for.
        card: Option<String>,
        /// What can be done with it, likeliest first.
        offers: Vec<Offer>,
    }
}

message! {
    /// Iterations across, and hours or townsfolk down.
    Grid {
        /// What the rows' labels are, if they are not times.
        corner: String,
        columns: Vec<String>,
        rows: Vec<GridRow>,
        /// How many earlier columns were not asked for.
        earlier: u32,
    }
}

message! {
    /// One time of night, or one person.
    GridRow {
        label: String,
        /// The lines in each column.
        cells: Vec<Vec<Line>>,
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
        /// The ids of the places that it was laid out beside.
        beside: Vec<String>,
    }
}
