//! From a name or a path to one tree: the pack's own, laid over those that it extends.

use super::tree::{Node, Read, Source, Value, suggestion};
use super::{DEFAULT, FORMAT};
use crate::{Error, limits};
use garou_protocol::is_unsafe;
use garou_rules::names::fold;
use garou_wording::words::{excerpt, listed};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read as _;
use std::path::{Path, PathBuf};

pub const BUILT_IN: &[(&str, &str)] = &[
    (DEFAULT, include_str!("../../built-in/loop-garou.toml")),
    ("crge", include_str!("../../built-in/crge.toml")),
    ("saint-aubrac", include_str!("../../built-in/saint-aubrac.toml")),
    ("cold-harbour", include_str!("../../built-in/cold-harbour.toml")),
];

/// The text of one file of a pack.
pub struct Found {
    pub label: String,
    pub text: String,
    /// A built-in pack has none.
    pub path: Option<PathBuf>,
    /// It was guessed, and so its author is told.
    pub legacy_encoding: Option<&'static str>,
}

/// A built-in pack, or else a file, which is looked for in `folder`.
pub fn find(named: &str, folder: &Path) -> Result<Found, String> {
    let built_in = BUILT_IN.iter().find(|(name, _)| fold(name) == fold(named));
    if let Some((name, text)) = built_in {
        return Ok(Found {
            label: name.to_string(),
            text: text.to_string(),
            path: None,
            legacy_encoding: None,
        });
    }
    // Notepad adds .txt unasked, and Windows then hides it.
    let mut paths =
        ["", ".toml", ".txt"].into_iter().map(|end| folder.join(format!("{named}{end}")));
    let Some(path) = paths.find(|path| path.exists() && !path.is_dir()) else {
        let names = || BUILT_IN.iter().map(|(name, _)| *name);
        return Err(format!(
            "There is no pack or file called \"{}\".{} Give the path of a pack file, or choose {}.",
            excerpt(named),
            suggestion(named, names()).unwrap_or_default(),
            listed(names(), "or")
        ));
    };
    let label = path.display().to_string();
    let mut bytes = Vec::new();
    File::open(&path)
        .and_then(|file| file.take(limits::PACK_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| format!("{label} cannot be read: {cause}. Check its permissions."))?;
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"{\\rtf") {
        return Err(format!("{label} is a word processor's document. Save it as plain text."));
    }
    if bytes.len() > limits::PACK_BYTES {
        let line = bytes.split(|byte| *byte == b'\n').count();
        return Err(format!(
            "{label}, line {line}: the file is too large, as a pack may be at most 1 MiB. Shorten it, or move part of it to a pack that this one extends."
        ));
    }
    let garou_text::Decoded { text, legacy_encoding } = garou_text::decode(&bytes);
    Ok(Found { label, text: without_pasted_marks(&text), path: Some(path), legacy_encoding })
}

/// Text pasted from a page or a chat has no-break spaces and invisible marks, which TOML refuses.
fn without_pasted_marks(text: &str) -> String {
    let kept = text.chars().filter_map(|character| match character {
        _ if character.is_ascii() => Some(character),
        _ if character.is_whitespace() => Some(' '),
        '\u{ad}' | '\u{200b}' | '\u{2060}' => None,
        _ => (character.is_control() || !is_unsafe(character)).then_some(character),
    });
    kept.collect()
}

pub fn find_here(named: &str) -> Read<Found> {
    find(named, Path::new("")).map_err(Error::unusable)
}

