//! What a command may touch while it is decided: the actor's layers, the dice, and its draft.

use crate::act::{Actor, Denial, GmDuty, Who};
use crate::dice::{Dice, Faces};
use crate::model::{Card, CardId, Kind, Layer, Rule, SeatId, Throw};
use crate::pack::Pack;
use crate::queries::{CardQueries, CardRef, SeatQueries};
use crate::table::{Draft, Filed, Key, Part, Reader, Shelf, Table};

pub struct ActContext<'a> {
    pub(crate) pack: &'a Pack,
    pub(crate) actor: Actor<'a>,
    pub(crate) seat: SeatId,
    /// Everything that the actor may read.
    pub(crate) actor_view: Reader<'a>,
    pub(crate) draft: Draft,
    layer: Layer,
    table: &'a Table,
    dice: Option<&'a dyn Dice>,
}

impl<'a> ActContext<'a> {
    pub(crate) fn new(
        table: &'a Table,
        pack: &'a Pack,
        actor: Actor<'a>,
        dice: Option<&'a dyn Dice>,
        layer: Layer,
    ) -> Self {
        let seat = actor.seat;
        let actor_view = table.reader(actor.sight);
        Self { pack, actor, seat, actor_view, draft: Draft::default(), layer, table, dice }
    }

    pub(crate) fn finish(mut self) -> Draft {
        self.drop_secret_twins();
        self.draft
    }

    /// A secret link, move or death that is then made in the open is a secret no longer.
    fn drop_secret_twins(&mut self) {
        let Some(screen) = self.actor_view.screen() else { return };
        let open = self.draft.writes.iter().filter(|write| {
            write.layer == Layer::Table
                && write.record.is_some()
                && matches!(write.key.shelf, Shelf::Link | Shelf::Whereabouts | Shelf::Death)
                && screen.has(write.key)
        });
        for key in open.map(|write| write.key).collect::<Vec<_>>() {
            self.draft.write(Layer::Screen, key, None);
        }
    }

    pub(crate) fn layer(&self) -> Layer {
        self.layer
    }

