//! Whole games, played as a screen plays them. Their lines are model-written: a language model that
//! had read only the games' rules wrote what each seat would type, and what it meant, seeing no answer.
//!
//! Each row of `games/*.tsv` has the seat, the line and what was meant. Where the reading has been
//! judged right, it follows, with `~` for the line itself. With `--nocapture` every reading is
//! printed, and `GAROU_GAMES` names another folder of games to play.

use crate::harness::memory::Evening;
use garou_hub::Options;
use garou_protocol::{Play, Update, plain};
use std::path::Path;

/// What came of pressing Enter, and then of agreeing or of taking the first offer.
struct Outcome {
    /// `done`, `agreed`, `offered` or `refused`.
    how: &'static str,
    /// The short form that was played.
    line: String,
    seen: String,
}

fn enter(evening: &mut Evening, seat: &str, line: &str) -> Outcome {
    let hint = evening.hint(seat, line);
    let read = if hint.reading.is_empty() { hint.line } else { plain(&hint.reading) };
    let play = Play { ask_first: true, ..evening.next_play(seat, line) };
    let said = evening.send(seat, play);
    let refused = |seen| Outcome { how: "refused", line: String::new(), seen };
    match evening.clients[seat].heard.last().cloned() {
        _ if said.accepted => Outcome { how: "done", line: read, seen: said.text },
        Some(Update::Confirm(asked)) => {
            let seen = format!("{}\n{}", asked.text, evening.play(seat, line).text);
            Outcome { how: "agreed", line: read, seen }
        }
        Some(Update::Refused(refusal)) => {
            match refusal.offers.first().filter(|offer| offer.ready) {
                Some(offer) => {
                    let seen = format!("{}\n{}", refusal.text, evening.take(seat, offer).text);
                    Outcome { how: "offered", line: offer.line.clone(), seen }
                }
                None => refused(said.text),
            }
        }
        _ => refused(said.text),
    }
}

/// A game of one seat is played with the oracle alone.
fn table_for(rows: &[Vec<&str>]) -> Evening {
    let is_solo = rows.iter().all(|row| row[0] == rows[0][0]);
    let no_gm = rows.iter().all(|row| row[0] != "GM");
    let mut evening = Evening::new(
        &Options { no_gm, pack: is_solo.then(|| "crge".into()), ..Options::default() },
        1,
    );
    for row in rows {
        evening.join(row[0]);
    }
    evening
}

/// Returns each line that was once read rightly, and whether it still is.
fn play(path: &Path) -> Vec<(String, bool)> {
    let text = std::fs::read_to_string(path).unwrap();
    let rows = Vec::from_iter(text.lines().map(|row| Vec::from_iter(row.split('\t'))));
    let mut evening = table_for(&rows);
    let mut told = format!("## {}\n", path.display());
    let mut judged = Vec::new();
    for (number, row) in (1..).zip(&rows) {
        let Outcome { how, line, seen } = enter(&mut evening, row[0], row[1]);
        let line = line.replace(row[1], "~");
        told += &format!(
            "{number}\t{}\t{how}\t{line}\t{}\n",
            row[..3].join("\t"),
            seen.replace('\n', " | ")
        );
        judged.extend(
            row.get(3)
                .map(|right| (format!("{}: {line}, and not {right}", row[1]), line == *right)),
        );
    }
    println!("{told}");
    judged
}

#[test]
fn whole_games_are_still_read_as_their_writers_meant() {
    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/play/sentences/games");
    let folder = std::fs::read_dir(std::env::var("GAROU_GAMES").unwrap_or(own.into())).unwrap();
    let games = folder
        .map(|entry| entry.unwrap().path())
        .map(|path| std::thread::spawn(move || play(&path)));
    let judged =
        Vec::from_iter(Vec::from_iter(games).into_iter().flat_map(|game| game.join().unwrap()));
    let changed =
        Vec::from_iter(judged.iter().filter(|(_, is_right)| !is_right).map(|(told, _)| told));
    assert!(!judged.is_empty() && changed.is_empty(), "{changed:#?}");
}
