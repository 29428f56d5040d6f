//! The certificate by which terminals know a table. It is kept in the table's file, so a backup or
//! a moved table has the same one.

use ring::{digest, hmac};
use serde::{Deserialize, Serialize};

/// Both in DER.
#[derive(Clone, Serialize, Deserialize)]
pub struct Identity {
    pub certificate: Vec<u8>,
    pub key: Vec<u8>,
}

impl Identity {
    /// Nothing, if the system has no randomness to give.
    pub fn new() -> Option<Self> {
        let made = rcgen::generate_simple_self_signed(["garou".to_owned()]).ok()?;
        Some(Self { certificate: made.cert.der().to_vec(), key: made.signing_key.serialize_der() })
    }

    fn digest(&self) -> digest::Digest {
        digest::digest(&digest::SHA256, &self.certificate)
    }

    pub fn fingerprint(&self) -> String {
        garou_protocol::fingerprint(self.digest().as_ref())
    }

    /// Shows whoever has the table's key that this certificate is the table's. A key is too long to
    /// be found from it.
    pub fn key_proof(&self, table_key: &str) -> String {
        let key = hmac::Key::new(hmac::HMAC_SHA256, table_key.as_bytes());
        let proof = hmac::sign(&key, self.digest().as_ref());
        proof.as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
