//! Rolling any dice.

use crate::language::dice::Notation;
use crate::language::dice::labels::{self, Bearing};
use crate::language::{Field, Input, Reply, Rules, SeatLookups, Takes, Verb, values};
use crate::verbs::loop_garou::facing_what::for_the_problem_that_waits;
use garou_protocol::Offer;
use garou_rules::cards::counting::count_called;
use garou_rules::chance::Roll;
use garou_rules::model::SeatId;
use garou_rules::queries::{NightQueries, SeatQueries};
use garou_wording::happening::chance::{ChanceHappening, RolledSum};
use garou_wording::words::{Call, Refusal, Ruling, excerpt, refusal};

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
        "{subject:throw}",
        "gimme|chuck|toss|need {subject}",
        "give me {subject}",
        "$who roll|throw {subject} [(for|to / :) {text}]",
        "$who roll|throw secret|hidden {subject} ^",
        "make secret|hidden ({subject} roll / roll [of|with] {subject}) ^",
        "{subject}",
    ])
    .may_mean(&["@journal {subject:labelled}"]);

fn roll(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let dice = labelled_dice(input)?;
    let entered = input.entered_dice("rolled")?;
    let to = recipient(input)?;

    reply.question = for_the_problem_that_waits(input);
    reply.dice = dice.to_string();
    if entered.is_none() {
        reply.intent = Some(format!("Rolls {dice}."));
    }
    let sums = rules.run(Roll { dice: &dice.expression, entered: entered.as_deref(), to })?;

    reply.tell(ChanceHappening::Rolled {
        dice: dice.to_string(),
        label: (!dice.label.is_empty()).then(|| dice.label.trim_start_matches("for ").into()),
        readings: dice.readings,
        sums: sums.iter().map(RolledSum::from).collect(),
        is_opposed: dice.is_opposed,
        is_entered: entered.is_some(),
    });
    Ok(())
}

/// The one seat that `to=` shows the roll to.
fn recipient(input: &Input) -> Ruling<Option<SeatId>> {
    let Some(typed) = input.field("to") else { return Ok(None) };
    if !typed.eq_ignore_ascii_case("gm") {
        return input.seat_called(typed).map(Some);
    }
    match input.audience_view().gm() {
        Some(gm) => Ok(Some(gm)),
        None => {
            Err(refusal!("This table has no GM.").typed_remedy("Leave out to=, or name a seat."))
        }
    }
}

/// The value of one of the acting PC's counters. A public roll must not show a secret one.
fn counter_value(input: &Input, name: &str) -> Option<i64> {
    let reader = input.audience_view();
    let pc = input.acting_pc().ok()?;
    let (.., count) = count_called(reader, pc.id, name).next()?;
    Some(count.value_in(reader.iteration()))
}

fn notation_in(typed: &str, counter: &dyn Fn(&str) -> Option<i64>) -> Ruling<Notation> {
    // A sentence would make a label of the sum in "a d20 + 5".
    let typed = if typed.contains(['+', '-']) { values::after(typed, &["a", "an"]) } else { typed };
    let (first, rest) = typed.split_once(' ').unwrap_or((typed, ""));
    let first = first.trim_end_matches([',', '.', '?', ';', 's', '\'']).to_lowercase();

    let may_face_a_problem = values::DICE.contains(&&*first)
        && ["for ", "on ", "against ", "to "].iter().any(|word| rest.starts_with(word))
        && labels::bearing(rest) == Bearing::None;
    if may_face_a_problem {
        // Its label is refused, so that the line is read again as a sentence.
        return Notation::parse(typed);
    }

    let dice = Notation::with_label(typed, counter);
    let is_one_die = first == typed && labels::is_a_die(typed);
    if is_one_die { dice.map_err(Refusal::conclusive) } else { dice }
}

/// The line's dice with its label, which may come from a sentence, and so hold the rest of the roll.
fn labelled_dice(input: &Input) -> Ruling<Notation> {
    let counter = |name: &str| counter_value(input, name);
    let mut dice = notation_in(input.subject(), &counter)?;
    let label = input.text();
    let read_together = || Notation::with_label(&format!("{} {label}", input.subject()), &counter);

    match labels::bearing(label) {
        Bearing::None => {
            dice.label = format!("{} {label}", dice.label).trim().to_owned();
            Ok(dice)
        }
        Bearing::Rule => read_together()
            .map_err(|why| why.offering([as_only_a_label(input, &dice)]).conclusive()),
        Bearing::Term(term) => {
            let counted = read_together().ok().map(|whole| as_counted(input, &whole));
            Err(refusal!("\"{}\" would not count in a label.", excerpt(term))
                .remedy("Put it among the dice, or after // if it is only words.")
                .offering(counted)
                .offering([as_only_a_label(input, &dice)])
                .conclusive())
        }
    }
}

fn as_only_a_label(input: &Input, dice: &Notation) -> Offer {
    // In dice notation, nothing after // counts.
    let notation = format!("{dice} // {}", input.text());
    Call::to("roll").subject(notation).secretly(input.is_secret()).complete("only a label")
}

fn as_counted(input: &Input, dice: &Notation) -> Offer {
    let mut roll = Call::to("roll").subject(dice.to_string()).secretly(input.is_secret());
    if !dice.label.is_empty() {
        roll = roll.text(&dice.label);
    }
    roll.complete("count it")
}
