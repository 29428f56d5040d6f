//! The chain of causes behind how a card stands, as far as one seat knows it.

use garou_protocol::{Line, Role};
use garou_rules::model::{
    CardId, Condition, Course, Death, EventId, EventOutcome, Iteration, Kind, Obstacle, Occurrence,
    ProblemId, Source, Spot, Tick,
};
use garou_rules::queries::{CardQueries, CardRef, NightQueries, ProblemQueries};
use garou_rules::table::Reader;
use garou_wording::words::{
    BandWords, CardSpan, CardWords, DeathWords, OccurrenceWords, Outline, ProblemWords, aside,
    at_time_of_death, indented, lacking, name, privacy_mark, span, unless_named, words,
};
use std::collections::HashSet;

const DEEPEST: u8 = 8;
const MOST_LINES: usize = 60;

/// An explanation, as it is written. Each cause stands one step deeper than what it explains.
struct Chain<'a> {
    reader: Reader<'a>,
    course: &'a Course,
    lines: Outline,
    told: HashSet<EventId>,
}

pub fn lines(reader: Reader, card: CardRef) -> Vec<Line> {
    let mut chain =
        Chain { reader, course: reader.course(), lines: Vec::new(), told: HashSet::new() };
    let tick = reader.tick_of(card.id);
    let id = card.id;
    if card.is_among(Kind::MORTALS) {
        chain.life(id, tick, 0);
    }
    if card.is_among(Kind::MOVERS)
        && (card.kind() == Kind::Thing || chain.course.stay(id, tick).is_some())
    {
        chain.whereabouts(id, tick, 0);
    }
    let concerns_it = |event: &&Occurrence| {
        event.id.card == id
            || event.at == Some(id)
            || event.causes.by == Some(id)
            || event.causes.affected().any(|victim| victim == id)
    };
    for event in chain.course.events.iter().filter(concerns_it) {
        chain.event(event, 0);
    }
    if chain.lines.is_empty() {
        chain.say(0, words!["Nothing that you know of bears on ", card.span(), " tonight."]);
    }
    indented(chain.lines)
}

