//! Which parts may touch which.

mod imports;

use imports::{circles, imports};
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn sources(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.into()];
    }
    std::fs::read_dir(path).unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect()
}

/// Fails if the code at these paths, its own tests aside, has any of these words.
fn forbid(paths: &[&str], words: &[&str], allowed_in: &[&str]) {
    for file in paths.iter().flat_map(|path| sources(&root().join(path))) {
        let source = std::fs::read_to_string(&file).unwrap();
        let code = source.split("#[cfg(test)]\nmod tests").next().unwrap();
        let lines = || code.lines().filter(|line| !line.trim_start().starts_with("//"));
        let found = words.iter().find(|word| lines().any(|line| line.contains(**word)));
        let is_allowed = allowed_in.iter().any(|allowed| file.starts_with(root().join(allowed)));
        assert!(found.is_none() || is_allowed, "{} uses {found:?}", file.display());
    }
}

const CRATES: [&str; 10] = [
    ".",
    "client-tui",
    "client-web",
    "hub",
    "packs",
    "play",
    "protocol",
    "rules",
    "text",
    "wording",
];

fn crate_at(folder: &str) -> Vec<(PathBuf, String)> {
    let src = root().join(folder).join("src");
    let files =
        sources(&src).into_iter().filter(|file| file.extension().is_some_and(|end| end == "rs"));
    files
        .map(|file| {
            (file.strip_prefix(&src).unwrap().into(), std::fs::read_to_string(file).unwrap())
        })
        .collect()
}

#[test]
fn every_crate_is_looked_at() {
    let folders = std::fs::read_dir(root()).unwrap().map(|entry| entry.unwrap().path());
    for folder in folders.filter(|folder| folder.join("src/lib.rs").is_file()) {
        assert!(CRATES.iter().any(|known| folder.ends_with(known)), "{}", folder.display());
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut found = Vec::new();
    for folder in CRATES {
        let in_this_crate = circles(&imports(&crate_at(folder)));
        found.extend(in_this_crate.iter().map(|import| format!("{folder}: {import}")));
    }
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}

#[test]
fn a_planted_circle_is_caught_however_it_is_written() {
    for (folder, file, planted) in [
        ("play", "language/field.rs", "use crate::view::card;"),
        ("play", "language/field.rs", "use crate::{limits, view::{card, panel}};"),
        ("play", "language/field.rs", "fn f() { format!(\"{}\", super::super::verbs::run()); }"),
        ("wording", "words/phrase.rs", "use crate::words::Refusal;"),
        ("wording", "words/lines.rs", "use super::CardWords;"),
        ("play", "language/sentence/tokens.rs", "use crate::language::complete::Completer;"),
        ("hub", "limits.rs", "use crate::Hub;"),
    ] {
        let mut files = crate_at(folder);
        let before = circles(&imports(&files));
        let (_, source) = files.iter_mut().find(|(path, _)| path == Path::new(file)).unwrap();
        source.push_str(planted);
        assert_ne!(circles(&imports(&files)), before, "{planted}");
    }
}

#[test]
fn no_crate_holds_over_a_third_of_the_source() {
    let lines_in = |folder| crate_at(folder).iter().map(|(_, source)| source.lines().count()).sum();
    let sizes: [usize; 10] = CRATES.map(lines_in);
    let total: usize = sizes.iter().sum();
    assert!(sizes.iter().all(|size| 3 * size <= total), "{CRATES:?} have {sizes:?} lines");
}

#[test]
fn the_architecture_page_has_every_module_in_its_place() {
    let page = std::fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let page = page.replace("\r\n", "\n");
    for folder in ["rules", "wording", "play", "packs", "hub", "client-tui"] {
        let (_, from_its_table) = page.split_once(&format!("| In `{folder}` |")).unwrap();
        let table = from_its_table.split("\n\n").next().unwrap();
        for (file, _) in crate_at(folder) {
            let module = Path::new(file.iter().next().unwrap()).with_extension("");
            let named = format!("`{}`", module.display());
            let needs_a_row = !["`lib`", "`limits`"].contains(&&*named);
            assert!(!needs_a_row || table.contains(&named), "{named} of {folder}");
        }
    }
}

#[test]
fn one_function_prints_every_offer() {
    let builders = ["wording/src/words/offer.rs"];
    forbid(
        &["wording/src", "play/src", "hub/src"],
        &["Offer::default()", "ready: true", "offer.line = "],
        &builders,
    );
}

#[test]
fn clients_know_no_rules_and_the_rules_no_wire_or_file() {
    let lock = std::fs::read_to_string(root().join("Cargo.lock")).unwrap();
    let thin =
        ["garou-hub", "garou-packs", "garou-play", "garou-rules", "garou-wording", "rusqlite"]
            .as_slice();
    for (name, barred) in [
        ("garou-protocol", thin),
        ("garou-client-tui", thin),
        ("garou-client-web", thin),
        ("garou-play", &["garou-hub", "garou-packs", "rusqlite", "tokio", "tracing", "\"rand"]),
        ("garou-packs", &["garou-hub", "rusqlite", "tokio"]),
        ("garou-rules", &["\"garou-", "rusqlite", "tokio", "toml"]),
    ] {
        let named = format!("name = \"{name}\"");
        let package = lock.split("[[package]]").find(|package| package.contains(&named)).unwrap();
        let (_, dependencies) = package.split_once("dependencies").unwrap();
        assert!(!barred.iter().any(|other| dependencies.contains(other)), "{package}");
    }
}

#[test]
fn rules_and_verbs_touch_no_file_socket_clock_or_global_dice() {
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
        " rand::",
        "(rand::",
    ];
    forbid(&["play/src", "rules/src", "wording/src"], &outside, &[]);
}

#[test]
fn only_the_ways_out_read_layers_that_the_seat_does_not() {
    let ways_out = ["rules/src/secrets/disclose", "rules/src/act/context.rs"];
    forbid(&["rules/src"], &["every_layer"], &ways_out);
    forbid(
        &["play/src", "wording/src"],
        &["&'a Table", "&Table", "Sight::"],
        &["play/src/language/rules.rs"],
    );
}

#[test]
fn the_session_and_the_store_have_no_sockets() {
    forbid(
        &["hub/src/session", "hub/src/store"],
        &["tokio", "TcpStream", "TcpListener", "mdns"],
        &[],
    );
}
