//! Sensible next moves: for the hint row, for a newcomer, and on a card.

use crate::cards::{Card, CardLine, CardRef, Identity, Kind};
use crate::crge::{Agreement, Deal, Thread, overview};
use crate::loop_garou::clock::reset_offers;
use crate::loop_garou::lore::LORE_CARD;
use crate::loop_garou::{Attempt, Band, Iteration, Night, Possibility, Problem};
use crate::seats::Rule;
use crate::table::names::fold;
use crate::table::{Layer, Reader, SeatId};
use crate::verb::{Occasion, help, parse};
use crate::words::{begun, ready};
use garou_protocol::{Offer, PcStatus, Step};

fn death_of(pc: &str) -> Offer {
    begun(format!("{pc} dies"), format!("death {pc}: "))
}

/// The death of the living PC that this seat plays or runs and that was last in danger, and
/// whether that went badly.
fn likeliest_death(see: Reader, pcs: &[PcStatus]) -> Option<(Offer, bool)> {
    let living: Vec<_> = pcs.iter().filter(|pc| pc.playable && !pc.dead).collect();
    let in_danger = see.last_faced().into_iter().find_map(|(card, last)| {
        let pc = living.iter().find(|pc| pc.card == card.to_string())?;
        let attempt = see.attempt_in(last.problem, last.filed);
        Some((death_of(&pc.name), attempt.is_some_and(|attempt| attempt.band <= Band::Bad)))
    });
    let only = living.first().filter(|pc| pc.mine || living.len() == 1);
    in_danger.or(only.map(|pc| (death_of(&pc.name), false)))
}

/// Traits that could better a roll: on the holder's own, and on somebody else's. The second kind is
/// kept apart so that it is never what a hasty Enter takes.
fn rerolls(see: Reader, pcs: &[PcStatus]) -> (Vec<Offer>, Vec<Offer>) {
    let (mut own, mut loans, mut open) = (Vec::new(), Vec::new(), see.last_faced());
    open.retain(|(_, last)| last.open);
    for pc in pcs.iter().filter(|pc| pc.mine) {
        let own_roll = open.iter().find(|(facer, _)| facer.to_string() == pc.card);
        let Some((facer, last)) = own_roll.or(open.first()) else { break };
        let attempt = see.get::<Attempt>(last.problem, last.filed);
        if see.is_dead(*facer) || attempt.is_none_or(|one| one.band >= Band::of(one.die.sides())) {
            continue;
        }
        for (name, line) in pc.traits.iter().filter_map(|one| Some((&one.name, one.line.as_ref()?)))
        {
            match own_roll {
                Some(_) => own.push(ready(format!("reroll: {name}"), line)),
                None => {
                    loans.push(ready(format!("lend {name} to {}", see.card_name(*facer)), line))
                }
            }
        }
    }
    (own, loans)
}

/// The newest problem, until somebody has faced it.
fn just_posed(see: Reader) -> Option<Offer> {
    let (id, (), problem) = see.table.all::<Problem>().next_back()?;
    let line = format!("face {}", problem.name);
    see.attempts(id).is_empty().then(|| begun(&line, &line))
}

