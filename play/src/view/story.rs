//! Where the story stands: the scene, the threads, the answers, and whose move it is.

use crate::language::Viewpoint;
use crate::view::panel;
use garou_protocol::{Line, Offer, Panel, Row, Section};
use garou_rules::model::{
    Agreement, Answer, CardId, CardLine, Fate, Layer, Named, NextScene, Rule, Scene, SeatId, Surge,
    TableStage, Thread, Vignette,
};
use garou_rules::queries::{
    CardQueries, CardRef, SceneQueries, SeatQueries, ThreadQueries, TurnQueries,
};
use garou_rules::table::Reader;
use garou_wording::words::{
    AnswerWords, Call, CardSpan, CardWords, NextSceneWords, Noted, SettingWords, StageWords,
    after_colon, aside, capitalised, listed, privacy_mark, span_of, thread_line, words,
};
use std::cmp::Reverse;

const LATEST_ANSWERS: usize = 12;
/// How many threads are put up for review as a scene ends.
const MOST_REVIEWED: usize = 8;

/// A call that is sent as it is only where it is sure to go through.
fn complete_if(is_sure: bool, call: &Call, label: &str) -> Offer {
    if is_sure { call.complete(label) } else { call.partial(label) }
}

/// Whose move it is, in a few words.
pub fn whose_move(reader: Reader, present: &[SeatId]) -> Option<String> {
    let Some((_, scene)) = reader.running_scene() else {
        return reader.whose_turn(present).map(|seat| reader.seat_name(seat).to_owned());
    };
    let mut waiting = reader.not_done(scene);
    waiting.retain(|seat| *seat != scene.controller);
    let holder = reader.seat_name(scene.controller);
    if reader.rule(Rule::Tapestry) && !waiting.is_empty() {
        Some(format!("{holder}, waiting for {}", reader.seat_names(waiting)))
    } else {
        Some(holder.to_owned())
    }
}

pub fn scene_row(reader: Reader, card: CardRef, scene: &Scene) -> Row {
    let kind = if scene.is_sidebar { "sidebar" } else { "scene" };
    let act = if scene.act.is_empty() { String::new() } else { format!(", {}", scene.act) };
    let by =
        aside(format!("  {kind} {}, {}'s{act}", scene.number, reader.seat_name(scene.controller)));
    let marks = reader.table.under::<CardLine>(card.id).map(|(_, line)| words![&line.text]);
    let details = std::iter::once(words![scene.setting.worded(reader)]).chain(marks).collect();
    Row {
        text: words![card.span(), by],
        details,
        card: Some(card.id.to_string()),
        ..Row::default()
    }
}

/// Under Tapestry, who plays whom in the running scene, and what holds it up.
fn weave_lines(reader: Reader, now: u64) -> Vec<Line> {
    let Some(weave) = reader.weave() else { return Vec::new() };
    let mut lines = Vec::new();
    for (enemy, seat) in &weave.shares {
        lines.push(words![reader.card_span(*enemy), " is played by ", reader.seat_name(*seat)]);
    }
    if let Some(seat) = weave.faded {
        lines.push(words![reader.seat_name(seat), " has faded"]);
    }
    for (seat, why) in &weave.objections {
        lines.push(words![reader.seat_name(*seat), " objects: ", why]);
    }
    if let Some(deadline) = weave.deadline {
        lines.push(match deadline.saturating_sub(now) {
            0 => words!["The deadline has passed"],
            left => words!["The deadline is ", span_of(left), " away"],
        });
    }
    lines
}

/// Only its holder or the GM can simply end a scene, and under Tapestry only by consent.
pub fn fading_out(reader: Reader, seat: SeatId) -> Offer {
    let may_end_it = reader.running_scene().is_some_and(|(_, scene)| {
        if reader.rule(Rule::Tapestry) {
            scene.controller == seat && reader.not_done(scene).is_empty()
        } else {
            scene.controller == seat || reader.acts_as_gm(seat)
        }
    });
    complete_if(may_end_it, &Call::to("cut"), "fade out").noting("it ends the scene")
}

/// It says what a twist has set up, where one has.
pub fn starting_a_scene(reader: Reader) -> Offer {
    let scene = Call::to("scene").subject("");
    match reader.the::<NextScene>().worded(reader) {
        Some(set_up) => scene.partial("start the scene that is set up").noting(set_up),
        None => scene.partial("start a scene").noting("say where, and what it is about"),
    }
}

