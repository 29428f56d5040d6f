//! Talk, and the verbs that ask something of the hub itself.

use super::fields::SEAT;
use crate::language::parse::PARAGRAPH;
use crate::language::{
    CardLookups, Field, HubOperation, Input, Reply, Rules, SeatLookups, Takes, Verb, choose,
};
use crate::verbs::crge::tapestry::remind_if_faded;
use crate::view::status;
use garou_protocol::{Effect, Line, PcStatus, TraitStatus};
use garou_rules::act::{Denial, GmDuty};
use garou_rules::crge::tapestry::Speak;
use garou_rules::model::{Kind, Layer, SeatId};
use garou_rules::names::{Found, fold};
use garou_rules::queries::{CardQueries, CardRef};
use garou_wording::format::Format;
use garou_wording::happening::talk::TalkHappening;
use garou_wording::words::{Call, Mention, Phrase, Refusal, Ruling, name, refusal, words};

const SPEAKER: Field = Field {
    word: "CARD",
    label: "As whom",
    takes: Takes::Card(Kind::MORTALS),
    said: "",
    ..Field::AS
};

pub const SAY: Verb = Verb::new("say", say)
    .about("Speaks in character; the GM may speak as anybody")
    .example("say Bar the door!")
    .fields(&[Field::text("TEXT", "Words"), SPEAKER])
    .synonyms(&["shout", "yell"])
    .says(&[
        "@teller {as:npc} say|shout|yell|whisper|mutter|ask|reply [to {anybody}] :|, {text}",
        "$who say|shout|yell|call|cry|scream|ask|reply|answer|mutter|bellow [out] :|,|\" {text}",
        "$who say {text}",
    ])
    .may_mean(&[
        "@teller {as:npc} [to {anybody}] : {text}",
        "@teller {as:npc} say|shout|yell|whisper|mutter [that] {text}",
        "{text} i say|shout|yell",
        "$who shout|yell|cry|scream {text:few}",
    ])
    .quotes();

pub const WRITE: Verb = Verb::new("write", write)
    .about("Narrates: tells the table what happens, in nobody's voice")
    .example("write Fog climbs from the river.")
    .fields(&[Field::text("TEXT", "Narration")])
    .or_secretly()
    .says(&["narrate|narration|describe|description : {text}", "narrate {text}"])
    .may_mean(&[
        "@hushed ! {text:all}",
        "@gm ? (gm only / behind [my] screen / for my eyes only / not tell|show $players / $players not know|see / between you and me / for my [own] notes) ^ ! {text:all}",
        "{text:line}"])
    .takes_any_words();

pub const SAVE: Verb =
    Verb::new("save", save).about("Says that everything is saved already").reads().says(&[
        "save [game|table|everything|progress|it]",
        "[make sure] [be] game|table|everything|it|this|progress save [automatically]",
    ]);

pub const OOC: Verb = Verb::new("ooc", ooc)
    .about("Speaks out of character")
    .example("ooc back in five minutes")
    .fields(&[Field::text("TEXT", "Words")])
    .quotes()
    .says(&["<text lol|lmao|haha|brb|omg|afk *>", "out of character {text}"])
    .may_mean(&["@player @asking {text:all}"]);

pub const UNDO: Verb =
    Verb::new("undo", |input, _, reply| take_back(input, reply, HubOperation::Undo))
        .sought_as("back mistake oops reverse")
        .about("Takes back your last act; the GM takes back anybody's, and rolls")
        .fields(&[SEAT.optional()])
    .says(&[
        "(undo|revert|cancel|scratch|delete) (that|it|this / [my] last [one|entry|line|move|action|thing])",
        "[i] take (that|it / [my] last [one|entry|line|move]) back",
        "[i] take back [my|that] last [one|entry|line|move|thing] [i type|say|write]",
    ])
    .may_mean(&[
        "go back",
        "never mind",
        "oops",
        "i not mean that",
    ]);

pub const RETRACT: Verb =
    Verb::new("retract", |input, _, reply| take_back(input, reply, HubOperation::Retract))
        .sought_as("erase leak mistake")
        .about(
            "An undo that also takes the act's words off every screen, the log and later exports",
        )
        .fields(&[SEAT.optional()]);

pub const LOG: Verb = Verb::new("log", log)
    .about("Shows what has happened")
    .example("log 50")
    .fields(&[Field::subject("N|all", "How many", Takes::Number).optional()])
    .reads()
    .says(&["$showme log"]);

