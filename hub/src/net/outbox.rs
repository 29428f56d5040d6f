//! What waits for one connection to read it. Queueing never blocks, so no client can slow another.

use crate::limits;
use crate::session::{ConnectionId, Job, Outgoing};
use bytes::Bytes;
use garou_protocol::{Encoding, Update};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use tokio::sync::{OwnedSemaphorePermit, mpsc, oneshot};

/// A client with more than this unread has its requests held, so that answers cannot pile up.
pub const BEHIND_BYTES: usize = 64 * 1024;

/// What a message that is not drawn yet is taken to weigh. Its client's requests wait for it.
const UNDRAWN_BYTES: usize = BEHIND_BYTES + 1;

/// One message.
pub struct Encoded {
    pub bytes: Bytes,
    pub is_text: bool,
}

impl Encoded {
    pub fn of(outgoing: Outgoing, encoding: Encoding) -> Option<Self> {
        match outgoing {
            Outgoing::Send(_, update) => {
                let bytes = tight(encoding.encode(&update));
                Some(Self { bytes, is_text: encoding == Encoding::Json })
            }
            Outgoing::Gzipped(_, bytes) => Some(Self { bytes, is_text: false }),
            Outgoing::Later(..) | Outgoing::Close(_) => None,
        }
    }

    fn length(&self) -> usize {
        self.bytes.len()
    }
}

pub enum Queued {
    Message {
        message: Encoded,
        is_unasked: bool,
    },
    /// It is drawn when its turn comes, so a client that does not read costs no drawing.
    Later {
        job: Job,
        is_unasked: bool,
    },
    /// A ping with this number.
    Probe(u64),
    /// The answers to a request have gone out, so its connection may send another.
    Answered(OwnedSemaphorePermit),
}

/// The bytes in a queue. The switchboard adds to them, and the socket takes away.
#[derive(Default)]
pub struct Unread {
    all: AtomicUsize,
    unasked: AtomicUsize,
}

impl Unread {
    /// Counts what a job has drawn in place of the job. Returns as [`Self::take_away`] does.
    pub fn drawn(&self, messages: &[Encoded], was_unasked: bool) -> bool {
        self.all.fetch_add(messages.iter().map(Encoded::length).sum(), Relaxed);
        self.take_away(UNDRAWN_BYTES, was_unasked)
    }

    /// Returns whether this lets the client's requests go on.
    pub fn take_away(&self, bytes: usize, is_unasked: bool) -> bool {
        if is_unasked {
            self.unasked.fetch_sub(bytes, Relaxed);
        }
        let before = self.all.fetch_sub(bytes, Relaxed);
        before > BEHIND_BYTES && before - bytes <= BEHIND_BYTES
    }
}

pub struct SocketOutbox {
    encoding: Encoding,
    queue: mpsc::UnboundedSender<Queued>,
    unread: Arc<Unread>,
    cut: oneshot::Sender<()>,
    /// What would be unread if the socket had taken nothing since `moved_at`.
    expected: usize,
    moved_at: Instant,
    /// What may be left of the longest message that came unasked, such as an import's news.
    largest: usize,
}

impl SocketOutbox {
    /// Returns false if too much that the client did not ask for is unread.
    fn queue(&mut self, queued: Queued, length: usize, is_unasked: bool) -> bool {
        let unasked = self.unread.unasked.load(Relaxed);
        self.largest = self.largest.min(unasked);
        if unasked - self.largest > limits::QUEUED_BYTES {
            return false;
        }
        if is_unasked {
            self.largest = self.largest.max(length);
            self.unread.unasked.fetch_add(length, Relaxed);
        }
        if self.unread.all.fetch_add(length, Relaxed) == 0 {
            self.expected = 0;
            self.moved_at = Instant::now();
        }
        self.expected += length;

        let _ = self.queue.send(queued);
        true
    }
}

/// Queues are bounded by their messages' lengths, so those must be what they weigh.
fn tight(bytes: Vec<u8>) -> Bytes {
    bytes.into_boxed_slice().into()
}

/// Most seats hear the same of an act, so it is encoded once for all whose news is equal.
pub struct EncodedNews {
    encoding: Encoding,
    news: Update,
    bytes: Bytes,
}

pub enum Outbox {
    Socket(SocketOutbox),
    InProcess(mpsc::UnboundedSender<Outgoing>),
}

impl Outbox {
    pub fn socket(
        encoding: Encoding,
        queue: mpsc::UnboundedSender<Queued>,
        unread: Arc<Unread>,
        cut: oneshot::Sender<()>,
    ) -> Self {
        Self::Socket(SocketOutbox {
            encoding,
            queue,
            unread,
            cut,
            expected: 0,
            moved_at: Instant::now(),
            largest: 0,
        })
    }

    pub fn encoding(&self) -> Option<Encoding> {
        match self {
            Self::Socket(outbox) => Some(outbox.encoding),
            Self::InProcess(_) => None,
        }
    }

    /// Returns false for a client that has stopped reading.
    pub fn push(
        &mut self,
        to: ConnectionId,
        update: Update,
        last: &mut Option<EncodedNews>,
    ) -> bool {
        let outbox = match self {
            Self::InProcess(updates) => {
                let _ = updates.send(Outgoing::Send(to, update));
                return true;
            }
            Self::Socket(outbox) => outbox,
        };
        let is_unasked = matches!(update, Update::News(_) | Update::Notice(_));
        let encoding = outbox.encoding;
        let bytes = match last {
            Some(last) if last.encoding == encoding && last.news == update => last.bytes.clone(),
            _ => tight(encoding.encode(&update)),
        };
        if is_unasked {
            *last = Some(EncodedNews { encoding, news: update, bytes: bytes.clone() });
        }
        let length = bytes.len();
        let message = Encoded { bytes, is_text: encoding == Encoding::Json };
        outbox.queue(Queued::Message { message, is_unasked }, length, is_unasked)
    }

    pub fn push_job(&mut self, to: ConnectionId, job: Job) -> bool {
        // Had it been asked for, the request would have been held.
        let is_unasked = self.unread() > BEHIND_BYTES;
        match self {
            Self::Socket(outbox) => {
                outbox.queue(Queued::Later { job, is_unasked }, UNDRAWN_BYTES, is_unasked)
            }
            Self::InProcess(updates) => {
                let _ = updates.send(Outgoing::Later(to, job));
                true
            }
        }
    }

    pub fn probe(&self, number: u64) {
        if let Self::Socket(outbox) = self {
            let _ = outbox.queue.send(Queued::Probe(number));
        }
    }

    pub fn answered(&self, permit: OwnedSemaphorePermit) {
        if let Self::Socket(outbox) = self {
            let _ = outbox.queue.send(Queued::Answered(permit));
        }
    }

    pub fn unread(&self) -> usize {
        match self {
            Self::Socket(outbox) => outbox.unread.all.load(Relaxed),
            Self::InProcess(_) => 0,
        }
    }

    /// How long the socket has taken nothing of what waits for it, as far as has been seen.
    pub fn stalled_for(&mut self) -> Duration {
        let unread = self.unread();
        let Self::Socket(outbox) = self else { return Duration::ZERO };
        if std::mem::replace(&mut outbox.expected, unread) != unread || unread == 0 {
            outbox.moved_at = Instant::now();
        }
        outbox.moved_at.elapsed()
    }

    /// Ends the connection without waiting for its queue.
    pub fn cut(self) {
        tracing::warn!(unread = self.unread(), "a client that had stopped reading was cut off");
        if let Self::Socket(outbox) = self {
            let _ = outbox.cut.send(());
        }
    }
}
