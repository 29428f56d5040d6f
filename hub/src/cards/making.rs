//! New cards, and PCs with their traits.

use super::{Card, CardRef, Kind, Pc};
use crate::limits;
use crate::secrets::guards;
use crate::table::names::{Likeness, Query, fold, is_blank};
use crate::table::{CardId, Layer};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, parse, refusal, refuse};
use crate::words::{after_colon, aside, begun, name, ready, words};

const NAME_AND_FACT: &[Field] = &[Field::NAME, Field::text("FACT", "A fact").optional()];
const TRAITS_FIELD: Field = Field::object("TRAIT, TRAIT, TRAIT", "Traits", Takes::Name).list();

pub const PC: Verb = Verb::new("pc", pc)
    .about("Makes your character; a job, a relative and a hobby make good traits")
    .example("pc Anne Duval: midwife, daughter Lise, keeps bees")
    .fields(&[
        Field::NAME,
        TRAITS_FIELD.optional(),
        Field::key("for", "SEAT", "Played by", Takes::Seat),
    ]);

pub const TRAITS: Verb = Verb::new("traits", traits)
    .about("Sets a PC's traits")
    .example("traits Anne: midwife, daughter Lise, a steady hand")
    .fields(&[Field::subject("PC", "PC", Takes::PC), TRAITS_FIELD]);

const fn maker(verb: &'static str, run: fn(&mut Turn) -> Ruling) -> Verb {
    Verb::new(verb, run).fields(NAME_AND_FACT).or_secretly()
}

pub const NPC: Verb = maker("npc", |turn| make(turn, Kind::Npc).map(drop))
    .about("Adds a person")
    .example("npc Father Hugo: rings the bell himself");
pub const FAMILY: Verb = maker("family", |turn| make(turn, Kind::Family).map(drop))
    .about("Adds a family, or any group")
    .example("family The Allards: many, and ruled by Gustave");
pub const PLACE: Verb = maker("place", |turn| make(turn, Kind::Place).map(drop))
    .about("Adds a place")
    .example("place The Mill: its wheel never stops");
pub const THING: Verb = maker("thing", |turn| make(turn, Kind::Thing).map(drop))
    .about("Adds an object")
    .example("thing Shotgun: two cartridges left");
pub const WOLF: Verb = maker("wolf", wolf)
    .about("Adds a {monster}, named for a mark that tells it apart")
    .example("{wolf} Torn-Ear: limps on the left")
    .at_night();

/// Makes the card that the line names, with its first fact.
pub fn make(turn: &mut Turn, kind: Kind) -> Ruling<CardId> {
    let id = turn.new_card(turn.subject(), kind)?;
    if !turn.text().is_empty() {
        turn.write_line(id, turn.text(), String::new());
    }
    let word = turn.pack.kind_word(kind);
    turn.tell(words![format!("adds the {word} "), name(turn.subject()), after_colon(turn.text())]);
    Ok(id)
}

fn wolf(turn: &mut Turn) -> Ruling {
    make(turn, Kind::Wolf)?;
    guards::warn_of_namesake(turn, turn.subject());
    if turn.mine.gm() == Some(turn.seat) {
        turn.draft
            .offers
            .push(begun("say who it is, in secret", format!("identity {}: ", turn.subject())));
    }
    Ok(())
}

fn pc(turn: &mut Turn) -> Ruling {
    let has_traits_in_its_name = turn.text().is_empty() && turn.list(Field::SUBJECT).len() > 2;
    if let Some((called, traits)) =
        turn.subject().split_once(' ').filter(|_| has_traits_in_its_name)
    {
        let line = format!("pc {}: {traits}", called.trim_end_matches([',', ';']));
        return Err(refusal!(
            "A colon goes between the name and the traits. Did you mean \"{line}\"?"
        )
        .offering([begun("with the colon", line)]));
    }
    let player = turn.field("for").map_or(Ok(turn.seat), |typed| turn.seat_called(typed));
    let player = player.map_err(|unknown| {
        refusal!(
            "{} For somebody with no seat, leave out for= and act for them with as=.",
            unknown.text
        )
    })?;
    if player != turn.seat {
        turn.require_gm("make a PC for somebody else")?;
    }
    let id = turn.new_card(turn.subject(), Kind::Pc)?;
    let traits = if turn.text().is_empty() { Vec::new() } else { checked_traits(turn)? };
    let played =
        (player != turn.seat).then(|| aside(format!(" (for {})", turn.mine.seat_name(player))));
    turn.tell(words![
        "makes the PC ",
        name(turn.subject()),
        played,
        after_colon(&traits.join("; "))
    ]);
    turn.put(id, (), Pc { player: Some(player), traits, ..Pc::default() });
    Ok(())
}

