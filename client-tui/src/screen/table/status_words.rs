//! The gauges and the seats, in words.

use crate::{kinds::GaugeKind, screen::paint::*, seat::Table};
use garou_protocol::{Gauge, Seat};

/// The most that a scene's title or a PC's whereabouts may take.
const LONGEST_VALUE: usize = 32;

/// The oracle's gauges are left out at a table with a GM or a night, until the oracle is in use.
pub fn gauges(table: &Table) -> Vec<Words> {
    let gauges = &table.status.gauges;
    let is_in_use = |gauge: &Gauge| match GaugeKind::of(gauge) {
        GaugeKind::Surge => gauge.value != "0",
        kind => kind == GaugeKind::Scene,
    };
    let has_other_game = table.seats.iter().any(|seat| seat.gm)
        || gauges.iter().any(|gauge| GaugeKind::of(gauge) == GaugeKind::Time);
    let shows_oracle = !has_other_game || gauges.iter().any(is_in_use);
    let is_shown = |gauge: &&Gauge| {
        shows_oracle || !matches!(GaugeKind::of(gauge), GaugeKind::Stage | GaugeKind::Surge)
    };
    gauges.iter().filter(is_shown).map(gauge_words).collect()
}

fn gauge_words(gauge: &Gauge) -> Words {
    let name = match GaugeKind::of(gauge) {
        GaugeKind::Time => String::new(),
        GaugeKind::Night => "night: ".into(),
        _ => format!("{} ", gauge.name),
    };
    vec![normal(" "), dim(name), bold(fitted(&gauge.value, LONGEST_VALUE)), normal(" ")]
}

pub fn seat_words(seat: &Seat) -> Words {
    if !seat.present {
        return vec![dim(format!(" {} (away) ", seat.name))];
    }
    let role = if seat.gm && !seat.name.eq_ignore_ascii_case("gm") { " (GM)" } else { "" };
    vec![normal(format!(" {}{role} ", seat.name))]
}
