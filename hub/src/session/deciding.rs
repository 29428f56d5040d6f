//! Having a line decided for one sight of a table, with nothing changed.

use crate::limits;
use garou_play::language::parse::ParsedLine;
use garou_play::language::{HubOperation, Input, Notes, Rules, Viewpoint};
use garou_play::verbs::{self, Played};
use garou_rules::act::Target;
use garou_rules::dice::Dice;
use garou_rules::model::SeatId;
use garou_rules::queries::SeatQueries;
use garou_rules::table::{Reader, Sight, Table};
use garou_wording::words::{Call, Phrase, Ruling, behind_the_curtain, refusal};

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
        let for_each_card = meant.act.for_each(self.reader());
        for act in for_each_card.as_deref().unwrap_or(std::slice::from_ref(meant.act)) {
            self.with_input(Meant { act, is_only_tried: true, ..meant }, None, verbs::understands)?;
        }
        Ok(())
    }

    /// Runs the verb, once for each card of its subject, and makes one act of them.
    fn run(self, meant: Meant, dice: Option<&dyn Dice>) -> Played {
        let run_on = |table: &Table, act| {
            Decider { table, ..self }.with_input(Meant { act, ..meant }, dice, verbs::run)
        };
        let for_each_card = meant.act.for_each(self.reader()).unwrap_or_default();
        let Some((first, rest)) = for_each_card.split_first() else {
            return run_on(self.table, meant.act);
        };

        let mut played = run_on(self.table, first);
        if for_each_card.len() > limits::SUBJECTS {
            let refusal = refusal!("One line may be for at most {} cards.", limits::SUBJECTS);
            played.ruling = Err(refusal.remedy("Split it up."));
        }
        for act in rest {
            if played.ruling.is_err() {
                break;
            }
            let mut fork = self.table.fork(self.sight);
            fork.apply(played.draft.clone());
            played = played.followed_by(run_on(&fork, act));
        }
        played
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

/// An undo or a retraction needs the journal, so the rules alone cannot judge it.
pub fn takes_back(played: &Played) -> bool {
    matches!(played.reply.operation, Some(HubOperation::Undo(_) | HubOperation::Retract(_)))
}
