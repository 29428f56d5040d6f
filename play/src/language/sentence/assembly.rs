//! Making one act of a line's clauses.

use super::clause::{self, Clause};
use super::line::Line;
use super::moments;
use crate::language::Field;
use crate::language::parse::ParsedLine;
use garou_rules::model::Kind;
use garou_rules::queries::SeatQueries;

/// The steps of the clauses in order. Where any has prose, the words as they were typed come first.
pub fn steps(line: &Line, clauses: &[Clause], is_secret: bool) -> Option<Vec<ParsedLine>> {
    let starts_something = clauses.iter().flat_map(|clause| &clause.steps).any(|step| {
        ["face", "attack", "time", "loop", "problem", "outcome", "trait"].contains(&step.verb.name)
    });
    let is_gm = line.reader.gm() == Some(line.viewpoint.seat);
    let mut words_a_roll =
        is_gm && !is_secret && !starts_something && moments::unworded_roll(line).is_some();

    let mut steps = Vec::new();
    for run in clauses.chunk_by(|clause, next| !clause.is_voiced && !next.is_voiced) {
        let moves = run.iter().flat_map(|clause| clause.steps.iter().cloned());
        if run.iter().any(|clause| clause.is_told) {
            let words = line.said_in(run.first()?.tokens.start..run.last()?.tokens.end);
            let verb = if std::mem::take(&mut words_a_roll) { "outcome" } else { "write" };
            steps.push(clause::step(line, verb, &[(Field::TEXT, words)])?);
        }
        for step in moves {
            add(&mut steps, step);
        }
    }
    // An outcome closes the roll by itself.
    if steps.iter().any(|step| step.verb.name == "outcome") {
        steps.retain(|step| step.verb.name != "keep");
    }
    Some(steps)
}

/// A fact about a card that the act makes goes with that card's first, and speech with the speech before it.
fn add(steps: &mut Vec<ParsedLine>, step: ParsedLine) {
    // "She is hurt. She has broken her wrist" is one hurt.
    if step.verb.name == "hurt" {
        let says_no_more =
            |earlier: &ParsedLine| earlier.fields.get(Field::TEXT).is_some_and(|how| how == "hurt");
        steps.retain(|earlier| {
            !(says_no_more(earlier)
                && earlier.fields.get(Field::SUBJECT) == step.fields.get(Field::SUBJECT))
        });
    }
    let is_on_the_same =
        |earlier: &ParsedLine, field| earlier.fields.get(field) == step.fields.get(field);
    let holds_its_facts = |earlier: &&mut ParsedLine| {
        let takes_a_fact =
            earlier.verb.name == "fact" || earlier.verb.makes.is_some_and(|kind| kind != Kind::Pc);
        takes_a_fact && is_on_the_same(earlier, Field::SUBJECT)
    };
    if steps.contains(&step) && !step.verb.quotes && step.verb.name != "roll" {
        return;
    }
    let (earlier, joint) = match step.verb.name {
        "fact" => (steps.iter_mut().find(holds_its_facts), ", "),
        "traits" => (
            steps.iter_mut().find(|earlier| {
                earlier.verb.name == "pc" && !earlier.fields.contains_key(Field::TEXT)
            }),
            "",
        ),
        "say" => (
            steps
                .last_mut()
                .filter(|last| last.verb.name == "say" && is_on_the_same(last, Field::AS.name)),
            " ",
        ),
        _ => (None, ""),
    };
    match earlier.zip(step.fields.get(Field::TEXT)) {
        Some((earlier, words)) => {
            let text = earlier.fields.entry(Field::TEXT).or_default();
            if !text.is_empty() {
                *text += if text.ends_with(['.', '!', '?']) {
                    " "
                } else if joint == " " {
                    ". "
                } else {
                    joint
                };
            }
            *text += words;
        }

        None => steps.push(step),
    }
}
