//! The verbs' work that needs the journal, the credentials or the connections.
//!
//! Connections cannot be unwound, so an operation changes them only once everything is on disk. Each
//! returns nothing if the batch has failed.

use crate::limits;
use crate::session::ConnectionId;
use crate::session::admission::Admission;
use crate::session::admission::knocks::require_one_knocker;
use crate::session::entropy::CodeLength;
use crate::session::ledger::Enactment;
use crate::session::long_answers::{LongAnswer, Source, Wanted, unreadable_log};
use crate::session::retract::retract;
use crate::session::room::Room;
use crate::session::room::welcome::{Cause, draw_curtain, welcome};
use crate::session::watchers;
use crate::store::{Sender, Standing, pages};
use garou_play::language::HubOperation;
use garou_play::view::card;
use garou_protocol::{Done, Effect};
use garou_rules::model::SeatId;
use garou_rules::queries::SeatQueries;
use garou_rules::table::Sight;
use garou_wording::words::{Ruling, name, words};

pub fn run_operation(
    room: &mut Room,
    admission: &mut Admission,
    id: ConnectionId,
    sender: Sender,
    operation: HubOperation,
    enactment: Enactment,
    done: &mut Done,
) -> Ruling<Option<()>> {
    Ok(match operation {
        HubOperation::Undo(whose) => {
            let (act, undoing) = room.viewer().plan_undo(id, whose)?;
            let cancelled = room.stored(room.ledger.store.cancel(act));
            cancelled.and_then(|()| room.enact(sender, Standing::Cancelled, undoing))
        }
        HubOperation::Retract(whose) => {
            let retraction = room.viewer().plan_retraction(id, whose)?;
            retract(room, retraction, whose, sender, done)
        }
        HubOperation::Admit { seat, drops_old } => {
            require_one_knocker(room, seat)?;
            admission.admit(room, seat, drops_old, sender, enactment, done)
        }
        HubOperation::Refuse(seat) => {
            admission.require_somebody_to_refuse(room.viewer(), seat)?;
            room.sync().map(|()| admission.refuse_knockers(room, seat))
        }
        HubOperation::Kick(seat) => kick(room, admission, seat, sender, enactment, done),
        HubOperation::NewCode => change_code(room, admission, sender, enactment).map(|()| {
            admission.retire_the_old_code(room);
            invite(room, done);
        }),
        HubOperation::View(viewed) => borrow_view(room, id, viewed, done),
        HubOperation::Curtain => room.sync().map(|()| toggle_curtain(room, id, done)),
        HubOperation::Invite => room.sync().map(|()| invite(room, done)),
        HubOperation::Watchers => room.sync().map(|()| list_watchers(room, done)),
        HubOperation::Browser => {
            open_in_a_browser(admission.link_for_the_host(room)?, done);
            room.sync()
        }
        HubOperation::Key => room.sync().map(|()| show_key(room, id, done)),
        HubOperation::Log(Some(most @ ..=limits::LOG_PAGE)) => {
            room.sync().map(|()| read_log(room, id, most, done))
        }
        HubOperation::Log(most) => {
            answer_at_length(room, id, room.viewer().sight(id), Wanted::Log(most), done)
        }
        HubOperation::Export { format, secrets, notes } => {
            let own = room.viewer().sight(id);
            let base = if notes { own } else { Sight::PUBLIC };
            let sight = Sight { screen: own.screen && secrets, ..base };
            answer_at_length(room, id, sight, Wanted::Export(format), done)
        }
    })
}

fn open_in_a_browser(url: String, done: &mut Done) {
    done.lines.push(words![
        "Your seat opens in a browser on the hub's machine, by a link that works once."
    ]);
    done.secret = true;
    done.effect = Some(Effect::Open { url });
}

fn change_code(
    room: &mut Room,
    admission: &mut Admission,
    sender: Sender,
    enactment: Enactment,
) -> Option<()> {
    admission.change_code(room, CodeLength::Short)?;
    room.enact(sender, Standing::Fixed, enactment)?;
    room.sync()?;
    room.ledger.store.back_up_soon();
    Some(())
}

