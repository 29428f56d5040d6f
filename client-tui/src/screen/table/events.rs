//! Handing the hub's news to each part. None of it takes focus, or touches what is being typed.

use super::{
    TableScreen,
    composer::Confirmation,
    menus,
    overlays::{AnswerKind, InvitationView, Menu, RECAP, UNPUBLISHED},
    story::Story,
};
use crate::{
    error::Error,
    kinds::EntryKind,
    save::save,
    screen::{
        action::Action,
        page::{NIGHT, Page},
        paint::*,
    },
    seat::{Event, Leaving, Table},
    words::is_bare,
};
use garou_protocol::{Done, Effect, Entry, Panel, Play, Why};

/// An answer to an act that is no longer than this needs no box.
const MOST_REMARKS: usize = 2;

const NO_BROWSER: &str =
    "No browser could be started. Open the invitation's address in one, and give it the key.";

fn scene_title(table: &Table) -> Option<String> {
    table.status.scene.as_ref().map(|scene| scene.title.clone())
}

/// The page that shows the panel which a line asked for.
fn page_for(table: &Table, panel: &str, line: &str) -> Option<Page> {
    if panel == "screen" && table.status.gm {
        return Some(Page::Screen);
    }
    table.status.tabs.iter().find(|tab| tab.name == panel)?;
    let wants_locks = ["locks", "plan"].iter().any(|verb| table.means(line, verb));
    Some(if panel == NIGHT && wants_locks { Page::Locks } else { Page::front_of(panel) })
}

impl TableScreen {
    pub fn handle(&mut self, event: Event) -> Result<(), Error> {
        if event.own_line_may_be_retracted(self.connection.client.table()) {
            self.composer.forget_history();
        }
        self.route(event)?;

        let withheld = self.concealment.release(&self.connection.client);
        if !withheld.is_empty() {
            self.overlays.answer = None;
        }
        for event in withheld {
            self.handle(event)?;
        }

        self.composer.open_wanted_form(self.connection.client.table());
        self.release_keys();
        Ok(())
    }

    fn route(&mut self, event: Event) -> Result<(), Error> {
        let client = &self.connection.client;
        match event {
            Event::TurnedAway(away) if away.why == Why::Code && !client.hello().watch => {
                return Err(Error::UnknownSeat);
            }
            Event::TurnedAway(away) => return Err(Error::TurnedAway { text: away.text }),
            Event::Arrived { notices } => self.arrived(&notices),
            Event::Returned { missed, whole } => self.returned(&missed, whole),
            Event::WentBack | Event::Retracted { .. } => {
                self.drop_hubs_words();
                self.replaced();
            }
            Event::Replaced => {
                // What a curtain lets into sight is not news.
                self.tabs.forget_panels();
                self.replaced();
            }
            Event::Offline => self.link_dropped(),
            Event::News { entries, cards, tabs } => self.news(entries, &cards, &tabs),
            Event::NewInvitation(invitation) => self.overlays.renew_invitation(invitation),
            Event::Older(count) => self.tabs.receive_older(count),
            Event::Hint(hint) => self.composer.receive_hint(*hint),
            Event::Panel(panel) => self.receive_panel(*panel),
            Event::Refused(ref play, _) | Event::Confirm(ref play, _)
                if self.concealment.covers(client, play) =>
            {
                self.overlays
                    .tell("A line from before the curtain was not played. Ctrl+X brings it back.");
                self.concealment.withhold(event);
            }
            Event::Done(play, done) if self.concealment.covers(client, &play) => {
                self.done_out_of_sight(*done)
            }
            Event::Done(play, done) => self.done(&play, *done),
            Event::Refused(play, refused) => {
                self.composer.feedback.offers = refused.offers;
                self.refused(&play, refused.text);
            }
            Event::Confirm(play, question) => self.ask_to_confirm(play, question),
            Event::Waiting(text) | Event::Notice(text) => self.overlays.tell(&text),
            Event::Greeted | Event::TimePassed => {}
        }

        Ok(())
    }

