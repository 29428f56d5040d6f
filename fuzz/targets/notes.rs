//! Any bytes, as notes of each kind. Those that are read must lay a table.
#![no_main]

use garou_hub::{Hub, Options};

thread_local! {
    static FOLDER: tempfile::TempDir = tempfile::tempdir().unwrap();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["town.md", "town.csv", "town.json"] {
        let file = FOLDER.with(|folder| folder.path().join(name));
        std::fs::write(&file, bytes).unwrap();
        if garou_packs::import_notes(&file).is_ok() {
            let pack = Some(file.display().to_string());
            Hub::in_memory(&Options { pack, ..Options::default() }).unwrap();
        }
    }
});
