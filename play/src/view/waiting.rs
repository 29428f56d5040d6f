//! What waits for a seat. It follows from the table, so it outlives any tab, reload or restart.

use crate::language::Viewpoint;
use crate::view::{ahead, due, hard_night, offers, rolls, story, targets, twists};
use crate::words::{
    AttemptWords, CardSpan, CardWords, OccurrenceWords, ProblemWords, aside, begun, name,
    privacy_mark, ready, twist_name, words,
};
use garou_protocol::{Line, PcStatus, Pending};
use garou_rules::act::{RollId, Target};
use garou_rules::model::{
    Answer, Attempt, CardId, EventOutcome, Layer, NextScene, Night, Occurrence, Rule,
};
use garou_rules::queries::{CardQueries, DangerQueries, HardNightQueries};
use garou_rules::queries::{
    NightQueries, ProblemQueries, SceneQueries, SeatQueries, ThreadQueries,
};
use garou_rules::table::Reader;
use std::collections::BTreeMap;

/// For each topic, the version of it that a seat has put away.
pub type Settled = BTreeMap<String, u64>;

const MOST_EVENTS: usize = 4;
/// A twist that this many answers have followed has been played, or passed over.
const TWIST_LASTS: usize = 6;

pub fn matter(kind: &str, about: impl std::fmt::Display, version: u64, text: Line) -> Pending {
    Pending {
        id: format!("{kind}{about}@{version}"),
        kind: kind.into(),
        text,
        may_put_away: true,
        ..Pending::default()
    }
}

/// A matter's id, as its topic and its version.
pub fn topic(id: &str) -> Option<(&str, u64)> {
    let (topic, version) = id.rsplit_once('@')?;
    Some((topic, version.parse().ok()?))
}

pub fn of(
    reader: Reader,
    viewpoint: Viewpoint,
    pcs: &[PcStatus],
    settled: &Settled,
) -> Vec<Pending> {
    if reader.the::<Night>().sun_has_risen {
        return Vec::new();
    }
    let stands = |one: &Pending| {
        topic(&one.id).is_none_or(|(topic, version)| settled.get(topic) != Some(&version))
    };
    let mut all = open_rolls(reader, viewpoint, pcs);
    let in_play = targets::encode(&Target::in_play(reader), true);
    all.extend(kept_rolls(reader, viewpoint));
    all.extend(rolls_to_make(reader, viewpoint));
    all.extend(hard_night::matters(reader, viewpoint));
    all.extend(twist(reader, viewpoint));
    all.extend(events(reader, viewpoint).filter(stands).take(MOST_EVENTS));
    all.extend(ending_a_scene(reader, viewpoint));
    all.extend(review(reader, viewpoint));
    all.retain(stands);
    all.sort_by_key(|one| one.kind == "loan");
    for offer in
        all.iter_mut().flat_map(|one| &mut one.offers).filter(|offer| offer.target.is_empty())
    {
        offer.target.clone_from(&in_play);
    }
    all
}

/// A danger that is upon a PC waits for their die, and so does the roll that their route has stopped at.
fn rolls_to_make(reader: Reader, viewpoint: Viewpoint) -> Vec<Pending> {
    let reader = reader.audience_of(Layer::Table);
    let Some(hours) = reader.hours().filter(|_| !reader.is_hard_night()) else { return Vec::new() };
    let describe = |pc: CardId| {
        let awaited = reader.awaited_roll(pc);
        let threat = reader.threats_to(pc).into_iter().next();
        let (time, problem, what) = match (awaited, threat) {
            (Some(roll), _) => (
                roll.time,
                Some(roll.problem),
                words![" comes to ", name(reader.problem_name(roll.problem))],
            ),
            (None, Some(threat)) => (
                threat.event.time,
                threat.problem,
                words![" meets trouble. ", threat.event.titled(reader)],
            ),
            (None, None) => return None,
        };
        let mut offers = rolls::ways_to_meet(reader, pc, problem);
        if let Some(roll) = awaited {
            offers.sort_by_key(|offer| !offer.label.starts_with(&format!("roll {}", roll.die)));
        }
        let about =
            format_args!(":{pc}:{}:{}", hours.minute_index(time), problem.map_or(0, |id| id.0));
        let base =
            matter("peril", about, reader.iteration().0.into(), words![reader.card_span(pc), what]);
        Some(Pending { offers, card: Some(pc.to_string()), ..base })
    };
    let pcs =
        reader.pcs().map(|(pc, _)| pc.id).filter(|pc| rolls::chooses_for(reader, viewpoint, *pc));
    pcs.filter_map(describe).collect()
}

/// Whether this seat says what comes of a PC's roll: the GM, or with none its own player.
fn tells_outcomes(reader: Reader, viewpoint: Viewpoint, pc: CardId) -> bool {
    reader.gm().map_or_else(|| rolls::chooses_for(reader, viewpoint, pc), |gm| gm == viewpoint.seat)
}

