//! What stands between an open WebSocket and the table: no link that others could read gets past.

use super::noise::{self, NoiseError, Opener, Sealer};
use crate::limits;
use futures_util::{SinkExt, StreamExt};
use garou_protocol::{Encoding, TurnedAway, Update};
use std::net::IpAddr;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

const PLAIN_IS_REFUSED: &str = "Others could read this link, so it gets no seat. Reload the page, update Garou, or connect with TLS or Noise.";

/// Why a socket is closed. Anybody on the network may read it, so it holds nothing that was said.
pub struct Ending {
    pub code: CloseCode,
    pub reason: String,
}

impl Ending {
    pub fn new(code: CloseCode, reason: impl ToString) -> Self {
        Self { code, reason: reason.to_string() }
    }

    pub fn normal() -> Self {
        Self::new(CloseCode::Normal, "")
    }
}

impl From<NoiseError> for Ending {
    fn from(error: NoiseError) -> Self {
        let code = if error == NoiseError::TooLarge { CloseCode::Size } else { CloseCode::Invalid };
        Self::new(code, error)
    }
}

#[derive(Clone, Copy)]
pub struct Peer {
    pub address: IpAddr,
    pub speaks_tls: bool,
}

#[derive(Clone, Copy)]
pub struct Subprotocol {
    pub encoding: Encoding,
    has_noise: bool,
}

impl Subprotocol {
    pub fn named(name: &str) -> Option<Self> {
        let both = |encoding| [false, true].map(|has_noise| Self { encoding, has_noise });
        let mut known = [Encoding::MessagePack, Encoding::Json].into_iter().flat_map(both);
        known.find(|subprotocol| subprotocol.name() == name.trim())
    }

    pub fn name(self) -> &'static str {
        match self.encoding {
            Encoding::MessagePack if self.has_noise => "garou.v1.noise",
            Encoding::Json if self.has_noise => "garou.v1.json.noise",
            plain => plain.subprotocol(),
        }
    }
}

/// Returns the two ends of Noise, or none where the link is private without it.
pub async fn establish(
    socket: &mut WebSocketStream<impl AsyncRead + AsyncWrite + Unpin>,
    peer: Peer,
    subprotocol: Subprotocol,
) -> Result<Option<(Sealer, Opener)>, Ending> {
    if subprotocol.has_noise {
        let seconds = limits::HELLO_WITHIN.as_secs();
        let late = format!("a client has {seconds} seconds to start the Noise handshake");
        let shaken = timeout(limits::HELLO_WITHIN, shake_hands(socket, subprotocol)).await;
        let noise = shaken.map_err(|_| Ending::new(CloseCode::Policy, late))??;
        return Ok(Some(noise));
    }
    if peer.speaks_tls || peer.address.is_loopback() {
        return Ok(None);
    }
    // It takes the greeting's place, so that no client is led to send its code or token.
    let _ = socket.feed(refusal(subprotocol.encoding)).await;
    Err(Ending::new(CloseCode::Policy, PLAIN_IS_REFUSED))
}

async fn shake_hands(
    socket: &mut WebSocketStream<impl AsyncRead + AsyncWrite + Unpin>,
    subprotocol: Subprotocol,
) -> Result<(Sealer, Opener), Ending> {
    let first = loop {
        match socket.next().await {
            Some(Ok(Message::Binary(first))) => break first,
            // The library queues a pong for each, so the next waits until that has gone.
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => _ = socket.flush().await,
            _ => return Err(NoiseError::NoHandshake.into()),
        }
    };
    let accepted = noise::accept(subprotocol.name(), &first)?;
    let sent = socket.send(Message::binary(accepted.reply)).await;
    sent.map_err(|cause| Ending::new(CloseCode::Protocol, cause))?;
    Ok((accepted.sealer, accepted.opener))
}

fn refusal(encoding: Encoding) -> Message {
    let refusal = TurnedAway { text: PLAIN_IS_REFUSED.into(), ..TurnedAway::default() };
    let bytes = encoding.encode(&Update::TurnedAway(refusal));
    match encoding {
        Encoding::MessagePack => Message::binary(bytes),
        Encoding::Json => Message::text(String::from_utf8_lossy(&bytes).into_owned()),
    }
}