pub const STATUS: Verb =
    Verb::new("status", status).about("Says how things stand").reads().says(&[
        "how long till|until dawn|morning|sunrise",
        "@asking ? (my trait / trait * left|back) ...",
        "@asking ? (surge / what time [be] it / traits! / what [be] time) ...",
        "$tellme what time|hour [it]",
        "$showme [current] time|status|clock",
        "how late it",
        "where be i",
        "which|what loop|iteration|night [it|this / we on|in]",
    ]);

pub const QUIT: Verb = Verb::new("quit", quit)
    .aliases(&["exit"])
    .sought_as("leave logout")
    .about("Leaves, and your seat is kept; a machine that forgets it can no longer open it")
    .fields(&[
        Field::subject("forget", "Forget the seat here", Takes::Choice(&["forget"])).optional()
    ])
    .reads();

pub const INVITE: Verb = Verb::new("invite", invite)
    .sought_as("join code link friends")
    .about("Shows how to join; the host can also get a new code, see the key, or open their seat in a browser")
    .fields(&[Field::subject("new|key|browser", "For the host", Takes::Choice(&["new", "key", "browser"])).optional()])
    .reads()
    .says(&["how (do|can) people|friends|others|i join", "$showme [join] code", "open [it|this|table] in [my] browser {subject=browser}"]);

pub const EXPORT: Verb = Verb::new("export", export)
    .sought_as("save download print share")
    .about("Saves the story that the table saw, as a chronicle; log=yes saves the full log instead, notes=yes adds your notes and whispers, and secrets=yes the GM's side")
    .brief("Saves the story that the table saw")
    .example("export html")
    .fields(&[
        Field::subject("html|md|json|prose", "Format", Takes::Choice(&["html", "md", "json", "prose"])).optional(),
        Field::key("log", "yes", "The full log and the cards", Takes::YES),
        Field::key("secrets", "yes", "With the GM's secrets", Takes::YES),
        Field::key("notes", "yes", "With your notes and whispers", Takes::YES),
    ])
    .reads()
    .says(&[
        "save|export|download [my|our] journal|story|chronicle [so * * *]",
        "save|export|download story",
    ])
    .may_mean(&[
        "@asking ? (have|get|save|export * journal|story|chronicle) ...",
    ]);

/// Whom `as=` names, where that is no PC.
fn npc_speaking<'a>(input: &Input<'a>) -> Ruling<Option<CardRef<'a>>> {
    let Some(typed) = input.field("as") else { return Ok(None) };
    if matches!(input.actor_view.find_card(typed, &[Kind::Pc], false), Found::One(pc) if fold(pc.name()).starts_with(&fold(typed)))
    {
        return Ok(None);
    }
    let speaker = input.card_called(typed, Kind::MORTALS)?;
    if speaker.kind() == Kind::Pc {
        return Ok(None);
    }
    if !input.is_gm() {
        return Err(input.denied(Denial::OnlyTheGm(GmDuty::ActForAnNpc)));
    }
    if speaker.layer != Layer::Table {
        let called = speaker.name();
        let reveal = Call::to("reveal").subject(called).complete(format!("reveal {called}"));
        let refusal = refusal!("Everybody hears what is said, and {called} is hidden.");
        return Err(refusal
            .remedy(format!("Reveal {called} first."))
            .offering([reveal])
            .conclusive());
    }
    Ok(Some(speaker))
}

fn say(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    if let Some(npc) = npc_speaking(input)? {
        rules.run(Speak { pc: None })?;
        reply.tell(TalkHappening::Said { pc: Some(npc.into()), words: input.text().into() });
        return Ok(());
    }
    let names_a_pc = input.field("as").is_some() || input.pc.is_some();
    let pc = if names_a_pc { Some(input.acting_pc()?) } else { None };
    remind_if_faded(input, reply);
    rules.run(Speak { pc: pc.map(|pc| pc.id) })?;
    let pc = pc.filter(|pc| !input.is_the_only_pc(*pc)).map(Mention::from);
    reply.tell(TalkHappening::Said { pc, words: input.text().into() });
    Ok(())
}

fn write(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    if input.layer() == Layer::Table {
        remind_if_faded(input, reply);
        rules.run(Speak { pc: None })?;
    }
    let paragraphs = input.text().split(PARAGRAPH).map(str::trim).filter(|text| !text.is_empty());
    reply.tell(TalkHappening::Narrated { paragraphs: paragraphs.map(String::from).collect() });
    Ok(())
}

fn save(_: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    reply.answer(words![
        "Everything is saved already: a table's file has each act before anybody sees it."
    ]);
    reply.offers.push(Call::to("export").complete("save the story as a page"));
    Ok(())
}

