//! A finished night is kept as it ended, whatever becomes of its cards and events later.

use crate::model::{
    Beat, CardId, Clock, Course, Death, EventId, EventOutcome, Happened, Iteration, Layer, Night,
    NightEnd, Source, Tick,
};
use crate::queries::{
    Assumptions, CardQueries, FateQueries, NightQueries, SeatQueries, as_a_record, dead_by, tally,
    work_out,
};
use crate::table::{Draft, Reader, Sight, Table};

/// What dawn tells the table of the deaths that it did not see.
#[derive(Clone, Debug, Default)]
pub struct Dawn {
    pub named: Vec<CardId>,
    /// Every name is kept back, so the night has no score.
    pub is_untold: bool,
}

/// One night's course, and how far it ran.
#[derive(Clone, Copy)]
pub(crate) struct Ended<'a> {
    pub course: &'a Course,
    pub iteration: Iteration,
    pub tick: Tick,
}

impl Ended<'_> {
    /// The night's figures, as `reader` knows them.
    pub fn scored(self, reader: Reader, dawn: Dawn) -> NightEnd {
        let dead = Vec::from_iter(dead_by(self.course, self.tick));
        let is_dead = |card| dead.binary_search(&card).is_ok() || dawn.named.contains(&card);
        let tally = tally(reader, is_dead);
        NightEnd { tally, named: dawn.named, is_untold: dawn.is_untold, ..NightEnd::default() }
    }

    /// Records in `layer` the deaths that were worked out for it, and what was prevented.
    pub fn keep(self, reader: Reader, layer: Layer, mut end: NightEnd, draft: &mut Draft) {
        end.derived.extend(self.record_deaths(reader, layer, draft));

        let void = self.course.void.iter().filter(|(own, _)| *own == layer);
        end.void = void.map(|(_, number)| *number).collect();
        self.remove_void_deaths(reader, layer, &end.void, draft);

        let reached = self
            .course
            .events
            .iter()
            .filter(|event| event.tick < self.tick && event.id.layer == layer);
        end.prevented = reached
            .clone()
            .filter(|event| event.comes_to_nothing())
            .map(|event| event.id)
            .collect();
        end.unseen = reached
            .filter(|event| event.outcome == EventOutcome::Unseen)
            .map(|event| event.id)
            .collect();
        draft.put(layer, self.iteration, (), end);
    }

    /// Writes the deaths that nobody typed, and returns whose they are.
    fn record_deaths(self, reader: Reader, layer: Layer, draft: &mut Draft) -> Vec<CardId> {
        let Self { course, iteration, tick } = self;
        let mut derived = Vec::new();
        let is_known = |card: &CardId| course.deaths[card].source != Source::Unknown;
        for card in dead_by(course, tick).filter(is_known) {
            let recorded = reader
                .get::<Death>(card, iteration)
                .or(reader.get::<Death>(card, Iteration::PROLOGUE));
            let Some(death) = as_a_record(reader, course, iteration, card) else { continue };
            // A typed death gives way to an earlier one, but only in its own layer.
            if recorded.is_none_or(|recorded| layer == Layer::Table && recorded.time != death.time)
            {
                draft.put(layer, card, iteration, death);
                derived.push(card);
            }
        }
        derived
    }

    /// Takes back the typed deaths among a layer's impossible beats, unless they died anyway.
    fn remove_void_deaths(self, reader: Reader, layer: Layer, void: &[u32], draft: &mut Draft) {
        let Some(records) = reader.layer(layer) else { return };
        for number in void {
            if let Some(beat) = records.get::<Beat>(self.iteration, *number)
                && matches!(beat.what, Happened::Died(_))
                && !dead_by(self.course, self.tick).any(|card| card == beat.who)
            {
                draft.remove::<Death>(layer, beat.who, self.iteration);
            }
        }
    }
}

/// The same behind the screen, after a night has ended, or its ending has been undone.
pub(crate) fn keep_behind_the_screen(
    reader: Reader,
    before: &Night,
    after: &Night,
    draft: &mut Draft,
) {
    if after.iteration < before.iteration {
        let end = reader.screen().and_then(|screen| screen.get::<NightEnd>(after.iteration, ()));
        for card in end.into_iter().flat_map(|end| &end.derived) {
            draft.remove::<Death>(Layer::Screen, reader.current_id(*card), after.iteration);
        }
        draft.remove::<NightEnd>(Layer::Screen, after.iteration, ());
    }
    let Some(hours) = reader.hours() else { return };
    if after.iteration <= before.iteration {
        return;
    }
    let iteration = before.iteration;
    let time = reader.get::<Clock>(iteration, ()).map_or(hours.nightfall, |clock| clock.time);
    let tick = if before.sun_has_risen { Tick::END } else { Tick::on_the_clock(hours, time) };

    let assumed = Assumptions::default();
    let public = work_out(reader, iteration, None, &assumed);
    let course = work_out(reader, iteration, Some(&public), &assumed);
    let ended = Ended { course: &course, iteration, tick };
    ended.keep(reader, Layer::Screen, ended.scored(reader, Dawn::default()), draft);
}

/// For a table whose finished nights have no tallies yet: gives each the one that it reads as now.
pub fn score_finished_nights(table: &Table) -> Draft {
    let mut draft = Draft::default();
    let public = table.public();
    let has_risen = public.the::<Night>().sun_has_risen;
    // With no GM, the clock itself has always brought the deaths out.
    let is_unchecked = public.gm().is_some();
    let mut sides = vec![(Layer::Table, public)];
    if is_unchecked {
        sides.push((Layer::Screen, table.reader(Sight::SCREEN)));
    }

    for (layer, reader) in sides {
        for night in reader.fates() {
            let is_tonight = night.iteration == reader.iteration();
            if is_tonight && !(has_risen && layer == Layer::Table) {
                continue;
            }
            let kept = reader.layer(layer).and_then(|own| own.get::<NightEnd>(night.iteration, ()));
            let tally = tally(reader, |card| night.dead.contains_key(&card));
            let mut end = NightEnd { tally, is_unchecked, ..kept.cloned().unwrap_or_default() };
            // One list held both, and an event with a secret cause was read as unseen.
            let is_veiled =
                |id: &mut EventId| reader.event(*id).is_some_and(|event| event.is_veiled);
            end.unseen = end.prevented.extract_if(.., is_veiled).collect();
            draft.put(layer, night.iteration, (), end);
        }
    }
    draft
}
