//! Asking the Loom, which remembers, and following its answers up.

use super::tapestry::remind_if_faded;
use super::twists;
use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb};
use crate::limits;
use crate::verbs::show_panel;
use crate::view::{panel, story};
use garou_rules::crge::asking::{
    Ask, Asked, AskingObjection, Because, BecauseObjection, DropTwist, LoomReading, NoTwist,
    TwistDropped, stage_and_surge,
};
use garou_rules::model::{Answer, CardId, Deal, Identity, Kind, Layer, Named, Scene};
use garou_rules::names::{Found, bare_words};
use garou_rules::queries::{CardQueries, CardRef, SceneQueries, ThreadQueries};
use garou_rules::table::Reader;
use garou_wording::happening::oracle::{FirstAsked, LoomHappening};
use garou_wording::words::{
    AnswerWords, Call, CardWords, Mention, Phrase, Refusal, Ruling, VerdictWords, excerpt,
    privacy_mark, refusal, refuse, words,
};
use std::cmp::Reverse;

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
        "@oracle i wonder if|whether {text}",
        "yes [or] no {text}",
        "[ask] oracle|loom [if|whether] {text}",
        "yes or no {text}",
        "ask [oracle|loom] if|whether {text}",
        "[[ask] oracle|loom] {text:question}",
    ])
    .may_mean(&["{text:query}"])
    .or_as_a_clause()
    .quotes();

pub const BECAUSE: Verb = Verb::new("because", because)
    .about("Writes a fact that follows from the last answer, on a card if you name one")
    .example("because the sexton took the key on=abbey")
    .fields(&[
        Field::text("TEXT", "What follows"),
        Field::key("on", "CARD", "On the card", Takes::CARD),
    ])
    .or_secretly();

pub const IGNORE: Verb = Verb::new("ignore", ignore)
    .about("Drops the last twist; its yes or no stands")
    .or_secretly()
    .says(&["skip|ignore|drop [that|this] twist"]);

pub const ANSWERS: Verb = Verb::new("answers", answers)
    .about("Lists what the Loom has said")
    .lists()
    .says(&["@asking ? (say|ask earlier|before / i ask whether|if) ..."]);

fn ask(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let question = without_odds(input.text(), reply);
    let bare_question = bare_words(question);
    point_to_the_seal(reader.audience_of(Layer::Table), &bare_question)?;
    if input.is_preview && !bare_question.is_empty() {
        offer_similar(input, reply, &bare_question);
    }
    warn_of_an_open_question(reply, &bare_question);
    remind_if_faded(input, reply);

    let command = Ask {
        question: question.into(),
        stage: input.stage_in("stage")?,
        again: input.flag("again")?,
        rolled: input.entered_die("rolled")?,
        twist: input.entered_die("twist")?,
    };
    let LoomReading { stage, surge } =
        stage_and_surge(reader, input.layer(), input.seat, command.stage);
    reply.intent =
        Some(format!("The oracle says yes or no ({} stage, surge {surge}).", stage.name()));
    reply.dice = "d100".into();

    match rules.run_or(command, cannot_ask)? {
        Asked::Remembered(answer) => remember(input, reply, question, &answer),
        Asked::Fresh(Answer { verdict, d100, .. }, d20) => {
            let twist = d20.map(|d20| twists::bring(input, reply, d20));
            reply.tell(LoomHappening::Answered {
                question: question.into(),
                verdict,
                d100: d100.value,
                is_entered: d100.entered,
                surge,
                twist,
            });
            let because = Call::to("because").text("").secretly(input.is_secret());
            reply.offers.push(because.partial("say why"));
        }
    }
    Ok(())
}

fn cannot_ask(why: AskingObjection) -> Refusal {
    match why {
        AskingObjection::NoQuestion => refusal!("There is no question in that.")
            .typed_remedy("For example: ask Is the gate locked?"),
        AskingObjection::EmptySlot(slot) => {
            refusal!("A {slot} is rolled again.").remedy("Roll the d20 once more, and enter that.")
        }
    }
}

/// Other oracles take odds, and people bring the habit along.
fn without_odds<'a>(question: &'a str, reply: &mut Reply) -> &'a str {
    let starts_with_odds = |rest: &str| {
        let rest = rest.to_ascii_lowercase();
        ["odds=", "likelihood=", "chance="].iter().any(|key| rest.starts_with(key))
    };
    let mut last_spaces = question.rmatch_indices(' ').map(|(at, _)| at).take(3);
    let Some(at) = last_spaces.find(|at| starts_with_odds(&question[at + 1..])) else {
        return question;
    };
    reply.warn("The Loom takes no odds: yes and no are always even.");
    &question[..at]
}

