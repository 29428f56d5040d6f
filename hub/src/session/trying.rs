//! What a connection's lines would do, found with nothing changed.

use crate::session::ConnectionId;
use crate::session::deciding::{Decider, Meant, Restriction};
use crate::session::gate::Gate;
use crate::session::ledger::Enactment;
use crate::session::retract::Retraction;
use crate::session::viewer::Viewer;
use garou_play::language::HubOperation;
use garou_play::language::parse::{self, Caret, ParsedLine};
use garou_play::verbs::Played;
use garou_rules::dice::Dice;
use garou_rules::model::SeatId;
use garou_wording::words::{Manner, Phrase, Ruling, excerpt, refusal};

/// What an undo or a retraction would do.
pub struct TakingBack {
    pub enactment: Enactment,
    /// The words that a retraction would take away.
    pub quote: Option<String>,
}

impl<'a> Viewer<'a> {
    pub fn parse(
        &self,
        id: ConnectionId,
        line: &str,
        form: Option<&garou_protocol::Act>,
    ) -> Ruling<(ParsedLine, Option<Caret>)> {
        if self.connections.seat_of(id) == SeatId::NOBODY {
            let refusal = refusal!("A watcher cannot act.");
            return Err(refusal.remedy("Leave, and come back with a name to take a seat."));
        }
        match form {
            Some(form) => Ok((ParsedLine::from_form(form, self.viewpoint(id))?, None)),
            None => parse::line(line, self.viewpoint(id), self.reader(id)),
        }
    }

    pub fn restriction(&self, id: ConnectionId) -> Option<Restriction> {
        match self.viewed_by(id) {
            Some(viewed) => Some(Restriction::ViewingAs(viewed)),
            None => self.connections.is_curtained(id).then_some(Restriction::Curtained),
        }
    }

    fn decider(&self, id: ConnectionId) -> Decider<'a> {
        Decider {
            table: self.table,
            sight: self.sight(id),
            viewpoint: self.viewpoint(id),
            restriction: self.restriction(id),
            notes: None,
        }
    }

    /// Uploads are read when they are first asked for, so only an import asks.
    fn decider_for(&self, id: ConnectionId, act: &ParsedLine) -> Decider<'a> {
        let mut decider = self.decider(id);
        if act.verb.name == "import" {
            decider.notes = self.connections.all.get(&id).and_then(|sender| sender.uploads.notes());
        }
        decider
    }

    /// Whether the act's verb can read it.
    pub fn understands(&self, id: ConnectionId, meant: Meant) -> Ruling {
        self.decider_for(id, meant.act).understands(meant)
    }

    /// With no dice it is a preview.
    pub fn decide(&self, id: ConnectionId, meant: Meant, dice: Option<&dyn Dice>) -> Played {
        self.decider_for(id, meant.act).decide(meant, dice)
    }

    /// For the offers that answer a line of this connection's.
    pub fn gate(self, id: ConnectionId, pc: Option<&'a str>) -> Gate<'a> {
        self.gate_with(id, self.decider(id), pc)
    }

    /// For the offers on its screen, which may be another seat's.
    pub fn gate_on_screen(self, id: ConnectionId) -> Gate<'a> {
        let decider = Decider { viewpoint: self.viewpoint_on_screen(id), ..self.decider(id) };
        self.gate_with(id, decider, None)
    }

    fn gate_with(self, id: ConnectionId, decider: Decider<'a>, pc: Option<&'a str>) -> Gate<'a> {
        let journal = move |played: &Played| self.preview_taking_back(id, played).is_ok();
        Gate::new(decider, pc, Some(Box::new(journal)))
    }

    /// Nothing, unless the act is an undo or a retraction.
    pub fn preview_taking_back(
        &self,
        id: ConnectionId,
        played: &Played,
    ) -> Ruling<Option<TakingBack>> {
        match played.reply.operation {
            Some(HubOperation::Undo(whose)) => {
                let (_, enactment) = self.plan_undo(id, whose)?;
                Ok(Some(TakingBack { enactment, quote: None }))
            }
            Some(HubOperation::Retract(whose)) => {
                let Retraction { enactment, quote, .. } = self.plan_retraction(id, whose)?;
                Ok(Some(TakingBack { enactment, quote }))
            }
            _ => Ok(None),
        }
    }

    /// A curtained screen may be in sight of the room, so no guard may speak on it. What the guards
    /// would have said waits behind the screen.
    pub fn held_warnings(&self, id: ConnectionId, meant: Meant, said: &[Phrase]) -> Vec<String> {
        let sight = self.whole_sight(self.connections.seat_of(id));
        if !sight.screen || self.sight(id).screen {
            return Vec::new();
        }
        let uncurtained = Decider { sight, restriction: None, ..self.decider_for(id, meant.act) };
        let Played { reply, ruling, .. } = uncurtained.decide(meant, None);
        let unsaid = reply.warnings.into_iter().filter(|warning| !said.contains(warning));
        let refusal = ruling.err().map(|refusal| refusal.phrase());

        let line = excerpt(&meant.act.to_line(self.pack));
        let held = |warning: Phrase| {
            let warning = warning.worded(Manner::Typing);
            format!(
                "Behind the curtain you sent \"{line}\" to everybody. {warning} Retracting it takes it off every screen."
            )
        };
        unsaid.chain(refusal).map(held).collect()
    }
}
