//! The task that owns the hub: it hands over what connections say, and queues what they are to hear.
//!
//! Whoever has had the least of the hub's time goes next, so a flood delays only its sender.

use super::outbox::{BEHIND_BYTES, Outbox};
use super::pace::Pace;
use super::slots::ConnectionSlot;
use super::spool::Spool;
use crate::session::{ConnectionId, Event, LongAnswer, Outgoing, Reading};
use crate::{Hub, clock, limits};
use garou_protocol::{ActId, Notice, Part, Request, Update};
use std::collections::{BTreeMap, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};
use tokio::sync::{Mutex, OwnedSemaphorePermit, mpsc, oneshot};

/// How many calls may share one sync.
const BATCH: usize = 256;
/// How long the hub works before the sockets get a turn.
const ROUND: Duration = Duration::from_millis(5);
/// How often the queues are looked at while they hold too much.
const SHORTAGE_CHECK: Duration = Duration::from_millis(20);

/// How often a client hears that its long answer is on its way.
const SIGN_OF_LIFE: Duration = Duration::from_millis(500);

pub enum Call {
    Opened(ConnectionId, Option<IpAddr>, Outbox),
    PageLoaded(IpAddr),
    /// The pong for a part of a long answer.
    Heard(ConnectionId, u64),
    Request(ConnectionId, Request, Option<OwnedSemaphorePermit>),
    /// A client that was behind has read enough for its requests to go on.
    CaughtUp,
    /// The time for a hello has run out.
    HelloIsDue(ConnectionId),
    /// A long answer is still being drawn, for a client that takes parts.
    Drawing(ConnectionId, ActId),
    Drawn(ConnectionId, Box<Spool>),
    /// Its uploads have been read.
    Read(ConnectionId),
    Closed(ConnectionId),
}

/// The way to the switchboard.
#[derive(Clone)]
pub struct HubHandle {
    calls: mpsc::Sender<Call>,
    next_id: Arc<AtomicU64>,
    /// Jobs take turns, as long answers do, so that their memory does not add up. Neither waits for the other.
    turns: Arc<[Mutex<()>; 2]>,
    /// A socket's own handle holds its slot, for as long as either of its tasks lives.
    pub slot: Option<Arc<ConnectionSlot>>,
}

impl HubHandle {
    pub fn new() -> (Self, mpsc::Receiver<Call>) {
        let (calls, receiver) = mpsc::channel(BATCH);
        (Self { calls, next_id: Arc::default(), turns: Arc::default(), slot: None }, receiver)
    }

    /// A stopped hub takes no calls, and its connections end with it.
    pub async fn call(&self, call: Call) {
        let _ = self.calls.send(call).await;
    }

    pub async fn open(&self, peer: Option<IpAddr>, outbox: Outbox) -> ConnectionId {
        let id = ConnectionId(self.next_id.fetch_add(1, Ordering::Relaxed));
        self.call(Call::Opened(id, peer, outbox)).await;
        id
    }

    /// Ends when the hub has stopped.
    pub async fn ended(&self) {
        self.calls.closed().await;
    }

    /// Ends when this connection's slot has been given to somebody else.
    pub async fn displaced(&self) {
        match &self.slot {
            Some(slot) => slot.displaced().await,
            None => std::future::pending().await,
        }
    }

    /// Returns nothing if the work panicked.
    pub async fn on_another_thread<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let _turn = self.turns[0].lock().await;
        tokio::task::spawn_blocking(work).await.ok()
    }

    async fn draw(self, answer: LongAnswer) {
        let to = answer.to;
        let id = answer.takes_parts.then(|| answer.done.id.clone());
        let mut drawing = std::pin::pin!(async {
            let _turn = self.turns[1].lock().await;
            tokio::task::spawn_blocking(|| Box::new(Spool::fill(answer))).await
        });
        let drawn = loop {
            match (tokio::time::timeout(SIGN_OF_LIFE, &mut drawing).await, &id) {
                (Ok(drawn), _) => break drawn,
                (Err(_), Some(id)) => self.call(Call::Drawing(to, id.clone())).await,
                (Err(_), None) => {}
            }
        };
        self.call(drawn.map_or(Call::Closed(to), |spool| Call::Drawn(to, spool))).await;
    }

    /// It takes the turn of long answers, so that no panel or welcome waits for it.
    async fn read(self, reading: Reading) {
        let sender = reading.sender;
        let turn = self.turns[1].lock().await;
        let read = tokio::task::spawn_blocking(|| reading.run()).await;
        drop(turn);
        self.call(read.map_or(Call::Closed(sender), |()| Call::Read(sender))).await;
    }

    pub async fn serve_in_process(
        self,
        mut requests: mpsc::UnboundedReceiver<Request>,
        updates: mpsc::UnboundedSender<Update>,
    ) {
        let (outbox, mut queued) = mpsc::unbounded_channel();
        let id = self.open(None, Outbox::InProcess(outbox)).await;
        let handle = self.clone();
        tokio::spawn(async move {
            while let Some(next) = queued.recv().await {
                let said = match next {
                    Outgoing::Later(_, job) => handle.on_another_thread(|| job.run()).await?,
                    ready => vec![ready],
                };
                for said in said {
                    if let Outgoing::Send(_, update) = said {
                        updates.send(update).ok()?;
                    }
                }
            }
            Some(())
        });
        while let Some(request) = requests.recv().await {
            self.call(Call::Request(id, request, None)).await;
        }
        self.call(Call::Closed(id)).await;
    }
}

