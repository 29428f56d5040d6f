//! The GM shows a hidden card, or secret lines, to everybody or to one seat.

use super::events::{PublicHalf, let_open_words_stand, public_half, sighting, words_to_show};
use super::following::{follow_onto_table, known_as, lines_before, shown_layers};
use crate::act::Refusal::Own;
use crate::act::{ActContext, Actor, Command, Refusal, Ruling, Who};
use crate::cards::amending::line_of;
use crate::cards::making::{add_card, furnish};
use crate::model::{
    Bearing, Card, CardId, CardLine, EventId, Layer, LineId, Possibility, Road, SeatId,
};
use crate::names::fold;
use crate::posing::pose_against;
use crate::queries::{CardRef, NightQueries};
use crate::table::{Filed, Key, Mentions, Part, Reader, Records};
use std::sync::Arc;

pub struct Reveal {
    pub card: CardId,
    pub lines: Vec<u32>,
    pub to: Option<SeatId>,
    /// An event's name and conditions come out too, where they name nothing hidden.
    pub with_causes: bool,
}

#[derive(Debug)]
pub struct Revealed {
    /// The id by which the audience knows the card.
    pub card: CardId,
    /// The secret lines that are new to them.
    pub lines: Vec<u32>,
}

#[derive(Debug, PartialEq)]
pub enum RevealObjection {
    /// The audience is the GM.
    SeenAlready,
    /// The card is on the table, and no line is named.
    NothingHidden,
    /// The seat has been shown all of it.
    KnownAlready,
    /// The audience has a card of that name, and of another kind.
    CannotMerge,
}

impl Command for Reveal {
    type Outcome = Revealed;
    type Objection = RevealObjection;
    const WHO: Who = Who::Screen;

    fn layer(&self, _: &Actor, _: Reader) -> Layer {
        self.to.map_or(Layer::Table, Layer::Shown)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let card = act.card_in_any_layer(self.card, &[])?;
        if let Some(seat) = self.to {
            act.require_seated(seat)?;
        }
        if self.to == Some(act.seat) || matches!(card.layer, Layer::Shown(_)) {
            return Err(Own(RevealObjection::SeenAlready));
        }
        if card.layer == Layer::Table && self.lines.is_empty() {
            return Err(Own(RevealObjection::NothingHidden));
        }

        let mut lines = Vec::new();
        for number in self.lines {
            let id = LineId { layer: Layer::Screen, number };
            lines.push((number, line_of(act, card.id, id)?));
        }
        let id = if card.layer == Layer::Table { card.id } else { lay_out(act, card)? };
        match self.to {
            Some(seat) => {
                let shown = act.every_layer().layer(act.layer());
                let copies = || shown.into_iter().flat_map(|shown| shown.under::<CardLine>(id));
                lines.retain(|(_, line)| copies().all(|(_, copy)| copy.text != line.text));
                if lines.is_empty() && act.draft.writes.is_empty() {
                    return Err(Own(RevealObjection::KnownAlready));
                }
                for (number, line) in &lines {
                    copy_out(act, id, card.id, *number, line);
                    let mut line = (*line).clone();
                    line.known_to.push(seat);
                    act.draft.put(Layer::Screen, card.id, *number, line);
                }
            }
            None => show_everybody(act, card, id, &lines, self.with_causes),
        }
        Ok(Revealed { card: id, lines: lines.into_iter().map(|(number, _)| number).collect() })
    }
}

/// The next number in the layer that is being revealed to.
fn next_shown_number<T: Filed>(act: &mut ActContext, major: impl Part) -> u32 {
    let layer = act.layer();
    let key = Key::from((T::SHELF, major.pack(), 0));
    act.draft.count(layer, act.every_layer().layer(layer), key) as u32
}

/// Only the words come out: not what they replaced, nor when they were written.
fn copy_out(act: &mut ActContext, card: CardId, from: CardId, number: u32, line: &CardLine) -> u32 {
    let secret = EventId { layer: Layer::Screen, card: from, number };
    let text = words_to_show(act.actor_view, secret, &line.text);
    let written = act.actor_view.iteration();
    let number = next_shown_number::<CardLine>(act, card);
    act.put(card, number, CardLine { text, by: act.seat, written, ..CardLine::default() });
    number
}

fn show_everybody(
    act: &mut ActContext,
    card: CardRef,
    public: CardId,
    lines: &[(u32, &CardLine)],
    with_causes: bool,
) {
    let reader = act.actor_view;
    if card.layer == Layer::Screen {
        follow_onto_table(act, &[(card, public)]);
        lay_on_the_map(act, card.id, public);
    }
    // The card's secret lines have followed it, and are numbered after any that were there.
    let offset = reader.screen().map_or(0, |screen| lines_before(screen, card.id, public));

    for &(number, line) in lines {
        let id = EventId { layer: Layer::Screen, card: card.id, number };
        let secret = reader.event(id);
        let known = secret.and_then(|event| reader.shown_as(card.id, event));
        let shown = known.unwrap_or_else(|| copy_out(act, public, card.id, number, line));

        let mut is_kept = false;
        if let Some(secret) = secret {
            let shown = EventId { layer: Layer::Table, card: public, number: shown };
            is_kept = show_event(act, id, secret, shown, with_causes);

            let mut kept = Possibility { shown_as: Some(shown.number), ..secret.clone() }.wrap();
            kept.repoint(card.id, public);
            let key = Key::of::<Possibility>(public, number + offset);
            act.draft.write(Layer::Screen, key, is_kept.then_some(kept));
        }
        if !is_kept {
            act.draft.remove::<CardLine>(Layer::Screen, public, number + offset);
        }
        remove_private_copies(act, card, public, &line.text);
    }
}

