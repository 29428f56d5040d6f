//! A bot that plays a hard night from nothing but what its seat is sent, with the hub's own dice.

use super::memory::Evening;
use garou_protocol::{Offer, plain};
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet};

const SEAT: &str = "GM";
pub const NIGHTS: u32 = 12;

#[derive(Debug, Default)]
pub struct Record {
    /// The night on which it named them all.
    pub solved_on: Option<u32>,
    /// On its best night: how many of the innocent lived, and of how many.
    pub saved: (usize, usize),
}

/// Minutes since eight in the evening.
fn minute(time: &str) -> u32 {
    (time[..2].parse::<u32>().unwrap() * 60 + time[3..5].parse::<u32>().unwrap() + 4 * 60)
        % (24 * 60)
}

fn clock(minute: u32) -> String {
    format!("{:02}:{:02}", (minute / 60 + 20) % 24, minute % 60)
}

pub struct Detective<'a> {
    evening: &'a mut Evening,
    here: String,
    /// When and where somebody dies, with the problem that stops it beforehand, once that is known.
    killings: BTreeMap<(u32, String), Option<(String, String)>>,
    exhausted: BTreeSet<String>,
    wrong: Vec<Vec<String>>,
    dead_at_dawn: usize,
    is_solved: bool,
}

impl<'a> Detective<'a> {
    pub fn new(evening: &'a mut Evening) -> Self {
        evening.does(SEAT, "pc Bot: dogged, quick, lucky");
        let (here, killings, exhausted, wrong) = Default::default();
        Self { evening, here, killings, exhausted, wrong, dead_at_dawn: 0, is_solved: false }
    }

    fn gauge(&self, name: &str) -> String {
        let gauges = &self.evening.clients[SEAT].status.gauges;
        gauges
            .iter()
            .find(|gauge| gauge.name == name)
            .map(|gauge| gauge.value.clone())
            .unwrap_or_default()
    }

    fn cards(&self, kind: &str) -> Vec<(String, String)> {
        let cards = self.evening.clients[SEAT].cards.values().filter(|card| card.kind == kind);
        cards.map(|card| (card.name.clone(), serde_json::to_string(card).unwrap())).collect()
    }

    /// Returns whether the line was accepted.
    fn play(&mut self, line: &str) -> bool {
        let said = self.evening.play(SEAT, line);
        let state = &self.evening.clients[SEAT].status.pcs[0].state;
        self.here = self
            .cards("place")
            .into_iter()
            .map(|(name, _)| name)
            .find(|name| state.contains(name))
            .unwrap_or_default();
        let mut met = None;
        for line in said.text.lines().map(|line| line.trim_start_matches([' ', '*'])) {
            let after = |words: &str| line.split_once(words).map(|(_, rest)| rest.to_owned());
            if let Some(place) = after("hears screams from ") {
                self.killings.entry((minute(line), place)).or_default();
            } else if let Some(since) = after(" dead, since ") {
                self.killings.entry((minute(&since), self.here.clone())).or_default();
            } else if line.contains("meets trouble") {
                met = Some((minute(line), self.here.clone()));
                self.killings.entry(met.clone().unwrap()).or_default();
            } else if let Some((way, killing)) = after("It is stopped by ").zip(met.clone())
                && let Some((problem, rest)) = way.split_once(", beforehand at ")
            {
                self.killings.insert(
                    killing,
                    Some((problem.into(), rest.split(':').next().unwrap().into())),
                );
            } else if let Some(card) = after("nothing new from ") {
                self.exhausted.insert(card);
            } else if line.contains("The dead are") || line.contains("Nobody in town has died") {
                let counts =
                    Vec::from_iter(line.rsplit(' ').filter_map(|word| word.parse::<usize>().ok()));
                self.dead_at_dawn = counts[0] - counts[1];
            }
        }
        said.accepted
    }

    fn waiting(&self, kind: &str) -> Option<(String, Vec<Offer>)> {
        let matter =
            self.evening.clients[SEAT].status.waiting.iter().find(|matter| matter.kind == kind)?;
        Some((plain(&matter.text), matter.offers.clone()))
    }

