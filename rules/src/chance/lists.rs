//! Random tables: a pack's prompts, lists made in play, and the table's own cards.

use super::Roll;
use super::ranges::{RangeFlaw, Ranges};
use crate::act::Refusal::Own;
use crate::act::{ActContext, Actor, Command, GmDuty, Refusal, Ruling};
use crate::cards::making::new_card;
use crate::cards::writing::write_line;
use crate::dice::{Expression, Faces, Pool, Sum};
use crate::limits;
use crate::model::{Card, CardId, CardLine, Kind, Layer, List};
use crate::names::fold;
use crate::pack::Pack;
use crate::queries::{CardQueries, NightQueries, ThreadQueries};
use crate::table::Reader;

/// Makes a list, or gives one of that name other items. Its outcome is the card.
pub struct MakeList {
    pub name: String,
    pub items: Vec<String>,
    pub is_deck: bool,
}

impl Command for MakeList {
    type Outcome = CardId;
    type Objection = RangeFlaw;
    const MAY_BE_SECRET: bool = true;

    fn layer(&self, actor: &Actor, see: Reader) -> Layer {
        let is_hidden = list_called(see, &self.name).is_some_and(|card| {
            see.screen().is_some_and(|screen| screen.get::<Card>(card, ()).is_some())
        });
        if actor.secretly || is_hidden { Layer::Screen } else { Layer::Table }
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        Ranges::of(self.items.iter().map(String::as_str)).map_err(Own)?;
        let see = act.audience_view();
        let card = match list_called(see, &self.name)
            .and_then(|card| see.card(card))
            .filter(|card| card.layer == act.layer())
        {
            Some(card) if card.card.by != act.seat => {
                act.require_gm(GmDuty::StrikeAnothersLine).map(|()| card.id)?
            }
            Some(card) => card.id,
            None => new_card(act, &self.name, Kind::Lore)?,
        };
        for (layer, number, _) in see.under::<CardLine>(card) {
            if layer == act.layer() {
                act.remove::<CardLine>(card, number);
            }
        }
        self.items.iter().for_each(|item| _ = write_line(act, card, item, String::new()));
        act.put(card, (), List { is_deck: self.is_deck, dealt: Vec::new() });
        Ok(card)
    }
}

fn list_called(see: Reader, name: &str) -> Option<CardId> {
    let name = fold(name);
    see.layers()
        .flat_map(|records| records.named::<Card>(&name))
        .find(|card| see.get::<List>(*card, ()).is_some())
}

/// The name of everything that can be drawn from. Where two share one, the first is meant.
pub fn list_names<'a>(see: Reader<'a>, pack: &'a Pack) -> Vec<&'a str> {
    let own = see.all::<List>().filter_map(|(_, card, ..)| see.name_of(card));
    let mut names = Vec::new();
    for name in own.chain(pack.prompts.keys().map(String::as_str)).chain(["npcs", "threads"]) {
        names.extend((!names.iter().any(|known: &&str| fold(known) == fold(name))).then_some(name));
    }
    names
}

/// Draws an idea from a list, or from any of the pack's.
pub struct DrawPrompt<'a> {
    pub list: Option<&'a str>,
    /// What real dice showed.
    pub entered: Option<&'a [i64]>,
    /// Reads dice that stand in braces.
    pub read_dice: fn(&str) -> Option<Expression>,
}

#[derive(Debug)]
pub struct Prompt {
    pub list: String,
    pub idea: String,
    /// For a list with ranges.
    pub rolled: Option<i64>,
    pub is_last_of_the_deck: bool,
}

