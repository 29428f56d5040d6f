//! What other programs and people do to a table's file while its hub runs.

use rand::{Rng, RngExt};
use std::fs;
use std::path::Path;

/// Returns what was done.
pub fn disturb(file: &Path, rng: &mut impl Rng) -> &'static str {
    let aside = file.with_extension("aside");
    match rng.random_range(0..4) {
        0 => fs::remove_file(file).map(|()| "files removed"),
        1 => fs::rename(file, aside).map(|()| "files moved"),
        2 => {
            fs::remove_file(format!("{}-wal", file.display())).map(|()| "write-ahead logs removed")
        }
        _ => (fs::copy(file, &aside).and_then(|_| fs::rename(&aside, file)))
            .map(|()| "files replaced"),
    }
    .unwrap()
}
