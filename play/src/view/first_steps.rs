//! A newcomer's first steps.

use crate::language::Viewpoint;
use crate::view::offers::reset_offers;
use garou_protocol::{Offer, Step};
use garou_rules::model::{
    Agreement, Card, Deal, Ground, Identity, Iteration, Kind, Layer, Night, Pc, Problem, SeatId,
    Thread,
};
use garou_rules::names::fold;
use garou_rules::pack::Pack;
use garou_rules::queries::{
    CardQueries, CardRef, HardNightQueries, LORE_CARD, NightQueries, SceneQueries, SeatQueries,
};
use garou_rules::table::Reader;
use garou_wording::words::{Call, Noted, PackWords};

/// A table with this many cards has found its feet.
const UNDER_WAY: usize = 24;

fn step(text: impl Into<String>, offers: impl Into<Vec<Offer>>) -> Step {
    Step { text: text.into(), offers: offers.into() }
}

/// An offer of a verb, with all that follows it left blank.
fn blank(verb: &str, label: &str) -> Offer {
    Call::to(verb).subject("").partial(label)
}

/// An offer of a verb for a PC, with its text left blank.
fn blank_for(pc: CardRef, verb: &str, label: &str) -> Offer {
    Call::to(verb).subject(pc.name()).text("").partial(label)
}

/// It follows from the table alone, so it needs no record of who has been told what.
pub fn first_step(reader: Reader, viewpoint: Viewpoint) -> Option<Step> {
    if reader.the::<Night>().sun_has_risen {
        return None;
    }
    let is_gm = reader.gm() == Some(viewpoint.seat);
    let newcomer = Newcomer { reader, pack: viewpoint.pack, seat: viewpoint.seat, is_gm };
    newcomer.for_their_pc().or_else(|| newcomer.for_the_table())
}

struct Newcomer<'a> {
    reader: Reader<'a>,
    pack: &'a Pack,
    seat: SeatId,
    is_gm: bool,
}

