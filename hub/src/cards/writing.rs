//! Writing on cards: facts, secret lines, notes and links.

use super::{CardLine, CardRef, Link};
use crate::table::names::{Found, Query, fold};
use crate::table::{CardId, Layer, Reader};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, refuse, unmatched};
use crate::words::{aside, words};

pub const FROM: Field = Field::key("from", "TRAIT", "Springs from the trait", Takes::Trait);
const OTHER_CARD: Field = Field::object("CARD", "Other card", Takes::CARD);

pub const FACT: Verb = Verb::new("fact", fact)
    .about("Writes something that is always true on a card")
    .example("fact hugo: baptised Lise from=daughter")
    .fields(&[Field::CARD, Field::text("TEXT", "Fact"), FROM])
    .or_secretly();

pub const SECRET: Verb = Verb::new("secret", secret)
    .about("Writes a secret line on a card. Before another verb, does that behind the screen")
    .example("secret hugo: keeps the key to the crypt")
    .fields(&[Field::CARD, Field::text("TEXT", "Secret")])
    .only(crate::verb::Who::Screen);

pub const NOTE: Verb = Verb::new("note", note)
    .about("Writes something for your eyes only, on a card or on none")
    .example("note hugo: ask him about the bell")
    .fields(&[Field::CARD.optional(), Field::text("TEXT", "Note")]);

pub const LINK: Verb = Verb::new("link", link)
    .about("Ties two cards together: kin, home, feud")
    .example("link hugo: allards how=confessor to")
    .fields(&[Field::CARD, OTHER_CARD, Field::key("how", "WORDS", "How", Takes::Text)])
    .or_secretly();

pub const UNLINK: Verb = Verb::new("unlink", unlink)
    .about("Unties two cards")
    .example("unlink hugo: allards")
    .fields(&[Field::CARD, OTHER_CARD])
    .or_secretly();

fn fact(turn: &mut Turn) -> Ruling {
    let card = turn.subject_card()?;
    let from = turn.springs_from()?;
    let sprung = (!from.is_empty()).then(|| aside(format!(" (from {from})")));
    turn.tell(words!["writes on ", card.span(), ": ", turn.text(), sprung]);
    turn.write_line(card.id, turn.text(), from);
    Ok(())
}

fn secret(turn: &mut Turn) -> Ruling {
    turn.layer = Layer::Screen;
    fact(turn)
}

fn note(turn: &mut Turn) -> Ruling {
    turn.layer = Layer::Hand(turn.seat);
    let card = turn.card_in(Field::SUBJECT)?;
    turn.tell(words!["notes", card.map(|card| words![" on ", card.span()]), ": ", turn.text()]);
    // A card shown to one seat gets a new id when it is revealed, and the GM cannot follow it into a hand.
    let kept_on = card.filter(|card| !matches!(card.layer, Layer::Shown(_)));
    let about = card
        .filter(|_| kept_on.is_none())
        .map(|card| format!("{}: ", card.name()))
        .unwrap_or_default();
    turn.write_line(
        kept_on.map_or_else(CardId::default, |card| card.id),
        &format!("{about}{}", turn.text()),
        String::new(),
    );
    Ok(())
}

fn link(turn: &mut Turn) -> Ruling {
    let (one, other) = (turn.subject_card()?, turn.object_card()?);
    if one == other {
        refuse!("A link ties two different cards, and both of those are {}.", one.name());
    }
    let how = turn.field("how").unwrap_or_default();
    turn.put(one.id, other.id, Link { how: how.into(), outward: true, by: turn.seat });
    turn.put(other.id, one.id, Link { how: how.into(), outward: false, by: turn.seat });
    let joint = if how.is_empty() { " and ".to_owned() } else { format!(": {how} ") };
    turn.tell(words!["links ", one.span(), joint, other.span()]);
    Ok(())
}

fn unlink(turn: &mut Turn) -> Ruling {
    let (one, other) = (turn.subject_card()?, turn.object_card()?);
    let Some(link) =
        turn.mine.layer(turn.layer).and_then(|records| records.get::<Link>(one.id, other.id))
    else {
        refuse!(
            "{} and {} have no such link. \"show {0}\" lists its links.",
            one.name(),
            other.name()
        );
    };
    if link.by != turn.seat {
        turn.require_gm("remove somebody else's link")?;
    }
    turn.draft.remove::<Link>(turn.layer, one.id, other.id);
    turn.draft.remove::<Link>(turn.layer, other.id, one.id);
    turn.tell(words!["unlinks ", one.span(), " and ", other.span()]);
    Ok(())
}

impl Reader<'_> {
    pub fn could_be_a_card(self, typed: &str) -> bool {
        typed.len() <= 4 * crate::limits::NAME_CHARS
            && !fold(typed).is_empty()
            && !matches!(self.find_card(typed, &[], false), Found::Nothing(_))
    }
}

impl<'a> Turn<'a> {
    /// Adds a line in the act's layer, and returns its number.
    pub fn write_line(&mut self, card: CardId, text: &str, from: String) -> u32 {
        let number = self.next_number::<CardLine>(card);
        let (by, written) = (self.seat, self.mine.iteration());
        self.put(
            card,
            number,
            CardLine { text: text.to_owned(), by, written, from, former: Vec::new() },
        );
        number
    }

    /// A trait of one of these PCs. The seat's own come first.
    pub fn trait_called(&self, typed: &str, pcs: &[CardRef<'a>]) -> Ruling<(CardRef<'a>, &'a str)> {
        let (see, query) = (self.mine, Query::new(typed));
        let among = |only_own: bool| {
            let holders = || {
                see.pcs().filter(|(card, pc)| {
                    pcs.contains(card) && (!only_own || pc.player == Some(self.seat))
                })
            };
            query.pick(|| {
                holders().flat_map(|(card, pc)| {
                    pc.traits.iter().map(move |name| (fold(name), (card, name.as_str())))
                })
            })
        };
        let found = match among(true) {
            Found::Nothing(_) => among(false),
            own => own,
        };
        let way_out = "\"status\" lists the traits.";
        unmatched(found, typed, "trait", way_out, |(card, name)| {
            format!("{name} (as={})", card.name())
        })
    }

    /// The trait in `from=`, in words.
    pub fn springs_from(&mut self) -> Ruling<String> {
        let Some(typed) = self.field("from") else { return Ok(String::new()) };
        let pcs = match self.field("as") {
            Some(_) => vec![self.acting_pc()?],
            None => self.mine.pcs().map(|(card, _)| card).collect(),
        };
        let (card, name) = self.trait_called(typed, &pcs)?;
        Ok(format!("{}'s trait {name}", card.name()))
    }
}
