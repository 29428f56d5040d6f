//! Events, their causes and what comes of them, in words.

use crate::words::{
    MaybeNamed, Mention, PLAINLY_KILLED, Phrase, ProblemMention, Refusal, aside, joined, listed,
    mentions_in_words, name, refusal, span, unless_named, words,
};
use easy_ext::ext;
use garou_protocol::{Line, Role};
use garou_rules::limits;
use garou_rules::loop_garou::possibilities::CausesFlaw;
use garou_rules::model::{
    CardId, Causes, Condition, EventOutcome, Iteration, Obstacle, Occurrence, Possibility, Time,
};
use garou_rules::names::is_named_in;
use garou_rules::queries::{CardQueries, NightQueries, yet_to_face};
use garou_rules::table::Reader;
use serde::{Deserialize, Serialize};

/// Something that an event depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NamedCondition {
    Alive { card: Mention },
    Dead { card: Mention },
    At { card: Mention, place: Mention },
    Has { card: Mention, thing: Mention },
    Won { problem: ProblemMention },
    Lost { problem: ProblemMention },
    Happened { event: String },
}

impl NamedCondition {
    pub fn of(reader: Reader, condition: &Condition) -> Self {
        let mention = |card: &CardId| Mention::of(reader, *card);
        match condition {
            Condition::Alive(card) => Self::Alive { card: mention(card) },
            Condition::Dead(card) => Self::Dead { card: mention(card) },
            Condition::At(card, place) => Self::At { card: mention(card), place: mention(place) },
            Condition::Has(card, thing) => Self::Has { card: mention(card), thing: mention(thing) },
            Condition::Won(id) => Self::Won { problem: ProblemMention::of(reader, *id) },
            Condition::Lost(id) => Self::Lost { problem: ProblemMention::of(reader, *id) },
            Condition::Happened(event) => Self::Happened { event: event.clone() },
        }
    }

    /// As something that holds, or does not: "Lise is dead", "the raid does not happen".
    pub fn stated(&self, holds: bool) -> Line {
        let either = |if_so: &'static str, if_not| if holds { if_so } else { if_not };
        let is = either(" is ", " is not ");
        match self {
            Self::Alive { card } => words![card, either(" is alive", " is dead")],
            Self::Dead { card } => words![card, either(" is dead", " is alive")],
            Self::At { card, place } => words![card, is, "at ", place],
            Self::Has { card, thing } => words![card, either(" has ", " does not have "), thing],
            Self::Won { problem } => words![problem, is, "won"],
            Self::Lost { problem } => words![problem, is, "lost"],
            Self::Happened { event } => words![name(event), either(" happens", " does not happen")],
        }
    }
}

#[ext(ConditionWords)]
pub impl Condition {
    fn stated(&self, reader: Reader, holds: bool) -> Line {
        NamedCondition::of(reader, self).stated(holds)
    }
}

/// What an event depends on, and what it does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedCauses {
    pub called: Option<String>,
    pub by: Option<Mention>,
    pub moves: Vec<Mention>,
    pub kills: Vec<Mention>,
    pub hurts: Vec<Mention>,
    pub only_if: Vec<NamedCondition>,
    pub unless: Vec<NamedCondition>,
}

impl NamedCauses {
    pub fn of(reader: Reader, causes: &Causes) -> Self {
        let named = |condition| NamedCondition::of(reader, condition);
        Self {
            called: causes.called().map(str::to_owned),
            by: causes.by.map(|doer| Mention::of(reader, doer)),
            moves: Mention::of_each(reader, &causes.moves),
            kills: Mention::of_each(reader, &causes.kills),
            hurts: Mention::of_each(reader, &causes.hurts),
            only_if: causes.only_if.iter().map(named).collect(),
            unless: causes.unless.iter().map(named).collect(),
        }
    }

