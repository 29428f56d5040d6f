//! Naming cards, seats and layers.

use crate::words::lines::{listed, name, span};
use easy_ext::ext;
use garou_protocol::{Role, Span};
use garou_rules::model::{CardId, Layer, Rule, SeatId};
use garou_rules::queries::{CardQueries, CardRef, SeatQueries};
use garou_rules::table::{ForGood, Reader};

/// A name that leads to its card, whatever that is called later.
pub fn card_link(id: CardId, called: impl Into<String>) -> Span {
    Span { card: Some(id.to_string()), ..name(called) }
}

#[ext(CardSpan)]
pub impl CardRef<'_> {
    fn span(self) -> Span {
        card_link(self.id, self.name())
    }
}

#[ext(CardWords)]
pub impl<'a> Reader<'a> {
    fn card_name(self, id: CardId) -> &'a str {
        self.name_of(id).unwrap_or("a struck card")
    }

    fn card_span(self, id: CardId) -> Span {
        card_link(id, self.card_name(id))
    }

    fn seat_names(self, seats: impl IntoIterator<Item = SeatId>) -> String {
        listed(seats.into_iter().map(|seat| self.seat_name(seat)), "and")
    }
}

#[ext(LayerWords)]
pub impl Layer {
    /// The word that a client shows beside what lies here.
    fn privacy(self) -> &'static str {
        match self {
            Self::Table => "",
            Self::Screen | Self::Sealed => "secret",
            Self::Hand(_) => "note",
            Self::Shown(_) => "private",
            Self::Between(..) => "whisper",
        }
    }
}

/// `3`, `s1` or `n2`.
pub fn line_number(layer: Layer, number: u32) -> String {
    match layer {
        Layer::Table => number.to_string(),
        Layer::Screen => format!("s{number}"),
        Layer::Hand(_) => format!("n{number}"),
        _ => format!("p{number}"),
    }
}

/// Says in words that something is not on the table.
pub fn privacy_mark(layer: Layer) -> Option<Span> {
    (layer != Layer::Table).then(|| span(Role::Secret, format!("({}) ", layer.privacy())))
}

#[ext(RuleWords)]
pub impl Rule {
    fn about(self) -> &'static str {
        match self {
            Self::OwnDice => "real dice may be rolled, and what they show entered",
            Self::Surge => "plain answers push the Loom toward its edges",
            Self::Twists => "\"and unexpectedly\" brings a twist",
            Self::Tapestry => "scenes are shared out over days, and end by consent",
            Self::HardNight => {
                "the hub runs the town: PCs walk, meet what is there and earn their dice"
            }
            Self::OneGuess => "the seal answers once a night for each {monster}",
        }
    }
}

#[ext(ForGoodWords)]
pub impl ForGood {
    fn reason(self) -> &'static str {
        match self {
            Self::NightRan => "The clock of a hard night never goes back.",
            Self::StakesHold => "A hard night gives back no roll, trait, PC or rule.",
            Self::SealSeen => {
                "Everybody has seen what was under the seal, so it cannot be put back."
            }
            Self::ScreenPassed => {
                "The screen has been passed on. Its holder can pass it back with \"gm SEAT\"."
            }
        }
    }
}
