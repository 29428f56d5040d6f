//! Working a night out. It has no dice: its acts and events are gone through in the order of time.
//!
//! Live play, a replay and a forecast all use [`work_out`], so they cannot disagree.

use crate::model::{
    Attempt, Band, Beat, Card, CardId, Causes, Condition, Course, Death, Demise, EventId, Happened,
    Hours, Identity, Iteration, Kind, Layer, Meeting, Obstacle, Occurrence, Possibility, Problem,
    ProblemId, Source, Spot, Stay, Tick, Time, Town, Upshot, Whereabouts,
};
use crate::names::fold;
use crate::queries::{NightQueries, ProblemQueries};
use crate::table::{Reader, Records};
use std::collections::HashMap;
use std::sync::Arc;

/// What a forecast takes for granted, beyond what has been played.
#[derive(Default)]
pub struct Assumptions<'a> {
    /// Each facing comes with the attempt that it would repeat.
    pub beats: Vec<(Beat, Option<&'a Attempt>)>,
    /// Events with secret causes happen.
    pub worst_of_the_unseen: bool,
    /// Nothing has been played tonight.
    pub is_idle: bool,
}

enum Step<'a> {
    /// With its layer and number, unless it is only assumed.
    Beat(Option<(Layer, u32)>, &'a Beat, Option<&'a Attempt>),
    SetOut(&'a Beat),
    Event(EventId, &'a Possibility),
}

struct Engine<'a> {
    see: Reader<'a>,
    iteration: Iteration,
    worst_of_the_unseen: bool,
    /// For the GM: how the night runs in public, which no secret changes.
    public: Option<&'a Course>,
    public_events: HashMap<EventId, &'a Occurrence>,
    /// What each revealed event keeps behind the screen, and on which line.
    secret_halves: HashMap<(CardId, u32), (u32, &'a Possibility)>,
    other_halves: Vec<(CardId, CardId)>,
    /// The beat of each death that was typed.
    typed_deaths: HashMap<CardId, (Layer, u32)>,
    course: Course,
}

/// How a night runs to dawn. With no `public` it reads only the table. Given what that came to, it
/// reads the screen too.
pub fn work_out(
    see: Reader,
    iteration: Iteration,
    public: Option<&Course>,
    assumed: &Assumptions,
) -> Course {
    let Some(Town { hours, .. }) = see.table.get::<Town>((), ()) else { return Course::default() };
    let see = see.audience_of(if public.is_some() { Layer::Screen } else { Layer::Table });
    let secrets = see.screen().into_iter().flat_map(Records::all::<Possibility>);
    let pairs = see.all::<Identity>().map(|(_, wolf, (), identity)| (wolf, identity.person));
    let mut engine = Engine {
        see,
        iteration,
        worst_of_the_unseen: assumed.worst_of_the_unseen,
        public,
        public_events: public
            .iter()
            .flat_map(|course| &course.events)
            .map(|one| (one.id, one))
            .collect(),
        secret_halves: secrets
            .filter_map(|(card, number, one)| {
                Some(((card, see.shown_as(card, one)?), (number, one)))
            })
            .collect(),
        other_halves: pairs.flat_map(|(wolf, person)| [(wolf, person), (person, wolf)]).collect(),
        typed_deaths: HashMap::new(),
        course: Course::default(),
    };
    engine.begin(hours);
    let mut steps = steps(see, iteration, assumed);
    steps.sort_by_key(|(time, step)| match step {
        Step::Event(id, event) => (hours.minute_index(*time), Some((id.layer, event.order))),
        _ => (hours.minute_index(*time), None),
    });
    for ((time, step), count) in steps.into_iter().zip(1..) {
        let tick = Tick::new(hours.minute_index(time), matches!(step, Step::Event(..)), count);
        match step {
            Step::Beat(id, beat, attempt) => engine.live(tick, id, beat, attempt),
            Step::SetOut(beat) => engine.set_out(tick, time, beat),
            Step::Event(id, event) => engine.occur(tick, id, event),
        }
    }
    engine.course
}

/// In order of entry.
fn steps<'a>(
    see: Reader<'a>,
    iteration: Iteration,
    assumed: &'a Assumptions,
) -> Vec<(Time, Step<'a>)> {
    let played = see
        .under::<Beat>(iteration)
        .map(|(layer, number, beat)| (Some((layer, number)), beat, None));
    let (played, mut steps) = (played.filter(|_| !assumed.is_idle), Vec::new());
    for (id, beat, attempt) in
        played.chain(assumed.beats.iter().map(|(beat, attempt)| (None, beat, *attempt)))
    {
        if let Happened::Walked { left, .. } = beat.what {
            steps.push((left, Step::SetOut(beat)));
        }
        steps.push((beat.time, Step::Beat(id, beat, attempt)));
    }
    for (layer, card, number, event) in see.all::<Possibility>() {
        let is_there = see.get::<Card>(card, ()).is_some() && see.shown_as(card, event).is_none();
        if is_there && event.looms_in(iteration) {
            steps.push((event.time, Step::Event(EventId { layer, card, number }, event)));
        }
    }
    steps
}