fn warn_of_an_open_question(reply: &mut Reply, bare_question: &str) {
    let opening = bare_question.split(' ').next().unwrap_or_default();
    if ["who", "what", "where", "why", "how", "which"].contains(&opening) {
        reply.warn(format!("The Loom only says yes or no, and this asks \"{opening}\"."));
    }
}

struct SimilarAnswer<'a> {
    shared_words: usize,
    number: u32,
    layer: Layer,
    answer: &'a Answer,
}

/// The three answers whose questions share most of this one's long words, and the newest of equals.
fn similar_answers<'a>(reader: Reader<'a>, bare_question: &str) -> Vec<SimilarAnswer<'a>> {
    let long_words: Vec<&str> =
        bare_question.split(' ').filter(|word| word.chars().count() > 3).take(12).collect();
    let mut similar = Vec::new();
    for records in reader.layers() {
        for (asked, number) in records.names::<Answer>() {
            let shared_words = long_words.iter().filter(|word| asked.contains(**word)).count();
            if shared_words * 2 >= long_words.len().max(1)
                && let Some(answer) = records.get::<Answer>(number, ())
            {
                similar.push(SimilarAnswer { shared_words, number, layer: records.layer, answer });
            }
        }
    }
    similar.sort_by_key(|found| Reverse((found.shared_words, found.number)));
    similar.truncate(3);
    similar
}

fn offer_similar(input: &Input, reply: &mut Reply, bare_question: &str) {
    let mut lines = Vec::new();
    for SimilarAnswer { layer, answer, .. } in similar_answers(input.actor_view, bare_question) {
        lines.push(words![privacy_mark(layer), answer.in_brief()]);
        if layer == input.layer() {
            let label = format!("ask instead: {}", excerpt(&answer.question));
            reply.alternatives.push(input.call_with(Field::TEXT, &answer.question).complete(label));
        }
    }
    reply.memory = ("Asked before".into(), lines);
}

/// A question of the form "is MONSTER PERSON", in either order.
struct IdentityQuestion<'a> {
    wolf: CardRef<'a>,
    person: CardRef<'a>,
}

fn identity_question<'a>(reader: Reader<'a>, bare_question: &str) -> Option<IdentityQuestion<'a>> {
    const MOST_WORDS: usize = 9;
    const FILLERS: [&str; 5] = ["really", "actually", "secretly", "truly", "the"];
    let words: Vec<&str> = bare_question
        .split(' ')
        .filter(|word| !FILLERS.contains(word))
        .take(MOST_WORDS + 1)
        .collect();
    let is_short = words.len() <= MOST_WORDS && bare_question.len() <= 8 * limits::NAME_CHARS;
    if words.first() != Some(&"is") || !is_short {
        return None;
    }

    let card_called = |words: &[&str], kinds| match reader.find_card(&words.join(" "), kinds, false)
    {
        Found::One(card) => Some(card),
        _ => None,
    };
    let read_as = |wolf: &[&str], person: &[&str]| {
        let wolf = card_called(wolf, &[Kind::Wolf])?;
        Some(IdentityQuestion { wolf, person: card_called(person, Kind::PEOPLE)? })
    };
    let names = &words[1..];
    (1..names.len()).find_map(|at| {
        let (first, second) = names.split_at(at);
        read_as(first, second).or_else(|| read_as(second, first))
    })
}

/// Who a monster is, once dealt or unmasked, is a fact that the Loom must not contradict.
fn point_to_the_seal(reader: Reader, bare_question: &str) -> Ruling {
    let has_identities = reader.table.all::<Deal>().next().is_some()
        || reader.table.all::<Identity>().next().is_some();
    if !has_identities {
        return Ok(());
    }
    let Some(IdentityQuestion { wolf, person }) = identity_question(reader, bare_question) else {
        return Ok(());
    };

    let called = wolf.name();
    if let Some(identity) = reader.get::<Identity>(wolf.id, ()) {
        let known = reader.card_name(identity.person);
        refuse!("The seal is open, so the Loom was not asked: {called} is {known}.");
    }
    if reader.get::<Deal>(wolf.id, ()).is_some() {
        let suspect = Call::to("suspect").subject(called).text(person.name());
        return Err(refusal!("Who {called} is lies under the seal, so the Loom was not asked.")
            .typed_remedy(format!("\"{}\" asks the seal.", suspect.line()))
            .offering([suspect.complete("ask the seal")]));
    }
    Ok(())
}

