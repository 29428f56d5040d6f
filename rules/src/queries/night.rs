//! How things stand tonight. Each answer is as the reader knows it: the GM's has the secrets in it.

use crate::model::{
    CardId, Clock, Course, Death, EventId, Fix, Hours, Iteration, Kind, Layer, Night, Pc,
    Possibility, ProblemId, Spot, Tick, Time, Town,
};
use crate::queries::{Assumptions, CardQueries, ProblemQueries, events, work_out};
use crate::table::Reader;
use easy_ext::ext;
use std::sync::Arc;

#[ext(NightQueries)]
pub impl<'a> Reader<'a> {
    fn iteration(self) -> Iteration {
        self.the::<Night>().iteration
    }

    fn hours(self) -> Option<&'a Hours> {
        self.table.get::<Town>((), ()).map(|town| &town.hours)
    }

    /// The table's clock.
    fn time(self, hours: &Hours) -> Time {
        self.table.get::<Clock>(self.iteration(), ()).map_or(hours.nightfall, |clock| clock.time)
    }

    /// Tonight, worked out once for as long as nothing changes.
    fn course(self) -> &'a Arc<Course> {
        let work_out =
            |public| Arc::new(work_out(self, self.iteration(), public, &Assumptions::default()));
        let public = self.table.course.get_or_init(|| work_out(None));
        self.screen().map_or(public, |screen| screen.course.get_or_init(|| work_out(Some(public))))
    }

    /// How far the night has run by the table's clock.
    fn now(self) -> Tick {
        match self.hours() {
            Some(hours) if !self.the::<Night>().sun_has_risen => {
                Tick::on_the_clock(hours, self.time(hours))
            }
            _ => Tick::END,
        }
    }

    /// A PC's clock is the later of the table's and the end of their last walk or wait.
    fn clock_of(self, card: CardId, hours: &Hours) -> Time {
        let time = self.time(hours);
        match self.course().reached.get(&card) {
            Some(reached) if self.table.get::<Pc>(card, ()).is_some() => {
                hours.latest(*reached, time)
            }
            _ => time,
        }
    }

    /// [`Self::tick_of`], as the time on somebody's clock.
    fn time_of(self, card: CardId, hours: &Hours) -> Time {
        let tick = self.tick_of(card);
        let mut clocks = self.course().reached.values().copied();
        clocks.find(|clock| Tick::on_the_clock(hours, *clock) == tick).unwrap_or(self.time(hours))
    }

    /// When a card is drawn: at the clock of a PC that it is, that has carried or led it, or in whose
    /// scene something has happened to it.
    fn tick_of(self, card: CardId) -> Tick {
        let course = self.course();
        let now = self.now();
        if course.reached.is_empty() {
            return now;
        }
        let Some(hours) = self.hours() else { return now };
        let clock_tick = |pc| Tick::on_the_clock(hours, self.clock_of(pc, hours));

        let stays = course.stays.get(&card).into_iter().flatten();
        let companions = stays.flat_map(|stay| {
            let escorts = std::iter::once(stay.spot.card()).chain(stay.led_by);
            escorts.map(clock_tick).filter(|tick| stay.tick < *tick)
        });
        let mut latest = companions.fold(now.max(clock_tick(card)), Tick::max);
        if let Some(&(then, pc)) = course.scenes.get(&card)
            && then < clock_tick(pc)
        {
            latest = latest.max(clock_tick(pc));
        }
        latest
    }

    fn is_dead(self, card: CardId) -> bool {
        if self.hours().is_none() {
            return self.get::<Death>(card, Iteration::FIRST).is_some();
        }
        self.course().deaths.contains_key(&card)
            && self.course().death(card, self.tick_of(card)).is_some()
    }

    /// PCs who are apart die at different hours, and the night is over once each has.
    fn every_pc_dies(self) -> bool {
        let course = self.audience_of(Layer::Table).course();
        self.pcs().next().is_some() && self.pcs().all(|(pc, _)| course.deaths.contains_key(&pc.id))
    }

    fn night_is_over(self, hours: &Hours) -> bool {
        !self.the::<Night>().sun_has_risen
            && (self.every_pc_dies() || self.time(hours) == hours.dawn)
    }

    /// The living PC whose roll of a problem can still be rerolled.
    fn open_roll_of(self, problem: ProblemId) -> Option<CardId> {
        let problem = self.same_problem(problem);
        let open = self
            .last_faced()
            .into_iter()
            .filter(|(_, last)| last.open && self.same_problem(last.problem) == problem);
        open.map(|(pc, _)| pc).find(|pc| !self.audience_of(Layer::Table).is_dead(*pc))
    }

    fn first_death(self, card: CardId) -> Option<(Iteration, &'a Death)> {
        self.table.under::<Death>(card).next()
    }

    fn spot_of(self, card: CardId) -> Option<Spot> {
        self.course().stays.get(&card)?;
        Some(self.course().stay(card, self.tick_of(card))?.spot)
    }

    /// The place where the table knows a card to be.
    fn place_of(self, card: CardId) -> Option<CardId> {
        self.place_at(card, self.audience_of(Layer::Table).tick_of(card))
    }

    fn place_at(self, card: CardId, tick: Tick) -> Option<CardId> {
        let public = self.audience_of(Layer::Table);
        let Spot::At(place) = public.course().stay(card, tick)?.spot else { return None };
        public.card(place).filter(|place| place.kind() == Kind::Place).map(|place| place.id)
    }

    /// The public line that a secret event was revealed as, while that is still there.
    fn shown_as(self, card: CardId, event: &Possibility) -> Option<u32> {
        events::shown_as(self, card, event)
    }

    /// Whether a secret killing has since been told in the open, so that it no longer happens itself.
    fn is_superseded(self, id: EventId, secret: &Possibility, night: Iteration) -> bool {
        events::is_superseded(self, id, secret, night)
    }

    fn event(self, id: EventId) -> Option<&'a Possibility> {
        events::filed_event(self, id)
    }

    fn events(self) -> impl Iterator<Item = (EventId, &'a Possibility)> {
        let all = self.all::<Possibility>().filter(move |(_, card, ..)| self.card(*card).is_some());
        all.map(|(layer, card, number, event)| (EventId { layer, card, number }, event))
    }

    /// One layer's possibilities that are not averted in an iteration, in the order of the night.
    fn looming(
        self,
        layer: Layer,
        hours: &Hours,
        iteration: Iteration,
    ) -> Vec<(EventId, &'a Possibility)> {
        let mut found = Vec::from_iter(
            self.events().filter(|(id, event)| id.layer == layer && event.happens_in(iteration)),
        );
        found.sort_by_key(|(_, event)| hours.minute_index(event.time));
        found
    }

    fn open_fixes(self) -> impl Iterator<Item = (u32, &'a Fix)> {
        self.table.under::<Fix>(()).filter(|(_, fix)| fix.ticked.is_none())
    }
}