/// Whether a condition holds just before a tick.
pub fn holds(see: Reader, course: &Course, condition: &Condition, tick: Tick) -> bool {
    let meetings = |problem| course.meetings(see.same_problem(problem), tick);
    match *condition {
        Condition::Alive(card) => course.death(card, tick).is_none(),
        Condition::Dead(card) => course.death(card, tick).is_some(),
        Condition::At(card, place) => course.outermost(card, tick) == Some(Spot::At(place)),
        Condition::Has(holder, thing) => {
            course.stay(thing, tick).is_some_and(|stay| stay.spot == Spot::At(holder))
        }
        Condition::Won(problem) => meetings(problem).any(Meeting::is_won),
        Condition::Lost(problem) => meetings(problem).any(|one| one.band < Band::Acceptable),
        Condition::Happened(ref name) => course
            .event_called(name)
            .is_some_and(|one| one.tick < tick && one.upshot == Upshot::Happens),
    }
}

/// The first thing that stands in the way of an event on `card`.
pub fn obstacle(
    see: Reader,
    course: &Course,
    card: CardId,
    causes: &Causes,
    tick: Tick,
) -> Option<Obstacle> {
    let holds = |condition: &&Condition| holds(see, course, condition, tick);
    let dead = causes.by.into_iter().chain([card]).find(|one| course.death(*one, tick).is_some());
    (dead.map(Obstacle::Dead))
        .or_else(|| causes.unless.iter().find(holds).cloned().map(Obstacle::Met))
        .or_else(|| causes.only_if.iter().find(|one| !holds(one)).cloned().map(Obstacle::Unmet))
}

/// What an attempt's lock needs and lacks, for whoever faces it at a tick.
pub fn missing(
    see: Reader,
    course: &Course,
    attempt: &Attempt,
    (who, at): (CardId, Option<CardId>),
    tick: Tick,
) -> Vec<CardId> {
    let place = at.map(Spot::At).or(course.outermost(who, tick));
    let is_thing =
        |card: CardId| see.get::<Card>(card, ()).is_some_and(|card| card.kind == Kind::Thing);
    let is_at_hand = |spot: Spot| {
        let mut party = attempt.helpers.iter().chain(&attempt.needs).chain([&who]);
        Some(spot) == place || party.any(|one| spot == Spot::At(*one))
    };
    let lacks = |need: &CardId| match course.stay(*need, tick) {
        _ if !is_thing(*need) => course.death(*need, tick).is_some(),
        Some(stay) => !is_at_hand(stay.spot),
        // Tonight's own roll says that the thing was there.
        None => !attempt.was_rolled(),
    };
    attempt.needs.iter().copied().filter(|need| !attempt.is_ruled_on && lacks(need)).collect()
}

