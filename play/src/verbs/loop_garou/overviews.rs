//! Looking the night over. None of these changes anything.

use crate::language::{CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb, choose};
use crate::limits;
use crate::verbs::{show_its_panel, show_panel};
use crate::view::{ahead, fates, map, odds, panel, spotlight, standing, why};
use garou_protocol::plain;
use garou_rules::act::Who;
use garou_rules::model::{CardId, Kind, Pc};
use garou_rules::queries::{CardQueries, CardRef, NightQueries, ProblemQueries};
use garou_wording::words::{CardSpan, Ruling, joined, words};

pub const LOCKS: Verb = Verb::new("locks", show_its_panel)
    .about("Lists the problems in their chains, with every roll")
    .lists()
    .at_night()
    .says(&[
        "@asking ? (locks! / problems!|rolls! * lock|stuck) ...",
        "$showme locks!|problems!|challenges!",
        "what be locked",
    ]);

pub const TIMELINE: Verb = Verb::new("timeline", show_its_panel)
    .about("Sets the nights side by side, hour by hour")
    .lists()
    .at_night()
    .says(&["$showme timeline"]);

pub const RECAP: Verb = Verb::new("recap", show_its_panel)
    .about("Sums up this night and the last, and says where they first differed")
    .lists()
    .at_night()
    .says(&[
        "recap last night",
        "catch|bring me|us up [to speed] [on what happen]",
        "$showme [quick] recap|summary [of story]",
        "what happen [last night]",
        "(catch|fill me|us up|in / sum up / summarise|summarize [story] / $showme story so far)",
    ]);

pub const ODDS: Verb = Verb::new("odds", odds)
    .about("Gives the chances on each die that is still open, with the traits that are left")
    .example("odds millrace")
    .fields(&[Field::subject("PROBLEM", "Problem", Takes::Problem).optional(), Field::AS])
    .reads()
    .at_night()
    .says(&[
        "@asking ? odds!|chances! ...",
        "[have] i|we [get|have|stand] shot|chance|hope at|of|on|against|with {subject}",
        "($showme / what be) [my|our] odds|chance [of|on|for|at|to|against|with] [win|beat] {subject}",
        "how likely i|we|it to [win|beat] {subject}",
        "($showme / what be) [my|our] odds|chance if i|we [try to] {subject}",
        "($showme / what be) [my|our] odds|chance",
    ]);

/// The acting PC's unspent traits, or the most that any living PC has.
fn traits_left(input: &Input) -> usize {
    let reader = input.actor_view;
    let acting = input.acting_pc().ok();
    let counts = |pc: CardRef| acting.is_none_or(|acting| acting == pc) && !reader.is_dead(pc.id);
    let unspent = |(card, pc): (CardRef, &Pc)| {
        pc.traits.iter().filter(|name| !reader.is_spent(card.id, name)).count()
    };
    reader.pcs().filter(|(card, _)| counts(*card)).map(unspent).max().unwrap_or(0)
}

fn odds(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let problem =
        input.field(Field::SUBJECT).map(|typed| input.problem_called(typed)).transpose()?;
    reply.answer = odds::lines(input.actor_view, input.pack, problem, traits_left(input));
    Ok(())
}

pub const SPOTLIGHT: Verb = Verb::new("spotlight", spotlight)
    .about("Tells you alone who has been dead, or out of the story, the longest")
    .only(Who::Gm)
    .reads()
    .at_night();

fn spotlight(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let pcs = spotlight::lines(input.actor_view, input.hours());
    if pcs.is_empty() {
        reply.answer(words!["There are no PCs yet."]);
    }
    reply.answer.extend(pcs);
    Ok(())
}

pub const FATES: Verb = Verb::new("fates", fates)
    .about("Shows who lived on each night, and the best night so far")
    .lists()
    .at_night()
    .says(&[
        "@asking ? (anyone|anybody * * alive) ...",
        "who make it [and who not]",
        "$tellme (who / which [of] townspeople|townsfolk|people|villagers) alive|dead|die|live|survive|left [and|or [who] (alive|dead|die|live|survive / not)]",
        "$showme (survivors|casualties|fates! / dead|alive|living [and|or alive|living|dead] / body count)",
        "who be alive|dead [and] who be alive|dead",
        "how many [people] alive|dead|die|live|survive",
    ]);

