//! The log as a story: a chapter for each iteration, and a passage for each scene.

use crate::entry::Mark;
use crate::store::{Logged, Store, Stored, pages};
use garou_protocol::Entry;
use garou_rules::table::{Sight, Table};

/// An entry as a seat gets it, with what the file knows of its shape.
#[derive(Clone)]
pub struct Told {
    pub entry: Entry,
    /// Of each of its details.
    pub depths: Vec<u8>,
    pub mark: Option<Mark>,
}

/// What a story is told from, oldest first. No format holds more than one at a time.
pub type Entries<'a> = &'a mut dyn Iterator<Item = Told>;

pub enum Step {
    /// A game with no night is one chapter, with no number.
    Chapter(Option<u32>),
    Passage {
        scene: Option<String>,
        /// It is in no scene, and neither opens its chapter nor only closes it.
        is_interlude: bool,
    },
    Entry(Told),
}

/// A sight's whole log, less arrivals and what was taken back. Undo happens in sight of whoever saw
/// the act, so leaving an entry out tells them nothing new.
pub fn entries<'a>(
    store: &'a Store,
    table: &Table,
    sight: Sight,
) -> impl Iterator<Item = Stored<Told>> + use<'a> {
    let told = |logged: Stored<Logged>| {
        let logged = logged?;
        let is_told =
            logged.entry.mark != Some(Mark::Arrival) && !store.is_cancelled(logged.order.0)?;
        let (depths, mark) = (
            logged.entry.details.iter().map(|(depth, _)| *depth).collect(),
            logged.entry.mark.clone(),
        );
        Ok(is_told.then(|| Told { entry: logged.sent(), depths, mark }))
    };
    pages::whole(store, table, sight).map(told).filter_map(Result::transpose)
}

pub fn steps(entries: Entries<'_>, loops: bool) -> impl Iterator<Item = Step> {
    let (mut iteration, mut scene, mut in_passage, mut has_passages) = (1, None, false, false);
    let rest = entries.flat_map(move |entry| {
        let (is_cut, is_loop) =
            (entry.mark == Some(Mark::SceneEnds), entry.mark == Some(Mark::NightRestarts));
        if let Some(Mark::SceneOpens(title)) = &entry.mark {
            (scene, in_passage) = (Some(title.clone()), false);
        }
        let is_interlude = scene.is_none() && has_passages && !is_loop;
        let passage = (!in_passage).then(|| Step::Passage { scene: scene.clone(), is_interlude });
        (in_passage, has_passages) = (!is_cut && !is_loop, !is_loop);
        scene.take_if(|_| is_cut);
        iteration += u32::from(is_loop);
        [passage, Some(Step::Entry(entry)), is_loop.then_some(Step::Chapter(Some(iteration)))]
    });
    std::iter::once(Step::Chapter(loops.then_some(1))).chain(rest.flatten())
}
