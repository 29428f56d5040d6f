//! The Night tab: one whole night, with what has happened and then what is planned or known to come.

use crate::view::lived::{Incident, LivedNight, Sort};
use crate::view::rehearsal::Forecast;
use crate::view::{ahead, board, fates, locks, panel, replay};
use garou_protocol::{Chart, Lane, LaneStep, NightChoice, Offer, Panel, Role, Section};
use garou_rules::model::{Beat, CardId, Happened, Hours, Iteration, Layer, Night, SeatId};
use garou_rules::planning::{NightAhead, Rehearsal};
use garou_rules::queries::{
    CardQueries, FateQueries, NightFates, NightQueries, ProblemQueries, Score, best_night,
};
use garou_rules::table::Reader;
use garou_wording::words::{
    BandWords, Call, CardWords, Mention, NamedStep, Noted, ProblemWords, aside, privacy_mark, span,
    time_of_death, words,
};

/// The words that ask for the night after one that is over.
const PLAN: &str = "plan";
/// Of the town's own past, a chart has no more than this. Deaths come first.
const MOST_INCIDENTS: usize = 80;
const MOST_UNREVEALED: usize = 40;

/// `wanted` is a night's number, or [`PLAN`]. Anything else means tonight.
pub fn panel(reader: Reader, hours: &Hours, seat: SeatId, wanted: &str) -> Panel {
    let tonight = reader.iteration();
    let has_ended = reader.the::<Night>().sun_has_risen;
    let is_running = !has_ended && !reader.night_is_over(hours);
    let has_a_next = !has_ended && !is_running;
    let shown = match wanted.parse::<u32>() {
        Ok(number) => Iteration(number.clamp(1, tonight.0)),
        Err(_) if wanted == PLAN && has_a_next => Iteration(tonight.0 + 1),
        Err(_) => tonight,
    };

    let nights = reader.fates();
    let mut drawing = Drawing::of(reader, hours, seat);
    drawing.chart.nights = choices(&nights, shown, has_a_next);
    if let Some(fates) = nights.iter().find(|night| night.iteration == shown) {
        drawing.add_the_past(fates);
    }
    let is_planned = shown > tonight || (shown == tonight && is_running);
    if is_planned {
        drawing.add_the_future();
    }
    if shown == tonight && is_running {
        drawing.chart.now = Some(hours.minutes(hours.nightfall, reader.time(hours)));
    }

    let title = if shown > tonight { "The plan for night" } else { "Night" };
    let mut offers = Vec::new();
    if shown >= tonight && !has_ended {
        offers.extend(board::way_to_play(reader, hours, seat));
        offers.push(Call::to("plan").text("").partial("add to the plan"));
    }
    offers.extend(comparisons(&nights));
    Panel { offers, ..drawing.finish(&format!("{title} {}", shown.0), shown == tonight) }
}

/// The listings that set the nights side by side.
fn comparisons(nights: &[NightFates]) -> Vec<Offer> {
    if nights.len() < 2 {
        return Vec::new();
    }
    vec![
        Call::to("fates").complete("who lived on each night"),
        Call::to("timeline").complete("compare the nights").noting("hour by hour"),
    ]
}

fn choices(nights: &[NightFates], shown: Iteration, has_a_next: bool) -> Vec<NightChoice> {
    let best = best_night(nights).map(|night| night.iteration);
    let choice = |night: Iteration, words: String, note: String| NightChoice {
        title: format!("Night {}", night.0),
        words,
        note,
        shown: night == shown,
    };

    let mut choices = Vec::new();
    for night in nights {
        let note = match night.score {
            Score::SoFar => "tonight".into(),
            Score::CutShort(_) => "cut short".into(),
            Score::Untold => "no score".into(),
            _ if best == Some(night.iteration) && nights.len() > 1 => {
                format!("{} dead, the best", night.toll())
            }
            _ => format!("{} dead", night.toll()),
        };
        choices.push(choice(night.iteration, night.iteration.0.to_string(), note));
    }
    if has_a_next {
        choices.push(choice(Iteration(nights.len() as u32 + 1), PLAN.into(), "the plan".into()));
    }
    choices
}

/// The panel, as its parts are gathered.
struct Drawing<'a> {
    reader: Reader<'a>,
    hours: &'a Hours,
    seat: SeatId,
    chart: Chart,
    panel: Panel,
}

impl<'a> Drawing<'a> {
    /// With an empty lane for each PC, the seat's own first, and one for the town.
    fn of(reader: Reader<'a>, hours: &'a Hours, seat: SeatId) -> Self {
        let mut pcs = Vec::from_iter(reader.pcs());
        pcs.sort_by_key(|(_, pc)| pc.player != Some(seat));
        let lane = |name: &str, card| Lane { name: name.into(), card, ..Lane::default() };
        let lanes = pcs.into_iter().map(|(pc, _)| lane(pc.name(), Some(pc.id.to_string())));
        let chart = Chart {
            nightfall: hours.nightfall.minute_of_the_day(),
            minutes: hours.minutes(hours.nightfall, hours.dawn),
            lanes: lanes.chain([lane("The town", None)]).collect(),
            ..Chart::default()
        };
        Self { reader, hours, seat, chart, panel: Panel::default() }
    }

