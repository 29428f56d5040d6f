//! The `help` verb.

use crate::language::{Field, Input, Needs, Reply, Rules, Takes, Verb, unmatched, usage};
use garou_protocol::Role;
use garou_rules::act::Who;
use garou_rules::model::Named;
use garou_rules::names::{Found, Query};
use garou_wording::words::{Call, PackWords, Ruling, aside, heading, span, words};

pub const HELP: Verb = Verb::new("help", help)
    .about("Lists the verbs, or explains one")
    .example("help fact")
    .fields(&[Field::subject("VERB", "Verb", Takes::Verb).optional()])
    .reads()
    .says(&[
        "how i make|create * {subject=pc}",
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
pub(super) fn conditions(verb: &Verb) -> Vec<String> {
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
    if input.subject().is_empty() {
        explain_the_language(input, reply);
        list_open_verbs(input, reply);
    } else {
        explain_verb(input, reply, verb_called(input, input.subject())?);
    }
    Ok(())
}

fn explain_the_language(input: &Input, reply: &mut Reply) {
    let example = match input.pack.night {
        Some(_) => words![span(Role::Command, "give Anne the shotgun"), "."],
        None => words![span(Role::Command, "Is the door locked?")],
    };
    reply.answer(words!["Say it as you would: ", example, " The row above shows how it is read."]);
    reply.answer(words![
        "A short line is quicker: ",
        span(Role::Command, "verb SUBJECT: TEXT key=value")
    ]);
    reply.answer(words![
        "Names can be cut short, as \"hugo\" for Father Hugo. \"help VERB\" explains one verb."
    ]);
}

fn list_open_verbs(input: &Input, reply: &mut Reply) {
    let pack = input.pack;
    for (group, verbs) in input.viewpoint.catalogue.groups {
        let open = verbs.iter().filter(|verb| verb.is_open_to(pack, input.actor_view, input.seat));
        let names: Vec<&str> = open.map(|verb| verb.name_in(pack)).collect();
        if !names.is_empty() {
            reply.answer(words![heading(format!("{group}: ")), names.join(", ")]);
        }
    }
}

fn verb_called(input: &Input, typed: &str) -> Ruling<&'static Verb> {
    let catalogue = input.viewpoint.catalogue;
    let pack = input.pack;
    let known =
        || catalogue.verbs().filter(|verb| verb.is_in(pack)).map(|verb| (verb.name_in(pack), verb));
    let found = match catalogue.verb(typed, pack) {
        Some(verb) => Found::One(verb),
        None => Query::new(typed).pick(known),
    };
    unmatched(found, typed, "verb", "\"help\" lists them.", |verb| verb.name_in(pack).into())
}

fn explain_verb(input: &Input, reply: &mut Reply, verb: &Verb) {
    let pack = input.pack;
    reply.answer(words![span(Role::Command, usage(verb, pack))]);
    reply.answer(words![pack.reword(verb.about), ". ", aside(conditions(verb).join(" "))]);
    reply.answer(words!["For example: ", span(Role::Command, pack.reword(verb.example))]);
    reply.offers.push(Call::to(verb.name_in(pack)).subject("").partial("try it"));
}
