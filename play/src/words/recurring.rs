//! How something that has been typed happens again, in words.

use crate::words::{CardWords, ProblemWords, aside};
use easy_ext::ext;
use garou_protocol::Span;
use garou_rules::loop_garou::recurring::Recurs;
use garou_rules::table::Reader;

#[ext(RecursWords)]
pub impl Recurs {
    /// It heads a preview, where there may be no room for the end of the line.
    fn heading(self, reader: Reader) -> Option<String> {
        Some(match self {
            Recurs::AsEver => return None,
            Recurs::Never => "Tonight only".into(),
            Recurs::OnTheRouteOf(pc) => format!("On {}'s route", reader.card_name(pc)),
            Recurs::WithTheLock(id) => format!("With the lock on {}", reader.problem_name(id)),
            Recurs::EveryNight(None) => "Every night".into(),
            Recurs::EveryNight(Some(id)) => {
                format!("Every night, unless {} is won", reader.problem_name(id))
            }
            Recurs::AsBefore => "As before".into(),
        })
    }

    /// It ends an entry of the log.
    fn remark(self, reader: Reader) -> Option<Span> {
        let sentence = match self {
            Recurs::AsEver => return None,
            Recurs::Never => "That is for tonight only".into(),
            Recurs::OnTheRouteOf(pc) => format!("It is a step of {}'s route", reader.card_name(pc)),
            Recurs::WithTheLock(id) => {
                format!("It is part of the lock on {}", reader.problem_name(id))
            }
            Recurs::EveryNight(None) => "It will happen every night".into(),
            Recurs::EveryNight(Some(id)) => {
                format!("It will happen every night, unless {} is won", reader.problem_name(id))
            }
            Recurs::AsBefore => "That is as before".into(),
        };
        Some(aside(format!(". {sentence}.")))
    }
}
