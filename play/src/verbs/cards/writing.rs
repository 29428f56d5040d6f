//! Writing on cards: facts, secret lines, notes and links.

use crate::language::{CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb};
use crate::verbs::fields::FROM;
use garou_rules::act::Who;
use garou_rules::cards::writing::{
    LinkCards, NoSuchLink, NoSuchNote, RewriteNote, SameTwice, UnlinkCards, WriteFact, WriteNote,
};
use garou_wording::happening::cards::CardHappening;
use garou_wording::words::{Call, Mention, Ruling, excerpt, refusal};

const OTHER_CARD: Field = Field::object("CARD", "Other card", Takes::CARD);

pub const FACT: Verb = Verb::new("fact", fact)
    .about("Writes something that is always true on a card")
    .example("fact hugo: baptised Lise from=daughter")
    .fields(&[Field::CARD, Field::text("TEXT", "Fact"), FROM])
    .or_secretly()
    .says(&[
        "note on|about {subject} : {text}",
        "{text} put|add|write that|it|this on {subject} ['s] [card]",
        "note|record that {subject:named} {text:predicate}",
        "add|write|put|note|record [fact|detail|note] to|on|about|for|onto {subject} ['s] [card] [that [he|she|it|they]] {text}",
        "(new / $new) fact|detail about|on|for {subject} [that] {text}",
        "fact|detail about|on {subject} [that] {text}",
        "add|put {text} to|on {subject} ['s] [card]",
    ])
    .may_mean(&[
        "{subject:named} [:] {text:stative}",
        "{subject:named} ! {text:predicate}",
    ])
    .asserts();

pub const SECRET: Verb = Verb::new("secret", fact)
    .about("Writes a secret line on a card. Before another verb, does that behind the screen")
    .example("secret hugo: keeps the key to the crypt")
    .fields(&[Field::CARD, Field::text("TEXT", "Secret")])
    .only(Who::Screen)
    .behind_any_screen()
    .says(&[
        "@hushed ? {subject:full} {text:all}",
        "[add|write|put] secret|hidden fact|detail|note to|on|about|for {subject} ['s] [card] say [that] [he|she|it|they] {text}",
        "{subject:named} secretly! {text}",
        "(not tell $players / between us / keep this|it quiet / $players not know [it|this]) [but|that] {subject:named} {text}",
        "[add|write] secret|hidden [fact|detail|note] to|on|about|for {subject} ['s] [card] [that [he|she|it|they]] {text}",
        "{subject} 's secret [be] [that] {text}",
        "secret {subject} {text}",
    ]);

pub const NOTE: Verb = Verb::new("note", note)
    .about("Writes something for your eyes only, on a card or on none")
    .example("note hugo: ask him about the bell")
    .fields(&[
        Field::CARD.optional(),
        Field::text("TEXT", "Note"),
        Field::key("line", "nN", "In place of the note", Takes::Text),
    ])
    .says(&[
        "[add|make|write|take|leave] [private|personal] note|reminder!|memo [to|for self|myself|me] [to|that] {text}",
        "remind me to|that {text}",
        "jot [down] {text}",
    ]).takes_any_words();

pub const LINK: Verb = Verb::new("link", link)
    .about("Ties two cards together: kin, home, feud")
    .example("link hugo: allards how=confessor to")
    .fields(&[Field::CARD, OTHER_CARD, Field::key("how", "WORDS", "How", Takes::Text)])
    .or_secretly()
    .synonyms(&["connect", "tie"])
    .says(&[
        "we {subject=$me} <how live at|in|over|above|near|by> {text:place}",
        "({subject:new} be / make {subject}) $whose <how $kinsman> {how=of}",
        "$whose <how $kinsman> {how=of} ([be] $called / 's name be / be|,|:) {subject:new}",
        "{text:person} have|get <how $kinsman> {how=of} ($called / ,|:) {subject:new}",
        "{subject:new} <how run|own|keep|tend|manage / live|work at|in|over|above|near|by> {text:place}",
        "{text:place} belong to {subject:new} {how=owns}",
        "{subject} <how own> {text:place}",
        "{subject} [be] <how head over heels for / sweet|keen on / crazy|mad about / fall for / smitten with> {text:person}",
        "{subject} <how love|hate|fancy|adore|fear|trust|distrust|owe|resent|envy|know|employ|despise|like|dislike> {text:person}",
        "{subject} [be] <how in love with / have crush on / married|engaged|related|loyal to / friend|feud|rival with / afraid|jealous|fond of / work for / live at|in|with> {text}",
        "({subject} be / make {subject}) <how $kin of|to> {text}",
        "{subject} and {text} be <how $kin / married|engaged|related / in love>",
        "link|connect|tie|relate {subject} to|with|and {text} [as] {how}",
    ])
    .may_mean(&[
        "{subject} <how $kin of> {text}",
        "{text=$me} <how $kinsman> {how=of} (be|,|: / [be] $called) {subject:new}",
        "$whose <how $kinsman> {how=of} {subject:new}",
        "{text:person} have|get <how $kinsman> {how=of} {subject:new}",
        "{subject} arrow {text} : {how}",
    ])
    .asserts()
    .or_as_a_clause();

pub const UNLINK: Verb = Verb::new("unlink", unlink)
    .about("Unties two cards")
    .example("unlink hugo: allards")
    .fields(&[Field::CARD, OTHER_CARD])
    .or_secretly();

fn fact(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let from = input.springs_from()?;
    let from_trait = (!from.is_empty()).then(|| from.clone());
    rules.run(WriteFact { card: card.id, text: input.text().into(), from })?;
    reply.tell(CardHappening::FactWritten {
        card: card.into(),
        text: input.text().into(),
        from_trait,
    });
    Ok(())
}

fn note(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.card_in(Field::SUBJECT)?;
    let id = card.map(|card| card.id);
    let text = input.text().into();
    if let Some(typed) = input.field("line") {
        let number = typed.trim_start_matches(['n', 'N']).parse().unwrap_or(0);
        rules.run_or(RewriteNote { card: id, number, text }, |NoSuchNote| {
            refusal!("You have no note {} there.", excerpt(typed))
                .remedy("Notes are n1, n2 and so on.")
        })?;
    } else {
        rules.run(WriteNote { card: id, text })?;
    }
    let card = card.map(Mention::from);
    reply.tell(CardHappening::NoteWritten { card, text: input.text().into() });
    Ok(())
}

fn link(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let other = input.object_card()?;
    let how = input.field("how").unwrap_or_default();
    rules.run_or(LinkCards { one: card.id, other: other.id, how: how.into() }, |SameTwice| {
        refusal!("A link ties two different cards, and both of those are {}.", card.name())
    })?;
    let how = (!how.is_empty()).then(|| how.to_owned());
    reply.tell(CardHappening::Linked { card: card.into(), other: other.into(), how });
    Ok(())
}

fn unlink(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let other = input.object_card()?;
    rules.run_or(UnlinkCards { one: card.id, other: other.id }, |NoSuchLink| {
        let show = Call::to("show").subject(card.name());
        refusal!("{} and {} have no such link.", card.name(), other.name())
            .typed_remedy(format!("\"{}\" lists its links.", show.line()))
    })?;
    reply.tell(CardHappening::Unlinked { card: card.into(), other: other.into() });
    Ok(())
}
