//! The verbs. Each turns its line's fields into a command, and the command's outcome into words.
//! A verb's rule is at the matching path in `garou-rules`.

mod cards;
mod catalogue;
mod chance;
mod crge;
mod fields;
mod guards;
mod help;
mod loop_garou;
mod notes;
mod reference;
mod seats;
mod secrets;
mod table;

use crate::language::parse::ParsedLine;
use crate::language::{CardLookups, Field, Input, Needs, Reply, Rules, SeatLookups, Takes, usage};
use crate::view::{panel, ripples, tabs};
pub use catalogue::CATALOGUE;
pub use crge::tapestry::deadline_fell;
use garou_protocol::{Effect, Panel, plain};
use garou_rules::act::{Denial, Who};
use garou_rules::model::Layer;
use garou_rules::queries::{HardNightQueries, SeatQueries};
use garou_rules::table::Draft;
use garou_wording::entry::LogEntry;
use garou_wording::words::{
    PackWords, Ruling, behind_the_curtain, heading, listed, refusal, words,
};
pub use reference::reference;
pub use secrets::followups;

/// A line, decided and worded. Nothing has happened yet.
pub struct Played {
    pub layer: Layer,
    pub draft: Draft,
    pub entries: Vec<(Layer, LogEntry)>,
    /// That of a refused line is good only for its hints.
    pub reply: Reply,
    pub ruling: Ruling,
}

impl Played {
    /// Makes one act of this and the next, which was decided after it.
    pub fn followed_by(mut self, next: Self) -> Self {
        let stops_at_the_dice = next.entries.is_empty();
        self.draft.writes.extend(next.draft.writes);
        self.draft.counters.extend(next.draft.counters);
        self.draft.relied.extend(next.draft.relied);
        self.draft.rolled |= next.draft.rolled;
        self.draft.for_good = self.draft.for_good.or(next.draft.for_good);
        self.layer = self.layer.min(next.layer);
        self.entries.extend(next.entries);
        let own = &mut self.reply;
        let more = next.reply;
        own.answer.extend(more.answer);
        own.offers.extend(more.offers);
        own.warnings.extend(more.warnings);
        own.confirmation = own.confirmation.take().or(more.confirmation);
        own.question = own.question.take().or(more.question);
        own.effect = more.effect.or(own.effect.take());
        own.memory = more.memory;
        if !more.dice.is_empty() {
            own.dice = more.dice;
        }
        own.ripples = format!("{} {}", own.ripples, more.ripples).trim().into();
        own.are_ripples_bad |= more.are_ripples_bad;
        let told = self.entries.iter().filter(|(_, entry)| !entry.who.is_empty());
        let told = listed(told.map(|(_, entry)| plain(&entry.text())), "and");
        let who = self.entries.first().map_or("", |(_, entry)| &entry.who);
        // A preview logs nothing of a roll.
        let to_come =
            if stops_at_the_dice { more.intent.unwrap_or_default() } else { String::new() };
        let joint = if told.is_empty() || to_come.is_empty() { "" } else { ". " };
        own.intent = Some(format!("{who} {told}{joint}{to_come}").trim().into());
        Self { ruling: next.ruling, ..self }
    }

    pub fn only_answers(&self, act: &ParsedLine) -> bool {
        act.verb.reads
            || (self.ruling.is_ok() && self.entries.is_empty() && !self.reply.answer.is_empty())
    }
}

pub fn run(input: &Input, mut rules: Rules) -> Played {
    let mut reply = Reply::to(input);
    let mut ruling =
        check(input).and_then(|()| (input.act.verb.run)(input, &mut rules, &mut reply));
    // A preview that has got as far as the dice would work.
    if ruling.as_ref().is_err_and(|stop| stop.at_the_dice) {
        ruling = Ok(());
    } else {
        reply.dice.clear();
    }

    if ruling.is_ok() {
        if !input.is_only_tried && rules.bears_on_the_night() && !input.actor_view.is_hard_night() {
            tell_of_ripples(input, &rules, &mut reply);
        }
        loop_garou::hard_night::tell_of_the_night(input, &mut rules, &mut reply);
    }
    let (layer, draft) = rules.finish();
    if ruling.is_ok() && !input.is_only_tried {
        guards::check(input, layer, &mut reply);
    }
    Played { layer, draft, entries: reply.take_entries(layer), reply, ruling }
}

