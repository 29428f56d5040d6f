//! What the hub sends.

use crate::lean::{PanelPatch, PublicSnapshot, Splice, WelcomeDelta};
use crate::{
    Act, ActId, Card, CardChange, Entry, Line, Offer, Panel, Seat, Status, VerbHelp, message,
};
use serde::{Deserialize, Serialize};

/// A message from the hub.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Update {
    /// Always first.
    Table(Greeting),
    /// Replaces everything that the client holds. It comes again when what a seat may see changes.
    Welcome(Box<Welcome>),
    /// For a `lean` client, before a `welcome`.
    #[serde(rename = "stock")]
    PublicSnapshot(PublicSnapshot),
    /// The name has a seat already, and the host has been asked. `welcome` follows if they agree.
    Waiting(Notice),
    /// No seat, or no longer. The connection then closes, and trying again unchanged is no use.
    TurnedAway(TurnedAway),
    /// What has happened. An act's news comes before its `done`.
    News(Box<News>),
    /// The start of a long answer, for a `lean` client. Its `done` follows.
    Part(Part),
    Done(Box<Done>),
    Refused(Refused),
    /// Nothing was done. To go ahead, send the act again with a new id and without `ask_first`.
    Confirm(Confirm),
    Hint(Box<Hint>),
    Page(Page),
    Panel(Box<Panel>),
    /// For a `lean` client, in place of `panel`.
    PanelPatch(PanelPatch),
    /// Something to show that is not part of the log. An unknown kind of update reads as one.
    Notice(Notice),
    Pong,
    /// An update of a later version. [`crate::Encoding::update`] turns it into a notice.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown,
}

message! {
    /// Words for the user.
    Notice {
        text: String,
    }
}

message! {
    /// The question to ask before an act goes ahead.
    Confirm {
        id: ActId,
        text: String,
    }
}

message! {
    /// Older log entries.
    Page {
        /// Oldest first.
        entries: Vec<Entry>,
        /// The cursor for those before them. Absent at the start of the log.
        older: Option<String>,
    }
}

message! {
    /// Which table this is, so that a client can pick its token.
    Greeting {
        id: String,
        title: String,
        protocol: u32,
        /// The hub's release, such as `0.1.0`.
        version: String,
        /// No code is needed.
        open: bool,
        /// The hub's clock, in seconds since 1970. A laptop with no internet may disagree with it.
        now: u64,
        /// The hub also speaks TLS on this port.
        tls: bool,
        /// In hex: the HMAC-SHA256, under the table's key, of the SHA-256 of its certificate. Only the
        /// key's holder can check it, and a hub that shows another certificate cannot make it.
        key_proof: String,
        /// The same for one file over every restart, and different for each copy of that file.
        copy: String,
    }
}

message! {
    /// The table, as one seat sees it.
    Welcome {
        /// Absent for a watcher.
        seat: Option<u32>,
        /// Brings this seat back. Keep it by table id and name.
        token: Option<String>,
        catalogue: Vec<VerbHelp>,

        status: Status,
        seats: Vec<Seat>,
        cards: Vec<Card>,
        /// The newest entries, oldest first.
        log: Vec<Entry>,
        /// The cursor for the entries before those.
        older: Option<String>,
        /// To show on arrival: that the dice are seeded, where a resumed table had got to, how much
        /// was missed, whose move it is.
        notices: Vec<String>,
        /// The index of the notice that says where a resumed table had got to. It is worth keeping
        /// in sight until the clock moves.
        lasting_notice: Option<u32>,
        /// The id of the first entry on the table that this seat missed while it was away.
        missed_from: Option<String>,
        /// The table has gone back to a copy from before the hello's `newest`. A `notice` follows.
        went_back: bool,
        /// The seat whose act has just been retracted. Drop all that might hold its words.
        retracted: Option<u32>,
        /// For a `lean` client, in place of `catalogue`, `status` and `cards`.
        basis: Option<WelcomeDelta>,
    }
}

message! {
    /// A piece of a long answer. An empty one only shows that the hub is at work on it.
    Part {
        id: ActId,
        /// These come before the `lines` of the `done`.
        lines: Vec<Line>,
        /// This comes before the `content` of the file that the `done` saves.
        content: String,
    }
}

