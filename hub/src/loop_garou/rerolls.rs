//! After the die: spending traits, keeping the roll, and saying what it meant.

use super::{Attempt, Band, Iteration, Problem, ProblemId};
use crate::cards::CardRef;
use crate::dice::entered_mark;
use crate::table::names::fold;
use crate::table::{CardId, Layer, Reader};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, choose, refuse};
use crate::words::{after_colon, aside, name, words};
use serde::{Deserialize, Serialize};

/// What a PC faced last.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LastFaced {
    pub problem: ProblemId,
    /// Where its attempt is filed: `night`, or the prologue.
    pub filed: Iteration,
    pub night: Iteration,
    pub order: u32,
    /// Traits can still reroll it.
    pub open: bool,
    /// It met the lock with a smaller die, so a ruling on it leaves the lock alone.
    pub less_prepared: bool,
}

/// The traits that a PC has used in an iteration.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spent {
    pub traits: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn is_spent(self, pc: CardId, trait_name: &str) -> bool {
        self.table
            .get::<Spent>(self.iteration(), pc)
            .is_some_and(|spent| spent.traits.iter().any(|name| fold(name) == fold(trait_name)))
    }

    /// What each PC faced last tonight, newest first.
    pub fn last_faced(self) -> Vec<(CardId, &'a LastFaced)> {
        let tonight = self
            .table
            .all::<LastFaced>()
            .filter(|(pc, (), last)| last.night == self.iteration() && self.card(*pc).is_some());
        let mut all: Vec<_> = tonight.map(|(pc, (), last)| (pc, last)).collect();
        all.sort_by_key(|(_, last)| std::cmp::Reverse((last.filed, last.order)));
        all
    }
}

const FOR: Field = Field::key("for", "PC", "Whose roll", Takes::PC);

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
    .at_night();

pub const KEEP: Verb =
    Verb::new("keep", keep).about("Closes a roll to traits").fields(&[FOR]).at_night();

pub const OUTCOME: Verb = Verb::new("outcome", outcome)
    .about("Says what a roll meant, and closes it; the GM may overrule its band")
    .example("outcome over the wall, but the lantern is lost")
    .fields(&[
        Field::text("TEXT", "What happens"),
        FOR,
        Field::key("band", "BAND", "Overrule to", Takes::Choice(Band::NAMES)),
    ])
    .at_night();

impl<'a> Turn<'a> {
    pub fn rely_on_spent_traits(&mut self, pc: CardId) {
        self.rely_on::<Spent>(Layer::Table, self.mine.iteration(), pc);
    }

    /// The roll of the PC in `for=`, else of one of `own`, else the newest.
    fn meant_roll(
        &mut self,
        own: &[CardId],
        must_be_open: bool,
    ) -> Ruling<(CardId, &'a LastFaced, Attempt)> {
        self.tonight()?;
        let (see, named) = (self.see(), self.card_in("for")?);
        let mut rolls = see.last_faced();
        rolls.retain(|(pc, last)| {
            named.is_none_or(|named| named.id == *pc) && (last.open || !must_be_open)
        });
        let meant = rolls.iter().find(|(pc, _)| own.contains(pc)).or(rolls.first());
        match meant.and_then(|(pc, last)| {
            Some((*pc, *last, see.table.get::<Attempt>(last.problem, last.filed)?.clone()))
        }) {
            Some(roll) => Ok(roll),
            None if must_be_open => {
                refuse!(
                    "No roll is open: one closes when it is kept or worded, and a lock is never reopened. \"face\" a problem with a bigger die to roll."
                )
            }
            None => refuse!(
                "Nothing has been faced tonight, so there is no outcome to word. \"face\" a problem first."
            ),
        }
    }

    /// The roll that `keep` or `outcome` closes, which must be one that this seat may speak for.
    fn roll_to_close(&mut self, must_be_open: bool) -> Ruling<(CardId, &'a LastFaced, Attempt)> {
        let own: Vec<CardId> = match self.field("as") {
            Some(_) => vec![self.acting_pc()?.id],
            None if self.mine.gm() == Some(self.seat) => Vec::new(),
            None => self.mine.pcs_of(self.seat).map(|pc| pc.id).collect(),
        };
        let (pc, last, attempt) = self.meant_roll(&own, must_be_open)?;
        self.mine.card(pc).map_or(Ok(()), |pc| self.require_playable(pc))?;
        // Whoever rolled it, wording it closes it.
        for (facer, other) in self.mine.last_faced() {
            if (other.problem, other.filed) == (last.problem, last.filed) {
                self.put(facer, (), LastFaced { open: false, ..other.clone() });
            }
        }
        Ok((pc, last, attempt))
    }
}

