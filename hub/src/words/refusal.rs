//! A refusal, as a player reads it.

use garou_protocol::Offer;

#[derive(Debug, Default)]
pub struct Refusal {
    /// The cause and the way out.
    pub text: String,
    pub offers: Vec<Offer>,
    /// A preview reached the dice or the seal, which it may not look at.
    pub at_the_dice: bool,
    /// The line was understood, so no other reading of it is looked for.
    pub is_settled: bool,
}

impl Refusal {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn settled(self) -> Self {
        Self { is_settled: true, ..self }
    }

    pub fn offering(mut self, offers: impl IntoIterator<Item = Offer>) -> Self {
        self.offers.extend(offers);
        self
    }
}

pub type Ruling<T = ()> = Result<T, Refusal>;

/// A [`Refusal`], worded like `format!`.
macro_rules! refusal {
    ($($wording:tt)*) => { $crate::words::Refusal::new(format!($($wording)*)) };
}

/// Returns a [`Refusal`], worded like `format!`.
macro_rules! refuse {
    ($($wording:tt)*) => { return Err($crate::words::refusal!($($wording)*)) };
}
pub(crate) use refusal;
pub(crate) use refuse;
