//! A verb's one way to change anything: it hands a command to the rules.

use crate::language::{Input, Viewpoint};
use garou_rules::act::{Actor, Command};
use garou_rules::dice::Dice;
use garou_rules::model::Layer;
use garou_rules::referee::{Aftermath, decide};
use garou_rules::table::{Draft, Reader, Shelf, Sight, Table};
use garou_wording::words::{Refusal, Ruling};
use std::convert::Infallible;

pub struct Rules<'a> {
    table: &'a Table,
    sight: Sight,
    input: &'a Input<'a>,
    dice: Option<&'a dyn Dice>,
    layer: Layer,
    draft: Draft,
    pub aftermath: Aftermath,
    /// It only finds out whether a line gets as far as the rules.
    is_probing: bool,
}

impl<'a> Rules<'a> {
    /// A preview is given no dice.
    pub fn new(
        table: &'a Table,
        sight: Sight,
        input: &'a Input<'a>,
        dice: Option<&'a dyn Dice>,
    ) -> Self {
        Self {
            table,
            sight,
            input,
            dice,
            layer: input.layer(),
            draft: Draft::default(),
            aftermath: Aftermath::default(),
            is_probing: false,
        }
    }

    pub fn probing(self) -> Self {
        Self { is_probing: true, ..self }
    }

    pub fn is_probing(&self) -> bool {
        self.is_probing
    }

    /// Decides the verb's command. `word` puts its own objections into words.
    pub fn run_or<C: Command>(
        &mut self,
        command: C,
        word: impl FnOnce(C::Objection) -> Refusal,
    ) -> Ruling<C::Outcome> {
        if self.is_probing {
            return Err(Refusal::default().conclusive());
        }
        let input = self.input;
        let Viewpoint { seat, present, now, pack, .. } = input.viewpoint;
        let secretly = input.act.secret || (input.secretly && C::MAY_BE_SECRET);
        let actor =
            Actor { seat, sight: self.sight, secretly, target: Some(input.target), present, now };
        self.layer = command.layer(&actor, input.actor_view);
        let (decision, aftermath) = decide(self.table, pack, actor, self.dice, command).map_err(
            |refused| match refused {
                garou_rules::act::Refusal::Denied(denial) => input.denied(denial),
                garou_rules::act::Refusal::Own(objection) => word(objection),
            },
        )?;
        self.draft = decision.draft;
        self.aftermath = aftermath;
        Ok(decision.outcome)
    }

    pub fn run<C: Command<Objection = Infallible>>(&mut self, command: C) -> Ruling<C::Outcome> {
        self.run_or(command, |never| match never {})
    }

    /// The seat's own sight as it will be once the act has happened.
    pub fn afterwards(&self) -> Afterwards {
        let mut fork = self.table.fork(self.sight);
        let mut draft = self.draft.clone();
        draft.writes.retain(|write| self.sight.reads(write.layer));
        fork.apply(draft);
        Afterwards(fork, self.sight)
    }

    /// Whether the act may change how tonight runs. Starting another night does not count.
    pub fn bears_on_the_night(&self) -> bool {
        let shelves = || self.draft.writes.iter().map(|write| write.key.shelf);
        shelves().any(|shelf| shelf.shapes_the_night() && shelf != Shelf::Card)
            && !shelves().any(|shelf| matches!(shelf, Shelf::Night | Shelf::Clock))
    }

    pub fn layer(&self) -> Layer {
        self.layer
    }

    /// Where the act lands, and what it writes.
    pub fn finish(self) -> (Layer, Draft) {
        (self.layer, self.draft)
    }
}

pub struct Afterwards(Table, Sight);

impl Afterwards {
    pub fn view(&self) -> Reader<'_> {
        self.0.reader(self.1)
    }
}
