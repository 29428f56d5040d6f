//! A route as it is told: "grab the lantern at the mill, then go to the farm and defend it".

use super::line::{HEAD, Line, Phrases};
use super::nouns::Fit;
use crate::language::steps::StepKind;
use crate::language::{spoken, steps};
use garou_rules::model::Kind;

/// These lead from one step to the next, and say nothing of their own.
const LINKS: [&str; 37] = [
    "and",
    "then",
    "to",
    "first",
    "next",
    "after",
    "afterwards",
    "that",
    "there",
    "up",
    "it",
    "on",
    "over",
    "back",
    "at",
    "from",
    "in",
    "for",
    "i",
    "will",
    "pick",
    "collect",
    "visit",
    "stop",
    "by",
    "until",
    "till",
    "attempt",
    "tackle",
    "of",
    "off",
    "out",
    "down",
    "way",
    "my",
    "via",
    "finish",
];

/// Where they end, and the steps as `route` takes them.
pub fn steps(line: &Line, mut at: usize) -> Option<(usize, String)> {
    let mut all = Vec::<String>::new();
    let mut end = at;
    let mut kind = None;
    while at < line.tokens.len().min(HEAD) {
        let longest = |kinds| {
            line.cards(at, kinds)
                .into_iter()
                .filter(|one| one.fit != Fit::Typo)
                .max_by_key(|one| one.end)
        };
        let card = longest(&[]);
        let problem = line
            .phrases_at(at, Phrases::Problems)
            .into_iter()
            .max_by_key(|one| (one.end, one.fit == Fit::Whole));
        let problem = problem.filter(|one| {
            kind == Some(StepKind::Face) || card.is_none_or(|card| one.end > card.end)
        });
        let is_giving =
            kind == Some(StepKind::Give) && all.last().is_some_and(|last| last.ends_with(" to"));
        let mut ends = (at + 1..=line.tokens.len().min(at + 6)).rev();
        let time = ends.find_map(|end| {
            Some((spoken::time(line.viewpoint.pack.night.as_ref()?, &line.words(at, end))?, end))
        });
        let die = spoken::dice(&[line.word(at)]).filter(|_| line.word(at).len() < 4);
        let next =
            match (problem, card, time.filter(|_| kind == Some(StepKind::Wait)), all.last_mut()) {
                (.., Some(last)) if die.is_some() && last.starts_with("face ") => {
                    *last += &format!(" {}", line.word(at));
                    at + 1
                }
                (_, _, Some((time, end)), _) => {
                    all.push(format!("wait {time}"));
                    end
                }
                (Some(problem), ..) => {
                    all.push(format!("face {}", problem.what));
                    problem.end
                }
                (_, Some(card), _, Some(last)) if is_giving => {
                    *last += &format!(" {}", card.what.name());
                    card.end
                }
                (_, Some(card), ..) => {
                    let name = card.what.name();
                    let lead = line.word(
                        at.saturating_sub(1 + usize::from(at > 0 && line.word(at - 1) == "the")),
                    );
                    match (card.what.kind(), all.last_mut()) {
                        (Kind::Thing, _) if kind == Some(StepKind::Give) => {
                            all.push(format!("give {name} to"))
                        }
                        (Kind::Thing, _) => all.push(format!("take {name}")),
                        // "Take it from the mill" goes there first.
                        (Kind::Place, Some(_))
                            if ["at", "from", "in"].contains(&lead)
                                && kind != Some(StepKind::Go) =>
                        {
                            all.insert(all.len() - 1, format!("go {name}"))
                        }
                        (Kind::Place, _) => all.push(format!("go {name}")),
                        (Kind::Npc | Kind::Family, Some(last))
                            if lead == "with" && last.starts_with("go ") =>
                        {
                            *last += &format!(" with {name}")
                        }
                        _ => break,
                    }
                    card.end
                }
                _ => {
                    match steps::STEP_WORDS.iter().find(|(_, words)| line.is_a_form_of(at, words)) {
                        Some((said, _)) => kind = Some(*said),
                        None if line.is_noise(at)
                            || line.word(at) == "with"
                            || line.is_a_form_of(at, &LINKS) => {}
                        None => break,
                    }
                    end += usize::from(end == at && ["it", "there"].contains(&line.word(at)));
                    at += 1;
                    continue;
                }
            };
        kind = kind.filter(|_| all.last().is_some_and(|last| last.ends_with(" to")));
        at = next;
        end = next;
    }
    all.dedup();
    (!all.is_empty()).then(|| (end, all.join("; ")))
}
