//! After the die: spending traits, keeping the roll, and saying what it meant.

use crate::language::{
    CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb, choose_named,
};

use crate::verbs::loop_garou::facing::{suggest_outcome, tell_of_aftermath, thrown};
use crate::words::{
    BandWords, CardWords, ProblemWords, Refusal, Ruling, after_colon, aside, name, ready, refusal,
    words,
};
use garou_rules::act::RollId;
use garou_rules::loop_garou::rerolls::{
    KeepRoll, NoRoll, SpendTrait, TakeUsualOutcome, TellOutcome, TraitObjection, UsualObjection,
};
use garou_rules::model::{Attempt, Band, CardId, Kind, Named, Problem};
use garou_rules::names::fold;
use garou_rules::queries::{CardQueries, CardRef, NightQueries, ProblemQueries, SeatQueries};

const FOR: Field =
    Field::key("for", "PC", "Whose roll", Takes::PERSON).said("for|to|on {for} ['s roll]");

pub const TRAIT: Verb = Verb::new("trait", spend)
    .aliases(&["t"])
    .about("Spends a trait to reroll your open roll, or else the newest; once each in an iteration")
    .example("trait bees: smoke calms any beast")
    .fields(&[
        Field::subject("TRAIT", "Trait", Takes::UnspentTrait),
        Field::text("WHY", "How it helps").optional(),
        FOR,
        Field::AS,
        Field::ROLLED,
    ])
    .at_night()
    .synonyms(&["reroll", "use"])
    .says(&[
        "i be $trait [so] [let me] $reroll",
        "$who use|spend|burn|invoke|lend $trait [to|and|for $reroll]",
        "$who $reroll [with|use|as|because] [i be] $trait",
        "[as|since|because] [i be] $trait [so] $who $reroll",
    ])
    .may_mean(&["$who use|spend $trait [to] {text}"]);

pub const KEEP: Verb =
    Verb::new("keep", keep).about("Closes a roll to traits").fields(&[FOR]).at_night()
    .says(&[
        "[that be fine|ok|good] $who (keep|accept / stick|stay|go with) [it|that|this|my] [roll|result|die|one] [as it be]",
        "[that be fine|ok|good] i [will] take (it|that / [that|this] roll|result)",
        "no reroll",
        "[let] it|that|roll|result stand",
    ]);

pub const OUTCOME: Verb = Verb::new("outcome", outcome)
    .about("Says what a roll meant, and closes it; the GM may overrule its band")
    .example("outcome over the wall, but the lantern is lost")
    .fields(&[
        Field::text("TEXT", "What happens").unless_given(&["band", "usual"]),
        FOR,
        Field::key("band", "BAND", "Overrule to", Takes::Choice(Band::NAMES)),
        Field::key("usual", "yes", "As its task says", Takes::YES),
    ])
    .at_night()
    .says(&[
        "outcome|result of {anybody} 's roll be [that] {text}",
        "what that|it mean be [that] {text}",
        "([{for} 's / that|this] roll|result|it|that mean [that] / result|outcome [be] [that] / what happen be [that]) {text}",
    ])
    .may_mean(&[
        "{text:line}",
    ]);

/// Of the rolls that the sender saw: that of the PC in `for=`, else of one of `own`, else the newest.
fn meant_roll(input: &Input, own: &[CardId], must_be_open: bool) -> Ruling<Option<RollId>> {
    let pc = |typed| {
        input
            .card_called(typed, &[Kind::Pc])
            .or_else(|no_pc| input.card_called(typed, &[Kind::Npc]).map_err(|_| no_pc))
    };
    let named = input.field("for").map(pc).transpose()?.map(|card| card.id);
    let mut rolls = input
        .target
        .rolls
        .iter()
        .filter(|roll| named.is_none_or(|pc| pc == roll.pc) && (roll.open || !must_be_open));
    Ok(rolls.clone().find(|roll| own.contains(&roll.pc)).or(rolls.next()).copied())
}

fn roll_to_close(input: &Input, must_be_open: bool) -> Ruling<Option<RollId>> {
    let own: Vec<CardId> = match input.field("as") {
        Some(_) => vec![input.acting_pc()?.id],
        None if input.actor_view.gm() == Some(input.seat) => Vec::new(),
        None => input.actor_view.pcs_of(input.seat).map(|pc| pc.id).collect(),
    };
    let open =
        Vec::from_iter(input.target.rolls.iter().filter(|roll| roll.open).map(|roll| roll.pc));
    let living = Vec::from_iter(open.into_iter().filter(|pc| !input.audience_view().is_dead(*pc)));
    let is_unclear = living.len() > 1 && living.iter().filter(|pc| own.contains(pc)).count() != 1;
    if is_unclear && input.field("for").is_none() {
        let names = Vec::from_iter(living.iter().map(|pc| input.actor_view.card_name(*pc)));
        let offers = names
            .iter()
            .map(|called| ready(format!("{called}'s roll"), input.line_with("for", called)));
        return Err(refusal!("Several rolls are open. Say whose this is, with for=.")
            .offering(offers)
            .settled());
    }
    meant_roll(input, &own, must_be_open)
}

fn no_open_roll() -> Refusal {
    refusal!(
        "No roll is open: one closes when it is kept or worded, and a lock is never reopened. \"face\" a problem with a bigger die to roll."
    )
}

