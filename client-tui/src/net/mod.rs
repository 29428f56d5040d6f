//! Finding a table, and keeping a link to it. The decisions are `seat`'s; this does the I/O.

mod destination;
mod dial;
mod nearby;
mod trust;

pub use destination::Destination;
use dial::{Link, Peer};
pub(crate) use nearby::Browser;
pub use nearby::{NearbyTable, mdns_allowed, tables_nearby};
pub use trust::tls_config;
use trust::{Trust, bare};

use crate::{
    error::Error,
    home::Home,
    seat::{Client, Event},
};
use garou_protocol::{Hello, Request, Update, Why};
use std::{future::pending, time::Duration};
use tokio::{
    sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    task::JoinSet,
    time::{Instant, sleep_until},
};

/// Both directions of a link to a hub, with or without a socket behind them.
pub type Wire = (UnboundedSender<Request>, UnboundedReceiver<Update>);

/// A seat as it was last written to the home folder.
struct SavedSeat {
    name: String,
    token: String,
}

/// A seat at a table, which comes back by itself after a drop.
pub struct Connection {
    pub(crate) client: Client,
    /// Its steps are the point, so they are shown even to a pipe.
    pub(crate) is_lesson: bool,
    home: Option<Home>,
    /// Absent when the hub is in this process.
    destination: Option<Destination>,
    wire: Option<Wire>,
    dialling: JoinSet<Result<Link, Error>>,
    trust: Trust,
    /// Of the link, until it has given a seat.
    peer: Option<Peer>,
    /// The code that the link's hello gave, if only a right one could have opened a seat.
    tried_code: Option<String>,
    saved_seat: Option<SavedSeat>,
    warner: UnboundedSender<String>,
    warnings: UnboundedReceiver<String>,
    began: Instant,
}

impl Connection {
    /// Over the network. Call it within a runtime.
    pub fn remote(destination: Destination, mut hello: Hello, home: Option<Home>) -> Self {
        hello.code = hello.code.or(destination.code.clone());
        hello.gzip = !garou_protocol::is_wire_plain();
        let mut connection = Self::new(hello, home);
        connection.trust.vouched = destination.fingerprint.clone();
        connection.destination = Some(destination);
        connection.dial();
        connection
    }

    /// To a hub in this process.
    pub fn local(wire: Wire, hello: Hello, home: Option<Home>) -> Self {
        let mut connection = Self::new(hello, home);
        connection.client.link_up(Duration::ZERO);
        connection.wire = Some(wire);
        connection
    }

    fn new(hello: Hello, home: Option<Home>) -> Self {
        let (warner, warnings) = unbounded_channel();
        Self {
            client: Client::new(hello, format!("{:032x}", rand::random::<u128>())),
            is_lesson: false,
            trust: Trust { home: home.clone(), ..Trust::default() },
            home,
            destination: None,
            wire: None,
            dialling: JoinSet::new(),
            saved_seat: None,
            warner,
            warnings,
            peer: None,
            tried_code: None,
            began: Instant::now(),
        }
    }

    /// Whether the hub is in this process, so that leaving stops the table.
    pub(crate) fn is_local(&self) -> bool {
        self.destination.is_none()
    }

    pub(crate) fn is_on_the_hubs_machine(&self) -> bool {
        self.destination.as_ref().is_none_or(Destination::is_loopback)
    }

    /// A name that came with the key may be a stand-in, such as "GM".
    pub(crate) fn remember_name(&self) {
        let Hello { name, key, .. } = self.client.hello();
        if key.is_none()
            && !name.is_empty()
            && let Some(home) = &self.home
        {
            home.remember_name(name);
        }
    }

    /// This seat's lines from earlier evenings.
    pub(crate) fn history(&self) -> Vec<String> {
        let Some(home) = &self.home else { return Vec::new() };
        let Some(table) = self.client.greeting() else { return Vec::new() };
        home.history(&table.id, &self.client.hello().name)
    }

    pub(crate) fn keep_in_history(&self, line: &str) {
        if !line.is_empty()
            && let Some(home) = &self.home
            && let Some(table) = self.client.greeting()
        {
            home.keep_in_history(&table.id, &self.client.hello().name, line);
        }
    }

