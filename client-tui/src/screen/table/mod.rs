//! The screen at a table. Keys and events go in, requests and frames come out, and nothing here
//! waits.
//!
//! Each part owns its state, reads the table, and asks for anything else by returning an action:
//! [`Composer`] is what is being typed, [`Story`] and [`Moves`] the scene, [`Tabs`] every other
//! page, and [`Overlays`] what opens over them. [`TableScreen`] only routes between them and the
//! connection, in `keys`, `actions`, `events` and `layout`. What reads several parts is handed a
//! [`View`], and can change none.

mod actions;
mod composer;
mod concealment;
mod events;
mod header;
mod hint_row;
mod key_queue;
mod keys;
mod layout;
mod menus;
mod moves;
mod now;
mod overlays;
mod own_lines;
mod passage;
mod reminder;
mod requests;
mod status_words;
mod story;
mod tabs;
mod telling;
#[cfg(test)]
mod tests;
mod view;
mod watch;

use super::{
    paint::{Canvas, ClickMap, Look},
    terminal::paint_frame,
};
use crate::{
    net::Connection,
    seat::{Leaving, Table},
};
use composer::Composer;
use concealment::Concealment;
use garou_protocol::{Invitation, Offer, Update};
use key_queue::KeyQueue;
use moves::Moves;
use overlays::{InvitationView, Overlays};
use ratatui::{
    Frame,
    buffer::{Buffer, Cell},
    layout::Rect,
};
use std::time::Duration;
use story::Story;
use tabs::Tabs;
use view::View;

/// How the screen starts.
#[derive(Default)]
pub struct Opening {
    /// Shown first. With one, leaving stops other people's game.
    pub invitation: Option<Invitation>,
    pub remarks: Vec<String>,
    /// A GM who comes back to a table starts behind the curtain.
    pub resumed: bool,
}

pub struct TableScreen {
    pub(super) connection: Connection,
    pub(super) look: Look,
    pub(super) clicks: ClickMap,
    pub(super) leaving: Option<Leaving>,
    pub(super) queue: KeyQueue,
    composer: Composer,
    passage: passage::Passage,
    story: Story,
    moves: Moves,
    tabs: Tabs,
    overlays: Overlays,
    /// How long the screen has been open.
    now: Duration,
    /// Where this seat's scene was before the last news.
    scene_title: Option<String>,
    concealment: Concealment,
    has_guests: bool,
    resumed: bool,
    shows_guide: bool,
    /// Its answer is headed by its label.
    last_offer: Option<Offer>,
    /// The last line that was sent has put something in the log.
    has_acted: bool,
    /// The last news was this seat's own act, on the table.
    was_heard_by_all: bool,
}

impl TableScreen {
    pub fn new(mut connection: Connection, opening: Opening, look: Look) -> Self {
        connection.client.hello_mut().shows_tabs = true;
        let has_guests = opening.invitation.is_some();
        let invitation = opening.invitation.map(InvitationView::new);
        let mut overlays = Overlays { invitation, ..Overlays::default() };
        for remark in &opening.remarks {
            overlays.tell(remark);
        }
        Self {
            composer: Composer::new(connection.history()),
            passage: passage::Passage::default(),
            connection,
            look,
            clicks: ClickMap::default(),
            leaving: None,
            queue: KeyQueue::default(),
            story: Story::default(),
            moves: Moves::default(),
            now: Duration::ZERO,
            scene_title: None,
            tabs: Tabs::default(),
            overlays,
            concealment: Concealment::default(),
            has_guests,
            resumed: opening.resumed,
            shows_guide: true,
            last_offer: None,
            has_acted: false,
            was_heard_by_all: false,
        }
    }

    /// Takes an update without the connection's loop, for benchmarks and tests.
    pub fn receive(&mut self, update: Update) {
        if let Some(event) = self.connection.client.receive(update, Duration::ZERO) {
            let _ = self.handle(event);
        }
        self.connection.flush();
    }

    /// Draws without a real terminal, for the same.
    pub fn paint(&mut self, frame: &mut Frame) {
        self.clicks = paint_frame(frame, self.look, |canvas| self.draw(canvas));
        self.connection.flush();
    }

    /// The same as rows of text, for tests.
    pub fn paint_as_text(&mut self, columns: u16, rows: u16) -> Vec<String> {
        let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
        self.draw(&mut Canvas::new(&mut buffer, self.look));
        self.connection.flush();
        let text = |row: &[Cell]| row.iter().map(Cell::symbol).collect();
        buffer.content.chunks(usize::from(columns).max(1)).map(text).collect()
    }

    pub fn table(&self) -> &Table {
        self.connection.client.table()
    }

    pub fn pass_time(&mut self, now: Duration) {
        self.now = now;
        self.story.pass_time(now);
        self.moves.pass_time(now);
    }

    /// When the screen next changes of itself.
    pub(super) fn next_frame(&self) -> Option<Duration> {
        self.story.next_frame().into_iter().chain(self.moves.next_frame()).min()
    }

    fn view(&self) -> View<'_> {
        View {
            client: &self.connection.client,
            table: self.connection.client.table(),
            composer: &self.composer,
            story: &self.story,
            moves: &self.moves,
            tabs: &self.tabs,
            overlays: &self.overlays,
            is_writing: self.passage.is_shown(self.connection.client.is_on_show()),
            shows_guide: self.shows_guide,
            is_lesson: self.connection.is_lesson,
        }
    }

    /// Asks the hub for the hint and the panels that are in sight.
    fn request_visible(&mut self) {
        let client = &mut self.connection.client;
        if client.is_curtain_pending() {
            return self.tabs.search_for(None);
        }
        self.composer.request_hint(client);
        self.tabs.search_for(self.composer.search());
        self.tabs.request_panels(client);
    }
}