    fn arrived(&mut self, notices: &[String]) {
        self.replaced();
        let table = self.connection.client.table();
        self.tabs.mark_absence(table);
        // Friends lean in to read the invitation, and a pack's secrets are one key behind it.
        let has_secrets = table.log.iter().any(|entry| !entry.privacy.is_empty());
        let may_be_overlooked = self.overlays.invitation.is_some() && has_secrets;
        if table.status.gm && (self.resumed || may_be_overlooked) {
            let remarks = self.overlays.answer.take();
            self.set_curtain(true);
            self.overlays.answer = remarks;
        }
        for notice in notices {
            self.overlays.tell(notice);
        }
    }

    /// Seated again after the link dropped. Unless `missed` is whole, anything may have been retracted.
    fn returned(&mut self, missed: &[Entry], is_whole: bool) {
        self.tabs.notice_changes(self.connection.client.table());
        if !is_whole || EntryKind::Retract.is_among(missed) {
            self.drop_hubs_words();
        }
        self.replaced();
        self.tabs.mark_unread(self.connection.client.table(), missed.len());
    }

    fn link_dropped(&mut self) {
        self.composer.forget_hints();
        self.tabs.link_dropped();
        self.overlays.awaits_menu = false;
    }

    fn receive_panel(&mut self, panel: Panel) {
        let is_a_menu = matches!(&*panel.name, "line" | "seat" | UNPUBLISHED);
        if !is_a_menu {
            return self.tabs.receive_panel(self.connection.client.table(), panel);
        }
        if std::mem::take(&mut self.overlays.awaits_menu) {
            self.overlays.menu = if panel.name == UNPUBLISHED {
                Menu::ticking(&panel)
            } else {
                Some(menus::offered(&panel))
            };
        }
    }

    fn ask_to_confirm(&mut self, play: Play, question: String) {
        if !self.composer.could_answer() || self.view().is_writing {
            // Enter is about to send something else, so the question must not stand over it.
            return self.refused(&play, format!("Not done yet, since it asks first: {question}"));
        }
        // An Enter that came before the question chose a move, and has agreed to nothing.
        self.overlays.menu = None;
        self.moves.unchoose();
        let yes = Action::GoAhead(play);
        self.composer.feedback.confirmation = Some(Confirmation { question, yes });
    }

    /// A welcome has replaced the table.
    fn replaced(&mut self) {
        let client = &self.connection.client;
        let status = &client.table().status;
        self.tabs.replace_table(client.table());
        self.story = Story::of(&client.table().log);
        self.scene_title = scene_title(client.table());
        self.composer.forget_hints();
        self.composer.feedback.offers.clear();
        let has_new_viewer = self.concealment.has_new_viewer(client);
        if !client.hello().curtain && status.viewing.is_none() {
            self.composer.unhide();
        } else if has_new_viewer || !self.composer.prompt().is_hidden() {
            self.hide_own_side();
        }
    }

    /// Drops whatever may repeat words that the table no longer has.
    fn drop_hubs_words(&mut self) {
        self.tabs.forget_panels();
        self.composer.drop_hubs_words();
        self.moves.unchoose();
        self.concealment.drop_hubs_words();
        self.overlays.menu = None;
        self.overlays.answer = None;
    }

    fn news(&mut self, entries: usize, cards: &[String], tabs: &[String]) {
        let client = &self.connection.client;
        let table = client.table();
        let entries = table.newest(entries);
        let by_others = entries.iter().all(|entry| entry.who != table.status.name);
        if let Some(first) = entries.first() {
            self.was_heard_by_all = !by_others && first.privacy.is_empty();
        }
        let may_interrupt =
            !client.is_curtain_pending() && (self.tabs.follows_play() || !by_others);
        self.composer.follow_news(table, entries);
        self.tabs.follow_news(table, entries, cards, tabs, by_others);
        self.overlays.follow_news(entries, may_interrupt, table.status.gm);

        let is_own_doing = client.unanswered() > 0;
        // What comes between an act and its answer must not push the act's own result out of sight.
        self.story.follow_news(entries, is_own_doing && self.has_acted, self.now, self.look);
        self.has_acted |= is_own_doing && !by_others;
        let was_at = std::mem::replace(&mut self.scene_title, scene_title(table));
        let has_walked = is_own_doing && !table.status.gm && was_at != self.scene_title;
        if has_walked && *self.tabs.page() == Page::Map {
            self.tabs.go_to(table, Page::Scene);
        }
        // A lesson moves on only when the learner does.
        if !is_own_doing && !self.connection.is_lesson {
            let current = self.view().first_moves();
            self.moves.follow_news(&current, self.now);
        }
    }

