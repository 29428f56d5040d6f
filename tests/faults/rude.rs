//! Clients that misbehave, at a hub under a memory cap. Each costs only its own connection.

use crate::harness::binary::Served;
use crate::size;
use crate::wire::{self, NoiseWire, Wire, capped_hub};
use garou_hub::trial::limits;
use garou_protocol::{Curtain, Encoding, Hello, MAX_DEPTH, MAX_REQUEST_BYTES, Request, Update};
use serde_json::json;
use std::io::{Read, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};
use tokio_tungstenite::tungstenite::Message;

const BOTH: [Encoding; 2] = [Encoding::MessagePack, Encoding::Json];
/// A masked binary frame that declares a terabyte.
const HUGE_FRAME: [u8; 14] = [0x82, 0xff, 0, 0, 1, 0, 0, 0, 0, 0, 1, 2, 3, 4];

fn nested(encoding: Encoding, depth: usize) -> Vec<u8> {
    let inner = (1..depth).fold(json!(0), |value, _| json!([value]));
    encoding.encode(&json!({"type": "ping", "extra": inner}))
}

fn padded(encoding: Encoding, bytes: usize) -> Vec<u8> {
    let with = |length| encoding.encode(&json!({"type": "ping", "extra": "x".repeat(length)}));
    with(bytes - (with(1000).len() - 1000))
}

/// Sends these bytes as a message, and returns the answer, or why the connection was closed.
fn outcome(hub: &Served, encoding: Encoding, bytes: Vec<u8>) -> Result<Update, String> {
    let mut wire = Wire::open(&hub.address, 1, encoding).unwrap();
    wire.send_bytes(bytes).and_then(|()| wire.next())
}

#[test]
fn a_message_too_large_too_deep_or_senseless_ends_that_connection_with_the_reason() {
    let hub = capped_hub();
    let mut anne = Wire::seated(&hub, "Anne");
    for encoding in BOTH {
        assert_eq!(outcome(&hub, encoding, padded(encoding, MAX_REQUEST_BYTES)), Ok(Update::Pong));
        assert_eq!(outcome(&hub, encoding, nested(encoding, MAX_DEPTH)), Ok(Update::Pong));
        let opener = if encoding == Encoding::Json { b'[' } else { 0x91 };
        for (bytes, reason) in [
            (padded(encoding, MAX_REQUEST_BYTES + 1), "at most 65536 bytes"),
            (nested(encoding, MAX_DEPTH + 1), "at most 16 deep"),
            ([&nested(encoding, 1)[..1], &[opener; 60_000]].concat(), "at most 16 deep"),
            (vec![0x81, 0xa1, b'x', 0xdd, 0xff, 0xff, 0xff, 0xff], "not a Garou message"),
            (Vec::new(), "not a Garou message"),
        ] {
            let ending = outcome(&hub, encoding, bytes).unwrap_err();
            assert!(ending.contains(reason), "{encoding:?}: {ending}");
        }
    }
    let mut boaster = Wire::open(&hub.address, 1, Encoding::MessagePack).unwrap();
    boaster.socket.get_mut().write_all(&HUGE_FRAME).unwrap();
    assert!(boaster.ending().contains("at most 65536 bytes"));
    anne.play("roll d6").unwrap();
}

#[test]
fn a_noise_link_has_the_same_limits_and_its_close_frame_quotes_nothing() {
    let hub = capped_hub();
    let encoding = Encoding::MessagePack;
    let outcome = |bytes: Vec<u8>| {
        let mut wire = NoiseWire::open(&hub.address);
        assert!(matches!(wire.next(), Ok(Update::Table(_))));
        wire.send_bytes(&bytes);
        wire.next()
    };
    let hello = encoding.encode(&Request::Hello(wire::hello(&hub, "Anne")));
    assert!(matches!(outcome(hello), Ok(Update::Welcome(_))));
    assert_eq!(outcome(padded(encoding, MAX_REQUEST_BYTES)), Ok(Update::Pong));

    let misplaced = encoding.encode(&json!({"type": "typing", "count": "sneezewort"}));
    for (bytes, reason) in [
        (padded(encoding, MAX_REQUEST_BYTES + 1), "at most 65536 bytes"),
        (nested(encoding, MAX_DEPTH + 1), "at most 16 deep"),
        (misplaced, "not a Garou message"),
    ] {
        let ending = outcome(bytes).unwrap_err();
        assert!(ending.contains(reason) && !ending.contains("sneezewort"), "{ending}");
    }
}

