//! The hub's end of a Noise link, for clients that cannot speak TLS to it: a page on plain http.
//!
//! Neither end has a lasting key, so it stops listeners and proves nobody's identity. The table's
//! code must never become a pre-shared key: one overheard handshake would give it away.

use garou_protocol::MAX_REQUEST_BYTES;
use snow::resolvers::{DefaultResolver, FallbackResolver, RingResolver};
use snow::{Builder, StatelessTransportState};
use std::sync::Arc;

const PROTOCOL: &str = "Noise_NN_25519_ChaChaPoly_SHA256";
const KEY_BYTES: usize = 32;
const TAG_BYTES: usize = 16;

/// Each piece of a message starts with one of these, inside the encryption.
const LAST_PIECE: u8 = 0;
const MORE_FOLLOWS: u8 = 1;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NoiseError {
    #[error("a Noise link starts with the first message of {PROTOCOL}")]
    NoHandshake,
    #[error("a piece was changed, lost or repeated on its way")]
    Tampered,
    #[error("a piece starts with {LAST_PIECE}, or with {MORE_FOLLOWS} if more follows")]
    Unmarked,
    #[error("a message may have at most {MAX_REQUEST_BYTES} bytes")]
    TooLarge,
}

/// A finished handshake.
pub struct Accepted {
    /// It goes to the client before anything that is sealed.
    pub reply: Vec<u8>,
    pub sealer: Sealer,
    pub opener: Opener,
}

/// Answers a client's first message. The subprotocol is the prologue, so both ends must agree on it.
pub fn accept(subprotocol: &str, first: &[u8]) -> Result<Accepted, NoiseError> {
    let answered = builder(subprotocol.as_bytes()).and_then(|own| respond(own, first, &[]));
    answered.map_err(|_| NoiseError::NoHandshake)
}

fn builder(prologue: &[u8]) -> Result<Builder<'_>, snow::Error> {
    // ring is here for TLS already, and lacks only a key exchange that snow can use.
    let resolver = FallbackResolver::new(Box::new(RingResolver), Box::new(DefaultResolver));
    Builder::with_resolver(PROTOCOL.parse()?, Box::new(resolver)).prologue(prologue)
}

fn respond(builder: Builder, first: &[u8], payload: &[u8]) -> Result<Accepted, snow::Error> {
    let mut handshake = builder.build_responder()?;
    handshake.read_message(first, &mut vec![0; first.len()])?;

    let mut reply = vec![0; KEY_BYTES + payload.len() + TAG_BYTES];
    handshake.write_message(payload, &mut reply)?;

    let keys = Arc::new(handshake.into_stateless_transport_mode()?);
    Ok(Accepted {
        reply,
        sealer: Sealer { keys: keys.clone(), count: 0 },
        opener: Opener { keys, count: 0, message: Vec::new() },
    })
}

/// Encrypts what the hub sends.
pub struct Sealer {
    keys: Arc<StatelessTransportState>,
    count: u64,
}

impl Sealer {
    /// A piece must fit in one Noise message, which holds a little under 64 KiB.
    pub fn seal(&mut self, piece: &[u8], is_last: bool) -> Result<Vec<u8>, snow::Error> {
        let mark = if is_last { LAST_PIECE } else { MORE_FOLLOWS };
        self.encrypt(&[&[mark], piece].concat())
    }

    fn encrypt(&mut self, plain: &[u8]) -> Result<Vec<u8>, snow::Error> {
        let mut sealed = vec![0; plain.len() + TAG_BYTES];
        self.keys.write_message(self.count, plain, &mut sealed)?;
        self.count += 1;
        Ok(sealed)
    }
}

/// Decrypts what a client sends, and puts its pieces together.
pub struct Opener {
    keys: Arc<StatelessTransportState>,
    count: u64,
    message: Vec<u8>,
}

impl Opener {
    /// Returns a message once its last piece has come.
    pub fn open(&mut self, sealed: &[u8]) -> Result<Option<Vec<u8>>, NoiseError> {
        let plain = self.decrypt(sealed)?;
        let (&mark, piece) = plain.split_first().ok_or(NoiseError::Unmarked)?;
        if self.message.len() + piece.len() > MAX_REQUEST_BYTES {
            return Err(NoiseError::TooLarge);
        }
        self.message.extend_from_slice(piece);
        match mark {
            LAST_PIECE => Ok(Some(std::mem::take(&mut self.message))),
            MORE_FOLLOWS => Ok(None),
            _ => Err(NoiseError::Unmarked),
        }
    }

