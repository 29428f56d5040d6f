//! Lines that the screen answers itself, with no hub to ask.

use crate::{
    screen::{action::Action, key::Key, paint::*},
    seat::Table,
    words::is_bare,
};

#[derive(Clone, Copy)]
pub enum OwnLine {
    Mouse(bool),
    Guide(bool),
    Keys,
}

/// Those that the hub's catalogue lacks, and what they do.
pub const OWN_LINES: [(&str, &str, OwnLine); 5] = [
    ("mouse off", "Frees the mouse to select text", OwnLine::Mouse(false)),
    ("mouse on", "Lets the mouse click on things", OwnLine::Mouse(true)),
    ("guide off", "Hides the first steps", OwnLine::Guide(false)),
    ("guide on", "Shows the first steps", OwnLine::Guide(true)),
    ("keys", "Lists every key", OwnLine::Keys),
];

const KEYS: [(&str, &str); 13] = [
    ("Enter", "sends the line; on an empty line, opens the menu"),
    ("Tab", "completes the line; on an empty line, opens the menu"),
    ("Esc", "closes, clears, and leads back to the input line"),
    ("← →", "change tab"),
    ("↑ ↓", "select; on the Table tab, ↑ brings back earlier lines"),
    ("PgUp PgDn", "scroll, as the wheel does"),
    ("F1", "help"),
    ("Ctrl+X  F2", "the curtain: hides every secret on your screen"),
    ("F3  Ctrl+N", "play the next PC"),
    ("F4  Ctrl+Y", "take the first offer in the bottom row"),
    ("F5  Ctrl+R", "enter a real die, under \"rule own-dice on\""),
    ("Ctrl+F", "search as you type"),
    ("Ctrl+C", "quit"),
];

impl From<OwnLine> for Action {
    fn from(line: OwnLine) -> Self {
        match line {
            OwnLine::Mouse(on) => Self::Mouse(on),
            OwnLine::Guide(on) => Self::Steps(on),
            OwnLine::Keys => {
                let line = |(key, does)| vec![command(format!("{key:<12}")), normal(does)];
                Self::Read("Keys".into(), KEYS.map(line).into())
            }
        }
    }
}

/// What a line does, in words and as a value.
pub fn find(typed: &str) -> Option<(&'static str, OwnLine)> {
    OWN_LINES.iter().find(|(line, ..)| is_bare(typed, line)).map(|&(_, does, own)| (does, own))
}

/// The hub knows `quit` and `curtain` too, but they must work offline.
pub fn action(table: &Table, typed: &str) -> Option<Action> {
    (table.leaving(typed).map(Action::Quit))
        .or_else(|| is_bare(typed, "curtain").then_some(Action::Press(Key::Curtain)))
        .or_else(|| find(typed).map(|(_, own)| own.into()))
}
