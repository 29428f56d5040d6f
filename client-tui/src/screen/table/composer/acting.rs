//! Which PC the lines are for.

use crate::screen::key::stepped;
use garou_protocol::{PcStatus, Status};

#[derive(Default)]
pub struct Acting {
    /// The card of the PC being played, when it is not the seat's first.
    pub card: Option<String>,
}

impl Acting {
    /// Who can be played, in order. `None` is the seat itself.
    pub fn playable(status: &Status) -> Vec<Option<String>> {
        let own = status.pcs.iter().find(|pc| pc.mine).map(|pc| &pc.card);
        let others = status.pcs.iter().filter(|pc| pc.playable && Some(&pc.card) != own);
        std::iter::once(None).chain(others.map(|pc| Some(pc.card.clone()))).collect()
    }

    /// The PC whose traits are in sight.
    pub fn pc<'a>(&self, status: &'a Status) -> Option<&'a PcStatus> {
        match &self.card {
            Some(card) => status.pcs.iter().find(|pc| pc.card == *card),
            None => status.pcs.iter().find(|pc| pc.mine),
        }
    }

    /// To send with an act. The seat's own first PC needs no naming.
    pub fn name(&self, status: &Status) -> Option<String> {
        self.card.as_ref()?;
        Some(self.pc(status)?.name.clone())
    }

    pub fn take_next(&mut self, status: &Status) {
        let playable = Self::playable(status);
        let current = playable.iter().position(|card| *card == self.card);
        let next = stepped(current, 1, playable.len());
        self.card = next.and_then(|index| playable[index].clone());
    }

    pub fn drop_if_unplayable(&mut self, status: &Status) {
        self.card.take_if(|card| !status.pcs.iter().any(|pc| pc.card == *card && pc.playable));
    }
}
