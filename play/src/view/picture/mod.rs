//! Each card's picture, as the names of the drawings that make it. It comes from the card's own
//! name, kind and id, and from what was chosen for it, so it can tell nothing that the card does not.

mod cameo;
mod catalogue;

use garou_rules::model::{CardId, Kind, Layer, Named, Pc};
use garou_rules::names::{fold, words};
use garou_rules::pack::ANY_MONSTER;
use garou_rules::queries::CardRef;
use garou_rules::table::Reader;
use garou_wording::words::{Refusal, excerpt, listed, refusal};

/// The picture of a scene that is between two places.
pub const ON_THE_ROAD: &str = "place-crossroads";
const COLOURS: usize = 8;

fn folded_words(text: &str) -> Vec<String> {
    let folded = fold(&text.replace('-', " "));
    words(&folded).map(str::to_owned).collect()
}

/// A word that is a number stands for so many requests for another picture.
fn turns(chosen: &[String]) -> usize {
    chosen.iter().find_map(|word| word.parse::<u16>().ok()).map_or(0, usize::from)
}

/// The drawings' names, with spaces between, the lowest first.
pub fn of(card: CardRef) -> String {
    let kind = card.kind();
    let name = folded_words(card.name());
    let chosen = folded_words(&card.card.picture);
    let number = card.id.number() as usize + turns(&chosen);

    let is_a_face = Kind::PEOPLE.contains(&kind) || chosen.iter().any(|word| cameo::knows(word));
    if let Some(drawing) = catalogue::chosen(kind, &chosen) {
        drawing.to_owned()
    } else if chosen.iter().any(|word| word == ANY_MONSTER) {
        catalogue::monster(&name, number).to_owned()
    } else if is_a_face {
        cameo::of(&name, &chosen, number)
    } else {
        catalogue::guessed(kind, &name, number).to_owned()
    }
}

/// A PC's colour. They are given out in the order that the PCs were made.
pub fn colour(reader: Reader, card: CardRef) -> Option<u8> {
    if card.kind() != Kind::Pc || card.layer != Layer::Table {
        return None;
    }
    let is_earlier = |id: &CardId| *id < card.id;
    let earlier = reader.table.all::<Pc>().map(|(id, ..)| id).filter(is_earlier).count();
    Some((earlier % COLOURS) as u8)
}

/// Whether asking for another picture would change it.
pub fn has_others(card: CardRef) -> bool {
    let mut turned = card.card.clone();
    turned.picture = another(card);
    of(CardRef { card: &turned, ..card }) != of(card)
}

/// What to choose for the card's next picture along.
pub fn another(card: CardRef) -> String {
    let mut chosen = folded_words(&card.card.picture);
    let next = (turns(&chosen) + 1) % usize::from(u16::MAX);
    chosen.retain(|word| cameo::is_a_sex(word) || word == ANY_MONSTER);
    chosen.push(next.to_string());
    chosen.join(" ")
}

/// The words among those typed that choose a picture. Only these are kept, so a card's record
/// never holds a user's own text here.
pub fn choice(kind: Kind, typed: &str) -> Result<String, Refusal> {
    let typed_words = folded_words(typed);
    let mut of_a_face = Vec::from_iter(typed_words.iter().filter(|word| cameo::knows(word)));
    of_a_face.sort();
    of_a_face.dedup();
    let drawing = catalogue::chosen(kind, &typed_words);

    if !of_a_face.is_empty() && (drawing.is_none() || Kind::PEOPLE.contains(&kind)) {
        return Ok(Vec::from_iter(of_a_face.into_iter().cloned()).join(" "));
    }
    drawing.map(|name| catalogue::word_for(name).to_owned()).ok_or_else(|| {
        let offered =
            if Kind::PEOPLE.contains(&kind) { cameo::words() } else { catalogue::words_for(kind) };
        let cause = refusal!("There is no picture of \"{}\".", excerpt(typed));
        cause.remedy(format!("For a {}, choose {}.", noun(kind), listed(offered, "or")))
    })
}

fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Pc | Kind::Npc => "person",
        Kind::Wolf => "monster",
        other => other.name(),
    }
}

/// Every drawing that a picture can name.
pub fn every_drawing() -> Vec<&'static str> {
    catalogue::names().chain(cameo::parts()).collect()
}
