//! Which parts may touch which.

use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// Fails if the code in these folders of the hub, its own tests aside, has any of these words.
fn forbid(folders: &[&str], words: &[&str], allowed_in: &[&str]) {
    let hub = Path::new(env!("CARGO_MANIFEST_DIR")).join("hub/src");
    for file in folders.iter().flat_map(|folder| sources(&hub.join(folder))) {
        let source = std::fs::read_to_string(&file).unwrap();
        let code = source.split("#[cfg(test)]\nmod tests").next().unwrap();
        let found = words.iter().find(|word| code.contains(**word));
        assert!(
            found.is_none() || allowed_in.iter().any(|allowed| file.ends_with(allowed)),
            "{} uses {found:?}",
            file.display()
        );
    }
}

const RULES: &[&str] =
    &["table", "verb", "cards", "secrets", "seats", "dice", "loop_garou", "crge", "view"];

#[test]
fn clients_and_the_protocol_do_not_depend_on_the_hub() {
    let lock =
        std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.lock")).unwrap();
    for thin in ["garou-protocol", "garou-client-tui", "garou-client-web"] {
        let package = lock
            .split("[[package]]")
            .find(|package| package.contains(&format!("name = \"{thin}\"")))
            .unwrap();
        assert!(!package.contains("garou-hub") && !package.contains("rusqlite"), "{package}");
    }
}

#[test]
fn rules_touch_no_file_socket_clock_or_global_dice() {
    let outside = [
        "std::fs",
        "std::io",
        "std::net",
        "std::env",
        "std::process",
        "std::thread",
        "std::time",
        "std::{",
        "println!",
        "tokio",
        "rusqlite",
        " rand::",
        "(rand::",
        "crate::store",
        "crate::net",
        "crate::hub",
    ];
    forbid(RULES, &outside, &[]);
}

#[test]
fn only_the_ways_out_name_the_seal_or_hold_the_whole_table() {
    let verbs_and_views = &RULES[1..];
    forbid(
        verbs_and_views,
        &["Layer::Sealed", "&'a Table", "&Table", "Sight::"],
        &["secrets/ways_out.rs", "verb/turn.rs"],
    );
}

#[test]
fn the_hub_s_core_has_no_sockets() {
    forbid(&["hub", "store"], &["tokio", "TcpStream", "TcpListener", "mdns"], &[]);
}
