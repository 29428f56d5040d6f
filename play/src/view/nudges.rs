//! A nudge for a stuck table, in three steps, from nothing but what it already knows.

use garou_rules::model::{
    Band, CardId, Claim, Clue, Death, EventOutcome, Hours, Kind, Occurrence, Opinion, Pencilled,
    Problem,
};
use garou_rules::queries::{
    CardQueries, FateQueries, HardNightQueries, MysteryQueries, NightQueries, ProblemQueries,
    Suspects, answers, ruling_out,
};
use garou_rules::table::Reader;
use garou_wording::words::{CardWords, ProblemWords, listed};

/// One hint in three steps, from the gentlest to the plainest.
pub type Nudge = [String; 3];

/// How many people, and how many places, a hint sends the table to.
const MOST_LEADS: usize = 3;

/// Something that follows from the clues, and that the notebook does not show.
fn unmarked(reader: Reader) -> Option<Nudge> {
    let claims = reader.claims();
    let monsters = reader.suspects();
    let mut masked = monsters.iter().filter(|(_, people)| people.len() > 1).peekable();
    masked.peek()?;

    match &answers(&monsters, &claims, 2)[..] {
        [only_answer] => Some(solved(reader, &monsters, only_answer)),
        _ => masked.find_map(|(monster, people)| to_cross_off(reader, &claims, *monster, people)),
    }
}

/// `answer` has a person for each of the monsters.
fn solved(reader: Reader, monsters: &[Suspects], answer: &[CardId]) -> Nudge {
    let pairs = monsters.iter().zip(answer).map(|((monster, _), person)| {
        format!("{} is {}", reader.card_name(*monster), reader.card_name(*person))
    });
    [
        "You know enough to name every one that you have heard of.".into(),
        "Take one at a time. Cross off everybody who differs from it in any sign, and remember that nobody is two of them.".into(),
        format!("{}.", listed(pairs, "and")),
    ]
}

/// The suspects whom one sign clears, and whom the players have not crossed off.
fn to_cross_off(
    reader: Reader,
    claims: &[&Claim],
    monster: CardId,
    people: &[CardId],
) -> Option<Nudge> {
    let is_crossed_off = |person: CardId| {
        let mark = reader.table.get::<Pencilled>(monster, person);
        mark.is_some_and(|mark| mark.opinion == Opinion::No)
    };
    let remaining = || people.iter().copied().filter(|person| !is_crossed_off(*person));
    let sign = remaining().find_map(|person| ruling_out(claims, monster, person))?;
    let cleared = remaining().filter(|person| ruling_out(claims, monster, *person) == Some(sign));
    let cleared = listed(cleared.map(|person| reader.card_name(person)), "or");

    let called = reader.card_name(monster);
    Some([
        format!("Two of your clues together say something about {called}."),
        format!("Look up \"{sign}\" in the notebook: what is true of {called}, and of whom?"),
        format!("{called} cannot be {cleared}. Cross them off."),
    ])
}

/// Where more clues are likeliest, while any monster is masked.
fn unsearched(reader: Reader) -> Option<Nudge> {
    let monsters = reader.suspects();
    if monsters.iter().all(|(_, people)| people.len() <= 1) {
        return None;
    }

    let clues_on = |card: CardId| {
        reader.table.under::<Clue>(()).map(|(_, clue)| clue).filter(move |clue| clue.on == card)
    };
    let is_promising = |card: CardId| {
        let is_a_suspect = monsters.iter().any(|(_, people)| people.contains(&card));
        (is_a_suspect && clues_on(card).count() < 2)
            || clues_on(card).any(|clue| matches!(clue.claim, Some(Claim::Shows { .. })))
    };
    let watch = reader.watch();
    let mut cards = Vec::from_iter(reader.cards().filter(|card| {
        card.is_among(&[Kind::Npc, Kind::Place]) && !watch.yielded.contains(&card.id)
    }));
    cards.sort_by_key(|card| (!is_promising(card.id), clues_on(card.id).count()));

    let likeliest = |kind| {
        let of_the_kind = cards.iter().filter(|card| card.kind() == kind);
        listed(of_the_kind.take(MOST_LEADS).map(|card| card.name()), "or")
    };
    Some([
        "You do not know enough yet. Each person and place gives one clue a night, so try new ones, and go back on another night.".into(),
        "People tell you whom a sign is true of. Places, and meeting an attack, tell you which creature it is true of. You need both.".into(),
        format!("Question {}. Search {}.", likeliest(Kind::Npc), likeliest(Kind::Place)),
    ])
}

/// The first death of last night, and what is known of how to stop it.
fn unsaved(reader: Reader) -> Option<Nudge> {
    let nights = reader.fates();
    let townsfolk = reader.townsfolk();
    let hours = reader.hours()?;
    let last_night = nights
        .iter()
        .rfind(|night| night.iteration < reader.iteration() || reader.night_is_over(hours))?;
    let is_of_the_town = |card: CardId| townsfolk.iter().any(|person| person.id == card);
    let dead = last_night.dead.iter().filter(|(card, _)| is_of_the_town(**card));
    let (victim, death) = dead.min_by_key(|(_, death)| hours.minute_index(death.time))?;

    let killings = reader.course().events.iter().filter(|event| {
        event.causes.kills.contains(victim) && event.outcome != EventOutcome::Averted
    });
    Some(match killings.min_by_key(|event| event.time != death.time) {
        Some(killing) => how_to_stop(reader, *victim, killing),
        None => how_to_witness(reader, hours, *victim, death),
    })
}

fn how_to_witness(reader: Reader, hours: &Hours, victim: CardId, death: &Death) -> Nudge {
    let called = reader.card_name(victim);
    let lead = if let Some(place) = death.at {
        format!("Be at {} by {}, and watch.", reader.card_name(place), death.time)
    } else if let Some(home) = reader.sought_at(victim, hours.nightfall) {
        format!("Stay with {called}, who starts the night at {}.", reader.card_name(home))
    } else {
        "Spread out, and go wherever you hear screams.".into()
    };
    [
        format!("Nobody has seen how {called} dies."),
        "You can only stop what somebody has seen. A body tells you where and when to be.".into(),
        lead,
    ]
}

fn how_to_stop(reader: Reader, victim: CardId, killing: &Occurrence) -> Nudge {
    let way = |id| {
        let mut way = format!("\"{}\"", reader.problem_name(id));
        if let Some(place) = reader.get::<Problem>(id, ())?.at {
            way += &format!(" at {}", reader.card_name(place));
        }
        if let Some(lock) = reader.lock(id)
            && lock.attempt.band < Band::Acceptable
        {
            way += &format!(" with more than a {}", lock.highest);
        }
        Some(way)
    };
    let ways = listed(killing.causes.remedies().filter_map(way), "or");
    let plainest = if ways.is_empty() {
        "Nothing stops it on the spot, so it comes of something earlier. Change that.".into()
    } else {
        format!("Win {ways}.")
    };
    [
        format!("You have seen how {} dies, at {}.", reader.card_name(victim), killing.time),
        "There may be more than one way to stop it, and a bigger die rolls a lost problem afresh."
            .into(),
        plainest,
    ]
}

/// One about the mystery and one about the dead, where there is anything to say.
pub fn of(reader: Reader) -> Vec<Nudge> {
    let mystery = unmarked(reader).or_else(|| unsearched(reader));
    mystery.into_iter().chain(unsaved(reader)).collect()
}