impl Newcomer<'_> {
    /// The clock has never moved.
    fn is_first_nightfall(&self) -> bool {
        let reader = self.reader;
        reader.iteration() == Iteration::FIRST
            && self.pack.night.as_ref().is_some_and(|hours| reader.time(hours) == hours.nightfall)
    }

    fn for_their_pc(&self) -> Option<Step> {
        let reader = self.reader;
        let Some((card, pc)) = reader.pcs().find(|(_, pc)| pc.player == Some(self.seat)) else {
            let text = "Make your character: a name, and a few traits such as a job, a relative and a hobby.";
            let own = blank("pc", "make your character").noting("a name, and a few traits");
            let offers = Vec::from_iter(self.ready_made_pc().into_iter().chain([own]));
            // A story with no night can do without a character.
            let does_without = self.pack.night.is_none() && reader.scenes().next().is_some();
            return (!self.is_gm && !does_without).then(|| step(text, offers));
        };
        if pc.traits.is_empty() && self.pack.traits > 0 {
            let text = format!(
                "Give {} {} traits. Each earns one reroll a night, so choose what will come up.",
                card.name(),
                self.pack.traits
            );
            return Some(step(text, [blank_for(card, "traits", "choose traits")]));
        }
        let is_first_death = reader.is_dead(card.id) && reader.iteration() == Iteration::FIRST;
        (is_first_death && !self.is_gm).then(|| self.after_their_first_death())
    }

    /// A character with the seat's own name. No two seats get the same traits until the list runs out.
    fn ready_made_pc(&self) -> Option<Offer> {
        let characters = self.pack.prompts.get("characters")?;
        let traits = characters.get(usize::from(self.seat.0).checked_rem(characters.len())?)?;
        // A table with no GM calls its first seat "Host", which is no name for a character.
        let stand_in = self.pack.prompts.get("names").and_then(|names| names.first());
        let called = match (self.reader.seat_name(self.seat), stand_in) {
            ("Host", Some(name)) => name,
            (name, _) => name,
        };
        let offer =
            Call::to("pc").subject(called).text(traits).complete(format!("play as {called}"));
        Some(offer.noting(format!("{traits}; each trait is one reroll a night")))
    }

    fn after_their_first_death(&self) -> Step {
        let reader = self.reader;
        let is_over = self.pack.night.as_ref().is_some_and(|hours| reader.night_is_over(hours));
        let mut offers = Vec::new();
        if is_over && reader.acts_as_gm(self.seat) {
            offers.extend(reset_offers(&reader.the::<Night>()).into_iter().take(1));
        }
        offers.push(blank("plan", "plan for next time"));
        let text = "You are dead, for now. You wake at nightfall, remembering everything, when the night starts over.";
        step(text, offers)
    }

    fn for_the_table(&self) -> Option<Step> {
        let reader = self.reader;
        if reader.is_hard_night() {
            let text = "Walk the town. Question people and search places for clues, and be there when somebody dies, to learn how to stop it. The first night is for looking.";
            return self.is_first_nightfall().then(|| step(text, []));
        }
        let has_rolled = reader.table.all::<Problem>().any(|(.., problem)| !problem.is_prepared);
        let hours = self.pack.night.as_ref();
        let is_over = hours.is_some_and(|hours| reader.night_is_over(hours));
        if self.is_gm && has_rolled && !is_over && reader.the::<Night>() == Night::default() {
            let text = "The first night usually kills everybody. Say what happens, and it happens every night. Then start over: they remember, and try to do better.";
            // The moves themselves say whose death is likeliest, and when the night is over.
            return Some(step(text, []));
        }

        let has_run =
            hours.is_some_and(|hours| hours.minutes(hours.nightfall, reader.time(hours)) > 0);
        let has_begun =
            reader.iteration() > Iteration::FIRST || has_rolled || has_run || self.has_many_cards();
        let is_curtained = self.is_gm && reader.screen().is_none();
        if has_begun || is_curtained || !reader.acts_as_gm(self.seat) {
            return None;
        }
        if self.pack.night.is_none() {
            return self.to_start_a_story();
        }
        self.to_set_up_a_night().or_else(|| self.to_start_the_night())
    }

    fn has_many_cards(&self) -> bool {
        // A pack's starting cards come first, and are nobody's.
        let newest_first = self.reader.table.all::<Card>().rev();
        let mut made_in_play = newest_first.take_while(|(.., card)| card.by != SeatId::NOBODY);
        made_in_play.nth(UNDER_WAY).is_some()
    }

    /// In a game with no night.
    fn to_start_a_story(&self) -> Option<Step> {
        if self.reader.table.all::<Thread>().next().is_none() {
            let text = "Name a thread: a question that you want the story to answer.";
            Some(step(text, [blank("thread", "start a thread")]))
        } else if self.reader.scenes().next().is_none() {
            let text = "Set the first scene, then ask the oracle yes-or-no questions.";
            Some(step(text, [blank("scene", "start a scene")]))
        } else {
            None
        }
    }

    /// The first thing that is missing: lore, places, PCs, their nightfall, or the agreement.
    fn to_set_up_a_night(&self) -> Option<Step> {
        let reader = self.reader;
        let public_cards = reader.audience_of(Layer::Table).cards();
        let places = public_cards.filter(|card| card.kind() == Kind::Place).count();
        // A GM who has gone on to the town has chosen to do without.
        if self.is_gm && places == 0 && !self.has_lore() {
            return Some(self.to_choose_lore());
        }
        if places < 2 {
            return Some(self.to_add_places());
        }
        if self.is_gm && reader.pcs().next().is_none() {
            return Some(self.to_gather_pcs());
        }
        if self.is_gm
            && let Some(step) = self.to_add_the_cast()
        {
            return Some(step);
        }

        let mut their_pcs =
            reader.pcs().filter(|(_, pc)| self.is_gm || pc.player == Some(self.seat));
        if let Some(step) = their_pcs.find_map(|(card, pc)| self.for_the_nightfall_of(card, pc)) {
            return Some(step);
        }
        if self.is_gm && reader.table.under::<Agreement>(()).next().is_none() {
            let text = "When time first loops, the characters will not know why. Agree how long to play that out.";
            return Some(step(text, [blank("agree", "record the agreement")]));
        }
        None
    }

    fn has_lore(&self) -> bool {
        let name = fold(LORE_CARD);
        self.reader.layers().any(|records| records.named::<Card>(&name).next().is_some())
    }

    fn to_choose_lore(&self) -> Step {
        let lore = |model: &str, label: &str| Call::to("lore").subject(model).complete(label);
        let text = "Choose what your {monsters} are like. The standard model suits a first game.";
        let offers = [
            lore("standard", "the standard model").noting("the game's own; best for a first game"),
            lore("straight", "play it straight").noting("the old legends are true"),
            lore("confound", "confound them").noting("the legends mislead"),
        ];
        step(self.pack.reword(text), offers)
    }

    fn to_add_places(&self) -> Step {
        let mut offers = vec![blank("place", "add a place")];
        if self.pack.prompts.contains_key("places") {
            offers.push(
                Call::to("prompt")
                    .subject("places")
                    .complete("draw an idea")
                    .noting("for a place, at random"),
            );
        }
        step("Put two or three places on the table.", offers)
    }

    /// Somebody to save, a monster, and who that monster is by day.
    fn to_add_the_cast(&self) -> Option<Step> {
        let reader = self.reader;
        let first = |kind| reader.cards().find(|card| card.kind() == kind);
        if first(Kind::Npc).is_none() && first(Kind::Family).is_none() {
            let text = "Add a few townsfolk: people for the players to save, and to suspect.";
            return Some(step(text, [blank("npc", "add a person")]));
        }
        let Some(monster) = first(Kind::Wolf) else {
            let text = self
                .pack
                .reword("Add a {monster}, named for how it looks. Everybody may see that.");
            let offer = blank(&self.pack.words.wolf, &self.pack.reword("add a {monster}"));
            return Some(step(text, [offer]));
        };
        let is_dealt = reader.table.get::<Deal>(monster.id, ()).is_some();
        if is_dealt || reader.get::<Identity>(monster.id, ()).is_some() {
            return None;
        }
        let text =
            format!("Which of the townsfolk is {} by day? Only you will know.", monster.name());
        Some(step(text, [blank_for(monster, "identity", "say who it is")]))
    }

    fn to_gather_pcs(&self) -> Step {
        let mut offers = Vec::new();
        if self.seat == SeatId::HOST {
            offers.push(Call::to("invite").complete("show how to join"));
        }
        offers.push(blank("pc", "make a character for somebody"));
        let text = "Each player now makes a character. You can make one for somebody who has no laptop or phone.";
        step(text, offers)
    }

    /// Where a PC starts, and then what they notice there.
    fn for_the_nightfall_of(&self, card: CardRef, pc: &Pc) -> Option<Step> {
        let called = card.name();
        if self.reader.place_of(card.id).is_none() {
            let text = format!(
                "Where is {called} at nightfall? If safe at home, what is different tonight?"
            );
            Some(step(text, [blank_for(card, "move", &format!("say where {called} starts"))]))
        } else if pc.event.is_empty() {
            let text = format!(
                "What small, unmistakable thing does {called} notice at nightfall? It will open every night."
            );
            Some(step(text, [blank_for(card, "event", &format!("say what {called} notices"))]))
        } else {
            None
        }
    }

    fn to_start_the_night(&self) -> Option<Step> {
        let move_the_clock = blank("time", "move the clock");
        if self.is_gm {
            let text = "Begin: move the clock, and say what happens, such as who attacks whom, and where. Whoever is there gets the roll.";
            return Some(step(text, [move_the_clock, blank("attack", "an attack")]));
        }
        if !self.reader.is_ready_made() {
            return None;
        }

        let mut offers = vec![move_the_clock, blank("investigate", "investigate")];
        if self.is_first_nightfall() && self.reader.the::<Ground>().start.is_some() {
            let hard = Call::to("rule").subject("hard-night on");
            offers.push(hard.complete("or play the hard night, in which the town fights back"));
        }
        let text = "Move the clock, and the night's events come to pass. Investigate any card to turn up a clue, but only one a night about a suspect. When trouble finds you, face it.";
        Some(step(text, offers))
    }
}
