//! With no GM, a pack's secrets lie under the seal. Two things let them out, for everybody at once:
//! `investigate`, and the clock reaching what secretly happens. A rehearsal looks at neither.

use crate::cards::{Card, CardLine, CardRef, Identity, Kind};
use crate::crge::{Deal, Thread};
use crate::limits;
use crate::loop_garou::{Bearing, Clock, Hours, Iteration, Night, Possibility, Time};
use crate::seats::Rule;
use crate::table::names::{bare_words, fold};
use crate::table::undo::ForGood;
use crate::table::{CardId, Records, SeatId};
use crate::verb::{Field, Refusal, Ruling, Turn, Verb, refuse};
use crate::words::{aside, listed, name, ready, words};
use garou_protocol::Line;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The clock may move this many minutes further than it has ever been without asking.
const SAFE_LEAP: u16 = 120;

/// The suspect whom an iteration has given a clue about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lead {
    pub suspect: CardId,
}

/// Under the seal, for a hidden card that has come out: the id that the table gave it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unsealed {
    pub public: CardId,
}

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
    if is_suspect(turn, card.id) {
        turn.put(turn.mine.iteration(), (), Lead { suspect: card.id });
    }
    turn.tell(words!["investigates ", card.span(), ": ", &line.text]);
    opening.bring_line(turn, sealed, number, "investigating")?;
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
    if see.the::<Night>().sun_has_risen {
        return Ok(());
    }
    if see.pcs().next().is_some() && see.pcs().all(|(pc, _)| see.is_dead(pc.id)) {
        let text = "Every PC is dead, and the dead find no clues. Start the night again first.";
        return Err(Refusal::new(text).offering([ready("start the night again", "loop")]));
    }
    if !see.rule(Rule::OneGuess) || !is_suspect(turn, card.id) {
        return Ok(());
    }
    match see.table.get::<Lead>(see.iteration(), ()) {
        Some(lead) => refuse!(
            "A night has time for one clue about a suspect, and tonight's was about {}. Try again after the loop, or \"rule one-guess off\".",
            see.card_name(lead.suspect)
        ),
        None => Ok(()),
    }
}

/// Puts what has secretly happened by `now` on the table, where it happens every night.
pub fn befall(turn: &mut Turn, hours: &Hours, now: Time) -> Ruling<Vec<(Time, Line)>> {
    ask_before_a_leap(turn, hours, now);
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

/// A mistyped hour would spoil the whole night. The table alone decides whether to ask.
fn ask_before_a_leap(turn: &mut Turn, hours: &Hours, to: Time) {
    let see = turn.mine;
    let reached = see.table.all::<Clock>().map(|(.., clock)| hours.place(clock.time));
    let furthest = reached.fold(hours.place(hours.nightfall), u16::max);
    if see.gm().is_none() && see.is_ready_made() && hours.place(to) > furthest + SAFE_LEAP {
        turn.draft.confirm =
            Some(format!("Leap to {to}? Whatever happens until then comes out, for good."));
    }
}

/// The seal, while one act takes things from under it.
struct Opening<'a> {
    seal: &'a Records,
    /// The hidden cards that this act has brought out, with their ids on the table.
    brought: BTreeMap<CardId, (CardId, String)>,
    news: Vec<Line>,
}

impl<'a> Opening<'a> {
    fn of(turn: &Turn<'a>) -> Option<Self> {
        let seal = turn.vault.seal().filter(|_| !turn.occasion.rehearsal)?;
        Some(Self { seal, brought: BTreeMap::new(), news: Vec::new() })
    }

    fn sealed_id(&self, public: CardId) -> CardId {
        let mut all = self.seal.all::<Unsealed>();
        all.find(|(.., one)| one.public == public).map_or(public, |(sealed, ..)| sealed)
    }

    /// The card's id and name, if it is on the table.
    fn on_table(&self, turn: &Turn, sealed: CardId) -> Option<(CardId, String)> {
        let id = self.seal.get::<Unsealed>(sealed, ()).map_or(sealed, |one| one.public);
        let known = turn.mine.table.get::<Card>(id, ()).map(|card| (id, card.name.clone()));
        known.or_else(|| self.brought.get(&sealed).cloned())
    }

    /// Brings a hidden card out with no lines. One that has been struck stays gone.
    fn bring_card(&mut self, turn: &mut Turn, sealed: CardId) -> Ruling<Option<(CardId, String)>> {
        let hidden = self.seal.get::<Card>(sealed, ());
        let Some(card) = hidden.filter(|_| !self.brought.contains_key(&sealed)) else {
            return Ok(self.on_table(turn, sealed));
        };
        let table = turn.mine.table;
        let called = |name: &str| table.named::<Card>(&fold(name)).next();
        // Somebody may have thought of the same card. Any other namesake stays itself.
        let is_the_same = |id: &CardId| {
            let is_alike = |other: &Card| other.kind == card.kind && other.by != SeatId::NOBODY;
            table.get::<Card>(*id, ()).is_some_and(is_alike)
                && table.get::<Deal>(*id, ()).is_none()
                && table.get::<Identity>(*id, ()).is_none()
                && self.sealed_id(*id) == *id
        };
        let (id, name) = match called(&card.name).filter(is_the_same) {
            Some(id) => (id, card.name.clone()),
            None => {
                let stem: String = card.name.chars().take(limits::NAME_CHARS - 8).collect();
                let numbered = (2..).map(|number| format!("{stem} ({number})"));
                let mut names = std::iter::once(card.name.clone()).chain(numbered);
                let name = names.find(|name| called(name).is_none()).unwrap_or_default();
                (turn.add_card(Card { name: name.clone(), ..card.clone() })?, name)
            }
        };
        turn.draft.put(self.seal.layer, sealed, (), Unsealed { public: id });
        turn.draft.remove::<Card>(self.seal.layer, sealed, ());
        self.settle(turn, sealed, (id, &name), card.kind);
        self.brought.insert(sealed, (id, name.clone()));
        Ok(Some((id, name)))
    }

    /// Gives a card that has just come out its place on the map, or its deal.
    fn settle(
        &mut self,
        turn: &mut Turn,
        sealed: CardId,
        (id, called): (CardId, &str),
        kind: Kind,
    ) {
        let seal = self.seal;
        if kind == Kind::Thread {
            turn.amend::<Thread>(id, (), |_| {});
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
        let kind = turn.pack.kind_word(kind);
        self.news.push(words![format!("A new {kind} card comes to light: "), name(called), who]);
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
            turn.put(
                card,
                shown,
                Possibility { at: place.as_ref().map(|(id, _)| *id), ..happens.clone() },
            );
            turn.draft.remove::<Possibility>(seal.layer, sealed, number);
        }
        turn.draft.remove::<CardLine>(seal.layer, sealed, number);
        turn.draft.for_good = Some(ForGood::SealSeen);
        let place = place.map(|(_, place)| words![" at ", name(place)]);
        Ok(Some(words![name(called), ": ", &line.text, place]))
    }

    /// Says under the act's entry which cards have come out.
    fn announce(self, turn: &mut Turn) {
        self.news.into_iter().for_each(|line| turn.draft.detail(line));
    }
}
