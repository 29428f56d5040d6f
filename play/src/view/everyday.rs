//! The moves that make sense at a table as it stands, likeliest first.

use crate::language::Viewpoint;
use crate::view::offers::reset_offers;
use crate::view::{aftermath, ahead, hard_night, rolls, story};
use garou_protocol::{Offer, PcStatus, Status};
use garou_rules::act::RollId;
use garou_rules::model::{
    Band, CardId, Deal, Hours, Identity, Kind, Layer, Night, Problem, Rule, Source,
};
use garou_rules::queries::{
    CardQueries, HardNightQueries, NightQueries, ProblemQueries, SceneQueries, SeatQueries,
    TurnQueries,
};
use garou_rules::table::Reader;
use garou_wording::words::{Call, Noted};

/// `status` has the PCs, and what waits for the seat.
pub fn moves(reader: Reader, viewpoint: Viewpoint, status: &Status) -> Vec<Offer> {
    if reader.the::<Night>().sun_has_risen {
        return vec![
            Call::to("recap").complete("read the epilogue").noting("who lived, and what it took"),
            Call::to("export").complete("save the story").noting("to keep, or to send to friends"),
        ];
    }

    let mut list = MoveList { reader, viewpoint, status, offers: Vec::new() };
    let night = viewpoint.pack.night.as_ref();
    if let Some(hours) = night {
        list.add_the_reset(hours);
        if reader.is_hard_night() {
            return [list.offers, hard_night::moves(reader, viewpoint, hours)].concat();
        }
        list.add_what_comes_of_rolls();
        list.add_the_posed_problem();
    }
    if reader.gm().is_none() {
        list.add_the_oracle_s_moves();
    }
    if let Some(hours) = night {
        list.add_the_night_s_moves(hours);
    }
    list.add_blank("fact", "add a fact", "a line on any card, for everybody");
    list.add_blank("npc", "add a person", "a new card, for everybody");
    list.offers
}

/// One seat's moves, as they are gathered.
struct MoveList<'a> {
    reader: Reader<'a>,
    viewpoint: Viewpoint<'a>,
    status: &'a Status,
    offers: Vec<Offer>,
}

impl<'a> MoveList<'a> {
    /// With no GM, every seat does.
    fn acts_as_gm(&self) -> bool {
        self.reader.acts_as_gm(self.viewpoint.seat)
    }

    /// The first that lives, of a player's own.
    fn own_pc(&self) -> Option<CardId> {
        let is_own = |pc: &&PcStatus| pc.mine && !pc.dead && !self.status.gm;
        CardId::parse(&self.status.pcs.iter().find(is_own)?.card)
    }

    /// A verb alone, for the user to fill in.
    fn add_blank(&mut self, verb: &str, label: &str, note: &str) {
        self.offers.push(Call::to(verb).subject("").partial(label).noting(note));
    }

    fn add_the_reset(&mut self, hours: &Hours) {
        if !self.reader.night_is_over(hours) || !self.acts_as_gm() {
            return;
        }
        let night = self.reader.the::<Night>();
        self.offers.extend(reset_offers(&night));
        if self.reader.time(hours) == hours.dawn {
            let verb = if night.is_final { "sunrise" } else { "loop" };
            self.offers.extend(ahead::ways_to_keep_back(self.reader, &Call::to(verb)));
        }
    }

    fn add_what_comes_of_rolls(&mut self) {
        let reader = self.reader;
        if !self.acts_as_gm() {
            return;
        }
        self.offers.extend(aftermath::rulings_on_a_doubt(reader));
        self.offers.extend(ahead::corrections(reader).take(2));
        self.offers.extend(aftermath::what_a_win_stops(reader));
        self.offers.extend(aftermath::slaying(reader, self.viewpoint.pack));
        self.offers.extend(self.death_after_a_lost_roll());
    }

    /// Of a PC whom this seat rules on, while the roll is fresh and the game has no outcome of its own.
    fn death_after_a_lost_roll(&self) -> Option<Offer> {
        let reader = self.reader;
        let (card, last) = reader.last_faced().into_iter().next()?;
        let pc = self.status.pcs.iter().find(|pc| pc.card == card.to_string())?;
        let attempt = reader.attempt_in(last.problem, last.filed)?;
        let is_fresh = reader.clock_of(card, reader.hours()?) == attempt.time;
        let has_a_usual_outcome =
            rolls::usual_offer(reader, self.viewpoint.pack, RollId::of(card, last)).is_some();
        let is_theirs_to_rule = self.status.gm || pc.mine;
        if pc.dead
            || attempt.band > Band::Bad
            || !is_fresh
            || has_a_usual_outcome
            || !is_theirs_to_rule
        {
            return None;
        }

        let death = Call::to("death").subject(&pc.name).text("");
        let offer = death.partial(format!("{} dies", pc.name));
        Some(Offer { fatal: true, ..offer.noting("until the night starts again; say how") })
    }

