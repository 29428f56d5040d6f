//! One WebSocket. Whatever it does wrong costs that connection alone.

use super::noise::{Opener, Sealer};
use super::outbox::{Encoded, Outbox, Queued, Unread};
use super::privacy::{self, Ending, Peer, Subprotocol};
use super::switchboard::{Call, HubHandle};
use crate::limits;
use crate::session::ConnectionId;
use futures_util::{Sink, SinkExt, Stream, StreamExt};
use garou_protocol::{CodecError, Encoding, MAX_REQUEST_BYTES, Request};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, sleep_until, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

/// How many requests may wait for their answers to be written.
const UNANSWERED: usize = 8;
/// The library's buffer keeps the size of the largest frame, so a larger message goes in several.
const FRAME_BYTES: usize = 16 * 1024;
/// How long a closing connection gets to hear why.
const FAREWELL: Duration = Duration::from_secs(1);

pub async fn serve(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    peer: Peer,
    subprotocol: Subprotocol,
    handle: HubHandle,
) {
    let config = WebSocketConfig::default()
        .read_buffer_size(4096)
        .write_buffer_size(16 * 1024)
        .max_message_size(Some(MAX_REQUEST_BYTES))
        .max_frame_size(Some(MAX_REQUEST_BYTES));
    let mut socket = WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await;
    let established = tokio::select! {
        established = privacy::establish(&mut socket, peer, subprotocol) => established,
        () = handle.displaced() => Err(displacement()),
    };
    let ending = match established {
        Ok(noise) => {
            converse(&mut socket, peer.address, subprotocol.encoding, noise, &handle).await
        }
        Err(ending) => ending,
    };
    let _ = timeout(FAREWELL, say_farewell(socket, ending)).await;
}

fn displacement() -> Ending {
    let most = limits::CONNECTIONS;
    let reason = format!("a hub takes at most {most} connections, and this machine had the most");
    (CloseCode::Again, reason)
}

async fn converse(
    socket: &mut WebSocketStream<impl AsyncRead + AsyncWrite + Unpin>,
    address: IpAddr,
    encoding: Encoding,
    noise: Option<(Sealer, Opener)>,
    handle: &HubHandle,
) -> Ending {
    let (mut sink, mut source) = socket.split();
    let (sealer, opener) = noise.unzip();
    let (queue, mut queued) = mpsc::unbounded_channel();
    let (cut, was_cut) = oneshot::channel();
    let unread = Arc::new(Unread::default());
    let own_queue = queue.downgrade();
    let id = handle.open(Some(address), Outbox::socket(encoding, queue, unread.clone(), cut)).await;
    let cut_off = async {
        // A hub that merely lets go of the connection wants its last words sent first.
        if was_cut.await.is_err() {
            sleep(FAREWELL).await;
        }
    };
    let hello_is_due = async {
        sleep(limits::HELLO_WITHIN).await;
        handle.call(Call::HelloIsDue(id)).await;
        std::future::pending::<()>().await;
    };
    let ending = tokio::select! {
        biased;
        _ = write(&mut sink, &mut queued, encoding, sealer, &unread, handle) => (CloseCode::Normal, String::new()),
        ending = read(&mut source, id, encoding, opener, &own_queue, handle) => ending,
        () = handle.displaced() => displacement(),
        () = cut_off => (CloseCode::Policy, "this client has stopped reading".into()),
        () = hello_is_due => (CloseCode::Normal, String::new()),
    };
    handle.call(Call::Closed(id)).await;
    ending
}

async fn say_farewell(
    mut socket: WebSocketStream<impl AsyncRead + AsyncWrite + Unpin>,
    (code, reason): Ending,
) -> Result<u64, Error> {
    // A close frame holds 123 bytes of reason.
    let reason = reason[..reason.floor_char_boundary(120)].to_owned().into();
    socket.send(Message::Close(Some(CloseFrame { code, reason }))).await?;
    // Closing with unread input would reset the connection, and the reason could be lost.
    tokio::io::AsyncWriteExt::shutdown(socket.get_mut()).await?;
    tokio::io::copy(socket.get_mut(), &mut tokio::io::sink()).await.map_err(Error::Io)
}

/// Returns no request for a piece that more must follow.
fn decode(
    bytes: &[u8],
    encoding: Encoding,
    opener: Option<&mut Opener>,
) -> Result<Option<Request>, Ending> {
    let invalid = |reason: String| (CloseCode::Invalid, reason);
    let Some(opener) = opener else {
        return encoding.request(bytes).map(Some).map_err(|error| invalid(error.to_string()));
    };
    let Some(message) = opener.open(bytes).map_err(privacy::ending)? else { return Ok(None) };
    encoding.request(&message).map(Some).map_err(|error| match error {
        // The cause may quote the message, and Noise does not cover a close frame.
        CodecError::Malformed(_) => invalid("that is not a Garou message".into()),
        other => invalid(other.to_string()),
    })
}

