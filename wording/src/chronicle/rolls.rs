//! What the PCs try, and how the dice fall.

use super::Chronicler;
use super::composer::Deed;
use super::fates::Killing;
use super::going::Played;
use super::grammar::{
    FIRST_PERSON, has_any, is_a_command, lowered, starts_with_any, tidied, uncapitalised,
    without_a_stop,
};
use super::naming::{Naming, quoted};
use crate::happening::rolls::{
    BandVerdict, Conclusion, Encounter, Reroll, Resolution, RollHappening, TaskOutcome,
};
use crate::words::{
    AttemptResult, AttemptStory, BeatAccount, BeatKind, Lack, ProblemMention, capitalised, words,
};
use garou_protocol::Line;
use garou_rules::model::{Band, CardId, Named, Problem, Time};
use garou_rules::names::is_named_in;
use garou_rules::queries::CardQueries;

pub(super) fn how_it_goes(band: Band) -> &'static [&'static str] {
    match band {
        Band::Terrible => {
            &["It could hardly go worse", "It is a disaster", "Everything goes wrong"]
        }
        Band::Bad => &["It goes badly", "It is not enough", "Luck is elsewhere"],
        Band::Acceptable => {
            &["It goes well enough", "It works, after a fashion", "It is enough, just"]
        }
        Band::Good => &["It goes well", "It could hardly go better", "Luck holds"],
    }
}

fn how_it_goes_again(band: Band) -> &'static [&'static str] {
    if band >= Band::Acceptable {
        &["It works, as it did before", "It comes off, as it must", "Once again it is enough"]
    } else {
        &["It goes no better than before", "It fails, just as it did before"]
    }
}

/// A task's words for a band, unless they guess at somebody's sex.
fn in_the_task_s_words(words: &str) -> Option<Line> {
    let is_fit = !words.is_empty() && !has_any(words, "he she him her his");
    is_fit.then(|| words![quoted(words)])
}

