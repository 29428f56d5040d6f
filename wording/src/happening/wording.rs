//! How a happening reads.

use crate::words::Outline;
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
}
