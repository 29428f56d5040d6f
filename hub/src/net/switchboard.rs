//! The task that owns the hub: it hands over what connections say, and queues what they are to hear.
//!
//! Whoever has had the least of the hub's time goes next, so a flood delays only its sender.

use super::caller::{Caller, WaitingEvent};
use super::handle::{BATCH, Call, HubHandle};
use super::outbox::Outbox;
use crate::session::{ConnectionId, Event};
use crate::{Hub, clock, limits};
use garou_protocol::{Part, Update};
use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};
use tokio::sync::{mpsc, oneshot};

/// How long the hub works before the sockets get a turn.
const ROUND: Duration = Duration::from_millis(5);
/// How often the queues are looked at while they hold too much.
const SHORTAGE_CHECK: Duration = Duration::from_millis(20);

#[derive(Default)]
struct Switchboard {
    callers: BTreeMap<ConnectionId, Caller>,
    /// What the caller who was last served had spent.
    par: Duration,
    /// The latest device to load the page, until the hub has heard.
    visitor: Option<IpAddr>,
}

impl Switchboard {
    /// Returns nothing for a call about a connection that has gone.
    fn take(&mut self, call: Call, hub: &Hub) -> Option<()> {
        match call {
            Call::PageLoaded(address) => self.visitor = Some(address),
            Call::Opened(id, peer, outbox) => {
                self.callers.insert(id, Caller::new(id, peer, outbox, self.par));
            }
            Call::Request(id, request, permit) => {
                let caller = self.callers.get_mut(&id)?;
                caller.spent = caller.spent.max(self.par);
                caller.queue_request(id, request, permit);
            }
            Call::Heard(id, number) => self.callers.get_mut(&id)?.pace.as_mut()?.heard(number),
            Call::Drawing(id, act) => {
                let sign_of_life = Update::Part(Part { id: act, ..Part::default() });
                self.callers.get_mut(&id)?.outbox.as_mut()?.push(id, sign_of_life, &mut None);
            }
            Call::Drawn(id, spool) => self.callers.get_mut(&id)?.spool = Some(spool),
            Call::UploadsRead(id) => self.callers.get_mut(&id)?.end_long_answer(id),
            Call::Closed(id) => {
                let caller = self.callers.get_mut(&id)?;
                caller.outbox = None;
                caller.waiting.push_back(Event::Closed(id).into());
            }
            Call::HelloIsDue(id) if !hub.room.connections.has_said_hello(id) => {
                self.callers.get_mut(&id)?.hang_up_for_want_of_a_hello(id);
            }
            Call::HelloIsDue(_) | Call::CaughtUp => {}
        }
        Some(())
    }

    /// The next event of whichever ready caller has had the least time.
    fn next_in_turn(&mut self, unread: usize) -> Option<(ConnectionId, WaitingEvent)> {
        let ready = self.callers.iter_mut().filter(|(_, caller)| caller.is_ready(unread));
        let (&id, caller) = ready.min_by_key(|(_, caller)| caller.spent)?;
        self.par = self.par.max(caller.spent);
        let next = caller.waiting.pop_front()?;
        if matches!(next.event, Event::Closed(_)) {
            self.callers.remove(&id);
        }
        Some((id, next))
    }

    /// Steps the hub through as many events as fit in a round, and queues what it says.
    fn round(&mut self, hub: &mut Hub) {
        let began = Instant::now();
        let unread = self.unread();
        let visit = self.visitor.take().map(Event::PageLoaded);
        let mut answered = Vec::new();
        let mut serving: Option<(ConnectionId, Instant)> = None;
        // The hub asks for an event when it has finished with the last, which times that one.
        let next_event = || {
            if let Some((id, since)) = serving.take() {
                self.callers.entry(id).and_modify(|caller| caller.spent += since.elapsed());
                if began.elapsed() > ROUND {
                    return None;
                }
            }
            let (id, WaitingEvent { event, permit }) = self.next_in_turn(unread)?;
            if let Some(permit) = permit {
                answered.push((id, permit));
            }
            serving = Some((id, Instant::now()));
            Some(event)
        };
        let said = hub.step(clock::now(), visit.into_iter().chain(std::iter::from_fn(next_event)));

        let mut last_news = None;
        for outgoing in said {
            if let Some(caller) = self.callers.get_mut(&outgoing.to()) {
                caller.deliver(outgoing, &mut last_news);
            }
        }
        for (id, permit) in answered {
            if let Some(Caller { outbox: Some(outbox), .. }) = self.callers.get(&id) {
                outbox.answered(permit);
            }
        }
    }

