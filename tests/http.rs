//! The hub's port as a browser meets it: the page, its headers, and who is refused.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(60);
const MOST_PAGE_BYTES: usize = 100_000;
const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
    Sec-WebSocket-Key: Z2Fyb3UgaXMgYSBnYW1lIQ==\r\nSec-WebSocket-Protocol: garou.v1.json\r\n";

struct Port {
    hub: Child,
    address: String,
    _home: tempfile::TempDir,
}

struct Answer {
    status: u16,
    headers: BTreeMap<String, String>,
    rest: BufReader<TcpStream>,
}

impl Port {
    fn open() -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut hub = Command::new(env!("CARGO_BIN_EXE_garou"))
            .args(["serve", "t.garou", "--listen", "127.0.0.1:0", "--no-mdns", "--json"])
            .current_dir(&home)
            .env("GAROU_HOME", home.path())
            .env("GAROU_NO_MDNS", "1")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(hub.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let door: serde_json::Value = serde_json::from_str(&line).unwrap();
        Self { hub, address: door["address"].as_str().unwrap().into(), _home: home }
    }

    fn send(&self, bytes: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        // The hub may hang up before the end of something that is too long.
        let _ = stream.write_all(bytes);
        stream
    }

    fn ask_as(&self, host: &str, request: &str, headers: &str) -> Answer {
        let head = format!("{request} HTTP/1.1\r\nHost: {host}\r\n{headers}\r\n");
        Answer::read(self.send(head.as_bytes()))
    }

    fn ask(&self, request: &str, headers: &str) -> Answer {
        self.ask_as(&self.address, request, headers)
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        let _ = self.hub.kill();
        let _ = self.hub.wait();
    }
}

impl Answer {
    fn read(stream: TcpStream) -> Self {
        let mut rest = BufReader::new(stream);
        let mut head =
            rest.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let status = head.next().unwrap().split(' ').nth(1).unwrap().parse().unwrap();
        let header = |line: String| {
            line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_owned()))
        };
        Self { status, headers: head.filter_map(header).collect(), rest }
    }

    fn body(self) -> String {
        std::io::read_to_string(self.rest).unwrap()
    }
}

#[test]
fn the_page_is_one_document_of_under_100_kb_and_fetches_the_rest_later() {
    let port = Port::open();
    let text = port.ask("GET /", "").body();
    let is_a_file = |word: &&str| {
        word.starts_with(['.', '/'])
            && [".js", ".css", ".svg"].iter().any(|end| word.ends_with(end))
    };
    assert_eq!(Vec::from_iter(text.split('"').filter(is_a_file)), ["/icon.svg", "/later.css"]);
    let icon = port.ask("GET /icon.svg", "").body();
    assert!(icon.starts_with("<svg"), "{icon}");

    let packed = port.ask("GET /", "Accept-Encoding: deflate, gzip\r\n");
    assert_eq!(packed.headers["content-encoding"], "gzip");
    let bytes = packed.headers["content-length"].parse::<usize>().unwrap() + icon.len();
    assert!(bytes < MOST_PAGE_BYTES, "{bytes} bytes");
    assert_eq!(std::io::read_to_string(flate2::read::GzDecoder::new(packed.rest)).unwrap(), text);
}

#[test]
fn the_drawings_and_fonts_are_served() {
    let port = Port::open();
    let packed = port.ask("GET /drawings.txt", "Accept-Encoding: gzip\r\n");
    let drawings = std::io::read_to_string(flate2::read::GzDecoder::new(packed.rest)).unwrap();
    assert!(drawings.contains("\nbeast-werewolf\t"));
    for font in ["fell", "alegreya", "alegreya-bold", "alegreya-italic"] {
        let answer = port.ask(&format!("GET /{font}.woff2"), "");
        assert_eq!((answer.status, &*answer.headers["content-type"]), (200, "font/woff2"));
    }
}

