//! The recap of an iteration, the reset screen, and the epilogue.

use super::panel::listing;
use crate::view::{due, fates, locks, panel, standing, timeline};
use crate::words::{
    AttemptWords, CardSpan, CardWords, DeathWords, Outline, PossibilityWords, ProblemWords, aside,
    capitalised, name, words,
};
use garou_protocol::{Line, Panel, Section};
use garou_rules::model::{
    Attempt, Beat, CardId, CardLine, Death, Ground, Happened, Harm, Hours, Identity, Iteration,
    Kind, Layer, Named, Night, NightEnd, Possibility, Source,
};
use garou_rules::queries::{CardQueries, FateQueries, NightFates, NightQueries, Score, best_night};
use garou_rules::table::Reader;

/// What the table knows of one iteration.
fn summary(reader: Reader, hours: &Hours, iteration: Iteration) -> Vec<Section> {
    let beats = || reader.table.under::<Beat>(iteration).map(|(_, beat)| beat);
    let nights = reader.fates();
    let night = nights.iter().find(|night| night.iteration == iteration);
    let died = night.map(|night| deaths(reader, night, false)).unwrap_or_default();
    // Until somebody has died, the count is no news.
    let is_at_stake = nights.iter().any(|night| !night.tally.lost.is_empty());
    let lived = night.filter(|_| is_at_stake).map(|night| {
        let is_best = iteration > Iteration::FIRST
            && best_night(&nights).is_some_and(|best| best.iteration == iteration);
        let so_far = (night.score == Score::SoFar)
            .then(|| format!("So far, {}: ", fates::AS_FAR_AS_YOU_KNOW));
        words![so_far, fates::verdict(reader, night), is_best.then_some(". The best night so far")]
    });
    let mut faced: Vec<_> = beats()
        .filter_map(|beat| if let Happened::Faced(id) = beat.what { Some(id) } else { None })
        .collect();
    faced.sort();
    faced.dedup();
    let locked = faced.into_iter().filter_map(|id| {
        let attempt =
            reader.table.get::<Attempt>(id, iteration).filter(|attempt| attempt.was_rolled())?;
        let story = Some(attempt.story(reader)).filter(|story| !story.is_empty());
        Some(words![
            name(reader.problem_name(id)),
            "  ",
            attempt.result(),
            story.map(|story| aside(format!("  {story}")))
        ])
    });
    let research =
        reader.research_card().into_iter().flat_map(|card| reader.table.under::<CardLine>(card));
    let research =
        research.filter(|(_, line)| line.written == iteration).map(|(_, line)| words![&line.text]);
    let unmasked =
        reader.table.all::<Identity>().filter(|(.., identity)| identity.since == iteration);
    let unmasked = unmasked.map(|(wolf, (), identity)| {
        words![reader.card_span(wolf), " is ", reader.card_span(identity.person)]
    });
    let averted = reader
        .table
        .all::<Possibility>()
        .filter(|(.., one)| one.turned.contains(&iteration) && one.is_averted_in(iteration));
    let averted = averted.filter_map(|(card, number, one)| {
        Some(words![
            reader.card(card)?.span(),
            ": ",
            one.worded(reader, card, &reader.table.get::<CardLine>(card, number)?.text)
        ])
    });
    let differed = timeline::first_difference(reader, hours, iteration)
        .map(|(time, text)| words![aside(format!("{time}  ")), text]);
    vec![
        listing("First differed", differed),
        listing("Died", died),
        listing("The town", lived),
        listing("Locked", locked),
        listing("Learnt", research.chain(unmasked)),
        listing("Averted", averted),
    ]
}

/// In the order of the night. Those from before nightfall belong to no one night.
fn deaths(reader: Reader, night: &NightFates, with_the_prologue: bool) -> Vec<Line> {
    let when = |card: CardId| {
        if reader.get::<Death>(card, Iteration::PROLOGUE).is_some() {
            Iteration::PROLOGUE
        } else {
            night.iteration
        }
    };
    let mut dead = Vec::from_iter(
        night
            .dead
            .iter()
            .filter(|(card, _)| with_the_prologue || when(**card) != Iteration::PROLOGUE),
    );
    dead.sort_by_key(|(_, death)| reader.hours().map(|hours| hours.minute_index(death.time)));
    dead.into_iter()
        .map(|(card, death)| {
            words![reader.card_span(*card), ": ", death.worded(reader, when(*card))]
        })
        .collect()
}

fn events(reader: Reader) -> Section {
    let events = reader.pcs().filter(|(_, pc)| !pc.event.is_empty());
    listing("The night opens", events.map(|(card, pc)| words![card.span(), ": ", &pc.event]))
}

