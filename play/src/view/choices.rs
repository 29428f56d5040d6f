//! What can be done at one place in a route, so that a route is built with no typing.

use crate::view::{panel, targets};
use garou_protocol::{Offer, Panel, Row, Section, plain};
use garou_rules::act::Target;
use garou_rules::model::{
    CardId, Course, Hours, Iteration, Kind, Layer, Named, Problem, ProblemId, RouteAction, SeatId,
    Spot, Tick, Time,
};
use garou_rules::planning::{
    Lane, NightAhead, Outlook, Recollection, Rehearsal, Venue, fingerprint,
};
use garou_rules::queries::{
    CardQueries, CardRef, NightQueries, ProblemQueries, RoadQueries, SeatQueries,
};
use garou_rules::table::Reader;
use garou_wording::words::{Call, CardWords, RouteActionWords, aside, name, words};

/// Of each kind. Any other is typed.
const MOST_CHOICES: usize = 40;
/// How many coming events can be waited for.
const MOST_EVENTS: usize = 8;
/// How many earlier nights can be started from.
const MOST_NIGHTS: usize = 8;

/// Where in a route a choice goes. Steps are numbered from 1.
#[derive(Clone, Copy)]
enum Placement {
    AtTheEnd,
    InsteadOf(usize),
    Before(usize),
}

#[derive(Clone, Copy)]
enum StepKind {
    Go,
    Take,
    Give,
    Face,
    Wait,
}

impl StepKind {
    const ALL: [Self; 5] = [Self::Go, Self::Take, Self::Give, Self::Face, Self::Wait];

    fn of(action: &RouteAction) -> Self {
        match action {
            RouteAction::Go { .. } | RouteAction::Suffer { .. } => Self::Go,
            RouteAction::Take { .. } => Self::Take,
            RouteAction::Give { .. } => Self::Give,
            RouteAction::Face { .. } => Self::Face,
            RouteAction::Wait(_) => Self::Wait,
        }
    }

    fn heading(self, placement: Placement) -> String {
        let action = match self {
            Self::Go => "Go to",
            Self::Take => "Take",
            Self::Give => "Give",
            Self::Face => "Face",
            Self::Wait => "Wait until",
        };
        match placement {
            Placement::AtTheEnd => action.into(),
            Placement::InsteadOf(_) => format!("Instead, {}", action.to_lowercase()),
            Placement::Before(_) => format!("First, {}", action.to_lowercase()),
        }
    }
}

/// A PC at one place in their route.
#[derive(Clone, Copy)]
struct Junction<'a> {
    reader: Reader<'a>,
    hours: &'a Hours,
    course: &'a Course,
    pc: CardId,
    time: Time,
    here: Option<CardId>,
    /// A thing that the PC gives in this very minute, and so no longer seems to hold.
    being_given: Option<CardId>,
    placement: Placement,
}

