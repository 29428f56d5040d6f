//! The dearest line of every verb, sent and only typed.

use crate::timed;
use crate::towns::Town;
use garou_hub::trial::limits::{LINE_CHARS, LIST_ITEMS, NAME_CHARS, TEXT_CHARS};
use garou_protocol::{Act, MAX_REQUEST_BYTES, Play, Request, Typing, VerbHelp};
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

const BUDGET: Duration = Duration::from_millis(5);
/// The grammar's own marks, letters that grow when they are normalised, and near misses of names.
const FILLINGS: [&str; 15] = [
    "=",
    "é=",
    " as=",
    ":",
    "1:11",
    " ",
    ",",
    "a ",
    "\u{fdfa}",
    "\u{3316}",
    "\u{301}\u{316}",
    "각",
    "Persn ",
    "d6+",
    "bell rings ",
];

/// Values that just fit each limit, and one that only fits the message.
fn values(is_list: bool) -> Vec<String> {
    let filled = |filling: &str, chars: usize| {
        let value: String = filling.chars().cycle().take(chars).collect();
        value[..value.floor_char_boundary(MAX_REQUEST_BYTES - 400)].to_owned()
    };
    let lengths = [NAME_CHARS, TEXT_CHARS, LINE_CHARS - 100, MAX_REQUEST_BYTES];
    let mut values: Vec<String> =
        FILLINGS.iter().flat_map(|filling| lengths.map(|chars| filled(filling, chars))).collect();
    if is_list {
        for name in ["Person", "pe", "Persn"] {
            let cards: Vec<String> =
                (100..100 + LIST_ITEMS).map(|card| format!("{name} {card}")).collect();
            values.push(cards.join(", "));
        }
    }
    values
}

/// The verb's form, with good values in the other fields so that it is read as far as can be.
fn forms(verb: &VerbHelp) -> impl Iterator<Item = (Act, Option<String>)> {
    let good = |label: &str| match label {
        "PC" => "Hero 1",
        "Place" | "Where" => "Mill",
        "Problem" => "Trouble 001",
        "Line" => "1",
        "To" | "Seat" => "Anne",
        _ => "Person 1",
    };
    let required = verb.fields.iter().filter(|field| field.required);
    let fields: BTreeMap<_, _> =
        required.map(|field| (field.name.clone(), good(&field.label).to_owned())).collect();
    let mut to_fill = verb.fields.clone();
    if to_fill.is_empty() {
        // A verb that takes nothing is given a stray subject.
        to_fill.push(garou_protocol::Field { name: "subject".into(), ..Default::default() });
    }
    to_fill.into_iter().flat_map(move |field| {
        let fields = fields.clone();
        values(field.list).into_iter().map(move |value| {
            let mut fields = fields.clone();
            fields.insert(field.name.clone(), value);
            (Act { verb: verb.name.clone(), fields, secret: false }, Some(field.name.clone()))
        })
    })
}

fn line(act: &Act) -> String {
    let field = |name: &str| act.fields.get(name);
    let body =
        Vec::from_iter(field("subject").into_iter().chain(field("text")).cloned()).join(": ");
    let keys = act.fields.iter().filter(|(name, _)| !["subject", "text"].contains(&name.as_str()));
    keys.fold(format!("{} {body}", act.verb), |line, (name, value)| {
        format!("{line} {name}={value}")
    })
}

/// A slow run may be the machine's doing, so one that would count is tried again.
fn quickest(mut run: impl FnMut() -> Duration, worst_so_far: Duration) -> Duration {
    let mut time = run();
    for _ in 0..4 {
        if time > worst_so_far {
            time = time.min(run());
        }
    }
    // A shared machine's slow spells last for seconds.
    for _ in 0..10 {
        if time >= BUDGET {
            std::thread::sleep(Duration::from_secs(1));
            time = (0..3).map(|_| run()).fold(time, Duration::min);
        }
    }
    time
}

#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct TimedLine {
    time: Duration,
    /// Its start.
    line: String,
}

pub fn of_every_verb(disk: &Path) {
    let mut town = Town::build(disk, 200, 0);
    town.live_through(25);
    town.play(
        [
            "loop",
            "rule own-dice on",
            "rule tapestry on",
            "scene Dusk",
            "ask Is it dark?",
            "secret npc The Shade",
        ]
        .map(String::from),
    );
    let verbs = town.seat_a_player("Anne");
    let mut dearest = Vec::new();
    let mut tried = 0;
    for verb in &verbs {
        let mut worst = TimedLine::default();
        for (act, field) in forms(verb) {
            let line = line(&act);
            let requests = [
                Request::Typing(Typing { line: line.clone(), ..Typing::default() }),
                Request::Typing(Typing { act: Some(act.clone()), field, ..Typing::default() }),
                Request::Play(Play { line: line.clone(), ..Play::default() }),
                Request::Play(Play { act: Some(act), ..Play::default() }),
            ];
            for request in requests {
                let once = || {
                    if ["undo", "retract"].contains(&verb.name.as_str()) {
                        // Or each would reach further back than the last.
                        town.play(["say The priest did it".to_owned()]);
                    }
                    let request = town.numbered(request.clone());
                    town.then_taken_back(|town| timed(|| town.request(request)))
                };
                let time = quickest(once, worst.time);
                worst = worst.max(TimedLine { time, line: line.chars().take(40).collect() });
                tried += 1;
            }
        }
        dearest.push(worst);
        town.reset_the_screen();
    }
    dearest.sort_by(|one, other| other.cmp(one));
    println!(
        "  {tried} requests for {} verbs, at 200 cards and 25 iterations; the dearest:",
        verbs.len()
    );
    for TimedLine { time, line } in dearest.iter().take(6) {
        println!("  {time:>8.2?}  {line:?}");
    }
    assert!(dearest[0].time < BUDGET, "a line may cost the hub {BUDGET:?}");
}
