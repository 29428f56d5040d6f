//! Private links, and whom to trust over them. No authority vouches for a table, so its certificate
//! is remembered when it first gives a seat, and required from then on.

use crate::home::Home;
use std::{io, net::IpAddr, sync::Arc};
use tokio::net::TcpStream;
use tokio_rustls::rustls::{
    self, ClientConfig, DigitallySignedStruct, SignatureScheme,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::{self, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, ServerName, UnixTime},
};
use tokio_rustls::{TlsConnector, client::TlsStream};

/// What a hub has proved: that it holds the key of the certificate with this SHA-256.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof(Vec<u8>);

impl Proof {
    pub fn fingerprint(&self) -> String {
        garou_protocol::fingerprint(&self.0)
    }

    pub fn pin(&self) -> String {
        self.0.iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

#[derive(Clone, Default)]
pub struct Trust {
    pub home: Option<Home>,
    /// The pin of the table that this run sits at, which may not have been saved.
    pub pinned: Option<String>,
    /// A fingerprint that the user has read from the host's screen. It wins over a saved pin.
    pub vouched: Option<String>,
}

impl Trust {
    /// Whether a link to this address should be private.
    pub fn applies_to(address: IpAddr) -> bool {
        !address.to_canonical().is_loopback() && !garou_protocol::is_wire_plain()
    }

    /// Whether a hub that says it is this table may be given a token, a code or a key.
    pub fn accepts(&self, table: &str, proof: Option<&Proof>) -> bool {
        let bare = |text: &str| text.replace(['-', ' '], "").to_uppercase();
        if let Some(vouched) = &self.vouched {
            return proof.is_some_and(|proof| bare(&proof.fingerprint()) == bare(vouched));
        }
        let pin = self.pinned.clone().or_else(|| self.home.as_ref()?.pin(table));
        pin.is_none() || pin == proof.map(Proof::pin)
    }
}

/// Checks that the hub holds its certificate's key. Whether it is the right certificate depends on
/// the table's id, which comes after the handshake: [`Trust::accepts`] then decides.
#[derive(Debug)]
struct HoldsItsKey(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for HoldsItsKey {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, certificate, signed, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, certificate, signed, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}

/// How a terminal speaks TLS.
#[expect(
    deprecated,
    reason = "ring lacks only post-quantum key exchange, and is easy to cross-compile"
)]
pub fn tls_config() -> Arc<ClientConfig> {
    let provider = Arc::new(crypto::ring::default_provider());
    let verifier = Arc::new(HoldsItsKey(provider.signature_verification_algorithms));
    let builder = ClientConfig::builder_with_provider(provider)
        .with_protocol_versions(&[&rustls::version::TLS13]);
    let builder = builder
        .expect("ring speaks TLS 1.3")
        .dangerous()
        .with_custom_certificate_verifier(verifier);
    let mut config = builder.with_no_client_auth();
    config.alpn_protocols = vec![garou_protocol::TLS_PROTOCOL.into()];
    Arc::new(config)
}

pub async fn handshake(stream: TcpStream) -> io::Result<(TlsStream<TcpStream>, Proof)> {
    let name = ServerName::from(stream.peer_addr()?.ip());
    let stream = TlsConnector::from(tls_config()).connect(name, stream).await?;
    let certificate = stream
        .get_ref()
        .1
        .peer_certificates()
        .and_then(<[_]>::first)
        .ok_or(io::ErrorKind::InvalidData)?;
    let proof = Proof(ring::digest::digest(&ring::digest::SHA256, certificate).as_ref().into());
    Ok((stream, proof))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn once_a_table_is_pinned_only_its_certificate_or_one_that_the_user_vouches_for_will_do() {
        let (real, other) = (Proof(vec![0xab; 32]), Proof(vec![2; 32]));
        let verdicts = |trust: &Trust| {
            [Some(&real), Some(&other), None].map(|proof| trust.accepts("t", proof))
        };
        assert_eq!(verdicts(&Trust::default()), [true; 3]);
        assert_eq!(
            verdicts(&Trust { pinned: Some(real.pin()), ..Trust::default() }),
            [true, false, false]
        );
        let vouched = Some(real.fingerprint().to_lowercase());
        assert_eq!(
            verdicts(&Trust { pinned: Some(other.pin()), vouched, home: None }),
            [true, false, false]
        );
    }
}
