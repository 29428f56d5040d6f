//! Something that waits for a seat, and how it is put away.

use garou_protocol::{Line, Pending};
use std::collections::BTreeMap;
use std::fmt::Display;

/// For each topic, the version of it that a seat has put away.
pub type Settled = BTreeMap<String, u64>;

/// Its topic is its `kind` and what it is `about`. A later `version` of a topic waits afresh.
pub fn new(kind: &str, about: impl Display, version: u64, text: Line) -> Pending {
    Pending {
        id: format!("{kind}{about}@{version}"),
        kind: kind.into(),
        text,
        may_put_away: true,
        ..Pending::default()
    }
}

/// The topic and the version in an id.
pub fn topic(id: &str) -> Option<(&str, u64)> {
    let (topic, version) = id.rsplit_once('@')?;
    Some((topic, version.parse().ok()?))
}

pub fn is_settled(pending: &Pending, settled: &Settled) -> bool {
    topic(&pending.id).is_some_and(|(topic, version)| settled.get(topic) == Some(&version))
}
