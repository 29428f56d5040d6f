//! Talk, and the verbs that run the table itself.

use super::{Screen, Seat};
use crate::cards::Pc;
use crate::table::SeatId;
use crate::table::undo::ForGood;
use crate::verb::{Errand, Field, Ruling, Takes, Turn, Verb, Who, choose, refuse};
use crate::view::status;
use crate::words::{aside, name, ready, words};
use garou_protocol::Effect;

const SEAT: Field = Field::subject("SEAT", "Seat", Takes::Seat);

pub const SAY: Verb = Verb::new("say", say)
    .about("Speaks in character")
    .example("say Bar the door!")
    .fields(&[Field::text("TEXT", "Words"), Field::AS]);

pub const OOC: Verb = Verb::new("ooc", ooc)
    .about("Speaks out of character")
    .example("ooc back in five minutes")
    .fields(&[Field::text("TEXT", "Words")]);

pub const UNDO: Verb = Verb::new("undo", |turn| take_back(turn, Errand::Undo))
    .about("Takes back your last act; the GM takes back anybody's, and rolls")
    .fields(&[SEAT.optional()]);

pub const RETRACT: Verb = Verb::new("retract", |turn| take_back(turn, Errand::Retract))
    .about("An undo that also takes the act's words off every screen, the log and later exports")
    .fields(&[SEAT.optional()]);
pub const LOG: Verb = Verb::new("log", log)
    .about("Shows what has happened")
    .example("log 50")
    .fields(&[Field::subject("N|all", "How many", Takes::Number).optional()])
    .reads();

pub const SEATS: Verb = Verb::new("seats", seats).about("Lists who is at the table").reads();
pub const STATUS: Verb = Verb::new("status", status).about("Says how things stand").reads();
pub const QUIT: Verb = Verb::new("quit", quit)
    .aliases(&["exit"])
    .about("Leaves, and your seat is kept; with \"forget\", this machine can no longer open it")
    .fields(&[
        Field::subject("forget", "Forget the seat here", Takes::Choice(&["forget"])).optional()
    ])
    .reads();

pub const INVITE: Verb = Verb::new("invite", invite)
    .about("Shows how to join; for the host, \"new\" changes the code and \"key\" shows the key")
    .fields(&[Field::subject("new|key", "For the host", Takes::Choice(&["new", "key"])).optional()])
    .reads();

pub const ADMIT: Verb = Verb::new("admit", admit)
    .about("Lets somebody into their seat from another machine; old=drop signs the old one out")
    .example("admit Anne")
    .fields(&[
        SEAT,
        Field::key("old", "keep|drop", "The old device", Takes::Choice(&["keep", "drop"])),
    ])
    .only(Who::Host);
pub const REFUSE: Verb = Verb::new("refuse", refuse_knock)
    .about("Turns away whoever asks for a seat that is not theirs; they can choose another name")
    .example("refuse Anne")
    .fields(&[SEAT])
    .only(Who::Host);

pub const KICK: Verb = Verb::new("kick", kick)
    .about("Takes away a seat's access; its cards stay")
    .example("kick Bruno")
    .fields(&[SEAT])
    .only(Who::Host);

pub const NAME: Verb = Verb::new("name", rename_seat)
    .about("Renames your seat")
    .example("name Annette")
    .fields(&[Field::NAME]);

pub const HAND: Verb = Verb::new("hand", hand)
    .about("Passes a PC to another seat")
    .example("hand Anne Duval: Bruno")
    .fields(&[Field::subject("PC", "PC", Takes::PC), Field::object("SEAT", "To", Takes::Seat)]);

pub const GM: Verb = Verb::new("gm", gm)
    .about("Passes the screen, and every secret behind it, to another seat")
    .example("gm Bruno")
    .fields(&[SEAT])
    .only(Who::Screen);

fn say(turn: &mut Turn) -> Ruling {
    let named = turn.field("as").or(turn.occasion.pc).is_some();
    let pc = if named { Some(turn.acting_pc()?) } else { None };
    turn.take_the_floor();
    turn.tell(words![pc.and_then(|pc| turn.unless_own(pc)), "says: ", turn.text()]);
    Ok(())
}

fn ooc(turn: &mut Turn) -> Ruling {
    turn.tell(words![aside("out of character: "), turn.text()]);
    Ok(())
}

fn take_back(turn: &mut Turn, errand: fn(SeatId) -> Errand) -> Ruling {
    let seat =
        turn.field(Field::SUBJECT).map_or(Ok(turn.seat), |typed| turn.any_seat_called(typed))?;
    if seat != turn.seat {
        turn.require_gm("take back somebody else's act")?;
    }
    turn.draft.errand = Some(errand(seat));
    Ok(())
}

fn log(turn: &mut Turn) -> Ruling {
    let count = match turn.subject().to_lowercase().as_str() {
        "" => Some(20),
        "all" => None,
        typed => match typed.parse() {
            Ok(count @ 1..) => Some(count),
            _ => refuse!("\"log\" takes a number of entries, or all. For example: log 50"),
        },
    };
    turn.draft.errand = Some(Errand::Log(count));
    Ok(())
}

fn seats(turn: &mut Turn) -> Ruling {
    let see = turn.mine;
    for seat in status::seats(see, turn.occasion.present) {
        let pcs: Vec<&str> = see.pcs_of(SeatId(seat.id as u16)).map(|pc| pc.name()).collect();
        let plays = format!("plays {}", pcs.join(" and "));
        let notes = [
            (seat.gm, "GM"),
            (seat.host, "host"),
            (!pcs.is_empty(), &plays),
            (seat.present, "here"),
            (!seat.present, "away"),
        ];
        let notes: Vec<&str> =
            notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect();
        turn.answer(words![name(seat.name), ": ", notes.join(", ")]);
    }
    Ok(())
}

