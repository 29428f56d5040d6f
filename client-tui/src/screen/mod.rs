//! The full-screen client: the lobby that leads to a table, and the table itself.

mod action;
mod editor;
mod key;
mod lobby;
mod page;
mod paint;
mod picture;
mod table;
mod terminal;
mod text;

pub use lobby::{OwnTable, Start, choose_table, start};
pub use paint::{Look, qr::printable as printable_qr};
pub use table::Opening;
pub use terminal::Terminal;
#[doc(hidden)]
pub use {key::Key, table::TableScreen};

use crate::{error::Error, net::Connection, seat::Leaving};
use futures_util::future::poll_immediate;
use std::time::Duration;
use tokio::time::{Instant, sleep_until, timeout};

/// The longest that Tab, and any keys typed after it, wait for a hub that says nothing.
const LONGEST_HOLD: Duration = Duration::from_millis(1500);
/// How long quitting waits for the answers to lines sent just before.
const LAST_ANSWERS: Duration = Duration::from_secs(3);
/// How many updates may be taken in before a frame is drawn.
const UPDATES_TO_A_FRAME: usize = 200;

#[derive(Debug, PartialEq)]
pub enum Ending {
    Left,
    /// The user left, and this computer no longer has the seat.
    Forgotten,
    /// The user backed out while joining.
    NeverSeated,
}

/// Takes a seat and plays until the user leaves. It draws only after a key or an update, or
/// while something on the screen is moving.
pub async fn play(
    terminal: &mut Terminal,
    mut connection: Connection,
    opening: Opening,
) -> Result<Ending, Error> {
    let Some(arrival) = lobby::take_seat(terminal, &mut connection).await? else {
        return Ok(Ending::NeverSeated);
    };
    let mut screen = TableScreen::new(connection, opening, terminal.look());
    screen.handle(arrival)?;
    run_until_leaving(terminal, &mut screen).await?;

    let forgets = screen.leaving == Some(Leaving::Forget);
    if forgets {
        screen.connection.forget_seat()?;
    }
    let _ = timeout(LAST_ANSWERS, screen.connection.settle()).await;
    Ok(if forgets { Ending::Forgotten } else { Ending::Left })
}

async fn run_until_leaving(terminal: &mut Terminal, screen: &mut TableScreen) -> Result<(), Error> {
    let began = Instant::now();
    let mut held_since = None;
    while screen.leaving.is_none() {
        screen.pass_time(began.elapsed());
        terminal.set_mouse(screen.look.mouse);
        screen.connection.flush();
        screen.clicks = terminal.draw(|canvas| screen.draw(canvas))?;

        let hold_began = held_since.unwrap_or_else(Instant::now);
        held_since = (!screen.queue.is_empty()).then_some(hold_began);
        let next_frame = screen.next_frame();
        tokio::select! {
            biased;
            key = terminal.key() => {
                screen.input(key?);
                while let Some(key) = terminal.waiting_key() {
                    screen.input(key);
                }
            }
            event = screen.connection.next() => {
                held_since = None;
                screen.pass_time(began.elapsed());
                screen.handle(event?)?;
                handle_ready_updates(screen).await?;
            }
            () = sleep_until(hold_began + LONGEST_HOLD), if held_since.is_some() => {
                screen.release_all_keys();
            }
            () = sleep_until(began + next_frame.unwrap_or_default()), if next_frame.is_some() => {}
        }
    }
    Ok(())
}

/// Updates that have come already share one frame.
async fn handle_ready_updates(screen: &mut TableScreen) -> Result<(), Error> {
    for _ in 0..UPDATES_TO_A_FRAME {
        let Some(event) = poll_immediate(screen.connection.next()).await else { break };
        screen.handle(event?)?;
    }
    Ok(())
}
