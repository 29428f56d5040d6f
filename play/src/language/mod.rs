//! The command language: what a verb is, how a line is read, and the three things that a verb is
//! handed. It reads an [`Input`], asks the [`Rules`] to decide a command, and fills in a [`Reply`].

mod catalogue;
mod choosing;
mod clock;
pub mod complete;
pub mod conditions;
pub mod dice;
mod field;
pub mod implied;
mod input;
mod lookup;
pub mod mentions;
pub mod parse;
mod reply;
mod rules;
pub mod sentence;
pub mod spoken;
mod step_words;
pub mod steps;
pub mod values;
mod verb;

pub use catalogue::{Catalogue, Viewpoint, usage};
pub use choosing::{choose, choose_named, fold_start, pick_by_text, unmatched};
pub use field::{Field, Takes};
pub use input::{Input, Notes};
pub use lookup::{CardLookups, SeatLookups};
pub use reply::{HubOperation, Reply};
pub use rules::Rules;
pub use verb::{Needs, Verb};

/// What a verb does.
pub type Run = fn(&Input, &mut Rules, &mut Reply) -> garou_wording::words::Ruling;
