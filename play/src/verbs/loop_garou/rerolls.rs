//! After the die: spending traits, keeping the roll, and saying what it meant.

use crate::language::{
    CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb, choose_named,
};
use crate::verbs::loop_garou::actor::{actor, occasion_at};
use crate::verbs::loop_garou::aftermath::{accounts_of, task_outcome, tell_with_aftermath};
use garou_rules::act::RollId;
use garou_rules::loop_garou::rerolls::{
    KeepRoll, NoRoll, SpendTrait, TakeUsualOutcome, TellOutcome, TraitObjection, UsualObjection,
};
use garou_rules::model::{Attempt, Band, CardId, Kind, Named, Problem};
use garou_rules::names::fold;
use garou_rules::queries::{CardQueries, CardRef, NightQueries, ProblemQueries, SeatQueries};
use garou_rules::table::Reader;
use garou_wording::happening::rolls::{BandVerdict, Conclusion, Reroll, RollHappening};
use garou_wording::words::{
    AttemptResult, CardWords, Mention, Occasion, Phrase, ProblemMention, ProblemWords, Refusal,
    Ruling, refusal,
};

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
        "@open ? (reroll|spend|burn|invoke|trait|again|lend|borrow|use / re roll / take|have my) ? {subject:full} {text:all}",
        "i be $trait [so] [let me] $reroll",
        "$who use|spend|burn|invoke|lend $trait [to|and|for $reroll]",
        "$who $reroll [with|use|as|because] [i be] $trait",
        "[as|since|because] [i be] $trait [so] $who $reroll",
    ])
    .may_mean(&[
        "@open ? (reroll|spend|burn|invoke|trait|again|lend|borrow|use / re roll / take|have my) ? {subject} {text:all}",
        "@open @player ? {subject:full} {text:all}",
        "$who use|spend $trait [to] {text}"])
    .or_as_a_clause();

pub const KEEP: Verb = Verb::new("keep", keep)
    .about("Closes a roll to traits")
    .fields(&[FOR])
    .at_night()
    .says(&[
        "@open not spend anything [leave it]",
        "@open [nah|no] $who (keep|leave it|that / stay|stick with what i roll|get)",
        "that|this roll|result stand",
        "[that be fine|ok|good] $who (keep|accept / stick|stay|go with) [it|that|this|my] [roll|result|die|one] [as it be]",
        "[that be fine|ok|good] i [will] take (it|that / [that|this] roll|result)",
        "no reroll",
        "[let] it|that|roll|result stand",
    ])
    .or_as_a_clause();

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
        "@teller @rolled {text:line}",
        "@gm ? (call|rule|count|make|overrule|treat [it|that|this] [as|to] {band}) {text:all}",
    ])
    .or_as_a_clause();

/// Which rolls a verb can act on.
#[derive(Clone, Copy, PartialEq)]
enum Among {
    OpenRolls,
    AllRolls,
}

/// Whom `for=` names: a PC, or an NPC who stood in.
fn named_roller(input: &Input) -> Ruling<Option<CardId>> {
    let Some(typed) = input.field(FOR.name) else { return Ok(None) };
    let roller = input
        .card_called(typed, &[Kind::Pc])
        .or_else(|no_pc| input.card_called(typed, &[Kind::Npc]).map_err(|_| no_pc))?;
    Ok(Some(roller.id))
}

/// Of the rolls that the sender saw: that of the PC in `for=`, else of one of `own`, else the newest.
fn meant_roll(input: &Input, own: &[CardId], among: Among) -> Ruling<Option<RollId>> {
    let named = named_roller(input)?;
    let fits = |roll: &&RollId| {
        named.is_none_or(|pc| pc == roll.pc) && (roll.open || among == Among::AllRolls)
    };
    let mut rolls = input.target.rolls.iter().filter(fits);
    let own_roll = rolls.clone().find(|roll| own.contains(&roll.pc));
    Ok(own_roll.or(rolls.next()).copied())
}

