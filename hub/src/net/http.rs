//! The HTTP side of the hub's port: the checks on who is asking, the page, and the WebSocket upgrade.

use super::handle::{Call, HubHandle};
use super::privacy::{Peer, Subprotocol};
use super::{socket, tls};
use crate::limits;
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use std::net::IpAddr;
use std::sync::Arc;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

type Answer = Response<Full<Bytes>>;

const HEAD_BYTES: usize = 16 * 1024;

/// On every answer but an upgrade.
const HEADERS: [(&str, &str); 7] = [
    ("content-security-policy", garou_client_web::CONTENT_POLICY),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("referrer-policy", "no-referrer"),
    ("cross-origin-resource-policy", "same-origin"),
    // The next hub at this address may be another version.
    ("cache-control", "no-store"),
    // A browser would keep six idle connections, and a room of phones would take every place.
    ("connection", "close"),
];

/// What the port offers beside the page.
#[derive(Clone)]
pub struct Site {
    pub tls: Option<TlsAcceptor>,
    /// The table's name under `.local`, if it is announced.
    pub local_name: Option<Arc<str>>,
    /// Peers beyond the local network are served too.
    pub is_for_anybody: bool,
}

pub async fn serve(
    stream: TcpStream,
    address: IpAddr,
    site: &Site,
    handle: HubHandle,
    slot: OwnedSemaphorePermit,
) {
    let mut first = [0];
    if timeout(limits::HELLO_WITHIN, stream.peek(&mut first)).await.is_err() {
        return;
    }
    match &site.tls {
        Some(acceptor) if first == [tls::HANDSHAKE] => {
            if let Ok(Ok(stream)) = timeout(limits::HELLO_WITHIN, acceptor.accept(stream)).await {
                serve_http(stream, Peer { address, speaks_tls: true }, site, handle, slot).await;
            }
        }
        _ => serve_http(stream, Peer { address, speaks_tls: false }, site, handle, slot).await,
    }
}

async fn serve_http(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    peer: Peer,
    site: &Site,
    handle: HubHandle,
    slot: OwnedSemaphorePermit,
) {
    let slot = Arc::new(slot);
    let service = hyper::service::service_fn(|request| {
        let answer = route(request, peer, site, &handle, &slot);
        std::future::ready(Ok::<_, std::convert::Infallible>(answer))
    });
    let mut builder = http1::Builder::new();
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(limits::HELLO_WITHIN)
        .max_buf_size(HEAD_BYTES);
    // An upgraded socket has moved to a task of its own by then, so this only bounds plain HTTP.
    let connection = builder.serve_connection(TokioIo::new(stream), service).with_upgrades();
    let _ = timeout(limits::SILENT_FOR, connection).await;
}

fn answer(status: StatusCode, media_type: &'static str, body: &'static [u8]) -> Answer {
    let mut answer = Response::new(Full::from(body));
    *answer.status_mut() = status;
    for (name, value) in HEADERS.into_iter().chain([("content-type", media_type)]) {
        answer.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    answer
}

fn plain(status: StatusCode, text: &'static str) -> Answer {
    answer(status, "text/plain; charset=utf-8", text.as_bytes())
}

/// hyper leaves the body out of the answer to a `HEAD`.
fn page(request: &Request<Incoming>) -> Answer {
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        let mut refusal = plain(StatusCode::METHOD_NOT_ALLOWED, "A table takes GET and HEAD.\n");
        refusal.headers_mut().insert(header::ALLOW, HeaderValue::from_static("GET, HEAD"));
        return refusal;
    }
    let path = request.uri().path();
    let Some(file) = garou_client_web::file(path) else {
        return plain(StatusCode::NOT_FOUND, "There is no such page. The table is at /\n");
    };
    let mut page = answer(StatusCode::OK, file.media_type, file.bytes);
    let accepted = header_text(request, header::ACCEPT_ENCODING).unwrap_or_default();
    let takes_gzip = accepted.split(',').any(|encoding| encoding.trim() == "gzip");
    if takes_gzip && let Some(bytes) = file.gzipped {
        *page.body_mut() = bytes.into();
        page.headers_mut().insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
    page
}

/// A name that no web site can point at this machine: an address, `localhost`, or an mDNS name.
fn is_local_name(host: &str) -> bool {
    let Ok(authority) = host.parse::<hyper::http::uri::Authority>() else { return false };
    let name = authority.host().trim_end_matches('.').to_ascii_lowercase();
    let address = name.trim_matches(['[', ']']).split('%').next().unwrap_or_default();
    !host.contains('@')
        && (address.parse::<IpAddr>().is_ok() || name == "localhost" || name.ends_with(".local"))
}

/// A value that is not text reads as empty.
fn header_text(request: &Request<Incoming>, name: HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Why a request may have come from another site's page, if it may.
fn cross_site_objection(request: &Request<Incoming>) -> Option<&'static str> {
    let host = header_text(request, header::HOST).unwrap_or_default();
    if !is_local_name(host) {
        return Some("Open this table by its address, as the host's screen shows it.\n");
    }
    let origin = header_text(request, header::ORIGIN)?;
    let is_own_page = origin.eq_ignore_ascii_case(&format!("http://{host}"));
    (!is_own_page).then_some("A page from another site may not join this table.\n")
}

fn route(
    request: Request<Incoming>,
    peer: Peer,
    site: &Site,
    handle: &HubHandle,
    slot: &Arc<OwnedSemaphorePermit>,
) -> Answer {
    if let Some(objection) = cross_site_objection(&request) {
        return plain(StatusCode::FORBIDDEN, objection);
    }
    let wants_socket = header_text(&request, header::UPGRADE)
        .is_some_and(|wanted| wanted.eq_ignore_ascii_case("websocket"));
    match request.uri().path() {
        "/local-name" if let Some(name) = &site.local_name => {
            plain(StatusCode::OK, "").map(|_| name.to_string().into())
        }
        "/" if wants_socket => upgrade(request, peer, handle.clone(), slot.clone()),
        "/" => {
            let handle = handle.clone();
            tokio::spawn(async move { handle.call(Call::PageLoaded(peer.address)).await });
            page(&request)
        }
        _ => page(&request),
    }
}

/// Agrees on a subprotocol, and serves the socket in a task of its own, which keeps the slot.
fn upgrade(
    request: Request<Incoming>,
    peer: Peer,
    handle: HubHandle,
    slot: Arc<OwnedSemaphorePermit>,
) -> Answer {
    const NO_SUBPROTOCOL: &str = "Open a WebSocket with the subprotocol garou.v1, garou.v1.json, garou.v1.noise or garou.v1.json.noise.\n";
    let offered = request.headers().get_all(header::SEC_WEBSOCKET_PROTOCOL).into_iter();
    let mut names =
        offered.filter_map(|value| value.to_str().ok()).flat_map(|list| list.split(','));
    let Some(subprotocol) = names.find_map(Subprotocol::named) else {
        return plain(StatusCode::BAD_REQUEST, NO_SUBPROTOCOL);
    };
    let Ok(mut answer) = create_response_with_body(&request, Full::default) else {
        return plain(StatusCode::BAD_REQUEST, NO_SUBPROTOCOL);
    };
    let agreed = HeaderValue::from_static(subprotocol.name());
    answer.headers_mut().insert(header::SEC_WEBSOCKET_PROTOCOL, agreed);

    tokio::spawn(async move {
        if let Ok(upgraded) = hyper::upgrade::on(request).await {
            socket::serve(TokioIo::new(upgraded), peer, subprotocol, handle).await;
        }
        drop(slot);
    });
    answer
}
