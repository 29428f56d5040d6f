//! What could not be read, told in a few lines however much of it there is.

use garou_wording::words::listed;
use std::collections::BTreeMap;

const NAMED: usize = 3;

/// In the order that they are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    OverTheLimit,
    Encoding,
    NotText,
    NotJson,
    FrontMatter,
    NoHeader,
    BrokenRow,
    NoName,
    UnknownKind,
    Renamed,
    BadList,
    ShortList,
    SecretFolder,
    GivesAway,
    EventCauses,
    Template,
    NotNotes,
}

impl Trouble {
    fn opening(self) -> &'static str {
        match self {
            Self::OverTheLimit => {
                "Left out, since notes may make at most 10,000 cards and 100,000 lines"
            }
            Self::Encoding => {
                "Not Unicode, so check the accents, and if they are wrong save it as UTF-8"
            }
            Self::NotText => "Left out, since it is not text",
            Self::NotJson => "Left out, since it is not JSON",
            Self::FrontMatter => {
                "Kept secret, since its front matter is not YAML and a mark could be missed"
            }
            Self::NoHeader => {
                "Kept as loose notes, since no row is a header with a column such as Name or d6"
            }
            Self::BrokenRow => {
                "Kept secret, since an open quote or an extra cell has shifted its columns"
            }
            Self::NoName => "Kept as loose notes, since it has no name of at most 80 characters",
            Self::UnknownKind => {
                "Filed as lore, since its kind is not NPC, place, monster, thing, family or thread"
            }
            Self::Renamed => "Renamed, since another card has its name",
            Self::BadList => "Kept secret, and not to be drawn from until it is mended",
            Self::ShortList => "Some rolls will draw nothing",
            Self::SecretFolder => "Everything in these is secret, by their names",
            Self::GivesAway => "Kept secret, since a line says who somebody really is",
            Self::EventCauses => "Only words now, with no causes",
            Self::Template => "Left out as templates or drawings",
            Self::NotNotes => "Left out, since they are not notes on cards",
        }
    }
}

#[derive(Default)]
struct Cases {
    first: Vec<String>,
    more: usize,
}

#[derive(Default)]
pub struct Report(BTreeMap<Trouble, Cases>);

impl Report {
    pub fn add(&mut self, trouble: Trouble, case: impl Into<String>) {
        let cases = self.0.entry(trouble).or_default();
        let case = case.into();
        match cases.first.len() {
            _ if cases.first.contains(&case) => {}
            ..NAMED => cases.first.push(case),
            _ => cases.more += 1,
        }
    }

    /// One line for each kind of trouble.
    pub fn lines(self) -> Vec<String> {
        let line = |(trouble, Cases { first, more }): (Trouble, Cases)| {
            let more = (more > 0).then(|| format!("{more} more"));
            format!("{}: {}.", trouble.opening(), listed(first.into_iter().chain(more), "and"))
        };
        self.0.into_iter().map(line).collect()
    }
}