fn status(turn: &mut Turn) -> Ruling {
    let status = status::of(turn.mine, turn.occasion);
    turn.answer(words!["seat: ", name(status.name), status.gm.then_some(" (GM)")]);
    for gauge in status.gauges {
        turn.answer(words![gauge.name, ": ", gauge.value]);
    }
    for pc in status.pcs {
        let spent = |one: &garou_protocol::TraitStatus| {
            format!("{}{}", one.name, if one.spent { " (spent)" } else { "" })
        };
        let traits: Vec<String> = pc.traits.iter().map(spent).collect();
        let state = (!pc.state.is_empty()).then(|| format!(", {}", pc.state));
        turn.answer(words![
            "pc: ",
            name(pc.name),
            state,
            (!traits.is_empty()).then(|| format!("; traits: {}", traits.join("; ")))
        ]);
    }
    turn.draft.answer.extend(status.step.map(|step| words!["next: ", step.text]));
    Ok(())
}

fn quit(turn: &mut Turn) -> Ruling {
    turn.draft.effect = Some(match turn.subject().to_lowercase().as_str() {
        "" => Effect::Quit,
        "forget" => Effect::Forget,
        _ => refuse!(
            "\"quit\" leaves, and \"quit forget\" also forgets your seat on this machine. It takes nothing else."
        ),
    });
    Ok(())
}

fn invite(turn: &mut Turn) -> Ruling {
    turn.draft.errand = Some(match turn.subject().to_lowercase().as_str() {
        "" => Errand::Invite,
        "new" if turn.seat == SeatId::HOST => Errand::NewCode,
        "key" if turn.seat == SeatId::HOST => Errand::Key,
        "new" | "key" => refuse!("Only the host can do that. Ask whoever runs the table."),
        _ => refuse!(
            "\"invite\" shows how to join, and \"invite new\" changes the code. It takes no name."
        ),
    });
    Ok(())
}

fn guest(turn: &Turn) -> Ruling<SeatId> {
    match turn.any_seat_called(turn.subject())? {
        SeatId::HOST => refuse!("That is the host's own seat, which the key opens."),
        seat => Ok(seat),
    }
}

fn admit(turn: &mut Turn) -> Ruling {
    let seat = guest(turn)?;
    if !turn.mine.seats().any(|seated| seated == seat)
        && turn.mine.seats().count() >= crate::limits::SEATS
    {
        refuse!("A table has at most {} seats. Kick one first.", crate::limits::SEATS);
    }
    turn.amend::<Seat>(seat, (), |seat| seat.kicked = false);
    turn.tell(words!["admits ", name(turn.mine.seat_name(seat)), " back to their seat"]);
    let ways = [("keep", false), ("drop", true)];
    let drops_old = turn
        .field("old")
        .map(|typed| choose(typed, "a choice for the old device", &ways))
        .transpose()?;
    let called = turn.mine.seat_name(seat);
    if drops_old.is_none() && turn.occasion.present.contains(&seat) {
        turn.draft.confirm = Some(format!(
            "{called} is here already, and both devices would have the seat. Admit the other one?"
        ));
    }
    turn.draft.errand = Some(Errand::Admit { seat, drops_old: drops_old.unwrap_or(false) });
    Ok(())
}

fn refuse_knock(turn: &mut Turn) -> Ruling {
    let seat = guest(turn)?;
    let called = turn.mine.seat_name(seat);
    turn.draft.intent = Some(format!("Turns away whoever asks for {called}'s seat."));
    turn.answer(words![name(called), " keeps the seat, and the other is asked for another name."]);
    turn.draft.errand = Some(Errand::Refuse(seat));
    Ok(())
}

fn kick(turn: &mut Turn) -> Ruling {
    let seat = guest(turn)?;
    let called = turn.mine.seat_name(seat);
    if turn.mine.gm() == Some(seat) {
        refuse!("{called} holds the screen. Have them pass it on with \"gm SEAT\" first.");
    }
    turn.amend::<Seat>(seat, (), |seat| seat.kicked = true);
    turn.tell(words!["removes ", name(called), " from the table"]);
    turn.draft.confirm = Some(format!("Remove {called}? \"admit {called}\" lets them back."));
    turn.draft.offers.push(ready("change the code too", "invite new"));
    turn.draft.errand = Some(Errand::Kick(seat));
    Ok(())
}

fn rename_seat(turn: &mut Turn) -> Ruling {
    let called = turn.subject();
    turn.mine.check_seat_name(called, Some(turn.seat))?;

    turn.tell(words!["is now called ", name(called)]);
    turn.amend::<Seat>(turn.seat, (), |seat| seat.name = called.to_owned());
    Ok(())
}

fn hand(turn: &mut Turn) -> Ruling {
    let (pc, seat) = (turn.subject_card()?, turn.seat_called(turn.text())?);
    turn.require_playable(pc)?;
    turn.amend::<Pc>(pc.id, (), |pc| pc.player = Some(seat));
    turn.tell(words!["hands ", pc.span(), " to ", name(turn.mine.seat_name(seat))]);
    Ok(())
}

fn gm(turn: &mut Turn) -> Ruling {
    let seat = turn.seat_called(turn.subject())?;
    let called = turn.mine.seat_name(seat);
    if seat == turn.seat {
        refuse!("You hold the screen already. Name the seat that is to have it.");
    }
    turn.put((), (), Screen { gm: Some(seat) });
    turn.tell(words!["passes the screen to ", name(called), ", who is now the GM"]);
    turn.draft.confirm =
        Some(format!("{called} will read every secret, and you will not. Pass the screen?"));
    turn.draft.for_good = Some(ForGood::ScreenPassed);
    Ok(())
}
