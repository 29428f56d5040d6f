//! Sensible next moves: for the hint row, for a trait, and on a card.

use crate::language::{Field, Needs, Viewpoint, parse};
use crate::view::{ahead, hard_night, rolls, story};
use crate::words::{CardWords, ProblemWords, begun, ready};
use garou_protocol::{Offer, Panel, PcStatus};
use garou_rules::act::RollId;
use garou_rules::model::Pc;
use garou_rules::model::{
    Attempt, Band, CardId, CardLine, Condition, Deal, Identity, Iteration, Kind, Layer, List,
    Named, Night, Occurrence, Possibility, Problem, Road, Rule, SeatId, Source, Spot, Tick, Upshot,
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
    let (again, end) = (ready("start the night again", "loop"), ready("end the game", "sunrise"));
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

/// The open rolls that a trait could better, newest first.
pub fn rolls_to_better<'a>(see: Reader<'a>) -> Vec<(RollId, &'a Attempt)> {
    let open = see.last_faced().into_iter().filter(|(pc, last)| last.open && !see.is_dead(*pc));
    let rolls = open.filter_map(|(pc, last)| {
        Some((RollId::of(pc, last), see.get::<Attempt>(last.problem, last.filed)?))
    });
    rolls.filter(|(_, attempt)| attempt.band < Band::of(attempt.die.sides())).collect()
}

/// An offer to spend a trait, which lands on this roll or on none.
pub fn reroll(see: Reader, holder: &str, name: &str, roll: RollId, label: String) -> Offer {
    let line = format!("trait {name} as={holder} for={}", see.card_name(roll.pc));
    rolls::aimed_at(see, roll, ready(label, line))
}

pub fn may_lend(see: Reader, pc: &PcStatus) -> bool {
    CardId::parse(&pc.card).is_some_and(|card| !see.is_a_newcomer(card))
}

/// Traits that could better a roll: on the holder's own, and on somebody else's. The second kind is
/// kept apart so that it is never what a hasty Enter takes.
fn rerolls(see: Reader, pcs: &[PcStatus]) -> (Vec<Offer>, Vec<Offer>) {
    let (mut own, mut loans, rolls) = (Vec::new(), Vec::new(), rolls_to_better(see));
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
            let offer = |roll, label| reroll(see, &pc.name, name, roll, label);
            own.extend(
                open()
                    .find(is_own)
                    .map(|roll| offer(roll, format!("reroll {}: {name}", die(roll)))),
            );
            let anothers = open().next().filter(|roll| !is_own(roll) && may_lend(see, pc));
            loans.extend(anothers.map(|roll| {
                offer(roll, format!("lend {name} to {}'s {}", see.card_name(roll.pc), die(roll)))
            }));
        }
    }
    (own, loans)
}

/// For the GM, when a lock that has just been met is in doubt.
fn rulings(see: Reader) -> Vec<Offer> {
    let course = see.audience_of(Layer::Table).course();
    let doubted = see.last_faced().into_iter().find_map(|(facer, last)| {
        let met = course.meetings(see.same_problem(last.problem), Tick::END).next_back()?;
        (met.who == facer && !met.missing.is_empty()).then_some(met)
    });
    let Some(met) = doubted else { return Vec::new() };
    let rule = |label: &str, band: Band| {
        ready(
            format!("in doubt: {label} {}", band.name()),
            format!("outcome band={} for={}", band.name(), see.card_name(met.who)),
        )
    };
    std::iter::once(rule("let it stand as", met.band))
        .chain((met.band > Band::Bad).then(|| rule("rule it", Band::Bad)))
        .collect()
}

/// After a won roll that no event depends on: the likeliest that it might stop.
fn what_a_win_stops(see: Reader) -> Vec<Offer> {
    let (course, newest) = (see.course(), see.last_faced().into_iter().next());
    let Some((id, problem)) = newest
        .map(|(_, last)| see.same_problem(last.problem))
        .and_then(|id| Some((id, see.get::<Problem>(id, ())?)))
    else {
        return Vec::new();
    };
    let is_linked = |one: &Occurrence| {
        one.causes
            .conditions()
            .filter_map(Condition::problem)
            .any(|other| see.same_problem(other) == id)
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
        one.tick > met.tick.max(see.now())
            && one.upshot == Upshot::Happens
            && (one.has_victims() || (is_near(one) && one.causes.is_empty()))
    }));
    events.sort_by_key(|one| !is_near(one));
    let offer = |one: &Occurrence| {
        ready(
            match one.killed.first().or(one.hurt.first()) {
                Some(victim) => format!("this saves {}, {}", see.card_name(*victim), one.time),
                None => format!("this stops {}, {}", see.card_name(one.id.card), one.time),
            },
            ahead::stopping(see, &problem.name, ahead::own_line(one)),
        )
    };
    events.into_iter().take(2).map(offer).collect()
}

