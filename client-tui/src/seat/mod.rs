//! Keeping a seat across dropped links: hello, ids, resending, pings, and the copy of the table.
//!
//! There is no I/O here, and time is handed in, so a simulation can drive it. The driver reports
//! `link_up`, `link_down`, each update and the time, and sends whatever `next_request` gives.

mod event;
mod lean;
mod table;
#[cfg(test)]
mod tests;

pub use event::Event;
pub use table::{Leaving, Table};

use garou_protocol::{
    ActId, Confirm, Curtain, Done, Effect, Encoding, Greeting, Hello, MAX_REQUEST_BYTES, News,
    Notice, Older, Page, Part, Play, Request, Update, Welcome,
};
use lean::{Lean, Unfit};
use std::{
    collections::{HashMap, VecDeque},
    time::Duration,
};

/// How long a link may be quiet before it is tested.
const PING_AFTER: Duration = Duration::from_secs(1);
/// How long a ping may go unanswered. With `PING_AFTER`, it bounds the wait on a half-open link.
const PATIENCE: Duration = Duration::from_millis(1500);
/// Patience doubles each time that it runs out, so a large answer on a slow link gets through.
const LONGEST_PATIENCE: Duration = Duration::from_secs(48);

/// A line that no message could carry.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error(
    "That line is too long to send: a message may have {MAX_REQUEST_BYTES} bytes. Split it up."
)]
pub struct TooLarge;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Down,
    Up,
    Asked,
    Seated,
}

/// One client's end of the conversation.
#[derive(Debug)]
pub struct Client {
    hello: Hello,
    last_id: ActId,
    phase: Phase,
    greeting: Option<Greeting>,
    table: Table,
    lean: Lean,
    has_arrived: bool,
    unanswered: VecDeque<Play>,
    /// The start of each long answer, by its act's count.
    parts: HashMap<u32, Part>,
    outbox: VecDeque<Request>,
    /// Curtain requests whose welcome has not come.
    curtains_asked: usize,
    awaiting_older: Option<String>,
    /// When the greeting came, and the latest time that this client has been told.
    greeted: Duration,
    now: Duration,
    heard: Duration,
    pinged: Option<Duration>,
    patience: Duration,
    /// How long pongs have taken of late, at worst.
    slowest: Duration,
}