/// What is shown once `ended` has given way to the next iteration.
pub fn reset(reader: Reader, hours: &Hours, ended: Iteration) -> Outline {
    let at_once = due::looming(reader, Layer::Table, hours, Iteration(ended.0 + 1))
        .into_iter()
        .filter(|(time, _)| *time == hours.nightfall);
    let mut sections = summary(reader, hours, ended);
    sections.extend([
        locks::plan(reader),
        events(reader),
        listing("Due at nightfall", at_once.map(|(_, text)| text)),
    ]);
    panel::outline(&sections)
}

fn ending(reader: Reader) -> Vec<Section> {
    let tonight = reader.iteration();
    let harms = |card| {
        [Iteration::PROLOGUE, tonight]
            .into_iter()
            .filter_map(move |when| reader.table.get::<Harm>(when, card))
    };
    let is_bitten =
        |card| harms(card).any(|harm| harm.bitten) || standing::is_bitten_by_an_event(reader, card);
    let lived = reader.pcs().filter(|(pc, _)| !reader.is_dead(pc.id)).map(|(pc, _)| {
        let beats = [Iteration::PROLOGUE, tonight]
            .into_iter()
            .flat_map(|when| reader.table.under::<Beat>(when));
        let hurts = beats.filter_map(|(_, beat)| match &beat.what {
            Happened::Hurt(how) if beat.who == pc.id => Some(how.as_str()),
            _ => None,
        });
        let hurts = Vec::from_iter(hurts);
        let deaths = match reader.table.under::<Death>(pc.id).count() {
            0 => ", who never died".to_owned(),
            1 => ", after one death".to_owned(),
            count => format!(", after {count} deaths"),
        };
        words![
            pc.span(),
            deaths,
            (!hurts.is_empty()).then(|| format!("; hurt: {}", hurts.join(", ")))
        ]
    });
    let nights = reader.fates();
    let died = nights.last().map(|night| deaths(reader, night, true)).unwrap_or_default();
    let worked_out = reader
        .course()
        .deaths
        .values()
        .filter(|demise| !matches!(demise.source, Source::Start | Source::Act | Source::Unknown))
        .count();
    let named: usize = reader.table.all::<NightEnd>().map(|(.., end)| end.named.len()).sum();
    let bitten = reader
        .cards()
        .filter(|card| is_bitten(card.id) && !reader.is_dead(card.id))
        .map(|card| words![card.span()]);
    let abroad = reader
        .cards()
        .filter(|card| card.kind() == Kind::Wolf && !reader.is_dead(card.id))
        .map(|card| words![card.span()]);
    let rolls: Vec<&Attempt> = reader
        .table
        .all::<Attempt>()
        .map(|(.., attempt)| attempt)
        .filter(|attempt| attempt.was_rolled())
        .collect();
    let took = [
        (tonight.0 as usize, "iteration"),
        (reader.table.all::<Death>().count() + worked_out + named, "death"),
        (rolls.len(), "roll"),
        (rolls.iter().map(|attempt| attempt.traits.len()).sum(), "spent trait"),
    ];
    let took =
        took.map(|(count, what)| format!("{count} {what}{}", if count == 1 { "" } else { "s" }));
    vec![
        listing("The town", fates::summary(reader, &nights)),
        listing("Lived", lived),
        listing("Died, this time for good", died),
        listing("Bitten, with the next moon to come", bitten),
        listing("Still out there", abroad),
        listing("What it took", [words![took.join(", ")]]),
        listing("Changed along the way", changed_rules(reader)),
        Section { heading: "Left undone".into(), ..locks::plan(reader) },
    ]
}

/// What bears on how fairly a hard night was won.
fn changed_rules(reader: Reader) -> Vec<Line> {
    let ground = reader.the::<Ground>();
    let mut lines = Vec::new();
    if ground.was_eased {
        lines.push(words!["The hard night was switched off along the way."]);
    }
    for (rule, is_on) in ground.switched {
        let way = if is_on { "on" } else { "off" };
        lines.push(words![format!("The house rule {} was switched {way}.", rule.name())]);
    }
    lines
}

pub fn epilogue(reader: Reader) -> Outline {
    panel::outline(&ending(reader))
}

/// It is drawn from the table alone, so that the GM can read it out.
pub fn panel(reader: Reader, hours: &Hours) -> Panel {
    let (reader, tonight) = (reader.audience_of(Layer::Table), reader.iteration());
    if reader.the::<Night>().sun_has_risen {
        return panel::of("recap", "Sunrise", ending(reader));
    }
    let mut sections = summary(reader, hours, tonight);
    sections.push(locks::plan(reader));
    for last in tonight.previous().into_iter().flat_map(|last| summary(reader, hours, last)) {
        sections.push(Section {
            heading: format!("Last night: {}", last.heading.to_lowercase()),
            ..last
        });
    }
    panel::of("recap", &capitalised(&tonight.to_string()), sections)
}
