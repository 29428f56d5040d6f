//! What a rehearsal foretells, and where its routes clash.

use crate::view::fates::AS_FAR_AS_YOU_KNOW;
use crate::view::{odds, panel};
use garou_protocol::{Line, Role, Section, Span};
use garou_rules::model::{
    CardId, Course, Demise, EventOutcome, Hours, Layer, Occurrence, Pc, ProblemId, RouteAction,
    Source, Tick,
};
use garou_rules::planning::{Lane, Outlook, Rehearsal, RollForecast, Scheduled, StepError};
use garou_rules::queries::{
    CardQueries, FateQueries, NightFates, NightQueries, ProblemQueries, best_night, others_among,
};
use garou_rules::table::Reader;
use garou_wording::words::{
    BandWords, CardWords, CautionWords, NamedStepError, ProblemWords, RouteActionWords, aside,
    at_time_of_death, cards_in_words, excerpt, joined, lacking, name, privacy_mark, span, words,
};
use std::cmp::Ordering;
use std::collections::HashMap;

/// Of deaths, clashes and rolls, each.
const MOST_ROWS: usize = 24;

/// A rehearsal of the coming night, as one seat reads it.
pub struct Forecast<'a> {
    pub reader: Reader<'a>,
    pub hours: &'a Hours,
    pub rehearsal: &'a Rehearsal,
    /// The events that happen although winning this problem would stop them.
    unstopped: HashMap<ProblemId, Vec<&'a Occurrence>>,
}

/// How many of the townsfolk live through a night.
#[derive(PartialEq)]
struct Survivors {
    living: usize,
    of: usize,
}

impl Survivors {
    fn of(reader: Reader, course: &Course) -> Self {
        let townsfolk = reader.townsfolk();
        let living = townsfolk.iter().filter(|person| !course.deaths.contains_key(&person.id));
        Self { living: living.count(), of: townsfolk.len() }
    }
}

fn section(name: &str, heading: &str, lines: Vec<Line>) -> Section {
    Section { name: name.into(), ..panel::listing(heading, panel::at_most(MOST_ROWS, lines)) }
}

fn percent(chance: f64) -> String {
    format!("{} %", (chance * 100.0).round())
}

/// How many more or fewer live than on the best night, when `toll` die.
fn against_the_best(toll: usize, best: &NightFates) -> Span {
    let difference = toll.abs_diff(best.toll());
    match toll.cmp(&best.toll()) {
        Ordering::Equal => aside(format!(", as many as on night {}, the best", best.iteration.0)),
        Ordering::Less => span(Role::Good, format!(", {difference} more than on the best night")),
        Ordering::Greater => {
            span(Role::Bad, format!(", {difference} fewer than on the best night"))
        }
    }
}

impl<'a> Forecast<'a> {
    pub fn of(reader: Reader<'a>, hours: &'a Hours, rehearsal: &'a Rehearsal) -> Self {
        let mut unstopped: HashMap<_, Vec<_>> = HashMap::new();
        let events = rehearsal.course.events.iter();
        for event in events.filter(|event| event.outcome == EventOutcome::Happens) {
            for problem in event.causes.remedies() {
                unstopped.entry(reader.same_problem(problem)).or_default().push(event);
            }
        }
        Self { reader, hours, rehearsal, unstopped }
    }

    /// "7 of 9 live", against the best night so far.
    fn verdict(&self, &Survivors { living, of }: &Survivors) -> Line {
        if of == 0 {
            return words![aside("Nobody to save yet")];
        }
        let deaths = &self.rehearsal.course.deaths;
        let other_dead = others_among(self.reader, |card| deaths.contains_key(&card));
        let toll = of - living + other_dead.len();
        let decides_a_life = |roll: &RollForecast| match &roll.if_lost {
            Some(lost) => lost.deaths.keys().ne(deaths.keys()),
            None => roll.matters,
        };

        let nights = self.reader.fates();
        words![
            span(Role::Heading, format!("{living} of {of} live")),
            self.rehearsal.rolls.iter().any(decides_a_life).then_some(" if the dice are kind"),
            aside(format!(", {AS_FAR_AS_YOU_KNOW}")),
            best_night(&nights).map(|best| against_the_best(toll, best))
        ]
    }