/// Why a client has no seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Why {
    /// The code is missing or wrong.
    Code,
    Key,
    /// The name is missing or cannot be used.
    Name,
    /// Too many wrong guesses came from this address. This one is worth trying again later.
    Slow,
    Full,
    Kicked,
    #[default]
    #[serde(other)]
    Other,
}

message! {
    /// No seat.
    TurnedAway {
        why: Why,
        text: String,
        /// The seats' names to pick from, when the code was right and the name was missing.
        names: Vec<String>,
    }
}

message! {
    /// What one act changed for one seat.
    News {
        entries: Vec<Entry>,
        cards: Vec<CardChange>,
        status: Option<Status>,
        seats: Option<Vec<Seat>>,
        /// For a `lean` client, in place of `status`: changes to the last one's JSON.
        status_patch: Vec<Splice>,
        /// For a `lean` client, the tabs that this may have changed.
        tabs: Vec<String>,
        /// The code has changed. It comes alone, and replaces any invitation that is on show.
        invitation: Option<Invitation>,
    }
}

/// What a verb asks of the client itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "do", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Effect {
    Quit,
    /// Quit, and delete the seat's token and history from this machine.
    Forget,
    /// The answer's lines say the same in words.
    Invite(Invitation),
    /// The answer's lines are this card.
    ShowCard {
        id: String,
    },
    /// The answer's lines are this panel.
    ShowPanel {
        name: String,
    },
    /// Save this under a name that is not taken.
    Save(ExportFile),
    /// Open this link in a browser on this machine. It works once, and must not be shown.
    Open {
        url: String,
    },
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown,
}

message! {
    /// How friends get in. It never has the key.
    Invitation {
        title: String,
        code: Option<String>,
        /// The table is announced over mDNS.
        announced: bool,
        /// Likeliest first. Empty when the table has no socket.
        ways: Vec<WayIn>,
        /// What to try when nobody finds the table.
        advice: String,
        /// Of the table's certificate. Empty when the table has no socket.
        fingerprint: String,
    }
}

message! {
    /// One of the hub's addresses.
    WayIn {
        address: String,
        /// For a browser. The code is in its fragment, as `#code=…`.
        url: String,
        /// The URL as a QR code with no margin: a string for each row, `1` dark and `0` light.
        qr: Vec<String>,
    }
}

message! {
    /// An export of this seat's view.
    ExportFile {
        name: String,
        media_type: String,
        content: String,
    }
}

message! {
    /// The act is on disk, or the read is answered.
    Done {
        id: ActId,
        /// For this client alone.
        lines: Vec<Line>,
        offers: Vec<Offer>,
        effect: Option<Effect>,
        /// The line should stay out of any history that is saved.
        secret: bool,
    }
}

message! {
    /// Nothing changed, and nobody else heard.
    Refused {
        id: ActId,
        /// The cause and the way out.
        text: String,
        offers: Vec<Offer>,
    }
}

message! {
    /// What Enter would do.
    Hint {
        count: u32,
        /// Likeliest first.
        completions: Vec<Completion>,
        /// What would happen, or why it would be refused.
        text: String,
        /// It would be refused as it stands.
        refused: bool,
        /// Such as `everyone` or `only you`. Empty when refused.
        seen_by: String,
        /// Not everyone would see it.
        secret: bool,
        warnings: Vec<String>,
        /// What the table remembers: a lock's history, similar cards, earlier questions.
        memory_title: String,
        memory: Vec<Line>,
        /// Ways to change the line, such as a bigger die. Each replaces it.
        offers: Vec<Offer>,
        /// The line as fields, to prefill a form. Absent until the verb is known.
        act: Option<Act>,
        /// A required field is empty, so Enter should open the form.
        incomplete: bool,
        /// The line that a form stands for.
        line: String,
        /// For a sentence: the short line that it is read as, with its names marked.
        reading: Line,
        /// The dice that it would roll, such as `d6`. Name them on the button that sends it.
        dice: String,
    }
}

message! {
    /// One way to go on.
    Completion {
        label: String,
        about: String,
        /// Replaces the whole line, or the whole field of a form.
        text: String,
    }
}
