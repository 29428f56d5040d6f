//! From the names in a line to the cards, seats and choices that they stand for.

use super::parse::Act;
use super::{Field, Refusal, Ruling, Takes, Turn, refusal, refuse};
use crate::cards::{Card, CardRef, Kind};
use crate::seats::Seat;
use crate::table::names::{Found, Query, fold};
use crate::table::{Layer, SeatId};
use crate::words::{begun, excerpt, listed, ready};

/// How many names a refusal spells out.
pub const MOST_LISTED: usize = 8;

/// Picks one of a few fixed words. `what` names them in a refusal.
pub fn choose<T: Copy>(typed: &str, what: &str, choices: &[(&str, T)]) -> Ruling<T> {
    let query = Query::new(typed);
    // Of "prepared" and "well-prepared", "prep" means the one that it starts.
    let mut started = choices.iter().filter(|(name, _)| fold(name).starts_with(&query.folded));
    if let (Some((_, choice)), None) = (started.next(), started.next()) {
        return Ok(*choice);
    }
    match query.pick(|| choices.iter().map(|(name, choice)| (fold(name), *choice))) {
        Found::One(choice) => Ok(choice),
        _ => {
            let names = listed(choices.iter().map(|(name, _)| name), "or");
            refuse!("\"{}\" is not {what}. Choose {names}.", excerpt(typed))
        }
    }
}

/// The one match, or a refusal that lists what was nearly meant.
pub fn unmatched<T>(
    found: Found<T>,
    typed: &str,
    what: &str,
    way_out: &str,
    name: impl Fn(&T) -> String,
) -> Ruling<T> {
    let names = |items: &[T]| {
        let mut names: Vec<String> = items.iter().take(MOST_LISTED).map(&name).collect();
        names.extend(items.get(MOST_LISTED).map(|_| format!("{} more", items.len() - MOST_LISTED)));
        listed(names, "or")
    };
    match found {
        Found::One(item) => Ok(item),
        Found::Many(items) => {
            refuse!("\"{typed}\" could be {}. Type more of the name.", names(&items))
        }
        Found::Nothing(near) if near.is_empty() => {
            refuse!("No {what} is called \"{typed}\". {way_out}")
        }
        Found::Nothing(near) => {
            refuse!("No {what} is called \"{typed}\". Did you mean {}?", names(&near))
        }
    }
}

