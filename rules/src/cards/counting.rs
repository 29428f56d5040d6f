//! Numbers on cards: hit points, a stat, a clock on a thread.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Actor, Command, Denial, Ruling};
use crate::limits;
use crate::model::{CardId, Count, Layer};
use crate::names::{check_name, fold};
use crate::queries::NightQueries;
use crate::table::Reader;

/// Makes the counter if the card has none of that name.
pub struct ChangeCount {
    pub card: CardId,
    pub name: String,
    pub to: Option<i64>,
    pub by: i64,
    pub max: Option<i64>,
}

#[derive(Debug)]
pub struct CountChanged {
    /// Its value, unless it is new.
    pub before: Option<i64>,
    pub count: Count,
}

#[derive(Debug, PartialEq)]
pub enum CountObjection {
    TooMany,
    TooLarge,
}

pub fn count_called<'a>(
    reader: Reader<'a>,
    card: CardId,
    name: &str,
) -> impl Iterator<Item = (Layer, u32, &'a Count)> + use<'a> {
    let name = fold(name);
    reader.under::<Count>(card).filter(move |(.., count)| fold(&count.name) == name)
}

impl Command for ChangeCount {
    type Outcome = CountChanged;
    type Objection = CountObjection;
    const MAY_BE_SECRET: bool = true;

    /// A secret counter stays secret, without being told so each time.
    fn layer(&self, actor: &Actor, reader: Reader) -> Layer {
        let is_secret = count_called(reader, self.card, &self.name)
            .next()
            .is_some_and(|(layer, ..)| layer == Layer::Screen);
        if actor.secretly || is_secret { Layer::Screen } else { Layer::Table }
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let card = act.own_card(self.card, &[])?.id;
        let reader = act.audience_view();
        let layer = act.layer();
        check_name(&self.name).map_err(Denial::BadName)?;
        let known = count_called(reader, card, &self.name).find(|(own, ..)| *own == layer);
        let in_this_layer = reader.under::<Count>(card).filter(|(own, ..)| *own == layer);
        if known.is_none() && in_this_layer.count() >= limits::COUNTERS {
            return Err(Own(CountObjection::TooMany));
        }
        let tonight = reader.iteration();
        let before = known.map(|(.., count)| count.value_in(tonight));
        let mut count = known
            .map_or(Count { name: self.name, ..Count::default() }, |(.., count)| count.clone());
        count.max = self.max.or(count.max).filter(|max| *max > 0);
        let value = self.to.or(before).unwrap_or(0).saturating_add(self.by);
        let is_too_large = |number: i64| !(-limits::COUNT..=limits::COUNT).contains(&number);
        if is_too_large(value) || count.max.is_some_and(is_too_large) {
            return Err(Own(CountObjection::TooLarge));
        }
        let value = count.max.map_or(value, |max| value.clamp(0, max));
        // Setting it before anything has happened says what it is at nightfall. So does making it.
        let is_dusk = reader.hours().is_none_or(|hours| {
            hours.is_prologue(reader.time(hours))
                || (self.to.is_some() && reader.time(hours) == hours.nightfall)
        });
        if is_dusk || known.is_none() {
            count.at_nightfall = value;
            count.since = None;
        } else {
            count.since = Some((tonight, value));
        }
        let number = known.map_or_else(|| act.next_number::<Count>(card), |(_, number, _)| number);
        act.put(card, number, count.clone());
        Ok(CountChanged { before, count })
    }
}
