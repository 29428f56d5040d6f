//! One connection at the switchboard: what waits for the hub, and whether it may go next.

use super::outbox::{BEHIND_BYTES, EncodedNews, Outbox};
use super::pace::Pace;
use super::spool::Spool;
use crate::limits;
use crate::session::{ConnectionId, Event, LongAnswer, Outgoing};
use garou_protocol::{Notice, Request, Update};
use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::Duration;
use tokio::sync::OwnedSemaphorePermit;

/// An event that the hub has yet to handle.
pub struct WaitingEvent {
    pub event: Event,
    /// It goes back to the socket behind the answers, and lets another request in.
    pub permit: Option<OwnedSemaphorePermit>,
}

impl From<Event> for WaitingEvent {
    fn from(event: Event) -> Self {
        Self { event, permit: None }
    }
}

#[derive(Default)]
pub struct Caller {
    /// Gone once either side has hung up.
    pub outbox: Option<Outbox>,
    pub waiting: VecDeque<WaitingEvent>,
    /// The hub's time that it has had. Time spent idle is not saved up.
    pub spent: Duration,
    /// Its acts wait, since answers come in order.
    pub awaits_long_answer: bool,
    pub spool: Option<Box<Spool>>,
    pub pace: Option<Pace>,
}

impl Caller {
    pub fn new(id: ConnectionId, peer: Option<IpAddr>, outbox: Outbox, spent: Duration) -> Self {
        let mut waiting = VecDeque::from([Event::Opened(id, peer).into()]);
        if let Some(encoding) = outbox.encoding() {
            waiting.push_back(Event::Speaks(id, encoding).into());
        }
        Self { outbox: Some(outbox), waiting, spent, ..Self::default() }
    }

    pub fn has_a_socket(&self) -> bool {
        matches!(self.outbox, Some(Outbox::Socket(_)))
    }

    /// A ping does not wait behind a long answer.
    pub fn queue_request(
        &mut self,
        id: ConnectionId,
        request: Request,
        permit: Option<OwnedSemaphorePermit>,
    ) {
        let goes_first = self.awaits_long_answer && request == Request::Ping;
        let waiting = WaitingEvent { event: Event::Request(id, request), permit };
        if goes_first {
            self.waiting.push_front(waiting);
        } else {
            self.waiting.push_back(waiting);
        }
    }

    /// Cuts the connection if its client has stopped reading.
    pub fn deliver(&mut self, outgoing: Outgoing, last_news: &mut Option<EncodedNews>) {
        let Some(outbox) = &mut self.outbox else { return };
        let is_reading = match outgoing {
            Outgoing::Send(id, update) => outbox.push(id, update, last_news),
            Outgoing::Later(id, job) => outbox.push_job(id, job),
            // Only a job says this.
            Outgoing::Gzipped(..) => true,
            Outgoing::Close(_) => return self.outbox = None,
        };
        if !is_reading {
            self.cut();
        }
    }

    pub fn cut(&mut self) {
        if let Some(outbox) = self.outbox.take() {
            outbox.cut();
        }
    }

    pub fn is_stalled(&mut self) -> bool {
        self.outbox.as_mut().is_some_and(|outbox| {
            outbox.unread() > BEHIND_BYTES && outbox.stalled_for() > limits::STALLED_FOR
        })
    }

    pub fn hang_up_for_want_of_a_hello(&mut self, id: ConnectionId) {
        let Some(mut outbox) = self.outbox.take() else { return };
        let seconds = limits::HELLO_WITHIN.as_secs();
        let text = format!("A client has {seconds} seconds to say hello.");
        outbox.push(id, Update::Notice(Notice { text }), &mut None);
    }

    pub fn begin_long_answer(&mut self, answer: &LongAnswer) {
        self.awaits_long_answer = true;
        if answer.is_in_parts && self.has_a_socket() {
            self.pace.get_or_insert_default();
        }
    }

    /// Lets its acts go on.
    pub fn end_long_answer(&mut self, id: ConnectionId) {
        self.awaits_long_answer = false;
        self.waiting.push_front(Event::Answered(id).into());
    }

    pub fn can_take_a_part(&self) -> bool {
        self.spool.is_some()
            && self.pace.as_ref().is_none_or(Pace::has_room)
            && self.outbox.as_ref().is_some_and(|outbox| outbox.unread() <= BEHIND_BYTES)
    }

    pub fn send_a_part(&mut self, id: ConnectionId) {
        let Some(update) = self.spool.as_mut().and_then(Iterator::next) else {
            self.spool = None;
            return self.end_long_answer(id);
        };
        self.deliver(Outgoing::Send(id, update), &mut None);
        if let Some(outbox) = &self.outbox
            && let Some(pace) = &mut self.pace
        {
            outbox.probe(pace.part_sent());
        }
    }

    /// An answer's size is not known until it is made, so requests wait while much is unread.
    pub fn is_ready(&self, unread_by_all: usize) -> bool {
        let Some(next) = self.waiting.front() else { return false };
        let Some(outbox) = &self.outbox else { return true };
        let most_unread = match next.event {
            Event::Request(_, Request::Play(_)) if self.awaits_long_answer => return false,
            Event::Request(_, Request::Ping) => usize::MAX,
            // Play is the last thing to wait.
            Event::Request(_, Request::Play(_) | Request::Typing(_)) => {
                2 * limits::ALL_QUEUED_BYTES
            }
            Event::Request(..) => limits::ALL_QUEUED_BYTES,
            _ => usize::MAX,
        };
        outbox.unread() <= BEHIND_BYTES && unread_by_all <= most_unread
    }
}
