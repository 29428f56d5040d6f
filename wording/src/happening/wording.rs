//! How a happening reads.

use crate::words::{Outline, capitalised};
use garou_protocol::Line;

pub trait Wording {
    /// Its line in the log, which reads on from the name of the seat that acted.
    fn text(&self) -> Line;

    /// The lines under that one.
    fn details(&self) -> Outline {
        Outline::new()
    }

    /// What its die showed, or its last total.
    fn rolled(&self) -> Option<i64> {
        None
    }

    /// Its paragraphs of the story. Rolls, cards and other bookkeeping have none. `speaker` is the
    /// seat that acted, or the PC that it stood in for.
    fn story(&self, _speaker: &str) -> Vec<String> {
        Vec::new()
    }
}

/// With a capital and a full stop.
pub fn sentence(text: &str) -> String {
    let stop = if text.ends_with(['.', '!', '?', '"', '”', '…']) { "" } else { "." };
    format!("{}{stop}", capitalised(text))
}
