//! Reading an event's time and place out of its words.

use crate::language::mentions::time_named_in;
use crate::language::parse::{self, ParsedLine};
use crate::language::{Field, Viewpoint, values};
use garou_rules::model::{Kind, Layer};
use garou_rules::names::{Found, fold};
use garou_rules::queries::{CardQueries, CardRef};
use garou_rules::table::Reader;

/// An event happens at the time that its words give, and then at their place too.
pub fn at_the_time_that_it_names(
    act: &ParsedLine,
    viewpoint: Viewpoint,
    reader: Reader,
) -> Option<ParsedLine> {
    if act.fields.contains_key(Field::TIME.name) {
        return None;
    }
    let mut text = act.fields.get(Field::TEXT)?.clone();
    let (time, said) = time_named_in(&text, viewpoint.pack.night.as_ref()?)?;
    let mut timed = act.clone();
    timed.fields.insert(Field::TIME.name, time.to_string());

    // In the middle of a sentence, the time cannot be taken out.
    if said.start == 0 || said.end == text.len() {
        text.replace_range(said, "");
    }
    let mut text = text.trim_matches([' ', ',']);

    let reader = if act.secret { reader } else { reader.audience_of(Layer::Table) };
    if !act.fields.contains_key(Field::AT.name)
        && let Some((before, place)) = split_off_place(reader, text)
    {
        text = before;
        timed.fields.insert(Field::AT.name, place.name().into());
    }
    if !text.is_empty() {
        timed.fields.insert(Field::TEXT, text.to_owned());
    }
    Some(timed)
}

/// A secret line that starts with a time is a secret event.
pub fn if_it_starts_with_a_time(
    act: &ParsedLine,
    viewpoint: Viewpoint,
    reader: Reader,
) -> Option<ParsedLine> {
    let text = act.fields.get(Field::TEXT)?;
    let first_word = text.split(' ').next().unwrap_or_default();
    let is_a_bare_time = values::clock_time(first_word.trim_end_matches([',', ':'])).is_some();
    let text = if is_a_bare_time { format!("at {text}") } else { text.clone() };

    let (_, said) = time_named_in(&text, viewpoint.pack.night.as_ref()?)?;
    if said.start > 0 || said.end >= text.len() {
        return None;
    }
    let verb = viewpoint.catalogue.verbs().find(|verb| verb.foretells)?;
    let mut event = ParsedLine { verb, secret: true, ..act.clone() };
    event.fields.insert(Field::TEXT, text);
    at_the_time_that_it_names(&event, viewpoint, reader)
}

/// "rings the bell" and the abbey, from "rings the bell at the abbey".
fn split_off_place<'t, 'a>(reader: Reader<'a>, text: &'t str) -> Option<(&'t str, CardRef<'a>)> {
    [" at ", " in "].into_iter().find_map(|preposition| {
        let (before, tail) = text.rsplit_once(preposition)?;
        if tail.len() >= parse::NAME_BYTES {
            return None;
        }
        let typed = values::place_in(reader, tail, &[Kind::Place]);
        let Found::One(place) = reader.find_card(typed, &[Kind::Place], false) else { return None };
        let is_only_its_name = fold(place.name()).ends_with(values::after(&fold(tail), &["the"]));
        is_only_its_name.then_some((before, place))
    })
}
