//! The real client at a hub that sends nonsense. It may give up, with a reason, and never panics.

use crate::harness::Said;
use crate::harness::binary::{fed, garou, said};
use garou_protocol::Encoding;
use serde_json::{Value, json};
use std::io::Write;
use std::net::{TcpListener, TcpStream};
use tokio_tungstenite::tungstenite::handshake::server::{Request, Response};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

type Socket = WebSocket<TcpStream>;

fn send(socket: &mut Socket, message: &Value) {
    let _ = socket.send(Message::binary(Encoding::MessagePack.encode(message)));
}

fn greet(stream: TcpStream) -> Socket {
    let agree = |_: &Request, mut response: Response| {
        response.headers_mut().insert("sec-websocket-protocol", "garou.v1".parse().unwrap());
        Ok(response)
    };
    let mut socket = tungstenite::accept_hdr(stream, agree).unwrap();
    send(
        &mut socket,
        &json!({"type": "table", "id": "../../x", "title": "\u{1b}[2J", "protocol": 1}),
    );
    socket
}

/// Seats the client, and returns the id of its first act. A busy client may hang up first.
fn seat(socket: &mut Socket) -> Option<Value> {
    send(socket, &json!({"type": "welcome", "token": "t", "status": {"name": "../Anne"}}));
    loop {
        let request = Encoding::MessagePack.request(&socket.read().ok()?.into_data());
        if let Ok(garou_protocol::Request::Play(play)) = request {
            return Some(json!(play.id));
        }
    }
}

/// Plays one line at a hub that does `first` on the first connection, and behaves on later ones.
fn play_at(first: impl FnOnce(TcpStream) + Send + 'static) -> Said {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let home = tempfile::tempdir().unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        first(listener.accept().unwrap().0);
        for mut socket in listener.incoming().flatten().map(greet) {
            let id = seat(&mut socket);
            send(&mut socket, &json!({"type": "done", "id": id, "lines": [[{"text": "played"}]]}));
            while socket.read().is_ok() {}
        }
    });
    let mut client = garou(home.path());
    client.env("GAROU_PLAIN_WIRE", "1");
    let output = fed(
        client.args(["join", &address, "--name", "Anne"]).current_dir(home.path()),
        "roll d6\n",
    );
    let said = said(&output);
    assert!(
        matches!(output.status.code(), Some(0 | 1)) && !said.text.contains('\u{1b}'),
        "{said:?}"
    );
    said
}

#[test]
fn something_that_is_no_hub_is_named_as_such() {
    for answer in [&b"SSH-2.0\r\n"[..], b"HTTP/1.1 200 OK\r\n\r\n<html>", &[0xff; 100_000], b""] {
        let said = play_at(move |mut stream| drop(stream.write_all(answer)));
        assert!(
            !said.accepted && said.text.contains("did not answer as a Garou table"),
            "{said:?}"
        );
    }
}

#[test]
fn after_bytes_that_are_no_message_the_client_comes_back_and_its_line_is_played() {
    let frame = |payload: &[u8]| {
        [&[0x82, 126][..], &(payload.len() as u16).to_be_bytes(), payload].concat()
    };
    let mistyped = Encoding::MessagePack.encode(&json!({"type": "news", "entries": 7}));
    for bytes in [
        frame(&[0xc1; 200]),
        frame(&[0x91; 60_000]),
        frame(&[0x81, 0xa1, b'x', 0xdd, 0xff, 0xff, 0xff, 0xff]),
        frame(&mistyped),
        vec![0x82, 127, 0, 0, 1, 0, 0, 0, 0, 0],
        vec![0xff; 64],
    ] {
        let said = play_at(move |stream| {
            let mut socket = greet(stream);
            seat(&mut socket);
            let _ = socket.get_mut().write_all(&bytes);
            while socket.read().is_ok() {}
        });
        assert!(said.accepted && said.text.contains("played"), "{said:?}");
    }
}

#[test]
fn messages_that_make_no_sense_together_do_no_harm() {
    let said = play_at(|stream| {
        let mut socket = greet(stream);
        let id = seat(&mut socket);
        let text = json!([{"text": "\u{1b}]0;owned\u{7}\r\u{202e}", "role": "new"}]);
        for message in [
            json!({"type": "done", "id": {"client": "nobody", "count": u32::MAX}}),
            json!({"type": "confirm", "id": {}, "text": ""}),
            json!({"type": "page", "entries": [{}, {}], "older": "?"}),
            json!({"type": "news", "entries": [{"at": u64::MAX, "text": text, "details": [text]}]}),
            json!({"type": "news", "cards": [{"change": "row_gone", "id": "?", "order": 0}, {"change": "new"}]}),
            json!({"type": "hint", "count": 9}),
            json!({"type": "weather", "text": "fog"}),
            json!({"type": "welcome"}),
            json!({"type": "done", "id": id, "lines": [[{"text": "played"}]], "effect": {"do": "new"}}),
        ] {
            send(&mut socket, &message);
        }
        while socket.read().is_ok() {}
    });
    assert!(said.accepted && said.text.contains("played"), "{said:?}");
}
