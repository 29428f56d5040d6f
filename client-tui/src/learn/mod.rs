//! Playable lessons on a real hub.
//!
//! A tutor sits on the learner's wire. It puts its own text where the hub's first steps would be,
//! notices when the learner has done what it asked, and plays the other seat over a second wire.
//! The clients know nothing of it.

mod gm;
mod loop_garou;
mod oracle;

use crate::{
    net::{Connection, Wire},
    words::{folded, is_bare},
};
use garou_protocol::{
    ActId, CardChange, Done, Entry, Hello, Hint, News, Offer, Play, Request, Source, Status, Step,
    Update,
};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

const GUIDE: &str = "Guide";
/// The player whom the tutor plays for a learner who is the GM.
const PLAYER: &str = "Anne";
pub(crate) const SKIP: &str = "skip";
/// The GM's verb. A stage that lasts until it lets a player say when.
const LOOP: &str = "loop";
/// These log nothing. A stage that lasts until one ends when the GM's own sight comes back.
const CURTAIN: &str = "curtain";
const VIEW: &str = "view";
/// A stage that lasts until this also waits for the PC to have a trait to spend.
const TRAITS: &str = "traits";

/// Who the learner is.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Player,
    Gm,
    Alone,
}

/// A lesson, and the table that it needs: open, in memory, and with this pack.
pub struct Lesson {
    pub title: &'static str,
    pub pack: &'static str,
    /// What starts it.
    pub command: &'static str,
    part: Part,
    stages: &'static [Stage],
}

pub const LOOP_GAROU: Lesson = Lesson {
    title: "A first night",
    pack: "loop-garou",
    command: "garou learn",
    part: Part::Player,
    stages: loop_garou::STAGES,
};
pub const GM: Lesson = Lesson {
    title: "Behind the screen",
    pack: "loop-garou",
    command: "garou learn gm",
    part: Part::Gm,
    stages: gm::STAGES,
};
pub const ORACLE: Lesson = Lesson {
    title: "The oracle",
    pack: "crge",
    command: "garou learn oracle",
    part: Part::Alone,
    stages: oracle::STAGES,
};

/// In any text, `{pc}`, `{trait}`, `{thread}` and `{wolf}` are the learner's.
struct Stage {
    /// What the tutor's seat types first.
    guide: &'static [&'static str],
    text: &'static str,
    offers: &'static [Move],
    /// The kinds of entry that finish it.
    until: &'static [&'static str],
}

/// An offer that a stage makes.
struct Move {
    label: &'static str,
    line: &'static str,
    is_complete: bool,
}

impl Move {
    const fn complete(label: &'static str, line: &'static str) -> Self {
        Self { label, line, is_complete: true }
    }

    /// The learner finishes its line.
    const fn partial(label: &'static str, line: &'static str) -> Self {
        Self { label, line, is_complete: false }
    }
}

/// The tutor's end of a wire to the hub.
struct HubLink {
    requests: UnboundedSender<Request>,
    updates: UnboundedReceiver<Update>,
}

impl From<Wire> for HubLink {
    fn from((requests, updates): Wire) -> Self {
        Self { requests, updates }
    }
}

impl Lesson {
    pub fn has_gm(&self) -> bool {
        self.part != Part::Alone
    }

    /// Seats the learner. Both wires go to the hub that `key` belongs to.
    pub fn begin(&self, learner: Wire, guide: Wire, key: &str, name: Option<String>) -> Connection {
        let other = if self.part == Part::Gm { PLAYER } else { GUIDE };
        let stand_in = if self.part == Part::Gm { "GM" } else { "Player" };
        let name = name.filter(|name| folded(name) != folded(other)).unwrap_or(stand_in.into());
        let is_host = self.part != Part::Player;
        let hello = |name, is_host: bool| Hello {
            name,
            key: is_host.then(|| key.into()),
            ..Hello::default()
        };
        let guide = HubLink::from(guide);
        if self.has_gm() {
            let _ = guide.requests.send(Request::Hello(hello(other.into(), !is_host)));
        }
        let (requests, from_client) = unbounded_channel();
        let (to_client, updates) = unbounded_channel();
        let tutor = Tutor {
            stages: self.stages,
            part: self.part,
            at: 0,
            hub: learner.into(),
            guide,
            guide_count: 0,
            to_client,
            status: Status::default(),
            is_done: false,
            tried: Vec::new(),
            thread: "THREAD".into(),
            wolf: "WOLF".into(),
        };
        tokio::spawn(tutor.run(from_client));
        let mut connection = Connection::local((requests, updates), hello(name, is_host), None);
        connection.is_lesson = true;
        connection
    }
}

