//! What a PC can do where they stand, on a hard night.

use crate::language::Viewpoint;
use crate::view::rolls::chooses_for;
use crate::view::waiting::matter;
use crate::words::{
    CardWords, OccurrenceWords, aside, begun, earned, face_or_flee, for_pc, listed, ready, walk_to,
    way_to_face, words,
};
use garou_protocol::{Matter, Offer};
use garou_rules::model::{
    Band, CardId, CardLine, Death, Hours, Kind, Preparation, Problem, Tick, Time, Upshot, Watch,
};
use garou_rules::queries::{
    CardQueries, CardRef, HardNightQueries, MysteryQueries, NightQueries, ProblemQueries,
    RoadQueries,
};
use garou_rules::table::Reader;

fn own_pcs(see: Reader, viewpoint: Viewpoint) -> Vec<CardId> {
    let mut pcs = see.living_pcs();
    pcs.retain(|pc| see.player_of(*pc) == Some(viewpoint.seat));
    pcs.sort_by_key(|pc| !see.hindmost().contains(pc));
    pcs
}

/// Nobody has looked into it tonight, and it has not run dry on an earlier night.
fn is_fresh(see: Reader, tonight: &Watch, card: CardId) -> bool {
    let is_dry = see.table.all::<Watch>().any(|(.., night)| night.dry.contains(&card));
    !is_dry
        && !tonight.yielded.contains(&card)
        && tonight.searches.iter().all(|one| one.card != card)
}

/// A suspect, or a place that is spoken of on the card of a monster that is still masked.
fn is_a_lead(see: Reader, card: CardRef) -> bool {
    see.suspects().iter().filter(|(_, people)| people.len() > 1).any(|(monster, people)| {
        let mut lines = see.table.under::<CardLine>(*monster);
        people.contains(&card.id)
            || (card.kind() == Kind::Place
                && lines.any(|(_, line)| line.text.contains(card.name())))
    })
}

/// What can be done here, then the leads elsewhere, and last the bystanders, who seldom know anything.
fn things_to_do(
    see: Reader,
    hours: &Hours,
    pc: CardId,
    (time, here): (Time, CardId),
) -> Vec<Offer> {
    let (course, watch, mut offers) = (see.course(), see.watch(), Vec::new());
    let is_open = |id, problem: &Problem| {
        problem.is_the_packs
            && problem.against.is_none()
            && problem.at.is_none_or(|at| at == here)
            && see.is_listed(id, problem)
            && course.meetings(id, Tick::END).next().is_none()
    };
    let still_matters = |id| {
        course.events.iter().any(|event| {
            hours.minutes(event.time, time) == 0
                && !matches!(event.upshot, Upshot::Prevented(_))
                && event.causes.remedies().any(|one| one == id)
        })
    };
    let problems = see
        .table
        .all::<Problem>()
        .filter(|(id, (), problem)| is_open(*id, problem) && still_matters(*id));
    for (id, ..) in problems.filter(|_| time == see.time(hours)) {
        let (edges, has_won) = (
            see.edges(pc, Some(id)),
            see.lock(id).is_some_and(|lock| lock.attempt.band >= Band::Acceptable),
        );
        let way = way_to_face(see, pc, id);
        if !edges.has_had_time
            && edges.die() < Preparation::WellPrepared
            && !(has_won && way.is_some())
        {
            offers.push(for_pc(see, pc, "prepare, for a bigger die", "prepare"));
        }
        offers.extend(way);
    }
    offers.dedup();

    let is_fresh = |card| is_fresh(see, &watch, card);
    let mut near = Vec::from_iter(
        see.cards()
            .filter(|card| see.sought_at(card.id, time) == Some(here) && !see.is_dead(card.id)),
    );
    near.sort_by_key(|card| card.kind() == Kind::Thing);
    let mut bystanders = Vec::new();
    for card in near {
        let (called, is_lying) = (
            card.name(),
            course.stay(card.id, Tick::END).is_some_and(|stay| stay.spot.card() == here),
        );
        let list = if card.kind() == Kind::Thing || is_a_lead(see, card) {
            &mut offers
        } else {
            &mut bystanders
        };
        list.extend(match card.kind() {
            Kind::Thing if is_lying => Some(ready(
                format!("take {called}"),
                format!("give {called}: {}", see.card_name(pc)),
            )),
            Kind::Place if is_fresh(card.id) => {
                Some(for_pc(see, pc, format!("search {called}"), &format!("investigate {called}")))
            }
            Kind::Npc | Kind::Family if is_fresh(card.id) => Some(for_pc(
                see,
                pc,
                format!("question {called}"),
                &format!("investigate {called}"),
            )),
            _ => None,
        });
    }
    let mut all = [offers, leads(see, pc, (time, here)), bystanders].concat();
    if all.is_empty() {
        all.push(for_pc(see, pc, "wait until dawn", &format!("wait {}", hours.dawn)));
    }
    all
}

