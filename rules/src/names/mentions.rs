//! A name within a piece of prose.

use super::{fold, words};

/// Of a name, less any article before it.
fn telling_words(folded: &str) -> Vec<&str> {
    let all = Vec::from_iter(words(folded));
    match &all[..] {
        ["the", rest @ ..] if !rest.is_empty() => rest.to_vec(),
        _ => all,
    }
}

/// Whether a text has a whole name in it.
pub fn is_named_in(text: &str, name: &str) -> bool {
    let name = fold(name);
    let wanted = telling_words(&name);
    let text = fold(text);
    !wanted.is_empty()
        && Vec::from_iter(words(&text)).windows(wanted.len()).any(|run| run == wanted)
}

/// The text with `instead` for each run of the name's words.
pub fn without_name(text: &str, name: &str, instead: &str) -> String {
    let name = fold(name);
    let hidden = telling_words(&name);
    let mut kept: Vec<String> = Vec::new();
    let mut is_in_the_name = false;
    for piece in text.split(' ') {
        let folded = fold(piece);
        let was_in_the_name = is_in_the_name;
        is_in_the_name = words(&folded).any(|word| hidden.contains(&word));
        if !is_in_the_name {
            kept.push(piece.into());
            continue;
        }
        if was_in_the_name || kept.last().is_some_and(|last| fold(last) == "the") {
            kept.pop();
        }
        let stem = piece.trim_end_matches(['.', ',', ';', ':', '!', '?']);
        kept.push(format!("{instead}{}", &piece[stem.len()..]));
    }
    kept.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_only_whole_and_is_hidden_even_in_part() {
        assert!(is_named_in("is killed at the farm", "The Farm"));
        assert!(!is_named_in("is killed by Scarlet", "Scar"));
        let hidden = |text| without_name(text, "The Grey Friar", "something");
        assert_eq!(hidden("is taken by the Grey Friar, at last"), "is taken by something, at last");
        assert_eq!(hidden("meets the friar"), "meets something");
    }
}
