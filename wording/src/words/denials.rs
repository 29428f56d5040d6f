//! The reasons to refuse that many commands share.

use crate::words::cards::CardWords;
use crate::words::hard_night::hindered;
use crate::words::lines::{capitalised, listed};
use crate::words::offer::Call;
use crate::words::phrase::Phrase;
use crate::words::problems::ProblemWords;
use crate::words::refusals::{Refusal, refusal};
use garou_rules::act::{Denial, GmDuty};
use garou_rules::dice::DiceFlaw;
use garou_rules::limits;
use garou_rules::model::{CardId, Iteration, Layer, Named, Rule, SeatId, Thread, Unpublished};
use garou_rules::names::NameFlaw;
use garou_rules::pack::Pack;
use garou_rules::queries::{CardQueries, CardRef, NightQueries, SeatQueries};
use garou_rules::seats::SeatNameFlaw;
use garou_rules::table::Reader;

/// What a seat reads when its `verb` is denied.
pub fn denied(denial: Denial, reader: Reader, pack: &Pack, seat: SeatId, verb: &str) -> Refusal {
    let called = |card| reader.card_name(card);
    match denial {
        Denial::NeedsDice => Refusal { at_the_dice: true, ..Refusal::default() },

        Denial::OnlyTheGm(duty) => only_the_gm(duty, reader, verb),
        Denial::OnlyTheHost => only_the_host(verb),
        Denial::NotYourPc(pc) => not_your_pc(called(pc)),
        Denial::RuleIsOff(rule) => rule_is_off(rule, reader.acts_as_gm(seat), verb),

        Denial::NoScreen => no_screen("This table has no GM, so nothing is behind a screen."),
        Denial::NotYourScreen => no_screen("Only the GM can do that, so nobody saw this line."),
        Denial::ScreenOutOfSight => behind_the_curtain(),
        Denial::NeverSecret => never_secret(verb),
        Denial::StillHidden(card) => {
            reader.card(card).map(|card| still_hidden(reader, card)).unwrap_or_default()
        }

        Denial::NoSuchCard(_) | Denial::NoSuchLine(..) => {
            refusal!("That card or line is not there.").typed_remedy("\"cards\" lists what is.")
        }
        Denial::NoSuchProblem(_) => {
            refusal!("That problem is not there.").typed_remedy("\"locks\" lists them.")
        }
        Denial::NoSuchSeat(_) => {
            refusal!("That seat is not in play.").typed_remedy("\"seats\" lists them.")
        }
        Denial::BadName(flaw) => bad_name(flaw),
        Denial::NameTaken(card) => name_taken(called(card)),
        Denial::TooManyCards => refusal!("A table holds at most 20,000 cards.")
            .remedy("Strike some, or start another table."),
        Denial::BadDice(flaw) => bad_dice(flaw),

        Denial::NoNight => {
            refusal!("This table's pack has no night.").typed_remedy("\"help\" lists its verbs.")
        }
        Denial::SunHasRisen => sun_has_risen(),
        Denial::PrologueIsPast => prologue_is_past(pack),
        Denial::Dead(card) => dead(called(card)),
        Denial::PastDawn(minutes) => past_dawn(minutes),
        Denial::HardNight(why) => hindered(why, reader, verb),

        Denial::NoScene => no_scene(),
        Denial::ThreadHasEnded(card) => thread_has_ended(reader, card),
        Denial::NotYoursToKeepOut(pc) => not_yours_to_keep_out(called(pc)),
        Denial::NotYourTurn(other) => not_your_turn(reader.seat_name(other)),
        Denial::InASidebar => {
            refusal!("You have a sidebar running.").typed_remedy("Finish it with \"done\" first.")
        }

        Denial::ResultHasGone(roll) => result_has_gone(called(roll.pc)),
        Denial::RollHasGone(roll) => {
            roll_has_gone(called(roll.pc), reader.problem_name(roll.problem))
        }
        Denial::IterationHasGone(meant) => iteration_has_gone(meant, reader.iteration()),
        Denial::SceneHasGone => {
            refusal!("The scene has changed since that was meant, so nothing was done.")
                .remedy("Send it again if it still holds.")
        }
        Denial::AnswerHasGone => {
            refusal!("The answer that this was meant for has been taken back, so nothing was done.")
        }
    }
}

/// A sentence that names a verb, which is quoted only for somebody who types.
fn naming_verb(before: &str, verb: &str, after: &str) -> Phrase {
    let pointed = capitalised(&format!("{before}{verb}{after}"));
    Phrase::either(format!("{before}\"{verb}\"{after}"), pointed)
}

