//! Numbers that are kept on a card.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb};
use crate::limits;
use garou_rules::cards::counting::{ChangeCount, CountChanged, CountObjection};
use garou_rules::queries::{CardRef, NightQueries};
use garou_wording::happening::chance::ChanceHappening;
use garou_wording::words::{Call, Phrase, Refusal, Ruling, refusal};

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
    .or_secretly()
    .or_as_a_clause()
    .says(&["{text:tally}"]);

fn count(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let CountChanged { before, count } =
        rules.run_or(change_in(input, card)?, |why| match why {
            CountObjection::TooMany => {
                refusal!("A card may have at most {} counters.", limits::COUNTERS)
                    .remedy("Use one that it has.")
            }
            CountObjection::TooLarge => out_of_range(card),
        })?;
    reply.tell(ChanceHappening::Counted {
        card: card.into(),
        value: count.value_in(input.actor_view.iteration()),
        counter: count.name,
        max: count.max,
        before,
    });
    Ok(())
}

/// Reads `hp -2`, `hp 3` or `hp 3/5`, and the keys.
fn change_in(input: &Input, card: CardRef) -> Ruling<ChangeCount> {
    let number =
        |typed: &str| typed.replace(' ', "").parse::<i64>().map_err(|_| out_of_range(card));
    let number_in = |key| input.field(key).map(number).transpose();

    let text = input.text().replace(['−', '–'], "-");
    let (name, figures) = text.split_at(end_of_name(&text));
    let (amount, max) = match figures.split_once('/') {
        Some((amount, max)) => (amount, Some(number(max)?)),
        None => (figures, None),
    };
    let amount = amount.trim_matches([' ', '=']);

    let is_a_step = amount.starts_with(['+', '-']);
    let by = if is_a_step { number(amount)? } else { 0 };
    let to = if is_a_step || amount.is_empty() { number_in("to")? } else { Some(number(amount)?) };
    let max = max.or(number_in("max")?);
    Ok(ChangeCount { card: card.id, name: name.trim().into(), to, by, max })
}

/// Where a counter's name ends and its figures begin. The 2 of "wound2" is part of the name.
fn end_of_name(text: &str) -> usize {
    let letters =
        text.trim_end_matches(|last: char| last.is_ascii_digit() || "+-/= ".contains(last));
    let joined_digits = text[letters.len()..].bytes().take_while(u8::is_ascii_digit).count();
    letters.len() + joined_digits
}

fn out_of_range(card: CardRef) -> Refusal {
    let cause = "A counter holds a whole number, up to 1,000,000,000 either way";
    let example = Call::to("count").subject(card.name()).text("hp -2");
    Refusal::new(Phrase::either(
        format!("{cause}, as in \"{}\".", example.line()),
        format!("{cause}."),
    ))
}
