//! The night as it really runs, with the sealed events among the public ones. It is worked out on a
//! scratch table that no seat is ever shown.

use super::under_the_seal;
use crate::act::{ActContext, Denial};
use crate::model::{
    Beat, Card, CardId, CardLine, Course, EventId, Layer, Possibility, Problem, ProblemId, Unsealed,
};
use crate::queries::{HardNightQueries, NightQueries};
use crate::table::{Draft, Reader, Records, Table};

/// Sealed lines are numbered on from here, clear of the public ones.
const SEALED_LINES: u32 = 1 << 24;

pub(crate) struct Truth(Table);

impl Truth {
    pub fn of(act: &ActContext) -> Result<Self, Denial> {
        Ok(Self::from(act.actor_view.audience_of(Layer::Table), under_the_seal(act)?))
    }

    /// Of a table that is kept nowhere, such as a proof's.
    pub fn of_a_scratch(table: &Table) -> Self {
        Self::from(table.public(), table.layer(Layer::Sealed))
    }

    fn from(reader: Reader, seal: Option<&Records>) -> Self {
        let mut table = Table::of(reader);
        let mut draft = Draft::default();
        let open = Layer::Table;
        for number in reader.watch().findings {
            draft.remove::<Beat>(open, reader.iteration(), number);
        }
        if let Some(seal) = seal {
            let known =
                |card: CardId| seal.get::<Unsealed>(card, ()).map_or(card, |one| one.public);
            let posed = |id: ProblemId| {
                seal.get::<Problem>(id, ()).and_then(|one| one.same_as).unwrap_or(id)
            };
            seal.all::<Card>().for_each(|(id, (), card)| draft.put(open, id, (), card.clone()));
            for (id, (), problem) in seal.all::<Problem>().filter(|(.., one)| one.same_as.is_none())
            {
                draft.put(open, id, (), problem.clone());
            }
            for (sealed, number, event) in seal.all::<Possibility>() {
                let card = known(sealed);
                let mut causes = (*event.causes).clone();
                causes.cards_mut().for_each(|card| *card = known(*card));
                causes.problems_mut().for_each(|id| *id = posed(*id));
                event
                    .shown_as
                    .into_iter()
                    .for_each(|twin| draft.remove::<Possibility>(open, card, twin));
                let at = event.at.map(known);
                let order = event.order + SEALED_LINES;
                let whole = Possibility {
                    at,
                    order,
                    causes: causes.into(),
                    shown_as: None,
                    ..event.clone()
                };
                draft.put(open, card, number + SEALED_LINES, whole);
                let line = seal.get::<CardLine>(sealed, number).cloned().unwrap_or_default();
                draft.put(open, card, number + SEALED_LINES, line);
            }
        }
        table.apply(draft);
        Self(table)
    }

    pub fn view(&self) -> Reader<'_> {
        self.0.public()
    }

    pub fn course(&self) -> &Course {
        self.view().course()
    }

    /// The number of an event's line under the seal, if that is where it is.
    pub(super) fn sealed_line(event: EventId) -> Option<u32> {
        event.number.checked_sub(SEALED_LINES)
    }
}
