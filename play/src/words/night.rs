//! What happens in a night, in words.

use crate::words::{
    AttemptWords, CardWords, CausesWords, ProblemWords, aside, cards_in_words, name, span, words,
};
use easy_ext::ext;
use garou_protocol::{Line, Role};
use garou_rules::model::{
    Bearing, Beat, CardId, Causes, Death, Fix, Happened, Iteration, Kind, Named, Possibility, Time,
};
use garou_rules::names::is_named_in;
use garou_rules::queries::NightQueries;
use garou_rules::queries::{CardQueries, ProblemQueries};
use garou_rules::table::Reader;

/// A card that a text does not name already.
pub fn unless_named(reader: Reader, text: &str, card: Option<CardId>) -> Option<CardId> {
    card.filter(|card| !is_named_in(text, reader.card_name(*card)))
}

/// Nobody knows the minute of a death that is only found at dawn.
fn is_dawn(reader: Reader, time: Time) -> bool {
    reader.hours().is_some_and(|hours| hours.dawn == time)
}

/// "21:00", or "before dawn".
pub fn time_of_death(reader: Reader, time: Time) -> String {
    if is_dawn(reader, time) { "before dawn".into() } else { time.to_string() }
}

/// " at 21:00", or " before dawn".
pub fn at_time_of_death(reader: Reader, time: Time) -> String {
    if is_dawn(reader, time) { " before dawn".into() } else { format!(" at {time}") }
}

/// How somebody was killed or hurt, with whatever those words leave out.
pub fn how_by_and_where(reader: Reader, how: &str, by: Option<CardId>, at: Option<CardId>) -> Line {
    let by = unless_named(reader, how, by).map(|doer| words![", by ", reader.card_span(doer)]);
    let at = unless_named(reader, how, at).map(|place| words![", at ", reader.card_span(place)]);
    words![how, by, at]
}

#[ext(DeathWords)]
pub impl Death {
    fn worded(&self, reader: Reader, iteration: Iteration) -> Line {
        words![
            self.along_with.map(|other| words!["with ", reader.card_span(other), ": "]),
            how_by_and_where(reader, &self.how, self.by, self.at),
            reader
                .hours()
                .map(|_| aside(format!(" ({iteration}, {})", time_of_death(reader, self.time))))
        ]
    }
}

#[ext(PossibilityWords)]
pub impl Possibility {
    /// The doer of one that was said in play, whose `text` on `card` leaves them out.
    fn unsaid_doer(&self, reader: Reader, card: CardId, text: &str) -> Option<Line> {
        self.said.as_ref()?;
        let doer = unless_named(reader, text, self.causes.by.filter(|doer| *doer != card))?;
        Some(words![" by ", reader.card_span(doer)])
    }

    /// Its `text` on `card`, and where it happens.
    fn worded(&self, reader: Reader, card: CardId, text: &str) -> Line {
        let place = unless_named(reader, text, self.at)
            .map(|place| words![" at ", reader.card_span(place)]);
        words![text, self.unsaid_doer(reader, card, text), place]
    }

    /// The same, with those of its causes that the words do not tell.
    fn in_full(&self, reader: Reader, card: CardId, text: &str) -> Line {
        let mut causes = Causes::clone(&self.causes);
        if self.said.is_some() {
            causes.by = None;
            for victims in [&mut causes.kills, &mut causes.hurts, &mut causes.moves] {
                victims.retain(|one| *one != card && !is_named_in(text, reader.card_name(*one)));
            }
        }
        words![self.worded(reader, card, text), causes.summary(reader)]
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

#[ext(BeatWords)]
pub impl Beat {
    fn worded(&self, reader: Reader, iteration: Iteration) -> Line {
        let who = reader.card_span(self.who);
        match &self.what {
            Happened::Moved => {
                let is_thing = reader.card(self.who).is_some_and(|card| card.kind() == Kind::Thing);
                words![
                    who,
                    if is_thing { " passes to " } else { " goes to " },
                    self.at.map(|at| reader.card_span(at))
                ]
            }
            Happened::Faced(problem) => {
                let result = reader
                    .attempt_in(*problem, iteration)
                    .map(|attempt| words![": ", attempt.result()]);
                words![who, " faces ", name(reader.problem_name(*problem)), result]
            }
            Happened::Avoided(problem) => {
                words![who, " avoids ", name(reader.problem_name(*problem))]
            }
            Happened::Hurt(how) => words![who, " is hurt: ", how],
            Happened::Walked { with, .. } => words![
                who,
                " reaches ",
                self.at.map(|at| reader.card_span(at)),
                (!with.is_empty()).then(|| words![" with ", cards_in_words(reader, with)])
            ],
            Happened::Waited => words![who, " has waited until now"],
            Happened::Bitten => words![who, " is bitten"],
            Happened::Died(how) => {
                let when = is_dawn(reader, self.time).then_some(" before dawn");
                words![
                    who,
                    span(Role::Terrible, " dies"),
                    when,
                    ": ",
                    how_by_and_where(reader, how, self.by, None)
                ]
            }
        }
    }
}

#[ext(BearingWords)]
pub impl Bearing {
    fn worded(&self, reader: Reader) -> Line {
        words![self.direction.name(), " of ", reader.card_span(self.of)]
    }
}

#[ext(FixWords)]
pub impl Fix {
    fn worded(&self, reader: Reader) -> Line {
        words![&self.text, self.pc.map(|pc| aside(format!(" ({})", reader.card_name(pc))))]
    }
}
