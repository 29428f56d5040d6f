//! Scenes: fading in, changing, setting up the next, and fading out.

use super::twists;
use crate::entry::Mark;
use crate::language::{CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb};
use crate::limits;
use crate::verbs::crge::tapestry::cannot_end;
use crate::verbs::fields::THREAD_KEY;
use crate::verbs::show_panel;
use crate::view::{panel, story};
use crate::words::{
    CardWords, NextSceneWords, Ruling, SettingWords, after_colon, aside, begun, card_link, name,
    ready, refusal, refuse, thread_line, words,
};
use garou_rules::crge::scenes::{
    ChangeScene, MarkScene, SceneObjection, SceneOpened, SetUpNextScene, StartScene, TooManyNotes,
};
use garou_rules::crge::tapestry::{Cut, FadedOut};
use garou_rules::model::{Kind, NextScene, Setting};
use garou_rules::queries::{CardRef, SceneQueries, SeatQueries, ThreadQueries};

const WITH: Field =
    Field::key("with", "CARDS", "With", Takes::Card(Kind::MOVERS)).list().said("with {with}");

const WITHOUT: Field = Field::key("without", "CARDS", "Without", Takes::Card(Kind::MOVERS))
    .list()
    .said("without {without}");

const WHEN: Field = Field::key("when", "WORDS", "When", Takes::Text);

pub const SCENE: Verb = Verb::new("scene", scene)
    .about("Fades a scene in; with no title, changes the running one")
    .example("scene Footprints thread=crypt at=abbey")
    .fields(&[
        Field::subject("TITLE", "Title", Takes::Name).optional(),
        THREAD_KEY,
        Field::STAGE,
        Field::AT,
        WITH,
        WITHOUT,
        WHEN,
    ])
    .says(&[
        "next|new scene $naming {subject}",
        "cut|jump|move to : {subject}",
        "(on to next / time for) scene {subject}",
        "(start|begin|open|new|next|first|another / fade in / cut to) scene [be / $called] {subject}",
        "(fade in [on] / scene $called) {subject}",
    ])
    .takes_any_words();

pub const NEXT: Verb = Verb::new("next", next)
    .about("Sets up the next scene, which then starts with it")
    .example("next an ambush stage=conflict")
    .fields(&[
        Field::text("TEXT", "Notes").optional(),
        THREAD_KEY,
        Field::STAGE,
        Field::AT,
        WITH,
        WITHOUT,
        WHEN,
    ])
    .takes_any_words();

pub const MARK: Verb = Verb::new("mark", mark)
    .about("Notes something on the running scene, such as a twist's effect")
    .example("mark luck is with us")
    .fields(&[Field::text("TEXT", "Note")])
    .takes_any_words();

pub const CUT: Verb =
    Verb::new("cut", cut).about("Fades the scene out, and goes through the threads").says(&[
        "that be wrap [on|for this|that scene]",
        "(we be done|finish with / wrap / call it) [this|that] scene",
        "that be it|all for [this] scene",
        "[we] (end|finish|close|cut|stop / wrap up) [this|current] scene",
        "[that be] end of [this] scene",
        "[this|that|current] scene (over|end|finish|close|done)",
        "fade out|away",
        "fade to black",
    ]);

pub const SCENES: Verb = Verb::new("scenes", scenes).about("Lists the scenes so far").lists();

/// What the line's keys say.
pub fn setting_in(input: &Input) -> Ruling<Setting> {
    Ok(Setting {
        thread: input.id_in("thread")?,
        stage: input.stage_in("stage")?,
        at: input.id_in("at")?,
        with: input.ids_in("with")?,
        without: input.ids_in("without")?,
        when: input.field("when").unwrap_or_default().into(),
    })
}