#[test]
fn nothing_plain_is_taken_on_a_noise_link() {
    let hub = capped_hub();
    let ping = Message::binary(Encoding::MessagePack.encode(&Request::Ping));
    for first in [ping.clone(), Message::text("x".repeat(32))] {
        let mut socket = NoiseWire::socket(&hub.address);
        socket.send(first).unwrap();
        let Message::Close(Some(ending)) = socket.read().unwrap() else { panic!("it stays open") };
        assert!(ending.reason.contains("Noise_NN_25519_ChaChaPoly_SHA256"), "{ending}");
    }
    let mut wire = NoiseWire::open(&hub.address);
    wire.next().unwrap();
    wire.socket.send(ping).unwrap();
    assert!(wire.next().unwrap_err().contains("changed, lost or repeated"));
}

#[test]
fn a_client_that_never_says_hello_is_shown_out() {
    let hub = capped_hub();
    let mut anne = Wire::seated(&hub, "Anne");
    let mut mute = wire::stream(&hub.address, 1).unwrap();
    let mut unshaken = NoiseWire::socket(&hub.address);
    let mut shy = Wire::open(&hub.address, 1, Encoding::Json).unwrap();
    assert_eq!(shy.notice(), "A client has 10 seconds to say hello.");
    assert!(shy.ending().starts_with("closed"));
    mute.read_to_end(&mut Vec::new()).unwrap();
    assert!(unshaken.read().unwrap().to_string().contains("10 seconds to start the Noise"));
    anne.play("roll d6").unwrap();
}

#[test]
fn a_client_that_never_reads_is_dropped_and_the_others_play_on() {
    let hub = capped_hub();
    let mut gm = Wire::seated(&hub, "GM");
    let _deaf = Wire::seated(&hub, "Anne");
    gm.play("seats").unwrap();
    let speech = format!("say {}", "🐺".repeat(limits::TEXT_CHARS));
    // The system's own buffers take the first few megabytes.
    for count in 1..2000 {
        gm.send(&wire::play("gm", count, &speech)).unwrap();
        let has_left = gm.until(|update| match update {
            Update::News(news) => news.seats.map(|seats| !seats[1].present).filter(|gone| *gone),
            _ => Some(false),
        });
        if has_left {
            assert!(count as usize * speech.len() > limits::QUEUED_BYTES, "dropped too soon");
            return drop(gm.play("roll d6").unwrap());
        }
    }
    panic!("the client was never dropped");
}

#[test]
fn asking_for_much_and_reading_none_of_it_cannot_fill_the_memory() {
    let hub = capped_hub();
    let mut gm = Wire::seated(&hub, "GM");
    for number in 0..60 {
        gm.play(&format!("npc Villager {number}: {}", "🐺".repeat(limits::TEXT_CHARS))).unwrap();
    }
    // Eight welcomes of 2 MB for each of these would be 400 MB.
    let greedy = (0..25).map(|_| {
        let (mut watcher, _) = Wire::greet(&hub.address, 2, &wire::hello(&hub, "TV")).unwrap();
        for _ in 0..8 {
            watcher.send(&Request::Curtain(Curtain { drawn: true })).unwrap();
        }
        gm.play("roll d6").unwrap();
        watcher
    });
    let _held: Vec<Wire> = greedy.collect();
    for _ in 0..50 {
        gm.play("roll d6").unwrap();
    }
}

#[test]
fn a_flood_is_made_to_wait_and_loses_nothing() {
    let hub = capped_hub();
    let mut anne = Wire::seated(&hub, "Anne");
    let mut flooder = Wire::seated(&hub, "TV");
    let began = Instant::now();
    let extra = 2 * limits::MESSAGES_PER_SECOND;
    for _ in 0..(limits::MESSAGE_BURST + extra) / 100 {
        for _ in 0..100 {
            flooder.send(&Request::Ping).unwrap();
        }
        for _ in 0..100 {
            assert_eq!(flooder.next(), Ok(Update::Pong));
        }
        anne.play("seats").unwrap();
    }
    // A lower bound, which a busy machine cannot break.
    assert!(began.elapsed() > Duration::from_millis(1900));
}

#[test]
fn one_machine_may_hold_every_connection_only_until_another_needs_one() {
    let hub = capped_hub();
    let watch = |machine| Wire::greet(&hub.address, machine, &wire::hello(&hub, "TV"));
    let watchers = (0..limits::CONNECTIONS).map(|_| watch(2).unwrap().0);
    let mut watchers: Vec<Wire> = watchers.collect();
    let mut answer = String::new();
    wire::stream(&hub.address, 2).unwrap().read_to_string(&mut answer).unwrap();
    assert!(answer.contains("503") && answer.contains("at most 128 connections"), "{answer}");

    Wire::seated(&hub, "Anne").play("roll d6").unwrap();
    assert!(watchers.pop().unwrap().ending().contains("this machine had the most"));
    watchers[0].until(|update| format!("{update:?}").contains("rolls").then_some(()));
}

