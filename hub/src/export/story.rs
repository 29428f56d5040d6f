//! The log as a story: a chapter for each iteration, and a passage for each scene.

use crate::store::{Logged, Store, Stored, pages};
use garou_play::entry::Mark;
use garou_protocol::Entry;
use garou_rules::table::{Sight, Table};

/// An entry as a seat gets it, with what the file knows of its shape.
#[derive(Clone)]
pub struct Told {
    pub entry: Entry,
    /// Of each of its details.
    pub depths: Vec<u8>,
    /// Its paragraphs, for prose.
    pub story: Vec<String>,
    pub mark: Option<Mark>,
}

/// What a story is told from, oldest first. No format holds more than one at a time.
pub type Entries<'a> = &'a mut dyn Iterator<Item = Told>;

pub enum StoryPart {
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
        let depths = logged.entry.details().iter().map(|(depth, _)| *depth).collect();
        let story = logged.entry.story();
        let mark = logged.entry.mark.clone();
        Ok(is_told.then(|| Told { entry: logged.sent(), depths, story, mark }))
    };
    pages::whole(store, table, sight).map(told).filter_map(Result::transpose)
}

pub fn steps(entries: Entries<'_>, loops: bool) -> impl Iterator<Item = StoryPart> {
    let mut iteration = 1;
    let mut scene = None;
    let mut in_passage = false;
    let mut has_passages = false;
    let rest = entries.flat_map(move |entry| {
        let is_cut = entry.mark == Some(Mark::SceneEnds);
        let is_loop = entry.mark == Some(Mark::NightRestarts);
        if let Some(Mark::SceneOpens(title)) = &entry.mark {
            scene = Some(title.clone());
            in_passage = false;
        }
        let is_interlude = scene.is_none() && has_passages && !is_loop;
        let passage =
            (!in_passage).then(|| StoryPart::Passage { scene: scene.clone(), is_interlude });
        in_passage = !is_cut && !is_loop;
        has_passages = !is_loop;
        scene.take_if(|_| is_cut);
        iteration += u32::from(is_loop);
        [
            passage,
            Some(StoryPart::Entry(entry)),
            is_loop.then_some(StoryPart::Chapter(Some(iteration))),
        ]
    });
    std::iter::once(StoryPart::Chapter(loops.then_some(1))).chain(rest.flatten())
}
