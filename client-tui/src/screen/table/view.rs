//! Every part of the screen, to read only, and the choices that follow from them together.

use super::menus::ways_to_settle;
use super::{
    composer::Composer,
    overlays::{Answer, Overlays, RECAP},
    tabs::{Tab, Tabs},
};
use crate::{
    screen::{
        action::{Action, Choice, choices},
        key::Key,
    },
    seat::{Client, Table},
};
use garou_protocol::{Offer, Step};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub client: &'a Client,
    pub table: &'a Table,
    pub composer: &'a Composer,
    pub tabs: &'a Tabs,
    pub overlays: &'a Overlays,
    pub shows_steps: bool,
    pub is_lesson: bool,
}

impl<'a> View<'a> {
    /// A recap is being read out from a screen that has secrets.
    pub fn is_reading_out(self) -> bool {
        self.table.status.gm && !self.client.is_on_show() && self.overlays.answer_fills()
    }

    pub fn step(self) -> Option<&'a Step> {
        let is_wanted = self.shows_steps && *self.tabs.open() == Tab::Log;
        let may_show = self.is_lesson || !self.is_reading_out();
        self.table.status.step.as_ref().filter(|_| is_wanted && may_show)
    }

    fn knock_offers(self) -> Vec<Offer> {
        self.table.status.knocks.iter().flat_map(|knock| knock.offers.clone()).collect()
    }

    /// The ways to answer a knock have the hint row to themselves, or not all would fit.
    pub fn shows_knocks(self) -> bool {
        let is_free = self.composer.is_idle() && self.composer.feedback.confirmation.is_none();
        !self.table.status.knocks.is_empty() && (is_free || self.overlays.invitation.is_some())
    }

    /// The next sensible moves, likeliest first. The everyday ones stay off the other tabs, where
    /// they would be taken for the selection's own.
    pub fn moves(self) -> Vec<Choice> {
        if self.client.is_curtain_pending() {
            return Vec::new();
        }
        let knocks = self.knock_offers();
        let is_on_log = *self.tabs.open() == Tab::Log;
        // The everyday moves have the rolls already, with loans where a hasty Enter cannot take them.
        let pressing =
            self.table.status.waiting.iter().find(|matter| {
                !["roll", "loan"].contains(&&*matter.kind) && !self.is_reading_out()
            });
        // While an answer is being read, its own offers come before the guide's.
        let answers = &self.composer.feedback.offers;
        let is_reading_an_answer = self.overlays.answer.is_some() && !self.is_lesson;
        let all = (knocks.iter().chain(if is_reading_an_answer { &answers[..] } else { &[] }))
            .chain(self.step().into_iter().flat_map(|step| &step.offers))
            .chain(answers)
            .chain(pressing.iter().flat_map(|matter| &matter.offers))
            .chain(self.tabs.page_panel().into_iter().flat_map(|page| &page.offers))
            .chain(self.table.status.offers.iter().filter(|offer| offer.ready || is_on_log));
        let shows_recap = self.overlays.answer.as_ref().is_some_and(Answer::is_recap);
        let mut offers: Vec<&Offer> = Vec::new();
        for offer in all.filter(|offer| !shows_recap || offer.line != RECAP) {
            // One line may be offered for each of several rolls or answers.
            let is_same = |known: &&Offer| {
                let targets = [&known.target, &offer.target];
                known.line == offer.line
                    && (targets[0] == targets[1]
                        || known.label == offer.label
                        || targets.iter().any(|target| target.is_empty()))
            };
            if !offers.iter().any(is_same) {
                offers.push(offer);
            }
        }
        let mut all = choices(offers);
        let ways = pressing.into_iter().flat_map(ways_to_settle);
        let last = all.iter().rposition(|one| {
            pressing
                .is_some_and(|matter| matter.offers.iter().any(|offer| offer.label == one.label))
        });
        let at = last.map_or(0, |last| last + 1);
        all.splice(at..at, ways.filter(|way| matches!(way.action, Action::PutAway(_))));
        all
    }

    /// The buttons in the hint row. A screen that is shown to the room has none of the GM's.
    pub fn buttons(self) -> Vec<Choice> {
        let composer = self.composer;
        let feedback = &self.composer.feedback;
        let escape = |label| Choice::new(label, "", Action::Press(Key::Esc));
        match &feedback.confirmation {
            _ if self.shows_knocks() => choices(&self.knock_offers()),
            _ if self.overlays.invitation.is_some() => Vec::from_iter(
                self.table
                    .status
                    .host
                    .then(|| Choice::line("open in the browser", "invite browser")),
            ),
            Some((_, yes)) => vec![Choice::new("Enter: yes", "", yes.clone()), escape("Esc: no")],
            None if feedback.refusal.is_some() && !feedback.offers.is_empty() => {
                choices(&feedback.offers)
            }
            None if composer.form().is_some() => {
                let dice = composer
                    .hints()
                    .latest()
                    .map(|hint| &hint.dice)
                    .filter(|dice| !dice.is_empty());
                vec![
                    Choice::new(
                        dice.map_or("do it".into(), |dice| format!("roll {dice}")),
                        "",
                        Action::Submit,
                    ),
                    escape("cancel"),
                ]
            }
            None if !composer.prompt().is_empty() => {
                let fill =
                    |offer: &Offer| Choice { action: Action::Fill(offer.clone()), ..offer.into() };
                composer
                    .hints()
                    .latest()
                    .into_iter()
                    .flat_map(|hint| &hint.offers)
                    .map(fill)
                    .collect()
            }
            None if self.is_reading_out() => {
                choices(self.step().iter().flat_map(|step| &step.offers))
            }
            None => self.moves(),
        }
    }

    /// What the arrows go through while a line is typed.
    pub fn line_choices(self) -> Vec<Choice> {
        let is_asking = self.composer.feedback.confirmation.is_some();
        [self.composer.completions(), if is_asking { Vec::new() } else { self.buttons() }].concat()
    }
}
