//! A bot that plays a hard night from nothing but what its seat is sent, with the hub's own dice.

use super::memory::Evening;
use garou_protocol::{Offer, Panel, Pending, Row, plain};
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

/// When and where somebody dies.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Killing {
    minute: u32,
    place: String,
}

/// The problem that stops a killing beforehand.
struct Prevention {
    problem: String,
    place: String,
}

/// The most pressing first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Purpose {
    Prevent,
    Investigate,
    LookForBodies,
}

/// A place to go, and what to type there.
struct Chore {
    purpose: Purpose,
    place: String,
    line: String,
}

/// Looking for bodies is worth nothing until there are some.
const BODIES_FROM: u32 = 400;

pub struct Detective<'a> {
    evening: &'a mut Evening,
    here: String,
    killings: BTreeMap<Killing, Option<Prevention>>,
    /// The cards that have nothing more to tell.
    exhausted: BTreeSet<String>,
    wrong: Vec<Vec<String>>,
    dead_at_dawn: usize,
    is_solved: bool,
}

impl<'a> Detective<'a> {
    pub fn new(evening: &'a mut Evening) -> Self {
        evening.does(SEAT, "pc Bot: dogged, quick, lucky");
        Self {
            evening,
            here: String::new(),
            killings: BTreeMap::new(),
            exhausted: BTreeSet::new(),
            wrong: Vec::new(),
            dead_at_dawn: 0,
            is_solved: false,
        }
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
        self.learn_from(&said.text);
        said.accepted
    }

    fn learn_from(&mut self, text: &str) {
        let mut met = None;
        for line in text.lines().map(|line| line.trim_start_matches([' ', '*'])) {
            let after = |words: &str| line.split_once(words).map(|(_, rest)| rest.to_owned());
            let here_at = |time: &str| Killing { minute: minute(time), place: self.here.clone() };
            if let Some(place) = after("hears screams from ") {
                self.killings.entry(Killing { minute: minute(line), place }).or_default();
            } else if let Some(since) = after(" dead, since ") {
                self.killings.entry(here_at(&since)).or_default();
            } else if line.contains("meets trouble") {
                met = Some(here_at(line));
                self.killings.entry(here_at(line)).or_default();
            } else if let Some(way) = after("on another night, win ")
                && let Some(killing) = met.clone()
                && let Some((problem, rest)) = way.split_once(", beforehand at ")
            {
                let place = rest.split(':').next().unwrap().into();
                self.killings.insert(killing, Some(Prevention { problem: problem.into(), place }));
            } else if let Some(card) = after("nothing new from ") {
                self.exhausted.insert(card);
            } else if line.contains("The dead are") || line.contains("Nobody in town has died") {
                let counts =
                    Vec::from_iter(line.rsplit(' ').filter_map(|word| word.parse::<usize>().ok()));
                self.dead_at_dawn = counts[0] - counts[1];
            }
        }
    }

    fn waiting(&self, kind: &str) -> Option<Pending> {
        let waiting = &self.evening.clients[SEAT].status.waiting;
        waiting.iter().find(|pending| pending.kind == kind).cloned()
    }

