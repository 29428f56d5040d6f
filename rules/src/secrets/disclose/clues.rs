//! With no GM, a pack's secrets lie under the seal. Two things let them out, for everybody at once:
//! investigating, and the clock reaching what secretly happens. A preview looks at neither.

use super::under_the_seal;
use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Ruling};
use crate::cards::making::{add_card, furnish};
use crate::limits;
use crate::model::{
    Bearing, Card, CardId, CardLine, Deal, EventId, Hours, Identity, Iteration, Kind, Layer, Lead,
    Night, Possibility, Road, Rule, SeatId, Tick, Time, Unsealed,
};
use crate::names::{bare_words, fold};
use crate::queries::{NightQueries, SeatQueries, obstacle};
use crate::table::{ForGood, Reader, Records};
use std::collections::BTreeMap;

/// A card with its name, since it may be new to the table.
pub type NamedCard = (CardId, String);

/// A hidden card that has come onto the table.
#[derive(Debug)]
pub struct CameOut {
    pub card: NamedCard,
    pub kind: Kind,
    /// For a monster, the people that it was dealt among.
    pub among: Vec<String>,
}

pub struct Investigate {
    pub card: CardId,
}

#[derive(Debug)]
pub enum Finding {
    /// The GM says what turns up.
    ForTheGm,
    Nothing,
    Clue {
        text: String,
        has_more: bool,
        is_suspect: bool,
        came_out: Vec<CameOut>,
    },
}

#[derive(Debug, PartialEq)]
pub enum NoTimeForClues {
    EverybodyIsDead,
    /// A night has time for one clue about a suspect, and it was about this one.
    SpentOn(CardId),
}

impl Command for Investigate {
    type Outcome = Finding;
    type Objection = NoTimeForClues;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (card, see) = (act.card(self.card, &[])?.id, act.actor_view);
        if see.gm().is_some() {
            return Ok(Finding::ForTheGm);
        }
        require_time_for(see, card).map_err(Own)?;
        let Some(mut opening) = under_the_seal(act)?.map(Opening::of) else {
            return Ok(Finding::Nothing);
        };
        let (seal, sealed) = (opening.seal, opening.sealed_id(card));
        let mut clues = seal.under::<CardLine>(sealed).filter(|(number, _)| {
            seal.get::<Possibility>(sealed, *number)
                .is_none_or(|happens| happens.since == Iteration::PROLOGUE)
        });
        let Some((number, line)) = clues.next() else { return Ok(Finding::Nothing) };
        let is_suspect = is_suspect(see, card);
        if is_suspect {
            act.put(see.iteration(), (), Lead { suspect: card });
        }
        opening.bring_line(act, sealed, number, "investigating")?;
        Ok(Finding::Clue {
            text: line.text.clone(),
            has_more: clues.next().is_some(),
            is_suspect,
            came_out: opening.came_out,
        })
    }
}

fn is_suspect(see: Reader, person: CardId) -> bool {
    let table = see.table;
    table.all::<Deal>().any(|(wolf, (), deal)| {
        deal.candidates.contains(&person) && table.get::<Identity>(wolf, ()).is_none()
    })
}

/// A suspect's secret may give the game away, so a night has time for one. The table alone decides.
fn require_time_for(see: Reader, card: CardId) -> Result<(), NoTimeForClues> {
    if see.the::<Night>().sun_has_risen {
        return Ok(());
    }
    if see.every_pc_dies() {
        return Err(NoTimeForClues::EverybodyIsDead);
    }
    let lead = see.table.get::<Lead>(see.iteration(), ());
    let lead = lead.filter(|_| see.rule(Rule::OneGuess) && is_suspect(see, card));
    lead.map_or(Ok(()), |lead| Err(NoTimeForClues::SpentOn(lead.suspect)))
}

/// What the clock has let out.
#[derive(Debug, Default)]
pub struct Befallen {
    pub events: Vec<EventId>,
    pub came_out: Vec<CameOut>,
}

/// Puts what has secretly happened by `now` on the table, where it happens every night.
pub(crate) fn befall(
    act: &mut ActContext,
    hours: &Hours,
    now: Time,
    wanted: fn(&Possibility) -> bool,
) -> Result<Befallen, Denial> {
    let Ok(Some(seal)) = under_the_seal(act) else { return Ok(Befallen::default()) };
    let (mut opening, mut events) = (Opening::of(seal), Vec::new());
    let mut due = Vec::from_iter(seal.all::<Possibility>());
    due.retain(|(.., one)| {
        wanted(one)
            && one.since != Iteration::PROLOGUE
            && hours.minute_index(one.time) <= hours.minute_index(now)
    });
    due.sort_by_key(|(.., one)| (hours.minute_index(one.time), one.order));
    for (sealed, number, one) in due {
        if opening.would_happen(act, hours, sealed, one) {
            events.extend(opening.bring_line(act, sealed, number, "")?);
        }
    }
    Ok(Befallen { events, came_out: opening.came_out })
}

/// The seal, while one act takes things from under it.
struct Opening<'a> {
    seal: &'a Records,
    /// The hidden cards that this act has brought out, with their ids on the table.
    brought: BTreeMap<CardId, NamedCard>,
    came_out: Vec<CameOut>,
}

impl<'a> Opening<'a> {
    fn of(seal: &'a Records) -> Self {
        Self { seal, brought: BTreeMap::new(), came_out: Vec::new() }
    }

