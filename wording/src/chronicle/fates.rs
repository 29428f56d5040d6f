//! Deaths, wounds and rescues.

use super::Chronicler;
use super::grammar::{
    is_a_participle, is_a_predicate, starts_with_any, tells_of_a_death, tidied, uncapitalised,
    without_a_stop,
};
use super::naming::Naming;
use crate::happening::fates::{Assault, FateHappening, Wound};
use crate::words::{Mention, words};
use garou_protocol::Line;
use garou_rules::model::{CardId, Layer, Time};
use garou_rules::names::is_named_in;
use garou_rules::queries::CardQueries;

/// A death, as far as it is known.
pub(super) struct Killing<'a> {
    pub victim: CardId,
    pub how: &'a str,
    pub by: Option<CardId>,
    pub at: Option<CardId>,
    pub time: Option<Time>,
}

impl Chronicler<'_> {
    pub(super) fn fate(&mut self, fate: &FateHappening) {
        match fate {
            FateHappening::Died { victim, death, .. } => self.killed(&Killing {
                victim: victim.id,
                how: &death.how,
                by: death.by.as_ref().map(|doer| doer.id),
                at: death.at.as_ref().map(|place| place.id),
                time: death.when.map(|when| when.time),
            }),
            FateHappening::Injured { injury, .. } => match &injury.wound {
                Wound::Hurt { how } => self.hurt(&injury.victim, how),
                Wound::Bite => self.bitten(&injury.victim, injury.by.as_ref().map(|doer| doer.id)),
            },
            FateHappening::Attacked(assault) => self.assault(assault),
            FateHappening::Spared { card, .. } => {
                self.tonight.dead.remove(&card.id);
                self.tonight.saved.insert(card.id);
                self.say(
                    &["This time, {0} is spared", "{0} lives after all"],
                    &[self.reader.named(card)],
                );
            }
            FateHappening::FirstDeathCorrected { .. } => {}
        }
    }

    /// One that is set for later is told when the clock reaches it.
    fn assault(&mut self, assault: &Assault) {
        let Assault { attacker, victim, at, time, .. } = assault;
        if self.is_yet_to_come(*time) || !self.tonight.attacked.insert((victim.id, *time)) {
            return;
        }
        if self.is_news(("attack", victim.id, time)) {
            self.tonight.eventful.insert(*time);
            let place = self.place_clause(at.as_ref().map(|place| place.id), "");
            let parts = [
                words![self.stamp(*time), self.reader.named(attacker)],
                self.reader.named(victim),
                place,
            ];
            self.news().turn();
            self.say(
                &["{0} attacks {1}{2}", "{0} comes for {1}{2}", "{0} falls on {1}{2}"],
                &parts,
            );
        }
    }

    pub(super) fn is_yet_to_come(&self, time: Time) -> bool {
        self.hours.as_ref().is_some_and(|hours| hours.minutes(self.tonight.clock, time) > 0)
    }

    /// " at the Mill", unless the story is there already, or `text` says so.
    pub(super) fn place_clause(&mut self, place: Option<CardId>, text: &str) -> Line {
        let Some(place) = place.and_then(|place| self.reader.card_now(place)) else {
            return Line::new();
        };
        let is_here = self.tonight.last_place.replace(place.id) == Some(place.id);
        if is_here || is_named_in(text, place.name()) {
            return Line::new();
        }
        words![" at ", self.reader.the_card(place.id)]
    }

    /// "Back at the Mill, ", where the story has moved on from there.
    fn back_at(&self, place: Option<CardId>) -> Option<Line> {
        let place =
            place.filter(|place| self.tonight.last_place.is_some_and(|here| here != *place))?;
        Some(words!["Back at ", self.reader.the_card(place), ", "])
    }

    /// Notes a death that the words of its event have told.
    pub(super) fn note_death(&mut self, victim: CardId, time: Time) {
        self.note(("dies", victim, Some(time)));
        self.is_first_telling(victim);
    }

    pub(super) fn died_last_night(&self, victim: CardId, time: Time) -> bool {
        self.memory.was_last_night((self.layer, ("dies", victim, Some(time))))
    }

    /// Notes that a death is told in this chapter, and says whether it had yet to be.
    fn is_first_telling(&mut self, victim: CardId) -> bool {
        self.layer != Layer::Table || self.hours.is_none() || self.tonight.dead.insert(victim)
    }

    /// One sentence can be both told and recorded, and then its own words are enough.
    fn has_just_been_said(&self, victim: CardId, how: &str) -> bool {
        let is_named =
            self.reader.name_of(victim).is_some_and(|name| is_named_in(&self.last_words, name));
        is_named && !how.is_empty() && self.last_words.contains(how)
    }

    /// One that repeats last night's waits for the toll.
    pub(super) fn killed(&mut self, killing: &Killing) {
        let is_another_way = self.note(("dies so", killing.victim, killing.how));
        let is_another_time = self.note(("dies", killing.victim, killing.time));
        let is_lock_s_doing = killing.how == "killed";
        if !is_another_time && (is_lock_s_doing || !is_another_way) {
            self.tonight.has_repeated = true;
        } else if self.is_first_telling(killing.victim)
            && !(tells_of_a_death(&self.last_words)
                && self.has_just_been_said(killing.victim, killing.how))
        {
            let text = self.death_in_words(killing);
            self.news().sentence(text);
        }
    }

    pub(super) fn death_in_words(&mut self, killing: &Killing) -> Line {
        let reader = self.reader;
        let how = uncapitalised(&tidied(without_a_stop(killing.how)));
        let when = killing.time.and_then(|time| self.stamp(time));
        let place = self.place_clause(killing.at, &how);
        if reader.name_of(killing.victim).is_some_and(|name| is_named_in(&how, name))
            && tells_of_a_death(&how)
        {
            return words![when, how, place];
        }
        let victim = words![when, reader.the_card(killing.victim)];
        let is_unnamed =
            |doer: &CardId| reader.name_of(*doer).is_some_and(|name| !is_named_in(&how, name));
        let doer = killing.by.filter(is_unnamed).map(|doer| reader.the_card(doer));
        let by = doer.clone().map(|doer| words![" by ", doer]);

        if matches!(&*how, "" | "killed" | "cause unknown") && doer.is_some() {
            words![victim, " is killed", by, place]
        } else if matches!(&*how, "" | "cause unknown") {
            words![victim, " dies", place]
        } else if how.starts_with("killed") {
            words![victim, " is ", how, by, place]
        } else if is_a_predicate(&how) {
            let end = (!tells_of_a_death(&how)).then_some(", and dies");
            words![victim, " ", how, by, place, end]
        } else if is_a_participle(&how) && doer.is_some() {
            let ways = ["{0} dies{3}, {1}{2}", "{0} is {1}{2}{3}, and dies"];
            self.composer.vary(&ways, &[victim, words![how], words![by], place], false)
        } else if is_a_participle(&how) {
            words![victim, " dies", place, ", ", how]
        } else if starts_with_any(&how, "in on under at from of beside with while") {
            words![victim, " dies ", how, doer.map(|doer| words![", killed by ", doer])]
        } else {
            words![victim, " dies", place, doer.map(|doer| words![", killed by ", doer]), ": ", how]
        }
    }

    /// Deaths whose cause has just been told.
    pub(super) fn die(&mut self, victims: &[CardId], time: Time, place: Option<CardId>) {
        let mut victims = victims.to_vec();
        victims.retain(|victim| {
            self.is_news(("dies", *victim, Some(time))) && self.is_first_telling(*victim)
        });
        if victims.is_empty() {
            return;
        }
        let lead = self.stamp(time).map(|when| words![when]).or_else(|| self.back_at(place));
        let ways: &[&str] = match lead {
            Some(_) => &["{1}{0} [dies|die]"],
            None => &["{0} [dies|die]", "{0} [does|do] not survive it", "That is the end of {0}"],
        };
        let text = self.composer.vary(
            ways,
            &[self.reader.the_cards(&victims), words![lead]],
            victims.len() > 1,
        );
        self.news().sentence(text);
    }

    pub(super) fn hurt(&mut self, victim: &Mention, how: &str) {
        let is_new_way = self.note(("hurt so", victim.id, how)) && !how.is_empty();
        if !(self.note(("hurt", victim.id)) || is_new_way)
            || self.has_just_been_said(victim.id, how)
        {
            return;
        }
        let how = uncapitalised(&tidied(how));
        let victim = self.reader.named(victim);
        let text = match &*how {
            "" | "hurt" => words![victim, " is hurt"],
            _ if is_a_predicate(&how) => words![victim, " ", how],
            _ if is_a_participle(&how) => words![victim, " is ", how],
            _ => words![victim, " is hurt: ", how],
        };
        self.news().sentence(text);
    }

    pub(super) fn bitten(&mut self, victim: &Mention, by: Option<CardId>) {
        if self.is_news(("bitten", victim.id)) {
            let by = by.map(|doer| words![" by ", self.reader.the_card(doer)]);
            self.say(&["{0} is bitten{1}"], &[self.reader.named(victim), words![by]]);
        }
    }

    /// An event that would have killed them has come to nothing.
    pub(super) fn rescue(&mut self, victims: &[CardId], time: Time, place: Option<CardId>) {
        let mut victims = victims.to_vec();
        victims.retain(|victim| {
            !self.is_dead_by(*victim, time) && self.is_news(("saved", *victim, time))
        });
        if victims.is_empty() {
            return;
        }
        if self.layer == Layer::Table {
            self.tonight.saved.extend(&victims);
        }
        let ways: &[&str] = if self.tonight.last_stamp == time {
            &["{2}{0} [is|are] saved", "{2}{0} [comes|come] through alive", "{2}{0} [lives|live]"]
        } else {
            &[
                "{1} comes and goes, and {0} [is|are] safe",
                "{1} passes, and this time no harm comes to {0}",
                "Death does not come for {0} at {1}",
            ]
        };
        self.tonight.last_stamp = time;
        let parts = [
            self.reader.the_cards(&victims),
            words![time.to_string()],
            words![self.back_at(place)],
        ];
        let text = self.composer.vary(ways, &parts, victims.len() > 1);
        self.news().sentence(text);
    }

    fn is_dead_by(&self, card: CardId, time: Time) -> bool {
        let Some(hours) = &self.hours else { return false };
        let death = self.fates_of(self.tonight.number).and_then(|night| night.dead.get(&card));
        death.is_some_and(|death| hours.minutes(time, death.time) == 0)
    }
}
