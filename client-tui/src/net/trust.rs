//! Private links, and whom to trust over them. No authority vouches for a table, and anybody can
//! claim its id. So what a hub is given depends on the certificate that it has proved:
//!
//! - a token goes only to the certificate that gave it;
//! - the key goes only to a certificate that the same key vouches for;
//! - a code that has opened a table goes to no other certificate.

use crate::{error::Error, home::Home};
use garou_protocol::Greeting;
use ring::{digest, hmac};
use std::{
    io,
    net::{IpAddr, SocketAddr},
    sync::Arc,
};
use tokio::net::TcpStream;
use tokio_rustls::rustls::{
    self, ClientConfig, DigitallySignedStruct, SignatureScheme,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::{self, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, ServerName, UnixTime},
};
use tokio_rustls::{TlsConnector, client::TlsStream};

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Codes, keys and fingerprints are read aloud, so case, spaces and dashes do not count.
pub fn bare(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase()
}

/// What a hub has proved: that it holds the key of the certificate with this SHA-256.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof(Vec<u8>);

impl Proof {
    pub fn fingerprint(&self) -> String {
        garou_protocol::fingerprint(&self.0)
    }

    pub fn pin(&self) -> String {
        hex(&self.0)
    }

    /// The form of a secret that is of no use at a hub with another certificate.
    pub fn sealed_with(&self, secret: &str) -> String {
        hex(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes()), &self.0).as_ref())
    }
}

#[derive(Clone, Default)]
pub struct Trust {
    pub home: Option<Home>,
    /// The pin of the first hub that this run has reached.
    pub pinned: Option<String>,
    /// A fingerprint that the user has read from the host's screen. It wins over all else.
    pub vouched: Option<String>,
    /// What the next hello would give away.
    pub key: Option<String>,
    pub code: Option<String>,
    /// The copy of the table that this run sits at.
    pub copy: Option<String>,
}

fn is_loopback(address: IpAddr) -> bool {
    address.to_canonical().is_loopback()
}

impl Trust {
    /// Only on the user's own machine, when they ask for it and for no fingerprint.
    pub fn allows_plain(&self, address: IpAddr) -> bool {
        is_loopback(address) && garou_protocol::is_wire_plain() && self.vouched.is_none()
    }

    /// Whether a hub may be said hello to.
    pub fn check(&self, address: SocketAddr, table: &Greeting, proof: &Proof) -> Result<(), Error> {
        self.check_certificate(address, table, proof)?;
        if table.key_proof.is_empty() {
            return Err(Error::OlderHub(address));
        }
        if self.vouched.is_some() {
            return Ok(());
        }
        self.check_credentials(address, table, proof)
    }

    fn check_certificate(
        &self,
        address: SocketAddr,
        table: &Greeting,
        proof: &Proof,
    ) -> Result<(), Error> {
        if let Some(vouched) = &self.vouched {
            let is_theirs = bare(&proof.fingerprint()) == bare(vouched);
            return if is_theirs { Ok(()) } else { Err(Error::OtherFingerprint(address)) };
        }
        let saved = self.home.as_ref().and_then(|home| home.pin(&table.id));
        if self.pinned.iter().chain(&saved).any(|pin| *pin != proof.pin()) {
            return Err(Error::Unproved(address));
        }
        Ok(())
    }

    /// Whether the next hello's key and code may go to this certificate.
    fn check_credentials(
        &self,
        address: SocketAddr,
        table: &Greeting,
        proof: &Proof,
    ) -> Result<(), Error> {
        if let Some(key) = &self.key
            && proof.sealed_with(&bare(key)) != table.key_proof
        {
            return Err(Error::OtherKey(address));
        }
        if let Some(code) = &self.code
            && let Some(home) = &self.home
            && home.pin_of_code(&bare(code)).is_some_and(|pin| pin != proof.pin())
        {
            return Err(Error::AnothersCode(address));
        }
        Ok(())
    }

    /// Whether a hub that has passed [`Self::check`] may have the token that is kept under its id.
    /// A seat that was taken over a plain link has no pin, and stays on this machine.
    pub fn may_have_token(&self, address: IpAddr, table: &Greeting) -> bool {
        let is_pinned = self.home.as_ref().is_some_and(|home| home.pin(&table.id).is_some());
        is_pinned || self.vouched.is_some() || is_loopback(address)
    }

    pub fn is_another_copy(&self, table: &Greeting) -> bool {
        let known = self.copy.clone().or_else(|| self.home.as_ref()?.copy(&table.id));
        known.is_some_and(|known| !known.is_empty() && known != table.copy)
    }
}

/// Checks that the hub holds its certificate's key. Whether it is the right certificate depends on
/// the greeting, which comes after the handshake: [`Trust::check`] then decides.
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
    let proof = Proof(digest::digest(&digest::SHA256, certificate).as_ref().into());
    Ok((stream, proof))
}

#[cfg(test)]
mod tests {
    use super::*;

    const ELSEWHERE: ([u8; 4], u16) = ([192, 168, 1, 20], 7613);

    fn table(id: &str, key_proof: String) -> Greeting {
        Greeting { id: id.into(), key_proof, ..Greeting::default() }
    }

    #[test]
    fn a_proof_of_the_key_that_is_passed_on_from_the_real_hub_does_not_fit_another_certificate() {
        let real = Proof(vec![1; 32]);
        let between = Proof(vec![2; 32]);
        let trust = Trust { key: Some("AB-CD".into()), ..Trust::default() };
        let greeting = table("t", real.sealed_with("abcd"));
        assert!(trust.check(ELSEWHERE.into(), &greeting, &real).is_ok());
        let passed_on = trust.check(ELSEWHERE.into(), &greeting, &between);
        assert!(matches!(passed_on, Err(Error::OtherKey(_))));
    }

    #[test]
    fn an_older_hub_is_told_nothing_and_its_host_is_asked_to_update() {
        let proof = Proof(vec![1; 32]);
        let with_key = Trust { key: Some("AB-CD".into()), ..Trust::default() };
        let vouching = Trust { vouched: Some(proof.fingerprint()), ..Trust::default() };
        for trust in [Trust::default(), with_key, vouching] {
            let refusal = trust.check(ELSEWHERE.into(), &table("t", String::new()), &proof);
            assert_eq!(
                refusal.unwrap_err().to_string(),
                "The hub at 192.168.1.20:7613 is an older Garou, so it was told nothing. Ask the host to update it."
            );
        }
    }

    #[test]
    fn a_token_with_no_pin_never_leaves_this_machine() {
        let greeting = table("t", String::new());
        let trust = Trust::default();
        assert!(trust.may_have_token([127, 0, 0, 1].into(), &greeting));
        assert!(!trust.may_have_token(ELSEWHERE.0.into(), &greeting));
    }
}
