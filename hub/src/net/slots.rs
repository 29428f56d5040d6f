//! Who holds the hub's connections. One machine may take them all, but only until another needs one.

use crate::limits;
use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Weak};
use tokio::sync::watch;

/// Given up when it is dropped.
pub struct ConnectionSlot(watch::Sender<bool>);

impl ConnectionSlot {
    pub async fn displaced(&self) {
        let _ = self.0.subscribe().wait_for(|is_displaced| *is_displaced).await;
    }
}

/// Each address's slots, oldest first.
#[derive(Default)]
pub struct Slots(BTreeMap<IpAddr, Vec<Weak<ConnectionSlot>>>);

impl Slots {
    /// When all are taken, the address with the most slots loses its newest, if it would still have
    /// no fewer than the newcomer's.
    pub fn enter(&mut self, address: IpAddr) -> Option<Arc<ConnectionSlot>> {
        self.0.retain(|_, slots| {
            slots.retain(|slot| slot.strong_count() > 0);
            !slots.is_empty()
        });
        if self.0.values().map(Vec::len).sum::<usize>() >= limits::CONNECTIONS {
            let own = self.0.get(&address).map_or(0, Vec::len);
            let greediest = self.0.values_mut().max_by_key(|slots| slots.len());
            let newest = greediest.filter(|slots| slots.len() > own + 1)?.pop()?;
            if let Some(slot) = newest.upgrade() {
                slot.0.send_replace(true);
            }
        }
        let slot = Arc::new(ConnectionSlot(watch::Sender::new(false)));
        self.0.entry(address).or_default().push(Arc::downgrade(&slot));
        Some(slot)
    }
}
