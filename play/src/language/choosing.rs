//! Picking what a few typed letters mean, or saying what they might have meant.

use crate::limits;
use crate::words::{Ruling, excerpt, listed, refusal, refuse};
use garou_rules::model::Named;
use garou_rules::names::{Found, MOST_LISTED, Query, fold};

/// Picks one of a few fixed words. `what` names them in a refusal.
pub fn choose<T: Copy>(typed: &str, what: &str, choices: &[(&str, T)]) -> Ruling<T> {
    let query = Query::new(typed);
    // Of "prepared" and "well-prepared", "prep" means the one that it starts.
    let mut started = choices.iter().filter(|(name, _)| fold(name).starts_with(&query.folded));
    if let (Some((_, choice)), None) = (started.next(), started.next()) {
        return Ok(*choice);
    }
    match query.pick(|| choices.iter().map(|(name, choice)| (fold(name), *choice))) {
        Found::One(choice) => Ok(choice),
        _ => {
            let names = listed(choices.iter().map(|(name, _)| name), "or");
            refuse!("\"{}\" is not {what}. Choose {names}.", excerpt(typed))
        }
    }
}

/// The one match, or a refusal that lists what was nearly meant.
pub fn unmatched<T>(
    found: Found<T>,
    typed: &str,
    what: &str,
    remedy: &str,
    name: impl Fn(&T) -> String,
) -> Ruling<T> {
    let names = |items: &[T]| {
        let mut names: Vec<String> = items.iter().take(MOST_LISTED).map(&name).collect();
        names.extend(items.get(MOST_LISTED).map(|_| format!("{} more", items.len() - MOST_LISTED)));
        listed(names, "or")
    };
    match found {
        Found::One(item) => Ok(item),
        Found::Many(items) => {
            Err(refusal!("\"{typed}\" could be {}. Type more of the name.", names(&items))
                .settled())
        }
        Found::Nothing(near) if near.is_empty() => {
            refuse!("No {what} is called \"{typed}\". {remedy}")
        }
        Found::Nothing(near) => {
            refuse!("No {what} is called \"{typed}\". Did you mean {}?", names(&near))
        }
    }
}

/// A long text is picked by how it starts, so that its length costs nothing.
pub fn fold_start(text: &str) -> String {
    fold(&text[..text.floor_char_boundary(8 * limits::NAME_CHARS)])
}

/// Picks among things that have a text and no name. The whole text, as an offer has it, wins.
pub fn pick_by_text<'a, T: Copy>(typed: &str, all: impl Iterator<Item = (&'a str, T)>) -> Found<T> {
    let all = Vec::from_iter(all);
    if let Some((_, exact)) = all.iter().find(|(text, _)| *text == typed) {
        return Found::One(*exact);
    }
    let folded = Vec::from_iter(all.into_iter().map(|(text, one)| (fold_start(text), one)));
    Query::new(&fold_start(typed)).pick(|| folded.iter().map(|(text, one)| (text, *one)))
}

pub fn choose_named<T: Named>(typed: &str, what: &str) -> Ruling<T> {
    choose(typed, what, &Vec::from_iter(T::ALL.iter().map(|one| (one.name(), *one))))
}
