//! Asking the Loom, which remembers, and following its answers up.

use super::loom::{Stage, Verdict};
use super::{Scene, twists};
use crate::cards::require_room;
use crate::dice::{Throw, entered_mark};
use crate::loop_garou::Iteration;
use crate::seats::Rule;
use crate::secrets::guards;
use crate::table::names::bare_words;
use crate::table::{CardId, Layer, Reader};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, refuse};
use crate::view::{card::privacy_mark, panel};
use crate::words::{aside, begun, excerpt, name, ready, span, words};
use garou_protocol::{Line, Role, Row, Section};
use serde::{Deserialize, Serialize};

/// The table has one, and the screen its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Surge {
    pub count: u32,
}

/// The column that questions are read in. A scene sets it as it starts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableStage {
    pub stage: Stage,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub question: String,
    pub verdict: Verdict,
    pub d100: Throw,
    /// The surge that was applied.
    pub surge: u32,
    pub stage: Stage,
    /// The twist's name.
    pub twist: Option<String>,
    pub ignored: bool,
    pub iteration: Iteration,
    pub scene: Option<CardId>,
    pub because: Vec<String>,
    /// The newest public answer when this one was asked, which orders the screen's among them.
    pub follows: u32,
}

impl Answer {
    fn standing(&self) -> Line {
        let verdict = if self.ignored { self.verdict.without_twist() } else { self.verdict };
        let twist =
            self.twist.as_ref().filter(|_| !self.ignored).map(|twist| words![": ", name(twist)]);
        words![span(Role::Die, verdict.name()), twist]
    }

    pub fn in_brief(&self) -> Line {
        let because = (!self.because.is_empty())
            .then(|| aside(format!("  because {}", self.because.join("; "))));
        words![&self.question, "  ", self.standing(), because]
    }
}

pub const ASK: Verb = Verb::new("ask", ask)
    .aliases(&["?"])
    .about(
        "Puts a yes-or-no question to the oracle, the Loom; one asked before gets the same answer",
    )
    .example("ask Is the gate locked?")
    .fields(&[
        Field::text("QUESTION", "Question"),
        Stage::FIELD,
        Field::key("again", "yes", "Roll afresh", Takes::YES),
        Field::ROLLED,
        Field::key("twist", "N", "Real d20", Takes::Rolled),
    ])
    .or_secretly();

pub const BECAUSE: Verb = Verb::new("because", because)
    .about("Writes a fact that follows from the last answer, on a card if you name one")
    .example("because the sexton took the key on=abbey")
    .fields(&[
        Field::text("TEXT", "What follows"),
        Field::key("on", "CARD", "On the card", Takes::CARD),
    ])
    .or_secretly();

pub const IGNORE: Verb =
    Verb::new("ignore", ignore).about("Drops the last twist; its yes or no stands").or_secretly();

pub const ANSWERS: Verb =
    Verb::new("answers", answers).about("Lists what the Loom has said").lists();

fn newest<'a>(see: Reader<'a>, layer: Layer) -> Option<(u32, &'a Answer)> {
    see.layer(layer)?.all::<Answer>().next_back().map(|(number, (), answer)| (number, answer))
}

/// The newest answer to the same words that this act's audience has heard.
fn remembered<'a>(see: Reader<'a>, question: &str) -> Option<(Layer, u32, &'a Answer)> {
    let found = see.layers().filter_map(|records| {
        let number = records.named::<Answer>(question).next_back()?;
        Some((records.layer, number, records.get::<Answer>(number, ())?))
    });
    found.max_by_key(|(.., answer)| answer.follows)
}

