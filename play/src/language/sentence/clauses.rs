//! A line of several clauses. Each is read as a sentence of its own, after those before it, and
//! the cheapest way to cut the line wins. A clause that is no move is prose.

use super::clause::{self, Clause};
use super::lexicon::{self, is_among};
use super::line::{HEAD, Line, Part, TAIL};
use super::matching::Matcher;
use super::nouns::Fit;
use super::speech::{self, Speech};
use super::{cost, references};
use crate::language::Field;
use garou_rules::model::{Card, Kind};
use garou_rules::queries::CardRef;
use std::ops::Range;

const JOINTS: &str = "and then but so who which while plus";
/// What follows these in their sentence is only supposed, so it is no move.
const SUPPOSING: &str = "if unless might maybe perhaps whenever would should";
const FILLERS: &str = "ok okay well oh yes yeah yep no nah right fine sorry thanks thank you please meanwhile btw lol hm hmm all alright";
const MOST_PIECES: usize = 12;
/// A clause has at most this many pieces, unless it runs to the end of the line.
const WIDEST: usize = 3;
/// The hub takes the first that works.
const ENDINGS_KEPT: usize = 3;

/// A way to read the line as far as some piece.
#[derive(Clone, Default)]
struct Prefix {
    clauses: Vec<Clause>,
    cost: u32,
    newcomers: Vec<Card>,
}

impl Prefix {
    fn followed_by(&self, clause: Clause) -> Self {
        let mut longer = self.clone();
        // The words between two clauses would have been part of either's prose.
        let joint = self.clauses.last().map_or(0, |last| clause.tokens.start - last.tokens.end);
        let word_cost = if self.introduced().is_some() { cost::DESCRIPTION } else { cost::TEXT };
        longer.cost += clause.cost + joint as u32 * word_cost + cost::CLAUSE;
        longer.newcomers.extend(clause.newcomers.iter().cloned());
        longer.clauses.push(clause);
        longer
    }

    /// The card that the clauses since the last move have been describing.
    fn introduced(&self) -> Option<&Card> {
        let is_about_it = |clause: &&Clause| {
            clause.steps.iter().all(|step| is_among("fact count give thing traits", step.verb.name))
        };
        let mut earlier = self.clauses.iter().rev();
        let last =
            earlier.find(|clause| clause.introduces || clause.is_told || !is_about_it(clause))?;
        if last.introduces { last.newcomers.last() } else { None }
    }
}

/// The stretches between the marks and words at which a clause could end.
fn pieces(line: &Line, speeches: &[Speech]) -> Vec<Range<usize>> {
    let count = line.tokens.len();
    let quotations = speech::quotations(line);
    let mut pieces = Vec::<Range<usize>>::new();
    let mut start = None;
    let mut is_supposed = false;
    for at in 0..count {
        let word = line.word(at);
        let is_quoted = quotations.iter().any(|quoted| quoted.contains(&at));
        let is_abbreviated =
            word == "." && at > 0 && is_among("st dr mr mrs lt", line.word(at - 1));
        let ends_a_sentence = is_among(". ! ?", word) && !is_abbreviated;
        is_supposed =
            !ends_a_sentence && (is_supposed || (is_among(SUPPOSING, word) && !is_quoted));
        let asks = word.starts_with("wh") && (at == 0 || is_among(". ! ? :", line.word(at - 1)));
        let is_in_reach = !line.is_long() || (at + TAIL >= count && ends_a_sentence);
        let is_a_joint =
            (line.is_a_mark(at) && !is_abbreviated) || (is_among(JOINTS, word) && !asks);
        let is_a_cut = is_a_joint && is_in_reach && !is_quoted && !is_supposed;

        let is_next_in_a_list = at > 0
            && is_among("a an", word)
            && lexicon::kind_of(line.word(at - 1)) == Some(Kind::Place);
        let is_an_edge =
            speeches.iter().any(|said| said.tokens.start == at || said.tokens.end == at);
        let runs_on = at > 0
            && is_among("he she", word)
            && !is_quoted
            && !is_supposed
            && is_in_reach
            && !line.is_in_the_grammar(at - 1)
            && !lexicon::is_a_function_word(line.word(at - 1));
        if is_a_cut || is_an_edge || is_next_in_a_list || runs_on {
            pieces.extend(start.take().map(|start| start..at));
        }
        if !is_a_cut {
            start.get_or_insert(at);
        }
    }
    pieces.extend(start.map(|start| start..count));
    if pieces.len() > MOST_PIECES {
        pieces.truncate(MOST_PIECES);
        pieces[MOST_PIECES - 1].end = count;
    }
    pieces
}

