//! The cards that a table starts with, checked so that laying them out cannot fail.

use super::tree::{Node, Read, suggestion};
use crate::error::Failure;
use crate::pack_file::reading::PackProse;
use crate::{Error, limits};
use garou_play::language::dice::one_sum;
use garou_play::language::{choose, parse, values};
use garou_play::words::{bad_ranges, excerpt, listed};
use garou_rules::chance::ranges::Odds;
use garou_rules::model::{Causes, Kind, List};
use garou_rules::names::{bare_words, fold};
use garou_rules::pack::Pack;
use garou_rules::pack::start::{Index, Start, StartingCard, StartingLine, StartingLink};
use garou_rules::queries::LORE_CARD;
use std::collections::{BTreeMap, BTreeSet};

pub const HEADINGS: [(&str, Kind); 8] = [
    ("place", Kind::Place),
    ("family", Kind::Family),
    ("npc", Kind::Npc),
    ("pc", Kind::Pc),
    ("thing", Kind::Thing),
    ("monster", Kind::Wolf),
    ("thread", Kind::Thread),
    ("lore-card", Kind::Lore),
];

fn keys(kind: Kind) -> Vec<&'static str> {
    let own: &[&str] = match kind {
        Kind::Pc => &["traits", "at"],
        Kind::Npc => &["hidden", "at", "if-drawn", "if-not-drawn", "home", "willing"],
        Kind::Wolf => &["hidden", "at", "one-of", "is", "tells"],
        Kind::Place => &["hidden", "lies", "roads"],
        Kind::Family | Kind::Thing => &["hidden", "at"],
        Kind::Lore => &["hidden", "list"],
        _ => &["hidden"],
    };
    let all = [
        "name",
        "facts",
        "secrets",
        "links",
        "secret-links",
        "happens",
        "secretly-happens",
        "counters",
        "secret-counters",
    ];
    [&all, own].concat()
}

/// Every card's name and kind, known before any of them points at another.
pub(super) struct Roster<'a> {
    pub pack: &'a Pack,
    pub cards: Vec<(Kind, String)>,
    by_name: BTreeMap<String, Index>,
}

/// With what its author may not have meant.
pub fn read(pack: &Pack, tree: &Node) -> Read<(Start, Vec<String>)> {
    let mut roster = Roster { pack, cards: Vec::new(), by_name: BTreeMap::new() };
    let mut nodes = Vec::new();
    let mut flaws = Vec::new();
    for (heading, kind) in HEADINGS {
        for node in tree.items(heading)? {
            if !node.is_table() {
                return Err(
                    node.flaw(format!("a card starts with the heading [[{heading}]], and has name = \"…\" on the next line."))
                );
            }
            // A card with a misspelt key still has a name, which others may use.
            flaws.extend(node.section(&keys(kind)).err());
            match roster.enter(node, kind) {
                Ok(()) => nodes.push(node),
                Err(flaw) if flaws.is_empty() || node.get("name").is_some() => flaws.push(flaw),
                Err(_) => {}
            }
        }
    }
    let mut cards: Vec<StartingCard> = Vec::new();
    for (index, node) in nodes.iter().copied().enumerate() {
        let checked = roster.card(index, node).and_then(|card| match node.get("one-of") {
            Some(one_of) => {
                check_draw(&card, &cards).map(|()| card).map_err(|why| one_of.flaw(why))
            }
            None => Ok(card),
        });
        checked.map_or_else(|flaw| flaws.push(flaw), |card| cards.push(card));
    }
    all_at_once(flaws)?;
    if let Some(start) = tree.get("lore").and_then(|lore| lore.get("start")) {
        cards.push(roster.lore(start)?);
    }
    let opening = pack.lines(tree, "opening")?;
    let briefing = pack.lines(tree, "briefing")?;
    let mut start = Start { opening, briefing, cards, ..Start::default() };
    let notes = super::causes::add_to(&mut start, &roster, tree, &nodes)?;
    super::mystery::add_to(&mut start, &roster, tree, &nodes)?;
    Ok((start, notes))
}

/// So that an author can mend every card in one go.
fn all_at_once(mut flaws: Vec<Error>) -> Read<()> {
    const MOST: usize = 30;
    match flaws.len() {
        0 => Ok(()),
        1 => Err(flaws.remove(0)),
        _ => Err(Failure::Unusable(
            Vec::from_iter(flaws.iter().take(MOST).map(Error::to_string)).join("\n").into(),
        )
        .error()),
    }
}

/// The rule of `deal`: whoever the earlier draws took, somebody is left.
fn check_draw(monster: &StartingCard, earlier: &[StartingCard]) -> Result<(), String> {
    let people: BTreeSet<&Index> = monster.one_of.iter().collect();
    let drawn = || earlier.iter().filter(|other| !other.one_of.is_empty());
    let sharing = drawn().filter(|other| other.one_of.iter().any(|one| people.contains(one)));
    let sharing = sharing.count();
    let most = limits::LIST_ITEMS;
    if people.len() < monster.one_of.len() {
        Err("somebody is in this list twice. Name each person once.".into())
    } else if people.len() > most || drawn().count() == most {
        Err(format!("a pack may draw {most} identities, each from {most} people. Remove some."))
    } else if sharing > 0 && people.len() <= sharing {
        Err(format!(
            "the monsters above this one could take all of these people. List at least {}, or move this one up.",
            sharing + 1
        ))
    } else {
        Ok(())
    }
}

