//! What a hub and its clients say to each other, and how it is encoded.
//!
//! This crate knows no rules and no grammar. Every field is named on the wire, may be left out
//! when it has its default value, and is ignored by a reader that does not know it.

mod board;
mod card;
mod catalogue;
mod codec;
mod entry;
pub mod lean;
mod panel;
mod request;
mod status;
mod text;
mod town;
mod update;

pub use board::{Chart, Figure, Lane, LaneStep, Moment, NightChoice, Replay, Waypoint};
pub use card::{Card, CardChange, CardRow, Tally};
pub use catalogue::{Field, VerbHelp};
pub use codec::{CodecError, Encoding, MAX_DEPTH, MAX_REQUEST_BYTES};
pub use entry::Entry;
pub use panel::{Grid, GridRow, Mark, Panel, Row, Section, Tab};
pub use request::{
    Act, ActId, Curtain, Hello, Older, Play, PutAway, Request, Typing, Upload, WantedPanel,
};
pub use status::{Gauge, Knock, PcStatus, Pending, Scene, Seat, Status, Step, TraitStatus};
pub use text::{Line, Offer, Role, Source, Span, is_unsafe, plain};
pub use town::{Land, MapPlace, MapRoad, Presence, SQUARE, Scatter, Unmasking, Walker};
pub use update::{
    Completion, Confirm, Done, Effect, ExportFile, Greeting, Hint, Invitation, News, Notice, Page,
    Part, Refused, TurnedAway, Update, WayIn, Welcome, Why,
};

/// The version of the protocol that this crate speaks.
pub const VERSION: u32 = 1;
/// The port that a hub tries first.
pub const DEFAULT_PORT: u16 = 7613;
/// The mDNS service. Its TXT record has `id`, `title` and `protocol`.
pub const SERVICE: &str = "_garou._tcp.local.";

/// The name by which a terminal asks for a private link, in TLS's protocol negotiation.
pub const TLS_PROTOCOL: &[u8] = b"garou";

/// Whether `GAROU_PLAIN_WIRE` asks for no compression and, on loopback alone, no TLS.
pub fn is_wire_plain() -> bool {
    std::env::var_os("GAROU_PLAIN_WIRE").is_some_and(|value| !value.is_empty() && value != "0")
}

/// The start of the SHA-256 of a table's certificate, for people to compare.
pub fn fingerprint(digest: &[u8]) -> String {
    let groups =
        digest.as_chunks().0.iter().take(5).map(|[high, low]| format!("{high:02X}{low:02X}"));
    Vec::from_iter(groups).join("-")
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a struct whose fields are all optional on the wire.
macro_rules! message {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$doc])*
        #[derive(
            Clone, Debug, Default, PartialEq, Eq,
            serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(default)]
        pub struct $name {
            $(
                $(#[$field_doc])*
                #[serde(skip_serializing_if = "crate::is_default")]
                pub $field: $kind,
            )*
        }
    };
}
pub(crate) use message;