fn only_the_gm(duty: GmDuty, reader: Reader, verb: &str) -> Refusal {
    let only_for = |action| Phrase::from(format!("Only the GM can {action}."));
    let cause = match duty {
        GmDuty::GiveThisCommand => naming_verb("Only the GM can use ", verb, "."),
        GmDuty::MakeAnothersPc => only_for("make a PC for somebody else"),
        GmDuty::CorrectAnothersLine => only_for("correct somebody else's line"),
        GmDuty::RenameAnothersCard => {
            only_for("rename somebody else's card, or change its picture")
        }
        GmDuty::StrikeAnothersLine => only_for("strike somebody else's line"),
        GmDuty::StrikeAnothersCard => only_for("strike somebody else's card"),
        GmDuty::StrikeAPlayedPc => only_for("strike a PC that has been played"),
        GmDuty::StrikeASharedCard => only_for("strike a card that others have written on"),
        GmDuty::RemoveAnothersLink => only_for("remove somebody else's link"),
        GmDuty::BoundAProblem => only_for("say which dice a problem can be tried with"),
        GmDuty::FoldProblems => only_for("rule two problems the same"),
        GmDuty::OverruleABand => only_for("overrule a band"),
        GmDuty::EndAnothersScene => only_for("end somebody else's scene"),
        GmDuty::ActForAnNpc => only_for("act for an NPC"),
        GmDuty::UndoAnothersAct => only_for("take back somebody else's act"),
    };
    let gm = reader.gm().map(|gm| reader.seat_name(gm)).filter(|name| *name != "GM");
    Refusal::new(cause).remedy(format!("Ask {}.", gm.unwrap_or("them")))
}

fn only_the_host(verb: &str) -> Refusal {
    Refusal::new(naming_verb("Only the host can use ", verb, "."))
        .remedy("Ask whoever runs the table.")
}

fn not_your_pc(pc: &str) -> Refusal {
    refusal!("{pc} is not your PC.").remedy("Only its player or the GM can act for it.")
}

fn rule_is_off(rule: Rule, is_gm: bool, verb: &str) -> Refusal {
    let needs = format!(" needs the house rule {}.", rule.name());
    let refusal = match rule {
        Rule::OwnDice => refusal!("Entering a real die{needs}"),
        _ => Refusal::new(naming_verb("", verb, &needs)),
    };
    let switch_on = Call::to("rule").subject(format!("{} on", rule.name()));
    if is_gm {
        refusal
            .typed_remedy(format!("Type \"{}\".", switch_on.line()))
            .offering([switch_on.complete("switch it on")])
    } else {
        refusal.typed_remedy(format!("Ask the GM to type \"{}\".", switch_on.line()))
    }
}

fn no_screen(cause: &str) -> Refusal {
    Refusal::new(cause).typed_remedy("\"note\" keeps something to yourself.")
}

pub fn behind_the_curtain() -> Refusal {
    refusal!("The curtain is drawn.")
        .remedy(Phrase::either("Lift it first: \"curtain\".", "Lift it first."))
        .offering([Call::to("curtain").complete("lift the curtain")])
}

pub fn never_secret(verb: &str) -> Refusal {
    Refusal::new(naming_verb("", verb, " cannot be done behind the screen, so nothing was done."))
        .typed_remedy("\"note\" and \"whisper\" are private.")
}

pub fn still_hidden(reader: Reader, card: CardRef) -> Refusal {
    let name = card.name();
    if reader.get::<Unpublished>(card.id, ()).is_some() {
        return refusal!(
            "{name} has not been published, and this would show its name to the table."
        )
        .remedy("Publish it first.")
        .offering([Call::to("publish").subject(name).complete(format!("publish {name}"))]);
    }
    match card.layer {
        Layer::Screen => refusal!("{name} is hidden, and this would show its name to the table.")
            .remedy(Phrase::either(
                "Reveal it first, or keep this behind the screen (\"secret\" before the line).",
                "Reveal it first.",
            ))
            .offering([Call::to("reveal").subject(name).complete(format!("reveal {name}"))]),
        Layer::Hand(_) => {
            refusal!("{name} is a secret of your own notes, and this would show it to the table.")
                .remedy("Write its card afresh.")
        }
        _ => refusal!("{name} was shown to you alone, and this would show it to the table.")
            .remedy("Ask the GM to reveal it."),
    }
}

fn name_too_long() -> Refusal {
    refusal!("A name may have at most {} characters.", limits::NAME_CHARS)
}

pub fn bad_name(flaw: NameFlaw) -> Refusal {
    match flaw {
        NameFlaw::TooLong => name_too_long().remedy("Put the rest after a colon."),
        NameFlaw::Blank => {
            refusal!("That name has nothing to read in it.").remedy("Give it a letter or a digit.")
        }
    }
}

fn name_taken(name: &str) -> Refusal {
    refusal!("There is a card called {name} already.")
        .remedy("Add to it, or choose another name.")
        .offering([Call::to("fact").subject(name).text("").partial("add a fact to it")])
}

