//! `cargo bench --bench speed [-- PART]` prints the figures of `docs/speed.md`.
//! Memory and idle time are read from `/proc`, so those need Linux.

mod campaign;
mod fork;
mod hubs;
mod night;
mod rehearsal;
mod relay;
mod seats;
mod sentences;
mod towns;
mod worst;

use garou_protocol::{Curtain, Hello, Older, Request, Typing, WantedPanel};
use hubs::Server;
use seats::Seat;
use std::path::Path;
use std::time::{Duration, Instant};
use towns::Town;

const ROUNDS: usize = 7;
const ACTS_IN_A_ROUND: usize = 200;

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

fn timed(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

/// Medians of several kinds of work. They take turns, so that a busy moment costs each alike.
fn interleaved(each_round: usize, kinds: &mut [&mut dyn FnMut() -> Duration]) -> Vec<f64> {
    let mut times = vec![Vec::new(); kinds.len()];
    for _ in 0..ROUNDS {
        for (kind, times) in kinds.iter_mut().zip(&mut times) {
            times.extend((0..each_round).map(|_| kind()));
        }
    }
    times.into_iter().map(median).collect()
}

fn main() {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [part, file] = &arguments[..]
        && part == "relay"
    {
        return relay::serve(Path::new(file));
    }
    // The system's own folder for temporary files is often a RAM disk, where a sync costs nothing.
    let disk = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    type Part = (&'static str, fn(&Path));
    let parts: [Part; 14] = [
        ("floor", against_the_floor),
        ("tls", over_tls),
        ("campaign", campaign::on_the_hubs_thread),
        ("length", at_any_length),
        ("crowd", in_a_crowd),
        ("idle", when_idle),
        ("limits", |disk| {
            with_many_cards(disk);
            after_many_iterations(disk);
        }),
        ("worst", worst::of_every_verb),
        ("undo", undoing),
        ("fork", fork::of_a_large_table),
        ("night", night::worked_out),
        ("rehearsal", rehearsal::of_a_night),
        ("sentences", sentences::read),
        ("export", beside_an_export),
    ];
    for (name, part) in parts {
        if arguments.first().is_none_or(|wanted| wanted == name) {
            println!("\n{name}");
            part(disk.path());
        }
    }
}

/// One seat acts, and the clock stops when the last seat has heard.
fn to_the_last_seat(seats: &mut [Seat], line: &str) -> Duration {
    let time = timed(|| {
        seats[1].play(line);
        for seat in seats.iter_mut() {
            seat.frame();
        }
    });
    seats[1].done();
    time
}

fn against_the_floor(disk: &Path) {
    let relay = Server::relay(&disk.join("relay.log"));
    let hub = Server::hub(&campaign::played(disk, 1).close());
    let mut relayed = [(); 6].map(|()| Seat::connect(&relay));
    let mut seats = hub.seats(6);
    let mut count = 0;
    let mut through_the_relay = || {
        timed(|| {
            relayed[1].play(&towns::fact(0, 0));
            for seat in relayed.iter_mut() {
                seat.frame();
            }
        })
    };
    let seats = std::cell::RefCell::new(&mut seats);
    let mut add_a_line = || {
        count += 1;
        to_the_last_seat(&mut seats.borrow_mut(), &towns::fact(count % 100, count))
    };
    let mut roll = || to_the_last_seat(&mut seats.borrow_mut(), "roll 2d6");
    let times =
        interleaved(ACTS_IN_A_ROUND, &mut [&mut through_the_relay, &mut add_a_line, &mut roll]);
    println!("  relay with a sync: {:.3} ms", times[0]);
    println!("  a line: {:.3} ms, {:.2} times the relay", times[1], times[1] / times[0]);
    println!("  a roll: {:.3} ms, {:.2} times the relay", times[2], times[2] / times[0]);
    seats.borrow_mut()[1].play(&towns::fact(0, 0));
    println!(
        "  bytes to a seat for a line of 60 characters: {}",
        seats.borrow_mut()[2].frame().len()
    );
    println!("  the hub's peak memory: {:.1} MB", hub.peak_megabytes());
}

fn over_tls(disk: &Path) {
    let hubs = [(); 2].map(|()| Server::hub(&campaign::played(disk, 1).close()));
    let [mut plain, mut private] =
        [(&hubs[0], false), (&hubs[1], true)].map(|(hub, is_private)| {
            let mut seats = hub.seats_over(6, is_private);
            let mut counts = 0..;
            move || {
                let count = counts.next().unwrap();
                to_the_last_seat(&mut seats, &towns::fact(count % 100, count))
            }
        });
    let times = interleaved(2 * ACTS_IN_A_ROUND, &mut [&mut plain, &mut private]);
    println!(
        "  a line to six seats: {:.3} ms in plain, {:.3} ms over TLS, {:+.1} %",
        times[0],
        times[1],
        100.0 * (times[1] / times[0] - 1.0)
    );
}

fn at_any_length(disk: &Path) {
    let sizes = [(200, 5_000), (2_000, 50_000), (2_000, 0)];
    let files = sizes.map(|(cards, acts)| Town::build(disk, cards, acts).close());
    let start = |file: &Path| median((0..ROUNDS).map(|_| Server::hub(file).started_in).collect());
    println!(
        "  start to listening: {:.1} ms at 200 cards and 5,000 acts, {:.1} ms at 2,000 and 50,000",
        start(&files[0]),
        start(&files[1])
    );

    let hubs = files.each_ref().map(|file| Server::hub(file));
    // Before the acts below, which add lines to only one of the two.
    let [mut long_log, mut short_log] =
        [&hubs[1], &hubs[2]].map(|hub| move || timed(|| drop(hub.watcher())));
    let times = interleaved(15, &mut [&mut long_log, &mut short_log]);
    println!(
        "  joining at 2,000 cards: {:.1} ms with 50,000 acts, {:.1} ms with only the cards' own",
        times[0], times[1]
    );
    let mut tables = [hubs[0].seats(6), hubs[1].seats(6)];
    let page = |seats: &mut [Seat], count: usize| {
        let cursor = format!("0-{}", 1_000 + count * 37 % 3_000);
        timed(|| {
            seats[2].send(&Request::Older(Older { cursor }));
            seats[2].frame();
        })
    };
    let undo = |seats: &mut [Seat], count: usize| {
        to_the_last_seat(seats, &towns::fact(count % 200, count));
        to_the_last_seat(seats, "undo")
    };
    type Work<'a> = (&'a str, &'a dyn Fn(&mut [Seat], usize) -> Duration);
    let works: [Work; 3] = [
        ("an act", &|seats, count| to_the_last_seat(seats, &towns::fact(count % 200, count))),
        ("an undo", &undo),
        ("a page of the log", &page),
    ];
    for (name, work) in works {
        let [mut short, mut long] = tables.each_mut().map(|seats| {
            let mut counts = 0..;
            move || work(seats, counts.next().unwrap())
        });
        let times = interleaved(ACTS_IN_A_ROUND, &mut [&mut short, &mut long]);
        println!(
            "  {name}: {:.3} ms, then {:.3} ms, {:.2} times",
            times[0],
            times[1],
            times[1] / times[0]
        );
    }
    println!(
        "  peak memory with six seats: {:.1} MB, then {:.1} MB",
        hubs[0].peak_megabytes(),
        hubs[1].peak_megabytes()
    );
}

fn undoing(disk: &Path) {
    let [few, many] = [500, 5_000].map(|acts| {
        let mut town = Town::build(disk, 10, 0);
        town.play((0..acts).map(|count| towns::fact(count % 10, count)));
        timed(|| town.play((0..acts).map(|_| "undo".into()))).as_secs_f64() * 1000.0
    });
    println!("  500 undos: {few:.0} ms; 5,000: {many:.0} ms, {:.1} times as long", many / few);
    let mut town = Town::build(disk, 200, 0);
    town.play((0..2_500).flat_map(|count| [towns::fact(count % 10, count), "retract".into()]));
    let time = timed(|| town.play(["retract".into()]));
    println!("  retracting an act that is 5,000 entries back: {time:.1?}");
}

fn beside_an_export(disk: &Path) {
    for acts in [50_000, 250_000] {
        let mut town = Town::build(disk, 200, acts);
        town.live_through(250);
        let hub = Server::hub(&town.close());
        let mut roller = hub.seats(1).remove(0);
        let hello = Hello { name: "Reader".into(), lean: true, ..Hello::default() };
        let mut reader = Seat::join(&hub, hello);
        let before = hub.peak_megabytes();
        let exporting = std::thread::spawn(move || {
            timed(|| {
                reader.play("export html");
                reader.await_done();
            })
        });
        let mut waits = Vec::new();
        while !exporting.is_finished() {
            waits.push(timed(|| {
                roller.play("secret roll d6");
                roller.await_done();
            }));
            std::thread::sleep(Duration::from_millis(5));
        }
        println!(
            "  {acts} acts and 250 iterations: exported in {:.1?}; meanwhile a roll took {:.1?} at worst and {:.2} ms at the median; the hub's peak went from {before:.0} to {:.0} MB",
            exporting.join().unwrap(),
            waits.iter().max().copied().unwrap(),
            median(waits),
            hub.peak_megabytes()
        );
    }
}

fn in_a_crowd(disk: &Path) {
    const EACH: usize = 300;
    let hub = Server::hub(&Town::build(disk, 200, 0).close());
    let mut seats = hub.seats(32);
    // Each seat waits for its answer before acting again, and must hear every act of every seat.
    let time = timed(|| {
        for round in 0..EACH {
            for (seat, card) in seats.iter_mut().zip(0..) {
                seat.play(&towns::fact(card, round));
            }
            let frames_due = seats.len() + 1;
            for seat in &mut seats {
                for _ in 0..frames_due {
                    seat.frame();
                }
            }
        }
    });
    println!(
        "  32 seats: {:.0} synced acts a second, each heard by all",
        (EACH * seats.len()) as f64 / time.as_secs_f64()
    );
}

fn when_idle(disk: &Path) {
    const WAIT: Duration = Duration::from_secs(20);
    let hub = Server::hub(&Town::build(disk, 2_000, 0).close());
    let client = hub.plain_client(disk);
    // The hub backs its table up as it opens, which is not idling.
    std::thread::sleep(Duration::from_secs(3));
    let before = [&hub, &client].map(Server::time_on_a_core);
    std::thread::sleep(WAIT);
    let share = |server: &Server, before: Duration| {
        100.0 * (server.time_on_a_core() - before).as_secs_f64() / WAIT.as_secs_f64()
    };
    println!(
        "  hub {:.3} % of a core, plain client {:.3} %",
        share(&hub, before[0]),
        share(&client, before[1])
    );
}

/// Time inside the hub, from a request to its answers, with no socket.
fn with_many_cards(disk: &Path) {
    for cards in [2_000, 19_990] {
        let mut town = Town::build(disk, cards, 0);
        let typing =
            |line: &str| Request::Typing(Typing { line: line.into(), ..Typing::default() });
        let panel = |name: &str, words: &str| {
            Request::Panel(WantedPanel { held: 0, name: name.into(), words: words.into() })
        };
        let requests = [
            ("completing a name", typing("fact per 19")),
            ("completing a typo", typing("fact presno: x")),
            ("typing a new card", typing("npc Somebody else")),
            ("a search with one hit", panel("search", "old-1234-1")),
            ("a search with thousands", panel("search", "bell")),
            ("a welcome", Request::Curtain(Curtain { drawn: false })),
            ("the map", panel("map", "")),
            ("the threads", panel("threads", "")),
        ];
        for (name, request) in requests {
            println!(
                "  {cards} cards, {name}: {:.2} ms",
                median((0..15).map(|_| timed(|| town.request(request.clone()))).collect())
            );
        }
        for line in ["fact Person 7: one more", "rename Person 7: Person 7", "loop", "cards"] {
            println!(
                "  {cards} cards, {line}: {:.2} ms",
                median((0..15).map(|_| timed(|| town.play([line.to_owned()]))).collect())
            );
        }
        let hub = Server::hub(&town.close());
        let _seats = hub.seats(6);
        println!(
            "  {cards} cards: starts in {:.0} ms, peaks at {:.0} MB with six seats",
            median(vec![hub.started_in]),
            hub.peak_megabytes()
        );
    }
}

fn after_many_iterations(disk: &Path) {
    for iterations in [10, 100] {
        let mut town = Town::build(disk, 200 + iterations, 0);
        town.live_through(iterations);
        for line in ["timeline", "locks", "recap", "loop"] {
            let mut once = || {
                let time = timed(|| town.play([line.to_owned()]));
                if line == "loop" {
                    town.play(["undo".to_owned()]);
                }
                time
            };
            println!(
                "  after {iterations} iterations, {line}: {:.2} ms",
                median((0..15).map(|_| once()).collect())
            );
        }
    }
}
