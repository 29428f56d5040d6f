//! Where the story stands: the scene, the threads, the answers, and whose move it is.

use super::panel::listing;
use crate::language::Viewpoint;
use crate::view::panel;
use crate::words::{
    AnswerWords, CardSpan, CardWords, NextSceneWords, SettingWords, StageWords, after_colon, aside,
    begun, capitalised, listed, privacy_mark, ready, span_of, thread_line, words,
};
use garou_protocol::{Line, Offer, Panel, Row, Section};
use garou_rules::model::CardId;
use garou_rules::model::{
    Agreement, Answer, CardLine, Fate, Layer, Named, NextScene, Rule, Scene, SeatId, Surge,
    TableStage, Thread, Vignette,
};
use garou_rules::queries::CardQueries;
use garou_rules::queries::{CardRef, SceneQueries, SeatQueries, ThreadQueries, TurnQueries};
use garou_rules::table::Reader;

/// Whose move it is, in a few words.
pub fn whose_move(reader: Reader, present: &[SeatId]) -> Option<String> {
    let Some((_, scene)) = reader.running_scene() else {
        return reader.whose_turn(present).map(|seat| reader.seat_name(seat).to_owned());
    };
    let mut waiting = reader.not_done(scene);
    waiting.retain(|seat| *seat != scene.controller);
    let holder = reader.seat_name(scene.controller);
    Some(match reader.rule(Rule::Tapestry) && !waiting.is_empty() {
        true => format!("{holder}, waiting for {}", reader.seat_names(waiting)),
        false => holder.to_owned(),
    })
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

fn weave_lines(reader: Reader, now: u64) -> Vec<Line> {
    let Some(weave) = reader.weave() else { return Vec::new() };
    let mut lines: Vec<Line> = weave
        .shares
        .iter()
        .map(|(enemy, seat)| {
            words![reader.card_span(*enemy), " is played by ", reader.seat_name(*seat)]
        })
        .collect();
    lines.extend(weave.faded.map(|seat| words![reader.seat_name(seat), " has faded"]));
    lines.extend(
        weave
            .objections
            .iter()
            .map(|(seat, why)| words![reader.seat_name(*seat), " objects: ", why]),
    );
    lines.extend(weave.deadline.map(|deadline| match deadline.saturating_sub(now) {
        0 => words!["The deadline has passed"],
        left => words!["The deadline is ", span_of(left), " away"],
    }));
    lines
}

/// Only its holder or the GM can simply end a scene, and under Tapestry only by consent.
pub fn fading_out(reader: Reader, seat: SeatId) -> Offer {
    let may = reader.running_scene().is_some_and(|(_, scene)| match reader.rule(Rule::Tapestry) {
        true => scene.controller == seat && reader.not_done(scene).is_empty(),
        false => scene.controller == seat || reader.acts_as_gm(seat),
    });
    Offer { ready: may, ..ready("fade out", "cut") }
}

pub fn thread_offers(reader: Reader, card: CardRef) -> Vec<Offer> {
    let called = card.name();
    if !reader.active_threads().any(|(active, _)| active == card) {
        return vec![begun("add a fact", format!("fact {called}: "))];
    }
    vec![
        begun("start a scene on it", format!("scene {called} thread={called}")),
        begun("add a fact", format!("fact {called}: ")),
        begun("set its stage", format!("stage thread={called}")),
        begun("resolve", format!("resolve {called}: ")),
        begun("split", format!("split {called}: ")),
        begun("fold into another", format!("fold {called}: ")),
        Offer {
            ready: card.layer == Layer::Table,
            ..ready("let it fray", format!("fray {called}"))
        },
    ]
}

fn thread_row(reader: Reader, card: CardRef, thread: &Thread, is_main: bool) -> Row {
    let id = Some(card.id.to_string());
    if thread.fate != Fate::Active {
        let heirs = listed(thread.into.iter().map(|heir| reader.card_name(*heir)), "and");
        let fate = format!(
            "  {}{}",
            thread.fate.name(),
            if heirs.is_empty() { heirs } else { format!(" into {heirs}") }
        );
        return Row {
            text: words![card.span(), aside(fate), after_colon(&thread.how)],
            card: id,
            ..Row::default()
        };
    }
    let facts = reader.table.under::<CardLine>(card.id).map(|(_, line)| words![&line.text]);
    Row {
        text: thread_line(reader, card, is_main),
        details: facts.collect(),
        card: id,
        offers: thread_offers(reader, card),
        depth: 0,
    }
}

/// The game in hand.
fn now(reader: Reader, viewpoint: Viewpoint) -> Vec<Row> {
    let running = reader.running_scene();
    let vignette = reader.the::<Vignette>();
    let turn = whose_move(reader, viewpoint.present).map(|who| panel::row(words!["Turn: ", who]));
    let mut now = Vec::from_iter(turn);
    now.extend(vignette.act().map(|act| {
        panel::row(words![format!("Chapter {}, {act}: ", vignette.chapter), &vignette.theme])
    }));
    if let Some((card, scene)) = running {
        let mut offers = weaving(reader, scene, viewpoint.seat);
        offers.extend([
            fading_out(reader, viewpoint.seat),
            begun("mark it", "mark "),
            begun("change it", "scene thread="),
        ]);
        let mut row = Row { offers, ..scene_row(reader, card, scene) };
        row.details.extend(weave_lines(reader, viewpoint.now));
        now.push(row);
    }
    now.extend(reader.open_sidebars().map(|(card, scene)| scene_row(reader, card, scene)));
    now.extend(
        reader
            .the::<NextScene>()
            .worded(reader)
            .map(|next| panel::row(words![aside("Next scene: "), next])),
    );
    now
}

/// With no `viewpoint`, the game in hand is left out.
pub fn panel(reader: Reader, viewpoint: Option<Viewpoint>) -> Panel {
    const LATEST_ANSWERS: usize = 12;
    let running = reader.running_scene();
    let stage = reader.the::<TableStage>().stage;
    let surge = reader.the::<Surge>().count;
    let mut oracle = vec![Row {
        text: words![format!("Stage: {}", stage.name()), aside(format!("  {}", stage.meaning()))],
        offers: vec![begun("change the stage", "stage ")],
        ..Row::default()
    }];
    let pushes = aside("  each plain yes or no adds 2, and makes a surprise likelier");
    oracle.extend(
        reader.rule(Rule::Surge).then(|| panel::row(words![format!("Surge: {surge}"), pushes])),
    );
    let now = viewpoint.map(|viewpoint| now(reader, viewpoint)).unwrap_or_default();
    let main = running.and_then(|(_, scene)| scene.setting.thread);
    let (active, ended): (Vec<_>, Vec<_>) =
        reader.threads().partition(|(_, thread)| thread.fate == Fate::Active);
    let rows = |threads: Vec<(CardRef, &Thread)>| {
        threads
            .into_iter()
            .map(|(card, thread)| thread_row(reader, card, thread, main == Some(card.id)))
            .collect()
    };
    let agreed = reader
        .table
        .under::<Agreement>(())
        .map(|(_, one)| words![aside(format!("{}: ", capitalised(one.kind.name()))), &one.text]);
    let sections = vec![
        panel::section("The oracle, which answers yes-or-no questions", oracle),
        panel::section("Now", now),
        panel::section("Threads: what the story has yet to answer", rows(active)),
        listing("Agreed", agreed),
        answers(reader, LATEST_ANSWERS),
        panel::section("Ended threads", rows(ended)),
    ];
    let scene = if running.is_some() {
        fading_out(reader, viewpoint.map_or(SeatId::NOBODY, |viewpoint| viewpoint.seat))
    } else {
        begun("start a scene", "scene ")
    };
    let offers = vec![begun("ask the oracle", "ask "), begun("start a thread", "thread "), scene];
    Panel { offers, ..panel::of("threads", "Threads", sections) }
}

/// The newest answers, oldest first.
pub fn answers(reader: Reader, most: usize) -> Section {
    let newest = reader.layers().flat_map(|records| {
        records
            .all::<Answer>()
            .rev()
            .take(most)
            .map(|(number, (), answer)| (records.layer, number, answer))
    });
    let mut all: Vec<_> = newest.collect();
    all.sort_by_key(|(layer, number, answer)| (answer.follows, *layer, *number));
    let row = |(layer, _, answer): &(Layer, u32, &Answer)| {
        let secret = if *layer == Layer::Table { "" } else { "secret " };
        let afresh = ready(
            "ask afresh: roll the d100",
            format!("{secret}ask {} again=yes", answer.question),
        );
        Row {
            text: words![privacy_mark(*layer), answer.in_brief()],
            offers: vec![afresh],
            ..Row::default()
        }
    };
    panel::section("Answers", all[all.len().saturating_sub(most)..].iter().map(row).collect())
}

/// What can be done to the threads as a scene ends: the main one first, and then the newest.
pub fn review_offers(reader: Reader, main: Option<CardId>) -> Vec<Offer> {
    const MOST_THREADS: usize = 8;
    let mut threads = Vec::from_iter(reader.active_threads().map(|(card, _)| card));
    let mut offers = Vec::new();
    threads.sort_by_key(|card| std::cmp::Reverse((Some(card.id) == main, card.id)));
    for thread in threads.into_iter().take(MOST_THREADS) {
        let called = thread.name();
        offers.push(begun(format!("add to {called}"), format!("fact {called}: ")));
        if main == Some(thread.id) {
            offers.push(ready(format!("resolve {called}"), format!("resolve {called}")));
            offers.push(begun("split it", format!("split {called}: ")));
        }
    }
    offers.extend(reader.the::<Vignette>().act().map(|_| ready("go to the next act", "act")));
    offers
}

/// Under Tapestry, what a seat can do about the running scene.
fn weaving(reader: Reader, scene: &Scene, seat: SeatId) -> Vec<Offer> {
    let mut offers = Vec::new();
    let has_a_pc = reader.pcs_of(seat).next().is_some();
    if !reader.rule(Rule::Tapestry) || seat == SeatId::NOBODY {
        return offers;
    }
    offers.extend(reader.not_done(scene).contains(&seat).then(|| ready("done here", "done")));
    if scene.controller == seat {
        offers.extend([begun("set a deadline", "deadline "), begun("share an enemy", "share ")]);
    } else if reader.sidebar_of(seat).is_some() {
        offers.push(ready("end my sidebar", "done"));
    } else if reader.pcs_of(seat).any(|pc| scene.setting.without.contains(&pc.id)) {
        offers.extend([ready("step in", "in"), begun("open a sidebar", "sidebar ")]);
    } else {
        offers.push(begun("object to ending it", "object "));
        offers.extend(has_a_pc.then(|| Offer {
            ready: reader.pcs_of(seat).count() == 1,
            ..ready("step out", "out")
        }));
    }
    offers.extend(
        [ready("hold back", "fade")]
            .into_iter()
            .chain(has_a_pc.then(|| begun("concede", "concede "))),
    );
    offers
}
