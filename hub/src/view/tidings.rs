//! Telling what a hard night has brought.

use crate::words::{
    BandWords, CardWords, DeedWords, OccurrenceWords, Outline, ProblemWords, SnagWords,
    after_colon, aside, cards_in_words, denied, earned, heading, name, span, words,
};
use garou_protocol::{Line, Role};
use garou_rules::model::{
    Band, CardId, Deed, EventId, Hours, Identity, Problem, SeatId, Tick, Time, Upshot,
};
use garou_rules::pack::Pack;
use garou_rules::planning::Outlook;
use garou_rules::queries::{FateQueries, HardNightQueries, NightQueries};
use garou_rules::secrets::disclose::witnessing::Perceived;
use garou_rules::table::Reader;
use garou_rules::vigil::{Tiding, WholeTruth};

/// An entry for the log, with the lines under it.
pub type Told = (Time, Line, Vec<Line>);

fn doing(see: Reader, pcs: &[CardId], verb: &str) -> Line {
    words![cards_in_words(see, pcs), format!(" {verb}{} ", if pcs.len() == 1 { "s" } else { "" })]
}

fn perceived(see: Reader, what: &Perceived) -> Option<(Line, Vec<Line>)> {
    let event = |id: &EventId| see.course().event(*id);
    let line = match what {
        Perceived::Sees { pcs, event: id } => {
            words![doing(see, pcs, "see"), event(id)?.titled(see), event(id)?.aftermath(see, true)]
        }
        Perceived::Meets { pcs, peril } => {
            let way = |id| {
                let problem = see.get::<Problem>(id, ())?;
                let place = problem
                    .at
                    .filter(|_| !peril.problems.contains(&id))
                    .map(|at| words![", beforehand at ", see.card_span(at)]);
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
            let die = words![aside(earned(see, pcs[0], peril.problems.first().copied()))];
            let text = words![
                doing(see, pcs, "meet"),
                span(Role::Warning, "trouble. "),
                event(&peril.event)?.titled(see)
            ];
            return Some((text, ways.into_iter().filter_map(way).chain([die]).collect()));
        }
        Perceived::Hears { pcs, from } => words![
            doing(see, pcs, "hear"),
            span(Role::Warning, "screams"),
            " from ",
            see.card_span(*from)
        ],
        Perceived::FindsDead { pc, dead, since } => words![
            doing(see, &[*pc], "find"),
            see.card_span(*dead),
            span(Role::Warning, " dead"),
            format!(", since {since}")
        ],
        Perceived::FindsMoved { pc, card, at } => words![
            doing(see, &[*pc], "find"),
            "that ",
            see.card_span(*card),
            " has gone to ",
            see.card_span(*at)
        ],
        Perceived::Searched { pc, card, text: Some(text) } => {
            words![doing(see, &[*pc], "learn"), "from ", see.card_span(*card), ": ", text]
        }
        Perceived::Searched { pc, card, text: None } => {
            words![doing(see, &[*pc], "learn"), "nothing new from ", see.card_span(*card)]
        }
        Perceived::Notices(text) => words!["Up close: ", text],
        Perceived::CameOut(cards) => {
            let cards = Vec::from_iter(cards.iter().map(|one| one.card.0));
            words![
                cards_in_words(see, &cards),
                if cards.len() == 1 { " comes" } else { " come" },
                " to light"
            ]
        }
        Perceived::DeadAtDawn(_) => {
            let (night, townsfolk) = (see.fates_at(Tick::END).pop()?, see.townsfolk());
            let dead = Vec::from_iter(
                townsfolk.iter().map(|one| one.id).filter(|one| night.dead.contains_key(one)),
            );
            let named = if dead.is_empty() {
                words!["Nobody in town has died"]
            } else {
                words!["The dead are ", cards_in_words(see, &dead)]
            };
            words![named, format!(". {} of {} live", night.tally.living(), night.tally.of)]
        }
    };
    Some((line, Vec::new()))
}

fn told(see: Reader, pack: &Pack, tiding: &Tiding) -> Option<(Line, Vec<Line>)> {
    let line = match tiding {
        Tiding::Perceived(what) => return perceived(see, what),
        Tiding::Outcome { problem, band, dead, .. } => {
            let task = pack.tasks.get(&see.get::<Problem>(*problem, ())?.task)?;
            let verb = if dead.len() == 1 { " dies" } else { " die" };
            words![
                cards_in_words(see, dead),
                span(Role::Warning, verb),
                aside(format!(" ({}: {})", see.problem_name(*problem), task.outcome(*band)))
            ]
        }
        Tiding::Stepped(pc, step) => match (&step.step.deed, &step.outlook) {
            (Deed::Wait(_), _) => return None,
            (deed, Outlook::Locked(band) | Outlook::InDoubt(band, _)) => {
                words![see.card_span(*pc), ": ", deed.worded(see, *pc), ": locked, ", band.span()]
            }
            (deed, _) => words![see.card_span(*pc), ": ", deed.worded(see, *pc)],
        },
        Tiding::Stops(pc, step, denial) => {
            let why = match (denial, &step.outlook) {
                (Some(denial), _) => {
                    words![denied(denial.clone(), see, pack, SeatId::NOBODY, "").text]
                }
                (None, Outlook::Impossible(snag)) => snag.worded(see, *pc, step.from),
                (None, Outlook::Locked(band)) if *band < Band::Acceptable => {
                    words!["locked, ", band.span()]
                }
                (None, _) => words![span(Role::Warning, "a new roll")],
            };
            words![see.card_span(*pc), " stops before ", step.step.deed.worded(see, *pc), ": ", why]
        }
    };
    Some((line, Vec::new()))
}

/// `see` is the table afterwards, and `since` how far the night had run before.
pub fn in_order(
    see: Reader,
    pack: &Pack,
    hours: &Hours,
    since: Tick,
    tidings: &[(Time, Tiding)],
) -> Vec<Told> {
    let mut all = Vec::from_iter(tidings.iter().filter_map(|(time, one)| {
        told(see, pack, one).map(|(line, details)| (*time, line, details))
    }));
    let is_seen = |id: EventId| {
        tidings.iter().any(|(_, one)| matches!(one, Tiding::Perceived(Perceived::Sees { event, .. }) if *event == id))
    };
    for event in see.course().events.iter().filter(|event| (since..see.now()).contains(&event.tick))
    {
        let is_an_errand = event.causes.kills.is_empty() && !event.causes.is_empty();
        if event.upshot != Upshot::Unseen && !is_seen(event.id) && !is_an_errand {
            let after = all
                .iter()
                .rposition(|(time, ..)| hours.minutes(event.time, *time) == 0)
                .map_or(0, |last| last + 1);
            let is_met = see.watch().perils.iter().any(|one| one.event == event.id);
            let title = if is_met {
                words!["The attack at ", event.at.map(|at| see.card_span(at))]
            } else {
                event.titled(see)
            };
            all.insert(after, (event.time, words![title, event.aftermath(see, true)], Vec::new()));
        }
    }
    all
}

/// The table's own night beside the best one, and all that was hidden.
pub fn whole_truth(see: Reader, truth: &WholeTruth) -> Outline {
    let mut lines = vec![(0, heading("The whole truth"))];
    for (monster, (), identity) in see.table.all::<Identity>() {
        let verdict = if truth.named.contains(&monster) {
            " (you named it)"
        } else {
            " (you never named it)"
        };
        lines.push((
            1,
            words![see.card_span(monster), " was ", see.card_span(identity.person), aside(verdict)],
        ));
    }
    lines.extend(
        truth.secrets.iter().map(|(card, text)| (1, words![see.card_span(*card), ": ", text])),
    );
    lines.push((0, heading("What the night held")));
    for (time, card, text, has_happened) in &truth.attacks {
        let upshot = if *has_happened {
            span(Role::Warning, " It happened.")
        } else {
            aside(" It did not happen.")
        };
        lines.push((1, words![aside(format!("{time}  ")), name(card), ": ", text, ".", upshot]));
    }
    let tally = see.fates().pop().map(|night| night.tally).unwrap_or_default();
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
                (2, words![aside(format!("{time}  ")), see.card_span(*pc), " wins ", name(problem)])
            }));
        }
        None => lines.push((
            1,
            words![format!("You saved {living}. Garou found no night that saves all {all}.")],
        )),
    }
    lines
}
