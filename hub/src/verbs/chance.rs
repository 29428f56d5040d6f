//! Rolls and prompts.

use crate::language::dice::{Notation, working};
use crate::language::{Field, Input, Reply, Rules, Takes, Verb, choose};
use crate::words::{Ruling, begun, entered_mark, name, refusal, span, words};
use garou_protocol::Role;
use garou_rules::chance::{DrawPrompt, NoPrompts, Prompt, Roll};

pub const ROLL: Verb = Verb::new("roll", roll)
    .aliases(&["r"])
    .about("Rolls any dice: 2d6+1, 4d6kh3, d%, 4dF, 3d6!")
    .example("roll 2d6+1: listening")
    .fields(&[
        Field::subject("DICE", "Dice", Takes::Dice),
        Field::text("LABEL", "What for").optional(),
        Field::ROLLED,
    ])
    .or_secretly()
    .says(&[
        "gimme|chuck|toss|need {subject}",
        "give me {subject}",
        "$who roll|throw {subject} [(for|to / :) {text}]",
        "$who roll|throw secret|hidden {subject} ^",
        "make secret|hidden ({subject} roll / roll [of|with] {subject}) ^",
        "{subject}",
    ]);

pub const PROMPT: Verb = Verb::new("prompt", prompt)
    .about("Draws an idea from one of the pack's lists")
    .example("prompt words")
    .fields(&[Field::subject("LIST", "List", Takes::PromptList).optional()])
    .or_secretly()
    .says(&["give me|us idea|prompt|inspiration"]);

fn roll(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let (dice, entered) = (Notation::parse(input.subject())?, input.entered_dice("rolled")?);
    reply.dice = dice.to_string();
    reply.intent = entered.is_none().then(|| format!("Rolls {dice}."));
    let rolled = rules.run(Roll { dice: &dice.expression, entered: entered.as_deref() })?;
    let label = input.field(Field::TEXT).map(|label| format!(" for {label}"));
    let total = span(Role::Die, format!("= {}", rolled.total));
    reply.tell(words![
        "rolls ",
        name(dice.to_string()),
        label,
        entered_mark(entered.is_some()),
        ": ",
        working(&rolled),
        " ",
        total
    ]);
    Ok(())
}

fn prompt(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let lists =
        Vec::from_iter(input.pack.prompts.keys().map(|list| (list.as_str(), list.as_str())));
    let typed = input.field(Field::SUBJECT).filter(|_| !lists.is_empty());
    let list = typed.map(|typed| choose(typed, "a list of prompts", &lists)).transpose()?;
    reply.intent = Some("Draws an idea.".into());
    let Prompt { list, idea } = rules.run_or(DrawPrompt { list }, |NoPrompts| {
        refusal!("This table's pack has no prompts. A pack's [prompts] section lists them.")
    })?;
    reply.tell(words!["draws from ", &list, ": ", &idea]);
    let maker = match list.as_str() {
        "places" => "place",
        "people" => "npc",
        "things" => "thing",
        "marks" => &input.pack.words.wolf,
        _ => return Ok(()),
    };
    reply.offers.push(begun("make its card", format!("{}{maker} {idea}", input.secrecy())));
    Ok(())
}