/// The pack, laid over each one that it extends.
pub fn tree(mut found: Found) -> Read<Node> {
    let mut labels = Vec::new();
    let mut seen = Vec::new();
    let mut trees = Vec::<Node>::new();
    loop {
        let Found { label, text, path, .. } = found;
        labels.push(label.clone());
        let real = path.as_ref().and_then(|path| path.canonicalize().ok());
        if let Some(extends) = trees.last().and_then(|tree| tree.get("extends")) {
            if real.is_some() && seen.contains(&real) {
                return Err(extends.flaw(format!(
                    "these packs extend each other in a cycle: {}. Remove this line, or extend {DEFAULT}.",
                    labels.join(" extends ")
                )));
            }
            if trees.len() == limits::PACK_FILES {
                return Err(extends.flaw(format!(
                    "a pack may be made of at most {} files. Join some of them.",
                    limits::PACK_FILES
                )));
            }
        }
        seen.push(real);
        let tree = Source { label, text, depth: trees.len(), format: 1.into() }.parse()?;
        check_format(&tree)?;
        let extends = tree.get("extends").cloned();
        trees.push(tree);
        let Some(extends) = extends else { break };
        let folder = path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        found =
            find(&extends.text(limits::TEXT_CHARS)?, folder).map_err(|why| extends.flaw(why))?;
    }
    let whole = trees.into_iter().rev().fold(None, |base, own| Some(laid_over(own, base)));
    Ok(whole.expect("the loop runs at least once"))
}

/// It comes before all else, since a newer format may have keys that this one lacks.
fn check_format(tree: &Node) -> Read<()> {
    if tree.entries()?.next().is_none() {
        return Err(
            tree.flaw(format!("this pack is empty. Start it with extends = \"{DEFAULT}\"."))
        );
    }
    let Some(format) = tree.get("format") else { return Ok(()) };
    match format.text(limits::NAME_CHARS).map(|number| number.parse::<u32>()) {
        Ok(Ok(known @ 1..=FORMAT)) => {
            tree.source.format.set(known);
            Ok(())
        }
        Ok(Ok(newer @ 1..)) => {
            Err(format.flaw(format!("this pack is in format {newer}, for a newer Garou; this one reads {FORMAT}. Update Garou.")))
        }
        _ => Err(format.flaw(format!("that is no format's number. Write format = {FORMAT}."))),
    }
}

/// Sections merge key by key, and cards by name. Anything else replaces what was there, except
/// that `"..."` in a list stands for the inherited items, and that credit is only ever added to.
fn laid_over(own: Node, base: Option<Node>) -> Node {
    let value = match (own.value, base) {
        (Value::Table(table), base) => {
            let mut merged = match base.map(|base| base.value) {
                Some(Value::Table(base)) => base,
                _ => BTreeMap::new(),
            };
            for (key, node) in table {
                let node = laid_over(node, merged.remove(&key));
                merged.insert(key, node);
            }
            Value::Table(merged)
        }
        (Value::List(items), base) => {
            let inherited = match base {
                Some(Node { value: Value::List(items), .. }) => items,
                other => other.into_iter().filter(|node| !node.is_removed()).collect(),
            };
            let are_cards = !items.is_empty() && items.iter().all(Node::is_table);
            Value::List(if are_cards {
                by_name(items, inherited)
            } else {
                spliced(items, inherited)
            })
        }
        (Value::Text(credit), Some(Node { value: Value::Text(earlier), .. }))
            if &*own.key == "credit" && !credit.contains(&earlier) =>
        {
            Value::Text(format!("{credit} {earlier}"))
        }
        (value, _) => value,
    };
    Node { value, ..own }
}

/// The items, with the inherited ones in place of `"..."`.
fn spliced(items: Vec<Node>, mut inherited: Vec<Node>) -> Vec<Node> {
    let expand = |item: Node| match &item.value {
        Value::Text(text) if text == "..." || text == "…" => std::mem::take(&mut inherited),
        _ => vec![item],
    };
    items.into_iter().flat_map(expand).collect()
}

/// Lays each card over the inherited one of its name, or else adds it.
fn by_name(cards: Vec<Node>, mut merged: Vec<Node>) -> Vec<Node> {
    let name = |card: &Node| match &card.get("name")?.value {
        Value::Text(name) => Some(fold(name)),
        _ => None,
    };
    let mut places: BTreeMap<String, usize> =
        merged.iter().enumerate().filter_map(|(index, card)| Some((name(card)?, index))).collect();
    for card in cards {
        match name(&card).and_then(|name| places.remove(&name)) {
            Some(index) => merged[index] = laid_over(card, Some(merged[index].clone())),
            None => merged.push(laid_over(card, None)),
        }
    }
    merged
}
