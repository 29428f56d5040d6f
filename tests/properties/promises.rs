//! Which acts the manual promises to keep from a seat. The list is the test's own: were the hub
//! asked, an act that it wrongly made public would pass.

use crate::harness::memory::Client;

/// These are answered to their sender, and nobody else hears of them.
const READS: [&str; 29] = [
    "notebook",
    "hint",
    "where",
    "save",
    "rehearse",
    "why",
    "fates",
    "ahead",
    "cards",
    "show",
    "find",
    "view",
    "curtain",
    "locks",
    "odds",
    "timeline",
    "recap",
    "spotlight",
    "threads",
    "scenes",
    "answers",
    "rules",
    "log",
    "export",
    "seats",
    "status",
    "help",
    "quit",
    "refuse",
];
/// These go behind the screen, where there is one.
const THE_GM_S: [&str; 3] = ["identity", "history", "lore"];
/// These write on the card before the colon, and so are secret if it is hidden.
const ON_A_CARD: [&str; 21] = [
    "attack",
    "spare",
    "count",
    "road",
    "overrule",
    "fact",
    "possibility",
    "edit",
    "rename",
    "picture",
    "strike",
    "link",
    "unlink",
    "death",
    "hurt",
    "bitten",
    "avert",
    "restore",
    "move",
    "give",
    "map",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Promise {
    None,
    /// It changes nothing.
    Unheard,
    /// It is logged, out of the observer's sight.
    Hidden,
}

pub struct Sent<'a> {
    pub verb: &'a str,
    pub line: &'a str,
    pub by: &'a Client,
    /// What the promise was for the sender's last act that could be taken back.
    pub after: Promise,
}

pub fn promise(Sent { verb, line, by, after }: Sent, observer: &Client) -> Promise {
    let rest = line.split_once(' ').map_or("", |(_, rest)| rest);
    let subject = rest.split([':', '=']).next().unwrap_or_default();
    let subject = if rest[subject.len()..].starts_with('=') {
        subject.rsplit_once(' ').map_or("", |(before_the_key, _)| before_the_key)
    } else {
        subject
    };
    let mut named = by.cards.values().filter(|card| card.name == subject).peekable();
    let is_on_a_hidden_card = named.peek().is_some() && named.all(|card| !card.privacy.is_empty());
    let is_behind_the_screen = line.starts_with("secret ")
        || (by.status.gm && THE_GM_S.contains(&verb))
        || (ON_A_CARD.contains(&verb) && (is_on_a_hidden_card || line.contains(" line=s")));
    match verb {
        "route" if !rest.contains([':', '=']) && !rest.contains(' ') => Promise::Unheard,
        "map" | "plan" | "publish" if rest.is_empty() => Promise::Unheard,
        "invite" if rest != "new" => Promise::Unheard,
        _ if READS.contains(&verb) => Promise::Unheard,
        // The table is warned, though not of what.
        "lore" if line.contains("confound") => Promise::None,
        "undo" | "retract" if rest.is_empty() && after == Promise::Hidden => Promise::Hidden,
        "note" => Promise::Hidden,
        "whisper" if subject != observer.status.name => Promise::Hidden,
        "stops" if line.contains(" line=s") && !observer.status.gm => Promise::Hidden,
        "edit" | "strike" if line.contains(" line=n") => Promise::Hidden,
        _ if is_behind_the_screen && !observer.status.gm => Promise::Hidden,
        _ => Promise::None,
    }
}
