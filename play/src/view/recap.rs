//! The recap of an iteration, the reset screen, and the epilogue.

use crate::view::panel::{self, listing};
use crate::view::{due, fates, locks, standing, timeline};
use garou_protocol::{Line, Panel, Section};
use garou_rules::model::{
    Attempt, Beat, CardId, CardLine, Death, Ground, Happened, Harm, Hours, Identity, Iteration,
    Kind, Layer, Named, Night, NightEnd, Possibility, Source,
};
use garou_rules::queries::{
    CardQueries, CardRef, FateQueries, HardNightQueries, NightFates, NightQueries, Score,
    best_night,
};
use garou_rules::table::Reader;
use garou_wording::words::{
    AttemptWords, CardSpan, CardWords, DeathWords, Outline, PossibilityWords, ProblemWords, aside,
    capitalised, name, words,
};
use std::collections::BTreeSet;

/// What the table knows of one iteration.
fn summary(reader: Reader, hours: &Hours, iteration: Iteration) -> Vec<Section> {
    let nights = reader.fates();
    let night = nights.iter().find(|night| night.iteration == iteration);
    let died = night.map(|night| deaths(reader, night, false)).unwrap_or_default();
    let town = night.and_then(|night| town_verdict(reader, &nights, night));
    let differed = timeline::first_difference(reader, hours, iteration)
        .map(|(time, text)| words![aside(format!("{time}  ")), text]);
    vec![
        listing("First differed", differed),
        listing("Died", died),
        listing("The town", town),
        listing("Locked: only a bigger die rolls these again", locked(reader, iteration)),
        listing("Learnt", learnt(reader, iteration)),
        listing("Averted", averted(reader, iteration)),
    ]
}

/// How many lived on one of the nights. Until somebody has died, the count is no news.
fn town_verdict(reader: Reader, nights: &[NightFates], night: &NightFates) -> Option<Line> {
    if nights.iter().all(|night| night.tally.lost.is_empty()) {
        return None;
    }
    let is_best = night.iteration > Iteration::FIRST
        && best_night(nights).is_some_and(|best| best.iteration == night.iteration);
    let so_far =
        (night.score == Score::SoFar).then(|| format!("So far, {}: ", fates::AS_FAR_AS_YOU_KNOW));
    Some(words![
        so_far,
        fates::verdict(reader, night),
        is_best.then_some(". The best night so far")
    ])
}

/// The problems that were rolled for.
fn locked(reader: Reader, iteration: Iteration) -> Vec<Line> {
    let mut faced = BTreeSet::new();
    for (_, beat) in reader.table.under::<Beat>(iteration) {
        if let Happened::Faced(problem) = beat.what {
            faced.insert(problem);
        }
    }

    let mut lines = Vec::new();
    for problem in faced {
        if let Some(attempt) = reader.table.get::<Attempt>(problem, iteration)
            && attempt.was_rolled()
        {
            let story = attempt.story(reader);
            let story = (!story.is_empty()).then(|| aside(format!("  {story}")));
            lines.push(words![name(reader.problem_name(problem)), "  ", attempt.result(), story]);
        }
    }
    lines
}

/// The research that was done, and the monsters that were unmasked.
fn learnt(reader: Reader, iteration: Iteration) -> Vec<Line> {
    let mut lines = Vec::new();
    if let Some(research) = reader.research_card() {
        let findings = reader.table.under::<CardLine>(research).map(|(_, line)| line);
        let new = findings.filter(|line| line.written == iteration);
        lines.extend(new.map(|line| words![&line.text]));
    }
    for (wolf, (), identity) in reader.table.all::<Identity>() {
        if identity.since == iteration {
            lines.push(words![reader.card_span(wolf), " is ", reader.card_span(identity.person)]);
        }
    }
    lines
}

fn averted(reader: Reader, iteration: Iteration) -> Vec<Line> {
    let mut lines = Vec::new();
    for (id, number, event) in reader.table.all::<Possibility>() {
        if event.turned.contains(&iteration)
            && event.is_averted_in(iteration)
            && let Some(card) = reader.card(id)
            && let Some(line) = reader.table.get::<CardLine>(id, number)
        {
            lines.push(words![card.span(), ": ", event.worded(reader, id, &line.text)]);
        }
    }
    lines
}

/// In the order of the night. Those from before nightfall belong to no one night.
fn deaths(reader: Reader, night: &NightFates, with_the_prologue: bool) -> Vec<Line> {
    let mut dead = Vec::from_iter(&night.dead);
    dead.sort_by_key(|(_, death)| reader.hours().map(|hours| hours.minute_index(death.time)));

    let mut lines = Vec::new();
    for (card, death) in dead {
        let is_of_the_prologue = reader.get::<Death>(*card, Iteration::PROLOGUE).is_some();
        let when = if is_of_the_prologue { Iteration::PROLOGUE } else { night.iteration };
        if with_the_prologue || when != Iteration::PROLOGUE {
            lines.push(words![reader.card_span(*card), ": ", death.worded(reader, when)]);
        }
    }
    lines
}

/// The small thing that each PC notices at every nightfall.
fn unmistakable_events(reader: Reader) -> Section {
    let pcs = reader.pcs().filter(|(_, pc)| !pc.event.is_empty());
    listing("The night opens", pcs.map(|(card, pc)| words![card.span(), ": ", &pc.event]))
}

/// What is shown once `ended` has given way to the next iteration.
pub fn reset(reader: Reader, hours: &Hours, ended: Iteration) -> Outline {
    let at_once = due::looming(reader, Layer::Table, hours, Iteration(ended.0 + 1))
        .into_iter()
        .filter(|(time, _)| *time == hours.nightfall);
    let mut sections = summary(reader, hours, ended);
    sections.extend([
        locks::plan(reader),
        unmistakable_events(reader),
        listing("Due at nightfall", at_once.map(|(_, text)| text)),
    ]);
    panel::outline(&sections)
}

