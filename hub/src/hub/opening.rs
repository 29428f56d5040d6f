//! Laying a new table, and resuming an old one.

use super::credentials::Credentials;
use super::{Hub, Reach};
use crate::Error;
use crate::dice::Seed;
use crate::limits;
use crate::pack::{self, Pack, Prepared};
use crate::seats::{HouseRules, Screen, Seat};
use crate::store::{Sender, Standing, Store, Stored};
use crate::table::{Layer, SeatId, Table};
use crate::verb::{Draft, parse};
use crate::words::{name, words};
use rand::TryRng;
use std::path::Path;

/// How a new table is laid. A resumed one keeps its own.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub title: Option<String>,
    /// A built-in pack's name, or a file.
    pub pack: Option<String>,
    /// Makes the dice repeatable.
    pub seed: Option<u64>,
    pub no_gm: bool,
    /// No code is needed to sit down.
    pub open: bool,
}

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
    fn of_the_system() -> Self {
        Self(Box::new(|bytes| {
            rand::rngs::SysRng
                .try_fill_bytes(bytes)
                .expect("the operating system has a random generator")
        }))
    }

    fn bytes<const N: usize>(&mut self) -> [u8; N] {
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

/// Kept apart from the pack, which the rules read, and only to tell whether `--pack` has changed.
const STARTING_CARDS: &str = "starting cards";

/// What a hub reads from its file.
struct Kept {
    id: String,
    title: String,
    pack: String,
    seed: Option<u64>,
    door: Credentials,
    table: Table,
}

impl Kept {
    fn read(store: &Store) -> Stored<Self> {
        let (id, title, pack) = (store.about("id")?, store.about("title")?, store.about("pack")?);
        Ok(Self {
            id,
            title,
            pack,
            seed: store.about("seed")?,
            door: store.about("door")?,
            table: store.load()?,
        })
    }
}

fn unstorable(fault: crate::store::Fault) -> Error {
    Error::new(format!("The table could not be laid: {fault}."))
}

impl Hub {
    /// Resumes the table in a file, or makes it if the file is missing.
    pub fn open(file: &Path, options: &Options) -> Result<Self, Error> {
        Self::open_at(file, options, Entropy::of_the_system, crate::net::now())
    }

    pub(crate) fn open_at(
        file: &Path,
        options: &Options,
        entropy: impl Fn() -> Entropy,
        now: u64,
    ) -> Result<Self, Error> {
        let named = file.file_stem().map(|stem| stem.to_string_lossy().into_owned());
        let titled = Options { title: options.title.clone().or(named), ..options.clone() };
        let laid =
            if Store::exists(file) { None } else { Some(Self::lay(&titled, entropy(), now)?) };
        let (store, kept, provenance) =
            Store::open(file, laid.as_ref().map(|laid| &laid.store), Kept::read)?;
        let mut hub = Self::from_kept(store, kept, entropy())?;
        hub.is_resumed = laid.is_none();
        hub.remarks = laid.map_or_else(|| hub.differences(options), |laid| laid.remarks);
        hub.now = now;
        hub.own_up_to(&provenance, file);
        Ok(hub)
    }

    /// A table that is gone when the hub stops.
    pub fn in_memory(options: &Options) -> Result<Self, Error> {
        Self::lay(options, Entropy::of_the_system(), crate::net::now())
    }

    pub(crate) fn lay(options: &Options, mut entropy: Entropy, now: u64) -> Result<Self, Error> {
        let Prepared { pack, start, notes } =
            Prepared::load(options.pack.as_deref().unwrap_or(pack::DEFAULT))?;
        let title = parse::clean(options.title.as_deref().unwrap_or_default()).trim().to_owned();
        let title = if title.is_empty() { "Garou".to_owned() } else { title };
        if title.chars().count() > limits::TITLE_CHARS {
            return Err(Error::new(format!(
                "A title may have at most {} characters. Choose a shorter one.",
                limits::TITLE_CHARS
            )));
        }
        let door = Credentials {
            code: (!options.open).then(|| entropy.code()),
            key: entropy.credential(),
            ..Credentials::default()
        };
        let store = Store::in_memory().map_err(unstorable)?;
        let write = |entropy: &mut Entropy| {
            store.set_about("id", &entropy.credential())?;
            store.set_about("title", &title)?;
            store.set_about("pack", &pack.to_stored())?;
            store.set_about(STARTING_CARDS, &start.to_stored())?;
            store.set_about("seed", &options.seed)?;
            store.set_about("door", &door)
        };
        write(&mut entropy).map_err(unstorable)?;
        let mut hub = Self::resume(store, entropy)?;
        hub.now = now;

        let mut draft = Draft::default();
        let host = Seat {
            name: if options.no_gm { "Host" } else { "GM" }.into(),
            unclaimed: true,
            kicked: false,
        };
        draft.put(Layer::Table, SeatId::HOST, (), host);
        draft.put(Layer::Table, (), (), Screen { gm: (!options.no_gm).then_some(SeatId::HOST) });
        draft.put(Layer::Table, (), (), HouseRules { set: pack.rules.clone() });
        draft.announce(Layer::Table, "arrive", words!["The table is laid: ", name(title)]);
        let left_out = start.lay(&mut draft, pack.night.as_ref(), &hub.seed, !options.no_gm);
        // With no GM the host is a player, and a note may name a hidden card.
        hub.remarks = if options.no_gm { Vec::from_iter(left_out) } else { notes };
        match hub.enact(Sender { seat: SeatId::NOBODY, id: None }, Standing::Fixed, draft).is_some()
            && hub.settle()
        {
            true => Ok(hub),
            false => Err(Error::new("The table could not be laid: memory ran out.")),
        }
    }

    pub(crate) fn resume(store: Store, entropy: Entropy) -> Result<Self, Error> {
        let kept = Kept::read(&store).map_err(unstorable)?;
        Self::from_kept(store, kept, entropy)
    }

    fn from_kept(store: Store, kept: Kept, mut entropy: Entropy) -> Result<Self, Error> {
        Ok(Self {
            store,
            table: kept.table,
            pack: Pack::from_stored(&kept.pack)?,
            id: kept.id,
            title: kept.title,
            // Unseeded dice are never stored, so not even the file tells what comes next.
            seed: kept.seed.map_or_else(|| Seed(entropy.bytes()), Seed::repeatable),
            is_seeded: kept.seed.is_some(),
            is_resumed: false,
            remarks: Vec::new(),
            entropy,
            door: kept.door,
            keeping: Default::default(),
            long_answers: None,
            porch: Default::default(),
            reach: Reach::default(),
            connections: Default::default(),
            present: Vec::new(),
            public_cards: None,

            batch: Default::default(),
            outbox: Vec::new(),
            now: 0,
        })
    }

    fn differences(&self, options: &Options) -> Vec<String> {
        let is_kept = |Prepared { pack, start, .. }| {
            let cards = self.store.about::<String>(STARTING_CARDS);
            pack == self.pack && cards.is_ok_and(|cards| cards == start.to_stored())
        };
        let other_pack = |named: &String| !Prepared::load(named).is_ok_and(is_kept);
        let other_seed = |seed: u64| !self.is_seeded || Seed::repeatable(seed).0 != self.seed.0;
        let differences = [
            (
                options.title.as_ref().is_some_and(|title| title.trim() != self.title),
                format!("its own title, \"{}\"", self.title),
                "--title",
            ),
            (
                options.pack.as_ref().is_some_and(other_pack),
                format!("its own copy of the pack {}", self.pack.name),
                "--pack",
            ),
            (options.seed.is_some_and(other_seed), "its own dice".into(), "--seed"),
            (options.no_gm && self.table.public().gm().is_some(), "its GM".into(), "--no-gm"),
            (options.open && self.code().is_some(), "its code".into(), "--open"),
        ];
        let differing = differences.into_iter().filter(|(differs, ..)| *differs);
        differing
            .map(|(_, kept, flag)| {
                format!("A resumed table keeps {kept}, so {flag} was not applied.")
            })
            .collect()
    }

    /// What the host should be told about how the table opened.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    pub fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub(crate) fn id(&self) -> &str {
        &self.id
    }

    /// Opens the host's seat.
    pub fn key(&self) -> &str {
        &self.door.key
    }

    /// Admits a new seat. An open table has none.
    pub fn code(&self) -> Option<&str> {
        self.door.code.as_deref()
    }
}
