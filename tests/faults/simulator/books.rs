//! What the clients were told, kept apart from the hub, and checked against its file.

use super::Tally;
use garou_client_tui::seat::Table;
use garou_hub::{Hub, trial};
use garou_protocol::{Entry, Offer, Play, Source, Status, Update, plain};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Begins a text that is said once, so that it can be counted in the log.
pub const MARK: &str = "say mark-";

#[derive(Default)]
pub struct Books {
    shown: HashMap<String, Entry>,
    /// Each answered act, and whether it was accepted.
    answered: Vec<(Play, bool)>,
}

impl Books {
    pub fn note_answer(&mut self, play: Play, is_accepted: bool) {
        self.answered.push((play, is_accepted));
    }

    pub fn note_update(&mut self, update: &Update) {
        let Update::News(news) = update else { return };
        for entry in &news.entries {
            let first = self.shown.entry(entry.id.clone()).or_insert_with(|| entry.clone());
            assert_eq!(first, entry, "lost: an entry that was shown has been written over");
        }
    }

    /// Forgets what a backup does not hold, and returns the ids of the entries that went with it.
    pub fn went_back(&mut self, hub: &Hub) -> BTreeSet<String> {
        let kept: BTreeSet<String> = trial::log(hub).into_iter().map(|entry| entry.id).collect();
        let journalled = journalled(hub);
        self.answered
            .retain(|(Play { id, .. }, _)| journalled.contains_key(&(id.client.clone(), id.count)));
        self.shown.extract_if(|id, _| !kept.contains(id)).map(|(id, _)| id).collect()
    }

    pub fn audit(&self, hub: &Hub, tally: &mut Tally) {
        let log = trial::log(hub);
        let kept: HashMap<&str, &Entry> = log.iter().map(|entry| (&*entry.id, entry)).collect();
        let mut retractions = log.iter().filter(|entry| entry.kind == "retract").count();
        for (id, entry) in &self.shown {
            let kept = kept.get(&**id).expect("lost: an entry was shown and not kept");
            let is_retracted = kept.text.is_empty() || format!("{kept:?}").contains("[retracted]");
            assert!(
                *kept == entry || (is_retracted && retractions > 0),
                "lost: {entry:?} is {kept:?}"
            );
        }
        let journalled = journalled(hub);
        let talk = log.iter().filter(|entry| entry.kind == "say");
        let talk: Vec<String> = talk.map(|entry| plain(&entry.text)).collect();
        for (Play { id, line, .. }, is_accepted) in &self.answered {
            let times = journalled.get(&(id.client.clone(), id.count)).copied().unwrap_or(0);
            assert!(times <= 1, "doubled: {id:?} {line}");
            assert!(times == 0 || *is_accepted, "refused, and yet done: {id:?} {line}");
            if line.starts_with(MARK) {
                let times = talk.iter().filter(|said| said.contains(&line["say ".len()..])).count();
                assert!(times <= usize::from(*is_accepted), "doubled: {line}");
                let missing = usize::from(*is_accepted) - times;
                retractions =
                    retractions.checked_sub(missing).unwrap_or_else(|| panic!("lost: {line}"));
            }
        }
        check_locks(&log, tally);
    }
}

/// How often each id is in the journal.
fn journalled(hub: &Hub) -> HashMap<(String, u32), u32> {
    let mut journalled = HashMap::new();
    let query = "SELECT client, count FROM journal WHERE client NOT NULL";
    let mut statement = trial::file(hub).prepare(query).unwrap();
    for id in statement.query_map([], |row| Ok((row.get(0)?, row.get(1)?))).unwrap() {
        *journalled.entry(id.unwrap()).or_default() += 1;
    }
    journalled
}

