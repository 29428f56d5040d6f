//! Forgiving names: case, accents, apostrophes and spacing never matter, and typos are caught.

mod folding;
pub mod likeness;
mod matching;
mod mentions;
mod sketch;

use crate::limits;
pub use folding::{bare_words, fold, fold_words_into, is_blank, words};
pub(crate) use matching::Outline;
pub use matching::{Found, Likeness, MOST_LISTED, Query};
pub use mentions::{is_named_in, without_name};
pub use sketch::Sketch;

/// Why something cannot be a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameFlaw {
    #[error("the name is too long")]
    TooLong,
    #[error("the name has nothing to read in it")]
    Blank,
}

/// # Errors
/// If a new card, problem or seat cannot be called this.
pub fn check_name(name: &str) -> Result<(), NameFlaw> {
    if name.chars().nth(limits::NAME_CHARS).is_some() {
        return Err(NameFlaw::TooLong);
    }
    if fold(name).chars().all(is_blank) {
        return Err(NameFlaw::Blank);
    }
    Ok(())
}

/// The name itself, or else with a number after it.
pub(crate) fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem: String = name.chars().take(limits::NAME_CHARS - 8).collect();
    let numbered = (2..).map(|number| format!("{stem} ({number})"));
    std::iter::once(name.to_owned())
        .chain(numbered)
        .find(|name| !is_taken(name))
        .unwrap_or_default()
}
