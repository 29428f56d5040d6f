//! All that a hard night had hidden, and the table's own night beside the best one.

use crate::words::{Mention, Outline, aside, heading, name, span, words};
use garou_protocol::{Line, Role};
use garou_rules::model::Time;
use serde::{Deserialize, Serialize};

/// Cards and problems that may never have come out are here by their names alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TruthAtSunrise {
    pub identities: Vec<TrueIdentity>,
    pub secrets: Vec<KeptSecret>,
    pub attacks: Vec<Attack>,
    pub living: usize,
    pub townsfolk: usize,
    /// If Garou found a way to save everybody, its wins. They are left out where the table did so too.
    pub best_night: Option<Vec<Win>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrueIdentity {
    pub monster: Mention,
    pub person: Mention,
    /// The players had named it before sunrise.
    pub was_named: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptSecret {
    pub card: Mention,
    pub words: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    pub time: Time,
    /// The card that it is written on.
    pub card_name: String,
    pub words: String,
    pub has_happened: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Win {
    pub time: Time,
    pub pc: Mention,
    pub problem_name: String,
}

impl TruthAtSunrise {
    pub fn outline(&self) -> Outline {
        let mut lines = vec![(0, heading("The whole truth"))];
        lines.extend(self.identities.iter().map(|identity| (1, identity.text())));
        lines.extend(
            self.secrets.iter().map(|secret| (1, words![&secret.card, ": ", &secret.words])),
        );

        lines.push((0, heading("What the night held")));
        lines.extend(self.attacks.iter().map(|attack| (1, attack.text())));

        lines.push((0, heading("Your night, and the best")));
        lines.push((1, words![self.verdict()]));
        lines.extend(self.best_night.iter().flatten().map(|win| (2, win.text())));
        lines
    }

    fn verdict(&self) -> String {
        let Self { living, townsfolk, .. } = self;
        if self.best_night.is_none() {
            format!("You saved {living}. Garou found no night that saves all {townsfolk}.")
        } else if living == townsfolk {
            format!("You saved all {townsfolk}. No night could be better.")
        } else {
            format!("You saved {living}. This would have saved all {townsfolk}:")
        }
    }
}

impl TrueIdentity {
    fn text(&self) -> Line {
        let verdict = if self.was_named { " (you named it)" } else { " (you never named it)" };
        words![&self.monster, " was ", &self.person, aside(verdict)]
    }
}

impl Attack {
    fn text(&self) -> Line {
        let outcome = if self.has_happened {
            span(Role::Warning, " It happened.")
        } else {
            aside(" It did not happen.")
        };
        let time = aside(format!("{}  ", self.time));
        words![time, name(&self.card_name), ": ", &self.words, ".", outcome]
    }
}

impl Win {
    fn text(&self) -> Line {
        words![aside(format!("{}  ", self.time)), &self.pc, " wins ", name(&self.problem_name)]
    }
}
