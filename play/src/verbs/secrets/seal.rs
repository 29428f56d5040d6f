//! Who a monster is: dealing it under the seal, asking the seal, and unmasking it.

use super::hiding::past_choosing;
use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb};
use crate::verbs::fields::{PERSON, WOLF};
use crate::verbs::guards;
use garou_rules::act::Command;
use garou_rules::model::Deal;
use garou_rules::queries::CardRef;
use garou_rules::secrets::disclose::seal::{
    DealIdentity, DealObjection, Suspect, SuspectObjection, Unmask, UnmaskObjection,
};
use garou_rules::table::Reader;
use garou_wording::happening::secrets::SecretHappening;
use garou_wording::words::{Call, CardWords, Mention, Phrase, Refusal, Ruling, listed, refusal};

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

fn unmask(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let wolf = input.subject_card()?;
    let reader = input.actor_view;
    let called = wolf.name();
    if reader.table.get::<Deal>(wolf.id, ()).is_some() {
        reply.confirm(format!("Break the seal on {called}, for everyone? This cannot be undone."));
        reply.intent = Some(format!("Breaks the seal on {called}."));
    }

    let person =
        rules.run_or(Unmask { wolf: wolf.id }, |why| cannot_unmask(why, reader, called))?;
    let person = Mention::of(input.audience_view(), person);
    reply.confirm_unless_asked(format!("Tell everyone that {called} is {}?", person.name));
    reply.tell(SecretHappening::Unmasked { monster: wolf.into(), person });
    Ok(())
}

fn cannot_unmask(why: UnmaskObjection, reader: Reader, called: &str) -> Refusal {
    match why {
        UnmaskObjection::Clipped(person) => {
            refusal!("{called} is clipped to {} already.", reader.card_name(person))
        }
        UnmaskObjection::PersonWasStruck => {
            let choose = Call::to("identity").subject(called).text("PERSON");
            refusal!("The person who was {called} has been struck.")
                .typed_remedy(format!("\"{}\" chooses again.", choose.line()))
        }
        UnmaskObjection::NobodyChosen => refusal!("Nobody has been chosen to be {called}.")
            .typed_remedy("\"identity\" chooses, and \"deal\" draws."),
    }
}

fn deal(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let wolf = input.subject_card()?;
    let people = input.cards_in(Field::TEXT)?;
    guards::warn_of_second_wolf(input, reply, wolf, &people);
    let names = listed(people.iter().map(|person| person.name()), "or");
    reply.intent = Some(format!("Draws {} from {names}, and seals it.", wolf.name()));

    let candidates = people.iter().map(|person| person.id).collect();
    let command = DealIdentity { wolf: wolf.id, candidates };
    rules.run_or(command, |why| cannot_deal(why, input.audience_view(), wolf))?;

    let people = people.into_iter().map(Mention::from).collect();
    reply.tell(SecretHappening::IdentityDealt { monster: wolf.into(), people });
    Ok(())
}

fn cannot_deal(why: DealObjection, reader: Reader, wolf: CardRef) -> Refusal {
    match why {
        DealObjection::Decided(why) => past_choosing(why, reader, wolf),
        DealObjection::Chosen => refusal!("You have chosen who {} is.", wolf.name())
            .remedy("Undo that first, to deal instead."),
        DealObjection::KnownToBe { person, wolf } => {
            refusal!("{} is known to be {}.", reader.card_name(person), reader.card_name(wolf))
                .remedy("Leave them out.")
        }
        DealObjection::TooFew { needed } => refusal!(
            "This deal needs at least {needed} people: more than one, and more than the earlier deals that share any of them."
        )
        .remedy("Add some."),
    }
}

fn suspect(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let wolf = input.subject_card()?;
    let person = input.object_card()?;
    let called = wolf.name();
    reply.intent =
        Some(format!("Asks the seal whether {called} is {}. It cannot be undone.", person.name()));

    let command = Suspect { wolf: wolf.id, person: person.id };
    let is_right = rules.run_or(command, |why| cannot_suspect(why, input, wolf, person))?;

    reply.tell(SecretHappening::Suspected {
        monster: wolf.into(),
        person: person.into(),
        is_right,
    });
    if is_right && input.is_gm() {
        reply.offers.push(Call::to("unmask").subject(called).complete("unmask it"));
    }
    Ok(())
}

fn cannot_suspect(why: SuspectObjection, input: &Input, wolf: CardRef, person: CardRef) -> Refusal {
    let reader = input.audience_view();
    let called = wolf.name();
    match why {
        SuspectObjection::NotDealt => {
            let refusal =
                refusal!("Only a dealt identity can be asked about, and {called} has none.");
            if input.is_gm() {
                refusal.typed_remedy("\"deal\" draws one.")
            } else {
                refusal.remedy("Tell the GM whom you suspect.")
            }
        }
        SuspectObjection::Clipped(known) => {
            refusal!("The seal is open: {called} is {}.", reader.card_name(known))
        }
        SuspectObjection::NoCandidate => {
            let dealt = reader.get::<Deal>(wolf.id, ()).map_or(&[][..], |deal| &deal.candidates);
            let names = listed(dealt.iter().map(|candidate| reader.card_name(*candidate)), "or");
            refusal!("{} was not in the deal.", person.name())
                .remedy(format!("{called} is {names}."))
        }
        SuspectObjection::AskedTonight => {
            refusal!("The seal answers once in an iteration for {called}.").remedy(Phrase::either(
                "Ask again after the loop, or \"rule one-guess off\".",
                "Ask again after the loop.",
            ))
        }
    }
}
