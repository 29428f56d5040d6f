//! What a hard night has brought, as values for the log.

use garou_rules::act::Denial;
use garou_rules::hard_night::{NeededWin, NightReport, TrueAttack, WholeTruth};
use garou_rules::model::{
    Band, CardId, EventId, EventOutcome, Hours, Identity, Occurrence, Peril, Problem, ProblemId,
    RouteAction, SeatId, Tick, Time,
};
use garou_rules::pack::Pack;
use garou_rules::planning::{Outlook, Scheduled};
use garou_rules::queries::{FateQueries, HardNightQueries, NightQueries};
use garou_rules::secrets::disclose::witnessing::Perceived;
use garou_rules::table::Reader;
use garou_wording::happening::reports::{
    Attack, HardNightNews, KeptSecret, Remedy, ReportHappening, StopReason, TrueIdentity,
    TruthAtSunrise, Win,
};
use garou_wording::words::{
    EarnedDie, EventAftermath, EventTitle, Mention, NamedStep, NamedStepError, ProblemMention,
    denied,
};

fn perceived(reader: Reader, what: &Perceived) -> Option<HardNightNews> {
    let mention = |card: &CardId| Mention::of(reader, *card);
    Some(match what {
        Perceived::Sees { pcs, event } => {
            let event = reader.course().event(*event)?;
            HardNightNews::Saw {
                pcs: Mention::of_each(reader, pcs),
                event: EventTitle::of(reader, event),
                aftermath: EventAftermath::of(reader, event),
            }
        }
        Perceived::Meets { pcs, peril } => met_trouble(reader, pcs, peril)?,
        Perceived::Hears { pcs, from } => {
            HardNightNews::HeardScreams { pcs: Mention::of_each(reader, pcs), from: mention(from) }
        }
        Perceived::FindsDead { pc, dead, since } => {
            HardNightNews::FoundDead { pc: mention(pc), dead: mention(dead), since: *since }
        }
        Perceived::FindsMoved { pc, card, at } => {
            HardNightNews::FoundMoved { pc: mention(pc), card: mention(card), at: mention(at) }
        }
        Perceived::Searched { pc, card, text } => {
            HardNightNews::Searched { pc: mention(pc), card: mention(card), clue: text.clone() }
        }
        Perceived::Notices(clue) => HardNightNews::Noticed { clue: clue.clone() },
        Perceived::CameOut(cards) => {
            let cards = cards.iter().map(|came_out| mention(&came_out.card.0));
            HardNightNews::CameToLight { cards: cards.collect() }
        }
        Perceived::DeadAtDawn(_) => dawned(reader)?,
    })
}

fn met_trouble(reader: Reader, pcs: &[CardId], peril: &Peril) -> Option<HardNightNews> {
    let event = reader.course().event(peril.event)?;
    let is_on_the_spot = |id: &ProblemId| peril.problems.contains(id);
    let remedy = |id: ProblemId| {
        let problem = reader.get::<Problem>(id, ())?;
        let beforehand_at = if is_on_the_spot(&id) { None } else { problem.at };
        Some(Remedy {
            problem: ProblemMention { id, name: problem.name.clone() },
            beforehand_at: beforehand_at.map(|place| Mention::of(reader, place)),
            description: problem.text.clone(),
        })
    };
    let earlier = event.causes.remedies().filter(|id| !is_on_the_spot(id));
    let problems = peril.problems.iter().copied().chain(earlier);

    Some(HardNightNews::MetTrouble {
        pcs: Mention::of_each(reader, pcs),
        event: EventTitle::of(reader, event),
        remedies: problems.filter_map(remedy).collect(),
        die: EarnedDie::of(reader, pcs[0], peril.problems.first().copied()),
    })
}

fn dawned(reader: Reader) -> Option<HardNightNews> {
    let night = reader.fates_at(Tick::END).pop()?;
    let dead = reader.townsfolk().into_iter().filter(|person| night.dead.contains_key(&person.id));
    Some(HardNightNews::Dawned {
        dead: dead.map(Mention::from).collect(),
        living: night.tally.living(),
        townsfolk: night.tally.of,
    })
}

fn stop_reason(
    reader: Reader,
    pack: &Pack,
    pc: CardId,
    step: &Scheduled,
    denial: Option<&Denial>,
) -> StopReason {
    if let Some(denial) = denial {
        let refusal = denied(denial.clone(), reader, pack, SeatId::NOBODY, "").text();
        return StopReason::Refused { refusal };
    }
    match &step.outlook {
        Outlook::Impossible(error) => {
            StopReason::Impossible { error: NamedStepError::of(reader, error, pc, step.from) }
        }
        Outlook::Locked(band) if *band < Band::Acceptable => {
            StopReason::LockedToLose { band: *band }
        }
        _ => StopReason::NewRoll,
    }
}

