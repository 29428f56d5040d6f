//! Rolls, random tables and counters.

use crate::language::dice::labels::{self, Bearing};
use crate::language::dice::{Notation, one_sum, working};
use crate::language::{
    CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb, choose, parse, unmatched,
    values,
};
use crate::limits;
use crate::verbs::loop_garou::facing_what::for_the_problem_that_waits;
use crate::words::{
    CardSpan, Refusal, Ruling, aside, bad_ranges, begun, card_link, count_in_words, entered_mark,
    excerpt, name, ready, refusal, refuse, span, words,
};
use garou_protocol::{Line, Role};
use garou_rules::cards::counting::{ChangeCount, CountObjection, count_called};
use garou_rules::chance::Roll;
use garou_rules::chance::lists::{DrawPrompt, MakeList, Prompt, PromptObjection, list_names};
use garou_rules::chance::ranges::STATES_DICE;
use garou_rules::model::Layer;
use garou_rules::names::{Query, fold};
use garou_rules::queries::{NightQueries, SeatQueries};

pub const ROLL: Verb = Verb::new("roll", roll)
    .aliases(&["r"])
    .about("Rolls any dice: 2d6+1, 4d6kh3, d66, 4dF, 3d6!, 5d6>=5, d20 adv")
    .example("roll 2d6+1: listening")
    .fields(&[
        Field::subject("DICE", "Dice", Takes::Dice),
        Field::text("LABEL", "What for").optional(),
        Field::ROLLED,
        Field::key("to", "gm|SEAT", "Only to", Takes::Seat),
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
    .about("Draws from a list, or picks among the table's npcs or threads")
    .example("prompt words")
    .fields(&[Field::subject("LIST", "List", Takes::PromptList).optional(), Field::ROLLED])
    .or_secretly()
    .says(&["give me|us idea|prompt|inspiration"]);

pub const LIST: Verb = Verb::new("list", list)
    .about("Makes a random table to prompt from; items may start with ranges, and hold {2d6} or {another list}")
    .sought_as("table random deck")
    .example("list weather: 1-4 clear; 5-6 fog")
    .fields(&[Field::NAME, Field::text("ITEM; ITEM", "Items").list(), Field::key("dice", "DICE", "Rolled on", Takes::Dice), Field::key("deck", "yes", "Repeats nothing", Takes::YES)])
    .or_secretly();

pub const COUNT: Verb = Verb::new("count", count)
    .about("Keeps a number on a card, such as hit points or a clock")
    .sought_as("counter points health track clock")
    .example("count Anne: hp -2")
    .fields(&[
        Field::CARD,
        Field::text("NAME [+N|-N]", "What is counted"),
        Field::key("to", "N", "Set it to", Takes::Number),
        Field::key("max", "N", "At most", Takes::Number),
    ])
    .or_secretly();

fn notation_in(typed: &str, counter: &dyn Fn(&str) -> Option<i64>) -> Ruling<Notation> {
    // A sentence would make a label of the sum in "a d20 + 5".
    let typed = if typed.contains(['+', '-']) { values::after(typed, &["a", "an"]) } else { typed };
    let (first, rest) = typed.split_once(' ').unwrap_or((typed, ""));
    let first = first.trim_end_matches([',', '.', '?', ';', 's', '\'']).to_lowercase();
    // As a sentence, this may face a problem.
    if values::DICE.contains(&&*first)
        && ["for ", "on ", "against "].iter().any(|word| rest.starts_with(word))
        && labels::bearing(rest) == Bearing::None
    {
        return Notation::parse(typed);
    }
    let dice = Notation::with_label(typed, counter);
    if first == typed && labels::is_a_die(typed) { dice.map_err(Refusal::settled) } else { dice }
}

/// The line's dice with its label, which may come from a sentence, and so hold the rest of the roll.
fn labelled(input: &Input, counter: &dyn Fn(&str) -> Option<i64>) -> Ruling<Notation> {
    let mut dice = notation_in(input.subject(), counter)?;
    let label = input.text();
    let together = || Notation::with_label(&format!("{} {label}", input.subject()), counter);
    let as_words = ready("only a label", format!("{}roll {dice} // {label}", input.secrecy()));
    match labels::bearing(label) {
        Bearing::None => dice.label = format!("{} {label}", dice.label).trim().to_owned(),
        Bearing::Rule => {
            let unread = |why: Refusal| why.offering([as_words]).settled();
            dice = together().map_err(unread)?;
        }
        Bearing::Term(term) => {
            let counted = together().ok().map(|all| {
                let label = if all.label.is_empty() { "" } else { ": " };
                ready("count it", format!("{}roll {all}{label}{}", input.secrecy(), all.label))
            });
            let refused = refusal!(
                "\"{}\" would not count in a label. Put it among the dice, or after // if it is only words.",
                excerpt(term)
            );
            return Err(refused.offering(counted.into_iter().chain([as_words])).settled());
        }
    }
    Ok(dice)
}

fn roll(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    // A public roll must not show a secret counter.
    let reader = input.actor_view.audience_of(input.layer());
    let counter = |name: &str| {
        Some(
            count_called(reader, input.acting_pc().ok()?.id, name)
                .next()?
                .2
                .value_in(reader.iteration()),
        )
    };
    let dice = labelled(input, &counter)?;
    let entered = input.entered_dice("rolled")?;
    let to = match input.field("to") {
        Some(typed) if typed.eq_ignore_ascii_case("gm") => Some(
            reader
                .gm()
                .ok_or_else(|| refusal!("This table has no GM. Leave out to=, or name a seat."))?,
        ),
        typed => typed.map(|typed| input.seat_called(typed)).transpose()?,
    };
    reply.question = for_the_problem_that_waits(input);
    reply.dice = dice.to_string();
    reply.intent = entered.is_none().then(|| format!("Rolls {dice}."));
    let rolled = rules.run(Roll { dice: &dice.expression, entered: entered.as_deref(), to })?;
    let label =
        (!dice.label.is_empty()).then(|| format!(" for {}", dice.label.trim_start_matches("for ")));
    let readings =
        (!dice.readings.is_empty()).then(|| aside(format!(" ({})", dice.readings.join("; "))));
    let mut totals = Line::new();
    for (index, one) in rolled.iter().enumerate() {
        let joint =
            (index > 0).then_some(if dice.is_opposed && index % 2 == 1 { " vs " } else { "; " });
        totals =
            words![totals, joint, working(one), " ", span(Role::Die, format!("= {}", one.total))];
    }
    reply.tell(words![
        "rolls ",
        name(dice.to_string()),
        readings,
        label,
        entered_mark(entered.is_some()),
        ": ",
        totals
    ]);
    Ok(())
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

fn prompt(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let list = input.field(Field::SUBJECT).map(|typed| list_called(input, typed)).transpose()?;
    let entered = input.entered_dice("rolled")?;
    if entered.is_some() && list.is_none() {
        refuse!(
            "Each list has its own die. Name the one that you rolled for, as in \"prompt people rolled=4\"."
        );
    }
    reply.intent = Some("Draws an idea.".into());
    let Prompt { list, idea, rolled, is_last_of_the_deck } = rules.run_or(DrawPrompt { list, entered: entered.as_deref(), read_dice: one_sum }, |why| match why {
        PromptObjection::NoPrompts => refusal!("This table's pack has no prompts. Name a list, or make one with \"list NAME: ITEM; ITEM\"."),
        PromptObjection::Empty(list) => refusal!("There is nothing in {list} to draw. Add something first."),
        PromptObjection::TooDeep => refusal!(
            "That draws on lists more than {} deep, or more than {} times. Give a list that draws on itself an item that does not.",
            limits::LIST_DEPTH, limits::LIST_DRAWS
        ),
        PromptObjection::TooLong => refusal!(
            "That draw comes to more than 4,000 characters. Shorten the items, or draw on fewer lists."
        ),
        PromptObjection::Ranges(list, flaw) => refusal!("In {list}, {}", bad_ranges(flaw)),
    })?;
    let rolled = rolled.map(|total| aside(format!(" ({total})")));
    let last = is_last_of_the_deck.then(|| aside("  That was the last, so the deck is shuffled."));
    reply.tell(words![
        "draws from ",
        &list,
        rolled,
        entered_mark(entered.is_some()),
        ": ",
        idea.as_deref()
            .map_or_else(|| words![aside("no item has that number")], |idea| words![idea]),
        last
    ]);
    let Some(idea) = idea else { return Ok(()) };
    let maker = match list.as_str() {
        "places" => "place",
        "people" => "npc",
        "things" => "thing",
        "marks" => &input.pack.words.wolf,
        _ => return Ok(()),
    };
    let secrecy = if rules.layer() == Layer::Screen { "secret " } else { "" };
    reply.offers.push(begun("make its card", format!("{secrecy}{maker} {idea}")));
    Ok(())
}

/// With no semicolon, commas part the items, but for those in a row's numbers: `4,5 a bell`.
fn items_in(typed: &str) -> Vec<String> {
    let is_only_numbers =
        |item: &str| item.chars().all(|one| one.is_ascii_digit() || "-, ".contains(one));
    let pieces = parse::list(typed);
    let has_rows = parse::separator(typed) == ',' && !pieces.iter().all(|one| is_only_numbers(one));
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

fn list(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let called = input.subject();
    let is_deck = input.flag("deck")?;
    values::check_typable(called)?;
    let in_the_name = called.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let in_the_name = in_the_name.map(|(_, dice)| dice).filter(|dice| one_sum(dice).is_some());
    let stated = input.field("dice").or(in_the_name).map(|dice| format!("{STATES_DICE}{dice}"));
    let typed = items_in(input.text());
    let count = typed.len();
    let items = stated.into_iter().chain(typed).collect();

    let making = MakeList { name: called.into(), items, is_deck, read_dice: one_sum };
    let made = rules.run_or(making, |flaw| refusal!("In that list, {}", bad_ranges(flaw)))?;
    reply.tell(words![
        if is_deck { "makes the deck " } else { "makes the list " },
        card_link(made.card, called),
        format!(", of {count}"),
        made.dice.map(|dice| aside(format!(", rolled on {dice}")))
    ]);
    reply.offers.push(ready("draw from it", format!("prompt {called}")));
    Ok(())
}

fn count(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let text = input.text().replace(['−', '–'], "-");
    let out_of_range = || {
        refusal!(
            "A counter holds a whole number, up to 1,000,000,000 either way, as in \"count {}: hp -2\".",
            card.name()
        )
    };
    let number = |typed: &str| typed.replace(' ', "").parse::<i64>().map_err(|_| out_of_range());
    let figures =
        text.trim_end_matches(|last: char| last.is_ascii_digit() || "+-/= ".contains(last)).len();
    // The 2 of "wound2" is part of its name.
    let (called, change) = text.split_at(
        figures
            + text[figures..]
                .find(|next: char| !next.is_ascii_digit())
                .unwrap_or(text.len() - figures),
    );
    let (change, over) =
        change.split_once('/').map_or((change, None), |(change, max)| (change, Some(max)));
    let change = change.trim_matches([' ', '=']);
    let key = |name| input.field(name).map(number).transpose();
    let (by, to) = match change {
        "" => (0, key("to")?),
        _ if change.starts_with(['+', '-']) => (number(change)?, key("to")?),
        _ => (0, Some(number(change)?)),
    };
    let max = over.map(number).transpose()?.or(key("max")?);
    let (before, count) = rules.run_or(
        ChangeCount { card: card.id, name: called.trim().into(), to, by, max },
        |why| match why {
            CountObjection::TooMany => refusal!(
                "A card may have at most {} counters. Use one that it has.",
                limits::COUNTERS
            ),
            CountObjection::TooLarge => out_of_range(),
        },
    )?;
    let was = before.map(|before| aside(format!(" (was {before})")));
    reply.tell(words![
        "counts on ",
        card.span(),
        ": ",
        name(count_in_words(&count, input.actor_view.iteration())),
        was
    ]);
    Ok(())
}
