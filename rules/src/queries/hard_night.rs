//! How things stand on a hard night, by what the table knows.

use crate::limits;
use crate::model::{
    Band, Beat, CardId, Ground, Kind, LastFaced, Meeting, Pc, Peril, Preparation, Problem,
    ProblemId, Rule, Spot, Tick, Time, Watch,
};
use crate::pack::Pack;
use crate::queries::{CardQueries, NightQueries, ProblemQueries, SeatQueries};
use crate::table::Reader;
use easy_ext::ext;

/// A PC's clock, and where they are by it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    pub time: Time,
    pub place: CardId,
}

/// What a PC has going for them against a problem. One edge makes a d6, and two a d8.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edges {
    pub thing: Option<CardId>,
    pub helper: Option<CardId>,
    pub has_had_time: bool,
}

impl Edges {
    pub fn die(&self) -> Preparation {
        let edges = [self.thing.is_some(), self.helper.is_some(), self.has_had_time];
        match edges.into_iter().filter(|has_it| *has_it).count() {
            0 => Preparation::Unprepared,
            1 => Preparation::Prepared,
            _ => Preparation::WellPrepared,
        }
    }
}

#[ext(HardNightQueries)]
pub impl<'a> Reader<'a> {
    /// A GM runs the town instead, whatever the rule says.
    fn is_hard_night(self) -> bool {
        self.rule(Rule::HardNight) && self.gm().is_none() && self.hours().is_some()
    }

    /// Whether anybody has done anything since nightfall.
    fn night_has_begun(self) -> bool {
        let has_run = self.hours().is_some_and(|hours| self.time(hours) != hours.nightfall);
        has_run || self.table.under::<Beat>(self.iteration()).next().is_some()
    }

    /// A PC who was made in the middle of this hard night.
    fn is_a_newcomer(self, card: CardId) -> bool {
        let joined = self.get::<Pc>(card, ()).and_then(|pc| pc.joined);
        joined == Some(self.iteration()) && self.is_hard_night()
    }

    fn watch(self) -> Watch {
        self.table.get::<Watch>(self.iteration(), ()).cloned().unwrap_or_default()
    }

    /// Where a card is while the clock shows a time, through whoever holds it.
    fn standing_at(self, card: CardId, time: Time) -> Option<CardId> {
        self.course().outermost(card, Tick::on_the_clock(self.hours()?, time))?.reached()
    }

    fn footing(self, pc: CardId) -> Option<Footing> {
        let time = self.clock_of(pc, self.hours()?);
        Some(Footing { time, place: self.standing_at(pc, time)? })
    }

    fn living_pcs(self) -> Vec<CardId> {
        self.pcs()
            .map(|(pc, _)| pc.id)
            .filter(|pc| !self.course().deaths.contains_key(pc))
            .collect()
    }

    /// The living PCs whom the table's clock waits for.
    fn hindmost(self) -> Vec<CardId> {
        let is_level = |pc: &CardId| {
            self.hours().is_some_and(|hours| self.clock_of(*pc, hours) == self.time(hours))
        };
        self.living_pcs().into_iter().filter(is_level).collect()
    }

    /// Where a PC must be to investigate a card at a time. With no such place, anywhere will do.
    fn sought_at(self, card: CardId, time: Time) -> Option<CardId> {
        let home = || {
            self.the::<Ground>().homes.iter().find(|(who, _)| *who == card).map(|(_, home)| *home)
        };
        let tick = Tick::on_the_clock(self.hours()?, time);
        match self.card(card)?.kind() {
            Kind::Place => Some(card),
            _ => self.course().outermost(card, tick).map(Spot::card).or_else(home),
        }
    }

    fn is_willing(self, person: CardId, time: Time) -> bool {
        let tick = self.hours().map_or(Tick::END, |hours| Tick::on_the_clock(hours, time));
        self.the::<Ground>().willing.contains(&person)
            || self.table.all::<Problem>().any(|(id, (), problem)| {
                problem.wins_over.contains(&person)
                    && self.course().meetings(id, tick).any(Meeting::is_won)
            })
    }

