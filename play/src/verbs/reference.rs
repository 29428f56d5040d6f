//! The command reference, which is generated from the catalogue.

use super::catalogue::CATALOGUE;
use super::help::conditions;
use crate::language::{Verb, usage};
use garou_rules::pack::Pack;
use garou_wording::words::PackWords;

/// The tables of `docs/commands.md`.
pub fn reference(pack: &Pack) -> String {
    let mut page = String::new();
    for (group, verbs) in CATALOGUE.groups {
        page += &format!("\n## {group}\n\n| Line | Does | Example |\n|---|---|---|\n");
        for verb in *verbs {
            page += &table_row(verb, pack);
        }
    }
    page
}

fn table_row(verb: &Verb, pack: &Pack) -> String {
    let mut sentences = vec![format!("{}.", pack.reword(verb.about))];
    if verb.may_be_secret {
        sentences.push("May follow `secret`.".to_owned());
    }
    sentences.extend(conditions(verb));

    let usage = usage(verb, pack).replace('|', "\\|");
    format!("| `{usage}` | {} | `{}` |\n", sentences.join(" "), pack.reword(verb.example))
}
