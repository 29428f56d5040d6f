//! The GM's screen and the seal: what goes in, the only ways out, and the guards on the GM.

pub mod aside;
pub mod guards;
mod ways_out;

pub use ways_out::clues::{INVESTIGATE, Lead, Unsealed, befall};
pub use ways_out::{DEAL, REVEAL, SUSPECT, UNMASK, Vault};

use crate::cards::{CardRef, Identity};
use crate::crge::Deal;
use crate::table::Layer;
use crate::verb::{Errand, Field, Ruling, Takes, Turn, Verb, Who, refuse};
use crate::words::words;

const WOLF: Field = Field::subject("{WOLF}", "{Monster}", Takes::WOLF);
const PERSON: Field = Field::object("PERSON", "Person", Takes::PERSON);

pub const IDENTITY: Verb = Verb::new("identity", identity)
    .about("Says who a {monster} is: behind the screen, or openly where there is no GM")
    .example("identity torn: hugo")
    .fields(&[WOLF, PERSON])
    .only(Who::Gm)
    .or_secretly()
    .at_night();

pub const WHISPER: Verb = Verb::new("whisper", whisper)
    .about("Tells one seat something that nobody else sees")
    .example("whisper Bruno: you hear breathing behind the door")
    .fields(&[Field::subject("SEAT", "To", Takes::Seat), Field::text("TEXT", "Whisper")]);

pub const VIEW: Verb = Verb::new("view", view)
    .about("Shows the table as a seat sees it, less its notes and whispers; alone, goes back")
    .example("view Anne")
    .fields(&[Field::subject("SEAT", "Seat", Takes::Seat).optional()])
    .only(Who::Screen)
    .changes_sight();

pub const CURTAIN: Verb = Verb::new("curtain", curtain)
    .about("Hides every secret on your own screen, or shows them again")
    .reads();

/// Refuses a wolf whose identity is sealed or already on the table.
fn require_undecided(turn: &mut Turn, wolf: CardRef) -> Ruling {
    turn.rely_on::<Deal>(Layer::Table, wolf.id, ());
    turn.rely_on::<Identity>(Layer::Table, wolf.id, ());
    if let Some(known) = turn.mine.table.get::<Identity>(wolf.id, ()) {
        refuse!(
            "{} is clipped to {} already. Undo that if it was a slip.",
            wolf.name(),
            turn.mine.card_name(known.person)
        );
    }
    if turn.mine.table.get::<Deal>(wolf.id, ()).is_some() {
        refuse!(
            "Who {} is has been dealt and sealed. \"suspect\" asks, and \"unmask\" opens it.",
            wolf.name()
        );
    }
    Ok(())
}

fn identity(turn: &mut Turn) -> Ruling {
    turn.go_behind_any_screen()?;
    let (wolf, person) = (turn.subject_card()?, turn.object_card()?);
    require_undecided(turn, wolf)?;
    guards::warn_of_second_wolf(turn, wolf, &[person]);
    turn.put(wolf.id, (), Identity { person: person.id, since: turn.mine.iteration() });
    turn.tell(words!["settles that ", wolf.span(), " is ", person.span()]);
    Ok(())
}

fn whisper(turn: &mut Turn) -> Ruling {
    let listener = turn.seat_called(turn.subject())?;
    if listener == turn.seat {
        refuse!("That is your own seat. \"note\" keeps something to yourself.");
    }
    turn.layer = Layer::between(turn.seat, listener);
    turn.tell(words![
        "whispers to ",
        crate::words::name(turn.mine.seat_name(listener)),
        ": ",
        turn.text()
    ]);
    Ok(())
}

fn view(turn: &mut Turn) -> Ruling {
    let seat = turn.field(Field::SUBJECT).map(|typed| turn.any_seat_called(typed)).transpose()?;
    turn.draft.errand = Some(Errand::View(seat.filter(|seat| *seat != turn.seat)));
    Ok(())
}

fn curtain(turn: &mut Turn) -> Ruling {
    turn.draft.errand = Some(Errand::Curtain);
    Ok(())
}
