//! Working out who the monsters are: the notebook, hints, and the accusation.

use crate::language::{CardLookups, Field, Input, Needs, Reply, Rules, Takes, Verb, choose_named};
use crate::verbs::fields::WOLF;
use crate::verbs::show_its_panel;
use crate::view::nudges;
use garou_protocol::plain;
use garou_rules::loop_garou::hard_night::Pencil;
use garou_rules::model::{Kind, Layer, Rule};
use garou_rules::secrets::disclose::accusing::{Accuse, AccusedTonight};
use garou_wording::happening::mystery::{Charge, MysteryHappening, charges_in_words};
use garou_wording::words::{Call, Mention, Phrase, Refusal, Ruling, refusal, refuse, words};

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

/// The pairs of `torn: hugo; pale: marcoux`, which the line's first colon has cut in two.
fn charges(input: &Input) -> Ruling<Vec<Charge>> {
    let reader = input.audience_view();
    let whole = [input.subject(), input.text()].join(": ");
    let mut charges = Vec::new();
    for pair in whole.split(';').filter(|pair| !pair.trim().is_empty()) {
        let Some((monster, person)) = pair.split_once(':') else {
            refuse!(
                "Put a colon between each one and its person, and a semicolon before the next."
            );
        };
        let monster = input.card_called(monster.trim(), &[Kind::Wolf])?;
        let person = input.card_called(person.trim(), Kind::PEOPLE)?;
        charges.push(Charge {
            monster: Mention::of(reader, monster.id),
            person: Mention::of(reader, person.id),
        });
    }
    Ok(charges)
}

fn accuse(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let charges = charges(input)?;
    let said = plain(&charges_in_words(&charges));
    reply.intent = Some(format!("Says that {said}. A night has one accusation."));
    reply.confirm(format!(
        "Say that {said}? A night has one accusation, and it must name them all."
    ));

    let names = charges.iter().map(|charge| (charge.monster.id, charge.person.id)).collect();
    let is_right = rules.run_or(Accuse { names }, |AccusedTonight| {
        refusal!("A night has one accusation, and tonight's has been made.")
            .remedy("Try again after the loop.")
    })?;
    reply.tell(MysteryHappening::Accused { charges, is_right });
    Ok(())
}

fn pencil(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let monster = input.subject_card()?;
    let people = input.ids_in(Field::TEXT)?;
    let typed = input.field("is").unwrap_or("no");
    let opinion = if typed.eq_ignore_ascii_case("blank") {
        None
    } else {
        Some(choose_named(typed, "a mark")?)
    };

    let mentioned = Mention::of_each(input.audience_view(), &people);
    rules.run(Pencil { monster: monster.id, people, opinion })?;
    reply.tell(MysteryHappening::Pencilled { monster: monster.into(), people: mentioned, opinion });
    Ok(())
}

fn hint(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    const PLAINEST: usize = 3;
    let step = match input.subject() {
        "" | "1" => 1,
        "2" => 2,
        "3" => PLAINEST,
        _ => {
            return Err(Refusal::new(Phrase::either(
                "A hint has three steps: \"hint\", \"hint 2\" and \"hint 3\".",
                "A hint has three steps.",
            )));
        }
    };

    let hints = nudges::of(input.actor_view.audience_of(Layer::Table));
    if hints.is_empty() {
        reply.answer(words!["Nothing is left to solve that you know of. See the night through to dawn, and let the sun rise on a good one."]);
        return Ok(());
    }
    for steps in &hints {
        reply.answer(words![&steps[step - 1]]);
    }
    if step < PLAINEST {
        let plainer = Call::to("hint").subject((step + 1).to_string());
        reply.offers.push(plainer.complete("tell me more"));
    }
    Ok(())
}
