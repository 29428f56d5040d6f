//! Correcting cards: when play contradicts a card, play is right.

use super::{Card, CardLine, CardRef, Kind, Pc};
use crate::loop_garou::Possibility;
use crate::table::Layer;
use crate::verb::{Field, Ruling, Takes, Turn, Verb, refuse};
use crate::view::card::line_number;
use crate::words::{aside, excerpt, name, words};

pub const EDIT: Verb = Verb::new("edit", edit)
    .about("Corrects a line; the card remembers what it said")
    .example("edit hugo: rings the bell at ten line=1")
    .fields(&[Field::CARD, Field::text("TEXT", "New text"), Field::LINE.required()])
    .or_secretly();

pub const RENAME: Verb = Verb::new("rename", rename)
    .about("Renames a card")
    .example("rename mill: The Old Mill")
    .fields(&[Field::CARD, Field::object("NAME", "New name", Takes::Name)])
    .or_secretly();

pub const STRIKE: Verb = Verb::new("strike", strike)
    .aliases(&["veto"])
    .about("Removes a line or a card that you added; the GM removes anybody's")
    .example("strike hugo line=2")
    .fields(&[Field::CARD, Field::LINE])
    .or_secretly();

impl<'a> Turn<'a> {
    /// The line that `line=` names. The act then lands where that line lies.
    pub fn numbered_line(&mut self, card: CardRef, typed: &str) -> Ruling<(u32, &'a CardLine)> {
        let lowered = typed.to_lowercase();
        let (layer, digits) = match lowered.split_at_checked(1) {
            Some(("s", digits)) => (Layer::Screen, digits),
            Some(("n", digits)) => (Layer::Hand(self.seat), digits),
            _ => (self.layer, lowered.as_str()),
        };
        let found = digits.trim().parse().ok().and_then(|number| {
            Some((number, self.mine.layer(layer)?.get::<CardLine>(card.id, number)?))
        });
        let Some((number, line)) = found else {
            refuse!("{} has no line {typed}. \"show {0}\" gives the numbers.", card.name());
        };
        self.layer = layer;
        self.rely_on::<CardLine>(layer, card.id, number);
        Ok((number, line))
    }
}

fn edit(turn: &mut Turn) -> Ruling {
    let card = turn.subject_card()?;
    let (number, line) = turn.numbered_line(card, turn.field("line").unwrap_or_default())?;
    if line.by != turn.seat {
        turn.require_gm("correct somebody else's line")?;
    }
    let mut line = line.clone();
    line.former.push(std::mem::replace(&mut line.text, turn.text().to_owned()));
    turn.put(card.id, number, line);
    let number = aside(format!(" line {}", line_number(turn.layer, number)));
    turn.tell(words!["corrects ", card.span(), number, ": ", turn.text()]);
    Ok(())
}

/// A card is changed where it lies.
fn whole_card<'a>(turn: &mut Turn<'a>, card: CardRef<'a>, deed: &str) -> Ruling {
    if card.layer == Layer::Table && turn.layer != Layer::Table {
        refuse!(
            "{} is on the table, so that cannot be done in secret. Leave out \"secret\".",
            card.name()
        );
    }
    let is_shared = card.kind() == Kind::Thread && deed == "rename";
    let is_own = card.card.by == turn.seat || turn.mine.player_of(card.id) == Some(turn.seat);
    if is_own || is_shared {
        Ok(())
    } else {
        turn.require_gm(&format!("{deed} somebody else's card"))
    }
}

fn rename(turn: &mut Turn) -> Ruling {
    let card = turn.subject_card()?;
    whole_card(turn, card, "rename")?;
    turn.claim_name(turn.text(), Some(card.id))?;
    let mut renamed = card.card.clone();
    renamed.former.push(std::mem::replace(&mut renamed.name, turn.text().to_owned()));
    turn.put(card.id, (), renamed);
    turn.tell(words!["renames ", card.span(), " to ", name(turn.text())]);
    Ok(())
}

fn strike(turn: &mut Turn) -> Ruling {
    let card = turn.subject_card()?;
    let Some(typed) = turn.field("line") else { return strike_card(turn, card) };
    let (number, line) = turn.numbered_line(card, typed)?;
    if line.by != turn.seat {
        turn.require_gm("strike somebody else's line")?;
    }
    turn.draft.remove::<CardLine>(turn.layer, card.id, number);
    turn.draft.remove::<Possibility>(turn.layer, card.id, number);
    let deed = if line.by == turn.seat { "strikes" } else { "vetoes" };
    let number = line_number(turn.layer, number);
    turn.tell(words![
        format!("{deed} line {number} of "),
        card.span(),
        aside(format!(": {}", excerpt(&line.text)))
    ]);
    Ok(())
}

/// Its lines stay filed under its id, out of sight, so that undo brings them back with it.
fn strike_card<'a>(turn: &mut Turn<'a>, card: CardRef<'a>) -> Ruling {
    whole_card(turn, card, "strike")?;
    if turn.mine.table.under::<CardLine>(card.id).any(|(_, line)| line.by != turn.seat) {
        turn.require_gm("strike a card that others have written on")?;
    }
    turn.draft.remove::<Card>(turn.layer, card.id, ());
    turn.draft.remove::<Pc>(turn.layer, card.id, ());
    let deed = if card.card.by == turn.seat { "strikes" } else { "vetoes" };
    turn.tell(words![format!("{deed} the card "), card.span()]);
    Ok(())
}
