//! Laying a new table, and resuming an old one.

use crate::error::Failure;
use crate::session::Hub;
use crate::session::acts::Acts;
use crate::session::admission::Admission;
use crate::session::credentials::Credentials;
use crate::session::entropy::{CodeLength, Entropy};
use crate::session::identity::Identity;
use crate::session::ledger::{CREDENTIALS, Enactment, Ledger};
use crate::session::room::going_back::own_up_to;
use crate::session::room::{Room, Setup};
use crate::store::{Fault, Opened, Store, Stored};
use crate::{Error, clock, limits};
use garou_packs::pack_file::{DEFAULT, NEW_TOWN, Prepared, StoredPack, StoredStart};
use garou_play::language::parse;
use garou_rules::dice::Seed;
use garou_rules::model::CardId;
use garou_rules::model::Layer;
use garou_rules::pack::Pack;
use garou_rules::pack::start::Start;
use garou_rules::queries::{HardNightQueries, SeatQueries};
use garou_rules::setup::{Laid, lay_the_table};
use garou_rules::table::{Reader, Sight, Table};
use garou_wording::entry::LogEntry;
use garou_wording::happening::hub::HubHappening;
use garou_wording::words::{Mention, capitalised};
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
    /// A table with none is named for its pack: `saint-aubrac` gives "Saint Aubrac". A pack with
    /// no night is only an oracle, whose name says nothing of the story.
    fn checked_title(&self, pack: &Pack) -> Result<String, Error> {
        let title = parse::clean(self.title.as_deref().unwrap_or_default()).trim().to_owned();
        if title.chars().count() > limits::TITLE_CHARS {
            return Err(Failure::TitleTooLong.error());
        }
        if !title.is_empty() {
            return Ok(title);
        }
        if pack.night.is_none() {
            return Ok("Our story".into());
        }
        let name = parse::clean(&pack.name);
        let words = Vec::from_iter(name.split_terminator('-').map(capitalised));
        let named: String = words.join(" ").trim().chars().take(limits::TITLE_CHARS).collect();
        Ok(if named.is_empty() { "Garou".to_owned() } else { named })
    }

    fn prepared(&self) -> Result<Prepared, Error> {
        let named = self.pack.as_deref().unwrap_or(DEFAULT);
        Ok(Prepared::of_pack_or_notes(named, self.seed, self.public || self.solo)?)
    }
}

/// Kept apart from the pack, which the rules read, and only to tell whether `--pack` has changed.
const STARTING_CARDS: &str = "starting cards";

/// What a hub reads from its file.
struct Saved {
    id: String,
    title: String,
    pack: String,
    seed: Option<u64>,
    credentials: Credentials,
    table: Table,
}

impl Saved {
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
    let first = LogEntry::arrival(HubHappening::TableLaid { title: title.into() });
    let mut entries = vec![(Layer::Table, first)];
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
        let laid =
            if Store::exists(file) { None } else { Some(Self::lay(options, entropy(), now)?) };
        let new_store = laid.as_ref().map(|laid| &laid.room.ledger.store);
        let Opened { store, contents: saved, provenance } =
            Store::open(file, new_store, Saved::read)?;

        let mut hub = Self::from_saved(store, saved, entropy())?;
        hub.room.setup.is_resumed = laid.is_none();
        hub.room.setup.is_solo = options.solo;
        hub.room.setup.remarks = match laid {
            Some(laid) => laid.room.setup.remarks,
            None => hub.options_not_applied(options),
        };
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
        let title = options.checked_title(&pack)?;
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
        if !options.no_gm || !start.unmarked.is_empty() {
            hub.room.setup.remarks = notes;
        } else if !start.briefing.is_empty() && !pack.is_hard() {
            let remark = "With no GM, the briefing is left out and the pack's secrets are sealed.";
            hub.room.setup.remarks = vec![remark.into()];
        }
        hub.room.setup.is_solo = options.solo;
        if !hub.room.enact_own(Enactment { draft, entries, ..Enactment::default() }) {
            return Err(Failure::Unlaid("memory ran out".into()).error());
        }
        Ok(hub)
    }

    pub(crate) fn resume(store: Store, entropy: Entropy) -> Result<Self, Error> {
        let saved = Saved::read(&store).map_err(unstorable)?;
        Self::from_saved(store, saved, entropy)
    }

    fn from_saved(store: Store, saved: Saved, mut entropy: Entropy) -> Result<Self, Error> {
        let setup = Setup {
            pack: Pack::from_stored(&saved.pack)?.into(),
            id: saved.id,
            title: saved.title,
            // Unseeded dice are never stored, so not even the file tells what comes next.
            seed: saved.seed.map_or_else(|| Seed(entropy.bytes()), Seed::repeatable),
            is_seeded: saved.seed.is_some(),
            is_resumed: false,
            is_solo: false,
            remarks: Vec::new(),
            reach: super::Reach::default(),
        };
        let room = Room::new(setup, Ledger::new(store, saved.table, saved.credentials));
        Ok(Self { room, admission: Admission::new(entropy), acts: Acts::default() })
    }

    /// A remark for each option that a resumed table does not agree with.
    fn options_not_applied(&self, options: &Options) -> Vec<String> {
        let setup = &self.room.setup;
        let mut remarks = Vec::new();
        let mut keeps = |what: &str, flag: &str| {
            remarks.push(format!("A resumed table keeps {what}, so {flag} was not applied."));
        };
        if options.title.as_ref().is_some_and(|title| title.trim() != setup.title) {
            keeps(&format!("its own title, \"{}\"", setup.title), "--title");
        }
        if self.has_another_pack_than(options) {
            keeps(&format!("its own copy of the pack {}", setup.pack.name), "--pack");
        }
        if let Some(seed) = options.seed
            && (!setup.is_seeded || Seed::repeatable(seed).0 != setup.seed.0)
        {
            keeps("its own dice", "--seed");
        }
        if options.no_gm && self.room.ledger.table.public().gm().is_some() {
            keeps("its GM", "--no-gm");
        }
        remarks
    }

    fn has_another_pack_than(&self, options: &Options) -> bool {
        let Some(named) = &options.pack else { return false };
        if named == NEW_TOWN {
            return !self.room.setup.pack.is_hard();
        }
        let Ok(Prepared { pack, start, .. }) = options.prepared() else { return true };
        let cards = self.room.ledger.store.about::<String>(STARTING_CARDS);
        pack != *self.room.setup.pack || !cards.is_ok_and(|cards| cards == start.to_stored())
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