/// One visit of a rude client. It goes on until the hub ends it, or `is_over`.
fn be_rude(way: u8, hub: &Served, is_over: &AtomicBool) -> Result<(), String> {
    let address = &hub.address;
    let machine = 100 + way;
    let watcher = || Wire::greet(address, machine, &wire::hello(hub, "TV")).map(|(wire, _)| wire);
    let stranger = || Wire::open(address, machine, Encoding::MessagePack);
    let going_on = || std::iter::repeat(()).take_while(|()| !is_over.load(Relaxed));
    let linger = |seconds: usize| {
        for () in going_on().take(seconds * 10) {
            sleep(Duration::from_millis(100));
        }
    };
    let deaf = |message: Message| {
        let mut wire = watcher()?;
        wire.socket.get_ref().set_write_timeout(Some(Duration::from_secs(1))).unwrap();
        let _ = going_on().try_for_each(|()| wire.socket.send(message.clone()).map_err(drop));
        linger(50);
        Ok(())
    };
    let welcome_again = Request::Curtain(Curtain { drawn: true });
    match way {
        0 => deaf(Message::binary(Encoding::MessagePack.encode(&welcome_again))),
        1 => deaf(Message::Ping(vec![0; 125].into())),
        2 | 3 => {
            let mut wire = watcher()?;
            let request = if way == 2 { Request::Ping } else { welcome_again };
            going_on().try_for_each(|()| {
                (0..8).try_for_each(|_| wire.send(&request))?;
                let mut answers = 0;
                while answers < 8 {
                    answers += usize::from(!matches!(wire.next()?, Update::News(_)));
                }
                Ok(())
            })
        }
        4 => stranger()?.send_bytes(vec![0x91; 60_000]),
        5 => stranger()?.socket.get_mut().write_all(&HUGE_FRAME).map_err(|cause| cause.to_string()),
        6 => {
            let guess =
                Hello { name: "Eve".into(), code: Some("WOLF-1".into()), ..Hello::default() };
            assert!(Wire::greet(address, machine, &guess).is_err());
            Ok(())
        }
        _ => {
            let _silent: Vec<_> =
                (0..limits::CONNECTIONS).map(|_| wire::stream(address, machine)).collect();
            linger(12);
            Ok(())
        }
    }
}

fn resident_megabytes(hub: &Served, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", hub.process.id())).ok()?;
    let kibibytes: f64 = status.split(field).nth(1)?.split_whitespace().nth(1)?.parse().ok()?;
    Some((kibibytes * 1024.0 / 1e5).round() / 10.0)
}

#[test]
fn a_full_table_plays_on_among_rude_clients() {
    let hub = capped_hub();
    let seconds = size("GAROU_SOAK_SECONDS", 2);
    let is_over = AtomicBool::new(false);
    let visits = AtomicU64::new(0);
    let names = (1..limits::SEATS).map(|number| format!("Player {number}")).chain(["GM".into()]);
    // Friends sit at machines of their own.
    let sit = |(name, machine): (String, u8)| {
        Wire::greet(&hub.address, machine, &wire::hello(&hub, &name))
    };
    let seats: Vec<Wire> = names.zip(1..).map(|seat| sit(seat).unwrap().0).collect();
    let hub = &hub;
    let is_over = &is_over;
    let visits = &visits;
    let (mut waits, memory): (Vec<Duration>, Vec<f64>) = scope(|threads| {
        for way in 0..8 {
            threads.spawn(move || {
                while !is_over.load(Relaxed) {
                    visits.fetch_add(be_rude(way, hub, is_over).map_or(0, |()| 1), Relaxed);
                    sleep(Duration::from_millis(20));
                }
            });
        }
        let play = move |mut seat: Wire| {
            let lines = ["roll 2d6", "say Who rang?", "note the bell", "seats"];
            let mut waits = Vec::new();
            while waits.is_empty() || !is_over.load(Relaxed) {
                let began = Instant::now();
                seat.play(lines[waits.len() % lines.len()]).unwrap();
                waits.push(began.elapsed());
                sleep(Duration::from_millis(rand::random_range(500..1500)));
            }
            waits
        };
        let players: Vec<_> =
            seats.into_iter().map(|seat| threads.spawn(move || play(seat))).collect();
        let sample = |_| {
            sleep(Duration::from_millis(seconds * 100));
            resident_megabytes(hub, "VmRSS")
        };
        let memory = (0..10).map_while(sample).collect();
        is_over.store(true, Relaxed);
        (players.into_iter().flat_map(|player| player.join().unwrap()).collect(), memory)
    });
    waits.sort();
    let median = waits[waits.len() / 2];
    let slowest = waits[waits.len() - 1];
    println!(
        "{} acts, median {median:.1?}, slowest {slowest:.1?}; {visits:?} rude visits",
        waits.len()
    );
    println!(
        "resident MB at each tenth: {memory:?}; peak {}",
        resident_megabytes(hub, "VmHWM").unwrap()
    );
}
