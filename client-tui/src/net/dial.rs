//! From addresses to an open WebSocket. Every address is tried at once, and the first wins.

use super::{Destination, Wire, nearby::Browser};
use crate::error::Error;
use futures_util::{SinkExt, StreamExt};
use garou_protocol::{Encoding, Greeting, Request, Update, VERSION};
use std::{collections::HashSet, future::pending, io, net::SocketAddr, time::Duration};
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

const ENCODING: Encoding = Encoding::MessagePack;
/// For a first connection, and for any hub to introduce itself.
const PATIENCE: Duration = Duration::from_secs(5);
/// The system's own retries grow too far apart to notice a link coming back.
const RETRY_PATIENCE: Duration = Duration::from_millis(900);
const BACK_OFF: Duration = Duration::from_millis(200);
const QUERY_EVERY: Duration = Duration::from_secs(2);
/// A welcome holds every card.
const LARGEST_UPDATE: usize = 256 << 20;

type Socket = WebSocketStream<TcpStream>;

pub async fn once(destination: Destination) -> Result<Wire, Error> {
    let mut tries = JoinSet::new();
    for address in destination.addresses {
        let id = destination.id.clone();
        tries.spawn(async move { open(address, id.as_deref(), PATIENCE).await });
    }
    let mut first_failure = None;
    while let Some(Ok(tried)) = tries.join_next().await {
        match tried {
            Ok(opened) => return Ok(wire(opened)),
            Err(cause) => drop(first_failure.get_or_insert(cause)),
        }
    }
    Err(first_failure.unwrap_or(Error::NoneNearby))
}

/// Keeps trying the known addresses, and any that the table announces.
pub async fn until_found(destination: Destination, id: String) -> Result<Wire, Error> {
    let mut browser = (!destination.is_loopback()).then(Browser::start).and_then(Result::ok);
    let mut queries = interval_at(Instant::now() + QUERY_EVERY, QUERY_EVERY);
    let (mut tries, mut known) = (JoinSet::new(), HashSet::new());
    let mut addresses = destination.addresses;
    loop {
        for address in addresses.into_iter().filter(|&address| known.insert(address)) {
            tries.spawn(keep_trying(address, id.clone()));
        }
        let announcement = async {
            match &mut browser {
                Some(browser) => browser.changed().await,
                None => pending().await,
            }
        };
        tokio::select! {
            Some(Ok(opened)) = tries.join_next() => return Ok(wire(opened)),
            () = announcement => {}
            _ = queries.tick() => browser.iter_mut().for_each(Browser::ask_again),
        }
        let tables = browser.iter().flat_map(Browser::tables);
        addresses = tables.filter(|table| table.id == id).flat_map(|it| it.addresses).collect();
    }
}

async fn keep_trying(address: SocketAddr, id: String) -> (Socket, Greeting) {
    loop {
        // Waiting first also spares a hub that drops this client as soon as it comes.
        sleep(BACK_OFF).await;
        if let Ok(opened) = open(address, Some(&id), RETRY_PATIENCE).await {
            return opened;
        }
    }
}

async fn open(
    address: SocketAddr,
    id: Option<&str>,
    patience: Duration,
) -> Result<(Socket, Greeting), Error> {
    let connected = timeout(patience, TcpStream::connect(address)).await;
    let stream = (connected.unwrap_or(Err(io::ErrorKind::TimedOut.into())))
        .map_err(|source| Error::NoAnswer { address, source })?;
    let greeted = timeout(PATIENCE, greet(address, stream)).await.ok().flatten();
    let (socket, greeting) = greeted.ok_or(Error::NotATable(address))?;
    if id.is_some_and(|id| id != greeting.id) {
        return Err(Error::AnotherTable(address));
    }
    if greeting.protocol != VERSION {
        return Err(Error::OtherProtocol { address, theirs: greeting.protocol });
    }
    Ok((socket, greeting))
}

async fn greet(address: SocketAddr, stream: TcpStream) -> Option<(Socket, Greeting)> {
    stream.set_nodelay(true).ok()?;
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

fn wire((socket, greeting): (Socket, Greeting)) -> Wire {
    let (requests, outgoing) = unbounded_channel();
    let (incoming, updates) = unbounded_channel();
    let _ = incoming.send(Update::Table(greeting));
    tokio::spawn(pump(socket, outgoing, incoming));
    (requests, updates)
}

/// Ends when the socket does, or when the wire is dropped. Reading never waits for writing.
async fn pump(
    socket: Socket,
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
    tokio::select! {
        () = read => {}
        () = write => {}
        () = incoming.closed() => {}
    }
}