    /// Those that the event's `text` on `card` does not tell.
    pub fn untold(reader: Reader, event: &Possibility, card: CardId, text: &str) -> Self {
        let mut causes = Self::of(reader, &event.causes);
        if event.said.is_some() {
            causes.by = None;
            for victims in [&mut causes.kills, &mut causes.hurts, &mut causes.moves] {
                victims.retain(|victim| victim.id != card && !is_named_in(text, &victim.name));
            }
        }
        causes
    }

    /// `; by Torn-Ear; kills Lise`, to follow the event's own words.
    pub fn text(&self) -> Line {
        let cards = |label: &str, cards: &[Mention]| {
            (!cards.is_empty()).then(|| words![aside(label), mentions_in_words(cards)])
        };
        let conditions = |label: &str, conditions: &[NamedCondition], last_joint| {
            let stated = conditions.iter().map(|condition| condition.stated(true));
            (!conditions.is_empty()).then(|| words![aside(label), joined(stated, last_joint)])
        };
        let parts = [
            self.called.as_ref().map(|called| words![aside("called "), name(called)]),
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

/// An event's own words, with the doer and the place where those leave them out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventText {
    pub words: String,
    /// Only for an event that was said in play. Any other has its doer among its causes.
    pub by: Option<Mention>,
    pub at: Option<MaybeNamed>,
    /// Its words read on from its card's name, as an attack's do.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reads_on: bool,
}

fn is_an_attack(event: &Possibility) -> bool {
    event.said.as_ref().is_some_and(|said| said.is_an_attack)
}

impl EventText {
    /// `text` is the event's line on `card`.
    pub fn of(reader: Reader, event: &Possibility, card: CardId, text: &str) -> Self {
        Self {
            words: text.to_owned(),
            by: unsaid_doer(reader, event, card, text),
            at: event.at.map(|place| MaybeNamed::beside(text, reader, place)),
            reads_on: is_an_attack(event),
        }
    }

    pub fn text(&self) -> Line {
        let doer = self.by.as_ref().map(|doer| words![" by ", doer]);
        words![&self.words, doer, self.at.as_ref().and_then(|place| place.after(" at "))]
    }
}

/// The doer of an event that was said in play, whose `text` on `card` leaves them out.
fn unsaid_doer(reader: Reader, event: &Possibility, card: CardId, text: &str) -> Option<Mention> {
    event.said.as_ref()?;
    let doer = event.causes.by.filter(|doer| *doer != card);
    unless_named(reader, text, doer).map(|doer| Mention::of(reader, doer))
}

#[ext(PossibilityWords)]
pub impl Possibility {
    /// Its `text` on `card`, and where it happens.
    fn worded(&self, reader: Reader, card: CardId, text: &str) -> Line {
        EventText::of(reader, self, card, text).text()
    }

    /// The same, with those of its causes that the words do not tell.
    fn in_full(&self, reader: Reader, card: CardId, text: &str) -> Line {
        let causes = NamedCauses::untold(reader, self, card, text);
        words![self.worded(reader, card, text), causes.text()]
    }

    fn standing(&self) -> String {
        match self.turned.last() {
            Some(turned) if self.turned.len() % 2 == 1 => format!("averted in {turned}"),
            _ if self.since == Iteration::PROLOGUE => "before nightfall".into(),
            _ if self.once => format!("only in {}", self.since),
            _ => format!("since {}", self.since),
        }
    }
}

/// An event's card, its words and its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventTitle {
    pub card: Mention,
    pub event: EventText,
}

impl EventTitle {
    pub fn of(reader: Reader, occurrence: &Occurrence) -> Self {
        let card = occurrence.id.card;
        let text = reader.line(card, occurrence.id.line()).map_or("", |line| &line.text);
        let by =
            reader.event(occurrence.id).and_then(|event| unsaid_doer(reader, event, card, text));
        let at = occurrence.at.map(|place| {
            if place == card && !occurrence.causes.is_empty() {
                MaybeNamed::unnamed(place)
            } else {
                MaybeNamed::beside(text, reader, place)
            }
        });
        let reads_on = reader.event(occurrence.id).is_some_and(is_an_attack);
        let event = EventText { words: text.into(), by, at, reads_on };
        Self { card: Mention::of(reader, card), event }
    }

