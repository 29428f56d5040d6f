//! Asking the Loom, which remembers, and following its answers up.

use super::twists;
use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb};
use crate::limits;
use crate::verbs::crge::tapestry::remind_if_faded;
use crate::verbs::show_panel;
use crate::view::{panel, story};
use crate::words::{
    AnswerWords, CardSpan, CardWords, Ruling, VerdictWords, aside, begun, entered_mark, excerpt,
    name, privacy_mark, ready, refusal, refuse, span, twist_name, words,
};
use garou_protocol::Role;
use garou_rules::crge::asking::{
    Ask, Asked, AskingObjection, Because, BecauseObjection, DropTwist, NoTwist, TwistDropped,
    stage_and_surge,
};
use garou_rules::model::{Answer, CardId, Deal, Identity, Kind, Layer, Named, Scene};
use garou_rules::names::{Found, bare_words};
use garou_rules::queries::{CardQueries, SceneQueries, ThreadQueries};
use garou_rules::table::Reader;

pub const ASK: Verb = Verb::new("ask", ask)
    .aliases(&["?"])
    .about(
        "Puts a yes-or-no question to the oracle, the Loom; one asked before gets the same answer",
    )
    .example("ask Is the gate locked?")
    .fields(&[
        Field::text("QUESTION", "Question"),
        Field::STAGE,
        Field::key("again", "yes", "Roll afresh", Takes::YES),
        Field::ROLLED,
        Field::key("twist", "N", "Real d20", Takes::Rolled),
    ])
    .or_secretly()
    .says(&[
        "yes [or] no {text}",
        "[ask] oracle|loom [if|whether] {text}",
        "yes or no {text}",
        "ask [oracle|loom] if|whether {text}",
        "[[ask] oracle|loom] {text:question}",
    ])
    .may_mean(&["{text:query}"]);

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

fn offer_similar(input: &Input, reply: &mut Reply, question: &str) {
    let telling: Vec<&str> =
        question.split(' ').filter(|word| word.chars().count() > 3).take(12).collect();
    let mut similar = Vec::new();
    for records in input.actor_view.layers() {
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
    reply.memory = ("Asked before".into(), lines.collect());
    for (.., answer) in similar.iter().filter(|(.., layer, _)| *layer == input.layer()) {
        let line = input.line_with(Field::TEXT, &answer.question);
        reply.alternatives.push(ready(format!("ask instead: {}", excerpt(&answer.question)), line));
    }
}

/// Other oracles take odds, and people bring the habit along.
fn without_odds<'a>(question: &'a str, reply: &mut Reply) -> &'a str {
    let is_key = |last: &str| {
        ["odds=", "likelihood=", "chance="]
            .iter()
            .any(|key| last.to_ascii_lowercase().starts_with(key))
    };
    let Some(at) = question
        .match_indices(' ')
        .map(|(at, _)| at)
        .rev()
        .take(3)
        .find(|at| is_key(&question[at + 1..]))
    else {
        return question;
    };
    reply.warn("The Loom takes no odds: yes and no are always even.");
    &question[..at]
}

/// Who a monster is, once dealt or unmasked, is a fact that the Loom must not contradict.
fn point_to_the_seal(reader: Reader, question: &str) -> Ruling {
    const MOST_WORDS: usize = 9;
    let is_filler = |word: &&str| ["really", "actually", "secretly", "truly", "the"].contains(word);
    let words =
        Vec::from_iter(question.split(' ').filter(|word| !is_filler(word)).take(MOST_WORDS + 1));
    let has_any = reader.table.all::<Deal>().next().is_some()
        || reader.table.all::<Identity>().next().is_some();
    if words.first() != Some(&"is")
        || words.len() > MOST_WORDS
        || question.len() > 8 * limits::NAME_CHARS
        || !has_any
    {
        return Ok(());
    }
    let one = |words: &[&str], kinds| {
        if let Found::One(card) = reader.find_card(&words.join(" "), kinds, false) {
            Some(card)
        } else {
            None
        }
    };
    let halves = (2..words.len()).map(|at| (&words[1..at], &words[at..]));
    let mut pairs = halves.flat_map(|(first, second)| [(first, second), (second, first)]);
    let Some((wolf, person)) = pairs
        .find_map(|(wolf, person)| Some((one(wolf, &[Kind::Wolf])?, one(person, Kind::PEOPLE)?)))
    else {
        return Ok(());
    };
    let called = wolf.name();
    let line = format!("suspect {}: {}", wolf.name(), person.name());
    match (reader.get::<Identity>(wolf.id, ()), reader.get::<Deal>(wolf.id, ())) {
        (Some(known), _) => refuse!(
            "The seal is open, so the Loom was not asked: {called} is {}.",
            reader.card_name(known.person)
        ),
        (None, Some(_)) => Err(refusal!("Who {called} is lies under the seal, so the Loom was not asked. \"{line}\" asks the seal.")
            .offering([ready("ask the seal", line)])),
        (None, None) => Ok(()),
    }
}

