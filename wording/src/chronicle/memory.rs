//! What has been told, so that a night tells only what differs from the one before.

use garou_rules::model::{Band, CardId, Hours, Time};
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// It keeps a hash of each thing, since a campaign's story is not held whole.
#[derive(Default)]
pub struct Memory {
    last_night: HashSet<u64>,
    tonight: HashSet<u64>,
    for_good: HashSet<u64>,
    /// The human of each monster that has been unmasked so far.
    pub unmasked: HashMap<CardId, CardId>,
}

fn hashed(what: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(what)
}

impl Memory {
    /// Returns whether last night lacked it.
    pub fn note_tonight(&mut self, what: impl Hash) -> bool {
        let hash = hashed(what);
        self.tonight.insert(hash);
        !self.last_night.contains(&hash)
    }

    pub fn was_last_night(&self, what: impl Hash) -> bool {
        self.last_night.contains(&hashed(what))
    }

    /// Returns whether it is the first time.
    pub fn note_for_good(&mut self, what: impl Hash) -> bool {
        self.for_good.insert(hashed(what))
    }

    pub fn start_over(&mut self) {
        self.last_night = std::mem::take(&mut self.tonight);
    }
}

/// How far one night has been told.
#[derive(Default)]
pub struct Tonight {
    pub number: u32,
    pub is_final: bool,
    /// Its chapter has a heading.
    pub is_open: bool,
    /// Its toll has been told.
    pub is_closed: bool,
    /// Something has been told that last night lacked.
    pub has_differed: bool,
    /// Something has been left out since the last words, because last night had it too.
    pub has_repeated: bool,
    pub clock: Time,
    pub last_stamp: Time,
    pub last_place: Option<CardId>,
    /// Who went with each walker last.
    pub company: HashMap<CardId, Vec<CardId>>,
    /// Of the last roll, which a trait may change.
    pub last_band: Band,
    /// The events that have begun, by their card, time and words.
    pub begun: HashSet<(CardId, Time, String)>,
    /// Who has been attacked, and when. An attack comes up again as an event on its victim.
    pub attacked: HashSet<(CardId, Time)>,
    /// The times of the events that this chapter has told.
    pub eventful: HashSet<Time>,
    /// Whom the attack that was met at each place would kill.
    pub at_risk: HashMap<Option<CardId>, Vec<CardId>>,
    /// Those whose deaths this chapter has told.
    pub dead: HashSet<CardId>,
    /// Those whose rescues it has told.
    pub saved: HashSet<CardId>,
}

impl Tonight {
    pub fn new(number: u32, hours: Option<&Hours>) -> Self {
        let nightfall = hours.map(|hours| hours.nightfall).unwrap_or_default();
        Self { number, clock: nightfall, last_stamp: nightfall, ..Self::default() }
    }
}
