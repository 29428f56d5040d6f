//! A newcomer's first steps.

use crate::language::Viewpoint;
use crate::view::offers::reset_offers;
use crate::words::{PackWords, begun, ready};
use garou_protocol::{Offer, Step};
use garou_rules::model::{
    Agreement, Card, Ground, Iteration, Kind, Layer, Night, Problem, SeatId, Thread,
};
use garou_rules::names::fold;
use garou_rules::queries::{
    CardQueries, HardNightQueries, LORE_CARD, NightQueries, SceneQueries, SeatQueries,
};
use garou_rules::table::Reader;

fn step(text: impl Into<String>, offers: impl Into<Vec<Offer>>) -> Option<Step> {
    Some(Step { text: text.into(), offers: offers.into() })
}

/// It follows from the table alone, so it needs no record of who has been told what.
pub fn first_step(reader: Reader, viewpoint: Viewpoint) -> Option<Step> {
    /// A table with this many cards has found its feet.
    const UNDER_WAY: usize = 24;
    let seat = viewpoint.seat;
    let pack = viewpoint.pack;
    let is_gm = reader.gm() == Some(seat);
    if reader.the::<Night>().sun_has_risen {
        return None;
    }
    match reader.pcs().find(|(_, pc)| pc.player == Some(seat)) {
        None if !is_gm => {
            return step(
                "Make your character: a name, and a few traits such as a job, a relative and a hobby.",
                [begun("make your PC", "pc ")],
            );
        }
        Some((card, pc)) if pc.traits.is_empty() && pack.traits > 0 => {
            let text = format!(
                "Give {} {} traits. Each earns one reroll a night, so choose what will come up.",
                card.name(),
                pack.traits
            );
            return step(text, [begun("choose traits", format!("traits {}: ", card.name()))]);
        }
        Some((card, _))
            if !is_gm && reader.is_dead(card.id) && reader.iteration() == Iteration::FIRST =>
        {
            let text = "You are dead, for now. You wake at nightfall, remembering everything, when the night starts over.";
            let is_over = pack.night.as_ref().is_some_and(|hours| reader.night_is_over(hours));
            let reset =
                reset_offers(&reader.the::<Night>()).filter(|_| is_over && reader.acts_as_gm(seat));
            let offers = reset.take(1).chain([begun("plan for next time", "plan ")]);
            return step(text, Vec::from_iter(offers));
        }
        _ => {}
    }
    let is_untouched =
        pack.night.as_ref().is_some_and(|hours| reader.time(hours) == hours.nightfall)
            && reader.iteration() == Iteration::FIRST;
    if reader.is_hard_night() {
        let text = "Walk the town. Question people and search places for clues, and be there when somebody dies, to learn how to stop it. The first night is for looking.";
        return step(text, []).filter(|_| is_untouched);
    }
    let has_rolled = reader.table.all::<Problem>().any(|(.., problem)| !problem.is_prepared);
    if is_gm && has_rolled && reader.the::<Night>() == Night::default() {
        let text = "The first night usually kills everybody. Say what happens, and it happens every night. Then start over: they remember, and try to do better.";
        // The moves themselves say whose death is likeliest, and when the night is over.
        return step(text, []);
    }
    // A pack's starting cards come first, and are nobody's.
    let mut made_in_play =
        reader.table.all::<Card>().rev().take_while(|(.., card)| card.by != SeatId::NOBODY);
    let has_begun = reader.iteration() > Iteration::FIRST
        || has_rolled
        || made_in_play.nth(UNDER_WAY).is_some();
    if has_begun || !reader.acts_as_gm(seat) || (is_gm && reader.screen().is_none()) {
        return None;
    }
    if pack.night.is_none() {
        return match (reader.table.all::<Thread>().next(), reader.scenes().next()) {
            (None, _) => step(
                "Name a thread: a question that you want the story to answer.",
                [begun("start a thread", "thread ")],
            ),
            (_, None) => step(
                "Set the first scene, then ask the oracle yes-or-no questions.",
                [begun("start a scene", "scene ")],
            ),
            _ => None,
        };
    }
    if is_gm
        && !reader.layers().any(|records| records.named::<Card>(&fold(LORE_CARD)).next().is_some())
    {
        let ways = [
            ready("the standard model", "lore standard"),
            ready("play it straight", "lore straight"),
            ready("confound them", "lore confound"),
        ];
        return step(
            pack.reword(
                "Choose what your {monsters} are like. The standard model suits a first game.",
            ),
            ways,
        );
    }
    if reader.audience_of(Layer::Table).cards().filter(|card| card.kind() == Kind::Place).count()
        < 2
    {
        let idea =
            pack.prompts.contains_key("places").then(|| ready("draw an idea", "prompt places"));
        return step(
            "Put two or three places on the table.",
            [begun("add a place", "place ")].into_iter().chain(idea).collect::<Vec<_>>(),
        );
    }
    if is_gm && reader.pcs().next().is_none() {
        let text = "Each player now makes a character, a PC. You can make one for somebody who has no laptop or phone.";
        let invite = (seat == SeatId::HOST).then(|| ready("show how to join", "invite"));
        return step(text, Vec::from_iter(invite.into_iter().chain([begun("make a PC", "pc ")])));
    }
    for (card, pc) in reader.pcs().filter(|(_, pc)| is_gm || pc.player == Some(seat)) {
        let called = card.name();
        if reader.place_of(card.id).is_none() {
            let text = format!(
                "Where is {called} at nightfall? If safe at home, what is different tonight?"
            );
            return step(text, [begun("say where", format!("move {called}: "))]);
        }
        if pc.event.is_empty() {
            let text = format!(
                "What small, unmistakable thing does {called} notice at nightfall? It will open every loop."
            );
            return step(text, [begun("name it", format!("event {called}: "))]);
        }
    }
    if is_gm && reader.table.under::<Agreement>(()).next().is_none() {
        let text =
            "When time first loops, the PCs will not know why. Agree how long to play that out.";
        return step(text, [begun("record the agreement", "agree ")]);
    }
    if !is_gm {
        let text = "Move the clock, and the night's events come to pass. Investigate any card to turn up a clue, but only one a night about a suspect. When trouble finds you, face it.";
        let hard = reader.the::<Ground>().start.map(|_| {
            ready("or play the hard night, in which the town fights back", "rule hard-night on")
        });
        let offers = Vec::from_iter(
            [begun("move the clock", "time "), begun("investigate", "investigate ")]
                .into_iter()
                .chain(hard.filter(|_| is_untouched)),
        );
        return step(text, offers).filter(|_| reader.is_ready_made());
    }
    let text = "Begin: move the clock, and say what happens, such as who attacks whom, and where. Whoever is there gets the roll.";
    step(text, [begun("move the clock", "time "), begun("an attack", "attack ")])
}
