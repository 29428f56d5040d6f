//! The plan for a night, and a night as it was lived.

use crate::{Line, Offer, message};

message! {
    /// One whole night, from dusk to dawn: what has happened, and what is planned or known to come.
    Chart {
        /// The nights that there are to look at, oldest first. The plan for the next may end them.
        nights: Vec<NightChoice>,
        /// Nightfall, in minutes after midnight.
        nightfall: u32,
        /// From nightfall to dawn.
        minutes: u32,
        /// The minute that the clock has reached, if the night has begun and dawn has not come.
        now: Option<u32>,
        /// Who died or is forecast to, in one line.
        verdict: Line,
        /// One for each PC, this seat's first, and then one for the rest of the town.
        lanes: Vec<Lane>,
    }
}

message! {
    /// A night that the chart can show.
    NightChoice {
        /// Such as `Night 2`.
        title: String,
        /// The words for the panel `night` that shows it.
        words: String,
        /// Such as `3 dead`, `cut short`, `tonight` or `the plan`.
        note: String,
        shown: bool,
    }
}

message! {
    /// One PC's route, or the night's events.
    Lane {
        name: String,
        /// The PC. The events' lane has none.
        card: Option<String>,
        /// Such as `as last night`.
        note: String,
        /// In the order that they happen.
        steps: Vec<LaneStep>,
        /// If this seat may change the route: the words for the panel `choices` that adds to it.
        choices: String,
    }
}

message! {
    /// A step of a route, or an event.
    LaneStep {
        /// In minutes after nightfall. Only a walk or a wait ends later than it starts.
        starts: u32,
        ends: u32,
        /// When it starts, such as `20:30`, or `before dawn`.
        time: String,
        /// `go`, `take`, `give`, `face`, `wait`, `harm`, `death` or `event`.
        kind: String,
        /// A word or two, and under them how it goes.
        label: String,
        result: Line,
        /// All of it, as a sentence, without its time.
        text: Line,
        /// What is wrong with it, if anything.
        clash: Line,
        /// It has been played, or is passed over.
        done: bool,
        secret: bool,
        /// If this seat may change it: the words for the panel `choices`.
        choices: String,
        /// The id of the card that it is about: a walk's end, or an event's victim.
        card: Option<String>,
        /// What else can be done about it, likeliest first.
        offers: Vec<Offer>,
    }
}

message! {
    /// One night on the map. Its minutes count from nightfall.
    Replay {
        iteration: u32,
        /// How many there are to choose from.
        iterations: u32,
        /// Nightfall, in minutes after midnight.
        nightfall: u32,
        /// How long it ran, or has run so far.
        minutes: u32,
        figures: Vec<Figure>,
        /// In order. The first is nightfall, and the last is its end.
        moments: Vec<Moment>,
    }
}

message! {
    /// Somebody whose whereabouts are known.
    Figure {
        card: String,
        name: String,
        /// As on its card.
        kind: String,
        /// As on its card.
        picture: String,
        /// As on its card.
        colour: Option<u8>,
        /// The table does not know all of this.
        secret: bool,
        /// Between two different places, they are on the road from one to the other.
        path: Vec<Waypoint>,
        dies: Option<u32>,
    }
}

message! {
    /// Somebody is at a place at a minute.
    Waypoint {
        minute: u32,
        /// The id of its card.
        place: String,
    }
}

message! {
    /// What happened in one minute.
    Moment {
        minute: u32,
        time: String,
        lines: Vec<Line>,
    }
}
