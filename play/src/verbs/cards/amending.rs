//! Correcting cards: when play contradicts a card, play is right.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb, parse};
use crate::verbs::guards;
use crate::verbs::loop_garou::possibilities::{
    BY, CALLED, HURTS, IF, KILLS, MOVES, OF_EVENTS, UNLESS,
};
use crate::verbs::loop_garou::{fates, possibilities, problems};
use crate::words::{
    CardSpan, CardWords, Refusal, Ruling, aside, card_link, excerpt, line_number, refusal, refuse,
    words,
};
use garou_rules::cards::amending::{CardObjection, EditLine, RenameCard, StrikeCard, StrikeLine};
use garou_rules::model::{Card, Condition, EventId, Kind, Layer, LineId, Possibility, Problem};
use garou_rules::names::{Found, fold};
use garou_rules::queries::{CardQueries, CardRef, NightQueries, ProblemQueries};
use garou_rules::table::Reader;

pub const EDIT: Verb = Verb::new("edit", edit)
    .about("Corrects a line or an event's causes, where none clears one; line=death is the first death")
    .example("edit hugo: rings the bell at ten line=1")
    .fields(&[
        Field::CARD,
        Field::text("TEXT", "New text").unless_given(OF_EVENTS),
        Field::LINE.required(),
        Field::TIME,
        Field::AT,
        KILLS,
        BY,
        UNLESS,
        IF,
        CALLED,
        HURTS,
        MOVES,
    ])
    .or_secretly()
    .says(&[
        "change|correct|fix|edit {subject} ['s] line {line} [to] {text}",
        "change|correct|fix|edit line {line} of|on {subject} [to] {text}",
    ]);

pub const RENAME: Verb = Verb::new("rename", rename)
    .about("Renames a card or a problem")
    .example("rename mill: The Old Mill")
    .fields(&[Field::CARD, Field::object("NAME", "New name", Takes::Name)])
    .or_secretly()
    .says(&[
        "{subject} be (call|name|rename / know as) [to] {text}",
        "change|set|update {subject} 's name to {text}",
        "change|set name of {subject} to {text}",
        "{subject} 's [full] name be {text}",
        "call|name {subject} {text}",
    ])
    .may_mean(&["change {subject} to {text}"]);

pub const STRIKE: Verb = Verb::new("strike", strike)
    .aliases(&["veto"])
    .about("Removes a line or a card that you added; the GM removes anybody's")
    .example("strike hugo line=2")
    .fields(&[Field::CARD, Field::LINE])
    .or_secretly()
    .says(&[
        "(delete|remove|erase|scrap|drop|cut|take|pull) {subject} ['s card] (from|off / out of) game|table|story|town|play",
        "(lose|ditch|trash|nuke|axe|chuck|toss / forget [about]) {subject} ['s] card",
        "(delete|remove|erase|scrap|discard|strike|bin / get rid of / throw away|out / cross out|off) [$card] {subject} ['s] [card]",
        "delete|remove|erase|strike line {line} of|on|from {subject}",
    ])
    .may_mean(&[
        "* make|add {subject} (get rid of / delete|remove) him|her|it",
        "{subject} be mistake",
        "{subject} should not exist",
    ]);

fn edit(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let typed = input.field("line").unwrap_or_default();
    if typed.eq_ignore_ascii_case("death") {
        if input.text().is_empty() {
            refuse!("A death has only its words to correct. Give them after a colon.");
        }
        return fates::correct_first_death(input, rules, reply, card);
    }
    let (line @ LineId { layer, number }, _) = input.numbered_line(card, typed, input.layer())?;
    if layer == Layer::Table
        && input.actor_view.line(card.id, LineId { layer: Layer::Screen, number }).is_some()
    {
        let slip = format!("Line {number} is the public one; the secret is line=s{number}.");
        reply.warn_of_a_slip(slip);
    }
    if OF_EVENTS.iter().any(|key| input.field(key).is_some()) && input.pack.night.is_some() {
        return possibilities::amend(input, rules, reply, card, EventId::of(card.id, line));
    }
    if input.text().is_empty() {
        refuse!(
            "This table has no night, so its lines have no causes. Give the line its new text."
        );
    }
    rules.run(EditLine { card: card.id, line, text: input.text().into() })?;
    reply.tell(words![
        "corrects ",
        card.span(),
        aside(format!(" line {}", line_number(layer, number))),
        ": ",
        input.text()
    ]);
    Ok(())
}

fn cannot_change(why: CardObjection, card: CardRef) -> Refusal {
    match why {
        CardObjection::OnTheTable => {
            refusal!(
                "{} is on the table, so that cannot be done in secret. Leave out \"secret\".",
                card.name()
            )
        }
        CardObjection::SceneIsRunning => {
            refusal!(
                "{} is still running. \"cut\" ends it, and \"undo\" takes back one that has only just started.",
                card.name()
            )
        }
    }
}

/// A whole name wins over the start of one, and otherwise a card over a problem.
fn means_a_problem(reader: Reader, typed: &str) -> bool {
    let folded = fold(typed);
    match reader.table.named::<Problem>(&folded).next() {
        Some(_) => reader.layers().all(|records| records.named::<Card>(&folded).next().is_none()),
        None => {
            !matches!(reader.find_problem(typed), Found::Nothing(_))
                && !parse::could_be_a_card(reader, typed)
        }
    }
}

fn rename(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    if !input.act.secret && means_a_problem(input.actor_view, input.subject()) {
        return problems::rename(input, rules, reply);
    }
    let card = input.subject_card()?;
    let called = input.text();
    if card.kind() == Kind::Wolf {
        guards::warn_of_namesake(input, reply, called);
    }
    rules.run_or(RenameCard { card: card.id, name: input.new_name(called)? }, |why| {
        cannot_change(why, card)
    })?;
    reply.tell(words!["renames ", card.span(), " to ", card_link(card.id, called)]);
    Ok(())
}

fn strike(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let action = |author| if author == input.seat { "strikes" } else { "vetoes" };
    let Some(typed) = input.field("line") else {
        reply.tell(words![action(card.card.by), " the card ", card.span()]);
        let names_it = |(other, event): &(EventId, &Possibility)| {
            other.card != card.id && event.causes.cards().any(|one| one == card.id)
        };
        if let Some((other, _)) = input.actor_view.events().find(names_it) {
            reply.warn(format!(
                "An event on {} names {} among its causes, and would need editing.",
                input.actor_view.card_name(other.card),
                card.name()
            ));
        }
        reply.confirm_unless_asked({
            format!("Remove the whole card {}, with all that is on it?", card.name())
        });
        return rules.run_or(StrikeCard { card: card.id }, |why| cannot_change(why, card));
    };
    let (line, struck) = input.numbered_line(card, typed, input.layer())?;
    rules.run(StrikeLine { card: card.id, line })?;
    if let Some(event) = input.actor_view.event(EventId::of(card.id, line)) {
        let awaits_it = |one: &Condition| matches!(one, Condition::Happened(called) if event.causes.names.contains(called));
        if let Some((other, _)) =
            input.actor_view.events().find(|(_, other)| other.causes.conditions().any(awaits_it))
        {
            reply.warn(format!(
                "An event on {} depends on this one, which would then never have happened.",
                input.actor_view.card_name(other.card)
            ));
        }
    }
    let number = line_number(line.layer, line.number);
    let quote = excerpt(&struck.text);
    reply.tell(words![
        action(struck.by),
        format!(" line {number} of "),
        card.span(),
        aside(format!(": {quote}"))
    ]);
    Ok(())
}