    /// While others may be looking, a file is still saved, and nothing else of the answer is used.
    fn done_out_of_sight(&mut self, done: Done) {
        let effect = done.effect.filter(|effect| matches!(effect, Effect::Save(_)));
        self.done(&Play::default(), Done { effect, secret: true, ..Done::default() });
    }

    fn done(&mut self, play: &Play, done: Done) {
        // A read can name a secret too, so only what the whole table saw is written down.
        if std::mem::take(&mut self.was_heard_by_all) && !done.secret {
            self.connection.keep_in_history(&play.line);
        }
        let table = self.connection.client.table();
        self.composer.feedback.offers.clear();
        self.composer.resume_form(table, self.overlays.menu.is_none());

        let mut lines: Vec<Words> = done.lines.iter().map(|line| styled(line)).collect();
        match done.effect {
            Some(Effect::Quit) => return self.quit(Leaving::Keep),
            Some(Effect::Forget) => return self.quit(Leaving::Forget),
            Some(Effect::Invite(invitation)) if !invitation.ways.is_empty() => {
                return self.overlays.invitation = Some(InvitationView::new(invitation));
            }
            Some(Effect::ShowCard { id }) if table.cards.contains_key(&id) => {
                return self.open_card(id);
            }
            // With nothing to offer, its lines say why.
            Some(Effect::ShowPanel { name }) if name == UNPUBLISHED && !done.offers.is_empty() => {
                return self.act(Action::ActionsOf { panel: UNPUBLISHED, words: String::new() });
            }
            Some(Effect::ShowPanel { name }) => {
                if let Some(page) = page_for(table, &name, &play.line) {
                    return self.go_to(page);
                }
            }
            Some(Effect::Open { url }) if self.connection.is_on_the_hubs_machine() => {
                if open::that_detached(url).is_err() {
                    lines = vec![vec![warning(NO_BROWSER)]];
                }
                self.overlays.invitation = None;
            }
            Some(Effect::Open { .. }) => {
                lines = vec![vec![warning("That works only on the machine that runs the hub.")]]
            }
            Some(Effect::Save(export)) => {
                let outcome = match save(&export) {
                    Ok(saved) => normal(saved),
                    Err(cause) => warning(cause.to_string()),
                };
                lines.push(vec![outcome]);
            }
            _ => {}
        }
        if is_bare(&play.line, "help") {
            lines.push(vec![bold("This screen: "), normal("keys, mouse off, guide off")]);
        }
        self.show_answer(&play.line, lines);
    }

    fn show_answer(&mut self, line: &str, lines: Vec<Words>) {
        let kind = if self.connection.client.table().means(line, RECAP) {
            AnswerKind::Recap
        } else if std::mem::take(&mut self.has_acted) && lines.len() <= MOST_REMARKS {
            AnswerKind::Remark
        } else {
            AnswerKind::Lines
        };
        let offer = self.last_offer.take_if(|offer| offer.line == line && !offer.label.is_empty());
        self.overlays.show(kind, offer.as_ref().map_or(line, |offer| &offer.label), lines);
    }

    /// The words come back to be mended, unless the user has begun on something else.
    pub(super) fn refused(&mut self, play: &Play, cause: String) {
        if self.composer.is_idle() && self.overlays.menu.is_none() {
            return self.composer.give_back(self.connection.client.table(), play, cause);
        }
        // A line is in the history. A form that was sent offline has none, and is only here.
        let words = match &play.act {
            Some(act) if play.line.is_empty() => {
                act.fields.values().fold(act.verb.clone(), |words, value| words + "  " + value)
            }
            _ => fitted(&play.line, 40),
        };
        self.overlays.show(AnswerKind::Lines, "", vec![vec![normal(words + "  "), warning(cause)]]);
    }
}
