//! The start screen, and its live list of tables.

use super::{
    dialog::{Dialog, Reply, Row},
    name_question,
};
use crate::{
    error::{ADVICE, Error},
    home::Home,
    learn::{self, Lesson},
    net::{Browser, Destination, NearbyTable},
    screen::Terminal,
};
use std::{future::pending, path::PathBuf, time::Duration};

/// A table of this user's, to resume.
pub struct OwnTable {
    pub file: PathBuf,
    pub title: String,
    /// How long ago it was last played.
    pub age: Duration,
    pub has_gm: bool,
}

/// What the user wants to do.
pub enum Start {
    Join(Destination),
    Resume { file: PathBuf, alone: bool },
    New { title: String, pack: String, no_gm: bool, alone: bool },
    Learn(&'static Lesson),
}

#[derive(Clone, PartialEq)]
enum Pick {
    /// By id.
    Nearby(String),
    Address,
    Own(usize),
    AllOwn,
    New {
        alone: bool,
    },
    /// Among [`LESSONS`].
    Learn(usize),
    Name,
}

const LESSONS: [(&Lesson, &str, &str); 3] = [
    (&learn::LOOP_GAROU, "Learn Loop Garou", "new here? ten minutes, on your own"),
    (&learn::GM, "Learn to be the GM", "the game master keeps the secrets and runs the night"),
    (&learn::ORACLE, "Learn the oracle", "how to play with no game master"),
];

const RECENT_TABLES: usize = 3;
const QUERY_EVERY: Duration = Duration::from_secs(4);

/// The start screen. `own` is newest first, `packs` are names with descriptions, and `trouble` is
/// what went wrong with the last choice.
pub async fn start(
    terminal: &mut Terminal,
    home: &Home,
    own: &[OwnTable],
    packs: &[(String, String)],
    trouble: String,
) -> Result<Option<Start>, Error> {
    let mut lobby =
        Lobby::new("", "A time-loop werewolf game and a story oracle, for friends in one room.");
    lobby.dialog.trouble = trouble;
    loop {
        let Some(pick) = lobby.pick(terminal, &own_rows(own, home)).await? else { return Ok(None) };
        let start = match pick {
            Pick::Nearby(_) | Pick::Address => lobby.join(terminal, pick).await?.map(Start::Join),
            Pick::Own(index) => resume(terminal, &own[index]).await?,
            Pick::AllOwn => {
                let rows = own.iter().map(own_row).collect();
                match Dialog::new("Your tables", "").choose(terminal, rows).await? {
                    Some(index) => resume(terminal, &own[index]).await?,
                    None => None,
                }
            }
            Pick::New { alone } if home.name().is_some() || ask_name(terminal, home).await? => {
                new_table(terminal, packs, &home.name().unwrap_or_default(), alone).await?
            }
            Pick::New { .. } => None,
            Pick::Learn(index) => Some(Start::Learn(LESSONS[index].0)),
            Pick::Name => ask_name(terminal, home).await.map(|_| None)?,
        };
        if start.is_some() {
            return Ok(start);
        }
    }
}

/// The live list alone.
pub async fn choose_table(terminal: &mut Terminal) -> Result<Option<Destination>, Error> {
    let mut lobby = Lobby::new("Which table?", "");
    while let Some(pick) = lobby.pick(terminal, &[]).await? {
        if let Some(destination) = lobby.join(terminal, pick).await? {
            return Ok(Some(destination));
        }
    }
    Ok(None)
}

struct Lobby {
    dialog: Dialog,
    browser: Option<Browser>,
    nearby: Vec<NearbyTable>,
    /// What the user has moved to. It stays selected as tables come and go.
    selected: Option<Pick>,
}

impl Lobby {
    fn new(question: &str, note: &str) -> Self {
        let dialog = Dialog::new(question, note);
        Self { dialog, browser: Browser::start().ok(), nearby: Vec::new(), selected: None }
    }

    async fn pick(
        &mut self,
        terminal: &mut Terminal,
        others: &[(Row, Pick)],
    ) -> Result<Option<Pick>, Error> {
        loop {
            self.nearby = self.browser.iter().flat_map(Browser::tables).collect();
            let picks: Vec<Pick>;
            (self.dialog.rows, picks) =
                self.nearby_rows().into_iter().chain(others.to_vec()).unzip();
            let index = picks.iter().position(|pick| Some(pick) == self.selected.as_ref());
            let index = index.unwrap_or_else(|| likeliest(&picks));
            self.dialog.selected = Some(index);
            if !self.nearby.is_empty() {
                self.selected = Some(picks[index].clone());
            }
            self.dialog.show(terminal)?;
            let key = tokio::select! {
                key = terminal.key() => key?,
                () = news_of(&mut self.browser) => continue,
            };
            match self.dialog.press(key) {
                Some(Reply::Row(index)) => return Ok(picks.into_iter().nth(index)),
                Some(_) => return Ok(None),
                None if self.dialog.selected == Some(index) => {}
                None => self.selected = self.dialog.selected.map(|index| picks[index].clone()),
            }
        }
    }

    fn nearby_rows(&self) -> Vec<(Row, Pick)> {
        let row = |table: &NearbyTable| {
            (
                Row::new(&table.label, format!("at {}", table.addresses[0])),
                Pick::Nearby(table.id.clone()),
            )
        };
        let mut rows: Vec<_> = self.nearby.iter().map(row).collect();
        rows.push((Row::new("By address", "if the table is not listed"), Pick::Address));
        rows[0].0.heading = match (&self.browser, self.nearby.is_empty()) {
            (None, _) => "Join a table",
            (Some(_), true) => "Join a table nearby (looking; none yet)",
            (Some(_), false) => "Join a table nearby",
        };
        rows
    }

