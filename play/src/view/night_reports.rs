//! Telling what a hard night has brought.

use crate::words::{
    BandWords, CardWords, OccurrenceWords, Outline, ProblemWords, RouteActionWords, StepErrorWords,
    after_colon, aside, cards_in_words, denied, earned, heading, name, span, words,
};
use garou_protocol::{Line, Role};
use garou_rules::hard_night::{NightReport, WholeTruth};
use garou_rules::model::{
    Band, CardId, EventId, EventOutcome, Hours, Identity, Problem, RouteAction, SeatId, Tick, Time,
};
use garou_rules::pack::Pack;
use garou_rules::planning::Outlook;
use garou_rules::queries::{FateQueries, HardNightQueries, NightQueries};
use garou_rules::secrets::disclose::witnessing::Perceived;
use garou_rules::table::Reader;

/// An entry for the log, with the lines under it.
pub type Told = (Time, Line, Vec<Line>);

fn doing(reader: Reader, pcs: &[CardId], verb: &str) -> Line {
    words![
        cards_in_words(reader, pcs),
        format!(" {verb}{} ", if pcs.len() == 1 { "s" } else { "" })
    ]
}

fn perceived(reader: Reader, what: &Perceived) -> Option<(Line, Vec<Line>)> {
    let event = |id: &EventId| reader.course().event(*id);
    let line = match what {
        Perceived::Sees { pcs, event: id } => {
            words![
                doing(reader, pcs, "see"),
                event(id)?.titled(reader),
                event(id)?.aftermath(reader, true)
            ]
        }
        Perceived::Meets { pcs, peril } => {
            let way = |id| {
                let problem = reader.get::<Problem>(id, ())?;
                let place = problem
                    .at
                    .filter(|_| !peril.problems.contains(&id))
                    .map(|at| words![", beforehand at ", reader.card_span(at)]);
                Some(words![
                    aside("It is stopped by "),
                    name(&problem.name),
                    place,
                    aside(after_colon(&problem.text).unwrap_or_default())
                ])
            };
            let mut ways = peril.problems.clone();
            ways.extend(
                event(&peril.event)?.causes.remedies().filter(|id| !peril.problems.contains(id)),
            );
            let die = words![aside(earned(reader, pcs[0], peril.problems.first().copied()))];
            let text = words![
                doing(reader, pcs, "meet"),
                span(Role::Warning, "trouble. "),
                event(&peril.event)?.titled(reader)
            ];
            return Some((text, ways.into_iter().filter_map(way).chain([die]).collect()));
        }
        Perceived::Hears { pcs, from } => words![
            doing(reader, pcs, "hear"),
            span(Role::Warning, "screams"),
            " from ",
            reader.card_span(*from)
        ],
        Perceived::FindsDead { pc, dead, since } => words![
            doing(reader, &[*pc], "find"),
            reader.card_span(*dead),
            span(Role::Warning, " dead"),
            format!(", since {since}")
        ],
        Perceived::FindsMoved { pc, card, at } => words![
            doing(reader, &[*pc], "find"),
            "that ",
            reader.card_span(*card),
            " has gone to ",
            reader.card_span(*at)
        ],
        Perceived::Searched { pc, card, text: Some(text) } => {
            words![doing(reader, &[*pc], "learn"), "from ", reader.card_span(*card), ": ", text]
        }
        Perceived::Searched { pc, card, text: None } => {
            words![doing(reader, &[*pc], "learn"), "nothing new from ", reader.card_span(*card)]
        }
        Perceived::Notices(text) => words!["Up close: ", text],
        Perceived::CameOut(cards) => {
            let cards = Vec::from_iter(cards.iter().map(|one| one.card.0));
            words![
                cards_in_words(reader, &cards),
                if cards.len() == 1 { " comes" } else { " come" },
                " to light"
            ]
        }
        Perceived::DeadAtDawn(_) => {
            let night = reader.fates_at(Tick::END).pop()?;
            let townsfolk = reader.townsfolk();
            let dead = Vec::from_iter(
                townsfolk.iter().map(|one| one.id).filter(|one| night.dead.contains_key(one)),
            );
            let named = if dead.is_empty() {
                words!["Nobody in town has died"]
            } else {
                words!["The dead are ", cards_in_words(reader, &dead)]
            };
            words![named, format!(". {} of {} live", night.tally.living(), night.tally.of)]
        }
    };
    Some((line, Vec::new()))
}

