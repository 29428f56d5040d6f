//! What a rehearsal foretells, and where its routes clash.

use crate::view::fates::AS_FAR_AS_YOU_KNOW;
use crate::view::{odds, panel};
use crate::words::{
    BandWords, CardWords, CautionWords, ProblemWords, RouteActionWords, StepErrorWords, aside,
    at_time_of_death, cards_in_words, excerpt, joined, lacking, name, privacy_mark, span, words,
};
use garou_protocol::{Line, Role, Section};
use garou_rules::model::{
    CardId, Course, EventOutcome, Hours, Layer, Occurrence, Pc, ProblemId, RouteAction, Source,
    Tick,
};
use garou_rules::planning::{Lane, Outlook, Rehearsal, RollForecast, Scheduled, StepError};
use garou_rules::queries::{
    CardQueries, FateQueries, NightFates, NightQueries, ProblemQueries, best_night, others_among,
};
use garou_rules::table::Reader;
use std::collections::HashMap;

/// Of deaths, clashes and rolls, each.
const MOST_ROWS: usize = 24;

pub struct Forecast<'a> {
    pub reader: Reader<'a>,
    pub hours: &'a Hours,
    pub rehearsal: &'a Rehearsal,
    /// The events that happen although winning this problem would stop them.
    unstopped: HashMap<ProblemId, Vec<&'a Occurrence>>,
}

fn at_most(mut lines: Vec<Line>) -> Vec<Line> {
    if lines.len() > MOST_ROWS {
        let more = lines.drain(MOST_ROWS..).count();
        lines.push(words![aside(format!("and {more} more"))]);
    }
    lines
}

fn section(name: &str, heading: &str, lines: Vec<Line>) -> Section {
    Section { name: name.into(), ..panel::listing(heading, at_most(lines)) }
}

fn percent(chance: f64) -> String {
    format!("{} %", (chance * 100.0).round())
}

impl<'a> Forecast<'a> {
    pub fn of(reader: Reader<'a>, hours: &'a Hours, rehearsal: &'a Rehearsal) -> Self {
        let mut unstopped: HashMap<_, Vec<_>> = HashMap::new();
        for event in
            rehearsal.course.events.iter().filter(|event| event.outcome == EventOutcome::Happens)
        {
            event.causes.remedies().for_each(|problem| {
                unstopped.entry(reader.same_problem(problem)).or_default().push(event)
            });
        }
        Self { reader, hours, rehearsal, unstopped }
    }

    fn tally(reader: Reader, course: &Course) -> (usize, usize) {
        let townsfolk = reader.townsfolk();
        (
            townsfolk.iter().filter(|one| !course.deaths.contains_key(&one.id)).count(),
            townsfolk.len(),
        )
    }

    /// "7 of 9 live", against the best night so far.
    fn verdict(&self, reader: Reader, course: &Course) -> Line {
        let (living, of) = Self::tally(reader, course);
        let nights = reader.fates();
        let toll =
            of - living + others_among(reader, |card| course.deaths.contains_key(&card)).len();
        let against = |best: &NightFates| match (toll.abs_diff(best.toll()), toll < best.toll()) {
            (0, _) => aside(format!(", as many as on night {}, the best", best.iteration.0)),
            (more, true) => span(Role::Good, format!(", {more} more than on the best night")),
            (fewer, false) => span(Role::Bad, format!(", {fewer} fewer than on the best night")),
        };
        let is_at_stake = |roll: &RollForecast| {
            roll.if_lost.as_ref().map_or(roll.matters, |lost| {
                lost.deaths.keys().ne(self.rehearsal.course.deaths.keys())
            })
        };
        let hope = self.rehearsal.rolls.iter().any(is_at_stake).then_some(" if the dice are kind");
        match of {
            0 => words![aside("Nobody to save yet")],
            _ => words![
                span(Role::Heading, format!("{living} of {of} live")),
                hope,
                aside(format!(", {AS_FAR_AS_YOU_KNOW}")),
                best_night(&nights).map(against)
            ],
        }
    }

    /// The seat's own. For the GM it says so when the table foresees something else.
    pub fn headline(&self) -> Line {
        let reader = self.reader;
        let rehearsal = self.rehearsal;
        let own = Self::tally(reader, &rehearsal.course);
        let known = rehearsal
            .public
            .as_ref()
            .map(|public| Self::tally(reader.audience_of(Layer::Table), public));
        match known.filter(|known| *known != own) {
            Some((living, _)) => words![
                privacy_mark(Layer::Screen),
                self.verdict(reader, &rehearsal.course),
                aside(format!(". The table expects {living}"))
            ],
            None => self.verdict(reader, &rehearsal.course),
        }
    }