impl Roster<'_> {
    fn enter(&mut self, card: &Node, kind: Kind) -> Read<()> {
        let node = card.require("name", "\"The Mill\"")?;
        let name = node.text(limits::NAME_CHARS)?;
        values::check_typable(&name).map_err(|refusal| node.flaw(refusal.text()))?;
        if self.cards.len() == limits::PACK_CARDS {
            let most = limits::PACK_CARDS;
            return Err(node.flaw(format!("a pack may have at most {most} cards. Remove some.")));
        }
        if self.by_name.insert(fold(&name), self.cards.len()).is_some() {
            return Err(
                node.flaw(format!("two cards are called {name}. Rename one, or join them."))
            );
        }
        let mut of_the_night = ["happens", "secretly-happens", "at", "lies", "roads"].iter();
        let needy = of_the_night.find_map(|key| card.get(key));
        let needy = needy.or((kind == Kind::Wolf).then_some(card));
        if let Some(needy) = needy.filter(|_| self.pack.night.is_none()) {
            return Err(needy.flaw(format!(
                "\"{}\" needs a night that loops. Add a [night] section, or extend loop-garou.",
                needy.key
            )));
        }
        self.cards.push((kind, name));
        Ok(())
    }

    pub fn named(&self, node: &Node, typed: &str, kinds: &[Kind]) -> Read<Index> {
        self.find(typed, kinds).map_err(|why| node.flaw(why))
    }

    pub fn find(&self, typed: &str, kinds: &[Kind]) -> Result<Index, String> {
        let fits = |kind: &Kind| kinds.contains(kind);
        let found = self.by_name.get(&fold(typed)).filter(|index| fits(&self.cards[**index].0));
        found.copied().ok_or_else(|| {
            let names = self.cards.iter().filter(|(kind, _)| fits(kind));
            let mend = suggestion(typed, names.map(|(_, name)| name.as_str()));
            let headings = HEADINGS.iter().filter(|(_, kind)| fits(kind));
            format!(
                "no {} is called \"{}\".{}",
                listed(headings.map(|(heading, _)| heading), "or"),
                excerpt(typed),
                mend.as_deref().unwrap_or(" Write its full name, or add its card.")
            )
        })
    }

    fn card(&self, index: Index, node: &Node) -> Read<StartingCard> {
        let pack = self.pack;
        let (kind, name) = self.cards[index].clone();
        let hidden = node.get("hidden").map_or(Ok(false), Node::flag)?;
        let mut card = StartingCard::blank(kind, name, hidden);
        let other = |item: &Node, found: Index| match found == index {
            true => Err(item.flaw("this names the card that it is written on. Name another.")),
            false => Ok(found),
        };
        for (facts, happens, links, secret) in [
            ("facts", "happens", "links", false),
            ("secrets", "secretly-happens", "secret-links", true),
        ] {
            let facts = pack.lines(node, facts)?.into_iter();
            card.lines.extend(facts.map(|text| StartingLine {
                text,
                secret,
                happens: None,
                causes: Causes::default(),
            }));
            for item in node.items(happens)? {
                card.lines.push(self.possibility(item, secret)?);
            }
            for item in node.items(links)? {
                let (how, to) = self.link(item)?;
                card.links.push(StartingLink { how, to: other(item, to)?, secret });
            }
        }
        if let Some(at) = node.get("at") {
            let holders = [Kind::Place, Kind::Npc, Kind::Pc, Kind::Family, Kind::Wolf];
            let kinds = if kind == Kind::Thing { &holders[..] } else { &holders[..1] };
            card.at = Some(self.named(at, &at.text(limits::NAME_CHARS)?, kinds)?);
        }
        if let Some(lies) = node.get("lies") {
            let text = lies.text(limits::TITLE_CHARS)?;
            let (direction, place) = values::bearing(&text).ok_or_else(|| {
                lies.flaw(
                    "write it like \"north-east of The Mill\", with one of the eight directions.",
                )
            })?;
            card.lies = Some((direction, other(lies, self.named(lies, place, &[Kind::Place])?)?));
        }
        for item in node.items("one-of")? {
            let name = item.text(limits::NAME_CHARS)?;
            card.one_of.push(self.named(item, &name, &[Kind::Npc, Kind::Pc])?);
        }
        card.traits = self.traits(node)?;
        for (key, is_secret) in [("counters", false), ("secret-counters", true)] {
            for item in node.items(key)? {
                let count = values::counter(&item.text(limits::NAME_CHARS)?)
                    .ok_or_else(|| item.flaw("write it like \"hp 5\" or \"hp 3/5\"."))?;
                card.counters.push((count, is_secret));
            }
        }
        if let Some(list) = node.get("list") {
            let is_deck = choose(
                &list.text(limits::NAME_CHARS)?,
                "a kind of list",
                &[("table", false), ("deck", true)],
            )
            .map_err(|refusal| list.flaw(refusal.text()))?;
            Odds::of(card.lines.iter().map(|line| &*line.text), one_sum)
                .map_err(|flaw| list.flaw(bad_ranges(flaw)))?;
            card.list = Some(List { is_deck, ..List::default() });
        }
        card.tells = pack.lines(node, "tells")?;
        card.if_drawn = pack.lines(node, "if-drawn")?;
        card.if_not_drawn = pack.lines(node, "if-not-drawn")?;
        Ok(card)
    }

    fn traits(&self, card: &Node) -> Read<Vec<String>> {
        let traits = card.items("traits")?.iter().map(|one| one.text(limits::NAME_CHARS));
        let traits = traits.collect::<Read<Vec<_>>>()?;
        let wanted = self.pack.traits;
        let different = traits.iter().map(|one| fold(one)).collect::<BTreeSet<_>>().len();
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
        let time = values::clock_time(time).filter(|_| !text.is_empty()).ok_or_else(misshapen)?;
        Ok(StartingLine { text, secret, happens: Some((time, place)), causes: Causes::default() })
    }

    /// `sister of Father Hugo`: the longest ending that names a card is the card.
    fn link(&self, node: &Node) -> Read<(String, Index)> {
        let text = node.text(limits::TITLE_CHARS)?;
        let starts = || std::iter::once(0).chain(text.match_indices(' ').map(|(at, _)| at + 1));
        let found = starts().find_map(|at| Some((at, *self.by_name.get(&fold(&text[at..]))?)));
        let (at, to) = found.ok_or_else(|| {
            let names = || self.cards.iter().map(|(_, name)| name.as_str());
            let mend = starts().find_map(|at| suggestion(&text[at..], names()));
            node.flaw(format!(
                "a link ends in a card's full name, as in \"sister of Father Hugo\", and this does not.{}",
                mend.unwrap_or_default()
            ))
        })?;
        Ok((text[..at].trim_end().to_owned(), to))
    }

    /// The card that `lore standard` would make.
    fn lore(&self, node: &Node) -> Read<StartingCard> {
        let lore = &self.pack.lore;
        let points = match bare_words(&node.text(limits::NAME_CHARS)?).as_str() {
            "standard" => &lore.standard,
            "straight" => &lore.straight,
            "confound" => &lore.confound,
            _ => return Err(node.flaw("write \"standard\", \"straight\" or \"confound\".")),
        };
        if points.is_empty() || self.by_name.contains_key(&fold(LORE_CARD)) {
            return Err(node.flaw("this makes the card named Lore from that list. Fill the list, and call no other card Lore."));
        }
        let line = |text: &String| StartingLine {
            text: text.clone(),
            secret: true,
            happens: None,
            causes: Causes::default(),
        };
        let lines = points.iter().map(line).collect();
        Ok(StartingCard { lines, ..StartingCard::blank(Kind::Lore, LORE_CARD.into(), true) })
    }
}

