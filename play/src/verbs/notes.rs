//! Bringing notes onto a running table, and publishing what they leave unmarked.

use crate::language::{CardLookups, Field, Input, Notes, Reply, Rules, Takes, Verb};
use crate::limits;
use crate::verbs::cards::reading::kind_called;
use crate::view::{panel, unpublished};
use crate::words::{
    CardWords, Refusal, Ruling, aside, card_link, excerpt, heading, listed, name, ready, refusal,
    refuse, words,
};
use garou_protocol::{Effect, Line};
use garou_rules::act::Command;
use garou_rules::cards::importing::{Added, Import, Imported};
use garou_rules::model::{Card, CardId, Layer};
use garou_rules::names::fold;
use garou_rules::pack::start::{Audience, Start};
use garou_rules::queries::{CardQueries, SeatQueries};
use garou_rules::secrets::disclose::publish::{
    Publish, PublishObjection, Published, Waiting, all_waiting, waiting_on,
};
use garou_rules::table::Reader;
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

pub const PUBLISH: Verb = Verb::new("publish", publish)
    .about("Puts imported cards on the table, less whatever their notes mark secret; with no card, lists them")
    .sought_as("share notes import show")
    .example("publish odette; the inn")
    .fields(&[
        Field::subject("CARD; CARD|all [KIND]", "Cards", Takes::CARD).list().optional(),
        Field::key("except", "sN", "Lines to keep secret", Takes::Line).list(),
    ])
    .only(Publish::WHO)
    .discloses()
    .by_saying_so();

fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

/// The first few, and how many more there are.
fn some_of(all: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = (all.len() > most).then(|| format!("{} more", all.len() - most));
    listed(all.take(most).chain(more), "and")
}

fn in_brief(added: &Added) -> String {
    let cards = some_of(added.cards.iter().cloned(), 4);
    let lines = counted(added.lines, "line or link", "lines and links");
    match (cards.is_empty(), added.lines) {
        (true, 0) => "nothing".into(),
        (true, _) => lines,
        (false, 0) => cards,
        (false, _) => format!("{cards}, with {lines}"),
    }
}

fn rows_for(notes: &Start, audience: Audience) -> impl Iterator<Item = Line> {
    notes.cards.iter().enumerate().flat_map(move |(index, card)| {
        let lines = card.lines.iter().enumerate();
        let lines = lines.filter(|(at, _)| notes.audience_of_line(index, *at) == audience);
        let mut rows = Vec::from_iter(lines.map(|(_, line)| {
            words!["  ", line.happens.map(|(time, _)| format!("{time} ")), &line.text]
        }));
        if !rows.is_empty() || notes.audience_of_card(index) == audience {
            rows.insert(0, words![name(&card.name)]);
        }
        rows
    })
}

fn preview(reply: &mut Reply, notes: &Start) {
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

/// Somebody who plays alone has nobody to keep unmarked notes from.
fn is_to_be_public(input: &Input, notes: &Notes) -> Ruling<bool> {
    let reader = input.actor_view;
    let is_alone = notes.are_for_solo_play && reader.gm().is_none() && reader.seats().count() == 1;
    if input.field("public").is_some() { input.flag("public") } else { Ok(is_alone) }
}

fn import(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    reply.intent =
        Some("Reads that from your machine, and says what it would add before it does.".into());
    let notes = match input.notes {
        _ if input.is_preview => return Ok(()),
        Some(Ok(notes)) => notes,
        Some(Err(cause)) => refuse!("{}", cause.replace('\n', " ")),
        None => refuse!(
            "No notes have come from your machine, and the hub opens no file for a client. Name a file in Garou's terminal, or choose one on the page."
        ),
    };
    let start = match is_to_be_public(input, notes)? {
        true => Cow::Owned(notes.start.clone().made_public()),
        false => Cow::Borrowed(&notes.start),
    };
    reply.answer.extend(notes.remarks.iter().map(|remark| words![aside(remark)]));
    if input.flag("preview")? {
        preview(reply, &start);
        // The hub still has the notes, so the line needs no path.
        let public = input.field("public").map(|typed| format!(" public={typed}"));
        reply.offers.push(ready("import it", format!("import{}", public.unwrap_or_default())));
        return Ok(());
    }

    let imported = rules.run(Import { notes: &start })?;
    tell_of_import(input.actor_view, reply, &imported)?;
    if !start.unmarked.is_empty() {
        reply.answer(words![aside(
            "What is not marked public stays hidden until you publish it. \"publish\" lists it."
        )]);
        reply.offers.push(ready("choose what to publish", "publish"));
    }
    Ok(())
}

fn tell_of_import(reader: Reader, reply: &mut Reply, imported: &Imported) -> Ruling {
    let Imported { public, hidden, withdrawn } = imported;
    let is_any = |added: &Added| !added.cards.is_empty() || added.lines > 0;
    if !is_any(public) && !is_any(hidden) && *withdrawn == 0 {
        let refused = refusal!("All of that has been imported already, so nothing was added.");
        let waiting =
            all_waiting(reader).next().map(|_| ready("choose what to publish", "publish"));
        return Err(refused.offering(waiting));
    }

    let hiding = if reader.gm().is_some() { "Behind the screen" } else { "For you alone" };
    reply.confirm(format!(
        "Everybody will see {}. {hiding}: {}. Import it?",
        in_brief(public),
        in_brief(hidden)
    ));
    if is_any(public) {
        reply.tell_in(Some(Layer::Table), words!["adds from notes: ", in_brief(public)]);
    }
    if is_any(hidden) {
        reply.tell(words!["adds from notes: ", in_brief(hidden)]);
    }
    if *withdrawn > 0 {
        let what = counted(*withdrawn, "card or line", "cards and lines");
        reply.tell(words![format!("takes {what} off the list to publish, as now marked secret")]);
    }
    Ok(())
}

fn nothing_waits(reader: Reader, card: CardId) -> Refusal {
    let called = reader.card_name(card);
    match reader.card(card).map(|card| card.layer) {
        Some(Layer::Table) => {
            refusal!("{called} is on the table, and nothing of it waits to be published.")
        }
        Some(Layer::Screen) => refusal!(
            "{called} is a secret, and only unmarked notes are published. Reveal it instead."
        )
        .offering([ready("reveal it", format!("reveal {called}"))]),
        _ => refusal!(
            "{called} is a secret, and only unmarked notes are published. Write its card afresh."
        ),
    }
}

/// The cards that the line names: one, several, all, or all of a kind.
fn chosen<'a>(input: &Input<'a>) -> Ruling<Vec<Waiting<'a>>> {
    let reader = input.actor_view;
    let folded = fold(input.subject());
    let is_one_name =
        reader.layers().any(|records| records.named::<Card>(&folded).next().is_some());
    let kind = folded.strip_prefix("all ").unwrap_or(&folded);
    let is_a_group = kind != folded || input.subject_card().is_err();
    let kind = kind_called(kind, input.pack).ok();
    if !is_one_name && (folded == "all" || (is_a_group && kind.is_some())) {
        let is_meant = |one: &Waiting| folded == "all" || Some(one.card.kind()) == kind;
        let all = Vec::from_iter(all_waiting(reader).filter(is_meant));
        if all.is_empty() {
            let none = refusal!("No such card waits to be published. \"import\" brings notes in.");
            return Err(none.settled());
        }
        return Ok(all);
    }

    let cards = match is_one_name {
        true => vec![input.subject_card()?],
        // No sentence would read a wrong name any better.
        false => input.cards_in(Field::SUBJECT).map_err(Refusal::settled)?,
    };
    let waiting = |id| waiting_on(reader, id).ok_or_else(|| nothing_waits(reader, id).settled());
    cards.iter().map(|card| waiting(card.id)).collect()
}

