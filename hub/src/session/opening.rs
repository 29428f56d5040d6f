//! Laying a new table, and resuming an old one.

use crate::error::Failure;
use crate::session::Hub;
use crate::session::acts::Acts;
use crate::session::admission::Admission;
use crate::session::credentials::Credentials;
use crate::session::entropy::{CodeLength, Entropy};
use crate::session::going_back::own_up_to;
use crate::session::identity::Identity;
use crate::session::ledger::{CREDENTIALS, Enactment, Ledger};
use crate::session::room::{Room, Setup};
use crate::store::{Fault, Store, Stored};
use crate::{Error, clock, limits};
use garou_packs::pack_file::{DEFAULT, NEW_TOWN, Prepared, StoredPack, StoredStart};
use garou_play::entry::LogEntry;
use garou_play::happening::{Mention, hub::HubHappening};
use garou_play::language::parse;
use garou_rules::dice::Seed;
use garou_rules::model::CardId;
use garou_rules::model::Layer;
use garou_rules::pack::Pack;
use garou_rules::pack::start::Start;
use garou_rules::queries::{HardNightQueries, SeatQueries};
use garou_rules::setup::{Laid, lay_the_table};
use garou_rules::table::{Reader, Sight, Table};
use std::path::{Path, PathBuf};

/// How a new table is laid. A resumed one keeps its own.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub title: Option<String>,
    /// A built-in pack's name, or a file.
    pub pack: Option<String>,
    /// Makes the dice repeatable.
    pub seed: Option<u64>,
    pub no_gm: bool,
    /// No code is needed to sit down. It holds for this run alone, on a resumed table too.
    pub open: bool,
    /// Notes that are given as the pack hide only what they mark secret.
    pub public: bool,
    /// Nobody else can join, so notes hide only what they mark secret.
    pub solo: bool,
}

impl Options {
    fn prepared(&self) -> Result<Prepared, Error> {
        let named = self.pack.as_deref().unwrap_or(DEFAULT);
        Ok(Prepared::of_pack_or_notes(named, self.seed, self.public || self.solo)?)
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
    credentials: Credentials,
    table: Table,
}

impl Kept {
    fn read(store: &Store) -> Stored<Self> {
        let id = store.about("id")?;
        let title = store.about("title")?;
        let pack = store.about("pack")?;
        Ok(Self {
            id,
            title,
            pack,
            seed: store.about("seed")?,
            credentials: store.about(CREDENTIALS)?,
            table: store.load()?,
        })
    }
}

fn unstorable(fault: Fault) -> Error {
    Failure::Unlaid(fault.into()).error()
}

/// The first entries of a table's log. `reader` holds the table as it is laid.
fn opening_entries(
    reader: Reader,
    title: &str,
    start: &Start,
    laid: Laid,
) -> Vec<(Layer, LogEntry)> {
    let laying = LogEntry::arrival(HubHappening::TableLaid { title: title.into() });
    let mut entries = vec![(Layer::Table, laying)];
    let mut remark =
        |layer, what: HubHappening| entries.push((layer, LogEntry::announcing("aside", what)));
    let mention = |card: CardId| Mention::of(reader, card);

    for paragraph in start.opening.iter().cloned() {
        remark(Layer::Table, HubHappening::PackTold { paragraph });
    }
    if reader.gm().is_some() {
        for paragraph in start.briefing.iter().cloned() {
            remark(Layer::Screen, HubHappening::PackTold { paragraph });
        }
    }
    for (monster, person) in laid.chosen {
        let chosen =
            HubHappening::IdentityChosen { monster: mention(monster), person: mention(person) };
        remark(Layer::Screen, chosen);
    }
    for alike in laid.dealt.chunk_by(|(_, people), (_, others)| people == others) {
        let (_, people) = &alike[0];
        let dealt = HubHappening::IdentitiesDealt {
            monsters: alike.iter().map(|(monster, _)| mention(*monster)).collect(),
            people: people.iter().copied().map(mention).collect(),
            are_named_at_once: reader.is_hard_night(),
        };
        remark(Layer::Table, dealt);
    }
    entries
}

impl Hub {
    /// Resumes the table in a file, or makes it if the file is missing.
    pub fn open(file: &Path, options: &Options) -> Result<Self, Error> {
        Self::open_at(file, options, Entropy::of_the_system, clock::now())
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
            Store::open(file, laid.as_ref().map(|laid| &laid.room.ledger.store), Kept::read)?;
        let mut hub = Self::from_kept(store, kept, entropy())?;
        hub.room.setup.is_resumed = laid.is_none();
        hub.room.setup.is_solo = options.solo;
        hub.room.setup.remarks =
            laid.map_or_else(|| hub.differences(options), |laid| laid.room.setup.remarks);
        hub.room.now = now;
        own_up_to(&mut hub.room, &provenance, file);
        hub.set_open(options.open);
        hub.room.ensure_identity();
        Ok(hub)
    }

    /// A table that is gone when the hub stops.
    pub fn in_memory(options: &Options) -> Result<Self, Error> {
        Self::lay(options, Entropy::of_the_system(), clock::now())
    }

