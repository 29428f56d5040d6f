//! From the names in a line to the cards, lines, problems, seats and PCs that they stand for.

use crate::language::choosing::only_match;
use crate::language::{Field, Input, Takes, choose, unmatched};
use easy_ext::ext;
use garou_protocol::Offer;
use garou_rules::act::Denial;
use garou_rules::model::{CardId, CardLine, Kind, Layer, LineId, ProblemId, Seat, SeatId};
use garou_rules::names::{Found, MOST_LISTED, Query, fold};
use garou_rules::queries::{CardQueries, CardRef, NightQueries, ProblemQueries, SeatQueries};
use garou_wording::words::{
    Call, Manner, PackWords, ProblemWords, Refusal, Ruling, listed, refusal,
};

#[ext(CardLookups)]
pub impl<'a> Input<'a> {
    /// The card that a name stands for, among some kinds or any.
    fn card_called(&self, typed: &str, kinds: &[Kind]) -> Ruling<CardRef<'a>> {
        match self.actor_view.find_card(typed, kinds, self.secretly || self.act.verb.discloses) {
            Found::One(card) => {
                self.named.borrow_mut().push(card.id);
                Ok(card)
            }
            found => Err(no_such_card(self, found, typed, kinds)),
        }
    }

    /// The card in a field, if the field is filled.
    fn card_in(&self, field: &str) -> Ruling<Option<CardRef<'a>>> {
        self.field(field).map(|typed| self.card_called(typed, kinds_for(self, field))).transpose()
    }

    /// The cards in a list, each once.
    fn cards_in(&self, field: &str) -> Ruling<Vec<CardRef<'a>>> {
        let mut cards = Vec::new();
        for typed in self.list(field) {
            let card = self.card_called(typed, kinds_for(self, field))?;
            if !cards.contains(&card) {
                cards.push(card);
            }
        }
        Ok(cards)
    }

    /// The card after the colon.
    fn object_card(&self) -> Ruling<CardRef<'a>> {
        self.card_called(self.text(), kinds_for(self, Field::TEXT))
    }

    /// The card before the colon.
    fn subject_card(&self) -> Ruling<CardRef<'a>> {
        self.card_called(self.subject(), kinds_for(self, Field::SUBJECT))
    }

    fn id_in(&self, field: &str) -> Ruling<Option<CardId>> {
        Ok(self.card_in(field)?.map(|card| card.id))
    }

    fn ids_in(&self, field: &str) -> Ruling<Vec<CardId>> {
        Ok(self.cards_in(field)?.iter().map(|card| card.id).collect())
    }

    /// The line that `s1`, `n2` or `3` stands for. A bare number is in the layer `bare`.
    fn numbered_line(
        &self,
        card: CardRef,
        typed: &str,
        bare: Layer,
    ) -> Ruling<(LineId, &'a CardLine)> {
        let lowered = typed.to_lowercase();
        let (layer, digits) = match lowered.split_at_checked(1) {
            Some(("s", digits)) => (Layer::Screen, digits),
            Some(("n", digits)) => (Layer::Hand(self.seat), digits),
            _ => (bare, lowered.as_str()),
        };
        let id = digits.trim().parse().ok().map(|number| LineId { layer, number });
        let found = id.and_then(|id| Some((id, self.actor_view.line(card.id, id)?)));
        found.ok_or_else(|| {
            let show = Call::to("show").subject(card.name()).line();
            refusal!("{} has no line {typed}.", card.name())
                .typed_remedy(format!("\"{show}\" gives the numbers."))
        })
    }

    fn problem_called(&self, typed: &str) -> Ruling<ProblemId> {
        let reader = self.actor_view;
        unmatched(reader.find_problem(typed), typed, "problem", "\"locks\" lists them.", |id| {
            reader.problem_name(*id).into()
        })
    }

    /// The key in `task=`.
    fn task(&self) -> Ruling<Option<String>> {
        let tasks = Vec::from_iter(self.pack.tasks.keys().map(|key| (key.as_str(), key)));
        self.field("task")
            .map(|typed| choose(typed, "one of this pack's tasks", &tasks).cloned())
            .transpose()
    }
}