#[derive(Default)]
struct Caller {
    /// Gone once either side has hung up.
    outbox: Option<Outbox>,
    waiting: VecDeque<(Event, Option<OwnedSemaphorePermit>)>,
    /// The hub's time that it has had. Time spent idle is not saved up.
    spent: Duration,
    /// Its acts wait, since answers come in order.
    awaits_long_answer: bool,
    spool: Option<Box<Spool>>,
    pace: Option<Pace>,
}

impl Caller {
    fn can_take_a_part(&self) -> bool {
        self.spool.is_some()
            && self.pace.as_ref().is_none_or(Pace::has_room)
            && self.outbox.as_ref().is_some_and(|outbox| outbox.unread() <= BEHIND_BYTES)
    }

    fn send_a_part(&mut self, id: ConnectionId) {
        match self.spool.as_mut().and_then(Iterator::next) {
            Some(update) => {
                self.outbox
                    .take_if(|outbox| !outbox.push(id, update, &mut None))
                    .into_iter()
                    .for_each(Outbox::cut);
                if let (Some(outbox), Some(pace)) = (&self.outbox, &mut self.pace) {
                    outbox.probe(pace.part_sent());
                }
            }
            None => {
                self.spool = None;
                self.awaits_long_answer = false;
                self.waiting.push_front((Event::Answered(id), None));
            }
        }
    }

    /// An answer's size is not known until it is made, so requests wait while much is unread.
    fn is_ready(&self, unread_by_all: usize) -> bool {
        let Some((event, _)) = self.waiting.front() else { return false };
        let Some(outbox) = &self.outbox else { return true };
        let room = match event {
            Event::Request(_, Request::Play(_)) if self.awaits_long_answer => return false,
            Event::Request(_, Request::Ping) => usize::MAX,
            // Play is the last thing to wait.
            Event::Request(_, Request::Play(_) | Request::Typing(_)) => {
                2 * limits::ALL_QUEUED_BYTES
            }
            Event::Request(..) => limits::ALL_QUEUED_BYTES,
            _ => usize::MAX,
        };
        outbox.unread() <= BEHIND_BYTES && unread_by_all <= room
    }
}

#[derive(Default)]
struct Switchboard {
    callers: BTreeMap<ConnectionId, Caller>,
    /// What the caller who was last served had spent.
    par: Duration,
    /// The latest device to load the page, until the hub has heard.
    visitor: Option<IpAddr>,
}

impl Switchboard {
    fn take(&mut self, call: Call, hub: &Hub) {
        match call {
            Call::PageLoaded(address) => self.visitor = Some(address),
            Call::Heard(id, number) => self
                .callers
                .get_mut(&id)
                .and_then(|caller| caller.pace.as_mut())
                .into_iter()
                .for_each(|pace| pace.heard(number)),
            Call::Opened(id, peer, outbox) => {
                let speaks = outbox.encoding().map(|encoding| Event::Speaks(id, encoding));
                let events = std::iter::once(Event::Opened(id, peer)).chain(speaks);
                let waiting = events.map(|event| (event, None)).collect();
                self.callers.insert(
                    id,
                    Caller { outbox: Some(outbox), waiting, spent: self.par, ..Caller::default() },
                );
            }
            Call::Request(id, request, permit) => {
                let Some(caller) = self.callers.get_mut(&id) else { return };
                caller.spent = caller.spent.max(self.par);
                match caller.awaits_long_answer && request == Request::Ping {
                    true => caller.waiting.push_front((Event::Request(id, request), permit)),
                    false => caller.waiting.push_back((Event::Request(id, request), permit)),
                }
            }
            Call::Drawing(to, id) => {
                let outbox = self.callers.get_mut(&to).and_then(|caller| caller.outbox.as_mut());
                outbox.map(|outbox| {
                    outbox.push(to, Update::Part(Part { id, ..Part::default() }), &mut None)
                });
            }
            Call::Drawn(to, spool) => {
                self.callers.entry(to).and_modify(|caller| caller.spool = Some(spool));
            }
            Call::Read(id) => {
                let Some(caller) = self.callers.get_mut(&id) else { return };
                caller.awaits_long_answer = false;
                caller.waiting.push_front((Event::Answered(id), None));
            }
            Call::Closed(id) => {
                let Some(caller) = self.callers.get_mut(&id) else { return };
                caller.outbox = None;
                caller.waiting.push_back((Event::Closed(id), None));
            }
            Call::HelloIsDue(id) if !hub.room.connections.has_said_hello(id) => {
                let Some(caller) = self.callers.get_mut(&id) else { return };
                let seconds = limits::HELLO_WITHIN.as_secs();
                let text = format!("A client has {seconds} seconds to say hello.");
                caller
                    .outbox
                    .take()
                    .map(|mut outbox| outbox.push(id, Update::Notice(Notice { text }), &mut None));
            }
            Call::HelloIsDue(_) | Call::CaughtUp => {}
        }
    }

