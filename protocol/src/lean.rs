//! What a client that asks to be `lean` is sent: only what it lacks, and changes in place of wholes.
//!
//! The client says what it holds by checksums, which the hub compares with that seat's own view. So
//! there is no version that a secret act could move, and a restart or a restored backup needs no care.

use crate::{Card, CardChange, Entry, VerbHelp, message};

message! {
    /// What a client still holds from its last link.
    Held {
        /// For each bucket, the exclusive or of its cards' checksums.
        cards: Vec<u32>,
        /// From the last welcome's `basis`.
        catalogue: u32,
        /// The checksums of its newest log entries. An id would not do: a retraction rewrites an entry.
        log: Vec<u32>,
    }
}

message! {
    /// Part of the next welcome. It holds nothing that is secret from anybody, so it may be compressed.
    PublicSnapshot {
        catalogue: Vec<VerbHelp>,
        /// As the whole table sees them.
        cards: Vec<Card>,
        entries: Vec<Entry>,
    }
}

message! {
    /// How to complete a welcome. An entry that has only an id came in a `stock`, or is held.
    WelcomeDelta {
        /// Start from the held cards, less those in the `stale` buckets. Otherwise start from none.
        keeps_cards: bool,
        stale: Vec<u32>,
        /// To apply once the `stock`'s cards are added.
        changes: Vec<CardChange>,
        /// The catalogue's checksum. With `keeps_catalogue`, the held one stands.
        catalogue: u32,
        keeps_catalogue: bool,
        /// The status, in JSON.
        status: String,
    }
}

message! {
    /// One step in making a text from an older one, which is cut into pieces after every `}`.
    Splice {
        /// Copy this many pieces,
        keep: u32,
        /// pass over this many,
        skip: u32,
        /// and write this. Pieces that are left after the last step are dropped.
        add: String,
    }
}

message! {
    /// A panel, as changes to the JSON that the request said it held.
    PanelPatch {
        patch: Vec<Splice>,
    }
}

/// The pieces that a [`Splice`] counts.
pub fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('}')
}

/// The text that a patch makes of an older one.
pub fn patched(old: &str, patch: &[Splice]) -> String {
    let mut new = String::with_capacity(old.len());
    let mut old = pieces(old);
    for Splice { keep, skip, add } in patch {
        new.extend(old.by_ref().take(*keep as usize));
        old.by_ref().take(*skip as usize).for_each(drop);
        new.push_str(add);
    }
    new
}

/// CRC-32, as gzip has it.
pub fn checksum(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}

/// The checksum of a card or an entry is that of its JSON.
pub fn checksum_of(message: &impl serde::Serialize) -> u32 {
    checksum(&serde_json::to_string(message).unwrap_or_default())
}

/// Which of so many buckets a card lies in.
pub fn bucket_of(id: &str, buckets: usize) -> usize {
    checksum(id) as usize % buckets.max(1)
}

/// The `cards` of [`Held`].
pub fn bucket_sums<C: std::borrow::Borrow<Card>>(
    cards: impl IntoIterator<Item = C>,
    buckets: usize,
) -> Vec<u32> {
    if buckets == 0 {
        return Vec::new();
    }
    let mut sums = vec![0; buckets];
    for card in cards {
        let card = card.borrow();
        sums[bucket_of(&card.id, buckets)] ^= checksum_of(card);
    }
    sums
}