fn no_such_card(input: &Input, found: Found<CardRef>, typed: &str, kinds: &[Kind]) -> Refusal {
    let what = listed(kinds.iter().map(|kind| input.pack.kind_word(*kind)), "or");
    if !kinds.is_empty()
        && found == Found::Nothing(Vec::new())
        && let Found::One(other) = input.actor_view.find_card(typed, &[], false)
    {
        let kind = input.pack.kind_word(other.kind());
        return refusal!("{} is among the {kind} cards, and this takes: {what}.", other.name());
    }
    let (Found::Many(meant) | Found::Nothing(meant)) = &found else {
        return Refusal::default();
    };

    let mut offers = corrections(input, typed, meant);
    let mut remedy = "\"cards\" lists them.".to_owned();
    if let Some(kind) = kinds.first()
        && !matches!(kind, Kind::Scene | Kind::Lore)
    {
        let make = Call::to(input.pack.kind_verb(*kind)).subject(typed);
        remedy = format!("\"{}\" makes one, and {remedy}", make.line());
        offers.push(make.secretly(input.is_secret()).partial(format!("make {typed}")));
    }

    let what = if what.is_empty() { "card" } else { &what };
    let refused = unmatched(found, typed, what, &remedy, |card| card.name().to_owned());
    refused.err().unwrap_or_default().offering(offers)
}

/// The same act, with each card that may have been meant in place of what was typed.
fn corrections(input: &Input, typed: &str, meant: &[CardRef]) -> Vec<Offer> {
    let Some((field, _)) = input.act.fields.iter().find(|(_, value)| *value == typed) else {
        return Vec::new();
    };
    let correct = |card: &CardRef| input.call_with(field, card.name()).partial(card.name());
    meant.iter().take(MOST_LISTED).map(correct).collect()
}

fn kinds_for(input: &Input, field: &str) -> &'static [Kind] {
    match input.act.verb.takes(field) {
        Some(Takes::Card(kinds)) => kinds,
        _ => &[],
    }
}

/// Asks which of several PCs acts, or says how to make the first.
fn no_single_pc(input: &Input, choices: &[CardRef]) -> Refusal {
    if choices.is_empty() {
        return refusal!("You have no PC yet.")
            .typed_remedy("Make one with \"pc NAME: TRAIT, TRAIT, TRAIT\".")
            .offering([Call::to("pc").subject("").partial("make your PC")]);
    }
    let keys = listed(choices.iter().map(|pc| Field::AS.typed_with(pc.name())), "or");
    let as_pc = |pc: &CardRef| input.call_with(Field::AS.name, pc.name()).complete(pc.name());
    refusal!("Which PC?").typed_remedy(format!("Add {keys}.")).offering(choices.iter().map(as_pc))
}

#[ext(SeatLookups)]
pub impl<'a> Input<'a> {
    /// A seat that is in play.
    fn seat_called(&self, typed: &str) -> Ruling<SeatId> {
        let seat = self.any_seat_called(typed)?;
        if self.actor_view.get::<Seat>(seat, ()).is_some_and(|seat| seat.kicked) {
            let called = self.actor_view.seat_name(seat);
            let cause = refusal!("{called} was removed from the table.");
            return Err(cause.remedy("The host can admit them again.").conclusive());
        }
        Ok(seat)
    }

    /// A full name wins: a seat's, then "GM" for the holder of the screen, then a PC's for its player.
    fn any_seat_called(&self, typed: &str) -> Ruling<SeatId> {
        let reader = self.actor_view;
        let query = Query::new(typed);
        let played = || reader.pcs().filter_map(|(card, pc)| Some((fold(card.name()), pc.player?)));
        let gm = if query.folded == "gm" { reader.gm() } else { None };
        let in_full = reader
            .seat_named(typed)
            .or(gm)
            .or_else(|| played().find(|(pc, _)| *pc == query.folded).map(|(_, seat)| seat));
        if let Some(seat) = in_full {
            return Ok(seat);
        }
        let is_in_play = |id: SeatId| reader.seats().any(|seat| seat == id);
        let in_play = || reader.table.names::<Seat>().filter(|(_, id)| is_in_play(*id));
        let found = match query.pick(in_play) {
            Found::Nothing(_) => query.pick(|| reader.table.names::<Seat>()),
            found => found,
        };
        let seat = unmatched(found, typed, "seat", "\"seats\" lists them.", |seat| {
            reader.seat_name(*seat).into()
        })?;
        let is_namesake = |pc: &str| pc.split(' ').any(|word| word == query.folded);
        if let Some((_, player)) = played().find(|(pc, player)| *player != seat && is_namesake(pc))
        {
            let seat = reader.seat_name(seat);
            let player = reader.seat_name(player);
            let cause =
                refusal!("\"{typed}\" could be the seat {seat}, or the PC that {player} plays.");
            return Err(cause.remedy("Type the seat's full name.").conclusive());
        }
        Ok(seat)
    }