    /// Spends traits until a roll is won. Returns whether it was.
    fn see_the_roll_through(&mut self) -> bool {
        while let Some((text, offers)) = self.waiting("roll") {
            let is_won = text.ends_with("acceptable") || text.ends_with("good");
            let wanted = |offer: &&Offer| {
                offer.line.starts_with("keep") || (!is_won && offer.line.starts_with("trait"))
            };
            let line = offers.iter().find(wanted).unwrap().line.clone();
            assert!(self.play(&line), "{line}");
            if line.starts_with("keep") {
                return is_won;
            }
        }
        false
    }

    /// Plays a line, and then whatever it runs into. Returns whether nothing got in the way.
    fn act(&mut self, line: &str) -> bool {
        let mut is_done = self.play(line);
        while let Some((_, offers)) = self.waiting("peril") {
            let is_hopeless = |offer: &&Offer| {
                offer.label.ends_with("bad again") || offer.label.ends_with("terrible again")
            };
            let line = offers.iter().find(|offer| !is_hopeless(offer)).unwrap().line.clone();
            assert!(self.play(&line), "{line}");
            self.see_the_roll_through();
            is_done = false;
        }
        is_done
    }

    fn go(&mut self, place: &str, helper: &str) -> bool {
        let has_walked = self.here == place || self.act(&format!("go {place} with={helper}"));
        has_walked && self.here == place
    }

    fn minutes_to(&mut self, place: &str) -> u32 {
        let hint = self.evening.hint(SEAT, &format!("go {place}")).text;
        hint.split_once("arrives ")
            .map_or(0, |(_, time)| minute(time) - minute(&self.gauge("time")))
    }

    /// Each way to name the monsters that the notebook's signs allow.
    fn answers(&mut self) -> (Vec<String>, Vec<Vec<String>>) {
        let notebook = self.evening.panel(SEAT, "notebook", "");
        let grid = notebook.grid.unwrap();
        let mut answers = vec![Vec::<String>::new()];
        for monster in &grid.columns {
            let mut people = Vec::from_iter(grid.rows.iter().map(|row| row.label.clone()));
            for sign in notebook
                .sections
                .iter()
                .filter(|section| section.heading == "Signs")
                .flat_map(|section| &section.rows)
            {
                let claims = Vec::from_iter(sign.details.iter().map(|line| plain(line)));
                let Some(is_so) = claims
                    .iter()
                    .find(|claim| claim.ends_with(monster))
                    .map(|claim| claim.starts_with("True"))
                else {
                    continue;
                };
                people.retain(|person| {
                    claims.iter().all(|claim| match claim.starts_with("True only") {
                        true => claim.contains(person) == is_so,
                        false => !(is_so && claim.contains(person)),
                    })
                });
            }
            let longer = |so_far: &Vec<String>| {
                Vec::from_iter(
                    people
                        .iter()
                        .filter(|one| !so_far.contains(one))
                        .map(|one| [&so_far[..], std::slice::from_ref(one)].concat()),
                )
            };
            answers = answers.iter().flat_map(longer).collect();
        }
        answers.retain(|answer| !self.wrong.contains(answer));
        (grid.columns, answers)
    }

    fn accuse(&mut self, rng: &mut ChaCha8Rng) {
        let (monsters, answers) = self.answers();
        let answer = answers.choose(rng).expect("the clues never contradict each other");
        let pairs = Vec::from_iter(
            monsters.iter().zip(answer).map(|(monster, person)| format!("{monster}: {person}")),
        );
        self.is_solved =
            self.evening.does(SEAT, &format!("accuse {}", pairs.join("; "))).contains(": right");
        self.wrong.push(answer.clone());
    }

    /// Places to go, each with what to do there, the most pressing first.
    fn chores(&mut self) -> Vec<(u8, String, String)> {
        let places = self.cards("place");
        let mut chores = Vec::new();
        let named_in = |text: &str| {
            places.iter().map(|(name, _)| name.clone()).find(|name| text.contains(name))
        };
        if self.is_solved {
            chores.extend(
                self.killings
                    .values()
                    .flatten()
                    .map(|(problem, place)| (0, place.clone(), format!("face {problem}"))),
            );
        } else {
            let notebook = self.evening.panel(SEAT, "notebook", "");
            for row in notebook
                .sections
                .iter()
                .filter(|section| section.heading.starts_with("Suspects"))
                .flat_map(|section| &section.rows)
            {
                chores.push((
                    1,
                    named_in(&plain(&row.text)).unwrap(),
                    format!("investigate {}", row.text[0].text),
                ));
            }
            chores.extend(
                self.cards("wolf")
                    .iter()
                    .filter_map(|(_, card)| named_in(card))
                    .map(|haunt| (1, haunt.clone(), format!("investigate {haunt}"))),
            );
            chores.retain(|(.., line)| !self.exhausted.iter().any(|card| line.ends_with(card)));
        }
        chores.extend(places.iter().map(|(place, _)| (2, place.clone(), String::new())));
        chores
    }

