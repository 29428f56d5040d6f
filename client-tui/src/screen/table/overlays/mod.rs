//! What opens over the tabs: the invitation, a menu, and a box of lines.

mod answer;
mod invitation;
mod menu;

pub use answer::{Answer, AnswerKind, RECAP};
pub use invitation::InvitationView;
pub use menu::{Menu, MenuKind, UNPUBLISHED};

use crate::{
    kinds::{EntryKind, has_undo},
    screen::{action::Response, key::Key, paint::*},
};
use garou_protocol::{Entry, Invitation, plain};

#[derive(Default)]
pub struct Overlays {
    pub invitation: Option<InvitationView>,
    pub menu: Option<Menu>,
    /// The actions of a line or a seat, or the cards to publish, have been asked for.
    pub awaits_menu: bool,
    pub answer: Option<Answer>,
}

impl Overlays {
    /// A key that the topmost has no use for closes it, and goes on to the line if it is text.
    pub fn press(&mut self, key: &Key, look: Look) -> Response {
        let closed =
            if matches!(key, Key::Text(_)) { Response::Ignored } else { Response::Handled };
        if let Some(invitation) = &mut self.invitation {
            if invitation.press(key, look) {
                return Response::Handled;
            }
            self.invitation = None;
            self.menu = None;
            return closed;
        }
        match self.menu.as_mut().map(|menu| menu.press(key)) {
            None => Response::Ignored,
            Some(Response::Ignored) => {
                self.menu = None;
                closed
            }
            Some(response) => response,
        }
    }

    pub fn tick(&mut self, index: usize) {
        if let Some(menu) = &mut self.menu {
            menu.tick(index);
        }
    }

    /// Replaces the invitation, if one is on show.
    pub fn renew_invitation(&mut self, invitation: Invitation) {
        if let Some(shown) = &mut self.invitation {
            *shown = InvitationView::new(invitation);
        }
    }

    /// Closes whatever would take the keys.
    pub fn give_up_keys(&mut self) {
        self.menu = None;
        self.invitation = None;
    }

    /// Adds a line to the answer box.
    pub fn tell(&mut self, text: &str) {
        if !text.is_empty() {
            self.answer.take_if(|answer| answer.is_a_remark());
            self.answer.get_or_insert_default().add(vec![normal(text)]);
        }
    }

    /// An answer joins the box that is open, or has one of its own.
    pub fn show(&mut self, kind: AnswerKind, title: &str, lines: Vec<Words>) {
        self.answer.take_if(|answer| answer.is_a_remark() && !lines.is_empty());
        match &mut self.answer {
            Some(answer) => {
                for line in lines {
                    answer.add(line);
                }
            }
            None if lines.is_empty() => {}
            None => self.answer = Some(Answer::new(kind, title, lines)),
        }
    }

    /// Play has not gone on behind it.
    pub fn has_a_new_recap(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.is_recap() && answer.comes_first())
    }

    pub fn answer_fills(&self) -> bool {
        self.answer.as_ref().is_some_and(Answer::fills)
    }

    /// Scrolls an answer that is too long for its box. Says whether there is one.
    pub fn scroll_answer(&mut self, key: &Key) -> bool {
        let Some(answer) = self.answer.as_mut().filter(|answer| answer.overflows) else {
            return false;
        };
        answer.scroll(key.rows().unwrap_or(0));
        true
    }

    /// A reset opens its recap, if it may interrupt, and an undo closes it. A GM's covers all else,
    /// since it is read out.
    pub fn follow_news(&mut self, entries: &[Entry], may_interrupt: bool, is_gm: bool) {
        let has_recap =
            |entry: &&Entry| EntryKind::of(entry) == EntryKind::Reset && !entry.details.is_empty();
        self.answer
            .take_if(|answer| answer.is_a_remark() && entries.iter().any(|entry| !entry.quiet));
        if may_interrupt && let Some(reset) = entries.iter().rfind(has_recap) {
            let title =
                if is_gm { format!("{} {}", reset.who, plain(&reset.text)) } else { RECAP.into() };
            let lines = reset.details.iter().map(|line| styled(line)).collect();
            let kind = AnswerKind::Reset { entry: reset.id.clone(), fills: is_gm };
            let mut answer = Answer::new(kind, title.trim(), lines);
            let is_play = |entry: &&Entry| !entry.quiet && entry.privacy.is_empty();
            if entries.iter().rfind(is_play).is_some_and(|last| last.id != reset.id) {
                answer.make_room_for_play();
            }
            self.answer = Some(answer);
        } else if has_undo(entries) {
            self.answer.take_if(|answer| answer.reset_entry().is_some());
        } else if !entries.is_empty()
            && let Some(answer) = &mut self.answer
        {
            answer.make_room_for_play();
        }
    }
}
