//! What stays in sight.

use crate::{Line, Offer, Presence, Tab, message};

message! {
    /// How things stand, for one seat. Each status replaces the last.
    Status {
        /// This seat's name. Empty for a watcher.
        name: String,
        /// This seat reads what is behind the screen.
        gm: bool,
        /// This seat may invite, admit and kick.
        host: bool,
        curtain: bool,
        /// The seat whose view the GM has borrowed.
        viewing: Option<String>,
        /// Such as `iteration`, `time`, `scene`, `stage`, `surge` and `turn`. Each comes once it is used.
        gauges: Vec<Gauge>,
        /// The tabs after Now. Each comes once it is used.
        tabs: Vec<Tab>,
        /// Where this seat's PC is. For the GM and a watcher, where the action is.
        scene: Option<Scene>,
        /// Whom the table is waiting for, such as `Anne is rolling` or `The GM has the clock`.
        waits_for: String,
        /// This seat's own PCs come first.
        pcs: Vec<PcStatus>,
        /// All that this seat can do now, the most pressing first. Each has its `source`.
        offers: Vec<Offer>,
        /// The next of a newcomer's first steps.
        step: Option<Step>,
        /// Whoever waits for the host to `admit` them. Only the host is told.
        knocks: Vec<Knock>,
        /// What waits for this seat, the most pressing first. Each stays until it is settled.
        waiting: Vec<Pending>,
        /// The roll, answer, scene and iteration in play. Send it, unread, with what is typed now.
        target: String,
        /// How far other devices have got towards a seat, and what to try. Only the host is told.
        door: String,
    }
}

message! {
    /// One place at this minute, or the oracle's running scene.
    Scene {
        /// Such as `The Toll House`, or `On the way to the Quarry`.
        title: String,
        /// The id of the place.
        place: Option<String>,
        /// As on the place's card.
        picture: String,
        /// Who and what is there, but for the PC whose scene it is.
        here: Vec<Presence>,
        /// Somebody is in danger there now.
        danger: bool,
        /// What the table remembers of it, such as who died there last night.
        memory: Line,
    }
}

message! {
    /// Somebody who asks for a seat that is taken.
    Knock {
        name: String,
        /// Who asks from where, and whether the seat's owner is here.
        text: String,
        /// The seat's owner is connected, so this is likely somebody else.
        here: bool,
        /// Ways to admit or refuse them, likeliest first.
        offers: Vec<Offer>,
    }
}

message! {
    /// A named value.
    Gauge {
        name: String,
        value: String,
    }
}

message! {
    /// A PC tonight.
    PcStatus {
        card: String,
        name: String,
        mine: bool,
        /// This seat may act for it.
        playable: bool,
        dead: bool,
        /// Such as `alive, at the Mill`.
        state: String,
        /// Reads on from the name, such as `is rolling` or `is at the Mill`.
        doing: String,
        /// The table is waiting for it.
        awaited: bool,
        /// As on its card.
        picture: String,
        /// As on its card.
        colour: Option<u8>,
        traits: Vec<TraitStatus>,
    }
}

message! {
    /// A trait tonight.
    TraitStatus {
        name: String,
        spent: bool,
        /// One way to spend it for each roll that it could better, the holder's own first.
        offers: Vec<Offer>,
    }
}

message! {
    /// Guidance, which can be ignored.
    Step {
        text: String,
        offers: Vec<Offer>,
    }
}

message! {
    /// Somebody at the table.
    Seat {
        id: u32,
        name: String,
        gm: bool,
        host: bool,
        /// Connected now.
        present: bool,
    }
}

message! {
    /// Something that waits for a seat.
    Pending {
        /// The same for as long as it waits.
        id: String,
        /// `roll`, `loan`, `clue`, `twist`, `due`, `review`, `whisper`, `deadline` or `objection`.
        kind: String,
        text: Line,
        details: Vec<Line>,
        /// Ways to settle it, likeliest first.
        offers: Vec<Offer>,
        /// The id of the card that it is about. For a roll, that is the PC who rolled.
        card: Option<String>,
        /// When a deadline falls, by the clock of the greeting's `now`.
        until: Option<u64>,
        /// `put_away` settles it too.
        may_put_away: bool,
    }
}
