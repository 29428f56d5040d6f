use crate::harness::memory::Evening;
use crate::harness::script::check;
use garou_protocol::{Act, Confirm, Play, Request, Update};

#[test]
fn a_player_may_take_a_hidden_name_and_revealing_merges_the_two() {
    check::<Evening>(
        "GM> secret npc The Tinker: sells false silver
        GM> npc The Tinker
          refused
          + reveal The Tinker
        Anne> npc the tinker: mends pots
          - hidden
        @heard GM
          + like your hidden card
        GM> fact tinker: limps
        GM> secret fact tinker: is a spy
        GM> note the tinker: ask about the pots
        Anne> show tinker
          + 2  limps
        GM> reveal tinker
        GM> cards
          - (secret)
        GM> show tinker
          + 1  mends pots
          + s1 sells false silver
          + s2 is a spy
          + n1 ask about the pots
        GM> undo
        GM> secret show tinker
          + s1 sells false silver
          - mends pots
        @heard Anne
          - false silver
          - is a spy",
    );
}

#[test]
fn a_secret_survives_its_card_being_struck_and_comes_back_with_it() {
    check::<Evening>(
        "Anne> npc Odile
        GM> secret odile: is the alpha
        Anne> strike odile
        Anne> show odile
          refused
        GM> show odile
          + (secret)
          + is the alpha
        Anne> undo
        GM> show odile
          - (secret)
          + s1 is the alpha",
    );
}

#[test]
fn after_secret_a_full_name_wins_over_a_verb() {
    check::<Evening>(
        "GM> place Place Royale
        GM> secret place royale: has a cellar
        GM> show royale
          + s1 has a cellar
        GM> secret place Vendôme: has none
        Anne> cards
          - Vendôme
        GM> secret say the butler did it
          refused
        @heard Anne
          - cellar
          - butler",
    );
}

#[test]
fn a_private_reveal_reaches_one_seat_and_follows_the_card_onto_the_table() {
    check::<Evening>(
        "Anne> seats
        Bruno> seats
        GM> secret npc The Tinker: sells false silver
        GM> reveal tinker line=s1 to=Anne
        Anne> show tinker
          + false silver
        Anne> fact tinker: is a cheat
          refused
          + shown to you alone
        Bruno> show tinker
          refused
        GM> view Anne
          + The Tinker
        GM> npc Somebody
          refused
        GM> view
        GM> reveal tinker
        Anne> show tinker
          + false silver
        Bruno> show tinker
          - false silver",
    );
}

#[test]
fn the_curtain_hides_the_screen_and_the_hand_until_it_is_lifted() {
    check::<Evening>(
        "GM> npc Hugo
        GM> secret hugo: is bitten
        GM> note hugo: first
        GM> curtain
        GM> show hugo
          - bitten
          - first
        GM> log all
          - bitten
        GM> note hugo: second
          refused
        GM> undo
          refused
        GM> fact hugo: is tall
        GM> curtain
        GM> show hugo
          + is bitten
          + n1 first",
    );
}

#[test]
fn passing_the_screen_moves_the_secrets_but_not_the_notes() {
    check::<Evening>(
        "GM> npc Hugo
        GM> secret hugo: is bitten
        GM> note hugo: my own thought
        Anne> whisper GM: I trust nobody
        Bruno> gm Bruno
          refused
        GM> gm Bruno
        GM> show hugo
          - is bitten
          + my own thought
        GM> undo
          refused
        Bruno> log all
          + is bitten
          - my own thought
          - I trust nobody",
    );
}

#[test]
fn the_gm_s_undo_passes_over_a_player_s_notes_without_a_sign() {
    check::<Evening>(
        "Anne> npc Odile
        Anne> note she lies
        GM> undo Anne
          + adds the NPC Odile
        GM> undo Anne
          refused
          + nothing of Anne's
        Anne> undo
          + she lies
        @heard GM
          - she lies",
    );
}

#[test]
fn a_wolf_s_hidden_human_dies_behind_the_screen_and_unmasking_needs_both_on_the_table() {
    check::<Evening>(
        "GM> wolf Split-Lip
        GM> secret npc The Tinker
        GM> identity split: tinker
        GM> death split: shot
        GM> show tinker
          + secret: dead
        GM> unmask split
          refused
          + reveal The Tinker
        GM> reveal tinker
        Anne> show tinker
          - Split
          - dead
        GM> unmask split
          + it is The Tinker",
    );
}

#[test]
fn a_struck_or_renamed_candidate_is_still_unmasked_by_name() {
    for seed in 0..6 {
        let mut evening =
            Evening::new(&garou_hub::Options { no_gm: true, ..Default::default() }, seed);
        for line in [
            "npc Hugo",
            "npc Odile",
            "wolf One",
            "wolf Two",
            "deal one: hugo, odile",
            "deal two: hugo, odile",
            "loop",
            "strike hugo",
            "rename odile: Claire",
        ] {
            evening.does("Anne", line);
        }
        let both = evening.does("Anne", "unmask one") + &evening.does("Anne", "unmask two");
        assert!(both.contains("it is Hugo") && both.contains("it is Claire"), "{both}");
    }
}

