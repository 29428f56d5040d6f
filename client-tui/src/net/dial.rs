//! From addresses to an open WebSocket. Every address is tried at once, and the first wins.

use super::trust::{Proof, Trust, handshake};
use super::{Destination, Wire, nearby::Browser};
use crate::error::Error;
use futures_util::{SinkExt, StreamExt};
use garou_protocol::{Encoding, Greeting, Request, Update, VERSION};
use std::sync::Arc;
use std::{collections::HashSet, future::pending, io, net::SocketAddr, time::Duration};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::Notify;
use tokio::{
    net::TcpStream,
    sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    task::JoinSet,
    time::{Instant, interval_at, sleep, timeout},
};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{ClientRequestBuilder, Message, protocol::WebSocketConfig},
};
use tokio_util::io::InspectReader;

const ENCODING: Encoding = Encoding::MessagePack;
/// For a first connection, and for any hub to introduce itself.
const PATIENCE: Duration = Duration::from_secs(5);
/// The system's own retries grow too far apart to notice a link coming back.
const RETRY_PATIENCE: Duration = Duration::from_millis(900);
const BACK_OFF: Duration = Duration::from_millis(200);
/// How long another copy of the table waits, in case the one that this seat was at is found too.
const HEAD_START: Duration = Duration::from_secs(3);
const QUERY_EVERY: Duration = Duration::from_secs(2);
/// A welcome holds every card.
const LARGEST_UPDATE: usize = 256 << 20;

/// How often a message that is still arriving counts as a sign of life.
const SIGN_OF_LIFE: Duration = Duration::from_millis(250);

trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}
type Socket = WebSocketStream<Box<dyn Stream>>;

pub struct Link {
    pub wire: Wire,
    pub peer: Peer,
}

/// What is known of a link's other end.
pub struct Peer {
    /// Absent on a plain link.
    pub proof: Option<Proof>,
    pub may_have_token: bool,
    /// It is the table that this computer last sat at, but not the same file.
    pub is_another_copy: bool,
}

pub async fn once(destination: Destination, trust: Trust) -> Result<Link, Error> {
    let mut tries = JoinSet::new();
    for address in destination.addresses {
        let id = destination.id.clone();
        let trust = trust.clone();
        tries.spawn(async move { open(address, id.as_deref(), PATIENCE, &trust).await });
    }
    let mut another_copy = None;
    let mut failure = None;
    while let Some(Ok(tried)) = tries.join_next().await {
        match tried {
            Ok(link) if link.peer.is_another_copy => another_copy = Some(link),
            Ok(link) => return Ok(link),
            Err(cause) if cause.is_distrust() => failure = Some(cause),
            Err(cause) => drop(failure.get_or_insert(cause)),
        }
    }
    another_copy.ok_or(failure.unwrap_or(Error::NoneNearby))
}

/// Keeps trying the known addresses, and any that the table announces. `warnings` hears of each impostor.
pub async fn until_found(
    destination: Destination,
    id: String,
    trust: Trust,
    warnings: UnboundedSender<String>,
) -> Result<Link, Error> {
    let mut browser = (!destination.is_loopback()).then(Browser::start).and_then(Result::ok);
    let mut queries = interval_at(Instant::now() + QUERY_EVERY, QUERY_EVERY);
    let mut tries = JoinSet::new();
    let mut known = HashSet::new();
    let mut addresses = destination.addresses;
    loop {
        for address in addresses.into_iter().filter(|&address| known.insert(address)) {
            tries.spawn(keep_trying(address, id.clone(), trust.clone(), warnings.clone()));
        }
        let announcement = async {
            match &mut browser {
                Some(browser) => browser.changed().await,
                None => pending().await,
            }
        };
        tokio::select! {
            Some(Ok(link)) = tries.join_next() => return Ok(link),
            () = announcement => {}
            _ = queries.tick() => {
                if let Some(browser) = &mut browser {
                    browser.ask_again();
                }
            }
        }
        let tables = browser.iter().flat_map(Browser::tables);
        addresses =
            tables.filter(|table| table.id == id).flat_map(|table| table.addresses).collect();
    }
}

async fn keep_trying(
    address: SocketAddr,
    id: String,
    trust: Trust,
    warnings: UnboundedSender<String>,
) -> Link {
    let mut warnings = Some(warnings);
    let mut has_given_way = false;
    loop {
        // Waiting first also spares a hub that drops this client as soon as it comes.
        sleep(BACK_OFF).await;
        match open(address, Some(&id), RETRY_PATIENCE, &trust).await {
            Ok(link) if link.peer.is_another_copy && !has_given_way => {
                drop(link);
                has_given_way = true;
                sleep(HEAD_START).await;
            }
            Ok(link) => return link,
            Err(cause) if cause.is_distrust() => {
                // Once for each address is enough.
                if let Some(warnings) = warnings.take() {
                    let _ = warnings.send(cause.to_string());
                }
            }
            Err(_) => {}
        }
    }
}

