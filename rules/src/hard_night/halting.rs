//! A PC who meets an attack gets no further with whatever they had in hand.

use super::Runner;
use crate::act::Denial;
use crate::model::{
    Beat, CardId, EventOutcome, Happened, Hours, Layer, Search, Spot, Tick, Time, Watch,
};
use crate::queries::{HardNightQueries, NightQueries, RoadQueries};
use crate::secrets::disclose::witnessing::Witnessing;
use crate::table::{Draft, Reader};

/// A walker is still in a place for this many minutes after reaching it on the way.
const PASSING_MINUTES: u32 = 4;

impl Runner<'_> {
    pub(super) fn halt_those_in_peril(&mut self) {
        let reader = self.reader();
        let now = self.now();
        let Some(peril) = reader.watch().perils.pop() else { return };
        let mut met = reader.living_pcs();
        met.retain(|pc| reader.standing_at(*pc, now) == Some(peril.at));
        self.halt(&met);
    }

    /// Takes back what these PCs were to do after this minute. A walk that is under way goes on.
    pub(super) fn halt(&mut self, pcs: &[CardId]) {
        let reader = self.reader();
        let now = self.now();
        let mut draft = Draft::default();
        let tonight = reader.iteration();
        for (number, beat) in reader.table.under::<Beat>(tonight) {
            if self.is_still_to_be_done_by(pcs, beat) {
                draft.remove::<Beat>(Layer::Table, tonight, number);
            }
        }

        let mut watch = reader.watch();
        let broken_off =
            Vec::from_iter(watch.searches.extract_if(.., |search| pcs.contains(&search.pc)));
        if !broken_off.is_empty() {
            // Time spent on a search that was broken off was not spent preparing.
            watch
                .searched
                .extend(broken_off.into_iter().map(|search| Search { ends: now, ..search }));
            draft.put::<Watch>(Layer::Table, tonight, (), watch);
        }
        self.apply(draft);
    }

    /// Whether a beat starts after this minute, and needs any of these PCs.
    fn is_still_to_be_done_by(&self, pcs: &[CardId], beat: &Beat) -> bool {
        let now = self.now();
        let is_later = |time| self.hours.minutes(now, time) > 0;
        match &beat.what {
            Happened::Walked { left, with } => {
                let mut party = with.iter().chain([&beat.who]);
                is_later(*left) && party.any(|walker| pcs.contains(walker))
            }
            Happened::Moved => {
                let before =
                    self.reader().course().stay(beat.who, Tick::before(self.hours, beat.time));
                let holder = before.map(|stay| stay.spot.card());
                let mut ends = beat.at.into_iter().chain(holder);
                is_later(beat.time) && ends.any(|end| pcs.contains(&end))
            }
            _ => is_later(beat.time) && pcs.contains(&beat.who),
        }
    }

    /// Ends the walk of anybody who is passing through a place as it is attacked.
    pub(super) fn stop_passers_by(&mut self) -> Result<(), Denial> {
        let hours = self.hours;
        let now = self.now();
        self.step(|act, truth| {
            let reader = act.actor_view;
            let tonight = reader.iteration();
            let attacks = truth.course().events.iter().filter(|event| {
                event.time == now && event.outcome == EventOutcome::Happens && event.has_victims()
            });
            for place in attacks.filter_map(|event| Witnessing::scene_of(truth, event)) {
                for (number, beat) in reader.table.under::<Beat>(tonight) {
                    if is_passing_through(reader, hours, beat, place, now) {
                        act.put(
                            tonight,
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

/// Whether a beat is a walk that is unfinished at `now`, and has just reached `place` on its way.
fn is_passing_through(
    reader: Reader,
    hours: &Hours,
    beat: &Beat,
    place: CardId,
    now: Time,
) -> bool {
    let Happened::Walked { left, .. } = beat.what else { return false };
    let Some(to) = beat.at else { return false };
    if hours.minutes(now, beat.time) == 0 {
        return false;
    }

    let stays = reader.course().stays.get(&beat.who).map_or(&[][..], Vec::as_slice);
    let setting_out =
        stays.windows(2).find(|pair| pair[1].time == left && pair[1].spot == Spot::OnTheWayTo(to));
    let Some([from, _]) = setting_out else { return false };
    let way = reader.ways().quickest(from.spot.card(), to).unwrap_or_default();

    let walked = hours.minutes(left, now);
    way.into_iter().skip(1).any(|(through, minutes)| {
        through == place && (minutes..=minutes + PASSING_MINUTES).contains(&walked)
    })
}