    /// Whether the name alone will now open the host's seat on a computer that is not the hub's.
    pub(crate) fn keeps_hosts_seat(&self) -> bool {
        !self.is_local() && self.home.is_some() && self.client.hello().key.is_some()
    }

    /// Deletes the seat's token and history from this computer, and keeps nothing from now on.
    pub(crate) fn forget_seat(&mut self) -> Result<(), Error> {
        let Some(home) = self.home.take() else {
            return Ok(());
        };
        let Some(table) = self.client.greeting() else {
            return Ok(());
        };
        let Hello { name, token, .. } = self.client.hello();
        home.forget_seat(&table.id, name, token.as_deref().unwrap_or_default())
            .map_err(Error::NotForgotten)
    }

    /// Drops the link, and with it a knock that is waiting.
    pub(crate) fn hang_up(&mut self) {
        self.wire = None;
        self.client.link_down();
    }

    /// Starts on a new link. Until there has been a seat, one failure is final.
    pub(crate) fn dial(&mut self) {
        let Some(destination) = self.destination.clone() else { return };
        self.dialling = JoinSet::new();
        // A hello with a token of this run's has neither of the others.
        let hello = self.client.hello();
        let given = if hello.token.is_some() { &Hello::default() } else { hello };
        self.trust.key.clone_from(&given.key);
        self.trust.code.clone_from(&given.code);

        let trust = self.trust.clone();
        if self.client.has_arrived()
            && let Some(table) = self.client.greeting()
        {
            let search =
                dial::until_found(destination, table.id.clone(), trust, self.warner.clone());
            self.dialling.spawn(search);
        } else {
            self.dialling.spawn(dial::once(destination, trust));
        }
    }

    /// Sends what is waiting. A closed wire is noticed when it is next read.
    pub(crate) fn flush(&mut self) {
        if let Some((requests, _)) = &self.wire {
            while let Some(request) = self.client.next_request() {
                let _ = requests.send(request);
            }
        }
    }

    /// Waits for something to happen. Nothing is lost if the wait is cancelled. After an error,
    /// nothing more is tried.
    pub(crate) async fn next(&mut self) -> Result<Event, Error> {
        loop {
            self.flush();

            let due = if self.is_local() { None } else { self.client.deadline() };
            let count = self.client.next_count();
            let updates = async {
                match &mut self.wire {
                    Some((_, updates)) => updates.recv().await,
                    None => pending().await,
                }
            };
            let event = tokio::select! {
                biased;
                Some(warning) = self.warnings.recv() => Some(Event::Notice(warning)),
                update = updates => match update {
                    Some(update) => self.receive(update),
                    None => Some(Event::Offline),
                },
                Some(Ok(dialled)) = self.dialling.join_next() => {
                    self.take_up(dialled?);
                    None
                }
                () = sleep_until(self.began + count.unwrap_or_default()), if count.is_some() => {
                    Some(self.client.count_down(self.began.elapsed()))
                }
                () = sleep_until(self.began + due.unwrap_or_default()), if due.is_some() => {
                    (!self.client.tick(self.began.elapsed())).then_some(Event::Offline)
                }
            };
            match event {
                Some(Event::Offline) => return self.link_lost(),
                Some(event) => return Ok(event),
                None => {}
            }
        }
    }

    /// Waits until every act has its answer, or the link drops.
    pub(crate) async fn settle(&mut self) {
        while self.client.is_seated() && self.client.unanswered() > 0 && self.next().await.is_ok() {
        }
    }

    fn take_up(&mut self, Link { wire, peer }: Link) {
        self.trust.pinned = peer.proof.as_ref().map(|proof| proof.pin());
        self.wire = Some(wire);
        self.peer = Some(peer);
        self.client.link_up(self.began.elapsed());
    }

    fn say_hello(&mut self) {
        let Some(table) = self.client.greeting().cloned() else { return };
        let hello = self.client.hello().clone();
        let may_have_token =
            !hello.watch && self.peer.as_ref().is_none_or(|peer| peer.may_have_token);
        let mut token = None;
        if may_have_token && let Some(home) = &self.home {
            token = home.token(&table.id, &hello.name);
        }
        let is_new = token.is_none() && !self.client.has_arrived();
        if is_new && !hello.name.is_empty() {
            self.client.hello_mut().claim = self.claim(&table.id, &hello.name);
        }
        let needs_code = is_new && hello.key.is_none() && !table.open;
        self.tried_code = if needs_code { hello.code } else { None };
        self.client.say_hello(token);
    }