    /// The PC that `as=` names, or the client's choice, or the seat's only one.
    fn acting_pc(&self) -> Ruling<CardRef<'a>> {
        if let Some(typed) = self.field("as").or(self.pc) {
            let pc = self.card_called(typed, &[Kind::Pc])?;
            if !self.actor_view.may_act_for(self.seat, pc.id) {
                return Err(self.denied(Denial::NotYourPc(pc.id)));
            }
            return Ok(pc);
        }
        let reader = self.actor_view.audience_of(Layer::Table);
        let mut choices: Vec<_> = reader.pcs_of(self.seat).collect();
        if choices.len() > 1 && choices.iter().any(|pc| !reader.is_dead(pc.id)) {
            choices.retain(|pc| !reader.is_dead(pc.id));
        }
        if let [only] = choices[..] {
            self.named.borrow_mut().push(only.id);
            return Ok(only);
        }
        if choices.is_empty() && reader.gm() == Some(self.seat) {
            choices.extend(reader.pcs().map(|(card, _)| card));
        }
        Err(no_single_pc(self, &choices))
    }

    /// The name of the PC in `as=`, for verbs whose wording does not give it.
    fn stand_in(&self) -> Option<&'a str> {
        if self.act.verb.fields.iter().any(|field| field.name == Field::AS.name) {
            return None;
        }
        match self.actor_view.find_card(self.field(Field::AS.name)?, &[Kind::Pc], false) {
            Found::One(pc) => Some(pc.name()),
            _ => None,
        }
    }

    /// Whether it is plain from the seat's name that this PC acts.
    fn is_the_only_pc(&self, pc: CardRef) -> bool {
        let mut own = self.actor_view.pcs_of(self.seat);
        own.next() == Some(pc) && own.next().is_none()
    }

    /// A trait of one of these PCs. The seat's own come first.
    fn trait_called(&self, typed: &str, pcs: &[CardRef<'a>]) -> Ruling<(CardRef<'a>, &'a str)> {
        let reader = self.actor_view;
        let query = Query::new(typed);
        let among = |only_own: bool| {
            let holders = || {
                reader.pcs().filter(|(card, pc)| {
                    pcs.contains(card) && (!only_own || pc.player == Some(self.seat))
                })
            };
            query.pick(|| {
                holders().flat_map(|(card, pc)| {
                    pc.traits.iter().map(move |name| (fold(name), (card, name.as_str())))
                })
            })
        };
        let found = match among(true) {
            Found::Nothing(_) => among(false),
            own => own,
        };
        let remedy = "\"status\" lists the traits.";
        only_match(found, typed, "trait", remedy, |(card, name), manner| match manner {
            Manner::Typing => format!("{name} ({})", Field::AS.typed_with(card.name())),
            Manner::Pointing => format!("{name} (as {})", card.name()),
        })
    }

    /// The trait in `from=`, in words.
    fn springs_from(&self) -> Ruling<String> {
        let Some(typed) = self.field("from") else { return Ok(String::new()) };
        let pcs = match self.field("as") {
            Some(_) => vec![self.acting_pc()?],
            None => self.actor_view.pcs().map(|(card, _)| card).collect(),
        };
        let (card, name) = self.trait_called(typed, &pcs)?;
        Ok(format!("{}'s trait {name}", card.name()))
    }
}
