//! The oracle's own lists, and a pack's changes to the Loom's columns and to the Unexpectedly list.

use super::prose::PackProse;
use super::tree::{Node, Read};
use crate::limits;
use garou_rules::model::{Column, Loom, Named, Rung, Stage, TWIST_SLOTS, TWISTS, Verdict};
use garou_rules::names::bare_words;
use garou_rules::pack::{Pack, Twist};
use garou_wording::words::VerdictWords;
use std::collections::BTreeMap;
use strum::VariantArray;

pub fn lists() -> BTreeMap<String, Vec<String>> {
    toml::from_str(include_str!("../../built-in/lists.toml")).expect("it holds lists of text")
}

/// An answer's rolls, and the line that set them unless they are the game's own.
struct Stretch<'a> {
    verdict: Verdict,
    low: i32,
    high: i32,
    node: Option<&'a Node>,
}

impl Stretch<'_> {
    fn worded(&self) -> String {
        format!("{} ({})", key(self.verdict), rolls(self.low, self.high))
    }
}

fn key(verdict: Verdict) -> String {
    bare_words(verdict.said()).replace(' ', "-")
}

fn rolls(low: i32, high: i32) -> String {
    if low == high { low.to_string() } else { format!("{low}-{high}") }
}

pub fn loom(section: &Node) -> Read<Loom> {
    section.section(Stage::NAMES)?;
    let mut loom = Loom::default();
    let columns = [&mut loom.knowledge, &mut loom.conflict, &mut loom.endings];
    for (stage, usual) in Stage::NAMES.iter().zip(columns) {
        if let Some(changes) = section.get(stage) {
            *usual = column(changes, usual)?;
        }
    }
    Ok(loom)
}

/// `86-95`, `99`, `96+`, `96 or more` or `5 or less`.
fn range(node: &Node) -> Read<(i32, i32)> {
    let text = node.text(limits::NAME_CHARS)?.to_lowercase().replace(' ', "");
    let text = text.replace(['–', '—'], "-").replace("to", "-");
    let text = text.replace("ormore", "-100").replace('+', "-100");
    let text = text.strip_suffix("orless").map_or(text.clone(), |high| format!("1-{high}"));
    let (low, high) = text.split_once('-').unwrap_or((&text, &text));
    match (low.parse(), high.parse()) {
        (Ok(low @ 1..=100), Ok(high @ 1..=100)) if low <= high => Ok((low, high)),
        _ => Err(node.flaw("an answer takes rolls from 1 to 100, low to high. Write \"86-95\" or \"99\", or false for never.")),
    }
}

fn column(section: &Node, usual: &Column) -> Read<Column> {
    let keys = Vec::from_iter(Verdict::VARIANTS.iter().copied().map(key));
    section.section(&Vec::from_iter(keys.iter().map(String::as_str)))?;
    let written: BTreeMap<&str, &Node> = section.entries()?.collect();
    let mut stretches = Vec::new();
    let mut above = 101;
    for Rung { from, verdict } in usual {
        let node = written.get(key(*verdict).as_str()).copied();
        if !node.is_some_and(Node::is_removed) {
            let (low, high) = node.map_or(Ok((*from, above - 1)), range)?;
            stretches.push(Stretch { verdict: *verdict, low, high, node });
        }
        above = *from;
    }
    stretches.sort_by_key(|stretch| stretch.low);

    check_seams(section, &stretches)?;
    let rung = |stretch: &Stretch| Rung { from: stretch.low, verdict: stretch.verdict };
    Ok(stretches.iter().rev().map(rung).collect())
}

/// Refuses a gap or an overlap between stretches, which are in order, or at either end.
fn check_seams(section: &Node, stretches: &[Stretch]) -> Read<()> {
    let stage = &section.key;
    for seam in 0..=stretches.len() {
        let below = seam.checked_sub(1).map(|index| &stretches[index]);
        let above = stretches.get(seam);
        let expected = below.map_or(1, |below| below.high + 1);
        let low = above.map_or(101, |above| above.low);
        if low == expected {
            continue;
        }

        let sides = || below.into_iter().chain(above);
        let beside = Vec::from_iter(sides().map(Stretch::worded));
        let problem = if beside.is_empty() {
            format!("the {stage} column has no answers. Keep some.")
        } else if low > expected {
            let gap = rolls(expected, low - 1);
            format!(
                "the {stage} column has a gap: no answer takes {gap}. Widen {}.",
                beside.join(" or ")
            )
        } else {
            let both = beside.join(" and ");
            format!(
                "the {stage} column has an overlap: {both} both take {low}. Narrow one of them."
            )
        };
        // The line to mend is likelier to be the author's own than an inherited one.
        let blamed = sides().filter_map(|side| side.node).chain([section]);
        let blamed = blamed.min_by_key(|node| node.source.depth).unwrap_or(section);
        return Err(blamed.flaw(problem));
    }
    Ok(())
}

pub fn twists(pack: &Pack, section: &Node) -> Read<BTreeMap<String, Twist>> {
    let mut twists = BTreeMap::new();
    for (key, node) in section.entries()? {
        let Ok(slot @ 1..=TWIST_SLOTS) = key.parse() else {
            return Err(
                node.flaw("a twist's key is its roll of the d20. Write a number from 1 to 20.")
            );
        };
        let twist = if node.is_removed() { Twist::default() } else { twist(pack, node)? };
        twists.insert(slot.to_string(), twist);
    }
    let is_filled = |slot: u32| {
        twists
            .get(&slot.to_string())
            .map_or(slot <= TWISTS.len() as u32, |twist: &Twist| !twist.name.is_empty())
    };
    if !(1..=TWIST_SLOTS).any(is_filled) {
        return Err(section.flaw(
            "no twist is left to roll. Keep one, or write twists = false under [rules] instead.",
        ));
    }
    Ok(twists)
}

fn twist(pack: &Pack, node: &Node) -> Read<Twist> {
    let text = pack.prose(node)?;
    let parts = text.split_once(':').map(|(name, meaning)| (name.trim(), meaning.trim()));
    match parts {
        Some((name, meaning))
            if (1..=limits::NAME_CHARS).contains(&name.chars().count()) && !meaning.is_empty() =>
        {
            Ok(Twist { name: name.into(), meaning: meaning.into() })
        }
        _ => {
            Err(node.flaw("a twist goes \"Short name: what it means\", or false to roll it again."))
        }
    }
}