#[derive(Debug, PartialEq)]
pub enum PromptObjection {
    NoPrompts,
    Empty(String),
    TooDeep,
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

fn draw(act: &mut ActContext, list: &str, entered: Option<&[i64]>) -> Drawn<Prompt> {
    let (see, card) = (act.audience_view(), list_called(act.audience_view(), list));
    let packed = act.pack.prompts.iter().find(|(name, _)| fold(name) == fold(list));
    let items: Vec<(u32, &str)> = match (card, packed) {
        (Some(card), _) => see
            .under::<CardLine>(card)
            .filter(|(layer, ..)| see.card(card).is_some_and(|own| own.layer == *layer))
            .map(|(_, number, line)| (number, &*line.text))
            .collect(),
        (_, Some((_, ideas))) => ideas.iter().map(|idea| (0, &**idea)).collect(),
        _ if fold(list) == "threads" => {
            see.active_threads().map(|(card, _)| (0, card.name())).collect()
        }
        _ => see
            .cards()
            .filter(|card| card.kind() == Kind::Npc && !see.is_dead(card.id))
            .map(|card| (0, card.name()))
            .collect(),
    };
    if items.is_empty() {
        return Err(Own(PromptObjection::Empty(list.into())));
    }
    let ranges = match Ranges::of(items.iter().map(|(_, text)| *text)) {
        Err(flaw) if card.is_some() => return Err(Own(PromptObjection::Ranges(list.into(), flaw))),
        // An old pack's items may merely start with numbers.
        ranges => ranges.unwrap_or_default().filter(|_| card.is_some() || packed.is_some()),
    };
    let die = |sides: u32| Expression(vec![Sum::Pool(Pool::of(1, Faces::Numbered(sides)))]);
    let own = card.filter(|card| {
        see.find::<List>(*card, ())
            .is_some_and(|(layer, list)| list.is_deck && layer == act.layer())
    });
    let (mut rolled, mut is_last_of_the_deck) = (None, false);
    let index = match (own, &ranges) {
        (Some(deck), _) => {
            let mut dealt = Vec::new();
            act.amend::<List>(deck, (), |list| dealt = list.dealt.clone());
            if items.iter().all(|(number, _)| dealt.contains(number)) {
                dealt.clear();
            }
            let left =
                Vec::from_iter((0..items.len()).filter(|index| !dealt.contains(&items[*index].0)));
            let cards = Vec::from_iter(left.iter().flat_map(|index| {
                std::iter::repeat_n(
                    *index,
                    ranges.as_ref().map_or(1, |ranges| ranges.width(*index)) as usize,
                )
            }));
            let index = cards[roll(act, &die(cards.len() as u32), entered)? as usize - 1];
            dealt.push(items[index].0);
            is_last_of_the_deck = left.len() == 1;
            act.amend::<List>(deck, (), |list| list.dealt = dealt);
            index
        }
        (None, Some(ranges)) => ranges.index_of(*rolled.insert(roll(act, &ranges.dice, entered)?)),
        (None, None) => roll(act, &die(items.len() as u32), entered)? as usize - 1,
    };
    let idea = ranges.map_or(items[index].1, |ranges| ranges.words(index)).to_owned();
    Ok(Prompt { list: list.into(), idea, rolled, is_last_of_the_deck })
}

impl DrawPrompt<'_> {
    /// Rolls or draws whatever stands in braces. Anything else in them is left as it is.
    fn filled_in(
        &self,
        act: &mut ActContext,
        text: &str,
        depth: usize,
        draws: &mut usize,
    ) -> Drawn<String> {
        let (mut rest, mut filled) = (text, String::new());
        while let Some((before, (inside, after))) =
            rest.split_once('{').and_then(|(before, open)| Some((before, open.split_once('}')?)))
        {
            *draws += 1;
            if depth >= limits::LIST_DEPTH || *draws > limits::LIST_DRAWS {
                return Err(Own(PromptObjection::TooDeep));
            }
            let list = list_names(act.audience_view(), act.pack)
                .into_iter()
                .find(|name| fold(name) == fold(inside));
            let value = match (list, (self.read_dice)(inside)) {
                (Some(list), _) => draw(act, list, None)
                    .and_then(|inner| self.filled_in(act, &inner.idea, depth + 1, draws))?,
                (None, Some(dice)) => roll(act, &dice, None)?.to_string(),
                (None, None) => format!("{{{inside}}}"),
            };
            (filled, rest) = (filled + before + &value, after);
        }
        Ok(filled + rest)
    }
}

impl Command for DrawPrompt<'_> {
    type Outcome = Prompt;
    type Objection = PromptObjection;
    const MAY_BE_SECRET: bool = true;

    fn layer(&self, actor: &Actor, see: Reader) -> Layer {
        let card = self.list.and_then(|list| see.card(list_called(see, list)?));
        if actor.secretly || card.is_some_and(|card| card.layer == Layer::Screen) {
            Layer::Screen
        } else {
            Layer::Table
        }
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let mut lists = Vec::from_iter(
            act.pack.prompts.iter().filter(|(_, ideas)| !ideas.is_empty()).map(|(list, _)| &**list),
        );
        self.list.into_iter().for_each(|named| lists = vec![named]);
        if lists.is_empty() {
            return Err(Own(PromptObjection::NoPrompts));
        }
        let list = match lists[..] {
            // A preview goes on to the list's own die, which may refuse what was entered.
            [only] if act.dice().is_err() => only,
            _ => lists[act.draw(lists.len() as u32)? as usize - 1],
        };
        let prompt = draw(act, list, self.entered)?;
        Ok(Prompt { idea: self.filled_in(act, &prompt.idea, 0, &mut 0)?, ..prompt })
    }
}
