//! Sensible next moves: for the hint row, for a trait, and on a card.

use crate::language::{Field, Needs, Viewpoint, parse};
use crate::view::{ahead, hard_night, rolls, story};
use crate::words::{Call, CardWords, ProblemWords, begun, ready};
use garou_protocol::{Offer, Panel, PcStatus};
use garou_rules::act::RollId;
use garou_rules::model::Pc;
use garou_rules::model::{
    Attempt, Band, CardId, CardLine, Condition, Deal, EventOutcome, Identity, Iteration, Kind,
    Layer, List, Named, Night, Occurrence, Possibility, Problem, Road, Rule, SeatId, Source, Spot,
    Tick,
};
use garou_rules::pack::Pack;
use garou_rules::queries::{
    CardQueries, CardRef, HardNightQueries, NightQueries, ProblemQueries, RoadQueries,
    SceneQueries, SeatQueries, TurnQueries,
};
use garou_rules::table::Reader;
use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

pub fn reset_offers(night: &Night) -> impl Iterator<Item = Offer> + use<> {
    let again = ready("start the night again", "loop");
    let end = ready("end the game", "sunrise");
    let last = ready("start the last night", "loop final");
    match night.is_final {
        true => vec![end, again],
        false if night.iteration == Iteration::FIRST => vec![again, end],
        false => vec![again, last, end],
    }
    .into_iter()
}

fn death_of(pc: &str) -> Offer {
    begun(format!("{pc} dies"), format!("death {pc}: "))
}

/// The death of the living PC that this seat plays or runs and that was last in danger, and
/// whether that went badly.
fn likeliest_death(reader: Reader, pcs: &[PcStatus]) -> Option<(Offer, bool)> {
    let living: Vec<_> = pcs.iter().filter(|pc| pc.playable && !pc.dead).collect();
    let in_danger = reader.last_faced().into_iter().find_map(|(card, last)| {
        let pc = living.iter().find(|pc| pc.card == card.to_string())?;
        let attempt = reader.attempt_in(last.problem, last.filed);
        Some((death_of(&pc.name), attempt.is_some_and(|attempt| attempt.band <= Band::Bad)))
    });
    let only = living.first().filter(|pc| pc.mine || living.len() == 1);
    in_danger.or(only.map(|pc| (death_of(&pc.name), false)))
}

/// The open rolls that a trait could better, newest first.
pub fn rolls_to_better<'a>(reader: Reader<'a>) -> Vec<(RollId, &'a Attempt)> {
    let open =
        reader.last_faced().into_iter().filter(|(pc, last)| last.open && !reader.is_dead(*pc));
    let rolls = open.filter_map(|(pc, last)| {
        Some((RollId::of(pc, last), reader.get::<Attempt>(last.problem, last.filed)?))
    });
    rolls.filter(|(_, attempt)| attempt.band < Band::of(attempt.die.sides())).collect()
}

/// An offer to spend a trait, which lands on this roll or on none.
pub fn reroll(reader: Reader, holder: &str, name: &str, roll: RollId, label: String) -> Offer {
    let line = format!("trait {name} as={holder} for={}", reader.card_name(roll.pc));
    rolls::aimed_at(reader, roll, ready(label, line))
}

pub fn may_lend(reader: Reader, pc: &PcStatus) -> bool {
    CardId::parse(&pc.card).is_some_and(|card| !reader.is_a_newcomer(card))
}

