//! What follows every act behind the screen. It reads both sides, writes only behind it, and cannot
//! refuse, so nothing that a player hears depends on it.

use crate::ending::keep_behind_the_screen;
use crate::model::{Beat, Card, CardId, Clock, Death, Happened, Hours, Layer, Night, Source, Time};
use crate::names::fold;
use crate::pack::Pack;
use crate::queries::{Danger, NightQueries, SeatQueries, pcs_in_danger};
use crate::table::{Change, Draft, Part, Reader, Records};

/// Something for the GM to know.
#[derive(Debug, PartialEq)]
pub enum Followup {
    /// A struck card's secrets are kept, on a hidden card with its id.
    SecretsKept(CardId, String),
    /// A public card now has the name of a hidden one.
    Namesake(CardId),
    /// One card dies behind the screen, because the other is its werewolf or its human.
    DiesToo(CardId, CardId),
    /// The clock has moved on from this time, or a night has begun.
    TimePassed(Option<Time>),
    /// A PC's own clock has run into a secret danger, which did not stop it.
    WalksInto(Danger),
}

/// What follows from an act's changes, which `reader` already holds.
pub fn after(reader: Reader, pack: &Pack, changes: &[Change]) -> (Draft, Vec<Followup>) {
    let mut draft = Draft::default();
    let mut followups = Vec::new();
    let Some(screen) = reader.screen() else { return (draft, followups) };
    if reader.gm().is_none() {
        return (draft, followups);
    }

    for change in changes.iter().filter(|change| change.layer == Layer::Table) {
        let card = CardId::unpack(change.key.major);
        if let Some((before, after)) = change.of::<Card>() {
            followups.extend(card_changed(screen, card, before, after, &mut draft));
        }
        if let Some((before, after)) = change.of::<Night>() {
            let before = before.cloned().unwrap_or_default();
            let after = after.cloned().unwrap_or_default();
            keep_behind_the_screen(reader, &before, &after, &mut draft);
        }
        if let Some((None, Some(beat))) = change.of::<Beat>() {
            followups.extend(secret_danger(reader, beat).map(Followup::WalksInto));
        }
        if let Some((None, Some(_))) = change.of::<Death>() {
            followups
                .extend(secret_halves(reader, card).map(|other| Followup::DiesToo(other, card)));
        }
        if let Some(hours) = &pack.night {
            followups.extend(time_passed(hours, change));
        }
    }
    (draft, followups)
}

/// Those who die with a card, as its werewolf or its human, unknown to the table.
fn secret_halves(reader: Reader<'_>, card: CardId) -> impl Iterator<Item = CardId> {
    let public = reader.audience_of(Layer::Table).course();
    let halves = reader
        .course()
        .deaths
        .iter()
        .filter(move |(_, demise)| demise.source == Source::OtherHalf(card));
    halves.map(|(other, _)| *other).filter(|other| !public.deaths.contains_key(other))
}

fn time_passed(hours: &Hours, change: &Change) -> Option<Followup> {
    if let Some((before, _)) = change.of::<Clock>() {
        let since = before.map_or(hours.nightfall, |clock| clock.time);
        return Some(Followup::TimePassed(Some(since)));
    }
    let (before, after) = change.of::<Night>()?;
    let is_a_new_night = after?.iteration > before.cloned().unwrap_or_default().iteration;
    is_a_new_night.then_some(Followup::TimePassed(None))
}

/// The first that a walk or a wait has brought its PC to, ahead of the table's clock.
fn secret_danger(reader: Reader, beat: &Beat) -> Option<Danger> {
    let hours = reader.hours()?;
    let since = match beat.what {
        Happened::Walked { .. } => beat.time,
        Happened::Waited => reader.time(hours),
        _ => return None,
    };
    let public = reader.audience_of(Layer::Table).course();
    let event = reader.course().events.iter().find(|event| {
        hours.minutes(reader.time(hours), event.time) > 0
            && hours.minutes(event.time, since) == 0
            && hours.minutes(beat.time, event.time) == 0
            && pcs_in_danger(reader, reader.course(), event).contains(&beat.who)
            && public.event(event.id).is_none_or(|known| !known.ends_like(event))
    })?;
    Some(Danger { event: event.id, time: event.time, pc: beat.who })
}

/// Keeps the secrets of a public card that is struck, and gives them back when it returns.
fn card_changed(
    screen: &Records,
    id: CardId,
    before: Option<&Card>,
    after: Option<&Card>,
    draft: &mut Draft,
) -> Option<Followup> {
    let has_namesake =
        |card: &Card| screen.named::<Card>(&fold(&card.name)).any(|other| other != id);
    match (before, after) {
        (Some(card), None) if screen.involving(id).next().is_some() => {
            let name = if has_namesake(card) {
                format!("{} (struck {id})", card.name)
            } else {
                card.name.clone()
            };
            draft.put(Layer::Screen, id, (), Card { name: name.clone(), ..card.clone() });
            Some(Followup::SecretsKept(id, name))
        }
        (_, Some(card)) => {
            draft.remove::<Card>(Layer::Screen, id, ());
            has_namesake(card).then_some(Followup::Namesake(id))
        }
        _ => None,
    }
}
