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
        for number in reader.watch().findings {
            draft.remove::<Beat>(Layer::Table, reader.iteration(), number);
        }
        if let Some(seal) = seal {
            lay_open(seal, &mut draft);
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

/// Copies the sealed cards, problems and events into the scratch table's public layer.
fn lay_open(seal: &Records, draft: &mut Draft) {
    let open = Layer::Table;
    for (id, (), card) in seal.all::<Card>() {
        draft.put(open, id, (), card.clone());
    }
    for (id, (), problem) in seal.all::<Problem>() {
        if problem.same_as.is_none() {
            draft.put(open, id, (), problem.clone());
        }
    }

    let known =
        |card: CardId| seal.get::<Unsealed>(card, ()).map_or(card, |unsealed| unsealed.public);
    let posed = |id: ProblemId| {
        seal.get::<Problem>(id, ()).and_then(|problem| problem.same_as).unwrap_or(id)
    };
    for (sealed, number, event) in seal.all::<Possibility>() {
        let card = known(sealed);
        // The whole event takes the place of the part that the table has witnessed.
        if let Some(twin) = event.shown_as {
            draft.remove::<Possibility>(open, card, twin);
        }

        let mut causes = (*event.causes).clone();
        for named in causes.cards_mut() {
            *named = known(*named);
        }
        for problem in causes.problems_mut() {
            *problem = posed(*problem);
        }
        let whole = Possibility {
            at: event.at.map(known),
            order: event.order + SEALED_LINES,
            causes: causes.into(),
            shown_as: None,
            ..event.clone()
        };
        draft.put(open, card, number + SEALED_LINES, whole);
        let line = seal.get::<CardLine>(sealed, number).cloned().unwrap_or_default();
        draft.put(open, card, number + SEALED_LINES, line);
    }
}
