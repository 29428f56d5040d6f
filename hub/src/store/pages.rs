//! Pages of the log. A cursor is a position in each layer that the seat reads, and nothing more.

use crate::store::{Logged, Store, Stored};
use garou_protocol::{Entry, Line, Page, Role};
use garou_rules::model::Layer;
use garou_rules::table::{Key, Sight, Table};
use garou_wording::words::{aside, name, span, words};

/// The newest `most` entries at or before a cursor, oldest first, and the cursor for the rest.
pub fn page(
    store: &Store,
    table: &Table,
    sight: Sight,
    cursor: Option<&str>,
    most: usize,
) -> Stored<Page> {
    let mut positions: Vec<(Layer, u64)> = Vec::new();
    let mut found = Vec::new();
    for records in table.layers().filter(|records| sight.reads(records.layer)) {
        let asked_for = cursor.map_or(u64::MAX, |cursor| position_in(cursor, records.layer));
        let newest = records.counter(Key::LOG).min(asked_for);
        if newest > 0 {
            positions.push((records.layer, newest));
            found.extend(store.log_back_from(records.layer, newest, most)?);
        }
    }
    found.sort_by_key(|logged| logged.order);
    found.drain(..found.len().saturating_sub(most));

    let older = cursor_before(&found, &positions);
    found.retain(|logged| !logged.entry.is_retracted());
    Ok(Page { entries: found.into_iter().map(Logged::sent).collect(), older })
}

/// A layer that the cursor leaves out has been read to its start.
fn position_in(cursor: &str, layer: Layer) -> u64 {
    let prefix = format!("{}-", i64::from(layer));
    cursor.split(',').find_map(|position| position.strip_prefix(&prefix)?.parse().ok()).unwrap_or(0)
}

/// The cursor for what is older than a page that was read back from these positions.
fn cursor_before(page: &[Logged], positions: &[(Layer, u64)]) -> Option<String> {
    let mut parts = Vec::new();
    for &(layer, newest) in positions {
        let unread = match page.iter().find(|logged| logged.layer == layer) {
            Some(oldest) => oldest.number.saturating_sub(1),
            None => newest,
        };
        if unread > 0 {
            parts.push(format!("{}-{unread}", i64::from(layer)));
        }
    }
    (!parts.is_empty()).then(|| parts.join(","))
}

/// Every entry that a sight reads, oldest first.
pub fn whole<'a>(
    store: &'a Store,
    table: &Table,
    sight: Sight,
) -> impl Iterator<Item = Stored<Logged>> + use<'a> {
    let layers = table.layers().map(|records| records.layer).filter(|layer| sight.reads(*layer));
    let is_retracted =
        |read: &Stored<Logged>| read.as_ref().is_ok_and(|logged| logged.entry.is_retracted());
    store.whole_log(layers.collect()).filter(move |read| !is_retracted(read))
}

/// An entry as `log` prints it.
pub fn lines(entry: Entry) -> impl Iterator<Item = Line> {
    let privacy =
        (!entry.privacy.is_empty()).then(|| span(Role::Secret, format!("({}) ", entry.privacy)));
    let who = if entry.who.is_empty() { words![aside("* ")] } else { words![name(entry.who), " "] };
    std::iter::once(words![privacy, who, entry.text])
        .chain(entry.details.into_iter().map(|detail| words!["    ", detail]))
}