impl Chronicler<'_> {
    pub(super) fn roll(&mut self, roll: &RollHappening) {
        match roll {
            RollHappening::ProblemPosed { stakes, is_amended: false, .. } if !stakes.is_empty() => {
                self.news().sentence(words![tidied(stakes)]);
            }
            RollHappening::Faced(encounter) => self.encounter(encounter),
            RollHappening::Avoided { pc, problem, .. } => self.avoids(pc.id, problem),
            RollHappening::TraitSpent(reroll) => self.reroll(reroll),
            RollHappening::Concluded(conclusion) => self.conclusion(conclusion),
            _ => {}
        }
    }

    fn avoids(&mut self, pc: CardId, problem: &ProblemMention) {
        if !self.is_news(("avoids", pc, problem.id)) {
            return;
        }
        let Deed { verb, rest } = self.deed_of(problem);
        self.does(pc, "do", words!["not ", verb, " ", rest, " tonight"]);
    }

    /// "tries to defend the farm", or "faces Scar".
    fn deed_of(&self, problem: &ProblemMention) -> Deed {
        let name = without_a_stop(&problem.name);
        let record = self.reader.get::<Problem>(problem.id, ());
        let foe = record.and_then(|record| self.reader.card(record.against?));
        match foe {
            _ if is_a_command(name) && !has_any(name, FIRST_PERSON) => {
                Deed { verb: "try", rest: words!["to ", lowered(name)] }
            }
            Some(foe) if name.starts_with(foe.name()) => {
                let place =
                    Some(&name[foe.name().len()..]).filter(|rest| !rest.starts_with(" at "));
                Deed { verb: "face", rest: words![self.reader.the_card(foe.id), place] }
            }
            _ if starts_with_any(name, "the a an") => {
                Deed { verb: "face", rest: words![lowered(name)] }
            }
            _ => Deed { verb: "face", rest: words![quoted(name)] },
        }
    }

    pub(super) fn attempt(
        &mut self,
        pc: CardId,
        problem: &ProblemMention,
        means: Line,
        time: Time,
    ) {
        let Deed { verb, rest } = self.deed_of(problem);
        let doer = self.reader.the_card(pc);
        let when = self.stamp(time);
        self.news().deed(when, doer, Deed { verb, rest: words![rest, means] });
    }

    /// ", with the shotgun, and with Luc's help".
    pub(super) fn means(&self, story: &AttemptStory) -> Line {
        let preparation = tidied(without_a_stop(&story.preparation));
        let mut helpers = story.helpers.clone();
        helpers.retain(|helper| !is_named_in(&preparation, &helper.name));
        let help =
            (!helpers.is_empty()).then(|| words![", helped by ", self.reader.all_named(&helpers)]);
        if preparation.is_empty() {
            words![help]
        } else if has_any(&preparation, FIRST_PERSON) {
            words![help, ": ", quoted(&preparation)]
        } else if starts_with_any(&preparation, "with using by from armed") {
            words![", ", lowered(&preparation), help]
        } else {
            words![help, ": ", uncapitalised(&preparation)]
        }
    }

    fn encounter(&mut self, encounter: &Encounter) {
        let Encounter { pc, problem, occasion, .. } = encounter;
        match &encounter.resolution {
            Resolution::Rolled { story, result, task_outcome, .. } => {
                self.note(("faces", pc.id, problem.id));
                self.attempt(pc.id, problem, self.means(story), occasion.time);
                let verdict = self.composer.next_of(how_it_goes(result.band));
                self.result(verdict, *result, task_outcome.as_ref());
            }
            Resolution::Repeated(_) if !encounter.lacks.is_empty() => {
                let missing = Vec::from_iter(encounter.lacks.iter().map(|lack| match lack {
                    Lack::Dead { card }
                    | Lack::Held { card, .. }
                    | Lack::Elsewhere { card, .. }
                    | Lack::Nowhere { card } => card.clone(),
                }));
                let without = words![", but this time without ", self.reader.all_named(&missing)];
                self.attempt(pc.id, problem, without, occasion.time);
                self.composer.settle();
            }
            Resolution::Repeated(lock) => {
                let band = lock.ruled.unwrap_or(lock.band);
                let kills_anew = |beat: &BeatAccount| {
                    matches!(beat.what, BeatKind::Died { .. })
                        && !self.died_last_night(beat.who.id, beat.occasion.time)
                };
                if lock.ruled.is_some() || encounter.aftermath.iter().any(kills_anew) {
                    self.note(("faces", pc.id, problem.id));
                    self.attempt(pc.id, problem, Line::new(), occasion.time);
                    self.say(how_it_goes(band), &[]);
                } else {
                    self.repeats(pc.id, problem, band, occasion.time);
                }
            }
        }
        self.beats(&encounter.aftermath);
    }

    /// A problem goes as it is locked to.
    pub(super) fn repeats(&mut self, pc: CardId, problem: &ProblemMention, band: Band, time: Time) {
        if self.is_news(("faces", pc, problem.id)) {
            self.attempt(pc, problem, Line::new(), time);
            self.say(how_it_goes_again(band), &[]);
        }
    }

    /// The task's words are held back, since a trait may yet change them.
    fn result(&mut self, verdict: &str, result: AttemptResult, outcome: Option<&TaskOutcome>) {
        let figures = result
            .throw
            .and_then(|throw| self.figures(format!("{} on a {}", throw.value, result.die)));
        self.composer.sentence(words![verdict, figures]);
        if let Some(TaskOutcome::Binding { words, .. }) = outcome {
            self.composer.held = in_the_task_s_words(words);
        }
        self.tonight.last_band = result.band;
    }

    fn reroll(&mut self, reroll: &Reroll) {
        self.composer.held = None;
        let why = (!reroll.why.is_empty()).then(|| words![": ", tidied(&reroll.why)]);
        let holder = self.reader.the_card(reroll.holder.id);
        let gift = words!["“", &reroll.trait_name, "”", why];
        match &reroll.lent_to {
            Some(roller) => {
                let parts = [holder, gift, self.reader.named(roller)];
                self.say(
                    &[
                        "{0} comes to the aid of {2}, and draws on {1}",
                        "To help {2}, {0} calls on {1}",
                    ],
                    &parts,
                );
            }
            None => self.say(
                &["{0} draws on {1}", "{0} falls back on {1}", "{0} calls on {1}"],
                &[holder, gift],
            ),
        }

        let band = reroll.result.band;
        let ways: &[&str] = match band {
            _ if band < self.tonight.last_band => {
                &["That only makes it worse", "It goes worse for that"]
            }
            _ if band == self.tonight.last_band => &["It makes no difference", "Nothing changes"],
            Band::Good => &["That turns it right round", "And now it goes well"],
            Band::Acceptable => &["That is just enough", "It tips the balance"],
            _ => &["It helps, but not enough", "That is better, but still bad"],
        };
        let verdict = self.composer.next_of(ways);
        self.result(verdict, reroll.result, reroll.task_outcome.as_ref());
    }

    fn conclusion(&mut self, conclusion: &Conclusion) {
        self.composer.held = None;
        if let BandVerdict::RollOverruled { to } | BandVerdict::LockOverruled { to } =
            conclusion.verdict
            && conclusion.words.is_empty()
        {
            self.say(&["For all that, the outcome is {0}"], &[words![to.name()]]);
        }
        let told = match conclusion.verdict {
            BandVerdict::AsUsual => in_the_task_s_words(&conclusion.words),
            _ if conclusion.words.trim().is_empty() => None,
            _ => Some(words![capitalised(&tidied(&conclusion.words))]),
        };
        if let Some(told) = told {
            self.news().sentence(told);
            self.last_words.clone_from(&conclusion.words);
        }
        self.beats(&conclusion.aftermath);
    }

    /// Whom a roll has killed, hurt or moved.
    fn beats(&mut self, beats: &[BeatAccount]) {
        for BeatAccount { who, what, occasion } in beats {
            match what {
                BeatKind::Died { how, by, .. } => {
                    let by = by.as_ref().map(|doer| doer.id);
                    self.killed(&Killing {
                        victim: who.id,
                        how,
                        by,
                        at: None,
                        time: Some(occasion.time),
                    });
                }
                BeatKind::Hurt { how, .. } => self.hurt(who, how),
                BeatKind::Bitten { by } => self.bitten(who, *by),
                BeatKind::Moved { to: Some(to) } => self.walk(who.id, to, &[], Played::ByTheRoute),
                BeatKind::Passed { to: Some(to) } => self.passes(who, to),
                _ => {}
            }
        }
    }
}