/// Where there is something to do, soonest first: a killing that the table knows of, then the nearest
/// suspects, and the places that are spoken of on a monster's card.
fn leads(see: Reader, pc: CardId, (time, here): (Time, CardId)) -> Vec<Offer> {
    const MOST: usize = 4;
    let (Some(hours), ways, watch) = (see.hours(), see.ways(), see.watch()) else {
        return Vec::new();
    };
    let found = see.table.all::<Death>().filter(|(card, ..)| {
        see.card(*card).is_some_and(|card| card.is_among(&[Kind::Npc, Kind::Family]))
    });
    let is_stopped = |when: Time, at: CardId| {
        see.course().events.iter().any(|one| {
            (one.time, one.at) == (when, Some(at)) && matches!(one.upshot, Upshot::Prevented(_))
        })
    };
    let seen = see
        .course()
        .events
        .iter()
        .filter(|one| !one.causes.kills.is_empty())
        .filter_map(|one| Some((one.time, one.at?)));
    let mut killings = Vec::from_iter(
        found
            .filter_map(|(.., death)| Some((death.time, death.at?)))
            .chain(seen)
            .chain(see.table.all::<Watch>().flat_map(|(.., night)| night.screams.clone())),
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
                    for_pc(see, pc, format!("lie in wait until {when}"), &format!("wait {when}"))
                }
                false => {
                    let walk = walk_to(see, pc, at);
                    Offer { label: format!("{}, for {when}", walk.label), ..walk }
                }
            }
        });
    let cards = see.cards().filter(|card| is_a_lead(see, *card) && is_fresh(see, &watch, card.id));
    let mut far = Vec::from_iter(cards.filter_map(|card| {
        Some((ways.minutes(here, see.sought_at(card.id, time)?).filter(|walk| *walk > 0)?, card))
    }));
    far.retain(|(walk, _)| *walk < hours.minutes(time, hours.dawn));
    far.sort_by_key(|(walk, _)| *walk);
    let visit = |(walk, card): (u32, CardRef)| {
        let deed = if card.kind() == Kind::Place { "search" } else { "question" };
        for_pc(
            see,
            pc,
            format!("go and {deed} {} ({walk} min)", card.name()),
            &format!("investigate {} go=yes", card.name()),
        )
    };
    next.into_iter().chain(far.into_iter().take(MOST).map(visit)).collect()
}

