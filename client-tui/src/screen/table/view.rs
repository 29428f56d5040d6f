//! Every part of the screen, to read only, and the choices that follow from them together.

use super::{
    composer::{Composer, FIND_A_LOCK},
    moves::{Moves, SHOWN, numbered},
    overlays::{Overlays, RECAP},
    requests::PanelName,
    story::Story,
    tabs::Tabs,
};
use crate::{
    screen::{
        action::{Action, Choice, choices},
        key::Key,
        page::Page,
    },
    seat::{Client, Table},
};
use garou_protocol::{Offer, Source, Step};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub client: &'a Client,
    pub table: &'a Table,
    pub composer: &'a Composer,
    pub story: &'a Story,
    pub moves: &'a Moves,
    pub tabs: &'a Tabs,
    pub overlays: &'a Overlays,
    /// The editor for a passage is open.
    pub is_writing: bool,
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
        let is_wanted = self.shows_guide && self.tabs.follows_play();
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

    /// The scene is in sight, and nothing else is being typed, chosen or asked.
    pub fn shows_moves(self) -> bool {
        let composer = self.composer;
        let is_free = composer.is_idle() || numbered(composer.prompt().text()).is_some();
        let is_asking = composer.feedback.confirmation.is_some() || self.overlays.menu.is_some();
        self.tabs.follows_play() && is_free && !is_asking && !self.is_writing
    }

    /// An answer has the room of the moves, until Enter or Esc.
    pub fn is_reading_an_answer(self) -> bool {
        let covers_them = self.moves.are_covered && self.overlays.answer.is_some();
        self.tabs.follows_play() && covers_them || self.is_reading_out()
    }

    /// Enter and the arrows go to the moves.
    pub fn may_choose_a_move(self) -> bool {
        self.shows_moves() && !self.is_reading_an_answer() && !self.client.is_curtain_pending()
    }

    /// The hub's list, in its own order.
    fn offers(self) -> impl Iterator<Item = &'a Offer> {
        self.table.status.offers.iter().filter(move |offer| self.shows(offer))
    }

    fn shows(self, offer: &Offer) -> bool {
        let repeats_the_answer = offer.verb == RECAP && self.overlays.has_a_new_recap();
        match offer.source {
            _ if self.client.is_curtain_pending() || repeats_the_answer => false,
            Source::Step => self.step().is_some(),
            Source::Waiting => !self.is_reading_out(),
            Source::Answer | Source::Everyday => true,
        }
    }

    /// Those that Now shows, if it has room.
    pub fn first_moves(self) -> Vec<Choice> {
        choices(self.offers().take(SHOWN))
    }

    /// What follows them.
    pub fn other_ways_on(self) -> Vec<Choice> {
        let mut listed =
            vec![Choice::new("something else…", "lists all that you can do", Action::MoreMoves)];
        listed.extend(self.put_away());
        listed.extend(self.gms_screen());
        listed.push(Choice::new("look back", "shows the whole log", Action::Open(Page::Log)));
        listed
    }

    pub fn gms_screen(self) -> Option<Choice> {
        let panel = self.tabs.panels().get(&PanelName::Screen)?;
        let is_there =
            self.table.status.gm && panel.sections.iter().any(|section| !section.rows.is_empty());
        let about = "shows all of your screen, with what is ahead";
        let has_a_briefing =
            panel.sections.iter().any(|one| one.name == "briefing" && !one.rows.is_empty());
        let label = if has_a_briefing { "briefing and secrets" } else { "clock and secrets" };
        is_there.then(|| Choice::new(label, about, Action::Open(Page::Screen)))
    }

    /// For the most pressing thing that waits, other than a roll or a loan.
    fn put_away(self) -> Option<Choice> {
        if self.is_reading_out() || self.client.is_curtain_pending() {
            return None;
        }
        let mut waiting = self.table.status.waiting.iter();
        Choice::put_away(waiting.find(|pending| !matches!(&*pending.kind, "roll" | "loan"))?)
    }

    /// What the menu starts with: any knock, the page's own choices, and the hub's moves.
    pub fn all_moves(self) -> Vec<Choice> {
        let mut listed = choices(self.knock_offers());
        listed.extend(self.page_choices());
        listed.extend(choices(self.offers()));
        listed.extend(self.put_away());
        let is_unlisted = |offer: &&Offer| self.offers().all(|other| other.line != offer.line);
        listed.extend(choices(self.composer.feedback.offers.iter().filter(is_unlisted)));
        listed
    }

    /// The open panel's offers, and the ways to the other pages of its tab.
    fn page_choices(self) -> Vec<Choice> {
        let Some(panel) = self.tabs.panel() else { return Vec::new() };
        let opening = |label, about, page| Choice::new(label, about, Action::Open(page));
        let search = Choice::new("search", "every card, as you type", Action::Press(Key::Search));
        let mut listed = Vec::new();
        match self.tabs.page() {
            Page::Map => listed.extend([opening("all cards", "as a list", Page::Cards), search]),
            Page::Cards => listed.push(search),
            Page::Chart if panel.replay.is_some() => {
                listed.push(opening("replay", "step through this night on the map", Page::Replay))
            }
            Page::Locks => listed.push(Choice::new(
                "find a lock",
                "as you type",
                Action::BeginLine(FIND_A_LOCK),
            )),
            _ => {}
        }
        if *self.tabs.page() != Page::Replay {
            listed.extend(choices(&panel.offers));
        }
        if *self.tabs.page() == Page::Chart {
            listed.push(opening(
                "locks",
                "every roll that the night remembers, and the plan",
                Page::Locks,
            ));
        }
        listed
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
            Vec::new()
        } else {
            self.page_choices()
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
