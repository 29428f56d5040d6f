//! Revealing an event shows its text, time, place and victims. What brings it about stays behind the
//! screen, unless the GM shows that too, and so does a doer whom its words do not name.

use crate::act::ActContext;
use crate::model::{
    CardId, Causes, Condition, EventId, EventOutcome, Layer, Possibility, Sighting, Spot, Telling,
    Tick, add_new,
};
use crate::names::{is_named_in, without_name};
use crate::queries::{CardQueries, NightQueries, holds};
use crate::table::Reader;
use std::sync::Arc;

/// A secret line's words. An event's have no name in them of a doer whose card stays hidden.
pub fn words_to_show(reader: Reader, line: EventId, text: &str) -> String {
    let doer = reader.event(line).and_then(|event| reader.card(event.causes.by?));
    match doer {
        Some(doer) if doer.layer != Layer::Table && doer.id != line.card => {
            without_name(text, doer.name(), "something")
        }
        _ => text.to_owned(),
    }
}

/// What the table gets of a secret event.
pub(super) struct PublicHalf {
    pub event: Possibility,
    /// Some of it has not come out, so the screen must keep the secret event.
    pub leaves_a_secret: bool,
}

/// `shown` gives a card's id on the table, if it is there.
pub(super) fn public_half(
    act: &mut ActContext,
    id: EventId,
    secret: &Possibility,
    with_causes: bool,
    shown: impl Fn(CardId) -> Option<CardId>,
) -> PublicHalf {
    let whole = &*secret.causes;
    let at = secret.at.and_then(&shown);
    let mut causes = public_causes(act.actor_view, id, secret, with_causes, &shown);

    // Where only a secret brings a victim there, or takes one away, the table would work out another night.
    let has_a_victim_moved = sighting(act, id, &shown)
        .is_some_and(|seen| !seen.there.is_empty() || !seen.gone.is_empty());
    let hides_its_place = secret.at.is_some() && at.is_none() && whole.affected().next().is_some();
    let is_veiled = has_a_victim_moved
        || hides_its_place
        || causes.conditions().count() < whole.conditions().count()
        || causes.by != whole.by;
    let leaves_a_secret = is_veiled || causes != *whole;

    for card in causes.cards_mut() {
        *card = shown(*card).unwrap_or(*card);
    }
    let event = Possibility {
        at,
        time: secret.time,
        once: secret.once,
        since: secret.since,
        turned: secret.turned.clone(),
        causes: causes.into(),
        order: act.next_number::<Possibility>(()),
        is_veiled,
        said: secret.said.clone(),
        telling: secret.telling,
        ..Possibility::default()
    };
    PublicHalf { event, leaves_a_secret }
}

/// The causes that may come out, still by the ids that they have behind the screen.
fn public_causes(
    reader: Reader,
    id: EventId,
    secret: &Possibility,
    with_causes: bool,
    shown: impl Fn(CardId) -> Option<CardId>,
) -> Causes {
    let whole = &*secret.causes;
    let is_shown = |card: &CardId| shown(*card).is_some();
    let is_named = |doer: CardId| {
        let words = reader.line(id.card, id.line()).map_or("", |line| &line.text);
        doer == id.card || reader.name_of(doer).is_some_and(|name| is_named_in(words, name))
    };
    let mut causes = Causes {
        by: whole.by.filter(|doer| is_shown(doer) && (with_causes || is_named(*doer))),
        kills: whole.kills.iter().copied().filter(is_shown).collect(),
        hurts: whole.hurts.iter().copied().filter(is_shown).collect(),
        ..Causes::default()
    };
    if secret.at.as_ref().is_some_and(is_shown) {
        causes.moves = whole.moves.iter().copied().filter(is_shown).collect();
    }
    if !with_causes {
        return causes;
    }

    let tick = reader.hours().map_or(Tick::END, |hours| Tick::on_the_clock(hours, secret.time));
    let may_come_out = |condition: &&Condition| {
        is_seen_alike(reader, condition, tick) && condition.cards().all(|card| is_shown(&card))
    };
    causes.only_if = whole.only_if.iter().filter(may_come_out).cloned().collect();
    causes.unless = whole.unless.iter().filter(may_come_out).cloned().collect();
    if let Some(name) = whole.called()
        && reader.audience_of(Layer::Table).course().event_called(name).is_none()
    {
        causes.names.push(name.to_owned());
    }
    causes
}

/// A condition that only a secret makes true would have the table work out another night.
fn is_seen_alike(reader: Reader, condition: &Condition, tick: Tick) -> bool {
    let public = reader.audience_of(Layer::Table);
    if let Condition::Happened(name) = condition {
        let known = public.course().event_called(name);
        let truth = reader.course().event_called(name);
        return known.zip(truth).is_some_and(|(known, truth)| known.outcome == truth.outcome);
    }
    let known = holds(public, public.course(), condition, tick);
    let truth = holds(reader, reader.course(), condition, tick);
    known == truth
}

/// A death or a hurt that has been told in the open, tonight or since this secret was, stands
/// wherever the secret turns out to have taken its victim: they have come back by then.
pub(super) fn let_open_words_stand(act: &mut ActContext, secret: Telling) {
    let before = act.audience_view();
    let revealed = act.so_far();
    for then in &before.course().events {
        if let Some(open) = before.event(then.id)
            && open.said.is_some()
            && (then.is_told || open.telling.is_some_and(|told| told.is_later_than(secret)))
            && let Some(now) = revealed.public().course().event(then.id)
            && let Some(victim) = now.spared.iter().find(|victim| then.reaches(**victim))
        {
            let mut open = open.clone();
            add_new(&mut Arc::make_mut(&mut open.causes).moves, [*victim]);
            act.put(then.id.card, then.id.number, open);
        }
    }
}

/// Tonight's, if by the GM's reckoning the event happens. Showing an event must not change what it did.
pub(super) fn sighting(
    act: &ActContext,
    id: EventId,
    shown: impl Fn(CardId) -> Option<CardId>,
) -> Option<Sighting> {
    let reader = act.actor_view;
    let public = reader.audience_of(Layer::Table).course();
    let event = reader.course().event(id).filter(|event| event.outcome == EventOutcome::Happens)?;
    let tick = Tick::on_the_clock(reader.hours()?, event.time);
    let at = event.at.and_then(&shown);

    let mut sighting =
        Sighting { iteration: reader.iteration(), there: Vec::new(), gone: Vec::new() };
    for victim in event.causes.kills.iter().chain(&event.causes.hurts) {
        let Some(known) = shown(*victim) else { continue };
        let is_elsewhere =
            at.zip(public.outermost(known, tick)).is_some_and(|(at, spot)| spot != Spot::At(at));
        let seems_safe = is_elsewhere && !event.causes.moves.contains(victim);
        let is_reached = event.reaches(*victim);
        if is_reached && seems_safe {
            sighting.there.push(known);
        } else if !is_reached && !seems_safe && public.death(known, tick).is_none() {
            sighting.gone.push(known);
        }
    }
    Some(sighting)
}
