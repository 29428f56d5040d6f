//! What the journal keeps of an act, and when it can still be taken back.

use super::{Change, Key, Layer, Record, Sight};
use serde::{Deserialize, Serialize};

/// One act, as undo needs it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Deed {
    pub changes: Vec<Change>,
    /// Records that it was decided on but did not change: its card, its iteration.
    pub relied: Vec<(Layer, Key)>,
    /// Its log entries, by layer and number.
    pub told: Vec<(Layer, u64)>,
    /// It used dice, so only the GM takes it back.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rolled: bool,
    /// Why it can never be taken back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub for_good: Option<ForGood>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ForGood {
    SealSeen,
    ScreenPassed,
}

impl ForGood {
    pub fn reason(self) -> &'static str {
        match self {
            Self::SealSeen => {
                "Everybody has seen what was under the seal, so it cannot be put back."
            }
            Self::ScreenPassed => {
                "The screen has been passed on. Its holder can pass it back with \"gm SEAT\"."
            }
        }
    }
}

impl Deed {
    pub fn is_seen_by(&self, sight: Sight) -> bool {
        self.told.iter().any(|(layer, _)| sight.reads(*layer))
    }

    /// Whether `later` stands in the way of taking this back, judged only on what `sight` reads.
    pub fn is_built_on_by(&self, later: &Self, sight: Sight) -> bool {
        // A secret or a note relies on the public card that it is written on.
        if !later.is_seen_by(sight) {
            return false;
        }
        // A sealed record is always written beside a public one, which stands for it here.
        let mut theirs = later.changes.iter().filter(|change| sight.reads(change.layer));
        let mut their_reliance = later.relied.iter().filter(|(layer, _)| sight.reads(*layer));
        let changed = |place: (Layer, Key)| {
            self.changes.iter().any(|change| (change.layer, change.key) == place)
        };
        their_reliance.any(|place| changed(*place))
            || theirs.any(|change| {
                let place = (change.layer, change.key);
                changed(place) || self.relied.contains(&place) || self.needs_name_in(change)
            })
    }

    /// Undoing a rename or a strike needs the old name to be free.
    fn needs_name_in(&self, theirs: &Change) -> bool {
        let name = |record: &Option<Record>| record.as_ref().and_then(Record::folded_name);
        let taken = name(&theirs.after);
        taken.is_some()
            && self.changes.iter().any(|ours| {
                (ours.layer, ours.key.shelf) == (theirs.layer, theirs.key.shelf)
                    && name(&ours.before) == taken
            })
    }
}
