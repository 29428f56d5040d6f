//! Taking cards, lines, problems and clues from under the seal, and putting them on the table.

use crate::act::{ActContext, Denial};
use crate::cards::making::{add_card, furnish};

use crate::model::{
    Bearing, Card, CardId, CardLine, Causes, Claim, Clue, Deal, EventId, Hours, Identity, Kind,
    Layer, Possibility, Problem, ProblemId, Road, SeatId, Tick, Unsealed,
};
use crate::names::{bare_words, fold, free_name};
use crate::queries::{NightQueries, obstacle};
use crate::table::{ForGood, Records};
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

/// The seal, while one act takes things from under it.
pub(super) struct Opening<'a> {
    pub seal: &'a Records,
    /// The hidden cards that this act has brought out, with their ids on the table.
    brought: BTreeMap<CardId, NamedCard>,
    problems: BTreeMap<ProblemId, ProblemId>,
    pub came_out: Vec<CameOut>,
}

impl<'a> Opening<'a> {
    pub fn of(seal: &'a Records) -> Self {
        Self { seal, brought: BTreeMap::new(), problems: BTreeMap::new(), came_out: Vec::new() }
    }

    /// The id that a card of the table has under the seal.
    pub fn sealed_id(&self, public: CardId) -> CardId {
        let found = self.seal.all::<Unsealed>().find(|(.., unsealed)| unsealed.public == public);
        found.map_or(public, |(sealed, ..)| sealed)
    }

    /// The card's id and name, if it is on the table.
    fn on_table(&self, act: &ActContext, sealed: CardId) -> Option<NamedCard> {
        let id = self.seal.get::<Unsealed>(sealed, ()).map_or(sealed, |one| one.public);
        let known = act.actor_view.table.get::<Card>(id, ()).map(|card| (id, card.name.clone()));
        known.or_else(|| self.brought.get(&sealed).cloned())
    }

    /// An event that is not set off stays sealed, so that the table learns only what happens.
    pub fn would_happen(
        &self,
        act: &ActContext,
        hours: &Hours,
        card: CardId,
        event: &Possibility,
    ) -> bool {
        if event.causes.is_empty() {
            return true;
        }
        let table = act.so_far();
        let mut causes = (*event.causes).clone();
        let known = |sealed| self.on_table(act, sealed).map_or(sealed, |(id, _)| id);
        for named in causes.cards_mut() {
            *named = known(*named);
        }
        for problem in causes.problems_mut() {
            *problem = self.public_problem(*problem);
        }
        let tick = Tick::new(hours.minute_index(event.time), true, u32::MAX);
        obstacle(table.public(), table.public().course(), known(card), &causes, tick).is_none()
    }

