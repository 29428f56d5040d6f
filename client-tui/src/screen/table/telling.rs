//! An entry of the log as rows, the same wherever it is shown.

use crate::{kinds::EntryKind, screen::paint::*};
use garou_protocol::Entry;

/// How far the later rows of an entry are set in.
const INDENT: usize = 2;

pub fn entry_rows(entry: &Entry, inks: Inks, room: usize) -> Vec<Words> {
    let mut rows = opening_rows(entry, inks, room);
    rows.extend(entry.details.iter().flat_map(|line| indented(inks.styled(line), room, INDENT)));
    rows
}

/// Without its details.
pub fn opening_rows(entry: &Entry, inks: Inks, room: usize) -> Vec<Words> {
    let is_reset = EntryKind::of(entry) == EntryKind::Reset;
    let mut words = Words::new();
    if is_reset {
        words.push(dim("── "));
    }
    if !entry.privacy.is_empty() {
        words.push(secret(format!("({}) ", entry.privacy)));
    }
    if !entry.who.is_empty() {
        words.extend([bold(&entry.who), normal(" ")]);
    }
    words.extend(inks.styled(&entry.text));
    if is_reset && let Some(rest) = room.checked_sub(width(&words) + 1) {
        words.push(dim(format!(" {}", "─".repeat(rest))));
    }
    if entry.quiet {
        fade(&mut words);
    }
    wrap(&words, room, INDENT)
}
