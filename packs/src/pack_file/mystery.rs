//! What a pack says for a hard night: where PCs start, who is willing, its signs and its clues.

use super::prose::PackProse;
use super::roster::{Roster, public_card};
use super::tree::{Node, Read, suggestion};
use garou_play::language::values;
use garou_rules::model::{Kind, Named, ProblemId, Time};
use garou_rules::names::fold;
use garou_rules::pack::start::{Index, Start, StartingClue, Subject, index_of, stand_in};
use garou_wording::words::excerpt;

struct Sign {
    name: String,
    /// Those of whom it is true.
    people: Vec<Index>,
}

/// `nodes` are the cards' own.
pub fn add_to(start: &mut Start, roster: &Roster, tree: &Node, nodes: &[&Node]) -> Read<()> {
    if let Some(place) = tree.get("night").and_then(|night| night.get("start")) {
        start.ground.start = Some(public_card(roster, &start.cards, place, &[Kind::Place])?);
    }
    for (card, node) in nodes.iter().enumerate() {
        add_to_the_ground(start, roster, card, node)?;
        if let Some(is) = node.get("is") {
            start.cards[card].is = Some(identity(start, roster, card, is)?);
        }
    }

    let signs = signs(roster, start, tree)?;
    for node in tree.items("clue")? {
        let clue = clue(roster, start, &signs, node)?;
        start.clues.push(clue);
    }
    Ok(())
}

/// Where somebody lives, and whether they are willing to help.
fn add_to_the_ground(start: &mut Start, roster: &Roster, card: Index, node: &Node) -> Read<()> {
    let is_willing = node.is_on("willing")?;
    if start.cards[card].hidden
        && let Some(key) = node.get("home").or(node.get("willing"))
    {
        return Err(key.flaw("players can read this, and the card is hidden. Leave it out."));
    }
    if let Some(home) = node.get("home") {
        let home = public_card(roster, &start.cards, home, &[Kind::Place])?;
        start.ground.homes.extend([(stand_in(card), home)]);
    }
    if is_willing {
        start.ground.willing.extend([stand_in(card)]);
    }
    Ok(())
}

fn identity(start: &Start, roster: &Roster, monster: Index, is: &Node) -> Read<Index> {
    let person = roster.named_by(is, Kind::PEOPLE)?;
    let is_taken = start.cards.iter().any(|card| card.is == Some(person));
    if is_taken || !start.cards[monster].one_of.contains(&person) {
        return Err(is.flaw("name somebody in its one-of list, whom no other monster is."));
    }
    Ok(person)
}

fn people(roster: &Roster, start: &Start, node: &Node, key: &str) -> Read<Vec<Index>> {
    let person = |item| public_card(roster, &start.cards, item, Kind::PEOPLE).map(index_of);
    node.items(key)?.iter().map(person).collect()
}

fn signs(roster: &Roster, start: &Start, tree: &Node) -> Read<Vec<Sign>> {
    let mut signs = Vec::<Sign>::new();
    for node in tree.items("sign")? {
        let named = node.section(&["name", "people"])?.require("name", "\"Walks with a limp\"")?;
        let name = named.name()?;
        if signs.iter().any(|other| fold(&other.name) == fold(&name)) {
            return Err(
                named.flaw(format!("two signs are called {name}. Rename one, or join them."))
            );
        }
        signs.push(Sign { name, people: people(roster, start, node, "people")? });
    }
    Ok(signs)
}

/// Which of the names that stand under a heading a node has.
fn position<'a>(
    node: &Node,
    heading: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Read<usize> {
    let typed = node.name()?;
    names.clone().position(|name| fold(name) == fold(&typed)).ok_or_else(|| {
        let remedy = suggestion(&typed, names).unwrap_or(format!(" Add it under [[{heading}]]."));
        node.flaw(format!("no {heading} is called \"{}\".{remedy}", excerpt(&typed)))
    })
}

fn problem(start: &Start, node: &Node) -> Read<ProblemId> {
    let index = position(node, "problem", start.problems.iter().map(|problem| &*problem.name))?;
    Ok(ProblemId(index as u32 + 1))
}

fn time(node: &Node) -> Read<Time> {
    values::clock_time(&node.name()?).ok_or_else(|| node.flaw("write the time like 21:30."))
}

fn clue(roster: &Roster, start: &Start, signs: &[Sign], node: &Node) -> Read<StartingClue> {
    node.section(&["on", "met", "from", "text", "sign", "monster", "otherwise", "clears"])?;
    let on = node.require("on", "\"The Mill\"")?;
    let sign = match node.get("sign") {
        Some(named) => Some(&signs[position(named, "sign", signs.iter().map(|sign| &*sign.name))?]),
        None => None,
    };
    Ok(StartingClue {
        subject: subject(roster, start, sign, node)?,
        on: roster.named_by(on, Kind::ALL)?,
        met_at: node.get("met").map(|met| problem(start, met)).transpose()?,
        from: node.get("from").map(time).transpose()?,
        text: roster.pack.prose(node.require("text", "\"what is found\"")?)?,
        sign: sign.map(|sign| (sign.name.clone(), sign.people.clone())),
    })
}

/// What a clue says of its sign.
fn subject(roster: &Roster, start: &Start, sign: Option<&Sign>, clue: &Node) -> Read<Subject> {
    let cleared = people(roster, start, clue, "clears")?;
    match (clue.get("monster"), clue.get("clears"), sign) {
        (None, None, _) => Ok(Subject::Everybody),
        (Some(key), _, None) | (_, Some(key), None) => {
            Err(key.flaw("this speaks of a sign. Add sign = \"…\" to the clue."))
        }
        (Some(_), Some(key), _) => Err(key
            .flaw("a clue speaks of a monster or of people, and not of both. Make it two clues.")),
        (None, Some(key), Some(sign)) => {
            if cleared.iter().any(|person| sign.people.contains(person)) {
                return Err(key.flaw(
                    "the sign is true of somebody whom this clears. Take them out of one list.",
                ));
            }
            Ok(Subject::Clears(cleared))
        }
        (Some(named), None, Some(_)) => {
            let monster = roster.named_by(named, &[Kind::Wolf])?;
            let is_never_drawn = start.cards[monster].is.is_some();
            let otherwise = if is_never_drawn && clue.get("otherwise").is_none() {
                clue.require("text", "\"what is found\"")?
            } else {
                clue.require("otherwise", "\"what is found when the sign is not true of it\"")?
            };
            Ok(Subject::Monster(monster, roster.pack.prose(otherwise)?))
        }
    }
}