/// Traits that could better a roll: on the holder's own, and on somebody else's. The second kind is
/// kept apart so that it is never what a hasty Enter takes.
fn rerolls(reader: Reader, pcs: &[PcStatus]) -> (Vec<Offer>, Vec<Offer>) {
    let mut own = Vec::new();
    let mut loans = Vec::new();
    let rolls = rolls_to_better(reader);
    for pc in pcs.iter().filter(|pc| pc.mine) {
        let is_own = |roll: &RollId| roll.pc.to_string() == pc.card;
        let open = || rolls.iter().map(|(roll, _)| *roll);
        let die = |roll| {
            rolls
                .iter()
                .find(|(one, _)| *one == roll)
                .map(|(_, attempt)| attempt.die)
                .unwrap_or_default()
        };
        for name in pc.traits.iter().filter(|one| one.line.is_some()).map(|one| &one.name) {
            let offer = |roll, label| reroll(reader, &pc.name, name, roll, label);
            own.extend(
                open()
                    .find(is_own)
                    .map(|roll| offer(roll, format!("reroll {}: {name}", die(roll)))),
            );
            let anothers = open().next().filter(|roll| !is_own(roll) && may_lend(reader, pc));
            loans.extend(anothers.map(|roll| {
                offer(roll, format!("lend {name} to {}'s {}", reader.card_name(roll.pc), die(roll)))
            }));
        }
    }
    (own, loans)
}

/// For the GM, when a lock that has just been met is in doubt.
fn rulings(reader: Reader) -> Vec<Offer> {
    let course = reader.audience_of(Layer::Table).course();
    let doubted = reader.last_faced().into_iter().find_map(|(facer, last)| {
        let met = course.meetings(reader.same_problem(last.problem), Tick::END).next_back()?;
        (met.who == facer && !met.missing.is_empty()).then_some(met)
    });
    let Some(met) = doubted else { return Vec::new() };
    let rule = |label: &str, band: Band| {
        ready(
            format!("in doubt: {label} {}", band.name()),
            format!("outcome band={} for={}", band.name(), reader.card_name(met.who)),
        )
    };
    std::iter::once(rule("let it stand as", met.band))
        .chain((met.band > Band::Bad).then(|| rule("rule it", Band::Bad)))
        .collect()
}

/// After a won roll that no event depends on: the likeliest that it might stop.
fn what_a_win_stops(reader: Reader) -> Vec<Offer> {
    let course = reader.course();
    let newest = reader.last_faced().into_iter().next();
    let Some((id, problem)) = newest
        .map(|(_, last)| reader.same_problem(last.problem))
        .and_then(|id| Some((id, reader.get::<Problem>(id, ())?)))
    else {
        return Vec::new();
    };
    let is_linked = |one: &Occurrence| {
        one.causes
            .conditions()
            .filter_map(Condition::problem)
            .any(|other| reader.same_problem(other) == id)
    };
    let Some(met) = course
        .meetings(id, Tick::END)
        .rfind(|met| met.is_won())
        .filter(|_| !course.events.iter().any(is_linked))
    else {
        return Vec::new();
    };
    let place = problem.at.map(Spot::At).or(course.outermost(met.who, met.tick));
    let is_near = |one: &Occurrence| {
        place.is_some_and(|place| {
            one.at.map(Spot::At) == Some(place) || Spot::At(one.id.card) == place
        }) || problem.against.is_some_and(|card| one.causes.by == Some(card) || one.id.card == card)
    };
    let mut events = Vec::from_iter(course.events.iter().filter(|one| {
        one.tick > met.tick.max(reader.now())
            && one.outcome == EventOutcome::Happens
            && (one.has_victims() || (is_near(one) && one.causes.is_empty()))
    }));
    events.sort_by_key(|one| !is_near(one));
    let offer = |one: &Occurrence| {
        let label = match one.killed.first().or(one.hurt.first()) {
            Some(victim) => format!("this saves {}, {}", reader.card_name(*victim), one.time),
            None => format!("this stops {}, {}", reader.card_name(one.id.card), one.time),
        };
        ahead::stopping(reader, &problem.name, ahead::own_line(one)).complete(label)
    };
    events.into_iter().take(2).map(offer).collect()
}

