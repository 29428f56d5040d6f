//! A PC who meets an attack gets no further with whatever they had in hand.

use super::Runner;
use crate::act::Denial;
use crate::model::{Beat, CardId, EventOutcome, Happened, Layer, Spot, Tick, Watch};
use crate::queries::{HardNightQueries, NightQueries, RoadQueries};
use crate::secrets::disclose::witnessing::Witnessing;
use crate::table::Draft;

/// A walker is still in a place for this many minutes after reaching it on the way.
const PASSING_MINUTES: u32 = 4;

impl Runner<'_> {
    pub(super) fn halt_those_in_peril(&mut self) {
        let reader = self.reader();
        let now = self.now();
        let Some(peril) = reader.watch().perils.pop() else { return };
        let met = reader
            .living_pcs()
            .into_iter()
            .filter(|pc| reader.standing_at(*pc, now) == Some(peril.at));
        self.halt(&Vec::from_iter(met));
    }

    /// Takes back what these PCs were to do after this minute. A walk that is under way goes on.
    pub(super) fn halt(&mut self, pcs: &[CardId]) {
        let reader = self.reader();
        let now = self.now();
        let mut draft = Draft::default();
        let tonight = reader.iteration();
        let mut watch = reader.watch();
        let is_later = |time| self.hours.minutes(now, time) > 0;
        for (number, beat) in reader.table.under::<Beat>(tonight) {
            let is_undone = match &beat.what {
                Happened::Walked { left, with } => {
                    is_later(*left) && with.iter().chain([&beat.who]).any(|one| pcs.contains(one))
                }
                Happened::Moved => {
                    let holder =
                        reader.course().stay(beat.who, Tick::before(self.hours, beat.time));
                    let ends = beat.at.into_iter().chain(holder.map(|stay| stay.spot.card()));
                    is_later(beat.time) && { ends }.any(|one| pcs.contains(&one))
                }
                _ => is_later(beat.time) && pcs.contains(&beat.who),
            };
            if is_undone {
                draft.remove::<Beat>(Layer::Table, tonight, number);
            }
        }
        if watch.searches.iter().any(|search| pcs.contains(&search.pc)) {
            // Time spent on a search that was broken off was not spent preparing.
            for mut search in
                watch.searches.extract_if(.., |search| pcs.contains(&search.pc)).collect::<Vec<_>>()
            {
                search.ends = now;
                watch.searched.push(search);
            }
            draft.put::<Watch>(Layer::Table, tonight, (), watch);
        }
        self.apply(draft);
    }

    /// Ends the walk of anybody who is passing through a place as it is attacked.
    pub(super) fn stop_passers_by(&mut self) -> Result<(), Denial> {
        let hours = self.hours;
        let now = self.now();
        self.step(|act, truth| {
            let reader = act.actor_view;
            let due = truth.course().events.iter().filter(|one| {
                one.time == now && one.outcome == EventOutcome::Happens && one.has_victims()
            });
            for place in due.filter_map(|event| Witnessing::scene_of(truth, event)) {
                for (number, beat) in reader.table.under::<Beat>(reader.iteration()) {
                    let (Happened::Walked { left, .. }, Some(to)) = (&beat.what, beat.at) else {
                        continue;
                    };
                    let stays = reader.course().stays.get(&beat.who).map_or(&[][..], Vec::as_slice);
                    let from = stays
                        .windows(2)
                        .find(|pair| (pair[1].time, pair[1].spot) == (*left, Spot::OnTheWayTo(to)));
                    let way = from
                        .and_then(|pair| reader.ways().quickest(pair[0].spot.card(), to))
                        .unwrap_or_default();
                    let walked = hours.minutes(*left, now);
                    let is_passing = |(through, minutes): &(CardId, u32)| {
                        *through == place
                            && (*minutes..=minutes + PASSING_MINUTES).contains(&walked)
                    };
                    if hours.minutes(now, beat.time) > 0 && way.iter().skip(1).any(is_passing) {
                        act.put(
                            reader.iteration(),
                            number,
                            Beat { time: now, at: Some(place), ..beat.clone() },
                        );
                    }
                }
            }
            Ok(())
        })
    }
}
