//! Putting on the table what imported notes left unmarked.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb};
use crate::limits;
use crate::verbs::cards::reading::kind_called;
use crate::view::{panel, unpublished};
use garou_protocol::Effect;
use garou_rules::act::Command;
use garou_rules::model::{Card, CardId, Kind, Layer};
use garou_rules::names::fold;
use garou_rules::queries::CardQueries;
use garou_rules::secrets::disclose::publish::{
    Publish, PublishObjection, Published, Waiting, all_waiting, waiting_on,
};
use garou_rules::table::Reader;
use garou_wording::happening::cards::{CardHappening, listed_with_more};
use garou_wording::words::{
    Call, CardWords, Mention, Phrase, Refusal, Ruling, aside, counted, excerpt, refusal, refuse,
    words,
};

/// How many cards or lines a question, a note or the log names.
const MOST_NAMED: usize = 6;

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

fn publish(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    if input.subject().is_empty() {
        list_what_waits(input, reply);
        return Ok(());
    }

    let reader = input.actor_view;
    let chosen = chosen_cards(input)?;
    let except = excepted_lines(input, &chosen)?;
    // A preview runs at every keystroke.
    if input.is_preview && chosen.len() > limits::LIST_ITEMS {
        reply.intent = Some(format!("Puts {} cards on the table.", chosen.len()));
        return Ok(());
    }

    let quotes = quotes_from_only_card(&chosen, &except);
    let cards = chosen.iter().map(|waiting| waiting.card.id).collect();
    let published = rules.run_or(Publish { cards, except }, |why| cannot_publish(why, reader))?;

    reply.confirm(question(&chosen, &quotes, &published));
    reply.tell(happening(&published, quotes));
    if !published.clashes.is_empty() {
        let names = first_few(published.clashes.iter().map(|id| reader.card_name(*id).to_owned()));
        reply.answer(words![aside(format!(
            "Still hidden, since another kind of card has the name: {names}. Rename one of each pair."
        ))]);
    }
    Ok(())
}

fn list_what_waits(input: &Input, reply: &mut Reply) {
    reply.intent = Some("Lists what waits to be published.".into());
    if !input.is_preview {
        let waiting = unpublished::panel(input.actor_view, input.pack);
        reply.answer = panel::lines(&waiting);
        reply.effect = Some(Effect::ShowPanel { name: waiting.name });
        reply.offers = waiting.offers;
    }
}

/// The cards that the line names: one, several, all, or all of a kind.
fn chosen_cards<'a>(input: &Input<'a>) -> Ruling<Vec<Waiting<'a>>> {
    let reader = input.actor_view;
    let folded = fold(input.subject());
    let is_one_name =
        reader.layers().any(|records| records.named::<Card>(&folded).next().is_some());

    let cards = if is_one_name {
        vec![input.subject_card()?]
    } else if folded == "all" {
        return all_of_kind(reader, None);
    } else if let Some(kind) = kind_meant(input, &folded) {
        return all_of_kind(reader, Some(kind));
    } else {
        // No sentence would read a wrong name any better.
        input.cards_in(Field::SUBJECT).map_err(Refusal::conclusive)?
    };
    let waiting = |id| waiting_on(reader, id).ok_or_else(|| nothing_waits(reader, id).conclusive());
    cards.iter().map(|card| waiting(card.id)).collect()
}

/// The kind in `all places`, or in `places` where that names no card.
fn kind_meant(input: &Input, folded: &str) -> Option<Kind> {
    let kind = match folded.strip_prefix("all ") {
        Some(kind) => kind,
        None if input.subject_card().is_err() => folded,
        None => return None,
    };
    kind_called(kind, input.pack).ok()
}

/// With no kind, every card that waits.
fn all_of_kind(reader: Reader<'_>, kind: Option<Kind>) -> Ruling<Vec<Waiting<'_>>> {
    let is_meant = |waiting: &Waiting| kind.is_none_or(|kind| waiting.card.kind() == kind);
    let cards: Vec<Waiting> = all_waiting(reader).filter(is_meant).collect();
    if cards.is_empty() {
        return Err(refusal!("No such card waits to be published.")
            .typed_remedy("\"import\" brings notes in.")
            .conclusive());
    }
    Ok(cards)
}

fn excepted_lines(input: &Input, chosen: &[Waiting]) -> Ruling<Vec<u32>> {
    let mut numbers = Vec::new();
    for typed in input.list("except") {
        let [only] = chosen else {
            let cause = Phrase::either(
                "except= is for the lines of one card.",
                "except is for the lines of one card.",
            );
            return Err(Refusal::new(cause).remedy("Publish that card by itself first."));
        };
        let (line, _) = input.numbered_line(only.card, typed, only.records.layer)?;
        if line.layer != only.records.layer {
            refuse!("Line {typed} of {} is no line of the import's.", only.card.name());
        }
        numbers.push(line.number);
    }
    Ok(numbers)
}

/// The start of each line that will be shown. Nothing is quoted from several cards.
fn quotes_from_only_card(chosen: &[Waiting], except: &[u32]) -> Vec<String> {
    let [only] = chosen else { return Vec::new() };
    let shown = only.lines.iter().filter(|line| !except.contains(&line.number));
    shown.map(|line| excerpt(&unpublished::worded(line))).collect()
}

fn cannot_publish(why: PublishObjection, reader: Reader) -> Refusal {
    match why {
        PublishObjection::NothingWaits(card) => nothing_waits(reader, card),
        PublishObjection::CannotMerge(card) => refusal!(
            "Another kind of card on the table is called {}, so the two cannot merge.",
            reader.card_name(card)
        )
        .remedy("Rename one first."),
    }
}

fn nothing_waits(reader: Reader, card: CardId) -> Refusal {
    let called = reader.card_name(card);
    let is_a_secret = refusal!("{called} is a secret, and only unmarked notes are published.");
    match reader.card(card).map(|card| card.layer) {
        Some(Layer::Table) => {
            refusal!("{called} is on the table, and nothing of it waits to be published.")
        }
        Some(Layer::Screen) => {
            is_a_secret
                .remedy("Reveal it instead.")
                .offering([Call::to("reveal").subject(called).complete("reveal it")])
        }
        _ => is_a_secret.remedy("Write its card afresh."),
    }
}

fn first_few(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(MOST_NAMED);
    listed_with_more(items.take(MOST_NAMED), more)
}

fn question(chosen: &[Waiting], quotes: &[String], published: &Published) -> String {
    let cards = first_few(published.cards.iter().map(|(_, called)| called.clone()));
    let lines = match (chosen, published.lines) {
        (_, 0) => "no lines".into(),
        ([_], _) => first_few(quotes.iter().map(|quote| format!("\"{quote}\""))),
        (_, count) => counted(count, "line", "lines"),
    };
    format!("Show {cards} to everyone, with {lines}?")
}

fn happening(published: &Published, mut quotes: Vec<String>) -> CardHappening {
    quotes.truncate(MOST_NAMED);
    let named = published.cards.iter().take(MOST_NAMED);
    CardHappening::Published {
        cards: named.map(|(id, name)| Mention { id: *id, name: name.clone() }).collect(),
        more_cards: published.cards.len().saturating_sub(MOST_NAMED),
        line_count: published.lines,
        quotes,
    }
}
