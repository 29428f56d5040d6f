//! Working a night out. It has no dice: its acts and events are gone through in the order of time.
//!
//! Live play, a replay and a forecast all use [`work_out`], so they cannot disagree.

mod events;
mod tellings;

use crate::model::{
    Attempt, Band, Beat, Card, CardId, Causes, Condition, Course, Death, Demise, EventId,
    EventOutcome, Ground, Happened, Hours, Identity, Iteration, Kind, Layer, Meeting, NightEnd,
    Obstacle, Occurrence, Pc, Possibility, Problem, ProblemId, Source, Spot, Stay, Tick, Time,
    Town, Whereabouts,
};
use crate::queries::{NightQueries, ProblemQueries};
use crate::table::{Reader, Records};
use std::collections::{HashMap, HashSet};
use std::iter::Peekable;
pub(crate) use tellings::Doing;
use tellings::Tellings;

/// What a forecast takes for granted, beyond what has been played.
#[derive(Default)]
pub struct Assumptions<'a> {
    /// Each facing comes with the attempt that it would repeat.
    pub beats: Vec<(Beat, Option<&'a Attempt>)>,
    /// Events with secret causes happen.
    pub worst_of_the_unseen: bool,
    /// Nothing has been played tonight.
    pub is_idle: bool,
    /// The table's beats, by number, that are left out.
    pub left_out: &'a [u32],
}

enum Due<'a> {
    /// With its layer and number, unless it is only assumed.
    Beat(Option<(Layer, u32)>, &'a Beat, Option<&'a Attempt>),
    SetOut(&'a Beat),
    Event(EventId, &'a Possibility),
}

struct Engine<'a> {
    reader: Reader<'a>,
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
    /// The events that have taken place among the acts of their minute, and so are not due again.
    early: HashSet<EventId>,
    course: Course,
}

/// How a night runs to dawn. With no `public` it reads only the table. Given what that came to, it
/// reads the screen too.
pub fn work_out(
    reader: Reader,
    iteration: Iteration,
    public: Option<&Course>,
    assumed: &Assumptions,
) -> Course {
    let Some(Town { hours, .. }) = reader.table.get::<Town>((), ()) else {
        return Course::default();
    };
    Unfolding::new(reader, hours, iteration, public, assumed).finish()
}

/// A night that is being worked out, so that a plan can see how things stand before each of its steps.
pub(crate) struct Unfolding<'a> {
    engine: Engine<'a>,
    hours: &'a Hours,
    agenda: Peekable<std::vec::IntoIter<(Time, Due<'a>)>>,
    tellings: Tellings<'a>,
    count: u32,
}

impl<'a> Unfolding<'a> {
    pub fn new(
        reader: Reader<'a>,
        hours: &'a Hours,
        iteration: Iteration,
        public: Option<&'a Course>,
        assumed: &'a Assumptions,
    ) -> Self {
        let reader =
            reader.audience_of(if public.is_some() { Layer::Screen } else { Layer::Table });
        let secrets = reader.screen().into_iter().flat_map(Records::all::<Possibility>);
        let pairs = reader.all::<Identity>().map(|(_, wolf, (), identity)| (wolf, identity.person));
        let mut engine = Engine {
            reader,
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
                    Some(((card, reader.shown_as(card, one)?), (number, one)))
                })
                .collect(),
            other_halves: pairs
                .flat_map(|(wolf, person)| [(wolf, person), (person, wolf)])
                .collect(),
            typed_deaths: HashMap::new(),
            early: HashSet::new(),
            course: Course::default(),
        };
        engine.begin(hours);
        let mut steps = steps(reader, iteration, assumed);
        steps.sort_by_key(|(time, step)| match step {
            Due::Event(id, event) => (hours.minute_index(*time), Some(tellings::rank(*id, event))),
            _ => (hours.minute_index(*time), None),
        });
        let events = steps.iter().filter_map(|(_, step)| match step {
            Due::Event(id, event) => Some((*id, *event)),
            _ => None,
        });
        let tellings = Tellings::of(reader, events);
        Self { engine, hours, agenda: steps.into_iter().peekable(), tellings, count: 0 }
    }

    /// So far. Ask it about [`Tick::END`].
    pub fn course(&self) -> &Course {
        &self.engine.course
    }

    /// Until the clock shows this time: its acts are done, and its events are due.
    pub fn run_to(&mut self, time: Time) {
        let hours = self.hours;
        let until = (self.hours.minute_index(time), false);
        let is_reached = |(time, step): &(Time, Due)| {
            (hours.minute_index(*time), matches!(step, Due::Event(..))) <= until
        };
        while let Some((time, step)) = self.agenda.next_if(is_reached) {
            self.take(time, step);
        }
    }

    pub fn assume(&mut self, beat: &Beat, attempt: Option<&Attempt>) {
        self.take(beat.time, Due::Beat(None, beat, attempt));
    }

    pub fn assume_setting_out(&mut self, time: Time, walk: &Beat) {
        self.take(time, Due::SetOut(walk));
    }

    /// Lets those events of this minute happen that came before such an act when they were typed.
    pub fn catch_up_with(&mut self, time: Time, doing: Doing) {
        for (id, event) in self.tellings.due_before(time, doing) {
            let tick = self.next_tick(time, false);
            if self.engine.early.insert(id) {
                self.engine.occur(tick, id, event, false);
            }
        }
    }

    fn next_tick(&mut self, time: Time, is_event: bool) -> Tick {
        self.count += 1;
        Tick::new(self.hours.minute_index(time), is_event, self.count)
    }

    fn take(&mut self, time: Time, step: Due) {
        if let Some(doing) = self.doing(time, &step) {
            self.catch_up_with(time, doing);
            self.tellings.note(time, doing);
        }
        let tick = self.next_tick(time, matches!(step, Due::Event(..)));
        match step {
            Due::Beat(id, beat, attempt) => self.engine.live(tick, id, beat, attempt),
            Due::SetOut(beat) => self.engine.set_out(tick, time, beat),
            Due::Event(id, _) if self.engine.early.contains(&id) => {}
            Due::Event(id, event) => self.engine.occur(tick, id, event, false),
        }
    }

    fn doing(&self, time: Time, step: &Due) -> Option<Doing> {
        let reader = self.engine.reader;
        match step {
            Due::Event(..) | Due::Beat(Some((Layer::Screen, _)), ..) => None,
            _ if !self.tellings.has_any_at(time) => None,
            Due::SetOut(walk) => Doing::of(reader, walk, None),
            Due::Beat(_, beat, _) if tellings::is_a_walk_of_no_time(beat) => None,
            Due::Beat(_, beat, assumed) => Doing::of(reader, beat, *assumed),
        }
    }

    fn finish(mut self) -> Course {
        while let Some((time, step)) = self.agenda.next() {
            self.take(time, step);
        }
        let tick = self.next_tick(self.hours.dawn, true);
        let end = self.engine.reader.table.get::<NightEnd>(self.engine.iteration, ());
        for card in end.into_iter().flat_map(|end| &end.named) {
            self.engine.die(*card, Demise { tick, time: self.hours.dawn, source: Source::Unknown });
        }
        self.engine.course
    }
}

