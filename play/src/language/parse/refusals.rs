//! Why a line or a form cannot be split into fields.

use super::text::{clean, first_word};
use crate::language::{Verb, Viewpoint};
use garou_rules::names::Query;
use garou_wording::words::{Call, Phrase, Refusal, excerpt, listed, refusal};

/// A cause that starts with a key, which somebody who points knows without its `=`.
pub fn bad_key(key: &str, complaint: &str) -> Refusal {
    Refusal::new(Phrase::either(format!("{key}= {complaint}"), format!("{key} {complaint}")))
}

pub fn takes_nothing(verb: &Verb, extra: &str) -> Refusal {
    let name = verb.name;
    let extra = excerpt(extra);
    let cause = Phrase::either(
        format!("\"{name}\" does not take \"{extra}\"."),
        format!("{name} does not take {extra}."),
    );
    Refusal::new(cause).typed_remedy("To talk, start with \"say\".")
}

pub fn no_such_field(verb: &Verb, field: &str) -> Refusal {
    let name = verb.name;
    let field = clean(&excerpt(field));
    Refusal::new(Phrase::either(
        format!("\"{name}\" has no field called \"{field}\"."),
        format!("{name} has no field called {field}."),
    ))
}

/// Offers the same line with each verb that its first word is near to.
pub fn unknown_verb(line: &str, word: &str, viewpoint: Viewpoint) -> Refusal {
    if word.is_empty() {
        let cause = Phrase::either(
            "A line starts with a verb, such as \"say\".",
            "A line starts with a verb, such as say.",
        );
        return Refusal::new(cause).typed_remedy("\"help\" lists them.");
    }

    let Viewpoint { pack, catalogue, .. } = viewpoint;
    let query = Query::new(&excerpt(word));
    let names = catalogue.verbs().filter(|verb| verb.is_in(pack)).map(|verb| verb.name_in(pack));
    let near = Vec::from_iter(names.filter(|name| word.len() > 2 && query.nearly(name)).take(3));

    let (_, word_end) = first_word(line, 0);
    let rest = &line[word_end..];
    let rest = rest.strip_prefix(": ").or(rest.strip_prefix([' ', ':']));
    let offers = near.iter().map(|name| match rest {
        Some(rest) => Call::to(*name).text(rest).partial(*name),
        None => Call::to(*name).partial(*name),
    });

    let mut refusal = refusal!("\"{}\" is not a verb, so nobody saw this line.", excerpt(word));
    if !near.is_empty() {
        refusal = refusal.remedy(format!("Did you mean {}?", listed(&near, "or")));
    }
    refusal.typed_remedy("To talk, start with \"say\"; \"help\" lists the verbs.").offering(offers)
}
