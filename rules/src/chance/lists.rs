//! Random tables: a pack's prompts, lists made in play, and the table's own cards.

use super::Roll;
use super::ranges::{Chances, Odds, RangeFlaw, ReadDice};
use crate::act::Refusal::Own;
use crate::act::{ActContext, Actor, Command, GmDuty, Refusal, Ruling};
use crate::cards::making::new_card;
use crate::cards::writing::write_line;
use crate::dice::{Expression, Faces, Pool, Sum};
use crate::limits;
use crate::model::{Card, CardId, CardLine, Kind, Layer, List};
use crate::names::fold;
use crate::pack::Pack;
use crate::queries::{CardQueries, CardRef, NightQueries, ThreadQueries};
use crate::table::Reader;
use std::collections::HashSet;

/// These draw among the table's cards.
const OWN_CARDS: [&str; 2] = ["npcs", "threads"];

/// Makes a list, or gives one of that name other items.
pub struct MakeList {
    pub name: String,
    pub items: Vec<String>,
    pub is_deck: bool,
    pub read_dice: ReadDice,
}

#[derive(Debug)]
pub struct MadeList {
    pub card: CardId,
    /// For a list with ranges.
    pub dice: Option<String>,
}

impl Command for MakeList {
    type Outcome = MadeList;
    type Objection = RangeFlaw;
    const MAY_BE_SECRET: bool = true;

    fn layer(&self, actor: &Actor, reader: Reader) -> Layer {
        let is_hidden = list_called(reader, &self.name).is_some_and(|card| {
            reader.screen().is_some_and(|screen| screen.get::<Card>(card, ()).is_some())
        });
        if actor.secretly || is_hidden { Layer::Screen } else { Layer::Table }
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let odds = Odds::of(self.items.iter().map(String::as_str), self.read_dice).map_err(Own)?;
        if let Some(total) = odds.first_gap() {
            return Err(Own(RangeFlaw::Gap(total)));
        }
        if self.is_deck {
            odds.weights().map_err(Own)?;
        }
        let reader = act.audience_view();
        let known = list_called(reader, &self.name).and_then(|card| reader.card(card));
        let card = match known {
            Some(known) if known.layer == act.layer() => {
                if known.card.by != act.seat {
                    act.require_gm(GmDuty::StrikeAnothersLine)?;
                }
                known.id
            }
            _ => new_card(act, &self.name, Kind::Lore)?,
        };
        for (layer, number, _) in reader.under::<CardLine>(card) {
            if layer == act.layer() {
                act.remove::<CardLine>(card, number);
            }
        }
        for item in &self.items {
            write_line(act, card, item, String::new());
        }
        act.put(card, (), List { is_deck: self.is_deck, dealt: Vec::new() });
        Ok(MadeList { card, dice: odds.dice().map(str::to_owned) })
    }
}

fn list_called(reader: Reader, name: &str) -> Option<CardId> {
    let name = fold(name);
    reader
        .layers()
        .flat_map(|records| records.named::<Card>(&name))
        .find(|card| reader.get::<List>(*card, ()).is_some())
}

/// The name of everything that can be drawn from. Where two share one, the first is meant.
pub fn list_names<'a>(reader: Reader<'a>, pack: &'a Pack) -> Vec<&'a str> {
    let own = reader.all::<List>().filter_map(|(_, card, ..)| reader.name_of(card));
    let all = own.chain(pack.lists().map(|(name, _)| name)).chain(OWN_CARDS);
    let mut seen = HashSet::new();
    all.filter(|name| seen.insert(fold(name))).collect()
}

/// Draws an idea from a list, or from any of the pack's.
pub struct DrawPrompt<'a> {
    pub list: Option<&'a str>,
    /// What real dice showed.
    pub entered: Option<&'a [i64]>,
    pub read_dice: ReadDice,
}

#[derive(Debug)]
pub struct Prompt {
    pub list: String,
    /// Nothing, if the list's own dice show a number that no item has.
    pub idea: Option<String>,
    /// For a list with ranges.
    pub rolled: Option<i64>,
    pub is_last_of_the_deck: bool,
}

#[derive(Debug, PartialEq)]
pub enum PromptObjection {
    NoPrompts,
    Empty(String),
    TooDeep,
    TooLong,
    Ranges(String, RangeFlaw),
}

