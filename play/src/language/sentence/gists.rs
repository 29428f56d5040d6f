//! Fields that take the rest of a clause as it stands: narration, questions and a roll's label.

use super::filling::{Extras, Filling};
use super::lexicon::{is_among, kind_of};
use super::line::{HEAD, Line};
use super::phrasing::Narrow;
use super::{cost, moments};
use crate::language::{Field, spoken, values};
use garou_rules::queries::SeatQueries;
use garou_wording::words::ProblemWords;

const AUXILIARIES: &str = "is are was were does did has have will do can could would am";
const OPEN: &str = "who what where why how when which";

pub fn read(line: &Line, field: &Field, narrow: Narrow, at: usize) -> Option<Filling> {
    let end = line.tokens.len();
    if narrow == Narrow::Rolled {
        let value = line.reader.problem_name(moments::unworded_roll(line)?.problem).to_owned();
        return Some(Filling {
            end: at,
            field: field.name,
            value,
            is_sure: true,
            ..Filling::default()
        });
    }
    // After "can I" or "let's", the words are no question of their own.
    let is_an_order = at > 0 && is_among("i we you s us", line.word(at - 1));
    if at >= end || is_an_order || (line.is_a_mark(at) && at > 0) {
        return None;
    }
    let word_cost = match narrow {
        Narrow::Line if at == 0 => cost::TEXT,
        Narrow::All => cost::GIST,
        Narrow::Question if is_for_the_oracle(line, at) => cost::QUESTION,
        Narrow::Query if may_ask_yes_or_no(line, at) => cost::TOLD,
        Narrow::Open if is_an_open_question(line, at) => cost::GIST - 1,
        Narrow::Throw | Narrow::Labelled if at == 0 => return throw(line, narrow),
        _ => return None,
    };
    let span = line.span();
    let value = if at == 0 { line.said() } else { rest(line.whole(), span.start + at, span.end) };
    let cost = (end - at) as u32 * word_cost;
    Some(Filling {
        end,
        field: field.name,
        value: value.into(),
        cost,
        is_sure: true,
        is_free: true,
        ..Filling::default()
    })
}

fn rest<'a>(whole: &Line<'a>, from: usize, to: usize) -> &'a str {
    whole.raw(from, to + usize::from(whole.word(to) == "?"))
}

/// A question in the middle of a passage is rhetorical.
fn is_one_question(line: &Line, at: usize) -> bool {
    let end = line.tokens.len();
    let last = (at..end).rev().find(|at| !line.is_a_mark(*at)).unwrap_or(at);
    let starts_another = |at: usize| {
        is_among(". ? !", line.word(at))
            || (line.word(at) == "and" && is_among("is are does", line.word(at + 1)))
    };
    (line.span().start == 0 || line.is_last()) && !(at..last).any(starts_another)
}

fn opens_a_question(line: &Line, at: usize) -> bool {
    is_among(AUXILIARIES, line.word(at)) && line.word(at + 1) != "not" && line.tokens.len() > at + 2
}

/// With a GM, a question about oneself is for them, and one needs its question mark.
fn is_for_the_oracle(line: &Line, at: usize) -> bool {
    let has_its_mark = line.said().ends_with('?');
    let is_about_us =
        (at..line.tokens.len()).any(|at| is_among("i we you my our me us", line.word(at)));
    let is_for_the_hub = line.word(at + 1) == "you"
        || (is_among("can could", line.word(at))
            && (at + 2..at + 4).any(|at| is_among("have get", line.word(at))));
    let is_plain = match line.reader.gm() {
        Some(_) => has_its_mark && !is_about_us && !is_among("can could would", line.word(at)),
        None => {
            !is_for_the_hub
                && (has_its_mark
                    || (is_among("is are does did", line.word(at))
                        && !line.said().ends_with(['.', '!'])))
        }
    };
    opens_a_question(line, at) && is_one_question(line, at) && is_plain
}

