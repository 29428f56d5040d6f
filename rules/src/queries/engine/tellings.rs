//! The order of things within a minute. An event is due after the minute's acts, so that a PC can
//! still stop it. But one that was typed as it happened comes before the acts that followed it
//! then, or repeating those would change the night.

use crate::model::{
    Again, Attempt, Beat, CardId, EventId, Happened, Iteration, Possibility, ProblemId, Telling,
    Time,
};
use crate::queries::ProblemQueries;
use crate::table::Reader;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

/// As much of an act as tells whether another night's is the same one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Doing {
    gist: Gist,
    /// The night of the roll that it comes of. A later roll is something new.
    rolled: Option<Iteration>,
}

#[derive(Clone, Copy, PartialEq)]
enum Gist {
    Goes { who: CardId, to: CardId },
    Faces(ProblemId),
    Suffers(CardId, Discriminant<Happened>),
}

impl Doing {
    /// `assumed` is the attempt of a facing that is only planned.
    pub fn of(reader: Reader, beat: &Beat, assumed: Option<&Attempt>) -> Option<Self> {
        let gist = match &beat.what {
            _ if matches!(beat.again, Again::Event(_)) => return None,
            Happened::Avoided(_) | Happened::Waited => return None,
            Happened::Moved | Happened::Walked { .. } => Gist::Goes { who: beat.who, to: beat.at? },
            Happened::Faced(problem) => Gist::Faces(reader.same_problem(*problem)),
            harm => Gist::Suffers(beat.who, discriminant(harm)),
        };
        let problem = match (gist, beat.again) {
            (Gist::Faces(problem), _) | (_, Again::Lock(problem)) => problem,
            _ => return Some(Self { gist, rolled: None }),
        };
        let lock = reader.lock(problem)?;
        let is_a_new_roll = assumed.is_some_and(|attempt| attempt.die > lock.highest);
        (!is_a_new_roll).then_some(Self { gist, rolled: Some(lock.iteration) })
    }
}

/// The order of a minute's events. One that was typed as it happened came before those that were
/// only due then, and so before those of earlier nights. Those of one night go as they were typed,
/// on either side of the screen.
pub(super) fn rank(id: EventId, event: &Possibility) -> impl Ord + use<> {
    let told = event.telling.map(|telling| (Reverse(telling.night), telling.turn()));
    (told.is_none(), told, id.layer, event.order)
}

struct Told<'a> {
    id: EventId,
    event: &'a Possibility,
    telling: Telling,
    /// The other acts of its minute, once some act tonight has needed them.
    around: Option<Around>,
}

/// The acts that came before and after an event, in the minute when it was typed.
#[derive(Default)]
struct Around {
    /// Less those that have been done again tonight.
    before: Vec<Gist>,
    after: Vec<Gist>,
}

impl Around {
    fn of(reader: Reader, telling: Telling, time: Time) -> Self {
        let mut around = Self::default();
        for (number, beat) in reader.table.under::<Beat>(telling.night) {
            if beat.start() != time {
                continue;
            }
            let side = if number > telling.after { &mut around.after } else { &mut around.before };
            side.extend(Doing::of(reader, beat, None).map(|doing| doing.gist));
        }
        around
    }
}

impl Told<'_> {
    /// Whether the event came before such an act when it was typed, and waits for no roll.
    fn came_before(&mut self, reader: Reader, doing: Doing) -> bool {
        let Self { event, telling, .. } = *self;
        let around = self.around.get_or_insert_with(|| Around::of(reader, telling, event.time));
        let is_awaited = |problem: ProblemId| {
            let was_faced_first =
                around.before.contains(&Gist::Faces(reader.same_problem(problem)));
            // A roll that has been made since takes its turn among the minute's other rolls.
            let is_newer = reader.lock(problem).is_some_and(|lock| lock.iteration > telling.night);
            was_faced_first || (is_newer && doing.rolled.is_some())
        };

        let is_the_same_lock = doing.rolled.is_none_or(|night| night <= telling.night);
        let awaits_its_roll = event.causes.remedies().any(is_awaited);
        is_the_same_lock
            && !awaits_its_roll
            && around.after.contains(&doing.gist)
            && !around.before.contains(&doing.gist)
    }
}

/// The events that were typed as they happened, by their minute, while they are still to come.
pub(super) struct Tellings<'a> {
    reader: Reader<'a>,
    by_minute: HashMap<Time, Vec<Told<'a>>>,
}

impl<'a> Tellings<'a> {
    pub fn of(
        reader: Reader<'a>,
        events: impl Iterator<Item = (EventId, &'a Possibility)>,
    ) -> Self {
        let mut by_minute = HashMap::<Time, Vec<Told>>::new();
        for (id, event) in events {
            if let Some(telling) = event.telling {
                let told = Told { id, event, telling, around: None };
                by_minute.entry(event.time).or_default().push(told);
            }
        }
        Self { reader, by_minute }
    }

    pub fn has_any_at(&self, time: Time) -> bool {
        self.by_minute.contains_key(&time)
    }

    /// Takes out the events that have to happen before this act does.
    pub fn due_before(&mut self, time: Time, doing: Doing) -> Vec<(EventId, &'a Possibility)> {
        let reader = self.reader;
        let Some(waiting) = self.by_minute.get_mut(&time) else { return Vec::new() };
        let due = waiting.extract_if(.., |told| told.came_before(reader, doing));
        due.map(|told| (told.id, told.event)).collect()
    }

    /// Takes out the events that were typed before this one, in its minute and on the same night.
    pub fn typed_before(
        &mut self,
        time: Time,
        telling: Telling,
    ) -> Vec<(EventId, &'a Possibility)> {
        let Some(waiting) = self.by_minute.get_mut(&time) else { return Vec::new() };
        let is_earlier = |told: &mut Told| {
            told.telling.night == telling.night && telling.is_later_than(told.telling)
        };
        waiting.extract_if(.., is_earlier).map(|told| (told.id, told.event)).collect()
    }

    /// An act has been done, so another like it in this minute is a later one.
    pub fn note(&mut self, time: Time, doing: Doing) {
        let waiting = self.by_minute.get_mut(&time).into_iter().flatten();
        for around in waiting.filter_map(|told| told.around.as_mut()) {
            if let Some(index) = around.before.iter().position(|gist| *gist == doing.gist) {
                around.before.swap_remove(index);
            }
        }
    }
}
