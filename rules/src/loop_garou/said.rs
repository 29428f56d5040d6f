//! The events that are made from what somebody says happens.

use crate::act::{ActContext, hours};
use crate::cards::writing::write_line;
use crate::model::{
    Beat, CardId, Causes, EventId, EventOutcome, Happened, Iteration, Kind, Layer, Occurrence,
    Possibility, Said, Source, Spot, Stay, Telling, Tick, Time,
};
use crate::queries::{CardQueries, NightQueries};
use crate::table::Reader;

/// The place in tonight's order of the beat that this act writes next.
pub(super) fn telling(act: &ActContext) -> Telling {
    let night = act.actor_view.iteration();
    let after = act.newest_number::<Beat>(Layer::Table, night);
    let is_secret = act.layer() != Layer::Table;
    let secret_beat = is_secret.then(|| act.newest_number::<Beat>(act.layer(), night) + 1);
    Telling { night, after, secret_beat }
}

/// Where the table will have a card on a night when the GM reveals nothing.
fn stay_with_nothing_revealed(reader: Reader<'_>, card: CardId, tick: Tick) -> Option<&Stay> {
    let needs_revealing = |stay: &Stay| match stay.source {
        Source::Event(id) => reader.event(id).is_some_and(|event| event.is_veiled),
        _ => false,
    };
    let is_public = reader.screen().is_none();
    let mut stays = reader.course().stays.get(&card)?.iter();
    stays.rfind(|stay| stay.tick < tick && !(is_public && needs_revealing(stay)))
}

/// An event that does to somebody what this beat does, built so that it takes effect as things stand.
pub(super) fn event_for(act: &ActContext, beat: &Beat) -> Possibility {
    let reader = act.audience_view();
    let course = reader.course();
    let tick = hours(act).map_or(Tick::END, |hours| Tick::on_the_clock(hours, beat.time));
    let stay = course.stay(beat.who, tick);
    let at = beat.at.or(stay.and_then(|stay| stay.spot.reached()));
    let usual_stay = stay_with_nothing_revealed(reader, beat.who, tick);
    let mut stays = stay.into_iter().chain(usual_stay);
    let is_elsewhere = at.is_some_and(|at| stays.any(|stay| stay.spot != Spot::At(at)));
    let is_a_pc = reader.card(beat.who).is_some_and(|card| card.kind() == Kind::Pc);

    // A doer who is blamed though dead, as for a wound, is no condition of it.
    let by = beat.by.filter(|doer| course.death(*doer, tick).is_none());
    let mut causes = Causes { by, ..Causes::default() };
    match beat.what {
        Happened::Died(_) => causes.kills.push(beat.who),
        Happened::Hurt(_) | Happened::Bitten => causes.hurts.push(beat.who),
        _ => {}
    }
    if beat.what == Happened::Moved || (is_elsewhere && !is_a_pc) {
        causes.moves.push(beat.who);
    }

    let said = Said {
        is_a_bite: beat.what == Happened::Bitten,
        is_of_a_body: course.death(beat.who, tick).is_some(),
        left_at: usual_stay.filter(|stay| stay.source == Source::Act).map(|stay| stay.spot.card()),
        ..Said::default()
    };
    Possibility {
        at,
        time: beat.time,
        since: reader.iteration(),
        causes: causes.into(),
        said: Some(said.into()),
        ..Possibility::default()
    }
}

/// The words of the line that stands for a beat on its victim's card.
pub(super) fn words_for(reader: Reader, beat: &Beat) -> String {
    let place = beat.at.and_then(|place| reader.name_of(place)).unwrap_or_default();
    let is_a_thing = reader.card(beat.who).is_some_and(|card| card.kind() == Kind::Thing);
    match &beat.what {
        Happened::Died(how) | Happened::Hurt(how) => how.clone(),
        Happened::Bitten => "is bitten".into(),
        _ if is_a_thing => format!("passes to {place}"),
        _ => format!("goes to {place}"),
    }
}

/// Writes a new event on a card.
pub(super) fn add(act: &mut ActContext, card: CardId, words: &str, event: Possibility) -> EventId {
    let number = write_line(act, card, words, String::new());
    let order = act.next_number::<Possibility>(());
    act.put(card, number, Possibility { order, ..event });
    EventId { layer: act.layer(), card, number }
}

/// An event that has been told again at another minute or place is corrected, since play is right.
/// It keeps what stops it.
pub(super) fn corrected(old: &Possibility, new: Possibility) -> Possibility {
    let causes = Causes {
        by: new.causes.by.or(old.causes.by),
        moves: new.causes.moves.clone(),
        ..(*old.causes).clone()
    };
    let left_at = new.said.and_then(|said| said.left_at);
    let said = Said { left_at, ..old.said.as_deref().cloned().unwrap_or_default() };
    Possibility {
        at: new.at,
        time: new.time,
        causes: causes.into(),
        said: Some(said.into()),
        ..old.clone()
    }
}

/// Whether this is an event of the act's own layer that could be told again at `time`: one that was
/// said on an earlier night, at any time, or else just at its own.
pub(super) fn may_be_retold(act: &ActContext, event: &Occurrence, time: Time) -> bool {
    let reader = act.audience_view();
    let Some(record) = reader.event(event.id) else { return false };
    let is_movable = record.said.is_some()
        && record.since < reader.iteration()
        && record.since != Iteration::PROLOGUE
        && record.causes.names.is_empty()
        && record.causes.kills.len() + record.causes.hurts.len() <= 1;
    let is_own = event.id.layer == act.layer() || act.layer() == Layer::Table;
    is_own
        && !event.is_told
        && event.outcome != EventOutcome::Averted
        && (event.time == time || is_movable)
}