#[test]
fn every_answer_carries_a_strict_policy() {
    let port = Port::open();
    for (request, media_type) in
        [("GET /", "text/html"), ("GET /index.html?v=1", "text/html"), ("GET /no", "text/plain")]
    {
        let headers = port.ask(request, "").headers;
        let policy = &headers["content-security-policy"];
        for rule in ["default-src 'none'", "script-src 'sha256-", "frame-ancestors 'none'"] {
            assert!(policy.contains(rule), "{policy}");
        }
        assert!(!policy.contains("unsafe") && !policy.contains('*'), "{policy}");
        assert_eq!(headers["x-content-type-options"], "nosniff");
        assert_eq!(headers["content-type"], format!("{media_type}; charset=utf-8"));
    }
}

#[test]
fn only_the_pages_own_files_are_read_and_nothing_is_written() {
    let port = Port::open();
    let head = port.ask("HEAD /", "");
    assert_eq!(head.headers["content-length"], port.ask("GET /", "").body().len().to_string());
    assert_eq!((head.status, head.body()), (200, String::new()));
    for path in ["/t.garou", "/../t.garou", "/styles/../icon.svg", "/%2e%2e/t.garou", "/seat/"] {
        assert_eq!(port.ask(&format!("GET {path}"), "").status, 404, "{path}");
    }
    for method in ["POST", "PUT", "DELETE", "OPTIONS"] {
        let answer = port.ask(&format!("{method} /"), "");
        assert_eq!((answer.status, answer.headers["allow"].as_str()), (405, "GET, HEAD"));
    }
}

#[test]
fn a_socket_from_a_foreign_origin_is_forbidden() {
    let port = Port::open();
    let from = |origin: &str| port.ask("GET /", &format!("{UPGRADE}Origin: {origin}\r\n")).status;
    let longer = format!("http://{}.example.com", port.address);
    for origin in ["http://example.com", "null", "http://127.0.0.1:1", &longer] {
        assert_eq!(from(origin), 403, "{origin}");
    }
    assert_eq!(from(&format!("http://{}", port.address)), 101);
}

#[test]
fn a_foreign_host_name_gets_neither_the_page_nor_a_socket() {
    let port = Port::open();
    let statuses = |host: &str| {
        let socket = format!("{UPGRADE}Origin: http://{host}\r\n");
        (port.ask_as(host, "GET /", "").status, port.ask_as(host, "GET /", &socket).status)
    };
    for host in
        ["example.com:7613", "127.0.0.1.example.com", "a.local.example.com", "a@localhost", ""]
    {
        assert_eq!(statuses(host), (403, 403), "{host}");
    }
    for host in ["192.168.1.20:7613", "[::1]:7613", "localhost", "Laptop.local:7613"] {
        assert_eq!(statuses(host), (200, 101), "{host}");
    }
}

#[test]
fn a_malformed_request_costs_only_its_own_connection() {
    let port = Port::open();
    let endless = format!("GET / HTTP/1.1\r\nHost: localhost\r\nCookie: {}", "x".repeat(100_000));
    let malformed: [&[u8]; 4] = [
        b"\x16\x03\x01\x02\x00\x01\x00\r\n\r\n",
        b"GET / HTTP/9.9\r\n\r\n",
        b"GET / HTTP/1.1\r\nHost: localhost\r\nContent-Length: -1\r\n\r\n",
        endless.as_bytes(),
    ];
    for request in malformed {
        let mut said = Vec::new();
        if let Err(error) = port.send(request).read_to_end(&mut said) {
            assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
        }
        assert!(said.is_empty() || said.starts_with(b"HTTP/1.1 4"));
        assert_eq!(port.ask("GET /", "").status, 200);
    }
}

#[test]
fn slow_requests_hold_nobody_up_and_are_dropped() {
    let port = Port::open();
    let mut slow: Vec<_> = (0..20).map(|_| port.send(b"GET / HTTP/1.1\r\nHost: local")).collect();
    assert_eq!(port.ask("GET /", "").status, 200);
    assert_eq!(port.ask("GET /", UPGRADE).status, 101);

    // It is still open, so the others did not wait for it to be dropped.
    let mut finished = slow.remove(0);
    finished.write_all(b"host\r\n\r\n").unwrap();
    assert_eq!(Answer::read(finished).status, 200);
    for mut stream in slow {
        stream.read_to_end(&mut Vec::new()).expect("the hub hangs up");
    }
}