/// A note for each hidden card whose name is in something that players read.
pub fn named_in_public(pack: &Pack, start: &Start) -> Vec<String> {
    let bare = |text: &str| bare_words(&text.replace(['\'', '’'], " "));
    let hidden = start.cards.iter().filter(|card| card.hidden && card.kind != Kind::Lore);
    let mut hidden: BTreeMap<String, &str> = hidden
        .map(|card| (bare(&card.name).trim_start_matches("the ").to_owned(), card.name.as_str()))
        .collect();
    let lengths: BTreeSet<usize> = hidden.keys().map(|name| name.split(' ').count()).collect();
    let lines = start.cards.iter().filter(|card| !card.hidden).flat_map(|card| &card.lines);
    let tasks = pack.tasks.values().flat_map(|task| {
        let bands = [&task.terrible, &task.bad, &task.acceptable, &task.good];
        [&task.name, &task.prepared, &task.well_prepared].into_iter().chain(bands)
    });
    let public = (lines.filter(|line| !line.secret).map(|line| &line.text))
        .chain(&start.opening)
        .chain(start.problems.iter().flat_map(|problem| [&problem.name, &problem.text]))
        .chain(pack.prompts.values().flatten())
        .chain(pack.twists.values().flat_map(|twist| [&twist.name, &twist.meaning]))
        .chain(tasks);
    let mut notes = Vec::new();
    for text in public {
        let bare = bare(text);
        let words: Vec<&str> = bare.split(' ').collect();
        let runs = lengths.iter().flat_map(|length| words.windows(*length));
        notes.extend(runs.filter_map(|run| hidden.remove(&run.join(" "))).map(|name| {
            format!(
                "{name} is a hidden card, but players can read its name in \"{}\".",
                excerpt(text)
            )
        }));
    }
    notes
}