fn ask(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let question = without_odds(input.text(), reply);
    let words = bare_words(question);
    point_to_the_seal(reader.audience_of(Layer::Table), &words)?;
    if input.is_preview && !words.is_empty() {
        offer_similar(input, reply, &words);
    }
    let opening = words.split(' ').next().unwrap_or_default();
    if ["who", "what", "where", "why", "how", "which"].contains(&opening) {
        reply.warn(format!("The Loom only says yes or no, and this asks \"{opening}\"."));
    }
    remind_if_faded(input, reply);
    let command = Ask {
        question: question.into(),
        stage: input.stage_in("stage")?,
        again: input.flag("again")?,
        rolled: input.entered_die("rolled")?,
        twist: input.entered_die("twist")?,
    };
    let (stage, surge) = stage_and_surge(reader, input.layer(), input.seat, command.stage);
    reply.intent =
        Some(format!("The oracle says yes or no ({} stage, surge {surge}).", stage.name()));
    reply.dice = "d100".into();
    let asked = rules.run_or(command, |why| match why {
        AskingObjection::NoQuestion => {
            refusal!("There is no question in that. For example: ask Is the gate locked?")
        }
        AskingObjection::EmptySlot(slot) => {
            refusal!("A {slot} is rolled again. Roll the d20 once more, and enter that.")
        }
    })?;
    match asked {
        Asked::Remembered(answer) => remember(input, reply, question, &answer),
        Asked::Fresh(Answer { verdict, d100, .. }, twist) => {
            let working = aside(format!(" (d100 {}, surge {surge})", d100.value));
            reply.tell(words![
                "asks: ",
                question,
                "  Loom says ",
                span(Role::Die, verdict.said()),
                working,
                entered_mark(d100.entered)
            ]);
            verdict.asks().into_iter().for_each(|asks| reply.detail(words![aside(asks)]));
            twist.into_iter().for_each(|slot| twists::bring(input, reply, slot));
            reply.offers.push(begun("say why", format!("{}because ", input.secrecy())));
        }
    }
    Ok(())
}

fn remember(input: &Input, reply: &mut Reply, question: &str, answer: &Answer) {
    let reader = input.audience_view();
    let here = reader.sidebar_of(input.seat).or(reader.running_scene().map(|(scene, _)| scene.id));
    let place = |scene: Option<CardId>| reader.get::<Scene>(scene?, ())?.setting.at;
    let elsewhere = answer.scene.filter(|_| answer.scene != here).map(|scene| {
        let at = place(answer.scene).map(|at| format!(", at {}", reader.card_name(at)));
        format!("{}{}", reader.card_name(scene), at.unwrap_or_default())
    });
    let when = input.pack.night.as_ref().map(|_| answer.iteration.to_string());
    let whence = Some(Vec::from_iter(when.into_iter().chain(elsewhere.clone())).join(", "))
        .filter(|whence| !whence.is_empty());
    let from = whence.map(|whence| format!(" (from {whence})")).unwrap_or_default();
    reply.tell(words![
        "asks: ",
        question,
        "  The Loom remembers: ",
        answer.standing(),
        aside(&from)
    ]);
    answer.because.iter().for_each(|fact| reply.detail(words![aside("because "), fact]));
    reply.intent =
        Some(format!("Repeats the earlier answer{from}: {}. No dice.", answer.verdict.said()));
    if let Some(elsewhere) = elsewhere.filter(|_| place(answer.scene) != place(here)) {
        reply.confirm(format!(
            "That was asked in {elsewhere}. again=yes would roll afresh. Repeat the old answer?"
        ));
    }
    let afresh = ready("it has changed: roll the d100 afresh", input.line_with("again", "yes"));
    reply.alternatives.insert(0, afresh.clone());
    reply.offers.push(afresh);
}

fn warn_if_last_was_secret(input: &Input, reply: &mut Reply) {
    let public = input.actor_view.newest_answer(Layer::Table).map_or(0, |(number, _)| number);
    if input.layer() == Layer::Table
        && input
            .actor_view
            .newest_answer(Layer::Screen)
            .is_some_and(|(_, secret)| secret.follows >= public)
    {
        let verb = input.act.verb.name;
        reply.warn(format!(
            "The last question was secret, and this is not: \"secret {verb}\" follows that one."
        ));
    }
}

fn because(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.card_in("on")?;
    let answer = input.target.answer_in(input.layer());
    warn_if_last_was_secret(input, reply);
    let meant =
        answer.and_then(|number| input.actor_view.layer(input.layer())?.get::<Answer>(number, ()));
    let from =
        meant.map(|answer| format!("\"{}\" {}", excerpt(&answer.question), answer.verdict.said()));
    let command = Because {
        answer,
        card: card.map(|card| card.id),
        text: input.text().into(),
        from: from.unwrap_or_default(),
    };
    rules.run_or(command, |why| match why {
        BecauseObjection::NoAnswer => {
            refusal!("There is no answer to follow from yet. \"ask\" a question first.")
        }
        BecauseObjection::TooManyReasons => {
            refusal!("An answer's reasons are at most {}, or 10,000 characters of them. Write it on a card, with \"fact\".", limits::LIST_ITEMS)
        }
    })?;
    let is_newest =
        input.actor_view.newest_answer(input.layer()).map(|(number, _)| number) == answer;
    let to = meant
        .filter(|_| !is_newest)
        .map(|answer| aside(format!(" to \"{}\"", excerpt(&answer.question))));
    reply.tell(words![
        "adds",
        to,
        card.map(|card| words![", on ", card.span()]),
        ": because ",
        input.text()
    ]);
    Ok(())
}

fn ignore(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    warn_if_last_was_secret(input, reply);
    let command = DropTwist { answer: input.target.answer_in(input.layer()) };
    let TwistDropped { answer, had_set_up } = rules.run_or(command, |NoTwist| {
        refusal!("There is no twist to drop. One comes with \"and unexpectedly\".")
    })?;
    let twist = twist_name(answer.standing_twist().unwrap_or_default());
    let verdict = answer.verdict.without_twist();
    reply.tell(words![
        "drops the twist ",
        name(twist),
        had_set_up.then_some(", and what was set up for it"),
        ". The answer stays ",
        span(Role::Die, verdict.said()),
        "."
    ]);
    Ok(())
}

fn answers(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let shown = panel::of("", "Answers", vec![story::answers(input.actor_view, usize::MAX)]);
    show_panel(input, reply, panel::or_advice(shown, "The Loom has not been asked yet."))
}
