//! The task that owns the hub: it hands over what connections say, and queues what they are to hear.

use crate::hub::{ConnectionId, Event, Outgoing};
use crate::{Hub, limits};
use garou_protocol::{Encoding, Request, Update};
use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::Duration;
use tokio::sync::{OwnedSemaphorePermit, mpsc, oneshot};

/// How many calls may share one sync.
const BATCH: usize = 256;

/// What waits for a socket.
pub enum Queued {
    /// With how many of its bytes count against the queue's limit.
    Message(Vec<u8>, usize),
    /// The answers to a request have gone out, so its connection may send another.
    Answered(OwnedSemaphorePermit),
}

pub enum Ear {
    Socket {
        encoding: Encoding,
        queue: mpsc::UnboundedSender<Queued>,
        queued_bytes: Arc<AtomicUsize>,
        /// Cuts the connection without waiting for its queue.
        cut: oneshot::Sender<()>,
    },
    InProcess(mpsc::UnboundedSender<Update>),
}

pub enum Call {
    Opened(ConnectionId, Option<IpAddr>, Ear),
    Request(ConnectionId, Request, Option<OwnedSemaphorePermit>),
    /// The time for a hello has run out.
    HelloIsDue(ConnectionId),
    Closed(ConnectionId),
}

/// The way to the switchboard.
#[derive(Clone)]
pub struct Line {
    calls: mpsc::Sender<Call>,
    next_id: Arc<AtomicU64>,
}

impl Line {
    pub fn new() -> (Self, mpsc::Receiver<Call>) {
        let (calls, receiver) = mpsc::channel(BATCH);
        (Self { calls, next_id: Arc::default() }, receiver)
    }

    /// A stopped hub takes no calls, and its connections end with it.
    pub async fn call(&self, call: Call) {
        let _ = self.calls.send(call).await;
    }

    pub async fn open(&self, address: Option<IpAddr>, ear: Ear) -> ConnectionId {
        let id = ConnectionId(self.next_id.fetch_add(1, Ordering::Relaxed));
        self.call(Call::Opened(id, address, ear)).await;
        id
    }

    pub async fn serve_in_process(
        self,
        mut requests: mpsc::UnboundedReceiver<Request>,
        updates: mpsc::UnboundedSender<Update>,
    ) {
        let id = self.open(None, Ear::InProcess(updates)).await;
        while let Some(request) = requests.recv().await {
            self.call(Call::Request(id, request, None)).await;
        }
        self.call(Call::Closed(id)).await;
    }
}

impl Ear {
    /// Returns false for a client that has stopped reading.
    fn hear(&self, update: Update) -> bool {
        match self {
            Self::InProcess(updates) => _ = updates.send(update),
            Self::Socket { queued_bytes, .. }
                if queued_bytes.load(Ordering::Relaxed) > limits::QUEUED_BYTES =>
            {
                return false;
            }
            Self::Socket { encoding, queue, queued_bytes, .. } => {
                let bytes = encoding.encode(&update);
                // Answers are bounded already, by how many requests may be unanswered.
                let is_unasked = matches!(update, Update::News(_) | Update::Notice { .. });
                let weight = if is_unasked { bytes.len() } else { 0 };
                queued_bytes.fetch_add(weight, Ordering::Relaxed);
                let _ = queue.send(Queued::Message(bytes, weight));
            }
        }
        true
    }
}

async fn alarm(at: Option<u64>) {
    // A sleeping laptop's timers stand still, so the wall clock is read again now and then.
    match at {
        Some(at) => {
            tokio::time::sleep(Duration::from_secs(at.saturating_sub(super::now()).clamp(1, 30)))
                .await
        }
        None => std::future::pending().await,
    }
}

pub async fn run(
    mut hub: Hub,
    mut calls: mpsc::Receiver<Call>,
    mut stopped: oneshot::Receiver<()>,
) -> Hub {
    let mut ears: HashMap<ConnectionId, Ear> = HashMap::new();
    let (mut batch, mut events, mut answered, mut late) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    loop {
        tokio::select! {
            biased;
            _ = &mut stopped => break,
            _ = calls.recv_many(&mut batch, BATCH) => {}
            () = alarm(hub.next_alarm()) => {}
        }
        for call in batch.drain(..) {
            match call {
                Call::Opened(id, address, ear) => {
                    ears.insert(id, ear);
                    events.push(Event::Opened(id, address));
                }
                Call::Request(id, request, permit) => {
                    answered.extend(permit.map(|permit| (id, permit)));
                    events.push(Event::Request(id, request));
                }
                Call::HelloIsDue(id) => late.push(id),
                Call::Closed(id) => events.push(Event::Closed(id)),
            }
        }
        let closed: Vec<ConnectionId> = events
            .iter()
            .filter_map(|event| if let Event::Closed(id) = event { Some(*id) } else { None })
            .collect();
        for outgoing in hub.step(super::now(), events.drain(..)) {
            match outgoing {
                Outgoing::Close(id) => _ = ears.remove(&id),
                Outgoing::Send(id, update) => {
                    if ears.get(&id).is_some_and(|ear| !ear.hear(update))
                        && let Some(Ear::Socket { cut, .. }) = ears.remove(&id)
                    {
                        let _ = cut.send(());
                    }
                }
            }
        }
        for (id, permit) in answered.drain(..) {
            if let Some(Ear::Socket { queue, .. }) = ears.get(&id) {
                let _ = queue.send(Queued::Answered(permit));
            }
        }
        for ear in
            late.drain(..).filter(|id| !hub.is_expected(*id)).filter_map(|id| ears.remove(&id))
        {
            ear.hear(Update::Notice {
                text: format!(
                    "A client has {} seconds to say hello.",
                    limits::HELLO_WITHIN.as_secs()
                ),
            });
        }
        closed.iter().for_each(|id| _ = ears.remove(id));
    }
    // Everybody leaves, which saves how far each has read; then the sockets send what they hold.
    hub.step(super::now(), ears.keys().map(|id| Event::Closed(*id)));
    let had_sockets = ears.drain().any(|(_, ear)| matches!(ear, Ear::Socket { .. }));
    if had_sockets {
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    hub
}
