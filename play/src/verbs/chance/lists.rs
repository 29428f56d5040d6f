//! Making random tables, and drawing ideas from them.

use crate::language::dice::one_sum;
use crate::language::{Field, Input, Reply, Rules, Takes, Verb, choose, parse, unmatched, values};
use crate::limits;
use garou_rules::chance::lists::{DrawPrompt, MakeList, Prompt, PromptObjection, list_names};
use garou_rules::chance::ranges::STATES_DICE;
use garou_rules::model::Layer;
use garou_rules::names::{Query, fold};
use garou_rules::pack::Pack;
use garou_wording::happening::chance::ChanceHappening;
use garou_wording::words::{Call, Mention, Phrase, Refusal, Ruling, bad_ranges_in, refusal};

pub const PROMPT: Verb = Verb::new("prompt", prompt)
    .about("Draws from a list, such as names, places, things or ideas, or among the table's npcs or threads")
    .example("prompt words")
    .fields(&[
        Field::subject("LIST", "List", Takes::PromptList).optional(),
        Field::text("QUESTION", "Open question").optional(),
        Field::ROLLED,
    ])
    .or_secretly()
    .says(&[
        "(give|throw me|us / i|we need|want) [couple|few] [of] [random] words! {subject=ideas} for|about {text}",
        "@oracle ? (name / $called) {subject=names} {text:open}",
        "@oracle ? (carry|hold|contain|loot|inside) {subject=things} {text:open}",
        "[give|throw me|us / i|we need|want / generate|roll|draw|pick|suggest] [random] name {subject=names} [for *]",
        "(give|throw me|us / i|we need|want / generate|roll|draw) [random] (place|location {subject=places} / thing|object|item {subject=things} / [couple|few|more] [of] words|idea|prompt|inspiration|twist {subject=ideas})",
        "@oracle - {subject=ideas} {text:open}",])
    .or_as_a_clause()
    .quotes();

pub const LIST: Verb = Verb::new("list", list)
    .about("Makes a random table to prompt from; items may start with ranges, and hold {2d6} or {another list}")
    .sought_as("table random deck")
    .example("list weather: 1-4 clear; 5-6 fog")
    .fields(&[Field::NAME, Field::text("ITEM; ITEM", "Items").list(), Field::key("dice", "DICE", "Rolled on", Takes::Dice), Field::key("deck", "yes", "Repeats nothing", Takes::YES)])
    .or_secretly();

/// What answers an open question, unless another list is named.
const IDEAS: &str = "ideas";

fn prompt(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let question = input.field(Field::TEXT).filter(|question| !question.is_empty());
    let list = match input.field(Field::SUBJECT) {
        Some(typed) => Some(list_called(input, typed)?),
        None => question.map(|typed| list_for(input, typed)).transpose()?,
    };
    let entered = input.entered_dice("rolled")?;
    if entered.is_some() && list.is_none() {
        return Err(refusal!("Each list has its own die.").remedy(Phrase::either(
            "Name the one that you rolled for, as in \"prompt people rolled=4\".",
            "Name the one that you rolled for.",
        )));
    }

    reply.intent = Some("Draws an idea.".into());
    let command = DrawPrompt { list, entered: entered.as_deref(), read_dice: one_sum };
    let Prompt { list, idea, rolled, is_last_of_the_deck } = rules.run_or(command, cannot_draw)?;

    if let Some(idea) = &idea
        && let Some(verb) = verb_that_makes_cards_from(&list, input.pack)
    {
        let make = Call::to(verb).subject(idea).secretly(rules.layer() == Layer::Screen);
        reply.offers.push(make.partial("make its card"));
    }
    reply.tell(ChanceHappening::Drew {
        list,
        total: rolled,
        is_entered: entered.is_some(),
        item: idea,
        is_last_of_the_deck,
        question: question.map(str::to_owned),
    });
    Ok(())
}

