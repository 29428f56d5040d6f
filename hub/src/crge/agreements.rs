//! The Meeting of Minds, hooks, and the vignette.

use super::Stage;
use crate::table::names::{Query, fold};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, refuse, unmatched};
use crate::words::{aside, excerpt, name, words};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    /// The verb that made it.
    pub kind: String,
    pub text: String,
}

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

fn agree(turn: &mut Turn) -> Ruling {
    let (kind, number) = (turn.act.verb.name, turn.next_number::<Agreement>(()));
    turn.put((), number, Agreement { kind: kind.into(), text: turn.text().to_owned() });
    let deed = match kind {
        "focus" => "asks for: ",
        "ban" => "bans: ",
        "origin" => "sets the point of origin: ",
        "hook" => "adds a hook: ",
        _ => "records the agreement: ",
    };
    turn.tell(words![deed, turn.text()]);
    Ok(())
}

fn drop_one(turn: &mut Turn) -> Ruling {
    let (see, typed) = (turn.see(), turn.text());
    let found = Query::new(typed)
        .pick(|| see.table.under::<Agreement>(()).map(|one| (fold(&one.1.text), one)));
    let (number, dropped) = unmatched(
        found,
        &excerpt(typed),
        "agreement or hook",
        "\"threads\" lists them.",
        |(_, one)| excerpt(&one.text),
    )?;
    turn.draft.remove::<Agreement>(turn.layer, (), number);
    turn.tell(words![format!("drops, from {}: ", dropped.kind), &dropped.text]);
    Ok(())
}

/// Each act's name, what it is for, and its usual stage.
const ACTS: [(&str, &str, Stage); 4] = [
    ("Exposition", "get the PCs moving, usually at the knowledge stage", Stage::Knowledge),
    (
        "Rising Action",
        "follow the thread nearest the theme into trouble, usually at the conflict stage",
        Stage::Conflict,
    ),
    ("Climax", "the answer or the showdown, at the conflict or endings stage", Stage::Endings),
    ("Epilogue", "what came after, in a few glimpses, if you want it", Stage::Endings),
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Vignette {
    pub theme: String,
    pub chapter: u32,
    /// From 0. There is none between vignettes.
    pub act: Option<usize>,
}

impl Vignette {
    pub fn act(&self) -> Option<&'static str> {
        Some(ACTS.get(self.act?)?.0)
    }

    pub fn stage(&self) -> Option<Stage> {
        Some(ACTS.get(self.act?)?.2)
    }
}

pub const VIGNETTE: Verb = Verb::new("vignette", vignette)
    .about("Starts a chapter that takes one theme through three acts and an epilogue")
    .example("vignette What is owed to the dead?")
    .fields(&[Field::object("THEME", "Theme", Takes::Text)]);

pub const ACT: Verb = Verb::new("act", act).about("Goes to the vignette's next act");

fn vignette(turn: &mut Turn) -> Ruling {
    let chapter = turn.see().the::<Vignette>().chapter + 1;
    turn.put((), (), Vignette { theme: turn.text().to_owned(), chapter, act: Some(0) });
    turn.tell(words![format!("opens chapter {chapter}, a vignette on: "), turn.text()]);
    turn.draft.detail(words![name(ACTS[0].0), aside(format!(": {}", ACTS[0].1))]);
    Ok(())
}

fn act(turn: &mut Turn) -> Ruling {
    let vignette = turn.see().the::<Vignette>();
    let Some(next) = vignette.act.map(|act| act + 1) else {
        refuse!("No vignette is running. \"vignette THEME\" starts one.")
    };
    turn.tell(match ACTS.get(next) {
        Some((called, purpose, _)) => {
            words!["moves on to ", name(*called), aside(format!(": {purpose}"))]
        }
        None => words![format!("closes chapter {}: ", vignette.chapter), &vignette.theme],
    });
    turn.put((), (), Vignette { act: (next < ACTS.len()).then_some(next), ..vignette });
    Ok(())
}
