//! From a key to its frame, encoded for the terminal, in the usual campaign and at ten times it.
//!
//! Run it with `cargo bench -p garou-client-tui --bench frame`. It fails if any kind of key takes
//! over 16 ms at the 99th percentile. The hub's answers are canned, at the sizes of the campaign in
//! `benches/speed/`, so its time is not counted.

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

const TARGET: Duration = Duration::from_millis(16);
const PRESSES: usize = 500;
const PCS: usize = 4;
const PLACES_IN_A_ROW: usize = 4;
const SUSPECTS: usize = 9;
const MINUTES: usize = 600;

fn line(number: usize) -> Line {
    let words = "faces the wolf at the mill, by the old millrace ".repeat(1 + number % 3);
    vec![
        Span { text: words, ..Span::default() },
        Span { text: format!("d6: {number}"), role: Role::Die, ..Span::default() },
    ]
}

fn entry(number: usize) -> Entry {
    let rolled = number.is_multiple_of(3).then_some(4);
    Entry {
        id: number.to_string(),
        who: "Émile".into(),
        text: line(number),
        rolled,
        ..Entry::default()
    }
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

fn offer(number: usize) -> Offer {
    let note = "saves her 50 %; a 1 kills you".into();
    Offer { label: format!("Drop toll bar {number}: roll a d6"), note, ..Offer::default() }
}

fn person(number: usize) -> Presence {
    Presence { card: number.to_string(), name: format!("Villager {number}"), ..Presence::default() }
}

fn section(name: &str, count: usize) -> Section {
    let row = |number| Row { text: line(number), details: vec![line(1)], ..Row::default() };
    Section { name: name.into(), heading: name.into(), rows: (0..count).map(row).collect() }
}

/// 150 cards, 12 places, 40 problems, 100 timed events, 25 nights and 5,000 entries, times `scale`.
#[derive(Clone, Copy)]
struct Campaign {
    scale: usize,
    gm: bool,
}

impl Campaign {
    fn welcome(self) -> Welcome {
        let tab = |name: &str| Tab { name: name.into(), title: name.into() };
        let pc = |number: usize| PcStatus {
            card: number.to_string(),
            name: format!("Hero {number}"),
            mine: number == 0 && !self.gm,
            doing: "is at the mill".into(),
            ..PcStatus::default()
        };
        let scene = Scene {
            title: "The Mill".into(),
            here: (0..12).map(person).collect(),
            ..Scene::default()
        };
        let status = Status {
            gm: self.gm,
            tabs: ["map", "night", "notebook"].map(tab).into(),
            scene: Some(scene),
            pcs: (0..PCS).map(pc).collect(),
            offers: (0..16).map(offer).collect(),
            ..Status::default()
        };
        let cards = (0..150 * self.scale).map(card).collect();
        Welcome {
            status,
            cards,
            log: (0..5_000 * self.scale).map(entry).collect(),
            ..Welcome::default()
        }
    }

    fn map(self) -> Vec<MapPlace> {
        let place = |number: usize| {
            let beside = [number + 1, number + PLACES_IN_A_ROW].map(|other| other.to_string());
            MapPlace {
                card: number.to_string(),
                name: format!("Stop {number}"),
                x: (number % PLACES_IN_A_ROW) as u32,
                y: (number / PLACES_IN_A_ROW) as u32,
                present: (0..12).map(|who| person(12 * number + who)).collect(),
                beside: beside.into(),
                ..MapPlace::default()
            }
        };
        (0..12 * self.scale).map(place).collect()
    }

    fn chart(self) -> Chart {
        let lane = |count: usize| {
            let step = |number: usize| {
                let starts = (number * MINUTES / count) as u32;
                LaneStep { starts, ends: starts, text: line(number), ..LaneStep::default() }
            };
            Lane { name: "Hero".into(), steps: (0..count).map(step).collect(), ..Lane::default() }
        };
        let night = |number| NightChoice {
            title: format!("Night {number}"),
            shown: number == 25 * self.scale,
            ..NightChoice::default()
        };
        let mut lanes = vec![lane(10 * self.scale); PCS];
        lanes.push(lane(100 * self.scale));
        let nights = (1..=25 * self.scale).map(night).collect();
        Chart { nights, minutes: MINUTES as u32, lanes, ..Chart::default() }
    }

    fn panel(self, name: String) -> Panel {
        let mut panel = Panel::default();
        match &*name {
            "map" => panel.map = self.map(),
            "night" => {
                panel.chart = Some(self.chart());
                panel.sections = vec![section("locks", 40 * self.scale)];
            }
            "notebook" => {
                let suspect = GridRow { marks: vec![Mark::default(); 4], ..GridRow::default() };
                let columns = vec!["Grey-Ear".into(); 4];
                panel.grid =
                    Some(Grid { columns, rows: vec![suspect; SUSPECTS], ..Grid::default() });
                panel.sections = vec![section("clues", 40 * self.scale)];
            }
            _ => {
                let names = ["briefing", "ahead", "where"];
                panel.sections = names.map(|name| section(name, 12 * self.scale)).into();
            }
        }
        Panel { name, ..panel }
    }
}

struct Bench {
    campaign: Campaign,
    screen: TableScreen,
    terminal: Terminal<CrosstermBackend<Sink>>,
    requests: UnboundedReceiver<Request>,
    has_met_target: bool,
}

impl Bench {
    fn new(campaign: Campaign, area: Rect) -> Self {
        let (sender, requests) = unbounded_channel();
        let connection = Connection::local((sender, unbounded_channel().1), Hello::default(), None);
        let look = Look { colour: true, ascii: false, mouse: true, motion: true };
        let mut screen = TableScreen::new(connection, Opening::default(), look);
        screen.receive(Update::Welcome(Box::new(campaign.welcome())));
        let options = TerminalOptions { viewport: Viewport::Fixed(area) };
        let terminal = Terminal::with_options(CrosstermBackend::new(sink()), options).unwrap();
        Self { campaign, screen, terminal, requests, has_met_target: true }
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
                Request::Panel(wanted) => Update::Panel(Box::new(self.campaign.panel(wanted.name))),
                _ => Update::Pong,
            });
        }
    }

    fn draw(&mut self) {
        self.terminal.draw(|frame| self.screen.paint(frame)).unwrap();
    }

    /// Goes back to Now, and presses these.
    fn go(&mut self, keys: &[Key]) -> &mut Self {
        for key in [Key::Esc, Key::Esc, Key::Esc].iter().chain(keys) {
            self.screen.input(key.clone());
            self.draw();
            self.answer();
        }
        self
    }

    fn time(&mut self, name: &str, step: impl Fn(&mut TableScreen, usize)) {
        let timed = |number| {
            let began = Instant::now();
            step(&mut self.screen, number);
            self.draw();
            let taken = began.elapsed();
            self.answer();
            taken
        };
        let mut times: Vec<Duration> = (0..PRESSES).map(timed).collect();
        times.sort();
        let median = times[PRESSES / 2];
        let slow = times[PRESSES * 99 / 100];
        println!("  {name:<20} median {median:>8.1?}   99th percentile {slow:>8.1?}");
        self.has_met_target &= slow < TARGET;
    }

    fn time_keys(&mut self, name: &str, keys: &[Key]) {
        self.time(name, |screen, number| screen.input(keys[number % keys.len()].clone()));
    }

    fn time_now(&mut self) {
        let mut typing = vec![Key::Text("e".into()); 49];
        typing.push(Key::Esc);
        self.go(&[]).time_keys("typing", &typing);
        self.go(&[]).time_keys("choosing a move", &[Key::Down]);
        self.go(&[]).time("news arriving", |screen, number| {
            let cards = vec![CardChange::Card { card: card(number % 150) }];
            let news = News { entries: vec![entry(number)], cards, ..News::default() };
            screen.receive(Update::News(Box::new(news)));
        });
    }

    fn time_the_other_pages(&mut self) {
        use Key::{Backspace, Down, Left, Right, Scroll, Text, Up};
        self.go(&[]).time_keys("paging the log", &[Scroll(-10)]);
        self.go(&[Right]).time_keys("walking the map", &[Down, Right, Down, Left, Up]);
        self.go(&[Right, Up]).time_keys("stepping cards", &[Down]);
        self.go(&[Right, Right]).time_keys("stepping a night", &[Down]);
        self.go(&[Right, Right, Up]).time_keys("stepping locks", &[Down]);
        self.go(&[Text("locks d6: ".into())])
            .time_keys("finding a lock", &[Text("1".into()), Backspace]);
        self.go(&[Left]).time_keys("stepping clues", &[Down]);
        self.go(&[]).time_keys("changing tab", &[Right]);
    }
}

fn main() -> ExitCode {
    let mut has_met_target = true;
    for scale in [1, 10] {
        for area in [Rect::new(0, 0, 80, 24), Rect::new(0, 0, 120, 40), Rect::new(0, 0, 200, 60)] {
            for gm in [false, true] {
                let seat = if gm { "the GM" } else { "a player" };
                println!(
                    "The campaign times {scale}, at {}x{}, as {seat}",
                    area.width, area.height
                );
                let mut bench = Bench::new(Campaign { scale, gm }, area);
                bench.time_now();
                if !gm {
                    bench.time_the_other_pages();
                }
                has_met_target &= bench.has_met_target;
            }
        }
    }
    if has_met_target { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
