//! Who is at the table, who holds the screen, and the house rules.

use crate::language::{
    CardLookups, Field, HubOperation, Input, Reply, Rules, SeatLookups, Takes, Verb, choose,
    choose_named,
};
use crate::limits;
use crate::verbs::fields::SEAT;
use crate::view::status;
use garou_rules::act::Command;
use garou_rules::model::{Named, Rule, SeatId};
use garou_rules::queries::{CardQueries, SeatQueries};
use garou_rules::seats::{
    AccessObjection, HandPc, NoTownToRun, OwnSeat, PassScreen, RenameSeat, SetAccess, SetRule,
    SetTitle,
};
use garou_wording::happening::seats::SeatHappening;
use garou_wording::words::{
    Call, PackWords, Phrase, Refusal, RuleWords, Ruling, aside, bad_seat_name, name, refusal, words,
};

pub const SEATS: Verb = Verb::new("seats", seats)
    .about("Lists who is at the table, and who is watching")
    .reads()
    .says(&["who be here|playing|connected|online", "$showme seats!"]);

pub const ADMIT: Verb = Verb::new("admit", admit)
    .sought_as("let allow join rejoin")
    .about("Lets somebody into their seat from another machine, and signs the old one out; old=keep does not")
    .brief("Lets somebody into their seat from another machine, and signs the old one out")
    .example("admit Anne")
    .fields(&[
        SEAT,
        Field::key("old", "keep|drop", "The old device", Takes::Choice(&["keep", "drop"])),
    ])
    .only(SetAccess::WHO);

pub const REFUSE: Verb = Verb::new("refuse", refuse_knock)
    .about("Turns away whoever asks for a seat that is not theirs; they can choose another name")
    .example("refuse Anne")
    .fields(&[SEAT])
    .only(SetAccess::WHO);

pub const KICK: Verb = Verb::new("kick", kick)
    .sought_as("remove ban eject player")
    .about("Takes away a seat's access and changes the code; its cards stay")
    .example("kick Bruno")
    .fields(&[SEAT])
    .only(SetAccess::WHO);

pub const NAME: Verb = Verb::new("name", rename_seat)
    .sought_as("rename nickname")
    .about("Renames your seat")
    .example("name Annette")
    .fields(&[Field::NAME])
    .takes_any_words();

pub const HAND: Verb = Verb::new("hand", hand)
    .sought_as("give transfer swap character player")
    .about("Passes a PC to another seat")
    .example("hand Anne Duval: Bruno")
    .fields(&[Field::subject("PC", "PC", Takes::PC), Field::object("SEAT", "To", Takes::Seat)]);

pub const GM: Verb = Verb::new("gm", gm)
    .sought_as("pass screen master")
    .about("Passes the screen, and every secret behind it, to another seat")
    .example("gm Bruno")
    .fields(&[SEAT])
    .only(PassScreen::WHO);

pub const RULE: Verb = Verb::new("rule", rule)
    .sought_as("settings options")
    .about("Switches a house rule")
    .example("rule own-dice on")
    .fields(&[Field::subject("NAME on|off", "Rule", Takes::Rule)])
    .only(SetRule::WHO)
    .says(&[
        "let|allow (people / $players) [to] roll|use [their] own|real|physical dice {subject=own-dice_on}",
        "you [guys|all|lot] can|may roll|use (your own / real) dice {subject=own-dice_on}",
        "(turn|switch|set) (on {subject} {subject=on} / off {subject} {subject=off} / {subject} [house] [rule] [to] (on {subject=on} / off {subject=off})) [house] [rule]",
        "(enable|allow|activate|use) [house] [rule] {subject} {subject=on} [house] [rule]",
        "disable|deactivate [house] [rule] {subject} {subject=off} [house] [rule]",
        "[house] [rule] {subject} [house] [rule] (on {subject=on} / off {subject=off})",
        "(let|allow $players [to] / ($players / we) can|may) roll|use|throw (their|our own / real|physical) dice {subject=own-dice_on}",
    ])
    .may_mean(&[
        "let|allow (people / $players) [to] roll|use [their] own|real|physical dice {subject=own-dice_on} * *",
        "you [guys|all|lot] can|may roll|use (your own / real) dice {subject=own-dice_on} * *",
    ]);

pub const TITLE: Verb = Verb::new("title", title)
    .about("Names the table, and so the story that it exports")
    .example("title Valcroze")
    .fields(&[Field::NAME])
    .only(SetTitle::WHO)
    .says(&[
        "@oracle @unmade call it {subject}",
        "@town [our|this] town|village [be] $called {subject:new}",
        "@town [our|this] town|village ['s name] is!|: {subject:proper}",
        "[our|this] table|game|story|campaign [be] $called {subject}",
    ])
    .may_mean(&[
        "@gm [our|this] town|village is!|: {subject:new}",
        "@gm (welcome to / we be in) {subject:proper}",
    ])
    .or_as_a_clause();

fn title(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    rules.run(SetTitle { name: input.subject().into() })?;
    reply.tell(SeatHappening::TableNamed { title: input.subject().into() });
    Ok(())
}

pub const RULES: Verb = Verb::new("rules", list_rules).about("Lists the house rules").reads();

fn seats(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.actor_view;
    for seat in status::seats(reader, input.viewpoint.present) {
        let pcs: Vec<&str> = reader.pcs_of(SeatId(seat.id as u16)).map(|pc| pc.name()).collect();
        let mut notes = Vec::new();
        if seat.gm {
            notes.push("GM".to_owned());
        }
        if seat.host {
            notes.push("host".to_owned());
        }
        if !pcs.is_empty() {
            notes.push(format!("plays {}", pcs.join(" and ")));
        }
        notes.push(if seat.present { "here" } else { "away" }.to_owned());
        reply.answer(words![name(seat.name), ": ", notes.join(", ")]);
    }
    reply.operation = Some(HubOperation::Watchers);
    Ok(())
}