    fn night(&mut self, helper: &str) {
        self.play("status");
        let mut chores = self.chores();
        let mut spared = BTreeSet::new();
        while self.gauge("night") != "over" {
            let now = minute(&self.gauge("time"));
            let matters = |killing: &(u32, String), way: &Option<(String, String)>| {
                killing.0 > now
                    && way.as_ref().is_none_or(|(problem, _)| {
                        self.is_solved && !spared.contains(&format!("face {problem}"))
                    })
            };
            let next = self
                .killings
                .iter()
                .find(|(killing, way)| matters(killing, way))
                .map(|(killing, _)| killing.clone());
            let mut costs = Vec::from_iter(
                (0..chores.len())
                    .map(|index| (chores[index].0, self.minutes_to(&chores[index].1), index)),
            );
            costs.sort();
            // Looking for bodies is worth nothing until there are some.
            let chore = costs.into_iter().find(|(rank, walk, _)| {
                (*rank < 2 || now >= 400)
                    && next.as_ref().is_none_or(|(time, _)| {
                        now + walk + 70 < *time || (*rank == 0 && now + walk + 20 <= *time)
                    })
            });
            match (chore, next) {
                (Some((.., index)), _) => {
                    let (rank, place, line) = chores.remove(index);
                    if self.go(&place, helper)
                        && rank < 2
                        && (rank == 1 || self.act("prepare"))
                        && self.act(&line)
                        && rank == 0
                    {
                        let was_locked = self.waiting("roll").is_none()
                            && self.evening.does(SEAT, "log 1").contains("locked");
                        let said = self.evening.does(SEAT, "log 1");
                        if self.see_the_roll_through()
                            || (was_locked
                                && (said.contains("acceptable") || said.contains("good")))
                        {
                            spared.insert(line);
                        }
                    }
                }
                (None, Some((time, place))) => {
                    if self.go(&place, helper) {
                        self.act(&format!("wait {}", clock(time)));
                    }
                    if minute(&self.gauge("time")) == now {
                        self.act("wait +5");
                    }
                }
                (None, None) if now < 400 => _ = self.act(&format!("wait {}", clock(400))),
                (None, None) => _ = self.act("daybreak"),
            }
        }
    }

    pub fn play_it_out(mut self, rng: &mut ChaCha8Rng) -> Record {
        let people = self.cards("npc");
        let helper = people.iter().find(|(_, card)| card.contains("come along")).unwrap().0.clone();
        let innocents = people.len() - self.cards("wolf").len();
        let mut record = Record::default();
        for night in 1..=NIGHTS {
            self.night(&helper);
            if !self.is_solved {
                self.accuse(rng);
                record.solved_on = self.is_solved.then_some(night);
            }
            record.saved = record.saved.max((innocents - self.dead_at_dawn, innocents));
            if self.is_solved && self.dead_at_dawn == 0 {
                break;
            }
            self.evening.does(SEAT, "loop");
        }
        record
    }

    /// Accuses once a night, and looks at nothing. Returns whether it was ever right.
    pub fn guess(mut self, rng: &mut ChaCha8Rng) -> bool {
        let (monsters, mut answers) = self.answers();
        answers.shuffle(rng);
        answers.iter().take(NIGHTS as usize).any(|answer| {
            let pairs = Vec::from_iter(
                monsters.iter().zip(answer).map(|(monster, person)| format!("{monster}: {person}")),
            );
            let said = self.evening.does(SEAT, &format!("accuse {}", pairs.join("; ")));
            self.evening.does(SEAT, "loop");
            said.contains(": right")
        })
    }
}