fn offer_similar(turn: &mut Turn, question: &str) {
    let telling: Vec<&str> =
        question.split(' ').filter(|word| word.chars().count() > 3).take(12).collect();
    let mut similar = Vec::new();
    for records in turn.mine.layers() {
        for (asked, number) in records.names::<Answer>() {
            let shared = telling.iter().filter(|word| asked.contains(**word)).count();
            if shared * 2 >= telling.len().max(1) {
                similar.extend(
                    records
                        .get::<Answer>(number, ())
                        .map(|answer| (shared, number, records.layer, answer)),
                );
            }
        }
    }
    similar.sort_by_key(|(shared, number, ..)| std::cmp::Reverse((*shared, *number)));
    similar.truncate(3);
    let lines =
        similar.iter().map(|(.., layer, answer)| words![privacy_mark(*layer), answer.in_brief()]);
    turn.draft.memory = ("Asked before".into(), lines.collect());
    for (.., answer) in similar.iter().filter(|(.., layer, _)| *layer == turn.layer) {
        let line = turn.line_with(Field::TEXT, &answer.question);
        turn.draft.alternatives.push(ready(excerpt(&answer.question), line));
    }
}

fn ask(turn: &mut Turn) -> Ruling {
    let (see, question, words) = (turn.see(), turn.text(), bare_words(turn.text()));
    if words.is_empty() {
        refuse!("There is no question in that. For example: ask Is the gate locked?");
    }
    if turn.occasion.rehearsal {
        offer_similar(turn, &words);
    }
    let (stage, entered_twist, again) =
        (turn.stage_in("stage")?, twists::entered(turn)?, turn.flag("again")?);
    let opening = words.split(' ').next().unwrap_or_default();
    if ["who", "what", "where", "why", "how", "which"].contains(&opening) {
        guards::warn(turn, format!("The Loom only says yes or no, and this asks \"{opening}\"."));
    }
    turn.take_the_floor();
    if let Some((layer, number, answer)) = remembered(see, &words).filter(|_| !again) {
        turn.rely_on::<Answer>(layer, number, ());
        let when = turn.pack.night.as_ref().map(|_| aside(format!(" (from {})", answer.iteration)));
        turn.tell(words!["asks: ", question, "  The Loom remembers: ", answer.standing(), when]);
        answer.because.iter().for_each(|fact| turn.draft.detail(words![aside("because "), fact]));
        let afresh = ready("it has changed: roll afresh", turn.line_with("again", "yes"));
        turn.draft.intent =
            Some(format!("Repeats the earlier answer: {}. No dice.", answer.verdict.name()));
        turn.draft.alternatives.insert(0, afresh.clone());
        turn.draft.offers.push(afresh);
        return Ok(());
    }

    let sidebar = see.sidebar_of(turn.seat);
    let sidebar_stage = sidebar.and_then(|scene| see.get::<Scene>(scene, ())?.setting.stage);
    let stage = stage.or(sidebar_stage).unwrap_or(see.the::<TableStage>().stage);
    let surging = see.rule(Rule::Surge);
    let surge = see
        .layer(turn.layer)
        .and_then(|records| records.get::<Surge>((), ()))
        .filter(|_| surging)
        .map_or(0, |surge| surge.count);
    let d100 = turn.throw(100, || {
        format!("The oracle says yes or no ({} stage, surge {surge}).", stage.name())
    })?;
    let verdict = turn.pack.loom.read(stage, d100.value, surge);
    let verdict = if see.rule(Rule::Twists) { verdict } else { verdict.without_twist() };
    if surging {
        turn.put(
            (),
            (),
            Surge { count: if verdict.is_plain() { surge.saturating_add(2) } else { 0 } },
        );
    }

    let working = aside(format!(" (d100 {}, surge {surge})", d100.value));
    turn.tell(words![
        "asks: ",
        question,
        "  Loom says ",
        span(Role::Die, verdict.name()),
        working,
        entered_mark(d100.entered)
    ]);
    verdict.asks().into_iter().for_each(|asks| turn.draft.detail(words![aside(asks)]));
    let twist = verdict.is_twist().then(|| twists::bring(turn, entered_twist, sidebar.is_some()));
    let secret = turn.secrecy();
    turn.draft.offers.push(begun("say why", format!("{secret}because ")));

    let number = turn.next_number::<Answer>(());
    let follows = if turn.layer == Layer::Table {
        number
    } else {
        newest(see, Layer::Table).map_or(0, |(number, _)| number)
    };
    let scene = sidebar.or(see.running_scene().map(|(scene, _)| scene.id));
    let (question, iteration) = (question.to_owned(), see.iteration());
    let answer = Answer {
        question,
        verdict,
        d100,
        surge,
        stage,
        twist,
        ignored: false,
        iteration,
        scene,
        because: Vec::new(),
        follows,
    };
    turn.put(number, (), answer);
    Ok(())
}