/// Whether a line is one that its verb can read. The rules may still refuse it.
pub fn understands(input: &Input, rules: Rules) -> Ruling {
    let verb = input.act.verb;
    let read = || {
        check(input)?;
        if !verb.lists {
            return (verb.run)(input, &mut rules.probing(), &mut Reply::default());
        }
        // A listing would take long to draw up, so only its card is looked for.
        if verb.field(Field::SUBJECT).is_some_and(|field| field.takes == Takes::CARD) {
            input.subject_card()?;
        }
        Ok(())
    };
    match read() {
        Err(refusal) if !refusal.is_conclusive => Err(refusal),
        _ => Ok(()),
    }
}

/// What has already changed is logged for the act's audience. What is likely to follow is for the seat alone.
fn tell_of_ripples(input: &Input, rules: &Rules, reply: &mut Reply) {
    let before = input.actor_view;
    let afterwards = rules.afterwards();
    let after = afterwards.view();
    reply.remark(ripples::in_hindsight(
        before.audience_of(rules.layer()),
        after.audience_of(rules.layer()),
    ));
    let mut foreseen = ripples::foreseen(before, after);
    if reply.awaits_a_bad_outcome && foreseen.iter().any(|one| !one.is_for_the_worse) {
        foreseen.clear();
    }
    if !input.is_preview {
        return reply.answer.extend(foreseen.iter().map(ripples::Ripple::for_the_log));
    }
    let sentences = foreseen.iter().map(|one| plain(&words![one.text.clone(), "."]));
    reply.ripples = Vec::from_iter(sentences).join(" ");
    reply.are_ripples_bad = foreseen.iter().any(|one| one.is_for_the_worse);
}

/// What can be refused before any field is read.
fn check(input: &Input) -> Ruling {
    let act = input.act;
    let verb = input.act.verb;
    let reader = input.actor_view;
    let pack = input.pack;
    let who = if act.secret { Who::Screen } else { verb.who };
    who.check(reader, input.seat).map_err(|denial| input.denied(denial))?;
    if (who == Who::Screen || input.layer() == Layer::Screen)
        && reader.screen().is_none()
        && !verb.changes_sight
    {
        return Err(behind_the_curtain().conclusive());
    }
    if let Needs::Rule(rule) = verb.needs
        && !reader.rule(rule)
    {
        return Err(input.denied(Denial::RuleIsOff(rule)));
    }

    if let Some(field) = act.missing_field() {
        let word = pack.reword(field.word);
        let usage = usage(verb, pack);
        let example = pack.reword(verb.example);
        return Err(refusal!("{word} is missing.")
            .typed_remedy(format!("The line goes: {usage}. For example: {example}"))
            .offering([act.to_call(pack).partial("fill it in")]));
    }
    let takes_a_pc = verb.field("as").is_some_and(|field| field.takes == Takes::PC);
    if takes_a_pc && input.field("as").is_some() {
        input.acting_pc()?;
    }
    Ok(())
}

/// Answers with a panel. One that has a tab is named too, so that a client can turn to it.
fn show_panel(input: &Input, reply: &mut Reply, shown: Panel) -> Ruling {
    reply.intent = Some(format!("Shows: {}.", shown.title));
    if shown.name == "recap" {
        reply.answer(heading(&shown.title));
    }
    reply.answer.extend(panel::lines(&shown));
    if let Some(tab) = tabs::showing(input.actor_view, input.pack, &shown.name) {
        reply.effect = Some(Effect::ShowPanel { name: tab.name });
    }
    Ok(())
}

/// Answers with the panel that has the verb's name.
fn show_its_panel(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    show_panel(
        input,
        reply,
        tabs::named(input.actor_view, input.viewpoint, input.act.verb.name, ""),
    )
}