struct Tutor {
    stages: &'static [Stage],
    part: Part,
    at: usize,
    hub: HubLink,
    guide: HubLink,
    guide_count: u32,
    to_client: UnboundedSender<Update>,
    status: Status,
    /// The learner has done what this stage asks.
    is_done: bool,
    /// The lines sent at this stage, which are not offered again.
    tried: Vec<String>,
    thread: String,
    wolf: String,
}

impl Tutor {
    /// Ends when either side does.
    async fn run(mut self, mut from_client: UnboundedReceiver<Request>) -> Option<()> {
        self.play_guide().await?;
        loop {
            tokio::select! {
                request = from_client.recv() => self.request(request?).await?,
                update = self.hub.updates.recv() => {
                    self.pass_on(update?)?;
                    if self.is_done {
                        self.go_on().await?;
                    }
                }
            }
        }
    }

    /// An act is answered only after the other seat has reacted, so the learner never overtakes the story.
    async fn request(&mut self, mut request: Request) -> Option<()> {
        if let Request::Hello(hello) = &mut request {
            // The guide writes in each status, so it needs them whole.
            hello.lean = false;
        }
        let answer = match request {
            Request::Typing(typing) if self.goes_on(&typing.line) => {
                let text = "goes on to the next step of the lesson.".into();
                Update::Hint(Box::new(Hint { count: typing.count, text, ..Hint::default() }))
            }
            Request::Play(play) if play.act.is_none() && self.goes_on(&play.line) => {
                self.is_done = true;
                Update::Done(Box::new(Done { id: play.id, ..Done::default() }))
            }
            Request::Play(play) => {
                let line = play.line.clone();
                self.hub.requests.send(Request::Play(play)).ok()?;
                let answer = self.pass_on_until(is_answer).await?;
                if !matches!(answer, Update::Confirm(_)) && line != CURTAIN {
                    self.tried.push(line);
                }
                answer
            }
            _ => return self.hub.requests.send(request).ok(),
        };
        self.go_on().await?;
        self.to_client.send(answer).ok()
    }

    /// Moves to the next stage if this one is done, and shows whichever is current.
    async fn go_on(&mut self) -> Option<()> {
        if std::mem::take(&mut self.is_done) && self.at + 1 < self.stages.len() {
            self.at += 1;
            self.tried.clear();
            self.play_guide().await?;
            // The hub keeps each wire in order, so the other seat's news is all ahead of this pong.
            self.hub.requests.send(Request::Ping).ok()?;
            self.pass_on_until(|update| *update == Update::Pong).await?;
        }
        let status = Some(self.status.clone());
        self.pass_on(Update::News(Box::new(News { status, ..News::default() })))
    }

    fn goes_on(&self, line: &str) -> bool {
        let says_when = self.part == Part::Player && self.stages[self.at].until.contains(&LOOP);
        is_bare(line, SKIP) || is_bare(line, LOOP) && says_when
    }

    async fn pass_on_until(&mut self, is_wanted: fn(&Update) -> bool) -> Option<Update> {
        loop {
            match self.hub.updates.recv().await? {
                update if is_wanted(&update) => return Some(update),
                update => self.pass_on(update)?,
            }
        }
    }

