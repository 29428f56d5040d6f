//! Nobody programs anything here: the table only says what happens, and takes what it is offered.
//! If nobody does anything different the night is the same, and nothing unknown is told as a fact.

use crate::harness::Said;
use crate::harness::memory::Evening;
use crate::nights::{FOLK, PCS, PLACES, THINGS, WOLVES, pick};
use crate::seeds;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet};

const ACTS_IN_A_NIGHT: usize = 22;

/// Seeds in which the acts, secrets and locks of one minute bear on each other, or a reveal, a reroll
/// or a `spare` changes who was alive when somebody was moved or a lock was met.
const RARE_NIGHTS: [u64; 31] = [
    34, 38, 45, 48, 64, 82, 84, 104, 122, 125, 140, 151, 152, 160, 170, 178, 190, 192, 198, 245,
    246, 248, 345, 349, 380, 410, 411, 442, 473, 1014, 3160,
];

/// Among the lines of a game: the clock, or the routes, run on through every stop.
const TO_DAWN: &str = ", until dawn";

type Lines = Vec<(&'static str, String)>;

/// How each of the dead and the hurt ends the night, and where, as the GM knows it.
type Casualties = BTreeMap<&'static str, BTreeSet<String>>;

type Check = fn(&mut Game) -> Result<(), String>;

struct Game {
    evening: Evening,
    rng: ChaCha8Rng,
    has_a_gm: bool,
    played: Lines,
    told: String,
    /// What the routes said when a step could not be played.
    stuck: Option<String>,
}

impl Game {
    fn empty(seed: u64) -> Self {
        let has_a_gm = seed.is_multiple_of(2);
        let mut evening = if has_a_gm { Evening::with_gm() } else { Evening::with_no_gm() };
        evening.does("GM", "rule own-dice on");
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Self { evening, rng, has_a_gm, played: Vec::new(), told: String::new(), stuck: None }
    }

    fn new(seed: u64) -> Self {
        let mut game = Self::empty(seed);
        for pc in PCS {
            game.play(pc, &format!("pc {pc}: brave, quick, kind"));
        }
        for (kind, names) in
            [("place", &PLACES[..]), ("npc", &FOLK), ("wolf", &WOLVES), ("thing", &THINGS)]
        {
            names.iter().for_each(|name| game.play("GM", &format!("{kind} {name}")));
        }
        game.play("GM", "road Inn: Farm minutes=20");
        game.play("GM", "road Inn: Church minutes=10");
        // The last of the townsfolk is never placed.
        for card in [&PCS[..], &FOLK[..5], &THINGS].concat() {
            let verb = if THINGS.contains(&card) { "give" } else { "move" };
            let place = pick(&mut game.rng, &PLACES);
            game.play("GM", &format!("{verb} {card}: {place}"));
        }
        game
    }

    fn play(&mut self, seat: &'static str, line: &str) {
        if let Some(bare) = line.strip_suffix(TO_DAWN) {
            while !self.evening.does("GM", "status").contains("time: 06:00") {
                let Said { accepted, text: said } = self.evening.play("GM", bare);
                if !accepted {
                    self.stuck = Some(said);
                    break;
                }
                self.told += &said;
                if said.contains("next: route ") {
                    self.stuck = Some(said);
                    break;
                }
            }
            return self.played.push((seat, line.into()));
        }
        // The dice are entered, so that leaving a line out changes no other.
        let takes_a_die = ["face ", "trait "].iter().any(|verb| line.starts_with(verb))
            && !line.contains("rolled=");
        let sides = if line.contains("d4") { 4 } else { 6 };
        let line = if takes_a_die {
            format!("{line} rolled={}", self.rng.random_range(1..=sides))
        } else {
            line.into()
        };
        let said = self.evening.play(seat, &line);
        if said.accepted {
            self.played.push((seat, line));
            self.told += &said.text;
        }
    }

    fn anything(&mut self) {
        let rng = &mut self.rng;
        let pc = pick(rng, &PCS);
        let [victim, wolf, place, thing] =
            [&FOLK[..], &WOLVES, &PLACES, &THINGS].map(|all| pick(rng, all));
        let secret = if self.has_a_gm && rng.random_bool(0.25) { "secret " } else { "" };
        let (seat, line) = match rng.random_range(0..20) {
            0..3 => ("GM", format!("time +{}", 10 * rng.random_range(1..6))),
            3 | 4 => (pc, format!("go {place}")),
            5 => (pc, format!("go {place} with={victim}")),
            6 => (pc, format!("wait +{}", 10 * rng.random_range(1..4))),
            7 | 8 => ("GM", format!("{secret}attack {wolf}: {victim} at={place}")),
            9 => ("GM", format!("{secret}attack {wolf}: {}", pick(rng, &[victim, pc]))),
            10 => ("GM", format!("{secret}death {victim}: killed by={wolf}")),
            11 => (
                "GM",
                format!("hurt {}: {}", pick(rng, &[victim, pc]), pick(rng, &["a gash", "a limp"])),
            ),
            12 => ("GM", format!("{secret}bitten {victim} by={wolf}")),
            13 => ("GM", format!("{secret}move {victim}: {place}")),
            14 => ("GM", format!("give {thing}: {}", pick(rng, &[pc, victim, place]))),
            15 => ("GM", format!("death {}: shot by={pc}", pick(rng, &[wolf, wolf, victim]))),
            16 => (pc, format!("face Trouble at the {place} {}", pick(rng, &["d4", "d6", "d8"]))),
            17 => ("GM", format!("spare {}", pick(rng, &[victim, wolf]))),
            18 => ("GM", format!("death {pc}: torn apart by={wolf}")),
            _ => (
                "GM",
                format!(
                    "{secret}possibility {wolf}: kills {victim} time=+{}",
                    10 * rng.random_range(1..20)
                ),
            ),
        };
        self.play(seat, &line);
    }

    /// Somebody presses one of the keys that wait for them: a die, a trait, an outcome or a reveal.
    fn take_an_offer(&mut self) -> bool {
        let mut offers = Vec::new();
        for seat in ["GM", PCS[0], PCS[1], PCS[2]] {
            let waiting =
                self.evening.clients[seat].status.waiting.iter().flat_map(|prompt| &prompt.offers);
            // The GM keeps most secrets for dawn.
            let may_reveal = self.rng.random_bool(0.15);
            let taken = waiting
                .filter(|offer| offer.ready && (may_reveal || !offer.line.starts_with("reveal")));
            offers.extend(taken.map(|offer| (seat, offer.line.clone())));
        }
        let Some((seat, line)) = offers.choose(&mut self.rng).cloned() else { return false };
        self.play(seat, &line);
        true
    }

    fn improvise_a_night(&mut self) {
        if self.rng.random_bool(0.6) {
            let minutes = 10 * self.rng.random_range(1..12);
            self.play("GM", &format!("same all until=+{minutes}"));
        }
        self.play("GM", "time +10");
        for _ in 0..ACTS_IN_A_NIGHT {
            self.anything();
            while self.rng.random_bool(0.8) && self.take_an_offer() {}
        }
    }

    fn casualties(&mut self) -> Casualties {
        let mut all = BTreeMap::new();
        for card in [&PCS[..], &FOLK, &WOLVES].concat() {
            let shown = self.evening.does("GM", &format!("show {card}"));
            let parts = Vec::from_iter(
                shown
                    .lines()
                    .next()
                    .unwrap()
                    .split(", ")
                    .map(|part| part.trim_start_matches("secret: ")),
            );
            let is_a_harm =
                |part: &&str| ["dead", "hurt", "bitten"].iter().any(|harm| part.starts_with(harm));
            let mut state =
                BTreeSet::from_iter(parts.iter().copied().filter(is_a_harm).map(String::from));
            if !state.is_empty() {
                state.extend(
                    parts
                        .iter()
                        .rfind(|part| part.starts_with("at "))
                        .map(|place| place.to_string()),
                );
                all.insert(card, state);
            }
        }
        all
    }

    /// Ends tonight, and has `check` go on from its dawn.
    fn check_from_dawn(&mut self, check: Check) -> Result<(), String> {
        self.play("GM", &format!("time dawn{TO_DAWN}"));
        check(self)
    }
}

/// Nights that have failed a check.
struct Failure {
    seed: u64,
    lines: Lines,
    fault: String,
}

impl Failure {
    /// The fault, after as few lines as still make it. Long stretches are left out first.
    fn shrunk(&self, check: Check) -> String {
        let seed = self.seed;
        let mut lines = self.lines.clone();
        let mut fault = self.fault.clone();
        let cards = lines.iter().position(|(_, line)| line.starts_with("move")).unwrap();
        for stretch in [16, 4, 1, 1] {
            for first in (cards..lines.len()).step_by(stretch).rev() {
                let mut fewer = lines.clone();
                fewer.drain(first..lines.len().min(first + stretch));
                let mut game = Game::empty(seed);
                for (seat, line) in &fewer {
                    game.play(seat, line);
                }
                if let Err(still) = game.check_from_dawn(check) {
                    lines = fewer;
                    fault = still;
                }
            }
        }
        let story =
            Vec::from_iter(lines[cards..].iter().map(|(seat, line)| format!("{seat}> {line}")));
        format!("seed {seed}:\n{}\n{fault}", story.join("\n"))
    }
}

/// Improvises three nights from each seed, checks each, and returns all that the table was told.
/// It names every seed that fails, and shrinks only the first, since that is slow.
fn check_every_night(seeds: impl Iterator<Item = u64>, check: Check) -> String {
    let mut told = String::new();
    let mut failures = Vec::new();
    for seed in seeds {
        let mut game = Game::new(seed);
        for _ in 0..3 {
            game.improvise_a_night();
            let lines = game.played.clone();
            if let Err(fault) = game.check_from_dawn(check) {
                failures.push(Failure { seed, lines, fault });
                break;
            }
        }
        told += &game.told;
    }

    if let Some(first) = failures.first() {
        let seeds = Vec::from_iter(failures.iter().map(|failure| failure.seed));
        eprintln!("failing seeds: {seeds:?}");
        panic!("{}", first.shrunk(check));
    }
    told
}

/// Whether two nights differ in nothing but more hurts to somebody who is dead in both.
fn has_only_more_hurts_of_the_dead(before: &Casualties, after: &Casualties) -> bool {
    before.keys().eq(after.keys())
        && before.values().zip(after.values()).all(|(before, after)| {
            before == after || (before.contains("dead") && before.is_subset(after))
        })
}

fn is_the_same_again(game: &mut Game) -> Result<(), String> {
    let before = game.casualties();
    let tonight = game.played.iter().rev().take_while(|(_, line)| line != "loop");
    let reveals = Lines::from_iter(tonight.filter(|(_, line)| line.starts_with("reveal")).cloned());
    game.play("GM", "loop");
    game.play("GM", &format!("same all{TO_DAWN}"));
    let mut after = game.casualties();

    // A GM who revealed a death and now keeps it secret has done something different: the table still
    // believes in the hurts that it made impossible. Revealed again, it has to leave no difference.
    if after != before && has_only_more_hurts_of_the_dead(&before, &after) {
        for (seat, line) in &reveals {
            game.play(seat, line);
        }
        after = game.casualties();
    }
    game.play("GM", "loop");
    if let Some(stuck) = game.stuck.take() {
        return Err(stuck);
    }
    if after == before { Ok(()) } else { Err(format!("{before:?}\nbecame\n{after:?}")) }
}

#[test]
fn if_nobody_does_anything_different_the_night_is_the_same() {
    let told = check_every_night(seeds((0..16).chain(RARE_NIGHTS)), is_the_same_again);
    for met in [
        "will happen every night",
        "part of the lock",
        "step of",
        "unless",
        "The clock stops",
        "spares",
        "tells how",
    ] {
        assert!(told.contains(met), "no night had \"{met}\"");
    }
}

/// The cell of a row of `fates` for one night.
fn fate<'a>(fates: &'a str, row: &str, night: usize) -> &'a str {
    let cells = fates.lines().find_map(|line| line.strip_prefix(&format!("{row}: "))).unwrap();
    let cell = cells.split(&format!("night {night} ")).nth(1).unwrap();
    cell.split(", night ")
        .next()
        .unwrap()
        .trim_start_matches("(best) ")
        .trim_start_matches("(now) ")
}