/// After a good roll against a monster. No band kills by itself, and a monster that is left alive plays on.
fn slain(see: Reader, pack: &Pack) -> Option<Offer> {
    let (pc, last) = see.last_faced().into_iter().next()?;
    if rolls::usual_offer(see, pack, RollId::of(pc, last)).is_some() {
        return None;
    }
    let attempt =
        see.attempt_in(last.problem, last.filed).filter(|attempt| attempt.band == Band::Good)?;
    let foe = see.card(see.get::<Problem>(last.problem, ())?.against?)?;
    let is_fresh = see.hours().is_some_and(|hours| see.clock_of(pc, hours) == attempt.time);
    let how = Some(&*attempt.preparation)
        .filter(|how| !how.is_empty())
        .unwrap_or(see.problem_name(last.problem));
    let line = format!("death {}: {how} by={}", foe.name(), see.card_name(pc));
    (is_fresh
        && attempt.was_rolled()
        && foe.kind() == Kind::Wolf
        && !see.course().deaths.contains_key(&foe.id))
    .then(|| ready(format!("{} dies", foe.name()), line))
}

/// The newest problem, until somebody has faced it.
fn just_posed(see: Reader) -> Option<Offer> {
    let (id, (), problem) =
        see.table.all::<Problem>().rfind(|(.., problem)| !problem.is_prepared)?;
    let line = format!("face {}", problem.name);
    see.attempts(id).is_empty().then(|| begun(&line, &line))
}