impl<'a> Turn<'a> {
    /// The card that a name stands for, among some kinds or any.
    pub fn card_called(&mut self, typed: &str, kinds: &[Kind]) -> Ruling<CardRef<'a>> {
        let hidden_first = self.layer == Layer::Screen || self.act.verb.is_way_out;
        let card = match self.mine.find_card(typed, kinds, hidden_first) {
            Found::One(card) => card,
            found => return Err(self.no_such_card(found, typed, kinds)),
        };
        self.rely_on::<Card>(card.layer, card.id, ());
        if card.layer != Layer::Table {
            self.hidden_cards.push(card);
        }
        Ok(card)
    }

    fn no_such_card(&self, found: Found<CardRef>, typed: &str, kinds: &[Kind]) -> Refusal {
        let what = listed(kinds.iter().map(|kind| self.pack.kind_word(*kind)), "or");
        if !kinds.is_empty()
            && found == Found::Nothing(Vec::new())
            && let Found::One(other) = self.mine.find_card(typed, &[], false)
        {
            let kind = self.pack.kind_word(other.kind());
            return refusal!("{} is among the {kind} cards, and this takes: {what}.", other.name());
        }
        let maker = kinds.first().filter(|kind| !matches!(kind, Kind::Scene | Kind::Lore));
        let maker = maker.map(|kind| format!("{} {typed}", self.pack.kind_verb(*kind)));
        let way_out = match &maker {
            Some(line) => format!("\"{line}\" makes one, and \"cards\" lists them."),
            None => "\"cards\" lists them.".to_owned(),
        };
        let (Found::Many(meant) | Found::Nothing(meant)) = &found else {
            return Refusal::default();
        };
        let field =
            self.act.fields.iter().find(|(_, value)| *value == typed).map(|(name, _)| *name);
        let corrected = meant
            .iter()
            .take(MOST_LISTED)
            .filter_map(|card| Some(begun(card.name(), self.line_with(field?, card.name()))));
        let secret = self.secrecy();
        let made = maker.map(|line| begun(format!("make {typed}"), format!("{secret}{line}")));
        let offers: Vec<_> = corrected.chain(made).collect();
        let what = if what.is_empty() { "card" } else { &what };
        let refused = unmatched(found, typed, what, &way_out, |card| card.name().to_owned());
        refused.err().unwrap_or_default().offering(offers)
    }

    fn kinds_for(&self, field: &str) -> &'static [Kind] {
        match self.act.verb.field(field).map(|field| field.takes) {
            Some(Takes::Card(kinds)) => kinds,
            _ => &[],
        }
    }

    /// The card in a field, if the field is filled.
    pub fn card_in(&mut self, field: &str) -> Ruling<Option<CardRef<'a>>> {
        self.field(field).map(|typed| self.card_called(typed, self.kinds_for(field))).transpose()
    }

    /// The cards in a list, each once.
    pub fn cards_in(&mut self, field: &str) -> Ruling<Vec<CardRef<'a>>> {
        let mut cards = Vec::new();
        for typed in self.list(field) {
            let card = self.card_called(typed, self.kinds_for(field))?;
            if !cards.contains(&card) {
                cards.push(card);
            }
        }
        Ok(cards)
    }

    /// The card before the colon. Whatever the GM writes on a hidden card is secret.
    pub fn subject_card(&mut self) -> Ruling<CardRef<'a>> {
        let card = self.card_called(self.subject(), self.kinds_for(Field::SUBJECT))?;
        if card.layer == Layer::Screen && self.act.verb.may_be_secret {
            self.layer = Layer::Screen;
        }
        Ok(card)
    }

    /// The card after the colon.
    pub fn object_card(&mut self) -> Ruling<CardRef<'a>> {
        self.card_called(self.text(), self.kinds_for(Field::TEXT))
    }

    /// The line with a colon after the longest start of its subject that names a card or a seat,
    /// when it needs a text and has none.
    pub(super) fn with_the_forgotten_colon(&self) -> Option<String> {
        self.act.missing_field().filter(|field| field.name == Field::TEXT)?;
        let (subject, takes) = (self.subject(), self.act.verb.field(Field::SUBJECT)?.takes);
        let is_known = |typed: &str| match takes {
            Takes::Card(kinds) => matches!(self.mine.find_card(typed, kinds, false), Found::One(_)),
            _ => takes == Takes::Seat && self.seat_called(typed).is_ok(),
        };
        let spaces: Vec<usize> = subject.match_indices(' ').map(|(at, _)| at).take(5).collect();
        let at = spaces
            .into_iter()
            .rev()
            .find(|at| is_known(&subject[..*at]))
            .filter(|_| !is_known(subject))?;
        let mut act = Act { fields: self.act.fields.clone(), ..*self.act };
        act.fields.extend([
            (Field::SUBJECT, subject[..at].to_owned()),
            (Field::TEXT, subject[at + 1..].to_owned()),
        ]);
        Some(act.to_line(self.pack))
    }

    /// A seat that is in play.
    pub fn seat_called(&self, typed: &str) -> Ruling<SeatId> {
        let seat = self.any_seat_called(typed)?;
        if self.mine.get::<Seat>(seat, ()).is_some_and(|seat| seat.kicked) {
            let called = self.mine.seat_name(seat);
            refuse!("{called} was removed from the table. The host can admit them again.");
        }
        Ok(seat)
    }

    /// A full name wins: a seat's, then "GM" for the holder of the screen, then a PC's for its player.
    pub fn any_seat_called(&self, typed: &str) -> Ruling<SeatId> {
        let (see, query) = (self.mine, Query::new(typed));
        let played = || see.pcs().filter_map(|(card, pc)| Some((fold(card.name()), pc.player?)));
        let in_full = (see.seat_named(typed))
            .or(see.gm().filter(|_| query.folded == "gm"))
            .or_else(|| played().find(|(pc, _)| *pc == query.folded).map(|(_, seat)| seat));
        if let Some(seat) = in_full {
            return Ok(seat);
        }
        let in_play =
            || see.table.names::<Seat>().filter(|(_, id)| see.seats().any(|one| one == *id));
        let found = match query.pick(in_play) {
            Found::Nothing(_) => query.pick(|| see.table.names::<Seat>()),
            found => found,
        };
        let seat = unmatched(found, typed, "seat", "\"seats\" lists them.", |seat| {
            see.seat_name(*seat).into()
        })?;
        let is_namesake = |pc: &str| pc.split(' ').any(|word| word == query.folded);
        if let Some((_, player)) = played().find(|(pc, player)| *player != seat && is_namesake(pc))
        {
            let (one, other) = (see.seat_name(seat), see.seat_name(player));
            refuse!(
                "\"{typed}\" could be the seat {one}, or the PC that {other} plays. Type the seat's full name."
            );
        }
        Ok(seat)
    }

    /// Refuses a PC that this seat may not act for.
    pub fn require_playable(&self, pc: CardRef) -> Ruling {
        match self.mine.player_of(pc.id) {
            player if player == Some(self.seat) || self.is_gm() => Ok(()),
            _ => refuse!("{} is not your PC. Only its player or the GM can act for it.", pc.name()),
        }
    }

    /// The PC that `as=` names, or the client's choice, or the seat's only one.
    pub fn acting_pc(&mut self) -> Ruling<CardRef<'a>> {
        if let Some(typed) = self.field("as").or(self.occasion.pc) {
            let pc = self.card_called(typed, &[Kind::Pc])?;
            return self.require_playable(pc).map(|()| pc);
        }
        let see = self.mine;
        let mut choices: Vec<_> = see.pcs_of(self.seat).collect();
        if choices.len() > 1 && choices.iter().any(|pc| !see.is_dead(pc.id)) {
            choices.retain(|pc| !see.is_dead(pc.id));
        }
        if let [only] = choices[..] {
            self.rely_on::<Card>(only.layer, only.id, ());
            return Ok(only);
        }
        if choices.is_empty() && see.gm() == Some(self.seat) {
            choices.extend(see.pcs().map(|(card, _)| card));
        }
        if choices.is_empty() {
            return Err(refusal!(
                "You have no PC yet. Make one with \"pc NAME: TRAIT, TRAIT, TRAIT\"."
            )
            .offering([begun("make your PC", "pc ")]));
        }
        let names = listed(choices.iter().map(|pc| format!("as={}", pc.name())), "or");
        Err(refusal!("Which PC? Add {names}.")
            .offering(choices.iter().map(|pc| ready(pc.name(), self.line_with("as", pc.name())))))
    }

    /// The name of the PC in `as=`, for verbs whose wording does not give it.
    pub(super) fn stand_in(&self) -> Option<&'a str> {
        let listed = self.act.verb.fields.iter().any(|field| field.name == "as");
        match self.mine.find_card(self.field("as").filter(|_| !listed)?, &[Kind::Pc], false) {
            Found::One(pc) => Some(pc.name()),
            _ => None,
        }
    }

    /// The PC's name and a colon or space, when it is not plain from the seat's name who acts.
    pub fn unless_own(&self, pc: CardRef) -> Option<garou_protocol::Span> {
        let mut own = self.mine.pcs_of(self.seat);
        let is_only = own.next() == Some(pc) && own.next().is_none();
        (!is_only).then(|| crate::words::aside(format!("(as {}) ", pc.name())))
    }
}
