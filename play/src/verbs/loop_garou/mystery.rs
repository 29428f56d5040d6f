//! Working out who the monsters are: the notebook, hints, and the accusation.

use crate::language::{CardLookups, Field, Input, Needs, Reply, Rules, Takes, Verb, choose_named};
use crate::verbs::fields::WOLF;
use crate::verbs::show_its_panel;
use crate::view::nudges;
use crate::words::{
    CardSpan, CardWords, Ruling, cards_in_words, joined, ready, refusal, refuse, span, words,
};
use garou_protocol::{Role, plain};
use garou_rules::loop_garou::hard_night::Pencil;
use garou_rules::model::{Kind, Layer, Opinion, Rule};
use garou_rules::secrets::disclose::accusing::{Accuse, AccusedTonight};

pub const ACCUSE: Verb = Verb::new("accuse", accuse)
    .about("Names every {monster} at once, once a night, and hears only right or wrong")
    .example("accuse torn: hugo; pale: marcoux")
    .fields(&[WOLF, Field::object("PERSON; …", "Person", Takes::PERSON)])
    .needs(Needs::Rule(Rule::HardNight));

pub const NOTEBOOK: Verb = Verb::new("notebook", show_its_panel)
    .about("Shows the suspects against the clues, with the table's own marks")
    .sought_as("clues suspects")
    .lists()
    .at_night();

pub const PENCIL: Verb = Verb::new("pencil", pencil)
    .about("Marks the notebook: these people are not that {monster}, or maybe, or yes")
    .example("pencil torn: hugo is=no")
    .fields(&[
        WOLF,
        Field::object("PEOPLE", "Who", Takes::PERSON).list(),
        Field::key(
            "is",
            "no|maybe|yes|blank",
            "Mark",
            Takes::Choice(&["no", "maybe", "yes", "blank"]),
        ),
    ])
    .at_night();

pub const HINT: Verb = Verb::new("hint", hint)
    .about("Gives a nudge from what the table already knows; 2 and 3 say more")
    .sought_as("stuck clue")
    .fields(&[Field::subject("2|3", "How plain", Takes::Choice(&["1", "2", "3"])).optional()])
    .lists()
    .needs(Needs::Rule(Rule::HardNight));

fn accuse(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let whole = format!("{}: {}", input.subject(), input.text());
    let mut names = Vec::new();
    for pair in whole.split(';').filter(|pair| !pair.trim().is_empty()) {
        let Some((monster, person)) = pair.split_once(':') else {
            refuse!(
                "Put a colon between each one and its person, and a semicolon before the next."
            );
        };
        names.push((
            input.card_called(monster.trim(), &[Kind::Wolf])?.id,
            input.card_called(person.trim(), Kind::PEOPLE)?.id,
        ));
    }
    let said = joined(
        names.iter().map(|(monster, person)| {
            words![reader.card_span(*monster), " is ", reader.card_span(*person)]
        }),
        " and ",
    );
    reply.intent = Some(format!("Says that {}. A night has one accusation.", plain(&said)));
    reply.confirm(format!(
        "Say that {}? A night has one accusation, and it must name them all.",
        plain(&said)
    ));
    let is_right = rules.run_or(Accuse { names }, |AccusedTonight| {
        refusal!(
            "A night has one accusation, and tonight's has been made. Try again after the loop."
        )
    })?;
    let verdict = if is_right {
        words![span(Role::Die, "right"), ". They are unmasked. Now save everybody"]
    } else {
        words![span(Role::Die, "wrong")]
    };
    reply.tell(words!["says that ", said, ": ", verdict]);
    Ok(())
}

fn pencil(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let monster = input.subject_card()?;
    let people = input.ids_in(Field::TEXT)?;
    let typed = input.field("is").unwrap_or("no");
    let opinion = (!typed.eq_ignore_ascii_case("blank"))
        .then(|| choose_named(typed, "a mark"))
        .transpose()?;
    let who = cards_in_words(input.audience_view(), &people);
    rules.run(Pencil { monster: monster.id, people, opinion })?;
    reply.tell(match opinion {
        Some(Opinion::No) => words!["pencils that ", monster.span(), " is not ", who],
        Some(Opinion::Maybe) => words!["pencils that ", monster.span(), " may be ", who],
        Some(Opinion::Yes) => words!["pencils that ", monster.span(), " is ", who],
        None => words!["rubs out the mark on ", monster.span(), " and ", who],
    });
    Ok(())
}

fn hint(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let step = match input.subject() {
        "" | "1" => 0,
        "2" => 1,
        "3" => 2,
        _ => refuse!("A hint has three steps: \"hint\", \"hint 2\" and \"hint 3\"."),
    };
    let hints = nudges::of(input.actor_view.audience_of(Layer::Table));
    if hints.is_empty() {
        reply.answer(words!["Nothing is left to solve that you know of. See the night through to dawn, and let the sun rise on a good one."]);
    }
    hints.iter().for_each(|steps| reply.answer(words![&steps[step]]));
    reply.offers.extend(
        (step < 2 && !hints.is_empty())
            .then(|| ready("tell me more", format!("hint {}", step + 2))),
    );
    Ok(())
}
