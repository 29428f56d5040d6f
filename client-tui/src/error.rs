//! Why a client had to stop.

use garou_protocol::VERSION;
use std::{io, net::SocketAddr};

/// What to try when no table is found.
pub const ADVICE: &str = "Check that the host is running and on the same Wi-Fi. A guest network, \
    a VPN or a firewall can hide a table: then join by the address on the host's screen.";
const BY_ADDRESS: &str = "Join by the address on the host's screen.";

/// Each message names the cause and the way out.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Garou cannot look for tables: GAROU_NO_MDNS is set. {BY_ADDRESS}")]
    DiscoveryOff,
    #[error("Garou cannot look for tables: {0}. {BY_ADDRESS}")]
    Discovery(#[from] mdns_sd::Error),
    #[error("No table was found nearby. {ADVICE}")]
    NoneNearby,
    #[error("No table is called \"{title}\". Nearby: {}.", nearby.join(", "))]
    UnknownTitle { title: String, nearby: Vec<String> },
    #[error("Several tables match: {}. Join one by that name or address.", listed(.0))]
    SeveralTables(Vec<(String, SocketAddr)>),
    #[error("No computer is called \"{host}\". Use the address on the host's screen.")]
    UnknownHost { host: String },
    #[error("No table answers at {address} ({}). {}", source.kind(), remedy(source))]
    NoAnswer { address: SocketAddr, source: io::Error },
    #[error(
        "Something is at {0}, but it did not answer as a Garou table. Check the address and port."
    )]
    NotATable(SocketAddr),
    #[error("Another table is at {0} now. Look for yours again.")]
    AnotherTable(SocketAddr),
    #[error(
        "The hub at {0} cannot prove that it is your table, so it was told nothing. It may be an impostor. If it is \
         the host's, join with --fingerprint and what their \"invite\" shows."
    )]
    Unproved(SocketAddr),
    #[error(
        "The hub at {0} has another fingerprint, so it was told nothing. Check yours against what \
         the host's \"invite\" shows. If they agree, it is an impostor."
    )]
    OtherFingerprint(SocketAddr),
    #[error(
        "That is not this table's key, so the hub at {0} was told nothing. Check the key and the \
         address: if both are right, it is an impostor. Players use the code instead."
    )]
    OtherKey(SocketAddr),
    #[error("The hub at {0} is an older Garou, so it was told nothing. Ask the host to update it.")]
    OlderHub(SocketAddr),
    #[error(
        "That code is another table's, and the hub at {0} cannot prove that it is your table, so it \
         was told nothing. Check the code. If it is the one on the host's screen, join with \
         --fingerprint and what their \"invite\" shows."
    )]
    AnothersCode(SocketAddr),
    #[error(
        "Something is at {0}, but it did not answer as a Garou table, over a private link. Check \
         the address and port. If the host has an older Garou, they must update it."
    )]
    NoPrivateLink(SocketAddr),
    #[error(
        "That table speaks protocol {theirs}, and this Garou speaks {VERSION}. Update the older \
         one, or open http://{address} in a browser."
    )]
    OtherProtocol { address: SocketAddr, theirs: u32 },
    #[error("The table has stopped. Host it again to go on.")]
    Stopped,
    #[error("The table went away before it gave you a seat. Try again.")]
    DroppedBeforeSeat,
    #[error(
        "The table is out of reach, and {unanswered} of your lines had no answer. \
         When it is back, \"log\" shows which were played."
    )]
    OutOfReach { unanswered: usize },
    /// In the hub's own words.
    #[error("{text}")]
    TurnedAway { text: String },
    #[error("{text} Give it with {flag}.")]
    NeedsFlag { text: String, flag: &'static str },
    #[error(
        "The table no longer knows your seat, and may have gone back to an earlier copy. \
         Join it again, with its code."
    )]
    UnknownSeat,
    #[error("You left before you had a seat.")]
    LeftBeforeSeat,
    #[error("This computer could not forget the seat: {0}. Ask the host to kick it.")]
    NotForgotten(#[source] io::Error),
    #[error("Garou has no folder to keep its files in. Set GAROU_HOME to one.")]
    NoHome,
    #[error("The terminal cannot be used: {0}")]
    Terminal(#[from] io::Error),
}

impl Error {
    /// A hub answered, and was not trusted.
    pub(crate) fn is_distrust(&self) -> bool {
        matches!(
            self,
            Self::Unproved(_)
                | Self::OtherFingerprint(_)
                | Self::OtherKey(_)
                | Self::OlderHub(_)
                | Self::AnothersCode(_)
        )
    }
}

fn listed(tables: &[(String, SocketAddr)]) -> String {
    let each = tables.iter().map(|(label, address)| format!("\"{label}\" at {address}"));
    each.collect::<Vec<_>>().join(", ")
}

fn remedy(cause: &io::Error) -> &'static str {
    match cause.kind() {
        io::ErrorKind::ConnectionRefused => {
            "Check that the host is running, and the address and port on its screen."
        }
        _ => {
            "Check that you are on the host's Wi-Fi, with no VPN, and that its firewall lets Garou in."
        }
    }
}
