//! Bringing notes onto a running table.

use crate::language::{Field, Input, Reply, Rules, Takes, Verb};
use crate::words::{Ruling, aside, heading, listed, name, refusal, refuse, words};
use garou_rules::act::Command;
use garou_rules::cards::importing::{Added, Import, Imported};
use garou_rules::model::Layer;
use garou_rules::pack::start::Start;
use garou_rules::queries::SeatQueries;

pub const IMPORT: Verb = Verb::new("import", import)
    .about("Adds a Markdown or CSV file, or a folder of them, from your own machine; it shows what will be public first")
    .sought_as("notes obsidian vault spreadsheet load file")
    .example("import notes/town.md")
    .fields(&[
        Field::text("PATH", "File or folder").optional(),
        Field::key("preview", "yes", "Only list what it would add", Takes::YES),
        Field::key("public", "yes", "Show notes with no secret marked", Takes::YES),
    ])
    .only(Import::WHO)
    .by_saying_so();

fn in_brief(added: &Added) -> String {
    const NAMED: usize = 4;
    let more = added.cards.len().checked_sub(NAMED + 1).map(|more| format!("{} more", more + 1));
    let cards = listed(added.cards.iter().take(NAMED).cloned().chain(more), "and");
    match (cards.is_empty(), added.lines) {
        (true, 0) => "nothing".into(),
        (true, lines) => format!("{lines} lines and links"),
        (false, lines) => format!("{cards}, with {lines} lines and links"),
    }
}

fn list(reply: &mut Reply, notes: &Start) {
    const MOST: usize = 2_000;
    for (title, is_secret) in [("Everybody will see", false), ("Kept secret", true)] {
        reply.answer(heading(title));
        let rows = notes.cards.iter().flat_map(|card| {
            let lines = Vec::from_iter(
                card.lines
                    .iter()
                    .filter(|line| (line.secret || card.hidden) == is_secret)
                    .map(|line| words!["  ", &line.text]),
            );
            (card.hidden == is_secret || !lines.is_empty())
                .then(|| words![name(&card.name)])
                .into_iter()
                .chain(lines)
        });
        for (count, row) in rows.take(MOST + 1).enumerate() {
            reply.answer(if count < MOST {
                row
            } else {
                words![aside("and more: \"garou import\" prints it all")]
            });
        }
    }
}

fn import(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    reply.intent =
        Some("Reads that from your machine, and says what it would add before it does.".into());
    let notes = match input.notes {
        _ if input.is_preview => return Ok(()),
        Some(Ok(notes)) => notes,
        Some(Err(flaws)) => refuse!("{}", flaws.replace('\n', " ")),
        None => refuse!(
            "No notes have come from your machine, and the hub opens no file for a client. Name a file in Garou's terminal, or choose one on the page."
        ),
    };
    let (has_a_gm, mut start) = (input.actor_view.gm().is_some(), notes.start.clone());
    let is_hidden_whole = !notes.has_marks && has_a_gm && !input.flag("public")?;
    start.cards.iter_mut().for_each(|card| card.hidden |= is_hidden_whole);
    let why = if is_hidden_whole {
        " Nothing in them is marked secret, so all of it goes behind the screen."
    } else {
        ""
    };
    notes.remarks.iter().for_each(|remark| reply.answer(words![aside(remark)]));
    if input.flag("preview")? {
        reply.answer.extend(is_hidden_whole.then(|| words![why.trim()]));
        list(reply, &start);
        return Ok(());
    }
    let Imported { public, secret } = rules.run(Import { notes: &start })?;
    let is_any = |added: &Added| !added.cards.is_empty() || added.lines > 0;
    if !is_any(&public) && !is_any(&secret) {
        return Err(refusal!("All of that is on the table already, so nothing was added."));
    }
    let hidden = if has_a_gm { "Behind the screen" } else { "In your own notes" };
    reply.confirm = Some(format!(
        "Everybody will see {}. {hidden}: {}.{why} Import it?",
        in_brief(&public),
        in_brief(&secret)
    ));
    if is_any(&public) {
        reply.tell_in(Some(Layer::Table), words!["adds from notes: ", in_brief(&public)]);
    }
    if is_any(&secret) {
        reply.tell(words!["adds from notes: ", in_brief(&secret), ".", why]);
    }
    Ok(())
}
