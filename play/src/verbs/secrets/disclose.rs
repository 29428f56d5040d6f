//! The verbs that let a secret out.

use super::hiding::{PERSON, WOLF, past_choosing};
use crate::language::{CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb};
use crate::verbs::guards;
use crate::verbs::loop_garou::hard_night::begin_search;
use crate::words::{
    CardSpan, CardWords, PackWords, Ruling, aside, card_link, excerpt, listed, ready, refusal,
    refuse, span, words,
};
use garou_protocol::Role;
use garou_rules::act::Command;
use garou_rules::model::{CardLine, Deal, EventId, EventOutcome, Kind, Layer};
use garou_rules::pack::Pack;
use garou_rules::queries::{CardQueries, CardRef, HardNightQueries, NightQueries, SeatQueries};
use garou_rules::secrets::disclose::clues::{Finding, Investigate, NoTimeForClues};
use garou_rules::secrets::disclose::events::words_to_show;
use garou_rules::secrets::disclose::opening::CameOut;
use garou_rules::secrets::disclose::reveal::{Reveal, RevealObjection};
use garou_rules::secrets::disclose::seal::{
    DealIdentity, DealObjection, Suspect, SuspectObjection, Unmask, UnmaskObjection,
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

pub const UNMASK: Verb = Verb::new("unmask", unmask)
    .about("Tells the table who a {monster} is, and clips the two cards together")
    .example("unmask torn")
    .fields(&[WOLF])
    .only(Unmask::WHO)
    .discloses()
    .at_night().by_saying_so()
    .synonyms(&["expose"])
    .says(&[
        "[it be] time they|players (learn|know / find out) who {subject} be",
        "tell|show $players who be behind {subject}",
        "[take|pull|rip] mask (off / come off) {subject}",
        "(reveal|expose|announce|show / tell|show $players / $players (learn|discover|know|see / find out)) (who {subject} be / {subject} 's [true|real|secret] identity / [true|real] identity of {subject}) [to $players]",
        "{subject} be unmask|expose",
    ]);

pub const DEAL: Verb = Verb::new("deal", deal)
    .about("Draws who a {monster} is from these people, and seals it from every seat")
    .example("deal torn: hugo, marcoux, rondeau")
    .fields(&[WOLF, Field::object("PERSON, PERSON", "People", Takes::PERSON).list()])
    .only(DealIdentity::WHO)
    .at_night()
    .by_saying_so();

pub const SUSPECT: Verb = Verb::new("suspect", suspect)
    .about("Asks the seal about one person, and everybody hears a true yes or no")
    .example("suspect torn: hugo")
    .fields(&[WOLF, PERSON])
    .at_night()
    .by_saying_so()
    .says(&[
        "$who suspect|accuse {text} [of] be {subject}",
        "i think [that] ({text} be {subject} / {subject} be {text})",
    ])
    .may_mean(&["be {subject} {text} ?", "be {text} {subject} ?"]);

pub const INVESTIGATE: Verb = Verb::new("investigate", investigate)
    .about("Looks into a card; with no GM, turns up the pack's next secret about it")
    .example("investigate mill") .fields(&[Field::CARD, Field::key("go", "yes", "Walk there first", Takes::YES)])
    .says(&[
        "$who (search|investigate|examine|inspect|explore|study|question / [take] [good|close|careful] look around|into|round|through|over / (poke|snoop|nose) around / check out) [in|at] {subject} [for clue|evidence|anything]",
        "$who (look|search|hunt|check) for clue|evidence (at|in|around|on) {subject}",
    ]);

fn secret_lines(input: &Input, card: CardRef) -> Ruling<Vec<u32>> {
    if input.field("line").is_some_and(|typed| typed.eq_ignore_ascii_case("all")) {
        let all = input
            .actor_view
            .screen()
            .into_iter()
            .flat_map(|screen| screen.under::<CardLine>(card.id));
        return Ok(all.map(|(number, _)| number).collect());
    }
    let mut numbers = Vec::new();
    for typed in input.list("line") {
        // A bare number on a public card is a line that is on the table already.
        let (line, _) = input.numbered_line(card, typed, card.layer)?;
        if line.layer != Layer::Screen {
            refuse!(
                "Line {typed} of {} is not behind the screen. Secret lines are s1, s2 and so on.",
                card.name()
            );
        }
        numbers.extend((!numbers.contains(&line.number)).then_some(line.number));
    }
    Ok(numbers)
}

fn reveal(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let reader = input.actor_view;
    let to = input.field("to").map(|typed| input.seat_called(typed)).transpose()?;
    let called = card.name();
    let audience = to.map_or("everyone", |seat| reader.seat_name(seat));
    let revealed = rules.run_or(
        Reveal {
            card: card.id,
            lines: secret_lines(input, card)?,
            to,
            with_causes: input.flag("causes")?,
        },
        |why| match why {
            RevealObjection::SeenAlready => {
                refusal!("You can see that already. Name another seat, or leave out to=.")
            }
            RevealObjection::NothingHidden => {
                refusal!("{called} is on the table already, so name a secret line that it has, as line=s1. An identity takes \"unmask\"; a secret move, link or death is made again without \"secret\".")
            }
            RevealObjection::KnownAlready => {
                refusal!("{audience} has been shown that already. Leave out to= to show everybody.")
            }
            RevealObjection::CannotMerge => {
                refusal!("Another kind of card is called {called}, so the two cannot merge. \"secret rename {called}: NAME\" renames yours first.")
            }
        },
    )?;
    let text_of = |number| {
        let id = EventId { layer: Layer::Screen, card: card.id, number };
        Some(words_to_show(reader, id, &reader.line(card.id, id.line())?.text))
    };
    let texts = Vec::from_iter(revealed.lines.iter().copied().filter_map(text_of));
    let also = match listed(texts.iter().map(|text| format!("\"{}\"", excerpt(text))), "and") {
        quotes if quotes.is_empty() => "and none of its lines".into(),
        quotes => format!("with {quotes}"),
    };
    reply.confirm(format!("Show {called} to {audience}, {also}?"));
    let is_new = card.layer != Layer::Table;
    if card.kind() == Kind::Wolf && is_new && to.is_none() {
        guards::warn_of_namesake(input, reply, called);
    }
    let kind = is_new.then(|| format!("the {} ", input.pack.kind_word(card.kind())));
    let what = words![
        "reveals ",
        kind,
        card_link(revealed.card, called),
        to.map(|_| format!(" to {audience}"))
    ];
    match &texts[..] {
        [only] => _ = reply.tell(words![what, ": ", only]),
        _ => reply.tell(what).remarks = texts.into_iter().map(|text| (0, words![text])).collect(),
    }
    let events = revealed.lines.iter().filter_map(|number| {
        Some((
            *number,
            reader.course().event(EventId {
                layer: Layer::Screen,
                card: card.id,
                number: *number,
            })?,
        ))
    });
    for (number, event) in events.filter(|(_, event)| to.is_none() && !event.causes.is_empty()) {
        if event.outcome != EventOutcome::Happens {
            reply.warnings.push("As things stand, that does not happen tonight.".into());
        }
        let has_more =
            event.causes.conditions().next().is_some() && input.field("causes").is_none();
        reply.offers.extend(has_more.then(|| {
            ready("show its causes too", format!("reveal {called} line=s{number} causes=yes"))
        }));
    }
    Ok(())
}

fn unmask(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let wolf = input.subject_card()?;
    let reader = input.actor_view;
    let called = wolf.name();
    if reader.table.get::<Deal>(wolf.id, ()).is_some() {
        reply.confirm(format!("Break the seal on {called}, for everyone? This cannot be undone."));
        reply.intent = Some(format!("Breaks the seal on {called}."));
    }
    let person = rules.run_or(Unmask { wolf: wolf.id }, |why| match why {
        UnmaskObjection::Clipped(person) => {
            refusal!("{called} is clipped to {} already.", reader.card_name(person))
        }
        UnmaskObjection::PersonWasStruck => {
            refusal!("The person who was {called} has been struck. \"identity {called}: PERSON\" chooses again.")
        }
        UnmaskObjection::NobodyChosen => {
            refusal!("Nobody has been chosen to be {called}. \"identity\" chooses, and \"deal\" draws.")
        }
    })?;
    let person = input.audience_view().card_span(person);
    reply.confirm_unless_asked(format!("Tell everyone that {called} is {}?", person.text));
    reply.tell(words![
        "unmasks ",
        wolf.span(),
        ": it is ",
        person,
        aside(". Their cards are clipped together.")
    ]);
    Ok(())
}

fn deal(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let wolf = input.subject_card()?;
    let people = input.cards_in(Field::TEXT)?;
    let reader = input.audience_view();
    let names = |last| listed(people.iter().map(|person| person.name()), last);
    guards::warn_of_second_wolf(input, reply, wolf, &people);
    reply.intent = Some(format!("Draws {} from {}, and seals it.", wolf.name(), names("or")));
    let candidates = people.iter().map(|person| person.id).collect();
    rules.run_or(DealIdentity { wolf: wolf.id, candidates }, |why| match why {
        DealObjection::Decided(why) => past_choosing(why, reader, wolf),
        DealObjection::Chosen => {
            refusal!("You have chosen who {} is. Undo that first, to deal instead.", wolf.name())
        }
        DealObjection::KnownToBe { person, wolf } => refusal!(
            "{} is known to be {}. Leave them out.",
            reader.card_name(person),
            reader.card_name(wolf)
        ),
        DealObjection::TooFew { needed } => {
            refusal!("This deal needs at least {needed} people: more than one, and more than the earlier deals that share any of them. Add some.")
        }
    })?;
    reply.tell(words![
        "deals ",
        wolf.span(),
        " among ",
        names("and"),
        aside(". The answer is sealed from everybody.")
    ]);
    Ok(())
}

fn suspect(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let wolf = input.subject_card()?;
    let person = input.object_card()?;
    let reader = input.audience_view();
    let called = wolf.name();
    reply.intent =
        Some(format!("Asks the seal whether {called} is {}. It cannot be undone.", person.name()));
    let yes = rules.run_or(Suspect { wolf: wolf.id, person: person.id }, |why| match why {
        SuspectObjection::NotDealt => {
            let remedy =
                if input.is_gm() { "\"deal\" draws one" } else { "Tell the GM whom you suspect" };
            refusal!("Only a dealt identity can be asked about, and {called} has none. {remedy}.")
        }
        SuspectObjection::Clipped(known) => {
            refusal!("The seal is open: {called} is {}.", reader.card_name(known))
        }
        SuspectObjection::NoCandidate => {
            let dealt = reader.get::<Deal>(wolf.id, ()).into_iter().flat_map(|deal| &deal.candidates);
            refusal!(
                "{} was not in the deal. {called} is {}.",
                person.name(),
                listed(dealt.map(|one| reader.card_name(*one)), "or")
            )
        }
        SuspectObjection::AskedTonight => {
            refusal!("The seal answers once in an iteration for {called}. Ask again after the loop, or \"rule one-guess off\".")
        }
    })?;
    reply.tell(words![
        "asks whether ",
        wolf.span(),
        " is ",
        person.span(),
        ": ",
        span(Role::Die, if yes { "yes" } else { "no" })
    ]);
    reply
        .offers
        .extend((yes && input.is_gm()).then(|| ready("unmask it", format!("unmask {called}"))));
    Ok(())
}

/// Says under the act's entry which cards have come out from under the seal.
pub fn came_out(pack: &Pack, reply: &mut Reply, cards: Vec<CameOut>) {
    for CameOut { card: (id, called), kind, among } in cards {
        let who = (!among.is_empty()).then(|| format!(". It is {}.", listed(&among, "or")));
        reply.detail(words![
            format!("A new {} card comes to light: ", pack.kind_word(kind)),
            card_link(id, called),
            who
        ]);
    }
}

fn investigate(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let reader = input.actor_view;
    if reader.is_hard_night() {
        return begin_search(input, rules, reply, card);
    }
    reply.intent = reader
        .gm()
        .is_none()
        .then(|| format!("Turns up any clue about {}. It cannot be undone.", card.name()));
    let finding = rules.run_or(Investigate { card: card.id }, |why| match why {
        NoTimeForClues::EverybodyIsDead => {
            refusal!("Every PC is dead, and the dead find no clues. Start the night again first.")
                .offering([ready("start the night again", "loop")])
        }
        NoTimeForClues::SpentOn(suspect) => refusal!(
            "A night has time for one clue about a suspect, and tonight's was about {}. Try again after the loop, or \"rule one-guess off\".",
            reader.card_name(suspect)
        ),
    })?;
    let found = match &finding {
        Finding::ForTheGm => words![aside(". The GM says what turns up.")],
        Finding::Nothing => words![", and finds nothing new.", aside(" The oracle may know more.")],
        Finding::Clue { text, .. } => words![": ", text],
    };
    reply.tell(words!["investigates ", card.span(), found]);
    if let Finding::Clue { has_more, is_suspect, came_out: cards, .. } = finding {
        came_out(input.pack, reply, cards);
        if has_more {
            reply.detail(words![aside("There is more to find here.")]);
            reply.offers.extend(
                (!is_suspect)
                    .then(|| ready("look further", format!("investigate {}", card.name()))),
            );
        }
    }
    Ok(())
}
