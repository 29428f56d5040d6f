//! Scenes: fading in, changing, setting up the next, and fading out.

use super::setting::setting_in;
use super::tapestry::cannot_end;
use super::twists;
use crate::language::{Field, Input, Reply, Rules, SeatLookups, Takes, Verb};
use crate::limits;
use crate::verbs::fields::THREAD_KEY;
use crate::verbs::show_panel;
use crate::view::{panel, story};
use garou_protocol::Line;
use garou_rules::crge::scenes::{
    ChangeScene, MarkScene, SceneChanged, SceneObjection, SceneOpened, SetUpNextScene, StartScene,
    TooManyNotes,
};
use garou_rules::crge::tapestry::{Cut, FadedOut};
use garou_rules::model::{CardId, Kind, NextScene};
use garou_rules::queries::{SceneQueries, SeatQueries, ThreadQueries};
use garou_rules::table::Reader;
use garou_wording::entry::Mark;
use garou_wording::happening::oracle::{SceneHappening, SceneSetting};
use garou_wording::words::{
    Call, CardWords, Mention, Phrase, Refusal, Ruling, aside, refusal, thread_line, words,
};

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
        "[@scene {-cut=}] ([start|begin|open] [new|next|first|second|third|last|final|opening] scene [be / $called] / cut to) {subject}",
        "next|new scene $naming {subject}",
        "cut|jump|move to : {subject}",
        "(on to next / time for) scene {subject}",
        "(start|begin|open|new|next|first|another / fade in / cut to) scene [be / $called] {subject}",
        "(fade in [on] / scene $called) {subject}",
    ])
    .takes_any_words()
    .or_as_a_clause();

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

pub const CUT: Verb = Verb::new("cut", cut)
    .about("Fades the scene out, and goes through the threads")
    .says(&[
        "that be scene",
        "that be wrap [on|for this|that scene]",
        "(we be done|finish with / wrap / call it) [this|that] scene",
        "that be it|all for [this] scene",
        "[we] (end|finish|close|cut|stop / wrap up) [this|current] scene",
        "[that be] end of [this] scene",
        "[this|that|current] scene (over|end|finish|close|done)",
        "fade out|away",
        "fade to black",
    ])
    .or_as_a_clause();

pub const SCENES: Verb = Verb::new("scenes", scenes).about("Lists the scenes so far").lists();

fn scene(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    if input.subject().is_empty() {
        return change(input, rules, reply);
    }
    let reader = input.audience_view();
    let pc = input.acting_pc().ok().map(|pc| pc.id);
    let command =
        StartScene { title: input.new_name(input.subject())?, pc, setting: setting_in(input)? };
    let SceneOpened { card, title, scene } =
        rules.run_or(command, |why| cannot_start(why, reader))?;

    let faded_in = SceneHappening::FadedIn {
        scene: Mention { id: card, name: title.clone() },
        act: (!scene.act.is_empty()).then_some(scene.act),
        setting: SceneSetting::of(reader, &scene.setting),
        notes: reader.the::<NextScene>().notes,
    };
    reply.tell(faded_in).mark = Some(Mark::SceneOpens(title));

    if scene.setting.thread.is_none() {
        reply.offers.push(Call::to("scene").key("thread", "").partial("give it a main thread"));
    }
    if scene.setting.at.is_none() {
        reply.offers.push(Call::to("scene").key("at", "").partial("say where it is"));
    }
    Ok(())
}

fn cannot_start(why: SceneObjection, reader: Reader) -> Refusal {
    match why {
        SceneObjection::StillRunning(running) => {
            refusal!("{} is still running.", reader.card_name(running))
                .typed_remedy("\"cut\" fades it out; \"scene\" with no title changes it.")
                .offering([Call::to("cut").complete("fade it out")])
        }
        SceneObjection::OwnPcIsOut => refusal!("A scene needs its controller's own PC.")
            .typed_remedy("Take it out of without=, or \"pass\" the turn."),
    }
}

fn change(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let SceneChanged { card, setting } = rules.run(ChangeScene(setting_in(input)?))?;
    let scene = Mention::of(reader, card);
    if input.act.fields.is_empty() {
        let cause = Phrase::either(
            format!("Say what changes in {}, such as at=PLACE or with=CARDS.", scene.name),
            format!("Say what changes in {}.", scene.name),
        );
        return Err(Refusal::new(cause)
            .typed_remedy("\"cut\" fades it out.")
            .offering([Call::to("scene").key("thread", "").partial("fill it in")]));
    }

    let setting = SceneSetting::of(reader, &setting);
    reply.tell(SceneHappening::Changed { scene, setting }).kind = "setting".into();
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
        let most = limits::LIST_ITEMS;
        refusal!("The next scene's notes are at most {most}, or 10,000 characters of them.")
            .typed_remedy("Start it, and \"mark\" the rest.")
    })?;

    let setting = SceneSetting::of(input.audience_view(), &setting);
    if input.act.fields.is_empty() || (setting.is_empty() && input.text().is_empty()) {
        return Err(Refusal::new(Phrase::either(
            "Say something about the next scene, as in \"next an ambush stage=conflict\".",
            "Say something about the next scene.",
        )));
    }
    reply.tell(SceneHappening::NextSetUp { setting, note });
    Ok(())
}

fn mark(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let scene = rules.run(MarkScene { text: input.text().into() })?;
    let scene = Mention::of(input.audience_view(), scene);
    reply.tell(SceneHappening::Marked { scene, text: input.text().into() });
    Ok(())
}

fn cut(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let FadedOut { card, main_thread, next_turn } =
        rules.run_or(Cut, |why| cannot_end(why, reader, "cut"))?;

    let next_seat = next_turn.map(|seat| reader.seat_name(seat).into());
    let faded_out = SceneHappening::FadedOut { scene: Mention::of(reader, card), next_seat };
    reply.tell(faded_out).mark = Some(Mark::SceneEnds);
    reply.remark(review_of_threads(reader, main_thread));
    reply.offers.extend(story::review_offers(reader, main_thread));

    if let Some((_, scene)) = reader.running_scene()
        && scene.controller != input.seat
    {
        let holder = reader.seat_name(scene.controller);
        reply.confirm(format!("{} is {holder}'s scene. End it?", reader.card_name(card)));
    }
    Ok(())
}

/// The active threads under a question, or nothing if there are none.
fn review_of_threads(reader: Reader, main_thread: Option<CardId>) -> Vec<Line> {
    let mut lines: Vec<Line> = reader
        .active_threads()
        .map(|(thread, _)| thread_line(reader, thread, main_thread == Some(thread.id)))
        .collect();
    if !lines.is_empty() {
        lines.insert(0, words![aside("Did the scene change, split or end any of these?")]);
    }
    lines
}

fn scenes(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.actor_view;
    let rows = reader.scenes().map(|(card, scene)| story::scene_row(reader, card, scene)).collect();
    let shown = panel::of("", "Scenes", vec![panel::section("", rows)]);
    show_panel(input, reply, panel::or_advice(shown, "No scenes yet."))
}