    async fn join(
        &self,
        terminal: &mut Terminal,
        pick: Pick,
    ) -> Result<Option<Destination>, Error> {
        if let Pick::Nearby(id) = pick {
            return Ok(self.nearby.iter().find(|table| table.id == id).cloned().map(Into::into));
        }
        let mut typed = String::new();
        let mut trouble = String::new();
        loop {
            let mut dialog = Dialog::new("What is the table's address?", ADVICE);
            dialog.trouble = trouble;
            let Some(answer) = dialog.ask(terminal, &typed).await? else { return Ok(None) };
            Dialog::new(format!("Looking for {answer}…"), "").show(terminal)?;
            match Destination::find(&answer).await {
                Ok(destination) => return Ok(Some(destination)),
                Err(cause) => (typed, trouble) = (answer, cause.to_string()),
            }
        }
    }
}

/// A table nearby, else the last one played, else hosting, or the lesson for somebody with no name.
fn likeliest(picks: &[Pick]) -> usize {
    let is_known = picks.contains(&Pick::Name);
    let is_likely = |pick: &Pick| match pick {
        Pick::Nearby(_) | Pick::Own(_) | Pick::Learn(_) => true,
        Pick::New { .. } => is_known,
        Pick::Address | Pick::AllOwn | Pick::Name => false,
    };
    picks.iter().position(is_likely).unwrap_or(0)
}

async fn news_of(browser: &mut Option<Browser>) {
    let Some(browser) = browser else { return pending().await };
    while tokio::time::timeout(QUERY_EVERY, browser.changed()).await.is_err() {
        if browser.tables().is_empty() {
            browser.ask_again();
        }
    }
}

fn own_rows(own: &[OwnTable], home: &Home) -> Vec<(Row, Pick)> {
    let recent = own.iter().take(RECENT_TABLES).enumerate();
    let mut rows: Vec<_> =
        recent.map(|(index, table)| (own_row(table), Pick::Own(index))).collect();
    if own.len() > RECENT_TABLES {
        rows.push((Row::new("Older tables", format!("{} in all", own.len())), Pick::AllOwn));
    }
    if let Some((first, _)) = rows.first_mut() {
        first.heading = "Resume one of yours";
    }
    let host = Row::new("Host a new table", "your friends join from their laptops and phones");
    rows.extend([
        (Row { heading: "Start", ..host }, Pick::New { alone: false }),
        (
            Row::new("Play solo", "you, and an oracle that answers yes or no"),
            Pick::New { alone: true },
        ),
    ]);
    let lessons = LESSONS.iter().enumerate();
    rows.extend(
        lessons.map(|(index, (_, label, about))| (Row::new(*label, *about), Pick::Learn(index))),
    );
    rows.extend(
        home.name().map(|name| (Row::new("Change your name", format!("now {name}")), Pick::Name)),
    );
    rows
}

fn own_row(table: &OwnTable) -> Row {
    let minutes = table.age.as_secs() / 60;
    let units = [
        (365 * 24 * 60, "year"),
        (30 * 24 * 60, "month"),
        (24 * 60, "day"),
        (60, "hour"),
        (1, "minute"),
    ];
    let ago = match units.into_iter().find(|(length, _)| minutes >= *length) {
        Some((length, unit)) if minutes / length == 1 => format!("1 {unit} ago"),
        Some((length, unit)) => format!("{} {unit}s ago", minutes / length),
        None => "just now".into(),
    };
    Row::new(&table.title, format!("played {ago}"))
}

async fn ask_name(terminal: &mut Terminal, home: &Home) -> Result<bool, Error> {
    let name = name_question().ask(terminal, &home.name().unwrap_or_default()).await?;
    Ok(name.inspect(|name| home.remember_name(name)).is_some())
}

async fn resume(terminal: &mut Terminal, table: &OwnTable) -> Result<Option<Start>, Error> {
    let rows =
        vec![Row::new("With friends", "they can join"), Row::new("Alone", "with no network")];
    let company = match table.has_gm {
        true => Some(0),
        false => Dialog::new(format!("Resume {}", table.title), "").choose(terminal, rows).await?,
    };
    Ok(company.map(|index| Start::Resume { file: table.file.clone(), alone: index == 1 }))
}

async fn new_table(
    terminal: &mut Terminal,
    packs: &[(String, String)],
    name: &str,
    alone: bool,
) -> Result<Option<Start>, Error> {
    let games: Vec<_> = packs.iter().map(|(name, about)| Row::new(name, about)).collect();
    let roles = vec![
        Row::new("I am the GM", "you keep the secrets and pose the problems"),
        Row::new("Nobody is", "you all play, and ask the oracle"),
    ];
    let (what, note) = match alone {
        true => ("story", "You find it by this when you come back."),
        false => ("table", "You and your friends find it by this."),
    };
    // Esc goes back one question.
    while let Some(game) = Dialog::new("Which game?", "").choose(terminal, games.clone()).await? {
        loop {
            let who = Dialog::new("Who is the game master?", "");
            let role = if alone { Some(1) } else { who.choose(terminal, roles.clone()).await? };
            let Some(role) = role else { break };
            let question = Dialog::new(format!("What is your {what} called?"), note);
            match question.suggest(terminal, &format!("{name}'s {what}")).await? {
                Some(title) => {
                    let pack = packs[game].0.clone();
                    return Ok(Some(Start::New { title, pack, no_gm: role == 1, alone }));
                }
                None if alone => break,
                None => {}
            }
        }
    }
    Ok(None)
}