fn excepted(input: &Input, chosen: &[Waiting]) -> Ruling<Vec<u32>> {
    let mut numbers = Vec::new();
    for typed in input.list("except") {
        let [only] = chosen else {
            refuse!("except= is for the lines of one card. Publish that card by itself first.");
        };
        let (line, _) = input.numbered_line(only.card, typed, only.records.layer)?;
        if line.layer != only.records.layer {
            refuse!("Line {typed} of {} is no line of the import's.", only.card.name());
        }
        numbers.push(line.number);
    }
    Ok(numbers)
}

fn question(chosen: &[Waiting], shown: &[String], published: &Published) -> String {
    let cards = some_of(published.cards.iter().map(|(_, called)| called.clone()), 6);
    let lines = match (chosen, published.lines) {
        (_, 0) => "no lines".into(),
        ([_], _) => some_of(shown.iter().map(|line| format!("\"{}\"", excerpt(line))), 6),
        (_, count) => counted(count, "line", "lines"),
    };
    format!("Show {cards} to everyone, with {lines}?")
}

fn publish(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.actor_view;
    if input.subject().is_empty() {
        reply.intent = Some("Lists what waits to be published.".into());
        if !input.is_preview {
            let waiting = unpublished::panel(reader, input.pack);
            reply.answer = panel::lines(&waiting);
            reply.effect = Some(Effect::ShowPanel { name: waiting.name });
            reply.offers = waiting.offers;
        }
        return Ok(());
    }

    let chosen = chosen(input)?;
    let except = excepted(input, &chosen)?;
    // A preview runs at every keystroke.
    if input.is_preview && chosen.len() > limits::LIST_ITEMS {
        reply.intent = Some(format!("Puts {} cards on the table.", chosen.len()));
        return Ok(());
    }
    let shown = match &chosen[..] {
        [only] => {
            let lines = only.lines.iter().filter(|line| !except.contains(&line.number));
            lines.map(unpublished::worded).collect()
        }
        _ => Vec::new(),
    };
    let cards = chosen.iter().map(|one| one.card.id).collect();
    let published = rules.run_or(Publish { cards, except }, |why| match why {
        PublishObjection::NothingWaits(card) => nothing_waits(reader, card),
        PublishObjection::CannotMerge(card) => refusal!(
            "Another kind of card on the table is called {}, so the two cannot merge. Rename one first.",
            reader.card_name(card)
        ),
    })?;

    reply.confirm(question(&chosen, &shown, &published));
    tell_of_publishing(reply, &published, shown);
    if !published.clashes.is_empty() {
        let names = some_of(published.clashes.iter().map(|id| reader.card_name(*id).to_owned()), 6);
        reply.answer(words![aside(format!(
            "Still hidden, since another kind of card has the name: {names}. Rename one of each pair."
        ))]);
    }
    Ok(())
}

fn tell_of_publishing(reply: &mut Reply, published: &Published, shown: Vec<String>) {
    const IN_THE_LOG: usize = 6;
    let lines = (published.lines > 0)
        .then(|| aside(format!(", with {}", counted(published.lines, "line", "lines"))));
    let cards = match &published.cards[..] {
        [(id, called)] => card_link(*id, called),
        all => name(some_of(all.iter().map(|(_, called)| called.clone()), IN_THE_LOG)),
    };
    let details = shown.iter().take(IN_THE_LOG).map(|line| (0, words![excerpt(line)]));
    reply.tell(words!["puts on the table: ", cards, lines]).remarks = details.collect();
}
