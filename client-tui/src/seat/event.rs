//! What the hub's updates mean to a client.

use super::table::Table;
use crate::kinds::EntryKind;
use garou_protocol::{Done, Entry, Hint, Invitation, Panel, Play, Refused, TurnedAway};

/// What an update meant.
#[derive(Debug, PartialEq)]
pub enum Event {
    /// Answer with `say_hello`.
    Greeted,
    /// Seated for the first time since this client started. The seat may have played before.
    Arrived {
        notices: Vec<String>,
    },
    /// Seated again after a drop. Unless `whole`, more was missed than a welcome holds.
    Returned {
        missed: Vec<Entry>,
        whole: bool,
    },
    /// Seated again, at an older copy of the table. A notice says so.
    WentBack,
    /// An act was retracted, and the table was replaced. It is this seat's own or another's.
    Retracted {
        own: bool,
    },
    /// What this seat may see has changed, and the table was replaced.
    Replaced,
    /// The host must let this client in. With what to tell the user meanwhile.
    Waiting(String),
    TurnedAway(TurnedAway),
    /// How many entries were added to the log, and the ids of the cards that changed.
    News {
        entries: usize,
        cards: Vec<String>,
        /// The tabs that it may have changed.
        tabs: Vec<String>,
    },
    /// The table's code has changed.
    NewInvitation(Invitation),
    Done(Play, Box<Done>),
    Refused(Play, Refused),
    /// With the question to ask before sending the line again.
    Confirm(Play, String),
    Hint(Box<Hint>),
    /// How many entries were put before the log.
    Older(usize),
    Panel(Box<Panel>),
    Notice(String),
    /// The link is down, and is being restored.
    Offline,
    /// A countdown has moved on.
    TimePassed,
}

impl Event {
    /// Whether one of this seat's own lines could be among what has been retracted, and so must leave
    /// its history. The log does not say whose act went, so a seat that was away assumes the worst.
    pub fn own_line_may_be_retracted(&self, table: &Table) -> bool {
        match self {
            Self::Retracted { own } => *own,
            Self::Returned { missed, whole } => !whole || EntryKind::Retract.is_among(missed),
            Self::Arrived { .. } if table.missed_from.is_some() => {
                // With none, more was missed than the log here holds.
                let first = table.first_missed();
                first.is_none_or(|first| EntryKind::Retract.is_among(&table.log[first..]))
            }
            _ => false,
        }
    }
}
