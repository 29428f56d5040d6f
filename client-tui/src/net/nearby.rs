//! Tables announced over mDNS.

use crate::{error::Error, words::safe};
use garou_protocol::SERVICE;
use mdns_sd::{Receiver, ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent};
use std::{
    collections::BTreeMap,
    net::{SocketAddr, SocketAddrV6},
    time::Duration,
};
use tokio::time::{Instant, timeout_at};

/// False when `GAROU_NO_MDNS` forbids announcing and browsing.
pub fn mdns_allowed() -> bool {
    std::env::var_os("GAROU_NO_MDNS").is_none_or(|value| value.is_empty() || value == "0")
}

/// A table on this network.
#[derive(Clone, Debug, PartialEq)]
pub struct NearbyTable {
    pub id: String,
    pub title: String,
    /// The title, and the start of the id when another table has the same title.
    pub label: String,
    /// Never empty. IPv4 comes first, as it is the easiest to type.
    pub addresses: Vec<SocketAddr>,
}

impl NearbyTable {
    /// What tells it from a table of the same title.
    pub(crate) fn full_label(&self) -> String {
        format!("{} #{}", self.title, self.id.chars().take(4).collect::<String>())
    }

    fn read(service: &ResolvedService) -> Option<Self> {
        let text = |key| Some(safe(service.get_property_val_str(key)?).into_owned());
        let socket = |address: &ScopedIp| match address {
            ScopedIp::V6(six) if six.addr().is_unicast_link_local() => {
                SocketAddrV6::new(*six.addr(), service.port, 0, six.scope_id().index).into()
            }
            other => SocketAddr::new(other.to_ip_addr(), service.port),
        };
        let mut addresses: Vec<SocketAddr> = service.addresses.iter().map(socket).collect();
        addresses.sort_by_key(|address| (address.ip().is_loopback(), *address));
        if addresses.is_empty() {
            return None;
        }
        let title = text("title")?;
        Some(Self { id: text("id")?, label: title.clone(), title, addresses })
    }
}

/// Listens for tables until it is dropped.
pub struct Browser {
    daemon: ServiceDaemon,
    events: Receiver<ServiceEvent>,
    by_instance: BTreeMap<String, NearbyTable>,
}

impl Browser {
    pub fn start() -> Result<Self, Error> {
        if !mdns_allowed() {
            return Err(Error::DiscoveryOff);
        }
        let daemon = ServiceDaemon::new()?;
        let events = daemon.browse(SERVICE)?;
        Ok(Self { daemon, events, by_instance: BTreeMap::new() })
    }

    /// Waits until the list changes. Nothing is lost if the wait is cancelled.
    pub async fn changed(&mut self) {
        loop {
            match self.events.recv_async().await {
                Ok(ServiceEvent::ServiceResolved(service)) => {
                    if let Some(table) = NearbyTable::read(&service) {
                        self.by_instance.insert(service.fullname, table);
                        return;
                    }
                }
                Ok(ServiceEvent::ServiceRemoved(_, instance)) => {
                    self.by_instance.remove(&instance);
                    return;
                }
                Ok(_) => {}
                Err(_) => std::future::pending().await,
            }
        }
    }

    /// Queries now. Left alone, the library waits twice as long before each query.
    pub fn ask_again(&mut self) {
        let _ = self.daemon.stop_browse(SERVICE);
        if let Ok(events) = self.daemon.browse(SERVICE) {
            self.events = events;
        }
    }

    pub async fn listen_until(&mut self, deadline: Instant) {
        while timeout_at(deadline, self.changed()).await.is_ok() {}
    }

    /// Sorted by title.
    pub fn tables(&self) -> Vec<NearbyTable> {
        told_apart(self.by_instance.values().cloned())
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.daemon.shutdown();
    }
}

pub(super) fn told_apart(heard: impl Iterator<Item = NearbyTable>) -> Vec<NearbyTable> {
    let mut by_title: BTreeMap<String, BTreeMap<String, NearbyTable>> = BTreeMap::new();
    for table in heard {
        let namesakes = by_title.entry(crate::words::folded(&table.title)).or_default();
        // A hub that was killed and restarted may still be remembered under its old instance.
        match namesakes.get_mut(&table.id) {
            Some(known) => known.addresses.extend(table.addresses),
            None => drop(namesakes.insert(table.id.clone(), table)),
        }
    }
    let mut tables = Vec::new();
    for namesakes in by_title.into_values() {
        let is_title_shared = namesakes.len() > 1;
        for mut table in namesakes.into_values() {
            if is_title_shared {
                table.label = table.full_label();
            }
            tables.push(table);
        }
    }
    tables
}

/// The tables that answer within `wait`. There are none when mDNS is forbidden.
pub async fn tables_nearby(wait: Duration) -> Result<Vec<NearbyTable>, Error> {
    if !mdns_allowed() {
        return Ok(Vec::new());
    }
    let mut browser = Browser::start()?;
    browser.listen_until(Instant::now() + wait).await;
    Ok(browser.tables())
}
