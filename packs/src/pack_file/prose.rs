//! A pack's texts, in the pack's own words.

use super::tree::{Node, Read, Value};
use crate::limits;
use easy_ext::ext;
use garou_rules::pack::Pack;
use garou_wording::words::PackWords;

#[ext(PackProse)]
pub impl Pack {
    /// A text, with the pack's words put in for `{monster}` and the like.
    fn prose(&self, node: &Node) -> Read<String> {
        let value = Value::Text(self.reword(&node.text(limits::TEXT_CHARS)?));
        Node { value, ..node.clone() }.text(limits::TEXT_CHARS)
    }

    fn prose_or_none(&self, node: Option<&Node>) -> Read<String> {
        node.map_or(Ok(String::new()), |node| self.prose(node))
    }

    fn lines(&self, section: &Node, key: &str) -> Read<Vec<String>> {
        section.items(key)?.iter().map(|item| self.prose(item)).collect()
    }
}
