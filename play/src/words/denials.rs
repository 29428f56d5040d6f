//! The reasons to refuse that many commands share.

use crate::limits;
use crate::words::{CardWords, ProblemWords, Refusal, begun, hindered, listed, ready, refusal};
use garou_rules::act::{Denial, GmDuty};
use garou_rules::dice::DiceFlaw;
use garou_rules::model::{Layer, Named, Rule, SeatId, Thread, Unpublished};
use garou_rules::names::NameFlaw;
use garou_rules::pack::Pack;
use garou_rules::queries::{CardQueries, CardRef, NightQueries, SeatQueries};
use garou_rules::seats::SeatNameFlaw;
use garou_rules::table::Reader;

pub fn still_hidden(reader: Reader, card: CardRef) -> Refusal {
    let name = card.name();
    match card.layer {
        _ if reader.get::<Unpublished>(card.id, ()).is_some() => {
            refusal!("{name} has not been published, and this would show its name to the table. Publish it first.")
                .offering([ready(format!("publish {name}"), format!("publish {name}"))])
        }
        Layer::Screen => refusal!("{name} is hidden, and this would show its name to the table. Reveal it first, or keep this behind the screen (\"secret\" before the line).")
            .offering([ready(format!("reveal {name}"), format!("reveal {name}"))]),
        Layer::Hand(_) => refusal!("{name} is a secret of your own notes, and this would show it to the table. Write its card afresh."),
        _ => refusal!("{name} was shown to you alone, and this would show it to the table. Ask the GM to reveal it."),
    }
}

pub fn behind_the_curtain() -> Refusal {
    refusal!("The curtain is drawn. Lift it first: \"curtain\".")
        .offering([ready("lift the curtain", "curtain")])
}

pub fn bad_name(flaw: NameFlaw) -> Refusal {
    match flaw {
        NameFlaw::TooLong => {
            refusal!(
                "A name may have at most {} characters. Put the rest after a colon.",
                limits::NAME_CHARS
            )
        }
        NameFlaw::Blank => {
            refusal!("That name has nothing to read in it. Give it a letter or a digit.")
        }
    }
}

pub fn bad_seat_name(flaw: SeatNameFlaw, reader: Reader, name: &str) -> Refusal {
    match flaw {
        SeatNameFlaw::Unfit(NameFlaw::TooLong) => {
            refusal!("A name may have at most {} characters. Shorten it.", limits::NAME_CHARS)
        }
        SeatNameFlaw::Unfit(flaw) => bad_name(flaw),
        SeatNameFlaw::Taken => refusal!("Somebody is called {name} already. Choose another name."),
        SeatNameFlaw::LooksLike(other) => {
            refusal!(
                "That name looks like {}, who has a seat here. Choose another name.",
                reader.seat_name(other)
            )
        }
        SeatNameFlaw::BorrowedLetter(letter) => {
            refusal!(
                "The \"{letter}\" in that name is from another alphabet than the rest of its word, so it could pass for somebody else's. Type the name afresh."
            )
        }
        SeatNameFlaw::Reserved => {
            refusal!(
                "\"{name}\" could be taken for the table's own voice. Choose another name, or join with the key if you are the host."
            )
        }
    }
}

pub fn bad_dice(flaw: DiceFlaw) -> Refusal {
    let miscount =
        |more| refusal!("This takes {more} dice than that. Give each in order, as rolled=4,3.");
    match flaw {
        DiceFlaw::NotOnTheDie { low, high, shown } => {
            refusal!("That die shows {low} to {high}, not {shown}. Read it again.")
        }
        DiceFlaw::TooFewEntered => miscount("more"),
        DiceFlaw::TooManyEntered => miscount("fewer"),
        DiceFlaw::NoNumber => {
            refusal!("That divides by 0, or comes to a number too large to hold. Simplify it.")
        }
        DiceFlaw::TooManyDraws => refusal!("A roll may draw at most 1,000 dice. Roll fewer."),
    }
}

/// It reads on from "Only the GM can".
fn duty(duty: GmDuty, verb: &str) -> String {
    match duty {
        GmDuty::GiveThisCommand => return format!("use \"{verb}\""),
        GmDuty::MakeAnothersPc => "make a PC for somebody else",
        GmDuty::CorrectAnothersLine => "correct somebody else's line",
        GmDuty::RenameAnothersCard => "rename somebody else's card",
        GmDuty::StrikeAnothersLine => "strike somebody else's line",
        GmDuty::StrikeAnothersCard => "strike somebody else's card",
        GmDuty::StrikeAPlayedPc => "strike a PC that has been played",
        GmDuty::StrikeASharedCard => "strike a card that others have written on",
        GmDuty::RemoveAnothersLink => "remove somebody else's link",
        GmDuty::BoundAProblem => "say which dice a problem can be tried with",
        GmDuty::FoldProblems => "rule two problems the same",
        GmDuty::OverruleABand => "overrule a band",
        GmDuty::EndAnothersScene => "end somebody else's scene",
        GmDuty::ActForAnNpc => "act for an NPC",
        GmDuty::UndoAnothersAct => "take back somebody else's act",
    }
    .into()
}

