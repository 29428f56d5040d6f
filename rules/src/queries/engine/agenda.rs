//! Everything that is due in a night, in the order of time.

use super::state::BeatId;
use super::tellings::rank;
use crate::model::{
    Attempt, Beat, Card, EventId, Happened, Hours, Iteration, Layer, Possibility, Time,
};
use crate::queries::events::{is_superseded, shown_as};
use crate::table::Reader;

/// What a forecast takes for granted, beyond what has been played.
#[derive(Default)]
pub struct Assumptions<'a> {
    /// Each facing comes with the attempt that it would repeat.
    pub beats: Vec<(Beat, Option<&'a Attempt>)>,
    /// Events with secret causes happen.
    pub worst_of_the_unseen: bool,
    /// Nothing has been played tonight.
    pub is_idle: bool,
    /// The table's beats, by number, that are left out.
    pub left_out: &'a [u32],
}

pub(super) enum Due<'a> {
    /// One that is only assumed has no id, and if it is a facing it brings its own attempt.
    Beat {
        id: Option<BeatId>,
        beat: &'a Beat,
        attempt: Option<&'a Attempt>,
    },
    /// The start of a walk, whose beat is its arrival.
    SetOut(&'a Beat),
    Event(EventId, &'a Possibility),
}

impl Due<'_> {
    pub fn is_an_event(&self) -> bool {
        matches!(self, Self::Event(..))
    }

    /// The end of a walk that began in an earlier minute.
    fn is_an_arrival(&self) -> bool {
        matches!(self, Self::Beat { beat, .. } if beat.start() != beat.time)
    }
}

/// Within a minute walkers arrive first, whenever their walks were typed. The other beats follow, in
/// order of entry, and then the events.
pub(super) fn agenda<'a>(
    reader: Reader<'a>,
    hours: &Hours,
    iteration: Iteration,
    assumed: &'a Assumptions,
) -> Vec<(Time, Due<'a>)> {
    let mut agenda = Vec::new();
    let mut add_beat = |id, beat: &'a Beat, attempt| {
        if let Happened::Walked { left, .. } = beat.what {
            agenda.push((left, Due::SetOut(beat)));
        }
        agenda.push((beat.time, Due::Beat { id, beat, attempt }));
    };
    if !assumed.is_idle {
        for (layer, number, beat) in reader.under::<Beat>(iteration) {
            if layer != Layer::Table || !assumed.left_out.contains(&number) {
                add_beat(Some((layer, number)), beat, None);
            }
        }
    }
    for (beat, attempt) in &assumed.beats {
        add_beat(None, beat, *attempt);
    }

    for (layer, card, number, event) in reader.all::<Possibility>() {
        let id = EventId { layer, card, number };
        let is_due = reader.get::<Card>(card, ()).is_some()
            && shown_as(reader, card, event).is_none()
            && event.looms_in(iteration)
            && !is_superseded(reader, id, event, iteration);
        if is_due {
            agenda.push((event.time, Due::Event(id, event)));
        }
    }

    agenda.sort_by_key(|(time, due)| {
        let rank = if let Due::Event(id, event) = due { Some(rank(*id, event)) } else { None };
        (hours.minute_index(*time), !due.is_an_arrival(), rank)
    });
    agenda
}