/// In order of entry.
fn steps<'a>(
    reader: Reader<'a>,
    iteration: Iteration,
    assumed: &'a Assumptions,
) -> Vec<(Time, Due<'a>)> {
    let played = reader
        .under::<Beat>(iteration)
        .filter(|(layer, number, _)| *layer != Layer::Table || !assumed.left_out.contains(number))
        .map(|(layer, number, beat)| (Some((layer, number)), beat, None));
    let played = played.filter(|_| !assumed.is_idle);
    let mut steps = Vec::new();
    for (id, beat, attempt) in
        played.chain(assumed.beats.iter().map(|(beat, attempt)| (None, beat, *attempt)))
    {
        if let Happened::Walked { left, .. } = beat.what {
            steps.push((left, Due::SetOut(beat)));
        }
        steps.push((beat.time, Due::Beat(id, beat, attempt)));
    }
    for (layer, card, number, event) in reader.all::<Possibility>() {
        let is_there =
            reader.get::<Card>(card, ()).is_some() && reader.shown_as(card, event).is_none();
        let id = EventId { layer, card, number };
        if is_there && event.looms_in(iteration) && !reader.is_superseded(id, event, iteration) {
            steps.push((event.time, Due::Event(id, event)));
        }
    }
    steps
}

/// Whether a condition holds just before a tick.
pub fn holds(reader: Reader, course: &Course, condition: &Condition, tick: Tick) -> bool {
    let meetings = |problem| course.meetings(reader.same_problem(problem), tick);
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
            .is_some_and(|one| one.tick < tick && one.outcome == EventOutcome::Happens),
    }
}

/// The first thing that stands in the way of an event on `card`.
pub fn obstacle(
    reader: Reader,
    course: &Course,
    card: CardId,
    causes: &Causes,
    tick: Tick,
) -> Option<Obstacle> {
    let holds = |condition: &&Condition| holds(reader, course, condition, tick);
    let dead = causes.by.into_iter().chain([card]).find(|one| course.death(*one, tick).is_some());
    (dead.map(Obstacle::Dead))
        .or_else(|| causes.unless.iter().find(holds).cloned().map(Obstacle::Met))
        .or_else(|| causes.only_if.iter().find(|one| !holds(one)).cloned().map(Obstacle::Unmet))
}