    /// Marks what the table cannot foresee.
    pub fn secrecy(&self, is_known: impl Fn(&Course) -> bool) -> Layer {
        if self.rehearsal.public.as_ref().is_none_or(is_known) {
            Layer::Table
        } else {
            Layer::Screen
        }
    }

    /// Who dies, in the order of the night, and who lives that died on the best night.
    fn fates(&self) -> Vec<Line> {
        let reader = self.reader;
        let course = &self.rehearsal.course;
        let mut deaths = Vec::from_iter(course.deaths.iter().filter(|(card, demise)| {
            demise.source != Source::Start && reader.card(**card).is_some()
        }));
        deaths.sort_by_key(|(_, demise)| demise.tick);
        let mut lines = Vec::from_iter(deaths.into_iter().map(|(card, demise)| {
            let how = match demise.source {
                Source::Event(id) => reader
                    .line(id.card, id.line())
                    .map(|line| aside(format!(" ({})", excerpt(&line.text)))),
                Source::Unknown => Some(aside(" (cause unknown)")),
                _ => None,
            };
            let layer = self.secrecy(|public| {
                public.deaths.get(card).is_some_and(|known| known.time == demise.time)
            });
            words![
                privacy_mark(layer),
                reader.card_span(*card),
                span(Role::Terrible, " dies"),
                at_time_of_death(reader, demise.time),
                how
            ]
        }));
        let nights = reader.fates();
        let townsfolk = reader.townsfolk();
        let lost =
            |card: &CardId| best_night(&nights).is_some_and(|best| best.dead.contains_key(card));
        let saved = Vec::from_iter(
            townsfolk
                .iter()
                .map(|one| one.id)
                .filter(|card| !course.deaths.contains_key(card) && lost(card))
                .take(MOST_ROWS),
        );
        let lives = if saved.len() == 1 { " lives" } else { " live" };
        lines.splice(
            ..0,
            (!saved.is_empty()).then(|| {
                words![cards_in_words(reader, &saved), span(Role::Good, lives), " this time"]
            }),
        );
        lines
    }

    /// What is wrong with a step that is still to be played.
    pub fn clashes(&self, pc: CardId, step: &Scheduled) -> Vec<Line> {
        let reader = self.reader;
        let course = &self.rehearsal.course;
        let mut clashes = match &step.outlook {
            Outlook::Done | Outlook::Moot => return Vec::new(),
            Outlook::Impossible(StepError::Dead(dead)) if *dead == pc => return Vec::new(),
            Outlook::Impossible(step_error) => {
                return vec![words![
                    span(Role::Terrible, "impossible"),
                    ": ",
                    step_error.worded(reader, pc, step.from)
                ]];
            }
            _ => Vec::new(),
        };
        if let RouteAction::Face { problem, .. } = step.step.action {
            let problem = reader.same_problem(problem);
            let met = course
                .meetings(problem, Tick::END)
                .rfind(|met| (met.who, met.time) == (pc, step.starts));
            clashes.extend(met.filter(|met| !met.missing.is_empty()).map(|met| {
                let layer = if matches!(step.outlook, Outlook::InDoubt(..)) {
                    Layer::Table
                } else {
                    Layer::Screen
                };
                words![
                    span(Role::Warning, "in doubt"),
                    ": ",
                    privacy_mark(layer),
                    lacking(reader, course, &met.missing, met.tick)
                ]
            }));
            let mut events = self.unstopped.get(&problem).into_iter().flatten();
            let missed = events.find(|event| self.hours.minutes(event.time, step.starts) > 0);
            clashes.extend(missed.map(|event| {
                let minutes = self.hours.minutes(event.time, step.starts);
                let victim = event.causes.affected().next().unwrap_or(event.id.card);
                let layer = self.secrecy(|public| {
                    public.event(event.id).is_some_and(|known| {
                        known.causes.remedies().any(|one| reader.same_problem(one) == problem)
                    })
                });
                words![
                    span(Role::Warning, format!("{minutes} min late")),
                    " for ",
                    privacy_mark(layer),
                    reader.card_span(victim),
                    format!(" at {}", event.time)
                ]
            }));
        }
        clashes.extend(
            step.cautions.iter().map(|caution| {
                words![span(Role::Warning, "elsewhere"), ": ", caution.worded(reader)]
            }),
        );
        clashes
    }

