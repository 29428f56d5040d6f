//! What a PC can do where they stand, on a hard night.

use crate::language::Viewpoint;
use crate::view::rolls::chooses_for;
use crate::view::waiting::matter;
use crate::words::{
    CardWords, OccurrenceWords, aside, begun, earned, face_or_flee, for_pc, listed, ready, walk_to,
    way_to_face, words,
};
use garou_protocol::{Offer, Pending};
use garou_rules::model::{
    Band, CardId, CardLine, Death, EventOutcome, Hours, Kind, Preparation, Problem, Tick, Time,
    Watch,
};
use garou_rules::queries::{
    CardQueries, CardRef, HardNightQueries, MysteryQueries, NightQueries, ProblemQueries,
    RoadQueries,
};
use garou_rules::table::Reader;

fn own_pcs(reader: Reader, viewpoint: Viewpoint) -> Vec<CardId> {
    let mut pcs = reader.living_pcs();
    pcs.retain(|pc| reader.player_of(*pc) == Some(viewpoint.seat));
    pcs.sort_by_key(|pc| !reader.hindmost().contains(pc));
    pcs
}

/// Nobody has looked into it tonight, and it has not run dry on an earlier night.
fn is_fresh(reader: Reader, tonight: &Watch, card: CardId) -> bool {
    let is_dry = reader.table.all::<Watch>().any(|(.., night)| night.dry.contains(&card));
    !is_dry
        && !tonight.yielded.contains(&card)
        && tonight.searches.iter().all(|one| one.card != card)
}

/// A suspect, or a place that is spoken of on the card of a monster that is still masked.
fn is_a_lead(reader: Reader, card: CardRef) -> bool {
    reader.suspects().iter().filter(|(_, people)| people.len() > 1).any(|(monster, people)| {
        let mut lines = reader.table.under::<CardLine>(*monster);
        people.contains(&card.id)
            || (card.kind() == Kind::Place
                && lines.any(|(_, line)| line.text.contains(card.name())))
    })
}

/// What can be done here, then the leads elsewhere, and last the bystanders, who seldom know anything.
fn things_to_do(
    reader: Reader,
    hours: &Hours,
    pc: CardId,
    (time, here): (Time, CardId),
) -> Vec<Offer> {
    let course = reader.course();
    let watch = reader.watch();
    let mut offers = Vec::new();
    let is_open = |id, problem: &Problem| {
        problem.is_the_packs
            && problem.against.is_none()
            && problem.at.is_none_or(|at| at == here)
            && reader.is_listed(id, problem)
            && course.meetings(id, Tick::END).next().is_none()
    };
    let still_matters = |id| {
        course.events.iter().any(|event| {
            hours.minutes(event.time, time) == 0
                && !matches!(event.outcome, EventOutcome::Prevented(_))
                && event.causes.remedies().any(|one| one == id)
        })
    };
    let problems = reader
        .table
        .all::<Problem>()
        .filter(|(id, (), problem)| is_open(*id, problem) && still_matters(*id));
    for (id, ..) in problems.filter(|_| time == reader.time(hours)) {
        let edges = reader.edges(pc, Some(id));
        let has_won = reader.lock(id).is_some_and(|lock| lock.attempt.band >= Band::Acceptable);
        let way = way_to_face(reader, pc, id);
        if !edges.has_had_time
            && edges.die() < Preparation::WellPrepared
            && !(has_won && way.is_some())
        {
            offers.push(for_pc(reader, pc, "prepare, for a bigger die", "prepare"));
        }
        offers.extend(way);
    }
    offers.dedup();

    let is_fresh = |card| is_fresh(reader, &watch, card);
    let mut near =
        Vec::from_iter(reader.cards().filter(|card| {
            reader.sought_at(card.id, time) == Some(here) && !reader.is_dead(card.id)
        }));
    near.sort_by_key(|card| card.kind() == Kind::Thing);
    let mut bystanders = Vec::new();
    for card in near {
        let called = card.name();
        let is_lying = course.stay(card.id, Tick::END).is_some_and(|stay| stay.spot.card() == here);
        let list = if card.kind() == Kind::Thing || is_a_lead(reader, card) {
            &mut offers
        } else {
            &mut bystanders
        };
        list.extend(match card.kind() {
            Kind::Thing if is_lying => Some(ready(
                format!("take {called}"),
                format!("give {called}: {}", reader.card_name(pc)),
            )),
            Kind::Place if is_fresh(card.id) => Some(for_pc(
                reader,
                pc,
                format!("search {called}"),
                &format!("investigate {called}"),
            )),
            Kind::Npc | Kind::Family if is_fresh(card.id) => Some(for_pc(
                reader,
                pc,
                format!("question {called}"),
                &format!("investigate {called}"),
            )),
            _ => None,
        });
    }
    let mut all = [offers, leads(reader, pc, (time, here)), bystanders].concat();
    if all.is_empty() {
        all.push(for_pc(reader, pc, "wait until dawn", &format!("wait {}", hours.dawn)));
    }
    all
}

