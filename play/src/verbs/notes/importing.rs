//! Bringing notes onto a running table.

use crate::language::{Field, Input, Notes, Reply, Rules, Takes, Verb};
use garou_protocol::{Line, Offer};
use garou_rules::act::Command;
use garou_rules::cards::importing::{Import, Imported};
use garou_rules::model::Layer;
use garou_rules::pack::start::{Audience, Start};
use garou_rules::queries::SeatQueries;
use garou_rules::secrets::disclose::publish::all_waiting;
use garou_rules::table::Reader;
use garou_wording::happening::cards::{Additions, CardHappening};
use garou_wording::words::{Call, Ruling, aside, heading, name, refusal, refuse, words};
use std::borrow::Cow;

pub const IMPORT: Verb = Verb::new("import", import)
    .about("Adds a Markdown or CSV file, or a folder of them, from your own machine; only what is marked public goes on the table")
    .sought_as("notes obsidian vault spreadsheet load file")
    .example("import notes/town.md")
    .fields(&[
        Field::text("PATH", "File or folder").optional(),
        Field::key("preview", "yes", "Only list what it would add", Takes::YES),
        Field::key("public", "yes", "Publish what is not marked secret", Takes::YES),
    ])
    .only(Import::WHO)
    .by_saying_so();

fn import(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    reply.intent =
        Some("Reads that from your machine, and says what it would add before it does.".into());
    if input.is_preview {
        return Ok(());
    }

    let notes = sent_notes(input)?;
    let start = if is_to_be_public(input, notes)? {
        Cow::Owned(notes.start.clone().made_public())
    } else {
        Cow::Borrowed(&notes.start)
    };
    reply.answer.extend(notes.remarks.iter().map(|remark| words![aside(remark)]));

    if input.flag("preview")? {
        list_by_audience(reply, &start);
        // The hub still has the notes, so the line needs no path.
        let import = Call::to("import").optional_key("public", input.field("public"));
        reply.offers.push(import.complete("import it"));
        return Ok(());
    }

    let imported = rules.run(Import { notes: &start })?;
    tell_of_import(input.actor_view, reply, &imported)?;
    if !start.unmarked.is_empty() {
        reply.answer(words![aside(
            "What is not marked public stays hidden until you publish it. \"publish\" lists it."
        )]);
        reply.offers.push(offer_to_publish());
    }
    Ok(())
}

fn sent_notes<'a>(input: &Input<'a>) -> Ruling<&'a Notes> {
    match input.notes {
        Some(Ok(notes)) => Ok(notes),
        Some(Err(cause)) => refuse!("{}", cause.replace('\n', " ")),
        None => Err(refusal!(
            "No notes have come from your machine, and the hub opens no file for a client."
        )
        .remedy("Name a file in Garou's terminal, or choose one on the page.")),
    }
}

/// Somebody who plays alone has nobody to keep unmarked notes from.
fn is_to_be_public(input: &Input, notes: &Notes) -> Ruling<bool> {
    let reader = input.actor_view;
    let is_alone = notes.are_for_solo_play && reader.gm().is_none() && reader.seats().count() == 1;
    if input.field("public").is_some() { input.flag("public") } else { Ok(is_alone) }
}

fn offer_to_publish() -> Offer {
    Call::to("publish").complete("choose what to publish")
}

fn list_by_audience(reply: &mut Reply, notes: &Start) {
    const MOST: usize = 2_000;
    for (title, audience) in [
        ("Everybody will see", Audience::Public),
        ("Hidden until you publish it", Audience::Unmarked),
        ("Kept secret", Audience::Secret),
    ] {
        let mut rows = rows_for(notes, audience).peekable();
        reply.answer(heading(title));
        if rows.peek().is_none() {
            reply.answer(words![aside("nothing")]);
        }
        reply.answer.extend(rows.by_ref().take(MOST));
        if rows.next().is_some() {
            reply.answer(words![aside("and more: \"garou import\" prints it all")]);
        }
    }
}

/// Each card's name and lines, as far as they are for this audience.
fn rows_for(notes: &Start, audience: Audience) -> impl Iterator<Item = Line> {
    notes.cards.iter().enumerate().flat_map(move |(card_index, card)| {
        let mut rows = Vec::new();
        for (line_index, line) in card.lines.iter().enumerate() {
            if notes.audience_of_line(card_index, line_index) == audience {
                let time = line.happens.map(|(time, _)| format!("{time} "));
                rows.push(words!["  ", time, &line.text]);
            }
        }
        if !rows.is_empty() || notes.audience_of_card(card_index) == audience {
            rows.insert(0, words![name(&card.name)]);
        }
        rows
    })
}

fn tell_of_import(reader: Reader, reply: &mut Reply, imported: &Imported) -> Ruling {
    let public = Additions::from(&imported.public);
    let hidden = Additions::from(&imported.hidden);
    if public.is_empty() && hidden.is_empty() && imported.withdrawn == 0 {
        let is_any_waiting = all_waiting(reader).next().is_some();
        return Err(refusal!("All of that has been imported already, so nothing was added.")
            .offering(is_any_waiting.then(offer_to_publish)));
    }

    let hiding_place = if reader.gm().is_some() { "Behind the screen" } else { "For you alone" };
    reply.confirm(format!(
        "Everybody will see {}. {hiding_place}: {}. Import it?",
        public.summary(),
        hidden.summary()
    ));

    if !public.is_empty() {
        reply.tell_in(Some(Layer::Table), CardHappening::Imported { added: public });
    }
    if !hidden.is_empty() {
        reply.tell(CardHappening::Imported { added: hidden });
    }
    if imported.withdrawn > 0 {
        reply.tell(CardHappening::Withdrawn { count: imported.withdrawn });
    }
    Ok(())
}
