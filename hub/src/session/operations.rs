//! The verbs' work that needs the journal, the credentials or the connections.
//!
//! Connections cannot be unwound, so an operation changes them only once everything is on disk. Each
//! returns nothing if the batch has failed.

use crate::limits;
use crate::session::ConnectionId;
use crate::session::admission::Admission;
use crate::session::entropy::CodeLength;
use crate::session::knocks::require_one_knocker;
use crate::session::ledger::Enactment;
use crate::session::long_answers::{Wanted, answer_at_length};
use crate::session::retract::retract;
use crate::session::room::Room;
use crate::session::watchers;
use crate::session::welcome::{Cause, draw_curtain, welcome};
use crate::store::{Sender, Standing, pages};
use garou_play::language::HubOperation;
use garou_play::view::card;
use garou_play::words::{Ruling, name, words};
use garou_protocol::{Done, Effect};
use garou_rules::model::SeatId;
use garou_rules::queries::SeatQueries;
use garou_rules::table::Sight;

pub fn run_operation(
    room: &mut Room,
    admission: &mut Admission,
    (id, sender): (ConnectionId, Sender),
    operation: HubOperation,
    draft: Enactment,
    done: &mut Done,
) -> Ruling<Option<()>> {
    Ok(match operation {
        HubOperation::Undo(whose) => {
            let (act, draft) = room.viewer().plan_undo(id, whose)?;
            let cancelled = room.stored(room.ledger.store.cancel(act));
            cancelled.and_then(|()| room.enact(sender, Standing::Cancelled, draft))
        }
        HubOperation::Retract(whose) => {
            let (act, draft, _) = room.viewer().plan_retraction(id, whose)?;
            retract(room, act, whose, sender, draft, done)
        }
        HubOperation::Admit { seat, drops_old } => {
            require_one_knocker(room, seat)?;
            admission.admit(room, (seat, drops_old), sender, draft, done)
        }
        HubOperation::Refuse(seat) => {
            admission.require_somebody_to_refuse(room.viewer(), seat)?;
            synced(room).map(|()| admission.refuse_knockers(room, seat))
        }
        HubOperation::Kick(seat) => kick(room, admission, seat, sender, draft, done),
        HubOperation::NewCode => change_code(room, admission, sender, draft).map(|()| {
            admission.retire_the_old_code(room);
            invite(room, done);
        }),
        HubOperation::View(viewed) => room
            .change_credentials(|credentials| credentials.viewing = viewed)
            .and_then(|()| synced(room))
            .map(|()| show_view(room, id, viewed, done)),
        HubOperation::Curtain => synced(room).map(|()| toggle_curtain(room, id, done)),
        HubOperation::Invite => synced(room).map(|()| invite(room, done)),
        HubOperation::Watchers => synced(room).map(|()| list_watchers(room, done)),
        HubOperation::Browser => {
            let url = admission.link_for_the_host(room)?;
            done.lines.push(words![
                "Your seat opens in a browser on the hub's machine, by a link that works once."
            ]);
            done.secret = true;
            done.effect = Some(Effect::Open { url });
            synced(room)
        }
        HubOperation::Key => synced(room).map(|()| show_key(room, id, done)),
        HubOperation::Log(Some(most @ ..=limits::LOG_PAGE)) => {
            synced(room).map(|()| read_log(room, id, most, done))
        }
        HubOperation::Log(most) => synced(room).and_then(|()| {
            answer_at_length(room, id, room.viewer().sight(id), Wanted::Log(most), done)
        }),
        HubOperation::Export { format, secrets, notes } => {
            let own = room.viewer().sight(id);
            let sight =
                Sight { screen: own.screen && secrets, ..if notes { own } else { Sight::PUBLIC } };
            synced(room)
                .and_then(|()| answer_at_length(room, id, sight, Wanted::Export(format), done))
        }
    })
}

fn synced(room: &mut Room) -> Option<()> {
    room.settle().then_some(())
}

fn change_code(
    room: &mut Room,
    admission: &mut Admission,
    sender: Sender,
    draft: Enactment,
) -> Option<()> {
    admission.change_code(room, CodeLength::Short)?;
    room.enact(sender, Standing::Fixed, draft)?;
    synced(room).map(|()| room.ledger.store.back_up_soon())
}

/// With the old code they would be back at once, under another name or as a watcher.
fn kick(
    room: &mut Room,
    admission: &mut Admission,
    seat: SeatId,
    sender: Sender,
    draft: Enactment,
    done: &mut Done,
) -> Option<()> {
    room.change_credentials(|credentials| credentials.sign_out(seat))?;
    change_code(room, admission, sender, draft)?;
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
    let toggled = (done.id.clone(), !room.connections.is_curtained(id));
    let last = room.connections.curtain_lines.entry(seat);
    let last = last.or_insert_with(|| toggled.clone());
    if last.0 != done.id {
        *last = toggled;
    }
    let drawn = last.1;
    draw_curtain(room, id, drawn);
    done.lines.push(words![match drawn {
        true => "The curtain is drawn, until you lift it the same way.",
        false => "The curtain is lifted.",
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
        Ok((entries, _)) => done.lines.extend(entries.into_iter().flat_map(pages::lines)),
        Err(fault) => done.lines.push(words![format!(
            "The log cannot be read ({fault}). The host should check the disk."
        )]),
    }
}