    pub fn text(&self) -> Line {
        let joint = match &self.event {
            EventText { reads_on: true, .. } => " ",
            EventText { words, .. } if words == PLAINLY_KILLED => " is ",
            _ => ": ",
        };
        words![&self.card, joint, self.event.text()]
    }
}

/// An event, and when it is due.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedEvent {
    pub time: Time,
    pub title: EventTitle,
}

impl TimedEvent {
    pub fn of(reader: Reader, occurrence: &Occurrence) -> Self {
        Self { time: occurrence.time, title: EventTitle::of(reader, occurrence) }
    }
}

/// Why an event does not happen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NamedObstacle {
    Dead { card: Mention },
    Unmet { condition: NamedCondition },
    Met { condition: NamedCondition },
    Away { card: Mention },
    Overruled,
}

impl NamedObstacle {
    pub fn of(reader: Reader, obstacle: &Obstacle) -> Self {
        let named = |condition| NamedCondition::of(reader, condition);
        match obstacle {
            Obstacle::Dead(card) => Self::Dead { card: Mention::of(reader, *card) },
            Obstacle::Unmet(condition) => Self::Unmet { condition: named(condition) },
            Obstacle::Met(condition) => Self::Met { condition: named(condition) },
            Obstacle::Away(card) => Self::Away { card: Mention::of(reader, *card) },
            Obstacle::Overruled => Self::Overruled,
        }
    }

    pub fn text(&self) -> Line {
        match self {
            Self::Dead { card } => words![card, " is dead"],
            Self::Unmet { condition } => condition.stated(false),
            Self::Met { condition } => condition.stated(true),
            Self::Away { card } => words![card, " is elsewhere"],
            Self::Overruled => words!["the GM rules so"],
        }
    }
}

#[ext(ObstacleWords)]
pub impl Obstacle {
    fn because(&self, reader: Reader) -> Line {
        NamedObstacle::of(reader, self).text()
    }
}

/// What comes of an event tonight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EventAftermath {
    Prevented {
        obstacle: NamedObstacle,
    },
    Averted,
    /// Some of its causes are secret, so the table cannot tell.
    Unseen,
    Happens {
        killed: Vec<Mention>,
        hurt: Vec<Mention>,
        /// Victims who are elsewhere.
        spared: Vec<Mention>,
        /// PCs among its victims, who have yet to face it as a problem.
        confronted: Vec<Mention>,
        /// For the GM: it happens in public, though this secret stands in its way.
        despite: Option<NamedObstacle>,
    },
}

impl EventAftermath {
    pub fn of(reader: Reader, event: &Occurrence) -> Self {
        let named = |obstacle| NamedObstacle::of(reader, obstacle);
        match &event.outcome {
            EventOutcome::Prevented(obstacle) => Self::Prevented { obstacle: named(obstacle) },
            EventOutcome::Averted => Self::Averted,
            EventOutcome::Unseen => Self::Unseen,
            EventOutcome::Happens => Self::Happens {
                killed: Mention::of_each(reader, &event.killed),
                hurt: Mention::of_each(reader, &event.hurt),
                spared: Mention::of_each(reader, &event.spared),
                confronted: Mention::of_each(reader, yet_to_face(reader, reader.course(), event)),
                despite: event.impossible.as_ref().map(named),
            },
        }
    }

    /// Sentences that follow its [`EventTitle`].
    pub fn text(&self, is_past: bool) -> Line {
        self.text_with(is_past, None)
    }

    /// `proviso` qualifies what it does, and so comes before any word of a secret that rules it out.
    pub fn text_with(&self, is_past: bool, proviso: Option<Line>) -> Line {
        let impossible = match self {
            Self::Happens { despite: Some(obstacle), .. } => {
                let warning = span(Role::Warning, "A secret makes it impossible");
                words![". ", warning, ": ", obstacle.text()]
            }
            _ => Line::new(),
        };
        words![self.effects(is_past), proviso, impossible]
    }