    pub(crate) fn lay(options: &Options, mut entropy: Entropy, now: u64) -> Result<Self, Error> {
        let Prepared { pack, start, notes } = options.prepared()?;
        let title = parse::clean(options.title.as_deref().unwrap_or_default()).trim().to_owned();
        let title = if title.is_empty() { "Garou".to_owned() } else { title };
        if title.chars().count() > limits::TITLE_CHARS {
            return Err(Failure::TitleTooLong.error());
        }
        let credentials = Credentials {
            code: (!options.open).then(|| entropy.code(CodeLength::Short)),
            key: entropy.credential(),
            identity: Identity::new(),
            ..Credentials::default()
        };
        let store = Store::in_memory().map_err(unstorable)?;
        let write = |entropy: &mut Entropy| {
            store.set_about("id", &entropy.credential())?;
            store.set_about("title", &title)?;
            store.set_about("pack", &pack.to_stored())?;
            store.set_about(STARTING_CARDS, &start.to_stored())?;
            store.set_about("seed", &options.seed)?;
            store.set_about(CREDENTIALS, &credentials)
        };
        write(&mut entropy).map_err(unstorable)?;
        let mut hub = Self::resume(store, entropy)?;
        hub.room.now = now;
        let (draft, laid) = lay_the_table(&pack, &start, &hub.room.setup.seed, !options.no_gm);
        let mut preview = Table::default();
        preview.apply(draft.clone());
        let entries = opening_entries(preview.reader(Sight::SCREEN), &title, &start, laid);
        // With no GM the host is a player, and a note may name a hidden card.
        let left_out = "With no GM, the briefing is left out and the pack's secrets are sealed.";
        let left_out = Vec::from_iter(
            (!start.briefing.is_empty() && !pack.is_hard()).then(|| left_out.into()),
        );
        let is_the_hosts_own = !options.no_gm || !start.unmarked.is_empty();
        hub.room.setup.remarks = if is_the_hosts_own { notes } else { left_out };
        hub.room.setup.is_solo = options.solo;
        match hub.room.enact_own(Enactment { draft, entries, ..Enactment::default() }) {
            true => Ok(hub),
            false => Err(Failure::Unlaid("memory ran out".into()).error()),
        }
    }

    pub(crate) fn resume(store: Store, entropy: Entropy) -> Result<Self, Error> {
        let kept = Kept::read(&store).map_err(unstorable)?;
        Self::from_kept(store, kept, entropy)
    }

    fn from_kept(store: Store, kept: Kept, mut entropy: Entropy) -> Result<Self, Error> {
        let setup = Setup {
            pack: Pack::from_stored(&kept.pack)?.into(),
            id: kept.id,
            title: kept.title,
            // Unseeded dice are never stored, so not even the file tells what comes next.
            seed: kept.seed.map_or_else(|| Seed(entropy.bytes()), Seed::repeatable),
            is_seeded: kept.seed.is_some(),
            is_resumed: false,
            is_solo: false,
            remarks: Vec::new(),
            reach: super::Reach::default(),
        };
        let room = Room::new(setup, Ledger::new(store, kept.table, kept.credentials));
        Ok(Self { room, admission: Admission::new(entropy), acts: Acts::default() })
    }

    fn differences(&self, options: &Options) -> Vec<String> {
        let is_kept = |Prepared { pack, start, .. }| {
            let cards = self.room.ledger.store.about::<String>(STARTING_CARDS);
            pack == *self.room.setup.pack && cards.is_ok_and(|cards| cards == start.to_stored())
        };
        let other_pack = |named: &String| match &**named {
            NEW_TOWN => !self.room.setup.pack.is_hard(),
            _ => !options.prepared().is_ok_and(is_kept),
        };
        let other_seed = |seed: u64| {
            !self.room.setup.is_seeded || Seed::repeatable(seed).0 != self.room.setup.seed.0
        };
        let differences = [
            (
                options.title.as_ref().is_some_and(|title| title.trim() != self.room.setup.title),
                format!("its own title, \"{}\"", self.room.setup.title),
                "--title",
            ),
            (
                options.pack.as_ref().is_some_and(other_pack),
                format!("its own copy of the pack {}", self.room.setup.pack.name),
                "--pack",
            ),
            (options.seed.is_some_and(other_seed), "its own dice".into(), "--seed"),
            (
                options.no_gm && self.room.ledger.table.public().gm().is_some(),
                "its GM".into(),
                "--no-gm",
            ),
        ];
        let differing = differences.into_iter().filter(|(differs, ..)| *differs);
        differing
            .map(|(_, kept, flag)| {
                format!("A resumed table keeps {kept}, so {flag} was not applied.")
            })
            .collect()
    }

    /// Also keeps a backup of each of the table's last evenings, in a folder of its own within this one.
    pub fn keep_evenings_in(&mut self, folder: PathBuf) {
        self.room.ledger.store.keep_evenings_in(&folder);
        self.room.file_watch.evenings_folder = Some(folder);
    }

    /// What the host should be told about how the table opened.
    pub fn remarks(&self) -> &[String] {
        &self.room.setup.remarks
    }

    pub fn is_resumed(&self) -> bool {
        self.room.setup.is_resumed
    }

    pub fn title(&self) -> &str {
        &self.room.setup.title
    }

    pub(crate) fn id(&self) -> &str {
        &self.room.setup.id
    }

    /// Opens the host's seat.
    pub fn key(&self) -> &str {
        &self.room.ledger.credentials.key
    }

    /// Admits a new seat. An open table has none.
    pub fn code(&self) -> Option<&str> {
        self.room.ledger.credentials.code.as_deref()
    }
}