/// Where there is something to do, soonest first: a killing that the table knows of, then the nearest
/// suspects, and the places that are spoken of on a monster's card.
fn leads(reader: Reader, pc: CardId, (time, here): (Time, CardId)) -> Vec<Offer> {
    const MOST: usize = 4;
    let Some(hours) = reader.hours() else {
        return Vec::new();
    };
    let ways = reader.ways();
    let watch = reader.watch();
    let found = reader.table.all::<Death>().filter(|(card, ..)| {
        reader.card(*card).is_some_and(|card| card.is_among(&[Kind::Npc, Kind::Family]))
    });
    let is_stopped = |when: Time, at: CardId| {
        reader.course().events.iter().any(|one| {
            (one.time, one.at) == (when, Some(at))
                && matches!(one.outcome, EventOutcome::Prevented(_))
        })
    };
    let seen = reader
        .course()
        .events
        .iter()
        .filter(|one| !one.causes.kills.is_empty())
        .filter_map(|one| Some((one.time, one.at?)));
    let mut killings = Vec::from_iter(
        found
            .filter_map(|(.., death)| Some((death.time, death.at?)))
            .chain(seen)
            .chain(reader.table.all::<Watch>().flat_map(|(.., night)| night.screams.clone())),
    );
    killings.retain(|(when, at)| {
        !is_stopped(*when, *at)
            && ways.minutes(here, *at).is_some_and(|walk| walk <= hours.minutes(time, *when))
            && hours.minutes(time, *when) > 0
    });
    let next =
        killings.into_iter().min_by_key(|(when, _)| hours.minute_index(*when)).map(|(when, at)| {
            match at == here {
                true => {
                    for_pc(reader, pc, format!("lie in wait until {when}"), &format!("wait {when}"))
                }
                false => {
                    let walk = walk_to(reader, pc, at);
                    Offer { label: format!("{}, for {when}", walk.label), ..walk }
                }
            }
        });
    let cards =
        reader.cards().filter(|card| is_a_lead(reader, *card) && is_fresh(reader, &watch, card.id));
    let mut far = Vec::from_iter(cards.filter_map(|card| {
        Some((ways.minutes(here, reader.sought_at(card.id, time)?).filter(|walk| *walk > 0)?, card))
    }));
    far.retain(|(walk, _)| *walk < hours.minutes(time, hours.dawn));
    far.sort_by_key(|(walk, _)| *walk);
    let visit = |(walk, card): (u32, CardRef)| {
        let action = if card.kind() == Kind::Place { "search" } else { "question" };
        for_pc(
            reader,
            pc,
            format!("go and {action} {} ({walk} min)", card.name()),
            &format!("investigate {} go=yes", card.name()),
        )
    };
    next.into_iter().chain(far.into_iter().take(MOST).map(visit)).collect()
}