    fn sealed_id(&self, public: CardId) -> CardId {
        let mut all = self.seal.all::<Unsealed>();
        all.find(|(.., one)| one.public == public).map_or(public, |(sealed, ..)| sealed)
    }

    /// The card's id and name, if it is on the table.
    fn on_table(&self, act: &ActContext, sealed: CardId) -> Option<NamedCard> {
        let id = self.seal.get::<Unsealed>(sealed, ()).map_or(sealed, |one| one.public);
        let known = act.actor_view.table.get::<Card>(id, ()).map(|card| (id, card.name.clone()));
        known.or_else(|| self.brought.get(&sealed).cloned())
    }

    /// An event that is not set off stays sealed, so that the table learns only what happens.
    fn would_happen(
        &self,
        act: &ActContext,
        hours: &Hours,
        card: CardId,
        event: &Possibility,
    ) -> bool {
        if event.causes.is_empty() {
            return true;
        }
        let (table, mut causes) = (act.so_far(), (*event.causes).clone());
        let known = |sealed| self.on_table(act, sealed).map_or(sealed, |(id, _)| id);
        causes.cards_mut().for_each(|card| *card = known(*card));
        let tick = Tick::new(hours.minute_index(event.time), true, u32::MAX);
        obstacle(table.public(), table.public().course(), known(card), &causes, tick).is_none()
    }

    /// Brings a hidden card out with no lines. One that has been struck stays gone.
    fn bring_card(
        &mut self,
        act: &mut ActContext,
        sealed: CardId,
    ) -> Result<Option<NamedCard>, Denial> {
        let hidden = self.seal.get::<Card>(sealed, ());
        let Some(card) = hidden.filter(|_| !self.brought.contains_key(&sealed)) else {
            return Ok(self.on_table(act, sealed));
        };
        let table = act.actor_view.table;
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
                (add_card(act, Card { name: name.clone(), ..card.clone() })?, name)
            }
        };
        act.draft.put(self.seal.layer, sealed, (), Unsealed { public: id });
        act.draft.remove::<Card>(self.seal.layer, sealed, ());
        self.settle(act, sealed, (id, &name), card.kind);
        self.brought.insert(sealed, (id, name.clone()));
        Ok(Some((id, name)))
    }

    /// Gives a card that has just come out its place on the map, or its deal.
    fn settle(
        &mut self,
        act: &mut ActContext,
        sealed: CardId,
        (id, called): (CardId, &str),
        kind: Kind,
    ) {
        let seal = self.seal;
        furnish(act, id, kind);
        if let Some(bearing) = seal.get::<Bearing>(sealed, ())
            && let Some((of, _)) = self.on_table(act, bearing.of)
        {
            act.put(id, (), Bearing { of, ..bearing.clone() });
        }
        for (other, road) in seal.under::<Road>(sealed) {
            if let Some((other, _)) = self.on_table(act, other) {
                act.put(id, other, road.clone());
                act.put(other, id, road.clone());
            }
        }
        let dealt = seal.get::<Deal>(sealed, ()).zip(seal.get::<Identity>(sealed, ()));
        if let Some((deal, identity)) = dealt {
            act.put(id, (), deal.clone());
            act.draft.remove::<Identity>(seal.layer, sealed, ());
            act.draft.put(seal.layer, id, (), identity.clone());
        }
        let among = dealt.map(|(deal, _)| deal.names.clone()).unwrap_or_default();
        self.came_out.push(CameOut { card: (id, called.to_owned()), kind, among });
    }

    /// Brings a line out, with every hidden card that it names.
    fn bring_line(
        &mut self,
        act: &mut ActContext<'a>,
        sealed: CardId,
        number: u32,
        from: &str,
    ) -> Result<Option<EventId>, Denial> {
        let seal = self.seal;
        let (Some(line), Some((card, _))) =
            (seal.get::<CardLine>(sealed, number), self.bring_card(act, sealed)?)
        else {
            return Ok(None);
        };
        let spaced = |text: &str| format!(" {} ", bare_words(&text.replace(['\'', '’'], " ")));
        let text = spaced(&line.text);
        for (hidden, (), named) in seal.all::<Card>() {
            let named = spaced(&named.name);
            let bare = named.strip_prefix(" the").filter(|rest| rest.starts_with(' '));
            if text.contains(bare.unwrap_or(&named)) {
                self.bring_card(act, hidden)?;
            }
        }
        let shown = act.next_number::<CardLine>(card);
        let (written, from) = (act.actor_view.iteration(), from.to_owned());
        act.put(card, shown, CardLine { written, from, ..line.clone() });
        if let Some(happens) = seal.get::<Possibility>(sealed, number) {
            let at = happens.at.map_or(Ok(None), |at| self.bring_card(act, at))?.map(|(id, _)| id);
            let mut causes = (*happens.causes).clone();
            for named in causes.cards_mut() {
                *named = self.bring_card(act, *named)?.map_or(CardId::default(), |(id, _)| id);
            }
            let order = act.next_number::<Possibility>(());
            act.put(
                card,
                shown,
                Possibility { at, causes: causes.into(), order, ..happens.clone() },
            );
            act.draft.remove::<Possibility>(seal.layer, sealed, number);
        }
        act.draft.remove::<CardLine>(seal.layer, sealed, number);
        act.draft.for_good = Some(ForGood::SealSeen);
        Ok(Some(EventId { layer: Layer::Table, card, number: shown }))
    }
}
