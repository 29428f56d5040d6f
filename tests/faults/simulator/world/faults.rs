//! What goes wrong with links, disks, files and the hub itself.

use super::{BRUNO, SPARE, World};
use crate::simulator::disk::DiskFault;
use crate::simulator::mishaps;
use garou_hub::trial::Event;
use rand::RngExt;
use std::time::Duration;

impl World {
    fn strikes(&mut self, chance: f64) -> bool {
        self.rng.random_bool(chance * self.weather)
    }

    pub(super) fn strike(&mut self) {
        self.strike_the_links();
        if self.disk_fault.is_none() && self.strikes(0.02) {
            let fault = DiskFault::random(&mut self.rng, !self.hubs.has_twin());
            self.hubs.tamper(&fault.begin);
            self.disk_fault = Some((fault, self.within(1)));
        }
        if self.strikes(0.004) {
            self.kill_the_hub();
        }
        if self.now >= self.hub_is_back_at && self.strikes(0.02) {
            let wanted = &self.laptops[if self.rng.random() { SPARE } else { BRUNO }];
            let events = self.stranger.knock(&wanted.client.hello().name, self.hubs.real().code());
            self.step(events);
        }
        if self.disk_fault.is_none() {
            self.strike_the_file();
        }
    }

    fn strike_the_links(&mut self) {
        for id in self.links.keys().copied().collect::<Vec<_>>() {
            if self.strikes(0.008) {
                let until = self.within(8);
                let ways = self.rng.random_range(0..3);
                let link = self.links.get_mut(&id).unwrap();
                if ways != 0 {
                    link.to_hub.stalled_until = until;
                }
                if ways != 1 {
                    link.to_client.stalled_until = until;
                }
                self.count("links stalled");
            }
            let link = &self.links[&id];
            if self.laptops[link.laptop].link == Some(id) && self.strikes(0.003) {
                self.hang_up(self.links[&id].laptop);
                self.count("links cut");
            }
        }
    }

    fn strike_the_file(&mut self) {
        let Some(file) = self.hubs.file() else { return };
        if self.now >= self.hub_is_back_at && self.strikes(0.015) {
            let mishap = mishaps::disturb(&file, &mut self.rng);
            self.count(mishap);
            self.step(Vec::new());
        } else if self.strikes(0.004) {
            self.restore_a_backup();
        }
    }

    /// Nothing is under way, so each client has either heard an answer or will ask again.
    fn restore_a_backup(&mut self) {
        self.count("backups restored");
        self.now += Duration::from_secs(60);
        self.hubs.go_back(self.rng.random(), self.seconds());
        self.stranger.table_went_back();
        self.gone.extend(self.books.went_back(self.hubs.real()));
        for link in self.links.values_mut() {
            link.to_client.waiting.clear();
            link.close_at_hub();
        }
    }

    /// What the hub has committed and not yet sent is lost with it, as may be the news of its death.
    pub(super) fn kill_the_hub(&mut self) {
        self.count("restarts");
        self.hubs.restart(self.rng.random(), self.seconds());
        // A real file is opened afresh, with no fault.
        if self.hubs.file().is_some() {
            self.disk_fault = None;
        }
        self.hub_is_back_at = self.within(3);
        for link in self.links.values_mut() {
            let sent = self.rng.random_range(0..=link.to_client.waiting.len());
            link.to_client.waiting.truncate(sent);
            link.close_at_hub();
            if self.rng.random_bool(0.3) {
                link.to_client.waiting.pop_back();
            }
        }
    }

    /// What the client had sent may still arrive, long after it has come back on another link.
    pub(super) fn hang_up(&mut self, laptop: usize) {
        let late = self.within(5);
        let redials_at = self.within(1);
        let laptop = &mut self.laptops[laptop];
        laptop.client.link_down();
        laptop.redials_at = redials_at;
        let Some(id) = laptop.link.take() else { return };
        let link = self.links.get_mut(&id).unwrap();
        if self.rng.random() {
            link.to_hub.waiting.truncate(self.rng.random_range(0..=link.to_hub.waiting.len()));
            link.to_hub.stalled_until = link.to_hub.stalled_until.max(late);
        }
        if link.is_open_at_hub {
            link.to_hub.waiting.push_back(Event::Closed(id));
        }
    }
}