    /// What is upon a PC this minute, and has not been faced.
    fn peril_of(self, pc: CardId) -> Option<&'a Peril> {
        let Footing { time, place } = self.footing(pc)?;
        if !self.living_pcs().contains(&pc) {
            return None;
        }
        let is_faced =
            |id: &ProblemId| self.course().meetings(*id, Tick::END).any(|met| met.time == time);
        self.table.get::<Watch>(self.iteration(), ())?.perils.iter().find(|peril| {
            peril.time == time
                && peril.at == place
                && !peril.problems.iter().any(is_faced)
                && peril.monster.is_none_or(|monster| !self.is_dead(monster))
        })
    }

    fn is_fatal(self, pack: &Pack, problem: ProblemId, band: Band) -> bool {
        let task =
            self.get::<Problem>(problem, ()).and_then(|problem| pack.tasks.get(&problem.task));
        task.is_some_and(|task| task.kills.contains(&band))
    }

    /// The problem of a roll that will kill this PC unless a trait changes it.
    fn fatal_roll(self, pack: &Pack, pc: CardId) -> Option<ProblemId> {
        let last = self
            .get::<LastFaced>(pc, ())
            .filter(|last| last.open && last.night == self.iteration())?;
        let band = self.attempt_in(last.problem, last.filed)?.band;
        self.is_fatal(pack, last.problem, band).then_some(last.problem)
    }

    fn edges(self, pc: CardId, problem: Option<ProblemId>) -> Edges {
        let Some(hours) = self.hours() else { return Edges::default() };
        let Some(Footing { time, place }) = self.footing(pc) else { return Edges::default() };
        let tick = Tick::on_the_clock(hours, time);
        let watch = self.watch();

        let helper = helper_at_hand(self, &watch, pc, time, place);
        let is_held = |thing: &CardId| {
            self.course().stay(*thing, tick).is_some_and(|stay| {
                stay.spot == Spot::At(pc) || Some(stay.spot) == helper.map(Spot::At)
            })
        };
        let posed = problem.and_then(|id| self.get::<Problem>(id, ()));
        let thing = posed.and_then(|posed| posed.helped_by.iter().copied().find(is_held));

        let searches_ended =
            watch.searched.iter().filter(|search| search.pc == pc).map(|search| search.ends);
        let arrived = self.course().stay(pc, tick).map(|stay| stay.time);
        let free_since = searches_ended
            .chain(arrived)
            .fold(hours.nightfall, |latest, time| hours.latest(latest, time));
        let is_sudden = watch.perils.iter().any(|peril| {
            !peril.is_foreseen
                && peril.time == time
                && problem.is_some_and(|id| peril.problems.contains(&id))
        });
        let has_had_time =
            !is_sudden && hours.minutes(free_since, time) >= limits::PREPARING_MINUTES;
        Edges { thing, helper, has_had_time }
    }

    /// The die that a PC brings unless they name one: the best that they have earned, but a lock
    /// that is won is left alone.
    fn die_at_hand(self, pc: CardId, problem: Option<ProblemId>) -> Preparation {
        let most = problem.and_then(|id| self.get::<Problem>(id, ())?.most);
        let won = problem
            .and_then(|id| self.lock(id))
            .filter(|lock| lock.attempt.band >= Band::Acceptable);
        let ceilings = most.into_iter().chain(won.map(|lock| lock.attempt.die));
        ceilings.fold(self.edges(pc, problem).die(), Preparation::min)
    }
}

/// Another PC who is there and has nothing in hand, or else a willing NPC who is there.
fn helper_at_hand(
    reader: Reader,
    watch: &Watch,
    pc: CardId,
    time: Time,
    place: CardId,
) -> Option<CardId> {
    let tick = Tick::on_the_clock(reader.hours()?, time);
    let is_at_hand = |other: &CardId| {
        *other != pc
            && reader.standing_at(*other, time) == Some(place)
            && reader.course().death(*other, tick).is_none()
    };
    let is_free = |other: &CardId| {
        watch.searches.iter().all(|search| search.pc != *other) && !reader.is_a_newcomer(*other)
    };
    if let Some(other_pc) = reader.living_pcs().into_iter().filter(is_free).find(is_at_hand) {
        return Some(other_pc);
    }

    let townsfolk = reader.cards().filter(|card| card.is_among(&[Kind::Npc, Kind::Family]));
    townsfolk.map(|card| card.id).filter(is_at_hand).find(|person| reader.is_willing(*person, time))
}
