//! Messages to bytes and back.

use crate::{Request, Update};
use serde::{Serialize, de::DeserializeOwned};
use std::io::Read;

/// The most that a client's message may weigh.
pub const MAX_REQUEST_BYTES: usize = 64 * 1024;
/// How deep a message may nest.
pub const MAX_DEPTH: usize = 16;

/// No message starts with these, in either form.
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const MAX_UNZIPPED_BYTES: u64 = 256 << 20;

/// The two forms of the same messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// In binary frames.
    MessagePack,
    /// In text frames.
    Json,
}

/// Why bytes are not a message.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CodecError {
    #[error("a message may have at most {MAX_REQUEST_BYTES} bytes")]
    TooLarge,
    #[error("a message may be nested at most {MAX_DEPTH} deep")]
    TooDeep,
    #[error("that is not a Garou message: {0}")]
    Malformed(String),
}

impl Encoding {
    /// The WebSocket subprotocol that asks for this form.
    pub fn subprotocol(self) -> &'static str {
        match self {
            Self::MessagePack => "garou.v1",
            Self::Json => "garou.v1.json",
        }
    }

    /// Encodes a request or an update.
    pub fn encode(self, message: &impl Serialize) -> Vec<u8> {
        const REASON: &str = "wire types have only string keys, and a Vec takes any write";
        let mut bytes = Vec::with_capacity(512);
        match self {
            Self::MessagePack => rmp_serde::encode::write_named(&mut bytes, message).expect(REASON),
            Self::Json => serde_json::to_writer(&mut bytes, message).expect(REASON),
        }
        bytes
    }

    /// Decodes what a client sent.
    pub fn request(self, bytes: &[u8]) -> Result<Request, CodecError> {
        if bytes.len() > MAX_REQUEST_BYTES {
            return Err(CodecError::TooLarge);
        }
        self.decode(bytes)
    }

    /// Decodes what a hub sent, compressed or not. An update of an unknown kind becomes a notice of its text.
    pub fn update(self, bytes: &[u8]) -> Result<Update, CodecError> {
        let mut unzipped = Vec::new();
        if bytes.starts_with(&GZIP_MAGIC) {
            let mut reader = flate2::bufread::GzDecoder::new(bytes).take(MAX_UNZIPPED_BYTES);
            reader
                .read_to_end(&mut unzipped)
                .map_err(|cause| CodecError::Malformed(cause.to_string()))?;
        }
        let bytes = if unzipped.is_empty() { bytes } else { &unzipped };
        match self.decode(bytes)? {
            Update::Unknown => Ok(Update::Notice(self.decode(bytes).unwrap_or_default())),
            known => Ok(known),
        }
    }

    fn decode<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, CodecError> {
        match self {
            Self::MessagePack => {
                let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
                // The library refuses the level at which its count reaches zero.
                reader.set_max_depth(MAX_DEPTH + 1);
                T::deserialize(&mut reader).map_err(|error| match error {
                    rmp_serde::decode::Error::DepthLimitExceeded => CodecError::TooDeep,
                    other => CodecError::Malformed(other.to_string()),
                })
            }
            Self::Json if json_depth(bytes) > MAX_DEPTH => Err(CodecError::TooDeep),
            Self::Json => serde_json::from_slice(bytes)
                .map_err(|error| CodecError::Malformed(error.to_string())),
        }
    }
}

/// serde_json's own limit is fixed at 128.
fn json_depth(bytes: &[u8]) -> usize {
    let mut depth = 0_usize;
    let mut deepest = 0;
    let mut quoted = false;
    let mut escaped = false;
    for byte in bytes {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if quoted => escaped = true,
            b'"' => quoted = !quoted,
            b'[' | b'{' if !quoted => depth += 1,
            b']' | b'}' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ActId, Notice, Play};
    use serde_json::json;

    const BOTH: [Encoding; 2] = [Encoding::MessagePack, Encoding::Json];

    #[test]
    fn fields_are_named_and_unknown_ones_are_ignored() {
        let sent = json!({"type": "play", "id": {"client": "c", "count": 1}, "line": "r d6", "later": [1]});
        let id = ActId { client: "c".into(), count: 1 };
        let meant = Request::Play(Play { id, line: "r d6".into(), ..Play::default() });
        for encoding in BOTH {
            assert_eq!(encoding.request(&encoding.encode(&sent)).unwrap(), meant);
            assert_eq!(encoding.request(&encoding.encode(&meant)).unwrap(), meant);
        }
    }

    #[test]
    fn an_unknown_update_shows_as_its_text() {
        for encoding in BOTH {
            let bytes = encoding.encode(&json!({"type": "weather", "text": "fog"}));
            assert_eq!(
                encoding.update(&bytes).unwrap(),
                Update::Notice(Notice { text: "fog".into() })
            );
            let bytes = encoding.encode(&json!({"type": "weather", "text": [{"text": "fog"}]}));
            assert_eq!(encoding.update(&bytes).unwrap(), Update::Notice(Notice::default()));
        }
    }

    #[test]
    fn nesting_is_allowed_to_the_limit_and_no_further() {
        let nested = |depth: usize| {
            let inner = (1..depth).fold(json!("[[\\\"{"), |value, _| json!([value]));
            json!({"type": "ping", "extra": inner})
        };
        for encoding in BOTH {
            let at = |depth| encoding.request(&encoding.encode(&nested(depth)));
            assert_eq!(at(MAX_DEPTH).unwrap(), Request::Ping);
            assert!(matches!(at(MAX_DEPTH + 1), Err(CodecError::TooDeep)));
        }
    }

    #[test]
    fn a_huge_declared_length_is_an_error() {
        for marker in [0xdb, 0xdd, 0xdf, 0xc6] {
            let bytes = [0x81, 0xa1, b'x', marker, 0xff, 0xff, 0xff, 0xff];
            assert!(Encoding::MessagePack.request(&bytes).is_err());
        }
    }
}
