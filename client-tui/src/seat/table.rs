//! A client's copy of what its seat can see.

use crate::words::is_bare;
use garou_protocol::{Card, Entry, News, Seat, Status, VerbHelp, Welcome};
use std::collections::{BTreeMap, HashSet};

/// The last welcome, with all news since.
#[derive(Debug, Default, PartialEq)]
pub struct Table {
    pub catalogue: Vec<VerbHelp>,

    pub status: Status,
    pub seats: Vec<Seat>,
    /// By id.
    pub cards: BTreeMap<String, Card>,
    /// Oldest first.
    pub log: Vec<Entry>,
    /// The cursor for the entries before the log.
    pub older: Option<String>,
    /// The first entry that this seat missed while it was away.
    pub missed_from: Option<String>,
}

/// What becomes of the seat on this computer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leaving {
    Keep,
    Forget,
}

impl From<Welcome> for Table {
    fn from(welcome: Welcome) -> Self {
        let Welcome { catalogue, status, seats, cards, log, older, missed_from, .. } = welcome;
        let cards = cards.into_iter().map(|card| (card.id.clone(), card)).collect();
        Self { catalogue, status, seats, cards, log, older, missed_from }
    }
}

impl Table {
    /// Whether the line is this verb alone, under any of its names.
    pub fn means(&self, line: &str, verb: &str) -> bool {
        let known = self.catalogue.iter().filter(|known| known.name == verb);
        is_bare(line, verb)
            || known.flat_map(|known| &known.aliases).any(|alias| is_bare(line, alias))
    }

    /// How a line leaves the table, if it does. That must work with no hub to ask.
    pub fn leaving(&self, line: &str) -> Option<Leaving> {
        let forgets = |(verb, rest): (&str, &str)| {
            self.means(verb.trim_end_matches([':', ' ']), "quit") && is_bare(rest, "forget")
        };
        if line.trim().rsplit_once(char::is_whitespace).is_some_and(forgets) {
            return Some(Leaving::Forget);
        }
        self.means(line, "quit").then_some(Leaving::Keep)
    }

    /// Where in the log this seat's absence began.
    pub fn first_missed(&self) -> Option<usize> {
        self.log.iter().position(|entry| Some(&entry.id) == self.missed_from.as_ref())
    }

    /// The last `count` entries.
    pub fn newest(&self, count: usize) -> &[Entry] {
        &self.log[self.log.len().saturating_sub(count)..]
    }

    /// Returns the ids of the cards that changed.
    pub(super) fn apply(&mut self, news: News) -> Vec<String> {
        self.log.extend(news.entries);
        if let Some(status) = news.status {
            self.status = status;
        }
        if let Some(seats) = news.seats {
            self.seats = seats;
        }
        news.cards.into_iter().filter_map(|change| change.apply(&mut self.cards)).collect()
    }

    pub(super) fn prepend(&mut self, entries: Vec<Entry>, older: Option<String>) -> usize {
        let count = entries.len();
        self.log.splice(..0, entries);
        self.older = older;
        count
    }

    /// What a welcome holds after the last entry that is known here, and whether that is all.
    pub(super) fn missed(&self, welcome: &Welcome) -> (Vec<Entry>, bool) {
        let known: HashSet<&str> = self.log.iter().map(|entry| entry.id.as_str()).collect();
        let last_known = welcome.log.iter().rposition(|entry| known.contains(entry.id.as_str()));
        let missed = welcome.log[last_known.map_or(0, |index| index + 1)..].to_vec();
        (missed, last_known.is_some() || welcome.older.is_none())
    }
}
