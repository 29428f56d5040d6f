//! What `host`, `join` and `solo` share: who sits down, with which client, until when.

use crate::Outcome;
use garou_client_tui::{
    Connection, Error, FORGOTTEN, Home, plain, safe,
    screen::{self, Ending, Look, Opening, Terminal},
};
use std::{
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

#[derive(clap::Args)]
pub struct Seating {
    /// Your name at the table [default: the one you last used]
    #[arg(long)]
    pub name: Option<String>,
    /// Lines in and lines out, for screen readers and pipes
    #[arg(long)]
    pub plain: bool,
    #[command(flatten)]
    pub display: Display,
}

#[derive(clap::Args, Clone, Copy)]
pub struct Display {
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long)]
    no_mouse: bool,
}

impl Display {
    pub fn terminal(self) -> Result<Terminal, Error> {
        let look = Look::from_environment();
        Ok(Terminal::open(Look { ascii: self.ascii || look.ascii, mouse: !self.no_mouse, ..look })?)
    }
}

pub fn has_screen() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

pub fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{}", safe(line));
}

/// Tells a person, but not a script, how to come back.
pub fn say_on_leaving(line: &str) {
    if io::stdin().is_terminal() {
        say(line);
    }
}

impl Seating {
    pub fn is_plain(&self) -> bool {
        self.plain || !has_screen()
    }

    pub fn name(&self, home: Option<&Home>) -> Option<String> {
        self.name.clone().or_else(|| home?.name())
    }

    /// Plays until the user leaves or the system asks the program to stop.
    pub async fn play(&self, connection: Connection, opening: Opening) -> Outcome {
        let went_well = if self.is_plain() {
            until_stopped(plain::play(connection)).await?.unwrap_or(true)
        } else {
            self.play_on_screen(connection, opening).await? != Some(Ending::NeverSeated)
        };
        Ok(if went_well { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    pub async fn play_on_screen(
        &self,
        connection: Connection,
        opening: Opening,
    ) -> Outcome<Option<Ending>> {
        let playing =
            async { screen::play(&mut self.display.terminal()?, connection, opening).await };
        let ending = until_stopped(playing).await?;
        if ending == Some(Ending::Forgotten) {
            say(FORGOTTEN);
        }
        Ok(ending)
    }
}

/// `None` if the system asked the program to stop first.
pub async fn until_stopped<T>(work: impl Future<Output = Result<T, Error>>) -> Outcome<Option<T>> {
    tokio::select! {
        biased;
        () = stop_signal()? => Ok(None),
        done = work => Ok(Some(done?)),
    }
}

/// From this call on, an interrupt, a termination or a closed terminal ends the future instead of
/// the process.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hangup = signal(SignalKind::hangup())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            _ = hangup.recv() => {}
        }
    })
}

#[cfg(windows)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close, ctrl_shutdown};
    let mut interrupt = ctrl_c()?;
    let mut close = ctrl_close()?;
    let mut shutdown = ctrl_shutdown()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}
