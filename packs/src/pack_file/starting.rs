//! The cards that a table starts with, checked so that laying them out cannot fail.

use super::prose::PackProse;
use super::roster::{HEADINGS, Roster};
use super::tree::{Node, Read};
use super::{causes, mystery, problems, roads};
use crate::{Error, limits};
use garou_rules::model::Kind;
use garou_rules::pack::Pack;
use garou_rules::pack::start::{Index, Start, StartingCard};
use std::collections::BTreeSet;

fn keys(kind: Kind) -> Vec<&'static str> {
    let own: &[&str] = match kind {
        Kind::Pc => &["traits", "at"],
        Kind::Npc => &["hidden", "at", "if-drawn", "if-not-drawn", "home", "willing"],
        Kind::Wolf => &["hidden", "at", "one-of", "is", "tells"],
        Kind::Place => &["hidden", "lies", "roads"],
        Kind::Family | Kind::Thing => &["hidden", "at"],
        Kind::Lore => &["hidden", "list"],
        _ => &["hidden"],
    };
    let common = [
        "name",
        "picture",
        "facts",
        "secrets",
        "links",
        "secret-links",
        "happens",
        "secretly-happens",
        "counters",
        "secret-counters",
    ];
    [&common, own].concat()
}

/// Adds to `notes` what its author may not have meant.
pub fn read(pack: &Pack, tree: &Node, notes: &mut Vec<String>) -> Read<Start> {
    let mut roster = Roster::new(pack);
    let mut flaws = Vec::new();
    let nodes = enrol(&mut roster, tree, &mut flaws)?;

    let mut cards = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        match card(&roster, index, node, &cards) {
            Ok(card) => cards.push(card),
            Err(flaw) => flaws.push(flaw),
        }
    }
    all_at_once(flaws)?;
    if let Some(start) = tree.get("lore").and_then(|lore| lore.get("start")) {
        cards.push(roster.lore(start)?);
    }

    let opening = pack.lines(tree, "opening")?;
    let briefing = pack.lines(tree, "briefing")?;
    let mut start = Start { opening, briefing, cards, ..Start::default() };
    problems::add_to(&mut start, &roster, tree)?;
    roads::add_to(&mut start, &roster, &nodes)?;
    causes::add_to(&mut start, &roster, &nodes, notes)?;
    mystery::add_to(&mut start, &roster, tree, &nodes)?;
    Ok(start)
}

/// Enters every card's name in the roster, and returns their nodes in the same order.
fn enrol<'a>(roster: &mut Roster, tree: &'a Node, flaws: &mut Vec<Error>) -> Read<Vec<&'a Node>> {
    let mut nodes = Vec::new();
    for (heading, kind) in HEADINGS {
        for node in tree.items(heading)? {
            if !node.is_table() {
                return Err(node.flaw(format!(
                    "a card starts with the heading [[{heading}]], and has name = \"…\" on the next line."
                )));
            }
            // A card with a misspelt key still has a name, which others may use.
            flaws.extend(node.section(&keys(kind)).err());
            match roster.enter(node, kind) {
                Ok(()) => nodes.push(node),
                Err(flaw) if flaws.is_empty() || node.get("name").is_some() => flaws.push(flaw),
                Err(_) => {}
            }
        }
    }
    Ok(nodes)
}

fn card(
    roster: &Roster,
    index: Index,
    node: &Node,
    earlier: &[StartingCard],
) -> Read<StartingCard> {
    let card = roster.card(index, node)?;
    if let Some(one_of) = node.get("one-of") {
        check_draw(&card, earlier).map_err(|why| one_of.flaw(why))?;
    }
    Ok(card)
}

/// So that an author can mend every card in one go.
fn all_at_once(mut flaws: Vec<Error>) -> Read<()> {
    const MOST: usize = 30;
    match flaws.len() {
        0 => Ok(()),
        1 => Err(flaws.remove(0)),
        _ => {
            let messages = Vec::from_iter(flaws.iter().take(MOST).map(Error::to_string));
            Err(Error::unusable(messages.join("\n")))
        }
    }
}

/// The rule of `deal`: whoever the earlier draws took, somebody is left.
fn check_draw(monster: &StartingCard, earlier: &[StartingCard]) -> Result<(), String> {
    let people: BTreeSet<&Index> = monster.one_of.iter().collect();
    let drawn = || earlier.iter().filter(|other| !other.one_of.is_empty());
    let sharing = drawn().filter(|other| other.one_of.iter().any(|person| people.contains(person)));
    let sharing = sharing.count();
    let most = limits::LIST_ITEMS;
    if people.len() < monster.one_of.len() {
        Err("somebody is in this list twice. Name each person once.".into())
    } else if people.len() > most || drawn().count() == most {
        Err(format!("a pack may draw {most} identities, each from {most} people. Remove some."))
    } else if sharing > 0 && people.len() <= sharing {
        Err(format!(
            "the monsters above this one could take all of these people. List at least {}, or move this one up.",
            sharing + 1
        ))
    } else {
        Ok(())
    }
}
