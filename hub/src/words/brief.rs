//! The hub's advice, for somebody who points and does not type.

use crate::words::capitalised;

/// Where a sentence first quotes a line or gives a key.
fn syntax_in(sentence: &str, is_a_verb: &impl Fn(&str) -> bool) -> Option<usize> {
    let opens = sentence.match_indices('"').step_by(2).map(|(at, _)| at);
    let mut quoted = opens.filter(|at| {
        sentence[at + 1..]
            .split([' ', '"'])
            .next()
            .is_some_and(|word| word.chars().all(char::is_lowercase) && is_a_verb(word))
    });
    let key = sentence
        .match_indices('=')
        .map(|(at, _)| at)
        .find(|at| sentence[..*at].ends_with(char::is_lowercase));
    let example = ["For example", "The line goes", "For two hours"]
        .into_iter()
        .find_map(|words| sentence.find(words));
    [quoted.next(), key, example].into_iter().flatten().min()
}

fn without_syntax(
    sentence: &str,
    is_first: bool,
    is_a_verb: &impl Fn(&str) -> bool,
) -> Option<String> {
    let Some(at) = syntax_in(sentence, is_a_verb) else { return Some(sentence.into()) };
    // A verb that is used as a plain word only loses its quotes, as in `"face" a problem first`.
    if let Some((word, rest)) =
        sentence[at..].strip_prefix('"').and_then(|rest| rest.split_once('"'))
        && !word.contains(' ')
        && (rest.starts_with(" a ") || (at > 0 && is_first))
    {
        return without_syntax(
            &capitalised(&format!("{}{word}{rest}", &sentence[..at])),
            is_first,
            is_a_verb,
        );
    }
    match sentence[..at]
        .rfind([';', ',', ':'])
        .filter(|cut| *cut > "Otherwise,".len() && !sentence.starts_with("If "))
    {
        Some(cut) if !sentence.starts_with("For ") && !sentence.starts_with("The line goes") => {
            Some(format!("{}{}", &sentence[..cut], if sentence.ends_with('.') { "." } else { "" }))
        }
        _ => is_first.then(|| sentence.replace('"', "").replace("= ", " ").replace('=', " ")),
    }
}

/// Keeps the cause, and any way out that needs no typing.
pub fn brief(text: &str, is_a_verb: impl Fn(&str) -> bool) -> String {
    let (mut sentences, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, character) in text.char_indices() {
        is_quoted ^= character == '"';
        if !is_quoted && character == ' ' && text[..at].ends_with(['.', '?']) {
            sentences.push(&text[std::mem::replace(&mut start, at + 1)..at]);
        }
    }
    sentences.push(&text[start..]);
    let kept = sentences
        .into_iter()
        .enumerate()
        .filter_map(|(index, one)| without_syntax(one, index == 0, &is_a_verb));
    Vec::from_iter(kept).join(" ")
}

#[cfg(test)]
mod tests {
    use super::brief;

    #[test]
    fn the_cause_stays_and_the_syntax_goes() {
        for (typed, pointed) in [
            ("Luc has no line 4. \"show Luc\" gives the numbers.", "Luc has no line 4."),
            (
                "Nothing has been faced. \"face\" a problem first.",
                "Nothing has been faced. Face a problem first.",
            ),
            (
                "Lets somebody in from elsewhere; old=drop signs the old one out",
                "Lets somebody in from elsewhere",
            ),
            ("TEXT is missing. The line goes: say TEXT. For example: say Run!", "TEXT is missing."),
            (
                "No card is called \"Face. Off\". Try again.",
                "No card is called \"Face. Off\". Try again.",
            ),
            ("minutes= takes a number.", "minutes takes a number."),
        ] {
            assert_eq!(brief(typed, |word| ["show", "face"].contains(&word)), pointed);
        }
    }
}
