//! Where the hub can be reached.

use std::net::{IpAddr, SocketAddr};

/// Where the hub listens. The addresses are asked for afresh, since interfaces come and go.
pub struct Reach {
    pub announced: bool,
    /// It listens on every interface, so its own machine can reach it whatever the network does.
    pub has_loopback: bool,
    /// It listens where another machine could connect.
    pub is_on_a_network: bool,
    /// This machine's addresses when it began to listen.
    pub own: Vec<IpAddr>,
    /// Of the certificate, if it speaks TLS.
    pub fingerprint: Option<String>,
    pub addresses: Box<dyn Fn() -> Vec<SocketAddr> + Send>,
}

impl Default for Reach {
    fn default() -> Self {
        Self {
            announced: false,
            has_loopback: false,
            is_on_a_network: false,
            own: Vec::new(),
            fingerprint: None,
            addresses: Box::new(Vec::new),
        }
    }
}
