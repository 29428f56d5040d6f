//! Who holds the hub's connections. One machine may take them all, but only until another needs one.

use crate::limits;
use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Weak};
use tokio::sync::watch;

/// Given up when it is dropped.
pub struct Place(watch::Sender<bool>);

impl Place {
    pub async fn displaced(&self) {
        let _ = self.0.subscribe().wait_for(|is_displaced| *is_displaced).await;
    }
}

/// Each address's places, oldest first.
#[derive(Default)]
pub struct Room(BTreeMap<IpAddr, Vec<Weak<Place>>>);

impl Room {
    /// In a full room, the address with the most places loses its newest, if it would still have
    /// no fewer than the newcomer's.
    pub fn enter(&mut self, address: IpAddr) -> Option<Arc<Place>> {
        self.0.retain(|_, places| {
            places.retain(|place| place.strong_count() > 0);
            !places.is_empty()
        });
        if self.0.values().map(Vec::len).sum::<usize>() >= limits::CONNECTIONS {
            let own = self.0.get(&address).map_or(0, Vec::len);
            let greediest = self.0.values_mut().max_by_key(|places| places.len());
            let newest = greediest.filter(|places| places.len() > own + 1)?.pop()?;
            newest.upgrade().map(|place| place.0.send_replace(true));
        }
        let place = Arc::new(Place(watch::Sender::new(false)));
        self.0.entry(address).or_default().push(Arc::downgrade(&place));
        Some(place)
    }
}