fn spend(turn: &mut Turn) -> Ruling {
    let (see, tonight) = (turn.see(), turn.tonight()?);
    let holders: Vec<CardRef> = match turn.field("as") {
        Some(_) => vec![turn.acting_pc()?],
        None => see.pcs().map(|(card, _)| card).collect(),
    };
    let (holder, called) = turn.trait_called(turn.subject(), &holders)?;
    turn.require_playable(holder)?;
    turn.require_alive(holder, "lend no traits")?;
    if see.is_spent(holder.id, called) {
        refuse!(
            "Each trait works once in an iteration, and \"{called}\" is spent. Use another, or keep the roll."
        );
    }
    let (facer, last, mut attempt) = turn.meant_roll(&[holder.id], true)?;
    see.card(facer).map_or(Ok(()), |facer| turn.require_alive(facer, "get no rerolls"))?;
    let (die, problem) = (attempt.die, see.problem_name(last.problem));
    let was = attempt.band.name();
    if attempt.band == Band::of(die.sides()) {
        // Shown before Enter, with no question: spending a trait must stay one key.
        turn.draft
            .warnings
            .push(format!("A {die} cannot do better than {was}, and the new result stands."));
    }
    let throw = turn.throw(die.sides(), || format!("Spends \"{called}\" to reroll the {die} on {problem}, now {was}. The new result stands."))?;

    attempt.throws.push(throw);
    attempt.band = Band::of(throw.value);
    attempt.traits.push(called.to_owned());
    if holder.id != facer && !attempt.helpers.contains(&holder.id) {
        attempt.helpers.push(holder.id);
    }
    turn.rely_on::<crate::cards::Pc>(Layer::Table, holder.id, ());
    turn.put(facer, (), LastFaced { less_prepared: false, ..last.clone() });
    turn.rely_on::<LastFaced>(Layer::Table, facer, ());
    turn.amend::<Spent>(tonight, holder.id, |spent| spent.traits.push(called.to_owned()));
    let deed = match holder.id == facer {
        true => words!["spends ", name(called)],
        false => words!["lends ", name(called), " to ", see.card_span(facer)],
    };
    turn.tell(words![
        turn.unless_own(holder),
        deed,
        after_colon(turn.text()),
        "  ",
        attempt.result(),
        entered_mark(throw.entered)
    ]);
    if let Some(problem) = see.get::<Problem>(see.same_problem(last.problem), ()) {
        turn.suggest_outcome(problem, attempt.band);
    }
    turn.put(last.problem, last.filed, attempt);
    Ok(())
}

fn keep(turn: &mut Turn) -> Ruling {
    let (_, last, attempt) = turn.roll_to_close(true)?;
    turn.rely_on::<Attempt>(Layer::Table, last.problem, last.filed);
    turn.tell(words![
        "keeps ",
        attempt.band.span(),
        " on ",
        name(turn.mine.problem_name(last.problem))
    ]);
    Ok(())
}

fn outcome(turn: &mut Turn) -> Ruling {
    let band = turn
        .field("band")
        .map(|typed| choose(typed, "a band", &Band::ALL.map(|band| (band.name(), band))))
        .transpose()?;
    if band.is_some() {
        turn.require_gm("overrule a band")?;
    }
    let (pc, last, mut filed) = turn.roll_to_close(false)?;
    let is_worded = filed.repeats.last().is_some_and(|repeat| repeat.order == last.order);
    if last.less_prepared && filed.was_rolled() && !is_worded {
        filed.repeats.push(Attempt {
            pc,
            band: filed.band,
            order: last.order,
            ..Attempt::default()
        });
    }
    let attempt = match filed.repeats.last_mut() {
        Some(repeat) if last.less_prepared => repeat,
        _ => &mut filed,
    };
    let problem = name(turn.mine.problem_name(last.problem));
    let text = match band.filter(|band| *band != attempt.band) {
        Some(band) => {
            let reach = if attempt.was_rolled() {
                " (the die stays on record)"
            } else {
                " (for this iteration only)"
            };
            let text = words![
                "overrules ",
                problem,
                " from ",
                attempt.band.span(),
                " to ",
                band.span(),
                aside(reach)
            ];
            (attempt.band, attempt.overruled) = (band, true);
            text
        }
        None => words!["tells how ", problem, " ends (", attempt.band.span(), ")"],
    };
    turn.tell(words![text, after_colon(turn.text())]);
    attempt.outcome = turn.text().to_owned();
    turn.put(last.problem, last.filed, filed);
    Ok(())
}