    /// The seat's own verdict. For the GM it says so when the table foresees something else.
    pub fn headline(&self) -> Line {
        let own = Survivors::of(self.reader, &self.rehearsal.course);
        let verdict = self.verdict(&own);
        let Some(public) = &self.rehearsal.public else { return verdict };

        let known = Survivors::of(self.reader.audience_of(Layer::Table), public);
        if known == own {
            return verdict;
        }
        let expected = aside(format!(". The table expects {}", known.living));
        words![privacy_mark(Layer::Screen), verdict, expected]
    }

    /// Marks what the table cannot foresee.
    pub fn secrecy(&self, is_known: impl Fn(&Course) -> bool) -> Layer {
        if self.rehearsal.public.as_ref().is_none_or(is_known) {
            Layer::Table
        } else {
            Layer::Screen
        }
    }

    /// Who lives that died on the best night.
    fn saved(&self) -> Option<Line> {
        let nights = self.reader.fates();
        let best = best_night(&nights)?;
        let is_saved = |card: &CardId| {
            best.dead.contains_key(card) && !self.rehearsal.course.deaths.contains_key(card)
        };
        let townsfolk = self.reader.townsfolk().into_iter().map(|person| person.id);
        let saved = Vec::from_iter(townsfolk.filter(is_saved).take(MOST_ROWS));

        let live = match saved.len() {
            0 => return None,
            1 => " lives",
            _ => " live",
        };
        Some(words![cards_in_words(self.reader, &saved), span(Role::Good, live), " this time"])
    }

    /// Who dies, in the order of the night.
    fn deaths(&self) -> Vec<Line> {
        let mut deaths = Vec::from_iter(&self.rehearsal.course.deaths);
        deaths.retain(|(card, demise)| {
            demise.source != Source::Start && self.reader.card(**card).is_some()
        });
        deaths.sort_by_key(|(_, demise)| demise.tick);
        deaths.into_iter().map(|(card, demise)| self.death(*card, demise)).collect()
    }

    pub fn death(&self, card: CardId, demise: &Demise) -> Line {
        let reader = self.reader;
        let how = match demise.source {
            Source::Event(id) => reader.line(id.card, id.line()).map(|line| excerpt(&line.text)),
            Source::Unknown => Some("cause unknown".into()),
            _ => None,
        };
        let layer = self.secrecy(|public| {
            public.deaths.get(&card).is_some_and(|known| known.time == demise.time)
        });
        words![
            privacy_mark(layer),
            reader.card_span(card),
            span(Role::Terrible, " dies"),
            at_time_of_death(reader, demise.time),
            how.map(|how| aside(format!(" ({how})")))
        ]
    }

    /// What is wrong with a step that is still to be played. The first span of each sums it up.
    pub fn clashes(&self, pc: CardId, step: &Scheduled) -> Vec<Line> {
        let reader = self.reader;
        match &step.outlook {
            Outlook::Done | Outlook::Moot => return Vec::new(),
            Outlook::Impossible(StepError::Dead(dead)) if *dead == pc => return Vec::new(),
            Outlook::Impossible(error) => {
                return vec![NamedStepError::of(reader, error, pc, step.from).verdict()];
            }
            _ => {}
        }

        let mut clashes = Vec::new();
        if let RouteAction::Face { problem, .. } = step.step.action {
            let problem = reader.same_problem(problem);
            clashes.extend(self.doubt(pc, step, problem));
            clashes.extend(self.lateness(step, problem));
        }
        for caution in &step.cautions {
            clashes.push(words![span(Role::Warning, "elsewhere"), ": ", caution.worded(reader)]);
        }
        clashes
    }

