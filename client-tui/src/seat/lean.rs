//! A lean client tells the hub what it holds, as checksums, and is sent only what differs. This
//! makes whole updates of that again.
//!
//! Cards are summed in buckets, by their ids. The hub names the buckets that are stale, and sends
//! their cards in public snapshots ahead of the welcome.

use super::table::Table;
use garou_protocol::lean::{
    Held, PublicSnapshot, WelcomeDelta, bucket_of, bucket_sums, checksum, checksum_of, patched,
};
use garou_protocol::{Entry, Update, WantedPanel, Welcome};
use std::collections::{BTreeMap, HashMap, VecDeque};

const MOST_BUCKETS: usize = 1024;
/// As many as a welcome has.
const ENTRIES_OFFERED: usize = 100;

/// The hub's patches do not fit what is held. A new link starts afresh.
pub struct Unfit;

/// A panel that is asked for.
#[derive(Debug)]
struct AskedPanel {
    name: String,
    /// The JSON that its patch will start from.
    held: String,
}

#[derive(Debug, Default)]
pub struct Lean {
    /// What has come ahead of the next welcome.
    snapshot: PublicSnapshot,
    /// How many buckets the cards were last summed in.
    buckets: usize,
    catalogue_checksum: u32,
    /// These are JSON, as the hub wrote it.
    status: String,
    panels: HashMap<String, String>,
    asked: VecDeque<AskedPanel>,
}

impl Lean {
    pub fn link_down(&mut self) {
        self.snapshot = PublicSnapshot::default();
        self.asked.clear();
    }

    /// For a hello. It remembers how the cards were divided, to read the welcome that answers.
    pub fn describe_what_is_held(&mut self, table: &Table) -> Held {
        self.buckets = table.cards.len().min(MOST_BUCKETS);
        Held {
            cards: bucket_sums(table.cards.values(), self.buckets),
            catalogue: self.catalogue_checksum,
            log: table.newest(ENTRIES_OFFERED).iter().map(checksum_of).collect(),
        }
    }

    pub fn ask(&mut self, wanted: &mut WantedPanel) {
        let held = self.panels.get(&wanted.name).cloned().unwrap_or_default();
        wanted.held = checksum(&held);
        self.asked.push_back(AskedPanel { name: wanted.name.clone(), held });
    }

    /// Returns nothing for a public snapshot, which waits for its welcome.
    pub fn made_whole(&mut self, update: Update, table: &Table) -> Result<Option<Update>, Unfit> {
        Ok(Some(match update {
            Update::PublicSnapshot(PublicSnapshot { catalogue, cards, entries }) => {
                self.snapshot.catalogue.extend(catalogue);
                self.snapshot.cards.extend(cards);
                self.snapshot.entries.extend(entries);
                return Ok(None);
            }
            Update::Welcome(mut welcome) => {
                if let Some(delta) = welcome.basis.take() {
                    self.fill_in(&mut welcome, delta, table)?;
                }
                Update::Welcome(welcome)
            }
            Update::News(mut news) if !news.status_patch.is_empty() => {
                self.status = patched(&self.status, &std::mem::take(&mut news.status_patch));
                news.status = Some(serde_json::from_str(&self.status).map_err(|_| Unfit)?);
                Update::News(news)
            }
            Update::PanelPatch(changes) => {
                let AskedPanel { name, held } = self.asked.pop_front().ok_or(Unfit)?;
                self.panels.remove(&name);
                let text = patched(&held, &changes.patch);
                let panel = serde_json::from_str(&text).map_err(|_| Unfit)?;
                self.panels.insert(name, text);
                Update::Panel(panel)
            }
            Update::Panel(panel) => {
                self.asked.pop_front();
                Update::Panel(panel)
            }
            whole => whole,
        }))
    }

    /// Fills a welcome with what is still good of the old table, the snapshots, and the delta.
    fn fill_in(
        &mut self,
        welcome: &mut Welcome,
        delta: WelcomeDelta,
        table: &Table,
    ) -> Result<(), Unfit> {
        let snapshot = std::mem::take(&mut self.snapshot);
        let is_kept = |id: &str| {
            delta.keeps_cards && !delta.stale.contains(&(bucket_of(id, self.buckets) as u32))
        };
        let kept = table.cards.values().filter(|card| is_kept(&card.id)).cloned();
        let mut cards =
            BTreeMap::from_iter(kept.chain(snapshot.cards).map(|card| (card.id.clone(), card)));
        for change in delta.changes {
            change.apply(&mut cards);
        }
        welcome.cards = cards.into_values().collect();

        // An entry that this client has, or has just been sent, comes as its id alone.
        let is_only_an_id = |entry: &&mut Entry| entry.kind.is_empty();
        let known = table.newest(ENTRIES_OFFERED).iter().chain(&snapshot.entries);
        let known: HashMap<&str, &Entry> = known.map(|entry| (&*entry.id, entry)).collect();
        for entry in welcome.log.iter_mut().filter(is_only_an_id) {
            *entry = (*known.get(&*entry.id).ok_or(Unfit)?).clone();
        }

        welcome.catalogue =
            if delta.keeps_catalogue { table.catalogue.clone() } else { snapshot.catalogue };
        welcome.status = serde_json::from_str(&delta.status).map_err(|_| Unfit)?;
        self.catalogue_checksum = delta.catalogue;
        self.status = delta.status;
        Ok(())
    }
}
