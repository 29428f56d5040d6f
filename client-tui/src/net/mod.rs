//! Finding a table, and keeping a link to it. The decisions are `seat`'s; this does the I/O.

mod destination;
mod dial;
mod nearby;

pub use destination::Destination;
pub(crate) use nearby::{ADVICE, Browser};
pub use nearby::{NearbyTable, mdns_allowed, tables_nearby};

use crate::{
    Home,
    seat::{Client, Event},
};
use garou_protocol::{Hello, Request, Update};
use std::{future::pending, time::Duration};
use tokio::{
    sync::mpsc::{UnboundedReceiver, UnboundedSender},
    task::JoinSet,
    time::{Instant, sleep_until},
};

/// Both directions of a link to a hub, with or without a socket behind them.
pub type Wire = (UnboundedSender<Request>, UnboundedReceiver<Update>);

/// A seat at a table, which comes back by itself after a drop.
pub struct Connection {
    pub(crate) client: Client,
    /// Its steps are the point, so they are shown even to a pipe.
    pub(crate) is_lesson: bool,
    home: Option<Home>,
    /// Absent when the hub is in this process.
    destination: Option<Destination>,
    wire: Option<Wire>,
    dialling: JoinSet<Result<Wire, String>>,
    /// The name and token last written.
    kept: Option<(String, String)>,
    warning: Option<String>,
    began: Instant,
}

impl Connection {
    /// Over the network. Call it within a runtime.
    pub fn remote(destination: Destination, mut hello: Hello, home: Option<Home>) -> Self {
        hello.code = hello.code.or(destination.code.clone());
        let mut connection = Self::new(hello, home);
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
        Self {
            client: Client::new(hello, format!("{:032x}", rand::random::<u128>())),
            is_lesson: false,
            home,
            destination: None,
            wire: None,
            dialling: JoinSet::new(),
            kept: None,
            warning: None,
            began: Instant::now(),
        }
    }

    /// Whether the hub is in this process, so that leaving stops the table.
    pub(crate) fn is_local(&self) -> bool {
        self.destination.is_none()
    }

    /// A name that came with the key may be a stand-in, such as "GM".
    pub(crate) fn remember_name(&self) {
        let Hello { name, key, .. } = self.client.hello();
        if let Some(home) = self.home.as_ref().filter(|_| key.is_none() && !name.is_empty()) {
            home.remember_name(name);
        }
    }

    /// This seat's lines from earlier evenings.
    pub(crate) fn history(&self) -> Vec<String> {
        let seat = self.home.as_ref().zip(self.client.greeting());
        seat.map(|(home, table)| home.history(&table.id, &self.client.hello().name))
            .unwrap_or_default()
    }

    pub(crate) fn keep_in_history(&self, line: &str) {
        if let (Some(home), Some(table), false) =
            (&self.home, self.client.greeting(), line.is_empty())
        {
            home.keep_in_history(&table.id, &self.client.hello().name, line);
        }
    }

    /// Starts on a new link. Until there has been a seat, one failure is final.
    pub(crate) fn dial(&mut self) {
        let Some(destination) = self.destination.clone() else { return };
        self.dialling = JoinSet::new();
        match self.client.greeting().filter(|_| self.client.has_arrived()) {
            Some(table) => self.dialling.spawn(dial::until_found(destination, table.id.clone())),
            None => self.dialling.spawn(dial::once(destination)),
        };
    }

    /// Sends what is waiting. A closed wire is noticed when it is next read.
    pub(crate) fn flush(&mut self) {
        if let Some((requests, _)) = &self.wire {
            while let Some(request) = self.client.next_request() {
                let _ = requests.send(request);
            }
        }
    }

    /// Waits for something to happen. Nothing is lost if the wait is cancelled.
    pub(crate) async fn next(&mut self) -> Event {
        loop {
            self.flush();
            if let Some(warning) = self.warning.take() {
                return Event::Notice(warning);
            }
            let due = self.client.deadline().filter(|_| !self.is_local());
            let updates = async {
                match &mut self.wire {
                    Some((_, updates)) => updates.recv().await,
                    None => pending().await,
                }
            };
            let event = tokio::select! {
                biased;
                update = updates => match update {
                    Some(update) => self.heard(update),
                    None => Some(self.lost()),
                },
                Some(Ok(dialled)) = self.dialling.join_next() => match dialled {
                    Ok(wire) => {
                        self.wire = Some(wire);
                        self.client.link_up(self.began.elapsed());
                        None
                    }
                    Err(cause) => Some(Event::Unreachable(cause)),
                },
                () = sleep_until(self.began + due.unwrap_or_default()), if due.is_some() => {
                    (!self.client.tick(self.began.elapsed())).then(|| self.lost())
                }
            };
            if let Some(event) = event {
                return event;
            }
        }
    }

    /// Waits until every act has its answer, or the link drops.
    pub(crate) async fn settle(&mut self) {
        while self.client.is_seated() && self.client.unanswered() > 0 {
            self.next().await;
        }
    }

    fn heard(&mut self, update: Update) -> Option<Event> {
        let event = self.client.receive(update, self.began.elapsed())?;
        match event {
            Event::Greeted => {
                let table = &self.client.greeting()?.id;
                let name = &self.client.hello().name;
                let token = self.home.as_ref().and_then(|home| home.token(table, name));
                self.client.say_hello(token.filter(|_| !self.client.hello().watch));
                return None;
            }
            Event::Offline => return Some(self.lost()),
            Event::TurnedAway(_) => self.wire = None,
            _ if self.client.is_seated() && !self.is_local() => self.keep_token(),
            _ => {}
        }
        Some(event)
    }

    /// A seat that is renamed keeps its token under both names.
    fn keep_token(&mut self) {
        let Hello { name, token: Some(token), .. } = self.client.hello() else { return };
        let (Some(home), Some(table)) = (&self.home, self.client.greeting()) else { return };
        if self.kept.as_ref().is_some_and(|kept| (&kept.0, &kept.1) == (name, token)) {
            return;
        }
        if let Err(cause) = home.keep_token(&table.id, name, token) {
            self.warning = Some(format!(
                "Your seat could not be saved ({cause}), so the host must admit you next time. \
                 Set GAROU_HOME to a folder that you can write to."
            ));
        }
        self.kept = Some((name.clone(), token.clone()));
    }

    fn lost(&mut self) -> Event {
        self.wire = None;
        self.client.link_down();
        if self.is_local() {
            return Event::Unreachable("The table has stopped. Host it again to go on.".into());
        }
        if !self.client.has_arrived() {
            let cause = "The table went away before it gave you a seat. Try again.";
            return Event::Unreachable(cause.into());
        }
        self.dial();
        Event::Offline
    }
}
