//! Who goes where, and with what.

use super::Chronicler;
use super::composer::Deed;
use super::events::Stage;
use super::grammar::uncapitalised;
use super::naming::{Naming, ids};
use crate::happening::plans::{Montage, PlanHappening, PlayedAction};
use crate::happening::town::{Placement, TownHappening};
use crate::words::{Mention, NamedCasualty, NamedStep, words};
use garou_protocol::Line;
use garou_rules::model::{Band, CardId, Kind, Time};

/// How a step came to be played.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Played {
    ByHand,
    ByTheRoute,
}

impl Chronicler<'_> {
    pub(super) fn town(&mut self, town: &TownHappening) {
        match town {
            TownHappening::Placed { placement, is_at_nightfall: true, .. } => {
                self.starts(placement)
            }
            TownHappening::Placed { placement, .. } => match placement {
                Placement::Moved { card, to, .. } => self.walk(card.id, to, &[], Played::ByHand),
                Placement::Given { thing, to, .. } => self.passes(thing, to),
                Placement::Taken { thing, by } => self.takes(*by, thing),
            },
            TownHappening::Walked { pc, to, with, .. } => {
                self.walk(pc.id, to, with, Played::ByHand)
            }
            TownHappening::SearchBegun { pc, goes_to: Some(place), .. } => {
                self.walk(pc.id, place, &[], Played::ByHand)
            }
            TownHappening::Fled { pc, to, .. } => self.flees(pc.id, to),
            TownHappening::Prepared { pc, how, .. } if !how.is_empty() => self.prepares(pc.id, how),
            _ => {}
        }
    }

    fn flees(&mut self, pc: CardId, to: &Mention) {
        if self.is_news(("flees", pc, to.id)) {
            self.does(pc, "flee", words!["to ", self.reader.named(to)]);
            self.tonight.last_place = Some(to.id);
        }
    }

    fn prepares(&mut self, pc: CardId, how: &str) {
        if self.is_news(("prepares", pc, how)) {
            self.does(pc, "make", words!["ready: ", uncapitalised(how)]);
            self.composer.settle();
        }
    }

    pub(super) fn does(&mut self, doer: CardId, verb: &'static str, rest: Line) {
        let doer = self.reader.the_card(doer);
        self.news().deed(None, doer, Deed { verb, rest });
    }

    /// Where the PCs are at nightfall, and what they hold. The rest of the town is on the map.
    fn starts(&mut self, placement: &Placement) {
        let reader = self.reader;
        match placement {
            Placement::Moved { card, to, .. } if reader.has_kind(card.id, &[Kind::Pc]) => {
                let when = self.is_untold("nightfall").then(|| "As night falls, ".into());
                let deed = Deed { verb: "are", rest: words!["at ", reader.named(to)] };
                self.news().deed(when, reader.named(card), deed);
            }
            Placement::Given { thing, to, .. } if reader.has_kind(to.id, &[Kind::Pc]) => {
                self.say(&["{0} has {1}"], &[reader.named(to), reader.named(thing)]);
            }
            Placement::Taken { thing, by } => self.takes(*by, thing),
            _ => {}
        }
    }

    pub(super) fn walk(&mut self, who: CardId, to: &Mention, with: &[Mention], played: Played) {
        // Once the night has taken another turn, a reader needs to know where people are.
        let is_needed = played == Played::ByHand && self.tonight.has_differed;
        if !self.is_news(("goes", who, to.id)) && !is_needed {
            return;
        }
        let place = words!["to ", self.reader.named(to)];
        let company = self.tonight.company.insert(who, ids(with));
        if with.is_empty() || company == Some(ids(with)) {
            self.does(who, "go", place);
        } else {
            self.does(who, "take", words![self.reader.the_cards(&ids(with)), " ", place]);
        }
        self.tonight.last_place = Some(to.id);
    }

    fn takes(&mut self, who: CardId, thing: &Mention) {
        if self.is_news(("gets", who, thing.id)) {
            self.does(who, "pick", words!["up ", self.reader.named(thing)]);
        }
    }

    pub(super) fn passes(&mut self, thing: &Mention, to: &Mention) {
        if !self.is_news(("gets", to.id, thing.id)) {
            return;
        }
        let parts = [self.reader.named(thing), self.reader.named(to)];
        if self.reader.has_kind(to.id, &[Kind::Place]) {
            self.say(&["{0} is left at {1}"], &parts);
        } else {
            self.say(&["{0} passes to {1}", "Now {1} has {0}"], &parts);
        }
    }

    pub(super) fn routes(&mut self, plan: &PlanHappening) {
        match plan {
            PlanHappening::EveryRoutePlayed { montage, came_to_light, .. } => {
                self.montage(montage);
                self.came_to_light(came_to_light.iter().map(|found| &found.card));
            }
            PlanHappening::RoutePlayed { montage, trouble, .. } => {
                self.montage(montage);
                if let Some(event) = trouble {
                    self.event_begins(event.time, &event.title, Stage::Threatens);
                }
            }
            _ => {}
        }
    }

    fn montage(&mut self, montage: &Montage) {
        for passage in &montage.passages {
            let pc = &passage.pc;
            for step in &passage.steps {
                match &step.action {
                    PlayedAction::SetOut { to, .. } => {
                        self.walk(pc.id, to, &[], Played::ByTheRoute)
                    }
                    PlayedAction::Reached { to, with } => {
                        self.walk(pc.id, to, with, Played::ByTheRoute)
                    }
                    PlayedAction::Took { thing } => self.takes(pc.id, thing),
                    PlayedAction::Gave { thing, to } => self.passes(thing, to),
                    PlayedAction::RepeatedLock { problem, band } => {
                        self.repeats(pc.id, problem, *band, step.time)
                    }
                    PlayedAction::Suffered { casualty } => self.casualty(pc, casualty, step.time),
                }
            }
        }
        self.tonight.clock = montage.ends;
    }

    /// A step that a hard night plays for a PC.
    pub(super) fn step(&mut self, pc: &Mention, step: &NamedStep, lock: Option<Band>, time: Time) {
        match (step, lock) {
            (NamedStep::Go { to, with }, _) => self.walk(pc.id, to, with, Played::ByTheRoute),
            (NamedStep::Take { thing }, _) => self.takes(pc.id, thing),
            (NamedStep::Give { thing, to }, _) => self.passes(thing, to),
            (NamedStep::Face { problem, .. }, Some(band)) => {
                self.repeats(pc.id, problem, band, time)
            }
            (NamedStep::Suffer { casualty, .. }, _) => self.casualty(pc, casualty, time),
            _ => {}
        }
    }

    fn casualty(&mut self, pc: &Mention, casualty: &NamedCasualty, time: Time) {
        match casualty {
            NamedCasualty::Dies => self.die(&[pc.id], time, None),
            NamedCasualty::Kills { victim } | NamedCasualty::SeesDie { victim } => {
                self.die(&[victim.id], time, None)
            }
            NamedCasualty::IsHurt => self.hurt(pc, ""),
            NamedCasualty::Hurts { victim } | NamedCasualty::SeesHurt { victim } => {
                self.hurt(victim, "")
            }
            NamedCasualty::IsBitten => self.bitten(pc, None),
            NamedCasualty::SeesBitten { victim } => self.bitten(victim, None),
            NamedCasualty::Sends { who, to: Some(to) } => {
                self.walk(who.id, to, &[], Played::ByTheRoute)
            }
            NamedCasualty::Sends { to: None, .. } => {}
        }
    }
}