    fn effects(&self, is_past: bool) -> Line {
        match self {
            Self::Prevented { obstacle } => {
                words![". It is ", span(Role::Good, "prevented"), ": ", obstacle.text()]
            }
            Self::Averted => words![". It is ", span(Role::Good, "averted")],
            Self::Unseen if is_past => words![aside(". Nobody has seen it happen tonight")],
            Self::Unseen => words![aside(". It may happen again")],
            Self::Happens { killed, hurt, spared, confronted, .. } => {
                words![
                    DYING.said_of(killed, is_past),
                    BEING_HURT.said_of(hurt, is_past),
                    BEING_SPARED.said_of(spared, is_past),
                    FACING_IT.said_of(confronted, is_past),
                ]
            }
        }
    }
}

/// What is said of an event's victims: of one or of several once it is past, and of any before.
struct Predicate {
    role: Role,
    singular: &'static str,
    plural: &'static str,
    future: &'static str,
}

const DYING: Predicate =
    Predicate { role: Role::Terrible, singular: "dies", plural: "die", future: "will die" };
const BEING_HURT: Predicate =
    Predicate { role: Role::Bad, singular: "is hurt", plural: "are hurt", future: "will be hurt" };
const BEING_SPARED: Predicate = Predicate {
    role: Role::Good,
    singular: "is elsewhere, and spared",
    plural: "are elsewhere, and spared",
    future: "will be elsewhere",
};
const FACING_IT: Predicate = Predicate {
    role: Role::Warning,
    singular: "must face it",
    plural: "must face it",
    future: "must face it",
};

impl Predicate {
    fn said_of(&self, cards: &[Mention], is_past: bool) -> Option<Line> {
        let verb = match cards {
            [] => return None,
            _ if !is_past => self.future,
            [_] => self.singular,
            _ => self.plural,
        };
        Some(words![". ", mentions_in_words(cards), " ", span(self.role, verb)])
    }
}

#[ext(OccurrenceWords)]
pub impl Occurrence {
    fn titled(&self, reader: Reader) -> Line {
        EventTitle::of(reader, self).text()
    }

    fn aftermath(&self, reader: Reader, is_past: bool) -> Line {
        EventAftermath::of(reader, self).text(is_past)
    }
}

pub fn bad_causes(flaw: CausesFlaw) -> Refusal {
    match flaw {
        CausesFlaw::NameTaken(called) => {
            refusal!("Another event is called \"{called}\".").remedy("Give this one another name.")
        }
        CausesFlaw::NoSuchEvent(called) => refusal!("No event is called \"{called}\".")
            .typed_remedy("Name one with called=, or leave that condition out."),
        CausesFlaw::Circle(names) => {
            let names = listed(names, "and");
            refusal!("That makes a circle: through {names}, this event would depend on itself.")
                .remedy("Leave out one of those conditions.")
        }
        CausesFlaw::DependsOnLater(time, called, then) => refusal!(
            "An event at {time} cannot depend on \"{called}\", which comes later, at {then}."
        )
        .remedy("Change one of the times, or leave that condition out."),
        CausesFlaw::IsRevealed(number) => refusal!(
            "The table has been shown this event, so its time, place and victims are on line {number}."
        )
        .remedy("Edit that line."),
        CausesFlaw::NameInUse => refusal!("Another event depends on this one by its name.")
            .remedy("Change that condition first."),
        CausesFlaw::NoPlace => Refusal::new(Phrase::either(
            "moves= needs a place to move them to.",
            "moves needs a place to move them to.",
        ))
        .typed_remedy("Add one, with at=."),
        CausesFlaw::TooManyConditions => {
            refusal!("An event has at most {} conditions.", limits::CONDITIONS)
                .remedy("Split it in two, and let one depend on the other.")
        }
        CausesFlaw::InThePrologue => {
            refusal!("What happens before nightfall has no causes, since nothing can change it.")
                .remedy(Phrase::either(
                    "Give it a later time, or record its deaths with \"death\".",
                    "Give it a later time.",
                ))
        }
    }
}