    fn round(&mut self, hub: &mut Hub) {
        let began = Instant::now();
        let mut answered = Vec::new();
        let unread = self.unread();
        let visit = self.visitor.take().map(Event::PageLoaded);
        let mut serving: Option<(ConnectionId, Instant)> = None;
        // The hub asks for an event when it has finished with the last, which times that one.
        let next_event = || {
            if let Some((id, since)) = serving.take() {
                self.callers.entry(id).and_modify(|caller| caller.spent += since.elapsed());
                if began.elapsed() > ROUND {
                    return None;
                }
            }
            let ready = self.callers.iter_mut().filter(|(_, caller)| caller.is_ready(unread));
            let (&id, caller) = ready.min_by_key(|(_, caller)| caller.spent)?;
            self.par = self.par.max(caller.spent);
            let (event, permit) = caller.waiting.pop_front()?;
            if matches!(event, Event::Closed(_)) {
                self.callers.remove(&id);
            }
            answered.extend(permit.map(|permit| (id, permit)));
            serving = Some((id, Instant::now()));
            Some(event)
        };
        let mut last_news = None;
        for outgoing in
            hub.step(clock::now(), visit.into_iter().chain(std::iter::from_fn(next_event)))
        {
            let Some(Caller { outbox, .. }) = self.callers.get_mut(&outgoing.to()) else {
                continue;
            };
            let deaf = match outgoing {
                Outgoing::Send(id, update) => {
                    outbox.take_if(|outbox| !outbox.push(id, update, &mut last_news))
                }
                Outgoing::Later(id, job) => outbox.take_if(|outbox| !outbox.push_job(id, job)),
                // Only a job says these.
                Outgoing::Welcome(..) | Outgoing::Gzipped(..) => None,
                Outgoing::Close(_) => outbox.take().and(None),
            };
            deaf.into_iter().for_each(Outbox::cut);
        }
        for (id, permit) in answered {
            if let Some(Caller { outbox: Some(outbox), .. }) = self.callers.get(&id) {
                outbox.answered(permit);
            }
        }
    }

    fn send_long_answers(&mut self, hub: &mut Hub, handle: &HubHandle) {
        for answer in hub.room.long_answers.iter_mut().flat_map(std::mem::take) {
            self.callers.entry(answer.to).and_modify(|caller| {
                caller.awaits_long_answer = true;
                let has_a_socket = matches!(caller.outbox, Some(Outbox::Socket(_)));
                caller.pace =
                    caller.pace.take().or((answer.is_paced && has_a_socket).then(Pace::default));
            });
            tokio::spawn(handle.clone().draw(answer));
        }
        for reading in std::mem::take(&mut hub.room.readings) {
            self.callers
                .entry(reading.sender)
                .and_modify(|caller| caller.awaits_long_answer = true);
            tokio::spawn(handle.clone().read(reading));
        }
        let ready = self.callers.iter_mut().filter(|(_, caller)| caller.can_take_a_part());
        ready.for_each(|(id, caller)| caller.send_a_part(*id));
    }

    fn unread(&self) -> usize {
        self.callers.values().filter_map(|caller| caller.outbox.as_ref()).map(Outbox::unread).sum()
    }

    /// Many clients, each within its own limit, could still fill the memory between them.
    fn cut_the_stalled_if_short_of_room(&mut self) {
        if self.unread() <= limits::ALL_QUEUED_BYTES {
            return;
        }
        let is_stalled = |outbox: &mut Outbox| {
            outbox.unread() > BEHIND_BYTES && outbox.stalled_for() > limits::STALLED_FOR
        };
        let stalled =
            self.callers.values_mut().filter_map(|caller| caller.outbox.take_if(is_stalled));
        stalled.for_each(Outbox::cut);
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
        batch.drain(..).for_each(|call| board.take(call, &hub));
        board.round(&mut hub);
        board.send_long_answers(&mut hub, &handle);
        board.cut_the_stalled_if_short_of_room();
    }
    // Everybody leaves, which saves how far each has read; then the sockets send what they hold.
    hub.step(clock::now(), board.callers.keys().map(|id| Event::Closed(*id)));
    let had_sockets =
        board.callers.values().any(|one| matches!(one.outbox, Some(Outbox::Socket(_))));
    drop(board);
    if had_sockets {
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    hub
}
