//! The chronicle as a file: its story, which `garou_wording` tells, and its cast.

pub mod html;
pub mod markdown;

use super::Sheets;
use super::story::Entries;
use garou_protocol::Card;
use garou_rules::model::{CardId, CardLine, Kind, Layer, Pc, Possibility};
use garou_rules::queries::CardQueries;
use garou_wording::chronicle::{Block, Chronicler, Dice};
use garou_wording::words::{LayerWords, capitalised};

const CAST: &str = "Who and where";

/// The story's blocks, told as the entries are read.
fn blocks<'a>(export: &'a Sheets, entries: Entries<'a>, dice: Dice) -> impl Iterator<Item = Block> {
    let mut chronicler = Some(Chronicler::new(export.reader, dice));
    let next_blocks = move || match entries.next() {
        Some(told) => Some(chronicler.as_mut()?.tell(told.layer, &told.entry)),
        None => chronicler.take().map(Chronicler::finish),
    };
    std::iter::from_fn(next_blocks).flatten()
}

/// A card in the cast, with a few words on it.
struct Member<'a> {
    card: &'a Card,
    /// A PC's traits, or the first thing that was written on any other card.
    description: String,
    /// Every line that is not on the table.
    asides: Vec<Aside<'a>>,
}

struct Aside<'a> {
    privacy: &'static str,
    text: &'a str,
}

struct Group<'a> {
    title: &'a str,
    members: Vec<Member<'a>>,
}

fn member<'a>(export: &'a Sheets, card: &'a Card) -> Option<Member<'a>> {
    let reader = export.reader;
    let id = CardId::parse(&card.id)?;
    if reader.card(id)?.is_among(&[Kind::Thread, Kind::Scene, Kind::Lore]) {
        return None;
    }

    let mut facts = Vec::from_iter(reader.get::<Pc>(id, ()).map(|pc| pc.traits.join(", ")));
    let mut asides = Vec::new();
    for (layer, number, line) in reader.under::<CardLine>(id) {
        if reader.layer(layer)?.get::<Possibility>(id, number).is_some() {
            continue;
        }
        if layer == Layer::Table {
            facts.push(line.text.clone());
        } else {
            asides.push(Aside { privacy: layer.privacy(), text: &line.text });
        }
    }

    let description =
        facts.into_iter().find(|fact| !fact.is_empty()).map(|fact| capitalised(&fact));
    Some(Member { card, description: description.unwrap_or_default(), asides })
}

/// The people, monsters, places and things, by kind.
fn cast<'a>(export: &'a Sheets) -> Vec<Group<'a>> {
    let group = |cards: &'a [Card]| Group {
        title: &cards[0].group,
        members: cards.iter().filter_map(|card| member(export, card)).collect(),
    };
    export.groups().map(group).filter(|group| !group.members.is_empty()).collect()
}

/// Whose view it is, where that is not the whole table's.
fn caution(export: &Sheets) -> Option<String> {
    (export.has_secrets || export.seat.is_some()).then(|| export.whose())
}

fn players(export: &Sheets) -> String {
    format!("Played by {}.", garou_wording::words::listed(&export.seats, "and"))
}
