//! What the GM is told behind the screen after an act.

use crate::view::due;
use garou_rules::pack::Pack;
use garou_rules::queries::NightQueries;
use garou_rules::secrets::gm_followup::Followup;
use garou_rules::table::Reader;
use garou_wording::entry::LogEntry;
use garou_wording::happening::Happening;
use garou_wording::happening::secrets::SecretHappening;
use garou_wording::words::EventTitle;
use garou_wording::words::Mention;

/// `reader` already holds the act's changes.
pub fn followups(reader: Reader, pack: &Pack, followups: Vec<Followup>) -> Vec<LogEntry> {
    followups.into_iter().flat_map(|followup| entries_for(reader, pack, followup)).collect()
}

fn entries_for(reader: Reader, pack: &Pack, followup: Followup) -> Vec<LogEntry> {
    let mention = |card| Mention::of(reader, card);
    match followup {
        Followup::SecretsKept(id, name) => {
            as_an_aside(SecretHappening::SecretsKept { card: Mention { id, name } })
        }
        Followup::Namesake(card) => {
            as_an_aside(SecretHappening::NamesakeAppeared { card: mention(card) })
        }
        Followup::DiesToo(victim, with) => {
            as_an_aside(SecretHappening::DiedToo { victim: mention(victim), with: mention(with) })
        }
        Followup::WalksInto(danger) => {
            let event = reader.course().event(danger.event);
            as_an_aside(SecretHappening::WalkedIntoDanger {
                pc: mention(danger.pc),
                time: danger.time,
                event: event.map(|event| EventTitle::of(reader, event)),
            })
        }
        Followup::TimePassed(since) => {
            let Some(hours) = &pack.night else { return Vec::new() };
            let due = due::behind_the_screen(reader, hours, since);
            due.into_iter().map(|what| LogEntry::announcing("due", what)).collect()
        }
    }
}

fn as_an_aside(what: impl Into<Happening>) -> Vec<LogEntry> {
    vec![LogEntry::announcing("aside", what)]
}
