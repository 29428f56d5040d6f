//! Whispers, identities, and what the GM's own screen shows.

use crate::language::{
    CardLookups, Field, HubOperation, Input, Reply, Rules, SeatLookups, Takes, Verb,
};
use crate::verbs::fields::{PERSON, WOLF};
use crate::verbs::guards;
use garou_rules::act::{Command, Who};
use garou_rules::queries::{CardRef, HardNightQueries, SeatQueries};
use garou_rules::seats::OwnSeat;
use garou_rules::secrets::hiding::{Decided, SettleIdentity, Whisper};
use garou_rules::table::Reader;
use garou_wording::happening::secrets::SecretHappening;
use garou_wording::words::{Call, CardWords, Refusal, Ruling, refusal};

pub const IDENTITY: Verb = Verb::new("identity", identity)
    .about("Says who a {monster} is: behind the screen, or openly where there is no GM")
    .example("identity torn: hugo")
    .fields(&[WOLF, PERSON])
    .only(SettleIdentity::WHO)
    .behind_any_screen()
    .or_secretly()
    .at_night()
    .says(&[
        "secret {subject} {text}",
        "between us {subject} be|'s {text}",
        "@masked {subject:full} ['s] [true|real|secret] [identity / human [form]] be|:|become [in fact|truth] {text}",
        "@masked {text} (be|become / turn into) [in fact|truth] [$monster] {subject:full}",
        "(identity|human of / make|set) {subject} [be|to|as] {text}",
        "{text} be [human] behind {subject}",
    ])
    .or_as_a_clause()
    .may_mean(&[
        "@gm @masked ({text} be {subject} / {subject} be {text})",
        "@gm @unmasking ({subject} [be] {text} / {text} be {subject}) {+unmask=}",
        "@gm @unmasking ? ({subject} [be] {text} / {text} be {subject}) {+unmask=} ...",
    ]);

pub const WHISPER: Verb = Verb::new("whisper", whisper)
    .sought_as("message private tell")
    .about("Tells one seat something that nobody else sees")
    .example("whisper Bruno: you hear breathing behind the door")
    .fields(&[Field::subject("SEAT", "To", Takes::Seat), Field::text("TEXT", "Whisper")])
    .says(&[
        "@gm to {subject} : {text:all}",
        "(only|just {subject} [should|can] [see|hear|read|notice] [this|it] / psst|for|to {subject} only|alone) :|, {text:all}",
        "{subject} (just|only you / your ears|eyes only / between us) {text}",
        "whisper|message|dm|pm|msg [to] {subject} [that] {text}",
        "(tell|send [to] only|just {subject} / tell {subject} (only|alone|privately|secretly / in private|secret) / privately|secretly tell {subject}) [that] {text}",
        "(only|just [to|for] {subject} [hear|see|read] / to|for {subject} only / [pass|send] [private] message|note to|for {subject}) : {text}",
    ])
    .may_mean(&[
        "tell {subject} [that] {text}",
        "only {subject} {text}",
    ]);

pub const VIEW: Verb = Verb::new("view", view)
    .sought_as("see preview player look")
    .about("Shows the table as a seat sees it, less its notes and whispers; alone, goes back")
    .example("view Anne")
    .fields(&[Field::subject("SEAT", "Seat", Takes::Seat).optional()])
    .only(Who::Screen)
    .changes_sight()
    .says(&["(view|see|look [table] as / what [can]) {subject} [see]"]);

pub const CURTAIN: Verb = Verb::new("curtain", curtain)
    .sought_as("hide privacy")
    .about("Hides every secret on your own screen, or shows them again")
    .reads();

pub(super) fn past_choosing(why: Decided, reader: Reader, wolf: CardRef) -> Refusal {
    let called = wolf.name();
    match why {
        Decided::Clipped(person) => {
            refusal!("{called} is clipped to {} already.", reader.card_name(person))
                .remedy("Undo that if it was a slip.")
        }
        Decided::Sealed if reader.is_hard_night() => refusal!("Who {called} is has been sealed.")
            .remedy("Pencil in a guess, or name them all.")
            .offering([
                Call::to("pencil").subject(called).text("").partial("pencil in a guess"),
                Call::to("accuse").subject(called).text("").partial("name them all"),
            ]),
        Decided::Sealed => refusal!("Who {called} is has been dealt and sealed.")
            .typed_remedy("\"suspect\" asks, and \"unmask\" opens it."),
    }
}

fn identity(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let wolf = input.subject_card()?;
    let person = input.object_card()?;
    rules.run_or(SettleIdentity { wolf: wolf.id, person: person.id }, |why| {
        past_choosing(why, input.actor_view, wolf)
    })?;
    guards::warn_of_second_wolf(input, reply, wolf, &[person]);
    reply.tell(SecretHappening::IdentitySettled { monster: wolf.into(), person: person.into() });
    Ok(())
}

fn whisper(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let to = input.seat_called(input.subject())?;
    rules.run_or(Whisper { to }, |OwnSeat| {
        refusal!("That is your own seat.").typed_remedy("\"note\" keeps something to yourself.")
    })?;
    let to_seat = input.actor_view.seat_name(to).into();
    reply.tell(SecretHappening::Whispered { to_seat, words: input.text().into() });
    Ok(())
}

fn view(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let seat = input.field(Field::SUBJECT).map(|typed| input.any_seat_called(typed)).transpose()?;
    reply.operation = Some(HubOperation::View(seat.filter(|seat| *seat != input.seat)));
    Ok(())
}

fn curtain(_: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    reply.operation = Some(HubOperation::Curtain);
    Ok(())
}
