//! Fields that a short line gives in plain words, and not by their keys. Which ones are looked for
//! follows from what its verb takes.

mod problem;
mod time;

use crate::language::parse::ParsedLine;
use crate::language::{Field, Takes, Verb, Viewpoint};
use garou_rules::table::Reader;

fn rolls_a_problem(verb: &Verb) -> bool {
    verb.takes(Field::SUBJECT) == Some(Takes::Problem) && verb.field(Field::ROLLED.name).is_some()
}

/// Whether [`fields`] could change an act of this verb.
pub fn may_apply_to(verb: &Verb) -> bool {
    verb.foretells || verb.is_secret_itself() || rolls_a_problem(verb)
}

/// The act with the fields that its words imply, if they imply any.
pub fn fields(act: &ParsedLine, viewpoint: Viewpoint, reader: Reader) -> Option<ParsedLine> {
    if !act.then.is_empty() {
        None
    } else if act.verb.foretells {
        time::at_the_time_that_it_names(act, viewpoint, reader)
    } else if act.verb.is_secret_itself() {
        time::if_it_starts_with_a_time(act, viewpoint, reader)
    } else if rolls_a_problem(act.verb) {
        problem::on_the_known_problem(act, viewpoint, reader)
    } else {
        None
    }
}
