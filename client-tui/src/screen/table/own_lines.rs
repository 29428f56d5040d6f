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

impl OwnLine {
    /// Those that the hub's catalogue lacks.
    pub const ALL: [Self; 5] =
        [Self::Mouse(false), Self::Mouse(true), Self::Guide(false), Self::Guide(true), Self::Keys];

    pub fn typed_as(typed: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|own| is_bare(typed, own.line()))
    }

    pub fn line(self) -> &'static str {
        match self {
            Self::Mouse(false) => "mouse off",
            Self::Mouse(true) => "mouse on",
            Self::Guide(false) => "guide off",
            Self::Guide(true) => "guide on",
            Self::Keys => "keys",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Mouse(false) => "Frees the mouse to select text",
            Self::Mouse(true) => "Lets the mouse click on things",
            Self::Guide(false) => "Hides the first steps",
            Self::Guide(true) => "Shows the first steps",
            Self::Keys => "Lists every key",
        }
    }
}

const KEYS: [(&str, &str); 14] = [
    ("Enter", "sends the line; on an empty line, chooses the first move, then takes it"),
    ("1 2 3", "and Enter take that move"),
    ("Tab", "completes the line; on an empty line, opens the menu of everything"),
    ("Esc", "closes, clears, and leads back to Now"),
    ("← →", "change tab"),
    ("↑ ↓", "select; on Now, ↓ goes through the moves and ↑ brings back your lines"),
    ("PgUp PgDn", "scroll, as the wheel does; on Now, PgUp looks back"),
    ("F1", "help"),
    ("Ctrl+X  F2", "the curtain: hides every secret on your screen"),
    ("F3  Ctrl+N", "play the next PC"),
    ("F4  Ctrl+Y", "take the first move, or the first offer in the bottom row"),
    ("F5  Ctrl+R", "enter a real die, under \"rule own-dice on\""),
    ("Ctrl+F", "search as you type"),
    ("Ctrl+C", "quit"),
];

impl From<OwnLine> for Action {
    fn from(line: OwnLine) -> Self {
        match line {
            OwnLine::Mouse(on) => Self::Mouse(on),
            OwnLine::Guide(on) => Self::Guide(on),
            OwnLine::Keys => {
                let line = |(key, does)| vec![command(format!("{key:<12}")), normal(does)];
                Self::Read { title: "Keys".into(), lines: KEYS.map(line).into() }
            }
        }
    }
}

/// The hub knows `quit` and `curtain` too, but they must work offline.
pub fn action(table: &Table, typed: &str) -> Option<Action> {
    if let Some(leaving) = table.leaving(typed) {
        return Some(Action::Quit(leaving));
    }
    if is_bare(typed, "curtain") {
        return Some(Action::Press(Key::Curtain));
    }
    OwnLine::typed_as(typed).map(Action::from)
}