    /// For ten minutes it is as good as a token, so each certificate gets its own.
    fn claim(&self, table: &str, name: &str) -> Option<String> {
        let peer = self.peer.as_ref()?;
        let claim = self.home.as_ref()?.claim(table, name)?;
        Some(peer.proof.as_ref().map_or(claim.clone(), |proof| proof.sealed_with(&claim)))
    }

    fn receive(&mut self, update: Update) -> Option<Event> {
        let mut event = self.client.receive(update, self.began.elapsed())?;
        match event {
            Event::Greeted => {
                self.say_hello();
                return None;
            }
            Event::TurnedAway(ref turned_away) => {
                self.wire = None;
                let hello = self.client.hello_mut();
                // A token that the table does not know would keep the code out of the next hello.
                if turned_away.why == Why::Code && hello.token.take().is_some() {
                    hello.key = None;
                }
            }
            _ if self.client.is_seated() && !self.is_local() => {
                if let Some(peer) = self.peer.take() {
                    self.own_up_to_another_copy(&peer, &mut event);
                    self.remember_the_hub(&peer);
                }
                self.keep_token()
            }
            _ => {}
        }
        if event.own_line_may_be_retracted(self.client.table()) {
            self.forget_history();
        }
        Some(event)
    }

    fn warn(&self, text: String) {
        let _ = self.warner.send(text);
    }

    fn own_up_to_another_copy(&self, peer: &Peer, event: &mut Event) {
        const TEXT: &str = "This is another copy of the table than the one that you last sat at: \
            its file was moved, copied or restored. If both are running, what is played at one is \
            not at the other, so tell the host.";
        if !peer.is_another_copy {
            return;
        }
        match event {
            Event::Arrived { notices } => notices.push(TEXT.into()),
            _ => self.warn(TEXT.into()),
        }
    }

    fn remember_the_hub(&mut self, peer: &Peer) {
        let Some(table) = self.client.greeting() else { return };
        self.trust.copy = Some(table.copy.clone());
        let Some(home) = &self.home else { return };
        let keep = || {
            home.keep_copy(&table.id, &table.copy)?;
            let Some(pin) = peer.proof.as_ref().map(|proof| proof.pin()) else { return Ok(()) };
            home.keep_pin(&table.id, &pin)?;
            match &self.tried_code {
                Some(code) => home.keep_pin_of_code(&bare(code), &pin),
                None => Ok(()),
            }
        };
        if let Err(cause) = keep() {
            self.warn(format!(
                "This table's fingerprint could not be saved ({cause}), so it cannot be checked \
                 next time. Set GAROU_HOME to a folder that you can write to."
            ));
        }
    }

    fn forget_history(&mut self) {
        let Some(home) = &self.home else { return };
        let Some(table) = self.client.greeting() else { return };
        if let Err(cause) = home.forget_history(&table.id, &self.client.hello().name) {
            self.warn(format!(
                "Your history may hold a retracted line, and could not be deleted ({cause}). \
                 It is in the folder \"seats\", in Garou's own."
            ));
        }
    }

    fn keep_token(&mut self) {
        let Hello { name, token: Some(token), .. } = self.client.hello() else { return };
        let Some(home) = &self.home else { return };
        let Some(table) = self.client.greeting() else { return };
        if self
            .saved_seat
            .as_ref()
            .is_some_and(|saved| saved.name == *name && saved.token == *token)
        {
            return;
        }
        if let Err(cause) = home.keep_token(&table.id, name, token) {
            self.warn(format!(
                "Your seat could not be saved ({cause}), so the host must admit you next time. \
                 Set GAROU_HOME to a folder that you can write to."
            ));
        }
        self.saved_seat = Some(SavedSeat { name: name.clone(), token: token.clone() });
    }

    fn link_lost(&mut self) -> Result<Event, Error> {
        self.hang_up();
        if self.is_local() {
            return Err(Error::Stopped);
        }
        if !self.client.has_arrived() {
            return Err(Error::DroppedBeforeSeat);
        }
        self.dial();
        Ok(Event::Offline)
    }
}
