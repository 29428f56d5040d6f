//! The roads between a pack's places.

use super::roster::{Roster, other_card};
use super::tree::{Node, Read};
use crate::limits;
use garou_rules::model::Kind;
use garou_rules::pack::start::Start;

/// `20` or `20 minutes`, in a node's text.
pub fn minutes(node: &Node, text: &str) -> Read<u32> {
    let most = limits::ROAD_MINUTES;
    let figures = text.trim_end_matches(|last: char| last.is_alphabetic() || last == ' ');
    match figures.trim().parse() {
        Ok(minutes) if minutes <= most && !text.contains('h') => Ok(minutes),
        _ => Err(node.flaw(format!("a walk takes a whole number of minutes, up to {most}."))),
    }
}

/// Each road is written `20 minutes to The Mill`. `nodes` are the cards' own.
pub fn add_to(start: &mut Start, roster: &Roster, nodes: &[&Node]) -> Read<()> {
    const JOINT: &str = " to ";
    for (from, card) in nodes.iter().enumerate() {
        for node in card.items("roads")? {
            let text = node.text(limits::TITLE_CHARS)?;
            let Some(joint) = text.to_ascii_lowercase().find(JOINT) else {
                return Err(node.flaw("write it like \"20 minutes to The Mill\"."));
            };
            let to = roster.named(node, &text[joint + JOINT.len()..], &[Kind::Place])?;
            let to = other_card(node, from, to)?;
            start.roads.push((from, to, minutes(node, &text[..joint])?));
        }
    }
    Ok(())
}