fn news_of(reader: Reader, pack: &Pack, report: &NightReport) -> Option<HardNightNews> {
    match report {
        NightReport::Perceived(what) => perceived(reader, what),
        NightReport::Outcome { problem, band, dead, .. } => {
            let task = pack.tasks.get(&reader.get::<Problem>(*problem, ())?.task)?;
            Some(HardNightNews::TaskKilled {
                dead: Mention::of_each(reader, dead),
                problem: ProblemMention::of(reader, *problem),
                band: *band,
                outcome: task.outcome(*band).into(),
            })
        }
        NightReport::Stepped(_, step) if matches!(step.step.action, RouteAction::Wait(_)) => None,
        NightReport::Stepped(pc, step) => Some(HardNightNews::Stepped {
            pc: Mention::of(reader, *pc),
            step: NamedStep::of(reader, &step.step.action, *pc),
            lock: match step.outlook {
                Outlook::Locked(band) | Outlook::InDoubt(band, _) => Some(band),
                _ => None,
            },
        }),
        NightReport::Stops(pc, step, denial) => Some(HardNightNews::StoppedBefore {
            pc: Mention::of(reader, *pc),
            step: NamedStep::of(reader, &step.step.action, *pc),
            reason: stop_reason(reader, pack, *pc, step, denial.as_ref()),
        }),
    }
}

/// An event that the table knows of, and that no PC saw come to pass.
fn passed(reader: Reader, event: &Occurrence) -> HardNightNews {
    let aftermath = EventAftermath::of(reader, event);
    if reader.watch().perils.iter().any(|peril| peril.event == event.id) {
        HardNightNews::AttackEnded { at: event.at.map(|at| Mention::of(reader, at)), aftermath }
    } else {
        HardNightNews::EventPassed { event: EventTitle::of(reader, event), aftermath }
    }
}

fn is_a_sight_of(report: &NightReport, id: EventId) -> bool {
    matches!(report, NightReport::Perceived(Perceived::Sees { event, .. }) if *event == id)
}

/// The reports, and among them the known events that have passed. `reader` is the table afterwards,
/// and `since` how far the night had run before.
pub fn happenings(
    reader: Reader,
    pack: &Pack,
    hours: &Hours,
    since: Tick,
    reports: &[(Time, NightReport)],
) -> Vec<ReportHappening> {
    let mut timed_news = Vec::new();
    for (time, report) in reports {
        timed_news.extend(news_of(reader, pack, report).map(|news| (*time, news)));
    }

    for event in &reader.course().events {
        // One that has causes and kills nobody only moves somebody about.
        let is_news = (since..reader.now()).contains(&event.tick)
            && event.outcome != EventOutcome::Unseen
            && (event.causes.is_empty() || !event.causes.kills.is_empty())
            && !reports.iter().any(|(_, report)| is_a_sight_of(report, event.id));
        if is_news {
            let last_before =
                timed_news.iter().rposition(|(time, _)| hours.minutes(event.time, *time) == 0);
            let place = last_before.map_or(0, |index| index + 1);
            timed_news.insert(place, (event.time, passed(reader, event)));
        }
    }

    let happening = |(time, news)| ReportHappening::HardNight { time, news: Box::new(news) };
    timed_news.into_iter().map(happening).collect()
}

/// The table's own night beside the best one, and all that was hidden.
pub fn truth_told(reader: Reader, truth: &WholeTruth) -> ReportHappening {
    let mention = |card| Mention::of(reader, card);
    let tally = reader.fates().pop().map(|night| night.tally).unwrap_or_default();
    let identities = reader.table.all::<Identity>().map(|(monster, (), identity)| TrueIdentity {
        monster: mention(monster),
        person: mention(identity.person),
        was_named: truth.named.contains(&monster),
    });
    let secrets = truth
        .secrets
        .iter()
        .map(|(card, words)| KeptSecret { card: mention(*card), words: words.clone() });
    let attacks = truth.attacks.iter().cloned().map(|attack| {
        let TrueAttack { time, card_name, words, has_happened } = attack;
        Attack { time, card_name, words, has_happened }
    });
    let win = |NeededWin { time, pc, problem_name }| Win { time, pc: mention(pc), problem_name };
    let best_night = match &truth.best {
        Some(_) if tally.living() == tally.of => Some(Vec::new()),
        Some(wins) => Some(wins.iter().cloned().map(win).collect()),
        None => None,
    };

    let truth = TruthAtSunrise {
        identities: identities.collect(),
        secrets: secrets.collect(),
        attacks: attacks.collect(),
        living: tally.living(),
        townsfolk: tally.of,
        best_night,
    };
    ReportHappening::TruthTold { truth }
}
