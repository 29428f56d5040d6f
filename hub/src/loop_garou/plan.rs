//! The list of things to fix, and each PC's unmistakable event.

use super::Iteration;
use crate::cards::Pc;
use crate::table::names::{Query, fold};
use crate::table::{CardId, Reader};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, unmatched};
use crate::view::panel;
use crate::words::{aside, excerpt, ready, words};
use garou_protocol::{Line, Row, Section};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fix {
    pub text: String,
    /// Who takes it.
    pub pc: Option<CardId>,
    pub ticked: Option<Iteration>,
}

impl Fix {
    pub fn line(&self, see: Reader) -> Line {
        words![&self.text, self.pc.map(|pc| aside(format!(" ({})", see.card_name(pc))))]
    }
}

pub const PLAN: Verb = Verb::new("plan", plan)
    .about("Adds something to fix to the plan; alone, shows the plan")
    .example("plan reach the mill before ten for=Anne")
    .fields(&[
        Field::text("TEXT", "What to fix").optional(),
        Field::key("for", "PC", "Who takes it", Takes::PC),
    ])
    .at_night();

pub const TICK: Verb = Verb::new("tick", tick)
    .about("Ticks an item off the plan")
    .example("tick mill")
    .fields(&[Field::object("WORDS", "Item", Takes::Fix)])
    .at_night();

pub const EVENT: Verb = Verb::new("event", event)
    .about("Gives a PC the small, unmistakable event that opens every iteration")
    .example("event Anne: a glass falls from the shelf")
    .fields(&[Field::subject("PC", "PC", Takes::PC), Field::text("TEXT", "The event")])
    .at_night();

pub fn open_fixes(see: Reader<'_>) -> impl Iterator<Item = (u32, &Fix)> {
    see.table.under::<Fix>(()).filter(|(_, fix)| fix.ticked.is_none())
}

pub fn section(see: Reader) -> Section {
    let row = |(_, fix): (u32, &Fix)| Row {
        text: fix.line(see),
        offers: vec![ready("tick it off", format!("tick {}", fix.text))],
        ..Row::default()
    };
    panel::section("Plan", open_fixes(see).map(row).collect())
}

fn plan(turn: &mut Turn) -> Ruling {
    let see = turn.see();
    if turn.text().is_empty() {
        let shown = panel::of(
            "locks",
            "Plan",
            vec![section(see)],
            "The plan is empty. \"plan TEXT\" adds to it.",
        );
        return turn.show_panel(shown);
    }
    let fix = Fix {
        text: turn.text().to_owned(),
        pc: turn.card_in("for")?.map(|pc| pc.id),
        ticked: None,
    };
    // The same words again give the item to somebody else.
    let known = open_fixes(see)
        .find(|(_, open)| fold(&open.text) == fold(&fix.text))
        .map(|(number, _)| number);
    let number = known.unwrap_or_else(|| turn.next_number::<Fix>(()));
    turn.tell(words!["plans: ", fix.line(see)]);
    turn.put((), number, fix);
    Ok(())
}

fn tick(turn: &mut Turn) -> Ruling {
    let (see, typed) = (turn.see(), turn.text());
    let found = Query::new(typed).pick(|| open_fixes(see).map(|open| (fold(&open.1.text), open)));
    let quoted = |(_, fix): &(u32, &Fix)| format!("\"{}\"", excerpt(&fix.text));
    let (number, fix) =
        unmatched(found, &excerpt(typed), "open item of the plan", "\"plan\" lists them.", quoted)?;
    turn.put((), number, Fix { ticked: Some(see.iteration()), ..fix.clone() });
    turn.tell(words!["ticks off: ", fix.line(see)]);
    Ok(())
}

fn event(turn: &mut Turn) -> Ruling {
    let (pc, text) = (turn.subject_card()?, turn.text());
    turn.require_playable(pc)?;
    turn.amend::<Pc>(pc.id, (), |pc| pc.event = text.to_owned());
    turn.tell(words!["opens every night for ", pc.span(), " with: ", text]);
    Ok(())
}
