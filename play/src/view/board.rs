//! The board: time across, a lane for each PC, and the known events.

use crate::view::rehearsal::{Forecast, note, result};
use crate::view::{fates, panel};
use crate::words::{
    BandWords, BeatWords, CardWords, CasualtyWords, OccurrenceWords, ProblemWords,
    RouteActionWords, aside, excerpt, joined, privacy_mark, ready, span, words,
};
use garou_protocol::{Board, Grid, GridRow, Lane, LaneStep, Line, Offer, Panel, Role, plain};
use garou_rules::model::{
    CardId, EventOutcome, Hours, Layer, Night, Occurrence, RouteAction, SeatId, Time,
};
use garou_rules::planning::{
    self, NightAhead, Outlook, Recollection, Rehearsal, Scheduled, StepError,
};
use garou_rules::queries::{
    CardQueries, FateQueries, NightQueries, ProblemQueries, SeatQueries, best_night,
};
use garou_rules::table::Reader;

/// Past this many, those with victims come first.
const MOST_EVENTS: usize = 40;

fn kind_and_label(reader: Reader, pc: CardId, action: &RouteAction) -> (&'static str, String) {
    match action {
        RouteAction::Go { to, .. } => ("go", format!("to {}", reader.card_name(*to))),
        RouteAction::Take { .. } => ("take", plain(&action.worded(reader, pc))),
        RouteAction::Give { .. } => ("give", plain(&action.worded(reader, pc))),
        RouteAction::Face { problem, .. } => ("face", reader.problem_name(*problem).into()),
        RouteAction::Wait(until) => ("wait", format!("until {until}")),
        RouteAction::Suffer { casualty, .. } => ("harm", plain(&casualty.in_brief(reader, pc))),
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

fn lane(forecast: &Forecast, columns: &Columns, seat: SeatId, lane: &planning::Lane) -> Lane {
    let reader = forecast.reader;
    let pc = lane.pc;
    let choices = |place: String| {
        if seat != SeatId::NOBODY && reader.may_act_for(seat, pc) {
            format!("{pc} {place}")
        } else {
            String::new()
        }
    };
    let step = |(step, number): (&Scheduled, usize)| {
        let (kind, label) = kind_and_label(reader, pc, &step.step.action);
        let clashes = forecast.clashes(pc, step);
        let result = result(reader, pc, step);
        let killed = step
            .beats
            .iter()
            .skip(1)
            .map(|beat| words![". ", beat.worded(reader, reader.iteration())]);
        LaneStep {
            starts: columns.at(step.starts),
            ends: columns.at(step.ends),
            kind: kind.into(),
            label,
            text: words![
                aside(format!("{} ", step.starts)),
                step.step.action.worded(reader, pc),
                (!result.is_empty() && clashes.is_empty()).then(|| words![": ", result.clone()]),
                Line::from_iter(killed.flatten())
            ],
            result: clashes.first().map_or(result, |clash| clash[..1].to_vec()),
            clash: joined(clashes.into_iter(), ", and "),
            done: matches!(step.outlook, Outlook::Done | Outlook::Moot)
                || step.outlook == Outlook::Impossible(StepError::Dead(pc)),
            secret: false,
            choices: choices(number.to_string()),
        }
    };
    let name = reader.card_name(pc).into();
    let card = Some(pc.to_string());
    Lane {
        name,
        card,
        note: note(reader, lane).into(),
        steps: lane.steps.iter().zip(1..).map(step).collect(),
        choices: choices("new".into()),
    }
}

fn event(forecast: &Forecast, columns: &Columns, event: &Occurrence) -> LaneStep {
    let reader = forecast.reader;
    let layer = forecast
        .secrecy(|public| public.event(event.id).is_some_and(|known| known.ends_like(event)));
    let result = match &event.outcome {
        EventOutcome::Prevented(_) => span(Role::Good, "prevented"),
        _ if !event.killed.is_empty() => span(Role::Terrible, "dies"),
        _ if !event.hurt.is_empty() => span(Role::Bad, "is hurt"),
        _ if !event.confronted.is_empty() => span(Role::Warning, "must face it"),
        _ if !event.spared.is_empty() => span(Role::Good, "spared"),
        _ => aside(
            reader
                .line(event.id.card, event.id.line())
                .map(|line| excerpt(&line.text))
                .unwrap_or_default(),
        ),
    };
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
        result: words![result],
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

fn board(forecast: &Forecast, seat: SeatId) -> Board {
    let Forecast { hours, rehearsal, .. } = *forecast;
    let is_shown = |event: &&Occurrence| {
        event.outcome != EventOutcome::Averted && !hours.is_prologue(event.time)
    };
    let mut events = Vec::from_iter(rehearsal.course.events.iter().filter(is_shown));
    events.sort_by_key(|event| event.causes.affected().next().is_none());
    events.truncate(MOST_EVENTS);
    events.sort_by_key(|event| event.tick);
    let steps = rehearsal
        .schedule
        .lanes
        .iter()
        .flat_map(|lane| &lane.steps)
        .flat_map(|step| [step.starts, step.ends]);
    let columns = Columns::of(
        hours,
        steps.chain(events.iter().map(|event| event.time)).chain([hours.nightfall]),
    );
    let mut lanes = Vec::from_iter(
        rehearsal.schedule.lanes.iter().map(|one| lane(forecast, &columns, seat, one)),
    );
    // The seat's own come first.
    let is_anothers = |lane: &Lane| {
        lane.card.as_deref().and_then(CardId::parse).and_then(|pc| forecast.reader.player_of(pc))
            != Some(seat)
    };
    lanes.sort_by_key(is_anothers);
    let steps = Vec::from_iter(events.iter().map(|one| event(forecast, &columns, one)));
    lanes.extend((!steps.is_empty()).then(|| Lane {
        name: "Events".into(),
        steps,
        ..Lane::default()
    }));
    Board { times: columns.labels(), lanes }
}

fn ways_to_play(reader: Reader, hours: &Hours, seat: SeatId) -> Vec<Offer> {
    match reader.acts_as_gm(seat) && seat != SeatId::NOBODY {
        false => Vec::new(),
        true if reader.night_is_over(hours) => vec![ready("start the night again", "loop")],
        true if hours.is_prologue(reader.time(hours)) => Vec::new(),
        true => vec![ready("play the routes", "same all")],
    }
}

pub fn panel(reader: Reader, hours: &Hours, seat: SeatId) -> Panel {
    if reader.the::<Night>().sun_has_risen || reader.pcs().next().is_none() {
        let advice = if reader.pcs().next().is_none() {
            "Nobody to plan for yet. Each PC gets a lane here."
        } else {
            "The sun has risen, so there is nothing left to plan."
        };
        return panel::or_advice(panel::of("board", "Board", Vec::new()), advice);
    }
    let ahead = NightAhead::of(reader, hours);
    let rehearsal = Rehearsal::of(ahead.view(), hours);
    let forecast = Forecast::of(ahead.view(), hours, &rehearsal);
    let title = format!("The plan for night {}", ahead.view().iteration().0);
    let board = Some(board(&forecast, seat));
    let offers = ways_to_play(reader, hours, seat);
    Panel { board, offers, ..panel::of("board", &title, forecast.sections()) }
}

/// The best night so far as it was played, with its deaths.
pub fn of_the_best_night(reader: Reader, hours: &Hours) -> Option<Panel> {
    let nights = reader.fates();
    let best = best_night(&nights)?;
    let schedule = Recollection::new(reader, hours).schedule(best.iteration);
    let told = |pc, step: &Scheduled| {
        let band = if let RouteAction::Face { problem, .. } = step.step.action {
            reader.attempt_in(problem, best.iteration)
        } else {
            None
        };
        let arrival = (step.ends != step.starts).then(|| aside(format!(", by {}", step.ends)));
        (
            step.starts,
            words![
                step.step.action.worded(reader, pc),
                arrival,
                band.map(|attempt| words![": ", attempt.band.span()])
            ],
        )
    };
    let mut lanes = Vec::from_iter(schedule.lanes.iter().map(|lane| {
        (
            reader.card_name(lane.pc),
            Vec::from_iter(lane.steps.iter().map(|step| told(lane.pc, step))),
        )
    }));
    lanes.retain(|(_, steps)| !steps.is_empty());
    lanes.first()?;
    let known = &reader.audience_of(Layer::Table).fates()[best.iteration.0 as usize - 1];
    let deaths = best.dead.iter().filter(|(_, death)| !hours.is_prologue(death.time)).map(
        |(card, death)| {
            let is_secret = !known.dead.contains_key(card);
            (
                death.time,
                words![
                    is_secret.then(|| words![privacy_mark(Layer::Screen)]),
                    reader.card_span(*card),
                    span(Role::Terrible, " dies"),
                    (death.time == hours.dawn).then_some(" before dawn")
                ],
            )
        },
    );
    lanes.push(("Deaths", deaths.collect()));
    let columns =
        Columns::of(hours, lanes.iter().flat_map(|(_, steps)| steps.iter().map(|(time, _)| *time)));
    let row = |(label, steps): (&str, Vec<(Time, Line)>)| {
        let mut cells = vec![Vec::new(); columns.times.len()];
        steps.into_iter().for_each(|(time, text)| cells[columns.at(time) as usize].push(text));
        GridRow { label: label.into(), cells }
    };
    let grid = Grid {
        earlier: 0,
        corner: "Who".into(),
        columns: columns.labels(),
        rows: lanes.into_iter().map(row).collect(),
    };
    let verdict = words![format!("Night {}: ", best.iteration.0), fates::verdict(reader, best)];
    Some(Panel {
        grid: Some(grid),
        ..panel::of("board", "The best night", vec![panel::listing("", [verdict])])
    })
}