pub const AHEAD: Verb = Verb::new("ahead", ahead)
    .about("Lists what is still to come tonight, and what has been prevented or set off")
    .lists()
    .at_night()
    .says(&[
        "$showme (schedule / upcoming [event] / events!) [for] [rest of] [night]",
        "what [else] [still] (come [up] / ahead|next|schedule|left / [go to / will] happen next|later|tonight) [for] [rest of night]",
    ]);

pub const WHY: Verb = Verb::new("why", why)
    .about("Follows the causes behind how a card stands, as far as you know them")
    .example("why Lise")
    .fields(&[Field::CARD])
    .lists()
    .at_night()
    .says(&[
        "(what time / when) {subject} die",
        "how come {subject} dead|die",
        "what (cause / lead to) {subject} [to] die|dead",
        "(chain of cause|event / reason) behind|for|of {subject} 's death",
        "why [be] {subject} [die|dead|kill|live|alive|survive|there]",
        "(what (cause / lead to) / explain / cause of) {subject} 's death|fate",
        "(how {subject} (die / get kill / end up dead) / (who|what kill / what happen to) {subject})",
    ]);

pub const WHERE: Verb = Verb::new("where", whereabouts)
    .about("Says where somebody or something is, or who is at a place")
    .example("where shotgun")
    .fields(&[Field::CARD, Field::key("is", "dead|alive", "Whether they are", Takes::Choice(&["dead", "alive"]))])
    .reads()
    .at_night()
    .says(&[
        "be {subject:person} hurt",
        "be {subject:person} {is}",
        "@town what {subject:person} have|hold|carry",
        "$tellme i|we have {subject:thing}",
        "{subject:thing} location|whereabouts",
        "(location|whereabouts of / who be with) {subject}",
        "$tellme where [be] {subject} [go|at / end up / get to / right now]",
        "$tellme who (have|hold|carry|get) [get] {subject:thing}",
        "$tellme (who|what|people|everyone|everybody [be] / [be] [there] anyone|anybody|someone) [else] $at {subject:place}",
        "be {subject} $at {anywhere}",
        "do {anybody} have {subject:thing}",
        "locate {subject}",
    ]);

/// Whether somebody is as `is=` asks. A death may be a secret, so nobody is said to live for certain.
fn yes_or_no(input: &Input, card: CardId) -> Ruling<Option<&'static str>> {
    let Some(typed) = input.field("is") else { return Ok(None) };
    let asks_if_dead = choose(typed, "a way to be", &[("dead", true), ("alive", false)])?;
    Ok(Some(match (asks_if_dead, input.actor_view.is_dead(card)) {
        (true, true) => "Yes. ",
        (false, true) => "No. ",
        (true, false) => "No, not as far as you know. ",
        (false, false) => "Yes, as far as you know. ",
    }))
}

fn whereabouts(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.actor_view;
    let card = input.subject_card()?;
    let occupants = map::occupants(reader).remove(&card.id);
    let here = occupants.map(|occupants| joined(occupants.into_iter(), " and "));
    let standing = standing::in_words(reader, card).join(", ");
    let answer = match (card.kind(), here) {
        (Kind::Place, None) => words!["Nobody is known to be at ", card.span(), "."],
        (Kind::Place, Some(here)) => words!["At ", card.span(), ": ", here, "."],
        (_, None) if standing.is_empty() => words!["Nobody has said where ", card.span(), " is."],
        (_, held) => {
            let has = if standing.is_empty() { "has " } else { "; has " };
            words![card.span(), ": ", &standing, held.map(|held| words![has, held]), "."]
        }
    };
    let answer = words![yes_or_no(input, card.id)?, answer];
    reply.intent = Some(plain(&answer));
    reply.answer(answer);
    Ok(())
}

fn fates(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    reply.answer = fates::lines(input.actor_view);
    if reply.answer.is_empty() {
        reply.answer(words!["Nobody to save yet. People and families are counted here."]);
    }

    Ok(())
}

fn ahead(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let rows = ahead::rows(input.actor_view, input.hours(), limits::SEARCH_RESULTS);
    let shown = panel::of("", "Ahead", vec![panel::section("", rows)]);
    let if_empty = "Nothing that you know of is still to come tonight.";
    show_panel(input, reply, panel::or_advice(shown, if_empty))
}

fn why(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    reply.answer = why::lines(input.actor_view, input.subject_card()?);
    Ok(())
}