pub fn next_moves(see: Reader, occasion: Occasion, pcs: &[PcStatus]) -> Vec<Offer> {
    let (seat, mut offers, mut later) = (occasion.seat, Vec::new(), Vec::new());
    let (night, is_gm) = (see.the::<Night>(), see.gm() == Some(seat));
    if night.sun_has_risen {
        return vec![
            ready("read the epilogue", "recap"),
            ready("save the story", "export notes=no"),
        ];
    }
    if let Some(hours) = &occasion.pack.night {
        if see.night_is_over(hours) && see.acts_as_gm(seat) {
            offers.extend(reset_offers(&night));
        }
        let (own_rerolls, loans) = if is_gm { Default::default() } else { rerolls(see, pcs) };
        offers.extend(own_rerolls);
        let is_open = see.last_faced().iter().any(|(_, last)| last.open);
        offers.extend(
            (is_open && see.acts_as_gm(seat)).then(|| begun("say what happens", "outcome ")),
        );
        match likeliest_death(see, pcs) {
            Some((death, true)) => offers.push(death),
            other => later.extend(other.map(|(death, _)| death)),
        }
        offers.extend(is_gm.then(|| begun("pose a problem", "problem ")));
        if pcs.iter().any(|pc| pc.playable && !pc.dead) {
            offers.extend(just_posed(see).filter(|_| !is_gm));
            offers.push(begun("face a problem", "face "));
        }
        offers.extend(loans);
        offers.extend(see.acts_as_gm(seat).then(|| begun("move the clock", "time ")));
        if is_gm {
            offers.append(&mut later);
            offers.push(begun("record a death", "death "));
        }
    }
    if see.gm().is_none() {
        offers.extend(see.is_ready_made().then(|| begun("investigate", "investigate ")));
        offers.push(begun("ask the oracle", "ask "));
        let is_open = |wolf| see.card(wolf).is_some() && see.get::<Identity>(wolf, ()).is_none();
        let has_mystery = see.table.all::<Deal>().any(|(wolf, ..)| is_open(wolf));
        offers.extend(has_mystery.then(|| begun("suspect somebody", "suspect ")));
        offers.extend(match see.running_scene() {
            Some((_, scene)) if scene.controller == seat => Some(ready("fade out", "cut")),
            Some((_, scene)) => (see.rule(Rule::Tapestry) && see.not_done(scene).contains(&seat))
                .then(|| ready("done here", "done")),
            None => see
                .whose_turn(occasion.present)
                .is_none_or(|next| next == seat)
                .then(|| begun("start a scene", "scene ")),
        });
    }
    offers.extend([begun("add a fact", "fact "), begun("add a person", "npc ")]);
    offers.append(&mut later);
    offers
}

fn step(text: impl Into<String>, offers: impl Into<Vec<Offer>>) -> Option<Step> {
    Some(Step { text: text.into(), offers: offers.into() })
}

