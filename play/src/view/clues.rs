//! The clue that a player has earned by investigating, which waits for the GM to give it.

use crate::language::Viewpoint;
use crate::view::{pending, targets};
use garou_protocol::{Offer, Pending};
use garou_rules::act::Target;
use garou_rules::model::{CardLine, Inquiry, Layer, Possibility};
use garou_rules::queries::{CardQueries, CardRef, NightQueries, SeatQueries};
use garou_rules::table::Reader;
use garou_wording::words::{Call, CardSpan, Noted, line_number, name, words};

/// The kind of what waits, and so the start of its id.
pub const KIND: &str = "clue";

/// Tonight's, until the table is told more of the card, or the GM takes an offer or puts it away.
pub fn owed(reader: Reader, viewpoint: Viewpoint) -> Vec<Pending> {
    if reader.gm() != Some(viewpoint.seat) || reader.screen().is_none() {
        return Vec::new();
    }
    let mut owed = Vec::new();
    for (id, inquiry) in reader.table.under::<Inquiry>(reader.iteration()) {
        if let Some(card) = reader.card(id)
            && reader.table.under::<CardLine>(id).count() == inquiry.public_lines
        {
            owed.push(waiting(reader, card, inquiry));
        }
    }
    owed
}

fn waiting(reader: Reader, card: CardRef, inquiry: &Inquiry) -> Pending {
    let asker = reader.seat_name(inquiry.by);
    let about = format!(":{}:{}", card.id, reader.iteration().0);
    let text = words![name(asker), " looks into ", card.span()];
    let waiting = pending::new(KIND, about, inquiry.number.into(), text);

    let mut offers = ways_to_give(reader, card, inquiry);
    let telling = Call::to("fact").subject(card.name()).text("").partial("say what turns up");
    offers.push(telling.noting("in your own words, for everybody"));
    let target = targets::settling(&targets::encode(&Target::in_play(reader), true), &waiting.id);
    for offer in &mut offers {
        offer.target.clone_from(&target);
    }
    Pending { offers, card: Some(card.id.to_string()), ..waiting }
}

/// The card's first secret fact that the asker has not been shown. Each offer quotes it whole.
fn ways_to_give(reader: Reader, card: CardRef, inquiry: &Inquiry) -> Vec<Offer> {
    let Some(screen) = reader.screen() else { return Vec::new() };
    let is_a_clue = |(number, line): &(u32, &CardLine)| {
        screen.get::<Possibility>(card.id, *number).is_none()
            && !line.known_to.contains(&inquiry.by)
    };
    let Some((number, line)) = screen.under::<CardLine>(card.id).find(is_a_clue) else {
        return Vec::new();
    };

    let asker = reader.seat_name(inquiry.by);
    let reveal =
        Call::to("reveal").subject(card.name()).key("line", line_number(Layer::Screen, number));
    let quoted = format!("\"{}\"", line.text);
    vec![
        reveal.complete("give everybody this clue").noting(quoted),
        reveal.key("to", asker).complete(format!("give it to {asker} alone")),
    ]
}