/// A problem is rolled again only in a later iteration, with a bigger die.
fn check_locks(log: &[Entry], tally: &mut Tally) {
    let mut biggest = BTreeMap::new();
    let mut tonight = BTreeSet::new();
    for entry in log.iter().filter(|entry| entry.privacy.is_empty()) {
        let text = plain(&entry.text);
        let roll = || {
            let (problem, die) = text.split_once("faces ")?.1.split_once("  d")?;
            Some((problem.to_owned(), die.split_once(':')?.0.parse::<u32>().ok()?))
        };
        match (entry.kind.as_str(), roll()) {
            ("face", Some((problem, sides))) => {
                let before = biggest.insert(problem.clone(), sides);
                assert!(before < Some(sides) && tonight.insert(problem), "rolled again: {text}");
                *tally.entry("rolls checked against the locks").or_default() += 1;
            }
            ("loop", _) => tonight.clear(),
            // After these, a name may stand for another problem, or a roll may be gone.
            ("undo" | "retract" | "retracted" | "fold" | "rename" | "strike", _) => {
                biggest.clear();
                tonight.clear();
            }
            _ => {}
        }
    }
}

/// What must hold of any seat's copy of the table, at any moment.
pub fn check_copy(table: &Table) {
    let open = table.cards.values().filter(|card| !card.is_private());
    let mut names = BTreeSet::new();
    for card in open.filter(|card| card.kind != "scene") {
        assert!(names.insert(&card.name), "two cards on the table are called {}", card.name);
    }
    assert_eq!(table.seats.iter().filter(|seat| seat.host).count(), 1);
    assert!(table.seats.iter().filter(|seat| seat.gm).count() <= 1);
    for pc in &table.status.pcs {
        assert!(table.cards.contains_key(&pc.card), "{} has no card", pc.name);
    }
    let mut last_in_layer: HashMap<&str, u64> = HashMap::new();
    for (index, entry) in table.log.iter().enumerate() {
        let [layer, number, _] = entry.id.split('-').collect::<Vec<_>>()[..] else {
            panic!("{entry:?}")
        };
        let number: u64 = number.parse().unwrap();
        let last = last_in_layer.insert(layer, number);
        let may_skip = || table.log[index..].iter().any(|later| later.kind == "retract");
        let follows = |last: u64| last + 1 == number || (last < number && may_skip());
        assert!(last.is_none_or(follows), "a gap or a repeat at {}", entry.id);
        let may_read = table.status.gm && !table.status.curtain;
        assert!(entry.privacy != "secret" || may_read, "leaked: {entry:?}");
    }
}

/// A connection's own last act adds offers and moves others up, so only the rest must agree.
fn check_same_status(kept: &Status, fresh: &Status, who: &str) {
    let without_offers = |status: &Status| Status { offers: Vec::new(), ..status.clone() };
    assert_eq!(without_offers(kept), without_offers(fresh), "{who}");

    let has =
        |status: &Status, offer: &Offer| status.offers.iter().any(|other| other.line == offer.line);
    for offer in &fresh.offers {
        assert!(has(kept, offer), "{who} lacks {offer:?}");
    }
    for offer in &kept.offers {
        let may_be_a_follow_up = matches!(offer.source, Source::Answer | Source::Waiting);
        assert!(may_be_a_follow_up || has(fresh, offer), "{who} still has {offer:?}");
    }
}

/// The older of two logs may reach further back.
pub fn check_same(kept: &Table, fresh: &Table, who: &str) {
    check_same_status(&kept.status, &fresh.status, who);
    assert_eq!(kept.seats, fresh.seats, "{who}");
    for id in kept.cards.keys().chain(fresh.cards.keys()) {
        assert_eq!(kept.cards.get(id), fresh.cards.get(id), "{who}");
    }
    assert!(kept.catalogue == fresh.catalogue, "{who}'s verbs are stale");
    let shared = kept.log.len().min(fresh.log.len());
    assert_eq!(kept.newest(shared), fresh.newest(shared), "{who}");
    assert!(kept.log.len() >= fresh.log.len() || kept.older.is_some(), "{who} misses entries");
}
