//! A refusal: its cause, its remedy and the offers that lead out of it.

use crate::words::{Manner, Phrase};
use garou_protocol::Offer;

#[derive(Debug, Default)]
pub struct Refusal {
    pub cause: Phrase,
    /// The way out. Advice on what to type belongs here, as [`Phrase::typed_only`].
    pub remedy: Phrase,
    pub offers: Vec<Offer>,
    /// A preview reached the dice or the seal, which it may not look at.
    pub at_the_dice: bool,
    /// The line was understood, so no other reading of it is looked for.
    pub is_conclusive: bool,
}

impl Refusal {
    pub fn new(cause: impl Into<Phrase>) -> Self {
        Self { cause: cause.into(), ..Self::default() }
    }

    /// Adds a sentence to the way out.
    pub fn remedy(self, remedy: impl Into<Phrase>) -> Self {
        Self { remedy: self.remedy.followed_by(&remedy.into()), ..self }
    }

    /// Adds a way out that quotes a line or a key, and so means nothing to somebody who points.
    pub fn typed_remedy(self, remedy: impl Into<String>) -> Self {
        self.remedy(Phrase::typed_only(remedy))
    }

    pub fn conclusive(self) -> Self {
        Self { is_conclusive: true, ..self }
    }

    pub fn offering(mut self, offers: impl IntoIterator<Item = Offer>) -> Self {
        self.offers.extend(offers);
        self
    }

    /// The cause and then the remedy.
    pub fn phrase(&self) -> Phrase {
        self.cause.followed_by(&self.remedy)
    }

    /// The cause and then the remedy, for somebody who types.
    pub fn text(&self) -> String {
        self.phrase().worded(Manner::Typing).to_owned()
    }
}

pub type Ruling<T = ()> = Result<T, Refusal>;

/// A [`Refusal`], with its cause worded like `format!`.
#[macro_export]
macro_rules! refusal {
    ($($wording:tt)*) => { $crate::words::Refusal::new(format!($($wording)*)) };
}

/// Returns a [`Refusal`] that has a cause alone, worded like `format!`.
#[macro_export]
macro_rules! refuse {
    ($($wording:tt)*) => { return Err($crate::words::refusal!($($wording)*)) };
}
pub use refusal;
pub use refuse;