    /// The newest problem, for a player who could face it, until somebody has.
    fn add_the_posed_problem(&mut self) {
        let reader = self.reader;
        let Some(pc) = self.own_pc() else { return };
        let newest = reader.table.all::<Problem>().rfind(|(.., problem)| !problem.is_prepared);
        let Some((id, (), problem)) = newest else { return };

        let is_elsewhere = problem.at.zip(reader.place_of(pc)).is_some_and(|(at, here)| at != here);
        let is_asked_for = self.status.waiting.iter().any(|pending| pending.kind == "peril");
        if reader.attempts(id).is_empty() && !is_elsewhere && !is_asked_for {
            let facing = Call::to("face").subject(&problem.name);
            let offer = facing.partial(format!("face {}", problem.name));
            self.offers.push(offer.noting("say how you go about it, and roll"));
        }
    }

    fn add_the_night_s_moves(&mut self, hours: &Hours) {
        if self.reader.night_is_over(hours) {
            return self.add_blank("plan", "plan for next time", "what to do differently");
        }
        if self.acts_as_gm() {
            self.offers.extend(self.way_forward(hours));
        }
        if self.status.gm {
            self.add_blank(
                "attack",
                "an attack",
                "who attacks whom; whoever is there gets the roll",
            );
        }
        if self.own_pc().is_some() {
            self.add_a_player_s_moves();
        }
        if self.acts_as_gm() {
            self.add_blank("time", "move the clock", "it stops where somebody meets danger");
        }
        if self.status.gm {
            self.add_blank("problem", "set a problem", "something that the players must roll for");
            self.add_blank(
                "death",
                "record a death",
                "it happens every night, unless it is stopped",
            );
            self.add_blank("face", "roll for a player", "");
        }
    }

    /// Last night again, or on the first night the clock to the next event. A roll comes first.
    fn way_forward(&self, hours: &Hours) -> Option<Offer> {
        let reader = self.reader;
        let is_held_up = self.status.pcs.iter().any(|pc| pc.awaited)
            || self.status.waiting.iter().any(|pending| pending.kind == "roll");
        if is_held_up || self.status.pcs.is_empty() || hours.is_prologue(reader.time(hours)) {
            return None;
        }
        if reader.iteration().previous().is_some() {
            let again = Call::to("same").subject("all").complete("play on as last night");
            return Some(again.noting("everybody's route, until a new roll or danger"));
        }
        let Some(next) = ahead::next_event(reader, hours).map(|event| event.time) else {
            let has_been_bloody =
                reader.course().deaths.values().any(|death| death.source != Source::Start);
            let ending = Call::to("time").subject("dawn").complete("move the clock to dawn");
            let has_run = reader.time(hours) != hours.nightfall;
            return (has_run && has_been_bloody)
                .then(|| ending.noting("it ends this night, which can then start again"));
        };
        let onward = Call::to("time").subject(next.to_string());
        Some(onward.complete(format!("move the clock to {next}")).noting("the next event is then"))
    }

    fn add_a_player_s_moves(&mut self) {
        let reader = self.reader.audience_of(Layer::Table);
        if reader.cards().any(|card| card.kind() == Kind::Place) {
            self.add_blank("go", "go somewhere", "to any place in town");
        }
        if reader.gm().is_some() {
            self.add_blank(
                "investigate",
                "look into a person or place",
                "the GM says what turns up",
            );
        }
        self.add_blank("face", "try something risky", "name it, and roll");
    }

    fn add_the_oracle_s_moves(&mut self) {
        let reader = self.reader;
        let seat = self.viewpoint.seat;
        if reader.is_ready_made() {
            self.add_blank("investigate", "investigate", "a person or a place, for a clue");
        }
        let running = reader.running_scene();
        let may_start = reader.whose_turn(self.viewpoint.present).is_none_or(|next| next == seat);
        if running.is_none() && may_start {
            self.offers.push(story::starting_a_scene(reader));
        }
        self.add_blank("ask", "ask the oracle", "a question that yes or no can answer");

        let is_masked =
            |wolf| reader.card(wolf).is_some() && reader.get::<Identity>(wolf, ()).is_none();
        if reader.table.all::<Deal>().any(|(wolf, ..)| is_masked(wolf)) {
            self.add_blank("suspect", "suspect somebody", "you hear only yes or no");
        }

        let Some((_, scene)) = running else { return };
        if scene.controller == seat {
            self.offers.push(story::fading_out(reader, seat));
        } else if reader.rule(Rule::Tapestry) && reader.not_done(scene).contains(&seat) {
            self.offers.push(Call::to("done").complete("done here"));
        }
    }
}
