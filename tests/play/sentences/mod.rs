//! Ordinary sentences.
//!
//! `situations.tsv` has a seat, what it wants, and the short lines that would do it, where `*` is any
//! words, and any line that the GM plays first. Language models that had not seen the manual wrote what they would type in each.
//! The grammar has learnt from all of them. `games.rs` has whole games.

mod games;
mod talk;

use crate::harness::Said;
use crate::harness::memory::Evening;
use crate::harness::script::check;
use garou_protocol::{Hint, Play, Role, plain};

fn table() -> Evening {
    check(include_str!("table.txt"))
}

#[derive(Debug, PartialEq)]
enum Verdict {
    Right,
    RightAtTheFirstOffer,
    /// Nothing was done at the first Enter, or the words were only narrated.
    Missed,
    /// Enter would have done something else.
    Misread,
}

fn bare(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).map(str::to_lowercase);
    words.filter(|word| !["", "a", "an", "the"].contains(&&**word)).collect()
}

/// Whether two lines would do the same, for the same audience.
fn is_the_same(read: &Hint, meant: &Hint) -> bool {
    let Some(one) = &read.act else { return false };
    let Some(other) = &meant.act else { return false };
    let is_alike = |(name, value): (&String, &String)| {
        one.fields.get(name).is_some_and(|own| {
            value == "anything" || bare(own).iter().all(|word| bare(value).contains(word))
        })
    };
    let is_loose = other.fields.values().any(|value| value == "anything")
        || meant.seen_by == "only you" && !meant.secret;
    if read.refused || read.seen_by != meant.seen_by {
        return false;
    }
    if is_loose {
        one.verb == other.verb && other.fields.iter().all(is_alike)
    } else {
        bare(&read.text) == bare(&meant.text)
    }
}

/// The hint for a line, less any narration that comes with its one move.
fn its_move(evening: &mut Evening, seat: &str, line: &str) -> Hint {
    let hint = evening.hint(seat, line);
    let Some(steps) = hint.line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) else {
        return hint;
    };
    let only_tells = |step: &&str| {
        ["write ", "outcome ", "secret write "].iter().any(|verb| step.starts_with(verb))
    };
    match Vec::from_iter(steps.split("] [").filter(|step| !only_tells(step)))[..] {
        [only] if !hint.refused => evening.hint(seat, only),
        _ => hint,
    }
}

fn verdicts(rows: &str) -> Vec<(Verdict, String)> {
    let mut evening = table();
    let situations = Vec::from_iter(include_str!("situations.tsv").lines());
    let verdict = |row: &str| {
        let (number, line) = row.split_once('\t').unwrap();
        let [_, seat, _, meant, ref before @ ..] =
            Vec::from_iter(situations[number.parse::<usize>().unwrap() - 1].split('\t'))[..]
        else {
            panic!("{row}")
        };
        for line in before.iter() {
            evening.does("GM", line);
        }
        let meant = Vec::from_iter(
            meant.split(" | ").map(|line| evening.hint(seat, &line.replace('*', "anything"))),
        );
        assert!(meant.iter().all(|hint| !hint.refused), "{meant:?}");
        let read = evening.hint(seat, line);
        let is_meant = |hint: &Hint| meant.iter().any(|meant| is_the_same(hint, meant));
        let first = read.offers.first().filter(|offer| offer.ready);
        let offered = first.map(|offer| its_move(&mut evening, seat, &offer.line));
        let is_done = || {
            let mut evening = table();
            for line in before.iter() {
                evening.does("GM", line);
            }
            entered(&mut evening, seat, line).accepted
        };
        let verdict = if is_meant(&its_move(&mut evening, seat, line)) {
            Verdict::Right
        } else if !read.refused && !read.line.starts_with("write ") && is_done() {
            Verdict::Misread
        } else if read.refused && offered.is_some_and(|offered| is_meant(&offered)) {
            Verdict::RightAtTheFirstOffer
        } else {
            Verdict::Missed
        };
        for _ in before.iter() {
            evening.does("GM", "undo");
        }
        let instead =
            if read.refused { first.map_or(&read.text, |offer| &offer.line) } else { &read.line };
        (verdict, format!("{number} {line}  =>  {instead}"))
    };
    rows.lines().map(verdict).collect()
}

