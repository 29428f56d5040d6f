//! Showing a hidden card, or its secret lines, to the table or to one seat.

use crate::language::{CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb};
use crate::verbs::guards;
use garou_rules::act::Command;
use garou_rules::model::{CardLine, EventId, EventOutcome, Kind, Layer};
use garou_rules::queries::{CardQueries, CardRef, NightQueries, SeatQueries};
use garou_rules::secrets::disclose::events::words_to_show;
use garou_rules::secrets::disclose::reveal::{Reveal, RevealObjection};
use garou_rules::table::Reader;
use garou_wording::happening::secrets::SecretHappening;
use garou_wording::words::{
    Call, Mention, PackWords, Phrase, Refusal, Ruling, excerpt, line_number, listed, refusal,
};

pub const REVEAL: Verb = Verb::new("reveal", reveal)
    .sought_as("show disclose tell")
    .about("Shows a hidden card's kind and name, or the secret lines that you name")
    .example("reveal hugo line=s1")
    .fields(&[
        Field::CARD,
        Field::key("line", "sN|all", "Secret lines", Takes::Line).list(),
        Field::key("to", "SEAT", "Only to", Takes::Seat).said("[only] to {to} [only|alone]"),
        Field::key("causes", "yes", "With an event's causes", Takes::YES),
    ])
    .only(Reveal::WHO)
    .discloses()
    .says(&[
        "{subject} (not / no longer) [be] secret|hidden [any more|longer]",
        "(bring {subject} out [of hiding] / let $players [finally] see|meet|know [about] {subject})",
        "turn|flip {subject} ['s card] (face up / over)",
        "(show|introduce|unhide|reveal) {subject} ['s] [card] to $players",
        "unhide {subject}",
        "show|tell $players [about] {subject}",
        "$players [can] see|meet|discover|notice {subject}",
        "make {subject} ['s] [card] visible|public|known [to $players]",
        "{subject} be (visible|public|reveal / no longer hidden|secret) [to $players]",
    ])
    .may_mean(&["{subject} appear|arrive"]);

fn reveal(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let reader = input.actor_view;
    let to = input.field("to").map(|typed| input.seat_called(typed)).transpose()?;
    let called = card.name();
    let to_seat = to.map(|seat| reader.seat_name(seat));
    let audience = to_seat.unwrap_or("everyone");

    let command = Reveal {
        card: card.id,
        lines: secret_lines(input, card)?,
        to,
        with_causes: input.flag("causes")?,
    };
    let revealed = rules.run_or(command, |why| cannot_reveal(why, called, audience))?;
    let lines: Vec<String> =
        revealed.lines.iter().filter_map(|number| shown_text(reader, card, *number)).collect();

    reply.confirm(question(called, audience, &lines));
    let was_hidden = card.layer != Layer::Table;
    if to.is_none() {
        if was_hidden && card.kind() == Kind::Wolf {
            guards::warn_of_namesake(input, reply, called);
        }
        for number in &revealed.lines {
            advise_on_event(input, reply, card, *number);
        }
    }

    let event = |number: &u32| {
        reader.course().event(EventId { layer: Layer::Screen, card: card.id, number: *number })
    };
    let to_come = revealed.lines.first().and_then(event).filter(|event| event.tick >= reader.now());
    reply.tell(SecretHappening::Revealed {
        due_at: if was_hidden { None } else { to_come.map(|event| event.time) },
        card: Mention { id: revealed.card, name: called.into() },
        kind_word: was_hidden.then(|| input.pack.kind_word(card.kind()).into()),
        to_seat: to_seat.map(String::from),
        lines,
    });
    Ok(())
}

/// The numbers of the secret lines that `line=` names.
fn secret_lines(input: &Input, card: CardRef) -> Ruling<Vec<u32>> {
    if input.field("line").is_some_and(|typed| typed.eq_ignore_ascii_case("all")) {
        let Some(screen) = input.actor_view.screen() else { return Ok(Vec::new()) };
        return Ok(screen.under::<CardLine>(card.id).map(|(number, _)| number).collect());
    }

    let mut numbers = Vec::new();
    for typed in input.list("line") {
        // A bare number on a public card is a line that is on the table already.
        let (line, _) = input.numbered_line(card, typed, card.layer)?;
        if line.layer != Layer::Screen {
            let refusal = refusal!("Line {typed} of {} is not behind the screen.", card.name());
            return Err(refusal.remedy("Secret lines are s1, s2 and so on."));
        }
        if !numbers.contains(&line.number) {
            numbers.push(line.number);
        }
    }
    Ok(numbers)
}

fn cannot_reveal(why: RevealObjection, called: &str, audience: &str) -> Refusal {
    match why {
        RevealObjection::SeenAlready => refusal!("You can see that already.")
            .remedy(Phrase::either("Name another seat, or leave out to=.", "Name another seat.")),
        RevealObjection::NothingHidden => {
            let cause =
                format!("{called} is on the table already, so name a secret line that it has");
            Refusal::new(Phrase::either(format!("{cause}, as line=s1."), format!("{cause}.")))
                .typed_remedy("An identity takes \"unmask\"; a secret move, link or death is made again without \"secret\".")
        }
        RevealObjection::KnownAlready => refusal!("{audience} has been shown that already.")
            .typed_remedy("Leave out to= to show everybody."),
        RevealObjection::CannotMerge => {
            let rename = Call::to("rename").subject(called).text("NAME").secretly(true);
            refusal!("Another kind of card is called {called}, so the two cannot merge.")
                .typed_remedy(format!("\"{}\" renames yours first.", rename.line()))
        }
    }
}

/// What the audience will read of a secret line.
fn shown_text(reader: Reader, card: CardRef, number: u32) -> Option<String> {
    let id = EventId { layer: Layer::Screen, card: card.id, number };
    let line = reader.line(card.id, id.line())?;
    Some(words_to_show(reader, id, &line.text))
}

fn question(called: &str, audience: &str, lines: &[String]) -> String {
    if lines.is_empty() {
        return format!("Show {called} to {audience}, and none of its lines?");
    }
    let quotes = listed(lines.iter().map(|text| format!("\"{}\"", excerpt(text))), "and");
    format!("Show {called} to {audience}, with {quotes}?")
}

/// Where a revealed line is an event with causes, the table may be told less than the GM expects.
fn advise_on_event(input: &Input, reply: &mut Reply, card: CardRef, number: u32) {
    let id = EventId { layer: Layer::Screen, card: card.id, number };
    let Some(event) = input.actor_view.course().event(id) else { return };
    if event.causes.is_empty() {
        return;
    }

    if event.outcome != EventOutcome::Happens {
        reply.warnings.push("As things stand, that does not happen tonight.".into());
    }
    if event.causes.conditions().next().is_some() && input.field("causes").is_none() {
        let line = line_number(Layer::Screen, number);
        let again = Call::to("reveal").subject(card.name()).key("line", line).key("causes", "yes");
        reply.offers.push(again.complete("show its causes too"));
    }
}