impl Client {
    /// `id` must be random, since the hub tells acts apart by it.
    pub fn new(hello: Hello, id: String) -> Self {
        Self {
            hello,
            last_id: ActId { client: id, count: 0 },
            phase: Phase::Down,
            greeting: None,
            table: Table::default(),
            lean: Lean::default(),
            slowest: Duration::ZERO,
            has_arrived: false,
            unanswered: VecDeque::new(),
            parts: HashMap::new(),
            outbox: VecDeque::new(),
            curtains_asked: 0,
            awaiting_older: None,
            heard: Duration::ZERO,
            greeted: Duration::ZERO,
            now: Duration::ZERO,
            pinged: None,
            patience: PATIENCE,
        }
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn greeting(&self) -> Option<&Greeting> {
        self.greeting.as_ref()
    }

    /// What the next hello will say. Its name, token and curtain follow the seat's.
    pub fn hello(&self) -> &Hello {
        &self.hello
    }

    pub fn hello_mut(&mut self) -> &mut Hello {
        &mut self.hello
    }

    pub fn is_seated(&self) -> bool {
        self.phase == Phase::Seated
    }

    pub fn has_arrived(&self) -> bool {
        self.has_arrived
    }

    /// How many acts await an answer.
    pub fn unanswered(&self) -> usize {
        self.unanswered.len()
    }

    /// The count of the last act that was given an id.
    pub fn last_count(&self) -> u32 {
        self.last_id.count
    }

    pub fn link_up(&mut self, now: Duration) {
        self.link_down();
        self.phase = Phase::Up;
        self.heard = now;
    }

    pub fn link_down(&mut self) {
        self.phase = Phase::Down;
        self.outbox.clear();
        self.parts.clear();
        self.lean.link_down();
        self.pinged = None;
        self.awaiting_older = None;
        self.curtains_asked = 0;
    }

    /// Asks for the seat, with a token from an earlier run unless this run has been given one.
    pub fn say_hello(&mut self, stored_token: Option<String>) {
        let newest = self.table.log.last().map(|entry| entry.id.clone());
        let mut hello = Hello {
            newest,
            lean: true,
            held: self.lean.describe_what_is_held(&self.table),
            ..self.hello.clone()
        };
        if hello.token.is_some() {
            // Anybody can announce this table's id, and must learn no more than one seat's token.
            hello.key = None;
            hello.code = None;
            hello.claim = None;
        }
        hello.token = hello.token.or(stored_token);
        self.phase = Phase::Asked;
        self.outbox.push_back(Request::Hello(hello));
    }

    /// Gives the act its id, and sends it now or as soon as there is a seat.
    pub fn play(&mut self, mut play: Play) -> Result<ActId, TooLarge> {
        self.last_id.count += 1;
        play.id = self.last_id.clone();
        let request = Request::Play(play.clone());
        if is_too_large(&request) {
            return Err(TooLarge);
        }
        self.unanswered.push_back(play);
        if self.is_seated() {
            self.outbox.push_back(request);
        }
        Ok(self.last_id.clone())
    }

    /// Sends a question that is not worth repeating after a drop. Says whether it went.
    pub fn ask(&mut self, mut request: Request) -> bool {
        let goes = self.is_seated() && !is_too_large(&request);
        if goes {
            if let Request::Panel(wanted) = &mut request {
                self.lean.ask(wanted);
            }
            self.outbox.push_back(request);
        }
        goes
    }

    /// Asks for the entries before the log, unless they are on their way.
    pub fn ask_for_older(&mut self) {
        if self.awaiting_older.is_none()
            && let Some(cursor) = self.table.older.clone()
            && self.ask(Request::Older(Older { cursor: cursor.clone() }))
        {
            self.awaiting_older = Some(cursor);
        }
    }

    pub fn is_awaiting_older(&self) -> bool {
        self.awaiting_older.is_some()
    }

    /// Draws or opens the curtain, now or on the next link.
    pub fn set_curtain(&mut self, drawn: bool) {
        self.hello.curtain = drawn;
        if matches!(self.phase, Phase::Asked | Phase::Seated) {
            self.curtains_asked += 1 + usize::from(self.phase == Phase::Asked);
            self.outbox.push_back(Request::Curtain(Curtain { drawn }));
        }
    }

    /// The curtain has been drawn, and the table in hand is from before it.
    pub fn is_curtain_pending(&self) -> bool {
        self.hello.curtain && !self.table.status.curtain
    }

    /// Somebody else may be looking at the screen.
    pub fn is_on_show(&self) -> bool {
        self.hello.curtain || self.table.status.curtain || self.table.status.viewing.is_some()
    }

    pub fn next_request(&mut self) -> Option<Request> {
        self.outbox.pop_front()
    }

    /// In seconds since 1970.
    pub fn hubs_clock(&self) -> u64 {
        let start = self.greeting.as_ref().map_or(0, |greeting| greeting.now);
        start.saturating_add(self.now.saturating_sub(self.greeted).as_secs())
    }

    /// When a countdown on the screen next needs drawing.
    pub fn next_count(&self) -> Option<Duration> {
        let has_a_deadline =
            self.table.status.waiting.iter().any(|pending| pending.until.is_some());
        has_a_deadline.then(|| self.now + Duration::from_millis(900))
    }

    pub fn count_down(&mut self, now: Duration) -> Event {
        self.now = now;
        Event::TimePassed
    }

    /// When `tick` is next due.
    pub fn deadline(&self) -> Option<Duration> {
        if self.phase == Phase::Down {
            return None;
        }
        Some(match self.pinged {
            Some(pinged) => pinged + self.patience.max(self.slowest * 4).min(LONGEST_PATIENCE),
            None => self.heard + PING_AFTER,
        })
    }

    /// Tests a quiet link. Returns false when the link is dead and should be replaced.
    pub fn tick(&mut self, now: Duration) -> bool {
        if self.deadline().is_none_or(|due| now < due) {
            return true;
        }
        if self.pinged.replace(now).is_none() {
            self.outbox.push_back(Request::Ping);
            return true;
        }
        self.patience = LONGEST_PATIENCE.min(self.patience * 2);
        self.link_down();
        false
    }

    pub fn receive(&mut self, update: Update, now: Duration) -> Option<Event> {
        if let Some(pinged) = self.pinged {
            self.slowest = now.saturating_sub(pinged).max(self.slowest * 7 / 8);
        }
        self.now = now;
        self.heard = now;
        self.pinged = None;
        let event = match self.lean.made_whole(update, &self.table) {
            Ok(whole) => whole.and_then(|update| self.interpret(update)),
            Err(Unfit) => {
                self.link_down();
                Some(Event::Offline)
            }
        };
        if self.is_seated() && self.unanswered.is_empty() {
            self.patience = PATIENCE;
        }
        event
    }

    fn interpret(&mut self, update: Update) -> Option<Event> {
        Some(match update {
            Update::Table(greeting) => return self.greeted(greeting),
            Update::Welcome(welcome) => self.welcomed(*welcome),
            Update::Waiting(Notice { text }) => Event::Waiting(text),
            Update::TurnedAway(why) => {
                self.link_down();
                Event::TurnedAway(why)
            }
            Update::News(news) => self.heard_news(*news),
            Update::Part(part) => {
                self.gather(part);
                return None;
            }
            Update::Done(mut done) => {
                self.put_parts_before(&mut done);
                Event::Done(self.answered(&done.id)?, done)
            }
            Update::Refused(refused) => match self.answered(&refused.id) {
                Some(play) => Event::Refused(play, refused),
                None => Event::Notice(refused.text),
            },
            Update::Confirm(Confirm { id, text }) => Event::Confirm(self.answered(&id)?, text),
            Update::Hint(hint) => Event::Hint(hint),
            Update::Page(Page { entries, older }) => {
                // A page asked for before the table was replaced belongs to another view.
                self.awaiting_older.take()?;
                Event::Older(self.table.prepend(entries, older))
            }
            Update::Panel(panel) => Event::Panel(panel),
            Update::Notice(Notice { text }) => Event::Notice(text),
            _ => return None,
        })
    }

    fn heard_news(&mut self, mut news: News) -> Event {
        if let Some(invitation) = news.invitation.take() {
            return Event::NewInvitation(invitation);
        }
        let entries = news.entries.len();
        let tabs = std::mem::take(&mut news.tabs);
        let cards = self.table.apply(news);
        self.hello.name.clone_from(&self.table.status.name);
        Event::News { entries, cards, tabs }
    }

    fn gather(&mut self, Part { id, lines, content }: Part) {
        if self.unanswered.iter().any(|play| play.id == id) {
            let gathered = self.parts.entry(id.count).or_default();
            gathered.lines.extend(lines);
            gathered.content.push_str(&content);
        }
    }

    fn put_parts_before(&mut self, done: &mut Done) {
        let Some(start) = self.parts.remove(&done.id.count) else { return };
        done.lines.splice(..0, start.lines);
        if let Some(Effect::Save(file)) = &mut done.effect {
            file.content = start.content + &file.content;
        }
    }

    fn greeted(&mut self, greeting: Greeting) -> Option<Event> {
        // Another table at the same address must get neither the token nor the acts.
        if self.has_arrived && self.greeting.as_ref().is_some_and(|known| known.id != greeting.id) {
            self.link_down();
            return Some(Event::Offline);
        }
        self.greeting = Some(greeting);
        self.greeted = self.heard;
        Some(Event::Greeted)
    }

    fn welcomed(&mut self, mut welcome: Welcome) -> Event {
        self.hello.token = welcome.token.take().or(self.hello.token.take());
        self.hello.name.clone_from(&welcome.status.name);
        self.curtains_asked = self.curtains_asked.saturating_sub(1);
        if self.curtains_asked == 0 {
            self.hello.curtain = welcome.status.curtain;
        }
        self.awaiting_older = None;

        let event = self.meaning_of(&mut welcome);
        if !self.is_seated() {
            self.outbox.extend(self.unanswered.iter().cloned().map(Request::Play));
        }
        self.phase = Phase::Seated;
        self.has_arrived = true;
        self.table = welcome.into();
        event
    }

    /// Call it while the table in hand is still the old one.
    fn meaning_of(&self, welcome: &mut Welcome) -> Event {
        if self.is_seated() {
            return match welcome.retracted {
                Some(author) => Event::Retracted { own: welcome.seat == Some(author) },
                None => Event::Replaced,
            };
        }
        if !self.has_arrived {
            return Event::Arrived { notices: std::mem::take(&mut welcome.notices) };
        }
        if welcome.went_back {
            return Event::WentBack;
        }
        let (missed, whole) = self.table.missed(welcome);
        Event::Returned { missed, whole }
    }

    fn answered(&mut self, id: &ActId) -> Option<Play> {
        self.parts.remove(&id.count);
        self.unanswered.remove(self.unanswered.iter().position(|play| play.id == *id)?)
    }
}

fn is_too_large(request: &Request) -> bool {
    // A request for a panel has yet to be given the checksum of what is held.
    let room_to_grow = if matches!(request, Request::Panel(_)) { 16 } else { 0 };
    Encoding::MessagePack.encode(request).len() + room_to_grow > MAX_REQUEST_BYTES
}
