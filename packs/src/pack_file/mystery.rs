//! What a pack says for a hard night: where PCs start, who is willing, its signs and its clues.

use super::causes::public_card;
use super::starting::Roster;
use super::tree::{Node, Read, suggestion};
use crate::limits;
use crate::pack_file::reading::PackProse;
use garou_play::language::values;
use garou_play::words::excerpt;
use garou_rules::model::{Kind, Named, ProblemId};
use garou_rules::names::fold;
use garou_rules::pack::start::{Index, Start, StartingClue, Subject, index_of, stand_in};

type Sign = (String, Vec<Index>);

fn people(roster: &Roster, start: &Start, node: &Node, key: &str) -> Read<Vec<Index>> {
    node.items(key)?
        .iter()
        .map(|one| public_card(roster, &start.cards, one, Kind::PEOPLE).map(index_of))
        .collect()
}

fn clue(roster: &Roster, start: &Start, signs: &[Sign], node: &Node) -> Read<StartingClue> {
    node.section(&["on", "met", "from", "text", "sign", "monster", "otherwise", "clears"])?;
    let pack = roster.pack;
    let called = |node: &Node| node.text(limits::NAME_CHARS);
    let among = |node: &Node, what: &str, names: Vec<&str>| {
        let typed = called(node)?;
        names.iter().position(|name| fold(name) == fold(&typed)).ok_or_else(|| {
            let mend = suggestion(&typed, names.iter().copied())
                .unwrap_or(format!(" Add it under [[{what}]]."));
            node.flaw(format!("no {what} is called \"{}\".{mend}", excerpt(&typed)))
        })
    };
    let on = node.require("on", "\"The Mill\"")?;
    let met = node
        .get("met")
        .map(|met| among(met, "problem", start.problems.iter().map(|one| &*one.name).collect()));
    let sign = node
        .get("sign")
        .map(|sign| among(sign, "sign", signs.iter().map(|(name, _)| &**name).collect()));
    let sign = sign.transpose()?.map(|index| signs[index].clone());
    let time = |from: &Node| {
        values::clock_time(&called(from)?).ok_or_else(|| from.flaw("write the time like 21:30."))
    };
    let cleared = people(roster, start, node, "clears")?;
    let subject = match (node.get("monster"), node.get("clears"), &sign) {
        (None, None, _) => Subject::Everybody,
        (Some(key), _, None) | (_, Some(key), None) => {
            return Err(key.flaw("this speaks of a sign. Add sign = \"…\" to the clue."));
        }
        (Some(_), Some(key), _) => {
            return Err(key.flaw(
                "a clue speaks of a monster or of people, and not of both. Make it two clues.",
            ));
        }
        (None, Some(key), Some((_, fitting)))
            if cleared.iter().any(|one| fitting.contains(one)) =>
        {
            return Err(key.flaw(
                "the sign is true of somebody whom this clears. Take them out of one list.",
            ));
        }
        (None, Some(_), _) => Subject::Clears(cleared),
        (Some(named), None, Some(_)) => {
            let monster = roster.named(named, &called(named)?, &[Kind::Wolf])?;
            let otherwise = match (node.get("otherwise"), start.cards[monster].is) {
                (None, Some(_)) => node.require("text", "\"what is found\"")?,
                _ => {
                    node.require("otherwise", "\"what is found when the sign is not true of it\"")?
                }
            };
            Subject::Monster(monster, pack.prose(otherwise)?)
        }
    };
    Ok(StartingClue {
        on: roster.named(on, &called(on)?, Kind::ALL)?,
        met_at: met.transpose()?.map(|index| ProblemId(index as u32 + 1)),
        from: node.get("from").map(time).transpose()?,
        text: pack.prose(node.require("text", "\"what is found\"")?)?,
        sign,
        subject,
    })
}

/// `nodes` are the cards' own.
pub(super) fn add_to(start: &mut Start, roster: &Roster, tree: &Node, nodes: &[&Node]) -> Read<()> {
    let first = tree.get("night").and_then(|night| night.get("start"));
    start.ground.start =
        first.map(|node| public_card(roster, &start.cards, node, &[Kind::Place])).transpose()?;
    for (index, node) in nodes.iter().enumerate() {
        let is_willing = node.get("willing").map_or(Ok(false), Node::flag)?;
        if let Some(key) =
            node.get("home").or(node.get("willing")).filter(|_| start.cards[index].hidden)
        {
            return Err(key.flaw("players can read this, and the card is hidden. Leave it out."));
        }
        let home = node
            .get("home")
            .map(|home| public_card(roster, &start.cards, home, &[Kind::Place]))
            .transpose()?;
        start.ground.homes.extend(home.map(|home| (stand_in(index), home)));
        start.ground.willing.extend(is_willing.then_some(stand_in(index)));
        if let Some(is) = node.get("is") {
            let person = roster.named(is, &is.text(limits::NAME_CHARS)?, Kind::PEOPLE)?;
            if !start.cards[index].one_of.contains(&person)
                || start.cards.iter().any(|card| card.is == Some(person))
            {
                return Err(is.flaw("name somebody in its one-of list, whom no other monster is."));
            }
            start.cards[index].is = Some(person);
        }
    }
    let mut signs: Vec<Sign> = Vec::new();
    for node in tree.items("sign")? {
        let named = node.section(&["name", "people"])?.require("name", "\"Walks with a limp\"")?;
        let name = named.text(limits::NAME_CHARS)?;
        if signs.iter().any(|(other, _)| fold(other) == fold(&name)) {
            return Err(
                named.flaw(format!("two signs are called {name}. Rename one, or join them."))
            );
        }
        signs.push((name, people(roster, start, node, "people")?));
    }
    start.clues = tree
        .items("clue")?
        .iter()
        .map(|node| clue(roster, start, &signs, node))
        .collect::<Read<_>>()?;
    Ok(())
}
