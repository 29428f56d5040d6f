//! One starting card, from its section of a pack.

use super::prose::PackProse;
use super::roster::{Listed, Roster, other_card};
use super::tree::{Node, Read, suggestion};
use crate::limits;
use garou_play::language::dice::one_sum;
use garou_play::language::{choose, parse, values};
use garou_play::view::picture;
use garou_rules::chance::ranges::Odds;
use garou_rules::model::{Causes, Direction, Kind, List};
use garou_rules::names::{bare_words, fold};
use garou_rules::pack::start::{Index, StartingCard, StartingLine, StartingLink};
use garou_rules::queries::LORE_CARD;
use garou_wording::words::bad_ranges;
use std::collections::BTreeSet;

/// The keys of a card that are for one audience.
struct Side {
    facts: &'static str,
    events: &'static str,
    links: &'static str,
    counters: &'static str,
    is_secret: bool,
}

const SIDES: [Side; 2] = [
    Side {
        facts: "facts",
        events: "happens",
        links: "links",
        counters: "counters",
        is_secret: false,
    },
    Side {
        facts: "secrets",
        events: "secretly-happens",
        links: "secret-links",
        counters: "secret-counters",
        is_secret: true,
    },
];

fn fact(text: String, secret: bool) -> StartingLine {
    StartingLine { text, secret, happens: None, causes: Causes::default() }
}

/// A card's lines as a list to draw from, if their odds make sense.
fn list(node: &Node, lines: &[StartingLine]) -> Read<List> {
    let kinds = [("table", false), ("deck", true)];
    let is_deck = node.or_flaw(choose(&node.name()?, "a kind of list", &kinds))?;
    let items = lines.iter().map(|line| &*line.text);
    Odds::of(items, one_sum).map_err(|flaw| node.flaw(bad_ranges(flaw).text()))?;
    Ok(List { is_deck, ..List::default() })
}

