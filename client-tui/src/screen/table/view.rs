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
use garou_protocol::{Offer, Source, Step};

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

    /// The hub's moves, likeliest first, after any knock.
    pub fn moves(self) -> Vec<Choice> {
        if self.client.is_curtain_pending() {
            return Vec::new();
        }
        let mut offers: Vec<&Offer> =
            self.table.status.offers.iter().filter(|offer| self.shows(offer)).collect();
        if self.overlays.answer.is_some() && !self.is_lesson {
            // While an answer is being read, its own offers come before the guide's.
            offers.sort_by_key(|offer| offer.source != Source::Answer);
        }
        // An everyday move can lead the list, as the reset does at dawn.
        let last_urgent = offers.iter().rposition(|offer| offer.source != Source::Everyday);
        let (urgent, everyday) = offers.split_at(last_urgent.map_or(0, |last| last + 1));

        let mut listed = choices(self.knock_offers());
        listed.extend(choices(urgent.iter().copied()));
        listed.extend(self.put_away());
        listed.extend(choices(self.offers_of_the_screen(&offers)));
        listed.extend(choices(everyday.iter().copied()));
        listed
    }

    fn shows(self, offer: &Offer) -> bool {
        if offer.verb == RECAP && self.overlays.answer.as_ref().is_some_and(Answer::is_recap) {
            return false;
        }
        match offer.source {
            Source::Step => self.step().is_some(),
            Source::Answer => true,
            Source::Waiting => !self.is_reading_out(),
            // On another tab, one to be finished would be taken for the selection's own.
            Source::Everyday => offer.ready || *self.tabs.open() == Tab::Log,
        }
    }

    /// For the most pressing thing that waits, other than a roll or a loan.
    fn put_away(self) -> Option<Choice> {
        if self.is_reading_out() {
            return None;
        }
        let mut waiting = self.table.status.waiting.iter();
        Choice::put_away(waiting.find(|pending| !matches!(&*pending.kind, "roll" | "loan"))?)
    }

    /// The last refusal's and the open page's, which the hub's list knows nothing of and may repeat.
    fn offers_of_the_screen(self, listed: &[&Offer]) -> impl Iterator<Item = &'a Offer> {
        let of_the_page = self.tabs.page_panel().into_iter().flat_map(|page| &page.offers);
        let own = self.composer.feedback.offers.iter().chain(of_the_page);
        own.filter(|offer| listed.iter().all(|other| other.line != offer.line))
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
