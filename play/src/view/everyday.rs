//! The moves that make sense at a table as it stands, likeliest first.

use crate::language::Viewpoint;
use crate::view::offers::{may_lend, reroll, reset_offers, rolls_to_better};
use crate::view::{aftermath, ahead, hard_night, story};
use garou_protocol::{Offer, PcStatus};
use garou_rules::model::{Band, Deal, Hours, Identity, Night, Problem, Road, Rule};
use garou_rules::queries::{
    CardQueries, HardNightQueries, NightQueries, ProblemQueries, SceneQueries, SeatQueries,
    TurnQueries,
};
use garou_rules::table::Reader;
use garou_wording::words::{Call, CardWords};

pub fn moves(reader: Reader, viewpoint: Viewpoint, pcs: &[PcStatus]) -> Vec<Offer> {
    if reader.the::<Night>().sun_has_risen {
        return vec![
            Call::to("recap").complete("read the epilogue"),
            Call::to("export").complete("save the story"),
        ];
    }

    let mut list = MoveList { reader, viewpoint, pcs, offers: Vec::new(), unlikely: Vec::new() };
    if let Some(hours) = &viewpoint.pack.night {
        list.add_the_reset(hours);
        let loans = list.add_rerolls();
        if reader.is_hard_night() {
            return [list.offers, hard_night::moves(reader, viewpoint, hours), loans].concat();
        }
        list.add_what_comes_of_rolls();
        list.add_the_night_s_moves(loans);
    }
    if reader.gm().is_none() {
        list.add_the_oracle_s_moves();
    }
    list.add_blank("add a fact", "fact");
    list.add_blank("add a person", "npc");
    [list.offers, list.unlikely].concat()
}

/// One seat's moves, as they are gathered.
struct MoveList<'a> {
    reader: Reader<'a>,
    viewpoint: Viewpoint<'a>,
    pcs: &'a [PcStatus],
    offers: Vec<Offer>,
    /// These go at the end.
    unlikely: Vec<Offer>,
}

impl MoveList<'_> {
    fn is_gm(&self) -> bool {
        self.reader.gm() == Some(self.viewpoint.seat)
    }

    /// With no GM, every seat does.
    fn acts_as_gm(&self) -> bool {
        self.reader.acts_as_gm(self.viewpoint.seat)
    }

    /// A verb alone, for the user to fill in.
    fn add_blank(&mut self, label: &str, verb: &str) {
        self.offers.push(Call::to(verb).subject("").partial(label));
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

    /// Adds the traits that could better a player's own roll. Returns those that could be lent to
    /// somebody else's, which are kept apart so that a hasty Enter never takes one.
    fn add_rerolls(&mut self) -> Vec<Offer> {
        let mut loans = Vec::new();
        if self.is_gm() {
            return loans;
        }
        let reader = self.reader;
        let rolls = rolls_to_better(reader);
        for pc in self.pcs.iter().filter(|pc| pc.mine && !pc.dead) {
            let own = rolls.iter().find(|roll| roll.id.pc.to_string() == pc.card);
            let newest = rolls.first();
            for unspent in pc.traits.iter().filter(|held| !held.spent).map(|held| &held.name) {
                if let Some(roll) = own {
                    let label = format!("reroll {}: {unspent}", roll.attempt.die);
                    self.offers.push(reroll(reader, &pc.name, unspent, roll.id, label));
                }
                if let Some(roll) = newest
                    && roll.id.pc.to_string() != pc.card
                    && may_lend(reader, pc)
                {
                    let borrower = reader.card_name(roll.id.pc);
                    let label = format!("lend {unspent} to {borrower}'s {}", roll.attempt.die);
                    loans.push(reroll(reader, &pc.name, unspent, roll.id, label));
                }
            }
        }
        loans
    }

    fn add_what_comes_of_rolls(&mut self) {
        let reader = self.reader;
        if self.acts_as_gm() {
            self.offers.extend(aftermath::rulings_on_a_doubt(reader));
        }
        self.offers.extend(ahead::corrections(reader).take(2));
        if self.acts_as_gm() {
            if reader.last_faced().iter().any(|(_, last)| last.open) {
                self.add_blank("say what happens", "outcome");
            }
            self.offers.extend(aftermath::what_a_win_stops(reader));
            self.offers.extend(aftermath::slaying(reader, self.viewpoint.pack));
        }
        self.add_a_death();
    }

    /// That of the living PC, among those that this seat plays or runs, who was last in danger.
    fn add_a_death(&mut self) {
        let death_of = |pc: &PcStatus| {
            Call::to("death").subject(&pc.name).text("").partial(format!("{} dies", pc.name))
        };
        let living = Vec::from_iter(self.pcs.iter().filter(|pc| pc.playable && !pc.dead));
        for (card, last) in self.reader.last_faced() {
            let Some(pc) = living.iter().find(|pc| pc.card == card.to_string()) else { continue };
            let attempt = self.reader.attempt_in(last.problem, last.filed);
            let went_badly = attempt.is_some_and(|attempt| attempt.band <= Band::Bad);
            let list = if went_badly { &mut self.offers } else { &mut self.unlikely };
            return list.push(death_of(pc));
        }
        if let Some(pc) = living.first()
            && (pc.mine || living.len() == 1)
        {
            self.unlikely.push(death_of(pc));
        }
    }

    fn add_the_night_s_moves(&mut self, loans: Vec<Offer>) {
        if self.is_gm() {
            self.add_blank("an attack", "attack");
            self.add_blank("pose a problem", "problem");
        }
        if self.pcs.iter().any(|pc| pc.playable && !pc.dead) {
            if !self.is_gm() {
                self.offers.extend(facing_the_newest_problem(self.reader));
                if self.reader.all::<Road>().next().is_some() {
                    self.unlikely.push(Call::to("go").subject("").partial("go somewhere"));
                }
            }
            self.add_blank("face a problem", "face");
        }
        self.offers.extend(loans);
        if self.acts_as_gm() {
            self.add_blank("move the clock", "time");
        }
        if self.is_gm() {
            self.offers.append(&mut self.unlikely);
            self.add_blank("record a death", "death");
        }
    }

    fn add_the_oracle_s_moves(&mut self) {
        let reader = self.reader;
        let seat = self.viewpoint.seat;
        if reader.is_ready_made() {
            self.add_blank("investigate", "investigate");
        }
        self.add_blank("ask the oracle", "ask");
        let is_masked =
            |wolf| reader.card(wolf).is_some() && reader.get::<Identity>(wolf, ()).is_none();
        if reader.table.all::<Deal>().any(|(wolf, ..)| is_masked(wolf)) {
            self.add_blank("suspect somebody", "suspect");
        }

        let Some((_, scene)) = reader.running_scene() else {
            if reader.whose_turn(self.viewpoint.present).is_none_or(|next| next == seat) {
                self.add_blank("start a scene", "scene");
            }
            return;
        };
        if scene.controller == seat {
            self.offers.push(story::fading_out(reader, seat));
        } else if reader.rule(Rule::Tapestry) && reader.not_done(scene).contains(&seat) {
            self.offers.push(Call::to("done").complete("done here"));
        }
    }
}

/// Until somebody has faced it.
fn facing_the_newest_problem(reader: Reader) -> Option<Offer> {
    let (id, (), problem) =
        reader.table.all::<Problem>().rfind(|(.., problem)| !problem.is_prepared)?;
    let facing = Call::to("face").subject(&problem.name);
    reader.attempts(id).is_empty().then(|| facing.partial(facing.line()))
}
