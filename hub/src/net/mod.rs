//! Sockets and the clock: the listener, connections and mDNS. One task owns the hub, and the
//! connections reach it by channel, all on one thread.

mod announce;
mod http;
mod listener;
mod neighbours;
pub(crate) mod noise;
mod outbox;
mod pace;
mod privacy;
mod refusal;
mod slots;
mod socket;
mod spool;
mod switchboard;
mod tls;

use crate::error::Failure;
use crate::session::Reach;
use crate::{Error, Hub};
use garou_protocol::{Invitation, Request, Update};
use std::net::SocketAddr;
use std::thread::JoinHandle;
use switchboard::HubHandle;
use tokio::sync::{mpsc, oneshot};

/// Where a hub listens.
#[derive(Clone, Debug, Default)]
pub struct Listen {
    /// Anybody who can reach it is served. With none: every interface, on the default port or the
    /// next free one, for peers on a local network only.
    pub address: Option<SocketAddr>,
    /// Announce the table over mDNS. A loopback address is never announced.
    pub announce: bool,
}

impl Listen {
    /// Whether a table could have the usual port. It is bound as a hub would bind it, but never listens.
    pub fn try_the_default_port() -> std::io::Result<()> {
        listener::bound_everywhere(garou_protocol::DEFAULT_PORT).map(drop)
    }
}

type HubThread = JoinHandle<Result<(), Error>>;

/// A hub at work on a thread of its own. Dropping it stops the hub too.
pub struct Running {
    address: Option<SocketAddr>,
    invitation: Invitation,
    runtime: tokio::runtime::Handle,
    handle: HubHandle,
    stopping: Option<(oneshot::Sender<()>, HubThread)>,
}

impl Running {
    /// Returns once connections are accepted. With no `listen`, no socket is opened.
    pub fn start(mut hub: Hub, listen: Option<Listen>) -> Result<Self, Error> {
        let unstarted = |cause: std::io::Error| Failure::CannotStart(cause).error();
        let socket = match listen.as_ref().map(|listen| listener::bind(listen.address)).transpose()
        {
            Ok(socket) => socket,
            Err(refused) if hub.is_resumed() => {
                return hub.room.ledger.store.close().and(Err(refused));
            }
            Err(refused) => {
                hub.room.ledger.store.discard();
                return Err(refused);
            }
        };
        let address = socket
            .as_ref()
            .map(std::net::TcpListener::local_addr)
            .transpose()
            .map_err(unstarted)?;
        let is_for_anybody = listen.as_ref().is_some_and(|listen| listen.address.is_some());
        let to_announce = address.filter(|address| {
            listen.is_some_and(|listen| listen.announce) && !address.ip().is_loopback()
        });
        let announcement = to_announce
            .and_then(|address| announce::Announcement::start(hub.id(), hub.title(), address));
        let identity = hub.room.identity();
        let (tls, fingerprint) =
            identity.and_then(|own| Some((tls::acceptor(own)?, own.fingerprint()))).unzip();
        let local_name = announcement.as_ref().map(|_| announce::host_name(hub.id()).into());
        if let Some(address) = address {
            hub.room.setup.reach = Reach {
                fingerprint,
                is_on_a_network: !address.ip().is_loopback(),
                own: listener::addresses(address).iter().map(SocketAddr::ip).collect(),
                announced: announcement.is_some(),
                has_loopback: address.ip().is_unspecified(),
                addresses: Box::new(move || listener::addresses(address)),
            };
        }
        let invitation = hub.room.invitation();

        // One thread is for long answers, and one for welcomes and panels.
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(2)
            .enable_all()
            .build()
            .map_err(unstarted)?;
        let spawner = runtime.handle().clone();
        let (handle, calls) = HubHandle::new();
        let (stop, stopped) = oneshot::channel();
        if let Some(socket) = socket {
            let _within = spawner.enter();
            spawner.spawn(listener::accept(
                tokio::net::TcpListener::from_std(socket).map_err(unstarted)?,
                handle.clone(),
                http::Site { tls, local_name, is_for_anybody },
            ));
        }
        // Unheeded, the signal for a file past its size limit kills. Heeded, the write just fails.
        #[cfg(unix)]
        {
            use tokio::signal::unix::{SignalKind, signal};
            const SIGXFSZ: i32 = 25;
            let _within = spawner.enter();
            let _ = signal(SignalKind::from_raw(SIGXFSZ));
        }
        let own_handle = handle.clone();
        let work = move || {
            // As a task, it runs straight after the socket that woke it.
            let running = runtime.spawn(switchboard::run(hub, own_handle, calls, stopped));
            let hub = runtime.block_on(running).map_err(|_| Failure::Panicked.error())?;
            runtime.shutdown_background();
            drop(announcement);
            hub.room.ledger.store.close()
        };
        let thread =
            std::thread::Builder::new().name("hub".into()).spawn(work).map_err(unstarted)?;
        Ok(Self { address, invitation, runtime: spawner, handle, stopping: Some((stop, thread)) })
    }

    pub fn address(&self) -> Option<SocketAddr> {
        self.address
    }

    /// As it stood when the hub started.
    pub fn invitation(&self) -> Invitation {
        self.invitation.clone()
    }

    /// An ordinary connection that needs no socket. It says hello like any other.
    pub fn connect(&self) -> (mpsc::UnboundedSender<Request>, mpsc::UnboundedReceiver<Update>) {
        let (requests, requested) = mpsc::unbounded_channel();
        let (updated, updates) = mpsc::unbounded_channel();
        self.runtime.spawn(self.handle.clone().serve_in_process(requested, updated));
        (requests, updates)
    }

    /// Ends if the hub stops by itself, on a fault. [`Self::stop`] then says so.
    pub async fn ended(&self) {
        self.handle.ended().await;
    }

    /// Withdraws the announcement, and leaves the one file as the whole table.
    pub fn stop(mut self) -> Result<(), Error> {
        self.finish()
    }

    fn finish(&mut self) -> Result<(), Error> {
        let Some((stop, thread)) = self.stopping.take() else { return Ok(()) };
        drop(stop);
        thread.join().unwrap_or_else(|_| Err(Failure::Panicked.error()))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
