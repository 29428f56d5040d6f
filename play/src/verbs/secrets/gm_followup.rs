//! What the GM is told behind the screen after an act.

use crate::entry::LogEntry;
use crate::view::due;
use crate::words::{CardWords, OccurrenceWords, card_link, words};
use garou_rules::pack::Pack;
use garou_rules::queries::NightQueries;
use garou_rules::secrets::gm_followup::Followup;
use garou_rules::table::Reader;

/// `see` already holds the act's changes.
pub fn followups(reader: Reader, pack: &Pack, followups: Vec<Followup>) -> Vec<LogEntry> {
    let remark = |text| vec![LogEntry::announcing("aside", text)];
    let worded = followups.into_iter().flat_map(|followup| match followup {
        Followup::SecretsKept(id, called) => remark(words![
            card_link(id, called),
            " has left the table. Its secrets are kept, on a hidden card."
        ]),
        Followup::Namesake(id) => {
            let how = format!(
                "An act in the open means the public one, and a secret act yours. Revealing {} merges them.",
                reader.card_name(id)
            );
            remark(words![
                "The table now has its own ",
                reader.card_span(id),
                ", like your hidden card. ",
                how
            ])
        }
        Followup::DiesToo(other, card) => remark(words![
            reader.card_span(other),
            " dies with ",
            reader.card_span(card),
            ", unknown to the table."
        ]),
        Followup::WalksInto(danger) => remark(words![
            reader.card_span(danger.pc),
            format!(" has gone ahead to {}, and meets ", danger.time),
            reader.course().event(danger.event).map(|event| event.titled(reader)),
            ". The clock will stop there."
        ]),
        Followup::TimePassed(since) => {
            let due = pack.night.iter().flat_map(|hours| due::behind_the_screen(reader, hours, since));
            due.map(|line| LogEntry::announcing("due", line)).collect()
        }
    });
    worded.collect()
}
