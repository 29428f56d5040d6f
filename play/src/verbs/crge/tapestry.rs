//! Tapestry: scenes shared among people who are not all there at once.

use super::setting::setting_in;
use crate::language::{
    CardLookups, Field, Input, Needs, Reply, Rules, Run, SeatLookups, Takes, Verb,
};
use crate::verbs::fields::THREAD_KEY;
use garou_rules::crge::scenes::SceneOpened;
use garou_rules::crge::tapestry::{
    BeDone, Concede, DoneWith, EndingObjection, Fade, HoldersPc, Object, OpenSidebar, SetDeadline,
    ShareEnemy, SidebarObjection, TakePart,
};
use garou_rules::model::{Kind, Layer, Rule, SeatId};
use garou_rules::queries::{SceneQueries, SeatQueries};
use garou_rules::table::Reader;
use garou_wording::entry::LogEntry;
use garou_wording::happening::oracle::{SceneSetting, TapestryHappening};
use garou_wording::words::{Call, CardWords, Mention, Phrase, Refusal, Ruling, refusal, span_of};

const fn woven(verb: &'static str, run: Run) -> Verb {
    Verb::new(verb, run).needs(Needs::Rule(Rule::Tapestry))
}

pub const IN: Verb = woven("in", |input, rules, reply| take_part(input, rules, reply, true))
    .about("Puts your PC in the scene")
    .fields(&[Field::AS])
    .says(&["$who (join|enter) [this] scene", "(i be / count me) in"]);

pub const OUT: Verb = woven("out", |input, rules, reply| take_part(input, rules, reply, false))
    .about("Keeps your PC out of the scene")
    .fields(&[Field::AS])
    .says(&["$who (sit / stay) [this] [scene|one] out [of [this] scene]", "(i be / count me) out"]);

pub const FADE: Verb =
    woven("fade", fade).about("Holds back until the others have had their chance");

pub const DONE: Verb = woven("done", done)
    .about("Lets the scene end, and withdraws your objection; or ends your sidebar")
    .says(&["i be finished"]);

pub const DEADLINE: Verb = woven("deadline", deadline)
    .about("As the holder, says when you will cut unless somebody objects")
    .example("deadline 120")
    .fields(&[Field::subject("MINUTES", "Minutes from now", Takes::Number)]);

pub const OBJECT: Verb = woven("object", object)
    .about("Keeps the scene from ending")
    .example("object I still want to search the desk")
    .fields(&[Field::text("TEXT", "Why")]);

pub const SIDEBAR: Verb = woven("sidebar", sidebar)
    .about(
        "Sets a short scene of your own, on another thread, while your PC is out of the main one",
    )
    .example("sidebar The ledger thread=buried")
    .fields(&[
        Field::subject("TITLE", "Title", Takes::Name),
        THREAD_KEY.required(),
        Field::STAGE,
        Field::AT,
    ]);

pub const SHARE: Verb = woven("share", share)
    .about("Gives an enemy to a seat to play in this scene")
    .example("share hugo: Bruno")
    .fields(&[
        Field::subject("NPC", "Enemy", Takes::Card(Kind::ENEMIES)),
        Field::object("SEAT", "Played by", Takes::Seat),
    ]);

pub const CONCEDE: Verb = woven("concede", concede)
    .about("Offers a lesser, still costly defeat for your PC")
    .example("concede she is dragged off, alive")
    .fields(&[Field::text("TEXT", "What it costs"), Field::AS]);

fn names_of(reader: Reader, seats: impl IntoIterator<Item = SeatId>) -> Vec<String> {
    seats.into_iter().map(|seat| reader.seat_name(seat).into()).collect()
}

/// What the table is told when the running scene's deadline falls.
pub fn deadline_fell(reader: Reader) -> Option<LogEntry> {
    let (card, scene) = reader.running_scene()?;
    let objectors = reader.weave()?.objections.iter().map(|(seat, _)| *seat);
    let passed = TapestryHappening::DeadlinePassed {
        scene: card.into(),
        holder: reader.seat_name(scene.controller).into(),
        objectors: names_of(reader, objectors),
    };
    Some(LogEntry::announcing("due", passed))
}

pub fn remind_if_faded(input: &Input, reply: &mut Reply) {
    if input.layer() == Layer::Table
        && input.actor_view.weave().is_some_and(|weave| weave.faded == Some(input.seat))
    {
        reply.warnings.push("You have faded, and nobody has had their chance yet.".into());
    }
}

