//! The plan for a night: the steps of each route and the known events, as far as they are to come.

use crate::view::rehearsal::{Forecast, note, result};
use crate::view::{ahead, due, fates, panel};
use garou_protocol::{Grid, GridRow, Lane, LaneStep, Line, Offer, Panel, Role, Span, plain};
use garou_rules::model::{
    CardId, EventOutcome, Hours, Iteration, Layer, Night, Occurrence, RouteAction, SeatId, Source,
    Time,
};
use garou_rules::planning::{
    self, NightAhead, Outlook, Recollection, Rehearsal, Scheduled, StepError,
};
use garou_rules::queries::{
    CardQueries, FateQueries, NightFates, NightQueries, ProblemQueries, SeatQueries, best_night,
};
use garou_rules::table::Reader;
use garou_wording::words::{
    BandWords, BeatWords, Call, CardWords, CasualtyWords, NamedStep, Noted, OccurrenceWords,
    ProblemWords, RouteActionWords, aside, excerpt, joined, privacy_mark, span, time_of_death,
    words,
};

/// Past this many, those with victims come first.
const MOST_EVENTS: usize = 40;

/// The word by which a client chooses how to draw a step.
fn step_kind(action: &RouteAction) -> &'static str {
    match action {
        RouteAction::Go { .. } => "go",
        RouteAction::Take { .. } => "take",
        RouteAction::Give { .. } => "give",
        RouteAction::Face { .. } => "face",
        RouteAction::Wait(_) => "wait",
        RouteAction::Suffer { .. } => "harm",
    }
}

fn step_label(reader: Reader, pc: CardId, action: &RouteAction) -> String {
    match action {
        RouteAction::Go { to, .. } => format!("to {}", reader.card_name(*to)),
        RouteAction::Take { .. } | RouteAction::Give { .. } => plain(&action.worded(reader, pc)),
        RouteAction::Face { problem, .. } => reader.problem_name(*problem).into(),
        RouteAction::Wait(until) => format!("until {until}"),
        RouteAction::Suffer { casualty, .. } => plain(&casualty.in_brief(reader, pc)),
    }
}

/// The times that head a grid's columns, in order.
struct Columns<'a> {
    hours: &'a Hours,
    times: Vec<Time>,
}

impl<'a> Columns<'a> {
    fn of(hours: &'a Hours, times: impl Iterator<Item = Time>) -> Self {
        let mut times = Vec::from_iter(times);
        times.sort_by_key(|time| hours.minute_index(*time));
        times.dedup();
        Self { hours, times }
    }

    fn at(&self, time: Time) -> u32 {
        self.times.partition_point(|other| {
            self.hours.minute_index(*other) < self.hours.minute_index(time)
        }) as u32
    }

    fn labels(&self) -> Vec<String> {
        self.times.iter().map(Time::to_string).collect()
    }
}

/// A step that starts at a time, and takes none.
fn step_at(hours: &Hours, time: Time) -> LaneStep {
    let minute = hours.minutes(hours.nightfall, time);
    LaneStep { starts: minute, ends: minute, time: time.to_string(), ..LaneStep::default() }
}

fn lane_step(forecast: &Forecast, pc: CardId, step: &Scheduled) -> LaneStep {
    let reader = forecast.reader;
    let action = &step.step.action;
    let clashes = forecast.clashes(pc, step);
    let result = result(reader, pc, step);

    let mut text = words![reader.card_span(pc), " ", NamedStep::of(reader, action, pc).told()];
    if !result.is_empty() && clashes.is_empty() {
        text = words![text, aside(" ("), result.clone(), aside(")")];
    }
    // The first beat is the step itself, and any others are what comes of it.
    let consequences = step.beats.iter().skip(1);
    let consequences =
        consequences.flat_map(|beat| words![". ", beat.worded(reader, reader.iteration())]);

    LaneStep {
        ends: step_at(forecast.hours, step.ends).starts,
        kind: step_kind(action).into(),
        label: step_label(reader, pc, action),
        text: words![text, Line::from_iter(consequences)],
        // A clash opens with a span that sums it up.
        result: clashes.first().map_or(result, |clash| clash[..1].to_vec()),
        clash: joined(clashes.into_iter(), ", and "),
        done: step.outlook == Outlook::Impossible(StepError::Dead(pc)),
        card: match action {
            RouteAction::Go { to, .. } => Some(to.to_string()),
            _ => None,
        },
        ..step_at(forecast.hours, step.starts)
    }
}