/// [`meant_roll`], which asks whose it is where several are open.
fn roll_to_close(input: &Input, among: Among) -> Ruling<Option<RollId>> {
    let own: Vec<CardId> = match input.field("as") {
        Some(_) => vec![input.acting_pc()?.id],
        None if input.actor_view.gm() == Some(input.seat) => Vec::new(),
        None => input.actor_view.pcs_of(input.seat).map(|pc| pc.id).collect(),
    };
    let open_rolls = input.target.rolls.iter().filter(|roll| roll.open);
    let rollers: Vec<CardId> =
        open_rolls.map(|roll| roll.pc).filter(|pc| !input.audience_view().is_dead(*pc)).collect();

    let own_rollers = rollers.iter().filter(|pc| own.contains(pc)).count();
    if rollers.len() > 1 && own_rollers != 1 && input.field(FOR.name).is_none() {
        return Err(whose_roll(input, &rollers));
    }
    meant_roll(input, &own, among)
}

fn whose_roll(input: &Input, rollers: &[CardId]) -> Refusal {
    let offer = |pc: &CardId| {
        let called = input.actor_view.card_name(*pc);
        input.call_with(FOR.name, called).complete(format!("{called}'s roll"))
    };
    refusal!("Several rolls are open.")
        .remedy(Phrase::either("Say whose this is, with for=.", "Say whose this is."))
        .offering(rollers.iter().map(offer))
        .conclusive()
}

fn no_open_roll() -> Refusal {
    refusal!("No roll is open: one closes when it is kept or worded, and a lock is never reopened.")
        .remedy(Phrase::either(
            "\"face\" a problem with a bigger die to roll.",
            "Face a problem with a bigger die to roll.",
        ))
}

/// The trait that a line spends.
struct MeantTrait<'a> {
    holder: CardRef<'a>,
    name: &'a str,
    why: String,
}

fn meant_trait<'a>(input: &Input<'a>) -> Ruling<MeantTrait<'a>> {
    let reader = input.audience_view();
    let holders: Vec<CardRef> = match input.field("as") {
        Some(_) => vec![input.acting_pc()?],
        None => reader.pcs().map(|(card, _)| card).collect(),
    };

    // A trait such as "hobby: chess" has been cut at its own colon.
    let whole = [input.subject(), input.text()].join(": ");
    let mut traits = reader.pcs().flat_map(|(_, pc)| &pc.traits);
    let cut_trait = traits.find(|name| name.contains(':') && fold(&whole).starts_with(&fold(name)));
    let (typed, why) = match cut_trait {
        Some(name) => {
            let own_parts = name.split(':').count();
            let rest = whole.splitn(own_parts + 1, ':').nth(own_parts);
            (name.as_str(), rest.unwrap_or_default().trim())
        }
        None => (input.subject(), input.text()),
    };

    let (holder, name) = input.trait_called(typed, &holders)?;
    Ok(MeantTrait { holder, name, why: why.into() })
}

fn preview_the_reroll(reader: Reader, reply: &mut Reply, spent: &str, roll: RollId) {
    let Some(attempt) = reader.get::<Attempt>(roll.problem, roll.filed) else { return };
    let die = attempt.die;
    let problem = reader.problem_name(roll.problem);
    let was = attempt.band.name();

    reply.dice = die.to_string();
    reply.intent = Some(format!(
        "Spends \"{spent}\" to reroll the {die} on {problem}, now {was}. The new result stands."
    ));
    if attempt.band == Band::of(die.sides()) {
        // Shown before Enter, with no question: spending a trait must stay one key.
        let warning = format!("A {die} cannot do better than {was}, and the new result stands.");
        reply.warnings.push(warning.into());
    }
}

fn cannot_spend(why: TraitObjection, meant: &MeantTrait) -> Refusal {
    match why {
        TraitObjection::NoSuchTrait => refusal!("{} has no such trait.", meant.holder.name())
            .typed_remedy("\"status\" lists them."),
        TraitObjection::Spent => {
            refusal!("Each trait works once in an iteration, and \"{}\" is spent.", meant.name)
                .remedy("Use another, or keep the roll.")
        }
        TraitObjection::NoRoll => no_open_roll(),
    }
}

