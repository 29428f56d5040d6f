//! What happens in a night, in words.

use crate::words::{
    AttemptWords, CardWords, ProblemWords, aside, cards_in_words, name, span, words,
};
use easy_ext::ext;
use garou_protocol::{Line, Role};
use garou_rules::model::{
    Bearing, Beat, CardLine, Death, Fix, Happened, Iteration, Kind, Named, Possibility,
};
use garou_rules::queries::NightQueries;
use garou_rules::queries::{CardQueries, ProblemQueries};
use garou_rules::table::Reader;

#[ext(DeathWords)]
pub impl Death {
    fn worded(&self, see: Reader, iteration: Iteration) -> Line {
        let by = self.by.map(|killer| words![", by ", see.card_span(killer)]);
        let at = self.at.map(|place| words![", at ", see.card_span(place)]);
        words![
            self.along_with.map(|other| words!["with ", see.card_span(other), ": "]),
            &self.how,
            by,
            at,
            see.hours().map(|_| aside(format!(" ({iteration}, {})", self.time)))
        ]
    }
}

#[ext(PossibilityWords)]
pub impl Possibility {
    /// Its words, and where it happens.
    fn worded(&self, see: Reader, line: &CardLine) -> Line {
        words![&line.text, self.at.map(|place| words![" at ", see.card_span(place)])]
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
            Happened::Died(how) => words![who, span(Role::Terrible, " dies"), ": ", how],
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