type Drawn<T> = Result<T, Refusal<PromptObjection>>;

fn roll(act: &mut ActContext, dice: &Expression, entered: Option<&[i64]>) -> Drawn<i64> {
    // Drawing an idea binds nobody, so its drawer may take it back.
    let was_rolled = act.draft.rolled;
    let rolled =
        Roll { dice, entered, to: None }.decide(act).map_err(|Refusal::Denied(denial)| denial)?;
    act.draft.rolled = was_rolled;
    Ok(rolled[0].total)
}

/// An index, each with a chance as great as its weight.
fn by_weight(act: &mut ActContext, weights: &[u32], entered: Option<&[i64]>) -> Drawn<usize> {
    let die = Sum::Pool(Pool::of(1, Faces::Numbered(weights.iter().sum())));
    let mut left = roll(act, &Expression(vec![die]), entered)?;
    let is_reached = |weight: &u32| {
        left -= i64::from(*weight);
        left <= 0
    };
    Ok(weights.iter().position(is_reached).unwrap_or(0))
}

/// What a name stands for.
enum ListSource<'a> {
    Card(CardRef<'a>),
    Pack(&'a [String]),
    Threads,
    Npcs,
}

fn source_called<'a>(act: &ActContext<'a>, name: &str) -> Option<ListSource<'a>> {
    let reader = act.audience_view();
    if let Some(card) = list_called(reader, name).and_then(|card| reader.card(card)) {
        return Some(ListSource::Card(card));
    }
    let name = fold(name);
    match act.pack.list(&name) {
        Some(ideas) => Some(ListSource::Pack(ideas)),
        None if name == "threads" => Some(ListSource::Threads),
        None => (name == "npcs").then_some(ListSource::Npcs),
    }
}

impl<'a> ListSource<'a> {
    /// Each with its number on its card.
    fn lines(&self, reader: Reader<'a>) -> Vec<(u32, &'a str)> {
        match self {
            Self::Card(card) => {
                let own =
                    reader.under::<CardLine>(card.id).filter(|(layer, ..)| *layer == card.layer);
                own.map(|(_, number, line)| (number, &*line.text)).collect()
            }
            Self::Pack(ideas) => ideas.iter().map(|idea| (0, &**idea)).collect(),
            Self::Threads => reader.active_threads().map(|(card, _)| (0, card.name())).collect(),
            Self::Npcs => {
                let living =
                    reader.cards().filter(|one| one.kind() == Kind::Npc && !reader.is_dead(one.id));
                living.map(|card| (0, card.name())).collect()
            }
        }
    }
}

/// Deals one of the items that a deck has left, and says whether it was the last.
fn deal(
    act: &mut ActContext,
    deck: CardId,
    numbers: &[u32],
    mut weights: Vec<u32>,
    entered: Option<&[i64]>,
) -> Drawn<(usize, bool)> {
    let mut dealt = Vec::new();
    act.amend::<List>(deck, (), |list| dealt = list.dealt.clone());
    let gone = HashSet::<u32>::from_iter(dealt.iter().copied());
    let is_left = |at: &usize| weights[*at] > 0 && !gone.contains(&numbers[*at]);
    if (0..numbers.len()).any(|at| is_left(&at)) {
        for (number, weight) in numbers.iter().zip(&mut weights) {
            if gone.contains(number) {
                *weight = 0;
            }
        }
    } else {
        dealt.clear();
    }

    let index = by_weight(act, &weights, entered)?;
    dealt.push(numbers[index]);
    act.amend::<List>(deck, (), |list| list.dealt = dealt);
    Ok((index, weights.iter().filter(|weight| **weight > 0).count() == 1))
}

