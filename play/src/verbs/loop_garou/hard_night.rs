//! The verbs of a hard night, and what the others do differently on one.

use crate::language::{CardLookups, Field, Input, Needs, Reply, Rules, SeatLookups, Takes, Verb};
use crate::limits;
use crate::verbs::loop_garou::actor::{actor, occasion_at, occasion_now};
use crate::verbs::loop_garou::dawn::offer_the_reset;
use crate::view::night_reports;
use garou_rules::loop_garou::hard_night::{BeginSearch, PassTime, RunOut};
use garou_rules::loop_garou::walking::{Wait, Walk};
use garou_rules::model::{CardId, Layer, Night, Rule};
use garou_rules::queries::{CardQueries, CardRef, Footing, HardNightQueries, NightQueries};
use garou_rules::table::Reader;
use garou_wording::happening::night::{NightEnding, NightHappening, running_the_clock};
use garou_wording::happening::town::TownHappening;
use garou_wording::words::{
    Call, CardWords, Mention, Ruling, capitalised, for_pc, listed, nearest_refuge, refusal,
};

pub const FLEE: Verb = Verb::new("flee", flee)
    .about("Runs from an attack, to the nearest place unless you name another")
    .sought_as("run escape")
    .fields(&[Field::subject("PLACE", "Where", Takes::PLACE).optional(), Field::AS])
    .needs(Needs::Rule(Rule::HardNight))
    .says(&["$who (flee|escape|bolt / run away|off / run for it)"])
    .or_as_a_clause();

pub const PREPARE: Verb = Verb::new("prepare", prepare)
    .about("Spends twenty minutes getting ready where you stand, which raises the die")
    .fields(&[Field::text("HOW", "How").optional(), Field::AS])
    .needs(Needs::Rule(Rule::HardNight))
    .or_as_a_clause();

pub const DAYBREAK: Verb = Verb::new("daybreak", daybreak)
    .about("Runs the night out for everybody: the living lie low, and dawn names the dead")
    .sought_as("skip dawn end night")
    .needs(Needs::Rule(Rule::HardNight))
    .says(&["run [out] night [out]"]);

fn flee(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let pc = input.acting_pc()?;
    let Some(to) = input.id_in(Field::SUBJECT)?.or_else(|| nearest_refuge(reader, pc.id)) else {
        return Err(refusal!("No road leads away from here.")
            .typed_remedy("Face it, or run the night out with \"daybreak\"."));
    };
    let journey = rules.run(Walk::new(pc.id, to))?;
    reply.tell(TownHappening::Fled {
        pc: actor(input, pc),
        start: occasion_at(input, pc.id, journey.left),
        to: Mention::of(reader, to),
        arrives: journey.arrives,
    });
    Ok(())
}

fn prepare(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let pc = input.acting_pc()?;
    let start = occasion_now(input, pc.id);
    let until = input.hours().later(start.time, limits::PREPARING_MINUTES);
    rules.run_or(Wait { pc: pc.id, until }, |_| {
        refusal!("This night is over.").remedy("Start it again first.")
    })?;
    let how = input.text().into();
    reply.tell(TownHappening::Prepared { pc: actor(input, pc), start, until, how });
    Ok(())
}

fn daybreak(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    rules.run(RunOut)?;
    let reader = input.actor_view;
    let living = listed(reader.living_pcs().into_iter().map(|pc| reader.card_name(pc)), "and");
    let question =
        format!("Run the night out? {living} would do and see nothing more before dawn.");
    reply.confirm(question);
    reply.tell(NightHappening::RanOut { iteration: reader.iteration() });
    Ok(())
}

