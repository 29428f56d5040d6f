//! Packs: what a GM writes, what is refused, and what a table laid from one shows to whom.

#[path = "../harness/mod.rs"]
mod harness;

mod causes;
mod files;
mod mistakes;
mod playing;
mod secrets;
mod towns;

use garou_hub::Options;
use garou_packs::check_pack;
use harness::memory::Evening;
use std::fs;

struct Shelf(tempfile::TempDir);

impl Shelf {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn save(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.0.path().join(name);
        fs::write(&path, content).unwrap();
        path.to_str().unwrap().to_owned()
    }
}

fn check(content: impl AsRef<[u8]>) -> Result<String, String> {
    check_pack(&Shelf::new().save("own.toml", content)).map_err(|error| error.to_string())
}

fn table(pack: &str, no_gm: bool, seed: u64) -> Evening {
    let options = Options { pack: Some(pack.into()), no_gm, ..Options::default() };
    Evening::new(&options, seed)
}

fn own_table(text: &str, no_gm: bool) -> Evening {
    table(&Shelf::new().save("own.toml", text), no_gm, 1)
}

fn all_sent(evening: &Evening, seat: &str) -> String {
    serde_json::to_string(&evening.clients[seat].heard).unwrap()
}
