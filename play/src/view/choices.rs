//! What can be done at one place in a route, so that a route is built with no typing.

use crate::view::{panel, targets};
use crate::words::{CardWords, RouteActionWords, aside, name, ready, words};
use garou_protocol::{Offer, Panel, Row, Section, plain};
use garou_rules::act::Target;
use garou_rules::model::{
    CardId, Course, Hours, Iteration, Kind, Layer, Named, Problem, RouteAction, SeatId, Spot, Tick,
    Time,
};
use garou_rules::planning::{NightAhead, Outlook, Recollection, Rehearsal, Venue, fingerprint};
use garou_rules::queries::{
    CardQueries, CardRef, NightQueries, ProblemQueries, RoadQueries, SeatQueries,
};
use garou_rules::table::Reader;

/// Of each kind. Any other is typed.
const MOST: usize = 40;

/// A PC, just before a step.
struct Standing<'a> {
    reader: Reader<'a>,
    hours: &'a Hours,
    course: &'a Course,
    pc: CardId,
    time: Time,
    here: Option<CardId>,
    /// What ends each line, to say where in the route it goes.
    key: String,
}

impl Standing<'_> {
    fn offer(&self, label: impl Into<String>, steps: &str) -> Offer {
        ready(label, format!("route {}: {steps} {}", self.reader.card_name(self.pc), self.key))
    }

    fn of_kind(&self, kinds: &'static [Kind]) -> impl Iterator<Item = CardRef<'_>> {
        self.reader.cards().filter(move |card| card.is_among(kinds) && card.id != self.pc)
    }

    fn tick(&self) -> Tick {
        Tick::on_the_clock(self.hours, self.time)
    }

    /// The walk that has to come first, if any.
    fn first_to(&self, place: Option<CardId>) -> String {
        let place = place
            .filter(|place| self.here != Some(*place))
            .and_then(|place| self.reader.card(place));
        place
            .filter(|place| place.kind() == Kind::Place)
            .map(|place| format!("go {}; ", place.name()))
            .unwrap_or_default()
    }

    fn places(&self) -> Vec<Row> {
        let ways = self.reader.ways();
        let places =
            self.of_kind(&[Kind::Place]).filter(|place| self.here != Some(place.id)).take(MOST);
        let offer = |place: CardRef| {
            let minutes = self.here.and_then(|here| ways.minutes(here, place.id));
            let label = format!(
                "{}{}",
                place.name(),
                minutes.map(|minutes| format!(", {minutes} min")).unwrap_or_default()
            );
            (minutes.unwrap_or(0) <= self.hours.minutes(self.time, self.hours.dawn))
                .then(|| self.offer(label, &format!("go {}", place.name())))
        };
        one_row(places.filter_map(offer))
    }

    fn holder(&self, thing: CardId) -> Option<CardRef<'_>> {
        self.reader.card(self.course.stay(thing, self.tick())?.spot.card())
    }

    fn takings(&self) -> Vec<Row> {
        let is_free = |thing: &CardRef| {
            self.holder(thing.id).is_none_or(|holder| !holder.is_among(&[Kind::Pc, Kind::Wolf]))
        };
        let offer = |thing: CardRef| {
            let lies = self
                .holder(thing.id)
                .map(|holder| format!(", from {}", holder.name()))
                .unwrap_or_default();
            let walk = self.first_to(self.course.outermost(thing.id, self.tick()).map(Spot::card));
            self.offer(format!("{}{lies}", thing.name()), &format!("{walk}take {}", thing.name()))
        };
        one_row(self.of_kind(&[Kind::Thing]).filter(is_free).take(MOST).map(offer))
    }

    /// `along` is a thing that the PC gives in this very minute, and so no longer seems to hold.
    fn gifts(&self, along: Option<CardId>) -> Vec<Row> {
        let before = Tick::before(self.hours, self.time);
        let is_near = |one: &CardRef| {
            let is_here = |tick| {
                self.course.outermost(one.id, tick).map_or(one.kind() == Kind::Pc, |spot| {
                    self.here.is_none_or(|here| spot == Spot::At(here))
                })
            };
            self.course.death(one.id, self.tick()).is_none()
                && (is_here(before) || is_here(self.tick()))
        };
        let takers = Vec::from_iter(
            self.of_kind(Kind::PEOPLE)
                .filter(is_near)
                .take(MOST)
                .chain(self.here.and_then(|here| self.reader.card(here))),
        );
        let row = |thing: CardRef| {
            let offer = |to: &CardRef| {
                self.offer(
                    format!(
                        "{} {}",
                        if to.kind() == Kind::Place { "left at" } else { "to" },
                        to.name()
                    ),
                    &format!("give {} to {}", thing.name(), to.name()),
                )
            };
            Row {
                offers: takers.iter().map(offer).collect(),
                ..panel::row(words![name(thing.name())])
            }
        };
        let is_held = |thing: &CardRef| {
            along == Some(thing.id)
                || self.holder(thing.id).is_some_and(|holder| holder.id == self.pc)
        };
        self.of_kind(&[Kind::Thing]).filter(is_held).take(MOST).map(row).collect()
    }

    fn problems(&self, past: &mut Recollection) -> Vec<Row> {
        let reader = self.reader;
        let open = reader.table.all::<Problem>().filter(|(id, (), problem)| {
            problem.same_as.is_none() && reader.is_listed(*id, problem)
        });
        let row = |(id, (), problem): (_, _, &Problem)| {
            let lock = reader.lock(id);
            let venue = past.venue(id).map(|(Venue::Certain(place) | Venue::Likely(place))| place);
            let steps = format!("{}face {}", self.first_to(venue), problem.name);
            let again = lock
                .map(|lock| self.offer(format!("locked, {}", lock.attempt.band.name()), &steps));
            let dice = reader
                .open_dice(id)
                .into_iter()
                .filter(|_| lock.is_none_or(|lock| lock.iteration != reader.iteration()));
            let offers = again
                .into_iter()
                .chain(dice.map(|die| self.offer(format!("new {die}"), &format!("{steps} {die}"))))
                .collect();
            let at = venue
                .filter(|place| self.here != Some(*place))
                .map(|place| aside(format!(", at {}", reader.card_name(place))));
            Row { offers, ..panel::row(words![name(&problem.name), at]) }
        };
        open.rev().take(MOST).map(row).collect()
    }

    fn waits(&self) -> Vec<Row> {
        let events = self
            .course
            .events
            .iter()
            .map(|event| event.time)
            .filter(|time| self.hours.minutes(self.time, *time) > 0);
        let mut times = Vec::from_iter(
            [10, 30, 60, 120]
                .map(|minutes| self.hours.later(self.time, minutes))
                .into_iter()
                .chain(events.take(8)),
        );
        times.sort_by_key(|time| self.hours.minute_index(*time));
        times.dedup();
        one_row(times.into_iter().map(|time| self.offer(time.to_string(), &format!("wait {time}"))))
    }
}

