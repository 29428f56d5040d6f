//! The catalogue as a seat gets it, the `help` verb, and the command reference.

use super::{Field, Needs, Ruling, Takes, Turn, Verb, Who, unmatched};
use crate::catalogue::{self, GROUPS};
use crate::pack::Pack;
use crate::table::names::{Found, Query};
use crate::table::{Reader, SeatId};
use crate::words::{aside, begun, heading, span, words};
use garou_protocol::{Role, VerbHelp};

pub const HELP: Verb = Verb::new("help", help)
    .about("Lists the verbs, or explains one")
    .example("help fact")
    .fields(&[Field::subject("VERB", "Verb", Takes::Verb).optional()])
    .reads();

/// How the verb's line goes, with what may be left out in brackets.
pub fn usage(verb: &Verb, pack: &Pack) -> String {
    let mut line = verb.name_in(pack).to_owned();
    let subject = verb.field(Field::SUBJECT);
    let loose = subject.is_some_and(|subject| !subject.required)
        && verb.field(Field::TEXT).is_some_and(|text| text.required);
    for field in verb.fields {
        let word = field.word;
        let (space, part) = match field.name {
            Field::SUBJECT if loose => (" ", format!("{word}:")),
            Field::TEXT if subject.is_some() && !loose => ("", format!(": {word}")),
            Field::SUBJECT | Field::TEXT => (" ", word.to_owned()),
            key => (" ", format!("{key}={word}")),
        };
        line += &if field.required { format!("{space}{part}") } else { format!("{space}[{part}]") };
    }
    pack.reword(&line)
}

pub fn is_open_to(verb: &Verb, pack: &Pack, see: Reader, seat: SeatId) -> bool {
    verb.is_in(pack)
        && !matches!(verb.needs, Needs::Rule(rule) if !see.rule(rule))
        && match verb.who {
            Who::Anybody => true,
            Who::Gm => see.acts_as_gm(seat),
            Who::Screen => see.gm() == Some(seat),
            Who::Host => seat == SeatId::HOST,
        }
}

/// The verbs that a seat may use.
pub fn catalogue_for(pack: &Pack, see: Reader, seat: SeatId) -> Vec<VerbHelp> {
    let verbs =
        GROUPS.iter().flat_map(|(group, verbs)| verbs.iter().map(move |verb| (group, verb)));
    let open = verbs.filter(|(_, verb)| is_open_to(verb, pack, see, seat));
    open.map(|(group, verb)| VerbHelp {
        name: verb.name_in(pack).into(),
        aliases: verb.aliases.iter().map(|alias| alias.to_string()).collect(),
        group: group.to_string(),
        usage: usage(verb, pack),
        about: pack.reword(verb.about),
        example: pack.reword(verb.example),
        fields: verb.fields.iter().map(|field| form_field(field, pack)).collect(),
        may_be_secret: verb.may_be_secret && see.gm() == Some(seat),
        reads: verb.reads,
    })
    .collect()
}

fn form_field(field: &Field, pack: &Pack) -> garou_protocol::Field {
    let choices = match field.takes {
        Takes::Choice(choices) => choices.iter().map(|choice| choice.to_string()).collect(),
        _ => Vec::new(),
    };
    let free = matches!(field.takes, Takes::Text | Takes::Name | Takes::Number | Takes::Rolled);
    garou_protocol::Field {
        name: field.name.into(),
        label: pack.reword(field.label),
        required: field.required,
        completes: !free && choices.is_empty(),
        choices,
        list: field.list,
    }
}

/// Who may use it and what it needs, when that is not everybody and nothing.
fn conditions(verb: &Verb) -> Vec<String> {
    let who = match verb.who {
        Who::Anybody => None,
        Who::Gm => Some("For the GM, or anybody where there is none.".to_owned()),
        Who::Screen => Some("For the GM.".to_owned()),
        Who::Host => Some("For the host.".to_owned()),
    };
    let rule = match verb.needs {
        Needs::Rule(rule) => Some(format!("Needs rule {} on.", rule.name())),
        Needs::Nothing | Needs::Night => None,
    };
    let aliases = (!verb.aliases.is_empty()).then(|| format!("Also: {}", verb.aliases.join(", ")));
    [who, rule, aliases].into_iter().flatten().collect()
}

fn help(turn: &mut Turn) -> Ruling {
    let (pack, typed) = (turn.pack, turn.subject());
    if typed.is_empty() {
        turn.answer(words!["A line goes: ", span(Role::Command, "verb SUBJECT: TEXT key=value")]);
        turn.answer(words![
            "Names can be cut short, as \"hugo\" for Father Hugo. \"help VERB\" explains one verb."
        ]);
        for (group, verbs) in GROUPS {
            let open = verbs.iter().filter(|verb| is_open_to(verb, pack, turn.mine, turn.seat));
            let names: Vec<&str> = open.map(|verb| verb.name_in(pack)).collect();
            if !names.is_empty() {
                turn.answer(words![heading(format!("{group}: ")), names.join(", ")]);
            }
        }
        return Ok(());
    }
    let known = || {
        catalogue::verbs().filter(|verb| verb.is_in(pack)).map(|verb| (verb.name_in(pack), verb))
    };
    let found =
        catalogue::verb(typed, pack).map_or_else(|| Query::new(typed).pick(known), Found::One);
    let verb =
        unmatched(found, typed, "verb", "\"help\" lists them.", |verb| verb.name_in(pack).into())?;
    turn.answer(words![span(Role::Command, usage(verb, pack))]);
    turn.answer(words![pack.reword(verb.about), ". ", aside(conditions(verb).join(" "))]);
    turn.answer(words!["For example: ", span(Role::Command, pack.reword(verb.example))]);
    turn.draft.offers.push(begun("try it", format!("{} ", verb.name_in(pack))));
    Ok(())
}

/// The tables of `docs/commands.md`.
#[cfg(test)]
fn reference(pack: &Pack) -> String {
    let mut page = String::new();
    for (group, verbs) in GROUPS {
        page += &format!("\n## {group}\n\n| Line | Does | Example |\n|---|---|---|\n");
        for verb in *verbs {
            let mut does = vec![format!("{}.", pack.reword(verb.about))];
            does.extend(verb.may_be_secret.then(|| "May follow `secret`.".to_owned()));
            does.extend(conditions(verb));
            let usage = usage(verb, pack).replace('|', "\\|");
            page +=
                &format!("| `{usage}` | {} | `{}` |\n", does.join(" "), pack.reword(verb.example));
        }
    }
    page
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARK: &str = "<!-- The rest comes from the catalogue: GAROU_BLESS=1 cargo test -p garou-hub reference -->\n";

    #[test]
    fn the_command_reference_is_fresh() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/commands.md");
        let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        let (written, _) = page.split_once(MARK).unwrap();
        let fresh =
            format!("{written}{MARK}{}", reference(&Pack::load(crate::pack::DEFAULT).unwrap()));
        if std::env::var_os("GAROU_BLESS").is_some() {
            std::fs::write(path, &fresh).unwrap();
        } else {
            assert!(page == fresh, "docs/commands.md is stale. {MARK}");
        }
    }
}
