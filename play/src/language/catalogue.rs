//! The verbs of a hub, and how each is described to a seat.

use crate::language::{Field, Takes, Verb};
use garou_protocol::VerbHelp;
use garou_rules::model::SeatId;
use garou_rules::names::fold;
use garou_rules::pack::Pack;
use garou_rules::queries::SeatQueries;
use garou_rules::table::Reader;
use garou_wording::words::PackWords;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::OnceLock;

/// No verb or key comes near this, however its letters are written.
pub const WORD_BYTES: usize = 128;

#[derive(Clone, Copy)]
pub struct Catalogue {
    /// Under their headings.
    pub groups: &'static [(&'static str, &'static [Verb])],
    /// These are completed first.
    pub everyday: &'static [&'static str],
}

/// From where a table is being looked at.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub pack: &'a Pack,
    pub catalogue: Catalogue,
    pub seat: SeatId,
    /// Seconds since 1970.
    pub now: u64,
    /// The seats that are connected.
    pub present: &'a [SeatId],
}

/// The verbs, by what they are called.
struct Names {
    fixed: HashMap<&'static str, &'static Verb>,
    from_packs: Vec<&'static Verb>,
}

impl Catalogue {
    pub fn verbs(self) -> impl Iterator<Item = &'static Verb> {
        self.groups.iter().flat_map(|(_, verbs)| *verbs)
    }

    /// The verb that a word stands for at a table with this pack.
    pub fn verb(self, word: &str, pack: &Pack) -> Option<&'static Verb> {
        if word.len() > WORD_BYTES {
            return None;
        }
        let word = fold(word);
        let Names { fixed, from_packs } = self.names();
        let renamed = from_packs.iter().find(|verb| fold(verb.name_in(pack)) == word);
        renamed.or_else(|| fixed.get(&*word)).copied().filter(|verb| verb.is_in(pack))
    }

    fn names(self) -> &'static Names {
        static NAMES: OnceLock<Names> = OnceLock::new();
        NAMES.get_or_init(|| {
            let mut fixed = HashMap::new();
            for verb in self.verbs() {
                for word in verb.aliases.iter().chain([&verb.name]) {
                    fixed.entry(*word).or_insert(verb);
                }
            }
            Names {
                fixed,
                from_packs: self.verbs().filter(|verb| verb.is_named_by_packs()).collect(),
            }
        })
    }

    /// The verbs that a seat may use.
    pub fn for_seat(self, pack: &Pack, reader: Reader, seat: SeatId) -> Vec<VerbHelp> {
        static SOUGHT_BY: OnceLock<BTreeMap<&str, String>> = OnceLock::new();
        let sought_by = SOUGHT_BY
            .get_or_init(|| self.verbs().map(|verb| (verb.name, search_words(verb))).collect());
        let verbs = self
            .groups
            .iter()
            .flat_map(|(group, verbs)| verbs.iter().map(move |verb| (group, verb)));
        let open = verbs.filter(|(_, verb)| verb.is_open_to(pack, reader, seat));
        open.map(|(group, verb)| VerbHelp {
            name: verb.name_in(pack).into(),
            aliases: verb.aliases.iter().map(|alias| alias.to_string()).collect(),
            group: group.to_string(),
            usage: usage(verb, pack),
            about: pack.reword(verb.about),
            example: pack.reword(verb.example),
            brief: verb.brief.map(|brief| pack.reword(brief)).unwrap_or_default(),
            words: sought_by[verb.name].clone(),
            fields: verb.fields.iter().map(|field| form_field(field, pack)).collect(),
            may_be_secret: verb.may_be_secret && reader.gm() == Some(seat),
            reads: verb.reads,
        })
        .collect()
    }
}

/// How the verb's line goes, with what may be left out in brackets.
pub fn usage(verb: &Verb, pack: &Pack) -> String {
    let mut line = verb.name_in(pack).to_owned();
    let subject = verb.field(Field::SUBJECT);
    let subject_has_the_colon = subject.is_some_and(|subject| !subject.required)
        && verb.field(Field::TEXT).is_some_and(|text| text.required);
    for field in verb.fields {
        let word = field.word;
        let part = match field.name {
            Field::SUBJECT if subject_has_the_colon => format!("{word}:"),
            Field::TEXT if subject.is_some() && !subject_has_the_colon => format!(": {word}"),
            Field::SUBJECT | Field::TEXT => word.to_owned(),
            _ => field.typed_with(word),
        };
        let opens_with_the_colon =
            field.name == Field::TEXT && subject.is_some() && !subject_has_the_colon;
        if !opens_with_the_colon {
            line.push(' ');
        }
        line += &if field.required { part } else { format!("[{part}]") };
    }
    pack.reword(&line)
}

fn form_field(field: &Field, pack: &Pack) -> garou_protocol::Field {
    let choices = match field.takes {
        Takes::Choice(choices) => choices.iter().map(|choice| choice.to_string()).collect(),
        _ => Vec::new(),
    };

    garou_protocol::Field {
        name: field.name.into(),
        label: pack.reword(field.label),
        // A form for a line's causes alone must be able to leave its text out.
        required: field.required && field.waived_by.len() < 2,
        completes: !field.takes.is_open_ended() && choices.is_empty(),
        choices,
        list: field.list,
    }
}

/// Its synonyms, and the words that its phrasings start with.
fn search_words(verb: &Verb) -> String {
    let openings = verb.says.iter().chain(verb.may_mean).filter_map(|phrasing| {
        phrasing.split(' ').find(|part| part.contains('|') && !part.contains(['{', '[', '$']))
    });
    let words = openings.flat_map(|opening| opening.split(|letter: char| !letter.is_alphabetic()));
    let words = words.chain(verb.synonyms.iter().copied()).chain(verb.sought_as.split(' '));
    // A pack may have other monsters than wolves.
    let telling =
        words.filter(|word| word.len() > 2 && *word != verb.name && !word.contains("wol"));
    let sorted = BTreeSet::from_iter(telling);
    Vec::from_iter(sorted).join(" ")
}