impl Engine<'_> {
    fn begin(&mut self, hours: &Hours) {
        let (tick, time) = (Tick::default(), hours.nightfall);
        for (_, card, start) in self.see.under::<Whereabouts>(Iteration::PROLOGUE) {
            self.stay(
                card,
                Stay { tick, time, spot: Spot::At(start.at), source: Source::Start, led_by: None },
            );
        }
        for (.., beat) in self.see.under::<Beat>(Iteration::PROLOGUE) {
            match beat.what {
                Happened::Died(_) => {
                    self.die(beat.who, Demise { tick, time: beat.time, source: Source::Start })
                }
                Happened::Faced(problem) => self.meet(
                    tick,
                    beat,
                    problem,
                    self.see.attempt_in(problem, Iteration::PROLOGUE),
                ),
                _ => {}
            }
        }
    }

    fn is_dead(&self, card: CardId) -> bool {
        self.course.deaths.contains_key(&card)
    }

    /// Those who die in the same minute can kill each other.
    fn died_before(&self, card: CardId, time: Time) -> bool {
        self.course.deaths.get(&card).is_some_and(|demise| demise.time != time)
    }

    /// A dead PC kills nobody. Nor does a monster, unless the GM knew it dead and said so all the same,
    /// as for a wound that kills later.
    fn lacks_its_killer(&self, id: Option<(Layer, u32)>, beat: &Beat) -> bool {
        let (Some((Layer::Table, number)), Happened::Died(_)) = (id, &beat.what) else {
            return false;
        };
        let death = self
            .see
            .table
            .get::<Death>(beat.who, self.iteration)
            .filter(|death| death.time == beat.time);
        death.and_then(|death| death.by).is_some_and(|killer| {
            let is_a_pc =
                self.see.get::<Card>(killer, ()).is_some_and(|card| card.kind == Kind::Pc);
            let is_news = self.typed_deaths.get(&killer).is_some_and(|(_, later)| *later > number);
            self.died_before(killer, beat.time) && (is_a_pc || is_news)
        })
    }

    fn stay(&mut self, card: CardId, stay: Stay) {
        self.course.stays.entry(card).or_default().push(stay);
    }

    fn die(&mut self, card: CardId, demise: Demise) {
        let others = self.other_halves.iter().filter(|(one, _)| *one == card);
        for (_, other) in others {
            self.course
                .deaths
                .entry(*other)
                .or_insert(Demise { source: Source::OtherHalf(card), ..demise });
        }
        self.course.deaths.entry(card).or_insert(demise);
    }

    fn meet(&mut self, tick: Tick, beat: &Beat, problem: ProblemId, attempt: Option<&Attempt>) {
        let (problem, Some(attempt)) = (self.see.same_problem(problem), attempt) else { return };
        let at = self.see.get::<Problem>(problem, ()).and_then(|problem| problem.at);
        let meeting = Meeting {
            tick,
            time: beat.time,
            who: beat.who,
            band: attempt.band,
            missing: missing(self.see, &self.course, attempt, (beat.who, at), tick),
        };
        self.course.meetings.entry(problem).or_default().push(meeting);
    }

    /// Puts a walker and the living whom they lead somewhere.
    fn lead(&mut self, tick: Tick, time: Time, beat: &Beat, spot: fn(CardId) -> Spot) {
        let (Happened::Walked { with, .. }, Some(place)) = (&beat.what, beat.at) else { return };
        for card in with.iter().copied().chain([beat.who]) {
            if !self.is_dead(card) {
                self.stay(
                    card,
                    Stay {
                        tick,
                        time,
                        spot: spot(place),
                        source: Source::Act,
                        led_by: Some(beat.who),
                    },
                );
            }
        }
    }

    fn set_out(&mut self, tick: Tick, time: Time, beat: &Beat) {
        if !self.is_dead(beat.who) {
            self.lead(tick, time, beat, Spot::OnTheWayTo);
        }
    }

    fn live(
        &mut self,
        tick: Tick,
        id: Option<(Layer, u32)>,
        beat: &Beat,
        assumed: Option<&Attempt>,
    ) {
        let Beat { time, who, at, .. } = *beat;
        let is_void = match (self.public, id) {
            (Some(public), Some(id @ (Layer::Table, _))) => public.void.contains(&id),
            // The dead can be carried, and staying away takes no doing.
            _ if matches!(beat.what, Happened::Moved) => {
                beat.giver.is_some_and(|giver| self.died_before(giver, time))
            }
            _ if matches!(beat.what, Happened::Avoided(_)) => false,
            _ => self.is_dead(who) || self.lacks_its_killer(id, beat),
        };
        if let Happened::Hurt(_) | Happened::Bitten = beat.what {
            self.course
                .harms
                .entry(who)
                .or_default()
                .push((if is_void { Tick::END } else { tick }, beat.what.clone()));
        }
        if is_void {
            return self.course.void.extend(id);
        }
        match &beat.what {
            Happened::Moved => at.into_iter().for_each(|at| {
                self.stay(
                    who,
                    Stay { tick, time, spot: Spot::At(at), source: Source::Act, led_by: None },
                )
            }),
            Happened::Walked { with, .. } => {
                self.lead(tick, time, beat, Spot::At);
                self.course.reached.extend(with.iter().chain([&who]).map(|card| (*card, time)));
            }
            Happened::Waited => _ = self.course.reached.insert(who, time),
            Happened::Faced(problem) => self.meet(
                tick,
                beat,
                *problem,
                assumed.or(self.see.attempt_in(*problem, self.iteration)),
            ),
            Happened::Died(_) => {
                self.typed_deaths.extend(id.map(|id| (who, id)));
                self.die(who, Demise { tick, time, source: Source::Act })
            }
            Happened::Avoided(_) | Happened::Hurt(_) | Happened::Bitten => {}
        }
    }

    fn occur(&mut self, tick: Tick, id: EventId, event: &Possibility) {
        let secret = self
            .secret_halves
            .get(&(id.card, id.number))
            .copied()
            .filter(|_| id.layer == Layer::Table);
        let mut causes = event.causes.clone();
        secret.into_iter().for_each(|(_, half)| Arc::make_mut(&mut causes).merge(&half.causes));
        let halves = || std::iter::once(event).chain(secret.map(|(_, half)| half));
        let ruled =
            halves().find_map(|half| half.ruled.filter(|(when, _)| *when == self.iteration));
        let seen = event.seen.as_deref().filter(|seen| seen.iteration == self.iteration);
        let is_unseen =
            event.is_veiled && seen.is_none() && secret.is_none() && !self.worst_of_the_unseen;
        let own = match ruled {
            Some((_, true)) => Upshot::Happens,
            _ if halves().any(|half| half.is_averted_in(self.iteration)) => Upshot::Averted,
            Some((_, false)) => Upshot::Prevented(Obstacle::Overruled),
            None if causes.is_empty() && !event.is_veiled => Upshot::Happens,
            None => match obstacle(self.see, &self.course, id.card, &causes, tick) {
                Some(obstacle) => Upshot::Prevented(obstacle),
                None if is_unseen => Upshot::Unseen,
                None => Upshot::Happens,
            },
        };
        let public =
            self.public_events.get(&id).copied().filter(|one| one.upshot != Upshot::Unseen);
        let upshot = public.map_or(own.clone(), |one| one.upshot.clone());
        let impossible = match own {
            Upshot::Prevented(obstacle) if upshot == Upshot::Happens => Some(obstacle),
            _ => None,
        };
        for name in &causes.names {
            let is_secret = id.layer != Layer::Table || !event.causes.names.contains(name);
            self.course.named.insert((fold(name), is_secret), self.course.events.len());
        }
        let (killed, hurt, spared, confronted) = Default::default();
        let (at, secret_line) =
            (halves().find_map(|half| half.at), secret.map(|(number, _)| number));
        let mut occurrence = Occurrence {
            id,
            tick,
            time: event.time,
            at,
            causes,
            secret_line,
            upshot,
            killed,
            hurt,
            spared,
            confronted,
            impossible,
        };
        if occurrence.upshot == Upshot::Happens {
            let expected =
                event.seen.as_deref().filter(|_| event.is_veiled && self.worst_of_the_unseen);
            // The GM has no need of it, and follows the table.
            let sighting = seen
                .map(|seen| (&seen.there[..], &seen.gone[..]))
                .or(expected.map(|seen| (&seen.there[..], &[][..])));
            self.take_effect(
                &mut occurrence,
                public,
                sighting.filter(|_| self.public.is_none()).unwrap_or_default(),
            );
        }
        self.course.events.push(occurrence);
    }

    fn take_effect(
        &mut self,
        event: &mut Occurrence,
        public: Option<&Occurrence>,
        (there, gone): (&[CardId], &[CardId]),
    ) {
        let (causes, tick, time, source) =
            (event.causes.clone(), event.tick, event.time, Source::Event(event.id));
        for (card, at) in
            causes.moves.iter().chain(there).filter_map(|card| Some((*card, event.at?)))
        {
            if !self.is_dead(card) && !gone.contains(&card) {
                self.stay(card, Stay { tick, time, spot: Spot::At(at), source, led_by: None });
            }
        }
        let victims = causes
            .kills
            .iter()
            .map(|card| (*card, true))
            .chain(causes.hurts.iter().map(|card| (*card, false)));
        for (card, is_killed) in victims {
            let Some(kind) = self
                .see
                .get::<Card>(card, ())
                .map(|card| card.kind)
                .filter(|_| !self.is_dead(card) && !gone.contains(&card))
            else {
                continue;
            };
            let spot = self.course.outermost(card, Tick::END);
            let is_away = event.at.zip(spot).is_some_and(|(at, spot)| spot != Spot::At(at));
            // What the table has seen of a victim stands, wherever the GM has them.
            let in_public = public.filter(|one| one.causes.affected().any(|victim| victim == card));
            let is_met = |one: &&Occurrence| {
                [&one.killed, &one.hurt, &one.confronted].iter().any(|met| met.contains(&card))
            };
            let is_spared = match in_public {
                Some(one) if one.spared.contains(&card) => true,
                _ => is_away && !in_public.as_ref().is_some_and(is_met),
            };
            if is_away && !is_spared {
                event.impossible.get_or_insert(Obstacle::Away(card));
            }
            match (is_spared, kind, is_killed) {
                (true, ..) => event.spared.push(card),
                (_, Kind::Pc, _) => event.confronted.push(card),
                (.., true) => {
                    event.killed.push(card);
                    self.die(card, Demise { tick, time, source });
                }
                (.., false) => {
                    event.hurt.push(card);
                    self.course.hurts.entry(card).or_default().push((tick, event.id));
                }
            }
        }
    }
}
