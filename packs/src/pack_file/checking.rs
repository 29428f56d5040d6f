//! What `garou pack` prints.

use super::finding::{self, BUILT_IN};
use super::{NEW_TOWN, Prepared, TownWish, counted, new_town};
use crate::Error;

use garou_play::words::PackWords;
use garou_rules::model::{Kind, Loom, Named};
use garou_rules::pack::start::StartingCard;

/// A pack that is built in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PackSummary {
    pub name: String,
    /// One line.
    pub about: String,
}

pub fn packs() -> Vec<PackSummary> {
    let loaded = BUILT_IN.iter().filter_map(|(name, _)| Prepared::load(name).ok());
    let fresh = PackSummary {
        name: NEW_TOWN.into(),
        about: "A mystery that nobody has seen, proved fair; with no GM, the town fights back"
            .into(),
    };
    loaded
        .map(|Prepared { pack, .. }| PackSummary { name: pack.name, about: pack.about })
        .chain([fresh])
        .collect()
}

/// A pack as its author wrote it, remarks and all.
pub fn show_pack(name_or_file: &str) -> Result<String, Error> {
    match name_or_file {
        NEW_TOWN => new_town(&TownWish::default()),
        _ => finding::find_here(name_or_file).map(|found| found.text),
    }
}

/// What a pack holds, or its first flaw. The summary depends on nothing but the pack's meaning.
pub fn check_pack(name_or_file: &str) -> Result<String, Error> {
    let Prepared { pack, start, notes } = Prepared::load(name_or_file)?;
    let mut lines = vec![format!("The pack \"{}\" is ready to play.", pack.name)];
    let mut say = |label: &str, parts: Vec<String>| {
        let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        lines.extend((!parts.is_empty()).then(|| format!("{label}: {}", parts.join(", "))));
    };
    let some =
        |count: usize, what: &str| if count > 0 { counted(count, what) } else { String::new() };
    say("about", vec![pack.about.clone()]);
    say("credit", vec![pack.credit.clone()]);
    say("licence", vec![pack.licence.clone()]);
    let words = &pack.words;
    match &pack.night {
        Some(hours) => {
            say("night", vec![format!("{} to {}", hours.nightfall, hours.dawn)]);
            let verb = format!("made with \"{}\"", words.wolf);
            say("monster", vec![words.monster.clone(), words.monsters.clone(), verb]);
        }
        None => say("night", vec!["none, so nothing loops".into()]),
    }
    say("words", words.one.values().chain(words.several.values()).cloned().collect());
    say(
        "traits",
        vec![if pack.traits == 0 { "any number".into() } else { pack.traits.to_string() }],
    );
    let rules = pack.rules.iter();
    let rules =
        rules.map(|(rule, on)| format!("{} {}", rule.name(), if *on { "on" } else { "off" }));
    say("rules", rules.collect());
    say("tasks", pack.tasks.keys().cloned().collect());
    let lore = &pack.lore;
    let lore =
        [("standard", &lore.standard), ("straight", &lore.straight), ("confound", &lore.confound)];
    let sized = |name: &str, list: &[String]| format!("{name} ({})", list.len());
    let lore = lore.iter().filter(|(_, list)| !list.is_empty());
    say("lore", lore.map(|(name, list)| sized(name, list)).collect());
    say("prompts", pack.prompts.iter().map(|(name, list)| sized(name, list)).collect());
    say("loom", vec![if pack.loom == Loom::default() { "as in CRGE" } else { "changed" }.into()]);
    let twists = pack.twists.iter().map(|(slot, twist)| {
        format!("{slot} {}", if twist.name.is_empty() { "rolled again" } else { &twist.name })
    });
    say("twists", twists.collect());

    // Hidden cards are only counted, so that a player can check a pack unspoilt.
    let public = || start.cards.iter().filter(|card| !card.hidden);
    for kind in Kind::ALL.iter().copied() {
        let names = public().filter(|card| card.kind == kind).map(|card| card.name.clone());
        say(&format!("cards, {}", pack.kind_group(kind)), names.collect());
    }
    say(
        "roads",
        vec![some(
            start
                .roads
                .iter()
                .filter(|(one, other, _)| !start.cards[*one].hidden && !start.cards[*other].hidden)
                .count(),
            "road",
        )],
    );
    say("problems", vec![some(start.problems.len(), "problem")]);
    let secrets = |card: &StartingCard| {
        let drawn = card.tells.len() + card.if_drawn.len() + card.if_not_drawn.len();
        drawn + card.lines.iter().filter(|line| line.secret).count()
    };
    let monsters = start.cards.iter().filter(|card| !card.one_of.is_empty());
    let behind = vec![
        some(start.cards.len() - public().count(), "hidden card"),
        some(public().map(secrets).sum(), "secret line"),
        some(monsters.count(), "identity"),
        some(start.clues.len(), "clue"),
    ];
    say("behind the screen", behind);
    notes.into_iter().for_each(|note| say("note", vec![note]));
    Ok(lines.join("\n") + "\n")
}
