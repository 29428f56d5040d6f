//! A nudge for a stuck table, in three steps, from nothing but what it already knows.

use crate::words::{CardWords, ProblemWords, listed};
use garou_rules::model::{
    Band, CardId, Claim, Clue, Death, EventOutcome, Kind, Opinion, Pencilled, Problem,
};
use garou_rules::queries::{
    CardQueries, FateQueries, HardNightQueries, MysteryQueries, NightQueries, ProblemQueries,
    answers, ruling_out,
};
use garou_rules::table::Reader;

/// From the gentlest to the plainest.
pub type Steps = [String; 3];

/// Something that follows from the clues, and that the notebook does not show.
fn unmarked(reader: Reader) -> Option<Steps> {
    let claims = reader.claims();
    let monsters = reader.suspects();
    let is_crossed = |monster, person| {
        reader
            .table
            .get::<Pencilled>(monster, person)
            .is_some_and(|mark| mark.opinion == Opinion::No)
    };
    if let [only] = &answers(&monsters, &claims, 2)[..] {
        let pairs = monsters.iter().zip(only).map(|((monster, _), person)| {
            format!("{} is {}", reader.card_name(*monster), reader.card_name(*person))
        });
        return monsters.iter().any(|(_, people)| people.len() > 1).then(|| [
            "You know enough to name every one that you have heard of.".into(),
            "Take one at a time. Cross off everybody who differs from it in any sign, and remember that nobody is two of them.".into(),
            format!("{}.", listed(pairs, "and")),
        ]);
    }
    monsters.iter().filter(|(_, people)| people.len() > 1).find_map(|(monster, people)| {
        let out = || {
            people
                .iter()
                .filter(|one| !is_crossed(*monster, **one))
                .filter_map(|one| Some((*one, ruling_out(&claims, *monster, *one)?)))
        };
        let (_, sign) = out().next()?;
        let called = reader.card_name(*monster);
        let cleared =
            listed(out().filter(|(_, by)| *by == sign).map(|(one, _)| reader.card_name(one)), "or");
        Some([
            format!("Two of your clues together say something about {called}."),
            format!("Look up \"{sign}\" in the notebook: what is true of {called}, and of whom?"),
            format!("{called} cannot be {cleared}. Cross them off."),
        ])
    })
}

fn unsearched(reader: Reader) -> Option<Steps> {
    let monsters = reader.suspects();
    let watch = reader.watch();
    monsters.iter().find(|(_, people)| people.len() > 1)?;
    let found =
        |card: CardId| reader.table.under::<Clue>(()).filter(|(_, clue)| clue.on == card).count();
    let is_suspect = |card: CardId| monsters.iter().any(|(_, people)| people.contains(&card));
    let has_shown = |card: CardId| {
        reader
            .table
            .under::<Clue>(())
            .any(|(_, clue)| clue.on == card && matches!(clue.claim, Some(Claim::Shows { .. })))
    };
    let mut cards = Vec::from_iter(reader.cards().filter(|card| {
        card.is_among(&[Kind::Npc, Kind::Place]) && !watch.yielded.contains(&card.id)
    }));
    cards.sort_by_key(|card| {
        (!(is_suspect(card.id) && found(card.id) < 2 || has_shown(card.id)), found(card.id))
    });
    let first = |kind| {
        listed(
            cards.iter().filter(|card| card.kind() == kind).take(3).map(|card| card.name()),
            "or",
        )
    };
    Some([
        "You do not know enough yet. A card gives up one clue a night, so go back to those that you have tried.".into(),
        "People tell you whom a sign is true of. Places, and meeting an attack, tell you which creature it is true of. You need both.".into(),
        format!("Question {}. Search {}.", first(Kind::Npc), first(Kind::Place)),
    ])
}

/// The first death of last night, and what is known of how to stop it.
fn unsaved(reader: Reader) -> Option<Steps> {
    let nights = reader.fates();
    let townsfolk = reader.townsfolk();
    let hours = reader.hours()?;
    let night = nights
        .iter()
        .rfind(|night| night.iteration < reader.iteration() || reader.night_is_over(hours))?;
    let dead = night.dead.iter().filter(|(card, _)| townsfolk.iter().any(|one| one.id == **card));
    let (victim, Death { at, time, .. }) =
        dead.min_by_key(|(_, death)| hours.minute_index(death.time))?;
    let called = reader.card_name(*victim);
    let course = reader.course();
    let known = course.events.iter().filter(|event| {
        event.causes.kills.contains(victim) && event.outcome != EventOutcome::Averted
    });
    let Some(event) = known.min_by_key(|event| event.time != *time) else {
        let lead = match (at, reader.sought_at(*victim, hours.nightfall)) {
            (Some(at), _) => format!("Be at {} by {time}, and watch.", reader.card_name(*at)),
            (None, Some(home)) => {
                format!("Stay with {called}, who starts the night at {}.", reader.card_name(home))
            }
            (None, None) => "Spread out, and go wherever you hear screams.".into(),
        };
        return Some([
            format!("Nobody has seen how {called} dies."),
            "You can only stop what somebody has seen. A body tells you where and when to be."
                .into(),
            lead,
        ]);
    };
    let way = |id| {
        let at =
            reader.get::<Problem>(id, ())?.at.map(|at| format!(" at {}", reader.card_name(at)));
        let lost = reader
            .lock(id)
            .filter(|lock| lock.attempt.band < Band::Acceptable)
            .map(|lock| format!(" with more than a {}", lock.highest));
        Some(format!(
            "\"{}\"{}{}",
            reader.problem_name(id),
            at.unwrap_or_default(),
            lost.unwrap_or_default()
        ))
    };
    let ways = listed(event.causes.remedies().filter_map(way), "or");
    Some([
        format!("You have seen how {called} dies, at {}.", event.time),
        "There may be more than one way to stop it, and a bigger die rolls a lost problem afresh."
            .into(),
        if ways.is_empty() {
            "Nothing stops it on the spot, so it comes of something earlier. Change that.".into()
        } else {
            format!("Win {ways}.")
        },
    ])
}

/// One about the mystery and one about the dead, where there is anything to say.
pub fn of(reader: Reader) -> Vec<Steps> {
    unmarked(reader).or_else(|| unsearched(reader)).into_iter().chain(unsaved(reader)).collect()
}