impl Chain<'_> {
    fn say(&mut self, depth: u8, line: Line) {
        match self.lines.len() {
            ..MOST_LINES => self.lines.push((depth, line)),
            MOST_LINES => self.lines.push((0, words![aside("And more. Ask after one of those.")])),
            _ => {}
        }
    }

    /// Whether a card is alive at a tick, and if not, what it died of.
    fn life(&mut self, card: CardId, tick: Tick, depth: u8) {
        let reader = self.reader;
        let who = self.reader.card_span(card);
        let Some(demise) = self.course.death(card, tick) else {
            let doubt = reader.screen().is_none().then_some(", as far as you know");
            return self.say(depth, words![who, " is alive", doubt, "."]);
        };
        let died =
            words![who, span(Role::Terrible, " died"), at_time_of_death(reader, demise.time)];
        match demise.source {
            Source::Unknown => self.say(depth, words![died, ", and you do not know how."]),
            Source::Event(id) => {
                self.say(depth, words![died, "."]);
                self.event_with_id(id, depth + 1);
            }
            Source::OtherHalf(other) => {
                self.say(depth, words![died, ", being ", reader.card_span(other), "."]);
                self.life(other, Tick::END, depth + 1);
            }
            Source::Start | Source::Act => {
                let when = if demise.source == Source::Start {
                    Iteration::PROLOGUE
                } else {
                    reader.iteration()
                };
                let death = reader.find::<Death>(card, when).map(|(layer, death)| {
                    words![": ", privacy_mark(layer), death.worded(reader, when)]
                });
                self.say(depth, words![died, death]);
            }
        }
    }

    /// Where a card is at a tick, and what brought it there.
    fn whereabouts(&mut self, card: CardId, tick: Tick, depth: u8) {
        let reader = self.reader;
        let who = self.reader.card_span(card);
        let Some(stay) = self.course.stay(card, tick) else {
            return self.say(depth, words!["Nobody has said where ", who, " is."]);
        };
        let spot = match stay.spot {
            Spot::At(at) if reader.card(at).is_some_and(|at| at.kind() != Kind::Place) => {
                words![" with ", reader.card_span(at)]
            }
            Spot::At(place) => words![" at ", reader.card_span(place)],
            Spot::OnTheWayTo(place) => words![" on the way to ", reader.card_span(place)],
        };
        let since =
            if stay.source == Source::Start { "nightfall".into() } else { stay.time.to_string() };
        let led = stay
            .led_by
            .filter(|leader| *leader != card)
            .map(|leader| words![", led by ", reader.card_span(leader)]);
        self.say(depth, words![who, " has been", spot, format!(" since {since}"), led, "."]);
        if let Source::Event(id) = stay.source {
            self.event_with_id(id, depth + 1);
        }
    }

    fn event_with_id(&mut self, id: EventId, depth: u8) {
        if let Some(event) = self.course.event(id) {
            self.event(event, depth);
        }
    }

    /// What comes of an event, and what decides that. None is told twice.
    fn event(&mut self, event: &Occurrence, depth: u8) {
        if depth > DEEPEST || self.lines.len() > MOST_LINES || !self.told.insert(event.id) {
            return;
        }
        let reader = self.reader;
        let is_past = event.tick < self.reader.now();
        let text = reader.line(event.id.card, event.id.line()).map_or("", |line| &line.text);
        let is_titled_with_it = reader.event(event.id).is_some_and(|event| event.said.is_some());
        let doer =
            if is_titled_with_it { None } else { unless_named(reader, text, event.causes.by) };
        let by = doer.map(|doer| words![", by ", reader.card_span(doer)]);
        self.say(
            depth,
            words![
                aside(format!("{} ", event.time)),
                privacy_mark(event.id.layer),
                event.titled(reader),
                by,
                event.aftermath(reader, is_past),
                "."
            ],
        );
        match &event.outcome {
            EventOutcome::Prevented(Obstacle::Dead(card)) => {
                self.life(*card, event.tick, depth + 1)
            }
            EventOutcome::Prevented(Obstacle::Met(condition) | Obstacle::Unmet(condition)) => {
                self.condition(condition, event.tick, depth + 1)
            }
            EventOutcome::Happens => {
                for condition in event.causes.conditions() {
                    self.condition(condition, event.tick, depth + 1);
                }
                for card in &event.spared {
                    self.whereabouts(*card, event.tick, depth + 1);
                }
            }
            _ => {}
        }
    }

    fn condition(&mut self, condition: &Condition, tick: Tick, depth: u8) {
        match condition {
            Condition::Alive(card) | Condition::Dead(card) => self.life(*card, tick, depth),
            Condition::At(card, _) | Condition::Has(_, card) => {
                self.whereabouts(*card, tick, depth)
            }
            Condition::Won(problem) | Condition::Lost(problem) => {
                self.problem(*problem, tick, depth)
            }
            Condition::Happened(called) => match self.course.event_called(called) {
                Some(event) => self.event(event, depth),
                None => {
                    self.say(depth, words!["No event called ", name(called), " is known tonight."])
                }
            },
        }
    }

    /// Who has faced a problem by a tick, how that went, and where anything is that its lock lacked.
    fn problem(&mut self, id: ProblemId, tick: Tick, depth: u8) {
        let reader = self.reader;
        let id = self.reader.same_problem(id);
        let problem = name(reader.problem_name(id));
        let in_time = || self.course.meetings(id, tick);
        let Some(met) = in_time().find(|met| met.is_won()).or(in_time().next_back()) else {
            let late = self
                .course
                .meetings(id, Tick::END)
                .next()
                .map(|late| format!(" until {}, which was too late", late.time));
            return self.say(depth, words!["Nobody has faced ", problem, late, "."]);
        };
        let doubt = (!met.missing.is_empty()).then(|| {
            words![
                ", but ",
                span(Role::Warning, "in doubt"),
                ": ",
                lacking(reader, self.course, &met.missing, met.tick)
            ]
        });
        self.say(
            depth,
            words![
                reader.card_span(met.who),
                " faced ",
                problem,
                format!(" at {}: ", met.time),
                met.band.span(),
                doubt,
                "."
            ],
        );
        for card in &met.missing {
            match self.course.death(*card, met.tick) {
                Some(_) => self.life(*card, met.tick, depth + 1),
                None => self.whereabouts(*card, met.tick, depth + 1),
            }
        }
    }
}