impl Junction<'_> {
    fn route(&self) -> Call {
        Call::to("route").subject(self.reader.card_name(self.pc))
    }

    fn offer(&self, label: impl Into<String>, steps: &[RouteAction]) -> Offer {
        let typed = steps.iter().map(|step| plain(&step.worded(self.reader, self.pc)));
        let call = self.route().text(Vec::from_iter(typed).join("; "));
        let call = match self.placement {
            Placement::AtTheEnd => call.key("step", "new"),
            Placement::InsteadOf(number) => call.key("step", number),
            Placement::Before(number) => call.key("before", number),
        };
        call.complete(label)
    }

    /// The offer of a step, after the walk to its place if the PC is elsewhere.
    fn offer_at(&self, place: Option<CardId>, label: String, step: RouteAction) -> Offer {
        let is_a_place = |id| self.reader.card(id).is_some_and(|card| card.kind() == Kind::Place);
        match place {
            Some(to) if self.here != Some(to) && is_a_place(to) => {
                self.offer(label, &[RouteAction::Go { to, with: Vec::new() }, step])
            }
            _ => self.offer(label, &[step]),
        }
    }

    fn of_kind(&self, kinds: &'static [Kind]) -> impl Iterator<Item = CardRef<'_>> {
        self.reader.cards().filter(move |card| card.is_among(kinds) && card.id != self.pc)
    }

    fn tick(&self) -> Tick {
        Tick::on_the_clock(self.hours, self.time)
    }

    fn holder(&self, thing: CardId) -> Option<CardRef<'_>> {
        self.reader.card(self.course.stay(thing, self.tick())?.spot.card())
    }

    fn section(&self, kind: StepKind, past: &mut Recollection) -> Section {
        let rows = match kind {
            StepKind::Go => one_row(self.walks()),
            StepKind::Take => one_row(self.takings()),
            StepKind::Give => self.gifts(),
            StepKind::Face => self.problems(past),
            StepKind::Wait => one_row(self.waits()),
        };
        section_of_offers(&kind.heading(self.placement), rows)
    }

    fn walks(&self) -> Vec<Offer> {
        let ways = self.reader.ways();
        let minutes_to_dawn = self.hours.minutes(self.time, self.hours.dawn);
        let places = self.of_kind(&[Kind::Place]).filter(|place| self.here != Some(place.id));

        let mut offers = Vec::new();
        for place in places.take(MOST_CHOICES) {
            let label = match self.here.and_then(|here| ways.minutes(here, place.id)) {
                Some(minutes) if minutes > minutes_to_dawn => continue,
                Some(minutes) => format!("{}, {minutes} min", place.name()),
                None => place.name().into(),
            };
            offers.push(self.offer(label, &[RouteAction::Go { to: place.id, with: Vec::new() }]));
        }
        offers
    }

    fn takings(&self) -> Vec<Offer> {
        let is_free = |thing: &CardRef| {
            self.holder(thing.id).is_none_or(|holder| !holder.is_among(&[Kind::Pc, Kind::Wolf]))
        };
        let offer = |thing: CardRef| {
            let label = match self.holder(thing.id) {
                Some(holder) => format!("{}, from {}", thing.name(), holder.name()),
                None => thing.name().into(),
            };
            let place = self.course.outermost(thing.id, self.tick()).map(Spot::card);
            self.offer_at(place, label, RouteAction::Take { thing: thing.id, from: None })
        };
        self.of_kind(&[Kind::Thing]).filter(is_free).take(MOST_CHOICES).map(offer).collect()
    }

    /// Alive, and here in this minute or just before it. A PC with no known place may be anywhere.
    fn is_near(&self, person: &CardRef) -> bool {
        let is_here_at = |tick| match self.course.outermost(person.id, tick) {
            Some(spot) => self.here.is_none_or(|here| spot == Spot::At(here)),
            None => person.kind() == Kind::Pc,
        };
        self.course.death(person.id, self.tick()).is_none()
            && (is_here_at(Tick::before(self.hours, self.time)) || is_here_at(self.tick()))
    }

    /// A row for each thing that the PC holds.
    fn gifts(&self) -> Vec<Row> {
        let people = self.of_kind(Kind::PEOPLE).filter(|person| self.is_near(person));
        let mut takers = Vec::from_iter(people.take(MOST_CHOICES));
        takers.extend(self.here.and_then(|here| self.reader.card(here)));

        let is_held = |thing: &CardRef| {
            self.being_given == Some(thing.id)
                || self.holder(thing.id).is_some_and(|holder| holder.id == self.pc)
        };
        let row = |thing: CardRef| {
            let offer = |taker: &CardRef| {
                let how = if taker.kind() == Kind::Place { "left at" } else { "to" };
                let gift = RouteAction::Give { thing: thing.id, to: taker.id };
                self.offer(format!("{how} {}", taker.name()), &[gift])
            };
            let offers = takers.iter().map(offer).collect();
            Row { offers, ..panel::row(words![name(thing.name())]) }
        };
        self.of_kind(&[Kind::Thing]).filter(is_held).take(MOST_CHOICES).map(row).collect()
    }

    /// A row for each of the newest problems.
    fn problems(&self, past: &mut Recollection) -> Vec<Row> {
        let listed = self.reader.table.all::<Problem>().filter(|(id, (), problem)| {
            problem.same_as.is_none() && self.reader.is_listed(*id, problem)
        });
        let newest = listed.rev().take(MOST_CHOICES);
        newest.map(|(id, (), problem)| self.problem_row(id, problem, past)).collect()
    }

    fn problem_row(&self, id: ProblemId, problem: &Problem, past: &mut Recollection) -> Row {
        let reader = self.reader;
        let venue = past.venue(id).map(|(Venue::Certain(place) | Venue::Likely(place))| place);
        let offer =
            |label, die| self.offer_at(venue, label, RouteAction::Face { problem: id, die });
        let lock = reader.lock(id);

        let mut offers = Vec::new();
        if let Some(lock) = lock {
            offers.push(offer(format!("locked, {}", lock.attempt.band.name()), None));
        }
        if lock.is_none_or(|lock| lock.iteration != reader.iteration()) {
            let dice = reader.open_dice(id).into_iter();
            offers.extend(dice.map(|die| offer(format!("new {die}"), Some(die))));
        }

        let elsewhere = venue.filter(|place| self.here != Some(*place));
        let at = elsewhere.map(|place| aside(format!(", at {}", reader.card_name(place))));
        Row { offers, ..panel::row(words![name(&problem.name), at]) }
    }

    /// For a round number of minutes, or until one of the next events.
    fn waits(&self) -> Vec<Offer> {
        let mut times =
            Vec::from([10, 30, 60, 120].map(|minutes| self.hours.later(self.time, minutes)));
        let events = self.course.events.iter().map(|event| event.time);
        let coming = events.filter(|time| self.hours.minutes(self.time, *time) > 0);
        times.extend(coming.take(MOST_EVENTS));
        times.sort_by_key(|time| self.hours.minute_index(*time));
        times.dedup();

        let offer = |time: Time| self.offer(time.to_string(), &[RouteAction::Wait(time)]);
        times.into_iter().map(offer).collect()
    }
}

