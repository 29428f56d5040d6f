//! From a tree to a checked pack: its words, hours, rules, tasks, lore and prompts.

use super::tree::{Node, Read};
use super::{Prepared, oracle, starting};
use crate::limits;
use easy_ext::ext;
use garou_play::language::dice::one_sum;
use garou_play::language::{choose_named, values};
use garou_play::verbs::{ADDED_LATER, CATALOGUE};
use garou_play::words::{PackWords, bad_ranges};
use garou_rules::chance::ranges::Odds;
use garou_rules::model::{Hours, Kind, Named, Rule};
use garou_rules::names::fold;
use garou_rules::pack::{Lore, Pack, Task, Words};

/// The keys that stand above the first heading.
pub const HEAD: &[&str] =
    &["format", "extends", "name", "about", "credit", "licence", "traits", "opening", "briefing"];
const SECTIONS: &[&str] = &[
    "words", "night", "rules", "tasks", "lore", "prompts", "loom", "twists", "problem", "sign",
    "clue",
];

/// The keys of each kind's word, for one card and for several.
const KIND_WORDS: [(Kind, &str, &str); 8] = [
    (Kind::Pc, "pc", "pcs"),
    (Kind::Npc, "npc", "npcs"),
    (Kind::Family, "family", "families"),
    (Kind::Place, "place", "places"),
    (Kind::Thing, "thing", "things"),
    (Kind::Thread, "thread", "threads"),
    (Kind::Scene, "scene", "scenes"),
    (Kind::Lore, "lore-card", "lore-cards"),
];

pub fn prepared(tree: &Node) -> Read<Prepared> {
    let cards = starting::HEADINGS.map(|(heading, _)| heading);
    tree.section(&[HEAD, SECTIONS, &cards].concat())?;
    let mut pack = Pack { format: tree.source.format.get(), ..Pack::default() };
    if let Some(section) = tree.get("words") {
        pack.words = words(section)?;
    }
    let own = |key| tree.get(key).filter(|node| node.source.depth == 0);
    pack.name = own("name").map_or(Ok("untitled".into()), |name| name.text(limits::NAME_CHARS))?;
    pack.about = pack.prose_or_none(own("about"))?;
    pack.credit = pack.prose_or_none(tree.get("credit"))?;
    pack.licence = pack.prose_or_none(tree.get("licence"))?;
    pack.traits = tree.get("traits").map_or(Ok(0), traits)?;
    pack.night = tree.get("night").map(hours).transpose()?;
    pack.neighbour_minutes = tree
        .get("night")
        .and_then(|night| night.get("walk"))
        .map(|node| super::causes::minutes(node, &node.text(limits::NAME_CHARS)?))
        .transpose()?;
    for (key, node) in entries(tree, "rules")? {
        tree.require("rules", "")?.section(Rule::NAMES)?;
        let rule = Rule::ALL.iter().copied().find(|rule| rule.name() == key);
        pack.rules.extend(rule.zip(Some(node.flag()?)));
    }
    for (key, node) in entries(tree, "tasks")?.filter(|(_, node)| !node.is_removed()) {
        pack.tasks.insert(typable(key, node)?, task(&pack, node)?);
    }
    for (key, node) in entries(tree, "prompts")? {
        let ideas = pack.lines(tree.require("prompts", "")?, key)?;
        if let (Err(flaw), 2..) =
            (Odds::of(ideas.iter().map(String::as_str), one_sum), node.source.format.get())
        {
            return Err(node.flaw(bad_ranges(flaw)));
        }
        if !ideas.is_empty() {
            pack.prompts.insert(typable(key, node)?, ideas);
        }
    }
    if let Some(lore) = tree.get("lore") {
        lore.section(&["standard", "straight", "confound", "start"])?;
        pack.lore = Lore {
            standard: pack.lines(lore, "standard")?,
            straight: pack.lines(lore, "straight")?,
            confound: pack.lines(lore, "confound")?,
        };
    }
    if let Some(loom) = tree.get("loom") {
        pack.loom = oracle::loom(loom)?;
    }
    if let Some(twists) = tree.get("twists") {
        pack.twists = oracle::twists(&pack, twists)?;
    }
    let (start, mut notes) = starting::read(&pack, tree)?;
    notes.extend(starting::named_in_public(&pack, &start));
    notes.extend(borrowed_lore(tree));
    Ok(Prepared { pack, start, notes })
}

