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
fn summary(see: Reader, hours: &Hours, iteration: Iteration) -> Vec<Section> {
    let beats = || see.table.under::<Beat>(iteration).map(|(_, beat)| beat);
    let nights = see.fates();
    let night = nights.iter().find(|night| night.iteration == iteration);
    let died = night.map(|night| deaths(see, night, false)).unwrap_or_default();
    // Until somebody has died, the count is no news.
    let is_at_stake = nights.iter().any(|night| !night.tally.lost.is_empty());
    let lived = night.filter(|_| is_at_stake).map(|night| {
        let is_best = iteration > Iteration::FIRST
            && best_night(&nights).is_some_and(|best| best.iteration == iteration);
        let so_far = (night.score == Score::SoFar)
            .then(|| format!("So far, {}: ", fates::AS_FAR_AS_YOU_KNOW));
        words![so_far, fates::verdict(see, night), is_best.then_some(". The best night so far")]
    });
    let mut faced: Vec<_> = beats()
        .filter_map(|beat| if let Happened::Faced(id) = beat.what { Some(id) } else { None })
        .collect();
    faced.sort();
    faced.dedup();
    let locked = faced.into_iter().filter_map(|id| {
        let attempt =
            see.table.get::<Attempt>(id, iteration).filter(|attempt| attempt.was_rolled())?;
        let story = Some(attempt.story(see)).filter(|story| !story.is_empty());
        Some(words![
            name(see.problem_name(id)),
            "  ",
            attempt.result(),
            story.map(|story| aside(format!("  {story}")))
        ])
    });
    let research =
        see.research_card().into_iter().flat_map(|card| see.table.under::<CardLine>(card));
    let research =
        research.filter(|(_, line)| line.written == iteration).map(|(_, line)| words![&line.text]);
    let unmasked = see.table.all::<Identity>().filter(|(.., identity)| identity.since == iteration);
    let unmasked = unmasked.map(|(wolf, (), identity)| {
        words![see.card_span(wolf), " is ", see.card_span(identity.person)]
    });
    let averted = see
        .table
        .all::<Possibility>()
        .filter(|(.., one)| one.turned.contains(&iteration) && one.is_averted_in(iteration));
    let averted = averted.filter_map(|(card, number, one)| {
        Some(words![
            see.card(card)?.span(),
            ": ",
            one.worded(see, card, &see.table.get::<CardLine>(card, number)?.text)
        ])
    });
    let differed = timeline::first_difference(see, hours, iteration)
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
fn deaths(see: Reader, night: &NightFates, with_the_prologue: bool) -> Vec<Line> {
    let when = |card: CardId| {
        if see.get::<Death>(card, Iteration::PROLOGUE).is_some() {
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
    dead.sort_by_key(|(_, death)| see.hours().map(|hours| hours.minute_index(death.time)));
    dead.into_iter()
        .map(|(card, death)| words![see.card_span(*card), ": ", death.worded(see, when(*card))])
        .collect()
}

fn events(see: Reader) -> Section {
    let events = see.pcs().filter(|(_, pc)| !pc.event.is_empty());
    listing("The night opens", events.map(|(card, pc)| words![card.span(), ": ", &pc.event]))
}

/// What is shown once `ended` has given way to the next iteration.
pub fn reset(see: Reader, hours: &Hours, ended: Iteration) -> Outline {
    let at_once = due::looming(see, Layer::Table, hours, Iteration(ended.0 + 1))
        .into_iter()
        .filter(|(time, _)| *time == hours.nightfall);
    let mut sections = summary(see, hours, ended);
    sections.extend([
        locks::plan(see),
        events(see),
        listing("Due at nightfall", at_once.map(|(_, text)| text)),
    ]);
    panel::outline(&sections)
}

fn ending(see: Reader) -> Vec<Section> {
    let tonight = see.iteration();
    let harms = |card| {
        [Iteration::PROLOGUE, tonight]
            .into_iter()
            .filter_map(move |when| see.table.get::<Harm>(when, card))
    };
    let is_bitten =
        |card| harms(card).any(|harm| harm.bitten) || standing::is_bitten_by_an_event(see, card);
    let lived = see.pcs().filter(|(pc, _)| !see.is_dead(pc.id)).map(|(pc, _)| {
        let beats = [Iteration::PROLOGUE, tonight]
            .into_iter()
            .flat_map(|when| see.table.under::<Beat>(when));
        let hurts = beats.filter_map(|(_, beat)| match &beat.what {
            Happened::Hurt(how) if beat.who == pc.id => Some(how.as_str()),
            _ => None,
        });
        let hurts = Vec::from_iter(hurts);
        let deaths = match see.table.under::<Death>(pc.id).count() {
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
    let nights = see.fates();
    let died = nights.last().map(|night| deaths(see, night, true)).unwrap_or_default();
    let worked_out = see
        .course()
        .deaths
        .values()
        .filter(|demise| !matches!(demise.source, Source::Start | Source::Act | Source::Unknown))
        .count();
    let named: usize = see.table.all::<NightEnd>().map(|(.., end)| end.named.len()).sum();
    let bitten = see
        .cards()
        .filter(|card| is_bitten(card.id) && !see.is_dead(card.id))
        .map(|card| words![card.span()]);
    let abroad = see
        .cards()
        .filter(|card| card.kind() == Kind::Wolf && !see.is_dead(card.id))
        .map(|card| words![card.span()]);
    let rolls: Vec<&Attempt> = see
        .table
        .all::<Attempt>()
        .map(|(.., attempt)| attempt)
        .filter(|attempt| attempt.was_rolled())
        .collect();
    let took = [
        (tonight.0 as usize, "iteration"),
        (see.table.all::<Death>().count() + worked_out + named, "death"),
        (rolls.len(), "roll"),
        (rolls.iter().map(|attempt| attempt.traits.len()).sum(), "spent trait"),
    ];
    let took =
        took.map(|(count, what)| format!("{count} {what}{}", if count == 1 { "" } else { "s" }));
    vec![
        listing("The town", fates::summary(see, &nights)),
        listing("Lived", lived),
        listing("Died, this time for good", died),
        listing("Bitten, with the next moon to come", bitten),
        listing("Still out there", abroad),
        listing("What it took", [words![took.join(", ")]]),
        listing("Changed along the way", changed_rules(see)),
        Section { heading: "Left undone".into(), ..locks::plan(see) },
    ]
}

/// What bears on how fairly a hard night was won.
fn changed_rules(see: Reader) -> Vec<Line> {
    let ground = see.the::<Ground>();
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

pub fn epilogue(see: Reader) -> Outline {
    panel::outline(&ending(see))
}

/// It is drawn from the table alone, so that the GM can read it out.
pub fn panel(see: Reader, hours: &Hours) -> Panel {
    let (see, tonight) = (see.audience_of(Layer::Table), see.iteration());
    if see.the::<Night>().sun_has_risen {
        return panel::of("recap", "Sunrise", ending(see));
    }
    let mut sections = summary(see, hours, tonight);
    sections.push(locks::plan(see));
    for last in tonight.previous().into_iter().flat_map(|last| summary(see, hours, last)) {
        sections.push(Section {
            heading: format!("Last night: {}", last.heading.to_lowercase()),
            ..last
        });
    }
    panel::of("recap", &capitalised(&tonight.to_string()), sections)
}
