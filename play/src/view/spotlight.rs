//! Whom the GM may be overlooking.

use garou_protocol::Line;
use garou_rules::model::{Beat, Death, Hours};
use garou_rules::queries::{CardQueries, CardRef, NightQueries};
use garou_rules::table::Reader;
use garou_wording::words::{CardSpan, aside, words};
use std::cmp::Reverse;

/// How long a living PC may go without doing anything before the GM is reminded, in minutes.
const OVERLOOKED_AFTER: u16 = 90;

/// How long a PC has been out of tonight's story.
struct Absence {
    is_dead: bool,
    minutes: u16,
    text: Line,
}

impl Absence {
    fn of(reader: Reader, hours: &Hours, pc: CardRef) -> Self {
        let tonight = reader.iteration();
        let death = reader.table.get::<Death>(pc.id, tonight);
        let beats = reader.table.under::<Beat>(tonight).filter(|(_, beat)| beat.who == pc.id);
        let last_seen =
            beats.map(|(_, beat)| beat.time).max_by_key(|time| hours.minute_index(*time));
        let since = death.map(|death| death.time).or(last_seen).unwrap_or(hours.nightfall);

        let state = if death.is_some() {
            "has been dead"
        } else if last_seen.is_some() {
            "has had no scene"
        } else {
            "has done nothing new"
        };
        let now = hours.minute_index(reader.time(hours));
        Self {
            is_dead: death.is_some(),
            minutes: now.saturating_sub(hours.minute_index(since)),
            text: words![pc.span(), format!(" {state} since {since}")],
        }
    }
}

/// The dead first, and then whoever has waited longest.
fn absences(reader: Reader, hours: &Hours) -> Vec<Absence> {
    let mut absences = Vec::from_iter(reader.pcs().map(|(pc, _)| Absence::of(reader, hours, pc)));
    absences.sort_by_key(|absence| Reverse((absence.is_dead, absence.minutes)));
    absences
}

/// A line for each PC, saying since when they have been dead or idle.
pub fn lines(reader: Reader, hours: &Hours) -> Vec<Line> {
    absences(reader, hours).into_iter().map(|absence| absence.text).collect()
}

/// A reminder for the GM, when somebody is sitting idle while others play.
pub fn reminder(reader: Reader, hours: &Hours) -> Option<Line> {
    let [longest, .., shortest] = &absences(reader, hours)[..] else { return None };
    let is_overlooked =
        longest.is_dead || longest.minutes.saturating_sub(shortest.minutes) >= OVERLOOKED_AFTER;
    is_overlooked.then(|| words![aside("Who has waited longest: "), longest.text.clone()])
}
