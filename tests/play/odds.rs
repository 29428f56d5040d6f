//! Dice and lists give the odds that were stated, or refuse. Real dice show which dice are rolled.

use crate::harness::memory::Evening;

fn with_real_dice() -> Evening {
    let mut evening = Evening::with_gm();
    evening.does("GM", "rule own-dice on");
    evening
}

#[test]
fn every_term_of_a_roll_counts_wherever_its_words_stand() {
    let mut evening = with_real_dice();
    for (typed, rolled, said) in [
        ("1d6 + -1", "4", "[4] + -1 = 3"),
        ("d20 stealth +5", "9", "d20+5 for stealth"),
        ("d20 sleight of hand - 2", "9", "= 7"),
        ("a d20 + 5", "9", "= 14"),
        ("1d8 slashing + 1d6 fire", "8,6", "[8] + [6] = 14"),
        ("1d8[cold] + 1d6[fire]", "8,6", "1d8+1d6 for cold fire"),
        ("4d6 drop lowest", "1,2,3,4", "= 9"),
        ("4d6, drop the lowest", "1,2,3,4", "= 9"),
        ("4d6 keep 3", "1,2,3,4", "= 9"),
        ("4d6 keep the lowest two", "1,2,3,4", "= 3"),
        ("4d6 - L", "1,2,3,4", "= 9"),
        ("4d6-H+1", "1,2,3,4", "= 7"),
        ("2d20 keep highest +3 attack", "4,17", "= 20"),
        ("2 3d6k2", "1,2,3,4,5,6", "= 5; [(4), 5, 6] = 11"),
        ("d20: with advantage", "4,17", "= 17"),
        ("d20+5 dc 15", "4", "for dc 15"),
        ("2d6: keep watch at door 3", "1,2", "for keep watch at door 3"),
        ("d20+7 // +1 sword", "4", "for +1 sword"),
    ] {
        let got = evening.play("GM", &format!("roll {typed} rolled={rolled}")).text;
        assert!(got.contains(said) && got.contains("GM rolls"), "{typed}: {got}");
    }
    assert_eq!(evening.does("GM", "roll 6 4d6k3").matches(" = ").count(), 6);
    assert!(evening.does("GM", "roll a d20 with advantage").contains("d20 adv"));
}

#[test]
fn a_label_never_swallows_a_die_or_a_signed_number() {
    let mut evening = Evening::with_gm();
    for (line, cause) in [
        ("roll 2d6 1d8", "\"1d8\" is not part"),
        ("roll 2d6 d8", "\"d8\" is not part"),
        ("roll 2d6 and 1d8", "\"1d8\" is not part"),
        ("roll 2d6 plus 1d8", "1d8"),
        ("roll 4d6 strength - L", "not part of a roll"),
        ("roll 2d6 7", "\"7\" is not part"),
        ("roll d20 + dex", "\"dex\" is neither a die nor a counter"),
        ("roll d20 stealth + dex", "\"dex\" is neither a die nor a counter"),
        ("roll {5d6!!}>8", "missing"),
        ("roll 5d10 target 8", "\"8\" is not part"),
        ("roll 2#60d6", "at most 20 terms and 100 dice"),
        ("roll d20: stealth +5", "would not count in a label"),
        ("roll 2d20+5 keep highest", "not part of a roll"),
        ("roll d20 twice", "not part of a roll"),
        ("roll 2d6 reroll ones", "not part of a roll"),
    ] {
        let said = evening.play("GM", line);
        assert!(!said.accepted && said.text.contains(cause), "{line}: {}", said.text);
    }
}

