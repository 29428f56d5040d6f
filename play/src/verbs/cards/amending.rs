//! Correcting cards: when play contradicts a card, play is right.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb, parse};
use crate::verbs::guards;
use crate::verbs::loop_garou::possibilities::{
    BY, CALLED, HURTS, IF, KILLS, MOVES, OF_EVENTS, UNLESS,
};
use crate::verbs::loop_garou::{fates, possibilities, problems};
use crate::view::picture;
use garou_rules::cards::amending::{
    CardObjection, ChoosePicture, EditLine, RenameCard, StrikeCard, StrikeLine,
};
use garou_rules::model::{Card, Condition, EventId, Kind, Layer, LineId, Possibility, Problem};
use garou_rules::names::{Found, fold};
use garou_rules::queries::{CardQueries, CardRef, NightQueries, ProblemQueries};
use garou_rules::table::Reader;
use garou_wording::happening::cards::CardHappening;
use garou_wording::words::{CardWords, Phrase, Refusal, Ruling, excerpt, refusal};

pub const EDIT: Verb = Verb::new("edit", edit)
    .about("Corrects a line or an event's causes, where none clears one; line=death is the first death")
    .brief("Corrects a line or an event's causes, where none clears one")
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

pub const PICTURE: Verb = Verb::new("picture", choose_picture)
    .about("Chooses a card's picture by a few words, such as windmill or woman, bonnet; another tries the next, and none goes back to its name")
    .brief("Chooses a card's picture")
    .example("picture mill: windmill")
    .fields(&[Field::CARD, Field::text("WORDS", "What it looks like")])
    .or_secretly()
    .says(&["change|set {subject} 's picture|portrait to {text}"]);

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
            let refusal = refusal!("A death has only its words to correct.");
            return Err(refusal.remedy("Give them after a colon."));
        }
        return fates::correct_first_death(input, rules, reply, card);
    }

    let (line, _) = input.numbered_line(card, typed, input.layer())?;
    let LineId { layer, number } = line;
    let secret_twin = LineId { layer: Layer::Screen, number };
    if layer == Layer::Table && input.actor_view.line(card.id, secret_twin).is_some() {
        reply.warn_of_a_slip(Phrase::either(
            format!("Line {number} is the public one; the secret is line=s{number}."),
            format!("Line {number} is the public one."),
        ));
    }

    if OF_EVENTS.iter().any(|key| input.field(key).is_some()) && input.pack.night.is_some() {
        return possibilities::amend(input, rules, reply, card, EventId::of(card.id, line));
    }
    if input.text().is_empty() {
        let refusal = refusal!("This table has no night, so its lines have no causes.");
        return Err(refusal.remedy("Give the line its new text."));
    }

    rules.run(EditLine { card: card.id, line, text: input.text().into() })?;
    let text = input.text().into();
    reply.tell(CardHappening::LineCorrected { card: card.into(), layer, number, text });
    Ok(())
}

fn cannot_change(why: CardObjection, card: CardRef) -> Refusal {
    match why {
        CardObjection::OnTheTable => {
            refusal!("{} is on the table, so that cannot be done in secret.", card.name())
                .typed_remedy("Leave out \"secret\".")
        }
        CardObjection::SceneIsRunning => refusal!("{} is still running.", card.name())
            .typed_remedy(
                "\"cut\" ends it, and \"undo\" takes back one that has only just started.",
            ),
    }
}

/// A whole name wins over the start of one, and otherwise a card over a problem.
fn means_a_problem(reader: Reader, typed: &str) -> bool {
    let folded = fold(typed);
    if reader.table.named::<Problem>(&folded).next().is_some() {
        return reader.layers().all(|records| records.named::<Card>(&folded).next().is_none());
    }
    let could_be_a_problem = !matches!(reader.find_problem(typed), Found::Nothing(_));
    could_be_a_problem && !parse::could_be_a_card(reader, typed)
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
    let command = RenameCard { card: card.id, name: input.new_name(called)? };
    rules.run_or(command, |why| cannot_change(why, card))?;
    reply.tell(CardHappening::Renamed { card: card.into(), new_name: called.into() });
    Ok(())
}

fn choose_picture(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let chosen = match fold(input.text()).as_str() {
        "none" => input.pack.picture(card.kind(), "").to_owned(),
        "another" if picture::has_others(card) => picture::another(card),
        _ => picture::choice(card.kind(), input.text())?,
    };
    let command = ChoosePicture { card: card.id, picture: chosen };
    rules.run_or(command, |why| cannot_change(why, card))?;
    reply.tell(CardHappening::PictureChosen { card: card.into() });
    Ok(())
}

fn strike(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    match input.field("line") {
        Some(typed) => strike_line(input, rules, reply, card, typed),
        None => strike_card(input, rules, reply, card),
    }
}

fn strike_card(input: &Input, rules: &mut Rules, reply: &mut Reply, card: CardRef) -> Ruling {
    let reader = input.actor_view;
    reply
        .tell(CardHappening::CardStruck { card: card.into(), is_veto: card.card.by != input.seat });

    let names_the_card = |(id, event): &(EventId, &Possibility)| {
        id.card != card.id && event.causes.cards().any(|cause| cause == card.id)
    };
    if let Some((dependent, _)) = reader.events().find(names_the_card) {
        reply.warn(format!(
            "An event on {} names {} among its causes, and would need editing.",
            reader.card_name(dependent.card),
            card.name()
        ));
    }
    let question = format!("Remove the whole card {}, with all that is on it?", card.name());
    reply.confirm_unless_asked(question);

    rules.run_or(StrikeCard { card: card.id }, |why| cannot_change(why, card))
}

fn strike_line(
    input: &Input,
    rules: &mut Rules,
    reply: &mut Reply,
    card: CardRef,
    typed: &str,
) -> Ruling {
    let reader = input.actor_view;
    let (line, struck) = input.numbered_line(card, typed, input.layer())?;
    rules.run(StrikeLine { card: card.id, line })?;

    if let Some(dependent) = event_depending_on(reader, EventId::of(card.id, line)) {
        reply.warn(format!(
            "An event on {} depends on this one, which would then never have happened.",
            reader.card_name(dependent.card)
        ));
    }
    reply.tell(CardHappening::LineStruck {
        card: card.into(),
        layer: line.layer,
        number: line.number,
        quote: excerpt(&struck.text),
        is_veto: struck.by != input.seat,
    });
    Ok(())
}

/// The first event with a condition on whether this one has happened.
fn event_depending_on(reader: Reader, event: EventId) -> Option<EventId> {
    let names = &reader.event(event)?.causes.names;
    let awaits_it = |condition: &Condition| match condition {
        Condition::Happened(called) => names.contains(called),
        _ => false,
    };
    let (dependent, _) =
        reader.events().find(|(_, other)| other.causes.conditions().any(awaits_it))?;
    Some(dependent)
}
