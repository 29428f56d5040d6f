//! What can be done with a card.

use crate::view::{offers, picture, story, unpublished};
use garou_protocol::Offer;
use garou_rules::model::{
    CardLine, Deal, Identity, Kind, Layer, List, Pc, Possibility, SeatId, Source,
};
use garou_rules::queries::{CardQueries, CardRef, HardNightQueries, NightQueries, SeatQueries};
use garou_rules::table::Reader;
use garou_wording::words::Call;

/// Likeliest first. The gate drops those whose verbs are not open to the seat.
pub fn on_card(reader: Reader, seat: SeatId, card: CardRef) -> Vec<Offer> {
    let is_own =
        reader.acts_as_gm(seat) || card.card.by == seat || reader.player_of(card.id) == Some(seat);
    let mut list = CardOffers { reader, seat, card, is_own, offers: Vec::new() };
    list.add_the_likeliest();
    list.add_those_of_its_kind();
    list.add_ways_to_write();
    list.add_those_of_its_events();
    list.add_bookkeeping();
    list.offers
}

struct CardOffers<'a> {
    reader: Reader<'a>,
    seat: SeatId,
    card: CardRef<'a>,
    /// The seat made it, plays it, or acts as the GM.
    is_own: bool,
    offers: Vec<Offer>,
}

