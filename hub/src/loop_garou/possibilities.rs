//! What happened happens again, unless somebody averts it.

use super::{Iteration, Time};
use crate::cards::writing::FROM;
use crate::cards::{CardLine, CardRef};
use crate::table::{CardId, Layer, Reader};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, refuse};
use crate::view::card::line_number;
use crate::words::{aside, excerpt, listed, words};
use garou_protocol::Line;
use serde::{Deserialize, Serialize};

/// Filed beside the card's line of the same number, which holds the words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Possibility {
    pub at: Option<CardId>,
    pub time: Time,
    pub once: bool,
    pub since: Iteration,
    /// The iterations from which it was averted and restored, by turns.
    pub turned: Vec<Iteration>,
}

impl Possibility {
    pub fn is_averted_in(&self, iteration: Iteration) -> bool {
        self.turned.iter().filter(|turned| **turned <= iteration).count() % 2 == 1
    }

    /// Whether it would happen but for being averted.
    pub fn looms_in(&self, iteration: Iteration) -> bool {
        let repeats = !self.once && self.since != Iteration::PROLOGUE;
        iteration == self.since || (repeats && iteration > self.since)
    }

    pub fn happens_in(&self, iteration: Iteration) -> bool {
        self.looms_in(iteration) && !self.is_averted_in(iteration)
    }

    /// Its words, and where it happens.
    pub fn worded(&self, see: Reader, line: &CardLine) -> Line {
        words![&line.text, self.at.map(|place| words![" at ", see.card_span(place)])]
    }

    pub fn standing(&self) -> String {
        match self.turned.last() {
            Some(turned) if self.turned.len() % 2 == 1 => format!("averted in {turned}"),
            _ if self.since == Iteration::PROLOGUE => "before nightfall".into(),
            _ if self.once => format!("only in {}", self.since),
            _ => format!("since {}", self.since),
        }
    }
}

pub const POSSIBILITY: Verb = Verb::new("possibility", possibility)
    .aliases(&["p"])
    .about("Writes something that happened tonight, and will again unless it is averted")
    .example("possibility hugo: rings the bell time=22:00")
    .fields(&[
        Field::CARD,
        Field::text("TEXT", "What happens"),
        Field::AT,
        Field::TIME,
        Field::key("once", "yes", "Only this once", Takes::YES),
        FROM,
    ])
    .or_secretly()
    .at_night();

pub const AVERT: Verb = Verb::new("avert", |turn| turn_over(turn, true))
    .about("Stops a possibility from happening, from this iteration on")
    .example("avert hugo")
    .fields(&[Field::CARD, Field::LINE])
    .or_secretly()
    .at_night();

pub const RESTORE: Verb = Verb::new("restore", |turn| turn_over(turn, false))
    .about("Brings an averted possibility back")
    .example("restore hugo")
    .fields(&[Field::CARD, Field::LINE])
    .or_secretly()
    .at_night();

fn possibility(turn: &mut Turn) -> Ruling {
    let (card, at, moment) = (turn.subject_card()?, turn.card_in("at")?, turn.moment()?);
    let (once, from) = (turn.flag("once")?, turn.springs_from()?);
    let number = turn.write_line(card.id, turn.text(), from);
    let possibility = Possibility {
        at: at.map(|place| place.id),
        time: moment.time,
        once,
        since: moment.iteration,
        turned: Vec::new(),
    };
    turn.put(card.id, number, possibility);
    let place = at.map(|place| words![" at ", place.span()]);
    let again =
        if once || moment.iteration == Iteration::PROLOGUE { "this once" } else { "every night" };
    turn.tell(words![
        "writes on ",
        card.span(),
        ": ",
        turn.text(),
        place,
        aside(format!(" ({}, {again})", moment.time))
    ]);
    Ok(())
}

fn turn_over(turn: &mut Turn, averting: bool) -> Ruling {
    let (card, tonight) = (turn.subject_card()?, turn.tonight()?);
    let typed = match turn.field("line") {
        Some(typed) => typed.to_owned(),
        None => only_choice(turn, card, averting)?,
    };
    let (number, line) = turn.numbered_line(card, &typed)?;
    let Some(possibility) =
        turn.mine.layer(turn.layer).and_then(|records| records.get::<Possibility>(card.id, number))
    else {
        refuse!(
            "Line {typed} of {} is a fact, true in every iteration. \"edit\" corrects it.",
            card.name()
        );
    };
    match (averting, possibility.is_averted_in(tonight)) {
        _ if possibility.since == Iteration::PROLOGUE => refuse!(
            "That happened before nightfall, and can never change. \"edit\" corrects a slip."
        ),
        _ if !possibility.looms_in(tonight) => refuse!(
            "That happened only in {}, so it will not happen tonight anyway.",
            possibility.since
        ),
        (true, true) => refuse!("That is averted already. \"restore\" brings it back."),
        (false, false) => refuse!("That has not been averted, so it happens tonight as it is."),
        _ => {}
    }
    turn.amend::<Possibility>(card.id, number, |possibility| {
        // Twice in one night comes to nothing.
        if possibility.turned.pop_if(|last| *last == tonight).is_none() {
            possibility.turned.push(tonight);
        }
    });
    let deed = if averting { "averts, on " } else { "restores, on " };
    turn.tell(words![deed, card.span(), ": ", excerpt(&line.text)]);
    Ok(())
}

/// The line that is meant when none is named. A bare verb never picks a secret one over a public one.
fn only_choice(turn: &Turn, card: CardRef, averting: bool) -> Ruling<String> {
    let tonight = turn.mine.iteration();
    let all: Vec<_> = turn.mine.under::<Possibility>(card.id).collect();
    let mut choices = all.clone();
    choices.retain(|(.., one)| one.looms_in(tonight) && one.is_averted_in(tonight) != averting);
    if choices.is_empty() && all.len() == 1 {
        choices = all;
    }
    if turn.layer != Layer::Table || choices.iter().any(|(layer, ..)| *layer == Layer::Table) {
        choices.retain(|(layer, ..)| *layer == turn.layer);
    }
    let numbers: Vec<String> =
        choices.iter().map(|(layer, number, _)| line_number(*layer, *number)).collect();
    match &numbers[..] {
        [only] => Ok(only.clone()),
        [] => refuse!(
            "{} has no possibility to {}. \"show {0}\" lists its lines.",
            card.name(),
            turn.act.verb.name
        ),
        _ => refuse!(
            "{} has several. Add {}.",
            card.name(),
            listed(numbers.iter().map(|number| format!("line={number}")), "or")
        ),
    }
}