fn traits(turn: &mut Turn) -> Ruling {
    let card = turn.subject_card()?;
    turn.require_playable(card)?;
    let traits = checked_traits(turn)?;
    turn.rely_on_spent_traits(card.id);
    let see = turn.see();
    let old = see.get::<Pc>(card.id, ()).into_iter().flat_map(|pc| &pc.traits);
    let mut dropped = old.filter(|old| !traits.iter().any(|new| fold(new) == fold(old)));
    if let Some(spent) = dropped.find(|old| see.is_spent(card.id, old)) {
        refuse!(
            "\"{spent}\" has been spent tonight, so it stays until the next iteration. Keep it in the list."
        );
    }
    turn.tell(words!["sets the traits of ", card.span(), after_colon(&traits.join("; "))]);
    turn.amend::<Pc>(card.id, (), |pc| pc.traits = traits);
    Ok(())
}

fn checked_traits(turn: &Turn) -> Ruling<Vec<String>> {
    let (traits, wanted) = (turn.list(Field::TEXT), turn.pack.traits);
    if wanted > 0 && traits.len() != wanted {
        refuse!(
            "A PC has {wanted} traits, and that is {}. Put commas between them, or semicolons if a trait has a comma in it.",
            traits.len()
        );
    }
    for (index, one) in traits.iter().enumerate() {
        if traits[..index].iter().any(|other| fold(other) == fold(one)) {
            refuse!("\"{one}\" is there twice. Each trait must be different.");
        }
    }
    Ok(traits.into_iter().map(str::to_owned).collect())
}

/// Refuses what could not be typed back as a name.
pub fn check_name(name: &str) -> Ruling {
    if name.chars().count() > limits::NAME_CHARS {
        refuse!(
            "A name may have at most {} characters. Put the rest after a colon.",
            limits::NAME_CHARS
        );
    }
    if parse::colon(name).is_some() {
        refuse!("A name cannot have a colon in it, because a colon ends a name. Use a dash.");
    }
    if fold(name).is_empty() {
        refuse!("That name has nothing to read in it. Give it a letter or a digit.");
    }
    Ok(())
}

/// [`check_name`], and more for a name that is made in play. Packs and old tables keep theirs.
pub fn check_typed_name(name: &str) -> Ruling {
    check_name(name)?;
    if fold(name).chars().all(is_blank) {
        refuse!("That name has nothing to read in it. Give it a letter or a digit.");
    }
    if let Some(key) = parse::key_in(name) {
        refuse!("\"{key}=\" would cut this name short wherever it is typed. Leave out the \"=\".");
    }
    Ok(())
}

impl Turn<'_> {
    /// Refuses a name that another card has, among those that this act's audience can see.
    pub fn claim_name(&self, name: &str, renamed: Option<CardId>) -> Ruling {
        check_typed_name(name)?;
        let folded = fold(name);
        let named = self
            .mine
            .audience_of(Layer::Screen)
            .layers()
            .flat_map(|records| records.named::<Card>(&folded));
        match named.filter(|id| Some(*id) != renamed).find_map(|id| self.mine.card(id)) {
            Some(card) if card.layer == Layer::Screen && self.layer == Layer::Table => {
                Err(guards::still_hidden(card))
            }
            Some(card) => Err(refusal!(
                "There is a card called {} already. Add to it, or choose another name.",
                card.name()
            )
            .offering([begun("add a fact to it", format!("fact {}: ", card.name()))])),
            None => Ok(()),
        }
    }

    pub fn new_card(&mut self, name: &str, kind: Kind) -> Ruling<CardId> {
        self.offer_similar_cards(name, kind);
        self.claim_name(name, None)?;
        self.add_card(Card { name: name.to_owned(), kind, by: self.seat, former: Vec::new() })
    }

    /// Gives a card its id in the act's layer. Its name has been checked.
    pub fn add_card(&mut self, card: Card) -> Ruling<CardId> {
        if self
            .mine
            .layer(self.layer)
            .is_some_and(|records| records.count_named::<Card>() >= limits::CARDS)
        {
            refuse!("A table holds at most 20,000 cards. Strike some, or start another table.");
        }
        let id = CardId::new(self.layer, self.next_number::<Card>(()));
        self.put(id, (), card);
        Ok(id)
    }

    /// The game asks everybody to reuse before inventing.
    fn offer_similar_cards(&mut self, name: &str, kind: Kind) {
        if !self.occasion.rehearsal || name.chars().count() < 3 || kind == Kind::Scene {
            return;
        }
        let (see, query) = (self.mine, Query::new(name));
        let similar = see.cards_like(&query, Likeness::Similar, &[]).map(|(_, card)| card);
        let cards: Vec<CardRef> = similar.take(4).collect();
        if !cards.is_empty() {
            let described =
                cards.iter().map(|card| crate::view::card::title(see, self.pack, *card));
            self.draft.memory = ("Reuse one of these?".into(), described.collect());
            let shown =
                cards.iter().map(|card| ready(card.name(), format!("show {}", card.name())));
            self.draft.alternatives.extend(shown);
        }
    }
}
