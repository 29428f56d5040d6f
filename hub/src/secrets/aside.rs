//! The second step of every act. It reads both sides of the screen, writes only behind it, and
//! cannot refuse, so nothing that a player hears depends on it.

use crate::cards::Card;
use crate::loop_garou::{Clock, Night, due};
use crate::pack::Pack;
use crate::table::names::fold;
use crate::table::{CardId, Change, Layer, Part, Reader, Records};
use crate::verb::Draft;
use crate::words::{name, words};

/// `see` already holds the act's changes.
pub fn second_step(see: Reader, pack: &Pack, changes: &[Change]) -> Draft {
    let mut draft = Draft::default();
    let Some(screen) = see.screen().filter(|_| see.gm().is_some()) else { return draft };
    for change in changes.iter().filter(|change| change.layer == Layer::Table) {
        if let Some((before, after)) = change.of::<Card>() {
            card_changed(screen, CardId::unpack(change.key.major), before, after, &mut draft);
        }
        let Some(hours) = &pack.night else { continue };
        let since = match (change.of::<Clock>(), change.of::<Night>()) {
            (Some((before, _)), _) => Some(before.map_or(hours.nightfall, |clock| clock.time)),
            (_, Some((before, Some(after))))
                if after.iteration > before.cloned().unwrap_or_default().iteration =>
            {
                None
            }
            _ => continue,
        };
        for line in due::possibilities(see, screen, hours, since, see.time(hours)) {
            draft.announce(Layer::Screen, "due", line);
        }
    }
    draft
}

fn card_changed(
    screen: &Records,
    id: CardId,
    before: Option<&Card>,
    after: Option<&Card>,
    draft: &mut Draft,
) {
    let hidden_namesake =
        |card: &Card| screen.named::<Card>(&fold(&card.name)).any(|other| other != id);
    match (before, after) {
        // The secrets survive, on a hidden card with the same id.
        (Some(card), None) if screen.involving(id).next().is_some() => {
            let suffix =
                if hidden_namesake(card) { format!(" (struck {id})") } else { String::new() };
            let kept = Card { name: format!("{}{suffix}", card.name), ..card.clone() };
            let text = words![
                name(&kept.name),
                " has left the table. Its secrets are kept, on a hidden card."
            ];
            draft.announce(Layer::Screen, "aside", text);
            draft.put(Layer::Screen, id, (), kept);
        }
        (_, Some(card)) => {
            draft.remove::<Card>(Layer::Screen, id, ());
            if hidden_namesake(card) {
                let how = format!(
                    "A bare verb means the public one and \"secret\" yours; \"reveal {}\" merges them.",
                    card.name
                );
                let text = words![
                    "The table now has its own ",
                    name(&card.name),
                    ", like your hidden card. ",
                    how
                ];
                draft.announce(Layer::Screen, "aside", text);
            }
        }
        _ => {}
    }
}
