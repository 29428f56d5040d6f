//! The only ways out of a hidden layer: `reveal`, `unmask` and `suspect`, and `deal`, which fills
//! the seal. The [`Vault`] opens in this file and in `clues` alone, so these are the files to audit.

pub mod clues;

use super::{PERSON, WOLF, guards, require_undecided};
use crate::cards::{Card, CardLine, CardRef, Identity, Kind, Pc};
use crate::crge::threads::add_new;
use crate::crge::{Deal, Guess, Thread};
use crate::loop_garou::Possibility;
use crate::seats::Rule;
use crate::table::names::fold;
use crate::table::undo::ForGood;
use crate::table::{CardId, Filed, Key, Layer, Mentions, Part, Records, Shelf, Table};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, Who, refuse};
use crate::words::{aside, excerpt, listed, name, ready, span, words};
use garou_protocol::{Line, Role};

/// The layers that no reader holds: the seal, and what was shown to other seats.
#[derive(Clone, Copy)]
pub struct Vault<'a>(&'a Table);

impl<'a> Vault<'a> {
    pub fn new(table: &'a Table) -> Self {
        Self(table)
    }

    fn open(self, layer: Layer) -> Option<&'a Records> {
        self.0.layer(layer)
    }

    fn shown_layers(self) -> impl Iterator<Item = &'a Records> {
        self.0.layers().filter(|records| matches!(records.layer, Layer::Shown(_)))
    }

    fn seal(self) -> Option<&'a Records> {
        self.open(Layer::Sealed)
    }

    fn dealt(self, wolf: CardId) -> Option<CardId> {
        Some(self.seal()?.get::<Identity>(wolf, ())?.person)
    }
}

pub const REVEAL: Verb = Verb::new("reveal", reveal)
    .about("Shows a hidden card's kind and name, or the secret lines that you name")
    .example("reveal hugo line=s1")
    .fields(&[
        Field::CARD,
        Field::key("line", "sN|all", "Secret lines", Takes::Line).list(),
        Field::key("to", "SEAT", "Only to", Takes::Seat),
    ])
    .only(Who::Screen)
    .way_out();

pub const UNMASK: Verb = Verb::new("unmask", unmask)
    .about("Tells the table who a {monster} is, and clips the two cards together")
    .example("unmask torn")
    .fields(&[WOLF])
    .only(Who::Gm)
    .way_out()
    .at_night();

pub const DEAL: Verb = Verb::new("deal", deal)
    .about("Draws who a {monster} is from these people, and seals it from every seat")
    .example("deal torn: hugo, marcoux, rondeau")
    .fields(&[WOLF, Field::object("PERSON, PERSON", "People", Takes::PERSON).list()])
    .only(Who::Gm)
    .at_night();

pub const SUSPECT: Verb = Verb::new("suspect", suspect)
    .about("Asks the seal about one person, and everybody hears a true yes or no")
    .example("suspect torn: hugo")
    .fields(&[WOLF, PERSON])
    .at_night();

fn reveal(turn: &mut Turn) -> Ruling {
    let card = turn.subject_card()?;
    let to = turn.field("to").map(|typed| turn.seat_called(typed)).transpose()?;
    if to == Some(turn.seat) || matches!(card.layer, Layer::Shown(_)) {
        refuse!("You can see that already. Name another seat, or leave out to=.");
    }
    let lines = secret_lines(turn, card)?;
    if card.layer == Layer::Table && lines.is_empty() {
        refuse!(
            "{} is on the table already, so name a secret line that it has, as line=s1. An identity takes \"unmask\"; a secret move, link or death is made again without \"secret\".",
            card.name()
        );
    }
    turn.hidden_cards.clear();
    turn.layer = to.map_or(Layer::Table, Layer::Shown);
    let id = match card.layer {
        Layer::Table => card.id,
        _ => lay_out(turn, card)?,
    };

    let audience = to.map_or("everyone", |seat| turn.mine.seat_name(seat));
    let kind =
        (card.layer != Layer::Table).then(|| format!("the {} ", turn.pack.kind_word(card.kind())));
    let what = words![kind, card.span(), to.map(|_| format!(" to {audience}"))];
    let texts: Vec<String> =
        lines.iter().map(|(_, line)| format!("\"{}\"", excerpt(&line.text))).collect();
    let also = if texts.is_empty() {
        "and none of its lines".into()
    } else {
        format!("with {}", listed(&texts, "and"))
    };
    turn.draft.confirm = Some(format!("Show {} to {audience}, {also}?", card.name()));
    if card.kind() == Kind::Wolf && card.layer != Layer::Table {
        guards::warn_of_namesake(turn, card.name());
    }
    match &lines[..] {
        [(_, line)] => turn.tell(words!["reveals ", what, ": ", &line.text]),
        _ => turn.tell(words!["reveals ", what]),
    }

    let renumbered = match card.layer == Layer::Screen && to.is_none() {
        true => follow_onto_table(turn, card, id),
        false => Vec::new(),
    };
    for (number, line) in &lines {
        if lines.len() > 1 {
            turn.draft.detail(words![&line.text]);
        }
        // Only the words come out: not what they replaced, nor when they were written.
        let shown = count::<CardLine>(turn, id);
        let (text, written) = (line.text.clone(), turn.mine.iteration());
        turn.put(id, shown, CardLine { text, by: turn.seat, written, ..CardLine::default() });
        if to.is_some() {
            continue;
        }
        if let Some(possibility) =
            turn.mine.screen().and_then(|screen| screen.get::<Possibility>(card.id, *number))
        {
            let at =
                possibility.at.filter(|place| turn.mine.table.get::<Card>(*place, ()).is_some());
            turn.put(id, shown, Possibility { at, ..possibility.clone() });
        }
        let moved =
            renumbered.iter().find(|(old, _)| old == number).map_or(*number, |(_, new)| *new);
        turn.draft.remove::<CardLine>(Layer::Screen, id, moved);
        turn.draft.remove::<Possibility>(Layer::Screen, id, moved);
    }
    Ok(())
}

