//! Whose turn it is to set a scene.

use crate::language::{Field, Input, Reply, Rules, SeatLookups, Takes, Verb};
use crate::words::{CardSpan, Ruling, listed, name, refusal, words};
use garou_rules::crge::turns::{OrderObjection, Pass, PassingObjection, SetOrder};
use garou_rules::model::SeatId;
use garou_rules::queries::{SceneQueries, SeatQueries};

pub const PASS: Verb = Verb::new("pass", pass)
    .about("Gives up your turn, or hands your running scene to the next seat")
    .says(&["i pass [my turn]", "skip my turn"]);

pub const ORDER: Verb = Verb::new("order", order)
    .about("Sets the order of turns, and gives the next to the first seat named")
    .example("order Anne, Bruno")
    .fields(&[Field::subject("SEAT, SEAT", "Seats", Takes::Seat).list()]);

fn pass(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let running = reader.running_scene().map(|(card, _)| card);
    let heir = rules.run_or(Pass, |why| match why {
        PassingObjection::HeldBy(holder) => refusal!(
            "{} holds this scene, so only they can pass it on. Turns move when it is cut.",
            reader.seat_name(holder)
        ),
        PassingObjection::NobodyElse if running.is_some() => {
            refusal!("There is nobody else in the scene to hand it to. \"cut\" ends it.")
        }
        PassingObjection::NobodyElse => {
            refusal!("There is nobody else to pass to. \"scene TITLE\" starts yours.")
        }
    })?;
    let action = running.map_or(words!["passes the turn"], |card| words!["hands ", card.span()]);
    reply.tell(words![action, " to ", name(reader.seat_name(heir))]);
    Ok(())
}

fn order(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.actor_view;
    let order: Vec<SeatId> = input
        .list(Field::SUBJECT)
        .into_iter()
        .map(|typed| input.seat_called(typed))
        .collect::<Ruling<_>>()?;
    reply.tell(words![
        "sets the turns: ",
        name(listed(order.iter().map(|seat| reader.seat_name(*seat)), "then"))
    ]);
    rules.run_or(SetOrder { order }, |why| match why {
        OrderObjection::Nobody => {
            refusal!("Name the seats with commas between them, as in \"order Anne, Bruno\".")
        }
        OrderObjection::Twice(seat) => {
            refusal!("{} is there twice. Name each seat once.", reader.seat_name(seat))
        }
    })
}
