//! What it costs to work a night out, with nothing cached.

use crate::towns::Town;
use crate::{median, timed};
use garou_hub::trial::Outgoing;
use garou_protocol::{Request, Typing, Update};
use garou_rules::act::Actor;
use garou_rules::cards::making::MakeCard;
use garou_rules::loop_garou::clock::{SetClock, StartOver};
use garou_rules::loop_garou::possibilities::AddPossibility;
use garou_rules::model::{Causes, Condition, Hours, Kind, SeatId, Time};
use garou_rules::pack::Pack;
use garou_rules::play::play;
use garou_rules::queries::{Assumptions, NightQueries, work_out};
use garou_rules::setup::lay_the_table;
use garou_rules::table::{Sight, Table};
use std::hint::black_box;
use std::path::Path;

pub fn time_of(event: usize, events: usize) -> Time {
    let minute = 21 * 60 + (event * 480 / events) as u16;
    Time::at(minute / 60 % 24, minute % 60).unwrap()
}

/// Each event has a doer, two conditions and a victim of its own, and the later half are secret.
fn chain_of(events: usize, iterations: usize) -> Table {
    let night = Hours { nightfall: Time::at(20, 0).unwrap(), dawn: Time::at(6, 0).unwrap() };
    let pack = Pack { night: Some(night.clone()), ..Pack::default() };
    let dice = |_sides| 1;
    let mut table = Table::default();
    let gm = Actor::new(SeatId::HOST, Sight::SCREEN);
    table.apply(lay_the_table(&pack, &Default::default(), &dice, true).0);
    let mut make = |name, kind| {
        play(&mut table, &pack, gm, &dice, MakeCard { name, kind, fact: None }).unwrap()
    };
    let wolf = make("Grey-Ear".into(), Kind::Wolf);
    let folk = Vec::from_iter((0..events).map(|one| make(format!("Person {one}"), Kind::Npc)));
    for (event, card) in folk.iter().copied().enumerate() {
        let earlier =
            event.checked_sub(1).map(|earlier| Condition::Happened(format!("attack {earlier}")));
        let causes = Causes {
            names: vec![format!("attack {event}")],
            by: Some(wolf),
            only_if: vec![Condition::Alive(card)],
            unless: earlier.into_iter().collect(),
            kills: vec![card],
            ..Causes::default()
        };
        let text = "is attacked".into();
        let from = String::new();
        let time = Some(time_of(event, events));
        let add = AddPossibility {
            card,
            text,
            from,
            at: None,
            time,
            once: false,
            causes,
            is_said: false,
        };
        play(&mut table, &pack, Actor { secretly: event >= events / 2, ..gm }, &dice, add).unwrap();
    }
    for _ in 0..iterations {
        play(&mut table, &pack, gm, &dice, SetClock { time: night.dawn }).unwrap();
        play(&mut table, &pack, gm, &dice, StartOver::default()).unwrap();
    }
    table
}

pub fn worked_out(disk: &Path) {
    for (events, budget) in [(100, 1.0), (1_000, 10.0)] {
        for iterations in [0, 100] {
            let table = chain_of(events, iterations);
            let assumed = Assumptions::default();
            let reader = table.reader(Sight::SCREEN);
            let both_sides = || {
                let public = work_out(reader, reader.iteration(), None, &assumed);
                work_out(reader, reader.iteration(), Some(&public), &assumed)
            };
            assert_eq!(both_sides().deaths.len(), events / 2, "every other event is prevented");
            let time = median((0..101).map(|_| timed(|| drop(black_box(both_sides())))).collect());
            println!("  {events} events, after {iterations} iterations: {time:.3} ms");
            assert!(time < budget, "it may cost {budget} ms");
        }
    }
    let mut town = Town::build(disk, 100, 0);
    town.play(["wolf Grey-Ear".to_owned()]);
    town.play((0..100).map(|one| {
        format!(
            "p Person {one}: is attacked time={} by=Grey-Ear kills=Person {one}",
            time_of(one, 100)
        )
    }));
    let typing =
        Request::Typing(Typing { line: "death Grey-Ear: shot".into(), ..Typing::default() });
    assert!(
        matches!(&town.answers(typing.clone())[..], [Outgoing::Send(_, Update::Hint(hint))] if format!("{hint:?}").contains("then lives"))
    );
    let time = median((0..101).map(|_| timed(|| town.request(typing.clone()))).collect());
    println!("  the row above a line that would prevent all 100: {time:.2} ms");
}
