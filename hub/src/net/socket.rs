//! One WebSocket. Whatever it does wrong costs that connection alone.

use super::handle::{Call, HubHandle};
use super::noise::{Opener, Sealer};
use super::outbox::{Encoded, Outbox, Queued, Unread};
use super::privacy::{self, Ending, Peer, Subprotocol};
use crate::limits;
use crate::session::{ConnectionId, Job};
use futures_util::{Sink, SinkExt, Stream, StreamExt};
use garou_protocol::{CodecError, Encoding, MAX_REQUEST_BYTES, Request};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};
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
    Ending::new(CloseCode::Again, reason)
}

async fn converse(
    socket: &mut WebSocketStream<impl AsyncRead + AsyncWrite + Unpin>,
    address: IpAddr,
    encoding: Encoding,
    noise: Option<(Sealer, Opener)>,
    handle: &HubHandle,
) -> Ending {
    let (sink, mut source) = socket.split();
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
    let mut writer = Writer { sink, encoding, sealer, unread: &unread, handle };
    let mut reader = Reader { id, encoding, opener, queue: own_queue, handle };
    let ending = tokio::select! {
        biased;
        _ = writer.run(&mut queued) => Ending::normal(),
        ending = reader.run(&mut source) => ending,
        () = handle.displaced() => displacement(),
        () = cut_off => Ending::new(CloseCode::Policy, "this client has stopped reading"),
        () = hello_is_due => Ending::normal(),
    };
    handle.call(Call::Closed(id)).await;
    ending
}

async fn say_farewell(
    mut socket: WebSocketStream<impl AsyncRead + AsyncWrite + Unpin>,
    Ending { code, reason }: Ending,
) -> Result<u64, Error> {
    // A close frame holds 123 bytes of reason.
    let reason = reason[..reason.floor_char_boundary(120)].to_owned().into();
    socket.send(Message::Close(Some(CloseFrame { code, reason }))).await?;
    // Closing with unread input would reset the connection, and the reason could be lost.
    tokio::io::AsyncWriteExt::shutdown(socket.get_mut()).await?;
    tokio::io::copy(socket.get_mut(), &mut tokio::io::sink()).await.map_err(Error::Io)
}

/// Holds a client's messages to a steady rate, which they may run a burst ahead of.
struct RateLimit {
    /// When the messages so far would have ended at the steady rate.
    paid_until: Instant,
}

impl RateLimit {
    async fn wait_for_a_turn(&mut self) {
        let interval = Duration::from_secs(1) / limits::MESSAGES_PER_SECOND;
        self.paid_until = self.paid_until.max(Instant::now()) + interval;
        if let Some(allowed) = self.paid_until.checked_sub(interval * limits::MESSAGE_BURST)
            && allowed > Instant::now()
        {
            sleep_until(allowed).await;
        }
    }
}

/// Hands what the client sends to the switchboard.
struct Reader<'a> {
    id: ConnectionId,
    encoding: Encoding,
    opener: Option<Opener>,
    /// The connection's own outgoing queue, which this must not keep open.
    queue: mpsc::WeakUnboundedSender<Queued>,
    handle: &'a HubHandle,
}

