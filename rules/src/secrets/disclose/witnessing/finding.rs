//! What is found afterwards: bodies, people out of place, clues, and at dawn the rest of the dead.

use super::{Perceived, Witnessing};
use crate::act::{Denial, hours};
use crate::model::{
    Beat, CardId, CardLine, Clue, Death, Happened, Iteration, Kind, Possibility, Search, Source,
    Spot, Time, Watch,
};
use crate::queries::{CardQueries, NightQueries};
use crate::secrets::disclose::clues::is_suspect;
use crate::table::ForGood;

impl Witnessing<'_, '_> {
    /// Each PC sees who is, and is not, where they stand.
    pub fn look_around(&mut self) -> Result<(), Denial> {
        let reader = self.act.actor_view;
        let course = self.truth.course();
        let dead = self.unknown_dead();
        for card in reader.cards().filter(|card| card.is_among(Kind::ENEMIES)).map(|card| card.id) {
            let truly = course.outermost(card, self.tick);
            let seemingly = reader.course().outermost(card, self.tick);
            if dead.contains(&card)
                && let Some(pc) = self.finder_at(truly)
            {
                let since = course.deaths[&card].time;
                let at = truly.map(Spot::card);
                self.record(since, card, at, Happened::Moved);
                self.record(since, card, at, found_dead());
                self.perceived.push(Perceived::FindsDead { pc, dead: card, since });
            } else if truly != seemingly
                && let Some(Spot::At(at)) = truly
                && reader.card(at).is_some()
                && let Some(pc) = self.finder_at(truly).or(self.finder_at(seemingly))
            {
                self.record(self.now, card, Some(at), Happened::Moved);
                self.perceived.push(Perceived::FindsMoved { pc, card, at });
            }
        }
        Ok(())
    }

    /// The first PC who stands there.
    fn finder_at(&self, spot: Option<Spot>) -> Option<CardId> {
        self.pcs_at(spot?.reached()?).first().copied()
    }

    /// Ends a search, with whatever it turns up.
    pub fn finish(&mut self, search: Search) -> Result<(), Denial> {
        let Search { pc, card, ends } = search;
        let tonight = self.act.actor_view.iteration();
        let text = self.turn_up_a_clue(card, ends)?;
        self.act.amend::<Watch>(tonight, (), |watch| {
            watch.searches.retain(|other| other.pc != pc || other.card != card);
            watch.searched.push(search);
            if text.is_some() { watch.yielded.push(card) } else { watch.dry.push(card) }
        });
        self.perceived.push(Perceived::Searched { pc, card, text });
        Ok(())
    }

    /// A suspect gives up only typed clues, since their other secrets may be confessions.
    fn turn_up_a_clue(&mut self, card: CardId, time: Time) -> Result<Option<String>, Denial> {
        let reader = self.act.actor_view;
        let hours = hours(self.act)?;
        if reader.is_dead(card) && reader.card(card).is_some_and(|card| card.kind() != Kind::Wolf) {
            return Ok(None);
        }

        let is_there = |clue: &Clue| clue.from.is_none_or(|from| hours.minutes(time, from) == 0);
        if let Some((number, clue)) = self.opening.clues_on(card).find(|(_, clue)| is_there(clue)) {
            self.opening.bring_clue(self.act, number, clue)?;
            return Ok(Some(clue.text.clone()));
        }
        if is_suspect(reader, card) {
            return Ok(None);
        }

        let seal = self.opening.seal;
        let sealed = self.opening.sealed_id(card);
        let is_a_fact = |number: u32| {
            seal.get::<Possibility>(sealed, number)
                .is_none_or(|event| event.since == Iteration::PROLOGUE)
        };
        let Some((number, line)) =
            seal.under::<CardLine>(sealed).find(|(number, _)| is_a_fact(*number))
        else {
            return Ok(None);
        };
        self.opening.bring_line(self.act, sealed, number, "investigating")?;
        Ok(Some(line.text.clone()))
    }

    pub fn name_the_dead(&mut self) -> Result<(), Denial> {
        let dead = self.unknown_dead();
        for card in &dead {
            self.record(self.now, *card, None, found_dead());
        }
        self.perceived.push(Perceived::DeadAtDawn(dead));
        Ok(())
    }

    /// The townsfolk who are dead by now, though the table does not know it.
    fn unknown_dead(&self) -> Vec<CardId> {
        let reader = self.act.actor_view;
        let dead = self.truth.course().deaths.iter().filter(|(card, demise)| {
            demise.tick < self.tick
                && matches!(demise.source, Source::Event(_))
                && reader.course().death(**card, self.tick).is_none()
        });
        dead.map(|(card, _)| *card).filter(|card| reader.card(*card).is_some()).collect()
    }

    /// A beat that tells the table what has been found, and is no part of the true night.
    fn record(&mut self, time: Time, who: CardId, at: Option<CardId>, what: Happened) {
        let tonight = self.act.actor_view.iteration();
        if let Happened::Died(how) = &what {
            let death = Death { how: how.clone(), by: None, at, time, along_with: None };
            self.act.put(who, tonight, death);
        }
        let number = self.act.next_number::<Beat>(tonight);
        self.act.put(tonight, number, Beat::new(time, who, at, what));
        self.act.amend::<Watch>(tonight, (), |watch| watch.findings.push(number));
        self.act.draft.for_good = Some(ForGood::SealSeen);
    }
}

fn found_dead() -> Happened {
    Happened::Died("found dead".into())
}