/// What a seat reads when its `verb` is denied.
pub fn denied(denial: Denial, reader: Reader, pack: &Pack, seat: SeatId, verb: &str) -> Refusal {
    let called = |card| reader.card_name(card);
    match denial {
        Denial::NeedsDice => Refusal { at_the_dice: true, ..Refusal::default() },
        Denial::OnlyTheGm(what) => {
            let gm = reader.gm().map(|gm| reader.seat_name(gm)).filter(|name| *name != "GM");
            refusal!("Only the GM can {}. Ask {}.", duty(what, verb), gm.unwrap_or("them"))
        }
        Denial::OnlyTheHost => {
            refusal!("Only the host can use \"{verb}\". Ask whoever runs the table.")
        }
        Denial::NoScreen => refusal!(
            "This table has no GM, so nothing is behind a screen. \"note\" keeps something to yourself."
        ),
        Denial::NotYourScreen => refusal!(
            "Only the GM can do that, so nobody saw this line. \"note\" keeps something to yourself."
        ),
        Denial::ScreenOutOfSight => behind_the_curtain(),
        Denial::NeverSecret => never_secret(verb),
        Denial::RuleIsOff(rule) => {
            let line = format!("rule {} on", rule.name());
            let is_gm = reader.acts_as_gm(seat);
            let what = if rule == Rule::OwnDice {
                "Entering a real die".into()
            } else {
                format!("\"{verb}\"")
            };
            let who = if is_gm { "Type" } else { "Ask the GM to type" };
            refusal!("{what} needs the house rule {}. {who} \"{line}\".", rule.name())
                .offering(is_gm.then(|| ready("switch it on", line)))
        }
        Denial::NoSuchCard(_) | Denial::NoSuchLine(..) => {
            refusal!("That card or line is not there. \"cards\" lists what is.")
        }
        Denial::NoSuchProblem(_) => refusal!("That problem is not there. \"locks\" lists them."),
        Denial::NoSuchSeat(_) => refusal!("That seat is not in play. \"seats\" lists them."),
        Denial::StillHidden(card) => {
            reader.card(card).map(|card| still_hidden(reader, card)).unwrap_or_default()
        }
        Denial::NotYourPc(pc) => {
            refusal!("{} is not your PC. Only its player or the GM can act for it.", called(pc))
        }
        Denial::BadName(flaw) => bad_name(flaw),
        Denial::NameTaken(card) => refusal!(
            "There is a card called {} already. Add to it, or choose another name.",
            called(card)
        )
        .offering([begun("add a fact to it", format!("fact {}: ", called(card)))]),
        Denial::TooManyCards => {
            refusal!("A table holds at most 20,000 cards. Strike some, or start another table.")
        }
        Denial::BadDice(flaw) => bad_dice(flaw),
        Denial::NoNight => refusal!("This table's pack has no night. \"help\" lists its verbs."),
        Denial::SunHasRisen => refusal!(
            "The sun has risen, and the game is over. The GM can undo the sunrise, or \"loop\" for one more night."
        ),
        Denial::PrologueIsPast => {
            let runs =
                pack.night.as_ref().map(|hours| format!("{} to {}", hours.nightfall, hours.dawn));
            refusal!(
                "The night runs from {}, and \"dawn\" is its end. What came before nightfall happened once and cannot change.",
                runs.unwrap_or_default()
            )
        }
        Denial::Dead(card) => {
            refusal!(
                "{} is dead, and the dead neither act, help nor get rerolls. Everybody wakes when the night starts over.",
                called(card)
            )
        }
        Denial::PastDawn(0) => refusal!(
            "It is dawn, so the night is over. Give an earlier time, or start the night again."
        ),
        Denial::PastDawn(minutes) => refusal!(
            "That walk takes {minutes} minutes, and would end after dawn. Go somewhere nearer, or wait."
        ),
        Denial::ResultHasGone(roll) => refusal!(
            "That was meant for a result of {}'s that has been rerolled since, so nothing was done. Look at the new one first.",
            called(roll.pc)
        ),
        Denial::NoScene => refusal!("No scene is running. \"scene TITLE\" starts one.")
            .offering([begun("start a scene", "scene ")]),
        Denial::ThreadHasEnded(card) => {
            let thread = reader.get::<Thread>(card, ()).cloned().unwrap_or_default();
            let remedy = match listed(thread.into.iter().map(|heir| called(*heir)), "or") {
                heirs if heirs.is_empty() => "\"thread NAME\" starts a new one".into(),
                heirs => format!("Follow {heirs}"),
            };
            refusal!(
                "{} is {}, so it is no longer in play. {remedy}.",
                called(card),
                thread.fate.name()
            )
        }
        Denial::NotYoursToKeepOut(pc) => {
            refusal!(
                "Only {}'s player keeps them out of a scene, with \"out\". If they are away, set a \"deadline\".",
                called(pc)
            )
        }
        Denial::NotYourTurn(other) => {
            refusal!(
                "Players take turns to set scenes, and this one is {}'s. They can \"pass\", and \"order\" changes the turns.",
                reader.seat_name(other)
            )
        }
        Denial::HardNight(why) => hindered(why, reader, verb),
        Denial::InASidebar => {
            refusal!("You have a sidebar running. Finish it with \"done\" first.")
        }
        Denial::IterationHasGone(meant) => {
            refusal!(
                "That was meant for {meant}, and this is {}, so nothing was done. Send it again if it still holds.",
                reader.iteration()
            )
        }
        Denial::SceneHasGone => refusal!(
            "The scene has changed since that was meant, so nothing was done. Send it again if it still holds."
        ),
        Denial::RollHasGone(roll) => refusal!(
            "That was meant for {}'s roll on {}, which has closed, so nothing was done.",
            called(roll.pc),
            reader.problem_name(roll.problem)
        ),
        Denial::AnswerHasGone => {
            refusal!("The answer that this was meant for has been taken back, so nothing was done.")
        }
    }
}

pub fn never_secret(verb: &str) -> Refusal {
    refusal!(
        "\"{}\" cannot be done behind the screen, so nothing was done. \"note\" and \"whisper\" are private.",
        verb
    )
}