/// After a good roll against a monster. No band kills by itself, and a monster that is left alive plays on.
fn slain(reader: Reader, pack: &Pack) -> Option<Offer> {
    let (pc, last) = reader.last_faced().into_iter().next()?;
    if rolls::usual_offer(reader, pack, RollId::of(pc, last)).is_some() {
        return None;
    }
    let attempt =
        reader.attempt_in(last.problem, last.filed).filter(|attempt| attempt.band == Band::Good)?;
    let foe = reader.card(reader.get::<Problem>(last.problem, ())?.against?)?;
    let is_fresh = reader.hours().is_some_and(|hours| reader.clock_of(pc, hours) == attempt.time);
    let how = Some(&*attempt.preparation)
        .filter(|how| !how.is_empty())
        .unwrap_or(reader.problem_name(last.problem));
    let line = format!("death {}: {how} by={}", foe.name(), reader.card_name(pc));
    (is_fresh
        && attempt.was_rolled()
        && foe.kind() == Kind::Wolf
        && !reader.course().deaths.contains_key(&foe.id))
    .then(|| ready(format!("{} dies", foe.name()), line))
}

/// The newest problem, until somebody has faced it.
fn just_posed(reader: Reader) -> Option<Offer> {
    let (id, (), problem) =
        reader.table.all::<Problem>().rfind(|(.., problem)| !problem.is_prepared)?;
    let line = format!("face {}", problem.name);
    reader.attempts(id).is_empty().then(|| begun(&line, &line))
}

pub fn next_moves(reader: Reader, viewpoint: Viewpoint, pcs: &[PcStatus]) -> Vec<Offer> {
    let seat = viewpoint.seat;
    let mut offers = Vec::new();
    let mut later = Vec::new();
    let night = reader.the::<Night>();
    let is_gm = reader.gm() == Some(seat);
    if night.sun_has_risen {
        return vec![ready("read the epilogue", "recap"), ready("save the story", "export")];
    }
    if let Some(hours) = &viewpoint.pack.night {
        if reader.night_is_over(hours) && reader.acts_as_gm(seat) {
            offers.extend(reset_offers(&night));
            if reader.time(hours) == hours.dawn {
                offers.extend(ahead::ways_to_keep_back(
                    reader,
                    &Call::to(if night.is_final { "sunrise" } else { "loop" }),
                ));
            }
        }
        let (own_rerolls, loans) = if is_gm { Default::default() } else { rerolls(reader, pcs) };
        offers.extend(own_rerolls);
        if reader.is_hard_night() {
            return [offers, hard_night::moves(reader, viewpoint, hours), loans].concat();
        }
        offers.extend(rulings(reader).into_iter().filter(|_| reader.acts_as_gm(seat)));
        offers.extend(ahead::corrections(reader).take(2));
        let is_open = reader.last_faced().iter().any(|(_, last)| last.open);
        offers.extend(
            (is_open && reader.acts_as_gm(seat)).then(|| begun("say what happens", "outcome ")),
        );
        offers.extend(what_a_win_stops(reader).into_iter().filter(|_| reader.acts_as_gm(seat)));
        offers.extend(slain(reader, viewpoint.pack).filter(|_| reader.acts_as_gm(seat)));
        match likeliest_death(reader, pcs) {
            Some((death, true)) => offers.push(death),
            other => later.extend(other.map(|(death, _)| death)),
        }
        if is_gm {
            offers.extend([begun("an attack", "attack "), begun("pose a problem", "problem ")]);
        }
        if pcs.iter().any(|pc| pc.playable && !pc.dead) {
            offers.extend(just_posed(reader).filter(|_| !is_gm));
            offers.push(begun("face a problem", "face "));
            later.extend(
                (!is_gm && reader.all::<Road>().next().is_some())
                    .then(|| begun("go somewhere", "go ")),
            );
        }
        offers.extend(loans);
        offers.extend(reader.acts_as_gm(seat).then(|| begun("move the clock", "time ")));
        if is_gm {
            offers.append(&mut later);
            offers.push(begun("record a death", "death "));
        }
    }
    if reader.gm().is_none() {
        offers.extend(reader.is_ready_made().then(|| begun("investigate", "investigate ")));
        offers.push(begun("ask the oracle", "ask "));
        let is_open =
            |wolf| reader.card(wolf).is_some() && reader.get::<Identity>(wolf, ()).is_none();
        let has_mystery = reader.table.all::<Deal>().any(|(wolf, ..)| is_open(wolf));
        offers.extend(has_mystery.then(|| begun("suspect somebody", "suspect ")));
        offers.extend(match reader.running_scene() {
            Some((_, scene)) if scene.controller == seat => Some(story::fading_out(reader, seat)),
            Some((_, scene)) => (reader.rule(Rule::Tapestry)
                && reader.not_done(scene).contains(&seat))
            .then(|| ready("done here", "done")),
            None => reader
                .whose_turn(viewpoint.present)
                .is_none_or(|next| next == seat)
                .then(|| begun("start a scene", "scene ")),
        });
    }
    offers.extend([begun("add a fact", "fact "), begun("add a person", "npc ")]);
    offers.append(&mut later);
    offers
}

