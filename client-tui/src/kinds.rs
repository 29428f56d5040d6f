//! The names on the wire that a client acts on, as types. A name that is not known is `Other`.

use garou_protocol::{Entry, Gauge};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryKind {
    /// It changes no panel.
    Talk,
    /// It starts the night over, or ends it.
    Reset,
    Undo,
    /// An undo that also takes the act's words away.
    Retract,
    Other,
}

impl EntryKind {
    pub fn of(entry: &Entry) -> Self {
        match &*entry.kind {
            "say" | "write" | "ooc" | "whisper" | "roll" => Self::Talk,
            "loop" | "sunrise" => Self::Reset,
            "undo" => Self::Undo,
            "retract" => Self::Retract,
            _ => Self::Other,
        }
    }

    pub fn is_among(self, entries: &[Entry]) -> bool {
        entries.iter().any(|entry| Self::of(entry) == self)
    }
}

/// Whether any of these entries takes an act back.
pub fn has_undo(entries: &[Entry]) -> bool {
    EntryKind::Undo.is_among(entries) || EntryKind::Retract.is_among(entries)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GaugeKind {
    Iteration,
    Time,
    /// How the night stands, such as `over`.
    Night,
    Scene,
    Other,
}

impl GaugeKind {
    pub fn of(gauge: &Gauge) -> Self {
        match &*gauge.name {
            "time" => Self::Time,
            "night" => Self::Night,
            "scene" => Self::Scene,
            "iteration" => Self::Iteration,
            _ => Self::Other,
        }
    }
}
