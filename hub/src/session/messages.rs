//! What goes into a hub, and what comes out of it.

use garou_protocol::{Encoding, Request, Update};
use std::net::IpAddr;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// What happens to a hub.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly every event is a request")]
pub enum Event {
    /// The host's own screen has no address.
    Opened(ConnectionId, Option<IpAddr>),
    /// Its encoding, so that what is public can be compressed for it.
    Speaks(ConnectionId, Encoding),
    /// A browser has asked for the page.
    PageLoaded(IpAddr),
    Request(ConnectionId, Request),
    /// Its long answer has been sent, or its uploads have been read.
    Answered(ConnectionId),
    Closed(ConnectionId),
}

/// What a hub does about it.
#[derive(Clone, Debug, PartialEq)]
pub enum Outgoing {
    Send(ConnectionId, Update),
    /// For a connection whose encoding is known.
    Gzipped(ConnectionId, bytes::Bytes),
    /// To be run on another thread. What it says goes out in its place.
    Later(ConnectionId, Job),
    Close(ConnectionId),
}

impl Outgoing {
    pub fn to(&self) -> ConnectionId {
        let (Self::Send(id, _) | Self::Gzipped(id, _) | Self::Later(id, _) | Self::Close(id)) =
            self;
        *id
    }
}

/// Drawing that is left for another thread.
#[derive(Clone)]
pub struct Job(Arc<dyn Fn() -> Vec<Outgoing> + Send + Sync>);

impl Job {
    pub(super) fn new(draw: impl Fn() -> Vec<Outgoing> + Send + Sync + 'static) -> Self {
        Self(Arc::new(draw))
    }

    pub fn run(self) -> Vec<Outgoing> {
        self.0()
    }
}

impl std::fmt::Debug for Job {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("Job")
    }
}

impl PartialEq for Job {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
