//! Picking what a few typed letters mean, or saying what they might have meant.

use crate::limits;
use garou_rules::model::Named;
use garou_rules::names::{Found, MOST_LISTED, Query, fold};
use garou_wording::words::{Manner, Phrase, Refusal, Ruling, excerpt, listed, refusal};

/// Picks one of a few fixed words. `what` names them in a refusal.
pub fn choose<T: Copy>(typed: &str, what: &str, choices: &[(&str, T)]) -> Ruling<T> {
    let query = Query::new(typed);
    // Of "prepared" and "well-prepared", "prep" means the one that it starts.
    let mut started = choices.iter().filter(|(name, _)| fold(name).starts_with(&query.folded));
    if let Some((_, choice)) = started.next()
        && started.next().is_none()
    {
        return Ok(*choice);
    }
    match query.pick(|| choices.iter().map(|(name, choice)| (fold(name), *choice))) {
        Found::One(choice) => Ok(choice),
        _ => {
            let names = listed(choices.iter().map(|(name, _)| name), "or");
            let cause = refusal!("\"{}\" is not {what}.", excerpt(typed));
            Err(cause.remedy(format!("Choose {names}.")))
        }
    }
}

/// The one match, or a refusal that lists what was nearly meant. `typed_remedy` says which line
/// lists what there is, for when nothing is near.
pub fn unmatched<T>(
    found: Found<T>,
    typed: &str,
    what: &str,
    typed_remedy: &str,
    name: impl Fn(&T) -> String,
) -> Ruling<T> {
    only_match(found, typed, what, typed_remedy, |item, _| name(item))
}

/// [`unmatched`], for names that read otherwise to somebody who points.
pub(super) fn only_match<T>(
    found: Found<T>,
    typed: &str,
    what: &str,
    typed_remedy: &str,
    name: impl Fn(&T, Manner) -> String,
) -> Ruling<T> {
    let listing = |opening: &str, items: &[T], closing: char| {
        let worded = |manner| {
            let shown = items.iter().take(MOST_LISTED);
            let mut names = Vec::from_iter(shown.map(|item| name(item, manner)));
            if items.len() > MOST_LISTED {
                names.push(format!("{} more", items.len() - MOST_LISTED));
            }
            format!("{opening} {}{closing}", listed(names, "or"))
        };
        Phrase::either(worded(Manner::Typing), worded(Manner::Pointing))
    };
    let unknown = || refusal!("No {what} is called \"{typed}\".");
    match found {
        Found::One(item) => Ok(item),
        Found::Many(items) => {
            let cause = listing(&format!("\"{typed}\" could be"), &items, '.');
            Err(Refusal::new(cause).remedy("Type more of the name.").conclusive())
        }
        Found::Nothing(near) if near.is_empty() => Err(unknown().typed_remedy(typed_remedy)),
        Found::Nothing(near) => Err(unknown().remedy(listing("Did you mean", &near, '?'))),
    }
}

/// A long text is picked by how it starts, so that its length costs nothing.
pub fn fold_start(text: &str) -> String {
    fold(&text[..text.floor_char_boundary(8 * limits::NAME_CHARS)])
}

/// Picks among things that have a text and no name. The whole text, as an offer has it, wins.
pub fn pick_by_text<'a, T: Copy>(
    typed: &str,
    items: impl Iterator<Item = (&'a str, T)>,
) -> Found<T> {
    let items = Vec::from_iter(items);
    if let Some((_, exact)) = items.iter().find(|(text, _)| *text == typed) {
        return Found::One(*exact);
    }
    let folded = Vec::from_iter(items.into_iter().map(|(text, item)| (fold_start(text), item)));
    Query::new(&fold_start(typed)).pick(|| folded.iter().map(|(text, item)| (text, *item)))
}

/// [`choose`], among the values of an enum.
pub fn choose_named<T: Named>(typed: &str, what: &str) -> Ruling<T> {
    choose(typed, what, &Vec::from_iter(T::ALL.iter().map(|value| (value.name(), *value))))
}