/// `time` and `same all`.
pub fn pass_time(input: &Input, rules: &mut Rules, reply: &mut Reply, command: PassTime) -> Ruling {
    let reader = input.audience_view();
    let hours = input.hours();
    let PassTime { until, by_the_routes } = command;
    let action = capitalised(running_the_clock(by_the_routes));
    reply.intent = Some(format!("{action} to {until}, unless somebody meets trouble first."));

    rules.run(command)?;
    let is_another_s =
        |pc: &CardId| reader.player_of(*pc).is_some_and(|player| player != input.seat);
    let others = reader.living_pcs().into_iter().filter(is_another_s);
    let others = listed(others.map(|pc| reader.card_name(pc)), "and");
    if by_the_routes && !others.is_empty() {
        reply.confirm(format!("Play every route? It spends the night of {others} too."));
    }
    let reached = if input.is_preview { until } else { rules.afterwards().view().time(hours) };
    reply.tell(NightHappening::ClockRan {
        iteration: reader.iteration(),
        from: reader.time(hours),
        to: reached,
        by_the_routes,
        stops_short: reached != until || (by_the_routes && until != hours.dawn),
    });
    Ok(())
}

/// The acting PC, or where that is unclear, the seat's PC who stands where the card is sought.
fn searcher<'a>(input: &Input<'a>, card: CardId) -> Ruling<CardRef<'a>> {
    let reader = input.audience_view();
    let is_there = |pc: &CardRef| {
        let here = reader.footing(pc.id).map(|footing| footing.place);
        here == reader.sought_at(card, reader.clock_of(pc.id, input.hours()))
    };
    input.acting_pc().or_else(|unclear| reader.pcs_of(input.seat).find(is_there).ok_or(unclear))
}

/// Where a PC would have to go to investigate a card, unless they are there.
fn sought_elsewhere(reader: Reader, pc: CardId, card: CardId) -> Option<CardId> {
    let Footing { time, place: here } = reader.footing(pc)?;
    reader.sought_at(card, time).filter(|there| *there != here)
}

/// `investigate`, which takes time on a hard night.
pub fn begin_search(input: &Input, rules: &mut Rules, reply: &mut Reply, card: CardRef) -> Ruling {
    let reader = input.audience_view();
    let pc = searcher(input, card.id)?;
    let goes = input.flag("go")?;
    let elsewhere = sought_elsewhere(reader, pc.id, card.id);

    let search = BeginSearch { pc: pc.id, card: card.id, goes };
    let until = rules.run(search).map_err(|mut refusal| {
        if !goes && elsewhere.is_some() {
            let both = Call::to("investigate").subject(card.name()).key("go", "yes");
            refusal.offers.insert(0, for_pc(reader, pc.id, "go there and investigate", both));
        }
        refusal
    })?;
    reply.tell(TownHappening::SearchBegun {
        pc: actor(input, pc),
        start: occasion_now(input, pc.id),
        goes_to: elsewhere.map(|place| Mention::of(reader, place)),
        card: card.into(),
        until,
    });
    Ok(())
}

/// After any act: what the night has brought, as far as the clock has run.
pub fn tell_of_the_night(input: &Input, rules: &mut Rules, reply: &mut Reply) {
    let aftermath = std::mem::take(&mut rules.aftermath);
    let before = input.audience_view().audience_of(Layer::Table);
    let Some(hours) = before.hours() else { return };
    if !before.is_hard_night() || input.is_preview || input.act.verb.reads {
        return;
    }
    let afterwards = rules.afterwards();
    let after = afterwards.view().audience_of(Layer::Table);
    if after.iteration() != before.iteration() {
        return;
    }

    if let Some(truth) = aftermath.truth {
        reply.announce("night", night_reports::truth_told(after, &truth));
        return;
    }
    let reports = &aftermath.night_reports;
    for happening in night_reports::happenings(after, input.pack, hours, before.now(), reports) {
        reply.announce("due", happening);
    }

    let has_just_ended = after.night_is_over(hours) && !before.night_is_over(hours);
    if has_just_ended && !after.the::<Night>().sun_has_risen {
        let cause =
            if after.every_pc_dies() { NightEnding::EveryPcIsDead } else { NightEnding::Dawn };
        offer_the_reset(input, reply, cause);
    }
}
