//! Ten times the play costs about ten times the work. These count bytes and steps, never time.

use crate::harness::memory::Evening;
use garou_hub::trial;
use garou_protocol::{Act, Encoding, Play, Request, Update};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The bytes that a watcher is sent, and those in the file, for a line that is played over and over.
fn cost(setting: &[&str], line: &str, times: usize) -> [usize; 2] {
    let mut evening = Evening::with_gm();
    for line in setting {
        evening.does("GM", line);
    }
    evening.join("TV");
    let weigh = |evening: &Evening| {
        let sent =
            evening.clients["TV"].heard.iter().map(|one| Encoding::MessagePack.encode(one).len());
        let kept =
            "SELECT (SELECT sum(length(deed)) FROM journal) + (SELECT sum(length(entry)) FROM log)";
        let kept: i64 = trial::file(evening.hub()).query_row(kept, [], |row| row.get(0)).unwrap();
        [sent.sum(), kept as usize]
    };
    let before = weigh(&evening);
    for time in 0..times {
        evening.play("GM", &line.replace('#', &format!("{time:04}")));
    }
    let after = weigh(&evening);
    [after[0] - before[0], after[1] - before[1]]
}

#[test]
fn what_is_done_to_one_card_over_and_over_costs_the_same_each_time() {
    let rolled = [
        "pc Anne",
        "face Gate d6 as=Anne",
        "loop",
        "face Gate d8 as=Anne",
        "keep",
        "face Gate d4 as=Anne",
    ];
    for (setting, line) in [
        (&["npc Hugo"][..], "hurt Hugo: cut number #"),
        (&["npc Hugo: tall"], "edit Hugo: wording # line=1"),
        (&["npc Hugo"], "rename Hugo: Hugo #"),
        (&rolled, "outcome told in way #"),
    ] {
        let [few, many] = [30, 300].map(|times| cost(setting, line, times));
        assert!(
            few[0] > 0 && many[0] < 12 * few[0] && many[1] < 12 * few[1],
            "{line}: {few:?} {many:?}"
        );
    }
}

#[test]
fn a_list_in_a_record_is_refused_at_its_limit() {
    for (first, line) in
        [("ask Is it locked?", "because of this"), ("next stage=conflict", "next an ambush")]
    {
        let mut evening = Evening::with_gm();
        evening.does("GM", first);
        for _ in 0..trial::limits::LIST_ITEMS {
            evening.does("GM", line);
        }
        assert!(evening.play("GM", line).text.contains("at most 100"));
    }
}

/// SQLite's own steps, in hundreds, for one seat's undos under another's later acts.
fn steps_to_undo(acts: usize) -> usize {
    let mut evening = Evening::with_gm();
    for seat in ["Anne", "Bruno"] {
        for number in 0..acts {
            evening.does(seat, &format!("plan {seat} {number}"));
        }
    }
    let steps = Arc::new(AtomicUsize::new(0));
    let counted = steps.clone();
    let count = move || counted.fetch_add(1, Ordering::Relaxed) == usize::MAX;
    trial::file_mut(evening.hub_mut()).progress_handler(100, Some(count)).unwrap();
    for _ in 0..acts {
        evening.does("Anne", "undo");
    }
    steps.load(Ordering::Relaxed)
}

#[test]
fn an_undo_does_not_read_all_that_came_after_its_act() {
    let [few, many] = [50, 500].map(steps_to_undo);
    assert!(few > 0 && many < 13 * few, "{few} and {many}");
}

#[test]
fn what_is_too_long_is_refused_unread_whether_sent_or_only_typed() {
    let mut evening = Evening::with_gm();
    for line in [format!("say {}", "=".repeat(30_000)), format!("say {}", "é=".repeat(15_000))] {
        assert!(evening.hint("Anne", &line).text.contains("at most 10,000 characters"));
        assert!(evening.play("Anne", &line).text.contains("at most 10,000 characters"));
    }
    let act = Act {
        verb: "say".into(),
        fields: [("text".into(), "é".repeat(30_000))].into(),
        secret: false,
    };
    let play = Play { act: Some(act), ..evening.next_play("Anne", "") };
    let answer = evening.request("Anne", Request::Play(play));
    assert!(matches!(answer, [Update::Refused(refused)] if refused.text.contains("10,000")));
    evening.does("Anne", &format!("say{}padded", " ".repeat(30_000)));
}
