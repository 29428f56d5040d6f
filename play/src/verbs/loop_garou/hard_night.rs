//! The verbs of a hard night, and what the others do differently on one.

use crate::language::{CardLookups, Field, Input, Needs, Reply, Rules, SeatLookups, Takes, Verb};
use crate::limits;
use crate::verbs::loop_garou::dawn::offer_the_reset;
use crate::view::night_reports;
use crate::words::{
    Call, CardSpan, CardWords, Ruling, after_colon, aside, capitalised, for_pc, listed, name,
    nearest_refuge, refusal, refuse, words,
};
use garou_rules::loop_garou::hard_night::{BeginSearch, PassTime, RunOut};
use garou_rules::loop_garou::walking::{Wait, Walk};
use garou_rules::model::{Layer, Night, Rule, Time};
use garou_rules::queries::{CardQueries, CardRef, HardNightQueries, NightQueries};

pub const FLEE: Verb = Verb::new("flee", flee)
    .about("Runs from an attack, to the nearest place unless you name another")
    .sought_as("run escape")
    .fields(&[Field::subject("PLACE", "Where", Takes::PLACE).optional(), Field::AS])
    .needs(Needs::Rule(Rule::HardNight))
    .says(&["$who (flee|escape|bolt / run away|off / run for it)"]);

pub const PREPARE: Verb = Verb::new("prepare", prepare)
    .about("Spends twenty minutes getting ready where you stand, which raises the die")
    .fields(&[Field::text("HOW", "How").optional(), Field::AS])
    .needs(Needs::Rule(Rule::HardNight));

pub const DAYBREAK: Verb = Verb::new("daybreak", daybreak)
    .about("Runs the night out for everybody: the living lie low, and dawn names the dead")
    .sought_as("skip dawn end night")
    .needs(Needs::Rule(Rule::HardNight))
    .says(&["run [out] night [out]"]);

fn flee(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let pc = input.acting_pc()?;
    let Some(to) = input.id_in(Field::SUBJECT)?.or_else(|| nearest_refuge(reader, pc.id)) else {
        refuse!("No road leads away from here. Face it, or run the night out with \"daybreak\".");
    };
    let journey = rules.run(Walk::new(pc.id, to))?;
    reply.tell(words![
        input.unless_own(pc),
        "flees to ",
        reader.card_span(to),
        format!(", and arrives {}", journey.arrives)
    ]);
    Ok(())
}

fn prepare(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let pc = input.acting_pc()?;
    let hours = input.hours();
    let until =
        hours.later(input.audience_view().clock_of(pc.id, hours), limits::PREPARING_MINUTES);
    rules.run_or(Wait { pc: pc.id, until }, |_| {
        refusal!("This night is over. Start it again first.")
    })?;
    reply.tell(words![
        input.unless_own(pc),
        format!("prepares until {until}"),
        after_colon(input.text())
    ]);
    Ok(())
}

fn daybreak(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    rules.run(RunOut)?;
    let living = listed(
        input.actor_view.living_pcs().into_iter().map(|pc| input.actor_view.card_name(pc)),
        "and",
    );
    reply
        .confirm(format!("Run the night out? {living} would do and see nothing more before dawn."));
    reply.tell(words!["runs the night out"]);
    Ok(())
}

/// `time` and `same all`.
pub fn pass_time(input: &Input, rules: &mut Rules, reply: &mut Reply, command: PassTime) -> Ruling {
    let hours = input.hours();
    let PassTime { until, by_the_routes } = command;
    let action = if by_the_routes { "plays every route" } else { "lets the clock run" };
    reply.intent =
        Some(format!("{} to {until}, unless somebody meets trouble first.", capitalised(action)));
    rules.run(PassTime { until, by_the_routes })?;
    let reached: Time =
        if input.is_preview { until } else { rules.afterwards().view().time(hours) };
    let stops = reached != until || (by_the_routes && until != hours.dawn);
    reply.tell(words![
        action,
        if stops { ", and stops at " } else { " to " },
        name(reached.to_string())
    ]);
    Ok(())
}

pub fn begin_search(input: &Input, rules: &mut Rules, reply: &mut Reply, card: CardRef) -> Ruling {
    let pc = input.acting_pc().or_else(|unclear| {
        let reader = input.audience_view();
        let hours = input.hours();
        let is_there = |pc: &CardRef| {
            reader.footing(pc.id).map(|(_, at)| at)
                == reader.sought_at(card.id, reader.clock_of(pc.id, hours))
        };
        reader.pcs_of(input.seat).find(is_there).ok_or(unclear)
    })?;
    let reader = input.audience_view();
    let goes = input.flag("go")?;
    let elsewhere = reader
        .footing(pc.id)
        .and_then(|(time, here)| reader.sought_at(card.id, time).filter(|there| *there != here));
    let ends =
        rules.run(BeginSearch { pc: pc.id, card: card.id, goes }).map_err(|mut refusal| {
            let both = Call::to("investigate").subject(card.name()).key("go", "yes");
            refusal.offers.splice(
                ..0,
                (!goes && elsewhere.is_some())
                    .then(|| for_pc(reader, pc.id, "go there and investigate", both)),
            );
            refusal
        })?;
    reply.tell(words![
        input.unless_own(pc),
        elsewhere.map(|place| words!["goes to ", reader.card_span(place), " and "]),
        "investigates ",
        card.span(),
        aside(format!(" (until {ends})"))
    ]);
    Ok(())
}

/// After any act: what the night has brought, as far as the clock has run.
pub fn tell_of_the_night(input: &Input, rules: &mut Rules, reply: &mut Reply) {
    let aftermath = std::mem::take(&mut rules.aftermath);
    let before = input.audience_view().audience_of(Layer::Table);
    let Some(hours) = before
        .hours()
        .filter(|_| before.is_hard_night() && !input.is_preview && !input.act.verb.reads)
    else {
        return;
    };
    let afterwards = rules.afterwards();
    let after = afterwards.view().audience_of(Layer::Table);
    if after.iteration() != before.iteration() {
        return;
    }
    let told =
        night_reports::in_order(after, input.pack, hours, before.now(), &aftermath.night_reports);
    for (time, line, details) in told.into_iter().filter(|_| aftermath.truth.is_none()) {
        reply.announce("due", words![aside(format!("{time}  ")), line]);
        details.into_iter().for_each(|line| reply.detail(line));
    }
    if let Some(truth) = aftermath.truth {
        reply.announce_outline(
            "night",
            words!["Now it can be told."],
            night_reports::whole_truth(after, &truth),
        );
    } else if after.night_is_over(hours)
        && !before.night_is_over(hours)
        && !after.the::<Night>().sun_has_risen
    {
        offer_the_reset(
            input,
            reply,
            if after.every_pc_dies() { "Every PC is dead." } else { "Dawn comes." },
        );
    }
}