    fn all_clashes(&self) -> Vec<Line> {
        let told = |(pc, step): (CardId, &Scheduled)| {
            let clashes = Some(self.clashes(pc, step)).filter(|all| !all.is_empty())?;
            Some(words![
                aside(format!("{} ", step.starts)),
                self.reader.card_span(pc),
                ", ",
                step.step.action.worded(self.reader, pc),
                ": ",
                joined(clashes.into_iter(), ", and ")
            ])
        };
        self.rehearsal.schedule.in_order().filter_map(told).collect()
    }

    fn roll(&self, roll: &RollForecast) -> Line {
        let reader = self.reader;
        let won = &self.rehearsal.course;
        let unspent =
            |pc: &Pc| pc.traits.iter().filter(|one| !reader.is_spent(roll.pc, one)).count();
        let traits = reader.get::<Pc>(roll.pc, ()).map_or(0, unspent);
        let helped = (traits > 0).then(|| {
            aside(format!(" ({} with traits)", percent(odds::of_winning(roll.die, traits))))
        });
        let dying = |there: &Course, not: &Course| {
            let dead = Vec::from_iter(
                there.deaths.keys().filter(|card| !not.deaths.contains_key(card)).take(MOST_ROWS),
            );
            let dies = |card: &&CardId| {
                let layer = self.secrecy(|_| {
                    won.events.iter().all(|event| {
                        event.id.layer == Layer::Table || !event.causes.kills.contains(card)
                    })
                });
                words![privacy_mark(layer), reader.card_span(**card), span(Role::Terrible, " dies")]
            };
            (!dead.is_empty()).then(|| joined(dead.iter().map(dies), " and "))
        };
        let stakes = match roll.if_lost.as_ref().map(|lost| (dying(won, lost), dying(lost, won))) {
            None if roll.matters => {
                words![aside(". Its loss is worked out once the rolls before it are made")]
            }
            None | Some((None, None)) => words![aside(". Nobody is known to depend on it")],
            Some((if_won, if_lost)) => words![
                if_won.map(|dead| words![". If won, ", dead]),
                if_lost.map(|dead| words![". If lost, ", dead])
            ],
        };
        words![
            aside(format!("{} ", roll.time)),
            reader.card_span(roll.pc),
            ", ",
            name(reader.problem_name(roll.problem)),
            ": new roll, ",
            span(Role::Die, roll.die.to_string()),
            format!(" wins {}", percent(odds::of_winning(roll.die, 0))),
            helped,
            stakes
        ]
    }

    /// A route in one line, with each step's number.
    fn route(&self, lane: &Lane) -> Line {
        let step = |(step, number): (&Scheduled, usize)| {
            let result =
                Some(result(self.reader, lane.pc, step)).filter(|result| !result.is_empty());
            words![
                aside(format!("{}{number}. ", if number > 1 { "; " } else { "" })),
                step.step.action.worded(self.reader, lane.pc),
                result.map(|result| words![" (", result, ")"])
            ]
        };
        let note =
            Some(note(self.reader, lane)).filter(|note| !note.is_empty() && !lane.steps.is_empty());
        let steps: Line = lane.steps.iter().zip(1..).flat_map(step).collect();
        words![
            self.reader.card_span(lane.pc),
            note.map(|note| aside(format!(" ({note})"))),
            ": ",
            if steps.is_empty() { words![aside("stays put")] } else { steps }
        ]
    }

    /// The headline, and the first thing that is wrong.
    pub fn in_brief(&self) -> (Line, Option<Line>) {
        (self.headline(), self.all_clashes().into_iter().next())
    }

    pub fn sections(&self) -> Vec<Section> {
        let rehearsal = self.rehearsal;
        vec![
            section("forecast", "", [vec![self.headline()], self.fates()].concat()),
            section("clashes", "Clashes", self.all_clashes()),
            section(
                "rolls",
                "Dice",
                rehearsal.rolls.iter().take(MOST_ROWS + 1).map(|roll| self.roll(roll)).collect(),
            ),
            Section {
                name: "routes".into(),
                ..panel::listing(
                    "Routes",
                    rehearsal.schedule.lanes.iter().map(|lane| self.route(lane)),
                )
            },
        ]
    }
}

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
