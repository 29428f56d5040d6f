//! Text with roles, and lines that are ready to send.

use crate::message;
use serde::{Deserialize, Serialize};

/// What a piece of text is, so that a client can style it. The words always say it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// A card, problem, trait or seat.
    Name,
    /// A die and what it showed, or the Loom's answer.
    Die,
    Terrible,
    Bad,
    Acceptable,
    Good,
    Secret,
    Warning,
    Heading,
    /// Detail that may be dimmed.
    Aside,
    /// Something to type.
    Command,
    #[default]
    #[serde(other)]
    Plain,
}

message! {
    /// A run of text. It is never markup.
    Span {
        text: String,
        role: Role,
        /// The id of the card that it names, which may since have been renamed or struck.
        card: Option<String>,
    }
}

/// One line of text, which a client may wrap.
pub type Line = Vec<Span>;

message! {
    /// A sensible next move.
    Offer {
        label: String,
        /// What it costs and risks, such as `10 minutes` or `saves Lise 50 %; a 1 kills you`.
        note: String,
        /// It is sure to kill the PC who takes it.
        fatal: bool,
        /// The verb that the line starts with.
        verb: String,
        /// What a user would type for it.
        line: String,
        /// The line is whole, and may be sent as it is. Otherwise the user finishes it.
        ready: bool,
        /// Which roll, answer, scene and iteration it is for. Send it back, unread, with the line.
        target: String,
        /// The dice that it rolls, such as `d6`, if its label names them.
        dice: String,
        /// Why it is among a status's `offers`.
        source: Source,
    }
}

/// Why a move is on offer, for a client that draws some of them in a place of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// It is on offer only as part of the status's `step`.
    Step,
    /// It is on offer only because of this connection's last act.
    Answer,
    /// It settles something that is `waiting`.
    Waiting,
    #[default]
    #[serde(other)]
    Everyday,
}

/// A line's words without their roles.
pub fn plain(line: &[Span]) -> String {
    line.iter().map(|span| span.text.as_str()).collect()
}

/// Whether a character could move a cursor, break a line or reverse the text around it.
pub fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{061c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}'
        )
}
