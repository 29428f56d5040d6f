//! What each night cost, and the sunrise.

use super::Chronicler;
use super::composer::Voice;
use super::fates::Killing;
use super::grammar::{filled, finished, is_a_predicate, lowered, night_called, number};
use super::memory::Tonight;
use super::naming::Naming;
use crate::happening::Happening;
use crate::happening::night::NightHappening;
use crate::happening::reports::{Attack, TruthAtSunrise};
use crate::words::{joined, words};
use garou_rules::model::{CardId, Death, Identity, Iteration, Kind, Layer};
use garou_rules::queries::{CardQueries, NightFates, Score};

/// A night's dead whom its chapter has not told of.
#[derive(Default)]
struct Untold {
    /// Those of whom more is known than that they died.
    killed: Vec<(CardId, Death)>,
    found: Vec<CardId>,
    as_before: Vec<CardId>,
}

impl Chronicler<'_> {
    pub(super) fn fates_of(&self, night: u32) -> Option<&NightFates> {
        self.fates.get(night.checked_sub(1)? as usize)
    }

    /// In the order of the night. A human who died as a beast is told at the unmasking.
    fn dead_of(&self, night: u32) -> Vec<(CardId, Death)> {
        let mut dead = Vec::new();
        for (card, death) in self.fates_of(night).into_iter().flat_map(|night| &night.dead) {
            let died_before_nightfall =
                self.reader.table.get::<Death>(*card, Iteration::PROLOGUE).is_some();
            let died_as_a_beast =
                death.along_with.is_some_and(|other| self.reader.has_kind(other, &[Kind::Wolf]));
            if !died_before_nightfall && !died_as_a_beast && self.reader.card(*card).is_some() {
                dead.push((*card, death.clone()));
            }
        }
        dead.sort_by_key(|(_, death)| {
            self.hours.as_ref().map(|hours| hours.minute_index(death.time))
        });
        dead
    }

    fn untold(&self, dead: &[(CardId, Death)], last_night: &[(CardId, Death)]) -> Untold {
        let mut untold = Untold::default();
        for (card, death) in dead.iter().filter(|(card, _)| !self.tonight.dead.contains(card)) {
            let is_only_found = *death == Death::found_at(death.time);
            let before = last_night.iter().find(|(earlier, _)| earlier == card);
            if before.is_some_and(|(_, before)| is_only_found || before.time == death.time) {
                untold.as_before.push(*card);
            } else if is_only_found {
                untold.found.push(*card);
            } else {
                untold.killed.push((*card, death.clone()));
            }
        }
        untold
    }

    fn toll(&mut self, ways: &[&'static str], cards: &[CardId]) {
        if !cards.is_empty() {
            let text = self.composer.vary(ways, &[self.reader.the_cards(cards)], cards.len() > 1);
            self.composer.sentence_in(Voice::Toll, text);
        }
    }

    /// Tells every death that the night's chapter lacks, and who lives that did not last night.
    pub(super) fn close_night(&mut self) {
        if self.hours.is_none() || std::mem::replace(&mut self.tonight.is_closed, true) {
            return;
        }
        let night = self.tonight.number;
        let dead = self.dead_of(night);
        let last_night = self.dead_of(night - 1);
        let untold = self.untold(&dead, &last_night);

        for (victim, death) in &untold.killed {
            self.note(("dies", *victim, Some(death.time)));
            let is_cause_told = self.tonight.eventful.contains(&death.time);
            let text = match death.along_with {
                None if is_cause_told => {
                    words![self.stamp(death.time), self.reader.the_card(*victim), " dies"]
                }
                Some(other) => words![
                    self.reader.the_card(*victim),
                    " dies with ",
                    self.reader.the_card(other)
                ],
                None => self.death_in_words(&Killing {
                    victim: *victim,
                    how: &death.how,
                    by: death.by,
                    at: death.at,
                    time: Some(death.time),
                }),
            };
            self.news().sentence(text);
        }
        self.tell_of_repeating();

        self.toll(
            &[
                "Dawn finds {0} dead",
                "By morning, {0} [is|are] dead",
                "{0} [is|are] found dead at first light",
            ],
            &untold.found,
        );
        self.toll(
            &[
                "{0} [dies|die], as before",
                "Once again, {0} [is|are] lost",
                "Nothing has changed for {0}, who [dies|die] again",
            ],
            &untold.as_before,
        );
        let dead = Vec::from_iter(dead.iter().map(|(card, _)| *card));
        self.tell_who_lives(&dead, &last_night);
        self.tonight.dead.extend(&dead);
        self.show_the_dead();
    }

    /// Their pictures stand over the toll, once in a night.
    fn show_the_dead(&mut self) {
        let mut dead =
            Vec::from_iter(self.dead_of(self.tonight.number).into_iter().map(|(card, _)| card));
        dead.retain(|card| !self.reader.has_kind(*card, &[Kind::Wolf]));
        if self.composer.open_in(Voice::Toll).is_some()
            && self.is_untold(("the dead", self.tonight.number))
            && let Some(toll) = self.composer.open_in(Voice::Toll)
        {
            toll.faces = dead;
        }
    }

    fn tell_of_repeating(&mut self) {
        self.open_night();
        if !std::mem::take(&mut self.tonight.has_repeated) {
            return;
        }
        let ways: &[&str] = if self.tonight.has_differed {
            &[
                "The rest goes as it did the night before",
                "From there, the night runs its old course",
                "Nothing else is new",
            ]
        } else {
            &["It all goes as it did the night before", "The night runs in its old groove"]
        };
        self.tonight.has_differed = true;
        self.say(ways, &[]);
    }

    /// Only a night that has run its course can say who lived.
    fn tell_who_lives(&mut self, dead: &[CardId], last_night: &[(CardId, Death)]) {
        let Some(night) = self.fates_of(self.tonight.number).filter(|night| night.score.counts())
        else {
            return;
        };
        let living = night.tally.living();
        let townsfolk = night.tally.of;
        let earlier = &self.fates[..self.tonight.number as usize - 1];
        let is_news = match earlier.iter().rfind(|earlier| earlier.score.counts()) {
            _ if earlier.iter().all(|earlier| earlier.tally.lost.is_empty()) => living < townsfolk,
            Some(last) => last.tally.lost.len() != night.tally.lost.len(),
            None => true,
        };

        let mut lives = Vec::from_iter(last_night.iter().map(|(card, _)| *card));
        lives.retain(|card| {
            !dead.contains(card)
                && !self.tonight.saved.contains(card)
                && !self.reader.has_kind(*card, &[Kind::Wolf])
        });
        self.toll(
            &["This time, {0} [lives|live]", "{0}, dead last night, [sees|see] the dawn"],
            &lives,
        );

        if townsfolk < 2 || !is_news {
            return;
        }
        let ways: &[&str] = match living {
            0 => &["None of the townsfolk is left"],
            _ if living == townsfolk => {
                &["Every innocent in the town is alive", "The town has lost nobody"]
            }
            _ => &[
                "Of {1} townsfolk, {0} [is|are] left",
                "That leaves {0} of the {1} townsfolk alive",
                "{0} of the {1} townsfolk [is|are] still alive",
            ],
        };
        let text = self.composer.vary(
            ways,
            &[words![number(living)], words![number(townsfolk)]],
            living > 1,
        );
        self.composer.sentence_in(Voice::Toll, text);
    }

    pub(super) fn start_over(&mut self, happening: &Happening) {
        self.close_night();
        let is_first = self.tonight.number == 1;
        let has_words = self.tonight.has_differed || self.composer.open_in(Voice::Toll).is_some();
        if is_first {
            self.composer.sentence_in(
                Voice::Toll,
                words!["And then it is nightfall again, on the same night"],
            );
            self.show_the_dead();
        } else if !has_words {
            self.say(&["Nothing new comes of it", "It is soon over, and changes nothing"], &[]);
        }

        self.memory.start_over();
        self.is_between_scenes = false;
        self.tonight = Tonight::new(self.tonight.number + 1, self.hours.as_ref());
        self.tonight.is_final = matches!(
            happening,
            Happening::Night(NightHappening::StartedOver { is_final: true, .. })
        );
        self.open_night();
    }

    /// The log ends before the game has.
    pub(super) fn break_off(&mut self) {
        let is_running = self.fates.last().is_some_and(|night| night.score == Score::SoFar);
        if is_running && !self.has_sun_risen {
            self.close_night();
            self.composer.block(Voice::Toll, words!["The sun has yet to rise."], Vec::new());
        }
    }

    pub(super) fn sunrise(&mut self) {
        self.close_night();
        self.has_sun_risen = true;
        self.is_between_scenes = false;
        self.tonight.has_repeated = false;
        self.composer.block(Voice::Chapter(None), words!["Sunrise"], Vec::new());
        let night = self.tonight.number;
        self.composer.sentence(words![format!(
            "The sun comes up on {}, and this time it stays up",
            night_called(night)
        )]);

        let dead = Vec::from_iter(self.dead_of(night).into_iter().map(|(card, _)| card));
        self.tell_the_survivors(&dead);

        let is_unmasked = |card: &CardId| self.human_of(*card).is_some();
        let is_a_human = |card: &CardId| {
            self.reader.table.all::<Identity>().any(|(.., identity)| identity.person == *card)
        };
        let lost = Vec::from_iter(dead.iter().copied().filter(|card| !is_unmasked(card)));
        let mut saved =
            Vec::from_iter((1..night).flat_map(|night| self.dead_of(night)).map(|(card, _)| card));
        saved.retain(|card| {
            !dead.contains(card)
                && !is_a_human(card)
                && self.reader.has_kind(*card, &[Kind::Npc, Kind::Family])
        });
        saved.sort();
        saved.dedup();
        let fates = [
            ("{0}, who died on other nights, [wakes|wake] to an ordinary morning", saved),
            ("{0} [is|are] dead, and will not be back", lost),
        ];
        for (way, cards) in fates.into_iter().filter(|(_, cards)| !cards.is_empty()) {
            self.composer.sentence(filled(way, &[self.reader.the_cards(&cards)], cards.len() > 1));
        }
        self.tell_the_monsters(&dead);
    }

    /// As far as the table knows.
    fn human_of(&self, monster: CardId) -> Option<CardId> {
        let identity = self.reader.table.get::<Identity>(monster, ());
        identity
            .map(|identity| identity.person)
            .or_else(|| self.memory.unmasked.get(&monster).copied())
    }

    fn tell_the_survivors(&mut self, dead: &[CardId]) {
        let mut survivors = Vec::new();
        for (pc, _) in self.reader.pcs().filter(|(pc, _)| !dead.contains(&pc.id)) {
            let deaths =
                match self.fates.iter().filter(|night| night.dead.contains_key(&pc.id)).count() {
                    0 => None,
                    1 => Some(" (who has died once)".to_owned()),
                    2 => Some(" (who has died twice)".to_owned()),
                    count => Some(format!(" (who has died {} times)", number(count))),
                };
            survivors.push(words![self.reader.the_card(pc.id), deaths]);
        }
        if !survivors.is_empty() {
            let is_plural = survivors.len() > 1;
            let survivors = joined(survivors.into_iter(), " and ");
            self.composer.sentence(filled("{0} [is|are] there to see it", &[survivors], is_plural));
        }
    }

    fn tell_the_monsters(&mut self, dead: &[CardId]) {
        let reader = self.reader.audience_of(Layer::Table);
        let mut unknown = Vec::new();
        for wolf in reader.cards().filter(|card| card.kind() == Kind::Wolf) {
            let Some(person) = self.human_of(wolf.id) else {
                unknown.push(wolf.id);
                continue;
            };
            let parts = [reader.the_card(wolf.id), reader.the_card(person)];
            let was_named = self.memory.unmasked.contains_key(&wolf.id);
            let ways: &[&str] = match (was_named, dead.contains(&wolf.id)) {
                (false, _) => {
                    &["Only now is it known that {0} was {1}.", "{0}, whom nobody named, was {1}."]
                }
                (true, true) => &["{1} is dead, and {0} will not hunt again.", "{1} died as {0}."],
                (true, false) => &[
                    "{1}, who was {0}, has the town to face by daylight.",
                    "{1} is human again, and everybody knows about {0}.",
                ],
            };
            let text = finished(self.composer.vary(ways, &parts, false));
            self.composer.block(Voice::Unmasking, text, vec![wolf.id, person]);
        }

        unknown.retain(|wolf| !dead.contains(wolf));
        if !unknown.is_empty() {
            let text = filled(
                "{0} [is|are] still out there, and nobody knows whose [face it wears|faces they wear]",
                &[reader.the_cards(&unknown)],
                unknown.len() > 1,
            );
            self.composer.sentence(text);
        }
    }

    /// What a hard night had hidden: how each became a beast, and how the last night's dead died.
    pub(super) fn truth(&mut self, truth: &TruthAtSunrise) {
        for secret in &truth.secrets {
            self.composer.sentence(self.reader.about(&secret.card, &secret.words));
        }
        self.composer.end_paragraph();

        let mut lead = Some("Now it can be told how the dead were lost. ");
        for attack in truth.attacks.iter().filter(|attack| attack.has_happened) {
            let Attack { time, card_name, words, .. } = attack;
            let event = if is_a_predicate(words) {
                format!("At {time}, {card_name} {}", lowered(words))
            } else {
                format!("For {card_name} it comes at {time}: {words}")
            };
            self.composer.sentence(words![lead.take(), event]);
        }
    }
}