/// Whether anybody has asked the oracle, or started a thread or a scene.
pub fn is_in_use(reader: Reader) -> bool {
    reader.all::<Answer>().next().is_some()
        || reader.all::<Thread>().next().is_some()
        || reader.all::<Scene>().next().is_some()
}

pub fn thread_offers(reader: Reader, card: CardRef) -> Vec<Offer> {
    let called = card.name();
    let on_it = |verb: &str| Call::to(verb).subject(called);
    let add_a_fact = on_it("fact").text("").partial("add a fact");
    if !reader.active_threads().any(|(active, _)| active == card) {
        return vec![add_a_fact];
    }
    vec![
        on_it("scene").key("thread", called).partial("start a scene on it"),
        add_a_fact,
        Call::to("stage").key("thread", called).partial("set its stage"),
        on_it("resolve").text("").partial("resolve"),
        on_it("split").text("").partial("split"),
        on_it("fold").text("").partial("fold into another"),
        complete_if(card.layer == Layer::Table, &on_it("fray"), "let it fray"),
    ]
}

fn active_thread_row(reader: Reader, card: CardRef, is_main: bool) -> Row {
    let facts = reader.table.under::<CardLine>(card.id).map(|(_, line)| words![&line.text]);
    Row {
        text: thread_line(reader, card, is_main),
        details: facts.collect(),
        card: Some(card.id.to_string()),
        offers: thread_offers(reader, card),
        depth: 0,
    }
}

fn ended_thread_row(reader: Reader, card: CardRef, thread: &Thread) -> Row {
    let heirs = listed(thread.into.iter().map(|heir| reader.card_name(*heir)), "and");
    let into = (!heirs.is_empty()).then(|| aside(format!(" into {heirs}")));
    let fate = aside(format!("  {}", thread.fate.name()));
    let text = words![card.span(), fate, into, after_colon(&thread.how)];
    Row { card: Some(card.id.to_string()), ..panel::row(text) }
}

/// The game in hand: the turn, the act, and the scenes that are running and next.
fn rows_for_now(reader: Reader, viewpoint: Viewpoint) -> Vec<Row> {
    let mut rows = Vec::new();
    if let Some(who) = whose_move(reader, viewpoint.present) {
        rows.push(panel::row(words!["Turn: ", who]));
    }
    let vignette = reader.the::<Vignette>();
    if let Some(act) = vignette.act() {
        let chapter = format!("Chapter {}, {act}: ", vignette.chapter);
        rows.push(panel::row(words![chapter, &vignette.theme]));
    }

    if let Some((card, scene)) = reader.running_scene() {
        let mut offers = tapestry_offers(reader, scene, viewpoint.seat);
        offers.extend([
            fading_out(reader, viewpoint.seat),
            Call::to("mark").text("").partial("mark it"),
            Call::to("scene").key("thread", "").partial("change it"),
        ]);
        let mut row = Row { offers, ..scene_row(reader, card, scene) };
        row.details.extend(weave_lines(reader, viewpoint.now));
        rows.push(row);
    }
    rows.extend(reader.open_sidebars().map(|(card, scene)| scene_row(reader, card, scene)));
    if let Some(next) = reader.the::<NextScene>().worded(reader) {
        rows.push(panel::row(words![aside("Next scene: "), next]));
    }
    rows
}

fn oracle_rows(reader: Reader) -> Vec<Row> {
    let stage = reader.the::<TableStage>().stage;
    let mut rows = vec![Row {
        text: words![format!("Stage: {}", stage.name()), aside(format!("  {}", stage.meaning()))],
        offers: vec![Call::to("stage").subject("").partial("change the stage")],
        ..Row::default()
    }];
    if reader.rule(Rule::Surge) {
        rows.push(panel::row(words![
            format!("Surge: {}", reader.the::<Surge>().count),
            aside("  each plain yes or no adds 2, and makes a surprise likelier")
        ]));
    }
    rows
}