    /// What everybody who will see this act may read. Anything that it writes comes from here,
    /// so the GM's public acts cannot carry a secret along.
    pub(crate) fn audience_view(&self) -> Reader<'a> {
        self.actor_view.audience_of(self.layer)
    }

    pub(crate) fn put<T: Filed>(&mut self, major: T::Major, minor: T::Minor, record: T) {
        self.draft.put(self.layer, major, minor, record);
    }

    /// Changes a record of the act's layer, from what this act has made of it so far.
    pub(crate) fn amend<T: Filed + Default>(
        &mut self,
        major: T::Major,
        minor: T::Minor,
        change: impl FnOnce(&mut T),
    ) {
        let current = match self.draft.pending(self.layer, Key::of::<T>(major, minor)) {
            Some(pending) => pending.and_then(T::peek),
            None => {
                self.actor_view.layer(self.layer).and_then(|records| records.get::<T>(major, minor))
            }
        };
        let mut record = current.cloned().unwrap_or_default();
        change(&mut record);
        self.put(major, minor, record);
    }

    /// Notes that undoing this act, or the one that wrote this record, must reckon with the other.
    pub(crate) fn rely_on<T: Filed>(&mut self, layer: Layer, major: T::Major, minor: T::Minor) {
        let place = (layer, Key::of::<T>(major, minor));
        if !self.draft.relied.contains(&place) {
            self.draft.relied.push(place);
        }
    }

    /// The next unused number for a `T` under `major`, in the act's layer.
    pub(crate) fn next_number<T: Filed>(&mut self, major: impl Part) -> u32 {
        let key = Key::from((T::SHELF, major.pack(), 0));
        self.draft.count(self.layer, self.actor_view.layer(self.layer), key) as u32
    }

    /// The last number that was given to a `T` under `major`, by this act or before it.
    pub(crate) fn newest_number<T: Filed>(&self, layer: Layer, major: impl Part) -> u32 {
        let key = Key::from((T::SHELF, major.pack(), 0));
        self.draft.counted(layer, self.actor_view.layer(layer), key) as u32
    }

    pub(crate) fn remove<T: Filed>(&mut self, major: T::Major, minor: T::Minor) {
        self.draft.remove::<T>(self.layer, major, minor);
    }

    /// The table as the act's audience would see it, with what the act has written so far.
    pub(crate) fn so_far(&self) -> Table {
        let mut fork = Table::of(self.audience_view());
        fork.apply(self.draft.clone());
        fork
    }

    /// The layers that no reader holds. Only `secrets::disclose` calls this, and a test sees to that.
    pub(crate) fn every_layer(&self) -> &'a Table {
        self.table
    }

    /// A card that the command names, which its audience must be able to see.
    pub(crate) fn card(&mut self, id: CardId, kinds: &[Kind]) -> Result<CardRef<'a>, Denial> {
        let card = self.card_in_any_layer(id, kinds)?;
        let is_seen = [Layer::Table, self.layer].contains(&card.layer)
            || matches!(self.layer, Layer::Hand(_));
        if is_seen { Ok(card) } else { Err(Denial::StillHidden(id)) }
    }

    pub(crate) fn card_in_any_layer(
        &mut self,
        id: CardId,
        kinds: &[Kind],
    ) -> Result<CardRef<'a>, Denial> {
        let card = self.actor_view.card(id).filter(|card| card.is_among(kinds));
        let card = card.ok_or(Denial::NoSuchCard(id))?;
        self.rely_on::<Card>(card.layer, id, ());
        Ok(card)
    }

    /// [`Self::card`], for any number of them.
    pub(crate) fn cards<'b>(
        &mut self,
        ids: impl IntoIterator<Item = &'b CardId>,
        kinds: &[Kind],
    ) -> Result<Vec<CardRef<'a>>, Denial> {
        ids.into_iter().map(|id| self.card(*id, kinds)).collect()
    }

    /// [`Self::card`], and if it is a PC, one that the actor may act for.
    pub(crate) fn own_card(&mut self, id: CardId, kinds: &[Kind]) -> Result<CardRef<'a>, Denial> {
        let card = self.card(id, kinds)?;
        if card.kind() == Kind::Pc && !self.actor_view.may_act_for(self.seat, id) {
            return Err(Denial::NotYourPc(id));
        }
        Ok(card)
    }

    pub(crate) fn require_gm(&self, duty: GmDuty) -> Result<(), Denial> {
        if self.actor_view.acts_as_gm(self.seat) { Ok(()) } else { Err(Denial::OnlyTheGm(duty)) }
    }

    pub(crate) fn require_screen(&self) -> Result<(), Denial> {
        Who::Screen.check(self.actor_view, self.seat)?;
        if self.actor_view.screen().is_some() { Ok(()) } else { Err(Denial::ScreenOutOfSight) }
    }

    pub(crate) fn require_rule(&self, rule: Rule) -> Result<(), Denial> {
        if self.actor_view.rule(rule) { Ok(()) } else { Err(Denial::RuleIsOff(rule)) }
    }

    pub(crate) fn require_seated(&self, seat: SeatId) -> Result<(), Denial> {
        let is_seated = self.actor_view.seats().any(|seated| seated == seat);
        if is_seated { Ok(()) } else { Err(Denial::NoSuchSeat(seat)) }
    }

    /// A preview has none, and stops here.
    pub(crate) fn dice(&self) -> Result<&'a dyn Dice, Denial> {
        self.dice.ok_or(Denial::NeedsDice)
    }

    pub(crate) fn draw(&mut self, sides: u32) -> Result<u32, Denial> {
        let dice = self.dice()?;
        // No reader holds what is between two seats, but its dice must move on all the same.
        let position = self.draft.count(self.layer, self.table.layer(self.layer), Key::DICE);
        Ok(dice.draw(self.layer, position, sides.max(1)))
    }

    /// Checks what a real die showed, if one was entered.
    pub(crate) fn entered(&self, shown: Option<i64>, sides: u32) -> Result<Option<u32>, Denial> {
        let Some(shown) = shown else { return Ok(None) };
        self.require_rule(Rule::OwnDice)?;
        let value = Faces::Numbered(sides).read(shown).map_err(Denial::BadDice)?;
        Ok(Some(value as u32))
    }

    /// The real die, or else a drawn one. A preview stops at either.
    pub(crate) fn throw(&mut self, sides: u32, shown: Option<i64>) -> Result<Throw, Denial> {
        let entered = self.entered(shown, sides)?;
        self.dice()?;
        self.draft.rolled = true;
        let value = match entered {
            Some(value) => value,
            None => self.draw(sides)?,
        };
        Ok(Throw { value, entered: entered.is_some() })
    }
}
