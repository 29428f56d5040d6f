//! Table files of a given size, made by playing them.

use garou_hub::trial::{self, ConnectionId, Event, Outgoing};
use garou_hub::{Hub, Options};
use garou_protocol::{ActId, Curtain, Encoding, Hello, Play, Request, Update, VerbHelp};
use std::path::{Path, PathBuf};

const GM: ConnectionId = ConnectionId(1);

fn sentence(tag: String) -> String {
    format!("{tag} {}", "the bell rings at ten ".repeat(3))[..59].to_owned() + "."
}

pub fn fact(card: usize, count: usize) -> String {
    format!("fact Person {card}: {}", sentence(format!("new-{count}")))
}

pub struct Town {
    hub: Hub,
    file: PathBuf,
    count: u32,
}

impl Town {
    /// Each card has three lines of 60 characters and a secret. Talk and rolls make up the other acts.
    pub fn build(folder: &Path, cards: usize, acts: usize) -> Self {
        let file = tempfile::tempdir_in(folder).unwrap().keep().join("town.garou");
        let mut town = Self {
            hub: Hub::open(&file, &Options { open: true, ..Options::default() }).unwrap(),
            file,
            count: 0,
        };
        town.hub.step(0, [Event::Opened(GM, None)]);
        town.request(Request::Hello(Hello {
            key: Some(town.hub.key().into()),
            ..Hello::default()
        }));
        town.play((0..cards).flat_map(|card| {
            let line = |verb: &str, number: usize| {
                format!("{verb} Person {card}: {}", sentence(format!("old-{card}-{number}")))
            };
            [line("npc", 0), line("fact", 1), line("fact", 2), line("secret", 3)]
        }));
        let chatter = |count: usize| {
            if count.is_multiple_of(4) {
                "roll 2d6".into()
            } else {
                format!("say {}", sentence(count.to_string()))
            }
        };
        town.play((4 * cards..acts).map(chatter));
        town
    }

    /// Four PCs, each of whom moves, faces three problems and dies in every iteration.
    pub fn live_through(&mut self, iterations: usize) {
        self.play(["place Mill".to_owned()]);
        self.play((0..4).map(|pc| format!("pc Hero {pc}")));
        self.play((0..20).map(|card| {
            format!("possibility Person {card}: rings the bell time=+{}", 15 * card + 1)
        }));
        for iteration in 0..iterations {
            if iteration > 0 {
                self.play(["loop".to_owned()]);
            }
            for pc in 0..4 {
                let faces = (0..3).map(|step| {
                    format!(
                        "face Trouble {:03} as=Hero {pc} time=+{}",
                        (iteration + 3 * pc + step) % 60,
                        30 * step
                    )
                });
                self.play(faces.chain([
                    format!("move Hero {pc}: Mill time=23:00"),
                    format!("death Hero {pc}: again time=23:30"),
                ]));
            }
        }
    }

    /// Returns the GM's verbs.
    pub fn seat_a_player(&mut self, name: &str) -> Vec<VerbHelp> {
        let player = ConnectionId(2);
        let hello = Hello { name: name.into(), ..Hello::default() };
        self.hub
            .step(0, [Event::Opened(player, None), Event::Request(player, Request::Hello(hello))]);
        match self.hub.step(0, [Event::Request(GM, Request::Curtain(Curtain::default()))]).pop() {
            Some(Outgoing::Send(_, Update::Welcome(welcome))) => welcome.catalogue,
            other => panic!("{other:?}"),
        }
    }

    pub fn draw_elsewhere(&mut self) {
        trial::draw_elsewhere(&mut self.hub);
    }

    /// A new client of the GM's, from its connecting to its leaving.
    pub fn visit(&mut self, hello: Hello) {
        let id = ConnectionId(3);
        let hello = Hello { key: Some(self.hub.key().into()), ..hello };
        self.hub.step(
            0,
            [
                Event::Opened(id, None),
                Event::Speaks(id, Encoding::Json),
                Event::Request(id, Request::Hello(hello)),
                Event::Closed(id),
            ],
        );
    }

    /// Gives the GM their own screen back.
    pub fn reset_the_screen(&mut self) {
        self.request(Request::Curtain(Curtain::default()));
        self.play(["view".to_owned()]);
    }

    pub fn numbered(&mut self, mut request: Request) -> Request {
        if let Request::Play(play) = &mut request {
            self.count += 1;
            play.id = ActId { client: "town".into(), count: self.count };
        }
        request
    }

    /// Retracts any act that `work` makes, so that each finds the same table.
    pub fn then_taken_back<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let writes = |town: &Self| trial::file(&town.hub).total_changes();
        trial::skip_long_answers(&mut self.hub);
        let before = writes(self);
        let done = work(self);
        self.hub.step(0, [Event::Answered(GM)]);
        if writes(self) != before {
            let retract =
                self.numbered(Request::Play(Play { line: "retract".into(), ..Play::default() }));
            self.request(retract);
        }
        done
    }

    pub fn request(&mut self, request: Request) {
        self.answers(request);
    }

    pub fn answers(&mut self, request: Request) -> Vec<Outgoing> {
        self.hub.step(0, [Event::Request(GM, request)])
    }

    pub fn play(&mut self, lines: impl IntoIterator<Item = String>) {
        for lines in lines.into_iter().collect::<Vec<_>>().chunks(500) {
            let plays = lines.iter().map(|line| {
                self.count += 1;
                let id = ActId { client: "town".into(), count: self.count };
                Event::Request(
                    GM,
                    Request::Play(Play { id, line: line.clone(), ..Play::default() }),
                )
            });
            let said = self.hub.step(0, plays);
            assert_eq!(
                said.iter().find(|one| matches!(one, Outgoing::Send(_, Update::Refused(_)))),
                None
            );
        }
    }

    /// The clock stops for each danger on the way.
    pub fn run_to_dawn(&mut self) {
        loop {
            let line =
                self.numbered(Request::Play(Play { line: "time dawn".into(), ..Play::default() }));
            if !format!("{:?}", self.answers(line)).contains("The clock stops") {
                return;
            }
        }
    }

    pub fn close(self) -> PathBuf {
        self.file
    }
}
