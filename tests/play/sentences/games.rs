//! Whole games, played as a screen plays them. Their lines are model-written: a language model that
//! had read only the games' rules wrote what each seat would type, and what it meant, seeing no answer.

use crate::harness::memory::Evening;
use garou_hub::Options;
use garou_protocol::{Play, Update, plain};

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

#[test]
fn whole_games_are_played() {
    let folder = std::env::var("GAROU_GAMES")
        .unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/play/sentences/games").into());
    let mut paths =
        Vec::from_iter(std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    for path in paths {
        let text = std::fs::read_to_string(&path).unwrap();
        let rows = Vec::from_iter(text.lines().map(|row| Vec::from_iter(row.split('\t'))));
        let mut evening = table_for(&rows);
        println!("## {}", path.display());
        for (index, row) in rows.iter().enumerate() {
            let Outcome { how, line, seen } = enter(&mut evening, row[0], row[1]);
            println!(
                "{}\t{}\t{}\t{}\t{how}\t{line}\t{}",
                index + 1,
                row[0],
                row[1],
                row[2],
                seen.replace('\n', " | ")
            );
        }
    }
}