#[ext(PackProse)]
pub impl Pack {
    /// A text, with the pack's words put in for `{monster}` and the like.
    fn prose(&self, node: &Node) -> Read<String> {
        let value = super::tree::Value::Text(self.reword(&node.text(limits::TEXT_CHARS)?));
        Node { value, ..node.clone() }.text(limits::TEXT_CHARS)
    }

    fn prose_or_none(&self, node: Option<&Node>) -> Read<String> {
        node.map_or(Ok(String::new()), |node| self.prose(node))
    }

    fn lines(&self, section: &Node, key: &str) -> Read<Vec<String>> {
        section.items(key)?.iter().map(|item| self.prose(item)).collect()
    }
}

fn entries<'a>(tree: &'a Node, key: &str) -> Read<impl Iterator<Item = (&'a str, &'a Node)>> {
    let entries: Vec<_> =
        tree.get(key).map(Node::entries).transpose()?.into_iter().flatten().collect();
    match entries.get(limits::LIST_ITEMS) {
        Some((_, node)) => Err(node.flaw(format!(
            "[{key}] may have at most {} entries. Remove some.",
            limits::LIST_ITEMS
        ))),
        None => Ok(entries.into_iter()),
    }
}

/// A task's or a list's key, which players type.
fn typable(key: &str, node: &Node) -> Read<String> {
    let is_plain = key.chars().all(|c| !c.is_ascii_punctuation() || c == '-' || c == '\'');
    match is_plain && !fold(key).is_empty() && key.chars().count() <= limits::PACK_WORD_CHARS {
        true => Ok(key.to_owned()),
        false => Err(node.flaw(format!(
            "players type this name, so make it of letters, digits and hyphens, {} at most.",
            limits::PACK_WORD_CHARS
        ))),
    }
}

fn word(node: &Node) -> Read<String> {
    let word = node.text(limits::PACK_WORD_CHARS)?;
    match word.contains(|c: char| c.is_ascii_punctuation() && !"-'".contains(c))
        || fold(&word).is_empty()
    {
        true => Err(node.flaw(
            "this goes into sentences and typed lines. Write a word or two, with no punctuation.",
        )),
        false => Ok(word),
    }
}

fn words(section: &Node) -> Read<Words> {
    let keys = KIND_WORDS.iter().flat_map(|(_, one, several)| [*one, *several]);
    section
        .section(&["monster", "monsters", "verb"].into_iter().chain(keys).collect::<Vec<_>>())?;
    // What an extended pack said of its own word does not hold for a new one.
    let beside = |one: &str, key: &str| {
        let depth = section.get(one).map_or(usize::MAX, |one| one.source.depth);
        section.get(key).filter(|node| node.source.depth <= depth)
    };
    let pair = |one: &str, several: &str| -> Read<(Option<String>, Option<String>)> {
        let singular = section.get(one).map(word).transpose()?;
        let given = beside(one, several).map(word).transpose()?;
        Ok((singular.clone(), given.or(singular.as_deref().map(plural))))
    };
    let mut words = Words::default();
    for (kind, one, several) in KIND_WORDS {
        let (one, several) = pair(one, several)?;
        words.one.extend(one.map(|word| (kind, word)));
        words.several.extend(several.map(|word| (kind, word)));
    }
    let (monster, monsters) = pair("monster", "monsters")?;
    words.monsters = monsters.unwrap_or(words.monsters);
    if let Some(monster) = monster {
        let last = monster.rsplit([' ', '-']).next().unwrap_or_default().to_lowercase();
        words.wolf = if unfit_verb(&last).is_none() { last } else { "monster".into() };
        words.monster = monster;
    }
    if let Some(node) = beside("monster", "verb") {
        words.wolf = word(node)?.to_lowercase();
        if let Some(why) = unfit_verb(&words.wolf) {
            return Err(node.flaw(format!("{why} Choose another, such as \"beast\".")));
        }
    }
    Ok(words)
}

