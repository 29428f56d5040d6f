//! Causes and what comes of them, in words.

use crate::limits;
use crate::words::{CardWords, ProblemWords, Refusal, aside, listed, name, refusal, span, words};
use crate::words::{PossibilityWords, unless_named};
use easy_ext::ext;
use garou_protocol::{Line, Role, Span};
use garou_rules::loop_garou::possibilities::CausesFlaw;
use garou_rules::model::{
    CardId, Causes, Condition, Course, EventOutcome, Kind, Obstacle, Occurrence, Spot, Tick,
};
use garou_rules::queries::{CardQueries, NightQueries, yet_to_face};
use garou_rules::table::Reader;

pub fn cards_in_words(reader: Reader, cards: &[CardId]) -> Line {
    joined(cards.iter().map(|card| words![reader.card_span(*card)]), " and ")
}

/// [`listed`], for lines.
pub fn joined(items: impl ExactSizeIterator<Item = Line>, last: &str) -> Line {
    let count = items.len();
    let joint = |index: usize| (index > 0).then_some(if index + 1 == count { last } else { ", " });
    items.enumerate().fold(Line::new(), |line, (index, item)| words![line, joint(index), item])
}

#[ext(ConditionWords)]
pub impl Condition {
    /// As something that holds, or does not: "Lise is dead", "the raid has not happened".
    fn stated(&self, reader: Reader, holds: bool) -> Line {
        let is = if holds { " is " } else { " is not " };
        match self {
            Condition::Alive(card) => {
                words![reader.card_span(*card), if holds { " is alive" } else { " is dead" }]
            }
            Condition::Dead(card) => Condition::Alive(*card).stated(reader, !holds),
            Condition::At(card, place) => {
                words![reader.card_span(*card), is, "at ", reader.card_span(*place)]
            }
            Condition::Has(card, thing) => words![
                reader.card_span(*card),
                if holds { " has " } else { " does not have " },
                reader.card_span(*thing)
            ],
            Condition::Won(problem) => words![name(reader.problem_name(*problem)), is, "won"],
            Condition::Lost(problem) => words![name(reader.problem_name(*problem)), is, "lost"],
            Condition::Happened(called) => {
                words![name(called), if holds { " happens" } else { " does not happen" }]
            }
        }
    }
}

#[ext(CausesWords)]
pub impl Causes {
    fn summary(&self, reader: Reader) -> Line {
        let cards = |label: &str, cards: &[CardId]| {
            (!cards.is_empty()).then(|| words![aside(label), cards_in_words(reader, cards)])
        };
        let conditions = |label: &str, all: &[Condition], last| {
            (!all.is_empty()).then(|| {
                words![aside(label), joined(all.iter().map(|one| one.stated(reader, true)), last)]
            })
        };
        let parts = [
            self.called().map(|called| words![aside("called "), name(called)]),
            cards("by ", self.by.as_slice()),
            cards("brings ", &self.moves),
            cards("kills ", &self.kills),
            cards("hurts ", &self.hurts),
            conditions("if ", &self.only_if, " and "),
            conditions("unless ", &self.unless, " or "),
        ];
        parts.into_iter().flatten().fold(Line::new(), |line, part| words![line, aside("; "), part])
    }
}

#[ext(ObstacleWords)]
pub impl Obstacle {
    fn because(&self, reader: Reader) -> Line {
        match self {
            Obstacle::Dead(card) => Condition::Dead(*card).stated(reader, true),
            Obstacle::Unmet(condition) => condition.stated(reader, false),
            Obstacle::Met(condition) => condition.stated(reader, true),
            Obstacle::Away(card) => words![reader.card_span(*card), " is elsewhere"],
            Obstacle::Overruled => words!["the GM rules so"],
        }
    }
}

#[ext(OccurrenceWords)]
pub impl Occurrence {
    /// Its card, its words and its place.
    fn titled(&self, reader: Reader) -> Line {
        self.numbered(reader, None)
    }

    /// [`Self::titled`], with how its line is numbered.
    fn numbered(&self, reader: Reader, number: Option<Span>) -> Line {
        let card = self.id.card;
        let text = reader.line(card, self.id.line()).map_or("", |line| &line.text);
        let doer = reader.event(self.id).and_then(|event| event.unsaid_doer(reader, card, text));
        let place = self.at.filter(|place| *place != card || self.causes.is_empty());
        let place =
            unless_named(reader, text, place).map(|place| words![" at ", reader.card_span(place)]);
        words![reader.card_span(card), number, ": ", text, doer, place]
    }