    /// What a lock would lack when a step faces its problem.
    fn doubt(&self, pc: CardId, step: &Scheduled, problem: ProblemId) -> Option<Line> {
        let course = &self.rehearsal.course;
        let mut meetings = course.meetings(problem, Tick::END);
        let met = meetings.rfind(|met| met.who == pc && met.time == step.starts)?;
        if met.missing.is_empty() {
            return None;
        }

        let is_known = matches!(step.outlook, Outlook::InDoubt(..));
        Some(words![
            span(Role::Warning, "in doubt"),
            ": ",
            privacy_mark(if is_known { Layer::Table } else { Layer::Screen }),
            lacking(self.reader, course, &met.missing, met.tick)
        ])
    }

    /// The event that a step faces its problem too late to stop.
    fn lateness(&self, step: &Scheduled, problem: ProblemId) -> Option<Line> {
        let reader = self.reader;
        let minutes_late = |event: &Occurrence| self.hours.minutes(event.time, step.starts);
        let event = self.unstopped.get(&problem)?.iter().find(|event| minutes_late(event) > 0)?;
        let victim = event.causes.affected().next().unwrap_or(event.id.card);
        let is_stopped_by_it = |known: &Occurrence| {
            known.causes.remedies().any(|remedy| reader.same_problem(remedy) == problem)
        };
        let layer = self.secrecy(|public| public.event(event.id).is_some_and(is_stopped_by_it));
        Some(words![
            span(Role::Warning, format!("{} min late", minutes_late(event))),
            " for ",
            privacy_mark(layer),
            reader.card_span(victim),
            format!(" at {}", event.time)
        ])
    }

    fn all_clashes(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        for (pc, step) in self.rehearsal.schedule.in_order() {
            let clashes = self.clashes(pc, step);
            if !clashes.is_empty() {
                lines.push(words![
                    aside(format!("{} ", step.starts)),
                    self.reader.card_span(pc),
                    ", ",
                    step.step.action.worded(self.reader, pc),
                    ": ",
                    joined(clashes.into_iter(), ", and ")
                ]);
            }
        }
        lines
    }

    /// Who dies in one course of the night, and not in the other.
    fn dying_only_in(&self, course: &Course, other: &Course) -> Option<Line> {
        let dead = course.deaths.keys().filter(|card| !other.deaths.contains_key(card));
        let dies = |card: &CardId| {
            let kills_in_secret = |event: &Occurrence| {
                event.id.layer != Layer::Table && event.causes.kills.contains(card)
            };
            let layer = self.secrecy(|_| !self.rehearsal.course.events.iter().any(kills_in_secret));
            words![privacy_mark(layer), self.reader.card_span(*card), span(Role::Terrible, " dies")]
        };
        let deaths = Vec::from_iter(dead.take(MOST_ROWS).map(dies));
        (!deaths.is_empty()).then(|| joined(deaths.into_iter(), " and "))
    }

    /// Whose lives hang on a roll.
    fn stakes(&self, roll: &RollForecast) -> Line {
        const NONE_KNOWN: &str = ". Nobody is known to depend on it";
        const NOT_YET_KNOWN: &str = ". Its loss is worked out once the rolls before it are made";
        let won = &self.rehearsal.course;
        let Some(lost) = &roll.if_lost else {
            return words![aside(if roll.matters { NOT_YET_KNOWN } else { NONE_KNOWN })];
        };

        let if_won = self.dying_only_in(won, lost).map(|dead| words![". If won, ", dead]);
        let if_lost = self.dying_only_in(lost, won).map(|dead| words![". If lost, ", dead]);
        if if_won.is_none() && if_lost.is_none() {
            return words![aside(NONE_KNOWN)];
        }
        words![if_won, if_lost]
    }