    /// Spends traits until a roll is won. Returns whether it was.
    fn see_the_roll_through(&mut self) -> bool {
        while let Some(Pending { text, offers, .. }) = self.waiting("roll") {
            let text = plain(&text);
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
        while let Some(Pending { offers, .. }) = self.waiting("peril") {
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
        let grid = notebook.grid.clone().unwrap();
        let mut answers = vec![Vec::<String>::new()];
        for monster in &grid.columns {
            let mut people = Vec::from_iter(grid.rows.iter().map(|row| row.label.clone()));
            for sign in rows_under(&notebook, "Signs") {
                let claims = Vec::from_iter(sign.details.iter().map(|line| plain(line)));
                let Some(is_so) = claims
                    .iter()
                    .find(|claim| claim.ends_with(monster))
                    .map(|claim| claim.starts_with("True"))
                else {
                    continue;
                };
                people.retain(|person| {
                    claims.iter().all(|claim| {
                        if claim.starts_with("True only") {
                            claim.contains(person) == is_so
                        } else {
                            !(is_so && claim.contains(person))
                        }
                    })
                });
            }
            let longer = |so_far: &Vec<String>| {
                let unnamed = people.iter().filter(|person| !so_far.contains(person));
                Vec::from_iter(
                    unnamed.map(|person| [&so_far[..], std::slice::from_ref(person)].concat()),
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
        self.is_solved = self.is_right(&monsters, answer);
        self.wrong.push(answer.clone());
    }

    /// Makes an accusation.
    fn is_right(&mut self, monsters: &[String], people: &[String]) -> bool {
        let pairs =
            monsters.iter().zip(people).map(|(monster, person)| format!("{monster}: {person}"));
        let line = format!("accuse {}", Vec::from_iter(pairs).join("; "));
        self.evening.does(SEAT, &line).contains(": right")
    }

    fn chores(&mut self) -> Vec<Chore> {
        let places = Vec::from_iter(self.cards("place").into_iter().map(|(name, _)| name));
        let mut chores =
            if self.is_solved { self.preventions() } else { self.investigations(&places) };
        for place in places {
            chores.push(Chore { purpose: Purpose::LookForBodies, place, line: String::new() });
        }
        chores
    }

    fn preventions(&self) -> Vec<Chore> {
        let chore = |Prevention { problem, place }: &Prevention| Chore {
            purpose: Purpose::Prevent,
            place: place.clone(),
            line: format!("face {problem}"),
        };
        self.killings.values().flatten().map(chore).collect()
    }

    /// The suspects, and the monsters' haunts.
    fn investigations(&mut self, places: &[String]) -> Vec<Chore> {
        let place_in = |text: &str| places.iter().find(|place| text.contains(*place));
        let investigate = |card: &str, place: &String| Chore {
            purpose: Purpose::Investigate,
            place: place.clone(),
            line: format!("investigate {card}"),
        };
        let mut chores = Vec::new();
        for row in rows_under(&self.evening.panel(SEAT, "notebook", ""), "Suspects") {
            chores.push(investigate(&row.text[0].text, place_in(&plain(&row.text)).unwrap()));
        }
        for (_, card) in self.cards("wolf") {
            if let Some(haunt) = place_in(&card) {
                chores.push(investigate(haunt, haunt));
            }
        }
        chores.retain(|chore| !self.exhausted.iter().any(|card| chore.line.ends_with(card)));
        chores
    }

    fn night(&mut self, helper: &str) {
        self.play("status");
        let mut chores = self.chores();
        let mut lines_won = BTreeSet::new();
        while self.gauge("night") != "over" {
            let now = minute(&self.gauge("time"));
            let killing = self.next_killing(now, &lines_won);
            if let Some(index) = self.next_chore(&chores, now, killing.as_ref()) {
                let chore = chores.remove(index);
                if self.prevents_a_killing_by(&chore, helper) {
                    lines_won.insert(chore.line);
                }
            } else if let Some(killing) = killing {
                self.witness(&killing, now, helper);
            } else if now < BODIES_FROM {
                self.act(&format!("wait {}", clock(BODIES_FROM)));
            } else {
                self.act("daybreak");
            }
        }
    }

    /// The next that is still to be understood, or still to be stopped.
    fn next_killing(&self, now: u32, lines_won: &BTreeSet<String>) -> Option<Killing> {
        let is_open = |prevention: &Option<Prevention>| match prevention {
            Some(known) => {
                self.is_solved && !lines_won.contains(&format!("face {}", known.problem))
            }
            None => true,
        };
        let mut killings = self.killings.iter();
        let (next, _) =
            killings.find(|(killing, prevention)| killing.minute > now && is_open(prevention))?;
        Some(next.clone())
    }

    /// The most pressing and then the nearest, of those that leave time for the next killing.
    fn next_chore(
        &mut self,
        chores: &[Chore],
        now: u32,
        killing: Option<&Killing>,
    ) -> Option<usize> {
        let walks = Vec::from_iter(chores.iter().map(|chore| self.minutes_to(&chore.place)));
        let fits = |&index: &usize| {
            let purpose = chores[index].purpose;
            let arrival = now + walks[index];
            let leaves_time = |killing: &Killing| match purpose {
                Purpose::Prevent => arrival + 20 <= killing.minute,
                _ => arrival + 70 < killing.minute,
            };
            (purpose != Purpose::LookForBodies || now >= BODIES_FROM)
                && killing.is_none_or(leaves_time)
        };
        (0..chores.len()).filter(fits).min_by_key(|&index| (chores[index].purpose, walks[index]))
    }

    /// Does any chore, and returns whether it won a roll that stops a killing.
    fn prevents_a_killing_by(&mut self, chore: &Chore, helper: &str) -> bool {
        if !self.go(&chore.place, helper) {
            return false;
        }
        match chore.purpose {
            Purpose::Prevent => {
                self.act("prepare") && self.act(&chore.line) && self.wins_the_roll()
            }
            Purpose::Investigate => {
                self.act(&chore.line);
                false
            }
            Purpose::LookForBodies => false,
        }
    }

    fn wins_the_roll(&mut self) -> bool {
        let said = self.evening.does(SEAT, "log 1");
        let was_locked = self.waiting("roll").is_none() && said.contains("locked");
        self.see_the_roll_through()
            || (was_locked && (said.contains("acceptable") || said.contains("good")))
    }

    fn witness(&mut self, killing: &Killing, now: u32, helper: &str) {
        if self.go(&killing.place, helper) {
            self.act(&format!("wait {}", clock(killing.minute)));
        }
        if minute(&self.gauge("time")) == now {
            self.act("wait +5");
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
            let is_right = self.is_right(&monsters, answer);
            self.evening.does(SEAT, "loop");
            is_right
        })
    }
}

fn rows_under<'a>(panel: &'a Panel, heading: &'a str) -> impl Iterator<Item = &'a Row> {
    let sections =
        panel.sections.iter().filter(move |section| section.heading.starts_with(heading));
    sections.flat_map(|section| &section.rows)
}