async fn connect(address: SocketAddr, patience: Duration) -> Result<TcpStream, Error> {
    let connected = timeout(patience, TcpStream::connect(address)).await;
    let stream = connected.unwrap_or(Err(io::ErrorKind::TimedOut.into()));
    stream
        .and_then(|stream| stream.set_nodelay(true).map(|()| stream))
        .map_err(|source| Error::NoAnswer { address, source })
}

/// Starts TLS, unless the link may be plain, which proves nothing.
async fn make_private(
    stream: TcpStream,
    address: SocketAddr,
    trust: &Trust,
) -> Result<(Box<dyn Stream>, Option<Proof>), Error> {
    if trust.allows_plain(address.ip()) {
        return Ok((Box::new(stream), None));
    }
    let shaken =
        timeout(PATIENCE, handshake(stream)).await.map_err(|_| Error::NotATable(address))?;
    let (stream, proof) = shaken.map_err(|_| Error::NoPrivateLink(address))?;
    Ok((Box::new(stream), Some(proof)))
}

/// Nothing is said on the link until the hub has shown that it may be trusted.
async fn open(
    address: SocketAddr,
    id: Option<&str>,
    patience: Duration,
    trust: &Trust,
) -> Result<Link, Error> {
    let stream = connect(address, patience).await?;
    let (stream, proof) = make_private(stream, address, trust).await?;
    let arrivals = Arc::new(Notify::new());
    let noted = arrivals.clone();
    let stream = Box::new(InspectReader::new(stream, move |_: &[u8]| noted.notify_one()));
    let greeted = timeout(PATIENCE, greet(address, stream)).await.ok().flatten();
    let (socket, greeting) = greeted.ok_or(Error::NotATable(address))?;

    if id.is_some_and(|id| id != greeting.id) {
        return Err(Error::AnotherTable(address));
    }
    if greeting.protocol != VERSION {
        return Err(Error::OtherProtocol { address, theirs: greeting.protocol });
    }
    if let Some(proof) = &proof {
        trust.check(address, &greeting, proof)?;
    }
    let peer = Peer {
        proof,
        may_have_token: trust.may_have_token(address.ip(), &greeting),
        is_another_copy: trust.is_another_copy(&greeting),
    };
    let (requests, outgoing) = unbounded_channel();
    let (incoming, updates) = unbounded_channel();
    let _ = incoming.send(Update::Table(greeting));
    tokio::spawn(pump(socket, arrivals, outgoing, incoming));
    Ok(Link { wire: (requests, updates), peer })
}

async fn greet(address: SocketAddr, stream: Box<dyn Stream>) -> Option<(Socket, Greeting)> {
    // A link-local scope means nothing to the other end.
    let host = SocketAddr::new(address.ip(), address.port());
    let request = ClientRequestBuilder::new(format!("ws://{host}/").parse().ok()?)
        .with_sub_protocol(ENCODING.subprotocol());
    let config = WebSocketConfig::default()
        .read_buffer_size(16 * 1024)
        .max_message_size(Some(LARGEST_UPDATE))
        .max_frame_size(Some(LARGEST_UPDATE));
    let (mut socket, _) = client_async_with_config(request, stream, Some(config)).await.ok()?;
    loop {
        if let Message::Binary(bytes) = socket.next().await?.ok()? {
            let Update::Table(greeting) = ENCODING.update(&bytes).ok()? else { return None };
            return Some((socket, greeting));
        }
    }
}

/// Ends when the socket does, or when the wire is dropped. Reading never waits for writing.
async fn pump(
    socket: Socket,
    arrivals: Arc<Notify>,
    mut outgoing: UnboundedReceiver<Request>,
    incoming: UnboundedSender<Update>,
) {
    let (mut sink, mut stream) = socket.split();
    let write = async {
        while let Some(request) = outgoing.recv().await {
            sink.feed(Message::binary(ENCODING.encode(&request))).await.ok()?;
            if outgoing.is_empty() {
                sink.flush().await.ok()?;
            }
        }
        Some(())
    };
    let read = async {
        while let Some(Ok(message)) = stream.next().await {
            let Message::Binary(bytes) = message else { continue };
            let Ok(update) = ENCODING.update(&bytes) else { break };
            let _ = incoming.send(update);
        }
    };
    let write = async {
        // After a failed write, the hub's last words may still be waiting to be read.
        write.await;
        incoming.closed().await;
    };
    let signs_of_life = async {
        loop {
            arrivals.notified().await;
            let _ = incoming.send(Update::Pong);
            sleep(SIGN_OF_LIFE).await;
        }
    };
    tokio::select! {
        biased;
        () = read => {}
        () = signs_of_life => {}
        () = write => {}
        () = incoming.closed() => {}
    }
}
