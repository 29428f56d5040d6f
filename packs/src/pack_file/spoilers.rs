//! Finding a hidden card's name in what players can read.

use garou_rules::model::Kind;
use garou_rules::names::bare_words;
use garou_rules::pack::Pack;
use garou_rules::pack::start::Start;
use garou_wording::words::excerpt;
use std::collections::{BTreeMap, BTreeSet};

/// A note for each hidden card whose name is in something that players read.
pub fn named_in_public(pack: &Pack, start: &Start) -> Vec<String> {
    let bare = |text: &str| bare_words(&text.replace(['\'', '’'], " "));
    let hidden = start.cards.iter().filter(|card| card.hidden && card.kind != Kind::Lore);
    let mut hidden: BTreeMap<String, &str> = hidden
        .map(|card| (bare(&card.name).trim_start_matches("the ").to_owned(), card.name.as_str()))
        .collect();
    let lengths: BTreeSet<usize> = hidden.keys().map(|name| name.split(' ').count()).collect();

    let mut notes = Vec::new();
    for text in public_texts(pack, start) {
        let bare = bare(text);
        let words: Vec<&str> = bare.split(' ').collect();
        for run in lengths.iter().flat_map(|length| words.windows(*length)) {
            if let Some(name) = hidden.remove(&run.join(" ")) {
                let text = excerpt(text);
                notes.push(format!(
                    "{name} is a hidden card, but players can read its name in \"{text}\"."
                ));
            }
        }
    }
    notes
}

fn public_texts<'a>(pack: &'a Pack, start: &'a Start) -> impl Iterator<Item = &'a String> {
    let lines = start.cards.iter().filter(|card| !card.hidden).flat_map(|card| &card.lines);
    let lines = lines.filter(|line| !line.secret).map(|line| &line.text);
    let tasks = pack.tasks.values().flat_map(|task| {
        let bands = [&task.terrible, &task.bad, &task.acceptable, &task.good];
        [&task.name, &task.prepared, &task.well_prepared].into_iter().chain(bands)
    });
    lines
        .chain(&start.opening)
        .chain(start.problems.iter().flat_map(|problem| [&problem.name, &problem.text]))
        .chain(pack.prompts.values().flatten())
        .chain(pack.twists.values().flat_map(|twist| [&twist.name, &twist.meaning]))
        .chain(tasks)
}
