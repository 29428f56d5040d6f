//! A long campaign with causes and routes, and one ten times its size in every way.

use crate::night::time_of;
use crate::towns::Town;
use crate::{median, timed};
use garou_protocol::{Hello, Older, Play, Request, Typing, WantedPanel};
use std::path::Path;

const PLACES: usize = 12;

/// 150 cards, 40 problems, 100 timed possibilities, 25 iterations and 5,000 log lines, times `scale`.
pub fn played(disk: &Path, scale: usize) -> Town {
    let people = 150 * scale - PLACES - 5;
    let problems = 40 * scale;
    let events = 100 * scale;
    let mut town = Town::build(disk, people, 0);
    let stop = |one: usize| format!("Stop {}", 100 + one % PLACES);
    let trouble = |one: usize| format!("Trouble {}", 1000 + one % problems);
    town.play((0..PLACES).map(|one| format!("place {}", stop(one))));
    town.play((0..PLACES).map(|one| format!("road {}: {} minutes=10", stop(one), stop(one + 1))));
    town.play((0..4).flat_map(|pc| {
        [format!("pc Hero {pc}: one, two, three"), format!("move Hero {pc}: {}", stop(pc))]
    }));
    town.play(
        (0..problems)
            .map(|one| format!("problem {}", trouble(one)))
            .chain(["wolf Grey-Ear".into()]),
    );
    town.play((0..events).map(|one| {
        let secret = if one % 4 == 3 { "secret " } else { "" };
        let causes = if one % 3 == 0 {
            format!("by=Grey-Ear kills=Person {one} unless={} won", trouble(one))
        } else {
            String::new()
        };
        format!(
            "{secret}possibility Person {one}: goes out time={} at={} {causes}",
            time_of(one, events),
            stop(one)
        )
    }));
    for night in 0..25 * scale {
        if night > 0 {
            town.play(["loop".to_owned()]);
        }
        town.play((0..4).flat_map(|pc| {
            let face =
                move |step| format!("face {} as=Hero {pc}", trouble(2 * night + 3 * pc + step));
            [format!("go {} as=Hero {pc}", stop(night % 5 + pc + 1)), face(0), face(1)]
        }));
        town.play(
            (0..155)
                .map(|line| format!("say and then the bell rings, for the {line}th time tonight")),
        );
        if night + 1 < 25 * scale {
            town.run_to_dawn();
        }
    }
    town.play((0..4).map(|pc| {
        format!(
            "route Hero {pc}: go {}; face {} d6; go {}",
            stop(pc + 6),
            trouble(pc + 20),
            stop(pc)
        )
    }));
    town
}

const PANELS: [&str; 9] =
    ["timeline", "locks", "map", "fates", "board", "night", "recap", "screen", "threads"];

/// Each is timed as it is typed, and as it is sent.
const LINES: [&str; 24] = [
    "fact Person 7: limps",
    "roll 2d6",
    "ask Is it dark?",
    "face Trouble 1033 d8 as=Hero 1",
    "go Stop 109 as=Hero 2",
    "Person 7 goes to Stop 103",
    "death Person 8: falls",
    "attack Grey-Ear: Person 8",
    "possibility Person 9: runs time=23:00 kills=Person 9",
    "time 23:00",
    "time dawn",
    "same all",
    "loop",
    "sunrise",
    "rehearse",
    "timeline",
    "locks",
    "cards",
    "recap",
    "fates",
    "why Person 3",
    "show Person 3",
    "log all",
    "export html",
];

/// Every request that is timed, by what the report calls it.
fn requests() -> Vec<(String, Request)> {
    let mut requests = Vec::new();
    let with_no_words = PANELS.map(|name| (name, ""));
    for (name, words) in with_no_words.into_iter().chain([("card", "40"), ("search", "bell")]) {
        let wanted = WantedPanel { name: name.into(), words: words.into(), held: 0 };
        requests.push((format!("the panel {name}"), Request::Panel(wanted)));
    }
    for line in LINES {
        let typing = Typing { line: line.into(), ..Typing::default() };
        requests.push((format!("typing {line}"), Request::Typing(typing)));
    }
    for line in LINES {
        let play = Play { line: line.into(), ..Play::default() };
        requests.push((line.to_owned(), Request::Play(play)));
    }
    let older = Older { cursor: "0-2000".into() };
    requests.push(("a page of the log".to_owned(), Request::Older(older)));
    requests
}

/// The milliseconds that each request and each way of joining takes, dearest first.
fn costs_at(town: &mut Town) -> Vec<(String, f64)> {
    let mut costs = Vec::new();
    for (name, request) in requests() {
        let mut once = || {
            let request = town.numbered(request.clone());
            town.then_taken_back(|town| timed(|| town.request(request)))
        };
        costs.push((name, median((0..5).map(|_| once()).collect())));
    }
    for lean in [true, false] {
        let joins = (0..5).map(|_| timed(|| town.visit(Hello { lean, ..Hello::default() })));
        costs.push((format!("joining, lean: {lean}"), median(joins.collect())));
    }
    costs.sort_by(|(_, cost), (_, other)| other.total_cmp(cost));
    costs
}

/// Leaves both tables for the slow link's benchmark.
pub fn on_the_hubs_thread(disk: &Path) {
    for scale in [1, 10] {
        let mut town = played(disk, scale);
        town.draw_elsewhere();
        let costs = costs_at(&mut town);
        println!("  {scale} times the usual campaign, the dearest of {} requests:", costs.len());
        for (name, cost) in costs.iter().take(12) {
            println!("    {cost:.2} ms: {name}");
        }

        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("campaign-{scale}.garou"));
        std::fs::copy(town.close(), &kept).unwrap();
        println!("  the table is {}", kept.display());
    }
}
