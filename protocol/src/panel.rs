//! Pages that the hub lays out: the town, the night, the notebook, threads, a card's actions.

use crate::{Chart, Land, Line, MapPlace, Offer, Replay, Unmasking, Walker, message};

message! {
    /// A tab that follows Now.
    Tab {
        /// Its panel: `map` (Town), `night`, `notebook` (Clues) or `threads`.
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
        /// Of the panel `map`, as are the next two.
        land: Option<Land>,
        walkers: Vec<Walker>,
        unmasked: Vec<Unmasking>,

        /// Of the panel `night`.
        chart: Option<Chart>,
        /// Of the panel `night`, for a night that has begun.
        replay: Option<Replay>,
        sections: Vec<Section>,
        offers: Vec<Offer>,
    }
}

message! {
    /// Rows under a heading, which may be empty.
    Section {
        /// What it is, for a client that gives it a place of its own. Of `screen`: `clock`, `briefing`,
        /// `ahead`, `unrevealed`, `where`, `spotlight` and `secrets`. Of `night`: `forecast`, `rolls`,
        /// `unrevealed`, `locks` and `plan`. Of `notebook`: `accusing`, `signs`, `suspects`,
        /// `rumours` and `clues`. Among `choices`, `instead`. Otherwise it is empty.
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
        /// In the notebook, the id of each column's monster.
        column_cards: Vec<String>,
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
        /// In the notebook, the suspect.
        card: Option<String>,
        /// In the notebook, one for each column.
        marks: Vec<Mark>,
    }
}

message! {
    /// What the notebook says of one suspect and one monster.
    Mark {
        /// `yes`, `no`, `maybe`, or empty.
        opinion: String,
        /// What a tap does: it steps from blank to `no` to `yes` and back. None once it is known.
        offers: Vec<Offer>,
    }
}