/// Whom a clause is about, as far as its first words say.
enum Subject<'a> {
    Card(CardRef<'a>),
    Stranger,
    Unsaid,
}

fn subject_of<'a>(line: &Line<'a>, tokens: &Range<usize>) -> Subject<'a> {
    let first =
        tokens.clone().find(|at| !is_among(FILLERS, line.word(*at)) || line.word(*at) == "you");
    let first = first.unwrap_or(tokens.start);
    let mut cards = [first, first + usize::from(line.word(first) == "the")]
        .into_iter()
        .flat_map(|at| line.cards(at, Kind::MORTALS));
    match (cards.find(|card| card.fit != Fit::Typo), line.me) {
        (Some(card), _) => Subject::Card(card.what),
        (None, Some(me)) if is_among("i we", line.word(first)) => Subject::Card(me),
        _ if is_among(
            "the he she it they you there this that something someone his her my",
            line.word(first),
        ) =>
        {
            Subject::Stranger
        }
        _ => Subject::Unsaid,
    }
}

/// The subject that the clauses so far leave for one that has none. After "I tell Luc to wait" it is nobody's.
fn carried_subject<'a>(line: &Line<'a>, prefix: &Prefix) -> Subject<'a> {
    let describes =
        |clause: &Clause| matches!(&clause.steps[..], [only] if only.verb.name == "fact");
    for clause in
        prefix.clauses.iter().rev().filter(|clause| !clause.is_voiced && !describes(clause))
    {
        if clause.is_told && clause.tokens.clone().any(|at| line.is_reporting(at)) {
            return Subject::Stranger;
        }
        let introduced = if clause.introduces { clause.newcomers.last() } else { None };
        if let Some(card) =
            introduced.and_then(|card| line.named(&[]).find(|named| named.name() == card.name))
        {
            return Subject::Card(card);
        }
        match subject_of(line, &clause.tokens) {
            Subject::Unsaid => {}
            said => return said,
        }
    }
    Subject::Unsaid
}

/// These tokens as a line of their own.
fn window<'a>(line: &'a Line<'a>, prefix: &Prefix, tokens: Range<usize>) -> Line<'a> {
    let last = prefix.clauses.last();
    let follows = last.and_then(|last| last.steps.last()).map_or("", |step| step.verb.name);
    let is_a_listed_kind = is_among("place thing thread npc family", follows) || follows == "fact";
    let was_listed = follows == "thread" || prefix.clauses.iter().any(|clause| clause.introduces);
    let opens_a_list =
        line.word(1) == ":" || (0..4).any(|at| is_among("there have has", line.word(at)));
    let mut part = Part {
        whole: line,
        start: tokens.start,
        subject: None,
        follows,
        continues_a_list: is_a_listed_kind && was_listed && opens_a_list,
    };

    let mut me = line.me;
    if let Subject::Unsaid = subject_of(line, &tokens) {
        match carried_subject(line, prefix) {
            Subject::Card(card) if Some(card) == me => part.subject = me,
            Subject::Card(card) => {
                part.subject = Some(card);
                if !tokens.clone().any(|at| is_among("i me my", line.word(at))) {
                    me = None;
                }
            }
            Subject::Stranger => me = None,
            Subject::Unsaid => {}
        }
    }
    line.window(tokens, part, me)
}

fn said(line: &Line, speech: &Speech) -> Option<Clause> {
    let Range { start, end } = speech.tokens;
    let words =
        line.text[line.tokens[start].end..line.tokens[end - 1].start].trim().trim_end_matches(',');
    let speaker = speech.speaker.map_or("", |speaker| speaker.name());
    let say = clause::step(line, "say", &[(Field::TEXT, words), (Field::AS.name, speaker)])?;
    let cost = (end - start) as u32;
    Some(Clause {
        tokens: start..end,
        steps: vec![say],
        cost,
        is_voiced: true,
        ..Clause::default()
    })
}

