//! Cards being made, written on, corrected and brought in from notes.

use crate::happening::wording::Wording;
use crate::words::{
    Mention, Outline, after_colon, aside, card_link, counted, line_number, listed, name, words,
};
use garou_protocol::Line;
use garou_rules::cards::importing::Added;
use garou_rules::model::{Kind, Layer};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CardHappening {
    CardMade {
        card: Mention,
        kind: Kind,
        /// The pack's word for its kind.
        kind_word: String,
        fact: Option<String>,
    },
    PcMade {
        pc: Mention,
        /// Its player, where that is another seat.
        for_seat: Option<String>,
        traits: Vec<String>,
    },
    TraitsSet {
        pc: Mention,
        traits: Vec<String>,
    },
    FactWritten {
        card: Mention,
        text: String,
        from_trait: Option<String>,
    },
    NoteWritten {
        card: Option<Mention>,
        text: String,
    },
    Linked {
        card: Mention,
        other: Mention,
        how: Option<String>,
    },
    Unlinked {
        card: Mention,
        other: Mention,
    },
    LineCorrected {
        card: Mention,
        layer: Layer,
        number: u32,
        text: String,
    },
    Renamed {
        /// Under its old name.
        card: Mention,
        new_name: String,
    },
    PictureChosen {
        card: Mention,
    },
    CardStruck {
        card: Mention,
        /// Somebody else had made it.
        is_veto: bool,
    },
    LineStruck {
        card: Mention,
        layer: Layer,
        number: u32,
        /// The start of the line.
        quote: String,
        /// Somebody else had written it.
        is_veto: bool,
    },
    Imported {
        added: Additions,
    },
    /// Notes now mark as secret this many cards and lines that were waiting to be published.
    Withdrawn {
        count: usize,
    },
    Published {
        /// The first few.
        cards: Vec<Mention>,
        more_cards: usize,
        line_count: usize,
        /// The starts of the first few lines, where one card was published.
        quotes: Vec<String>,
    },
}

/// What an import added to one layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Additions {
    /// The names of the first few.
    pub cards: Vec<String>,
    pub more_cards: usize,
    /// Links count as lines.
    pub line_count: usize,
}

impl From<&Added> for Additions {
    fn from(added: &Added) -> Self {
        const NAMED: usize = 4;
        Self {
            cards: added.cards.iter().take(NAMED).cloned().collect(),
            more_cards: added.cards.len().saturating_sub(NAMED),
            line_count: added.lines,
        }
    }
}

impl Additions {
    pub fn is_empty(&self) -> bool {
        self.cards.is_empty() && self.line_count == 0
    }

    pub fn summary(&self) -> String {
        let cards = listed_with_more(self.cards.iter().cloned(), self.more_cards);
        let lines = counted(self.line_count, "line or link", "lines and links");
        match (cards.is_empty(), self.line_count) {
            (true, 0) => "nothing".into(),
            (true, _) => lines,
            (false, 0) => cards,
            (false, _) => format!("{cards}, with {lines}"),
        }
    }
}

/// `a, b and 3 more`.
pub fn listed_with_more(first: impl Iterator<Item = String>, more: usize) -> String {
    let rest = (more > 0).then(|| format!("{more} more"));
    listed(first.chain(rest), "and")
}

fn strikes_or_vetoes(is_veto: bool) -> &'static str {
    if is_veto { "vetoes" } else { "strikes" }
}

fn published(cards: &[Mention], more_cards: usize, line_count: usize) -> Line {
    let names = || cards.iter().map(|card| card.name.clone());
    let cards = match cards {
        [only] => words![only],
        _ => words![name(listed_with_more(names(), more_cards))],
    };
    let lines =
        (line_count > 0).then(|| aside(format!(", with {}", counted(line_count, "line", "lines"))));
    words!["puts on the table: ", cards, lines]
}

impl Wording for CardHappening {
    fn text(&self) -> Line {
        match self {
            Self::CardMade { card, kind_word, fact, .. } => {
                words!["adds the ", kind_word, " ", card, fact.as_deref().and_then(after_colon)]
            }
            Self::PcMade { pc, for_seat, traits } => {
                let player = for_seat.as_ref().map(|seat| aside(format!(" (for {seat})")));
                words!["makes the PC ", pc, player, after_colon(&traits.join("; "))]
            }
            Self::TraitsSet { pc, traits } => {
                words!["sets the traits of ", pc, after_colon(&traits.join("; "))]
            }
            Self::FactWritten { card, text, from_trait } => {
                let source = from_trait.as_ref().map(|source| aside(format!(" (from {source})")));
                words!["writes on ", card, ": ", text, source]
            }
            Self::NoteWritten { card, text } => {
                words!["notes", card.as_ref().map(|card| words![" on ", card]), ": ", text]
            }
            Self::Linked { card, other, how: None } => words!["links ", card, " and ", other],
            Self::Linked { card, other, how: Some(how) } => {
                words!["links ", card, ": ", how, " ", other]
            }
            Self::Unlinked { card, other } => words!["unlinks ", card, " and ", other],
            Self::LineCorrected { card, layer, number, text } => {
                let line = aside(format!(" line {}", line_number(*layer, *number)));
                words!["corrects ", card, line, ": ", text]
            }
            Self::Renamed { card, new_name } => {
                words!["renames ", card, " to ", card_link(card.id, new_name)]
            }
            Self::PictureChosen { card } => words!["changes the picture of ", card],
            Self::CardStruck { card, is_veto } => {
                words![strikes_or_vetoes(*is_veto), " the card ", card]
            }
            Self::LineStruck { card, layer, number, quote, is_veto } => {
                let line = format!(" line {} of ", line_number(*layer, *number));
                words![strikes_or_vetoes(*is_veto), line, card, aside(format!(": {quote}"))]
            }
            Self::Imported { added } => words!["adds from notes: ", added.summary()],
            Self::Withdrawn { count } => {
                let what = counted(*count, "card or line", "cards and lines");
                words!["takes ", what, " off the list to publish, as now marked secret"]
            }
            Self::Published { cards, more_cards, line_count, .. } => {
                published(cards, *more_cards, *line_count)
            }
        }
    }

    fn details(&self) -> Outline {
        let Self::Published { quotes, .. } = self else { return Outline::new() };
        quotes.iter().map(|quote| (0, words![quote])).collect()
    }
}
