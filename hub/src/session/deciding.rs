//! Having a line decided for one sight of a table, with nothing changed.

use crate::limits;
use garou_play::language::parse::{self, ParsedLine};
use garou_play::language::{Field, HubOperation, Input, Needs, Notes, Rules, Viewpoint};
use garou_play::verbs::{self, Played};
use garou_rules::act::Target;
use garou_rules::dice::Dice;
use garou_rules::model::SeatId;
use garou_rules::queries::SeatQueries;
use garou_rules::table::{Reader, Sight, Table};
use garou_wording::words::{Call, Phrase, Ruling, behind_the_curtain, refusal, refuse};

/// A line as its sender meant it.
#[derive(Clone, Copy)]
pub struct Meant<'a> {
    pub act: &'a ParsedLine,
    /// The PC that the client acts for when the act names none.
    pub pc: Option<&'a str>,
    pub target: &'a Target,
    /// All that is wanted is whether it would be refused.
    pub is_only_tried: bool,
}

/// What keeps a screen from doing all that its seat could.
#[derive(Clone, Copy, PartialEq)]
pub enum Restriction {
    Curtained,
    /// The GM is looking through this seat's eyes.
    ViewingAs(SeatId),
}

/// It works on the table or on a fork of it, and so on any thread.
#[derive(Clone, Copy)]
pub struct Decider<'a> {
    pub table: &'a Table,
    pub sight: Sight,
    pub viewpoint: Viewpoint<'a>,
    pub restriction: Option<Restriction>,
    /// What the client has sent to be imported.
    pub notes: Option<&'a Result<Notes, String>>,
}

impl<'a> Decider<'a> {
    pub fn reader(self) -> Reader<'a> {
        self.table.reader(self.sight)
    }

    fn with_input<T>(
        self,
        meant: Meant,
        dice: Option<&dyn Dice>,
        work: impl FnOnce(&Input, Rules) -> T,
    ) -> T {
        let mut input = Input::new(meant.act, self.viewpoint, self.reader(), meant.target);
        input.pc = meant.pc;
        input.is_preview = dice.is_none();
        input.is_only_tried = meant.is_only_tried;
        input.notes = self.notes;
        work(&input, Rules::new(self.table, self.sight, &input, dice))
    }

    /// Whether the act's verb can read it. The rules may still refuse it.
    pub fn understands(self, meant: Meant) -> Ruling {
        // A step may name a card that an earlier one makes, so only the rules can judge it.
        if !meant.act.then.is_empty() {
            return Ok(());
        }
        let for_each_card = meant.act.for_each(self.reader());
        for act in for_each_card.as_deref().unwrap_or(std::slice::from_ref(meant.act)) {
            self.with_input(Meant { act, is_only_tried: true, ..meant }, None, verbs::understands)?;
        }
        Ok(())
    }

    /// Runs each step after the one before, and makes one act of them.
    fn run(self, meant: Meant, dice: Option<&dyn Dice>) -> Played {
        let steps = if meant.act.then.is_empty() {
            meant.act.for_each(self.reader())
        } else {
            Some(meant.act.steps())
        };
        let Some(steps) = steps else { return self.with_input(meant, dice, verbs::run) };

        let mut fork = self.table.clone();
        let mut whole: Option<Played> = None;
        for (index, act) in steps.iter().enumerate() {
            let mut played = Decider { table: &fork, ..self }.run(Meant { act, ..meant }, dice);
            if played.ruling.is_ok() {
                played.ruling = may_be_a_step(&steps, index, &played);
            }
            if !meant.act.then.is_empty() {
                self.keep_the_other_steps(&steps, index, &mut played);
            }
            let is_over = played.ruling.is_err() || index + 1 == steps.len();
            if !is_over {
                fork.apply(played.draft.clone());
            }
            whole = Some(match whole {
                Some(earlier) => earlier.followed_by(played),
                None => played,
            });
            if is_over {
                break;
            }
        }
        whole.unwrap_or_else(|| self.with_input(meant, dice, verbs::run))
    }

    /// Whatever is offered in place of one step still comes with the rest.
    fn keep_the_other_steps(self, steps: &[ParsedLine], index: usize, played: &mut Played) {
        played.reply.alternatives.clear();
        let refusals = played.ruling.as_mut().err().into_iter().chain(&mut played.reply.question);
        for refusal in refusals {
            refusal.offers.retain_mut(|offer| {
                let Ok((other, _)) = parse::line(&offer.line, self.viewpoint, self.reader()) else {
                    return false;
                };
                if !offer.ready || other.verb.name != steps[index].verb.name {
                    return true;
                }
                let steps = [&steps[..index], &[other], &steps[index + 1..]].concat();
                let Some(whole) = ParsedLine::of_steps(steps) else { return false };
                let dice = std::mem::take(&mut offer.dice);
                *offer = garou_protocol::Offer {
                    dice,
                    ..whole.to_offer(self.viewpoint.pack, &offer.label)
                };
                true
            });
        }
    }

    /// Runs the verb, and then refuses what cannot be done from a borrowed or curtained screen.
    /// With no dice it is a preview.
    pub fn decide(self, meant: Meant, dice: Option<&dyn Dice>) -> Played {
        let mut played = self.run(meant, dice);
        let needs_privacy = takes_back(&played) || !self.sight.reads(played.layer);
        match self.restriction {
            Some(Restriction::ViewingAs(viewed)) if !played.only_answers(meant.act) => {
                let viewed = self.table.public().seat_name(viewed);
                let remedy = Phrase::either(
                    "Go back to your own view first: \"view\".",
                    "Go back to your own view first.",
                );
                let refusal = refusal!("You are seeing the table as {viewed} does.").remedy(remedy);
                played.ruling = Err(refusal.offering([Call::to("view").complete("go back")]));
            }
            Some(Restriction::Curtained) if played.ruling.is_ok() && needs_privacy => {
                played.ruling = Err(behind_the_curtain());
            }
            _ => {}
        }
        played
    }
}

/// Refuses a step that cannot share its act.
fn may_be_a_step(steps: &[ParsedLine], index: usize, played: &Played) -> Ruling {
    let verb = steps[index].verb;
    if steps.len() > limits::SUBJECTS {
        let refusal = refusal!("One line may be for at most {} cards or steps.", limits::SUBJECTS);
        return Err(refusal.remedy("Split it up."));
    }
    let is_for_the_table = verb.is_a_clause
        || verb.quotes
        || verb.is_narration()
        || verb.is_for_each
        || verb.asserts
        || verb.discloses
        || verb.is_secret_itself();
    if !is_for_the_table || verb.reads || played.reply.operation.is_some() {
        refuse!("{} needs a line of its own.", verb.name);
    }
    // Were a later step refused for how the die fell, the roll would be seen and not be made.
    let rolls_a_problem = verb.needs == Needs::Night && verb.field(Field::ROLLED.name).is_some();
    if rolls_a_problem
        && steps[index + 1..]
            .iter()
            .any(|later| !later.verb.is_narration() && later.verb.name != "say")
    {
        refuse!("What follows a roll depends on it, so it needs a line of its own.");
    }
    Ok(())
}

/// An undo or a retraction needs the journal, so the rules alone cannot judge it.
pub fn takes_back(played: &Played) -> bool {
    matches!(played.reply.operation, Some(HubOperation::Undo(_) | HubOperation::Retract(_)))
}
