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
    /// Which of them others have changed since the user last chose or acted.
    unseen: [bool; SHOWN],
    /// A long answer had their room, as last drawn.
    pub are_covered: bool,
}

struct Chosen {
    index: usize,
    /// What stood there when it was chosen.
    choice: Choice,
    certainty: Certainty,
}

/// A number may be typed from memory, long after the move that it stood for has gone.
#[derive(Clone, Copy, PartialEq)]
enum Certainty {
    Seen,
    PerhapsRemembered,
    /// Enter has been refused once, and the user told why.
    Warned,
}

/// What came of Enter on a chosen move.
pub enum Taken {
    Action(Box<Action>),
    /// It stays chosen.
    NotYet,
    Gone,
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
        let Chosen { index, choice, .. } = self.chosen.as_ref()?;
        is_same(choice, self.drawn.get(*index)).then_some(choice)
    }

    pub fn is_unsettled(&self, index: usize) -> bool {
        self.unsettled.as_ref().is_some_and(|unsettled| index >= unsettled.from)
    }

    pub fn is_unseen(&self, index: usize) -> bool {
        self.unseen.get(index) == Some(&true)
    }

    pub fn has_warned(&self) -> bool {
        self.chosen.as_ref().is_some_and(|chosen| chosen.certainty == Certainty::Warned)
    }

    /// Says whether there is such a move.
    pub fn choose(&mut self, index: usize) -> bool {
        let chosen =
            |choice: &Choice| Chosen { index, choice: choice.clone(), certainty: Certainty::Seen };
        self.chosen = self.drawn.get(index).map(chosen);
        self.chosen.is_some()
    }

    /// By a key that names it without pointing at it.
    pub fn choose_by_number(&mut self, index: usize) -> bool {
        let is_unseen = self.is_unseen(index);
        self.choose(index);
        if is_unseen && let Some(chosen) = &mut self.chosen {
            chosen.certainty = Certainty::PerhapsRemembered;
        }
        self.chosen.is_some()
    }

    /// The user has acted, and will look at what comes of it.
    pub fn mark_seen(&mut self) {
        self.unseen = [false; SHOWN];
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
    pub fn take(&mut self, current: &[Choice]) -> Taken {
        let Some(chosen) = self.chosen.take() else { return Taken::Gone };
        let stands =
            is_same(&chosen.choice, current.get(chosen.index)) && !self.is_unsettled(chosen.index);
        if !stands && is_the_hubs(&chosen.choice) {
            return Taken::Gone;
        }
        self.mark_seen();
        if chosen.certainty == Certainty::PerhapsRemembered {
            self.chosen = Some(Chosen { certainty: Certainty::Warned, ..chosen });
            return Taken::NotYet;
        }
        Taken::Action(Box::new(chosen.choice.action))
    }

    /// For when somebody else has acted.
    pub fn follow_news(&mut self, current: &[Choice], now: Duration) {
        let has_changed = |index: &usize| {
            self.drawn
                .get(*index)
                .is_some_and(|drawn| is_the_hubs(drawn) && !is_same(drawn, current.get(*index)))
        };
        let changed = Vec::from_iter((0..SHOWN).filter(has_changed));
        for &index in &changed {
            self.unseen[index] = index < current.len();
        }
        if let Some(&first) = changed.first() {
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
