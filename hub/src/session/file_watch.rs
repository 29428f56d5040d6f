//! Looking after the table's file while the hub runs.

use crate::store::{Rescue, Store, Upset};
use garou_rules::table::Table;
use std::path::{Path, PathBuf};

/// How often an idle hub looks at its file, in seconds.
const LOOK_EVERY: u64 = 2;

type Listener = dyn FnMut(Option<&Path>, &str) + Send;

#[derive(Default)]
pub struct FileWatch {
    /// When the table's own file last fell behind its write-ahead log.
    pub written_at: Option<u64>,
    /// The write-ahead log may still hold words that were retracted.
    pub holds_retracted: bool,
    /// What the host has yet to hear.
    pub for_the_host: Vec<String>,
    /// The file has gone, the table could not be saved anew, and the host has been told.
    is_homeless: bool,
    pub(super) spare_folder: Option<PathBuf>,
    pub(super) evenings_folder: Option<PathBuf>,
    pub(super) listener: Option<Box<Listener>>,
}

impl FileWatch {
    fn alert(&mut self, file: Option<&Path>, text: String) {
        if let Some(listener) = &mut self.listener {
            listener(file, &text);
        }
        self.for_the_host.push(text);
    }

    pub fn tell_the_host_once(&mut self, text: &str) {
        if !self.for_the_host.iter().any(|waiting| waiting == text) {
            self.for_the_host.push(text.into());
        }
    }

    /// Makes sure that what has been committed is in a file with a name.
    pub fn keep(&mut self, store: &mut Store, table: &Table) -> Option<Upset> {
        if !store.is_in_a_file() {
            return None;
        }
        let rescue = match store.rescue(table, self.spare_folder.as_slice()) {
            Ok(None) => return None,
            Ok(Some(rescue)) => rescue,
            Err(_) if self.is_homeless => return None,
            Err(cause) => {
                self.is_homeless = true;
                self.alert(None, format!("The table's file has gone, and it could not be saved anew. {cause} Keep this hub running: it holds the table, and saves it as soon as it can."));
                return None;
            }
        };
        self.is_homeless = false;
        if let Some(folder) = &self.evenings_folder {
            store.keep_evenings_in(folder);
        }
        let Rescue { was, upset, file } = rescue;
        let was = was.display();
        let now = file.display();
        let text = match upset {
            Upset::Touched if was.to_string() == now.to_string() => return None,
            Upset::Touched | Upset::Removed => {
                format!(
                    "{was} was moved or removed while in use. Nothing is lost: the whole table is now in {now}."
                )
            }
            Upset::Replaced => format!(
                "Another program replaced {was}, as a sync tool does. Nothing is lost: the whole table is now in {now}, so host that file from now on."
            ),
            Upset::Overwritten => format!(
                "Another program wrote over {was}. The table as it stands is now in {now}, so host that file from now on. Its log lacks the lines since the last backup."
            ),
        };
        self.alert(Some(&file), text);
        tracing::warn!(?upset, "the table was saved anew");
        Some(upset)
    }

    /// After a quiet moment, the table's own file is the whole table.
    pub fn tidy(&mut self, store: &mut Store, now: u64, is_quiet: bool) {
        let is_due = is_quiet && self.written_at.is_some_and(|at| at != now);
        let wipe = is_due && self.holds_retracted;
        if (is_due || store.has_a_full_log()) && store.checkpoint(wipe) {
            self.holds_retracted &= !wipe;
            self.written_at = self.holds_retracted.then_some(now);
        }
    }

    pub fn next_look(&self, store: &Store, now: u64) -> Option<u64> {
        let wait = if self.written_at.is_some() { 1 } else { LOOK_EVERY };
        store.is_in_a_file().then_some(now + wait)
    }
}
