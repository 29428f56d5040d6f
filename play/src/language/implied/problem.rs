//! Finding a known problem, and how it is faced, in a subject that would name a new one.

use crate::language::mentions::cards_named_in;
use crate::language::parse::ParsedLine;
use crate::language::{Field, Viewpoint, sentence, values};
use garou_rules::model::Kind;
use garou_rules::names::{self, Found, fold};
use garou_rules::queries::ProblemQueries;
use garou_rules::table::Reader;
use garou_wording::words::Call;

/// "face stable prepared with the shotgun" would name a new problem, and so roll past the lock.
pub fn on_the_known_problem(
    act: &ParsedLine,
    viewpoint: Viewpoint,
    reader: Reader,
) -> Option<ParsedLine> {
    let typed = act.fields.get(Field::SUBJECT).filter(|typed| !values::is_a_die(typed))?;
    let called = match typed.rsplit_once(' ') {
        Some((called, last)) if values::is_a_die(last) => called,
        _ => typed,
    };
    if !matches!(reader.find_problem(called), Found::Nothing(_)) {
        return None;
    }

    let line = Call::to(act.verb.name).subject(typed).line();
    let mut readings =
        sentence::read(&line, viewpoint, reader, sentence::Context::NONE).all.into_iter();
    let mut best = readings.next()?;
    let is_a_sure_facing = best.is_sure()
        && !best.is_tentative
        && !best.is_delicate
        && best.act.verb.name == act.verb.name;
    let has_no_rival = readings.next().is_none_or(|next| next.cost > best.cost);
    if !is_a_sure_facing || !has_no_rival || !only_rewords(reader, typed, &best.act) {
        return None;
    }

    let others = act.fields.clone().into_iter().filter(|(name, _)| *name != Field::SUBJECT);
    best.act.fields.extend(others);
    Some(best.act)
}

/// Whether the `typed` subject only pads the known problem that a `reading` of it faces. "Wolf at
/// the mill", "Wolf pack" and "Wolf with two heads" are new, though "Wolf in the stable" is known.
fn only_rewords(reader: Reader, typed: &str, reading: &ParsedLine) -> bool {
    let Some(known) = reading.fields.get(Field::SUBJECT).map(|known| fold(known)) else {
        return false;
    };
    let folded = fold(typed);
    let said = Vec::from_iter(names::words(&folded));
    let says_any = |words: &[&str]| words.iter().any(|word| said.contains(word));
    let has = |key| reading.fields.contains_key(key);

    let telling =
        Vec::from_iter(names::words(&known).filter(|word| !["the", "a", "an"].contains(word)));
    let is_named_in_full =
        telling.iter().all(|word| said.contains(word) || ["in", "at", "of"].contains(word));

    if has("at") || has("against") {
        is_named_in_full && telling.len() > 1
    } else if has(Field::TEXT) || has("with") {
        let is_a_preparation = says_any(&["prepared", "unprepared"])
            || !cards_named_in(reader, &said, &[Kind::Thing, Kind::Npc, Kind::Pc]).is_empty();
        says_any(&["with", "using", "bringing"]) && (is_named_in_full || is_a_preparation)
    } else {
        is_named_in_full || says_any(&["prepared", "unprepared", "again"])
    }
}
