//! What waits for a seat. It follows from the table, so it outlives any tab, reload or restart.

use crate::language::Viewpoint;
use crate::view::pending::{self, Settled, is_settled};
use crate::view::{ahead, clues, due, hard_night, story, targets, twists, waiting_rolls};
use garou_protocol::{PcStatus, Pending};
use garou_rules::act::Target;
use garou_rules::limits;
use garou_rules::model::{
    Answer, EventOutcome, Layer, NextScene, Night, Occurrence, Rule, SeatId, Time,
};
use garou_rules::queries::{
    HardNightQueries, NightQueries, SceneQueries, SeatQueries, ThreadQueries,
};
use garou_rules::table::Reader;
use garou_wording::words::{
    Call, CardSpan, OccurrenceWords, aside, capitalised, name, privacy_mark, twist_name, words,
};

const MOST_EVENTS: usize = 4;
/// A twist that this many of its asker's answers have followed has been played, or passed over.
const TWIST_LASTS: usize = 6;

/// The most pressing first.
pub fn of(
    reader: Reader,
    viewpoint: Viewpoint,
    pcs: &[PcStatus],
    settled: &Settled,
) -> Vec<Pending> {
    if reader.the::<Night>().sun_has_risen {
        return Vec::new();
    }
    let still_waits = |pending: &Pending| !is_settled(pending, settled);
    let mut waiting = waiting_rolls::open(reader, viewpoint, pcs);
    waiting.extend(waiting_rolls::kept(reader, viewpoint));
    waiting.extend(waiting_rolls::to_make(reader, viewpoint));
    waiting.extend(hard_night::waiting_for(reader, viewpoint));
    waiting.extend(clues::owed(reader, viewpoint));
    waiting.extend(twist(reader, viewpoint));
    if let Some(now) = clock_that_the_seat_runs(reader, viewpoint.seat) {
        let newest_first = reader.course().events.iter().rev();
        let events = newest_first.filter_map(|event| due_or_unseen(reader, event, now));
        waiting.extend(events.filter(still_waits).take(MOST_EVENTS));
    }
    if reader.rule(Rule::Tapestry) {
        waiting.extend(objections(reader, viewpoint.seat));
        waiting.extend(deadline(reader, viewpoint.seat));
    }
    waiting.extend(review(reader, viewpoint.seat));
    waiting.retain(still_waits);
    waiting.sort_by_key(|pending| pending.kind == "loan");

    let in_play = targets::encode(&Target::in_play(reader), true);
    for offer in waiting.iter_mut().flat_map(|pending| &mut pending.offers) {
        if offer.target.is_empty() {
            offer.target.clone_from(&in_play);
        }
    }
    waiting
}

/// Each seat's newest twist waits for it, while its scene runs.
fn twist(reader: Reader, Viewpoint { pack, seat, .. }: Viewpoint) -> Option<Pending> {
    let of_the_table = reader.table.all::<Answer>().rev().take(TWIST_LASTS * limits::SEATS);
    let mut recent = of_the_table.filter(|(.., answer)| answer.by == Some(seat)).take(TWIST_LASTS);
    let (number, (), answer) = recent.find(|(.., answer)| answer.twist.is_some())?;
    let called = answer.standing_twist()?;
    let is_tonight_s = answer.iteration == reader.iteration();
    let is_set_up =
        reader.the::<NextScene>().for_twist.is_some_and(|set_up| set_up.answer == number);
    let running = reader.running_scene().map(|(scene, _)| scene.id);
    let has_ended = answer.scene.is_some() && answer.scene != running;
    if !is_tonight_s || is_set_up || has_ended {
        return None;
    }

    let slot = twists::slot_of(pack, called)?;
    let meaning = capitalised(twists::meaning(pack, slot));
    let text = words!["Twist: ", name(twist_name(called)), ". ", meaning];
    let twist = pending::new("twist", "", number.into(), text);
    let mut offers = twists::offers(reader.audience_of(Layer::Table), pack, seat, slot);
    offers.push(Call::to("ignore").complete("ignore the twist"));

    let target = targets::encode(&Target { answer: Some(number), ..Target::in_play(reader) }, true);
    let new_scene = Call::to("scene").subject("").line();
    for offer in &mut offers {
        // A scene that is started for a twist's sake is not yet its playing.
        offer.target = if offer.line == new_scene {
            target.clone()
        } else {
            targets::settling(&target, &twist.id)
        };
    }
    Some(Pending { offers, details: vec![words![aside(&answer.question)]], ..twist })
}