impl DrawPrompt<'_> {
    fn draw(&self, act: &mut ActContext, list: &str, entered: Option<&[i64]>) -> Drawn<Prompt> {
        let reader = act.audience_view();
        let empty = || Own(PromptObjection::Empty(list.into()));
        let flawed = |flaw| Own(PromptObjection::Ranges(list.into(), flaw));
        let source = source_called(act, list).ok_or_else(empty)?;
        let lines = source.lines(reader);
        let texts = lines.iter().map(|(_, text)| *text);
        let odds = match &source {
            ListSource::Card(_) => Odds::of(texts, self.read_dice).map_err(flawed)?,
            // An old pack's items may merely start with numbers.
            ListSource::Pack(_) => {
                Odds::of(texts.clone(), self.read_dice).unwrap_or_else(|_| Odds::even(texts))
            }
            ListSource::Threads | ListSource::Npcs => Odds::even(texts),
        };
        if odds.items.is_empty() {
            return Err(empty());
        }

        let is_a_deck = |card: &CardRef| {
            card.layer == act.layer()
                && reader.get::<List>(card.id, ()).is_some_and(|list| list.is_deck)
        };
        let mut prompt =
            Prompt { list: list.into(), idea: None, rolled: None, is_last_of_the_deck: false };
        let index = match (source, &odds.chances) {
            (ListSource::Card(deck), _) if is_a_deck(&deck) => {
                let numbers = Vec::from_iter(odds.items.iter().map(|item| lines[item.line].0));
                let weights = odds.weights().map_err(flawed)?;
                let (index, is_last) = deal(act, deck.id, &numbers, weights, entered)?;
                prompt.is_last_of_the_deck = is_last;
                Some(index)
            }
            (_, Chances::Weights(weights)) => Some(by_weight(act, weights, entered)?),
            (_, Chances::Ranges(ranges)) => {
                let total = roll(act, &ranges.dice, entered)?;
                prompt.rolled = Some(total);
                ranges.item_for(total)
            }
        };
        prompt.idea = index.map(|index| odds.items[index].words.to_owned());
        Ok(prompt)
    }

    /// Rolls or draws whatever stands in braces. Anything else in them is left as it is.
    fn filled_in(
        &self,
        act: &mut ActContext,
        text: &str,
        depth: usize,
        draws: &mut usize,
    ) -> Drawn<String> {
        let mut rest = text;
        let mut filled = String::new();
        while let Some((before, open)) = rest.split_once('{')
            && let Some((inside, after)) = open.split_once('}')
        {
            *draws += 1;
            if depth >= limits::LIST_DEPTH || *draws > limits::LIST_DRAWS {
                return Err(Own(PromptObjection::TooDeep));
            }
            filled += before;
            if source_called(act, inside).is_some() {
                let inner = self.draw(act, inside, None)?.idea;
                filled += &self.filled_in(
                    act,
                    inner.as_deref().unwrap_or("nothing"),
                    depth + 1,
                    draws,
                )?;
            } else if let Some(dice) = (self.read_dice)(inside) {
                filled += &roll(act, &dice, None)?.to_string();
            } else {
                filled += &format!("{{{inside}}}");
            }
            rest = after;
            if filled.chars().count() + rest.chars().count() > limits::IDEA_CHARS {
                return Err(Own(PromptObjection::TooLong));
            }
        }
        Ok(filled + rest)
    }
}

impl Command for DrawPrompt<'_> {
    type Outcome = Prompt;
    type Objection = PromptObjection;
    const MAY_BE_SECRET: bool = true;

    fn layer(&self, actor: &Actor, reader: Reader) -> Layer {
        let card = self.list.and_then(|list| reader.card(list_called(reader, list)?));
        if actor.secretly { Layer::Screen } else { card.map_or(Layer::Table, |card| card.layer) }
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let Pack { prompts, oracle_lists, .. } = act.pack;
        let usual = if prompts.is_empty() { oracle_lists } else { prompts };
        let stocked = usual.iter().filter(|(_, ideas)| !ideas.is_empty());
        let lists = match self.list {
            Some(named) => vec![named],
            None => stocked.map(|(list, _)| list.as_str()).collect(),
        };
        if lists.is_empty() {
            return Err(Own(PromptObjection::NoPrompts));
        }
        let list = match lists[..] {
            // A preview goes on to the list's own die, which may refuse what was entered.
            [only] if act.dice().is_err() => only,
            _ => lists[act.draw(lists.len() as u32)? as usize - 1],
        };
        let prompt = self.draw(act, list, self.entered)?;
        let idea = prompt.idea.as_deref().map(|idea| self.filled_in(act, idea, 0, &mut 0));
        Ok(Prompt { idea: idea.transpose()?, ..prompt })
    }
}
