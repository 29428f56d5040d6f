//! What a hard night lets out: what PCs see, hear and find, and the names of the dead at dawn.
//! Whatever no PC is there for writes nothing.

mod finding;
mod meeting;
mod seeing;
use super::opening::{CameOut, Opening};
use super::truth::Truth;
use super::under_the_seal;
use crate::act::{ActContext, Denial, hours};
use crate::model::{
    CardId, EventId, EventOutcome, Kind, Layer, Occurrence, Peril, Possibility, Tick, Time,
};
use crate::queries::{CardQueries, HardNightQueries, NightQueries};

/// Something that the whole table learns.
#[derive(Debug)]
pub enum Perceived {
    Sees {
        pcs: Vec<CardId>,
        event: EventId,
    },
    Meets {
        pcs: Vec<CardId>,
        peril: Peril,
    },
    Hears {
        pcs: Vec<CardId>,
        from: CardId,
    },
    FindsDead {
        pc: CardId,
        dead: CardId,
        since: Time,
    },
    /// Somebody is at this place, and not where the table had them.
    FindsMoved {
        pc: CardId,
        card: CardId,
        at: CardId,
    },
    Searched {
        pc: CardId,
        card: CardId,
        text: Option<String>,
    },
    /// A clue that is seen in meeting an attack.
    Notices(String),
    CameOut(Vec<CameOut>),
    DeadAtDawn(Vec<CardId>),
}

/// One look at the true night, while the table's clock shows `now`.
pub(crate) struct Witnessing<'a, 'b> {
    act: &'b mut ActContext<'a>,
    truth: &'b Truth,
    opening: Opening<'a>,
    now: Time,
    tick: Tick,
    perceived: Vec<Perceived>,
}

impl<'a, 'b> Witnessing<'a, 'b> {
    pub fn look(
        act: &'b mut ActContext<'a>,
        truth: &'b Truth,
        work: impl FnOnce(&mut Self) -> Result<(), Denial>,
    ) -> Result<Vec<Perceived>, Denial> {
        let hours = hours(act)?;
        let reader = act.actor_view;
        // With nothing sealed, an empty layer stands in.
        let seal = under_the_seal(act)?
            .unwrap_or(act.every_layer().layer(Layer::Screen).unwrap_or(reader.table));
        let now = reader.time(hours);
        let mut this = Self {
            act,
            truth,
            opening: Opening::of(seal),
            now,
            tick: Tick::on_the_clock(hours, now),
            perceived: Vec::new(),
        };
        work(&mut this)?;
        if !this.opening.came_out.is_empty() {
            this.perceived.push(Perceived::CameOut(this.opening.came_out));
        }
        Ok(this.perceived)
    }

    /// Where an event takes place: at its own place, or wherever its first victim is.
    pub fn scene_of(truth: &Truth, event: &Occurrence) -> Option<CardId> {
        let is_place =
            truth.view().card(event.id.card).is_some_and(|card| card.kind() == Kind::Place);
        let mut people = event.killed.iter().chain(&event.hurt).chain([&event.id.card]);
        event.at.or(is_place.then_some(event.id.card)).or_else(|| {
            people.find_map(|one| truth.course().outermost(*one, event.tick)?.reached())
        })
    }

    fn pcs_at(&self, place: CardId) -> Vec<CardId> {
        let reader = self.act.actor_view;
        reader
            .living_pcs()
            .into_iter()
            .filter(|pc| reader.standing_at(*pc, self.now) == Some(place))
            .collect()
    }

    /// What truly happens this minute, each with its place.
    fn due(&self) -> impl Iterator<Item = (&'b Occurrence, CardId)> + use<'b> {
        let truth = self.truth;
        let now = self.now;
        let due = truth
            .course()
            .events
            .iter()
            .filter(move |event| event.time == now && event.outcome == EventOutcome::Happens);
        due.filter_map(move |event| Some((event, Self::scene_of(truth, event)?)))
    }

    /// The public line of an event, if the table has one.
    fn known_as(&self, event: &Occurrence) -> Option<EventId> {
        let Some(number) = Truth::sealed_line(event.id) else { return Some(event.id) };
        let card = self.opening.sealed_id(event.id.card);
        self.opening.twin(self.act, card, self.opening.seal.get::<Possibility>(card, number)?)
    }
}