fn warn_if_last_was_secret(turn: &mut Turn) {
    let public = newest(turn.mine, Layer::Table).map_or(0, |(number, _)| number);
    if turn.layer == Layer::Table
        && newest(turn.mine, Layer::Screen).is_some_and(|(_, secret)| secret.follows >= public)
    {
        let verb = turn.act.verb.name;
        guards::warn(
            turn,
            format!(
                "The last question was secret, and this is not: \"secret {verb}\" follows that one."
            ),
        );
    }
}

fn because(turn: &mut Turn) -> Ruling {
    let card = turn.card_in("on")?;
    if card.is_some_and(|card| card.layer == Layer::Screen) {
        turn.layer = Layer::Screen;
    }
    let last = newest(turn.mine, turn.layer);
    warn_if_last_was_secret(turn);
    if last.is_none() && card.is_none() {
        refuse!("There is no answer to follow from yet. \"ask\" a question first.");
    }
    if let Some((number, answer)) = last {
        require_room(
            &answer.because,
            "An answer's reasons are",
            "Write it on a card, with \"fact\".",
        )?;
        let mut answer = answer.clone();
        answer.because.push(turn.text().to_owned());
        turn.put(number, (), answer);
    }
    if let Some(card) = card {
        let from = last.map(|(_, answer)| {
            format!("\"{}\" {}", excerpt(&answer.question), answer.verdict.name())
        });
        turn.write_line(card.id, turn.text(), from.unwrap_or_default());
    }
    turn.tell(words![
        "adds",
        card.map(|card| words![", on ", card.span()]),
        ": because ",
        turn.text()
    ]);
    Ok(())
}

fn ignore(turn: &mut Turn) -> Ruling {
    warn_if_last_was_secret(turn);
    let answers =
        turn.mine.layer(turn.layer).into_iter().flat_map(|records| records.all::<Answer>());
    let last = answers
        .rev()
        .find_map(|(number, (), answer)| Some((number, answer, answer.twist.as_ref()?)));
    let Some((number, answer, twist)) = last.filter(|(_, answer, _)| !answer.ignored) else {
        refuse!("There is no twist to drop. One comes with \"and unexpectedly\".");
    };
    turn.put(number, (), Answer { ignored: true, ..answer.clone() });
    turn.tell(words![
        "drops the twist ",
        name(twist),
        ". The answer stays ",
        span(Role::Die, answer.verdict.without_twist().name()),
        "."
    ]);
    Ok(())
}

/// The newest answers, oldest first.
pub fn section(see: Reader, most: usize) -> Section {
    let newest = see.layers().flat_map(|records| {
        records
            .all::<Answer>()
            .rev()
            .take(most)
            .map(|(number, (), answer)| (records.layer, number, answer))
    });
    let mut all: Vec<_> = newest.collect();
    all.sort_by_key(|(layer, number, answer)| (answer.follows, *layer, *number));
    let row = |(layer, _, answer): &(Layer, u32, &Answer)| {
        let secret = if *layer == Layer::Table { "" } else { "secret " };
        let afresh = ready("ask afresh", format!("{secret}ask {} again=yes", answer.question));
        Row {
            text: words![privacy_mark(*layer), answer.in_brief()],
            offers: vec![afresh],
            ..Row::default()
        }
    };
    panel::section("Answers", all[all.len().saturating_sub(most)..].iter().map(row).collect())
}

fn answers(turn: &mut Turn) -> Ruling {
    turn.show_panel(panel::of(
        "",
        "Answers",
        vec![section(turn.mine, usize::MAX)],
        "The Loom has not been asked yet. \"ask\" does that.",
    ))
}
