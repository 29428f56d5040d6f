//! Lines in, lines out: the client for screen readers, pipes and tests.

mod input;

use crate::{
    error::Error,
    net::Connection,
    save::save,
    seat::{Event, Leaving, TooLarge},
    words::{FORGOTTEN, KEEPS_HOSTS_SEAT, is_bare, safe},
};
use garou_protocol::{
    Done, Effect, Entry, Hello, Knock, Offer, Play, Source, Status, Step, TurnedAway, Why, plain,
};
use std::{
    io::{self, IsTerminal, Write},
    time::Duration,
};
use tokio::time::{Instant, sleep_until};

/// How many acts may await their answers.
const IN_FLIGHT: usize = 256;
/// How long a script waits for a table that has gone.
const OFFLINE_PATIENCE: Duration = Duration::from_secs(30);
const MOST_OFFERS: usize = 4;
/// How much of the log is printed when the table has gone back.
const WHERE_IT_STANDS: usize = 10;

/// Plays until input ends. Says whether every line was accepted.
pub async fn play(connection: Connection) -> Result<bool, Error> {
    let mut client = Plain {
        connection,
        attended: io::stdin().is_terminal(),
        question: None,
        input_ended: false,
        all_accepted: true,
        offline_since: None,
        told: Told::default(),
    };
    match client.run().await {
        // Whoever was reading has seen enough.
        Err(Error::Terminal(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => {}
        other => other?,
    }
    Ok(client.all_accepted)
}

/// What the next line answers.
enum Question {
    Name,
    Code,
    /// Asked while the host decides on a knock, and need not be answered.
    OtherName,
    GoAhead(Play),
    Forget,
}

/// Guidance already read out, which is not repeated until it changes.
#[derive(Default)]
struct Told {
    step: Option<Step>,
    next_move: Option<Offer>,
    knocks: Vec<Knock>,
}

struct Plain {
    connection: Connection,
    /// A person is typing, and can be asked things.
    attended: bool,
    question: Option<Question>,
    input_ended: bool,
    all_accepted: bool,
    offline_since: Option<Instant>,
    told: Told,
}

impl Plain {
    async fn run(&mut self) -> Result<(), Error> {
        let mut lines = input::standard_lines();
        loop {
            let client = &self.connection.client;
            let unanswered = client.unanswered();
            if self.input_ended && unanswered == 0 && client.has_arrived() {
                return Ok(());
            }
            let has_room = client.has_arrived() && unanswered < IN_FLIGHT;
            let listening = !self.input_ended && (has_room || self.question.is_some());
            let give_up = self.time_to_give_up();
            tokio::select! {
                biased;
                line = lines.recv(), if listening => match line {
                    Some(Ok(line)) => self.typed(line.trim())?,
                    Some(Err(cause)) => self.refuse(&cause.to_string()),
                    None => self.end_input()?,
                },
                event = self.connection.next() => self.handle(event?)?,
                () = sleep_until(give_up.unwrap_or_else(Instant::now)), if give_up.is_some() => {
                    return Err(Error::OutOfReach { unanswered });
                }
            }
        }
    }

    /// When to stop waiting for a table that has gone with lines unanswered.
    fn time_to_give_up(&self) -> Option<Instant> {
        let offline_since = self.offline_since?;
        if self.connection.client.unanswered() == 0 {
            None
        } else if self.attended {
            self.input_ended.then_some(offline_since)
        } else {
            Some(offline_since + OFFLINE_PATIENCE)
        }
    }

    fn typed(&mut self, line: &str) -> Result<(), Error> {
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        if let Some(leaving) = self.connection.client.table().leaving(line) {
            return self.leave(leaving);
        }
        let is_yes = is_bare(line, "y") || is_bare(line, "yes");
        match self.question.take() {
            None => {
                // A script was written before anything that it could be aimed at.
                let status = &self.connection.client.table().status;
                let target = if self.attended { status.target.clone() } else { String::new() };
                let play = Play { line: line.into(), target, ..Play::default() };
                self.send(Play { ask_first: self.attended, ..play })
            }
            Some(Question::GoAhead(play)) if is_yes => self.send(Play { ask_first: false, ..play }),
            Some(Question::GoAhead(_)) => remark("Nothing was done."),
            Some(Question::Forget) if is_yes => return self.leave(Leaving::Forget),
            Some(Question::Forget) => return self.end_input(),
            Some(Question::Name) => self.ask_again(|hello| hello.name = line.into()),
            Some(Question::Code) => self.ask_again(|hello| hello.code = Some(line.into())),
            // Any other line was typed ahead, and must not become a seat's name.
            Some(Question::OtherName) => match line.split_once(' ') {
                Some((verb, name)) if is_bare(verb, "name") => {
                    self.ask_again(|hello| hello.name = name.trim().into())
                }
                _ => self.offer_another_name("You have no seat yet, so nothing was done."),
            },
        }
        Ok(())
    }

    fn ask_again(&mut self, amend: impl FnOnce(&mut Hello)) {
        amend(self.connection.client.hello_mut());
        self.connection.hang_up();
        self.connection.dial();
    }

    fn offer_another_name(&mut self, why: &str) {
        remark(&format!("{why} If you are somebody else, type: name YOUR NAME"));
        self.question = Some(Question::OtherName);
    }

    fn leave(&mut self, leaving: Leaving) -> Result<(), Error> {
        let was_asked = matches!(self.question, Some(Question::Forget));
        self.end_input()?;
        if leaving == Leaving::Forget {
            self.connection.forget_seat()?;
            remark(FORGOTTEN);
        } else if self.attended && self.connection.keeps_hosts_seat() && !was_asked {
            remark(&format!("{KEEPS_HOSTS_SEAT} Forget it here? Type yes or no."));
            self.question = Some(Question::Forget);
            self.input_ended = false;
        }
        Ok(())
    }

    fn end_input(&mut self) -> Result<(), Error> {
        self.input_ended = true;
        if self.connection.client.has_arrived() { Ok(()) } else { Err(Error::LeftBeforeSeat) }
    }

    fn send(&mut self, play: Play) {
        // Patience runs from when a line began to wait, however long the table has been gone.
        if self.offline_since.is_some() && self.connection.client.unanswered() == 0 {
            self.offline_since = Some(Instant::now());
        }

        if let Err(cause) = crate::notes::send_ahead(&mut self.connection.client, &play) {
            return self.refuse(&cause);
        }
        if let Err(cause @ TooLarge) = self.connection.client.play(play) {
            self.refuse(&cause.to_string());
        }
    }

    fn refuse(&mut self, cause: &str) {
        self.all_accepted = false;
        remark(&format!("error: {cause}"));
    }

    fn handle(&mut self, event: Event) -> Result<(), Error> {
        match event {
            Event::Arrived { notices } => {
                self.question = None;
                self.arrived(&notices);
            }
            Event::WentBack => {
                self.offline_since = None;
                self.question.take_if(|question| matches!(question, Question::GoAhead(_)));
                remark("Back, at an earlier copy of the table. Its log now ends like this:");
                let table = self.connection.client.table();
                print(table.newest(WHERE_IT_STANDS).iter().flat_map(entry_lines))?;
            }
            Event::Returned { missed, whole } => {
                self.offline_since = None;
                remark("Back at the table.");
                if !whole {
                    remark("More happened than is shown here: \"log all\" has the rest.");
                }
                print(missed.iter().flat_map(entry_lines))?;
            }
            Event::News { entries, .. } => {
                print(self.connection.client.table().newest(entries).iter().flat_map(entry_lines))?;
            }
            Event::Done(_, done) => self.done(*done)?,
            Event::Refused(_, refused) => {
                self.refuse(&refused.text);
                remark_offers(&refused.offers);
            }
            Event::Confirm(play, text) => {
                remark(&format!("{text} Type yes or no."));
                self.question = Some(Question::GoAhead(play));
            }
            Event::Waiting(text) if self.attended => self.offer_another_name(&text),
            Event::Waiting(text) | Event::Notice(text) => remark(&text),
            Event::TurnedAway(turned_away) => self.turned_away(turned_away)?,
            Event::Offline if self.offline_since.is_none() => {
                self.offline_since = Some(Instant::now());
                remark("Offline. Looking for the table; your lines will be sent when it is back.");
            }
            _ => {}
        }
        self.tell_of_knocks();
        if self.connection.is_lesson || self.attended && self.connection.client.unanswered() == 0 {
            self.guide();
        }
        Ok(())
    }

    fn arrived(&self, notices: &[String]) {
        let client = &self.connection.client;
        let name = &client.table().status.name;
        if self.attended
            && !name.is_empty()
            && let Some(table) = client.greeting()
        {
            remark(&format!("You are {name}, at {}. Type help, or quit.", table.title));
            self.connection.remember_name();
        }
        for notice in notices {
            remark(notice);
        }
        if self.attended && client.table().missed_from.is_some() {
            remark("To read what you missed, type: log");
        }
    }

    fn tell_of_knocks(&mut self) {
        let knocks = self.connection.client.table().status.knocks.clone();
        for knock in knocks.iter().filter(|knock| !self.told.knocks.contains(knock)) {
            remark(&knock.text);
            remark_offers(&knock.offers);
        }
        self.told.knocks = knocks;
    }

    fn done(&mut self, done: Done) -> Result<(), Error> {
        print(done.lines.iter().map(|line| plain(line)).chain(offer_lines(&done.offers)))?;
        match done.effect {
            Some(Effect::Quit) => self.leave(Leaving::Keep)?,
            Some(Effect::Forget) => self.leave(Leaving::Forget)?,
            Some(Effect::Save(export)) => match save(&export) {
                Ok(place) => print([place])?,
                Err(cause) => self.refuse(&cause.to_string()),
            },
            _ => {}
        }
        Ok(())
    }

    fn turned_away(&mut self, TurnedAway { why, text, .. }: TurnedAway) -> Result<(), Error> {
        let (question, prompt) = match why {
            Why::Name => (Question::Name, "Type your name."),
            Why::Code => (Question::Code, "Type the table's code."),
            _ => return Err(Error::TurnedAway { text }),
        };
        if !self.attended || self.input_ended || self.connection.is_local() {
            let flag = if why == Why::Name { "--name" } else { "--code" };
            return Err(Error::NeedsFlag { text, flag });
        }
        remark(&format!("{text} {prompt}"));
        self.question = Some(question);
        Ok(())
    }

    /// Reads out what the full screen keeps in sight.
    fn guide(&mut self) {
        let status = &self.connection.client.table().status;
        let told_step = self.told.step.as_ref().map(|step| &step.text);
        if let Some(step) = &status.step
            && told_step != Some(&step.text)
        {
            remark(&step.text);
            remark_offers(&step.offers);
        }
        self.told.step = status.step.clone();

        let next_move = next_move(status).cloned();
        if next_move != self.told.next_move && !self.connection.is_lesson {
            remark_offers(next_move.as_slice());
        }
        self.told.next_move = next_move;
    }
}

/// The first everyday move, or way to settle an open roll. A step's offers are read out with the
/// step, and an answer's with the answer.
fn next_move(status: &Status) -> Option<&Offer> {
    let rolls = status.waiting.iter().filter(|pending| ["roll", "loan"].contains(&&*pending.kind));
    let roll_offers = Vec::from_iter(rolls.flat_map(|roll| &roll.offers));
    status.offers.iter().find(|offer| match offer.source {
        Source::Everyday => true,
        Source::Waiting => roll_offers.iter().any(|for_a_roll| for_a_roll.line == offer.line),
        Source::Step | Source::Answer => false,
    })
}

fn remark_offers(offers: &[Offer]) {
    for line in offer_lines(offers) {
        remark(&line);
    }
}

fn entry_lines(entry: &Entry) -> impl Iterator<Item = String> {
    let privacy =
        if entry.privacy.is_empty() { String::new() } else { format!("({}) ", entry.privacy) };
    let gap = if entry.who.is_empty() { "" } else { " " };
    let first = format!("{privacy}{}{gap}{}", entry.who, plain(&entry.text));
    std::iter::once(first).chain(entry.details.iter().map(|line| format!("  {}", plain(line))))
}

fn offer_lines(offers: &[Offer]) -> impl Iterator<Item = String> {
    offers.iter().take(MOST_OFFERS).map(|offer| {
        let line = offer.line.trim_end();
        let unfinished = if offer.ready { "" } else { " ..." };
        let mut asides = vec![offer.label.trim(), offer.note.trim()];
        asides.retain(|aside| !aside.is_empty() && *aside != line);
        if asides.is_empty() {
            format!("  next: {line}{unfinished}")
        } else {
            format!("  next: {line}{unfinished} ({})", asides.join(": "))
        }
    })
}

/// Writes to standard output in one piece.
fn print(lines: impl IntoIterator<Item = String>) -> io::Result<()> {
    let text: String = lines.into_iter().map(|line| format!("{}\n", safe(&line))).collect();
    io::stdout().write_all(text.as_bytes())
}

/// Writes to standard error. Play goes on if nobody is reading it.
fn remark(text: &str) {
    let _ = io::stderr().write_all(format!("{}\n", safe(text)).as_bytes());
}