pub fn moves(see: Reader, viewpoint: Viewpoint, hours: &Hours) -> Vec<Offer> {
    let notebook = ready("open the notebook", "notebook");
    if see.night_is_over(hours) || see.pcs().next().is_none() {
        return vec![notebook, ready("ask for a hint", "hint")];
    }
    let Some((pc, footing)) =
        own_pcs(see, viewpoint).first().and_then(|pc| Some((*pc, see.footing(*pc)?)))
    else {
        return vec![notebook, ready("run the night out", "daybreak")];
    };
    if see.fatal_roll(viewpoint.pack, pc).is_some() {
        return vec![ready("keep it, and die", format!("keep for={}", see.card_name(pc)))];
    }
    if see.peril_of(pc).is_some() {
        return face_or_flee(see, pc);
    }
    if footing.0 == hours.dawn {
        return vec![notebook, ready("run the night out", "daybreak")];
    }
    let mut offers = things_to_do(see, hours, pc, footing);
    let is_early = see.iteration().previous().is_some() && see.time(hours) == hours.nightfall;
    offers.push(begun("go somewhere", "go "));
    offers.extend(is_early.then(|| ready("do as last night", "same all")));
    offers.push(for_pc(see, pc, "wait half an hour", "wait +30"));

    offers.extend([
        notebook,
        ready("ask for a hint", "hint"),
        ready("run the night out", "daybreak"),
    ]);
    offers
}

/// An attack waits for those whom it has met. So does the clock, for whoever keeps the others waiting.
pub fn matters(see: Reader, viewpoint: Viewpoint) -> Vec<Matter> {
    let Some(hours) = see.hours().filter(|hours| see.is_hard_night() && !see.night_is_over(hours))
    else {
        return Vec::new();
    };
    let (hindmost, version) = (see.hindmost(), u64::from(hours.minute_index(see.time(hours))));
    let describe = |pc: CardId| {
        let (time, here) = see.footing(pc)?;
        let one = if let Some(peril) = see.peril_of(pc) {
            let text =
                words![see.card_span(pc), " meets ", see.course().event(peril.event)?.titled(see)];
            let details = vec![words![aside(earned(see, pc, peril.problems.first().copied()))]];
            Matter { offers: face_or_flee(see, pc), details, ..matter("peril", pc, version, text) }
        } else if !hindmost.contains(&pc) {
            let others = listed(hindmost.iter().map(|other| see.card_name(*other)), "and");
            let text =
                words![see.card_span(pc), format!(" is ahead, at {time}, and waits for {others}")];
            let is_held = hindmost.iter().any(|other| see.peril_of(*other).is_some());
            let offers =
                Vec::from_iter((!is_held).then(|| {
                    ready(format!("let the clock run to {time}"), format!("time {time}"))
                }));
            Matter { offers, ..matter("ahead", pc, version, text) }
        } else if hindmost.len() < see.living_pcs().len()
            && see.fatal_roll(viewpoint.pack, pc).is_none()
        {
            let text =
                words!["The others wait for ", see.card_span(pc), ", at ", see.card_span(here)];
            let offers =
                [begun("go somewhere", "go "), for_pc(see, pc, "wait half an hour", "wait +30")];
            Matter {
                offers: [things_to_do(see, hours, pc, (time, here)), offers.into()].concat(),
                ..matter("turn", pc, version, text)
            }
        } else {
            return None;
        };
        Some(Matter { card: Some(pc.to_string()), may_put_away: false, ..one })
    };
    let own = own_pcs(see, viewpoint);
    let left = hindmost.iter().filter(|pc| !own.contains(pc) && chooses_for(see, viewpoint, **pc));
    let left = left.filter_map(|pc| for_somebody_away(see, viewpoint, *pc, version));
    own.iter().copied().filter_map(describe).chain(left).collect()
}

/// Anybody may decide for a PC whose player has gone, since the clock would wait for ever.
fn for_somebody_away(
    see: Reader,
    viewpoint: Viewpoint,
    pc: CardId,
    version: u64,
) -> Option<Matter> {
    let called = see.card_name(pc);
    let (plight, offers) = if see.fatal_roll(viewpoint.pack, pc).is_some() {
        (
            "'s life hangs on a roll",
            vec![ready(format!("keep it: {called} dies"), format!("keep for={called}"))],
        )
    } else {
        see.peril_of(pc)?;
        (" is under attack", face_or_flee(see, pc))
    };
    let text = words![see.card_span(pc), plight, ", and their player is away"];
    Some(Matter {
        offers,
        card: Some(pc.to_string()),
        may_put_away: false,
        ..matter("peril", pc, version, text)
    })
}