fn told(reader: Reader, pack: &Pack, report: &NightReport) -> Option<(Line, Vec<Line>)> {
    let line = match report {
        NightReport::Perceived(what) => return perceived(reader, what),
        NightReport::Outcome { problem, band, dead, .. } => {
            let task = pack.tasks.get(&reader.get::<Problem>(*problem, ())?.task)?;
            let verb = if dead.len() == 1 { " dies" } else { " die" };
            words![
                cards_in_words(reader, dead),
                span(Role::Warning, verb),
                aside(format!(" ({}: {})", reader.problem_name(*problem), task.outcome(*band)))
            ]
        }
        NightReport::Stepped(pc, step) => match (&step.step.action, &step.outlook) {
            (RouteAction::Wait(_), _) => return None,
            (action, Outlook::Locked(band) | Outlook::InDoubt(band, _)) => {
                words![
                    reader.card_span(*pc),
                    ": ",
                    action.worded(reader, *pc),
                    ": locked, ",
                    band.span()
                ]
            }
            (action, _) => words![reader.card_span(*pc), ": ", action.worded(reader, *pc)],
        },
        NightReport::Stops(pc, step, denial) => {
            let why = match (denial, &step.outlook) {
                (Some(denial), _) => {
                    words![denied(denial.clone(), reader, pack, SeatId::NOBODY, "").text()]
                }
                (None, Outlook::Impossible(step_error)) => {
                    step_error.worded(reader, *pc, step.from)
                }
                (None, Outlook::Locked(band)) if *band < Band::Acceptable => {
                    words!["locked, ", band.span()]
                }
                (None, _) => words![span(Role::Warning, "a new roll")],
            };
            words![
                reader.card_span(*pc),
                " stops before ",
                step.step.action.worded(reader, *pc),
                ": ",
                why
            ]
        }
    };
    Some((line, Vec::new()))
}

/// `see` is the table afterwards, and `since` how far the night had run before.
pub fn in_order(
    reader: Reader,
    pack: &Pack,
    hours: &Hours,
    since: Tick,
    night_reports: &[(Time, NightReport)],
) -> Vec<Told> {
    let mut all = Vec::from_iter(night_reports.iter().filter_map(|(time, one)| {
        told(reader, pack, one).map(|(line, details)| (*time, line, details))
    }));
    let is_seen = |id: EventId| {
        night_reports.iter().any(|(_, one)| matches!(one, NightReport::Perceived(Perceived::Sees { event, .. }) if *event == id))
    };
    for event in
        reader.course().events.iter().filter(|event| (since..reader.now()).contains(&event.tick))
    {
        let is_an_errand = event.causes.kills.is_empty() && !event.causes.is_empty();
        if event.outcome != EventOutcome::Unseen && !is_seen(event.id) && !is_an_errand {
            let after = all
                .iter()
                .rposition(|(time, ..)| hours.minutes(event.time, *time) == 0)
                .map_or(0, |last| last + 1);
            let is_met = reader.watch().perils.iter().any(|one| one.event == event.id);
            let title = if is_met {
                words!["The attack at ", event.at.map(|at| reader.card_span(at))]
            } else {
                event.titled(reader)
            };
            all.insert(
                after,
                (event.time, words![title, event.aftermath(reader, true)], Vec::new()),
            );
        }
    }
    all
}

/// The table's own night beside the best one, and all that was hidden.
pub fn whole_truth(reader: Reader, truth: &WholeTruth) -> Outline {
    let mut lines = vec![(0, heading("The whole truth"))];
    for (monster, (), identity) in reader.table.all::<Identity>() {
        let verdict = if truth.named.contains(&monster) {
            " (you named it)"
        } else {
            " (you never named it)"
        };
        lines.push((
            1,
            words![
                reader.card_span(monster),
                " was ",
                reader.card_span(identity.person),
                aside(verdict)
            ],
        ));
    }
    lines.extend(
        truth.secrets.iter().map(|(card, text)| (1, words![reader.card_span(*card), ": ", text])),
    );
    lines.push((0, heading("What the night held")));
    for (time, card, text, has_happened) in &truth.attacks {
        let outcome = if *has_happened {
            span(Role::Warning, " It happened.")
        } else {
            aside(" It did not happen.")
        };
        lines.push((1, words![aside(format!("{time}  ")), name(card), ": ", text, ".", outcome]));
    }
    let tally = reader.fates().pop().map(|night| night.tally).unwrap_or_default();
    let all = tally.of;
    let living = tally.living();
    lines.push((0, heading("Your night, and the best")));
    match &truth.best {
        Some(_) if living == all => {
            lines.push((1, words![format!("You saved all {all}. No night could be better.")]))
        }
        Some(steps) => {
            lines
                .push((1, words![format!("You saved {living}. This would have saved all {all}:")]));
            lines.extend(steps.iter().map(|(time, pc, problem)| {
                (
                    2,
                    words![
                        aside(format!("{time}  ")),
                        reader.card_span(*pc),
                        " wins ",
                        name(problem)
                    ],
                )
            }));
        }
        None => lines.push((
            1,
            words![format!("You saved {living}. Garou found no night that saves all {all}.")],
        )),
    }
    lines
}
