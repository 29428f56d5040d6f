//! Sockets and the clock: the listener, connections and mDNS. One task owns the hub, and the
//! connections reach it by channel, all on one thread.

mod announce;
mod caller;
mod handle;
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
use crate::session::{Identity, Reach};
use crate::{Error, Hub};
use announce::Announcement;
use garou_protocol::{Invitation, Request, Update};
use handle::HubHandle;
use std::net::{SocketAddr, TcpListener};
use std::thread::JoinHandle;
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

/// The thread that owns the hub.
struct HubThread {
    /// Dropping it stops the hub.
    stop: oneshot::Sender<()>,
    thread: JoinHandle<Result<(), Error>>,
}

/// A bound port, and what is served and announced on it.
struct Port {
    socket: TcpListener,
    address: SocketAddr,
    site: http::Site,
    announcement: Option<Announcement>,
}

impl Port {
    /// Also tells the hub where it can be reached.
    fn open(hub: &mut Hub, socket: TcpListener, listen: &Listen) -> Result<Self, Error> {
        let address = socket.local_addr().map_err(cannot_start)?;
        let is_on_a_network = !address.ip().is_loopback();
        let mut announcement = None;
        if listen.announce && is_on_a_network {
            announcement = Announcement::start(hub.id(), hub.title(), address);
        }
        let identity = hub.room.identity();
        let tls = identity.and_then(tls::acceptor);

        hub.room.setup.reach = Reach {
            fingerprint: if tls.is_some() { identity.map(Identity::fingerprint) } else { None },
            is_on_a_network,
            own: listener::addresses(address).iter().map(SocketAddr::ip).collect(),
            announced: announcement.is_some(),
            has_loopback: address.ip().is_unspecified(),
            addresses: Box::new(move || listener::addresses(address)),
        };
        let site = http::Site {
            tls,
            local_name: announcement.is_some().then(|| announce::host_name(hub.id()).into()),
            is_for_anybody: listen.address.is_some(),
        };
        Ok(Self { socket, address, site, announcement })
    }
}

fn cannot_start(cause: std::io::Error) -> Error {
    Failure::CannotStart(cause).error()
}

/// Puts away a table that will not be hosted. A new one leaves no file behind.
fn abandon(hub: Hub) -> Result<(), Error> {
    if hub.is_resumed() {
        return hub.room.ledger.store.close();
    }
    hub.room.ledger.store.discard();
    Ok(())
}

/// Unheeded, the signal for a file past its size limit kills. Heeded, the write just fails.
#[cfg(unix)]
fn heed_the_file_size_signal(runtime: &tokio::runtime::Handle) {
    use tokio::signal::unix::{SignalKind, signal};
    const SIGXFSZ: i32 = 25;
    let _within = runtime.enter();
    let _ = signal(SignalKind::from_raw(SIGXFSZ));
}

/// A hub at work on a thread of its own. Dropping it stops the hub too.
pub struct Running {
    address: Option<SocketAddr>,
    invitation: Invitation,
    runtime: tokio::runtime::Handle,
    handle: HubHandle,
    hub_thread: Option<HubThread>,
}

impl Running {
    /// Returns once connections are accepted. With no `listen`, no socket is opened.
    pub fn start(mut hub: Hub, listen: Option<Listen>) -> Result<Self, Error> {
        let mut port = None;
        if let Some(listen) = listen {
            let socket = match listener::bind(listen.address) {
                Ok(socket) => socket,
                Err(refused) => return abandon(hub).and(Err(refused)),
            };
            port = Some(Port::open(&mut hub, socket, &listen)?);
        }
        let address = port.as_ref().map(|port| port.address);
        let invitation = hub.room.invitation();

        // One thread is for long answers, and one for welcomes and panels.
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(2)
            .enable_all()
            .build()
            .map_err(cannot_start)?;
        let spawner = runtime.handle().clone();
        #[cfg(unix)]
        heed_the_file_size_signal(&spawner);

        let (handle, calls) = HubHandle::new();
        let mut announcement = None;
        if let Some(port) = port {
            let _within = spawner.enter();
            let socket = tokio::net::TcpListener::from_std(port.socket).map_err(cannot_start)?;
            spawner.spawn(listener::accept(socket, handle.clone(), port.site));
            announcement = port.announcement;
        }

        let (stop, stopped) = oneshot::channel();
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
            std::thread::Builder::new().name("hub".into()).spawn(work).map_err(cannot_start)?;
        let hub_thread = Some(HubThread { stop, thread });
        Ok(Self { address, invitation, runtime: spawner, handle, hub_thread })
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
        let Some(HubThread { stop, thread }) = self.hub_thread.take() else { return Ok(()) };
        drop(stop);
        thread.join().unwrap_or_else(|_| Err(Failure::Panicked.error()))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
