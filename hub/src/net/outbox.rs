//! What waits for one connection to read it. Queueing never blocks, so no client can slow another.

use crate::limits;
use bytes::Bytes;
use garou_protocol::{Encoding, Update};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use tokio::sync::{OwnedSemaphorePermit, mpsc, oneshot};

/// A client with more than this unread has its requests held, so that answers cannot pile up.
pub const BEHIND_BYTES: usize = 64 * 1024;

pub enum Queued {
    /// In pieces, none of them empty, with whether it came unasked.
    Message(Vec<Bytes>, bool),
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
    /// Returns whether this lets the client's requests go on.
    pub fn take_away(&self, bytes: usize, is_unasked: bool) -> bool {
        self.unasked.fetch_sub(if is_unasked { bytes } else { 0 }, Relaxed);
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
}

impl SocketOutbox {
    fn queue(&mut self, pieces: Vec<Bytes>, is_unasked: bool) -> bool {
        let length = pieces.iter().map(Bytes::len).sum();
        if self.unread.unasked.load(Relaxed) > limits::QUEUED_BYTES {
            return false;
        }
        if self.unread.all.fetch_add(length, Relaxed) == 0 {
            (self.expected, self.moved_at) = (0, Instant::now());
        }
        self.expected += length;
        self.unread.unasked.fetch_add(if is_unasked { length } else { 0 }, Relaxed);
        let _ = self.queue.send(Queued::Message(pieces, is_unasked));
        true
    }
}

/// Queues are bounded by their messages' lengths, so those must be what they weigh.
fn tight(bytes: Vec<u8>) -> Bytes {
    bytes.into_boxed_slice().into()
}

/// Most seats hear the same of an act, so it is encoded once for all whose news is equal.
pub type LastNews = Option<(Encoding, Update, Bytes)>;

pub enum Outbox {
    Socket(SocketOutbox),
    InProcess(mpsc::UnboundedSender<Update>),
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
        })
    }

    pub fn encoding(&self) -> Option<Encoding> {
        match self {
            Self::Socket(outbox) => Some(outbox.encoding),
            Self::InProcess(_) => None,
        }
    }

    /// Returns false for a client that has stopped reading.
    pub fn push(&mut self, update: Update, last: &mut LastNews) -> bool {
        let outbox = match self {
            Self::InProcess(updates) => {
                let _ = updates.send(update);
                return true;
            }
            Self::Socket(outbox) => outbox,
        };
        let is_unasked = matches!(update, Update::News(_) | Update::Notice(_));
        let bytes = match last {
            Some((encoding, news, bytes)) if (*encoding, &*news) == (outbox.encoding, &update) => {
                bytes.clone()
            }
            _ => tight(outbox.encoding.encode(&update)),
        };
        if is_unasked {
            *last = Some((outbox.encoding, update, bytes.clone()));
        }
        outbox.queue(vec![bytes], is_unasked)
    }

    pub fn push_welcome(&mut self, pieces: Vec<Bytes>) -> bool {
        // Had it been asked for, the request would have been held.
        let is_unasked = self.unread() > BEHIND_BYTES;
        let Self::Socket(outbox) = self else { return true };
        outbox.queue(pieces, is_unasked)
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
