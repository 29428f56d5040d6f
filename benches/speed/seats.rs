//! The least that a client can be, so that the time measured is the server's.

use crate::hubs::Server;
use garou_protocol::{ActId, Encoding, Hello, Play, Request, Update};
use std::io::{Read, Write};
use std::net::TcpStream;
use tokio_rustls::rustls::{ClientConnection, StreamOwned};
use tokio_tungstenite::tungstenite::{
    self, Bytes, ClientRequestBuilder, Message, WebSocket, protocol::WebSocketConfig,
};

trait Stream: Read + Write + Send {}
impl<T: Read + Write + Send> Stream for T {}

pub struct Seat {
    socket: WebSocket<Box<dyn Stream>>,
    id: ActId,
}

impl Seat {
    pub fn connect(server: &Server) -> Self {
        Self::connect_over(server, false)
    }

    pub fn connect_over(server: &Server, tls: bool) -> Self {
        let stream = TcpStream::connect(&server.address).unwrap();
        stream.set_nodelay(true).unwrap();
        let client = format!("bench-{:010}", stream.local_addr().unwrap().port());
        let name = stream.peer_addr().unwrap().ip().into();
        let stream: Box<dyn Stream> = if tls {
            let connection = ClientConnection::new(garou_client_tui::tls_config(), name).unwrap();
            Box::new(StreamOwned::new(connection, stream))
        } else {
            Box::new(stream)
        };
        let request =
            ClientRequestBuilder::new(format!("ws://{}/", server.address).parse().unwrap())
                .with_sub_protocol("garou.v1");
        let config = WebSocketConfig::default().read_buffer_size(8192).max_frame_size(None);
        let (socket, _) =
            tungstenite::client::client_with_config(request, stream, Some(config)).ok().unwrap();
        Self { socket, id: ActId { client, count: 0 } }
    }

    pub fn join(server: &Server, hello: Hello) -> Self {
        Self::connect(server).seated(hello)
    }

    pub fn seated(mut self, hello: Hello) -> Self {
        self.send(&Request::Hello(hello));
        assert!(matches!([self.update(), self.update()], [Update::Table(_), Update::Welcome(_)]));
        self
    }

    pub fn send(&mut self, request: &Request) {
        self.socket.send(Message::binary(Encoding::MessagePack.encode(request))).unwrap();
    }

    pub fn play(&mut self, line: &str) {
        self.id.count += 1;
        self.send(&Request::Play(Play {
            id: self.id.clone(),
            line: line.into(),
            ..Play::default()
        }));
    }

    pub fn frame(&mut self) -> Bytes {
        loop {
            if let Message::Binary(bytes) = self.socket.read().unwrap() {
                return bytes;
            }
        }
    }

    fn update(&mut self) -> Update {
        Encoding::MessagePack.update(&self.frame()).unwrap()
    }

    pub fn done(&mut self) {
        let update = self.update();
        assert!(matches!(update, Update::Done(_)), "{update:?}");
    }

    /// Reads past other people's news, and the parts of a long answer.
    pub fn await_done(&mut self) {
        while !matches!(self.update(), Update::Done(_)) {}
    }

    /// Reads whatever has been sent so far.
    pub fn catch_up(&mut self) {
        self.send(&Request::Ping);
        while self.update() != Update::Pong {}
    }
}
