//! The board: time across, a lane for each PC, and the known events.

use crate::view::rehearsal::{Forecast, note, result};
use crate::view::{fates, panel};
use garou_protocol::{Board, Grid, GridRow, Lane, LaneStep, Line, Offer, Panel, Role, Span, plain};
use garou_rules::model::{
    CardId, EventOutcome, Hours, Iteration, Layer, Night, Occurrence, RouteAction, SeatId, Time,
};
use garou_rules::planning::{
    self, NightAhead, Outlook, Recollection, Rehearsal, Scheduled, StepError,
};
use garou_rules::queries::{
    CardQueries, FateQueries, NightFates, NightQueries, ProblemQueries, SeatQueries, best_night,
};
use garou_rules::table::Reader;
use garou_wording::words::{
    BandWords, BeatWords, Call, CardWords, CasualtyWords, OccurrenceWords, ProblemWords,
    RouteActionWords, aside, excerpt, joined, privacy_mark, span, words,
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

/// The board's times, in order.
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

fn lane_step(forecast: &Forecast, columns: &Columns, pc: CardId, step: &Scheduled) -> LaneStep {
    let reader = forecast.reader;
    let action = &step.step.action;
    let clashes = forecast.clashes(pc, step);
    let result = result(reader, pc, step);

    let mut text = words![aside(format!("{} ", step.starts)), action.worded(reader, pc)];
    if !result.is_empty() && clashes.is_empty() {
        text = words![text, ": ", result.clone()];
    }
    // The first beat is the step itself, and any others are what comes of it.
    let consequences = step.beats.iter().skip(1);
    let consequences =
        consequences.flat_map(|beat| words![". ", beat.worded(reader, reader.iteration())]);

    LaneStep {
        starts: columns.at(step.starts),
        ends: columns.at(step.ends),
        kind: step_kind(action).into(),
        label: step_label(reader, pc, action),
        text: words![text, Line::from_iter(consequences)],
        // A clash opens with a span that sums it up.
        result: clashes.first().map_or(result, |clash| clash[..1].to_vec()),
        clash: joined(clashes.into_iter(), ", and "),
        done: matches!(step.outlook, Outlook::Done | Outlook::Moot)
            || step.outlook == Outlook::Impossible(StepError::Dead(pc)),
        ..LaneStep::default()
    }
}

fn pc_lane(forecast: &Forecast, columns: &Columns, seat: SeatId, lane: &planning::Lane) -> Lane {
    let reader = forecast.reader;
    let pc = lane.pc;
    let may_change_it = seat != SeatId::NOBODY && reader.may_act_for(seat, pc);
    let choices_at =
        |place: &str| if may_change_it { format!("{pc} {place}") } else { String::new() };
    let steps = lane.steps.iter().zip(1usize..).map(|(step, number)| LaneStep {
        choices: choices_at(&number.to_string()),
        ..lane_step(forecast, columns, pc, step)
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

fn event_step(forecast: &Forecast, columns: &Columns, event: &Occurrence) -> LaneStep {
    let reader = forecast.reader;
    let layer = forecast
        .secrecy(|public| public.event(event.id).is_some_and(|known| known.ends_like(event)));
    let victim =
        event.killed.iter().chain(&event.hurt).copied().chain(event.causes.affected()).next();
    let remedies =
        Vec::from_iter(event.causes.remedies().map(|problem| words![reader.problem_name(problem)]));
    let remedies = (event.outcome == EventOutcome::Happens && !remedies.is_empty())
        .then(|| words![aside(". To stop it, win "), joined(remedies.into_iter(), " or ")]);
    let is_past = event.tick < reader.now();

    LaneStep {
        starts: columns.at(event.time),
        ends: columns.at(event.time),
        kind: "event".into(),
        label: reader.card_name(victim.unwrap_or(event.id.card)).into(),
        result: words![event_result(reader, event)],
        text: words![
            aside(format!("{} ", event.time)),
            privacy_mark(layer),
            event.titled(reader),
            event.aftermath(reader, is_past),
            remedies
        ],
        done: is_past,
        secret: layer != Layer::Table,
        ..LaneStep::default()
    }
}

/// Those that the board has room for, in the order of the night.
fn shown_events<'a>(forecast: &Forecast<'a>) -> Vec<&'a Occurrence> {
    let is_shown = |event: &&Occurrence| {
        event.outcome != EventOutcome::Averted && !forecast.hours.is_prologue(event.time)
    };
    let mut events = Vec::from_iter(forecast.rehearsal.course.events.iter().filter(is_shown));
    events.sort_by_key(|event| event.causes.affected().next().is_none());
    events.truncate(MOST_EVENTS);
    events.sort_by_key(|event| event.tick);
    events
}

fn board(forecast: &Forecast, seat: SeatId) -> Board {
    let Forecast { reader, hours, rehearsal, .. } = *forecast;
    let events = shown_events(forecast);
    let mut routes = Vec::from_iter(&rehearsal.schedule.lanes);
    // The seat's own come first.
    routes.sort_by_key(|route| reader.player_of(route.pc) != Some(seat));

    let steps = routes.iter().flat_map(|route| &route.steps);
    let step_times = steps.flat_map(|step| [step.starts, step.ends]);
    let event_times = events.iter().map(|event| event.time);
    let columns = Columns::of(hours, step_times.chain(event_times).chain([hours.nightfall]));

    let mut lanes =
        Vec::from_iter(routes.iter().map(|route| pc_lane(forecast, &columns, seat, route)));
    if !events.is_empty() {
        let steps = events.iter().map(|event| event_step(forecast, &columns, event)).collect();
        lanes.push(Lane { name: "Events".into(), steps, ..Lane::default() });
    }
    Board { times: columns.labels(), lanes }
}

fn way_to_play(reader: Reader, hours: &Hours, seat: SeatId) -> Option<Offer> {
    if seat == SeatId::NOBODY || !reader.acts_as_gm(seat) {
        None
    } else if reader.night_is_over(hours) {
        Some(Call::to("loop").complete("start the night again"))
    } else if hours.is_prologue(reader.time(hours)) {
        None
    } else {
        Some(Call::to("same").subject("all").complete("play the routes"))
    }
}

pub fn panel(reader: Reader, hours: &Hours, seat: SeatId) -> Panel {
    let empty = |advice| panel::or_advice(panel::of("board", "Board", Vec::new()), advice);
    if reader.pcs().next().is_none() {
        return empty("Nobody to plan for yet. Each PC gets a lane here.");
    }
    if reader.the::<Night>().sun_has_risen {
        return empty("The sun has risen, so there is nothing left to plan.");
    }

    let ahead = NightAhead::of(reader, hours);
    let rehearsal = Rehearsal::of(ahead.view(), hours);
    let forecast = Forecast::of(ahead.view(), hours, &rehearsal);
    let title = format!("The plan for night {}", ahead.view().iteration().0);
    let board = Some(board(&forecast, seat));
    let offers = Vec::from_iter(way_to_play(reader, hours, seat));
    Panel { board, offers, ..panel::of("board", &title, forecast.sections()) }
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
