//! Any bytes, as a pack file. One that passes its check must lay a table that can be played.
#![no_main]

mod table;

use garou_hub::{Hub, Options};

thread_local! {
    static FOLDER: tempfile::TempDir = tempfile::tempdir().unwrap();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A pack may name another file. With no slash, plain or escaped, it stays in its own folder.
    let bytes: Vec<u8> =
        bytes.iter().map(|byte| if *byte == b'/' { b'_' } else { *byte }).collect();
    if bytes.windows(2).any(|pair| pair.eq_ignore_ascii_case(b"2f")) {
        return;
    }
    let file = FOLDER.with(|folder| folder.path().join("pack.toml").display().to_string());
    std::fs::write(&file, bytes).unwrap();
    if garou_packs::check_pack(&file).is_ok() {
        let options = Options { pack: Some(file), open: true, seed: Some(1), ..Options::default() };
        let mut table = table::Table::of(Hub::in_memory(&options).unwrap());
        for line in ["pc Zoe: a, b, c", "face Gate", "prompt", "ask Is it?", "lore", "map", "loop"]
        {
            table.play(table::GM, line);
        }
    }
});
