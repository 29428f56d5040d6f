//! Correcting cards: when play contradicts a card, play is right.

use super::{Card, CardLine, CardRef, Kind, Pc, keep_latest};
use crate::limits;
use crate::loop_garou::{LastFaced, Possibility, Spent, fates, problems};
use crate::secrets::guards;
use crate::table::names::Found;
use crate::table::{Layer, Reader};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, refuse};
use crate::view::card::line_number;
use crate::words::{aside, excerpt, name, words};

pub const EDIT: Verb = Verb::new("edit", edit)
    .about("Corrects a line, and the card remembers what it said; line=death is the first death")
    .example("edit hugo: rings the bell at ten line=1")
    .fields(&[Field::CARD, Field::text("TEXT", "New text"), Field::LINE.required()])
    .or_secretly();

pub const RENAME: Verb = Verb::new("rename", rename)
    .about("Renames a card or a problem")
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
    let (card, typed) = (turn.subject_card()?, turn.field("line").unwrap_or_default());
    if typed.eq_ignore_ascii_case("death") {
        return fates::correct_first_death(turn, card);
    }
    let (number, line) = turn.numbered_line(card, typed)?;
    let has_secret_twin =
        turn.mine.screen().is_some_and(|screen| screen.get::<CardLine>(card.id, number).is_some());
    if turn.layer == Layer::Table && has_secret_twin {
        guards::warn(
            turn,
            format!("Line {number} is the public one; the secret is line=s{number}."),
        );
    }
    if line.by != turn.seat {
        turn.require_gm("correct somebody else's line")?;
    }
    let mut line = line.clone();
    keep_latest(&mut line.former, std::mem::replace(&mut line.text, turn.text().to_owned()));
    turn.put(card.id, number, line);
    let number = aside(format!(" line {}", line_number(turn.layer, number)));
    turn.tell(words!["corrects ", card.span(), number, ": ", turn.text()]);
    Ok(())
}

/// A card is changed where it lies.
fn require_in_place(turn: &Turn, card: CardRef) -> Ruling {
    if card.layer == Layer::Table && turn.layer != Layer::Table {
        refuse!(
            "{} is on the table, so that cannot be done in secret. Leave out \"secret\".",
            card.name()
        );
    }
    Ok(())
}

fn is_own(turn: &Turn, card: CardRef) -> bool {
    card.card.by == turn.seat || turn.mine.player_of(card.id) == Some(turn.seat)
}

fn rename(turn: &mut Turn) -> Ruling {
    let is_problem = !matches!(turn.mine.find_problem(turn.subject()), Found::Nothing(_));
    if is_problem && !turn.act.secret && !turn.mine.could_be_a_card(turn.subject()) {
        return problems::rename(turn);
    }
    let card = turn.subject_card()?;
    require_in_place(turn, card)?;
    // Threads belong to everybody.
    if !is_own(turn, card) && card.kind() != Kind::Thread {
        turn.require_gm("rename somebody else's card")?;
    }
    if card.kind() == Kind::Wolf {
        guards::warn_of_namesake(turn, turn.text());
    }
    turn.claim_name(turn.text(), Some(card.id))?;
    let mut renamed = card.card.clone();
    if renamed.former.len() >= limits::FORMER_NAMES {
        renamed.former.remove(1);
    }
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
    require_in_place(turn, card)?;
    if !is_own(turn, card) {
        turn.require_gm("strike somebody else's card")?;
    }
    // A new card of the same name would be alive, with fresh traits.
    let is_in_play = |see: Reader| {
        see.first_death(card.id).is_some()
            || see.get::<LastFaced>(card.id, ()).is_some()
            || see.get::<Spent>(see.iteration(), card.id).is_some()
    };
    if card.kind() == Kind::Pc && is_in_play(turn.see()) {
        turn.require_gm("strike a PC that has been played")?;
    }
    if turn.see().running_scene().is_some_and(|(scene, _)| scene == card) {
        refuse!(
            "{} is still running. \"cut\" ends it, and \"undo\" takes back one that has only just started.",
            card.name()
        );
    }
    if turn.mine.table.under::<CardLine>(card.id).any(|(_, line)| line.by != turn.seat) {
        turn.require_gm("strike a card that others have written on")?;
    }
    turn.draft.remove::<Card>(turn.layer, card.id, ());
    turn.draft.remove::<Pc>(turn.layer, card.id, ());
    let deed = if card.card.by == turn.seat { "strikes" } else { "vetoes" };
    turn.tell(words![format!("{deed} the card "), card.span()]);
    Ok(())
}
