//! A lean client's welcome. What it still holds is left out, what the whole table may read goes
//! ahead as stock, and the welcome itself has only what is for this seat.

use crate::session::jobs::Snapshot;
use crate::session::patches::{gzipped_in_public, json};
use crate::session::{ConnectionId, Outgoing};
use bytes::Bytes;
use garou_play::view::card;
use garou_protocol::lean::{
    Held, PublicSnapshot, WelcomeDelta, bucket_of, bucket_sums, checksum_of,
};
use garou_protocol::{Card, CardChange, Encoding, Entry, Update, Welcome};
use garou_rules::pack::Pack;
use garou_rules::queries::CardQueries;
use garou_rules::table::Reader;
use std::sync::OnceLock;

/// A browser only hears whole messages, so on a slow link each must be short.
const CARDS_IN_A_MESSAGE: usize = 250;

/// The public cards in each form, made when first wanted, until they change. Players tend to arrive together.
#[derive(Default)]
pub struct PublicCards {
    whole: [OnceLock<Bytes>; 2],
    gzipped: [OnceLock<Vec<Bytes>>; 2],
}

impl PublicCards {
    pub fn whole(&self, encoding: Encoding) -> &OnceLock<Bytes> {
        &self.whole[encoding as usize]
    }
}

/// Each card is drawn when it is wanted. Holding them all takes more time and memory.
pub fn cards<'a>(reader: Reader<'a>, pack: &'a Pack) -> impl Iterator<Item = Card> {
    reader.cards().map(move |one| card::of(reader, pack, one)).chain(card::loose_notes(reader))
}

fn in_messages(mut cards: impl Iterator<Item = Card>) -> impl Iterator<Item = Update> {
    let batches =
        std::iter::repeat_with(move || Vec::from_iter(cards.by_ref().take(CARDS_IN_A_MESSAGE)));
    batches
        .take_while(|cards| !cards.is_empty())
        .map(|cards| Update::PublicSnapshot(PublicSnapshot { cards, ..PublicSnapshot::default() }))
}

/// What makes a seat's own card of the one that the table sees.
fn differences(public: Option<Card>, mut own: Card) -> Vec<CardChange> {
    let head = |card: &Card| {
        (
            card.kind.clone(),
            card.group.clone(),
            card.rank,
            card.name.clone(),
            card.secret,
            card.privacy.clone(),
        )
    };
    let Some(public) = public.filter(|public| head(public) == head(&own)) else {
        return vec![CardChange::Card { card: own }];
    };
    let id = || public.id.clone();
    let find = |card: &Card, order| card.rows.binary_search_by_key(&order, |row| row.order).ok();
    let gone = public.rows.iter().filter(|row| find(&own, row.order).is_none());
    let mut changes =
        Vec::from_iter(gone.map(|row| CardChange::RowGone { id: id(), order: row.order }));
    own.rows.retain(|row| find(&public, row.order).is_none_or(|at| public.rows[at] != *row));
    changes.extend(own.rows.into_iter().map(|row| CardChange::Row { id: id(), row }));
    changes.extend(
        (own.about != public.about).then(|| CardChange::About { id: id(), about: own.about }),
    );
    changes
}

/// `welcome` lacks only its cards. `gzip` is the encoding of a client that takes compression.
pub fn welcome(
    (id, gzip): (ConnectionId, Option<Encoding>),
    snapshot: &Snapshot,
    mut welcome: Welcome,
    held: &Held,
    shared: &PublicCards,
) -> Vec<Outgoing> {
    let reader = snapshot.reader();
    let public = snapshot.table.public();
    let pack = snapshot.viewpoint().pack;
    let in_public = |update: Update| match gzip {
        Some(encoding) => Outgoing::Gzipped(id, gzipped_in_public(encoding, &update)),
        None => Outgoing::Send(id, update),
    };
    let buckets = held.cards.len();
    let sums = if buckets > 0 { bucket_sums(cards(reader, pack), buckets) } else { Vec::new() };
    let is_stale = |bucket: usize| sums.get(bucket).is_none_or(|sum| *sum != held.cards[bucket]);
    let is_wanted = |card: &str| is_stale(bucket_of(card, buckets));

    let catalogue = std::mem::take(&mut welcome.catalogue);
    let mut basis = WelcomeDelta {
        keeps_cards: buckets > 0,
        stale: (0..buckets as u32).filter(|bucket| is_stale(*bucket as usize)).collect(),
        catalogue: checksum_of(&catalogue),
        status: json(&std::mem::take(&mut welcome.status)),
        ..WelcomeDelta::default()
    };
    basis.keeps_catalogue = basis.catalogue == held.catalogue;
    let mut stock = PublicSnapshot {
        catalogue: if basis.keeps_catalogue { Vec::new() } else { catalogue },
        ..PublicSnapshot::default()
    };
    for entry in &mut welcome.log {
        let is_held = held.log.contains(&checksum_of(entry));
        if is_held || entry.privacy.is_empty() {
            let whole =
                std::mem::replace(entry, Entry { id: entry.id.clone(), ..Entry::default() });
            stock.entries.extend((!is_held).then_some(whole));
        }
    }
    let mut said = Vec::from_iter(
        (stock != PublicSnapshot::default()).then(|| in_public(Update::PublicSnapshot(stock))),
    );

    let wanted = public.cards().filter(|one| is_wanted(&one.id.to_string()));
    let wanted = in_messages(wanted.map(|one| card::of(public, pack, one)));
    match gzip.filter(|_| buckets == 0) {
        Some(encoding) => {
            let zip = || wanted.map(|update| gzipped_in_public(encoding, &update)).collect();
            let zipped = shared.gzipped[encoding as usize].get_or_init(zip);
            said.extend(zipped.iter().map(|bytes| Outgoing::Gzipped(id, bytes.clone())));
        }
        None => said.extend(wanted.map(in_public)),
    }
    if !snapshot.is_public() {
        for one in reader.cards().filter(|one| is_wanted(&one.id.to_string())) {
            let seen_by_all = public.card(one.id).map(|one| card::of(public, pack, one));
            basis.changes.extend(differences(seen_by_all, card::of(reader, pack, one)));
        }
        let notes = card::loose_notes(reader).filter(|card| is_wanted(&card.id));
        basis.changes.extend(notes.map(|card| CardChange::Card { card }));
    }
    welcome.basis = Some(basis);
    said.push(Outgoing::Send(id, Update::Welcome(Box::new(welcome))));
    said
}
