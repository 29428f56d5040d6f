//! Generated towns, laid on a table with no GM.

use super::memory::Evening;
use garou_hub::Options;
use garou_packs::{Size, TownWish};

pub const SIZES: [Size; 3] = [Size::Small, Size::Usual, Size::Large];

pub fn town(seed: u64, size: Size, players: usize) -> String {
    let mut wish = TownWish::default();
    wish.seed = Some(seed);
    wish.size = size;
    wish.players = Some(players);
    garou_packs::new_town(&wish).unwrap_or_else(|why| panic!("seed {seed}: {why}"))
}

pub fn saved(pack: &str) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pack).unwrap();
    file
}

pub fn laid(pack: &str, dice: u64) -> Evening {
    let file = saved(pack);
    Evening::new(
        &Options {
            no_gm: true,
            pack: Some(file.path().display().to_string()),
            ..Options::default()
        },
        dice,
    )
}

/// Plays a proof's lines, each of which must be accepted, and checks that everybody lives.
pub fn play_the_proof(pack: &str, players: usize, dice: u64) {
    let lines =
        garou_packs::prove_pack(saved(pack).path().to_str().unwrap(), Some(players), true).unwrap();
    let mut evening = laid(pack, dice);
    let last = lines.lines().map(|line| evening.does("GM", line)).last().unwrap();
    assert!(last.contains("No night could be better"), "{last}");
}
