//! Which parts may touch which.

use std::collections::{BTreeMap, BTreeSet};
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

/// Every path in a file's code, with those of `use` trees spelt out. Its own tests are left out.
fn paths_in(source: &str) -> Vec<Vec<String>> {
    use proc_macro2::{Delimiter, TokenStream, TokenTree};
    fn walk(tokens: TokenStream, prefix: &[String], found: &mut Vec<Vec<String>>) {
        let mut path = prefix.to_vec();
        let mut is_joined = true;
        let mut is_in_tests = false;
        for token in tokens {
            let is_joint = matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':');
            if !is_joined && !is_joint {
                is_in_tests = path == ["tests"];
                found.push(std::mem::replace(&mut path, prefix.to_vec()));
            }
            match token {
                TokenTree::Ident(name) => path.push(name.to_string()),
                TokenTree::Group(group) if is_in_tests && group.delimiter() == Delimiter::Brace => {
                }
                TokenTree::Group(group) => {
                    walk(group.stream(), if is_joined { &path } else { &[] }, found)
                }
                _ => {}
            }
            is_joined = is_joint;
        }
        found.push(path);
    }
    let mut found = Vec::new();
    walk(source.parse().unwrap(), &[], &mut found);
    found
}

type Imports = BTreeMap<String, BTreeSet<String>>;

/// Which of a crate's top-level modules each of them names, directly or through a name that the
/// crate's root exports.
fn imports(files: &[(PathBuf, String)]) -> Imports {
    let module_of = |file: &Path| -> Vec<String> {
        let parts = file.with_extension("");
        let parts = parts.iter().map(|part| part.to_string_lossy().into_owned());
        parts.filter(|part| !["mod", "lib", "main"].contains(&part.as_str())).collect()
    };
    let mut imports: Imports = files
        .iter()
        .filter_map(|(file, _)| Some((module_of(file).first()?.clone(), BTreeSet::new())))
        .collect();
    let mut homes =
        BTreeMap::from_iter(imports.keys().map(|module| (module.clone(), module.clone())));
    let (_, top) = files.iter().find(|(file, _)| module_of(file).is_empty()).unwrap();
    for path in
        paths_in(top).into_iter().filter(|path| path.len() > 1 && imports.contains_key(&path[0]))
    {
        homes.entry(path[path.len() - 1].clone()).or_insert(path[0].clone());
    }
    for (file, source) in files {
        let module = module_of(file);
        let Some(own) = module.first() else { continue };
        for path in paths_in(source) {
            let ups = path.iter().take_while(|part| *part == "super").count();
            let named = match path.first().map(String::as_str) {
                Some("crate") => path.get(1),
                _ => path.get(ups).filter(|_| ups == module.len()),
            };
            let home = named.and_then(|name| homes.get(name)).filter(|home| *home != own);
            imports.get_mut(own).unwrap().extend(home.cloned());
        }
    }
    imports
}

/// The modules that are in a circle, or between two.
fn tangled(mut imports: Imports) -> Imports {
    loop {
        let before = imports.clone();
        imports.values_mut().for_each(|named| named.retain(|other| before.contains_key(other)));
        imports.retain(|module, named| {
            !named.is_empty() && before.values().any(|other| other.contains(module))
        });
        if imports == before {
            return imports;
        }
    }
}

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
fn the_top_level_modules_of_no_crate_import_each_other_in_a_circle() {
    let folders = std::fs::read_dir(root())
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let crates = Vec::from_iter(
        folders.chain([".".into()]).filter(|folder| root().join(folder).join("src").is_dir()),
    );
    assert!(crates.len() >= 7, "{crates:?}");
    for folder in crates {
        assert_eq!(tangled(imports(&crate_at(&folder))), Imports::new(), "in {folder}");
    }
}

#[test]
fn a_planted_circle_is_caught_however_it_is_written() {
    for (file, planted) in [
        ("words/lines.rs", "use crate::view::card;"),
        ("words/lines.rs", "use crate::{limits, view::{card, panel}};"),
        ("words/lines.rs", "fn f() { format!(\"{}\", super::super::store::now()); }"),
        ("limits.rs", "use crate::Hub;"),
    ] {
        let mut files = crate_at("hub");
        files.iter_mut().find(|(path, _)| path == Path::new(file)).unwrap().1.push_str(planted);
        assert!(!tangled(imports(&files)).is_empty(), "{planted}");
    }
}

#[test]
fn clients_know_no_rules_and_the_rules_no_wire_or_file() {
    let lock = std::fs::read_to_string(root().join("Cargo.lock")).unwrap();
    let thin = ["garou-hub", "garou-rules", "rusqlite"].as_slice();
    for (name, barred) in [
        ("garou-protocol", thin),
        ("garou-client-tui", thin),
        ("garou-client-web", thin),
        ("garou-rules", &["\"garou-", "rusqlite", "tokio", "toml"]),
    ] {
        let named = format!("name = \"{name}\"");
        let package = lock.split("[[package]]").find(|package| package.contains(&named)).unwrap();
        let (_, dependencies) = package.split_once("dependencies").unwrap();
        assert!(!barred.iter().any(|other| dependencies.contains(other)), "{package}");
    }
}

const SERVING_A_SEAT: [&str; 4] =
    ["hub/src/language", "hub/src/verbs", "hub/src/view", "hub/src/words"];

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
        "tokio",
        "rusqlite",
        " rand::",
        "(rand::",
        "crate::store",
        "crate::net",
        "crate::session",
        "crate::clock",
        "tracing",
    ];
    forbid(&[&SERVING_A_SEAT[..], &["rules/src"]].concat(), &outside, &[]);
}

#[test]
fn only_the_ways_out_read_layers_that_the_seat_does_not() {
    let ways_out = ["rules/src/secrets/disclose", "rules/src/act/context.rs"];
    forbid(&["rules/src"], &["every_layer"], &ways_out);
    forbid(&SERVING_A_SEAT, &["&'a Table", "&Table", "Sight::"], &["hub/src/language/rules.rs"]);
}

#[test]
fn the_session_and_the_store_have_no_sockets() {
    forbid(
        &["hub/src/session", "hub/src/store"],
        &["tokio", "TcpStream", "TcpListener", "mdns"],
        &[],
    );
}
