//! Everything before a seat: the start screen, the tables nearby, a name and a code.

pub(super) mod dialog;
mod start;

pub use start::{OwnTable, Start, choose_table, start};

use super::Terminal;
use crate::{error::Error, net::Connection, seat::Event};
use dialog::{Dialog, Reply, Row};
use garou_protocol::{TurnedAway, Why};

fn name_question() -> Dialog {
    Dialog::new(
        "What is your name?",
        "Your own, as your friends know you. A character comes later.",
    )
}

fn taking_a_seat() -> Dialog {
    Dialog::new("Taking a seat…", "")
}

/// Asks for whatever the hub wants, until it gives a seat. `None` if the user gives up.
pub(super) async fn take_seat(
    terminal: &mut Terminal,
    connection: &mut Connection,
) -> Result<Option<Event>, Error> {
    let mut waiting = taking_a_seat();
    loop {
        if !connection.is_local() {
            waiting.show(terminal)?;
        }
        let event = tokio::select! {
            event = connection.next() => event?,
            key = terminal.key(), if !connection.is_local() => match waiting.press(key?) {
                Some(Reply::Row(_)) => {
                    connection.hang_up();
                    let hello = connection.client.hello_mut();
                    // Backing out knocks again.
                    if let Some(name) = name_question().suggest(terminal, &hello.name).await? {
                        hello.name = name;
                    }
                    waiting = taking_a_seat();
                    connection.dial();
                    continue;
                }
                Some(_) => return Ok(None),
                None => continue,
            },
        };
        match event {
            Event::Arrived { .. } => {
                connection.remember_name();
                return Ok(Some(event));
            }
            Event::Waiting(text) => {
                waiting = Dialog::new("Waiting for the host", text);
                waiting.rows = vec![Row::new("Use another name", "if that seat is not yours")];
                waiting.selected = Some(0);
            }
            Event::TurnedAway(why) => {
                if !mend_hello(terminal, connection, why).await? {
                    return Ok(None);
                }
                waiting = taking_a_seat();
                connection.dial();
            }
            _ => {}
        }
    }
}

/// Puts what was missing into the next hello. Says whether the user wants to try again.
async fn mend_hello(
    terminal: &mut Terminal,
    connection: &mut Connection,
    TurnedAway { why, text, names }: TurnedAway,
) -> Result<bool, Error> {
    let title = connection.client.greeting().map(|table| table.title.clone()).unwrap_or_default();
    let is_remote = !connection.is_local();
    let hello = connection.client.hello_mut();
    let lacks_name = hello.name.is_empty() && !hello.watch;
    match why {
        // A name may bring a token, which needs no code, so it is asked for first.
        Why::Name | Why::Code if is_remote && (lacks_name || why == Why::Name) => {
            let mut dialog = name_question();
            if !lacks_name {
                dialog.trouble = text;
            }
            dialog.rows = names.iter().map(|name| Row::new(name, "back to this seat")).collect();
            let Some(name) = dialog.suggest(terminal, &hello.name).await? else { return Ok(false) };
            hello.name = name;
        }
        Why::Code | Why::Slow if is_remote => {
            let question = format!("What is the code of {title}?");
            let mut dialog = Dialog::new(question, "It is in large type on the host's screen.");
            if hello.code.is_some() || why == Why::Slow {
                dialog.trouble = text;
            }
            let typed = hello.code.take().unwrap_or_default();
            hello.code = dialog.suggest(terminal, &typed).await?;
            if hello.code.is_some() || hello.watch {
                return Ok(hello.code.is_some());
            }
            // Backing out of the code goes back to the name.
            let name = name_question().ask(terminal, &hello.name).await?;
            let Some(name) = name else { return Ok(false) };
            hello.name = name;
        }
        _ => return Err(Error::TurnedAway { text }),
    }
    Ok(true)
}