    fn roll(&self, roll: &RollForecast) -> Line {
        let reader = self.reader;
        let traits = reader.get::<Pc>(roll.pc, ()).into_iter().flat_map(|pc| &pc.traits);
        let unspent = traits.filter(|called| !reader.is_spent(roll.pc, called)).count();
        let chance_with = |traits| percent(odds::of_winning(roll.die, traits));
        words![
            aside(format!("{} ", roll.time)),
            reader.card_span(roll.pc),
            ", ",
            name(reader.problem_name(roll.problem)),
            ": new roll, ",
            span(Role::Die, roll.die.to_string()),
            format!(" wins {}", chance_with(0)),
            (unspent > 0).then(|| aside(format!(" ({} with traits)", chance_with(unspent)))),
            self.stakes(roll)
        ]
    }

    /// A route in one line, with each step's number.
    fn route(&self, lane: &Lane) -> Line {
        let reader = self.reader;
        let who = reader.card_span(lane.pc);
        if lane.steps.is_empty() {
            return words![who, ": ", aside("stays put")];
        }

        let numbered = |(step, number): (&Scheduled, usize)| {
            let joint = if number > 1 { "; " } else { "" };
            let result = result(reader, lane.pc, step);
            let result = (!result.is_empty()).then(|| words![" (", result, ")"]);
            let action = step.step.action.worded(reader, lane.pc);
            words![aside(format!("{joint}{number}. ")), action, result]
        };
        let steps: Line = lane.steps.iter().zip(1..).flat_map(numbered).collect();
        let note = note(reader, lane);
        words![who, (!note.is_empty()).then(|| aside(format!(" ({note})"))), ": ", steps]
    }

    /// The headline, and the first thing that is wrong.
    pub fn in_brief(&self) -> (Line, Option<Line>) {
        (self.headline(), self.all_clashes().into_iter().next())
    }

    fn rolls(&self) -> Section {
        let rolls = self.rehearsal.rolls.iter().take(MOST_ROWS + 1).map(|roll| self.roll(roll));
        section("rolls", "Dice", rolls.collect())
    }

    /// What the steps of a chart do not show already.
    pub fn beside_a_chart(&self) -> Vec<Section> {
        vec![section("forecast", "", Vec::from_iter(self.saved())), self.rolls()]
    }

    pub fn sections(&self) -> Vec<Section> {
        let mut forecast = vec![self.headline()];
        forecast.extend(self.saved());
        forecast.extend(self.deaths());
        let routes = self.rehearsal.schedule.lanes.iter().map(|lane| self.route(lane));
        vec![
            section("forecast", "", forecast),
            section("clashes", "Clashes", self.all_clashes()),
            self.rolls(),
            Section { name: "routes".into(), ..panel::listing("Routes", routes) },
        ]
    }
}

/// What is said of a route that nobody has planned.
pub fn note(reader: Reader, lane: &Lane) -> &'static str {
    if lane.is_planned || reader.iteration().previous().is_none() { "" } else { "as last night" }
}

/// How a step goes, in a word or two.
pub fn result(reader: Reader, pc: CardId, step: &Scheduled) -> Line {
    match (&step.outlook, &step.step.action) {
        (Outlook::Done, RouteAction::Face { problem, .. }) => {
            words![
                reader.attempt_in(*problem, reader.iteration()).map(|attempt| attempt.band.span())
            ]
        }
        (Outlook::Done, _) => words![aside("done")],
        (Outlook::Moot, _) => words![aside("passed over")],
        (Outlook::Impossible(StepError::Dead(dead)), _) if *dead == pc => {
            words![aside("dead by then")]
        }
        (Outlook::Locked(band), _) => words!["locked, ", band.span()],
        (Outlook::InDoubt(..), _) => words![span(Role::Warning, "in doubt")],
        (Outlook::NewRoll(die), _) => words!["new roll, ", span(Role::Die, die.to_string())],
        (Outlook::Impossible(_), _) => words![span(Role::Terrible, "impossible")],
        (Outlook::Plain, RouteAction::Go { .. }) => words![aside(format!("arrives {}", step.ends))],
        (Outlook::Plain, _) => Line::new(),
    }
}
