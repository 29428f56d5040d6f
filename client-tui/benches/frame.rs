//! From a key to its frame, encoded for the terminal, at 2,000 cards and 50,000 log entries.
//!
//! Run it with `cargo bench -p garou-client-tui`. It fails if any kind of key takes over 4 ms at
//! the 99th percentile. Hints and panels are canned: the hub's time is not counted.

use garou_client_tui::{
    Connection,
    screen::{Key, Look, Opening, TableScreen},
};
use garou_protocol::*;
use ratatui::{Terminal, TerminalOptions, Viewport, backend::CrosstermBackend, layout::Rect};
use std::{
    io::{Sink, sink},
    process::ExitCode,
    time::{Duration, Instant},
};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

const TARGET: Duration = Duration::from_millis(4);
const PRESSES: usize = 2000;

fn line(number: usize) -> Line {
    let words = "faces the wolf at the mill, by the old millrace ".repeat(1 + number % 3);
    vec![
        Span { text: words, role: Role::Plain, ..Span::default() },
        Span { text: format!("d6: {number}"), role: Role::Die, ..Span::default() },
    ]
}

fn entry(number: usize) -> Entry {
    Entry { id: number.to_string(), who: "Émile".into(), text: line(number), ..Entry::default() }
}

fn card(number: usize) -> Card {
    let row = |order| CardRow { order, text: line(number), ..CardRow::default() };
    Card {
        id: number.to_string(),
        name: format!("Villager {number}"),
        group: "People".into(),
        rows: (0..6).map(row).collect(),
        ..Card::default()
    }
}

struct Bench {
    screen: TableScreen,
    terminal: Terminal<CrosstermBackend<Sink>>,
    requests: UnboundedReceiver<Request>,
}

impl Bench {
    fn new(width: u16, height: u16) -> Self {
        let (sender, requests) = unbounded_channel();
        let connection = Connection::local((sender, unbounded_channel().1), Hello::default(), None);
        let look = Look { colour: true, ascii: false, mouse: true };
        let mut screen = TableScreen::new(connection, Opening::default(), look);
        screen.receive(Update::Welcome(Box::new(Welcome {
            cards: (0..2_000).map(card).collect(),
            log: (0..50_000).map(entry).collect(),
            tabs: vec![Tab { name: "locks".into(), title: "Locks".into() }],
            ..Welcome::default()
        })));
        let options = TerminalOptions { viewport: Viewport::Fixed(Rect::new(0, 0, width, height)) };
        let terminal = Terminal::with_options(CrosstermBackend::new(sink()), options).unwrap();
        Self { screen, terminal, requests }
    }

    fn answer(&mut self) {
        while let Ok(request) = self.requests.try_recv() {
            self.screen.receive(match request {
                Request::Typing(Typing { count, .. }) => Update::Hint(Box::new(Hint {
                    count,
                    completions: vec![Completion { text: "x".into(), ..Completion::default() }; 20],
                    memory: (0..4).map(line).collect(),
                    ..Hint::default()
                })),
                Request::Panel(WantedPanel { name, .. }) => {
                    let row = |number| Row {
                        text: line(number),
                        details: vec![line(1)],
                        ..Row::default()
                    };
                    let rows = (0..if name == "locks" { 500 } else { 20 }).map(row).collect();
                    let sections = vec![Section { rows, ..Section::default() }];
                    Update::Panel(Box::new(Panel { name, sections, ..Panel::default() }))
                }
                _ => Update::Pong,
            });
        }
    }

    /// Says whether it met the target.
    fn time(&mut self, name: &str, step: impl Fn(&mut TableScreen, usize)) -> bool {
        let timed = |number| {
            let began = Instant::now();
            step(&mut self.screen, number);
            self.terminal.draw(|frame| self.screen.paint(frame)).unwrap();
            let taken = began.elapsed();
            self.answer();
            taken
        };
        let mut times: Vec<Duration> = (0..PRESSES).map(timed).collect();
        times.sort();
        let median = times[PRESSES / 2];
        let slow = times[PRESSES * 99 / 100];
        println!("  {name:<20} median {median:>8.0?}   99th percentile {slow:>8.0?}");
        slow < TARGET
    }
}

fn main() -> ExitCode {
    let mut met = true;
    for (width, height) in [(80, 24), (120, 40), (200, 60)] {
        println!("{width}x{height}");
        let mut bench = Bench::new(width, height);
        met &= bench.time("typing", |screen, number| {
            screen.input(if number % 50 == 49 { Key::Esc } else { Key::Text("e".into()) });
        });
        met &= bench.time("paging the log", |screen, _| screen.input(Key::Scroll(-10)));
        bench.screen.input(Key::Right);
        met &= bench.time("stepping cards", |screen, _| screen.input(Key::Down));
        met &= bench.time("a card arriving", |screen, number| {
            let cards = vec![CardChange::Card { card: card(number * 2) }];
            screen.receive(Update::News(Box::new(News {
                entries: vec![entry(number)],
                cards,
                ..News::default()
            })));
        });
        bench.screen.input(Key::Right);
        met &= bench.time("stepping 500 locks", |screen, _| screen.input(Key::Down));
        met &= bench.time("changing tab", |screen, _| screen.input(Key::Right));
    }
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
