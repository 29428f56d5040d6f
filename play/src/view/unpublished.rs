//! What imports have left to be published. Nothing that the notes marked secret is in it.

use crate::view::panel;
use crate::words::{CardSpan, PackWords, aside, excerpt, ready, words};
use garou_protocol::{Line, Offer, Panel, Row};
use garou_rules::model::Layer;
use garou_rules::names::fold;
use garou_rules::pack::Pack;
use garou_rules::queries::CardRef;
use garou_rules::secrets::disclose::publish::{Waiting, WaitingLine, all_waiting, waiting_on};
use garou_rules::table::Reader;

pub const NAME: &str = "unpublished";
const LINES_SHOWN: usize = 6;

/// The offer to publish a card, while anything of it waits.
pub fn offer(reader: Reader, card: CardRef) -> Option<Offer> {
    waiting_on(reader, card.id).map(|_| ready("publish", format!("publish {}", card.name())))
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
        offers: vec![ready("publish", format!("publish {}", card.name()))],
        ..Row::default()
    }
}

pub fn panel(reader: Reader, pack: &Pack) -> Panel {
    let mut waiting = Vec::from_iter(all_waiting(reader));
    waiting.sort_by_cached_key(|one| (one.card.kind(), fold(one.card.name())));

    let mut panel = panel::of(NAME, "To publish", Vec::new());
    for alike in waiting.chunk_by(|one, other| one.card.kind() == other.card.kind()) {
        let group = pack.kind_group(alike[0].card.kind());
        panel.sections.push(panel::section(&group, alike.iter().map(row).collect()));
        let all = format!("publish all {}", group.to_lowercase());
        panel.offers.push(ready(all.clone(), all));
    }
    if !waiting.is_empty() {
        panel.offers.insert(0, ready("publish all", "publish all"));
    }
    panel::or_advice(panel, "Nothing from an import waits to be published.")
}
