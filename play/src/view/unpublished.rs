//! What imports have left to be published. Nothing that the notes marked secret is in it.

use crate::view::panel;
use garou_protocol::{Line, Offer, Panel, Row};
use garou_rules::model::Layer;
use garou_rules::names::fold;
use garou_rules::pack::Pack;
use garou_rules::queries::CardRef;
use garou_rules::secrets::disclose::publish::{Waiting, WaitingLine, all_waiting, waiting_on};
use garou_rules::table::Reader;
use garou_wording::words::{Call, CardSpan, PackWords, aside, excerpt, words};

pub const NAME: &str = "unpublished";
const LINES_SHOWN: usize = 6;

fn publishing(card: CardRef) -> Offer {
    Call::to("publish").subject(card.name()).complete("publish")
}

/// The offer to publish a card, while anything of it waits.
pub fn offer(reader: Reader, card: CardRef) -> Option<Offer> {
    waiting_on(reader, card.id).is_some().then(|| publishing(card))
}

pub fn worded(line: &WaitingLine) -> String {
    line.time.map_or_else(|| line.text.to_owned(), |time| format!("{time} {}", line.text))
}

fn row(Waiting { card, lines, .. }: &Waiting) -> Row {
    let shown = lines.iter().take(LINES_SHOWN).map(|line| words![excerpt(&worded(line))]);
    let mut details = Vec::<Line>::from_iter(shown);
    if lines.len() > LINES_SHOWN {
        details.push(words![aside(format!("and {} more", lines.len() - LINES_SHOWN))]);
    }
    Row {
        text: words![card.span(), (card.layer == Layer::Table).then(|| aside("  new lines"))],
        details,
        card: Some(card.id.to_string()),
        offers: vec![publishing(*card)],
        ..Row::default()
    }
}

pub fn panel(reader: Reader, pack: &Pack) -> Panel {
    let mut waiting = Vec::from_iter(all_waiting(reader));
    waiting.sort_by_cached_key(|Waiting { card, .. }| (card.kind(), fold(card.name())));
    let publish = |which: String| {
        let call = Call::to("publish").subject(which);
        call.complete(call.line())
    };

    let mut panel = panel::of(NAME, "To publish", Vec::new());
    if !waiting.is_empty() {
        panel.offers.push(publish("all".into()));
    }
    for alike in waiting.chunk_by(|one, other| one.card.kind() == other.card.kind()) {
        let group = pack.kind_group(alike[0].card.kind());
        panel.sections.push(panel::section(&group, alike.iter().map(row).collect()));
        panel.offers.push(publish(format!("all {}", group.to_lowercase())));
    }
    panel::or_advice(panel, "Nothing from an import waits to be published.")
}