/// With no `viewpoint`, the game in hand is left out.
pub fn panel(reader: Reader, viewpoint: Option<Viewpoint>) -> Panel {
    let running = reader.running_scene();
    let main_thread = running.and_then(|(_, scene)| scene.setting.thread);
    let mut active = Vec::new();
    let mut ended = Vec::new();
    for (card, thread) in reader.threads() {
        if thread.fate == Fate::Active {
            active.push(active_thread_row(reader, card, main_thread == Some(card.id)));
        } else {
            ended.push(ended_thread_row(reader, card, thread));
        }
    }

    let now = viewpoint.map(|viewpoint| rows_for_now(reader, viewpoint)).unwrap_or_default();
    let agreed = reader.table.under::<Agreement>(()).map(|(_, agreement)| {
        words![aside(format!("{}: ", capitalised(agreement.kind.name()))), &agreement.text]
    });
    let sections = vec![
        panel::section("The oracle, which answers yes-or-no questions", oracle_rows(reader)),
        panel::section("Now", now),
        panel::section("Threads: what the story has yet to answer", active),
        panel::listing("Agreed", agreed),
        answers(reader, LATEST_ANSWERS),
        panel::section("Ended threads", ended),
    ];

    let scene = if running.is_some() {
        fading_out(reader, viewpoint.map_or(SeatId::NOBODY, |viewpoint| viewpoint.seat))
    } else {
        starting_a_scene(reader)
    };
    let offers = vec![
        Call::to("ask").text("").partial("ask the oracle"),
        Call::to("thread").subject("").partial("start a thread"),
        scene,
    ];
    Panel { offers, ..panel::of("threads", "Threads", sections) }
}

/// The newest answers, oldest first.
pub fn answers(reader: Reader, most: usize) -> Section {
    let mut answers = Vec::new();
    for records in reader.layers() {
        let newest = records.all::<Answer>().rev().take(most);
        answers.extend(newest.map(|(number, (), answer)| (records.layer, number, answer)));
    }
    answers.sort_by_key(|(layer, number, answer)| (answer.follows, *layer, *number));

    let older = answers.len().saturating_sub(most);
    let rows = answers.into_iter().skip(older).map(|(layer, _, answer)| answer_row(layer, answer));
    panel::section("Answers", rows.collect())
}

fn answer_row(layer: Layer, answer: &Answer) -> Row {
    let again =
        Call::to("ask").secretly(layer != Layer::Table).text(&answer.question).key("again", "yes");
    Row {
        offers: vec![again.complete("ask afresh: roll the d100")],
        ..panel::row(words![privacy_mark(layer), answer.in_brief()])
    }
}

/// What can be done to the threads as a scene ends: the main one first, and then the newest.
pub fn review_offers(reader: Reader, main: Option<CardId>) -> Vec<Offer> {
    let mut threads = Vec::from_iter(reader.active_threads().map(|(card, _)| card));
    threads.sort_by_key(|card| Reverse((Some(card.id) == main, card.id)));

    let mut offers = Vec::new();
    for thread in threads.into_iter().take(MOST_REVIEWED) {
        let called = thread.name();
        let on_it = |verb: &str| Call::to(verb).subject(called);
        offers.push(on_it("fact").text("").partial(format!("add to {called}")));
        if main == Some(thread.id) {
            offers.push(on_it("resolve").complete(format!("resolve {called}")));
            offers.push(on_it("split").text("").partial("split it"));
        }
    }
    if reader.the::<Vignette>().act().is_some() {
        offers.push(Call::to("act").complete("go to the next act"));
    }
    offers
}

/// Under Tapestry, what a seat can do about the running scene.
fn tapestry_offers(reader: Reader, scene: &Scene, seat: SeatId) -> Vec<Offer> {
    let mut offers = Vec::new();
    if !reader.rule(Rule::Tapestry) || seat == SeatId::NOBODY {
        return offers;
    }
    let own_pcs = reader.pcs_of(seat).count();

    if reader.not_done(scene).contains(&seat) {
        offers.push(Call::to("done").complete("done here"));
    }
    if scene.controller == seat {
        offers.push(Call::to("deadline").subject("").partial("set a deadline"));
        offers.push(Call::to("share").subject("").partial("share an enemy"));
    } else if reader.sidebar_of(seat).is_some() {
        offers.push(Call::to("done").complete("end my sidebar"));
    } else if reader.pcs_of(seat).any(|pc| scene.setting.without.contains(&pc.id)) {
        offers.push(Call::to("in").complete("step in"));
        offers.push(Call::to("sidebar").subject("").partial("open a sidebar"));
    } else {
        offers.push(Call::to("object").text("").partial("object to ending it"));
        if own_pcs > 0 {
            offers.push(complete_if(own_pcs == 1, &Call::to("out"), "step out"));
        }
    }

    offers.push(Call::to("fade").complete("hold back"));
    if own_pcs > 0 {
        offers.push(Call::to("concede").text("").partial("concede"));
    }
    offers
}
