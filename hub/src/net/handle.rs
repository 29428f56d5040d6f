//! The way to the switchboard from any task, and the work that is done away from the hub's thread.

use super::outbox::Outbox;
use super::slots::ConnectionSlot;
use super::spool::Spool;
use crate::session::{ConnectionId, LongAnswer, Outgoing, Reading};
use garou_protocol::{ActId, Request, Update};
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use tokio::sync::{Mutex, OwnedSemaphorePermit, mpsc};

/// How many calls may share one sync.
pub const BATCH: usize = 256;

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
    UploadsRead(ConnectionId),
    Closed(ConnectionId),
}

/// Work of one kind takes turns, so that its memory does not add up. Neither kind waits for the other.
#[derive(Default)]
struct Turns {
    jobs: Mutex<()>,
    long_answers: Mutex<()>,
}

#[derive(Clone)]
pub struct HubHandle {
    calls: mpsc::Sender<Call>,
    next_id: Arc<AtomicU64>,
    turns: Arc<Turns>,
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
        let _turn = self.turns.jobs.lock().await;
        tokio::task::spawn_blocking(work).await.ok()
    }

    pub async fn draw_long_answer(self, answer: LongAnswer) {
        let to = answer.to;
        let is_in_parts = answer.is_in_parts;
        let act = answer.done.id.clone();
        let mut drawing = std::pin::pin!(async {
            let _turn = self.turns.long_answers.lock().await;
            tokio::task::spawn_blocking(|| Box::new(Spool::fill(answer))).await
        });
        let drawn = loop {
            if let Ok(drawn) = tokio::time::timeout(SIGN_OF_LIFE, &mut drawing).await {
                break drawn;
            }
            if is_in_parts {
                self.call(Call::Drawing(to, act.clone())).await;
            }
        };
        self.call(drawn.map_or(Call::Closed(to), |spool| Call::Drawn(to, spool))).await;
    }

    /// It takes the turn of long answers, so that no panel or welcome waits for it.
    pub async fn read_uploads(self, reading: Reading) {
        let sender = reading.sender;
        let turn = self.turns.long_answers.lock().await;
        let read = tokio::task::spawn_blocking(|| reading.run()).await;
        drop(turn);
        self.call(read.map_or(Call::Closed(sender), |()| Call::UploadsRead(sender))).await;
    }

    pub async fn serve_in_process(
        self,
        mut requests: mpsc::UnboundedReceiver<Request>,
        updates: mpsc::UnboundedSender<Update>,
    ) {
        let (outbox, queued) = mpsc::unbounded_channel();
        let id = self.open(None, Outbox::InProcess(outbox)).await;
        tokio::spawn(self.clone().deliver_in_process(queued, updates));
        while let Some(request) = requests.recv().await {
            self.call(Call::Request(id, request, None)).await;
        }
        self.call(Call::Closed(id)).await;
    }

    /// Ends when either side does.
    async fn deliver_in_process(
        self,
        mut queued: mpsc::UnboundedReceiver<Outgoing>,
        updates: mpsc::UnboundedSender<Update>,
    ) -> Option<()> {
        loop {
            let messages = match queued.recv().await? {
                Outgoing::Later(_, job) => self.on_another_thread(|| job.run()).await?,
                ready => vec![ready],
            };
            for message in messages {
                if let Outgoing::Send(_, update) = message {
                    updates.send(update).ok()?;
                }
            }
        }
    }
}