/// What an attempt's lock needs and lacks, for whoever faces it at a tick.
pub fn missing(
    reader: Reader,
    course: &Course,
    attempt: &Attempt,
    (who, at): (CardId, Option<CardId>),
    tick: Tick,
) -> Vec<CardId> {
    let place = at.map(Spot::At).or(course.outermost(who, tick));
    let is_thing =
        |card: CardId| reader.get::<Card>(card, ()).is_some_and(|card| card.kind == Kind::Thing);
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
        let tick = Tick::default();
        let time = hours.nightfall;
        let reader = self.reader;
        let usual = reader.table.get::<Ground>((), ()).and_then(|ground| ground.start);
        let unplaced = reader.table.all::<Pc>().filter_map(|(pc, ..)| {
            let is_placed = reader.table.get::<Whereabouts>(Iteration::PROLOGUE, pc).is_some();
            if is_placed { None } else { Some((pc, usual?)) }
        });
        let placed = reader.under::<Whereabouts>(Iteration::PROLOGUE);
        for (card, at) in unplaced.chain(placed.map(|(_, card, start)| (card, start.at))) {
            let spot = Spot::At(at);
            self.stay(card, Stay { tick, time, spot, source: Source::Start, led_by: None });
        }
        for (.., beat) in self.reader.under::<Beat>(Iteration::PROLOGUE) {
            match beat.what {
                Happened::Died(_) => {
                    self.die(beat.who, Demise { tick, time: beat.time, source: Source::Start })
                }
                Happened::Faced(problem) => self.meet(
                    tick,
                    beat,
                    problem,
                    self.reader.attempt_in(problem, Iteration::PROLOGUE),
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
    fn is_dead_unknown_to_the_table(
        &self,
        id: Option<(Layer, u32)>,
        card: CardId,
        tick: Tick,
    ) -> bool {
        let is_public = id.is_none_or(|(layer, _)| layer == Layer::Table);
        let is_thought_alive =
            |public: &Course| public.deaths.get(&card).is_none_or(|known| known.tick > tick);
        is_public && self.is_dead(card) && self.public.is_some_and(is_thought_alive)
    }

    fn lacks_its_killer(&self, id: Option<(Layer, u32)>, beat: &Beat) -> bool {
        let Some((Layer::Table, number)) = id else { return false };
        let death = self.reader.table.get::<Death>(beat.who, self.iteration);
        let death =
            death.filter(|death| death.time == beat.time && matches!(beat.what, Happened::Died(_)));
        beat.by.or(death.and_then(|death| death.by)).is_some_and(|killer| {
            let is_a_pc =
                self.reader.get::<Card>(killer, ()).is_some_and(|card| card.kind == Kind::Pc);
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
        let problem = self.reader.same_problem(problem);
        let Some(attempt) = attempt else { return };
        let at = self.reader.get::<Problem>(problem, ()).and_then(|problem| problem.at);
        let meeting = Meeting {
            tick,
            time: beat.time,
            who: beat.who,
            band: attempt.band,
            missing: missing(self.reader, &self.course, attempt, (beat.who, at), tick),
        };
        self.course.meetings.entry(problem).or_default().push(meeting);
    }

    /// Puts a walker and the living whom they lead somewhere.
    fn lead(&mut self, tick: Tick, time: Time, beat: &Beat, spot: fn(CardId) -> Spot) {
        let Happened::Walked { with, .. } = &beat.what else { return };
        let Some(place) = beat.at else { return };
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

    /// Somebody who dies in the minute of setting out never left, and nor did those whom they led.
    fn call_off_the_walk(&mut self, walker: CardId, time: Time) {
        let is_setting_out = |stay: &mut Stay| {
            stay.led_by == Some(walker) && stay.time == time && stay.spot.reached().is_none()
        };
        self.course.stays.retain(|_, stays| {
            stays.pop_if(is_setting_out);
            !stays.is_empty()
        });
    }

    fn live(
        &mut self,
        tick: Tick,
        id: Option<(Layer, u32)>,
        beat: &Beat,
        assumed: Option<&Attempt>,
    ) {
        let Beat { time, who, at, .. } = *beat;
        let took_effect = self.tell_as_an_event(tick, beat);
        let is_void = match (self.public, id) {
            (Some(public), Some(id @ (Layer::Table, _))) => public.void.contains(&id),
            _ if took_effect.is_some() => took_effect == Some(false),
            // The dead can be carried but not sent, and staying away takes no doing.
            _ if beat.what == Happened::Moved && beat.beside.is_some() => self.is_dead(who),
            _ if matches!(beat.what, Happened::Moved) => {
                beat.giver.into_iter().chain(at).any(|party| self.died_before(party, time))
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
        self.course.scenes.extend(beat.beside.map(|pc| (who, (tick, pc))));
        match &beat.what {
            Happened::Moved
                if took_effect.is_some() || self.is_dead_unknown_to_the_table(id, who, tick) => {}
            Happened::Moved => {
                if let Some(at) = at {
                    let spot = Spot::At(at);
                    let led_by = beat.beside;
                    self.stay(who, Stay { tick, time, spot, source: Source::Act, led_by });
                }
            }
            Happened::Walked { with, .. } => {
                self.lead(tick, time, beat, Spot::At);
                self.course.reached.extend(with.iter().chain([&who]).map(|card| (*card, time)));
            }
            Happened::Waited => _ = self.course.reached.insert(who, time),
            Happened::Faced(problem) => self.meet(
                tick,
                beat,
                *problem,
                assumed.or(self.reader.attempt_in(*problem, self.iteration)),
            ),
            Happened::Died(_) => {
                self.typed_deaths.extend(id.map(|id| (who, id)));
                self.call_off_the_walk(who, time);
                self.die(who, Demise { tick, time, source: Source::Act })
            }
            Happened::Avoided(_) | Happened::Hurt(_) | Happened::Bitten => {}
        }
    }
}