/// The time of night, if this seat is the one to rule on its events.
fn clock_that_the_seat_runs(reader: Reader, seat: SeatId) -> Option<Time> {
    let hours = reader.hours()?;
    (reader.acts_as_gm(seat) && !reader.is_hard_night()).then(|| reader.time(hours))
}

/// An event that is due this minute, or that has taken victims unseen.
fn due_or_unseen(reader: Reader, event: &Occurrence, now: Time) -> Option<Pending> {
    let is_due = event.time == now;
    let is_past = event.tick < reader.now();
    let needs_a_word = is_due || (is_past && event.has_victims());
    if event.outcome != EventOutcome::Happens || event.is_told || !needs_a_word {
        return None;
    }

    let mut offers = Vec::from_iter(due::reveal_offer(reader, event));
    if is_due {
        let posings = if is_past { Vec::new() } else { ahead::posings(reader, event) };
        offers.extend(if posings.is_empty() {
            ahead::confrontations(reader, event)
        } else {
            posings
        });
    }
    if offers.is_empty() {
        return None;
    }

    let when = if is_due { "Due at" } else { "Unseen since" };
    let text = words![
        aside(format!("{when} {} ", event.time)),
        privacy_mark(ahead::own_line(event).layer),
        event.titled(reader),
        event.aftermath(reader, is_past)
    ];
    let id = event.id;
    let about = format!(":{}:{}:{}:{is_past}", id.card, i64::from(id.layer), id.number);
    let due = pending::new("due", about, reader.iteration().0.into(), text);
    Some(Pending { offers, card: Some(id.card.to_string()), ..due })
}

/// An objection to ending a scene waits for its maker and for the scene's holder.
fn objections(reader: Reader, seat: SeatId) -> Vec<Pending> {
    let Some((card, scene)) = reader.running_scene() else { return Vec::new() };
    let Some(weave) = reader.weave() else { return Vec::new() };
    let mut waiting = Vec::new();
    for (objector, why) in &weave.objections {
        let offer = if *objector == seat {
            Call::to("done").complete("withdraw it")
        } else if scene.controller == seat {
            Call::to("deadline").subject("").partial("set a new deadline")
        } else {
            continue;
        };
        let who = name(reader.seat_name(*objector));
        let text = words![who, " objects to ending ", card.span(), ": ", why];
        let objection = pending::new("objection", objector.0, scene.number.into(), text);
        waiting.push(Pending { offers: vec![offer], may_put_away: false, ..objection });
    }
    waiting
}

/// A scene's deadline waits for everybody, while nobody objects.
fn deadline(reader: Reader, seat: SeatId) -> Option<Pending> {
    let (card, scene) = reader.running_scene()?;
    let weave = reader.weave().filter(|weave| weave.objections.is_empty())?;
    let falls_at = weave.deadline?;
    let has_passed = weave.announced;

    let mut offers = Vec::new();
    if scene.controller != seat {
        if reader.not_done(scene).contains(&seat) {
            offers.push(Call::to("done").complete("done here"));
        }
        offers.push(Call::to("object").subject("").partial("object"));
    } else if has_passed {
        offers.push(Call::to("cut").complete("fade out"));
    }

    let holder = name(reader.seat_name(scene.controller));
    let text = if has_passed {
        words!["The deadline has passed, so ", holder, " may end ", card.span()]
    } else {
        words![holder, " will end ", card.span(), " unless somebody objects"]
    };
    let until = (!has_passed).then_some(falls_at);
    Some(Pending {
        offers,
        until,
        may_put_away: false,
        ..pending::new("deadline", "", falls_at, text)
    })
}

/// After a fade out its holder goes through the threads, until their next scene starts.
fn review(reader: Reader, seat: SeatId) -> Option<Pending> {
    let (card, scene) =
        reader.scenes().rfind(|(_, scene)| !scene.is_sidebar && scene.controller == seat)?;
    if !scene.is_over || scene.iteration != reader.iteration() {
        return None;
    }
    let public = reader.audience_of(Layer::Table);
    public.active_threads().next()?;
    let text = words!["Did ", card.span(), " change, split or end a thread?"];
    let offers = story::review_offers(public, scene.setting.thread);
    Some(Pending { offers, ..pending::new("review", "", scene.number.into(), text) })
}
