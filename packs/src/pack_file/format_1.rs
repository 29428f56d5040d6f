//! A pack of format 1 was written when the ready-made towns had no causes, roads or problems. It may
//! take away a card that those name, or move nightfall past an event, and it must still open.

use super::finding::BUILT_IN;
use super::tree::{Node, Value};
use garou_play::language::parse;
use garou_play::verbs::CATALOGUE;

/// The keys that came with format 2, and that can name a card.
const LATER_KEYS: [&str; 6] = ["problem", "sign", "clue", "roads", "home", "start"];
const EVENT_KEYS: [&str; 2] = ["happens", "secretly-happens"];

pub const NOTE: &str = "Its changes do not fit the causes, roads and problems of the town that it extends, so those are left out. Write format = 3 to see what does not fit.";

/// The pack with its town as format 1 had it, if that is any different.
pub fn with_a_plain_town(tree: &Node) -> Option<Node> {
    if tree.source.format.get() > 1 || tree.source.depth > 0 {
        return None;
    }
    let mut plain = tree.clone();
    make_plain(&mut plain).then_some(plain)
}

fn is_built_in(node: &Node) -> bool {
    BUILT_IN.iter().any(|(name, _)| *name == node.source.label)
}

/// Returns whether anything was taken out.
fn make_plain(node: &mut Node) -> bool {
    let is_lore = &*node.key == "lore";
    let is_an_event = is_built_in(node) && EVENT_KEYS.contains(&&*node.key);
    let mut has_changed = false;
    match &mut node.value {
        Value::Table(_) if is_lore => {}
        Value::Table(table) => {
            let before = table.len();
            table.retain(|key, value| !(is_built_in(value) && LATER_KEYS.contains(&key.as_str())));
            has_changed = table.len() < before;
            for value in table.values_mut() {
                has_changed |= make_plain(value);
            }
        }
        Value::List(items) => {
            items.retain(|item| !is_a_conditional_event(item));
            for item in items {
                has_changed |= make_plain(item);
            }
        }
        Value::Text(text) if is_an_event => {
            if let Some(keys) = parse::first_key(text, CATALOGUE) {
                text.truncate(keys);
                has_changed = true;
            }
        }
        Value::Text(_) | Value::Flag(_) => {}
    }
    has_changed
}

/// Without its condition, it would be told as something that always happens.
fn is_a_conditional_event(node: &Node) -> bool {
    let Value::Text(text) = &node.value else { return false };
    is_built_in(node) && EVENT_KEYS.contains(&&*node.key) && text.contains(" if=")
}
