//! A pack's prepared problems.

use super::prose::PackProse;
use super::roster::{Roster, public_card};
use super::tree::{Node, Read};
use garou_play::language::{choose, values};
use garou_play::verbs::CATALOGUE;
use garou_rules::model::{CardId, Kind, Named, Preparation, Problem};
use garou_rules::names::fold;
use garou_rules::pack::Pack;
use garou_rules::pack::start::{Start, StartingCard};

const KEYS: &[&str] =
    &["name", "text", "task", "at", "against", "least", "most", "helped-by", "wins-over", "known"];

pub fn add_to(start: &mut Start, roster: &Roster, tree: &Node) -> Read<()> {
    for node in tree.items("problem")? {
        let problem = problem(roster, &start.cards, node)?;
        if roster.pack.night.is_none() {
            return Err(node.flaw(
                "a problem needs a night that loops. Add a [night] section, or extend loop-garou.",
            ));
        }
        let name = &problem.name;
        if start.problems.iter().any(|other| fold(&other.name) == fold(name)) {
            return Err(
                node.flaw(format!("two problems are called {name}. Rename one, or join them."))
            );
        }
        start.problems.push(problem);
    }
    Ok(())
}

fn problem(roster: &Roster, cards: &[StartingCard], section: &Node) -> Read<Problem> {
    section.section(KEYS)?;
    let named = section.require("name", "\"Hold the mill\"")?;
    let name = named.name()?;
    named.or_flaw(values::check_typed_name(&name, CATALOGUE))?;

    let card_in = |key, kinds| {
        section.get(key).map(|node| public_card(roster, cards, node, kinds)).transpose()
    };
    let cards_in = |key, kinds| -> Read<Vec<CardId>> {
        section.items(key)?.iter().map(|node| public_card(roster, cards, node, kinds)).collect()
    };
    let problem = Problem {
        name,
        task: task(roster.pack, section)?,
        text: roster.pack.prose_or_none(section.get("text"))?,
        at: card_in("at", &[Kind::Place])?,
        against: card_in("against", Kind::MORTALS)?,
        least: die(section, "least")?,
        most: die(section, "most")?,
        is_prepared: !section.is_on("known")?,
        helped_by: cards_in("helped-by", &[Kind::Thing])?,
        wins_over: cards_in("wins-over", &[Kind::Npc, Kind::Family])?,
        is_from_the_pack: true,
        ..Problem::default()
    };
    if !Preparation::ALL.iter().any(|die| problem.allows(*die)) {
        return Err(section.flaw("its least die is bigger than its most. Change one of them."));
    }
    Ok(problem)
}

/// The key of its task, or nothing.
fn task(pack: &Pack, section: &Node) -> Read<String> {
    let Some(node) = section.get("task") else { return Ok(String::new()) };
    let tasks = Vec::from_iter(pack.tasks.keys().map(|key| (key.as_str(), key)));
    node.or_flaw(choose(&node.name()?, "one of this pack's tasks", &tasks)).cloned()
}

fn die(section: &Node, key: &str) -> Read<Option<Preparation>> {
    let Some(node) = section.get(key) else { return Ok(None) };
    node.or_flaw(values::preparation(&node.name()?)).map(Some)
}