pub fn next_moves(see: Reader, viewpoint: Viewpoint, pcs: &[PcStatus]) -> Vec<Offer> {
    let (seat, mut offers, mut later) = (viewpoint.seat, Vec::new(), Vec::new());
    let (night, is_gm) = (see.the::<Night>(), see.gm() == Some(seat));
    if night.sun_has_risen {
        return vec![ready("read the epilogue", "recap"), ready("save the story", "export")];
    }
    if let Some(hours) = &viewpoint.pack.night {
        if see.night_is_over(hours) && see.acts_as_gm(seat) {
            offers.extend(reset_offers(&night));
            if see.time(hours) == hours.dawn {
                offers.extend(ahead::ways_to_keep_back(
                    see,
                    if night.is_final { "sunrise" } else { "loop" },
                ));
            }
        }
        let (own_rerolls, loans) = if is_gm { Default::default() } else { rerolls(see, pcs) };
        offers.extend(own_rerolls);
        if see.is_hard_night() {
            return [offers, hard_night::moves(see, viewpoint, hours), loans].concat();
        }
        offers.extend(rulings(see).into_iter().filter(|_| see.acts_as_gm(seat)));
        offers.extend(ahead::corrections(see).take(2));
        let is_open = see.last_faced().iter().any(|(_, last)| last.open);
        offers.extend(
            (is_open && see.acts_as_gm(seat)).then(|| begun("say what happens", "outcome ")),
        );
        offers.extend(what_a_win_stops(see).into_iter().filter(|_| see.acts_as_gm(seat)));
        offers.extend(slain(see, viewpoint.pack).filter(|_| see.acts_as_gm(seat)));
        match likeliest_death(see, pcs) {
            Some((death, true)) => offers.push(death),
            other => later.extend(other.map(|(death, _)| death)),
        }
        if is_gm {
            offers.extend([begun("an attack", "attack "), begun("pose a problem", "problem ")]);
        }
        if pcs.iter().any(|pc| pc.playable && !pc.dead) {
            offers.extend(just_posed(see).filter(|_| !is_gm));
            offers.push(begun("face a problem", "face "));
            later.extend(
                (!is_gm && see.all::<Road>().next().is_some())
                    .then(|| begun("go somewhere", "go ")),
            );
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
            Some((_, scene)) if scene.controller == seat => Some(story::fading_out(see, seat)),
            Some((_, scene)) => (see.rule(Rule::Tapestry) && see.not_done(scene).contains(&seat))
                .then(|| ready("done here", "done")),
            None => see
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
pub fn on_card(see: Reader, viewpoint: Viewpoint, card: CardRef) -> Vec<Offer> {
    let (seat, called) = (viewpoint.seat, card.name());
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
        match see.is_hard_night() {
            true => offers
                .insert(0, ready("go and investigate", format!("investigate {called} go=yes"))),
            false => offers.insert(1, whole("investigate", "investigate")),
        }
    }
    if card.kind() == Kind::Place {
        offers
            .insert(if see.gm() == Some(seat) { offers.len() } else { 0 }, whole("go there", "go"));
    }
    offers.splice(..0, super::unpublished::offer(see, card));
    offers.extend((card.layer == Layer::Screen).then(|| whole("reveal", "reveal")));
    if see.under::<CardLine>(card.id).any(|(layer, ..)| layer == Layer::Screen) {
        offers.push(begun("reveal a line", format!("reveal {called} line=")));
    }
    match card.kind() {
        Kind::Thread => offers.extend(
            story::thread_offers(see, card)
                .into_iter()
                .filter(|offer| !offer.line.starts_with("fact")),
        ),
        Kind::Place => offers.extend([on("lay it out", "map"), on("add a road", "road")]),
        Kind::Thing => offers.push(on("give", "give")),
        Kind::Pc if !is_own => {}
        Kind::Pc | Kind::Npc | Kind::Wolf | Kind::Family => {
            offers.extend([on("move", "move"), on("death", "death"), on("hurt", "hurt")]);
            let may_attack = card.is_among(Kind::ENEMIES) && see.acts_as_gm(seat);
            offers.extend(may_attack.then(|| on("attack somebody", "attack")));
            let dies =
                see.course().deaths.get(&card.id).is_some_and(|one| one.source != Source::Start);
            offers.extend(dies.then(|| whole("spare them", "spare")));
        }
        Kind::Scene | Kind::Lore => {}
    }
    match (card.kind(), see.find::<Identity>(card.id, ()), see.table.get::<Deal>(card.id, ())) {
        (Kind::Pc, ..) if is_own => {
            offers.extend(see.get::<Pc>(card.id, ()).into_iter().flat_map(|pc| {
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
        see.under::<Possibility>(card.id)
            .next()
            .map(|_| begun("avert", format!("avert {called} line="))),
    );
    let events = || see.under::<Possibility>(card.id);
    offers
        .extend(events().next().map(|_| begun("a won roll stops it", format!("stops : {called}"))));
    offers.extend(
        (card.is_among(Kind::MOVERS) || events().next().is_some()).then(|| whole("why", "why")),
    );
    if see.get::<List>(card.id, ()).is_some() {
        offers.insert(0, whole("draw from it", "prompt"));
    }
    offers.extend((card.kind() != Kind::Pc || is_own).then(|| on("add a counter", "count")));
    offers.extend([on("link", "link"), on("note", "note")]);
    if see.under::<CardLine>(card.id).next().is_some() {
        offers.extend([
            on("correct a line", "edit"),
            begun("strike a line", format!("strike {called} line=")),
        ]);
    }
    offers.extend(is_own.then(|| begun("rename", format!("rename {called}: {called}"))));
    offers.extend(is_own.then(|| whole("remove the card", "strike")));
    keep_the_open(see, viewpoint, &mut offers);
    offers
}

/// Drops the offers whose verb is not open to the seat.
pub fn keep_the_open(see: Reader, viewpoint: Viewpoint, offers: &mut Vec<Offer>) {
    let seat = viewpoint.seat;
    let verb_of = |offer: &Offer| {
        viewpoint.catalogue.verb(parse::first_word(&offer.line, 0).0, viewpoint.pack)
    };
    offers.retain(|offer| {
        seat != SeatId::NOBODY
            && verb_of(offer).is_some_and(|verb| verb.is_open_to(viewpoint.pack, see, seat))
    });
}

/// The `go` lines that would take a seat's PC past dawn.
fn walks_too_long(see: Reader, seat: SeatId) -> HashSet<String> {
    let see = see.audience_of(Layer::Table);
    let too_far = |pc: CardRef| {
        let hours = see.hours()?;
        let left = hours.minutes(see.clock_of(pc.id, hours), hours.dawn);
        Some(see.ways().further_than(see.spot_of(pc.id)?.card(), left))
    };
    let places = see.pcs_of(seat).filter_map(too_far).flatten();
    places.map(|place| format!("go {}", see.card_name(place))).collect()
}

/// Keeps a panel from offering what this seat could not do tonight. With several PCs to choose
/// from, an act is offered to be finished.
pub fn suit_to_the_seat(see: Reader, viewpoint: Viewpoint, panel: &mut Panel) {
    let (has_risen, mut verbs) = (see.the::<Night>().sun_has_risen, HashMap::new());
    let living = see
        .pcs_of(viewpoint.seat)
        .filter(|pc| !see.audience_of(Layer::Table).is_dead(pc.id))
        .count();
    let too_long = LazyCell::new(|| walks_too_long(see, viewpoint.seat));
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
        !has_risen && (!needs_a_pc || living > 0 || see.acts_as_gm(viewpoint.seat))
    };
    let rows = panel.sections.iter_mut().flat_map(|section| &mut section.rows);
    rows.map(|row| &mut row.offers)
        .chain([&mut panel.offers])
        .for_each(|offers| offers.retain_mut(&mut suits));
}
