//! Which PC the lines are for.

use crate::screen::key::stepped;
use garou_protocol::{PcStatus, Status};

/// The card of the PC being played, when it is not the seat's first.
#[derive(Default)]
pub struct Acting(pub Option<String>);

impl Acting {
    /// Who can be played, in order. `None` is the seat itself.
    pub fn playable(status: &Status) -> Vec<Option<String>> {
        let own = status.pcs.iter().find(|pc| pc.mine).map(|pc| &pc.card);
        let others = status.pcs.iter().filter(|pc| pc.playable && Some(&pc.card) != own);
        std::iter::once(None).chain(others.map(|pc| Some(pc.card.clone()))).collect()
    }

    /// The PC whose traits are in sight.
    pub fn pc<'a>(&self, status: &'a Status) -> Option<&'a PcStatus> {
        status.pcs.iter().find(|pc| self.0.as_ref().map_or(pc.mine, |card| pc.card == *card))
    }

    pub fn name(&self, status: &Status) -> Option<String> {
        self.0.as_ref().and(self.pc(status)).map(|pc| pc.name.clone())
    }

    pub fn take_next(&mut self, status: &Status) {
        let all = Self::playable(status);
        let next = stepped(all.iter().position(|card| *card == self.0), 1, all.len());
        self.0 = next.and_then(|index| all[index].clone());
    }

    pub fn drop_if_unplayable(&mut self, status: &Status) {
        self.0.take_if(|card| !status.pcs.iter().any(|pc| pc.card == *card && pc.playable));
    }
}