fn is_told_truly(game: &mut Game) -> Result<(), String> {
    let night = 1 + game.played.iter().filter(|(_, line)| line == "loop").count();
    let casualties = game.casualties();
    let is_dead = |one: &str| casualties.get(one).is_some_and(|state| state.contains("dead"));
    let dead = FOLK.into_iter().filter(|one| is_dead(one)).count();
    let tonight = game.evening.does("Anne", "fates");
    game.play("GM", "loop");
    let fates = game.evening.does("Anne", "fates");
    let forecast = game.evening.does("Anne", "rehearse");
    game.play("GM", &format!("npc Newcomer {night}"));
    let later = game.evening.does("Anne", "fates");

    let require =
        |holds: bool, what: &str| holds.then_some(()).ok_or(format!("{what}\n{fates}\n{forecast}"));
    for told in [&tonight, &forecast] {
        require(
            told.lines().next().unwrap().contains("as far as you know"),
            "a guess is told as a fact",
        )?;
    }
    require(
        !tonight.contains("(now, best)") && !tonight.contains("alive"),
        "tonight is told as settled",
    )?;
    for one in FOLK {
        require(
            fate(&fates, one, night).starts_with("died") == is_dead(one),
            &format!("{one}'s fate is untrue"),
        )?;
        require(
            !is_dead(one) || forecast.contains(&format!("{one} dies")),
            &format!("{one} is forecast to live"),
        )?;
    }
    let score = Vec::from_iter(
        fate(&fates, "In all", night).split(' ').filter_map(|word| word.parse::<usize>().ok()),
    );
    require(score[1] - score[0] == dead, "the score is untrue")?;
    let is_kept = |night| fate(&later, "In all", night) == fate(&fates, "In all", night);
    require((1..=night).all(is_kept), "a new card has changed an old score")
}

#[test]
fn nothing_that_is_unknown_is_told_as_a_fact() {
    let told = check_every_night(seeds(0..12), is_told_truly);
    let unseen = told.matches("found dead").count();
    assert!(unseen > 3, "only {unseen} died unseen");
}