fn secret_lines<'a>(turn: &mut Turn<'a>, card: CardRef) -> Ruling<Vec<(u32, &'a CardLine)>> {
    let all = turn.mine.screen().into_iter().flat_map(|screen| screen.under::<CardLine>(card.id));
    if turn.field("line").is_some_and(|typed| typed.eq_ignore_ascii_case("all")) {
        return Ok(all.collect());
    }
    let mut lines = Vec::new();
    for typed in turn.list("line") {
        // A bare number on a public card is a line that is on the table already.
        turn.layer = card.layer;
        let line = turn.numbered_line(card, typed)?;
        if turn.layer != Layer::Screen {
            refuse!(
                "Line {typed} of {} is not behind the screen. Secret lines are s1, s2 and so on.",
                card.name()
            );
        }
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    Ok(lines)
}

/// The next number in the layer that is being revealed to.
fn count<T: Filed>(turn: &mut Turn, major: impl Part) -> u32 {
    let key = Key::from((T::SHELF, major.pack(), 0));
    turn.draft.count(turn.layer, turn.vault.open(turn.layer), key) as u32
}

/// A new card with only the hidden one's kind and name, or the audience's card of that name.
fn lay_out(turn: &mut Turn, hidden: CardRef) -> Ruling<CardId> {
    let folded = fold(hidden.name());
    let seen = [Layer::Table, turn.layer].into_iter().filter_map(|layer| turn.vault.open(layer));
    if let Some((layer, id)) = seen
        .filter_map(|records| Some((records.layer, records.named::<Card>(&folded).next()?)))
        .next()
    {
        let kind = turn
            .vault
            .open(layer)
            .and_then(|records| records.get::<Card>(id, ()))
            .map(|card| card.kind);
        if kind != Some(hidden.kind()) {
            refuse!(
                "Another kind of card is called {}, so the two cannot merge. \"secret rename {0}: NAME\" renames yours first.",
                hidden.name()
            );
        }
        turn.rely_on::<Card>(layer, id, ());
        return Ok(id);
    }
    let card = Card {
        name: hidden.name().to_owned(),
        kind: hidden.kind(),
        by: turn.seat,
        former: Vec::new(),
    };
    if turn.layer != Layer::Table {
        let id = CardId::new(turn.layer, count::<Card>(turn, ()));
        turn.put(id, (), card);
        return Ok(id);
    }
    // One that was struck from the table comes back as itself, with the lines that it had there.
    let id = match hidden.id.was_made_on_the_table() {
        true => {
            turn.put(hidden.id, (), card);
            hidden.id
        }
        false => turn.add_card(card)?,
    };
    match hidden.kind() {
        Kind::Pc => turn.put(id, (), Pc::default()),
        Kind::Thread => turn.amend::<Thread>(id, (), |_| {}),
        _ => {}
    }
    Ok(id)
}

/// Files what was known of a hidden card under its public id, each record in the layer it was in.
/// Returns the secret lines' old and new numbers, which differ only where two cards merge.
fn follow_onto_table(turn: &mut Turn, hidden: CardRef, public: CardId) -> Vec<(u32, u32)> {
    // A seat may have been shown it under an earlier name.
    let names = || std::iter::once(&hidden.card.name).chain(&hidden.card.former);
    let own = turn
        .mine
        .layers()
        .filter(|records| matches!(records.layer, Layer::Screen | Layer::Hand(_)));
    let shown = turn.vault.shown_layers().filter_map(|records| {
        Some((records, names().find_map(|name| records.named::<Card>(&fold(name)).next())?))
    });
    let mut renumbered = Vec::new();
    for (records, old) in own.map(|records| (records, hidden.id)).chain(shown).collect::<Vec<_>>() {
        if old == public {
            turn.draft.remove::<Card>(records.layer, old, ());
            continue;
        }
        let counter = |card: CardId| Key::from((Shelf::CardLine, card.pack(), 0));
        let taken = records.counter(counter(public));
        turn.draft.counters.push((
            records.layer,
            counter(public),
            taken + records.counter(counter(old)),
        ));
        for (key, record) in records.involving(old) {
            turn.draft.write(records.layer, key, None);
            let (mut moved, mut record) = (key.repointed(old, public), record.clone());
            if moved != key && matches!(key.shelf, Shelf::Card | Shelf::Thread) {
                continue;
            }
            if moved != key && matches!(key.shelf, Shelf::CardLine | Shelf::Possibility) {
                moved.minor += taken;
                renumbered.extend(
                    (records.layer == Layer::Screen)
                        .then_some((key.minor as u32, moved.minor as u32)),
                );
            }
            record.repoint(old, public);
            turn.draft.write(records.layer, moved, Some(record));
        }
    }
    renumbered
}

fn unmask(turn: &mut Turn) -> Ruling {
    let wolf = turn.subject_card()?;
    if let Some(known) = turn.mine.table.get::<Identity>(wolf.id, ()) {
        refuse!("{} is clipped to {} already.", wolf.name(), turn.mine.card_name(known.person));
    }
    let chosen = turn.mine.screen().and_then(|screen| screen.get::<Identity>(wolf.id, ()));
    let (person, called) = match (turn.mine.table.get::<Deal>(wolf.id, ()), chosen) {
        (Some(deal), _) => {
            let question =
                format!("Break the seal on {}, for everyone? This cannot be undone.", wolf.name());
            turn.draft.confirm = Some(question);
            turn.rehearse_no_further(|| format!("Breaks the seal on {}.", wolf.name()))?;
            turn.draft.for_good = Some(ForGood::SealSeen);
            turn.rely_on::<Deal>(Layer::Table, wolf.id, ());
            let person = turn.vault.dealt(wolf.id).unwrap_or_default();
            (person, deal.name_of(person, turn.see()))
        }
        (None, Some(identity)) => {
            let Some(person) = turn.mine.card(identity.person) else {
                refuse!(
                    "The person who was {} has been struck. \"identity {0}: PERSON\" chooses again.",
                    wolf.name()
                );
            };
            turn.rely_on::<Card>(person.layer, person.id, ());
            turn.hidden_cards.extend((person.layer != Layer::Table).then_some(person));
            turn.draft.remove::<Identity>(Layer::Screen, wolf.id, ());
            turn.draft.confirm =
                Some(format!("Tell everyone that {} is {}?", wolf.name(), person.name()));
            (person.id, person.name())
        }
        (None, None) => {
            turn.go_behind_any_screen()?;
            refuse!(
                "Nobody has been chosen to be {}. \"identity\" chooses, and \"deal\" draws.",
                wolf.name()
            )
        }
    };
    turn.put(wolf.id, (), Identity { person, since: turn.mine.iteration() });
    turn.tell(words![
        "unmasks ",
        wolf.span(),
        ": it is ",
        name(called),
        aside(". Their cards are clipped together.")
    ]);
    Ok(())
}

fn deal(turn: &mut Turn) -> Ruling {
    let (wolf, people, see) = (turn.subject_card()?, turn.cards_in(Field::TEXT)?, turn.see());
    require_undecided(turn, wolf)?;
    if turn.mine.get::<Identity>(wolf.id, ()).is_some() {
        refuse!("You have chosen who {} is. Undo that first, to deal instead.", wolf.name());
    }
    let candidates: Vec<CardId> = people.iter().map(|person| person.id).collect();
    // Every refusal is decided from the table, so that none says anything about an earlier draw.
    let earlier: Vec<CardId> = (see.table.all::<Deal>())
        .filter(|(.., deal)| deal.candidates.iter().any(|person| candidates.contains(person)))
        .map(|(wolf, ..)| wolf)
        .collect();
    let mut clipped = see.table.all::<Identity>().filter(|(wolf, ..)| !earlier.contains(wolf));
    if let Some((other, (), known)) = clipped.find(|(.., known)| candidates.contains(&known.person))
    {
        refuse!(
            "{} is known to be {}. Leave them out.",
            see.card_name(known.person),
            see.card_name(other)
        );
    }
    guards::warn_of_second_wolf(turn, wolf, &people);
    let needed = (earlier.len() + 1).max(2);
    if people.len() < needed {
        refuse!(
            "This deal needs at least {needed} people: more than one, and more than the earlier deals that share any of them. Add some."
        );
    }
    let names: Vec<String> = people.iter().map(|person| person.name().to_owned()).collect();
    turn.rehearse_no_further(|| {
        format!("Draws {} from {}, and seals it.", wolf.name(), listed(&names, "or"))
    })?;

    earlier.iter().for_each(|other| turn.rely_on::<Deal>(Layer::Table, *other, ()));
    let drawn: Vec<CardId> = earlier.iter().filter_map(|other| turn.vault.dealt(*other)).collect();
    let mut free: Vec<CardId> =
        candidates.iter().copied().filter(|person| !drawn.contains(person)).collect();
    // A pack's hidden monster cannot be a reason to refuse, but its person is spared if possible.
    let sealed = turn.vault.seal().into_iter().flat_map(|seal| seal.all::<Identity>());
    let taken: Vec<CardId> = sealed.map(|(.., identity)| identity.person).collect();
    if free.iter().any(|person| !taken.contains(person)) {
        free.retain(|person| !taken.contains(person));
    }
    let position = turn.draft.count(Layer::Sealed, turn.vault.open(Layer::Sealed), Key::DICE);
    let person =
        free[turn.occasion.seed.draw(Layer::Sealed, position, free.len() as u32) as usize - 1];
    turn.draft.put(Layer::Sealed, wolf.id, (), Identity { person, since: see.iteration() });
    turn.tell(words![
        "deals ",
        wolf.span(),
        " among ",
        listed(&names, "and"),
        aside(". The answer is sealed from everybody.")
    ]);
    turn.put(wolf.id, (), Deal { candidates, names });
    Ok(())
}

fn suspect(turn: &mut Turn) -> Ruling {
    let (wolf, person, see) = (turn.subject_card()?, turn.object_card()?, turn.see());
    let tonight = turn.tonight()?;
    let Some(deal) = see.table.get::<Deal>(wolf.id, ()) else {
        let way_out =
            if turn.is_gm() { "\"deal\" draws one" } else { "Tell the GM whom you suspect" };
        refuse!(
            "Only a dealt identity can be asked about, and {} has none. {way_out}.",
            wolf.name()
        );
    };
    if let Some(known) = see.table.get::<Identity>(wolf.id, ()) {
        refuse!("The seal is open: {} is {}.", wolf.name(), deal.name_of(known.person, see));
    }
    if !deal.candidates.contains(&person.id) {
        let names = deal.candidates.iter().map(|candidate| deal.name_of(*candidate, see));
        refuse!(
            "{} was not in the deal. {} is {}.",
            person.name(),
            wolf.name(),
            listed(names, "or")
        );
    }
    if see.rule(Rule::OneGuess) && see.table.get::<Guess>(wolf.id, tonight).is_some() {
        refuse!(
            "The seal answers once in an iteration for {}. Ask again after the loop, or \"rule one-guess off\".",
            wolf.name()
        );
    }
    turn.rehearse_no_further(|| {
        format!("Asks the seal whether {} is {}. It cannot be undone.", wolf.name(), person.name())
    })?;

    let yes = turn.vault.dealt(wolf.id) == Some(person.id);
    turn.rely_on::<Deal>(Layer::Table, wolf.id, ());
    turn.draft.for_good = Some(ForGood::SealSeen);
    turn.amend::<Guess>(wolf.id, tonight, |guess| match yes {
        true => guess.found = Some(person.id),
        false => add_new(&mut guess.cleared, [person.id]),
    });
    turn.tell(words!["asks whether ", wolf.span(), " is ", person.span(), verdict(yes)]);
    turn.draft.offers.extend(
        (yes && turn.is_gm()).then(|| ready("unmask it", format!("unmask {}", wolf.name()))),
    );
    Ok(())
}

fn verdict(yes: bool) -> Line {
    words![": ", span(Role::Die, if yes { "yes" } else { "no" })]
}
