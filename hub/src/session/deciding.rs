//! Having a connection's line read and decided, with nothing changed.

use crate::limits;
use crate::session::ConnectionId;
use crate::session::ledger::Enactment;
use crate::session::viewer::Viewer;
use garou_play::language::parse::{Act, Caret};
use garou_play::language::{HubOperation, Input, Rules, parse};
use garou_play::verbs::{self, Played};
use garou_play::words::{
    Manner, Phrase, Ruling, behind_the_curtain, excerpt, ready, refusal, refuse,
};
use garou_rules::act::Target;
use garou_rules::dice::Dice;
use garou_rules::model::SeatId;
use garou_rules::queries::SeatQueries;
use garou_rules::table::{Sight, Table};

/// A line as its sender meant it.
#[derive(Clone, Copy)]
pub struct Meant<'a> {
    pub act: &'a Act,
    /// The PC that the client acts for when the act names none.
    pub pc: Option<&'a str>,
    pub target: &'a Target,
    /// All that is wanted is whether it would be refused.
    pub is_only_tried: bool,
}

impl Viewer<'_> {
    pub fn parse(
        &self,
        id: ConnectionId,
        line: &str,
        form: Option<&garou_protocol::Act>,
    ) -> Ruling<(Act, Option<Caret>)> {
        if self.connections.seat_of(id) == SeatId::NOBODY {
            refuse!("A watcher cannot act. Leave, and come back with a name to take a seat.");
        }
        match form {
            Some(form) => Ok((Act::from_form(form, self.viewpoint(id))?, None)),
            None => parse::line(line, self.viewpoint(id), self.reader(id)),
        }
    }

    fn with_input<T>(
        &self,
        id: ConnectionId,
        (table, sight): (&Table, Sight),
        meant: Meant,
        dice: Option<&dyn Dice>,
        work: impl FnOnce(&Input, Rules) -> T,
    ) -> T {
        let mut input =
            Input::new(meant.act, self.viewpoint(id), table.reader(sight), meant.target);
        input.pc = meant.pc;
        input.is_preview = dice.is_none();
        input.is_only_tried = meant.is_only_tried;
        input.notes = self
            .connections
            .all
            .get(&id)
            .filter(|_| meant.act.verb.name == "import")
            .and_then(|one| one.uploads.notes());
        work(&input, Rules::new(table, sight, &input, dice))
    }

    /// Whether the act's verb can read it.
    pub fn understands(&self, id: ConnectionId, meant: Meant) -> Ruling {
        let each = meant.act.for_each(self.reader(id));
        let mut acts = each.as_deref().unwrap_or(std::slice::from_ref(meant.act)).iter();
        acts.try_for_each(|act| {
            self.with_input(
                id,
                (self.table, self.sight(id)),
                Meant { act, is_only_tried: true, ..meant },
                None,
                verbs::understands,
            )
        })
    }

    fn run(&self, id: ConnectionId, sight: Sight, meant: Meant, dice: Option<&dyn Dice>) -> Played {
        let run = |table: &Table, act| {
            self.with_input(id, (table, sight), Meant { act, ..meant }, dice, verbs::run)
        };
        let each = meant.act.for_each(self.table.reader(sight)).unwrap_or_default();
        let Some((first, rest)) = each.split_first() else { return run(self.table, meant.act) };
        let mut played = run(self.table, first);
        if each.len() > limits::SUBJECTS {
            played.ruling = Err(refusal!(
                "One line may be for at most {} cards. Split it up.",
                limits::SUBJECTS
            ));
        }
        for act in rest {
            if played.ruling.is_ok() {
                let mut fork = self.table.fork(sight);
                fork.apply(played.draft.clone());
                played = played.followed_by(run(&fork, act));
            }
        }
        played
    }

    /// Runs the verb, and then refuses what cannot be done from a borrowed or curtained screen.
    /// With no dice it is a preview.
    pub fn decide(&self, id: ConnectionId, meant: Meant, dice: Option<&dyn Dice>) -> Played {
        let sight = self.sight(id);
        let mut played = self.run(id, sight, meant, dice);
        let takes_back = matches!(
            played.reply.operation,
            Some(HubOperation::Undo(_) | HubOperation::Retract(_))
        );
        if let Some(viewed) = self.viewed_by(id).filter(|_| !played.only_answers(meant.act)) {
            let viewed = self.table.public().seat_name(viewed);
            played.ruling = Err(refusal!("You are seeing the table as {viewed} does. Go back to your own view first: \"view\".")
                .offering([ready("go back", "view")]));
        } else if self.connections.is_curtained(id)
            && played.ruling.is_ok()
            && (takes_back || !sight.reads(played.layer))
        {
            played.ruling = Err(behind_the_curtain());
        }
        played
    }

    /// For an undo or a retraction, which the rules alone cannot judge: what it would do, and the
    /// words that a retraction would take away.
    pub fn preview_taking_back(
        &self,
        id: ConnectionId,
        played: &Played,
    ) -> Ruling<Option<(Enactment, Option<String>)>> {
        Ok(match played.reply.operation {
            Some(HubOperation::Undo(whose)) => Some((self.plan_undo(id, whose)?.1, None)),
            Some(HubOperation::Retract(whose)) => {
                let (_, undoing, quote) = self.plan_retraction(id, whose)?;
                Some((undoing, quote))
            }
            _ => None,
        })
    }

    /// A curtained screen may be in sight of the room, so no guard may speak on it. What the guards
    /// would have said waits behind the screen.
    pub fn held_warnings(&self, id: ConnectionId, meant: Meant, said: &[Phrase]) -> Vec<String> {
        let sight = self.whole_sight(self.connections.seat_of(id));
        if !sight.screen || self.sight(id).screen {
            return Vec::new();
        }
        let Played { reply: guarded, ruling, .. } = self.run(id, sight, meant, None);
        let warnings = guarded.warnings.into_iter().filter(|warning| !said.contains(warning));
        let warnings = warnings.chain(ruling.err().map(|refusal| refusal.phrase()));
        let line = excerpt(&meant.act.to_line(self.pack));
        let held = |warning: Phrase| {
            let warning = warning.worded(Manner::Typing);
            format!(
                "Behind the curtain you sent \"{line}\" to everybody. {warning} Retracting it takes it off every screen."
            )
        };
        warnings.map(held).collect()
    }
}