/// Writes a secret event's public half as `shown`. Returns whether some of it is still secret.
fn show_event(
    act: &mut ActContext,
    id: EventId,
    secret: &Possibility,
    shown: EventId,
    with_causes: bool,
) -> bool {
    let reader = act.actor_view;
    let on_table = |card| {
        if card == id.card {
            Some(shown.card)
        } else {
            reader.table.get::<Card>(card, ()).map(|_| card)
        }
    };
    let PublicHalf { mut event, leaves_a_secret } =
        public_half(act, id, secret, with_causes, on_table);

    if reader.shown_as(id.card, secret).is_some()
        && let Some(earlier) = reader.event(shown)
    {
        let mut causes = earlier.causes.clone();
        Arc::make_mut(&mut causes).merge(&event.causes);
        let is_veiled = event.is_veiled && earlier.is_veiled;
        event = Possibility { causes, is_veiled, ..earlier.clone() };
    }
    let is_an_attack = event.said.as_ref().is_some_and(|said| said.is_an_attack);
    if is_an_attack && event.causes.remedies().next().is_none() {
        pose_against(act, &mut event, None);
    }
    event.seen = sighting(act, id, on_table).map(Box::new);
    // A ruling that was made behind the screen must hold in public too.
    if !event.is_veiled {
        event.ruled = event.ruled.or(secret.ruled);
    }

    act.put(shown.card, shown.number, event);
    if let Some(telling) = secret.telling {
        let_open_words_stand(act, telling);
    }
    leaves_a_secret
}

/// A seat that was shown a line alone has no more need of its own copy.
fn remove_private_copies(act: &mut ActContext, card: CardRef, public: CardId, text: &str) {
    for records in shown_layers(act) {
        let own = match card.layer {
            Layer::Screen => known_as(records, card).unwrap_or(public),
            _ => public,
        };
        for (number, copy) in records.under::<CardLine>(own) {
            if copy.text == text {
                let moved = number + lines_before(records, own, public);
                act.draft.remove::<CardLine>(records.layer, public, moved);
            }
        }
    }
}

/// A new card with only the hidden one's kind and name, or the audience's card of that name.
fn lay_out(act: &mut ActContext, hidden: CardRef) -> Result<CardId, Refusal<RevealObjection>> {
    let folded = fold(hidden.name());
    let layer = act.layer();
    let mut seen =
        [Layer::Table, layer].into_iter().filter_map(|layer| act.every_layer().layer(layer));
    if let Some((records, id)) =
        seen.find_map(|records| Some((records, records.named::<Card>(&folded).next()?)))
    {
        if records.get::<Card>(id, ()).map(|card| card.kind) != Some(hidden.kind()) {
            return Err(Own(RevealObjection::CannotMerge));
        }
        act.rely_on::<Card>(records.layer, id, ());
        return Ok(id);
    }
    let card = Card::new(hidden.name(), hidden.kind(), act.seat).pictured(&hidden.card.picture);
    let id = match layer {
        // One that was struck from the table comes back as itself, with the lines that it had there.
        Layer::Table if hidden.id.was_made_in(layer) => hidden.id,
        Layer::Table => add_card(act, card.clone())?,
        _ => CardId::new(layer, next_shown_number::<Card>(act, ())),
    };
    act.put(id, (), card);
    if layer == Layer::Table {
        furnish(act, id, hidden.kind());
    }
    Ok(id)
}

/// A place comes out with the roads and bearings that tie it to the table's places, so there is one map.
fn lay_on_the_map(act: &mut ActContext, hidden: CardId, public: CardId) {
    let reader = act.actor_view;
    let shown =
        |id| if id == hidden { Some(public) } else { reader.table.get::<Card>(id, ()).map(|_| id) };
    for (from, to, road) in reader.screen().into_iter().flat_map(Records::all::<Road>) {
        if [from, to].contains(&hidden)
            && !road.is_a_secret_way
            && let (Some(from), Some(to)) = (shown(from), shown(to))
            && from != to
        {
            act.put(from, to, road.clone());
            act.draft.remove::<Road>(Layer::Screen, from, to);
        }
    }
    for (place, (), bearing) in reader.screen().into_iter().flat_map(Records::all::<Bearing>) {
        if [place, bearing.of].contains(&hidden)
            && let (Some(place), Some(of)) = (shown(place), shown(bearing.of))
            && place != of
            && reader.table.get::<Bearing>(place, ()).is_none()
        {
            act.put(place, (), Bearing { of, ..bearing.clone() });
            act.draft.remove::<Bearing>(Layer::Screen, place, ());
        }
    }
}
