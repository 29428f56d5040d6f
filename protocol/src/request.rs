//! What a client sends.

use crate::lean::Held;
use crate::message;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A message from a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// Answered by `welcome`, `waiting` or `turned_away`.
    Hello(Hello),
    /// Answered by `done`, `refused` or `confirm`, in the order sent.
    Play(Play),
    /// Answered by `hint`.
    Typing(Typing),
    /// Asks for the log before a cursor. Answered by `page`.
    Older(Older),
    /// Asks for a tab's panel, or for `screen`, `recap`, `search`, `card`, `line`, `seat`,
    /// `moving` or `choices`.
    /// Answered by `panel`.
    Panel(WantedPanel),
    /// Stops or resumes sending secrets to this connection. Answered by a new `welcome`.
    Curtain(Curtain),
    /// Stops something from waiting for this seat, on all its devices. Answered by `news`.
    PutAway(PutAway),
    /// Sends a piece of the notes that the next `import` is to read. A `lean` client gets a `pong`.
    Upload(Upload),
    /// Answered by `pong`. Browsers cannot see WebSocket pings.
    Ping,
    /// A request of a later version, which is ignored.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown,
}

message! {
    /// A place in the log.
    Older {
        /// From a welcome or a page.
        cursor: String,
    }
}

message! {
    /// Which panel is wanted.
    WantedPanel {
        name: String,
        /// For `search`, the words to look for. For `card`, the id of the card whose actions are
        /// wanted: they come as the panel's offers. For `choices`, what the chart gave. For `night`, a
        /// night's number, `plan`, or nothing for tonight. For `line`, a card's id, a slash and a row's number.
        /// For `seat`, a seat's id. For `moving`, the id of a card: each row is a place that it can go to.
        /// For `timeline`, how many of the latest nights, or nothing for all.
        words: String,
        /// From a `lean` client: the checksum of the JSON that it holds of this panel.
        held: u32,
    }
}

message! {
    /// How the curtain is to hang.
    Curtain {
        drawn: bool,
    }
}

message! {
    /// Asks for a seat. The key wins over a token, and a token over the code.
    Hello {
        name: String,
        code: Option<String>,
        token: Option<String>,
        key: Option<String>,
        /// From the link that `invite browser` makes. It opens the host's seat once.
        pass: Option<String>,
        /// A public display: no seat, and no acts.
        watch: bool,
        /// Starts with the curtain drawn.
        curtain: bool,
        /// The id of the newest log entry that this client holds, so that the hub can tell whether
        /// the table has gone back to an older copy.
        newest: Option<String>,
        /// Only an older Garou says this. It is seated, and told to update.
        #[serde(rename = "parts")]
        #[cfg_attr(feature = "schema", schemars(skip))]
        is_outdated: bool,
        /// This client takes `stock`, a welcome's `basis`, patches, and a long answer as `part`s.
        lean: bool,
        /// With `lean`: a binary frame may be a message compressed with gzip.
        gzip: bool,
        /// With `lean`.
        held: Held,
        /// Random, and at least 16 bytes. If the welcome of a new seat is lost, the same name and
        /// claim open that seat for ten minutes.
        claim: Option<String>,
        /// This client turns to the tab that `show_panel` names, and needs no lines with it.
        shows_tabs: bool,
    }
}

message! {
    /// The same id twice acts once, even across a restart of the hub.
    ActId {
        /// Random for each run of a client, and at most 64 bytes.
        client: String,
        /// Rises with each act.
        count: u32,
    }
}

message! {
    /// An act with named fields, as a form makes it.
    Act {
        verb: String,
        /// By the names in the catalogue: `subject`, `text`, and the verb's keys.
        fields: BTreeMap<String, String>,
        /// Behind the screen.
        secret: bool,
    }
}

message! {
    /// A typed line, or an act.
    Play {
        id: ActId,
        line: String,
        /// Used instead of `line`.
        act: Option<Act>,
        /// The PC to act for when the act names none.
        pc: Option<String>,
        /// Answer `confirm` instead of acting, if this is an act that asks once.
        ask_first: bool,
        /// It comes from a button or a form, so the answer leaves out advice on what to type.
        pointed: bool,
        /// The `target` of the offer that it came from, or else of the status that its sender saw.
        /// The act is refused if the roll, answer, scene or iteration that it was meant for has gone.
        target: String,
    }
}

message! {
    /// A half-typed line, or a half-filled form. It changes nothing and nobody else hears of it.
    Typing {
        /// Comes back in the hint.
        count: u32,
        line: String,
        /// Used instead of `line`.
        act: Option<Act>,
        /// The field of `act` to complete.
        field: Option<String>,
        pc: Option<String>,
        /// As in `play`.
        target: String,
        /// As in `play`.
        pointed: bool,
    }
}

message! {
    /// Which of the things that are `waiting` is settled.
    PutAway {
        id: String,
    }
}

message! {
    /// A piece of a file of notes. Pieces with the same path in a row are one file.
    Upload {
        /// Forget whatever was sent before.
        first: bool,
        /// Within its folder, with `/` between the parts. It is only a name, which the hub never opens.
        path: String,
        /// The file's bytes, in base64.
        content: String,
    }
}
