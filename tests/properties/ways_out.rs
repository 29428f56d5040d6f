//! The two things that a night lets out by itself: the minute to which the GM's clock is taken, and
//! the names that dawn tells. Twin tables are made to agree in just those, so that the secrecy
//! properties can go on comparing every byte.

use crate::harness::memory::Evening;
use std::collections::BTreeSet;

/// The line for each twin that lets out the same as the other's, if there is such a pair.
pub fn alike(mut twins: [&mut Evening; 2], seat: &str, line: &str) -> Option<[String; 2]> {
    let hints = twins.each_mut().map(|twin| twin.hint(seat, line));
    let verb = line.split(' ').next().unwrap();
    if hints[0].text == hints[1].text && !["loop", "sunrise"].contains(&verb) {
        return Some([line.into(), line.into()]);
    }
    match verb {
        "time" | "same" => {
            let stops = hints.each_ref().map(|hint| stop_in(&hint.text));
            let Some(minute) =
                stops.iter().flatten().min_by_key(|time| (time.as_str() < "12:00", *time))
            else {
                return Some([line.into(), line.into()]);
            };
            let typed = if verb == "time" {
                format!("time {minute}")
            } else {
                format!("same all until={minute}")
            };
            let is_plain = !line.contains(" as=");
            is_plain.then(|| {
                stops.each_ref().map(|stop| {
                    if stop.as_ref() == Some(minute) { line.into() } else { typed.clone() }
                })
            })
        }
        "loop" | "sunrise" if line.contains("except=") => {
            (hints[0].text == hints[1].text).then(|| [line.into(), line.into()])
        }
        "loop" | "sunrise" => {
            let named = hints.each_ref().map(|hint| {
                BTreeSet::from_iter(
                    hint.offers
                        .iter()
                        .filter_map(|offer| offer.line.split_once("except="))
                        .map(|(_, name)| name),
                )
            });
            let line_for = |own: usize| {
                let kept = Vec::from_iter(named[own].difference(&named[1 - own]).copied());
                if kept.is_empty() {
                    line.into()
                } else {
                    format!("{line} except={}", kept.join("; "))
                }
            };
            Some([0, 1].map(line_for))
        }
        _ => Some([line.into(), line.into()]),
    }
}

fn stop_in(hint: &str) -> Option<String> {
    Some(hint.strip_prefix("The clock stops at ")?[.."00:00".len()].into())
}

/// Plays the GM's line at both twins. One that moves the clock is sent again after each stop.
/// Returns how many times the twins needed different lines.
pub fn play_alike(twins: &mut [Evening; 2], line: &str) -> usize {
    let mut differing = 0;
    loop {
        let stops = twins.each_mut().map(|twin| stop_in(&twin.hint("GM", line).text));
        let lines = alike(twins.each_mut(), "GM", line).unwrap();
        differing += usize::from(lines[0] != lines[1]);
        for (twin, line) in twins.iter_mut().zip(lines) {
            twin.play("GM", &line);
        }
        if stops == [None, None] {
            return differing;
        }
    }
}