fn one_row(offers: Vec<Offer>) -> Vec<Row> {
    vec![Row { offers, ..Row::default() }]
}

fn section_of_offers(heading: &str, mut rows: Vec<Row>) -> Section {
    rows.retain(|row| !row.offers.is_empty());
    panel::section(heading, rows)
}

/// `wanted` is a PC's id, and a step's number or `new`. Routes are public, so this reads only the table.
pub fn panel(reader: Reader, hours: &Hours, seat: SeatId, wanted: &str) -> Option<Panel> {
    let (pc, number) = wanted.split_once(' ')?;
    let pc = CardId::parse(pc)?;
    if seat == SeatId::NOBODY || !reader.may_act_for(seat, pc) {
        return None;
    }

    let ahead = NightAhead::of(reader.audience_of(Layer::Table), hours);
    let reader = ahead.view();
    let Rehearsal { schedule, course, .. } = Rehearsal::of(reader, hours);
    let lane = schedule.lane(pc)?;
    let end = Junction {
        reader,
        hours,
        course: &course,
        pc,
        time: lane.ends,
        here: course.outermost(pc, Tick::END).map(Spot::card),
        being_given: None,
        placement: Placement::AtTheEnd,
    };
    match number.parse() {
        Ok(number) => at_a_step(end, lane, number),
        Err(_) => Some(at_the_end(end, lane)),
    }
}

/// The ways to go on from the end of a route, and to start it again.
fn at_the_end(end: Junction, lane: &Lane) -> Panel {
    let is_alive = end.course.death(end.pc, end.tick()).is_none();
    let mut sections = Vec::new();
    if is_alive {
        let mut past = Recollection::new(end.reader, end.hours);
        sections.extend(StepKind::ALL.map(|kind| end.section(kind, &mut past)));
    }

    let mut restarts = Vec::new();
    if !lane.steps.is_empty() {
        restarts.push(end.route().text("none").complete("an empty route"));
    }
    for night in (Iteration::FIRST.0..end.reader.iteration().0).rev().take(MOST_NIGHTS) {
        restarts.push(end.route().key("night", night).complete(format!("as on night {night}")));
    }
    sections.push(section_of_offers("Start again from", one_row(restarts)));

    let state = if is_alive { "from" } else { "dead at" };
    let title = format!("{}, {state} {}", end.reader.card_name(end.pc), end.time);
    panel::of("choices", &title, sections)
}

/// The ways to change one step of the route that has this `end`.
fn at_a_step(end: Junction, lane: &Lane, number: usize) -> Option<Panel> {
    let Junction { reader, hours, course, pc, .. } = end;
    let step = lane.steps.get(number.checked_sub(1)?)?;
    let action = &step.step.action;
    let being_given = match *action {
        RouteAction::Give { thing, .. } => Some(thing),
        _ => None,
    };
    let here = step.from.map(Spot::card);
    let junction = |placement| Junction { time: step.starts, here, being_given, placement, ..end };

    let mut sections = Vec::new();
    let is_alive = course.death(pc, Tick::before(hours, step.starts)).is_none();
    if is_alive && step.outlook != Outlook::Done {
        let mut past = Recollection::new(reader, hours);
        sections.push(replacements(junction(Placement::InsteadOf(number)), action, &mut past));
        let before = junction(Placement::Before(number));
        sections.extend(StepKind::ALL.map(|kind| before.section(kind, &mut past)));
    }

    let called = reader.card_name(pc);
    let title = format!("{called}, {}: {}", step.starts, plain(&action.worded(reader, pc)));
    let mut panel = panel::of("choices", &title, sections);
    panel.offers.push(end.route().key("drop", number).complete("drop this step"));
    if number < lane.steps.len() {
        let onward = end.route().key("drop", format!("{number}-"));
        panel.offers.push(onward.complete("drop it and all that follows"));
    }
    aim_at_the_route(&mut panel, lane);
    Some(panel)
}

/// The other steps of the same kind.
fn replacements(junction: Junction, action: &RouteAction, past: &mut Recollection) -> Section {
    let unchanged = junction.offer("", std::slice::from_ref(action));
    let mut section = junction.section(StepKind::of(action), past);
    for row in &mut section.rows {
        row.offers.retain(|offer| offer.line != unchanged.line);
    }
    section.rows.retain(|row| !row.offers.is_empty());
    Section { name: "instead".into(), ..section }
}

/// A step's number means another step once the route has changed, so the offers lapse then.
fn aim_at_the_route(panel: &mut Panel, lane: &Lane) {
    let route = Some(fingerprint(lane.steps.iter().map(|scheduled| &scheduled.step)));
    let target = targets::encode(&Target { route, ..Target::default() }, true);
    let rows = panel.sections.iter_mut().flat_map(|section| &mut section.rows);
    for offer in rows.flat_map(|row| &mut row.offers).chain(&mut panel.offers) {
        offer.target.clone_from(&target);
    }
}
