//! The Meeting of Minds, hooks, and the vignette.

use crate::language::{
    Field, Input, Reply, Rules, Takes, Verb, choose_named, pick_by_text, unmatched,
};
use garou_rules::crge::agreements::{Agree, DropAgreement, NextAct, NoVignette, OpenVignette};
use garou_rules::model::{Agreement, Vignette};
use garou_wording::happening::oracle::{AgreementHappening, VignetteAct};
use garou_wording::words::{Ruling, excerpt, refusal};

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
    reply.tell(AgreementHappening::Agreed { kind, text: input.text().into() });
    rules.run(Agree(Agreement { kind, text: input.text().into() }))
}

fn drop_one(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let typed = input.text();
    let agreements = input.audience_view().table.under::<Agreement>(());
    let by_text = agreements.map(|(number, agreement)| (&*agreement.text, (number, agreement)));
    let (number, dropped) = unmatched(
        pick_by_text(typed, by_text),
        &excerpt(typed),
        "agreement or hook",
        "\"threads\" lists them.",
        |(_, agreement)| excerpt(&agreement.text),
    )?;
    reply.tell(AgreementHappening::Dropped { kind: dropped.kind, text: dropped.text.clone() });
    rules.run(DropAgreement { number })
}

fn vignette(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let Vignette { chapter, theme, .. } = rules.run(OpenVignette { theme: input.text().into() })?;
    reply.tell(AgreementHappening::VignetteOpened { chapter, theme });
    Ok(())
}

fn act(_: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let Vignette { chapter, theme, act } = rules.run_or(NextAct, |NoVignette| {
        refusal!("No vignette is running.").typed_remedy("\"vignette THEME\" starts one.")
    })?;
    reply.tell(match act {
        Some(index) => AgreementHappening::ActBegan { act: VignetteAct::ALL[index] },
        None => AgreementHappening::VignetteClosed { chapter, theme },
    });
    Ok(())
}
