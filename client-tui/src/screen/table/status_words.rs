//! The gauges and the seats, in words.

use crate::{kinds::GaugeKind, screen::paint::*, seat::Table};
use garou_protocol::{Gauge, Seat};

/// The most that a scene's title or a PC's whereabouts may take.
const LONGEST_VALUE: usize = 32;

/// A scene that heads Now is not named again.
pub fn gauges(table: &Table) -> Vec<Words> {
    let title = table.status.scene.as_ref().map(|scene| &scene.title);
    let is_shown =
        |gauge: &&Gauge| GaugeKind::of(gauge) != GaugeKind::Scene || title != Some(&gauge.value);
    table.status.gauges.iter().filter(is_shown).map(gauge_words).collect()
}

fn gauge_words(gauge: &Gauge) -> Words {
    let value = fitted(&gauge.value, LONGEST_VALUE);
    let words = match GaugeKind::of(gauge) {
        GaugeKind::Iteration => vec![normal(format!("Night {value}"))],
        GaugeKind::Time => vec![lamplit(value)],
        GaugeKind::Night => vec![dim("night: "), bold(value)],
        _ => vec![dim(format!("{} ", gauge.name)), bold(value)],
    };
    [vec![normal(" ")], words, vec![normal(" ")]].concat()
}

pub fn seat_words(seat: &Seat) -> Words {
    if !seat.present {
        return vec![dim(format!(" {} (away) ", seat.name))];
    }
    let role = if seat.gm && !seat.name.eq_ignore_ascii_case("gm") { " (GM)" } else { "" };
    vec![normal(format!(" {}{role} ", seat.name))]
}
