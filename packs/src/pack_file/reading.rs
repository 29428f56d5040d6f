//! From a tree to a checked pack: its hours, rules, tasks, lore and prompts.

use super::prose::PackProse;
use super::tree::{HEAD, Node, Read};
use super::{Prepared, oracle, roads, roster, spoilers, starting, words};
use crate::limits;
use garou_play::language::dice::one_sum;
use garou_play::language::{choose_named, values};
use garou_rules::chance::ranges::Odds;
use garou_rules::model::{Hours, Named, Rule};
use garou_wording::words::bad_ranges;

use garou_rules::pack::{Lore, Pack, Task};

const SECTIONS: &[&str] = &[
    "words", "night", "rules", "tasks", "lore", "prompts", "loom", "twists", "problem", "sign",
    "clue",
];

pub fn prepared(tree: &Node) -> Read<Prepared> {
    let cards = roster::HEADINGS.map(|(heading, _)| heading);
    tree.section(&[HEAD, SECTIONS, &cards].concat())?;

    let mut pack = Pack { format: tree.source.format.get(), ..Pack::default() };
    pack.oracle_lists = oracle::lists();
    // The words come first, since every other text may use them.
    if let Some(section) = tree.get("words") {
        pack.words = words::read(section)?;
    }
    read_head(&mut pack, tree)?;
    if let Some(night) = tree.get("night") {
        pack.night = Some(hours(night)?);
        if let Some(walk) = night.get("walk") {
            pack.neighbour_minutes = Some(roads::minutes(walk, &walk.name()?)?);
        }
    }
    if let Some(rules) = tree.get("rules") {
        read_rules(&mut pack, rules)?;
    }
    if let Some(tasks) = tree.get("tasks") {
        for (key, node) in entries(tasks)?.filter(|(_, node)| !node.is_removed()) {
            pack.tasks.insert(typable(key, node)?, task(&pack, node)?);
        }
    }
    if let Some(prompts) = tree.get("prompts") {
        read_prompts(&mut pack, prompts)?;
    }
    if let Some(section) = tree.get("lore") {
        pack.lore = lore(&pack, section)?;
    }
    if let Some(loom) = tree.get("loom") {
        pack.loom = oracle::loom(loom)?;
    }
    if let Some(twists) = tree.get("twists") {
        pack.twists = oracle::twists(&pack, twists)?;
    }

    let mut notes = Vec::new();
    let start = starting::read(&pack, tree, &mut notes)?;
    notes.extend(spoilers::named_in_public(&pack, &start));
    notes.extend(borrowed_lore(tree));
    notes.extend(words::hidden_verb(&pack.words));
    Ok(Prepared { pack, start, notes })
}

/// A pack's name and what it is about are never inherited.
fn read_head(pack: &mut Pack, tree: &Node) -> Read<()> {
    let own = |key| tree.get(key).filter(|node| node.source.depth == 0);
    pack.name = own("name").map_or(Ok("untitled".into()), Node::name)?;
    pack.about = pack.prose_or_none(own("about"))?;
    pack.credit = pack.prose_or_none(tree.get("credit"))?;
    pack.licence = pack.prose_or_none(tree.get("licence"))?;
    pack.traits = tree.get("traits").map_or(Ok(0), traits)?;
    Ok(())
}

fn read_rules(pack: &mut Pack, section: &Node) -> Read<()> {
    let switches = entries(section)?;
    section.section(Rule::NAMES)?;
    for (key, node) in switches {
        if let Some(rule) = Rule::ALL.iter().find(|rule| rule.name() == key) {
            pack.rules.insert(*rule, node.flag()?);
        }
    }
    Ok(())
}

fn read_prompts(pack: &mut Pack, section: &Node) -> Read<()> {
    for (key, node) in entries(section)? {
        let ideas = pack.lines(section, key)?;
        // In format 1, a prompt that starts with numbers is only words.
        if node.source.format.get() > 1
            && let Err(flaw) = Odds::of(ideas.iter().map(String::as_str), one_sum)
        {
            return Err(node.flaw(bad_ranges(flaw).text()));
        }
        if !ideas.is_empty() {
            pack.prompts.insert(typable(key, node)?, ideas);
        }
    }
    Ok(())
}

fn lore(pack: &Pack, section: &Node) -> Read<Lore> {
    section.section(&["standard", "straight", "confound", "start"])?;
    Ok(Lore {
        standard: pack.lines(section, "standard")?,
        straight: pack.lines(section, "straight")?,
        confound: pack.lines(section, "confound")?,
    })
}

/// A section's entries, if there are not too many.
fn entries(section: &Node) -> Read<impl Iterator<Item = (&str, &Node)>> {
    let most = limits::LIST_ITEMS;
    if let Some((_, extra)) = section.entries()?.nth(most) {
        let key = &section.key;
        return Err(extra.flaw(format!("[{key}] may have at most {most} entries. Remove some.")));
    }
    section.entries()
}

/// A task's or a list's key, which players type.
fn typable(key: &str, node: &Node) -> Read<String> {
    let most = limits::PACK_WORD_CHARS;
    if !words::is_plain(key) || key.chars().count() > most {
        return Err(node.flaw(format!(
            "players type this name, so make it of letters, digits and hyphens, {most} at most."
        )));
    }
    Ok(key.to_owned())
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
    let nightfall = section.require("nightfall", "\"20:00\"")?;
    let dawn = section.require("dawn", "\"06:00\"")?;
    let hours = Hours { nightfall: time(nightfall)?, dawn: time(dawn)? };
    if hours.nightfall == hours.dawn {
        let own = if nightfall.source.depth < dawn.source.depth { nightfall } else { dawn };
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
    let band = |node: &Node| node.or_flaw(choose_named(&node.name()?, "a band"));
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
