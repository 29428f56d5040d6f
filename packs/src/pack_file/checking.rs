//! What `garou pack` prints.

use super::finding::{self, BUILT_IN};
use super::{NEW_TOWN, Prepared, TownWish, counted, new_town};
use crate::Error;
use garou_rules::model::{Kind, Loom, Named};
use garou_rules::pack::Pack;
use garou_rules::pack::start::{Start, StartingCard};
use garou_wording::words::PackWords;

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
    let mut summary = Summary(format!("The pack \"{}\" is ready to play.\n", pack.name));
    summary.add_setting(&pack);
    summary.add_lists(&pack);
    summary.add_start(&pack, &start);
    for note in notes {
        summary.row("note", [note]);
    }
    Ok(summary.0)
}

struct Summary(String);

/// Nothing, for a count of none.
fn if_any(count: usize, what: &str) -> String {
    if count > 0 { counted(count, what) } else { String::new() }
}

impl Summary {
    /// A row with nothing in it is left out.
    fn row(&mut self, label: &str, parts: impl IntoIterator<Item = impl ToString>) {
        let mut parts = Vec::from_iter(parts.into_iter().map(|part| part.to_string()));
        parts.retain(|part| !part.is_empty());
        if !parts.is_empty() {
            self.0 += &format!("{label}: {}\n", parts.join(", "));
        }
    }

    fn add_setting(&mut self, pack: &Pack) {
        self.row("about", [&pack.about]);
        self.row("credit", [&pack.credit]);
        self.row("licence", [&pack.licence]);

        let words = &pack.words;
        match &pack.night {
            Some(hours) => {
                self.row("night", [format!("{} to {}", hours.nightfall, hours.dawn)]);
                let verb = format!("made with \"{}\"", words.wolf);
                self.row("monster", [&words.monster, &words.monsters, &verb]);
            }
            None => self.row("night", ["none, so nothing loops"]),
        }
        self.row("words", words.one.values().chain(words.several.values()));

        match pack.traits {
            0 => self.row("traits", ["any number"]),
            count => self.row("traits", [count]),
        }
        let rules = pack
            .rules
            .iter()
            .map(|(rule, on)| format!("{} {}", rule.name(), if *on { "on" } else { "off" }));
        self.row("rules", rules);
    }

    fn add_lists(&mut self, pack: &Pack) {
        self.row("tasks", pack.tasks.keys());

        let sized = |name: &str, list: &[String]| format!("{name} ({})", list.len());
        let lore = &pack.lore;
        let lore = [
            ("standard", &lore.standard),
            ("straight", &lore.straight),
            ("confound", &lore.confound),
        ];
        let lore = lore.iter().filter(|(_, list)| !list.is_empty());
        self.row("lore", lore.map(|(name, list)| sized(name, list)));
        self.row("prompts", pack.prompts.iter().map(|(name, list)| sized(name, list)));

        self.row("loom", [if pack.loom == Loom::default() { "as in CRGE" } else { "changed" }]);
        let twists = pack.twists.iter().map(|(slot, twist)| {
            format!("{slot} {}", if twist.name.is_empty() { "rolled again" } else { &twist.name })
        });
        self.row("twists", twists);
    }

    /// Hidden cards are only counted, so that a player can check a pack unspoilt.
    fn add_start(&mut self, pack: &Pack, start: &Start) {
        let public = || start.cards.iter().filter(|card| !card.hidden);
        for kind in Kind::ALL.iter().copied() {
            let names = public().filter(|card| card.kind == kind).map(|card| &card.name);
            self.row(&format!("cards, {}", pack.kind_group(kind)), names);
        }
        let is_public = |card: usize| !start.cards[card].hidden;
        let roads = start.roads.iter().filter(|(from, to, _)| is_public(*from) && is_public(*to));
        self.row("roads", [if_any(roads.count(), "road")]);
        self.row("problems", [if_any(start.problems.len(), "problem")]);

        let secret_lines = |card: &StartingCard| {
            let drawn = card.tells.len() + card.if_drawn.len() + card.if_not_drawn.len();
            drawn + card.lines.iter().filter(|line| line.secret).count()
        };
        let monsters = start.cards.iter().filter(|card| !card.one_of.is_empty());
        let behind = [
            if_any(start.cards.len() - public().count(), "hidden card"),
            if_any(public().map(secret_lines).sum(), "secret line"),
            if_any(monsters.count(), "identity"),
            if_any(start.clues.len(), "clue"),
        ];
        self.row("behind the screen", behind);
    }
}
