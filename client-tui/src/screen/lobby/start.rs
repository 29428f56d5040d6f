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

/// A row of the list, and what choosing it means.
#[derive(Clone)]
struct Listing {
    row: Row,
    pick: Pick,
}

impl Listing {
    fn new(label: impl Into<String>, about: impl Into<String>, pick: Pick) -> Self {
        Self { row: Row::new(label, about), pick }
    }
}

struct ListedLesson {
    lesson: &'static Lesson,
    label: &'static str,
    about: &'static str,
}

const LESSONS: [ListedLesson; 3] = [
    ListedLesson {
        lesson: &learn::LOOP_GAROU,
        label: "Learn Loop Garou",
        about: "new here? ten minutes, on your own",
    },
    ListedLesson {
        lesson: &learn::GM,
        label: "Learn to be the GM",
        about: "the game master keeps the secrets and runs the night",
    },
    ListedLesson {
        lesson: &learn::ORACLE,
        label: "Learn the oracle",
        about: "how to play with no game master",
    },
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
        let Some(pick) = lobby.pick(terminal, &own_listings(own, home)).await? else {
            return Ok(None);
        };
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
            Pick::Learn(index) => Some(Start::Learn(LESSONS[index].lesson)),
            Pick::Name => {
                ask_name(terminal, home).await?;
                None
            }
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

    /// Lists the tables nearby above `others`, until the user chooses a row or backs out.
    async fn pick(
        &mut self,
        terminal: &mut Terminal,
        others: &[Listing],
    ) -> Result<Option<Pick>, Error> {
        loop {
            self.nearby = self.browser.iter().flat_map(Browser::tables).collect();
            let mut listings = self.nearby_listings();
            listings.extend_from_slice(others);
            self.dialog.rows = listings.iter().map(|listing| listing.row.clone()).collect();
            let picks: Vec<Pick> = listings.into_iter().map(|listing| listing.pick).collect();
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

    fn nearby_listings(&self) -> Vec<Listing> {
        let listing = |table: &NearbyTable| {
            let about = format!("at {}", table.addresses[0]);
            Listing::new(&table.label, about, Pick::Nearby(table.id.clone()))
        };
        let mut listings: Vec<_> = self.nearby.iter().map(listing).collect();
        listings.push(Listing::new("By address", "if the table is not listed", Pick::Address));
        listings[0].row.heading = match self.browser {
            None => "Join a table",
            Some(_) if self.nearby.is_empty() => "Join a table nearby (looking; none yet)",
            Some(_) => "Join a table nearby",
        };
        listings
    }

    /// Asks for an address, unless a table nearby was picked.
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
                Err(cause) => trouble = cause.to_string(),
            }
            typed = answer;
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

/// Waits for the tables nearby to change, and asks again now and then while there are none.
async fn news_of(browser: &mut Option<Browser>) {
    let Some(browser) = browser else { return pending().await };
    while tokio::time::timeout(QUERY_EVERY, browser.changed()).await.is_err() {
        if browser.tables().is_empty() {
            browser.ask_again();
        }
    }
}

/// Everything on the start screen that needs no network.
fn own_listings(own: &[OwnTable], home: &Home) -> Vec<Listing> {
    let mut listings = Vec::new();
    for (index, table) in own.iter().take(RECENT_TABLES).enumerate() {
        listings.push(Listing { row: own_row(table), pick: Pick::Own(index) });
    }
    if own.len() > RECENT_TABLES {
        listings.push(Listing::new("Older tables", format!("{} in all", own.len()), Pick::AllOwn));
    }
    if let Some(first) = listings.first_mut() {
        first.row.heading = "Resume one of yours";
    }

    let host = Row::new("Host a new table", "your friends join from their laptops and phones");
    let solo = Row::new("Play solo", "you, and an oracle that answers yes or no");
    listings
        .push(Listing { row: Row { heading: "Start", ..host }, pick: Pick::New { alone: false } });
    listings.push(Listing { row: solo, pick: Pick::New { alone: true } });
    for (index, lesson) in LESSONS.iter().enumerate() {
        listings.push(Listing::new(lesson.label, lesson.about, Pick::Learn(index)));
    }
    if let Some(name) = home.name() {
        listings.push(Listing::new("Change your name", format!("now {name}"), Pick::Name));
    }
    listings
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

/// Says whether the user gave one.
async fn ask_name(terminal: &mut Terminal, home: &Home) -> Result<bool, Error> {
    let known = home.name().unwrap_or_default();
    let Some(name) = name_question().ask(terminal, &known).await? else { return Ok(false) };
    home.remember_name(&name);
    Ok(true)
}

async fn resume(terminal: &mut Terminal, table: &OwnTable) -> Result<Option<Start>, Error> {
    let file = table.file.clone();
    if table.has_gm {
        return Ok(Some(Start::Resume { file, alone: false }));
    }
    let rows =
        vec![Row::new("With friends", "they can join"), Row::new("Alone", "with no network")];
    let company = Dialog::new(format!("Resume {}", table.title), "").choose(terminal, rows).await?;
    Ok(company.map(|index| Start::Resume { file, alone: index == 1 }))
}

async fn new_table(
    terminal: &mut Terminal,
    packs: &[(String, String)],
    name: &str,
    alone: bool,
) -> Result<Option<Start>, Error> {
    let games: Vec<_> = packs.iter().map(|(name, about)| Row::new(name, about)).collect();
    // Esc goes back one question.
    while let Some(game) = Dialog::new("Which game?", "").choose(terminal, games.clone()).await? {
        let (pack, _) = &packs[game];
        let start = |title, no_gm| Start::New { title, pack: pack.clone(), no_gm, alone };
        if alone {
            let note = "You find it by this when you come back.";
            if let Some(title) = ask_title(terminal, name, "story", note).await? {
                return Ok(Some(start(title, true)));
            }
            continue;
        }
        while let Some(has_gm) = ask_whether_gm(terminal).await? {
            let note = "You and your friends find it by this.";
            if let Some(title) = ask_title(terminal, name, "table", note).await? {
                return Ok(Some(start(title, !has_gm)));
            }
        }
    }
    Ok(None)
}

async fn ask_whether_gm(terminal: &mut Terminal) -> Result<Option<bool>, Error> {
    let rows = vec![
        Row::new("I am the GM", "you keep the secrets and pose the problems"),
        Row::new("Nobody is", "you all play, and ask the oracle"),
    ];
    let chosen = Dialog::new("Who is the game master?", "").choose(terminal, rows).await?;
    Ok(chosen.map(|index| index == 0))
}

async fn ask_title(
    terminal: &mut Terminal,
    owner: &str,
    noun: &str,
    note: &str,
) -> Result<Option<String>, Error> {
    let question = Dialog::new(format!("What is your {noun} called?"), note);
    Ok(question.suggest(terminal, &format!("{owner}'s {noun}")).await?)
}