/// With the old code they would be back at once, under another name or as a watcher.
fn kick(
    room: &mut Room,
    admission: &mut Admission,
    seat: SeatId,
    sender: Sender,
    enactment: Enactment,
    done: &mut Done,
) -> Option<()> {
    room.change_credentials(|credentials| credentials.sign_out(seat))?;
    change_code(room, admission, sender, enactment)?;
    admission.show_out(room, seat);
    admission.retire_the_old_code(room);
    let code = room.ledger.credentials.code.as_deref().unwrap_or_default();
    done.lines.push(words!["Newcomers and watchers now need a new code: ", name(code)]);
    Some(())
}

fn list_watchers(room: &Room, done: &mut Done) {
    done.lines.extend(watchers::lines(&room.connections));
    let fingerprint = room.setup.reach.fingerprint.as_deref().unwrap_or_default();
    done.lines.extend(super::invitation::fingerprint_line(fingerprint));
}

/// With nobody `viewed`, the GM has their own view back.
fn borrow_view(
    room: &mut Room,
    id: ConnectionId,
    viewed: Option<SeatId>,
    done: &mut Done,
) -> Option<()> {
    room.change_credentials(|credentials| credentials.viewing = viewed)?;
    room.sync()?;
    show_view(room, id, viewed, done);
    Some(())
}

fn show_view(room: &mut Room, id: ConnectionId, viewed: Option<SeatId>, done: &mut Done) {
    for own in room.connections.connections_of(room.connections.seat_of(id)) {
        welcome(room, own, Cause::NewSight);
    }
    let reader = room.ledger.table.reader(room.viewer().sight(id));
    let Some(viewed) = viewed.map(|seat| name(reader.seat_name(seat))) else {
        return done.lines.push(words!["This is your own view."]);
    };
    done.lines.push(words![
        "This is the table as ",
        viewed,
        " sees it, until you view as yourself again."
    ]);
    done.lines.extend(card::listing(reader, &room.setup.pack, &[]));
}

fn toggle_curtain(room: &mut Room, id: ConnectionId, done: &mut Done) {
    // The line is in no journal, so a second copy of it would otherwise lift the curtain.
    let seat = room.connections.seat_of(id);
    let drawn = match room.connections.curtain_lines.get(&seat) {
        Some((act, drawn)) if *act == done.id => *drawn,
        _ => !room.connections.is_curtained(id),
    };
    room.connections.curtain_lines.insert(seat, (done.id.clone(), drawn));

    draw_curtain(room, id, drawn);
    done.lines.push(words![if drawn {
        "The curtain is drawn, until you lift it the same way."
    } else {
        "The curtain is lifted."
    }]);
}

fn invite(room: &Room, done: &mut Done) {
    let invitation = room.invitation();
    done.lines.extend(super::invitation::lines(&invitation));
    done.effect = Some(Effect::Invite(invitation));
}

fn show_key(room: &Room, id: ConnectionId, done: &mut Done) {
    done.secret = true;
    done.lines.push(match room.viewer().sight(id).hand {
        Some(_) => words![
            "Keep it to yourself. The key to your seat is ",
            name(&room.ledger.credentials.key)
        ],
        None => {
            words!["The key stays hidden while the curtain is drawn or a view is borrowed."]
        }
    });
}

fn read_log(room: &Room, id: ConnectionId, most: usize, done: &mut Done) {
    match pages::page(&room.ledger.store, &room.ledger.table, room.viewer().sight(id), None, most) {
        Ok(page) => done.lines.extend(page.entries.into_iter().flat_map(pages::lines)),
        Err(fault) => done.lines.push(unreadable_log(fault)),
    }
}

/// Also returns nothing if the answer will come from whoever takes [`Room::long_answers`].
fn answer_at_length(
    room: &mut Room,
    id: ConnectionId,
    sight: Sight,
    wanted: Wanted,
    done: &mut Done,
) -> Option<()> {
    room.sync()?;
    if let Some(file) = room.ledger.store.path()
        && let Some(waiting) = &mut room.long_answers
        && let Some(connection) = room.connections.all.get_mut(&id)
    {
        connection.held_plays = Some(Default::default());
        waiting.push(LongAnswer {
            to: id,
            is_in_parts: connection.is_lean,
            done: done.clone(),
            file: file.into(),
            sight,
            wanted,
        });
        return None;
    }
    let source = Source {
        store: &room.ledger.store,
        table: &room.ledger.table,
        pack: &room.setup.pack,
        title: &room.setup.title,
        sight,
    };
    *done = source.answer_whole(wanted, done.clone());
    Some(())
}
