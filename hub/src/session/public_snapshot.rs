//! A lean client's welcome. What it still holds is left out, what the whole table may read goes
//! ahead in public snapshots, and the welcome itself has only what is for this seat.

use crate::session::jobs::Snapshot;
use crate::session::patches::{gzipped_in_public, json};
use crate::session::{ConnectionId, Outgoing};
use bytes::Bytes;
use garou_play::view::card;
use garou_protocol::lean::{
    Held, PublicSnapshot, WelcomeDelta, bucket_of, bucket_sums, checksum_of,
};
use garou_protocol::{Card, CardChange, CardRow, Encoding, Entry, Update, Welcome};
use garou_rules::pack::Pack;
use garou_rules::queries::CardQueries;
use garou_rules::table::Reader;
use std::sync::OnceLock;

/// A browser only hears whole messages, so on a slow link each must be short.
const CARDS_IN_A_MESSAGE: usize = 250;

/// The public cards, compressed in each encoding when first wanted, until they change. Players tend
/// to arrive together.
#[derive(Default)]
pub struct PublicCards {
    gzipped: [OnceLock<Vec<Bytes>>; 2],
}

#[derive(Clone, Copy)]
pub struct Recipient {
    pub id: ConnectionId,
    /// Its encoding, if it takes compression.
    pub gzip: Option<Encoding>,
}

impl Recipient {
    /// For an update that every seat may read.
    fn public_message(self, update: Update) -> Outgoing {
        match self.gzip {
            Some(encoding) => Outgoing::Gzipped(self.id, gzipped_in_public(encoding, &update)),
            None => Outgoing::Send(self.id, update),
        }
    }
}

/// How a client's buckets of cards compare with its seat's view.
struct Buckets {
    is_stale: Vec<bool>,
}

impl Buckets {
    fn compare(held: &[u32], snapshot: &Snapshot) -> Self {
        let sums = bucket_sums(cards(snapshot.reader(), snapshot.viewpoint().pack), held.len());
        Self { is_stale: sums.iter().zip(held).map(|(sum, held)| sum != held).collect() }
    }

    fn is_empty(&self) -> bool {
        self.is_stale.is_empty()
    }

    fn stale(&self) -> Vec<u32> {
        (0..self.is_stale.len() as u32).filter(|bucket| self.is_stale[*bucket as usize]).collect()
    }

    fn lacks(&self, card_id: &str) -> bool {
        self.is_empty() || self.is_stale[bucket_of(card_id, self.is_stale.len())]
    }
}

/// Every card in a reader's sight, each drawn when it is wanted.
pub fn cards<'a>(reader: Reader<'a>, pack: &'a Pack) -> impl Iterator<Item = Card> {
    let drawn = reader.cards().map(move |card| card::of(reader, pack, card));
    drawn.chain(card::loose_notes(reader))
}

/// The messages that stand for a welcome. `welcome` lacks only its cards.
pub fn lean_welcome(
    recipient: Recipient,
    snapshot: &Snapshot,
    mut welcome: Welcome,
    held: &Held,
    shared: &PublicCards,
) -> Vec<Outgoing> {
    let buckets = Buckets::compare(&held.cards, snapshot);
    let catalogue = std::mem::take(&mut welcome.catalogue);
    let catalogue_sum = checksum_of(&catalogue);
    let keeps_catalogue = catalogue_sum == held.catalogue;

    let mut messages = Vec::new();
    let opening = PublicSnapshot {
        catalogue: if keeps_catalogue { Vec::new() } else { catalogue },
        entries: take_public_entries(&mut welcome.log, &held.log),
        cards: Vec::new(),
    };
    if opening != PublicSnapshot::default() {
        messages.push(recipient.public_message(Update::PublicSnapshot(opening)));
    }
    messages.extend(public_card_messages(recipient, snapshot, &buckets, shared));

    welcome.basis = Some(WelcomeDelta {
        keeps_cards: !buckets.is_empty(),
        stale: buckets.stale(),
        changes: private_changes(snapshot, &buckets),
        catalogue: catalogue_sum,
        keeps_catalogue,
        status: json(&std::mem::take(&mut welcome.status)),
    });
    messages.push(Outgoing::Send(recipient.id, Update::Welcome(Box::new(welcome))));
    messages
}

