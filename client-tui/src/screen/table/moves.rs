//! The few moves that Now shows, and which is chosen. A press is for the move that was drawn, and
//! is refused if another has taken its place.

use crate::screen::{
    action::{Action, Choice},
    key::stepped,
};
use std::time::Duration;

/// How many of the hub's moves are shown.
pub const SHOWN: usize = 3;
/// How long a move that somebody else's act has put in another's place cannot be taken. A hand that
/// was on its way to the old one is stopped.
const SETTLING: Duration = Duration::from_millis(600);

pub const CHANGED: &str = "The moves have just changed, so nothing was done. Look again.";

#[derive(Default)]
pub struct Moves {
    /// As last drawn: the hub's moves, and then the screen's own ways on.
    drawn: Vec<Choice>,
    chosen: Option<Chosen>,
    unsettled: Option<Unsettled>,
    /// A long answer had their room, as last drawn.
    pub are_covered: bool,
}

struct Chosen {
    index: usize,
    /// What stood there when it was chosen.
    choice: Choice,
}

struct Unsettled {
    /// The first that changed.
    from: usize,
    until: Duration,
}

fn is_the_hubs(choice: &Choice) -> bool {
    matches!(choice.action, Action::Offer(_))
}

fn is_same(one: &Choice, other: Option<&Choice>) -> bool {
    let Some(other) = other else { return false };
    let does_the_same = match (&one.action, &other.action) {
        (Action::Offer(one), Action::Offer(other)) => {
            one.line == other.line && one.target == other.target
        }
        (Action::PutAway(one), Action::PutAway(other)) => one == other,
        _ => true,
    };
    does_the_same && one.label == other.label && one.note == other.note
}

/// The move that a line names by its number, if it is only a digit.
pub fn numbered(line: &str) -> Option<usize> {
    match line.as_bytes() {
        [digit @ b'1'..=b'9'] => Some(usize::from(digit - b'1')),
        _ => None,
    }
}

impl Moves {
    pub fn record_drawn(&mut self, drawn: Vec<Choice>) {
        if let Some(chosen) = &mut self.chosen
            && !is_the_hubs(&chosen.choice)
            && let Some(index) = drawn.iter().position(|one| is_same(&chosen.choice, Some(one)))
        {
            chosen.index = index;
        }
        self.drawn = drawn;
    }

    /// How many of the hub's moves there was room for.
    pub fn shown(&self) -> usize {
        self.drawn.iter().filter(|choice| is_the_hubs(choice)).count()
    }

    pub fn is_choosing(&self) -> bool {
        self.chosen.is_some()
    }

    /// The screen's own ways on stand side by side there.
    pub fn is_on_the_last_row(&self) -> bool {
        self.chosen.as_ref().is_some_and(|chosen| !is_the_hubs(&chosen.choice))
    }

    /// Whether this is the chosen move, still where it was.
    pub fn is_chosen(&self, index: usize, choice: &Choice) -> bool {
        self.chosen
            .as_ref()
            .is_some_and(|chosen| chosen.index == index && is_same(&chosen.choice, Some(choice)))
    }

    /// Nothing, if it has gone.
    pub fn chosen(&self) -> Option<&Choice> {
        let Chosen { index, choice } = self.chosen.as_ref()?;
        is_same(choice, self.drawn.get(*index)).then_some(choice)
    }

    pub fn is_unsettled(&self, index: usize) -> bool {
        self.unsettled.as_ref().is_some_and(|unsettled| index >= unsettled.from)
    }

    /// Says whether there is such a move.
    pub fn choose(&mut self, index: usize) -> bool {
        self.chosen = self.drawn.get(index).map(|choice| Chosen { index, choice: choice.clone() });
        self.chosen.is_some()
    }

    pub fn step(&mut self, by: isize) -> bool {
        let from = self.chosen.as_ref().map(|chosen| chosen.index);
        stepped(from, by, self.drawn.len()).is_some_and(|index| self.choose(index))
    }

    /// Says whether one was chosen.
    pub fn unchoose(&mut self) -> bool {
        self.chosen.take().is_some()
    }

    /// The chosen move's action, unless it is not among the hub's `current` moves as it was drawn.
    pub fn take(&mut self, current: &[Choice]) -> Option<Action> {
        let Chosen { index, choice } = self.chosen.take()?;
        let stands = is_same(&choice, current.get(index)) && !self.is_unsettled(index);
        (stands || !is_the_hubs(&choice)).then_some(choice.action)
    }

    /// For when somebody else has acted.
    pub fn follow_news(&mut self, current: &[Choice], now: Duration) {
        let has_changed = |(index, drawn): (usize, &Choice)| {
            is_the_hubs(drawn) && !is_same(drawn, current.get(index))
        };
        if let Some(first) = self.drawn.iter().enumerate().position(has_changed) {
            let from = self.unsettled.as_ref().map_or(first, |earlier| earlier.from.min(first));
            self.unsettled = Some(Unsettled { from, until: now + SETTLING });
        }
    }

    pub fn pass_time(&mut self, now: Duration) {
        self.unsettled.take_if(|unsettled| unsettled.until <= now);
    }

    pub fn next_frame(&self) -> Option<Duration> {
        self.unsettled.as_ref().map(|unsettled| unsettled.until)
    }
}
