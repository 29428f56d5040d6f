//! Randomness: for credentials, codes and unseeded dice.

use rand::TryRng;

type Fill = dyn FnMut(&mut [u8]) + Send;

/// Where credentials and unseeded dice come from. Only trials use anything but the system's.
pub struct Entropy(pub Box<Fill>);

/// Easy to say across a room, and hard to mishear.
const CODE_WORDS: [&str; 48] = [
    "BARN", "BELL", "BIRD", "BOAT", "BONE", "CAKE", "CART", "CAVE", "CLAW", "COAT", "CORN", "CROW",
    "DAWN", "DOOR", "DRUM", "DUSK", "FANG", "FARM", "FERN", "FIRE", "FISH", "FROG", "GATE", "GOLD",
    "HAWK", "HILL", "HOWL", "IRON", "KING", "LAMP", "LEAF", "MILK", "MINT", "MOON", "MOTH", "NEST",
    "PATH", "PLUM", "POND", "ROPE", "SALT", "SHIP", "SNOW", "STAR", "TREE", "VINE", "WIND", "WOOL",
];

impl Entropy {
    pub(super) fn of_the_system() -> Self {
        Self(Box::new(|bytes| {
            rand::rngs::SysRng
                .try_fill_bytes(bytes)
                .expect("the operating system has a random generator")
        }))
    }

    pub(super) fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        (self.0)(&mut bytes);
        bytes
    }

    pub(super) fn credential(&mut self) -> String {
        format!("{:032x}", u128::from_le_bytes(self.bytes()))
    }

    pub(super) fn code(&mut self) -> String {
        let number = u64::from_le_bytes(self.bytes());
        format!("{}-{}", CODE_WORDS[(number / 900) as usize % CODE_WORDS.len()], 100 + number % 900)
    }
}