/// A card's own actions, among the verbs that are open to the seat.
pub fn on_card(reader: Reader, viewpoint: Viewpoint, card: CardRef) -> Vec<Offer> {
    let seat = viewpoint.seat;
    let called = card.name();
    let on = |label: &str, verb: &str| begun(label, format!("{verb} {called}: "));
    let whole = |label: &str, verb: &str| ready(label, format!("{verb} {called}"));
    let is_own =
        reader.acts_as_gm(seat) || card.card.by == seat || reader.player_of(card.id) == Some(seat);
    let mut offers = vec![
        on("add a fact", "fact"),
        on("add a secret", "secret"),
        on("add a possibility", "possibility"),
    ];
    if reader.gm().is_none() && card.card.by == SeatId::NOBODY {
        match reader.is_hard_night() {
            true => offers
                .insert(0, ready("go and investigate", format!("investigate {called} go=yes"))),
            false => offers.insert(1, whole("investigate", "investigate")),
        }
    }
    if card.kind() == Kind::Place {
        offers.insert(
            if reader.gm() == Some(seat) { offers.len() } else { 0 },
            whole("go there", "go"),
        );
    }
    offers.splice(..0, super::unpublished::offer(reader, card));
    offers.extend((card.layer == Layer::Screen).then(|| whole("reveal", "reveal")));
    if reader.under::<CardLine>(card.id).any(|(layer, ..)| layer == Layer::Screen) {
        offers.push(begun("reveal a line", format!("reveal {called} line=")));
    }
    match card.kind() {
        Kind::Thread => offers.extend(
            story::thread_offers(reader, card)
                .into_iter()
                .filter(|offer| !offer.line.starts_with("fact")),
        ),
        Kind::Place => offers.extend([on("lay it out", "map"), on("add a road", "road")]),
        Kind::Thing => offers.push(on("give", "give")),
        Kind::Pc if !is_own => {}
        Kind::Pc | Kind::Npc | Kind::Wolf | Kind::Family => {
            offers.extend([on("move", "move"), on("death", "death"), on("hurt", "hurt")]);
            let may_attack = card.is_among(Kind::ENEMIES) && reader.acts_as_gm(seat);
            offers.extend(may_attack.then(|| on("attack somebody", "attack")));
            let dies =
                reader.course().deaths.get(&card.id).is_some_and(|one| one.source != Source::Start);
            offers.extend(dies.then(|| whole("spare them", "spare")));
        }
        Kind::Scene | Kind::Lore => {}
    }
    match (card.kind(), reader.find::<Identity>(card.id, ()), reader.table.get::<Deal>(card.id, ()))
    {
        (Kind::Pc, ..) if is_own => {
            offers.extend(reader.get::<Pc>(card.id, ()).into_iter().flat_map(|pc| {
                [
                    begun(
                        "traits",
                        format!(
                            "traits {called}: {}{}",
                            pc.traits.join("; "),
                            if pc.traits.len() == 1 && pc.traits[0].contains(',') {
                                ";"
                            } else {
                                ""
                            }
                        ),
                    ),
                    begun("event", format!("event {called}: {}", pc.event)),
                    whole("same as last night", "same"),
                ]
            }))
        }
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
        reader
            .under::<Possibility>(card.id)
            .next()
            .map(|_| begun("avert", format!("avert {called} line="))),
    );
    let events = || reader.under::<Possibility>(card.id);
    offers
        .extend(events().next().map(|_| begun("a won roll stops it", format!("stops : {called}"))));
    offers.extend(
        (card.is_among(Kind::MOVERS) || events().next().is_some()).then(|| whole("why", "why")),
    );
    if reader.get::<List>(card.id, ()).is_some() {
        offers.insert(0, whole("draw from it", "prompt"));
    }
    offers.extend((card.kind() != Kind::Pc || is_own).then(|| on("add a counter", "count")));
    offers.extend([on("link", "link"), on("note", "note")]);
    if reader.under::<CardLine>(card.id).next().is_some() {
        offers.extend([
            on("correct a line", "edit"),
            begun("strike a line", format!("strike {called} line=")),
        ]);
    }
    offers.extend(is_own.then(|| begun("rename", format!("rename {called}: {called}"))));
    offers.extend(is_own.then(|| whole("remove the card", "strike")));
    keep_the_open(reader, viewpoint, &mut offers);
    offers
}

