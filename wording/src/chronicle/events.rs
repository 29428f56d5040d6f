//! The events of a night, as the clock reaches them or the PCs meet them.

use super::Chronicler;
use super::grammar::{
    is_a_participle, is_a_predicate, lowered, tells_of_a_death, tidied, uncapitalised,
    without_a_stop,
};
use super::naming::{Naming, ids, quoted};
use crate::happening::events::{EventHappening, EventRuling};
use crate::happening::reports::{HardNightNews, ReportHappening};
use crate::words::{
    EventAftermath, EventText, EventTitle, MaybeNamed, Mention, NamedCondition, NamedObstacle,
    words,
};
use garou_protocol::{Line, plain};
use garou_rules::model::{CardId, CardLine, Kind, Possibility, Time};
use garou_rules::names::is_named_in;

/// An event's words are so long that its place would be lost at their end.
const LONG_WORDS: usize = 36;

/// How an event stands as it is first told.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    /// A PC may yet stop it.
    Threatens,
    Happens,
}

impl Chronicler<'_> {
    pub(super) fn event_written(&mut self, happening: &EventHappening) {
        match happening {
            EventHappening::Written { event, .. } if !self.is_yet_to_come(event.time) => {
                let title = EventTitle { card: event.card.clone(), event: event.text.clone() };
                self.event_begins(event.time, &title, Stage::Happens);
            }
            EventHappening::RuledOn {
                card,
                quote,
                ruling: EventRuling::Averted | EventRuling::StoppedTonight,
                ..
            } => {
                let is_on_a_place = self.reader.has_kind(card.id, &[Kind::Place]);
                let event = if is_on_a_place {
                    words![uncapitalised(quote)]
                } else {
                    self.reader.about(card, quote)
                };
                let event = words![quoted(&plain(&event))];
                self.say(
                    &["One thing, at least, does not happen: {0}", "This time it is averted: {0}"],
                    &[event],
                );
            }
            _ => {}
        }
    }

    pub(super) fn report(&mut self, report: &ReportHappening) {
        match report {
            ReportHappening::EventReached { time, event, .. } if event.has_passed => {
                self.event_passes(*time, &event.title, &event.aftermath)
            }
            ReportHappening::EventReached { time, event, .. } => match event.aftermath {
                EventAftermath::Happens { .. } => {
                    let stage =
                        if event.unless.is_empty() { Stage::Happens } else { Stage::Threatens };
                    self.event_begins(*time, &event.title, stage)
                }
                _ => self.event_passes(*time, &event.title, &event.aftermath),
            },
            ReportHappening::HardNight { time, news } => self.hard_night(*time, news),
            ReportHappening::TruthTold { truth } => self.truth(truth),
            _ => {}
        }
    }

    fn hard_night(&mut self, time: Time, news: &HardNightNews) {
        match news {
            HardNightNews::Saw { event, aftermath, .. }
            | HardNightNews::EventPassed { event, aftermath } => {
                self.event_passes(time, event, aftermath)
            }
            HardNightNews::MetTrouble { event, .. } => {
                let place = event.event.at.as_ref().map(|place| place.id);
                self.tonight.at_risk.insert(place, self.victims_of(event, time));
                self.event_begins(time, event, Stage::Threatens);
            }
            HardNightNews::AttackEnded { at, aftermath } => {
                let place = at.as_ref().map(|place| place.id);
                let victims = self.tonight.at_risk.remove(&place).unwrap_or_default();
                self.aftermath(time, place, aftermath, &victims);
            }
            HardNightNews::HeardScreams { pcs, from } => self.hear_screams(time, pcs, from),
            HardNightNews::FoundDead { pc, dead, since } => self.finds_the_body(pc, dead, *since),
            HardNightNews::Searched { pc, card, clue: Some(clue) } => {
                self.clue(Some(pc.id), card, clue)
            }
            HardNightNews::Noticed { clue } => self.notices(time, clue),
            HardNightNews::CameToLight { cards } => self.came_to_light(cards),
            HardNightNews::TaskKilled { dead, .. } => self.die(&ids(dead), time, None),
            HardNightNews::Stepped { pc, step, lock } => self.step(pc, step, *lock, time),
            _ => {}
        }
    }

    fn hear_screams(&mut self, time: Time, pcs: &[Mention], from: &Mention) {
        if !self.is_news(("screams", from.id, time)) {
            return;
        }
        let parts = [words![self.stamp(time)], self.reader.all_named(pcs), self.reader.named(from)];
        let ways = ["{0}{1} [hears|hear] screams from {2}", "{0}screams carry from {2}"];
        let text = self.composer.vary(&ways, &parts, pcs.len() > 1);
        self.news().sentence(text);
    }

    fn notices(&mut self, time: Time, clue: &str) {
        if !self.is_untold(("clue", clue)) {
            return;
        }
        if self.is_untold(("notices", self.tonight.number, time)) {
            self.say(
                &[
                    "There is just time to notice something",
                    "Up close, there is more to see",
                    "One detail stays in the mind",
                ],
                &[],
            );
        }
        self.news().sentence(words![quoted(clue)]);
    }

    fn finds_the_body(&mut self, pc: &Mention, dead: &Mention, since: Time) {
        if self.is_news(("dies", dead.id, Some(since))) && self.tonight.dead.insert(dead.id) {
            self.does(
                pc.id,
                "find",
                words![self.reader.named(dead), format!(", dead since {since}")],
            );
            self.composer.settle();
        }
    }

    /// Whom an event kills if nothing stops it.
    fn victims_of(&self, title: &EventTitle, time: Time) -> Vec<CardId> {
        let reader = self.reader.audience_of(self.layer);
        let events =
            reader.under::<Possibility>(title.card.id).filter(|(.., event)| event.time == time);
        let mut victims =
            Vec::from_iter(events.flat_map(|(.., event)| event.causes.kills.iter().copied()));
        victims.sort();
        victims.dedup();
        victims
    }

    /// Tells a line that has been revealed, if it is an event whose time has come.
    pub(super) fn is_told_as_an_event(&mut self, card: &Mention, words: &str) -> bool {
        let table = self.reader.table;
        let has_the_words = |number: &u32| {
            table.get::<CardLine>(card.id, *number).is_some_and(|line| line.text == words)
        };
        let found = table.under::<Possibility>(card.id).find(|(number, _)| has_the_words(number));
        let Some((_, event)) = found.filter(|(_, event)| !self.is_yet_to_come(event.time)) else {
            return false;
        };

        let text = EventText {
            words: words.into(),
            by: None,
            at: event.at.map(MaybeNamed::unnamed),
            reads_on: false,
        };
        let stage =
            if event.time == self.tonight.clock { Stage::Threatens } else { Stage::Happens };
        self.event_begins(event.time, &EventTitle { card: card.clone(), event: text }, stage);
        true
    }

    /// Notes that an event has begun, and says whether it had yet to.
    fn begins(&mut self, time: Time, title: &EventTitle) -> bool {
        let card = title.card.id;
        let is_first = self.tonight.begun.insert((card, time, title.event.words.clone()));
        is_first && !self.tonight.attacked.contains(&(card, time))
    }

    pub(super) fn event_begins(&mut self, time: Time, title: &EventTitle, stage: Stage) {
        let is_new = self.note(("event", title.card.id, time, &title.event.words));
        if !self.begins(time, title) {
            return;
        }
        if is_new && !self.memory.was_last_night((self.layer, ("attack", title.card.id, time))) {
            self.tell_event(time, title, stage);
        } else {
            self.tonight.has_repeated = true;
        }
    }

    fn tell_event(&mut self, time: Time, title: &EventTitle, stage: Stage) {
        self.tonight.eventful.insert(time);
        self.news().turn();
        // Its words may tell of a death that is then prevented.
        let is_in_doubt = stage == Stage::Threatens && tells_of_a_death(&title.event.words);
        let when = words![self.stamp(time), is_in_doubt.then_some("unless somebody stops it, ")];
        for sentence in self.event_in_words(when, title) {
            self.composer.sentence(sentence);
        }
    }

    fn event_in_words(&mut self, when: Line, title: &EventTitle) -> Vec<Line> {
        let reader = self.reader;
        let EventTitle { card, event } = title;
        let text = tidied(without_a_stop(&event.words));
        let by = event.by.as_ref().map(|doer| words![" by ", reader.named(doer)]);
        let is_on_a_place = reader.has_kind(card.id, &[Kind::Place]);
        let at = event.at.as_ref().map(|place| place.id).or(is_on_a_place.then_some(card.id));
        let place = self.place_clause(at, &text);

        let happens = if event.reads_on || is_a_predicate(&text) {
            words![reader.named(card), " ", lowered(&text), by]
        } else if is_a_participle(&text) && !is_on_a_place {
            words![reader.named(card), " is ", lowered(&text), by]
        } else if is_on_a_place || is_named_in(&text, &card.name) {
            words![uncapitalised(&text), by]
        } else if let Some(at) = at {
            // The words may say "he" or "her", so they follow a sentence that names the card.
            return vec![
                words![when, reader.named(card), " is at ", reader.the_card(at)],
                words![text, by],
            ];
        } else {
            words![reader.named(card), ": ", uncapitalised(&text), by]
        };

        if place.is_empty() || (text.len() < LONG_WORDS && !text.contains(',')) {
            vec![words![when, happens, place]]
        } else {
            vec![words![when, "over", place, ", ", happens]]
        }
    }

    fn event_passes(&mut self, time: Time, title: &EventTitle, aftermath: &EventAftermath) {
        if let EventAftermath::Happens { killed, hurt, spared, .. } = aftermath {
            let finds_nobody = !spared.is_empty() && killed.is_empty() && hurt.is_empty();
            if !killed.is_empty() {
                self.event_kills(time, title, killed);
            } else if !finds_nobody {
                self.event_begins(time, title, Stage::Happens);
            }
        }
        let place = title.event.at.as_ref().map(|place| place.id);
        self.aftermath(time, place, aftermath, &self.victims_of(title, time));
    }

    /// A killing is news when a death is, whatever became of the event last night.
    fn event_kills(&mut self, time: Time, title: &EventTitle, killed: &[Mention]) {
        self.note(("event", title.card.id, time, &title.event.words));
        let is_new = |victim: &Mention| {
            !self.died_last_night(victim.id, time) && !self.tonight.dead.contains(&victim.id)
        };
        let has_a_new_death = killed.iter().any(is_new);
        if !self.begins(time, title) || !has_a_new_death {
            return;
        }
        self.tell_event(time, title, Stage::Happens);

        let words = &title.event.words;
        if let [victim] = killed
            && tells_of_a_death(words)
            && (is_named_in(words, &victim.name)
                || (victim.id == title.card.id && is_a_predicate(words)))
        {
            self.note_death(victim.id, time);
        }
    }

    fn aftermath(
        &mut self,
        time: Time,
        place: Option<CardId>,
        aftermath: &EventAftermath,
        victims: &[CardId],
    ) {
        match aftermath {
            EventAftermath::Happens { killed, hurt, spared, .. } => {
                self.die(&ids(killed), time, place);
                hurt.iter().for_each(|victim| self.hurt(victim, ""));
                self.rescue(&ids(spared), time, None);
            }
            EventAftermath::Prevented { obstacle } if !is_somebody_s_doing(obstacle) => {}
            EventAftermath::Prevented { .. } | EventAftermath::Averted => {
                self.rescue(victims, time, place)
            }
            EventAftermath::Unseen => {}
        }
    }
}

/// An event that only follows from another is no rescue when it fails to come.
fn is_somebody_s_doing(obstacle: &NamedObstacle) -> bool {
    !matches!(
        obstacle,
        NamedObstacle::Unmet { .. }
            | NamedObstacle::Met { condition: NamedCondition::Happened { .. } }
    )
}
