//! What a hard night lets out: what PCs see, hear and find, and the names of the dead at dawn.
//! Whatever no PC is there for writes nothing.

use super::clues::is_suspect;
use super::opening::{CameOut, Opening};
use super::truth::Truth;
use super::under_the_seal;
use crate::act::{ActContext, Denial, hours};
use crate::limits;
use crate::model::{
    Beat, CardId, CardLine, Causes, Clue, Condition, Death, EventId, EventOutcome, Happened,
    Iteration, Kind, Layer, Occurrence, Peril, Possibility, Problem, ProblemId, Search, Sighting,
    Source, Spot, Tick, Time, Watch, add_new,
};
use crate::names::{fold, free_name};
use crate::queries::{CardQueries, HardNightQueries, NightQueries, RoadQueries};
use crate::table::ForGood;

/// Something that the whole table learns.
#[derive(Debug)]
pub enum Perceived {
    Sees {
        pcs: Vec<CardId>,
        event: EventId,
    },
    Meets {
        pcs: Vec<CardId>,
        peril: Peril,
    },
    Hears {
        pcs: Vec<CardId>,
        from: CardId,
    },
    FindsDead {
        pc: CardId,
        dead: CardId,
        since: Time,
    },
    /// Somebody is at this place, and not where the table had them.
    FindsMoved {
        pc: CardId,
        card: CardId,
        at: CardId,
    },
    Searched {
        pc: CardId,
        card: CardId,
        text: Option<String>,
    },
    /// A clue that is seen in meeting an attack.
    Notices(String),
    CameOut(Vec<CameOut>),
    DeadAtDawn(Vec<CardId>),
}

/// One look at the true night, while the table's clock shows `now`.
pub(crate) struct Witnessing<'a, 'b> {
    act: &'b mut ActContext<'a>,
    truth: &'b Truth,
    opening: Opening<'a>,
    now: Time,
    tick: Tick,
    perceived: Vec<Perceived>,
}

impl<'a, 'b> Witnessing<'a, 'b> {
    pub fn look(
        act: &'b mut ActContext<'a>,
        truth: &'b Truth,
        work: impl FnOnce(&mut Self) -> Result<(), Denial>,
    ) -> Result<Vec<Perceived>, Denial> {
        let hours = hours(act)?;
        let reader = act.actor_view;
        // With nothing sealed, an empty layer stands in.
        let seal = under_the_seal(act)?
            .unwrap_or(act.every_layer().layer(Layer::Screen).unwrap_or(reader.table));
        let now = reader.time(hours);
        let mut this = Self {
            act,
            truth,
            opening: Opening::of(seal),
            now,
            tick: Tick::on_the_clock(hours, now),
            perceived: Vec::new(),
        };
        work(&mut this)?;
        let came_out = Some(this.opening.came_out).filter(|cards| !cards.is_empty());
        this.perceived.extend(came_out.map(Perceived::CameOut));
        Ok(this.perceived)
    }

    /// Where an event takes place: at its own place, or wherever its first victim is.
    pub fn scene_of(truth: &Truth, event: &Occurrence) -> Option<CardId> {
        let is_place =
            truth.view().card(event.id.card).is_some_and(|card| card.kind() == Kind::Place);
        let mut people = event.killed.iter().chain(&event.hurt).chain([&event.id.card]);
        event.at.or(is_place.then_some(event.id.card)).or_else(|| {
            people.find_map(|one| truth.course().outermost(*one, event.tick)?.reached())
        })
    }

    fn pcs_at(&self, place: CardId) -> Vec<CardId> {
        let reader = self.act.actor_view;
        reader
            .living_pcs()
            .into_iter()
            .filter(|pc| reader.standing_at(*pc, self.now) == Some(place))
            .collect()
    }

