//! The `garou` program: arguments and wiring, with one file for each subcommand.

mod awake;
mod completions;
mod diagnostics;
mod doctor;
mod export;
mod firewall;
mod host;
mod import;
mod join;
mod learn;
mod own_table;
mod pack;
mod saving;
mod seating;
mod serve;
mod solo;
mod start;
mod tables;
mod town;
mod vault;

use clap::{CommandFactory, Parser, Subcommand};
use std::{io::Write, process::ExitCode};

/// How a subcommand ends. An error's message names the cause and the way out.
type Outcome<T = ExitCode> = Result<T, Box<dyn std::error::Error>>;

/// Loop Garou and CRGE for friends in one room, with no internet.
///
/// With no command, a start screen: join a table nearby, resume one, host, play solo or learn.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    display: seating::Display,
}

#[derive(Subcommand)]
enum Command {
    /// Run a table and sit at it
    Host(host::Args),
    /// Join a table nearby
    Join(join::Args),
    /// Play alone with the oracle, with no network
    Solo(solo::Args),
    /// Play a ten-minute lesson
    Learn(learn::Args),
    /// Run a table with no screen
    Serve(serve::Args),
    /// List the tables nearby
    Tables(tables::Args),
    /// Write a table's story as HTML, Markdown or JSON
    Export(export::Args),
    /// List, show or check packs: settings and house rules
    #[command(subcommand)]
    Pack(pack::Args),
    /// Make a new town, with a mystery that is proved fair
    Town(town::Args),
    /// Turn notes in Markdown or CSV into a pack
    Import(import::Args),
    /// Explain why a table cannot be found or reached
    Doctor(doctor::Args),
    /// Print shell completions, or the man page
    Completions(completions::Args),
}

async fn run(Arguments { command, display }: Arguments) -> Outcome {
    diagnostics::start()?;
    if matches!(
        command,
        None | Some(Command::Host(_) | Command::Join(_) | Command::Tables(_) | Command::Doctor(_))
    ) {
        firewall::explain_first();
    }
    let Some(command) = command else {
        if seating::has_screen() {
            return start::run(display).await;
        }
        write!(std::io::stderr(), "{}", Arguments::command().render_help())?;
        return Ok(ExitCode::from(2));
    };
    match command {
        Command::Host(args) => host::run(args).await,
        Command::Join(args) => join::run(args).await,
        Command::Solo(args) => solo::run(args).await,
        Command::Learn(args) => learn::run(args).await,
        Command::Serve(args) => serve::run(args).await,
        Command::Tables(args) => tables::run(args).await,
        Command::Export(args) => export::run(args),
        Command::Pack(args) => pack::run(args),
        Command::Town(args) => town::run(args),
        Command::Import(args) => import::run(args),
        Command::Doctor(args) => doctor::run(args).await,
        Command::Completions(args) => completions::run(args),
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let outcome = runtime.map_err(Into::into).and_then(|runtime| {
        let outcome = runtime.block_on(run(arguments));
        // A name lookup that hangs must not hold up the exit.
        runtime.shutdown_background();
        outcome
    });
    outcome.unwrap_or_else(|cause| {
        let cause = cause.to_string();
        let lines: Vec<_> = cause.lines().map(garou_client_tui::safe).collect();
        let _ = writeln!(std::io::stderr(), "error: {}", lines.join("\n"));
        ExitCode::FAILURE
    })
}
