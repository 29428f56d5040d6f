//! Tapestry: scenes shared among people who are not all there at once.

use crate::entry::LogEntry;
use crate::language::{
    CardLookups, Field, Input, Needs, Reply, Rules, Run, SeatLookups, Takes, Verb,
};
use crate::verbs::crge::scenes::setting_in;
use crate::verbs::fields::THREAD_KEY;
use crate::words::{
    CardSpan, CardWords, Refusal, Ruling, SettingWords, after_colon, aside, begun, card_link, name,
    ready, refusal, span_of, words,
};
use garou_rules::crge::scenes::SceneOpened;
use garou_rules::crge::tapestry::{
    BeDone, Concede, DoneWith, EndingObjection, Fade, HoldersPc, Object, OpenSidebar, SetDeadline,
    ShareEnemy, SidebarObjection, TakePart,
};
use garou_rules::model::{Kind, Layer, Rule};
use garou_rules::queries::{SceneQueries, SeatQueries};
use garou_rules::table::Reader;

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

/// What the table is told when the running scene's deadline falls.
pub fn deadline_fell(reader: Reader) -> Option<LogEntry> {
    let (card, scene) = reader.running_scene()?;
    let weave = reader.weave()?;
    let outcome = match reader.seat_names(weave.objections.iter().map(|(seat, _)| *seat)) {
        objectors if objectors.is_empty() => {
            format!(" with no objection. {} may cut.", reader.seat_name(scene.controller))
        }
        objectors => format!(", but {objectors} objected, so it goes on."),
    };
    Some(LogEntry::announcing(
        "due",
        words!["The deadline for ", card.span(), " has passed", outcome],
    ))
}

pub fn remind_if_faded(input: &Input, reply: &mut Reply) {
    if input.layer() == Layer::Table
        && input.actor_view.weave().is_some_and(|weave| weave.faded == Some(input.seat))
    {
        reply.warnings.push("You have faded, and nobody has had their chance yet.".into());
    }
}

pub fn cannot_end(why: EndingObjection, reader: Reader, action: &str) -> Refusal {
    let again = [begun("set a deadline", "deadline ")];
    match why {
        EndingObjection::HeldBy(holder) => refusal!(
            "{} holds this scene and is here, so it is for them to {action}. Say \"done\" when you are.",
            reader.seat_name(holder)
        ),
        EndingObjection::Objects(seat, why) => {
            refusal!("{} objects: {why}. The scene goes on until they say \"done\", or a new \"deadline\" passes unopposed.", reader.seat_name(seat))
                .offering(again)
        }
        EndingObjection::NotDone(seats, Some(left)) => refusal!(
            "The deadline is {} away, and there is no \"done\" yet from {}. Wait for either.",
            span_of(left),
            reader.seat_names(seats)
        ),
        EndingObjection::NotDone(seats, None) => refusal!(
            "A scene ends when everybody is done, and there is no \"done\" yet from {}. Wait, or set a \"deadline MINUTES\".",
            reader.seat_names(seats)
        )
        .offering(again),
        EndingObjection::DeadlineOutOfRange => {
            refusal!("A deadline is from 1 to 43,200 minutes (30 days) away. For two hours: deadline 120")
        }
    }
}

fn take_part(input: &Input, rules: &mut Rules, reply: &mut Reply, is_in: bool) -> Ruling {
    let pc = input.acting_pc()?;
    let scene = rules.run_or(TakePart { pc: pc.id, is_in }, |HoldersPc| {
        refusal!("A scene needs its holder's own PC. \"pass\" hands the scene on first.")
    })?;
    let (action, way) = if is_in { ("brings ", " into ") } else { ("keeps ", " out of ") };
    reply.tell(words![action, pc.span(), way, input.audience_view().card_span(scene)]);
    Ok(())
}

fn fade(_: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    reply.tell(words!["fades, and waits for the others to react"]);
    rules.run(Fade).map(drop)
}

fn done(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    reply.tell(match rules.run(BeDone)? {
        DoneWith::Sidebar(card) => words!["ends the sidebar ", reader.card_span(card)],
        DoneWith::Scene { card, holder, objectors, waiting } => {
            let then = match (objectors.is_empty(), waiting.is_empty()) {
                (false, _) => {
                    format!(". It goes on, for the objection of {}.", reader.seat_names(objectors))
                }
                (true, false) => format!(". Still to say so: {}.", reader.seat_names(waiting)),
                (true, true) => format!(". {} may cut.", reader.seat_name(holder)),
            };
            words!["is done with ", reader.card_span(card), aside(then)]
        }
    });
    Ok(())
}

fn deadline(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let minutes = input.subject().parse().unwrap_or(0);
    let scene =
        rules.run_or(SetDeadline { minutes }, |why| cannot_end(why, reader, "set a deadline"))?;
    reply.tell(words![
        "will cut ",
        reader.card_span(scene),
        " in ",
        span_of(minutes * 60),
        ", unless somebody objects"
    ]);
    Ok(())
}

fn object(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    reply.tell(words!["objects to ending the scene: ", input.text()]);
    rules.run(Object { why: input.text().into() }).map(drop)
}

fn sidebar(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let pc = input.acting_pc()?;
    let command = OpenSidebar {
        title: input.new_name(input.subject())?,
        pc: pc.id,
        setting: setting_in(input)?,
    };
    let SceneOpened { card, title, scene } = rules.run_or(command, |why| match why {
        SidebarObjection::PcIsInTheScene => {
            refusal!("A sidebar is for a PC who is not in the main scene, and {} is. Say \"out\" first.", pc.name())
                .offering([ready("step out", "out")])
        }
        SidebarObjection::SameThread => {
            refusal!("A sidebar follows a different thread from the main scene's. Choose another, or start one with \"thread NAME\".")
        }
    })?;
    reply.tell(words![
        "opens the sidebar ",
        card_link(card, title),
        after_colon(&scene.setting.worded(input.audience_view()))
    ]);
    reply.detail(words![aside(
        "Keep it to about one post, with no fight and no thread ended. Say when you are done."
    )]);
    Ok(())
}

fn share(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let enemy = input.subject_card()?;
    let seat = input.seat_called(input.text())?;
    reply.tell(words![
        "gives ",
        enemy.span(),
        " to ",
        name(input.actor_view.seat_name(seat)),
        " to play",
        aside(": spread its attacks evenly")
    ]);
    rules.run(ShareEnemy { enemy: enemy.id, seat }).map(drop)
}

fn concede(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let pc = input.acting_pc()?;
    remind_if_faded(input, reply);
    reply.tell(words!["offers a concession for ", pc.span(), ": ", input.text()]);
    rules.run(Concede { pc: pc.id, line: format!("{} concedes: {}", pc.name(), input.text()) })
}