/// The steps of a route that are still to be played.
pub fn lane(forecast: &Forecast, seat: SeatId, lane: &planning::Lane) -> Lane {
    let reader = forecast.reader;
    let pc = lane.pc;
    let may_change_it = seat != SeatId::NOBODY && reader.may_act_for(seat, pc);
    let choices_at =
        |place: &str| if may_change_it { format!("{pc} {place}") } else { String::new() };
    let numbered = lane.steps.iter().zip(1usize..);
    let to_come =
        numbered.filter(|(step, _)| !matches!(step.outlook, Outlook::Done | Outlook::Moot));
    let steps = to_come.map(|(step, number)| LaneStep {
        choices: choices_at(&number.to_string()),
        ..lane_step(forecast, pc, step)
    });
    Lane {
        name: reader.card_name(pc).into(),
        card: Some(pc.to_string()),
        note: note(reader, lane).into(),
        steps: steps.collect(),
        choices: choices_at("new"),
    }
}

/// What comes of an event, in a word or two.
fn event_result(reader: Reader, event: &Occurrence) -> Span {
    if matches!(event.outcome, EventOutcome::Prevented(_)) {
        span(Role::Good, "prevented")
    } else if !event.killed.is_empty() {
        span(Role::Terrible, "dies")
    } else if !event.hurt.is_empty() {
        span(Role::Bad, "is hurt")
    } else if !event.confronted.is_empty() {
        span(Role::Warning, "must face it")
    } else if !event.spared.is_empty() {
        span(Role::Good, "spared")
    } else {
        let line = reader.line(event.id.card, event.id.line());
        aside(line.map(|line| excerpt(&line.text)).unwrap_or_default())
    }
}

fn event_step(forecast: &Forecast, event: &Occurrence) -> LaneStep {
    let reader = forecast.reader;
    let layer = forecast
        .secrecy(|public| public.event(event.id).is_some_and(|known| known.ends_like(event)));
    let victim =
        event.killed.iter().chain(&event.hurt).copied().chain(event.causes.affected()).next();
    let remedies =
        Vec::from_iter(event.causes.remedies().map(|problem| words![reader.problem_name(problem)]));
    let remedies = (event.outcome == EventOutcome::Happens && !remedies.is_empty())
        .then(|| words![aside(". To stop it, win "), joined(remedies.into_iter(), " or ")]);
    let about = victim.unwrap_or(event.id.card);

    LaneStep {
        kind: if event.killed.is_empty() { "event" } else { "death" }.into(),
        label: reader.card_name(about).into(),
        result: words![event_result(reader, event)],
        text: words![
            privacy_mark(layer),
            event.titled(reader),
            event.aftermath(reader, false),
            remedies
        ],
        secret: layer != Layer::Table,
        card: Some(about.to_string()),
        offers: ahead::event_offers(reader, event),
        ..step_at(forecast.hours, event.time)
    }
}

/// Those that a chart has room for, in the order of the night.
fn shown_events<'a>(forecast: &Forecast<'a>) -> Vec<&'a Occurrence> {
    let is_shown = |event: &&Occurrence| {
        event.outcome != EventOutcome::Averted
            && event.tick >= forecast.reader.now()
            && !event.is_told
            && !due::has_killed_its_pc(forecast.reader, event)
            && !due::is_told_by_a_roll(forecast.reader, &forecast.rehearsal.course, event)
            && !forecast.hours.is_prologue(event.time)
    };
    let mut events = Vec::from_iter(forecast.rehearsal.course.events.iter().filter(is_shown));
    events.sort_by_key(|event| event.causes.affected().next().is_none());
    events.truncate(MOST_EVENTS);
    events.sort_by_key(|event| event.tick);
    events
}

/// The known events, and the deaths that are expected again though nobody knows why.
pub fn events_to_come(forecast: &Forecast) -> Vec<LaneStep> {
    let reader = forecast.reader;
    let events = shown_events(forecast).into_iter();
    let mut steps = Vec::from_iter(events.map(|event| event_step(forecast, event)));
    for (card, demise) in &forecast.rehearsal.course.deaths {
        let is_to_come = demise.source == Source::Unknown && !reader.is_dead(*card);
        if is_to_come && reader.card(*card).is_some() && steps.len() < 2 * MOST_EVENTS {
            steps.push(LaneStep {
                time: time_of_death(reader, demise.time),
                kind: "death".into(),
                label: reader.card_name(*card).into(),
                result: words![span(Role::Terrible, "dies")],
                text: forecast.death(*card, demise),
                card: Some(card.to_string()),
                ..step_at(forecast.hours, demise.time)
            });
        }
    }
    steps
}

