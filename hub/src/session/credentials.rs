//! The code, the key and the tokens. They are kept apart from the table's records, so that no rule
//! or view can reach them.

use crate::limits;
use crate::session::identity::Identity;
use garou_play::view::pending::Settled;
use garou_rules::model::SeatId;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use subtle::ConstantTimeEq;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Credentials {
    pub code: Option<String>,
    pub key: String,
    /// That of each seat's newest device.
    pub tokens: BTreeMap<SeatId, String>,
    /// Devices that kept their seat when another was admitted to it, oldest first.
    pub earlier: Vec<EarlierDevice>,
    /// How long the public log was when each seat last left.
    pub seen: BTreeMap<SeatId, u64>,
    /// The seat whose view the GM has borrowed. A restart must not put the secrets back on show.
    pub viewing: Option<SeatId>,
    /// What each seat has put away, of the things that waited for it.
    pub settled: BTreeMap<SeatId, Settled>,
    pub identity: Option<Identity>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct EarlierDevice {
    pub seat: SeatId,
    pub token: String,
    /// It has heard that the seat is open somewhere else too.
    pub is_told: bool,
}

/// Codes and keys are read aloud, so case, spaces and dashes do not count.
pub fn matches(offered: &str, real: &str) -> bool {
    let bare = |text: &str| {
        let kept = text.bytes().filter(u8::is_ascii_alphanumeric).take(2 * real.len());
        kept.map(|byte| byte.to_ascii_lowercase()).collect::<Vec<u8>>()
    };
    bare(offered).ct_eq(&bare(real)).into()
}

impl Credentials {
    /// The seat that a token opens, and the token as it was given out.
    pub fn holder_of(&self, offered: &str) -> Option<(SeatId, String)> {
        let offered: String = offered.chars().filter(char::is_ascii_alphanumeric).collect();
        let earlier = self.earlier.iter().map(|device| (&device.seat, &device.token));
        let mut devices = self.tokens.iter().chain(earlier);
        devices.find(|(_, real)| matches(&offered, real)).map(|(seat, real)| (*seat, real.clone()))
    }

    /// `connected` are the tokens of the devices that can be told at once.
    pub fn add_device(&mut self, seat: SeatId, token: String, connected: &[String]) {
        let before = self.tokens.insert(seat, token);
        self.earlier.extend(before.map(|token| EarlierDevice { seat, token, is_told: false }));
        let mut kept = 1 + self.earlier.iter().filter(|device| device.seat == seat).count();
        self.earlier.retain_mut(|device| {
            if device.seat != seat {
                return true;
            }
            device.is_told = connected.contains(&device.token);
            kept -= 1;
            kept < limits::DEVICES
        });
    }

    pub fn sign_out(&mut self, seat: SeatId) {
        self.tokens.remove(&seat);
        self.earlier.retain(|device| device.seat != seat);
    }

    /// Gives a seat the devices that it has in a later copy of the table.
    pub fn follow(&mut self, later: &Self, seat: SeatId) {
        self.sign_out(seat);
        self.tokens.extend(later.tokens.get(&seat).map(|token| (seat, token.clone())));
        self.earlier.extend(later.earlier.iter().filter(|device| device.seat == seat).cloned());
    }
}