impl Reader<'_> {
    /// Returns why it stopped.
    async fn run(
        &mut self,
        source: &mut (impl Stream<Item = Result<Message, Error>> + Unpin),
    ) -> Ending {
        let unanswered = Arc::new(Semaphore::new(UNANSWERED));
        let mut rate_limit = RateLimit { paid_until: Instant::now() };
        loop {
            let next = async {
                let permit = unanswered.clone().acquire_owned().await.ok();
                (permit, source.next().await)
            };
            let Ok((permit, received)) = timeout(limits::SILENT_FOR, next).await else {
                return Ending::new(CloseCode::Away, "nothing was heard for too long");
            };
            let message = match received {
                Some(Ok(message)) => message,
                Some(Err(Error::Capacity(_))) => {
                    return Ending::new(CloseCode::Size, CodecError::TooLarge);
                }
                Some(Err(error)) => return Ending::new(CloseCode::Protocol, error),
                None => return Ending::normal(),
            };

            rate_limit.wait_for_a_turn().await;
            if let Err(ending) = self.pass_on(message, permit).await {
                return ending;
            }
        }
    }

    async fn pass_on(
        &mut self,
        message: Message,
        permit: Option<OwnedSemaphorePermit>,
    ) -> Result<(), Ending> {
        match message {
            Message::Close(_) => return Err(Ending::normal()),
            Message::Binary(_) | Message::Text(_) => {
                if let Some(request) = self.decode(&message.into_data())? {
                    self.handle.call(Call::Request(self.id, request, permit)).await;
                }
            }
            Message::Pong(number) if let Ok(number) = number[..].try_into() => {
                self.handle.call(Call::Heard(self.id, u64::from_be_bytes(number))).await
            }
            // The library queues a pong for each ping, so a ping waits for its answer like a request.
            _ => {
                if let Some(queue) = self.queue.upgrade()
                    && let Some(permit) = permit
                {
                    let _ = queue.send(Queued::Answered(permit));
                }
            }
        }
        Ok(())
    }

    /// Returns no request for a piece that more must follow.
    fn decode(&mut self, bytes: &[u8]) -> Result<Option<Request>, Ending> {
        let Some(opener) = &mut self.opener else {
            let request = self.encoding.request(bytes);
            return request.map(Some).map_err(|error| Ending::new(CloseCode::Invalid, error));
        };
        let Some(message) = opener.open(bytes)? else { return Ok(None) };
        self.encoding.request(&message).map(Some).map_err(|error| match error {
            // The cause may quote the message, and Noise does not cover a close frame.
            CodecError::Malformed(_) => {
                Ending::new(CloseCode::Invalid, "that is not a Garou message")
            }
            other => Ending::new(CloseCode::Invalid, other),
        })
    }
}

/// Sends the client what the switchboard has queued for it.
struct Writer<'a, S> {
    sink: S,
    encoding: Encoding,
    sealer: Option<Sealer>,
    unread: &'a Unread,
    handle: &'a HubHandle,
}

impl<S: Sink<Message, Error = Error> + Unpin> Writer<'_, S> {
    /// Ends when the hub lets go of the connection, or the socket fails.
    async fn run(&mut self, queued: &mut mpsc::UnboundedReceiver<Queued>) -> Result<(), Error> {
        // By the clock and not by silence: a watcher hears plenty, and only speaks to answer these.
        let mut pings = interval_at(Instant::now() + limits::PING_EVERY, limits::PING_EVERY);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let next = tokio::select! {
                biased;
                _ = pings.tick() => {
                    self.sink.send(Message::Ping(Default::default())).await?;
                    continue;
                }
                next = queued.recv() => next,
            };
            match next {
                None => return self.sink.flush().await,
                Some(Queued::Answered(_permit)) => {}
                Some(Queued::Probe(number)) => {
                    self.sink.feed(Message::Ping(number.to_be_bytes().to_vec().into())).await?
                }
                Some(Queued::Message { message, is_unasked }) => {
                    self.feed(message, is_unasked).await?
                }
                Some(Queued::Later { job, is_unasked }) => {
                    self.run_and_feed(job, is_unasked).await?
                }
            }
            if queued.is_empty() {
                self.sink.flush().await?;
            }
        }
    }

    async fn run_and_feed(&mut self, job: Job, is_unasked: bool) -> Result<(), Error> {
        self.sink.flush().await?;
        let encoding = self.encoding;
        let work = move || {
            let outgoing = job.run().into_iter();
            Vec::from_iter(outgoing.filter_map(|outgoing| Encoded::of(outgoing, encoding)))
        };
        let messages = self.handle.on_another_thread(work).await.ok_or(Error::AlreadyClosed)?;

        if self.unread.drawn(&messages, is_unasked) {
            self.handle.call(Call::CaughtUp).await;
        }
        for message in messages {
            self.feed(message, false).await?;
        }
        Ok(())
    }

    /// Writes one message, as frames or as Noise pieces.
    async fn feed(
        &mut self,
        Encoded { mut bytes, is_text }: Encoded,
        is_unasked: bool,
    ) -> Result<(), Error> {
        let mut kind = if is_text { Data::Text } else { Data::Binary };
        while !bytes.is_empty() {
            let length = bytes.len().min(FRAME_BYTES);
            let piece = bytes.split_to(length);
            let is_last = bytes.is_empty();
            let frame = match &mut self.sealer {
                Some(sealer) => {
                    Message::binary(sealer.seal(&piece, is_last).map_err(|_| Error::AlreadyClosed)?)
                }
                None => Message::Frame(Frame::message(piece, OpCode::Data(kind), is_last)),
            };
            self.sink.feed(frame).await?;
            kind = Data::Continue;

            if self.unread.take_away(length, is_unasked) {
                self.handle.call(Call::CaughtUp).await;
            }
        }
        Ok(())
    }
}
