//! Revealing an event shows its text, time, place and victims. What brings it about stays behind the
//! screen, unless the GM shows that too.

use crate::act::ActContext;
use crate::model::{CardId, Causes, Condition, EventId, Iteration, Layer, Possibility, Upshot};
use crate::queries::NightQueries;

/// What the table gets of a secret event, and whether the screen must keep the rest. `shown` gives a
/// card's id on the table, if it is there.
pub(super) fn public_half(
    act: &mut ActContext,
    secret: &Possibility,
    with_causes: bool,
    shown: impl Fn(CardId) -> Option<CardId>,
) -> (Possibility, bool) {
    let (see, all) = (act.actor_view, &*secret.causes);
    let is_public = |condition: &&Condition| match condition {
        Condition::Happened(name) => {
            see.audience_of(Layer::Table).course().event_called(name).is_some()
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
        |name: &String| see.audience_of(Layer::Table).course().event_called(name).is_none();
    let mut causes = Causes {
        names: all
            .names
            .last()
            .into_iter()
            .filter(|name| with_causes && is_free(name))
            .cloned()
            .collect(),
        by: all.by.filter(|doer| shown(*doer).is_some()),
        only_if: conditions(&all.only_if),
        unless: conditions(&all.unless),
        kills: cards(&all.kills),
        hurts: cards(&all.hurts),
        moves: if at.is_some() { cards(&all.moves) } else { Vec::new() },
    };
    let is_veiled = causes.conditions().count() < all.conditions().count()
        || causes.by != all.by
        || (secret.at.is_some() && at.is_none() && all.affected().next().is_some());
    let keeps_more = is_veiled || causes != *all;
    causes.cards_mut().for_each(|card| *card = shown(*card).unwrap_or(*card));
    let Possibility { time, once, since, .. } = *secret;
    let (turned, causes, order) =
        (secret.turned.clone(), causes.into(), act.next_number::<Possibility>(()));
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
            ..Possibility::default()
        },
        keeps_more,
    )
}

/// Tonight, if by the GM's reckoning the event happens in it.
pub(super) fn night_seen(act: &ActContext, event: EventId) -> Option<Iteration> {
    let see = act.actor_view;
    see.course().event(event).filter(|one| one.upshot == Upshot::Happens).map(|_| see.iteration())
}
