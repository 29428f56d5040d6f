//! The entries that an export tells, and the full log's shape: a chapter for each night, and a
//! passage for each scene.

use crate::store::{Logged, Store, Stored, pages};
use garou_protocol::Entry;
use garou_rules::model::Layer;
use garou_rules::table::{Sight, Table};
use garou_wording::entry::{LogEntry, Mark};

/// An entry that still stands.
#[derive(Clone)]
pub struct Told {
    pub layer: Layer,
    number: u64,
    pub entry: LogEntry,
}

/// An entry as a seat gets it, with what the file knows of its shape.
pub struct Worded {
    pub entry: Entry,
    /// Of each of its details.
    pub depths: Vec<u8>,
    pub mark: Option<Mark>,
}

impl Told {
    fn worded(self) -> Worded {
        let Self { layer, number, entry } = self;
        let depths = entry.details().iter().map(|(depth, _)| *depth).collect();
        let mark = entry.mark.clone();
        let logged = Logged { order: Default::default(), layer, number, entry };
        Worded { entry: logged.sent(), depths, mark }
    }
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
    Entry(Box<Worded>),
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
        if logged.entry.mark == Some(Mark::Arrival) || store.is_cancelled(logged.order.act)? {
            return Ok(None);
        }
        Ok(Some(Told { layer: logged.layer, number: logged.number, entry: logged.entry }))
    };
    pages::whole(store, table, sight).map(told).filter_map(Result::transpose)
}

/// The entries, with a part before each chapter and passage. `has_a_night` numbers the chapters.
pub fn parts(entries: Entries<'_>, has_a_night: bool) -> impl Iterator<Item = StoryPart> {
    let first_chapter = StoryPart::Chapter(has_a_night.then_some(1));
    let mut position =
        StoryPosition { iteration: 1, scene: None, is_in_a_passage: false, has_passages: false };
    std::iter::once(first_chapter)
        .chain(entries.flat_map(move |told| position.advance(told.worded())))
}

/// How far a story has been told.
struct StoryPosition {
    iteration: u32,
    /// The title of the scene that is running.
    scene: Option<String>,
    is_in_a_passage: bool,
    /// This chapter has had a passage already.
    has_passages: bool,
}

impl StoryPosition {
    /// An entry, after the passage that it opens and before the chapter that it leads to, if any.
    fn advance(&mut self, told: Worded) -> impl Iterator<Item = StoryPart> + use<> {
        let ends_the_scene = told.mark == Some(Mark::SceneEnds);
        let ends_the_night = told.mark == Some(Mark::NightRestarts);
        if let Some(Mark::SceneOpens(title)) = &told.mark {
            self.scene = Some(title.clone());
            self.is_in_a_passage = false;
        }

        let passage = (!self.is_in_a_passage).then(|| StoryPart::Passage {
            scene: self.scene.clone(),
            is_interlude: self.scene.is_none() && self.has_passages && !ends_the_night,
        });
        self.is_in_a_passage = !ends_the_scene && !ends_the_night;
        self.has_passages = !ends_the_night;
        if ends_the_scene {
            self.scene = None;
        }

        let mut next_chapter = None;
        if ends_the_night {
            self.iteration += 1;
            next_chapter = Some(StoryPart::Chapter(Some(self.iteration)));
        }
        [passage, Some(StoryPart::Entry(Box::new(told))), next_chapter].into_iter().flatten()
    }
}
