//! A bare WebSocket to the real binary, for saying what no real client would.

use crate::harness::binary::Served;
use garou_protocol::{ActId, Encoding, Hello, Notice, Play, Request, Update, Welcome};
use snow::resolvers::{DefaultResolver, FallbackResolver, RingResolver};
use socket2::{Domain, Socket, Type};
use std::net::{SocketAddr, TcpStream};
use std::process::Command;
use std::time::Duration;
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, Message, WebSocket};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

/// A connection from 127.0.0.`machine`, which the hub takes for a machine of its own.
pub fn stream(address: &str, machine: u8) -> std::io::Result<TcpStream> {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None)?;
    socket.bind(&SocketAddr::from(([127, 0, 0, machine], 0)).into())?;
    // Left to grow, the system's buffer would hide megabytes of not reading.
    socket.set_recv_buffer_size(64 * 1024)?;
    socket.connect(&address.parse::<SocketAddr>().unwrap().into())?;
    socket.set_read_timeout(Some(PATIENCE))?;
    socket.set_write_timeout(Some(PATIENCE))?;
    socket.set_tcp_nodelay(true)?;
    Ok(socket.into())
}

pub fn play(client: &str, count: u32, line: &str) -> Request {
    let id = ActId { client: client.into(), count };
    Request::Play(Play { id, line: line.into(), ..Play::default() })
}

pub struct Wire {
    pub socket: WebSocket<TcpStream>,
    encoding: Encoding,
    acts: u32,
    client: String,
}

impl Wire {
    pub fn open(address: &str, machine: u8, encoding: Encoding) -> Result<Self, String> {
        let request = ClientRequestBuilder::new(format!("ws://{address}/").parse().unwrap())
            .with_sub_protocol(encoding.subprotocol());
        let stream = stream(address, machine).map_err(|cause| cause.to_string())?;
        let (socket, _) =
            tungstenite::client(request, stream).map_err(|cause| cause.to_string())?;
        let client = format!("{:x}", rand::random::<u64>());
        let mut wire = Self { socket, encoding, acts: 0, client };
        wire.next().map(|_| wire)
    }

    pub fn greet(address: &str, machine: u8, hello: &Hello) -> Result<(Self, Welcome), String> {
        let mut wire = Self::open(address, machine, Encoding::MessagePack)?;
        wire.send(&Request::Hello(hello.clone()))?;
        loop {
            match wire.next()? {
                Update::PublicSnapshot(_) => {}
                Update::Welcome(welcome) => return Ok((wire, *welcome)),
                other => return Err(format!("{other:?}")),
            }
        }
    }

    #[track_caller]
    pub fn seated(hub: &Served, name: &str) -> Self {
        Self::greet(&hub.address, 1, &hello(hub, name)).unwrap().0
    }

    pub fn send(&mut self, request: &Request) -> Result<(), String> {
        self.send_bytes(self.encoding.encode(request))
    }

    pub fn send_bytes(&mut self, bytes: Vec<u8>) -> Result<(), String> {
        self.socket.send(Message::binary(bytes)).map_err(|cause| cause.to_string())
    }

    /// The next update, or why the connection ended.
    pub fn next(&mut self) -> Result<Update, String> {
        loop {
            match self.socket.read().map_err(|cause| format!("broken: {cause}"))? {
                Message::Close(frame) => return Err(format!("closed: {frame:?}")),
                Message::Ping(_) | Message::Pong(_) => {}
                message => return Ok(self.encoding.update(&message.into_data()).unwrap()),
            }
        }
    }

    #[track_caller]
    pub fn until<T>(&mut self, mut wanted: impl FnMut(Update) -> Option<T>) -> T {
        loop {
            if let Some(found) = wanted(self.next().expect("this connection stays open")) {
                return found;
            }
        }
    }

    pub fn notice(&mut self) -> String {
        self.until(
            |update| if let Update::Notice(Notice { text }) = update { Some(text) } else { None },
        )
    }

    /// Reads to the end, and returns why it came.
    pub fn ending(&mut self) -> String {
        std::iter::repeat_with(|| self.next()).find_map(Result::err).unwrap()
    }

