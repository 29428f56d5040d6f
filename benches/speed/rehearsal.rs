//! What a rehearsal costs, from the request to the board that is sent.

use crate::night::time_of;
use crate::towns::Town;
use crate::{median, timed};
use garou_hub::trial::Outgoing;
use garou_protocol::{Request, Update, WantedPanel};
use std::path::Path;

const PLACES: usize = 12;

/// Each PC walks, takes, faces and gives in turn. A third of the facings are new rolls, and every
/// event turns on a problem. The later half of the events are secret.
fn planned(disk: &Path, pcs: usize, steps: usize, events: usize) -> Town {
    let mut town = Town::build(disk, events, 0);
    let rounds = steps / 4;
    let problem = |pc: usize, round: usize| format!("Trouble {}", 1000 + pc * rounds + round);
    town.play((0..PLACES).map(|one| format!("place Stop {}", 100 + one)));
    town.play((0..PLACES).map(|one| {
        format!("road Stop {}: Stop {} minutes=5", 100 + one, 100 + (one + 1) % PLACES)
    }));
    town.play(["rule own-dice on".to_owned(), "wolf Grey-Ear".to_owned()]);
    for pc in 0..pcs {
        let called = format!("Walker {}", 100 + pc);
        town.play([
            format!("pc {called}: one, two, three"),
            format!("move {called}: Stop 100"),
            format!("thing Tool {}", 100 + pc),
        ]);
        town.play((0..rounds).map(|round| match round % 3 {
            2 => format!("problem {}", problem(pc, round)),
            _ => format!("face {} d6 as={called} rolled=5", problem(pc, round)),
        }));
    }
    town.play((0..events).map(|event| {
        let secret = if event >= events / 2 { "secret " } else { "" };
        let stopped_by = problem(event % pcs, event / pcs % rounds);
        let causes = format!("by=Grey-Ear kills=Person {event} unless={stopped_by} won");
        format!("{secret}p Person {event}: is attacked time={} {causes}", time_of(event, events))
    }));
    town.play(["time dawn".to_owned(), "loop".to_owned()]);
    town.play((0..pcs).map(|pc| {
        let tool = format!("Tool {}", 100 + pc);
        let stop = |round| format!("Stop {}", 100 + (pc + round) % PLACES);
        let round = |round| {
            format!(
                "take {tool}; go {}; face {} d6; give {tool} to {0}",
                stop(round),
                problem(pc, round)
            )
        };
        format!("route Walker {}: {}", 100 + pc, Vec::from_iter((0..rounds).map(round)).join("; "))
    }));
    town
}

pub fn of_a_night(disk: &Path) {
    for (pcs, steps, events, budget) in
        [(6, 20, 100, 5.0), (60, 20, 1_000, 50.0), (15, 80, 1_000, 50.0)]
    {
        let mut town = planned(disk, pcs, steps, events);
        let wanted =
            Request::Panel(WantedPanel { held: 0, name: "night".into(), words: String::new() });
        let [Outgoing::Send(_, Update::Panel(panel))] = &town.answers(wanted.clone())[..] else {
            panic!("no chart")
        };
        let lanes =
            panel.chart.iter().flat_map(|chart| &chart.lanes).filter(|lane| lane.card.is_some());
        assert_eq!(lanes.map(|lane| lane.steps.len()).sum::<usize>(), pcs * steps);
        let time = median((0..51).map(|_| timed(|| town.request(wanted.clone()))).collect());
        println!("  {pcs} PCs of {steps} steps, {events} events: {time:.2} ms");
        assert!(time < budget, "it may cost {budget} ms");
    }
}