pub fn moves(reader: Reader, viewpoint: Viewpoint, hours: &Hours) -> Vec<Offer> {
    let notebook = ready("open the notebook", "notebook");
    if reader.night_is_over(hours) || reader.pcs().next().is_none() {
        return vec![notebook, ready("ask for a hint", "hint")];
    }
    let Some((pc, footing)) =
        own_pcs(reader, viewpoint).first().and_then(|pc| Some((*pc, reader.footing(*pc)?)))
    else {
        return vec![notebook, ready("run the night out", "daybreak")];
    };
    if reader.fatal_roll(viewpoint.pack, pc).is_some() {
        return vec![ready("keep it, and die", format!("keep for={}", reader.card_name(pc)))];
    }
    if reader.peril_of(pc).is_some() {
        return face_or_flee(reader, pc);
    }
    if footing.0 == hours.dawn {
        return vec![notebook, ready("run the night out", "daybreak")];
    }
    let mut offers = things_to_do(reader, hours, pc, footing);
    let is_early = reader.iteration().previous().is_some() && reader.time(hours) == hours.nightfall;
    offers.push(begun("go somewhere", "go "));
    offers.extend(is_early.then(|| ready("do as last night", "same all")));
    offers.push(for_pc(reader, pc, "wait half an hour", "wait +30"));

    offers.extend([
        notebook,
        ready("ask for a hint", "hint"),
        ready("run the night out", "daybreak"),
    ]);
    offers
}

/// An attack waits for those whom it has met. So does the clock, for whoever keeps the others waiting.
pub fn matters(reader: Reader, viewpoint: Viewpoint) -> Vec<Pending> {
    let Some(hours) =
        reader.hours().filter(|hours| reader.is_hard_night() && !reader.night_is_over(hours))
    else {
        return Vec::new();
    };
    let hindmost = reader.hindmost();
    let version = u64::from(hours.minute_index(reader.time(hours)));
    let describe = |pc: CardId| {
        let (time, here) = reader.footing(pc)?;
        let one = if let Some(peril) = reader.peril_of(pc) {
            let text = words![
                reader.card_span(pc),
                " meets ",
                reader.course().event(peril.event)?.titled(reader)
            ];
            let details = vec![words![aside(earned(reader, pc, peril.problems.first().copied()))]];
            Pending {
                offers: face_or_flee(reader, pc),
                details,
                ..matter("peril", pc, version, text)
            }
        } else if !hindmost.contains(&pc) {
            let others = listed(hindmost.iter().map(|other| reader.card_name(*other)), "and");
            let text = words![
                reader.card_span(pc),
                format!(" is ahead, at {time}, and waits for {others}")
            ];
            let is_held = hindmost.iter().any(|other| reader.peril_of(*other).is_some());
            let offers =
                Vec::from_iter((!is_held).then(|| {
                    ready(format!("let the clock run to {time}"), format!("time {time}"))
                }));
            Pending { offers, ..matter("ahead", pc, version, text) }
        } else if hindmost.len() < reader.living_pcs().len()
            && reader.fatal_roll(viewpoint.pack, pc).is_none()
        {
            let text = words![
                "The others wait for ",
                reader.card_span(pc),
                ", at ",
                reader.card_span(here)
            ];
            let offers =
                [begun("go somewhere", "go "), for_pc(reader, pc, "wait half an hour", "wait +30")];
            Pending {
                offers: [things_to_do(reader, hours, pc, (time, here)), offers.into()].concat(),
                ..matter("turn", pc, version, text)
            }
        } else {
            return None;
        };
        Some(Pending { card: Some(pc.to_string()), may_put_away: false, ..one })
    };
    let own = own_pcs(reader, viewpoint);
    let left =
        hindmost.iter().filter(|pc| !own.contains(pc) && chooses_for(reader, viewpoint, **pc));
    let left = left.filter_map(|pc| for_somebody_away(reader, viewpoint, *pc, version));
    own.iter().copied().filter_map(describe).chain(left).collect()
}

/// Anybody may decide for a PC whose player has gone, since the clock would wait for ever.
fn for_somebody_away(
    reader: Reader,
    viewpoint: Viewpoint,
    pc: CardId,
    version: u64,
) -> Option<Pending> {
    let called = reader.card_name(pc);
    let (plight, offers) = if reader.fatal_roll(viewpoint.pack, pc).is_some() {
        (
            "'s life hangs on a roll",
            vec![ready(format!("keep it: {called} dies"), format!("keep for={called}"))],
        )
    } else {
        reader.peril_of(pc)?;
        (" is under attack", face_or_flee(reader, pc))
    };
    let text = words![reader.card_span(pc), plight, ", and their player is away"];
    Some(Pending {
        offers,
        card: Some(pc.to_string()),
        may_put_away: false,
        ..matter("peril", pc, version, text)
    })
}