/// A roll that its player has kept still waits for its task's outcome.
fn kept_rolls(reader: Reader, viewpoint: Viewpoint) -> Vec<Pending> {
    let describe = |roll: RollId| {
        let usual = rolls::usual_offer(reader, viewpoint.pack, roll)?;
        let other = begun("say otherwise", format!("outcome for={}", reader.card_name(roll.pc)));
        let about = format_args!(":{}:{}:kept", roll.pc, roll.problem.0);
        let base = matter("roll", about, roll.filed.0.into(), roll_in_words(reader, roll)?);
        Some(Pending {
            offers: vec![usual, rolls::aimed_at(reader, roll, other)],
            card: Some(roll.pc.to_string()),
            ..base
        })
    };
    let all = reader.last_faced().into_iter().map(|(pc, last)| RollId::of(pc, last));
    all.filter(|roll| !roll.open && tells_outcomes(reader, viewpoint, roll.pc))
        .filter_map(describe)
        .collect()
}

fn roll_in_words(reader: Reader, roll: RollId) -> Option<Line> {
    let result = reader.get::<Attempt>(roll.problem, roll.filed)?.result();
    Some(words![
        reader.card_span(roll.pc),
        " on ",
        name(reader.problem_name(roll.problem)),
        "  ",
        result
    ])
}

/// An open roll waits for its player and the GM. The newest waits for those who could lend to it too.
fn open_rolls(reader: Reader, viewpoint: Viewpoint, pcs: &[PcStatus]) -> Vec<Pending> {
    let open = reader
        .last_faced()
        .into_iter()
        .filter(|(pc, last)| last.open && !reader.audience_of(Layer::Table).is_dead(*pc));
    let is_gm = reader.gm() == Some(viewpoint.seat);
    let bettered = offers::rolls_to_better(reader);
    let describe = |(age, (pc, last))| {
        let roll = RollId::of(pc, last);
        let attempt = reader.get::<Attempt>(roll.problem, roll.filed)?;
        let called = reader.card_name(pc);
        let card = pc.to_string();
        let is_own = reader.player_of(pc) == Some(viewpoint.seat);
        let is_run = is_own || is_gm;
        let mut holders = Vec::from_iter(
            pcs.iter().filter(|one| !one.dead && (one.mine || (is_gm && one.card == card))),
        );
        holders.retain(|one| {
            bettered.iter().any(|(other, _)| *other == roll)
                && (one.card == card || (age == 0 && offers::may_lend(reader, one)))
        });
        holders.sort_by_key(|one| one.card != card);
        let mut ways = Vec::new();
        for (holder, unspent) in holders
            .iter()
            .flat_map(|one| one.traits.iter().filter(|it| !it.spent).map(move |it| (one, &it.name)))
        {
            let label = match holder.card == card {
                true => format!("reroll the {}: {unspent}", attempt.die),
                false => format!("lend {unspent}: reroll the {}", attempt.die),
            };
            ways.push(offers::reroll(reader, &holder.name, unspent, roll, label));
        }
        if is_run {
            let keep =
                rolls::aimed_at(reader, roll, ready("keep it", format!("keep for={called}")));
            let say = rolls::aimed_at(
                reader,
                roll,
                begun("say what happens", format!("outcome for={called}")),
            );
            let usual = rolls::usual_offer(reader, viewpoint.pack, roll);
            if is_gm {
                ways.splice(..0, usual.into_iter().chain([say, keep]));
            } else {
                ways.extend(usual.filter(|_| reader.gm().is_none()).into_iter().chain([keep, say]));
            }
        }
        let text = roll_in_words(reader, roll)?;
        let about = format_args!(":{pc}:{}", roll.problem.0);
        let base = matter(if is_run { "roll" } else { "loan" }, about, roll.filed.0.into(), text);
        (!ways.is_empty()).then_some(Pending {
            offers: ways,
            card: Some(card),
            may_put_away: !is_own,
            ..base
        })
    };
    open.enumerate().filter_map(describe).collect()
}

/// The newest twist waits for whoever asked, while its scene runs.
fn twist(reader: Reader, Viewpoint { pack, seat, .. }: Viewpoint) -> Option<Pending> {
    let (number, (), answer) = reader
        .table
        .all::<Answer>()
        .rev()
        .take(TWIST_LASTS)
        .find(|(.., answer)| answer.twist.is_some())?;
    let called = answer
        .standing_twist()
        .filter(|_| answer.by == Some(seat) && answer.iteration == reader.iteration())?;
    let is_set_up =
        reader.the::<NextScene>().for_twist.is_some_and(|set_up| set_up.answer == number);
    let has_ended =
        answer.scene.is_some() && answer.scene != reader.running_scene().map(|(scene, _)| scene.id);
    let slot = twists::slot_of(pack, called).filter(|_| !is_set_up && !has_ended)?;
    let mut one = matter(
        "twist",
        "",
        number.into(),
        words![
            "Twist: ",
            name(twist_name(called)),
            ". ",
            crate::words::capitalised(twists::meaning(pack, slot))
        ],
    );
    one.offers = twists::offers(reader.audience_of(Layer::Table), pack, seat, slot);
    one.offers.push(ready("ignore the twist", "ignore"));
    let in_play = Target { answer: Some(number), ..Target::in_play(reader) };
    for offer in &mut one.offers {
        // A scene that is started for a twist's sake is not yet its playing.
        let settles = Some(&*one.id).filter(|_| offer.line != "scene ");
        offer.target = targets::settling(&targets::encode(&in_play, true), settles);
    }
    Some(Pending { details: vec![words![aside(&answer.question)]], ..one })
}

