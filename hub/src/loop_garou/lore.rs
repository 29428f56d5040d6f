//! What the monsters are like, and what the PCs have found out.

use crate::cards::{Card, Kind};
use crate::table::names::fold;
use crate::table::{CardId, Layer, Reader};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, Who, choose};
use crate::words::{aside, begun, name, ready, words};

pub const LORE_CARD: &str = "Lore";
const RESEARCH_CARD: &str = "Research";

pub const LORE: Verb = Verb::new("lore", lore)
    .about("Lays out a hidden card named Lore: the standard model, or questions to settle")
    .example("lore standard")
    .fields(&[Field::subject(
        "standard|straight|confound",
        "Lore",
        Takes::Choice(&["standard", "straight", "confound"]),
    )])
    .only(Who::Gm)
    .or_secretly()
    .at_night();

pub const HISTORY: Verb = Verb::new("history", history)
    .about("Writes recent history on the Lore card: legends, rumours, the last attack")
    .example("history two shepherds vanished last month")
    .fields(&[Field::text("TEXT", "What happened")])
    .only(Who::Gm)
    .or_secretly()
    .at_night();

pub const RESEARCH: Verb = Verb::new("research", research)
    .about("Records what study found; it is known in every later iteration")
    .example("research they will not cross the abbey wall")
    .fields(&[Field::text("TEXT", "What was found")])
    .at_night();

impl Reader<'_> {
    pub fn research_card(self) -> Option<CardId> {
        self.table.named::<Card>(&fold(RESEARCH_CARD)).next()
    }
}

/// The card of that name among those that the act's audience can see, made if there is none.
fn standing_card(turn: &mut Turn, called: &str) -> Ruling<CardId> {
    let (see, folded) = (turn.see(), fold(called));
    match see
        .layers()
        .filter_map(|records| Some((records.layer, records.named::<Card>(&folded).next()?)))
        .last()
    {
        Some((layer, id)) => {
            turn.rely_on::<Card>(layer, id, ());
            Ok(id)
        }
        None => turn.add_card(Card {
            name: called.into(),
            kind: Kind::Lore,
            by: turn.seat,
            former: Vec::new(),
        }),
    }
}

fn lore(turn: &mut Turn) -> Ruling {
    let lore = &turn.pack.lore;
    let ways =
        [("standard", &lore.standard), ("straight", &lore.straight), ("confound", &lore.confound)];
    let (way, points) =
        choose(turn.subject(), "a way to choose lore", &ways.map(|way| (way.0, way)))?;
    turn.go_behind_any_screen()?;
    let card = standing_card(turn, LORE_CARD)?;
    let written: Vec<&str> = turn
        .see()
        .under::<crate::cards::CardLine>(card)
        .map(|(.., line)| line.text.as_str())
        .collect();
    if let Some(known) =
        ways.iter().find(|(_, points)| points.iter().any(|point| written.contains(&point.as_str())))
    {
        crate::verb::refuse!(
            "The {} lore is laid out already. \"edit\" changes a point, and \"strike Lore\" clears it.",
            known.0
        );
    }
    for point in points {
        turn.write_line(card, point, String::new());
    }
    turn.tell(words![
        format!("lays out the {way} lore on "),
        name(LORE_CARD),
        aside(format!(": {} points to edit or reveal", points.len()))
    ]);
    if way == "confound" {
        let warning = turn.pack.reword(
            "warns the table: these {monsters} are not what the old tales say. Expect surprises.",
        );
        turn.tell_in(Layer::Table, words![warning]);
    }
    turn.draft
        .offers
        .extend([ready("read it", "show Lore"), begun("add recent history", "history ")]);
    Ok(())
}

fn history(turn: &mut Turn) -> Ruling {
    turn.go_behind_any_screen()?;
    let card = standing_card(turn, LORE_CARD)?;
    turn.write_line(card, &format!("Recent history: {}", turn.text()), String::new());
    turn.tell(words!["settles recent history: ", turn.text()]);
    Ok(())
}

fn research(turn: &mut Turn) -> Ruling {
    let card = standing_card(turn, RESEARCH_CARD)?;
    turn.write_line(card, turn.text(), String::new());
    turn.tell(words!["learns, for good: ", turn.text()]);
    Ok(())
}
