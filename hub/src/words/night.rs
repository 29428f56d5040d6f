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
pub fn unless_named(see: Reader, text: &str, card: Option<CardId>) -> Option<CardId> {
    card.filter(|card| !is_named_in(text, see.card_name(*card)))
}

/// Nobody knows the minute of a death that is only found at dawn.
fn is_dawn(see: Reader, time: Time) -> bool {
    see.hours().is_some_and(|hours| hours.dawn == time)
}

/// "21:00", or "before dawn".
pub fn time_of_death(see: Reader, time: Time) -> String {
    if is_dawn(see, time) { "before dawn".into() } else { time.to_string() }
}

/// " at 21:00", or " before dawn".
pub fn at_time_of_death(see: Reader, time: Time) -> String {
    if is_dawn(see, time) { " before dawn".into() } else { format!(" at {time}") }
}

/// How somebody was killed or hurt, with whatever those words leave out.
pub fn how_by_and_where(see: Reader, how: &str, by: Option<CardId>, at: Option<CardId>) -> Line {
    let by = unless_named(see, how, by).map(|doer| words![", by ", see.card_span(doer)]);
    let at = unless_named(see, how, at).map(|place| words![", at ", see.card_span(place)]);
    words![how, by, at]
}

#[ext(DeathWords)]
pub impl Death {
    fn worded(&self, see: Reader, iteration: Iteration) -> Line {
        words![
            self.along_with.map(|other| words!["with ", see.card_span(other), ": "]),
            how_by_and_where(see, &self.how, self.by, self.at),
            see.hours()
                .map(|_| aside(format!(" ({iteration}, {})", time_of_death(see, self.time))))
        ]
    }
}

#[ext(PossibilityWords)]
pub impl Possibility {
    /// The doer of one that was said in play, whose `text` on `card` leaves them out.
    fn unsaid_doer(&self, see: Reader, card: CardId, text: &str) -> Option<Line> {
        self.said.as_ref()?;
        let doer = unless_named(see, text, self.causes.by.filter(|doer| *doer != card))?;
        Some(words![" by ", see.card_span(doer)])
    }

    /// Its `text` on `card`, and where it happens.
    fn worded(&self, see: Reader, card: CardId, text: &str) -> Line {
        let place =
            unless_named(see, text, self.at).map(|place| words![" at ", see.card_span(place)]);
        words![text, self.unsaid_doer(see, card, text), place]
    }

    /// The same, with those of its causes that the words do not tell.
    fn in_full(&self, see: Reader, card: CardId, text: &str) -> Line {
        let mut causes = Causes::clone(&self.causes);
        if self.said.is_some() {
            causes.by = None;
            for victims in [&mut causes.kills, &mut causes.hurts, &mut causes.moves] {
                victims.retain(|one| *one != card && !is_named_in(text, see.card_name(*one)));
            }
        }
        words![self.worded(see, card, text), causes.summary(see)]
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
    fn worded(&self, see: Reader, iteration: Iteration) -> Line {
        let who = see.card_span(self.who);
        match &self.what {
            Happened::Moved => {
                let is_thing = see.card(self.who).is_some_and(|card| card.kind() == Kind::Thing);
                words![
                    who,
                    if is_thing { " passes to " } else { " goes to " },
                    self.at.map(|at| see.card_span(at))
                ]
            }
            Happened::Faced(problem) => {
                let result = see
                    .attempt_in(*problem, iteration)
                    .map(|attempt| words![": ", attempt.result()]);
                words![who, " faces ", name(see.problem_name(*problem)), result]
            }
            Happened::Avoided(problem) => words![who, " avoids ", name(see.problem_name(*problem))],
            Happened::Hurt(how) => words![who, " is hurt: ", how],
            Happened::Walked { with, .. } => words![
                who,
                " reaches ",
                self.at.map(|at| see.card_span(at)),
                (!with.is_empty()).then(|| words![" with ", cards_in_words(see, with)])
            ],
            Happened::Waited => words![who, " has waited until now"],
            Happened::Bitten => words![who, " is bitten"],
            Happened::Died(how) => {
                let when = is_dawn(see, self.time).then_some(" before dawn");
                words![
                    who,
                    span(Role::Terrible, " dies"),
                    when,
                    ": ",
                    how_by_and_where(see, how, self.by, None)
                ]
            }
        }
    }
}

#[ext(BearingWords)]
pub impl Bearing {
    fn worded(&self, see: Reader) -> Line {
        words![self.direction.name(), " of ", see.card_span(self.of)]
    }
}

#[ext(FixWords)]
pub impl Fix {
    fn worded(&self, see: Reader) -> Line {
        words![&self.text, self.pc.map(|pc| aside(format!(" ({})", see.card_name(pc))))]
    }
}