fn spend(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let meant = meant_trait(input)?;
    let holder = meant.holder;
    let roll = meant_roll(input, &[holder.id], Among::OpenRolls)?;
    if let Some(roll) = roll {
        preview_the_reroll(reader, reply, meant.name, roll);
    }

    let rolled = input.entered_die("rolled")?;
    let command = SpendTrait { holder: holder.id, name: meant.name.into(), roll, rolled };
    let attempt = rules.run_or(command, |why| cannot_spend(why, &meant))?;
    reply.awaits_a_bad_outcome = attempt.band < Band::Acceptable;

    let problem_id = roll.map(|roll| reader.same_problem(roll.problem));
    let problem = problem_id.and_then(|id| reader.get::<Problem>(id, ()));
    let borrower = roll.map(|roll| roll.pc).filter(|roller| *roller != holder.id);
    let occasion = occasion_at(input, attempt.pc, attempt.time);
    let place = problem.and_then(|problem| problem.at).or(occasion.place);
    reply.tell(RollHappening::TraitSpent(Box::new(Reroll {
        holder: actor(input, holder),
        trait_name: meant.name.into(),
        lent_to: borrower.map(|roller| Mention::of(reader, roller)),
        why: meant.why,
        problem: problem_id,
        occasion: Occasion { place, ..occasion },
        result: AttemptResult::of(&attempt),
        task_outcome: problem.and_then(|problem| task_outcome(input, problem, attempt.band)),
    })));
    Ok(())
}

fn keep(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let roll = roll_to_close(input, Among::OpenRolls)?;
    let (problem, band) = rules.run_or(KeepRoll { roll }, |NoRoll| no_open_roll())?;
    let problem = ProblemMention::of(input.actor_view, problem);
    reply.tell(RollHappening::Kept { pc: roll.map(|roll| roll.pc), problem, band });
    Ok(())
}

fn outcome(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    if input.flag("usual")? {
        return take_the_usual(input, rules, reply);
    }
    let band: Option<Band> =
        input.field("band").map(|typed| choose_named(typed, "a band")).transpose()?;
    let roll = roll_to_close(input, Among::AllRolls)?;
    let told = rules.run_or(TellOutcome { roll, text: input.text().into(), band }, |NoRoll| {
        refusal!("Nothing has been faced tonight, so there is no outcome to word.")
            .remedy(Phrase::either("\"face\" a problem first.", "Face a problem first."))
    })?;

    let verdict = match band.filter(|band| *band != told.was) {
        Some(to) if told.was_rolled => BandVerdict::RollOverruled { to },
        Some(to) => BandVerdict::LockOverruled { to },
        None if input.text().is_empty() => BandVerdict::Upheld,
        None => BandVerdict::Told,
    };
    let conclusion = Conclusion {
        pc: roll.map(|roll| roll.pc),
        problem: ProblemMention::of(input.actor_view, told.problem),
        band: told.was,
        verdict,
        words: input.text().into(),
        aftermath: accounts_of(input, &told.aftermath),
    };
    tell_with_aftermath(input, rules, reply, RollHappening::Concluded(conclusion), &told.aftermath);
    Ok(())
}

fn take_the_usual(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    if !input.text().is_empty() || input.field("band").is_some() {
        let cause = Phrase::either(
            "usual=yes takes the task's own words and band.",
            "The usual outcome takes the task's own words and band.",
        );
        return Err(Refusal::new(cause).remedy("Leave out one or the other."));
    }
    let roll = roll_to_close(input, Among::AllRolls)?;
    let taken = rules.run_or(TakeUsualOutcome { roll }, |why| match why {
        UsualObjection::NoRoll => no_open_roll(),
        UsualObjection::NoTask => refusal!("That roll has no task, or has had its outcome.")
            .remedy(Phrase::either(
                "Say what happens, as in \"outcome over the wall\".",
                "Say what happens.",
            )),
    })?;

    let happening = RollHappening::Concluded(Conclusion {
        pc: roll.map(|roll| roll.pc),
        problem: ProblemMention::of(input.audience_view(), taken.problem),
        band: taken.band,
        verdict: BandVerdict::AsUsual,
        words: taken.words,
        aftermath: accounts_of(input, &taken.casualties),
    });
    tell_with_aftermath(input, rules, reply, happening, &taken.casualties);
    Ok(())
}