    /// Brings a hidden card out with no lines. One that has been struck stays gone.
    pub fn bring_card(
        &mut self,
        act: &mut ActContext,
        sealed: CardId,
    ) -> Result<Option<NamedCard>, Denial> {
        let card = match self.seal.get::<Card>(sealed, ()) {
            Some(card) if !self.brought.contains_key(&sealed) => card,
            _ => return Ok(self.on_table(act, sealed)),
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
                let name = free_name(&card.name, |name| called(name).is_some());
                (add_card(act, Card { name: name.clone(), ..card.clone() })?, name)
            }
        };
        act.draft.put(self.seal.layer, sealed, (), Unsealed { public: id });
        act.draft.remove::<Card>(self.seal.layer, sealed, ());
        self.settle(act, sealed, id, &name, card.kind);
        self.brought.insert(sealed, (id, name.clone()));
        Ok(Some((id, name)))
    }

    /// Gives a card that has just come out its place on the map, or its deal.
    fn settle(
        &mut self,
        act: &mut ActContext,
        sealed: CardId,
        id: CardId,
        called: &str,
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

    /// A problem's id on the table, or its sealed one if it has not come out.
    pub fn public_problem(&self, id: ProblemId) -> ProblemId {
        let earlier = self.seal.get::<Problem>(id, ()).and_then(|problem| problem.same_as);
        earlier.or(self.problems.get(&id).copied()).unwrap_or(id)
    }

    /// A problem's id on the table, once it has been brought there.
    pub fn bring_problem(&mut self, act: &mut ActContext, id: ProblemId) -> ProblemId {
        let known = self.public_problem(id);
        let problem = match self.seal.get::<Problem>(id, ()) {
            Some(problem) if known == id => problem,
            _ => return known,
        };
        let is_taken =
            |name: &str| act.actor_view.table.named::<Problem>(&fold(name)).next().is_some();
        let name = free_name(&problem.name, is_taken);
        let public = ProblemId(act.next_number::<Problem>(()));
        act.put(public, (), Problem { name, ..problem.clone() });
        act.draft.put(
            self.seal.layer,
            id,
            (),
            Problem { same_as: Some(public), ..problem.clone() },
        );
        self.problems.insert(id, public);
        public
    }

    /// A card's id on the table, once it has been brought there. One that was struck has none.
    pub fn bring(&mut self, act: &mut ActContext, card: CardId) -> Result<CardId, Denial> {
        Ok(self.bring_card(act, card)?.map_or(CardId::default(), |(id, _)| id))
    }

    /// Brings out every card and problem that some causes name, and gives them their public ids.
    pub fn bring_what_is_named(
        &mut self,
        act: &mut ActContext,
        causes: &mut Causes,
    ) -> Result<(), Denial> {
        for card in causes.cards_mut() {
            *card = self.bring(act, *card)?;
        }
        for problem in causes.problems_mut() {
            *problem = self.bring_problem(act, *problem);
        }
        Ok(())
    }

    /// Writes sealed words on a card, and brings out every hidden card that they name.
    pub fn bring_words(
        &mut self,
        act: &mut ActContext,
        sealed: CardId,
        text: &str,
        from: &str,
    ) -> Result<Option<EventId>, Denial> {
        let Some((card, _)) = self.bring_card(act, sealed)? else { return Ok(None) };
        let spaced = |text: &str| format!(" {} ", bare_words(&text.replace(['\'', '’'], " ")));
        let words = spaced(text);
        for (hidden, (), named) in self.seal.all::<Card>() {
            let named = spaced(&named.name);
            let bare = named.strip_prefix(" the").filter(|rest| rest.starts_with(' '));
            if words.contains(bare.unwrap_or(&named)) {
                self.bring_card(act, hidden)?;
            }
        }
        let number = act.next_number::<CardLine>(card);
        let written = act.actor_view.iteration();
        act.put(
            card,
            number,
            CardLine { text: text.into(), written, from: from.into(), ..CardLine::default() },
        );
        act.draft.for_good = Some(ForGood::SealSeen);
        Ok(Some(EventId { layer: Layer::Table, card, number }))
    }

    /// The public line of a sealed event that was witnessed on a hard night.
    pub fn twin(&self, act: &ActContext, card: CardId, event: &Possibility) -> Option<EventId> {
        let (card, _) = self.on_table(act, card)?;
        Some(EventId { layer: Layer::Table, card, number: act.actor_view.shown_as(card, event)? })
    }

    /// Brings a line out whole, and for good.
    pub fn bring_line(
        &mut self,
        act: &mut ActContext,
        sealed: CardId,
        number: u32,
        from: &str,
    ) -> Result<Option<EventId>, Denial> {
        let seal = self.seal;
        let happens = self.seal.get::<Possibility>(sealed, number);
        let Some(line) = seal.get::<CardLine>(sealed, number) else { return Ok(None) };
        let shown = match happens.and_then(|event| self.twin(act, sealed, event)) {
            None => self.bring_words(act, sealed, &line.text, from)?,
            twin => twin,
        };
        let Some(shown) = shown else { return Ok(None) };
        if let Some(happens) = happens {
            let at = match happens.at {
                Some(place) => self.bring_card(act, place)?.map(|(id, _)| id),
                None => None,
            };
            let mut causes = (*happens.causes).clone();
            self.bring_what_is_named(act, &mut causes)?;
            let order = act.next_number::<Possibility>(());
            act.put(
                shown.card,
                shown.number,
                Possibility { at, causes: causes.into(), order, shown_as: None, ..happens.clone() },
            );
            act.draft.remove::<Possibility>(seal.layer, sealed, number);
        }
        act.draft.remove::<CardLine>(seal.layer, sealed, number);
        act.draft.for_good = Some(ForGood::SealSeen);
        Ok(Some(shown))
    }

    /// The typed clues that investigating a card may turn up, in the pack's order.
    pub fn clues_on(&self, card: CardId) -> impl Iterator<Item = (u32, &'a Clue)> + use<'a> {
        let sealed = self.sealed_id(card);
        self.seal
            .under::<Clue>(())
            .filter(move |(_, clue)| clue.on == sealed && clue.met_at.is_none())
    }

    pub fn bring_clue(
        &mut self,
        act: &mut ActContext,
        number: u32,
        clue: &Clue,
    ) -> Result<(), Denial> {
        act.draft.remove::<Clue>(self.seal.layer, (), number);
        let Some(line) = self.bring_words(act, clue.on, &clue.text, "investigating")? else {
            return Ok(());
        };
        let mut claim = clue.claim.clone();
        if let Some(Claim::Shows { monster, .. }) = &mut claim {
            *monster = self.bring(act, *monster)?;
        }
        let found = act.next_number::<Clue>(());
        act.put(
            (),
            found,
            Clue { on: line.card, met_at: None, from: None, text: clue.text.clone(), claim },
        );
        Ok(())
    }
}
