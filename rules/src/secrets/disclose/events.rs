//! Revealing an event shows its text, time, place and victims. What brings it about stays behind the
//! screen, unless the GM shows that too, and so does a doer whom its words do not name.

use crate::act::ActContext;
use crate::model::{
    CardId, Causes, Condition, EventId, EventOutcome, Layer, Possibility, Sighting, Spot, Tick,
};
use crate::names::{is_named_in, without_name};
use crate::queries::{CardQueries, NightQueries, holds};
use crate::table::Reader;

/// A secret line's words. An event's have no name in them of a doer whose card stays hidden.
pub fn words_to_show(reader: Reader, line: EventId, text: &str) -> String {
    let doer = reader.event(line).and_then(|event| reader.card(event.causes.by?));
    match doer.filter(|doer| doer.layer != Layer::Table && doer.id != line.card) {
        Some(doer) => without_name(text, doer.name(), "something"),
        None => text.to_owned(),
    }
}

/// What the table gets of a secret event, and whether the screen must keep the rest. `shown` gives a
/// card's id on the table, if it is there.
pub(super) fn public_half(
    act: &mut ActContext,
    id: EventId,
    secret: &Possibility,
    with_causes: bool,
    shown: impl Fn(CardId) -> Option<CardId>,
) -> (Possibility, bool) {
    let reader = act.actor_view;
    let all = &*secret.causes;
    // A condition that only a secret makes true would have the table work out another night.
    let is_seen_alike = |condition: &Condition| {
        let tick = reader.hours().map_or(Tick::END, |hours| Tick::on_the_clock(hours, secret.time));
        let [known, truth] = [reader.audience_of(Layer::Table), reader]
            .map(|side| holds(side, side.course(), condition, tick));
        known == truth || matches!(condition, Condition::Happened(_))
    };
    let is_public = |condition: &&Condition| match condition {
        _ if !is_seen_alike(condition) => false,
        Condition::Happened(name) => {
            let known = reader.audience_of(Layer::Table).course().event_called(name);
            known
                .zip(reader.course().event_called(name))
                .is_some_and(|(known, truth)| known.outcome == truth.outcome)
        }
        other => other.cards().all(|card| shown(card).is_some()),
    };
    let conditions = |all: &[Condition]| {
        all.iter().filter(|one| with_causes && is_public(one)).cloned().collect()
    };
    let cards =
        |all: &[CardId]| all.iter().copied().filter(|card| shown(*card).is_some()).collect();
    let at = secret.at.and_then(&shown);
    let is_free =
        |name: &String| reader.audience_of(Layer::Table).course().event_called(name).is_none();
    let is_named = |doer: CardId| {
        let words = reader.line(id.card, id.line()).map_or("", |line| &line.text);
        doer == id.card || reader.name_of(doer).is_some_and(|name| is_named_in(words, name))
    };
    let mut causes = Causes {
        names: all
            .names
            .last()
            .into_iter()
            .filter(|name| with_causes && is_free(name))
            .cloned()
            .collect(),
        by: all.by.filter(|doer| shown(*doer).is_some() && (with_causes || is_named(*doer))),
        only_if: conditions(&all.only_if),
        unless: conditions(&all.unless),
        kills: cards(&all.kills),
        hurts: cards(&all.hurts),
        moves: if at.is_some() { cards(&all.moves) } else { Vec::new() },
    };
    // A victim whom only a secret brings there would be worked out to be safe on later nights.
    let has_a_victim_brought = sighting(act, id, &shown).is_some_and(|seen| !seen.there.is_empty());
    let is_veiled = has_a_victim_brought
        || causes.conditions().count() < all.conditions().count()
        || causes.by != all.by
        || (secret.at.is_some() && at.is_none() && all.affected().next().is_some());
    let keeps_more = is_veiled || causes != *all;
    causes.cards_mut().for_each(|card| *card = shown(*card).unwrap_or(*card));
    let Possibility { time, once, since, .. } = *secret;
    let turned = secret.turned.clone();
    let causes = causes.into();
    let order = act.next_number::<Possibility>(());
    (
        Possibility {
            at,
            time,
            once,
            since,
            turned,
            causes,
            order,
            is_veiled,
            said: secret.said.clone(),
            ..Possibility::default()
        },
        keeps_more,
    )
}

/// Tonight's, if by the GM's reckoning the event happens. Showing an event must not change what it did.
pub(super) fn sighting(
    act: &ActContext,
    id: EventId,
    shown: impl Fn(CardId) -> Option<CardId>,
) -> Option<Sighting> {
    let reader = act.actor_view;
    let public = act.actor_view.audience_of(Layer::Table).course();
    let event = reader.course().event(id).filter(|one| one.outcome == EventOutcome::Happens)?;
    let tick = Tick::on_the_clock(reader.hours()?, event.time);
    let at = event.at.and_then(&shown);
    let mut sighting =
        Sighting { iteration: reader.iteration(), there: Vec::new(), gone: Vec::new() };
    for victim in event.causes.kills.iter().chain(&event.causes.hurts) {
        let Some(known) = shown(*victim) else { continue };
        let is_met =
            [&event.killed, &event.hurt, &event.confronted].iter().any(|met| met.contains(victim));
        let seems_away =
            at.zip(public.outermost(known, tick)).is_some_and(|(at, spot)| spot != Spot::At(at));
        let is_moved = at.is_some() && event.causes.moves.contains(victim);
        match (is_met, seems_away && !is_moved) {
            (true, true) => sighting.there.push(known),
            (false, false) if public.death(known, tick).is_none() => sighting.gone.push(known),
            _ => {}
        }
    }
    Some(sighting)
}
