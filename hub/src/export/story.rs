//! The log as a story: a chapter for each iteration, and a passage for each scene.

use crate::hub::log;
use crate::store::{Store, Stored};
use crate::table::{Sight, Table};
use garou_protocol::{Entry, Role};

pub struct Chapter {
    /// A game with no night is one chapter, with no number.
    pub iteration: Option<usize>,
    pub passages: Vec<Passage>,
}

#[derive(Default)]
pub struct Passage {
    /// None between scenes.
    pub scene: Option<String>,
    pub entries: Vec<Entry>,
}

impl Chapter {
    pub fn title(&self) -> Option<String> {
        self.iteration.map(|number| format!("Iteration {number}"))
    }
}

/// A sight's whole log, less arrivals and what was taken back. Undo happens in sight of whoever saw
/// the act, so leaving an entry out tells them nothing new.
pub fn entries(store: &Store, table: &Table, sight: Sight) -> Stored<Vec<Entry>> {
    let undone = store.undone_entries()?;
    let (mut entries, _) = log::page(store, table, sight, None, usize::MAX)?;
    entries.retain(|entry| entry.kind != "arrive" && !undone.contains(&entry.id));
    Ok(entries)
}

pub fn chapters(entries: Vec<Entry>, loops: bool) -> Vec<Chapter> {
    let (mut chapters, mut passages, mut passage) = (Vec::new(), Vec::new(), Passage::default());
    for entry in entries {
        if entry.kind == "scene" {
            let title = entry.text.iter().find(|span| span.role == Role::Name);
            let scene = title.map(|title| title.text.clone());
            passages.push(std::mem::replace(&mut passage, Passage { scene, entries: Vec::new() }));
        }
        let (is_cut, is_loop) = (entry.kind == "cut", entry.kind == "loop");
        passage.entries.push(entry);
        if is_cut || is_loop {
            let scene = passage.scene.clone().filter(|_| is_loop);
            passages.push(std::mem::replace(&mut passage, Passage { scene, entries: Vec::new() }));
        }
        if is_loop {
            chapters.push(std::mem::take(&mut passages));
        }
    }
    passages.push(passage);
    chapters.push(passages);
    let numbered = chapters.into_iter().zip(1..).map(|(mut passages, number)| {
        passages.retain(|passage| !passage.entries.is_empty());
        Chapter { iteration: loops.then_some(number), passages }
    });
    numbered.collect()
}
