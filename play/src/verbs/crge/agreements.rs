//! The Meeting of Minds, hooks, and the vignette.

use crate::language::{
    Field, Input, Reply, Rules, Takes, Verb, choose_named, pick_by_text, unmatched,
};
use crate::words::{Ruling, aside, excerpt, name, refusal, words};
use garou_protocol::Line;
use garou_rules::crge::agreements::{Agree, DropAgreement, NextAct, NoVignette, OpenVignette};
use garou_rules::model::{ACTS, Agreement, AgreementKind, Named, Vignette};

const fn agreement(verb: &'static str) -> Verb {
    const TEXT: &[Field] = &[Field::text("TEXT", "What")];
    Verb::new(verb, agree).fields(TEXT)
}

pub const FOCUS: Verb =
    agreement("focus").about("Names a theme that the group wants").example("focus family secrets");

pub const BAN: Verb = agreement("ban")
    .about("Names a theme that stays out of the game")
    .example("ban harm to children");

pub const AGREE: Verb = agreement("agree")
    .about("Records any other agreement, such as how harm to PCs is handled")
    .example("agree we play the confusion for one scene only");

pub const ORIGIN: Verb = agreement("origin")
    .about("Gives the first scene a point to start from")
    .example("origin a letter arrives, years late");

pub const HOOK: Verb = agreement("hook")
    .about("Notes something that you hope the story reaches")
    .example("hook a chase across the rooftops");

pub const DROP: Verb = Verb::new("drop", drop_one)
    .about("Removes a focus, ban, agreement, origin or hook")
    .example("drop rooftops")
    .fields(&[Field::text("WORDS", "Which")]);

pub const VIGNETTE: Verb = Verb::new("vignette", vignette)
    .about("Starts a chapter that takes one theme through three acts and an epilogue")
    .example("vignette What is owed to the dead?")
    .fields(&[Field::object("THEME", "Theme", Takes::Text)]);

pub const ACT: Verb = Verb::new("act", act).about("Goes to the vignette's next act");

fn agree(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let kind = choose_named(input.act.verb.name, "a kind of agreement")?;
    let action = match kind {
        AgreementKind::Focus => "asks for: ",
        AgreementKind::Ban => "bans: ",
        AgreementKind::Agree => "records the agreement: ",
        AgreementKind::Origin => "sets the point of origin: ",
        AgreementKind::Hook => "adds a hook: ",
    };
    reply.tell(words![action, input.text()]);
    rules.run(Agree(Agreement { kind, text: input.text().into() }))
}

fn drop_one(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let all = input.audience_view().table.under::<Agreement>(());
    let typed = input.text();
    let found = pick_by_text(typed, all.map(|(number, one)| (&*one.text, (number, one))));
    let (number, dropped) = unmatched(
        found,
        &excerpt(typed),
        "agreement or hook",
        "\"threads\" lists them.",
        |(_, one)| excerpt(&one.text),
    )?;
    reply.tell(words![format!("drops, from {}: ", dropped.kind.name()), &dropped.text]);
    rules.run(DropAgreement { number })
}

fn act_and_purpose(act: usize) -> Line {
    const PURPOSES: [&str; ACTS.len()] = [
        "get the PCs moving, usually at the knowledge stage",
        "follow the thread nearest the theme into trouble, usually at the conflict stage",
        "the answer or the showdown, at the conflict or endings stage",
        "what came after, in a few glimpses, if you want it",
    ];
    words![name(ACTS[act].0), aside(format!(": {}", PURPOSES[act]))]
}

fn vignette(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let Vignette { chapter, theme, .. } = rules.run(OpenVignette { theme: input.text().into() })?;
    reply.tell(words![format!("opens chapter {chapter}, a vignette on: "), theme]);
    reply.detail(act_and_purpose(0));
    Ok(())
}

fn act(_: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let vignette = rules.run_or(NextAct, |NoVignette| {
        refusal!("No vignette is running. \"vignette THEME\" starts one.")
    })?;
    reply.tell(match vignette.act {
        Some(act) => words!["moves on to ", act_and_purpose(act)],
        None => words![format!("closes chapter {}: ", vignette.chapter), vignette.theme],
    });
    Ok(())
}