fn no_access(why: AccessObjection, called: &str) -> Refusal {
    match why {
        AccessObjection::IsTheHost => refusal!("That is the host's own seat, which the key opens."),
        AccessObjection::HoldsTheScreen => refusal!("{called} holds the screen.")
            .typed_remedy("Have them pass it on with \"gm SEAT\" first."),
        AccessObjection::TableIsFull => {
            refusal!("A table has at most {} seats.", limits::SEATS).remedy("Kick one first.")
        }
    }
}

fn admit(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let seat = input.any_seat_called(input.subject())?;
    let called = input.actor_view.seat_name(seat);
    rules.run_or(SetAccess { seat, kicked: false }, |why| no_access(why, called))?;
    reply.tell(SeatHappening::Admitted { seat: called.into() });
    let ways = [("keep", false), ("drop", true)];
    let drops_old = input
        .field("old")
        .map(|typed| choose(typed, "a choice for the old device", &ways))
        .transpose()?;
    if drops_old.is_none() && input.viewpoint.present.contains(&seat) {
        reply.confirm(format!(
            "{called} is here already, and would be signed out. Give their seat to another device?"
        ));
    }
    reply.operation = Some(HubOperation::Admit { seat, drops_old: drops_old.unwrap_or(true) });
    Ok(())
}

fn refuse_knock(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let seat = input.any_seat_called(input.subject())?;
    if seat == SeatId::HOST {
        return Err(no_access(AccessObjection::IsTheHost, ""));
    }
    let called = input.actor_view.seat_name(seat);
    reply.intent = Some(format!("Turns away whoever asks for {called}'s seat."));
    reply.answer(words![name(called), " keeps the seat, and the other is asked for another name."]);
    reply.operation = Some(HubOperation::Refuse(seat));
    Ok(())
}

fn kick(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let seat = input.any_seat_called(input.subject())?;
    let called = input.actor_view.seat_name(seat);
    rules.run_or(SetAccess { seat, kicked: true }, |why| no_access(why, called))?;
    reply.tell(SeatHappening::Kicked { seat: called.into() });

    let question = Phrase::from(format!("Remove {called}, and change the code?"));
    let admit = Call::to("admit").subject(called);
    let way_back = Phrase::typed_only(format!("\"{}\" lets them back.", admit.line()));
    reply.confirm(question.followed_by(&way_back));
    reply.operation = Some(HubOperation::Kick(seat));
    Ok(())
}

fn rename_seat(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let called = input.subject();
    rules.run_or(RenameSeat { name: input.new_name(called)? }, |flaw| {
        bad_seat_name(flaw, input.actor_view, called)
    })?;
    reply.tell(SeatHappening::Renamed { new_name: called.into() });
    Ok(())
}

fn hand(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let pc = input.subject_card()?;
    let to = input.seat_called(input.text())?;
    rules.run(HandPc { pc: pc.id, to })?;
    let to_seat = input.actor_view.seat_name(to).into();
    reply.tell(SeatHappening::PcHandedOn { pc: pc.into(), to_seat });
    Ok(())
}

fn gm(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let to = input.seat_called(input.subject())?;
    rules.run_or(PassScreen { to }, |OwnSeat| {
        refusal!("You hold the screen already.").remedy("Name the seat that is to have it.")
    })?;
    let called = input.actor_view.seat_name(to);
    reply.tell(SeatHappening::ScreenPassed { to_seat: called.into() });
    reply.confirm(format!("{called} will read every secret, and you will not. Pass the screen?"));
    Ok(())
}

fn rule(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let command = rule_switch_in(input.subject())?;
    let SetRule { rule, on } = command;
    rules.run_or(command, |NoTownToRun| {
        refusal!("The hard night is for a table with a night that loops and no GM.")
            .typed_remedy("Start one with \"garou solo --pack new-town\".")
    })?;

    if rule == Rule::HardNight && !on && input.actor_view.rule(rule) {
        reply.confirm("Switch the hard night off? Anything can then be won by saying so, and the epilogue will say that it was switched off.");
    }
    if on {
        let monster_word = (rule == Rule::OneGuess).then(|| input.pack.words.monster.clone());
        reply.tell(SeatHappening::RuleSwitchedOn { rule, monster_word });
    } else {
        reply.tell(SeatHappening::RuleSwitchedOff { rule });
    }
    Ok(())
}

/// Reads `own-dice on`, `own-dice: on` or `own-dice=on`.
fn rule_switch_in(typed: &str) -> Ruling<SetRule> {
    let typed = typed.to_lowercase().replace([':', '='], " ");
    let Some((rule, state @ ("on" | "off"))) = typed.trim().rsplit_once(' ') else {
        let cause = Phrase::either(
            "End the line with on or off, as in \"rule own-dice on\".",
            "End the line with on or off.",
        );
        return Err(Refusal::new(cause).typed_remedy("\"rules\" lists them."));
    };
    Ok(SetRule { rule: choose_named(rule, "a house rule")?, on: state == "on" })
}

fn list_rules(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    for &rule in Rule::ALL {
        let needs_a_night = matches!(rule, Rule::OneGuess | Rule::HardNight);
        if needs_a_night && input.pack.night.is_none() {
            continue;
        }
        let state = if input.actor_view.rule(rule) { "on" } else { "off" };
        let about = aside(format!("  ({})", input.pack.reword(rule.about())));
        reply.answer(words![name(rule.name()), ": ", state, about]);
    }
    Ok(())
}
