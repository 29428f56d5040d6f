//! How things stand tonight.

use crate::model::{
    CardId, Clock, Death, Fix, Hours, Iteration, Kind, Layer, LineId, Night, Possibility, Time,
    Whereabouts,
};
use crate::queries::{CardQueries, CardRef};
use crate::table::{Reader, Records};
use easy_ext::ext;

#[ext(NightQueries)]
pub impl<'a> Reader<'a> {
    fn iteration(self) -> Iteration {
        self.the::<Night>().iteration
    }

    fn time(self, hours: &Hours) -> Time {
        self.table.get::<Clock>(self.iteration(), ()).map_or(hours.nightfall, |clock| clock.time)
    }

    fn night_is_over(self, hours: &Hours) -> bool {
        let all_dead = self.pcs().next().is_some() && self.pcs().all(|(pc, _)| self.is_dead(pc.id));
        !self.the::<Night>().sun_has_risen && (all_dead || self.time(hours) == hours.dawn)
    }

    /// As far as the table knows.
    fn is_dead(self, card: CardId) -> bool {
        [Iteration::PROLOGUE, self.iteration()]
            .iter()
            .any(|when| self.table.get::<Death>(card, *when).is_some())
    }

    fn first_death(self, card: CardId) -> Option<(Iteration, &'a Death)> {
        self.table.under::<Death>(card).next()
    }

    /// Where one layer has a card tonight.
    fn whereabouts(self, records: &Records, card: CardId) -> Option<CardRef<'a>> {
        let at = |iteration| records.get::<Whereabouts>(iteration, card);
        self.card(at(self.iteration()).or_else(|| at(Iteration::PROLOGUE))?.at)
    }

    /// Where the table knows a card to be.
    fn place_of(self, card: CardId) -> Option<CardId> {
        let place = self.whereabouts(self.table, card);
        place
            .filter(|place| place.kind() == Kind::Place && place.layer == self.table.layer)
            .map(|place| place.id)
    }

    /// Each card that one layer has put somewhere tonight, with where.
    fn placed(self, records: &'a Records) -> impl Iterator<Item = (CardRef<'a>, CardRef<'a>)> {
        let tonight = self.iteration();
        let unmoved = records
            .under::<Whereabouts>(Iteration::PROLOGUE)
            .filter(move |(card, _)| records.get::<Whereabouts>(tonight, *card).is_none());
        let all = unmoved.chain(records.under::<Whereabouts>(tonight));
        all.filter_map(move |(card, found)| Some((self.card(card)?, self.card(found.at)?)))
    }

    /// One layer's possibilities that happen in an iteration, in the order of the night.
    fn looming(
        self,
        layer: Layer,
        hours: &Hours,
        iteration: Iteration,
    ) -> Vec<(CardRef<'a>, LineId, &'a Possibility)> {
        let all = self.layer(layer).into_iter().flat_map(Records::all::<Possibility>);
        let happening = all.filter(|(.., one)| one.happens_in(iteration));
        let placed = happening.filter_map(|(card, number, one)| {
            Some((self.card(card)?, LineId { layer, number }, one))
        });
        let mut found = Vec::from_iter(placed);
        found.sort_by_key(|(.., one)| hours.minute_index(one.time));
        found
    }

    fn open_fixes(self) -> impl Iterator<Item = (u32, &'a Fix)> {
        self.table.under::<Fix>(()).filter(|(_, fix)| fix.ticked.is_none())
    }
}
