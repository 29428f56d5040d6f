//! The limits on what a table holds. `docs/limits.md` states them.

pub const SEATS: usize = 32;
pub const NAME_CHARS: usize = 80;
pub const LIST_ITEMS: usize = 100;
/// Of all the items of a list that grows in play.
pub const LIST_CHARS: usize = 10_000;
/// Earlier wordings and hurts that a card repeats. The log has the rest.
pub const ON_THE_CARD: usize = 3;
/// Each is a line of its victim's card.
pub const RECURRING_HURTS: usize = 12;
/// A card's first name and its latest ones.
pub const FORMER_NAMES: usize = 10;
/// In one layer, so that a refusal says nothing of hidden cards.
pub const CARDS: usize = 20_000;
pub const DRAWS: u32 = 1_000;
pub const DEADLINE_MINUTES: u64 = 60 * 24 * 30;
pub const ROAD_MINUTES: u32 = 720;
/// Of one event.
pub const CONDITIONS: usize = 20;
pub const ROUTE_STEPS: usize = 100;
/// A rehearsal runs the night again for each of this many new rolls, to see it lost.
pub const ROLLS_FORECAST: usize = 8;
/// What investigating takes on a hard night, and what preparing does.
pub const SEARCH_MINUTES: u32 = 20;
pub const PREPARING_MINUTES: u32 = 20;
/// An attack is heard along one road of at most this length.
pub const EARSHOT_MINUTES: u32 = 15;
/// A proof gives up after working the night out this many times, or trying this many appointments or draws.
pub const PROOF_NIGHTS: u32 = 20_000;
pub const PROOF_APPOINTMENTS: u32 = 2_000_000;
pub const PROOF_DRAWS: usize = 10_000;
pub const PROOF_PCS: usize = 8;
/// On one card.
pub const COUNTERS: usize = 30;
pub const COUNT: i64 = 1_000_000_000;
/// A list may draw on others this deep, and this many times in all.
pub const LIST_DEPTH: usize = 10;
pub const LIST_DRAWS: usize = 100;
/// Of one draw, with all that it draws on filled in.
pub const IDEA_CHARS: usize = 4_000;
pub const WEIGHT: u32 = 10_000;
