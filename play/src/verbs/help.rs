//! The `help` verb, and the command reference.

use crate::language::{Field, Input, Needs, Reply, Rules, Takes, Verb, unmatched, usage};
use crate::words::{PackWords, Ruling, aside, begun, heading, span, words};
use garou_protocol::Role;
use garou_rules::act::Who;
use garou_rules::model::Named;
use garou_rules::names::{Found, Query};

pub const HELP: Verb = Verb::new("help", help)
    .about("Lists the verbs, or explains one")
    .example("help fact")
    .fields(&[Field::subject("VERB", "Verb", Takes::Verb).optional()])
    .reads()
    .says(&[
        "i [be] [totally|completely|bit] lost|confused|stuck [what [can|should] i type|say|do] [here]",
        "what|which commands|verbs [can|do] [i] [use|type|have / be there]",
        "what i suppose|mean to type|do|say",
        "where i start",
        "(what|which [command] can|should i type|say|do / $showme commands|verbs|help|options / how [this|it] work / how i play / i (lost|confused|stuck / need help)) [here]",
        "help me",
        "i lost|confused|stuck what can|should|do i type|say|do [here]",
        "(help with|on / how i [use]) {subject}",
    ]);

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

fn help(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let catalogue = input.viewpoint.catalogue;
    let pack = input.pack;
    let typed = input.subject();
    if typed.is_empty() {
        reply.answer(words![
            "Say it as you would: ",
            span(
                Role::Command,
                if pack.night.is_some() { "give Anne the shotgun" } else { "Is the door locked?" }
            ),
            if pack.night.is_some() { "." } else { "" },
            " The row above shows how it is read."
        ]);
        reply.answer(words![
            "A short line is quicker: ",
            span(Role::Command, "verb SUBJECT: TEXT key=value")
        ]);
        reply.answer(words![
            "Names can be cut short, as \"hugo\" for Father Hugo. \"help VERB\" explains one verb."
        ]);
        for (group, verbs) in catalogue.groups {
            let open =
                verbs.iter().filter(|verb| verb.is_open_to(pack, input.actor_view, input.seat));
            let names: Vec<&str> = open.map(|verb| verb.name_in(pack)).collect();
            if !names.is_empty() {
                reply.answer(words![heading(format!("{group}: ")), names.join(", ")]);
            }
        }
        return Ok(());
    }
    let known =
        || catalogue.verbs().filter(|verb| verb.is_in(pack)).map(|verb| (verb.name_in(pack), verb));
    let found =
        catalogue.verb(typed, pack).map_or_else(|| Query::new(typed).pick(known), Found::One);
    let verb =
        unmatched(found, typed, "verb", "\"help\" lists them.", |verb| verb.name_in(pack).into())?;
    reply.answer(words![span(Role::Command, usage(verb, pack))]);
    reply.answer(words![pack.reword(verb.about), ". ", aside(conditions(verb).join(" "))]);
    reply.answer(words!["For example: ", span(Role::Command, pack.reword(verb.example))]);
    reply.offers.push(begun("try it", format!("{} ", verb.name_in(pack))));
    Ok(())
}

/// The tables of `docs/commands.md`.
pub fn reference(pack: &garou_rules::pack::Pack) -> String {
    let mut page = String::new();
    for (group, verbs) in super::CATALOGUE.groups {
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