/// It follows from the table alone, so it needs no record of who has been told what.
pub fn first_step(see: Reader, occasion: Occasion) -> Option<Step> {
    /// A table with this many cards has found its feet.
    const UNDER_WAY: usize = 24;
    let (seat, pack) = (occasion.seat, occasion.pack);
    let is_gm = see.gm() == Some(seat);
    if see.the::<Night>().sun_has_risen {
        return None;
    }
    match see.pcs().find(|(_, pc)| pc.player == Some(seat)) {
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
            if !is_gm && see.is_dead(card.id) && see.iteration() == Iteration::FIRST =>
        {
            let text = "You are dead, for now. You wake at nightfall, remembering everything, when the night starts over.";
            let is_over = pack.night.as_ref().is_some_and(|hours| see.night_is_over(hours));
            let reset =
                reset_offers(&see.the::<Night>()).filter(|_| is_over && see.acts_as_gm(seat));
            let offers = reset.take(1).chain([begun("plan for next time", "plan ")]);
            return step(text, Vec::from_iter(offers));
        }
        _ => {}
    }
    let has_rolled = see.table.count_named::<Problem>() > 0;
    if is_gm && has_rolled && see.the::<Night>() == Night::default() {
        let text = "The first night usually kills everybody. Record each death, then start the night over: they remember, and try to do better.";
        // The moves themselves say whose death is likeliest, and when the night is over.
        return step(text, []);
    }
    // A pack's starting cards come first, and are nobody's.
    let mut made_in_play =
        see.table.all::<Card>().rev().take_while(|(.., card)| card.by != SeatId::NOBODY);
    let has_begun =
        see.iteration() > Iteration::FIRST || has_rolled || made_in_play.nth(UNDER_WAY).is_some();
    if has_begun || !see.acts_as_gm(seat) || (is_gm && see.screen().is_none()) {
        return None;
    }
    if pack.night.is_none() {
        return match (see.table.all::<Thread>().next(), see.scenes().next()) {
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
        && !see.layers().any(|records| records.named::<Card>(&fold(LORE_CARD)).next().is_some())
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
    if see.audience_of(Layer::Table).cards().filter(|card| card.kind() == Kind::Place).count() < 2 {
        let idea =
            pack.prompts.contains_key("places").then(|| ready("draw an idea", "prompt places"));
        return step(
            "Put two or three places on the table.",
            [begun("add a place", "place ")].into_iter().chain(idea).collect::<Vec<_>>(),
        );
    }
    if is_gm && see.pcs().next().is_none() {
        let text = "Each player now makes a character, a PC. You can make one for somebody who has no laptop or phone.";
        let invite = (seat == SeatId::HOST).then(|| ready("show how to join", "invite"));
        return step(text, Vec::from_iter(invite.into_iter().chain([begun("make a PC", "pc ")])));
    }
    for (card, pc) in see.pcs().filter(|(_, pc)| is_gm || pc.player == Some(seat)) {
        let called = card.name();
        if see.place_of(card.id).is_none() {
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
    if is_gm && see.table.under::<Agreement>(()).next().is_none() {
        let text =
            "When time first loops, the PCs will not know why. Agree how long to play that out.";
        return step(text, [begun("record the agreement", "agree ")]);
    }
    if !is_gm {
        let text = "Move the clock, and the night's events come to pass. \"investigate\" turns up a clue on any card, but only one a night about a suspect. When trouble finds you, face it.";
        let offers = [begun("move the clock", "time "), begun("investigate", "investigate ")];
        return step(text, offers).filter(|_| see.is_ready_made());
    }
    let text = "Begin: move the clock and bring trouble. When the outcome is in doubt, a player faces a problem.";
    step(text, [begun("move the clock", "time ")])
}

/// A card's own actions, among the verbs that are open to the seat.
pub fn on_card(see: Reader, occasion: Occasion, card: CardRef) -> Vec<Offer> {
    let (seat, called) = (occasion.seat, card.name());
    let on = |label: &str, verb: &str| begun(label, format!("{verb} {called}: "));
    let whole = |label: &str, verb: &str| ready(label, format!("{verb} {called}"));
    let is_own =
        see.acts_as_gm(seat) || card.card.by == seat || see.player_of(card.id) == Some(seat);
    let mut offers = vec![
        on("add a fact", "fact"),
        on("add a secret", "secret"),
        on("add a possibility", "possibility"),
    ];
    if see.gm().is_none() && card.card.by == SeatId::NOBODY {
        offers.insert(1, whole("investigate", "investigate"));
    }
    offers.extend((card.layer == Layer::Screen).then(|| whole("reveal", "reveal")));
    if see.under::<CardLine>(card.id).any(|(layer, ..)| layer == Layer::Screen) {
        offers.push(begun("reveal a line", format!("reveal {called} line=")));
    }
    match card.kind() {
        Kind::Thread => offers.extend(
            overview::thread_offers(called)
                .into_iter()
                .filter(|offer| !offer.line.starts_with("fact")),
        ),
        Kind::Place => offers.push(on("lay it out", "map")),
        Kind::Thing => offers.push(on("give", "give")),
        Kind::Pc if !is_own => {}
        Kind::Pc | Kind::Npc | Kind::Wolf | Kind::Family => {
            offers.extend([on("move", "move"), on("death", "death"), on("hurt", "hurt")])
        }
        Kind::Scene | Kind::Lore => {}
    }
    match (card.kind(), see.find::<Identity>(card.id, ()), see.table.get::<Deal>(card.id, ())) {
        (Kind::Pc, ..) if is_own => offers.extend([
            on("traits", "traits"),
            on("event", "event"),
            whole("same as last night", "same"),
        ]),
        (Kind::Wolf, Some((Layer::Table, _)), _) => {}
        (Kind::Wolf, Some(_), _) => offers.push(whole("unmask", "unmask")),
        (Kind::Wolf, None, Some(_)) => {
            offers.extend([on("suspect", "suspect"), whole("unmask", "unmask")])
        }
        (Kind::Wolf, None, None) => {
            offers.extend([on("say who it is", "identity"), on("deal who it is", "deal")])
        }
        _ => {}
    }
    offers.extend(
        see.under::<Possibility>(card.id)
            .next()
            .map(|_| begun("avert", format!("avert {called} line="))),
    );
    offers.extend([
        on("link", "link"),
        on("note", "note"),
        on("correct a line", "edit"),
        begun("strike", format!("strike {called} line=")),
    ]);
    offers.extend(is_own.then(|| on("rename", "rename")));
    let verb_of =
        |offer: &Offer| crate::catalogue::verb(parse::first_word(&offer.line, 0).0, occasion.pack);
    offers.retain(|offer| {
        seat != SeatId::NOBODY
            && verb_of(offer).is_some_and(|verb| help::is_open_to(verb, occasion.pack, see, seat))
    });
    offers
}