/// Returns how many were right, right at the first offer, missed and misread.
fn count(rows: &str) -> [usize; 4] {
    let all = verdicts(rows);
    for (verdict, told) in all.iter().filter(|(verdict, _)| *verdict != Verdict::Right) {
        println!("{verdict:?}: {told}");
    }
    [Verdict::Right, Verdict::RightAtTheFirstOffer, Verdict::Missed, Verdict::Misread]
        .map(|kind| all.iter().filter(|(verdict, _)| *verdict == kind).count())
}

#[test]
fn the_lines_that_the_grammar_was_written_from_are_understood() {
    let counts @ [_, _, missed, misread] = count(include_str!("seen.tsv"));
    assert!(missed <= 30 && misread == 0, "{counts:?}");
}

#[test]
fn nine_in_ten_lines_of_a_later_set_are_understood_and_none_is_misread() {
    let counts @ [right, offered, missed, misread] = count(include_str!("unseen.tsv"));
    println!("{counts:?}");
    assert!(right + offered >= 9 * missed && misread == 0, "{counts:?}");
}

#[test]
fn a_line_that_starts_with_a_verb_or_its_synonym_just_works() {
    check::<Evening>(&[include_str!("table.txt"), include_str!("verb_first.txt")].concat());
}

/// As a screen sends it.
fn entered(evening: &mut Evening, seat: &str, line: &str) -> Said {
    let play = Play { ask_first: true, ..evening.next_play(seat, line) };
    evening.send(seat, play)
}

#[test]
fn a_sentence_with_no_verb_is_shown_and_done_on_a_screen_and_offered_to_a_pipe() {
    let mut evening = table();
    let hint = evening.hint("GM", "Colette has the shotgun");
    let names = Vec::from_iter(
        hint.reading.iter().filter(|span| span.role == Role::Name).map(|span| &*span.text),
    );
    assert_eq!(
        (&*plain(&hint.reading), &names[..], &*hint.seen_by),
        ("give Shotgun: Colette", &["Shotgun", "Colette"][..], "everyone")
    );
    let piped = evening.play("GM", "Colette has the shotgun");
    assert!(!piped.accepted && piped.text.contains("\nnext: give Shotgun: Colette"), "{piped:?}");
    assert!(entered(&mut evening, "GM", "Colette has the shotgun").accepted);
    assert!(evening.does("Anne", "who has the shotgun?").contains("held by Colette"));
}

#[test]
fn a_sentence_that_asks_first_goes_ahead_when_it_is_sent_again() {
    let mut evening = table();
    assert!(!entered(&mut evening, "GM", "The night starts over.").accepted);
    assert!(evening.does("GM", "The night starts over.").contains("night 3"));
}

#[test]
fn a_line_that_works_keeps_its_meaning_and_a_likelier_one_is_offered() {
    let mut evening = table();
    for (line, likelier, as_typed) in [
        ("npc Pim, my son, 17", "npc Pim: my son, 17", "NPC Pim, my son, 17"),
        ("next loop", "loop", "next scene"),
    ] {
        let offers = evening.hint("GM", line).offers;
        assert_eq!(
            Vec::from_iter(offers.iter().map(|offer| &*offer.line)),
            [likelier, &format!("/{line}")]
        );
        assert!(!entered(&mut evening, "GM", line).accepted);
        let piped = evening.does("GM", line);
        assert!(
            piped.contains(as_typed) && piped.contains(&format!("next: {likelier}")),
            "{piped}"
        );
        evening.does("GM", "undo");
        assert!(entered(&mut evening, "GM", &offers[1].line).text.contains(as_typed));
    }
}