pub fn way_to_play(reader: Reader, hours: &Hours, seat: SeatId) -> Option<Offer> {
    if seat == SeatId::NOBODY || !reader.acts_as_gm(seat) {
        None
    } else if reader.night_is_over(hours) {
        Some(Call::to("loop").complete("start the night again"))
    } else if hours.is_prologue(reader.time(hours)) {
        None
    } else {
        let offer = Call::to("same").subject("all").complete("play the night as planned");
        Some(offer.noting("everybody takes these steps, until a new roll or danger"))
    }
}

pub fn panel(reader: Reader, hours: &Hours, seat: SeatId) -> Panel {
    let empty = |advice| panel::or_advice(panel::of("board", "Board", Vec::new()), advice);
    if reader.pcs().next().is_none() {
        return empty("Nobody to plan for yet.");
    }
    if reader.the::<Night>().sun_has_risen {
        return empty("The sun has risen, so there is nothing left to plan.");
    }

    let ahead = NightAhead::of(reader, hours);
    let rehearsal = Rehearsal::of(ahead.view(), hours);
    let forecast = Forecast::of(ahead.view(), hours, &rehearsal);
    let title = format!("The plan for night {}", ahead.view().iteration().0);

    let offers = Vec::from_iter(way_to_play(reader, hours, seat));
    Panel { offers, ..panel::of("board", &title, forecast.sections()) }
}

/// A row of a night that has been played.
struct PlayedLane<'a> {
    label: &'a str,
    entries: Vec<(Time, Line)>,
}

impl PlayedLane<'_> {
    fn into_row(self, columns: &Columns) -> GridRow {
        let mut cells = vec![Vec::new(); columns.times.len()];
        for (time, text) in self.entries {
            cells[columns.at(time) as usize].push(text);
        }
        GridRow { label: self.label.into(), cells, ..GridRow::default() }
    }
}

fn played_step(reader: Reader, night: Iteration, pc: CardId, step: &Scheduled) -> Line {
    let attempt = match step.step.action {
        RouteAction::Face { problem, .. } => reader.attempt_in(problem, night),
        _ => None,
    };
    let arrival = (step.ends != step.starts).then(|| aside(format!(", by {}", step.ends)));
    let band = attempt.map(|attempt| words![": ", attempt.band.span()]);
    words![step.step.action.worded(reader, pc), arrival, band]
}

fn deaths_lane(reader: Reader, hours: &Hours, night: &NightFates) -> PlayedLane<'static> {
    let known = &reader.audience_of(Layer::Table).fates()[night.iteration.0 as usize - 1];
    let mut entries = Vec::new();
    for (card, death) in night.dead.iter().filter(|(_, death)| !hours.is_prologue(death.time)) {
        let layer = if known.dead.contains_key(card) { Layer::Table } else { Layer::Screen };
        let text = words![
            privacy_mark(layer),
            reader.card_span(*card),
            span(Role::Terrible, " dies"),
            (death.time == hours.dawn).then_some(" before dawn")
        ];
        entries.push((death.time, text));
    }
    PlayedLane { label: "Deaths", entries }
}

/// The best night so far as it was played, with its deaths.
pub fn of_the_best_night(reader: Reader, hours: &Hours) -> Option<Panel> {
    let nights = reader.fates();
    let best = best_night(&nights)?;
    let schedule = Recollection::new(reader, hours).schedule(best.iteration);

    let mut lanes = Vec::new();
    for lane in schedule.lanes.iter().filter(|lane| !lane.steps.is_empty()) {
        let steps = lane.steps.iter();
        let entries =
            steps.map(|step| (step.starts, played_step(reader, best.iteration, lane.pc, step)));
        lanes.push(PlayedLane { label: reader.card_name(lane.pc), entries: entries.collect() });
    }
    if lanes.is_empty() {
        return None;
    }
    lanes.push(deaths_lane(reader, hours, best));

    let times = lanes.iter().flat_map(|lane| &lane.entries).map(|(time, _)| *time);
    let columns = Columns::of(hours, times);
    let grid = Grid {
        earlier: 0,
        corner: "Who".into(),
        columns: columns.labels(),
        rows: lanes.into_iter().map(|lane| lane.into_row(&columns)).collect(),
        ..Grid::default()
    };
    let verdict = words![format!("Night {}: ", best.iteration.0), fates::verdict(reader, best)];
    Some(Panel {
        grid: Some(grid),
        ..panel::of("board", "The best night", vec![panel::listing("", [verdict])])
    })
}