/// For whoever runs the night: what is due this minute, and what has taken victims unseen. Newest first.
fn events<'a>(reader: Reader<'a>, viewpoint: Viewpoint) -> impl Iterator<Item = Pending> + use<'a> {
    let now = reader
        .hours()
        .filter(|_| reader.acts_as_gm(viewpoint.seat) && !reader.is_hard_night())
        .map(|hours| reader.time(hours));
    let events = now.into_iter().flat_map(move |_| reader.course().events.iter().rev());
    let describe = move |event: &Occurrence| {
        let is_due = Some(event.time) == now;
        let is_past = event.tick < reader.now();
        if event.outcome != EventOutcome::Happens
            || event.is_told
            || !(is_due || (is_past && event.has_victims()))
        {
            return None;
        }
        let mut ways = Vec::from_iter(due::reveal_offer(reader, event));
        if is_due {
            let has_been_posed = !is_past && ahead::posings(reader, event).is_empty();
            ways.extend(ahead::posings(reader, event).into_iter().filter(|_| !is_past));
            ways.extend(
                ahead::confrontations(reader, event)
                    .into_iter()
                    .filter(|_| has_been_posed || is_past),
            );
        }
        let when = if is_due { "Due at" } else { "Unseen since" };
        let text = words![
            aside(format!("{when} {} ", event.time)),
            privacy_mark(ahead::own_line(event).layer),
            event.titled(reader),
            event.aftermath(reader, is_past)
        ];
        let about = format_args!(
            ":{}:{}:{}:{is_past}",
            event.id.card,
            i64::from(event.id.layer),
            event.id.number
        );
        let base = matter("due", about, reader.iteration().0.into(), text);
        (!ways.is_empty()).then(|| Pending {
            offers: ways,
            card: Some(event.id.card.to_string()),
            ..base
        })
    };
    events.filter_map(describe)
}

/// Under Tapestry: a deadline waits for everybody, and an objection for its maker and the scene's holder.
fn ending_a_scene(reader: Reader, Viewpoint { seat, .. }: Viewpoint) -> Vec<Pending> {
    let Some(((card, scene), weave)) =
        reader.running_scene().zip(reader.weave()).filter(|_| reader.rule(Rule::Tapestry))
    else {
        return Vec::new();
    };
    let holds = scene.controller == seat;
    let mut all = Vec::new();
    for (objector, why) in
        weave.objections.iter().filter(|(objector, _)| holds || *objector == seat)
    {
        let text = words![
            name(reader.seat_name(*objector)),
            " objects to ending ",
            card.span(),
            ": ",
            why
        ];
        let way = if *objector == seat {
            ready("withdraw it", "done")
        } else {
            begun("set a new deadline", "deadline ")
        };
        all.push(Pending {
            offers: vec![way],
            may_put_away: false,
            ..matter("objection", objector.0, scene.number.into(), text)
        });
    }
    if let Some(until) = weave.deadline.filter(|_| weave.objections.is_empty()) {
        let holder = name(reader.seat_name(scene.controller));
        let mut ways = Vec::new();
        if holds {
            ways.extend(weave.announced.then(|| ready("fade out", "cut")));
        } else {
            ways.extend(reader.not_done(scene).contains(&seat).then(|| ready("done here", "done")));
            ways.push(begun("object", "object "));
        }
        let text = match weave.announced {
            true => words!["The deadline has passed, so ", holder, " may end ", card.span()],
            false => words![holder, " will end ", card.span(), " unless somebody objects"],
        };
        let until_then = Some(until).filter(|_| !weave.announced);
        all.push(Pending {
            offers: ways,
            until: until_then,
            may_put_away: false,
            ..matter("deadline", "", until, text)
        });
    }
    all
}

/// After a fade out its holder goes through the threads, until the next scene starts.
fn review(reader: Reader, Viewpoint { seat, .. }: Viewpoint) -> Option<Pending> {
    let (card, scene) = reader.scenes().rfind(|(_, scene)| !scene.is_sidebar)?;
    if !scene.is_over || scene.controller != seat || scene.iteration != reader.iteration() {
        return None;
    }
    let public = reader.audience_of(Layer::Table);
    public.active_threads().next()?;
    let text = words!["Did ", card.span(), " change, split or end a thread?"];
    let offers = story::review_offers(public, scene.setting.thread);
    Some(Pending { offers, ..matter("review", "", scene.number.into(), text) })
}