/// Words that ask nothing are a list's name that has been mistyped.
fn list_for<'a>(input: &Input<'a>, question: &str) -> Ruling<&'a str> {
    let first = question.split([' ', '\'', '’']).next().unwrap_or_default().to_lowercase();
    let asks = question.ends_with('?')
        || ["what", "who", "whose", "why", "how", "where", "when", "which"].contains(&&*first);
    if asks { Ok(IDEAS) } else { list_called(input, question) }
}

/// A refusal names them all only while they are few.
fn list_called<'a>(input: &Input<'a>, typed: &str) -> Ruling<&'a str> {
    const FEW: usize = 20;
    let names = list_names(input.actor_view, input.pack);
    if names.len() <= FEW {
        let choices = Vec::from_iter(names.into_iter().map(|name| (name, name)));
        return choose(typed, "a list of prompts", &choices);
    }
    let folded = Vec::from_iter(names.into_iter().map(|name| (fold(name), name)));
    let found = Query::new(typed).pick(|| folded.iter().map(|(folded, name)| (folded, *name)));
    unmatched(found, typed, "list", "\"cards lore\" shows them.", |name| name.to_string())
}

fn cannot_draw(why: PromptObjection) -> Refusal {
    match why {
        PromptObjection::NoPrompts => {
            refusal!("This table's pack has no prompts.").remedy(Phrase::either(
                "Name a list, or make one with \"list NAME: ITEM; ITEM\".",
                "Name a list.",
            ))
        }
        PromptObjection::Empty(list) => {
            refusal!("There is nothing in {list} to draw.").remedy("Add something first.")
        }
        PromptObjection::TooDeep => refusal!(
            "That draws on lists more than {} deep, or more than {} times.",
            limits::LIST_DEPTH,
            limits::LIST_DRAWS
        )
        .remedy("Give a list that draws on itself an item that does not."),
        PromptObjection::TooLong => refusal!("That draw comes to more than 4,000 characters.")
            .remedy("Shorten the items, or draw on fewer lists."),
        PromptObjection::Ranges(list, flaw) => bad_ranges_in(&list, flaw),
    }
}

fn verb_that_makes_cards_from<'a>(list: &str, pack: &'a Pack) -> Option<&'a str> {
    match list {
        "places" => Some("place"),
        "people" | "names" => Some("npc"),
        "things" => Some("thing"),
        "marks" => Some(&pack.words.wolf),
        _ => None,
    }
}

fn list(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let called = input.subject();
    let is_deck = input.flag("deck")?;
    values::check_typable(called)?;

    let mut items = items_in(input.text());
    let item_count = items.len();
    if let Some(dice) = input.field("dice").or(dice_in_the_name(called)) {
        items.insert(0, format!("{STATES_DICE}{dice}"));
    }
    let command = MakeList { name: called.into(), items, is_deck, read_dice: one_sum };
    let made = rules.run_or(command, |flaw| bad_ranges_in("that list", flaw))?;

    let list = Mention { id: made.card, name: called.into() };
    reply.tell(ChanceHappening::ListMade { list, is_deck, item_count, dice: made.dice });
    reply.offers.push(Call::to("prompt").subject(called).complete("draw from it"));
    Ok(())
}

/// The `2d6` of `weather (2d6)`.
fn dice_in_the_name(name: &str) -> Option<&str> {
    let (_, in_brackets) = name.strip_suffix(')')?.rsplit_once('(')?;
    one_sum(in_brackets).is_some().then_some(in_brackets)
}

/// With no semicolon, commas part the items, but for those in a row's numbers: `4,5 a bell`.
fn items_in(typed: &str) -> Vec<String> {
    let is_only_numbers =
        |item: &str| item.chars().all(|next| next.is_ascii_digit() || "-, ".contains(next));
    let pieces = parse::list(typed);
    let has_rows =
        parse::separator(typed) == ',' && !pieces.iter().all(|piece| is_only_numbers(piece));

    let mut items = Vec::<String>::new();
    for piece in pieces {
        let goes_on = has_rows && piece.starts_with(|first: char| first.is_ascii_digit());
        match items.last_mut() {
            Some(last) if goes_on && is_only_numbers(last) => *last += &format!(",{piece}"),
            _ => items.push(piece.into()),
        }
    }
    items
}
