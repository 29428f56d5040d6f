//! What is kept out of sight while somebody else may be looking at the screen.

use crate::seat::{Client, Event};
use garou_protocol::{Play, Refused};

#[derive(Default)]
pub struct Concealment {
    /// The count of the last act from before the curtain was drawn.
    through: u32,
    /// Refusals and questions about those acts, until the screen is private again.
    withheld: Vec<Event>,
    /// The seat whose view was last on the screen.
    viewed: Option<String>,
}

impl Concealment {
    pub fn curtain_drawn(&mut self, client: &Client) {
        self.through = client.last_count();
    }

    /// Whether the answer to this act must not be shown now.
    pub fn covers(&self, client: &Client, play: &Play) -> bool {
        client.is_curtain_pending() || client.is_on_show() && play.id.count <= self.through
    }

    pub fn withhold(&mut self, event: Event) {
        self.withheld.push(event);
    }

    /// What was withheld, once nobody else is looking.
    pub fn release(&mut self, client: &Client) -> Vec<Event> {
        if client.is_on_show() { Vec::new() } else { std::mem::take(&mut self.withheld) }
    }

    /// Keeps the user's own words, and drops the hub's about them.
    pub fn drop_hubs_words(&mut self) {
        for event in &mut self.withheld {
            if let Event::Refused(play, _) | Event::Confirm(play, _) = event {
                let refused = Refused { text: "It was not played.".into(), ..Refused::default() };
                *event = Event::Refused(std::mem::take(play), refused);
            }
        }
    }

    /// Says whether the screen has passed to another seat's view since this was last asked.
    pub fn has_new_viewer(&mut self, client: &Client) -> bool {
        let viewing = &client.table().status.viewing;
        std::mem::replace(&mut self.viewed, viewing.clone()) != *viewing
    }
}
