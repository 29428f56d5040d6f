//! The hub's end of a private link.

use crate::session::Identity;
use std::sync::Arc;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;
use tokio_rustls::rustls::{ServerConfig, crypto, version};

/// No HTTP request starts with this.
pub const HANDSHAKE: u8 = 0x16;

/// A browser that tries https does not name Garou's protocol, so it fails at once and with no warning.
#[expect(
    deprecated,
    reason = "ring lacks only post-quantum key exchange, and is easy to cross-compile"
)]
pub fn acceptor(identity: &Identity) -> Option<TlsAcceptor> {
    let key = PrivatePkcs8KeyDer::from(identity.key.clone());
    let builder = ServerConfig::builder_with_provider(Arc::new(crypto::ring::default_provider()));
    let builder = builder.with_protocol_versions(&[&version::TLS13]).ok()?.with_no_client_auth();
    let mut config =
        builder.with_single_cert(vec![identity.certificate.clone().into()], key.into()).ok()?;
    config.alpn_protocols = vec![garou_protocol::TLS_PROTOCOL.into()];
    config.send_tls13_tickets = 0;
    Some(Arc::new(config).into())
}
