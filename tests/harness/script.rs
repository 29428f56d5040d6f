//! Evenings as text. A line is one of:
//!
//! ```text
//! @table --no-gm --pack crge    first, if the table is not the usual one
//! Anne> roll d6                 must be accepted, unless "refused" follows
//!   refused
//!   + TEXT                      Anne then saw this
//!   - TEXT                      and did not see this
//! @crash                        kills the hub and starts it again
//! @leave Anne                   in memory only, like the two below
//! @wait MINUTES
//! @heard Anne                   the checks that follow are on all that Anne was ever sent
//! ```

use super::Said;
use super::binary::Served;
use super::memory::{Evening, worded};
use garou_hub::Options;

pub trait Table {
    fn lay(flags: &[&str]) -> Self;
    fn line(&mut self, seat: &str, line: &str) -> Said;
    /// Returns the text that the following checks are on.
    fn direction(&mut self, name: &str, argument: &str) -> String;
}

impl Table for Evening {
    fn lay(flags: &[&str]) -> Self {
        let pack =
            flags.iter().position(|flag| *flag == "--pack").map(|at| flags[at + 1].to_owned());
        Self::new(&Options { no_gm: flags.contains(&"--no-gm"), pack, ..Options::default() }, 1)
    }

    fn line(&mut self, seat: &str, line: &str) -> Said {
        self.play(seat, line)
    }

    fn direction(&mut self, name: &str, argument: &str) -> String {
        match name {
            "crash" => self.crash(),
            "leave" => self.leave(argument),
            "wait" => self.now += 60 * argument.parse::<u64>().unwrap(),
            "heard" => {
                self.join(argument);
                self.step([]);
                let heard = &self.clients[argument].heard;
                return heard
                    .iter()
                    .map(|update| worded(update) + &serde_json::to_string(update).unwrap())
                    .collect();
            }
            other => panic!("no direction is called @{other}"),
        }
        String::new()
    }
}

impl Table for Served {
    fn lay(flags: &[&str]) -> Self {
        Self::start(flags)
    }

    fn line(&mut self, seat: &str, line: &str) -> Said {
        self.play(seat, line)
    }

    fn direction(&mut self, name: &str, _: &str) -> String {
        assert_eq!(name, "crash", "the real binary takes no other direction");
        self.crash();
        String::new()
    }
}

/// Plays a script, and returns the table as it ends.
#[track_caller]
pub fn check<T: Table>(script: &str) -> T {
    let mut lines = script
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .peekable();
    let flags = lines.next_if(|line| line.starts_with("@table")).unwrap_or_default();
    let mut table = T::lay(&flags.split(' ').skip(1).collect::<Vec<_>>());
    while let Some(line) = lines.next() {
        let text = match line.strip_prefix('@') {
            Some(direction) => {
                let (name, argument) = direction.split_once(' ').unwrap_or((direction, ""));
                table.direction(name, argument)
            }
            None => {
                let (seat, typed) = line
                    .split_once("> ")
                    .unwrap_or_else(|| panic!("not a line of a script: {line}"));
                let said = table.line(seat, typed);
                assert!(
                    said.accepted == lines.next_if_eq(&"refused").is_none(),
                    "{line}\n{}",
                    said.text
                );
                said.text
            }
        };
        while let Some(expected) = lines.next_if(|next| next.starts_with(['+', '-'])) {
            let shown = &text[..text.floor_char_boundary(3000)];
            assert!(
                text.contains(&expected[2..]) == expected.starts_with('+'),
                "{line}\n  {expected}\n{shown}"
            );
        }
    }
    table
}