    fn due(&self) -> impl Iterator<Item = (&'b Occurrence, CardId)> + use<'b> {
        let truth = self.truth;
        let now = self.now;
        let due = truth
            .course()
            .events
            .iter()
            .filter(move |event| event.time == now && event.outcome == EventOutcome::Happens);
        due.filter_map(move |event| Some((event, Self::scene_of(truth, event)?)))
    }

    /// The public line of an event, if the table has one.
    fn known_as(&self, event: &Occurrence) -> Option<EventId> {
        let Some(number) = Truth::sealed_line(event.id) else { return Some(event.id) };
        let card = self.opening.sealed_id(event.id.card);
        self.opening.twin(self.act, card, self.opening.seal.get::<Possibility>(card, number)?)
    }

    /// Gives the table an event as it is seen tonight: its words, its victims, and the problems that
    /// it turns on. Its other causes stay sealed, so in public it happens only when it is seen.
    fn show(&mut self, event: &Occurrence, at: CardId) -> Result<Option<EventId>, Denial> {
        let Some(number) = Truth::sealed_line(event.id) else { return Ok(Some(event.id)) };
        let reader = self.act.actor_view;
        let seal = self.opening.seal;
        let card = self.opening.sealed_id(event.id.card);
        let Some(sealed) = seal.get::<Possibility>(card, number) else {
            return Ok(None);
        };
        let Some(line) = seal.get::<CardLine>(card, number) else {
            return Ok(None);
        };
        let known = self.known_as(event);
        let before = known.and_then(|id| reader.event(id));
        if before
            .and_then(|one| one.seen.as_ref())
            .is_some_and(|seen| seen.iteration == reader.iteration())
        {
            return Ok(known);
        }
        let shown = if known.is_some() {
            known
        } else {
            self.opening.bring_words(self.act, card, &line.text, "")?
        };
        let Some(shown) = shown else { return Ok(None) };
        let on_problems =
            |all: &[Condition]| all.iter().filter(|one| one.problem().is_some()).cloned().collect();
        let is_living = |one: &CardId| self.truth.course().death(*one, event.tick).is_none();
        let mut causes = Causes {
            names: Vec::new(),
            by: event.causes.by,
            only_if: on_problems(&event.causes.only_if),
            unless: on_problems(&event.causes.unless),
            kills: event.killed.clone(),
            hurts: event.hurt.clone(),
            moves: event.causes.moves.iter().copied().filter(is_living).collect(),
        };
        for named in causes.cards_mut() {
            *named = self.opening.bring(self.act, *named)?;
        }
        causes.problems_mut().for_each(|id| *id = self.opening.bring_problem(self.act, *id));
        let met = Vec::from_iter(causes.affected());
        let tick = Tick::on_the_clock(hours(self.act)?, event.time);
        before.into_iter().for_each(|before| causes.merge(&before.causes));
        let seems_away = |one: &CardId| {
            reader.course().outermost(*one, tick).is_some_and(|spot| spot != Spot::At(at))
        };
        let seen = Sighting {
            iteration: reader.iteration(),
            there: met
                .iter()
                .copied()
                .filter(|one| seems_away(one) && !causes.moves.contains(one))
                .collect(),
            gone: causes.affected().filter(|one| !met.contains(one)).collect(),
        };
        let twin = Possibility {
            at: Some(self.opening.bring(self.act, at)?),
            order: before
                .map_or_else(|| self.act.next_number::<Possibility>(()), |before| before.order),
            causes: causes.into(),
            is_veiled: true,
            seen: Some(seen.into()),
            shown_as: None,
            ..sealed.clone()
        };
        self.act.put(shown.card, shown.number, twin);
        self.act.draft.put(
            seal.layer,
            card,
            number,
            Possibility { shown_as: Some(shown.number), ..sealed.clone() },
        );
        self.act.draft.for_good = Some(ForGood::SealSeen);
        Ok(Some(shown))
    }

    /// Puts the first attack that is due where a PC stands before them, unless it is there already.
    pub fn meet_what_is_due(&mut self) -> Result<(), Denial> {
        let reader = self.act.actor_view;
        let watch = self.act.actor_view.watch();
        for (event, at) in self.due().filter(|(event, _)| event.has_victims()) {
            let pcs = self.pcs_at(at);
            let known = self.known_as(event);
            if pcs.is_empty() || watch.perils.iter().any(|peril| Some(peril.event) == known) {
                continue;
            }
            let Some(shown) = self.show(event, at)? else { continue };
            let truth = self.truth.view();
            let is_a_monster =
                |one: &CardId| truth.card(*one).is_some_and(|card| card.kind() == Kind::Wolf);
            let monster = event.causes.by.or(Some(event.id.card)).filter(is_a_monster);
            let monster = monster
                .map(|monster| self.opening.bring_card(self.act, monster))
                .transpose()?
                .flatten();
            let is_here = |id: &ProblemId| {
                truth
                    .get::<Problem>(*id, ())
                    .is_some_and(|one| one.at.is_none_or(|there| there == at))
            };
            let remedies = Vec::from_iter(event.causes.remedies().filter(is_here));
            let mut problems =
                Vec::from_iter(remedies.iter().map(|id| self.opening.bring_problem(self.act, *id)));
            if let Some((monster, name)) = monster.as_ref().filter(|_| problems.is_empty()) {
                problems.push(self.last_stand(*monster, name, at));
            }
            for (number, clue) in self.opening.seal.under::<Clue>(()) {
                if clue.met_at.is_some_and(|id| problems.contains(&self.opening.public_problem(id)))
                {
                    self.opening.bring_clue(self.act, number, clue)?;
                    self.perceived.push(Perceived::Notices(clue.text.clone()));
                }
            }
            let peril = Peril {
                event: shown,
                time: self.now,
                at,
                monster: monster.map(|(id, _)| id),
                problems,
                is_foreseen: known.is_some(),
            };
            self.act
                .amend::<Watch>(reader.iteration(), (), |watch| watch.perils.push(peril.clone()));
            self.perceived.insert(0, Perceived::Meets { pcs, peril });
            break;
        }
        Ok(())
    }

    /// A fight, for an attack that has no problem of its own there. Only killing the monster stops it.
    fn last_stand(&mut self, monster: CardId, called: &str, at: CardId) -> ProblemId {
        let reader = self.act.actor_view;
        let task = self
            .act
            .pack
            .tasks
            .iter()
            .find(|(_, task)| !task.slays.is_empty())
            .map(|(key, _)| key.clone());
        let text = "only its death will stop it".to_owned();
        let is_it = |one: &Problem| {
            one.is_the_packs && (one.against, one.at, &one.text) == (Some(monster), Some(at), &text)
        };
        if let Some((id, ..)) = reader.table.all::<Problem>().find(|(.., one)| is_it(one)) {
            return id;
        }
        let name = free_name(&format!("Stand against {called}"), |name| {
            reader.table.named::<Problem>(&fold(name)).next().is_some()
        });
        let id = ProblemId(self.act.next_number::<Problem>(()));
        let task = task.unwrap_or_default();
        let against = Some(monster);
        let at = Some(at);
        self.act.put(
            id,
            (),
            Problem { name, text, task, against, at, is_the_packs: true, ..Problem::default() },
        );
        id
    }

    /// As the clock leaves this minute: what happens in it is seen there, and heard next door.
    pub fn see_and_hear(&mut self) -> Result<(), Denial> {
        let reader = self.act.actor_view;
        let watch = self.act.actor_view.watch();
        for (event, at) in self.due() {
            let known = self.known_as(event);
            if Truth::sealed_line(event.id).is_none()
                || watch.perils.iter().any(|peril| Some(peril.event) == known)
            {
                continue;
            }
            let sets_out =
                |one: &CardId| self.truth.course().outermost(*one, event.tick)?.reached();
            let leaving =
                event.causes.moves.iter().filter_map(sets_out).filter(|_| !event.has_victims());
            let mut pcs = Vec::new();
            leaving.chain([at]).for_each(|place| add_new(&mut pcs, self.pcs_at(place)));
            if !pcs.is_empty() {
                let shown = self.show(event, at)?;
                self.perceived.extend(shown.map(|event| Perceived::Sees { pcs, event }));
            } else if event.has_victims() {
                let ways = reader.ways();
                let near =
                    ways.neighbours(at).filter(|(_, minutes)| *minutes <= limits::EARSHOT_MINUTES);
                let pcs = Vec::from_iter(near.flat_map(|(place, _)| self.pcs_at(place)));
                if !pcs.is_empty() {
                    self.remember(at, &format!("Screams were heard from here at {}", self.now))?;
                    self.perceived.push(Perceived::Hears { pcs, from: at });
                    self.act.amend::<Watch>(reader.iteration(), (), |watch| {
                        watch.screams.push((self.now, at))
                    });
                }
            }
        }
        Ok(())
    }

    fn remember(&mut self, card: CardId, fact: &str) -> Result<(), Denial> {
        let is_new =
            self.act.actor_view.table.under::<CardLine>(card).all(|(_, line)| line.text != fact);
        if is_new { self.opening.bring_words(self.act, card, fact, "").map(drop) } else { Ok(()) }
    }

    /// A beat that tells the table what has been found, and is no part of the true night.
    fn record(&mut self, time: Time, who: CardId, at: Option<CardId>, what: Happened) {
        let tonight = self.act.actor_view.iteration();
        if let Happened::Died(how) = &what {
            self.act.put(
                who,
                tonight,
                Death { how: how.clone(), by: None, at, time, along_with: None },
            );
        }
        let number = self.act.next_number::<Beat>(tonight);
        self.act.put(tonight, number, Beat::new(time, who, at, what));
        self.act.amend::<Watch>(tonight, (), |watch| watch.findings.push(number));
        self.act.draft.for_good = Some(ForGood::SealSeen);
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

    /// Each PC sees who is, and is not, where they stand.
    pub fn look_around(&mut self) -> Result<(), Denial> {
        let reader = self.act.actor_view;
        let course = self.truth.course();
        let dead = self.unknown_dead();
        let tick = self.tick;
        let finder =
            |this: &Self, spot: Option<Spot>| this.pcs_at(spot?.reached()?).first().copied();
        for card in reader.cards().filter(|card| card.is_among(Kind::ENEMIES)).map(|card| card.id) {
            let truly = course.outermost(card, tick);
            let seemingly = reader.course().outermost(card, tick);
            if let Some((pc, demise)) =
                finder(self, truly).zip(course.deaths.get(&card)).filter(|_| dead.contains(&card))
            {
                let at = truly.map(Spot::card);
                self.record(demise.time, card, at, Happened::Moved);
                self.record(demise.time, card, at, Happened::Died("found dead".into()));
                self.perceived.push(Perceived::FindsDead { pc, dead: card, since: demise.time });
            } else if let Some((pc, Spot::At(at))) =
                finder(self, truly).or(finder(self, seemingly)).zip(truly)
                && truly != seemingly
                && reader.card(at).is_some()
            {
                self.record(self.now, card, Some(at), Happened::Moved);
                self.perceived.push(Perceived::FindsMoved { pc, card, at });
            }
        }
        Ok(())
    }

    /// Ends a search. A suspect gives up only typed clues, since their other secrets may be confessions.
    pub fn finish(&mut self, Search { pc, card, ends }: Search) -> Result<(), Denial> {
        let reader = self.act.actor_view;
        let hours = hours(self.act)?;
        let seal = self.opening.seal;
        let is_gone =
            reader.is_dead(card) && reader.card(card).is_some_and(|card| card.kind() != Kind::Wolf);
        let is_there = |clue: &Clue| clue.from.is_none_or(|from| hours.minutes(ends, from) == 0);
        let sealed = self.opening.sealed_id(card);
        let is_a_fact = |number: u32| {
            seal.get::<Possibility>(sealed, number)
                .is_none_or(|one| one.since == Iteration::PROLOGUE)
        };
        let secret = seal
            .under::<CardLine>(sealed)
            .find(|(number, _)| is_a_fact(*number))
            .filter(|_| !is_suspect(reader, card));
        let text = match (self.opening.clues_on(card).find(|(_, clue)| is_there(clue)), secret) {
            _ if is_gone => None,
            (Some((number, clue)), _) => {
                Some(self.opening.bring_clue(self.act, number, clue).map(|()| clue.text.clone())?)
            }
            (None, Some((number, line))) => Some(
                self.opening
                    .bring_line(self.act, sealed, number, "investigating")
                    .map(|_| line.text.clone())?,
            ),
            (None, None) => None,
        };
        self.act.amend::<Watch>(reader.iteration(), (), |watch| {
            watch.searches.retain(|one| (one.pc, one.card) != (pc, card));
            watch.searched.push(Search { pc, card, ends });
            if text.is_some() { watch.yielded.push(card) } else { watch.dry.push(card) }
        });
        self.perceived.push(Perceived::Searched { pc, card, text });
        Ok(())
    }

    pub fn name_the_dead(&mut self) -> Result<(), Denial> {
        let dead = self.unknown_dead();
        for card in &dead {
            self.record(self.now, *card, None, Happened::Died("found dead".into()));
        }
        self.perceived.push(Perceived::DeadAtDawn(dead));
        Ok(())
    }
}