fn remember(input: &Input, reply: &mut Reply, question: &str, answer: &Answer) {
    let reader = input.audience_view();
    let running = reader.running_scene().map(|(scene, _)| scene.id);
    let this_scene = reader.sidebar_of(input.seat).or(running);
    let other_scene = answer.scene.filter(|scene| Some(*scene) != this_scene);
    let place_of = |scene: Option<CardId>| reader.get::<Scene>(scene?, ())?.setting.at;
    let first_asked = FirstAsked {
        iteration: input.pack.night.is_some().then_some(answer.iteration),
        scene: other_scene.map(|scene| Mention::of(reader, scene)),
        place: place_of(other_scene).map(|place| Mention::of(reader, place)),
    };

    let from = first_asked.in_brackets();
    reply.intent =
        Some(format!("Repeats the earlier answer{from}: {}. No dice.", answer.verdict.said()));
    if place_of(answer.scene) != place_of(this_scene)
        && let Some(scene) = first_asked.other_scene()
    {
        reply.confirm(Phrase::either(
            format!(
                "That was asked in {scene}. again=yes would roll afresh. Repeat the old answer?"
            ),
            format!("That was asked in {scene}. Repeat the old answer?"),
        ));
    }
    reply.tell(LoomHappening::Remembered {
        question: question.into(),
        verdict: answer.standing_verdict(),
        twist: answer.standing_twist().map(String::from),
        first_asked,
        reasons: answer.because.clone(),
    });

    let afresh = input.call_with("again", "yes").complete("it has changed: roll the d100 afresh");
    reply.alternatives.insert(0, afresh.clone());
    reply.offers.push(afresh);
}

fn warn_if_last_was_secret(input: &Input, reply: &mut Reply) {
    let reader = input.actor_view;
    let newest_public = reader.newest_answer(Layer::Table).map_or(0, |(number, _)| number);
    if input.layer() == Layer::Table
        && let Some((_, secret)) = reader.newest_answer(Layer::Screen)
        && secret.follows >= newest_public
    {
        let warning = "The last question was secret, and this is not";
        let in_secret = Call::to(input.act.verb.name).secretly(true);
        reply.warn(Phrase::either(
            format!("{warning}: \"{}\" follows that one.", in_secret.line()),
            format!("{warning}."),
        ));
    }
}

fn because(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.actor_view;
    let layer = input.layer();
    let card = input.card_in("on")?;
    let number = input.target.answer_in(layer);
    warn_if_last_was_secret(input, reply);

    let answer = number.and_then(|number| reader.layer(layer)?.get::<Answer>(number, ()));
    let from =
        answer.map(|answer| format!("\"{}\" {}", excerpt(&answer.question), answer.verdict.said()));
    let command = Because {
        answer: number,
        card: card.map(|card| card.id),
        text: input.text().into(),
        from: from.unwrap_or_default(),
    };
    rules.run_or(command, cannot_add_reason)?;

    let newest = reader.newest_answer(layer).map(|(number, _)| number);
    let older_answer = if number == newest { None } else { answer };
    reply.tell(LoomHappening::ReasonAdded {
        to_question: older_answer.map(|answer| excerpt(&answer.question)),
        card: card.map(Mention::from),
        reason: input.text().into(),
    });
    Ok(())
}

fn cannot_add_reason(why: BecauseObjection) -> Refusal {
    match why {
        BecauseObjection::NoAnswer => refusal!("There is no answer to follow from yet.")
            .remedy(Phrase::either("\"ask\" a question first.", "Ask a question first.")),
        BecauseObjection::TooManyReasons => {
            let most = limits::LIST_ITEMS;
            refusal!("An answer's reasons are at most {most}, or 10,000 characters of them.")
                .remedy(Phrase::either("Write it on a card, with \"fact\".", "Write it on a card."))
        }
    }
}

fn ignore(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    warn_if_last_was_secret(input, reply);
    let command = DropTwist { answer: input.target.answer_in(input.layer()) };
    let TwistDropped { answer, had_set_up } = rules.run_or(command, |NoTwist| {
        refusal!("There is no twist to drop.").remedy("One comes with \"and unexpectedly\".")
    })?;
    reply.tell(LoomHappening::TwistDropped {
        twist: answer.standing_twist().unwrap_or_default().into(),
        had_set_up,
        verdict: answer.verdict.without_twist(),
    });
    Ok(())
}

fn answers(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let shown = panel::of("", "Answers", vec![story::answers(input.actor_view, usize::MAX)]);
    show_panel(input, reply, panel::or_advice(shown, "The Loom has not been asked yet."))
}