pub fn plural(word: &str) -> String {
    // A short word in capitals is taken for initials, as in "PCs".
    if word.len() > 3 && word.chars().all(|letter| letter.is_ascii_uppercase()) {
        return plural(&word.to_lowercase()).to_uppercase();
    }
    let is_after_consonant = |stem: &&str| !stem.ends_with(['a', 'e', 'o', 'u']);
    match word.strip_suffix('y').filter(is_after_consonant) {
        Some(stem) => format!("{stem}ies"),
        None if word.ends_with("wolf") => format!("{}ves", word.trim_end_matches('f')),
        None if ["s", "x", "ch", "sh"].iter().any(|end| word.ends_with(end)) => format!("{word}es"),
        None => format!("{word}s"),
    }
}

/// Why a word cannot be the verb that makes a monster's card.
fn unfit_verb(word: &str) -> Option<String> {
    let folded = fold(word);
    if folded.is_empty() || !folded.chars().all(char::is_alphabetic) {
        return Some("a verb is one word, of letters only.".into());
    }
    let mut others = CATALOGUE.verbs().filter(|verb| !verb.is_named_by_packs());
    let taken = others.find(|verb| verb.name == folded || verb.aliases.contains(&folded.as_str()));
    let taken = taken.filter(|_| !ADDED_LATER.contains(&folded.as_str()));
    taken.map(|verb| format!("\"{word}\" is taken by the verb \"{}\".", verb.name))
}

fn traits(node: &Node) -> Read<usize> {
    let count = node.text(limits::NAME_CHARS).ok().and_then(|text| text.parse().ok());
    count.filter(|count| *count <= limits::PACK_TRAITS).ok_or_else(|| {
        node.flaw(format!(
            "\"traits\" is how many a PC has. Write a number up to {}, or 0 for any number.",
            limits::PACK_TRAITS
        ))
    })
}

fn hours(section: &Node) -> Read<Hours> {
    section.section(&["nightfall", "dawn", "walk", "start"])?;
    let time = |node: &Node| {
        let typed = node.text(limits::NAME_CHARS)?;
        values::clock_time(&typed)
            .ok_or_else(|| node.flaw(format!("\"{typed}\" is not a time; write it like 21:30.")))
    };
    let ends = [section.require("nightfall", "\"20:00\"")?, section.require("dawn", "\"06:00\"")?];
    let hours = Hours { nightfall: time(ends[0])?, dawn: time(ends[1])? };
    if hours.nightfall == hours.dawn {
        let own = if ends[0].source.depth < ends[1].source.depth { ends[0] } else { ends[1] };
        return Err(
            own.flaw("nightfall and dawn are the same time, which leaves no night. Move one.")
        );
    }
    Ok(hours)
}

fn task(pack: &Pack, section: &Node) -> Read<Task> {
    let keys = [
        "name",
        "prepared",
        "well-prepared",
        "terrible",
        "bad",
        "acceptable",
        "good",
        "hurts",
        "kills",
        "slays",
    ];
    section.section(&keys)?;
    let band = |node: &Node| {
        choose_named(&node.text(limits::NAME_CHARS)?, "a band")
            .map_err(|refusal| node.flaw(refusal.text()))
    };
    let bands = |key| section.items(key)?.iter().map(band).collect::<Read<Vec<_>>>();
    let text = |key| pack.prose(section.require(key, "\"a few words\"")?);
    Ok(Task {
        name: text("name")?,
        prepared: text("prepared")?,
        well_prepared: text("well-prepared")?,
        terrible: text("terrible")?,
        bad: text("bad")?,
        acceptable: text("acceptable")?,
        good: text("good")?,
        hurts: bands("hurts")?,
        kills: bands("kills")?,
        slays: bands("slays")?,
    })
}

/// A new monster with the old one's lore is allowed, but seldom meant.
fn borrowed_lore(tree: &Node) -> Option<String> {
    let monster = tree.get("words")?.get("monster")?;
    (tree.get("lore")?.get("standard")?.source.depth > monster.source.depth)
        .then(|| "The standard lore was written for another monster. Set \"standard\" under [lore], or play with \"lore straight\".".into())
}
