//! Starting the night over, and ending it for good.

use crate::entry::Mark;
use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb};
use crate::verbs::secrets::came_out;
use crate::view::offers::reset_offers;
use crate::view::{ahead, recap};
use crate::words::{Ruling, name, ready, refusal, refuse, words};
use garou_rules::act::Command;
use garou_rules::loop_garou::clock::{KeptBack, RisenAlready, StartOver, Sunrise};
use garou_rules::model::{Kind, Layer, Night};
use garou_rules::queries::{HardNightQueries, NightQueries, SeatQueries};

const TELL: Field = Field::key("tell", "no", "Name who died in secret", Takes::YES);
const EXCEPT: Field = Field::key("except", "CARDS", "But not", Takes::Card(Kind::MORTALS)).list();

pub const LOOP: Verb = Verb::new("loop", start_over)
    .sought_as("reset restart again new night")
    .about("Starts the night over, with a recap; at dawn it names the dead; a final iteration is the last")
    .fields(&[Field::subject("final", "The last one", Takes::Choice(&["final"])).optional(), TELL, EXCEPT])
    .only(StartOver::WHO)
    .at_night()
    .says(&[
        "[start|begin] (next|new|another) loop|night|iteration [start|begin]",
        "[we] (reset|restart|rewind|loop) [loop|night|time|iteration] [to dusk|nightfall|start]",
        "[night be over|done / night end / that be it] [for tonight] [and] ([we] [go|loop|rewind] back to dusk|nightfall|start|beginning / loop|night|time (reset|restart|loop / start|begin again|over) [from|at dusk|nightfall])",
        "[we] start [night|loop] over",
        "[start] (last|final) loop|night|iteration {subject=final}",
    ])
    .may_mean(&[
        "* back at|to dusk|nightfall *",
        "reset everything",
        "night (be over / end)",
        "end night|loop",
    ]);

pub const SUNRISE: Verb = Verb::new("sunrise", sunrise)
    .sought_as("end finish game")
    .about("Runs the night out, names the dead and ends the game, with an epilogue")
    .fields(&[TELL, EXCEPT])
    .only(Sunrise::WHO)
    .at_night()
    .says(&[
        "end|finish game|story|campaign",
        "(game [be] over|finished|done / game|story end)",
        "(sun (rise / come up) / dawn|morning come|break|arrive) [at last] [and] (game [be] over|finished / game end / end / for good)",
        "break loop",
    ])
    .may_mean(&[
        "sun be up *",
        "that be end",
        "sun (rise / come up)",
        "dawn|morning come|break|arrive",
        "it be [finally] morning",
    ]);

/// Says that the night is over, and waits for the GM.
pub fn offer_the_reset(input: &Input, reply: &mut Reply, because: &str) {
    let night = input.actor_view.the::<Night>();
    let choice = match night.is_final {
        true => "let the sun rise to end the game, or start one more night.",
        false => "start it again, or let the sun rise if this is a night to keep.",
    };
    reply.announce("night", words![format!("{because} The night is over: {choice}")]);
    if input.is_gm() {
        reply.offers.extend(reset_offers(&night));
    }
}

/// After an act that may have killed the last PC.
pub fn offer_the_reset_if_all_die(input: &Input, rules: &Rules, reply: &mut Reply) {
    let were_all_dead = input.audience_view().every_pc_dies();
    if !were_all_dead && rules.afterwards().view().audience_of(Layer::Table).every_pc_dies() {
        offer_the_reset(input, reply, "Every PC is dead.");
    }
}

fn kept_back(input: &Input) -> Ruling<KeptBack> {
    if input.field(TELL.name).is_some() && !input.flag(TELL.name)? {
        return Ok(KeptBack::Everybody);
    }
    input.ids_in(EXCEPT.name).map(KeptBack::These)
}

/// What the GM is told before dawn names anybody. A curtained screen does not say whether it would.
fn whom_dawn_names(input: &Input, reply: &mut Reply, kept_back: &KeptBack) -> Option<String> {
    let reader = input.actor_view;
    reader.gm()?;
    let KeptBack::These(kept) = kept_back else {
        return Some("Dawn names nobody, so this night has no score.".into());
    };
    if reader.screen().is_none() {
        return Some("Dawn tells the table of anybody who died in secret. Lift the curtain to see who first.".into());
    }
    if kept.is_empty() {
        reply.alternatives = ahead::ways_to_keep_back(reader, &input.act.to_call(input.pack));
    }
    ahead::names_for_dawn(reader, kept)
}

fn start_over(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let is_final = match input.subject().to_lowercase().as_str() {
        "" => false,
        "final" | "last" => true,
        _ => refuse!(
            "\"loop\" starts the night over, and \"loop final\" starts the last one. It takes nothing else."
        ),
    };
    let reader = input.audience_view();
    let hours = input.hours();
    let kept_back = kept_back(input)?;
    let now = reader.time(hours);
    let last = if is_final { " It will be the final one." } else { "" };
    if reader.the::<Night>().sun_has_risen {
        reply.confirm(format!(
            "The game is over. Start the night again?{last} \"undo\" takes that back."
        ));
    } else if !reader.night_is_over(hours) {
        let cost = if reader.is_hard_night() {
            "This one runs out first, for good."
        } else {
            "This one is cut short, with no score. \"undo\" takes that back."
        };
        reply.confirm(format!(
            "It is {now}, and the night is not over. Start it again?{last} {cost}"
        ));
    } else if now == hours.dawn
        && let Some(names) = whom_dawn_names(input, reply, &kept_back)
    {
        reply.confirm(format!("{names} Start the night again?{last}"));
        reply.intent = Some(format!("Starts the night over. {names}"));
    }

    let next = rules.run(StartOver { is_final, kept_back })?;
    let entry = reply.tell(words![
        "starts the night over: ",
        name(next.to_string()),
        is_final.then_some(", the final one")
    ]);
    entry.mark = Some(Mark::NightRestarts);
    if !input.is_preview {
        entry.remarks = recap::reset(
            rules.afterwards().view().audience_of(Layer::Table),
            hours,
            reader.iteration(),
        );
    }
    Ok(())
}

fn sunrise(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let night = input.actor_view.the::<Night>();
    let kept_back = kept_back(input)?;
    let names = whom_dawn_names(input, reply, &kept_back);
    let befallen = rules.run_or(Sunrise { kept_back }, |RisenAlready| {
        refusal!("The sun has risen already. \"recap\" shows the epilogue.")
            .offering([ready("epilogue", "recap")])
    })?;
    let question = "End the game, and keep this night as the one that happened?";
    if let Some(names) = names {
        reply.confirm(format!("{names} {question}"));
        reply.intent = Some(format!("Ends the game. {names}"));
    } else if !night.is_final {
        reply.confirm(question);
    }

    let entry = reply.tell(words![
        "lets the sun rise on ",
        name(night.iteration.to_string()),
        ". The loop is broken."
    ]);
    entry.mark = Some(Mark::Sunrise);
    if !input.is_preview {
        entry.remarks = recap::epilogue(rules.afterwards().view().audience_of(Layer::Table));
    }
    came_out(input.pack, reply, befallen.came_out);
    Ok(())
}
