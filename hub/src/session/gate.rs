//! The one check on offers, made as they leave the hub: a complete offer would be accepted if it
//! were sent at once. Each is tried with no dice, on its seat's own sight.

use crate::limits;
use crate::session::deciding::{Decider, Meant, Restriction, takes_back};
use garou_play::language::parse::{self, ParsedLine};
use garou_play::language::{Field, Takes};
use garou_play::verbs::Played;
use garou_play::view::targets;
use garou_protocol::{Offer, Panel, Status};
use garou_rules::act::Target;
use garou_rules::model::SeatId;
use garou_rules::names::Found;
use garou_rules::queries::CardQueries;
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Accepted,
    /// It lacks something that the user can give, such as which of their PCs acts.
    Unfinished,
    Refused,
}

/// Says whether the journal would let an undo or a retraction through.
pub type JournalCheck<'a> = Box<dyn Fn(&Played) -> bool + 'a>;

/// For the offers of one message.
pub struct Gate<'a> {
    decider: Decider<'a>,
    /// The PC that the client acts for when a line names none.
    pc: Option<&'a str>,
    /// A gate on a fork has none.
    journal: Option<JournalCheck<'a>>,
    in_play: Target,
    /// By line and target, since a status has the same offer in several places.
    verdicts: HashMap<(String, String), Verdict>,
    tries_left: usize,
}

impl<'a> Gate<'a> {
    pub fn new(
        decider: Decider<'a>,
        pc: Option<&'a str>,
        journal: Option<JournalCheck<'a>>,
    ) -> Self {
        let in_play = Target::in_play(decider.reader());
        Self {
            decider,
            pc,
            journal,
            in_play,
            verdicts: HashMap::new(),
            tries_left: limits::OFFERS_TRIED,
        }
    }

    /// Drops what the seat cannot do, and leaves to be finished what it cannot send as it is.
    pub fn check(&mut self, offers: &mut Vec<Offer>) {
        offers.retain_mut(|offer| {
            if !offer.ready {
                return self.is_open(offer);
            }
            let verdict = self.verdict_on(offer);
            offer.ready = verdict == Verdict::Accepted;
            verdict != Verdict::Refused
        });
    }

    pub fn check_status(&mut self, status: &mut Status) {
        self.check(&mut status.offers);
        let of_the_step = status.step.iter_mut().map(|step| &mut step.offers);
        let waiting = status.waiting.iter_mut().map(|pending| &mut pending.offers);
        let traits = status.pcs.iter_mut().flat_map(|pc| &mut pc.traits);
        for offers in of_the_step.chain(waiting).chain(traits.map(|held| &mut held.offers)) {
            self.check(offers);
        }
    }

    pub fn check_panel(&mut self, panel: &mut Panel) {
        self.check(&mut panel.offers);
        let rows = panel.grid.iter_mut().flat_map(|grid| &mut grid.rows);
        for mark in rows.flat_map(|row| &mut row.marks) {
            self.check(&mut mark.offers);
        }
        let lanes = panel.chart.iter_mut().flat_map(|chart| &mut chart.lanes);
        for step in lanes.flat_map(|lane| &mut lane.steps) {
            self.check(&mut step.offers);
        }
        for row in panel.sections.iter_mut().flat_map(|section| &mut section.rows) {
            self.check(&mut row.offers);
        }
    }

    fn is_open(&self, offer: &Offer) -> bool {
        let viewpoint = self.decider.viewpoint;
        let verb = viewpoint.catalogue.verb(&offer.verb, viewpoint.pack);
        verb.is_some_and(|verb| {
            verb.is_open_to(viewpoint.pack, self.decider.reader(), viewpoint.seat)
        })
    }

    fn verdict_on(&mut self, offer: &Offer) -> Verdict {
        let key = (offer.line.clone(), offer.target.clone());
        if let Some(verdict) = self.verdicts.get(&key) {
            return *verdict;
        }
        let verdict = self.judge(offer);
        self.verdicts.insert(key, verdict);
        verdict
    }

    /// It reads the offer's line, since that is what a client sends back.
    fn judge(&mut self, offer: &Offer) -> Verdict {
        let viewpoint = self.decider.viewpoint;
        if viewpoint.seat == SeatId::NOBODY || !self.is_open(offer) {
            return Verdict::Refused;
        }
        let Ok((act, _)) = parse::line(&offer.line, viewpoint, self.decider.reader()) else {
            return Verdict::Unfinished;
        };
        if let Some(verdict) = self.judge_a_look(&act) {
            return verdict;
        }
        let Some(tries_left) = self.tries_left.checked_sub(1) else { return Verdict::Unfinished };
        self.tries_left = tries_left;

        let aim = targets::decode(&offer.target);
        let target = aim.as_ref().map_or(&self.in_play, |aim| &aim.target);
        self.try_out(Meant { act: &act, pc: self.pc, target, is_only_tried: true })
    }

    /// A verb that only looks is not run, since its answer may take long to draw.
    fn judge_a_look(&self, act: &ParsedLine) -> Option<Verdict> {
        if !act.verb.reads || act.missing_field().is_some() {
            return None;
        }
        let takes = act.verb.field(Field::SUBJECT).map(|field| field.takes);
        if let Some(Takes::Card(kinds)) = takes
            && let Some(name) = act.fields.get(Field::SUBJECT)
        {
            let is_found =
                matches!(self.decider.reader().find_card(name, kinds, false), Found::One(_));
            return (is_found && act.fields.len() == 1).then_some(Verdict::Accepted);
        }
        act.verb.lists.then_some(Verdict::Accepted)
    }

    fn try_out(&self, meant: Meant) -> Verdict {
        let played = self.decider.decide(meant, None);
        if played.ruling.is_err() {
            // A borrowed view shows the other seat's offers, though none can be taken from it.
            let is_borrowed = matches!(self.decider.restriction, Some(Restriction::ViewingAs(_)));
            let is_unfinished = is_borrowed || self.decider.understands(meant).is_err();
            return if is_unfinished { Verdict::Unfinished } else { Verdict::Refused };
        }
        match &self.journal {
            _ if !takes_back(&played) => Verdict::Accepted,
            Some(allows) if allows(&played) => Verdict::Accepted,
            Some(_) => Verdict::Refused,
            None => Verdict::Unfinished,
        }
    }
}