fn ooc(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    reply.tell(TalkHappening::SaidOutOfCharacter { words: input.text().into() });
    Ok(())
}

fn take_back(input: &Input, reply: &mut Reply, operation: fn(SeatId) -> HubOperation) -> Ruling {
    let seat = match input.field(Field::SUBJECT) {
        Some(typed) => input.any_seat_called(typed)?,
        None => input.seat,
    };
    if seat != input.seat && !input.is_gm() {
        return Err(input.denied(Denial::OnlyTheGm(GmDuty::UndoAnothersAct)));
    }
    reply.operation = Some(operation(seat));
    Ok(())
}

fn log(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let count = match input.subject().to_lowercase().as_str() {
        "" => Some(20),
        "all" => None,
        typed => match typed.parse() {
            Ok(count @ 1..) => Some(count),
            _ => {
                let cause = Phrase::either(
                    "\"log\" takes a number of entries, or all.",
                    "Log takes a number of entries, or all.",
                );
                return Err(Refusal::new(cause).typed_remedy("For example: log 50"));
            }
        },
    };
    reply.operation = Some(HubOperation::Log(count));
    Ok(())
}

fn status(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let status = status::of(input.actor_view, input.viewpoint);
    reply.answer(words!["seat: ", name(status.name), status.gm.then_some(" (GM)")]);
    for gauge in status::gauges(input.actor_view, input.viewpoint) {
        reply.answer(words![gauge.name, ": ", gauge.value]);
    }
    reply.answer.extend(status.pcs.iter().map(pc_line));
    if let Some(step) = status.step {
        reply.answer(words!["next: ", step.text]);
    }
    Ok(())
}

fn pc_line(pc: &PcStatus) -> Line {
    let marked_if_spent = |status: &TraitStatus| {
        if status.spent { format!("{} (spent)", status.name) } else { status.name.clone() }
    };
    let traits: Vec<String> = pc.traits.iter().map(marked_if_spent).collect();
    let traits = (!traits.is_empty()).then(|| format!("; traits: {}", traits.join("; ")));
    let state = (!pc.state.is_empty()).then(|| format!(", {}", pc.state));
    words!["pc: ", name(&pc.name), state, traits]
}

fn quit(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    reply.effect = Some(match input.subject().to_lowercase().as_str() {
        "" => Effect::Quit,
        "forget" => Effect::Forget,
        _ => {
            return Err(Refusal::new(Phrase::either(
                "\"quit\" leaves, and \"quit forget\" also forgets your seat on this machine. It takes nothing else.",
                "quit leaves, and quit forget also forgets your seat on this machine. It takes nothing else.",
            )));
        }
    });
    Ok(())
}

fn invite(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let operation = match input.subject().to_lowercase().as_str() {
        "" => HubOperation::Invite,
        "new" => HubOperation::NewCode,
        "key" => HubOperation::Key,
        "browser" => HubOperation::Browser,
        _ => {
            return Err(Refusal::new(Phrase::either(
                "\"invite\" shows how to join, and \"invite new\" changes the code. It takes no name.",
                "invite shows how to join, and invite new changes the code. It takes no name.",
            )));
        }
    };
    if operation != HubOperation::Invite && input.seat != SeatId::HOST {
        let refusal = refusal!("Only the host can do that.").remedy("Ask whoever runs the table.");
        return Err(refusal.conclusive());
    }
    reply.operation = Some(operation);
    Ok(())
}

fn export(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let formats = [
        ("html", Format::Html),
        ("md", Format::Markdown),
        ("markdown", Format::Markdown),
        ("json", Format::Json),
        ("prose", Format::Prose),
    ];
    let format = match input.field(Field::SUBJECT) {
        Some(typed) => choose(typed, "a format", &formats)?,
        None => Format::Html,
    };
    let format = if input.flag("log")? { format.with_the_log() } else { format };
    let secrets = input.flag("secrets")?;
    if secrets && input.actor_view.screen().is_none() {
        let refusal = refusal!("Only a GM whose screen is in sight can export secrets.");
        return Err(refusal.typed_remedy("Leave out secrets=."));
    }
    let notes = input.flag("notes")?;

    let contents = match (secrets, notes) {
        (true, true) => "the story, with your secrets, notes and whispers,",
        (true, false) => "the story, with your secrets,",
        (false, true) => "the story, with your notes and whispers,",
        (false, false) => "the story that the table saw",
    };
    reply.intent = Some(format!("Saves {contents} as a .{} file.", format.extension()));
    reply.operation = Some(HubOperation::Export { format, secrets, notes });
    Ok(())
}
