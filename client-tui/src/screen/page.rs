//! What can fill the middle of the screen, and the tab that each belongs to.

/// The first tab. The hub names the others.
pub const NOW: &str = "now";
pub const TOWN: &str = "map";
pub const NIGHT: &str = "night";
pub const CLUES: &str = "notebook";

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Page {
    #[default]
    Scene,
    Log,
    /// All that the GM's Now has room to show only the start of.
    Screen,
    Map,
    Cards,
    Chart,
    Locks,
    Replay,
    Clues,
    /// A tab that is a list of rows, such as Threads.
    Rows(String),
}

impl Page {
    /// What a tab opens at.
    pub fn front_of(tab: &str) -> Self {
        match tab {
            NOW => Self::Scene,
            TOWN => Self::Map,
            NIGHT => Self::Chart,
            CLUES => Self::Clues,
            other => Self::Rows(other.into()),
        }
    }

    pub fn tab(&self) -> &str {
        match self {
            Self::Scene | Self::Log | Self::Screen => NOW,
            Self::Map | Self::Cards => TOWN,
            Self::Chart | Self::Locks | Self::Replay => NIGHT,
            Self::Clues => CLUES,
            Self::Rows(name) => name,
        }
    }
}
