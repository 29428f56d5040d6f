//! The real hub with no sockets, and with its time and credentials handed in.

use super::Said;
use garou_hub::trial::{self, ConnectionId, Event, Outgoing};
use garou_hub::{Hub, Options};
use garou_protocol::{
    ActId, Card, Hello, Hint, Notice, Play, Request, Status, Typing, Update, Welcome, plain,
};
use std::collections::BTreeMap;

/// A connection, and what it has been told.
#[derive(Default)]
pub struct Client {
    pub token: Option<String>,
    pub acts: u32,
    pub cards: BTreeMap<String, Card>,
    pub status: Status,
    pub heard: Vec<Update>,
    pub connection: Option<ConnectionId>,
}

/// The seat called `GM` joins with the key, `TV` watches, and the rest use the code.
pub struct Evening {
    hub: Option<Hub>,
    pub now: u64,
    pub clients: BTreeMap<String, Client>,
    opened: u64,
}

impl Evening {
    pub fn new(options: &Options, seed: u64) -> Self {
        Self::of(trial::hub(options, seed))
    }

    pub fn of(hub: Hub) -> Self {
        Self { hub: Some(hub), now: 1_000_000, clients: BTreeMap::new(), opened: 0 }
    }

    pub fn with_gm() -> Self {
        Self::new(&Options::default(), 1)
    }

    pub fn with_no_gm() -> Self {
        Self::new(&Options { no_gm: true, ..Options::default() }, 1)
    }

    pub fn hub(&self) -> &Hub {
        self.hub.as_ref().unwrap()
    }

    pub fn hub_mut(&mut self) -> &mut Hub {
        self.hub.as_mut().unwrap()
    }

    pub fn step(&mut self, events: impl IntoIterator<Item = Event>) {
        let now = self.now;
        for outgoing in self.hub_mut().step(now, events) {
            let id = outgoing.to();
            let Some(client) =
                self.clients.values_mut().find(|client| client.connection == Some(id))
            else {
                continue;
            };
            let Outgoing::Send(_, update) = outgoing else {
                client.connection = None;
                continue;
            };
            match &update {
                Update::Welcome(welcome) => {
                    client.cards =
                        welcome.cards.iter().map(|card| (card.id.clone(), card.clone())).collect();
                    client.token = welcome.token.clone();
                    client.status = welcome.status.clone();
                }
                Update::News(news) => {
                    for change in &news.cards {
                        change.clone().apply(&mut client.cards);
                    }
                    if let Some(status) = &news.status {
                        client.status = status.clone();
                    }
                }
                _ => {}
            }
            client.heard.push(update);
        }
    }

    /// Opens a connection for a client, and returns the answer to its hello.
    pub fn hello(&mut self, client: &str, hello: Hello) -> Update {
        self.opened += 1;
        let id = ConnectionId(self.opened);
        self.clients.entry(client.into()).or_default().connection = Some(id);
        self.step([
            Event::Opened(id, Some([127, 0, 0, 1].into())),
            Event::Request(id, Request::Hello(hello)),
        ]);
        self.clients[client].heard.last().unwrap().clone()
    }

    pub fn credentials(&self, seat: &str) -> Hello {
        Hello {
            name: seat.into(),
            code: self.hub().code().map(str::to_owned),
            token: self.clients.get(seat).and_then(|client| client.token.clone()),
            key: (seat == "GM").then(|| self.hub().key().to_owned()),
            watch: seat == "TV",
            ..Hello::default()
        }
    }

    /// Connects a seat, unless it is connected.
    pub fn join(&mut self, seat: &str) -> ConnectionId {
        if self.clients.get(seat).is_none_or(|client| client.connection.is_none()) {
            let answer = self.hello(seat, self.credentials(seat));
            assert!(matches!(answer, Update::Welcome(_)), "{seat} was not seated: {answer:?}");
        }
        self.clients[seat].connection.unwrap()
    }

    pub fn leave(&mut self, seat: &str) {
        let closed = self.clients.get_mut(seat).and_then(|client| client.connection.take());
        self.step(closed.map(Event::Closed));
    }

    /// What a second client of a connected seat is told on arriving.
    pub fn fresh_welcome(&mut self, seat: &str) -> Welcome {
        let answer = self.hello("second client", self.credentials(seat));
        self.leave("second client");
        self.clients.remove("second client");
        let Update::Welcome(welcome) = answer else { panic!("{seat} was not seated: {answer:?}") };
        *welcome
    }

    pub fn crash(&mut self) {
        self.hub = self.hub.take().map(|hub| trial::restart(hub, self.opened));
        for client in self.clients.values_mut() {
            client.connection = None;
        }
    }

    /// Returns everything that the seat was then sent.
    pub fn request(&mut self, seat: &str, request: Request) -> &[Update] {
        let id = self.join(seat);
        let before = self.clients[seat].heard.len();
        self.step([Event::Request(id, request)]);
        &self.clients[seat].heard[before..]
    }

