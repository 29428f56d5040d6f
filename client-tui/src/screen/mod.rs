//! The full-screen client: the lobby that leads to a table, and the table itself.

mod action;
mod editor;
mod key;
mod lobby;
mod paint;
mod table;
mod terminal;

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

/// Takes a seat and plays until the user leaves. It draws only after a key or an update.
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
    let mut held_since = None;
    while screen.leaving.is_none() {
        terminal.set_mouse(screen.look.mouse);
        screen.connection.flush();
        screen.clicks = terminal.draw(|canvas| screen.draw(canvas))?;
        held_since = (!screen.queue.is_empty()).then(|| held_since.unwrap_or_else(Instant::now));
        let release = held_since.unwrap_or_else(Instant::now) + LONGEST_HOLD;
        tokio::select! {
            biased;
            key = terminal.key() => {
                screen.input(key?);
                std::iter::from_fn(|| terminal.waiting_key()).for_each(|key| screen.input(key));
            }
            event = screen.connection.next() => {
                held_since = None;
                screen.handle(event?)?;
                for _ in 0..UPDATES_TO_A_FRAME {
                    let Some(event) = poll_immediate(screen.connection.next()).await else { break };
                    screen.handle(event?)?;
                }
            }
            () = sleep_until(release), if held_since.is_some() => screen.release_keys(true),
        }
    }
    let forgets = screen.leaving == Some(Leaving::Forget);
    if forgets {
        screen.connection.forget_seat()?;
    }
    let _ = timeout(LAST_ANSWERS, screen.connection.settle()).await;
    Ok(if forgets { Ending::Forgotten } else { Ending::Left })
}