fn may_ask_yes_or_no(line: &Line, at: usize) -> bool {
    let is_unfinished = !line.said().ends_with(['.', '!']) && line.part.is_none();
    let opens_one = opens_a_question(line, at) || is_among("any anyone anything", line.word(at));
    let asks =
        (opens_one && is_unfinished) || (line.said().ends_with('?') && line.tokens.len() > at + 2);
    let starts_a_sentence =
        line.span().start == 0 || is_among(". ! ?", line.whole().word(line.span().start - 1));
    asks && starts_a_sentence && !is_among(OPEN, line.word(at)) && is_one_question(line, at)
}

fn is_an_open_question(line: &Line, at: usize) -> bool {
    let has_no_stop =
        line.part.is_none() && !line.said().contains(['.', '!', ',']) && line.word(at) != "when";
    let has_dice = (0..line.whole().tokens.len()).any(|at| is_dice(line.whole(), at));
    is_among(OPEN, line.word(at))
        && !has_dice
        && (line.said().ends_with('?') || has_no_stop)
        && is_one_question(line, at)
}

fn is_dice(line: &Line, at: usize) -> bool {
    line.word(at).contains(char::is_numeric) && spoken::dice(&[line.word(at)]).is_some()
}

/// The dice that stand anywhere in a clause. Whatever follows them may change the roll, so it is tried with them first.
fn throw(line: &Line, narrow: Narrow) -> Option<Filling> {
    let end = line.tokens.len();
    let at = (0..end).find(|at| is_dice(line, *at))?;
    if line.viewpoint.pack.night.is_some() && values::DICE.contains(&line.word(at)) {
        return None;
    }
    let mut extras = Extras::default();
    let mut cost = end as u32 * cost::GIST;
    let value = if narrow == Narrow::Throw {
        let says_something =
            |at: &usize| !line.is_noise(*at) && !is_among("i roll with", line.word(*at));
        extras.fields.extend(
            (0..at)
                .rev()
                .find(says_something)
                .map(|last| (Field::TEXT, line.raw(0, last + 1).to_owned())),
        );
        line.raw(at, end).trim_end_matches('.').to_owned()
    } else {
        cost += 1;
        format!("{} // {}", line.raw(at, at + 1), line.said().replace(':', ","))
    };
    Some(Filling {
        end,
        field: Field::SUBJECT,
        value,
        cost,
        is_sure: narrow == Narrow::Throw,
        is_free: true,
        extras,
    })
}

/// Whether the words from here on only add to a move, as "in her bed" and "hoping for the best" do.
pub fn is_a_tail(line: &Line, at: usize) -> bool {
    const OPENERS: &str = "to for because so as before after while with without in on at through by from near behind \
beside under over across along down up into towards toward past outside inside since like hoping upstairs downstairs alone";
    let word = line.word(at);
    let opens_one = is_among(OPENERS, word)
        || (word.len() > 5 && word.ends_with("ing") && !word.ends_with("thing"));
    opens_one
        && !line.is_long()
        && !(at..line.tokens.len()).any(|at| {
            line.is_a_hedge(at) && !line.word(at).starts_with("wh") && line.word(at) != "nobody"
        })
}

/// Whether these words say how somebody always is, and not what they do now.
pub fn is_stative(line: &Line, at: usize) -> bool {
    const LASTING: &str = "has had knows hates loves owes keeps owns lives works believes thinks wants fears drinks likes \
smells never always used sells teaches runs suspects distrusts blames dreams limps stole wears";
    let is_passing = line.word(at + 1).ends_with("ing")
        || is_among("not gone here there still back now", line.word(at + 1));
    let is_a_state = is_among("is was are", line.word(at)) && !is_passing;
    let follows_a_colon = at > 0 && line.word(at - 1) == ":";
    let reads_on = line.word(at).ends_with('s')
        || kind_of(line.word(at)).is_some()
        || is_among("a an the", line.word(at));
    let quotes = line.tokens.iter().skip(at).take(HEAD).any(|token| token.is_a_quote());
    !quotes && (is_a_state || is_among(LASTING, line.word(at)) || (follows_a_colon && reads_on))
}
