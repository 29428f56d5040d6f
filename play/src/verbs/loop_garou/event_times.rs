//! Reading an event's time and place out of its words.

use crate::language::mentions::time_named_in;
use crate::language::parse::{self, Act};
use crate::language::{Field, Viewpoint, values};
use garou_rules::model::{Kind, Layer};
use garou_rules::names::{Found, fold};
use garou_rules::queries::{CardQueries, CardRef};
use garou_rules::table::Reader;

/// An event happens at the time that its words give, and then at their place too.
pub fn at_the_time_that_it_names(act: &Act, viewpoint: Viewpoint, reader: Reader) -> Option<Act> {
    if act.fields.contains_key(Field::TIME.name) {
        return None;
    }
    let mut text = act.fields.get(Field::TEXT)?.clone();
    let (time, said) = time_named_in(&text, viewpoint.pack.night.as_ref()?)?;
    let mut mended = act.clone();
    mended.fields.insert(Field::TIME.name, time.to_string());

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
        mended.fields.insert(Field::AT.name, place.name().into());
    }
    if !text.is_empty() {
        mended.fields.insert(Field::TEXT, text.to_owned());
    }
    Some(mended)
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