impl CardOffers<'_> {
    fn call(&self, verb: &str) -> Call {
        Call::to(verb).subject(self.card.name())
    }

    /// A verb that needs nothing but the card.
    fn add_complete(&mut self, label: &str, verb: &str) {
        self.offers.push(self.call(verb).complete(label));
    }

    /// A verb that needs words after the card, starting from `text`.
    fn add_with_text(&mut self, label: &str, verb: &str, text: &str) {
        self.offers.push(self.call(verb).text(text).partial(label));
    }

    fn add_partial(&mut self, label: &str, verb: &str) {
        self.add_with_text(label, verb, "");
    }

    /// A verb that needs one of the card's lines.
    fn add_for_a_line(&mut self, label: &str, verb: &str) {
        self.offers.push(self.call(verb).key("line", "").partial(label));
    }

    fn add_the_likeliest(&mut self) {
        let Self { reader, card, .. } = *self;
        let is_gm = reader.gm() == Some(self.seat);
        let is_a_place = card.kind() == Kind::Place;
        let may_have_clues = reader.gm().is_none() && card.card.by == SeatId::NOBODY;
        let is_for_the_gm_to_answer = reader.gm().is_some() && !is_gm && card.kind() != Kind::Pc;

        if reader.get::<List>(card.id, ()).is_some() {
            self.add_complete("draw from it", "prompt");
        }
        self.offers.extend(unpublished::offer(reader, card));
        if is_a_place && !is_gm {
            self.offers.push(offers::walk(reader, self.seat, card));
        }
        if may_have_clues && reader.is_hard_night() {
            let investigating = self.call("investigate").key("go", "yes");
            self.offers.push(investigating.complete("go and investigate"));
        } else if may_have_clues || is_for_the_gm_to_answer {
            self.add_complete("investigate", "investigate");
        }
        if card.layer == Layer::Screen {
            self.add_complete("show it to everybody", "reveal");
        }
        if !self.runs_the_town() {
            self.add_partial("add a fact", "fact");
            self.add_partial("write yourself a note", "note");
        }
    }

    /// The GM does, or with none anybody. A hard night runs itself.
    fn runs_the_town(&self) -> bool {
        self.reader.acts_as_gm(self.seat) && !self.reader.is_hard_night()
    }

    fn add_ways_to_write(&mut self) {
        let Self { reader, card, .. } = *self;
        if !self.runs_the_town() {
            return;
        }
        self.add_partial("add a fact", "fact");
        self.add_partial("add a secret", "secret");
        if reader.under::<CardLine>(card.id).any(|(layer, ..)| layer == Layer::Screen) {
            self.add_for_a_line("reveal a secret", "reveal");
        }
        self.add_partial("add something that happens every night", "possibility");
        self.add_partial("write yourself a note", "note");
        if card.kind() == Kind::Place {
            self.add_partial("add a road", "road");
            self.add_partial("say where it lies", "map");
        }
        if card.kind() == Kind::Place && reader.gm().is_some() {
            self.add_complete("send somebody there", "go");
        }
    }

    fn add_those_of_its_kind(&mut self) {
        match self.card.kind() {
            Kind::Thread => {
                let of_threads = story::thread_offers(self.reader, self.card);
                self.offers.extend(of_threads.into_iter().filter(|offer| offer.verb != "fact"));
            }
            Kind::Thing => self.add_partial("give it to somebody", "give"),
            Kind::Pc if self.is_own => {
                self.add_those_of_a_mortal();
                self.add_those_of_a_pc();
            }
            Kind::Wolf => {
                self.add_those_of_a_mortal();
                self.add_those_of_a_monster();
            }
            Kind::Npc | Kind::Family => self.add_those_of_a_mortal(),
            Kind::Place | Kind::Pc | Kind::Scene | Kind::Lore => {}
        }
    }

    fn add_those_of_a_mortal(&mut self) {
        if !self.runs_the_town() {
            return;
        }
        if self.card.kind() == Kind::Wolf {
            self.add_partial("attack somebody", "attack");
        }
        self.add_partial("move them", "move");
        self.add_partial("record their death", "death");
        self.add_partial("hurt them", "hurt");
        if self.card.is_among(Kind::ENEMIES) && self.card.kind() != Kind::Wolf {
            self.add_partial("attack somebody", "attack");
        }
        let death = self.reader.course().deaths.get(&self.card.id);
        if death.is_some_and(|death| death.source != Source::Start) {
            self.add_complete("spare them", "spare");
        }
    }

    fn add_those_of_a_pc(&mut self) {
        let Some(pc) = self.reader.get::<Pc>(self.card.id, ()) else { return };
        let mut traits = pc.traits.join("; ");
        // With no semicolon in it, a list is split at its commas.
        if pc.traits.len() == 1 && traits.contains(',') {
            traits.push(';');
        }
        self.add_complete("do as last night", "same");
        self.add_with_text("change their traits", "traits", &traits);
        self.add_with_text("say what they notice at nightfall", "event", &pc.event);
    }

    fn add_those_of_a_monster(&mut self) {
        let is_dealt = self.reader.table.get::<Deal>(self.card.id, ()).is_some();
        match self.reader.find::<Identity>(self.card.id, ()) {
            Some((Layer::Table, _)) => {}
            Some(_) => self.add_complete("unmask", "unmask"),
            None if is_dealt => {
                self.add_partial("suspect", "suspect");
                self.add_complete("unmask", "unmask");
            }
            None => {
                self.add_partial("say who it is", "identity");
                self.add_partial("deal who it is", "deal");
            }
        }
    }

    fn add_those_of_its_events(&mut self) {
        let has_events = self.reader.under::<Possibility>(self.card.id).next().is_some();
        if has_events && self.runs_the_town() {
            self.add_for_a_line("call off an event, for good", "avert");
            let stopping = Call::to("stops").subject("").text(self.card.name());
            self.offers.push(stopping.partial("a won roll stops it"));
        }
        if has_events || self.card.is_among(Kind::MOVERS) {
            self.add_complete("ask why things stand so", "why");
        }
    }

    fn add_bookkeeping(&mut self) {
        if self.card.kind() != Kind::Pc || self.is_own {
            self.add_partial("add a counter", "count");
        }
        self.add_partial("link it to another card", "link");
        if self.reader.under::<CardLine>(self.card.id).next().is_some() {
            self.add_partial("correct a line", "edit");
            self.add_for_a_line("strike a line", "strike");
        }
        if self.is_own {
            self.add_with_text("rename", "rename", self.card.name());
            if picture::has_others(self.card) {
                self.offers
                    .push(self.call("picture").text("another").complete("try another picture"));
            }
            self.add_partial("choose its picture", "picture");
            self.add_complete("remove the card", "strike");
        }
    }
}
