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

#[derive(Clone, Copy)]
pub enum CodeLength {
    /// A word and a number.
    Short,
    /// Three words and a number, for a table whose code is being guessed at.
    Long,
}

impl CodeLength {
    pub fn of(code: &str) -> Self {
        if code.matches('-').count() > 1 { Self::Long } else { Self::Short }
    }
}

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

    pub(super) fn code(&mut self, length: CodeLength) -> String {
        let mut number = u64::from_le_bytes(self.bytes());
        let mut code = (100 + number % 900).to_string();
        number /= 900;
        let words = match length {
            CodeLength::Short => 1,
            CodeLength::Long => 3,
        };
        let choices = CODE_WORDS.len() as u64;
        for _ in 0..words {
            code = format!("{}-{code}", CODE_WORDS[(number % choices) as usize]);
            number /= choices;
        }
        code
    }
}
