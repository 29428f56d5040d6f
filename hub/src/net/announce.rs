//! The table's mDNS announcement. It carries the id, title and protocol version, and never a code.

use garou_protocol::{SERVICE, VERSION};
use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};
use std::net::SocketAddr;
use std::time::Duration;

/// A DNS label holds 63 bytes, and a TXT entry 255 with its key.
const LABEL_TITLE_BYTES: usize = 48;
const TXT_TITLE_BYTES: usize = 255 - "title=".len();

/// The table's own name under `.local`.
pub fn host_name(id: &str) -> String {
    format!("garou-{}.local", id.get(..8).unwrap_or(id))
}

/// Withdrawn when it is dropped.
pub struct Announcement {
    daemon: ServiceDaemon,
    name: String,
}

impl Announcement {
    /// A table that cannot be announced can still be joined by its address.
    pub fn start(id: &str, title: &str, address: SocketAddr) -> Option<Self> {
        let cut = |most: usize| &title[..title.floor_char_boundary(most)];
        let short_id = id.get(..8).unwrap_or(id);
        let instance = format!("{} {short_id}", cut(LABEL_TITLE_BYTES).replace(['.', '\\'], " "));
        let host = host_name(id) + ".";
        let version = VERSION.to_string();
        let properties = [("id", id), ("title", cut(TXT_TITLE_BYTES)), ("protocol", &version)];
        let describe = |addresses: &str| {
            ServiceInfo::new(SERVICE, &instance, &host, addresses, address.port(), &properties[..])
                .ok()
        };
        let mut service = if address.ip().is_unspecified() {
            describe("")?.enable_addr_auto()
        } else {
            describe(&address.ip().to_string())?
        };
        if address.is_ipv4() {
            service.set_interfaces(vec![IfKind::IPv4]);
        }
        // The names hold the table's random id, so probing for a clash would only delay it.
        service.set_requires_probe(false);
        let announcement =
            Self { daemon: ServiceDaemon::new().ok()?, name: service.get_fullname().to_owned() };
        let _ = announcement.daemon.disable_interface(vec![IfKind::LoopbackV4, IfKind::LoopbackV6]);
        announcement.daemon.register(service).ok().map(|()| announcement)
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        const PATIENCE: Duration = Duration::from_secs(1);
        let _ =
            self.daemon.unregister(&self.name).map(|withdrawn| withdrawn.recv_timeout(PATIENCE));
        let _ = self.daemon.shutdown().map(|stopped| stopped.recv_timeout(PATIENCE));
    }
}