#[test]
fn doubt_is_offered_and_never_acted_on() {
    let mut evening = table();
    evening.does("GM", "thing Bread Knife");
    for (line, first, quoted) in [
        ("give the knife to Luc", "give Bread Knife: Luc", "more than one"),
        ("Colete has the shotgun", "give Shotgun: Colette", "Did you mean"),
        ("gvie Luc the shotgun", "give Shotgun: Luc", "gvie"),
        ("Luc drags the shotgun to Lise", "give Shotgun: Lise", "Did you mean"),
        ("move Luc to the mill pronto", "move Luc: The Mill", "\"pronto\""),
        ("Luc dies at eleven", "possibility Luc: dies time=23:00", "Did you mean"),
    ] {
        let said = entered(&mut evening, "GM", line);
        let offered = said.text.lines().nth(1).unwrap_or_default();
        assert!(
            !said.accepted && said.text.contains(quoted) && offered == format!("next: {first}"),
            "{line}: {said:?}"
        );
    }
}

#[test]
fn a_condition_opens_an_event_s_form() {
    let mut evening = table();
    evening.does("GM", "problem Ring the bell");
    let hint = evening.hint("GM", "if the bell is not rung, the pack goes to the farm");
    let act = hint.act.unwrap();
    assert!(hint.incomplete && act.verb == "possibility");
    assert_eq!(
        (&*act.fields["unless"], &*act.fields["text"]),
        ("Ring the bell won", "the pack goes to the farm")
    );
}

#[test]
fn a_name_is_completed_in_the_middle_of_a_sentence() {
    let mut evening = table();
    for (typed, whole) in [
        ("give Anne the sho", "give Anne the Shotgun"),
        ("Luc and Lise walk to the fa", "Luc and Lise walk to The Farm"),
        ("I try to def", "I try to Defend the farm"),
        ("Col", "Colette "),
    ] {
        assert_eq!(
            evening.hint("Anne", typed).completions.first().map(|one| &*one.text),
            Some(whole),
            "{typed}"
        );
    }
}

#[test]
fn what_is_done_to_somebody_is_written_as_it_befell_them() {
    let mut evening = table();
    for (line, told) in [
        ("Luc kills Colette", "Colette dies: killed by Luc"),
        ("the wolf eats Colette", "Colette dies: eaten"),
        ("Luc shoots Colette dead", "Colette dies: shot, by Luc"),
        ("Luc mauls Colette", "Colette is hurt: mauled, by Luc"),
    ] {
        let hint = evening.hint("GM", line);
        assert!(!hint.refused && hint.text.contains(told), "{hint:?}");
    }
    assert!(evening.does("Anne", "take the shotgun").contains("takes Shotgun"));
}

#[test]
fn an_offer_that_is_taken_is_not_questioned_again() {
    let mut evening = table();
    let offers = evening.hint("GM", "to mill with Colette").offers;
    let line = &offers.iter().find(|offer| offer.label == "narrate it").unwrap().line;
    assert!(entered(&mut evening, "GM", line).text.contains("narrates: to mill with Colette"));
}

#[test]
fn another_die_is_offered_for_the_same_pc_with_the_same_things() {
    let mut evening = table();
    let offers = evening.hint("GM", "face Defend the farm: the knife as=Anne").offers;
    let line = &offers.iter().find(|offer| offer.label == "roll prepared (d6)").unwrap().line;
    let said = evening.does("GM", line);
    assert!(said.contains("(as Anne Roux) faces Defend the farm (the knife"), "{said}");
}

#[test]
fn undo_is_not_guessed_where_it_would_be_refused() {
    let mut evening = table();
    let offers = evening.hint("Cleo", "oops, never meant to make Bastien, get rid of him").offers;
    assert!(offers.iter().all(|offer| offer.line != "undo"), "{offers:?}");
}

#[test]
fn a_contraction_with_no_verb_is_only_words() {
    assert!(!entered(&mut table(), "GM", "Bastien is the n't").accepted);
}