#[test]
fn a_reveal_asks_once_and_the_hint_says_who_will_see() {
    let mut evening = check::<Evening>("Anne> npc Hugo\nGM> secret hugo: is bitten");
    let audiences = [
        ("fact hugo: x", "everyone"),
        ("secret hugo: x", "only you"),
        ("whisper anne: x", "you and Anne"),
        ("reveal hugo line=s1 to=anne", "you and Anne"),
    ];
    for (line, seen_by) in audiences {
        assert_eq!(evening.hint("GM", line).seen_by, seen_by, "{line}");
    }
    let play = Play { ask_first: true, ..evening.next_play("GM", "reveal hugo line=s1") };
    assert!(
        matches!(evening.request("GM", Request::Play(play)), [Update::Confirm(Confirm { text, .. })] if text.contains("is bitten"))
    );
    assert!(!evening.does("Anne", "show hugo").contains("bitten"));
}

#[test]
fn a_form_that_asks_for_secrecy_never_acts_in_the_open() {
    let mut evening = Evening::with_gm();
    let act = Act {
        verb: "say".into(),
        fields: [("text".into(), "it is Hugo".into())].into(),
        secret: true,
    };
    let play = Play { act: Some(act), ..evening.next_play("GM", "") };
    assert!(matches!(evening.request("GM", Request::Play(play)), [Update::Refused(_)]));
}

#[test]
fn control_and_direction_codes_are_dropped_and_a_line_break_cannot_forge_an_entry() {
    let mut evening = Evening::with_gm();
    assert_eq!(
        evening.does("Anne", "say a\x1b[2J\u{202e}b\nGM rolls d6"),
        "Anne says: a[2Jb GM rolls d6\n"
    );
}

#[test]
fn the_gm_is_warned_of_every_ordinary_slip() {
    let setup = "GM> npc Hugo: is tall\nGM> secret hugo: was bitten\nGM> wolf Split-Lip\nGM> wolf Ash-Back\nGM> identity split: hugo\nGM> secret npc The Pale Pedlar\nGM> secret wolf Hugo's Shade";
    let mut evening = check::<Evening>(setup);
    for slip in [
        "edit hugo: was bitten in May line=1",
        "link split: hugo",
        "fact hugo: is Split-Lip",
        "rename ash: Wolf-Hugo",
        "reveal shade",
        "say the pedlar is watching",
        "npc Spy secret=yes",
        "roll d6: ambush secret",
        "identity ash: hugo",
    ] {
        assert!(!evening.hint("GM", slip).warnings.is_empty(), "{slip}");
    }
    assert_eq!(evening.hint("GM", "fact hugo: keeps a secret garden").warnings, [""; 0]);
}

#[test]
fn behind_the_curtain_hidden_cards_make_no_difference_until_it_is_lifted() {
    check::<Evening>(
        "GM> npc Pedro
        GM> secret npc The Pedlar
        GM> curtain
        GM> fact ped: is the alpha
          + writes on Pedro
          - Pedlar
        GM> curtain
        GM> log 1
          + could be Pedro or The Pedlar",
    );
}

#[test]
fn a_whisper_to_gm_reaches_the_holder_of_the_screen_whatever_others_are_called() {
    check::<Evening>(
        "GM> name Claire\nGmork> seats\nAnne> whisper GM: I will betray him\n+ to Claire\n@heard Gmork\n- betray",
    );
}

#[test]
fn a_borrowed_view_outlasts_a_restart() {
    check::<Evening>(
        "Anne> npc Hugo\nGM> secret hugo: was bitten\nGM> view Anne\n@crash\nGM> show hugo\n- bitten",
    );
}

#[test]
fn a_vetoed_card_that_kept_a_secret_is_revealed_with_its_old_lines() {
    check::<Evening>(
        "Anne> npc Denise: a medium
        GM> secret denise: is a fraud
        GM> veto denise
        GM> reveal denise
        Anne> show denise
          + 1  a medium
          - fraud
        GM> show denise
          + s1 is a fraud
          - (secret)",
    );
}

#[test]
fn cards_of_different_kinds_do_not_merge_and_threads_can_be_hidden() {
    check::<Evening>(
        "GM> secret wolf Grey
        Anne> npc Grey
        GM> reveal grey
          refused
        GM> secret thread The cult
        GM> secret face Gate
          refused
          + cannot be done behind the screen
        Anne> threads
          - cult
        GM> reveal cult
        Anne> resolve cult",
    );
}

#[test]
fn a_secret_or_a_note_on_a_card_never_stands_in_the_way_of_its_maker_s_undo() {
    for (seat, line) in [("GM", "secret hugo: was bitten"), ("Bruno", "note hugo: was bitten")] {
        let mut evening = Evening::with_gm();
        evening.does("Anne", "npc Hugo");
        evening.does(seat, line);
        evening.does("Anne", "undo");
        assert!(evening.does(seat, "find bitten").contains("was bitten"));
    }
}