    pub fn next_play(&mut self, seat: &str, line: &str) -> Play {
        let client = self.clients.entry(seat.into()).or_default();
        client.acts += 1;
        Play {
            id: ActId { client: seat.into(), count: client.acts },
            line: line.into(),
            ..Play::default()
        }
    }

    pub fn play(&mut self, seat: &str, line: &str) -> Said {
        let play = self.next_play(seat, line);
        self.send(seat, play)
    }

    pub fn send(&mut self, seat: &str, play: Play) -> Said {
        let updates = self.request(seat, Request::Play(play));
        Said {
            accepted: matches!(updates.last(), Some(Update::Done(_))),
            text: updates.iter().map(worded).collect(),
        }
    }

    /// Sends notes as a client would, ready for `import`.
    pub fn upload(&mut self, seat: &str, files: &[(&str, &str)]) {
        for (index, (path, text)) in files.iter().enumerate() {
            let content = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, text);
            self.request(
                seat,
                Request::Upload(garou_protocol::Upload {
                    first: index == 0,
                    path: path.to_string(),
                    content,
                }),
            );
        }
    }

    /// Plays a line that must be accepted, and returns what the seat saw.
    #[track_caller]
    pub fn does(&mut self, seat: &str, line: &str) -> String {
        let said = self.play(seat, line);
        assert!(said.accepted, "{seat}> {line}\n{}", said.text);
        said.text
    }

    /// Sends the GM's `line` until dawn comes, since the clock stops for each danger.
    #[track_caller]
    pub fn until_dawn(&mut self, line: &str) -> String {
        let mut told = String::new();
        for _ in 0..200 {
            told += &self.does("GM", line);
            if told.contains("Dawn comes") {
                return told;
            }
        }
        panic!(
            "\"{line}\" never reaches dawn:\n{}",
            &told[told.floor_char_boundary(told.len() - 900)..]
        );
    }

    /// Sends a line as a screen does, and returns any question that comes back.
    pub fn asked(&mut self, seat: &str, line: &str) -> Option<String> {
        let play = Play { ask_first: true, ..self.next_play(seat, line) };
        match self.request(seat, Request::Play(play)) {
            [Update::Confirm(asked)] => Some(asked.text.clone()),
            [Update::Refused(refused)] => Some(refused.text.clone()),
            _ => None,
        }
    }

    pub fn panel(&mut self, seat: &str, name: &str, words: &str) -> garou_protocol::Panel {
        let wanted =
            garou_protocol::WantedPanel { held: 0, name: name.into(), words: words.into() };
        match self.request(seat, Request::Panel(wanted)) {
            [Update::Panel(panel)] => (**panel).clone(),
            other => panic!("{other:?}"),
        }
    }

    /// Sends an offer as it is, with its target.
    pub fn take(&mut self, seat: &str, offer: &garou_protocol::Offer) -> Said {
        let play = Play { target: offer.target.clone(), ..self.next_play(seat, &offer.line) };
        self.send(seat, play)
    }

    /// For a line that could mean two things, a screen asks and a pipe takes it as it is typed.
    pub fn piped_hint(&mut self, seat: &str, line: &str) -> Hint {
        let hint = self.hint(seat, line);
        // Nor is a pipe asked where a walk starts, or what a roll is for.
        let questions = ["The walk is timed from there.", "Is this roll for that?"];
        if hint.refused && questions.iter().any(|question| hint.text.ends_with(question)) {
            return Hint { refused: false, seen_by: "everyone".into(), ..hint };
        }
        let as_typed = hint
            .offers
            .iter()
            .find(|offer| hint.refused && offer.line.starts_with('/'))
            .map(|offer| offer.line.clone());
        as_typed.map_or(hint, |line| self.hint(seat, &line))
    }

    pub fn hint(&mut self, seat: &str, line: &str) -> Hint {
        match self.request(seat, Request::Typing(Typing { line: line.into(), ..Typing::default() }))
        {
            [Update::Hint(hint)] => (**hint).clone(),
            other => panic!("{other:?}"),
        }
    }
}

/// An update, much as the plain client prints it.
pub fn worded(update: &Update) -> String {
    let offered = |offers: &[garou_protocol::Offer]| {
        offers.iter().map(|offer| format!("next: {}", offer.line)).collect::<Vec<_>>()
    };
    let lines: Vec<String> = match update {
        Update::News(news) => (news.entries.iter())
            .flat_map(|entry| {
                std::iter::once(format!("{} {}", entry.who, plain(&entry.text)))
                    .chain(entry.details.iter().map(|line| plain(line)))
            })
            .collect(),
        Update::Done(done) => {
            done.lines.iter().map(|line| plain(line)).chain(offered(&done.offers)).collect()
        }
        Update::Refused(refused) => {
            [vec![format!("error: {}", refused.text)], offered(&refused.offers)].concat()
        }
        Update::Notice(Notice { text }) => vec![text.clone()],
        Update::Welcome(welcome) => welcome.notices.clone(),
        _ => Vec::new(),
    };
    lines.into_iter().map(|line| line + "\n").collect()
}