    /// The answer's lines, or the refusal.
    #[track_caller]
    pub fn play(&mut self, line: &str) -> Result<String, String> {
        self.acts += 1;
        self.send(&play(&self.client, self.acts, line)).expect("this connection stays open");
        self.until(|update| match update {
            Update::Done(_) => Some(Ok(crate::harness::memory::worded(&update))),
            Update::Refused(refused) => Some(Err(refused.text)),
            _ => None,
        })
    }
}

/// The seat called `GM` has the key, and `TV` watches.
pub fn hello(hub: &Served, name: &str) -> Hello {
    let key = (name == "GM").then(|| hub.key.clone());
    Hello {
        name: name.into(),
        code: hub.code.clone(),
        key,
        watch: name == "TV",
        ..Hello::default()
    }
}

/// Sets a limit on the running hub, such as `--fsize=0:`.
pub fn restrict(hub: &Served, limit: &str) {
    let pid = format!("--pid={}", hub.process.id());
    assert!(Command::new("prlimit").args([&pid, limit]).status().expect("util-linux").success());
}

/// A hub that dies if it asks for more than 64 MB of memory.
pub fn capped_hub() -> Served {
    let hub = Served::start(&[]);
    restrict(&hub, "--data=64000000");
    hub
}

pub fn ask_to_stop(process: &std::process::Child) {
    let command = format!("kill -TERM {}", process.id());
    assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
}

pub fn stop(hub: &mut Served) {
    ask_to_stop(&hub.process);
    assert!(hub.process.wait().unwrap().success());
}

/// A Noise link as the protocol's page describes it, with none of the hub's own code.
pub struct NoiseWire {
    pub socket: WebSocket<TcpStream>,
    keys: snow::TransportState,
}

impl NoiseWire {
    pub const SUBPROTOCOL: &str = "garou.v1.noise";

    /// Stops short of the handshake.
    pub fn socket(address: &str) -> WebSocket<TcpStream> {
        let request = ClientRequestBuilder::new(format!("ws://{address}/").parse().unwrap())
            .with_sub_protocol(Self::SUBPROTOCOL);
        tungstenite::client(request, stream(address, 1).unwrap()).unwrap().0
    }

    pub fn open(address: &str) -> Self {
        let protocol = "Noise_NN_25519_ChaChaPoly_SHA256".parse().unwrap();
        let resolver = FallbackResolver::new(Box::new(RingResolver), Box::new(DefaultResolver));
        let builder = snow::Builder::with_resolver(protocol, Box::new(resolver));
        let builder = builder.prologue(Self::SUBPROTOCOL.as_bytes()).unwrap();
        let mut handshake = builder.build_initiator().unwrap();

        let mut socket = Self::socket(address);
        let mut first = [0; 48];
        let length = handshake.write_message(&[], &mut first).unwrap();
        socket.send(Message::binary(first[..length].to_vec())).unwrap();
        handshake.read_message(&socket.read().unwrap().into_data(), &mut []).unwrap();
        Self { socket, keys: handshake.into_transport_mode().unwrap() }
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        let mut pieces = bytes.chunks(40_000).peekable();
        while let Some(piece) = pieces.next() {
            let marked = [&[u8::from(pieces.peek().is_some())], piece].concat();
            let mut sealed = vec![0; marked.len() + 16];
            self.keys.write_message(&marked, &mut sealed).unwrap();
            self.socket.send(Message::binary(sealed)).unwrap();
        }
    }

    /// The next update, or why the connection was closed.
    pub fn next(&mut self) -> Result<Update, String> {
        let mut message = Vec::new();
        loop {
            let sealed = match self.socket.read().unwrap() {
                Message::Close(frame) => return Err(format!("closed: {frame:?}")),
                Message::Ping(_) | Message::Pong(_) => continue,
                sealed => sealed.into_data(),
            };
            let mut piece = vec![0; sealed.len()];
            let length = self.keys.read_message(&sealed, &mut piece).unwrap();
            message.extend(&piece[1..length]);
            if piece[0] == 0 {
                return Ok(Encoding::MessagePack.update(&message).unwrap());
            }
        }
    }
}
