//! Sending a panel or a status as its changes, and compressing what is secret from nobody.

use crate::limits;
use bytes::Bytes;
use flate2::{Compression, write::GzEncoder};
use garou_protocol::lean::{PanelPatch, Splice, checksum, pieces};
use garou_protocol::{Encoding, Panel, Update};
use imara_diff::{Algorithm, Diff, InternedInput};
use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};

struct SentPanel {
    checksum: u32,
    json: String,
}

/// The panels last sent to one connection, oldest first.
#[derive(Clone, Default)]
pub struct SentPanels(Arc<Mutex<Vec<SentPanel>>>);

impl SentPanels {
    /// `held` is the checksum of what the client has of this panel.
    pub fn patch_for(&self, panel: &Panel, held: u32) -> PanelPatch {
        let mut sent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let json = json(panel);
        let new = SentPanel { checksum: checksum(&json), json };
        let patch = match sent.iter().position(|old| old.checksum == held) {
            Some(index) => patch(&sent.remove(index).json, &new.json),
            // What a client holds may come from an earlier link.
            None if new.checksum == held => patch(&new.json, &new.json),
            None => patch("", &new.json),
        };

        sent.push(new);
        while sent.len() > limits::PANELS_KEPT
            || sent.iter().map(|panel| panel.json.len()).sum::<usize>() > limits::PANEL_BYTES_KEPT
        {
            sent.remove(0);
        }
        PanelPatch { patch }
    }
}

pub fn json(message: &impl serde::Serialize) -> String {
    serde_json::to_string(message).expect("wire types have only string keys")
}

pub fn patch(old: &str, new: &str) -> Vec<Splice> {
    let mut input = InternedInput::default();
    input.update_before(pieces(old));
    input.update_after(pieces(new));
    let mut patch = Vec::new();
    let mut done = 0;
    for hunk in Diff::compute(Algorithm::Myers, &input).hunks() {
        let added = &input.after[hunk.after.start as usize..hunk.after.end as usize];
        patch.push(Splice {
            keep: hunk.before.start - done,
            skip: hunk.before.end - hunk.before.start,
            add: added.iter().map(|piece| input.interner[*piece]).collect(),
        });
        done = hunk.before.end;
    }
    let keep = input.before.len() as u32 - done;
    if keep > 0 {
        patch.push(Splice { keep, ..Splice::default() });
    }
    patch
}

/// A compressed message's length tells how alike its parts are. So this is only for what every
/// seat may read, and each message is compressed alone.
pub fn gzipped_in_public(encoding: Encoding, update: &Update) -> Bytes {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let zipped = encoder.write_all(&encoding.encode(update)).and_then(|()| encoder.finish());
    zipped.expect("a Vec takes any write").into_boxed_slice().into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use garou_protocol::lean::patched;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn a_patch_makes_the_new_text_and_holds_only_what_changed() {
        let rng = &mut rand_chacha::ChaCha8Rng::seed_from_u64(0);
        let mut text = || {
            let length = rng.random_range(0..30);
            String::from_iter((0..length).map(|_| *['}', '}', 'a', 'é', '🐺'].choose(rng).unwrap()))
        };
        for _ in 0..2_000 {
            let old = text();
            let new = text();
            assert_eq!(patched(&old, &patch(&old, &new)), new);
        }
        let added = patch("{a}{b}{c}{d}", "{x}{a}{b}{y}{d}").into_iter().map(|splice| splice.add);
        assert_eq!(String::from_iter(added), "{x}{y}");
    }
}