impl Roster<'_> {
    pub fn card(&self, index: Index, node: &Node) -> Read<StartingCard> {
        let pack = self.pack;
        let Listed { kind, name } = &self.cards[index];
        let mut card = StartingCard::blank(*kind, name.clone(), node.is_on("hidden")?);
        if let Some(words) = node.get("picture") {
            card.picture = words.or_flaw(picture::choice(*kind, &words.name()?))?;
        }

        for side in &SIDES {
            let facts = pack.lines(node, side.facts)?;
            card.lines.extend(facts.into_iter().map(|text| fact(text, side.is_secret)));
            for item in node.items(side.events)? {
                card.lines.push(self.possibility(item, side.is_secret)?);
            }
            for item in node.items(side.links)? {
                card.links.push(self.link(index, item, side.is_secret)?);
            }
        }

        if let Some(at) = node.get("at") {
            let holders = [Kind::Place, Kind::Npc, Kind::Pc, Kind::Family, Kind::Wolf];
            let kinds: &[Kind] = if *kind == Kind::Thing { &holders } else { &[Kind::Place] };
            card.at = Some(self.named_by(at, kinds)?);
        }
        card.lies = node.get("lies").map(|lies| self.bearing(index, lies)).transpose()?;
        for item in node.items("one-of")? {
            card.one_of.push(self.named_by(item, &[Kind::Npc, Kind::Pc])?);
        }

        card.traits = self.traits(node)?;
        for side in &SIDES {
            for item in node.items(side.counters)? {
                let count = values::counter(&item.name()?)
                    .ok_or_else(|| item.flaw("write it like \"hp 5\" or \"hp 3/5\"."))?;
                card.counters.push((count, side.is_secret));
            }
        }
        card.list = node.get("list").map(|node| list(node, &card.lines)).transpose()?;

        card.tells = pack.lines(node, "tells")?;
        card.if_drawn = pack.lines(node, "if-drawn")?;
        card.if_not_drawn = pack.lines(node, "if-not-drawn")?;
        Ok(card)
    }

    /// `north-east of The Mill`.
    fn bearing(&self, own: Index, node: &Node) -> Read<(Direction, Index)> {
        let text = node.text(limits::TITLE_CHARS)?;
        let (direction, place) = values::bearing(&text).ok_or_else(|| {
            node.flaw("write it like \"north-east of The Mill\", with one of the eight directions.")
        })?;
        let place = self.named(node, place, &[Kind::Place])?;
        Ok((direction, other_card(node, own, place)?))
    }
    fn traits(&self, card: &Node) -> Read<Vec<String>> {
        let traits = card.items("traits")?.iter().map(Node::name);
        let traits = traits.collect::<Read<Vec<_>>>()?;
        let wanted = self.pack.traits;
        let different = traits.iter().map(|name| fold(name)).collect::<BTreeSet<_>>().len();
        match card.get("traits") {
            Some(node) if different < traits.len() => {
                Err(node.flaw("a trait is there twice. Make each one different."))
            }
            Some(node) if wanted > 0 && different != wanted => Err(node.flaw(format!(
                "a PC has {wanted} traits, and this is {different}. Put each in its own quotes."
            ))),
            _ => Ok(traits),
        }
    }

    /// `22:00: rings the bell`, or `22:00 at The Church: rings the bell`.
    fn possibility(&self, node: &Node, secret: bool) -> Read<StartingLine> {
        let misshapen = || {
            node.flaw("write it like \"22:00: rings the bell\" or \"22:00 at The Church: rings the bell\".")
        };
        let whole = self.pack.prose(node)?;
        let (head, text) = whole.split_at(parse::colon(&whole).ok_or_else(misshapen)?);
        let (time, place) = match head.to_ascii_lowercase().find(" at ") {
            Some(at) => (&head[..at], Some(self.named(node, &head[at + 4..], &[Kind::Place])?)),
            None => (head, None),
        };
        let text = text[1..].trim().to_owned();
        if text.is_empty() {
            return Err(misshapen());
        }
        let time = values::clock_time(time).ok_or_else(misshapen)?;
        Ok(StartingLine { text, secret, happens: Some((time, place)), causes: Causes::default() })
    }

    /// `sister of Father Hugo`: the longest ending that names a card is the card.
    fn link(&self, own: Index, node: &Node, secret: bool) -> Read<StartingLink> {
        let text = node.text(limits::TITLE_CHARS)?;
        let starts = || std::iter::once(0).chain(text.match_indices(' ').map(|(at, _)| at + 1));
        let found = starts().find_map(|at| Some((at, self.index_of(&text[at..])?)));
        let (at, to) = found.ok_or_else(|| {
            let names = || self.cards.iter().map(|card| card.name.as_str());
            let remedy = starts().find_map(|at| suggestion(&text[at..], names()));
            node.flaw(format!(
                "a link ends in a card's full name, as in \"sister of Father Hugo\", and this does not.{}",
                remedy.unwrap_or_default()
            ))
        })?;
        let how = text[..at].trim_end().to_owned();
        Ok(StartingLink { how, to: other_card(node, own, to)?, secret })
    }

    /// The card that `lore standard` would make.
    pub fn lore(&self, node: &Node) -> Read<StartingCard> {
        let lore = &self.pack.lore;
        let points = match bare_words(&node.text(limits::NAME_CHARS)?).as_str() {
            "standard" => &lore.standard,
            "straight" => &lore.straight,
            "confound" => &lore.confound,
            _ => return Err(node.flaw("write \"standard\", \"straight\" or \"confound\".")),
        };
        if points.is_empty() || self.index_of(LORE_CARD).is_some() {
            return Err(node.flaw("this makes the card named Lore from that list. Fill the list, and call no other card Lore."));
        }
        let lines = points.iter().map(|text| fact(text.clone(), true)).collect();
        Ok(StartingCard { lines, ..StartingCard::blank(Kind::Lore, LORE_CARD.into(), true) })
    }
}
