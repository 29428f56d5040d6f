//! With no GM, a pack's secrets lie under the seal. Two things let them out, for everybody at once:
//! investigating, and the clock reaching what secretly happens. A preview looks at neither.

use super::opening::{CameOut, Opening};
use super::under_the_seal;
use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Ruling};
use crate::model::{
    CardId, CardLine, Deal, EventId, Hours, Identity, Inquiry, Iteration, Lead, Night, Possibility,
    Rule, Time,
};
use crate::queries::{NightQueries, SeatQueries};
use crate::table::Reader;

pub struct Investigate {
    pub card: CardId,
}

#[derive(Debug)]
pub enum Finding {
    /// The GM says what turns up.
    ForTheGm,
    Nothing,
    Clue {
        text: String,
        has_more: bool,
        is_suspect: bool,
        came_out: Vec<CameOut>,
    },
}

#[derive(Debug, PartialEq)]
pub enum NoTimeForClues {
    EverybodyIsDead,
    /// A night has time for one clue about a suspect, and it was about this one.
    SpentOn(CardId),
}

impl Command for Investigate {
    type Outcome = Finding;
    type Objection = NoTimeForClues;
    const IS_SAYING_SO: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let card = act.card(self.card, &[])?.id;
        let reader = act.actor_view;
        if let Some(gm) = reader.gm() {
            if gm != act.seat {
                put_to_the_gm(act, card);
            }
            return Ok(Finding::ForTheGm);
        }
        require_time_for(reader, card).map_err(Own)?;
        let Some(mut opening) = under_the_seal(act)?.map(Opening::of) else {
            return Ok(Finding::Nothing);
        };
        let seal = opening.seal;
        let sealed = opening.sealed_id(card);
        let mut clues = seal.under::<CardLine>(sealed).filter(|(number, _)| {
            seal.get::<Possibility>(sealed, *number)
                .is_none_or(|happens| happens.since == Iteration::PROLOGUE)
        });
        let is_suspect = is_suspect(reader, card);
        // A town that was written for a hard night has its confessions last.
        let typed = if act.pack.is_hard() { opening.clues_on(card).next() } else { None };
        let text = match (clues.next(), typed) {
            (Some((number, line)), None) => {
                opening.bring_line(act, sealed, number, "investigating")?;
                &line.text
            }
            (_, Some((number, clue))) => {
                opening.bring_clue(act, number, clue)?;
                &clue.text
            }
            (None, None) => return Ok(Finding::Nothing),
        };
        if is_suspect {
            act.put(reader.iteration(), (), Lead { suspect: card });
        }
        Ok(Finding::Clue {
            text: text.clone(),
            has_more: clues.next().is_some(),
            is_suspect,
            came_out: opening.came_out,
        })
    }
}

fn put_to_the_gm(act: &mut ActContext, card: CardId) {
    let table = act.actor_view.table;
    let tonight = act.actor_view.iteration();
    let earlier = table.get::<Inquiry>(tonight, card).map_or(0, |inquiry| inquiry.number);
    let public_lines = table.under::<CardLine>(card).count();
    act.put(tonight, card, Inquiry { by: act.seat, number: earlier + 1, public_lines });
}

pub(super) fn is_suspect(reader: Reader, person: CardId) -> bool {
    let table = reader.table;
    table.all::<Deal>().any(|(wolf, (), deal)| {
        deal.candidates.contains(&person) && table.get::<Identity>(wolf, ()).is_none()
    })
}

/// A suspect's secret may give the game away, so a night has time for one. The table alone decides.
fn require_time_for(reader: Reader, card: CardId) -> Result<(), NoTimeForClues> {
    if reader.the::<Night>().sun_has_risen {
        return Ok(());
    }
    if reader.every_pc_dies() {
        return Err(NoTimeForClues::EverybodyIsDead);
    }
    if let Some(lead) = reader.table.get::<Lead>(reader.iteration(), ())
        && reader.rule(Rule::OneGuess)
        && is_suspect(reader, card)
    {
        return Err(NoTimeForClues::SpentOn(lead.suspect));
    }
    Ok(())
}

/// What the clock has let out.
#[derive(Debug, Default)]
pub struct FiredEvents {
    pub events: Vec<EventId>,
    pub came_out: Vec<CameOut>,
}

/// Puts what has secretly happened by `now` on the table, where it happens every night.
pub(crate) fn fire_due_events(
    act: &mut ActContext,
    hours: &Hours,
    now: Time,
    wanted: fn(&Possibility) -> bool,
) -> Result<FiredEvents, Denial> {
    let Ok(Some(seal)) = under_the_seal(act) else { return Ok(FiredEvents::default()) };
    let mut opening = Opening::of(seal);
    let mut events = Vec::new();
    let mut due = Vec::from_iter(seal.all::<Possibility>());
    due.retain(|(.., event)| {
        wanted(event)
            && event.since != Iteration::PROLOGUE
            && hours.minute_index(event.time) <= hours.minute_index(now)
    });
    due.sort_by_key(|(.., event)| (hours.minute_index(event.time), event.order));

    for (sealed, number, event) in due {
        if opening.would_happen(act, hours, sealed, event) {
            events.extend(opening.bring_line(act, sealed, number, "")?);
        }
    }
    Ok(FiredEvents { events, came_out: opening.came_out })
}