/// A PC who has lived to the sunrise, with what it cost them.
fn survivor(reader: Reader, pc: CardRef) -> Line {
    let deaths = match reader.table.under::<Death>(pc.id).count() {
        0 => ", who never died".to_owned(),
        1 => ", after one death".to_owned(),
        count => format!(", after {count} deaths"),
    };
    let mut hurts = Vec::new();
    for when in [Iteration::PROLOGUE, reader.iteration()] {
        for (_, beat) in reader.table.under::<Beat>(when) {
            if let Happened::Hurt(how) = &beat.what
                && beat.who == pc.id
            {
                hurts.push(how.as_str());
            }
        }
    }
    let hurts = (!hurts.is_empty()).then(|| format!("; hurt: {}", hurts.join(", ")));
    words![pc.span(), deaths, hurts]
}

/// The PCs, and then the townsfolk together. Where dawn named nobody, the table cannot be sure of those.
fn survivors(reader: Reader, tonight: Option<&NightFates>) -> Vec<Line> {
    let pcs = reader.pcs().map(|(pc, _)| pc).filter(|pc| !reader.is_dead(pc.id));
    let mut lines = Vec::from_iter(pcs.map(|pc| survivor(reader, pc)));

    let townsfolk = reader.townsfolk().into_iter().map(|card| card.id);
    let living = Vec::from_iter(townsfolk.filter(|card| !reader.is_dead(*card)));
    if !living.is_empty() {
        // One of them has died with any monster that is dead and still masked.
        let is_dead_and_masked = |card: CardRef| {
            card.kind() == Kind::Wolf
                && reader.is_dead(card.id)
                && reader.table.get::<Identity>(card.id, ()).is_none()
        };
        let is_known = tonight.is_some_and(|night| night.score == Score::Whole)
            && !reader.cards().any(is_dead_and_masked);
        let doubt = (!is_known).then(|| aside(format!(", {}", fates::AS_FAR_AS_YOU_KNOW)));
        lines.push(words![fates::some_names(reader, &living, " and "), doubt]);
    }
    lines
}

fn is_bitten(reader: Reader, card: CardId) -> bool {
    let is_bitten_in = |when| reader.table.get::<Harm>(when, card).is_some_and(|harm| harm.bitten);
    is_bitten_in(Iteration::PROLOGUE)
        || is_bitten_in(reader.iteration())
        || standing::is_bitten_by_an_event(reader, card)
}

/// The whole game, in numbers.
fn what_it_took(reader: Reader) -> Line {
    let recorded_deaths = reader.table.all::<Death>().count();
    let sources = reader.course().deaths.values().map(|demise| demise.source);
    let worked_out_deaths = sources
        .filter(|source| !matches!(source, Source::Start | Source::Act | Source::Unknown))
        .count();
    let named_at_dawn: usize =
        reader.table.all::<NightEnd>().map(|(.., end)| end.named.len()).sum();
    let attempts = reader.table.all::<Attempt>().map(|(.., attempt)| attempt);
    let rolls = Vec::from_iter(attempts.filter(|attempt| attempt.was_rolled()));
    let spent_traits = rolls.iter().map(|attempt| attempt.traits.len()).sum();

    let counted =
        |count: usize, what| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    let counts = [
        counted(reader.iteration().0 as usize, "night"),
        counted(recorded_deaths + worked_out_deaths + named_at_dawn, "death"),
        counted(rolls.len(), "roll"),
        counted(spent_traits, "spent trait"),
    ];
    words![counts.join(", ")]
}

fn unmasked(reader: Reader) -> Vec<Line> {
    let line = |(monster, (), identity): (CardId, (), &Identity)| {
        let monster = reader.card(monster)?;
        let at_large = (!reader.is_dead(monster.id)).then_some(", and is still out there");
        Some(words![monster.span(), " was ", reader.card_span(identity.person), at_large])
    };
    reader.table.all::<Identity>().filter_map(line).collect()
}

fn ending(reader: Reader) -> Vec<Section> {
    let nights = reader.fates();
    let died = nights.last().map(|night| deaths(reader, night, true)).unwrap_or_default();
    let living = || reader.cards().filter(|card| !reader.is_dead(card.id));
    let bitten = living().filter(|card| is_bitten(reader, card.id));
    // A hard night's sunrise goes on to name them all.
    let is_unnamed =
        |card: &CardRef| !reader.is_hard_night() && reader.get::<Identity>(card.id, ()).is_none();
    let wolves = living().filter(|card| card.kind() == Kind::Wolf).filter(is_unnamed);
    vec![
        listing("Who they were", unmasked(reader)),
        listing("The town", fates::summary(reader, &nights)),
        listing("Lived", survivors(reader, nights.last())),
        listing("Died, this time for good", died),
        listing("Bitten, with the next moon to come", bitten.map(|card| words![card.span()])),
        listing("Still out there", wolves.map(|card| words![card.span()])),
        listing("What it took", [what_it_took(reader)]),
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
    let reader = reader.audience_of(Layer::Table);
    let tonight = reader.iteration();
    if reader.the::<Night>().sun_has_risen {
        return panel::of("recap", "Sunrise", ending(reader));
    }
    let mut sections = summary(reader, hours, tonight);
    sections.push(locks::plan(reader));
    if let Some(last_night) = tonight.previous() {
        for section in summary(reader, hours, last_night) {
            let heading = format!("Last night: {}", section.heading.to_lowercase());
            sections.push(Section { heading, ..section });
        }
    }
    panel::of("recap", &capitalised(&tonight.to_string()), sections)
}
