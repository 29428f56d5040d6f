//! The lie of the town, who goes where in it, and how they spend their time there.

use crate::happening::wording::Wording;
use crate::words::{
    MaybeNamed, Mention, Occasion, Recurrence, after_colon, aside, with_companions, words,
};
use garou_protocol::Line;
use garou_rules::model::{CardId, Direction, Named, Time};
use serde::{Deserialize, Serialize};

/// The `start` of whatever takes time is when and where the PC began it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TownHappening {
    PlaceLaidOut {
        place: Mention,
        direction: Direction,
        of: Mention,
    },
    RoadLaid {
        from: Mention,
        to: Mention,
        minutes: u32,
    },
    RoadRemoved {
        from: Mention,
        to: Mention,
    },
    Placed {
        placement: Placement,
        occasion: Occasion,
        /// It is where the card will be at every nightfall.
        is_at_nightfall: bool,
        recurrence: Option<Recurrence>,
    },
    Walked {
        pc: MaybeNamed,
        start: Occasion,
        to: Mention,
        with: Vec<Mention>,
        arrives: Time,
        /// With no known way, it takes no time.
        is_way_known: bool,
    },
    Fled {
        pc: MaybeNamed,
        start: Occasion,
        to: Mention,
        arrives: Time,
    },
    Waited {
        pc: MaybeNamed,
        start: Occasion,
        until: Time,
        meets_trouble: bool,
    },
    Prepared {
        pc: MaybeNamed,
        start: Occasion,
        until: Time,
        how: String,
    },
    SearchBegun {
        pc: MaybeNamed,
        start: Occasion,
        /// Where they have to go first.
        goes_to: Option<Mention>,
        card: Mention,
        until: Time,
    },
}

impl Wording for TownHappening {
    fn text(&self) -> Line {
        match self {
            Self::PlaceLaidOut { place, direction, of } => {
                words!["lays ", place, " ", direction.name(), " of ", of]
            }
            Self::RoadLaid { from, to, minutes } => {
                words!["puts ", from, format!(" {minutes} minutes from "), to]
            }
            Self::RoadRemoved { from, to } => words!["takes away the road from ", from, " to ", to],
            Self::Placed { placement, is_at_nightfall, recurrence, .. } => words![
                placement.text(),
                is_at_nightfall.then(|| aside(" (as at every nightfall)")),
                recurrence.as_ref().map(Recurrence::remark)
            ],
            Self::Walked { pc, start, to, with, arrives, is_way_known } => {
                let way = if *is_way_known {
                    aside(format!(" (left {})", start.time))
                } else {
                    aside(" (no way there is known, so it takes no time)")
                };
                let arrival = format!(", and arrives {arrives}");
                words![pc.as_actor(), "goes to ", to, with_companions(with), arrival, way]
            }
            Self::Fled { pc, to, arrives, .. } => {
                words![pc.as_actor(), "flees to ", to, format!(", and arrives {arrives}")]
            }
            Self::Waited { pc, until, meets_trouble, .. } => {
                let trouble = meets_trouble.then_some(", when trouble comes");
                words![pc.as_actor(), format!("waits until {until}"), trouble]
            }
            Self::Prepared { pc, until, how, .. } => {
                words![pc.as_actor(), format!("prepares until {until}"), after_colon(how)]
            }
            Self::SearchBegun { pc, goes_to, card, until, .. } => {
                let search = match goes_to {
                    Some(place) if place.id == card.id => words!["goes to search ", place],
                    Some(place) => words!["goes to ", place, " and investigates ", card],
                    None => words!["investigates ", card],
                };
                words![pc.as_actor(), search, aside(format!(" (until {until})"))]
            }
        }
    }
}

/// Somebody says where a card is, which takes no time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Placement {
    Moved {
        card: Mention,
        to: Mention,
        is_a_new_place: bool,
    },
    /// To a person, or to a place to lie there.
    Given {
        thing: Mention,
        to: Mention,
        is_a_new_place: bool,
    },
    /// By the seat's only PC.
    Taken {
        thing: Mention,
        by: CardId,
    },
}

impl Placement {
    pub fn text(&self) -> Line {
        let if_new = |is_new: &bool| is_new.then(|| aside(", a new place"));
        match self {
            Self::Moved { card, to, is_a_new_place } => {
                words!["moves ", card, " to ", to, if_new(is_a_new_place)]
            }
            Self::Given { thing, to, is_a_new_place } => {
                words!["gives ", thing, " to ", to, if_new(is_a_new_place)]
            }
            Self::Taken { thing, .. } => words!["takes ", thing],
        }
    }
}
