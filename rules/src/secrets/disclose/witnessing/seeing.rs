//! What PCs see and hear of the events of one minute.

use super::{Perceived, Witnessing};
use crate::act::Denial;
use crate::limits;
use crate::model::{
    CardId, CardLine, Causes, Condition, EventId, Occurrence, Possibility, Sighting, Spot, Watch,
    add_new,
};
use crate::queries::{HardNightQueries, NightQueries, RoadQueries};
use crate::secrets::disclose::truth::Truth;
use crate::table::ForGood;

impl Witnessing<'_, '_> {
    /// As the clock leaves this minute: what happens in it is seen there, and heard next door.
    pub fn see_and_hear(&mut self) -> Result<(), Denial> {
        let watch = self.act.actor_view.watch();
        for (event, at) in self.due() {
            let known = self.known_as(event);
            let has_been_met = watch.perils.iter().any(|peril| Some(peril.event) == known);
            if Truth::sealed_line(event.id).is_none() || has_been_met {
                continue;
            }

            let pcs = self.onlookers(event, at);
            if pcs.is_empty() {
                if event.has_victims() {
                    self.hear_screams_from(at)?;
                }
            } else if let Some(event) = self.show(event, at)? {
                self.perceived.push(Perceived::Sees { pcs, event });
            }
        }
        Ok(())
    }

    /// The PCs where an event happens. A harmless move is also seen from where it sets out.
    fn onlookers(&self, event: &Occurrence, at: CardId) -> Vec<CardId> {
        let mut pcs = Vec::new();
        if !event.has_victims() {
            for mover in &event.causes.moves {
                if let Some(Spot::At(from)) = self.truth.course().outermost(*mover, event.tick) {
                    add_new(&mut pcs, self.pcs_at(from));
                }
            }
        }
        add_new(&mut pcs, self.pcs_at(at));
        pcs
    }

    /// Any PCs within earshot hear an attack, and the place's card notes it once.
    fn hear_screams_from(&mut self, from: CardId) -> Result<(), Denial> {
        let reader = self.act.actor_view;
        let ways = reader.ways();
        let near = ways.neighbours(from).filter(|(_, minutes)| *minutes <= limits::EARSHOT_MINUTES);
        let pcs = Vec::from_iter(near.flat_map(|(place, _)| self.pcs_at(place)));
        if pcs.is_empty() {
            return Ok(());
        }

        let fact = format!("Screams were heard from here at {}", self.now);
        if reader.table.under::<CardLine>(from).all(|(_, line)| line.text != fact) {
            self.opening.bring_words(self.act, from, &fact, "")?;
        }
        self.perceived.push(Perceived::Hears { pcs, from });
        self.act
            .amend::<Watch>(reader.iteration(), (), |watch| watch.screams.push((self.now, from)));
        Ok(())
    }

    /// Gives the table an event of this minute as it is seen tonight: its words, its victims, and the
    /// problems that it turns on. Its other causes stay sealed, so in public it happens only when
    /// it is seen.
    pub(super) fn show(
        &mut self,
        event: &Occurrence,
        at: CardId,
    ) -> Result<Option<EventId>, Denial> {
        let Some(number) = Truth::sealed_line(event.id) else { return Ok(Some(event.id)) };
        let reader = self.act.actor_view;
        let seal = self.opening.seal;
        let card = self.opening.sealed_id(event.id.card);
        let Some(sealed) = seal.get::<Possibility>(card, number) else { return Ok(None) };
        let Some(line) = seal.get::<CardLine>(card, number) else { return Ok(None) };

        let known = self.known_as(event);
        let before = known.and_then(|id| reader.event(id));
        let last_seen = before.and_then(|before| before.seen.as_ref());
        if last_seen.is_some_and(|seen| seen.iteration == reader.iteration()) {
            return Ok(known);
        }
        let shown = if known.is_some() {
            known
        } else {
            self.opening.bring_words(self.act, card, &line.text, "")?
        };
        let Some(shown) = shown else { return Ok(None) };

        let mut causes = self.visible_causes(event);
        self.opening.bring_what_is_named(self.act, &mut causes)?;
        let affected_tonight = Vec::from_iter(causes.affected());
        if let Some(before) = before {
            causes.merge(&before.causes);
        }
        let seen = self.sighting(&causes, &affected_tonight, at);

        let place = self.opening.bring(self.act, at)?;
        let order = match before {
            Some(before) => before.order,
            None => self.act.next_number::<Possibility>(()),
        };
        let twin = Possibility {
            at: Some(place),
            order,
            causes: causes.into(),
            is_veiled: true,
            seen: Some(seen.into()),
            shown_as: None,
            ..sealed.clone()
        };
        self.act.put(shown.card, shown.number, twin);
        let marked = Possibility { shown_as: Some(shown.number), ..sealed.clone() };
        self.act.draft.put(seal.layer, card, number, marked);
        self.act.draft.for_good = Some(ForGood::SealSeen);
        Ok(Some(shown))
    }

    /// What an onlooker learns of an event's causes: its doer, its problems, and whom it affects.
    fn visible_causes(&self, event: &Occurrence) -> Causes {
        let on_problems = |conditions: &[Condition]| {
            conditions.iter().filter(|condition| condition.problem().is_some()).cloned().collect()
        };
        let is_living = |card: &CardId| self.truth.course().death(*card, event.tick).is_none();
        Causes {
            names: Vec::new(),
            by: event.causes.by,
            only_if: on_problems(&event.causes.only_if),
            unless: on_problems(&event.causes.unless),
            kills: event.killed.clone(),
            hurts: event.hurt.clone(),
            moves: event.causes.moves.iter().copied().filter(is_living).collect(),
        }
    }

    /// Who is there though the table had them elsewhere, and who is gone since an earlier sighting.
    fn sighting(&self, causes: &Causes, affected_tonight: &[CardId], at: CardId) -> Sighting {
        let reader = self.act.actor_view;
        let is_unexpected = |card: &CardId| {
            let seems_away = reader
                .course()
                .outermost(*card, self.tick)
                .is_some_and(|spot| spot != Spot::At(at));
            seems_away && !causes.moves.contains(card)
        };
        Sighting {
            iteration: reader.iteration(),
            there: affected_tonight.iter().copied().filter(is_unexpected).collect(),
            gone: causes.affected().filter(|card| !affected_tonight.contains(card)).collect(),
        }
    }
}