    /// A PC's own, or else the town's.
    fn lane_of(&mut self, card: Option<CardId>) -> &mut Lane {
        let card = card.map(|card| card.to_string());
        let lanes = &mut self.chart.lanes;
        let index = lanes.iter().position(|lane| lane.card == card).unwrap_or(lanes.len() - 1);
        &mut lanes[index]
    }

    fn add_the_past(&mut self, fates: &NightFates) {
        let night = LivedNight::of(self.reader, self.hours, fates.iteration);
        let mut incidents = night.incidents();
        let is_minor = |incident: &Incident| !matches!(incident.sort, Sort::Death);
        incidents.sort_by_key(is_minor);
        for incident in incidents {
            let lane = self.lane_of(Some(incident.who));
            let step = past_step(&night, incident);
            // A lock may be asked for any number of times.
            let has_room = lane.card.is_some() || lane.steps.len() < MOST_INCIDENTS;
            if has_room && !lane.steps.contains(&step) {
                lane.steps.push(step);
            }
        }
        self.chart.verdict = fates::verdict(self.reader, fates);
        self.panel.replay = Some(replay::of(&night));
    }

    fn add_the_future(&mut self) {
        let ahead = NightAhead::of(self.reader, self.hours);
        let rehearsal = Rehearsal::of(ahead.view(), self.hours);
        let forecast = Forecast::of(ahead.view(), self.hours, &rehearsal);
        for route in &rehearsal.schedule.lanes {
            let planned = board::lane(&forecast, self.seat, route);
            let lane = self.lane_of(Some(route.pc));
            lane.steps.extend(planned.steps);
            lane.note = planned.note;
            lane.choices = planned.choices;
        }
        self.lane_of(None).steps.extend(board::events_to_come(&forecast));
        self.chart.verdict = words!["The townsfolk at dawn: ", forecast.headline()];
        self.panel.sections = forecast.beside_a_chart();
    }

    fn finish(self, title: &str, is_tonight: bool) -> Panel {
        let Self { reader, mut chart, panel: Panel { mut sections, replay, .. }, .. } = self;
        for lane in &mut chart.lanes {
            lane.steps.sort_by_key(|step| (step.starts, !step.done, step.kind == "death"));
        }
        chart.lanes.retain(|lane| lane.card.is_some() || !lane.steps.is_empty());

        let named = |name: &str, section| Section { name: name.into(), ..section };
        if is_tonight {
            let rows = ahead::unrevealed_rows(reader, MOST_UNREVEALED);
            sections.push(named("unrevealed", panel::section("Not yet revealed", rows)));
        }
        let heading = "Locks: rolls that stand every night, until a bigger die is brought";
        sections.push(named("locks", panel::section(heading, locks::chains(reader))));
        sections.push(named("plan", locks::plan(reader)));
        Panel { chart: Some(chart), replay, ..panel::of("night", title, sections) }
    }
}

fn past_step(night: &LivedNight, incident: Incident) -> LaneStep {
    let reader = night.reader;
    let minute = night.minute(incident.time);
    let step = LaneStep {
        starts: minute,
        ends: minute,
        time: incident.time.to_string(),
        kind: "event".into(),
        label: reader.card_name(incident.who).into(),
        text: incident.text,
        done: true,
        secret: incident.is_secret,
        card: Some(incident.who.to_string()),
        ..LaneStep::default()
    };
    match incident.sort {
        Sort::Event => step,
        Sort::Beat(beat) => of_a_beat(night, beat, step),
        Sort::Death => {
            let mut offers = Vec::new();
            if night.iteration == reader.iteration() {
                offers.push(Call::to("why").subject(&step.label).complete("why"));
            }
            let time = time_of_death(reader, incident.time);
            let result = words![span(Role::Terrible, "dies")];
            LaneStep { kind: "death".into(), time, result, offers, ..step }
        }
    }
}

fn of_a_beat(night: &LivedNight, beat: &Beat, mut step: LaneStep) -> LaneStep {
    let reader = night.reader;
    match (&beat.what, beat.at) {
        (Happened::Walked { left, with }, Some(to)) => {
            step.starts = night.minute(*left);
            step.time = left.to_string();
            let walk =
                NamedStep::Go { to: Mention::of(reader, to), with: Mention::of_each(reader, with) };
            let arrival = (*left != beat.time).then(|| aside(format!(" (arrives {})", beat.time)));
            let secrecy = privacy_mark(if step.secret { Layer::Screen } else { Layer::Table });
            step.text = words![secrecy, reader.card_span(beat.who), " ", walk.told(), arrival];
            going_to(reader, to, step)
        }
        (Happened::Moved, Some(to)) => going_to(reader, to, step),
        (Happened::Faced(problem), _) => {
            let attempt = reader.attempt_in(*problem, night.iteration);
            let result = words![attempt.map(|attempt| attempt.band.span())];
            let label = reader.problem_name(*problem).into();
            LaneStep { kind: "face".into(), label, result, ..step }
        }
        (Happened::Hurt(_) | Happened::Bitten, _) => {
            LaneStep { kind: "harm".into(), result: words![span(Role::Bad, "is hurt")], ..step }
        }
        _ => step,
    }
}

fn going_to(reader: Reader, to: CardId, step: LaneStep) -> LaneStep {
    let label = format!("to {}", reader.card_name(to));
    LaneStep { kind: "go".into(), label, card: Some(to.to_string()), ..step }
}
