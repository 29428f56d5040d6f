//! With no GM, a pack's secrets lie under the seal. Two things let them out, for everybody at once:
//! `investigate`, and the clock reaching what secretly happens. A rehearsal looks at neither.

use crate::cards::{Card, CardLine, CardRef, Identity, Kind, Link};
use crate::crge::{Deal, Thread};
use crate::loop_garou::{Bearing, Hours, Iteration, Night, Possibility, Time};
use crate::seats::Rule;
use crate::table::names::{bare_words, fold};
use crate::table::undo::ForGood;
use crate::table::{CardId, Records, SeatId};
use crate::verb::{Field, Ruling, Turn, Verb, refuse};
use crate::words::{aside, listed, name, ready, words};
use garou_protocol::Line;
use std::collections::BTreeMap;

/// What a clue's line says that it springs from.
const FOUND_BY: &str = "investigating";

pub const INVESTIGATE: Verb = Verb::new("investigate", investigate)
    .about("Looks into a card; with no GM, turns up the pack's next secret about it")
    .example("investigate mill")
    .fields(&[Field::CARD]);

fn investigate(turn: &mut Turn) -> Ruling {
    let card = turn.subject_card()?;
    if turn.mine.gm().is_some() {
        turn.tell(words!["investigates ", card.span(), aside(". The GM says what turns up.")]);
        return Ok(());
    }
    require_time_for(turn, card)?;
    turn.rehearse_no_further(|| {
        format!("Turns up any clue about {}. It cannot be undone.", card.name())
    })?;
    let found = Opening::of(turn).and_then(|opening| {
        let sealed = opening.sealed_id(card.id);
        let mut clues = opening.seal.under::<CardLine>(sealed).filter(|(number, _)| {
            let happens = opening.seal.get::<Possibility>(sealed, *number);
            happens.is_none_or(|happens| happens.since == Iteration::PROLOGUE)
        });
        let (number, line) = clues.next()?;
        let has_more = clues.next().is_some();
        Some((opening, sealed, number, line, has_more))
    });
    let Some((mut opening, sealed, number, line, has_more)) = found else {
        let advice = aside(" The oracle may know more.");
        turn.tell(words!["investigates ", card.span(), ", and finds nothing new.", advice]);
        return Ok(());
    };
    turn.draft.for_good = Some(ForGood::SealSeen);
    turn.tell(words!["investigates ", card.span(), ": ", &line.text]);
    opening.bring_line(turn, sealed, number, FOUND_BY)?;
    opening.announce(turn);
    if has_more {
        turn.draft.detail(words![aside("There is more to find here.")]);
        let again = ready("look further", format!("investigate {}", card.name()));
        turn.draft.offers.extend((!is_suspect(turn, card.id)).then_some(again));
    }
    Ok(())
}

fn is_suspect(turn: &Turn, person: CardId) -> bool {
    let table = turn.mine.table;
    table.all::<Deal>().any(|(wolf, (), deal)| {
        deal.candidates.contains(&person) && table.get::<Identity>(wolf, ()).is_none()
    })
}

/// A suspect's secret may give the game away, so a night has time for one. The table alone decides.
fn require_time_for(turn: &Turn, card: CardRef) -> Ruling {
    let see = turn.mine;
    let is_limited = see.rule(Rule::OneGuess) && !see.the::<Night>().sun_has_risen;
    if !is_limited || !is_suspect(turn, card.id) {
        return Ok(());
    }
    let found_tonight = |person: &CardId| {
        let mut lines = see.table.under::<CardLine>(*person);
        lines.any(|(_, line)| line.from == FOUND_BY && line.written == see.iteration())
    };
    let mut suspects = see.table.all::<Deal>().flat_map(|(.., deal)| &deal.candidates);
    match suspects.find(|person| found_tonight(person) && is_suspect(turn, **person)) {
        Some(person) => refuse!(
            "A night has time for one clue about a suspect, and tonight's was about {}. Try again after the loop, or \"rule one-guess off\".",
            see.card_name(*person)
        ),
        None => Ok(()),
    }
}

/// Puts what has secretly happened by `now` on the table, where it happens every night.
pub fn befall(turn: &mut Turn, hours: &Hours, now: Time) -> Ruling<Vec<(Time, Line)>> {
    let Some(mut opening) = Opening::of(turn) else { return Ok(Vec::new()) };
    let mut befallen = Vec::new();
    let mut due: Vec<_> = opening.seal.all::<Possibility>().collect();
    due.retain(|(.., one)| {
        one.since != Iteration::PROLOGUE && hours.place(one.time) <= hours.place(now)
    });
    due.sort_by_key(|(.., one)| hours.place(one.time));
    for (sealed, number, one) in due {
        if let Some(text) = opening.bring_line(turn, sealed, number, "")? {
            befallen.push((one.time, text));
        }
    }
    opening.announce(turn);
    Ok(befallen)
}

/// The seal, while one act takes things from under it.
struct Opening<'a> {
    seal: &'a Records,
    /// The hidden cards that this act has brought out, with their ids on the table.
    brought: BTreeMap<CardId, (CardId, &'a str)>,
    news: Vec<Line>,
}

