//! Every part of the screen, to read only, and the choices that follow from them together.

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
    pub shows_guide: bool,
    pub is_lesson: bool,
}

impl<'a> View<'a> {
    /// A recap is being read out from a screen that has secrets.
    pub fn is_reading_out(self) -> bool {
        self.table.status.gm && !self.client.is_on_show() && self.overlays.answer_fills()
    }

    /// The guide's step, while it is in sight.
    pub fn step(self) -> Option<&'a Step> {
        let is_wanted = self.shows_guide && *self.tabs.open() == Tab::Log;
        let may_show = self.is_lesson || !self.is_reading_out();
        if is_wanted && may_show { self.table.status.step.as_ref() } else { None }
    }

    fn knock_offers(self) -> impl Iterator<Item = &'a Offer> {
        self.table.status.knocks.iter().flat_map(|knock| &knock.offers)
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
        let knocks: Vec<Offer> = self.knock_offers().cloned().collect();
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

        let last = all.iter().rposition(|one| {
            pressing
                .is_some_and(|matter| matter.offers.iter().any(|offer| offer.label == one.label))
        });
        let at = last.map_or(0, |last| last + 1);
        all.splice(at..at, pressing.and_then(Choice::put_away));
        all
    }

    /// The buttons in the hint row. A screen that is shown to the room has none of the GM's.
    pub fn buttons(self) -> Vec<Choice> {
        let feedback = &self.composer.feedback;
        if self.shows_knocks() {
            choices(self.knock_offers())
        } else if self.overlays.invitation.is_some() {
            self.invitation_buttons()
        } else if let Some(confirmation) = &feedback.confirmation {
            vec![Choice::new("Enter: yes", "", confirmation.yes.clone()), escape("Esc: no")]
        } else if feedback.refusal.is_some() && !feedback.offers.is_empty() {
            choices(&feedback.offers)
        } else if self.composer.form().is_some() {
            self.form_buttons()
        } else if !self.composer.prompt().is_empty() {
            self.rewordings()
        } else if self.is_reading_out() {
            choices(self.step().iter().flat_map(|step| &step.offers))
        } else {
            self.moves()
        }
    }

    fn invitation_buttons(self) -> Vec<Choice> {
        if !self.table.status.host {
            return Vec::new();
        }
        vec![Choice::new("open in the browser", "", Action::line("invite browser"))]
    }

    fn form_buttons(self) -> Vec<Choice> {
        let label = match self.composer.hints().latest() {
            Some(hint) if !hint.dice.is_empty() => format!("roll {}", hint.dice),
            _ => "do it".into(),
        };
        vec![Choice::new(label, "", Action::Submit), escape("cancel")]
    }

    /// The hint's ways to change the line. Each fills it, and sends nothing.
    fn rewordings(self) -> Vec<Choice> {
        let Some(hint) = self.composer.hints().latest() else { return Vec::new() };
        let fill = |offer: &Offer| Choice { action: Action::Fill(offer.clone()), ..offer.into() };
        hint.offers.iter().map(fill).collect()
    }

    /// What the arrows go through while a line is typed.
    pub fn line_choices(self) -> Vec<Choice> {
        let mut listed = self.composer.completions();
        if self.composer.feedback.confirmation.is_none() {
            listed.extend(self.buttons());
        }
        listed
    }
}

fn escape(label: &str) -> Choice {
    Choice::new(label, "", Action::Press(Key::Esc))
}