fn one_row(offers: impl Iterator<Item = Offer>) -> Vec<Row> {
    vec![Row { offers: offers.collect(), ..Row::default() }]
}

fn group(heading: &str, mut rows: Vec<Row>) -> Section {
    rows.retain(|row| !row.offers.is_empty());
    panel::section(heading, rows)
}

/// `words` are a PC's id, and a step's number or `new`. Routes are public, so this reads only the table.
pub fn panel(reader: Reader, hours: &Hours, seat: SeatId, words: &str) -> Option<Panel> {
    let (pc, number) = words.split_once(' ')?;
    let pc =
        CardId::parse(pc).filter(|pc| seat != SeatId::NOBODY && reader.may_act_for(seat, *pc))?;
    let ahead = NightAhead::of(reader.audience_of(Layer::Table), hours);
    let (reader, called) = (ahead.view(), reader.card_name(pc));
    let Rehearsal { schedule, course, .. } = Rehearsal::of(reader, hours);
    let mut past = Recollection::new(reader, hours);
    let lane = schedule.lane(pc)?;
    let step = match number.parse::<usize>() {
        Ok(number) => Some(lane.steps.get(number.checked_sub(1)?)?),
        Err(_) => None,
    };
    let time = step.map_or(lane.ends, |step| step.starts);
    let from = step.map_or(course.outermost(pc, Tick::END), |step| step.from);
    let standing = |key: String| Standing {
        reader,
        hours,
        course: &course,
        pc,
        time,
        here: from.map(Spot::card),
        key,
    };
    let given = step.and_then(|step| {
        if let RouteAction::Give { thing, .. } = step.step.action { Some(thing) } else { None }
    });
    let mut additions = |standing: &Standing, [go, take, give, face, wait]: [&str; 5]| {
        vec![
            group(go, standing.places()),
            group(take, standing.takings()),
            group(give, standing.gifts(given)),
            group(face, standing.problems(&mut past)),
            group(wait, standing.waits()),
        ]
    };
    let Some(step) = step else {
        let is_alive = course.death(pc, Tick::on_the_clock(hours, time)).is_none();
        let mut sections = additions(
            &standing("step=new".into()),
            ["Go to", "Take", "Give", "Face", "Wait until"],
        );
        sections.retain(|_| is_alive);
        let nights = (Iteration::FIRST.0..reader.iteration().0).rev().take(8).map(|night| {
            ready(format!("as on night {night}"), format!("route {called} night={night}"))
        });
        let afresh = (!lane.steps.is_empty())
            .then(|| ready("an empty route", format!("route {called}: none")));
        sections.push(group("Start again from", one_row(afresh.into_iter().chain(nights))));
        return Some(panel::of(
            "choices",
            &format!("{called}, {} {time}", if is_alive { "from" } else { "dead at" }),
            sections,
        ));
    };
    let own_kind = match step.step.action {
        RouteAction::Go { .. } | RouteAction::Suffer { .. } => 0,
        RouteAction::Take { .. } => 1,
        RouteAction::Give { .. } => 2,
        RouteAction::Face { .. } => 3,
        RouteAction::Wait(_) => 4,
    };
    let mut instead = additions(
        &standing(format!("step={number}")),
        [
            "Instead, go to",
            "Instead, take",
            "Instead, give",
            "Instead, face",
            "Instead, wait until",
        ],
    )
    .swap_remove(own_kind);
    let unchanged = standing(format!("step={number}"))
        .offer("", &plain(&step.step.action.worded(reader, pc)))
        .line;
    instead.rows.iter_mut().for_each(|row| row.offers.retain(|offer| offer.line != unchanged));
    instead.rows.retain(|row| !row.offers.is_empty());
    instead.name = "instead".into();
    let before = additions(
        &standing(format!("before={number}")),
        ["First, go to", "First, take", "First, give", "First, face", "First, wait until"],
    );
    let can_act =
        course.death(pc, Tick::before(hours, time)).is_none() && step.outlook != Outlook::Done;
    let title = format!("{called}, {time}: {}", plain(&step.step.action.worded(reader, pc)));
    let mut panel = panel::of(
        "choices",
        &title,
        if can_act { [vec![instead], before].concat() } else { Vec::new() },
    );
    panel.offers = vec![ready("drop this step", format!("route {called} drop={number}"))];
    if lane.steps.last().is_some_and(|last| !std::ptr::eq(last, step)) {
        panel
            .offers
            .push(ready("drop it and all that follows", format!("route {called} drop={number}-")));
    }
    let route = Some(fingerprint(lane.steps.iter().map(|one| &one.step)));
    let target = targets::encode(&Target { route, ..Target::default() }, true);
    let rows = panel.sections.iter_mut().flat_map(|section| &mut section.rows);
    rows.flat_map(|row| &mut row.offers)
        .chain(&mut panel.offers)
        .for_each(|offer| offer.target.clone_from(&target));
    Some(panel)
}
