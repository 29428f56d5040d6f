//! A condition as it is told: "the bell is not rung", "Luc is dead", "they win Defend the farm".

use super::line::{Line, Phrases};
use super::nouns::Fit;
use super::slots::Filling;
use garou_rules::model::Kind;

/// What a stretch of the line says must hold. If it says what must not, it fills `unless`.
pub fn condition(line: &Line, from: usize, to: usize) -> Filling {
    let says = |bases: &[&str]| (from..to).any(|at| line.is_a_form_of(at, bases));
    let card = |kinds| {
        (from..to)
            .flat_map(|at| line.cards(at, kinds))
            .find(|one| one.fit != Fit::Typo && one.end <= to)
            .map(|one| one.what.name())
    };
    let phrase = |which| {
        let scored = line
            .phrases(which)
            .iter()
            .map(|one| (one.shared_words(&line.stems[from..to]), &one.value));
        scored
            .filter(|((shared, of), _)| 2 * shared >= *of && *shared > 0)
            .max_by_key(|((shared, of), _)| shared * 100 / of)
    };
    let of_somebody =
        card(Kind::MORTALS).and_then(|who| match (card(&[Kind::Place]), card(&[Kind::Thing])) {
            _ if says(&["dead", "die", "kill"]) => Some(format!("{who} dead")),
            _ if says(&["alive", "live", "survive"]) => Some(format!("{who} alive")),
            (_, Some(thing)) => Some(format!("{who} has {thing}")),
            (Some(place), _) if says(&["at", "in", "reach"]) => Some(format!("{who} at {place}")),
            _ => None,
        });
    let of_a_name = || match (phrase(Phrases::Events), phrase(Phrases::Problems)) {
        (Some(((shared, _), event)), problem)
            if problem.is_none_or(|((other, _), _)| shared > other) =>
        {
            Some(event.clone())
        }
        (_, problem) => problem.map(|(_, problem)| {
            format!("{problem} {}", if says(&["lose", "fail"]) { "lost" } else { "won" })
        }),
    };
    let known = of_somebody.or_else(of_a_name);
    let is_denied =
        says(&["not", "no", "nobody", "never"]) != (from > 0 && line.word(from - 1) == "unless");
    let unknown = || {
        Vec::from_iter(
            (from..to)
                .filter(|at| line.word(*at) != "not" && !line.is_a_mark(*at))
                .map(|at| line.word(at)),
        )
        .join(" ")
    };
    let cost = (to - from) as u32 * if known.is_some() { 3 } else { 8 };
    Filling {
        end: to,
        field: if is_denied { "unless" } else { "if" },
        value: known.unwrap_or_else(unknown),
        cost,
        is_sure: true,
        is_free: true,
    }
}