/// Words that are no move: a fact about whoever has just been brought in, or else narration.
fn prose(line: &Line, prefix: &Prefix, tokens: Range<usize>, speeches: &[Speech]) -> Clause {
    let cost = tokens.len() as u32 * cost::TEXT;
    let is_filler = |at| line.is_noise(at) || is_among(FILLERS, line.word(at));
    let is_beside = |said: &Speech| {
        said.tokens.start.abs_diff(tokens.end) < 3 || said.tokens.end.abs_diff(tokens.start) < 3
    };
    let attributes =
        speeches.iter().any(is_beside) && speech::only_attributes(line, tokens.clone());
    if attributes || tokens.clone().all(is_filler) {
        return Clause {
            tokens,
            is_voiced: attributes,
            cost: if attributes { 0 } else { cost },
            ..Clause::default()
        };
    }

    let is_of_us = is_among("i we you", line.word(tokens.start));
    let about = prefix.introduced().filter(|card| !is_of_us || card.kind == Kind::Pc);
    let words = line.raw(tokens.start, tokens.end);
    match about.and_then(|card| clause::description(line, card, words)) {
        Some(fact) => {
            let cost = tokens.len() as u32 * cost::DESCRIPTION;
            let is_an_order = is_among("make add put call please", line.word(tokens.start));
            Clause {
                tokens,
                steps: vec![fact],
                cost,
                is_doubtful: is_an_order,
                ..Clause::default()
            }
        }
        None => Clause { tokens, cost, is_told: true, ..Clause::default() },
    }
}

/// The moves that these tokens could be, likeliest first.
fn moves(line: &Line, prefix: &Prefix, tokens: Range<usize>) -> Vec<Clause> {
    let window = window(line, prefix, tokens);
    let ceiling = window.tokens.len() as u32 * cost::TEXT - 1;
    let mut matches = Matcher::strict(&window).matches(ceiling);
    matches.sort_by_key(|found| (found.progress.cost, found.progress.is_doubtful));
    let mut clauses = Vec::from_iter(matches.iter().filter_map(|found| Clause::of(&window, found)));

    // A description is broken off only for a sure move.
    let is_a_guess = |clause: &Clause| clause.is_doubtful || clause.is_told;
    if prefix.introduced().is_some()
        && !window.part.as_ref().is_some_and(|part| part.continues_a_list)
    {
        clauses.retain(|clause| {
            !is_a_guess(clause)
                || clause
                    .steps
                    .iter()
                    .any(|step| is_among("traits attack death face", step.verb.name))
        });
    }
    if let [first, second, ..] = &mut clauses[..] {
        first.is_doubtful |= first.cost == second.cost && first.steps != second.steps;
    }
    clauses.dedup_by(|clause, other| clause.steps == other.steps);

    clauses.truncate(ENDINGS_KEPT);
    clauses
}

/// The line's likeliest readings as several clauses, each with its cost. `line` has no pronouns yet.
pub fn read(bare: &Line, line: &Line) -> Vec<(u32, Vec<Clause>)> {
    let speeches = if line.is_long() { Vec::new() } else { speech::of(line) };
    let pieces = pieces(line, &speeches);
    if pieces.len() < 2 && speeches.is_empty() {
        return Vec::new();
    }

    let mut best = vec![None; pieces.len()];
    best[0] = Some(Prefix::default());
    let mut endings = Vec::<Prefix>::new();
    for first in 0..pieces.len() {
        let Some(prefix) = best[first].take() else { continue };
        let mut with_newcomers = None;
        if !prefix.newcomers.is_empty() {
            references::add_pronouns(with_newcomers.insert(bare.with(&prefix.newcomers)));
        }
        let line = with_newcomers.as_ref().unwrap_or(line);

        for last in first..pieces.len() {
            let tokens = pieces[first].start..pieces[last].end;
            let is_the_end = last + 1 == pieces.len();
            let speech = speeches
                .iter()
                .find(|said| said.tokens.start < tokens.end && tokens.start < said.tokens.end);
            let mut clauses = Vec::new();
            match speech {
                Some(speech) if first == last => clauses.extend(said(line, speech)),
                Some(_) => break,
                None if first == 0 && is_the_end => {}
                None if (last - first < WIDEST || is_the_end) && tokens.len() <= HEAD => {
                    clauses = moves(line, &prefix, tokens.clone())
                }
                None => {}
            }
            if speech.is_none() {
                clauses.push(prose(line, &prefix, tokens, &speeches));
            }

            for longer in clauses.into_iter().map(|clause| prefix.followed_by(clause)) {
                if is_the_end {
                    endings.push(longer);
                } else if best[last + 1]
                    .as_ref()
                    .is_none_or(|known: &Prefix| longer.cost < known.cost)
                {
                    best[last + 1] = Some(longer);
                }
            }
        }
    }

    endings.retain(|ending| ending.clauses.iter().any(|clause| !clause.steps.is_empty()));
    endings.sort_by_key(|ending| ending.cost);
    endings.into_iter().take(ENDINGS_KEPT).map(|ending| (ending.cost, ending.clauses)).collect()
}