#[test]
fn a_sentence_rolls_every_term_or_nothing() {
    let mut evening = Evening::with_gm();
    for (line, dice) in [
        ("I roll d20 for stealth +5", "d20+5"),
        ("I roll d20 -2 stealth", "d20-2"),
        ("I roll 4d6 - L", "4d6dl1"),
        ("I roll 2d6 for damage and 1d8", "2d6+1d8"),
        ("roll d6 for luck +1", "d6+1"),
        ("roll a d20 -1", "d20-1"),
    ] {
        // A line with no verb is played when it is sent again.
        let said =
            [(); 2].map(|()| evening.play("GM", line)).into_iter().find(|said| said.accepted);
        assert!(
            said.as_ref().is_none_or(|said| said.text.contains(dice)),
            "{line}: {}",
            said.unwrap().text
        );
        assert!(
            evening.hint("GM", line).refused || evening.hint("GM", line).text.contains(dice),
            "{line}"
        );
    }
}

#[test]
fn a_typed_list_has_its_stated_odds() {
    let mut evening = with_real_dice();
    for (items, draws) in [
        ("6- weed; 7-9 gull; 10+ seal dice=2d6", "1,1=weed; 4,5=gull; 6,6=seal"),
        ("1-3 weed; 4,5 gull; 6 seal", "3=weed; 5=gull; 6=seal"),
        ("1-3 weed, 4,5 gull, 6 seal", "3=weed; 5=gull; 6=seal"),
        ("1- weed; 2- gull", "1=weed; 2=gull"),
        ("weed ^9; seal", "9=weed; 10=seal"),
        ("weed ^0.5; seal", "50=weed; 51=seal"),
        ("-2 to -1 weed; 0 gull; 1-2 seal dice=2dF", "-1,0=weed; 0,0=gull; 1,1=seal"),
        ("2 weed; 3-19 gull; 20 seal dice=d8+d12", "1,1=weed; 8,12=seal"),
        ("2 gulls; 5 seals", "1=2 gulls"),
    ] {
        evening.does("GM", &format!("list nets: {items}"));
        for (rolled, item) in draws.split("; ").map(|draw| draw.split_once('=').unwrap()) {
            let said = evening.does("GM", &format!("prompt nets rolled={rolled}"));
            assert!(said.trim_end().ends_with(&format!(": {item}")), "{items}, {rolled}: {said}");
        }
    }
}

#[test]
fn a_typed_list_whose_odds_are_unclear_is_refused() {
    let mut evening = Evening::with_gm();
    for (items, cause) in [
        ("6- weed; 7-9 gull; 10+ seal", "dice=2d6"),
        ("-1: weed; 0: gull; 1: seal", "dice=2d6"),
        ("1-3 weed; 4-6 gull; seal", "item 3 has no number"),
        ("1-5 weed; 6-10 gull dice=d20", "no item has the number 11"),
        ("1-3 weed ^2; 4-6 gull", "weight"),
        ("1-3 weed; 4-6 gull dice=lots", "dice cannot be read"),
        ("1-3 weed; 4+ gull dice=d6! deck=yes", "too involved for a deck"),
    ] {
        let said = evening.play("GM", &format!("list nets: {items}"));
        assert!(!said.accepted && said.text.contains(cause), "{items}: {}", said.text);
    }
}

#[test]
fn a_deck_deals_by_the_odds_of_its_dice() {
    let mut evening = with_real_dice();
    evening.does("GM", "list nets: 2 weed; 3-11 gull; 12 seal dice=2d6 deck=yes");
    assert!(evening.play("GM", "prompt nets rolled=37").text.contains("1 to 36"));
    assert!(evening.does("GM", "prompt nets rolled=35").contains("gull"));
    assert!(evening.does("GM", "prompt nets rolled=2").contains("seal"));
}

#[test]
fn a_draw_is_no_longer_than_any_other_text() {
    let mut evening = Evening::with_gm();
    evening.does("GM", &format!("list long: {}", "x".repeat(3_900)));
    evening.does("GM", &format!("list many: {}", "{long} ".repeat(100)));
    assert!(evening.play("GM", "prompt many").text.contains("more than 4,000 characters"));
    evening.does("GM", "list one: a {long}");
    evening.does("GM", "prompt one");
}