    /// What comes of it, as sentences that follow [`Self::titled`].
    fn aftermath(&self, reader: Reader, is_past: bool) -> Line {
        let befalls = |cards: &[CardId], role, past: [&str; 2], future: &str| {
            let verb = if is_past { past[usize::from(cards.len() > 1)] } else { future };
            (!cards.is_empty())
                .then(|| words![". ", cards_in_words(reader, cards), " ", span(role, verb)])
        };
        match &self.outcome {
            EventOutcome::Prevented(obstacle) => {
                words![". It is ", span(Role::Good, "prevented"), ": ", obstacle.because(reader)]
            }
            EventOutcome::Averted => words![". It is ", span(Role::Good, "averted")],
            EventOutcome::Unseen if is_past => words![aside(". Nobody has seen it happen tonight")],
            EventOutcome::Unseen => words![aside(". It may happen again")],
            EventOutcome::Happens => words![
                befalls(&self.killed, Role::Terrible, ["dies", "die"], "will die"),
                befalls(&self.hurt, Role::Bad, ["is hurt", "are hurt"], "will be hurt"),
                befalls(
                    &self.spared,
                    Role::Good,
                    ["is elsewhere, and spared", "are elsewhere, and spared"],
                    "will be elsewhere"
                ),
                befalls(
                    yet_to_face(reader, reader.course(), self),
                    Role::Warning,
                    ["must face it"; 2],
                    "must face it"
                ),
                self.impossible.as_ref().map(|obstacle| words![
                    ". ",
                    span(Role::Warning, "A secret makes it impossible"),
                    ": ",
                    obstacle.because(reader)
                ]),
            ],
        }
    }
}

/// What a lock lacks at a tick, and where that is.
pub fn lacking(reader: Reader, course: &Course, missing: &[CardId], tick: Tick) -> Line {
    let whereabouts = |card: CardId| match course.stay(card, tick).map(|stay| stay.spot) {
        _ if course.death(card, tick).is_some() => words![", who is dead"],
        Some(Spot::At(at)) if reader.card(at).is_some_and(|at| at.kind() != Kind::Place) => {
            words![", which ", reader.card_span(at), " has"]
        }
        Some(Spot::At(at) | Spot::OnTheWayTo(at)) => words![", which is at ", reader.card_span(at)],
        None => words![", which nobody has"],
    };
    words![
        "it needs ",
        joined(
            missing.iter().map(|card| words![reader.card_span(*card), whereabouts(*card)]),
            ", and "
        )
    ]
}

pub fn bad_causes(flaw: CausesFlaw) -> Refusal {
    match flaw {
        CausesFlaw::NameTaken(called) => {
            refusal!("Another event is called \"{called}\". Give this one another name.")
        }
        CausesFlaw::NoSuchEvent(called) => {
            refusal!(
                "No event is called \"{called}\". Name one with called=, or leave that condition out."
            )
        }
        CausesFlaw::Circle(names) => {
            refusal!(
                "That makes a circle: through {}, this event would depend on itself. Leave out one of those conditions.",
                listed(names, "and")
            )
        }
        CausesFlaw::DependsOnLater(time, called, then) => {
            refusal!(
                "An event at {time} cannot depend on \"{called}\", which comes later, at {then}. Change one of the times, or leave that condition out."
            )
        }
        CausesFlaw::IsRevealed(number) => {
            refusal!(
                "The table has been shown this event, so its time, place and victims are on line {number}. Edit that line."
            )
        }
        CausesFlaw::NameInUse => {
            refusal!("Another event depends on this one by its name. Change that condition first.")
        }
        CausesFlaw::NoPlace => refusal!("moves= needs a place to move them to. Add one, with at=."),
        CausesFlaw::TooManyConditions => {
            refusal!(
                "An event has at most {} conditions. Split it in two, and let one depend on the other.",
                limits::CONDITIONS
            )
        }
        CausesFlaw::InThePrologue => {
            refusal!(
                "What happens before nightfall has no causes, since nothing can change it. Give it a later time, or record its deaths with \"death\"."
            )
        }
    }
}