fn spend(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let holders: Vec<CardRef> = match input.field("as") {
        Some(_) => vec![input.acting_pc()?],
        None => reader.pcs().map(|(card, _)| card).collect(),
    };
    // A trait such as "hobby: chess" has been cut at its own colon.
    let whole = format!("{}: {}", input.subject(), input.text());
    let mut traits = reader.pcs().flat_map(|(_, pc)| &pc.traits).filter(|name| name.contains(':'));
    let with_a_colon = traits.find(|name| fold(&whole).starts_with(&fold(name)));
    let (holder, called) =
        input.trait_called(with_a_colon.map_or(input.subject(), String::as_str), &holders)?;
    let why = with_a_colon.map_or(input.text(), |name| {
        whole
            .splitn(name.matches(':').count() + 2, ':')
            .nth(name.matches(':').count() + 1)
            .unwrap_or_default()
            .trim()
    });
    let roll = meant_roll(input, &[holder.id], true)?;
    if let Some((roll, attempt)) =
        roll.and_then(|roll| Some((roll, reader.get::<Attempt>(roll.problem, roll.filed)?)))
    {
        let die = attempt.die;
        let problem = reader.problem_name(roll.problem);
        let was = attempt.band.name();
        reply.dice = die.to_string();
        if attempt.band == Band::of(die.sides()) {
            // Shown before Enter, with no question: spending a trait must stay one key.
            reply.warnings.push(
                format!("A {die} cannot do better than {was}, and the new result stands.").into(),
            );
        }
        reply.intent = Some(format!(
            "Spends \"{called}\" to reroll the {die} on {problem}, now {was}. The new result stands."
        ));
    }
    let command = SpendTrait {
        holder: holder.id,
        name: called.into(),
        roll,
        rolled: input.entered_die("rolled")?,
    };
    let attempt = rules.run_or(command, |why| match why {
        TraitObjection::NoSuchTrait => {
            refusal!("{} has no such trait. \"status\" lists them.", holder.name())
        }
        TraitObjection::Spent => refusal!("Each trait works once in an iteration, and \"{called}\" is spent. Use another, or keep the roll."),
        TraitObjection::NoRoll => no_open_roll(),
    })?;
    let action = match roll.filter(|roll| roll.pc != holder.id) {
        None => words!["spends ", name(called)],
        Some(roll) => words!["lends ", name(called), " to ", reader.card_span(roll.pc)],
    };
    reply.tell(words![input.unless_own(holder), action, after_colon(why), "  ", thrown(&attempt)]);
    if let Some(problem) =
        roll.and_then(|roll| reader.get::<Problem>(reader.same_problem(roll.problem), ()))
    {
        suggest_outcome(input, reply, problem, attempt.band);
    }
    Ok(())
}

fn keep(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let (problem, band) =
        rules.run_or(KeepRoll { roll: roll_to_close(input, true)? }, |NoRoll| no_open_roll())?;
    reply.tell(words!["keeps ", band.span(), " on ", name(input.actor_view.problem_name(problem))]);
    Ok(())
}

fn take_the_usual(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    if !input.text().is_empty() || input.field("band").is_some() {
        return Err(refusal!(
            "usual=yes takes the task's own words and band. Leave out one or the other."
        ));
    }
    let command = TakeUsualOutcome { roll: roll_to_close(input, false)? };
    let taken = rules.run_or(command, |why| match why {
        UsualObjection::NoRoll => no_open_roll(),
        UsualObjection::NoTask => refusal!(
            "That roll has no task, or has had its outcome. Say what happens, as in \"outcome over the wall\"."
        ),
    })?;
    let reader = input.audience_view();
    let problem = name(reader.problem_name(taken.problem));
    reply.tell(words![
        "tells how ",
        problem,
        " ends (",
        taken.band.span(),
        ")",
        after_colon(&taken.words)
    ]);
    tell_of_aftermath(input, rules, reply, &taken.casualties);
    Ok(())
}

fn outcome(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    if input.flag("usual")? {
        return take_the_usual(input, rules, reply);
    }
    let band =
        input.field("band").map(|typed| choose_named::<Band>(typed, "a band")).transpose()?;
    let command =
        TellOutcome { roll: roll_to_close(input, false)?, text: input.text().into(), band };
    let told = rules.run_or(command, |NoRoll| {
        refusal!("Nothing has been faced tonight, so there is no outcome to word. \"face\" a problem first.")
    })?;
    let problem = name(input.actor_view.problem_name(told.problem));
    let text = match band.filter(|band| *band != told.was) {
        Some(band) => {
            let reach = if told.was_rolled {
                " (the die stays on record)"
            } else {
                " (for this iteration only)"
            };
            words![
                "overrules ",
                problem,
                " from ",
                told.was.span(),
                " to ",
                band.span(),
                aside(reach)
            ]
        }
        None if input.text().is_empty() => {
            words!["rules that ", problem, " stands as ", told.was.span()]
        }
        None => words!["tells how ", problem, " ends (", told.was.span(), ")"],
    };
    reply.tell(words![text, after_colon(input.text())]);
    tell_of_aftermath(input, rules, reply, &told.aftermath);
    Ok(())
}
