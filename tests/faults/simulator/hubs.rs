//! The hub, and on some seeds its twin. The twin meets the same events and faults but holds other
//! secrets, and the observers must be sent the same bytes by both.

use garou_hub::trial::{self, ConnectionId, Event, Outgoing};
use garou_hub::{Hub, Options};
use garou_protocol::{ActId, Encoding, Play, Request, Update};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// Begins every text that the observers must never learn.
pub const SECRET: &str = "hush-";

pub struct Hubs {
    /// The real one first.
    hubs: Vec<Hub>,
    pub observers: BTreeSet<ConnectionId>,
    extra_acts: u32,
    /// The file that the host was last told of, where the table is in one.
    told_file: Option<Arc<Mutex<PathBuf>>>,
}

impl Hubs {
    pub fn new(options: &Options, seed: u64, has_twin: bool) -> Self {
        let hubs = (0..=u8::from(has_twin)).map(|_| trial::hub(options, seed)).collect();
        Self { hubs, observers: BTreeSet::new(), extra_acts: 0, told_file: None }
    }

    pub fn in_a_file(options: &Options, seed: u64, file: PathBuf) -> Self {
        let mut hubs =
            Self { hubs: Vec::new(), observers: BTreeSet::new(), extra_acts: 0, told_file: None };
        hubs.host(file, options, seed, 0);
        hubs
    }

    fn host(&mut self, file: PathBuf, options: &Options, seed: u64, now: u64) {
        self.hubs.drain(..).for_each(trial::kill);
        let mut hub = trial::hub_in(&file, options, seed, now);
        let told = self.told_file.insert(Arc::new(Mutex::new(file))).clone();
        hub.on_rescue(None, move |file, _| *told.lock().unwrap() = file.unwrap().into());
        self.hubs.push(hub);
    }

    pub fn file(&self) -> Option<PathBuf> {
        self.told_file.as_ref().map(|told| told.lock().unwrap().clone())
    }

    /// Kills the hub, and hosts a copy of its newest backup under a new name.
    pub fn go_back(&mut self, seed: u64, now: u64) {
        let file = self.file().unwrap();
        let copy = file.with_file_name(format!("restored-{seed}.garou"));
        std::fs::copy(format!("{}-backup-1", file.display()), &copy).unwrap();
        self.host(copy, &Options::default(), seed, now);
    }

    pub fn real(&self) -> &Hub {
        &self.hubs[0]
    }

    pub fn has_twin(&self) -> bool {
        self.hubs.len() > 1
    }

    pub fn tamper(&self, statements: &str) {
        for hub in &self.hubs {
            trial::file(hub).execute_batch(statements).unwrap();
        }
    }

    pub fn restart(&mut self, seed: u64, now: u64) {
        let before = trial::snapshot(self.real());
        match self.file() {
            Some(file) => self.host(file, &Options::default(), seed, now),
            None => self.hubs = self.hubs.drain(..).map(|hub| trial::restart(hub, seed)).collect(),
        }
        assert!(trial::snapshot(self.real()) == before, "the file is not what the hub was showing");
    }

    fn observed<'a>(&self, said: &'a [Outgoing]) -> Vec<&'a Outgoing> {
        said.iter().filter(|one| self.observers.contains(&one.to())).collect()
    }

    pub fn step(&mut self, now: u64, events: Vec<Event>) -> Vec<Outgoing> {
        let twins = self.hubs.get_mut(1).map(|twin| twin.step(now, events.iter().map(reworded)));
        let said = self.hubs[0].step(now, events);
        trial::stop_backups(&mut self.hubs[0]);
        if let Some(twins) = twins {
            self.compare_with_the_twin(&said, &twins);
        }
        said
    }

    fn compare_with_the_twin(&mut self, real: &[Outgoing], twin: &[Outgoing]) {
        // Their secret dice differ, so a secret act may be accepted at only one. From then on
        // its sender's `undo` means a different act at each, which observers may rightly see.
        let parting = answers(real)
            .zip(answers(twin))
            .find(|(real, twin)| real.is_accepted != twin.is_accepted);
        let Some((real_answer, twin_answer)) = parting else {
            return self.assert_observers_hear_the_same(real, twin);
        };
        // A fault in one of the file's tables bites only the twin whose secret act wrote there, and
        // fails its whole batch.
        if self.unobserved_failures(real) == self.unobserved_failures(twin) {
            self.assert_observers_hear_the_same(
                &real[..=real_answer.index],
                &twin[..=twin_answer.index],
            );
        }
        self.hubs.pop();
    }

    fn unobserved_failures(&self, said: &[Outgoing]) -> usize {
        let is_unobserved_failure = |outgoing: &&Outgoing| match outgoing {
            Outgoing::Send(id, Update::Refused(refused)) => {
                refused.text.contains("cannot write") && !self.observers.contains(id)
            }
            _ => false,
        };
        said.iter().filter(is_unobserved_failure).count()
    }

    fn assert_observers_hear_the_same(&self, real: &[Outgoing], twin: &[Outgoing]) {
        let real = self.observed(real);
        let twin = self.observed(twin);
        let frame = |outgoing: &&Outgoing| match outgoing {
            Outgoing::Send(id, update) => (*id, Encoding::MessagePack.encode(update)),
            Outgoing::Gzipped(id, bytes) => (*id, bytes.to_vec()),
            Outgoing::Close(id) | Outgoing::Later(id, _) => (*id, Vec::new()),
        };
        assert!(
            real.iter().map(frame).eq(twin.iter().map(frame)),
            "leaked: an observer can tell the twins apart\n{:?}",
            real.iter().zip(&twin).find(|(real, twin)| real != twin).ok_or((&real, &twin))
        );
    }

    /// Plays a secret line at the twin alone, and says whether it was accepted. Retracting it
    /// keeps later undos aimed at the same acts, and leaves the ids, dice and log different.
    pub fn play_at_twin(&mut self, now: u64, sender: ConnectionId, line: &str) -> bool {
        let mut play = |line: &str| {
            self.extra_acts += 1;
            let id = ActId { client: format!("twin-{}", sender.0), count: self.extra_acts };
            let play = Request::Play(Play { id, line: line.into(), ..Play::default() });
            let said = self.hubs[1].step(now, [Event::Request(sender, play)]);
            assert!(self.observed(&said).is_empty(), "leaked: {line}\n{said:?}");
            matches!(said.last(), Some(Outgoing::Send(_, Update::Done(_))))
        };
        let is_accepted = play(line);
        assert!(!is_accepted || play("retract"), "{line} cannot be taken back at once");
        is_accepted
    }
}

struct Answer {
    /// Its place among what was said.
    index: usize,
    is_accepted: bool,
}

fn answers(said: &[Outgoing]) -> impl Iterator<Item = Answer> {
    said.iter().enumerate().filter_map(|(index, outgoing)| {
        let is_accepted = match outgoing {
            Outgoing::Send(_, Update::Done(_)) => true,
            Outgoing::Send(_, Update::Refused(_) | Update::Confirm(_)) => false,
            _ => return None,
        };
        Some(Answer { index, is_accepted })
    })
}

fn reworded(event: &Event) -> Event {
    let mut event = event.clone();
    if let Event::Request(_, Request::Play(play)) = &mut event {
        play.line = play.line.replace(SECRET, "something else altogether ");
    }
    event
}