/// Returns why it stopped.
async fn read(
    source: &mut (impl Stream<Item = Result<Message, Error>> + Unpin),
    id: ConnectionId,
    encoding: Encoding,
    mut opener: Option<Opener>,
    queue: &mpsc::WeakUnboundedSender<Queued>,
    handle: &HubHandle,
) -> Ending {
    let unanswered = Arc::new(Semaphore::new(UNANSWERED));
    let pace = Duration::from_secs(1) / limits::MESSAGES_PER_SECOND;
    // When the messages so far would have ended at the steady rate. It may run a burst ahead.
    let mut paid_until = Instant::now();
    loop {
        let next = async { (unanswered.clone().acquire_owned().await.ok(), source.next().await) };
        let (permit, message) = match timeout(limits::SILENT_FOR, next).await {
            Err(_) => return (CloseCode::Away, "nothing was heard for too long".into()),
            Ok((permit, Some(Ok(message)))) => (permit, message),
            Ok((_, Some(Err(Error::Capacity(_))))) => {
                return (CloseCode::Size, CodecError::TooLarge.to_string());
            }
            Ok((_, Some(Err(error)))) => return (CloseCode::Protocol, error.to_string()),
            Ok((_, None)) => return (CloseCode::Normal, String::new()),
        };
        paid_until = paid_until.max(Instant::now()) + pace;
        if let Some(allowed) = paid_until
            .checked_sub(pace * limits::MESSAGE_BURST)
            .filter(|allowed| *allowed > Instant::now())
        {
            sleep_until(allowed).await;
        }
        match message {
            Message::Close(_) => return (CloseCode::Normal, String::new()),
            Message::Binary(_) | Message::Text(_) => {
                match decode(&message.into_data(), encoding, opener.as_mut()) {
                    Ok(Some(request)) => handle.call(Call::Request(id, request, permit)).await,
                    Ok(None) => {}
                    Err(ending) => return ending,
                }
            }
            Message::Pong(number) if let Ok(number) = number[..].try_into() => {
                handle.call(Call::Heard(id, u64::from_be_bytes(number))).await
            }
            // The library queues a pong for each ping, so a ping waits for its answer like a request.
            _ => {
                _ = queue
                    .upgrade()
                    .zip(permit)
                    .map(|(queue, permit)| queue.send(Queued::Answered(permit)))
            }
        }
    }
}

/// Ends when the hub lets go of the connection, or the socket fails.
async fn write(
    sink: &mut (impl Sink<Message, Error = Error> + Unpin),
    queued: &mut mpsc::UnboundedReceiver<Queued>,
    encoding: Encoding,
    mut sealer: Option<Sealer>,
    unread: &Unread,
    handle: &HubHandle,
) -> Result<(), Error> {
    // By the clock and not by silence: a watcher hears plenty, and only speaks to answer these.
    let mut pings = interval_at(Instant::now() + limits::PING_EVERY, limits::PING_EVERY);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let next = tokio::select! {
            biased;
            _ = pings.tick() => {
                sink.send(Message::Ping(Default::default())).await?;
                continue;
            }
            next = queued.recv() => next,
        };
        match next {
            None => return sink.flush().await,
            Some(Queued::Answered(_permit)) => {}
            Some(Queued::Probe(number)) => {
                sink.feed(Message::Ping(number.to_be_bytes().to_vec().into())).await?
            }
            Some(Queued::Message(message, is_unasked)) => {
                feed(sink, message, &mut sealer, (unread, is_unasked), handle).await?
            }
            Some(Queued::Later(job, is_unasked)) => {
                sink.flush().await?;
                let encoded = move || {
                    Vec::from_iter(
                        job.run().into_iter().filter_map(|said| Encoded::of(said, encoding)),
                    )
                };
                let messages =
                    handle.on_another_thread(encoded).await.ok_or(Error::AlreadyClosed)?;
                if unread.drawn(&messages, is_unasked) {
                    handle.call(Call::CaughtUp).await;
                }
                for message in messages {
                    feed(sink, message, &mut sealer, (unread, false), handle).await?;
                }
            }
        }
        if queued.is_empty() {
            sink.flush().await?;
        }
    }
}

async fn feed(
    sink: &mut (impl Sink<Message, Error = Error> + Unpin),
    Encoded { mut pieces, is_text }: Encoded,
    sealer: &mut Option<Sealer>,
    (unread, is_unasked): (&Unread, bool),
    handle: &HubHandle,
) -> Result<(), Error> {
    let mut kind = if is_text { Data::Text } else { Data::Binary };
    while let Some(rest) = pieces.first_mut() {
        let length = rest.len().min(FRAME_BYTES);
        let part = rest.split_to(length);
        pieces.retain(|piece| !piece.is_empty());
        let is_last = pieces.is_empty();
        let frame = match sealer {
            Some(sealer) => {
                Message::binary(sealer.seal(&part, is_last).map_err(|_| Error::AlreadyClosed)?)
            }
            None => Message::Frame(Frame::message(part, OpCode::Data(kind), is_last)),
        };
        sink.feed(frame).await?;
        kind = Data::Continue;
        if unread.take_away(length, is_unasked) {
            handle.call(Call::CaughtUp).await;
        }
    }
    Ok(())
}
