//! `garou` alone: the start screen, which leads to the other subcommands.

use crate::{
    Outcome, host, join, learn,
    own_table::{Door, Game},
    seating::{Display, Seating, until_stopped},
    solo,
};
use garou_client_tui::{
    Home,
    screen::{self, OwnTable, Start},
};
use std::{
    path::PathBuf,
    process::ExitCode,
    time::{Duration, UNIX_EPOCH},
};

/// Whatever fails is explained on the start screen, where something else can be tried.
pub async fn run(display: Display) -> Outcome {
    let home = Home::find()?;
    let packs: Vec<_> =
        garou_packs::packs().into_iter().map(|pack| (pack.name, pack.about)).collect();
    let mut trouble = String::new();
    loop {
        let own = own_tables(&home);
        let mut terminal = display.terminal()?;
        let start =
            until_stopped(screen::start(&mut terminal, &home, &own, &packs, trouble)).await?;
        drop(terminal);
        let Some(start) = start.flatten() else { return Ok(ExitCode::SUCCESS) };
        match follow(start, Seating { name: None, plain: false, display }).await {
            Ok(Some(exit)) => return Ok(exit),
            Ok(None) => trouble = String::new(),
            Err(cause) => trouble = cause.to_string(),
        }
    }
}

/// `None` if the user came back without a seat.
async fn follow(start: Start, seating: Seating) -> Outcome<Option<ExitCode>> {
    let exit = match start {
        Start::Join(destination) => return join::from_start_screen(destination, &seating).await,
        Start::Learn(lesson) => learn::take(lesson, &seating).await?,
        Start::Resume { file, alone } => {
            let args = host::Args {
                file: Some(file),
                game: Game::default(),
                door: Door::default(),
                seating,
            };
            host_or_play_alone(args, alone).await?
        }
        Start::New { title, pack, no_gm, alone } => {
            let game = Game { title: Some(title), pack: Some(pack), ..Game::default() };
            let door = Door { no_gm, ..Door::default() };
            host_or_play_alone(host::Args { file: None, game, door, seating }, alone).await?
        }
    };
    Ok(Some(exit))
}

async fn host_or_play_alone(args: host::Args, alone: bool) -> Outcome {
    if alone {
        solo::run(solo::Args { file: args.file, game: args.game, seating: args.seating }).await
    } else {
        host::run(args).await
    }
}

/// Newest first. A file that has gone, or is not a table, is left out.
fn own_tables(home: &Home) -> Vec<OwnTable> {
    let read = |file: PathBuf| {
        let summary = garou_hub::summary(&file).ok()?;
        let played = UNIX_EPOCH.checked_add(Duration::from_secs(summary.last_played))?;
        let age = played.elapsed().unwrap_or_default();
        Some(OwnTable { file, title: summary.title, age, has_gm: summary.has_gm })
    };
    let mut tables: Vec<OwnTable> = home.table_files().into_iter().filter_map(read).collect();
    tables.sort_by_key(|table| table.age);
    tables
}