fn scene(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    if input.subject().is_empty() {
        return change(input, rules, reply);
    }
    let reader = input.audience_view();
    let pc = input.acting_pc().ok().map(|pc| pc.id);
    let command =
        StartScene { title: input.new_name(input.subject())?, pc, setting: setting_in(input)? };
    let SceneOpened { card, title, scene } = rules.run_or(command, |why| match why {
        SceneObjection::StillRunning(running) => refusal!(
            "{} is still running. \"cut\" fades it out; \"scene\" with no title changes it.",
            reader.card_name(running)
        )
        .offering([ready("fade it out", "cut")]),
        SceneObjection::OwnPcIsOut => {
            refusal!("A scene needs its controller's own PC. Take it out of without=, or \"pass\" the turn.")
        }
    })?;
    let act = (!scene.act.is_empty()).then(|| aside(format!(" ({})", scene.act)));
    let text = words![
        "fades in on ",
        card_link(card, &title),
        act,
        after_colon(&scene.setting.worded(reader))
    ];
    reply.tell(text).mark = Some(Mark::SceneOpens(title));
    reader
        .the::<NextScene>()
        .notes
        .into_iter()
        .for_each(|note| reply.detail(words![aside("Set up: "), note]));
    reply.offers.extend(
        scene.setting.thread.is_none().then(|| begun("give it a main thread", "scene thread=")),
    );
    reply.offers.extend(scene.setting.at.is_none().then(|| begun("say where it is", "scene at=")));
    Ok(())
}

fn change(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let (card, setting) = rules.run(ChangeScene(setting_in(input)?))?;
    if input.act.fields.is_empty() {
        let text = refusal!(
            "Say what changes in {}, such as at=PLACE or with=CARDS. \"cut\" fades it out.",
            reader.card_name(card)
        );
        return Err(text.offering([begun("fill it in", "scene thread=")]));
    }
    reply
        .tell(words!["changes ", reader.card_span(card), after_colon(&setting.worded(reader))])
        .kind = "setting".into();
    Ok(())
}

fn next(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let note = input.field(Field::TEXT).map(str::to_owned);
    let command = SetUpNextScene {
        setting: setting_in(input)?,
        note: note.clone(),
        twist: twists::asking_for_a_set_up(input),
    };
    let setting = rules.run_or(command, |TooManyNotes| {
        refusal!("The next scene's notes are at most {}, or 10,000 characters of them. Start it, and \"mark\" the rest.", limits::LIST_ITEMS)
    })?;
    let added = NextScene { setting, notes: Vec::from_iter(note), for_twist: None };
    let Some(worded) = added.worded(input.audience_view()).filter(|_| !input.act.fields.is_empty())
    else {
        refuse!("Say something about the next scene, as in \"next an ambush stage=conflict\".");
    };
    reply.tell(words!["sets up the next scene: ", worded]);
    Ok(())
}

fn mark(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let scene = rules.run(MarkScene { text: input.text().into() })?;
    reply.tell(words!["marks ", input.audience_view().card_span(scene), ": ", input.text()]);
    Ok(())
}

fn cut(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let FadedOut { card, main_thread, next_turn } =
        rules.run_or(Cut, |why| cannot_end(why, reader, "cut"))?;
    let next =
        next_turn.map(|seat| words![". The next scene is ", name(reader.seat_name(seat)), "'s."]);
    reply.tell(words!["fades out on ", reader.card_span(card), next]).mark = Some(Mark::SceneEnds);
    let threads: Vec<CardRef> = reader.active_threads().map(|(thread, _)| thread).collect();
    if !threads.is_empty() {
        reply.detail(words![aside("Did the scene change, split or end any of these?")]);
    }
    for thread in threads {
        let is_main = main_thread == Some(thread.id);
        reply.detail(thread_line(reader, thread, is_main));
    }
    reply.offers.extend(story::review_offers(reader, main_thread));
    if let Some((_, scene)) =
        reader.running_scene().filter(|(_, scene)| scene.controller != input.seat)
    {
        reply.confirm(format!(
            "{} is {}'s scene. End it?",
            reader.card_name(card),
            reader.seat_name(scene.controller)
        ));
    }
    Ok(())
}

fn scenes(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.actor_view;
    let rows = reader.scenes().map(|(card, scene)| story::scene_row(reader, card, scene)).collect();
    let shown = panel::of("", "Scenes", vec![panel::section("", rows)]);
    show_panel(input, reply, panel::or_advice(shown, "No scenes yet."))
}
