//! Starting the night over, and ending it for good.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb};
use crate::view::offers::reset_offers;
use crate::view::{ahead, recap};
use garou_rules::act::Command;
use garou_rules::loop_garou::clock::{
    FinalAlready, KeptBack, MakeFinal, RisenAlready, StartOver, Sunrise,
};
use garou_rules::model::{Iteration, Kind, Layer, Night, NightEnd};
use garou_rules::queries::{HardNightQueries, NightQueries, SeatQueries};
use garou_rules::table::Reader;
use garou_wording::entry::Mark;
use garou_wording::happening::night::{NightEnding, NightHappening, Toll};
use garou_wording::happening::secrets::CameToLight;
use garou_wording::words::{Call, Outline, Phrase, Refusal, Ruling, flat, refusal};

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
        "[start] (last|final) loop|night|iteration {subject=final}" ,
    ])
    .may_mean(&[
        "@teller ? (night|loop|time (reset|restart / start|begin again|over) / back at|to dusk|nightfall / wake [up] [again] at dusk|nightfall / reset|restart night|loop) ...",
        "@teller night|loop|iteration 2|3|4|5|6|7|two|three|four|five|six",
        "reset everything",
        "night (be over / end)",
        "end night|loop",
    ])
    .or_as_a_clause();

pub const FINAL: Verb = Verb::new("final", make_final)
    .about("Says that the night which is running is the last")
    .only(MakeFinal::WHO)
    .at_night()
    .says(&[
        "this|tonight [night|one] [will] be [our] last|final [night|loop|one|time|iteration]",
        "@fresh last|final night|loop|one|iteration",
    ])
    .may_mean(&["@teller ? (this|tonight [will] be [our] last|final night|loop|one|iteration) ..."])
    .or_as_a_clause();

fn make_final(_: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let iteration =
        rules.run_or(MakeFinal, |FinalAlready| refusal!("This night is the last already."))?;
    reply.tell(NightHappening::MadeFinal { iteration });
    Ok(())
}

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
        "@teller ? (sun (rise / be|come up) / game over / end of [our] game|story / that be end) ...",
        "sun be up *",
        "that be end",
        "sun (rise / come up)",
        "dawn|morning come|break|arrive",
        "it be [finally] morning",
    ])
    .or_as_a_clause();

/// Says that the night is over, and waits for the GM.
pub fn offer_the_reset(input: &Input, reply: &mut Reply, cause: NightEnding) {
    let night = input.actor_view.the::<Night>();
    let Night { iteration, is_final, .. } = night;
    reply.announce("night", NightHappening::Ended { iteration, cause, is_final });
    if input.is_gm() {
        reply.offers.extend(reset_offers(&night));
    }
}

/// After an act that may have killed the last PC.
pub fn offer_the_reset_if_all_die(input: &Input, rules: &Rules, reply: &mut Reply) {
    let were_all_dead = input.audience_view().every_pc_dies();
    if !were_all_dead && rules.afterwards().view().audience_of(Layer::Table).every_pc_dies() {
        offer_the_reset(input, reply, NightEnding::EveryPcIsDead);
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

/// What the table has been told of a night that has ended.
fn toll(table: Reader, iteration: Iteration) -> Option<Toll> {
    let end = table.get::<NightEnd>(iteration, ()).filter(|end| !end.is_untold)?;
    Some(Toll { townsfolk: end.tally.of, lost: end.tally.lost.clone(), named: end.named.clone() })
}

fn asks_for_the_final_night(input: &Input) -> Ruling<bool> {
    match input.subject().to_lowercase().as_str() {
        "" => Ok(false),
        "final" | "last" => Ok(true),
        _ => Err(Refusal::new(Phrase::either(
            "\"loop\" starts the night over, and \"loop final\" starts the last one.",
            "loop starts the night over, and loop final starts the last one.",
        ))
        .remedy("It takes nothing else.")),
    }
}

/// Asks first where the game is over, the night is not, or dawn would tell a secret.
fn ask_before_starting_over(input: &Input, reply: &mut Reply, command: &StartOver) {
    let reader = input.audience_view();
    let hours = input.hours();
    let now = reader.time(hours);
    let last = if command.is_final { " It will be the final one." } else { "" };
    let can_be_undone = |question: String| {
        Phrase::from(question).followed_by(&Phrase::typed_only("\"undo\" takes that back."))
    };

    if reader.the::<Night>().sun_has_risen {
        reply.confirm(can_be_undone(format!("The game is over. Start the night again?{last}")));
    } else if !reader.night_is_over(hours) {
        let question = format!("It is {now}, and the night is not over. Start it again?{last}");
        if reader.is_hard_night() {
            reply.confirm(format!("{question} This one runs out first, for good."));
        } else {
            reply.confirm(can_be_undone(format!(
                "{question} This one is cut short, with no score."
            )));
        }
    } else if now == hours.dawn
        && let Some(names) = whom_dawn_names(input, reply, &command.kept_back)
    {
        reply.confirm(format!("{names} Start the night again?{last}"));
        reply.intent = Some(format!("Starts the night over. {names}"));
    }
}

/// What is drawn from the table as a night ends. A preview has no use for it.
#[derive(Default)]
struct Hindsight {
    toll: Option<Toll>,
    recap: Outline,
}

impl Hindsight {
    fn after(input: &Input, rules: &Rules, recap: impl FnOnce(Reader) -> Outline) -> Self {
        if input.is_preview {
            return Self::default();
        }
        let afterwards = rules.afterwards();
        let table = afterwards.view().audience_of(Layer::Table);
        Self { toll: toll(table, input.actor_view.iteration()), recap: recap(table) }
    }
}

fn start_over(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let is_final = asks_for_the_final_night(input)?;
    let command = StartOver { is_final, kept_back: kept_back(input)? };
    ask_before_starting_over(input, reply, &command);
    let next = rules.run(command)?;

    let ended = input.audience_view().iteration();
    let Hindsight { toll, recap } =
        Hindsight::after(input, rules, |table| recap::reset(table, input.hours(), ended));
    let entry = reply.tell(NightHappening::StartedOver { iteration: next, is_final, toll });
    entry.mark = Some(Mark::NightRestarts);
    entry.remarks = recap;
    Ok(())
}

fn sunrise(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let night = input.actor_view.the::<Night>();
    let kept_back = kept_back(input)?;
    let names = whom_dawn_names(input, reply, &kept_back);
    let fired = rules.run_or(Sunrise { kept_back }, |RisenAlready| {
        refusal!("The sun has risen already.")
            .typed_remedy("\"recap\" shows the epilogue.")
            .offering([Call::to("recap").complete("epilogue")])
    })?;

    let question = "End the game, and keep this night as the one that happened?";
    if let Some(names) = names {
        reply.confirm(format!("{names} {question}"));
        reply.intent = Some(format!("Ends the game. {names}"));
    } else if !night.is_final {
        reply.confirm(question);
    }

    let Hindsight { toll, recap } = Hindsight::after(input, rules, recap::epilogue);
    let came_to_light = CameToLight::all(input.pack, fired.came_out);
    let entry = reply.tell(NightHappening::SunRose { iteration: night.iteration, toll });
    entry.mark = Some(Mark::Sunrise);
    entry.remarks = recap;
    entry.remarks.extend(flat(came_to_light.iter().map(CameToLight::line)));
    Ok(())
}