/// `action` reads on from "it is for them to".
pub fn cannot_end(why: EndingObjection, reader: Reader, action: &str) -> Refusal {
    let set_a_deadline = [Call::to("deadline").subject("").partial("set a deadline")];
    match why {
        EndingObjection::HeldBy(holder) => {
            let holder = reader.seat_name(holder);
            refusal!("{holder} holds this scene and is here, so it is for them to {action}.")
                .typed_remedy("Say \"done\" when you are.")
        }
        EndingObjection::Objects(seat, why) => refusal!(
            "{} objects: {why}.",
            reader.seat_name(seat)
        )
        .typed_remedy(
            "The scene goes on until they say \"done\", or a new \"deadline\" passes unopposed.",
        )
        .offering(set_a_deadline),
        EndingObjection::NotDone(seats, Some(left)) => {
            let opening = format!("The deadline is {} away", span_of(left));
            not_done_yet(&opening, &reader.seat_names(seats)).remedy("Wait for either.")
        }
        EndingObjection::NotDone(seats, None) => {
            not_done_yet("A scene ends when everybody is done", &reader.seat_names(seats))
                .typed_remedy("Wait, or set a \"deadline MINUTES\".")
                .offering(set_a_deadline)
        }
        EndingObjection::DeadlineOutOfRange => {
            refusal!("A deadline is from 1 to 43,200 minutes (30 days) away.")
                .typed_remedy("For two hours: deadline 120")
        }
    }
}

fn not_done_yet(opening: &str, seats: &str) -> Refusal {
    Refusal::new(Phrase::either(
        format!("{opening}, and there is no \"done\" yet from {seats}."),
        format!("{opening}, and there is no done yet from {seats}."),
    ))
}

fn take_part(input: &Input, rules: &mut Rules, reply: &mut Reply, is_in: bool) -> Ruling {
    let pc = input.acting_pc()?;
    let scene = rules.run_or(TakePart { pc: pc.id, is_in }, |HoldersPc| {
        refusal!("A scene needs its holder's own PC.")
            .typed_remedy("\"pass\" hands the scene on first.")
    })?;

    let scene = Mention::of(input.audience_view(), scene);
    if is_in {
        reply.tell(TapestryHappening::BroughtIn { pc: pc.into(), scene });
    } else {
        reply.tell(TapestryHappening::KeptOut { pc: pc.into(), scene });
    }
    Ok(())
}

fn fade(_: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    reply.tell(TapestryHappening::Faded);
    rules.run(Fade).map(drop)
}

fn done(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let happening = match rules.run(BeDone)? {
        DoneWith::Sidebar(card) => {
            TapestryHappening::SidebarEnded { sidebar: Mention::of(reader, card) }
        }
        DoneWith::Scene { card, holder, objectors, waiting } => TapestryHappening::DoneWithScene {
            scene: Mention::of(reader, card),
            holder: reader.seat_name(holder).into(),
            objectors: names_of(reader, objectors),
            waiting_for: names_of(reader, waiting),
        },
    };
    reply.tell(happening);
    Ok(())
}

fn deadline(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let minutes = input.subject().parse().unwrap_or(0);
    let scene =
        rules.run_or(SetDeadline { minutes }, |why| cannot_end(why, reader, "set a deadline"))?;
    reply.tell(TapestryHappening::DeadlineSet { scene: Mention::of(reader, scene), minutes });
    Ok(())
}

fn object(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    reply.tell(TapestryHappening::Objected { reason: input.text().into() });
    rules.run(Object { why: input.text().into() }).map(drop)
}

fn sidebar(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let pc = input.acting_pc()?;
    let command = OpenSidebar {
        title: input.new_name(input.subject())?,
        pc: pc.id,
        setting: setting_in(input)?,
    };
    let SceneOpened { card, title, scene } =
        rules.run_or(command, |why| cannot_open_sidebar(why, pc.name()))?;
    reply.tell(TapestryHappening::SidebarOpened {
        sidebar: Mention { id: card, name: title },
        setting: SceneSetting::of(input.audience_view(), &scene.setting),
    });
    Ok(())
}

fn cannot_open_sidebar(why: SidebarObjection, pc: &str) -> Refusal {
    match why {
        SidebarObjection::PcIsInTheScene => {
            refusal!("A sidebar is for a PC who is not in the main scene, and {pc} is.")
                .typed_remedy("Say \"out\" first.")
                .offering([Call::to("out").complete("step out")])
        }
        SidebarObjection::SameThread => refusal!(
            "A sidebar follows a different thread from the main scene's."
        )
        .remedy(Phrase::either(
            "Choose another, or start one with \"thread NAME\".",
            "Choose another.",
        )),
    }
}

fn share(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let enemy = input.subject_card()?;
    let seat = input.seat_called(input.text())?;
    let to_seat = input.actor_view.seat_name(seat).into();
    reply.tell(TapestryHappening::EnemyShared { enemy: enemy.into(), to_seat });
    rules.run(ShareEnemy { enemy: enemy.id, seat }).map(drop)
}

fn concede(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let pc = input.acting_pc()?;
    remind_if_faded(input, reply);
    reply.tell(TapestryHappening::Conceded { pc: pc.into(), cost: input.text().into() });
    rules.run(Concede { pc: pc.id, line: format!("{} concedes: {}", pc.name(), input.text()) })
}