/// Cuts each entry that is public or held down to its id. Returns those that the client lacks.
fn take_public_entries(log: &mut [Entry], held: &[u32]) -> Vec<Entry> {
    let mut lacking = Vec::new();
    for entry in log {
        let is_held = held.contains(&checksum_of(entry));
        if is_held || entry.privacy.is_empty() {
            let stub = Entry { id: entry.id.clone(), ..Entry::default() };
            let whole = std::mem::replace(entry, stub);
            if !is_held {
                lacking.push(whole);
            }
        }
    }
    lacking
}

/// The cards that the client lacks, as the whole table sees them.
fn public_card_messages(
    recipient: Recipient,
    snapshot: &Snapshot,
    buckets: &Buckets,
    shared: &PublicCards,
) -> Vec<Outgoing> {
    let public = snapshot.table.public();
    let pack = snapshot.viewpoint().pack;
    let lacking = public.cards().filter(|card| buckets.lacks(&card.id.to_string()));
    let updates = in_batches(lacking.map(|card| card::of(public, pack, card)));

    if buckets.is_empty()
        && let Some(encoding) = recipient.gzip
    {
        let compress = || updates.map(|update| gzipped_in_public(encoding, &update)).collect();
        let gzipped = shared.gzipped[encoding as usize].get_or_init(compress);
        return gzipped
            .iter()
            .map(|bytes| Outgoing::Gzipped(recipient.id, bytes.clone()))
            .collect();
    }
    updates.map(|update| recipient.public_message(update)).collect()
}

fn in_batches(mut cards: impl Iterator<Item = Card>) -> impl Iterator<Item = Update> {
    let next_batch = move || Vec::from_iter(cards.by_ref().take(CARDS_IN_A_MESSAGE));
    std::iter::repeat_with(next_batch)
        .take_while(|cards| !cards.is_empty())
        .map(|cards| Update::PublicSnapshot(PublicSnapshot { cards, ..PublicSnapshot::default() }))
}

/// What this seat sees beyond the table, of the cards that its client lacks.
fn private_changes(snapshot: &Snapshot, buckets: &Buckets) -> Vec<CardChange> {
    if snapshot.is_public() {
        return Vec::new();
    }
    let reader = snapshot.reader();
    let public = snapshot.table.public();
    let pack = snapshot.viewpoint().pack;

    let mut changes = Vec::new();
    for own in reader.cards().filter(|card| buckets.lacks(&card.id.to_string())) {
        let seen_by_all = public.card(own.id).map(|card| card::of(public, pack, card));
        changes.extend(differences(seen_by_all, card::of(reader, pack, own)));
    }
    if let Some(card) = card::loose_notes(reader)
        && buckets.lacks(&card.id)
    {
        changes.push(CardChange::Card { card });
    }
    changes
}

/// What makes a seat's own card of the one that the table sees.
fn differences(public: Option<Card>, own: Card) -> Vec<CardChange> {
    let Some(public) = public.filter(|public| has_same_heading(public, &own)) else {
        return vec![CardChange::Card { card: own }];
    };
    let id = || public.id.clone();

    let mut changes = Vec::new();
    for row in &public.rows {
        if row_at(&own, row.order).is_none() {
            changes.push(CardChange::RowGone { id: id(), order: row.order });
        }
    }
    for row in own.rows {
        if row_at(&public, row.order) != Some(&row) {
            changes.push(CardChange::Row { id: id(), row });
        }
    }
    if own.about != public.about {
        changes.push(CardChange::About { id: id(), about: own.about });
    }
    changes
}

fn has_same_heading(card: &Card, other: &Card) -> bool {
    card.kind == other.kind
        && card.group == other.group
        && card.rank == other.rank
        && card.name == other.name
        && card.privacy == other.privacy
}

fn row_at(card: &Card, order: u64) -> Option<&CardRow> {
    let index = card.rows.binary_search_by_key(&order, |row| row.order).ok()?;
    Some(&card.rows[index])
}