    fn pass_on(&mut self, mut update: Update) -> Option<()> {
        match &mut update {
            Update::Welcome(welcome) => self.take_over(&mut welcome.status),
            Update::News(news) => {
                self.note_names(&news.cards);
                if let Some(status) = &mut news.status {
                    self.take_over(status);
                }
                self.is_done |= self.finishes_the_stage(&news.entries);
            }
            _ => {}
        }
        self.to_client.send(update).ok()
    }

    fn note_names(&mut self, changes: &[CardChange]) {
        for change in changes {
            let CardChange::Card { card } = change else { continue };
            match &*card.kind {
                "thread" => self.thread.clone_from(&card.name),
                "wolf" => self.wolf.clone_from(&card.name),
                _ => {}
            }
        }
    }

    /// Reads the hub's status, and puts the lesson in place of its guidance and everyday moves.
    fn take_over(&mut self, status: &mut Status) {
        let until = self.stages[self.at].until;
        let curtain_lifted = self.status.curtain && !status.curtain;
        let view_returned = self.status.viewing.is_some() && status.viewing.is_none();
        self.is_done |= until.contains(&CURTAIN) && curtain_lifted;
        self.is_done |= until.contains(&VIEW) && view_returned;
        self.status = status.clone();

        let step = self.step();
        status.offers.retain(|offer| matches!(offer.source, Source::Answer | Source::Waiting));
        status.offers.retain(|offer| step.offers.iter().all(|own| own.line != offer.line));
        status.offers.splice(..0, step.offers.iter().cloned());
        status.step = Some(step);
    }

    fn finishes_the_stage(&self, entries: &[Entry]) -> bool {
        let until = self.stages[self.at].until;
        let is_wanted =
            |entry: &Entry| entry.who == self.status.name && until.contains(&&*entry.kind);
        let lacks_traits = until.contains(&TRAITS) && self.unspent_trait().is_none();
        entries.iter().any(is_wanted) && !lacks_traits
    }

    /// A line that the learner has made impossible is refused, and the lesson goes on without it.
    async fn play_guide(&mut self) -> Option<()> {
        for line in self.stages[self.at].guide {
            self.guide_count += 1;
            let id = ActId { client: GUIDE.into(), count: self.guide_count };
            let play = Play { id, line: self.fill(line), ..Play::default() };
            self.guide.requests.send(Request::Play(play)).ok()?;
            while !is_answer(&self.guide.updates.recv().await?) {}
        }
        Some(())
    }

    fn step(&self) -> Step {
        let stage = &self.stages[self.at];
        let mut offers = Vec::from_iter(stage.offers.iter().map(|offered| self.offer(offered)));
        offers.retain(|offer| !self.tried.contains(&offer.line));
        if stage.until.contains(&TRAITS) && self.status.pcs.iter().any(|pc| pc.mine) {
            offers = vec![self.offer(&Move::partial("add three traits", "traits {pc}: "))];
        }
        if !stage.until.is_empty() {
            offers.push(Offer { verb: SKIP.into(), ..self.offer(&Move::complete(SKIP, SKIP)) });
        }
        Step {
            text: format!("{} of {}. {}", self.at + 1, self.stages.len(), self.fill(stage.text)),
            offers,
        }
    }

    fn offer(&self, offered: &Move) -> Offer {
        Offer {
            label: self.fill(offered.label),
            line: self.fill(offered.line),
            ready: offered.is_complete,
            source: Source::Step,
            ..Offer::default()
        }
    }

    fn unspent_trait(&self) -> Option<&str> {
        let pc = self.status.pcs.iter().find(|pc| pc.mine)?;
        Some(&pc.traits.iter().find(|status| !status.spent)?.name)
    }

    fn fill(&self, text: &str) -> String {
        let pc = self.status.pcs.iter().find(|pc| pc.mine).map_or("your PC", |pc| &pc.name);
        text.replace("{pc}", pc)
            .replace("{thread}", &self.thread)
            .replace("{wolf}", &self.wolf)
            .replace("{trait}", self.unspent_trait().unwrap_or("TRAIT"))
    }
}

fn is_answer(update: &Update) -> bool {
    matches!(update, Update::Done(_) | Update::Refused(_) | Update::Confirm(_))
}