    fn decrypt(&mut self, sealed: &[u8]) -> Result<Vec<u8>, NoiseError> {
        let mut plain = vec![0; sealed.len()];
        let read = self.keys.read_message(self.count, sealed, &mut plain);
        plain.truncate(read.map_err(|_| NoiseError::Tampered)?);
        self.count += 1;
        Ok(plain)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;

    const SUBPROTOCOL: &str = "garou.v1.noise";

    fn bytes(hex: &Value) -> Vec<u8> {
        let digits = hex.as_str().unwrap();
        let byte_at = |at: usize| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
        (0..digits.len()).step_by(2).map(byte_at).collect()
    }

    /// A client's sealer, and the hub's opener for it.
    fn linked() -> (Sealer, Opener) {
        let mut client = builder(SUBPROTOCOL.as_bytes()).unwrap().build_initiator().unwrap();
        let mut first = [0; KEY_BYTES + TAG_BYTES];
        let length = client.write_message(&[], &mut first).unwrap();
        let hub = accept(SUBPROTOCOL, &first[..length]).unwrap();
        client.read_message(&hub.reply, &mut []).unwrap();
        let keys = Arc::new(client.into_stateless_transport_mode().unwrap());
        (Sealer { keys, count: 0 }, hub.opener)
    }

    #[test]
    fn the_hubs_end_passes_the_published_vector() {
        let file: Value = serde_json::from_str(include_str!("noise-vector.json")).unwrap();
        let vector = &file["vector"];
        assert_eq!(vector["protocol_name"], PROTOCOL);
        let payload = |at: usize| bytes(&vector["messages"][at]["payload"]);
        let ciphertext = |at: usize| bytes(&vector["messages"][at]["ciphertext"]);

        let prologue = bytes(&vector["resp_prologue"]);
        let key = bytes(&vector["resp_ephemeral"]);
        let fixed = builder(&prologue).unwrap().fixed_ephemeral_key_for_testing_only(&key);
        let mut hub = respond(fixed, &ciphertext(0), &payload(1)).unwrap();
        assert_eq!(hub.reply, ciphertext(1));
        for at in [2, 4] {
            assert_eq!(hub.opener.decrypt(&ciphertext(at)).unwrap(), payload(at));
            assert_eq!(hub.sealer.encrypt(&payload(at + 1)).unwrap(), ciphertext(at + 1));
        }
    }

    #[test]
    fn every_handshake_has_a_key_of_its_own() {
        let reply = || accept(SUBPROTOCOL, &[9; KEY_BYTES]).unwrap().reply;
        assert_ne!(reply()[..KEY_BYTES], reply()[..KEY_BYTES]);
    }

    #[test]
    fn a_first_message_of_any_length_is_answered_or_refused() {
        for length in [0, 1, 31, 32, 33, 65_535, 65_536] {
            let is_answered = accept(SUBPROTOCOL, &vec![9; length]).is_ok();
            assert_eq!(is_answered, (32..=65_535).contains(&length), "{length}");
        }
    }

    #[test]
    fn pieces_make_one_message_up_to_the_limit_and_no_further() {
        let half = vec![7; MAX_REQUEST_BYTES / 2];
        let (mut client, mut hub) = linked();
        let mut send = |piece: &[u8], is_last| hub.open(&client.seal(piece, is_last).unwrap());
        assert_eq!(send(&half, false), Ok(None));
        assert_eq!(send(&half, true), Ok(Some(vec![7; MAX_REQUEST_BYTES])));

        assert_eq!(send(&half, false), Ok(None));
        assert_eq!(send(&half, false), Ok(None));
        assert_eq!(send(&[7], true), Err(NoiseError::TooLarge));
    }

    #[test]
    fn a_piece_that_is_changed_cut_lost_or_repeated_is_refused() {
        let (mut client, mut hub) = linked();
        let first = client.seal(b"roll d6", true).unwrap();
        let second = client.seal(b"undo", true).unwrap();
        for at in 0..first.len() {
            let mut changed = first.clone();
            changed[at] ^= 1;
            assert_eq!(hub.open(&changed), Err(NoiseError::Tampered));
            assert_eq!(hub.open(&first[..at]), Err(NoiseError::Tampered));
        }
        assert_eq!(hub.open(&second), Err(NoiseError::Tampered));
        assert_eq!(hub.open(&first), Ok(Some(b"roll d6".into())));
        assert_eq!(hub.open(&first), Err(NoiseError::Tampered));
    }

    #[test]
    fn a_piece_with_no_mark_is_refused() {
        for plain in [&b""[..], b"{}"] {
            let (mut client, mut hub) = linked();
            assert_eq!(hub.open(&client.encrypt(plain).unwrap()), Err(NoiseError::Unmarked));
        }
    }
}