impl<'a> Opening<'a> {
    fn of(turn: &Turn<'a>) -> Option<Self> {
        let seal = turn.vault.seal().filter(|_| !turn.occasion.rehearsal)?;
        Some(Self { seal, brought: BTreeMap::new(), news: Vec::new() })
    }

    /// A hidden card gets a new id on the table, and a sealed link ties that to its old one.
    fn twin(&self, id: CardId) -> Option<CardId> {
        self.seal.under::<Link>(id).next().map(|(other, _)| other)
    }

    fn sealed_id(&self, public: CardId) -> CardId {
        self.twin(public).unwrap_or(public)
    }

    /// The card's id and name, if it is on the table.
    fn on_table(&self, turn: &Turn<'a>, sealed: CardId) -> Option<(CardId, &'a str)> {
        let public = if sealed.was_made_on_the_table() { Some(sealed) } else { self.twin(sealed) };
        let known = public.and_then(|id| Some((id, &*turn.mine.table.get::<Card>(id, ())?.name)));
        known.or(self.brought.get(&sealed).copied())
    }

    /// Brings a hidden card out with no lines. One that has been struck stays gone.
    fn bring_card(
        &mut self,
        turn: &mut Turn<'a>,
        sealed: CardId,
    ) -> Ruling<Option<(CardId, &'a str)>> {
        let hidden = self.seal.get::<Card>(sealed, ());
        let Some(card) = hidden.filter(|_| !self.brought.contains_key(&sealed)) else {
            return Ok(self.on_table(turn, sealed));
        };
        // Somebody may have thought of the same name, and then that is the card.
        let namesake = turn.mine.table.named::<Card>(&fold(&card.name)).next();
        let id = namesake.map_or_else(|| turn.add_card(card.clone()), Ok)?;
        let tie = || Link { how: String::new(), outward: true, by: SeatId::NOBODY };
        turn.draft.put(self.seal.layer, sealed, id, tie());
        turn.draft.put(self.seal.layer, id, sealed, tie());
        turn.draft.remove::<Card>(self.seal.layer, sealed, ());
        self.brought.insert(sealed, (id, &card.name));
        if namesake.is_none() {
            self.settle(turn, sealed, id, card);
        }
        Ok(Some((id, &card.name)))
    }

    /// Gives a card that has just come out its place on the map, or its deal.
    fn settle(&mut self, turn: &mut Turn<'a>, sealed: CardId, id: CardId, card: &Card) {
        let seal = self.seal;
        if card.kind == Kind::Thread {
            turn.put(id, (), Thread::default());
        }
        if let Some(bearing) = seal.get::<Bearing>(sealed, ())
            && let Some((of, _)) = self.on_table(turn, bearing.of)
        {
            turn.put(id, (), Bearing { of, ..bearing.clone() });
        }
        let dealt = seal.get::<Deal>(sealed, ()).zip(seal.get::<Identity>(sealed, ()));
        if let Some((deal, identity)) = dealt {
            turn.put(id, (), deal.clone());
            turn.draft.remove::<Identity>(seal.layer, sealed, ());
            turn.draft.put(seal.layer, id, (), identity.clone());
        }
        let who = dealt.map(|(deal, _)| format!(". It is {}.", listed(&deal.names, "or")));
        let kind = turn.pack.kind_word(card.kind);
        self.news.push(words![
            format!("A new {kind} card comes to light: "),
            name(&card.name),
            who
        ]);
    }

    /// Brings a line out, with every hidden card that it names. Returns it in words.
    fn bring_line(
        &mut self,
        turn: &mut Turn<'a>,
        sealed: CardId,
        number: u32,
        from: &str,
    ) -> Ruling<Option<Line>> {
        let seal = self.seal;
        let (Some(line), Some((card, called))) =
            (seal.get::<CardLine>(sealed, number), self.bring_card(turn, sealed)?)
        else {
            return Ok(None);
        };
        let spaced = |text: &str| format!(" {} ", bare_words(&text.replace(['\'', '’'], " ")));
        let text = spaced(&line.text);
        for (hidden, (), named) in seal.all::<Card>() {
            let named = spaced(&named.name);
            let bare = named.strip_prefix(" the").filter(|rest| rest.starts_with(' '));
            if text.contains(bare.unwrap_or(&named)) {
                self.bring_card(turn, hidden)?;
            }
        }
        let (shown, mut place) = (turn.next_number::<CardLine>(card), None);
        let (written, from) = (turn.mine.iteration(), from.to_owned());
        turn.put(card, shown, CardLine { written, from, ..line.clone() });
        if let Some(happens) = seal.get::<Possibility>(sealed, number) {
            place = happens.at.map_or(Ok(None), |at| self.bring_card(turn, at))?;
            turn.put(card, shown, Possibility { at: place.map(|(id, _)| id), ..happens.clone() });
            turn.draft.remove::<Possibility>(seal.layer, sealed, number);
        }
        turn.draft.remove::<CardLine>(seal.layer, sealed, number);
        let place = place.map(|(_, place)| words![" at ", name(place)]);
        Ok(Some(words![name(called), ": ", &line.text, place]))
    }

    /// Says under the act's entry which cards have come out.
    fn announce(self, turn: &mut Turn) {
        self.news.into_iter().for_each(|line| turn.draft.detail(line));
    }
}
