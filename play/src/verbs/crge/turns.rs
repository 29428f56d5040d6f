//! Whose turn it is to set a scene.

use crate::language::{Field, Input, Reply, Rules, SeatLookups, Takes, Verb};
use garou_rules::crge::turns::{OrderObjection, Pass, PassingObjection, SetOrder};
use garou_rules::model::SeatId;
use garou_rules::queries::{SceneQueries, SeatQueries};
use garou_wording::happening::oracle::SceneHappening;
use garou_wording::words::{Mention, Phrase, Refusal, Ruling, refusal};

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
        PassingObjection::HeldBy(holder) => {
            refusal!("{} holds this scene, so only they can pass it on.", reader.seat_name(holder))
                .remedy("Turns move when it is cut.")
        }
        PassingObjection::NobodyElse if running.is_some() => {
            refusal!("There is nobody else in the scene to hand it to.")
                .typed_remedy("\"cut\" ends it.")
        }
        PassingObjection::NobodyElse => refusal!("There is nobody else to pass to.")
            .typed_remedy("\"scene TITLE\" starts yours."),
    })?;
    let to_seat = reader.seat_name(heir).into();
    reply.tell(SceneHappening::Passed { scene: running.map(Mention::from), to_seat });
    Ok(())
}

fn order(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.actor_view;
    let names = input.list(Field::SUBJECT);
    let order: Vec<SeatId> =
        names.into_iter().map(|typed| input.seat_called(typed)).collect::<Ruling<_>>()?;

    let seats = order.iter().map(|seat| reader.seat_name(*seat).into()).collect();
    reply.tell(SceneHappening::TurnsOrdered { seats });
    rules.run_or(SetOrder { order }, |why| match why {
        OrderObjection::Nobody => Refusal::new(Phrase::either(
            "Name the seats with commas between them, as in \"order Anne, Bruno\".",
            "Name the seats with commas between them.",
        )),
        OrderObjection::Twice(seat) => {
            refusal!("{} is there twice.", reader.seat_name(seat)).remedy("Name each seat once.")
        }
    })
}