pub fn bad_seat_name(flaw: SeatNameFlaw, reader: Reader, name: &str) -> Refusal {
    match flaw {
        SeatNameFlaw::Unfit(NameFlaw::TooLong) => name_too_long().remedy("Shorten it."),
        SeatNameFlaw::Unfit(flaw) => bad_name(flaw),
        SeatNameFlaw::Taken => {
            refusal!("Somebody is called {name} already.").remedy("Choose another name.")
        }
        SeatNameFlaw::LooksLike(other) => {
            refusal!("That name looks like {}, who has a seat here.", reader.seat_name(other))
                .remedy("Choose another name.")
        }
        SeatNameFlaw::BorrowedLetter(letter) => refusal!(
            "The \"{letter}\" in that name is from another alphabet than the rest of its word, so it could pass for somebody else's."
        )
        .remedy("Type the name afresh."),
        SeatNameFlaw::Reserved => refusal!("\"{name}\" could be taken for the table's own voice.")
            .remedy("Choose another name, or join with the key if you are the host."),
    }
}

pub fn bad_dice(flaw: DiceFlaw) -> Refusal {
    let miscount = |more_or_fewer| {
        refusal!("This takes {more_or_fewer} dice than that.")
            .remedy(Phrase::either("Give each in order, as rolled=4,3.", "Give each in order."))
    };
    match flaw {
        DiceFlaw::NotOnTheDie { low, high, shown } => {
            refusal!("That die shows {low} to {high}, not {shown}.").remedy("Read it again.")
        }
        DiceFlaw::TooFewEntered => miscount("more"),
        DiceFlaw::TooManyEntered => miscount("fewer"),
        DiceFlaw::NoNumber => {
            refusal!("That divides by 0, or comes to a number too large to hold.")
                .remedy("Simplify it.")
        }
        DiceFlaw::TooManyDraws => {
            refusal!("A roll may draw at most 1,000 dice.").remedy("Roll fewer.")
        }
    }
}

fn sun_has_risen() -> Refusal {
    refusal!("The sun has risen, and the game is over.").remedy(Phrase::either(
        "The GM can undo the sunrise, or \"loop\" for one more night.",
        "The GM can undo the sunrise.",
    ))
}

fn prologue_is_past(pack: &Pack) -> Refusal {
    let hours = pack.night.as_ref().map(|hours| format!("{} to {}", hours.nightfall, hours.dawn));
    refusal!(
        "The night runs from {}, and \"dawn\" is its end. What came before nightfall happened once and cannot change.",
        hours.unwrap_or_default()
    )
}

fn dead(name: &str) -> Refusal {
    refusal!("{name} is dead, and the dead neither act, help nor get rerolls.")
        .remedy("Everybody wakes when the night starts over.")
}

fn past_dawn(minutes_of_walking: u32) -> Refusal {
    match minutes_of_walking {
        0 => refusal!("It is dawn, so the night is over.")
            .remedy("Give an earlier time, or start the night again."),
        minutes => refusal!("That walk takes {minutes} minutes, and would end after dawn.")
            .remedy("Go somewhere nearer, or wait."),
    }
}

fn no_scene() -> Refusal {
    refusal!("No scene is running.")
        .typed_remedy("\"scene TITLE\" starts one.")
        .offering([Call::to("scene").subject("").partial("start a scene")])
}

fn thread_has_ended(reader: Reader, card: CardId) -> Refusal {
    let thread = reader.get::<Thread>(card, ()).cloned().unwrap_or_default();
    let refusal = refusal!(
        "{} is {}, so it is no longer in play.",
        reader.card_name(card),
        thread.fate.name()
    );
    if thread.into.is_empty() {
        return refusal.typed_remedy("\"thread NAME\" starts a new one.");
    }
    let heirs = listed(thread.into.iter().map(|heir| reader.card_name(*heir)), "or");
    refusal.remedy(format!("Follow {heirs}."))
}

fn not_yours_to_keep_out(pc: &str) -> Refusal {
    let opening = format!("Only {pc}'s player keeps them out of a scene, with ");
    Refusal::new(naming_verb(&opening, "out", "."))
        .typed_remedy("If they are away, set a \"deadline\".")
}

fn not_your_turn(seat: &str) -> Refusal {
    refusal!("Players take turns to set scenes, and this one is {seat}'s.")
        .typed_remedy("They can \"pass\", and \"order\" changes the turns.")
}

fn result_has_gone(pc: &str) -> Refusal {
    refusal!(
        "That was meant for a result of {pc}'s that has been rerolled since, so nothing was done."
    )
    .remedy("Look at the new one first.")
}

fn roll_has_gone(pc: &str, problem: &str) -> Refusal {
    refusal!("That was meant for {pc}'s roll on {problem}, which has closed, so nothing was done.")
}

fn iteration_has_gone(meant: Iteration, tonight: Iteration) -> Refusal {
    refusal!("That was meant for {meant}, and this is {tonight}, so nothing was done.")
        .remedy("Send it again if it still holds.")
}
