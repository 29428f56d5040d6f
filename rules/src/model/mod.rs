//! What a table is made of: ids, and the plain data of every kind of record.
//!
//! Table files hold these as they are serialised here. A field may be added, with a default, but
//! never renamed or reshaped without a migration.

mod cards;
mod casualty;
mod causes;
mod course;
mod hard_night;
mod ids;
mod loom;
mod mystery;
mod night;
mod problems;
mod routes;
mod seats;
mod secrets;
mod story;
mod tallies;
mod time;

pub use cards::*;
pub use casualty::*;
pub use causes::*;
pub use course::*;
pub use hard_night::*;
pub use ids::*;
pub use loom::*;
pub use mystery::*;
pub use night::*;
pub use problems::*;
pub use routes::*;
pub use seats::*;
pub use secrets::*;
pub use story::*;
pub use tallies::*;
pub use time::*;

/// An enum whose variants have names, in kebab case.
pub trait Named: strum::VariantArray + strum::VariantNames + Into<&'static str> + Copy {
    const ALL: &'static [Self] = <Self as strum::VariantArray>::VARIANTS;
    const NAMES: &'static [&'static str] = <Self as strum::VariantNames>::VARIANTS;

    fn name(self) -> &'static str {
        self.into()
    }
}

impl<T: strum::VariantArray + strum::VariantNames + Into<&'static str> + Copy> Named for T {}
