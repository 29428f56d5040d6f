//! Which roll, answer, scene and iteration an act is meant for. The hub's targets are opaque.

use garou_protocol::{Offer, Play};

#[derive(Default)]
pub struct Aim {
    /// The status's target when the key in hand was pressed.
    pub seen: String,
    /// The offer's target that the last act was sent with.
    last_captured: Option<String>,
}

impl Aim {
    /// What an offer is for, fixed as it is taken.
    pub fn capture(&self, offer: &Offer) -> String {
        if offer.target.is_empty() { &self.seen } else { &offer.target }.clone()
    }

    /// The target to send an act with: an offer's, or else what the user saw.
    pub fn for_sending(&mut self, captured: Option<String>) -> String {
        self.last_captured.clone_from(&captured);
        captured.unwrap_or_else(|| self.seen.clone())
    }

    /// An offer that comes back refused is still for the same thing. A typed line is aimed afresh.
    pub fn after_refusal(&self, play: &Play) -> Option<String> {
        self.last_captured.clone().filter(|target| *target == play.target)
    }
}