/// Drops the offers whose verb is not open to the seat.
pub fn keep_the_open(reader: Reader, viewpoint: Viewpoint, offers: &mut Vec<Offer>) {
    let seat = viewpoint.seat;
    let verb_of = |offer: &Offer| {
        viewpoint.catalogue.verb(parse::first_word(&offer.line, 0).0, viewpoint.pack)
    };
    offers.retain(|offer| {
        seat != SeatId::NOBODY
            && verb_of(offer).is_some_and(|verb| verb.is_open_to(viewpoint.pack, reader, seat))
    });
}

/// The `go` lines that would take a seat's PC past dawn.
fn walks_too_long(reader: Reader, seat: SeatId) -> HashSet<String> {
    let reader = reader.audience_of(Layer::Table);
    let too_far = |pc: CardRef| {
        let hours = reader.hours()?;
        let left = hours.minutes(reader.clock_of(pc.id, hours), hours.dawn);
        Some(reader.ways().further_than(reader.spot_of(pc.id)?.card(), left))
    };
    let places = reader.pcs_of(seat).filter_map(too_far).flatten();
    places.map(|place| format!("go {}", reader.card_name(place))).collect()
}

/// Keeps a panel from offering what this seat could not do tonight. With several PCs to choose
/// from, an act is offered to be finished.
pub fn suit_to_the_seat(reader: Reader, viewpoint: Viewpoint, panel: &mut Panel) {
    let has_risen = reader.the::<Night>().sun_has_risen;
    let mut verbs = HashMap::new();
    let living = reader
        .pcs_of(viewpoint.seat)
        .filter(|pc| !reader.audience_of(Layer::Table).is_dead(pc.id))
        .count();
    let too_long = LazyCell::new(|| walks_too_long(reader, viewpoint.seat));
    let mut suits = |offer: &mut Offer| {
        if living == 1 && offer.line.starts_with("go ") && too_long.contains(&offer.line) {
            return false;
        }
        let word = parse::first_word(&offer.line, 0).0;
        let verb = *verbs
            .entry(word.to_owned())
            .or_insert_with(|| viewpoint.catalogue.verb(word, viewpoint.pack));
        let Some(verb) =
            verb.filter(|verb| offer.ready && !verb.reads && verb.needs == Needs::Night)
        else {
            return true;
        };
        let needs_a_pc = verb.fields.iter().any(|field| field.name == Field::AS.name)
            && !offer.line.contains(" as=");
        offer.ready = !needs_a_pc || living == 1;
        !has_risen && (!needs_a_pc || living > 0 || reader.acts_as_gm(viewpoint.seat))
    };
    let rows = panel.sections.iter_mut().flat_map(|section| &mut section.rows);
    rows.map(|row| &mut row.offers)
        .chain([&mut panel.offers])
        .for_each(|offers| offers.retain_mut(&mut suits));
}