    /// Sends long answers and uploads to another thread. Their callers' acts wait meanwhile.
    fn start_slow_work(&mut self, hub: &mut Hub, handle: &HubHandle) {
        for answer in hub.room.long_answers.iter_mut().flat_map(std::mem::take) {
            if let Some(caller) = self.callers.get_mut(&answer.to) {
                caller.begin_long_answer(&answer);
            }
            tokio::spawn(handle.clone().draw_long_answer(answer));
        }
        for reading in std::mem::take(&mut hub.room.readings) {
            if let Some(caller) = self.callers.get_mut(&reading.sender) {
                caller.awaits_long_answer = true;
            }
            tokio::spawn(handle.clone().read_uploads(reading));
        }
    }

    fn send_parts(&mut self) {
        for (id, caller) in &mut self.callers {
            if caller.can_take_a_part() {
                caller.send_a_part(*id);
            }
        }
    }

    fn unread(&self) -> usize {
        self.callers.values().filter_map(|caller| caller.outbox.as_ref()).map(Outbox::unread).sum()
    }

    /// Many clients, each within its own limit, could still fill the memory between them.
    fn cut_the_stalled_if_short_of_room(&mut self) {
        if self.unread() <= limits::ALL_QUEUED_BYTES {
            return;
        }
        for caller in self.callers.values_mut() {
            if caller.is_stalled() {
                caller.cut();
            }
        }
    }
}

async fn alarm(at: Option<u64>) {
    // A sleeping laptop's timers stand still, so the wall clock is read again now and then.
    match at {
        Some(at) => {
            let left = Duration::from_secs(at).saturating_sub(clock::since_1970());
            let wait = if left.is_zero() { Duration::from_secs(1) } else { left };
            tokio::time::sleep(wait.min(Duration::from_secs(30))).await
        }
        None => std::future::pending().await,
    }
}

pub async fn run(
    mut hub: Hub,
    handle: HubHandle,
    mut calls: mpsc::Receiver<Call>,
    mut stopped: oneshot::Receiver<()>,
) -> Hub {
    hub.room.long_answers = Some(Vec::new());
    hub.room.has_another_thread = true;
    let mut board = Switchboard::default();
    let mut batch = Vec::new();
    loop {
        // The sockets send what the last round said before anything else is done.
        tokio::task::yield_now().await;
        let unread = board.unread();
        let has_work = board
            .callers
            .values()
            .any(|caller| caller.is_ready(unread) || caller.can_take_a_part());
        tokio::select! {
            biased;
            _ = &mut stopped => break,
            _ = calls.recv_many(&mut batch, BATCH) => {}
            () = std::future::ready(()), if has_work => {}
            () = tokio::time::sleep(SHORTAGE_CHECK), if unread > limits::ALL_QUEUED_BYTES => {}
            () = alarm(hub.next_alarm()) => {}
        }
        for call in batch.drain(..) {
            board.take(call, &hub);
        }
        board.round(&mut hub);
        board.start_slow_work(&mut hub, &handle);
        board.send_parts();
        board.cut_the_stalled_if_short_of_room();
    }
    // Everybody leaves, which saves how far each has read; then the sockets send what they hold.
    hub.step(clock::now(), board.callers.keys().map(|id| Event::Closed(*id)));
    let had_sockets = board.callers.values().any(Caller::has_a_socket);
    drop(board);
    if had_sockets {
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    hub
}
