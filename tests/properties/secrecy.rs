//! Twin tables get the same acts, but for those that the hub promises to keep from one seat: each
//! twin gets its own of those. Every frame to that seat must be the same, byte for byte. The ways
//! out are `reveal`, `unmask`, `suspect`, `gm`, and the two that [`crate::ways_out`] names.

use crate::harness::memory::Evening;
use crate::promises::{Promise, Sent, promise};
use crate::{random_line, seeds, under_way};
use garou_hub::trial;
use garou_protocol::lean::{Held, bucket_sums};
use garou_protocol::{
    Confirm, Encoding, Hello, Hint, Older, Play, PutAway, Request, Typing, Update, WantedPanel,
};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet};

const ACTS: usize = 350;
const ACTS_BETWEEN_CHRONICLES: usize = 70;
/// The observer's second device, which is sent only what it lacks.
const LEAN: &str = "lean device";

struct Twins {
    tables: [Evening; 2],
    /// Its frames are compared, and so are the watcher's.
    observer: &'static str,
    /// Verbs that would let the difference out on purpose.
    barred: &'static [&'static str],
    rng: ChaCha8Rng,
    accepted: BTreeSet<&'static str>,
    differing_acts: usize,
    has_been_hard: bool,
    strangers: usize,
    /// In each twin, the promise that covered each seat's last act.
    last: [BTreeMap<String, Promise>; 2],
}

/// The device holds all of the observer's cards but one.
fn join_on_the_lean_device(table: &mut Evening, observer: &str) {
    let own = &table.clients[observer];
    let held = Held { cards: bucket_sums(own.cards.values().skip(1), 7), ..Held::default() };
    let hello = Hello { token: own.token.clone(), lean: true, held, ..Hello::default() };
    table.leave(LEAN);
    table.hello(LEAN, hello);
}

/// The cursor names layers that the seat may not read, too.
fn page_back_and_rejoin(table: &mut Evening, seat: &str) {
    let cursor = "0-40,1-40,2-40,19-9,51-9,52-9,3145749-9".into();
    table.request(seat, Request::Older(Older { cursor }));
    table.leave(seat);
    table.join(seat);
}

impl Twins {
    fn new(no_gm: bool, observer: &'static str, seed: u64) -> Self {
        let tables = [under_way(no_gm, seed), under_way(no_gm, seed)];
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Self {
            tables,
            observer,
            barred: &[],
            rng,
            accepted: BTreeSet::new(),
            differing_acts: 0,
            has_been_hard: false,
            strangers: 0,
            last: Default::default(),
        }
    }

    fn run(&mut self, seed: u64) {
        for act in 1..=ACTS {
            self.next_act(None, seed);
            if act % ACTS_BETWEEN_CHRONICLES == 0 {
                self.compare_chronicles(seed);
            }
        }
    }

    fn compare_chronicles(&mut self, seed: u64) {
        for line in ["export", "export md notes=yes"] {
            for table in &mut self.tables {
                table.play(self.observer, line);
            }
            self.compare(&format!("seed {seed}, after {line}"));
        }
    }

    /// Tries a verb until a line for it is accepted. Some need a fresh table and a rare line.
    fn insist_on(&mut self, verb: &'static str, seed: u64) {
        for _ in 0..60 {
            if !self.accepted.contains(verb) {
                self.next_act(Some(verb), seed);
            }
        }
    }

    fn next_act(&mut self, wanted: Option<&'static str>, seed: u64) {
        let seat =
            *["GM", "GM", "GM", "Anne", "Anne", "Bruno", "Bruno"].choose(&mut self.rng).unwrap();
        let source = self.rng.random_range(0..2);
        let table = &mut self.tables[source];
        let (verb, line) = match (wanted, table.join(seat)) {
            (Some(verb), sender) if !["kick", "admit", "refuse"].contains(&verb) => {
                (verb, trial::line(table.hub(), sender, verb, &mut self.rng))
            }
            (Some(verb), _) => (verb, format!("{verb} Spare")),
            _ => random_line(table, seat, &mut self.rng),
        };
        for table in &mut self.tables {
            table.now += 20;
            table.step([]);
            if ["admit", "refuse"].contains(&verb) {
                let code = table.hub().code().map(str::to_owned);
                table.hello("Stranger", Hello { name: "Spare".into(), code, ..Hello::default() });
            }
        }
        let is_gm = self.tables[0].clients[seat].status.gm;
        // After a hard night, the sunrise unmasks everybody.
        let would_unmask = verb == "sunrise" && self.has_been_hard;
        if self.barred.contains(&verb) || (would_unmask && self.barred.contains(&"unmask")) {
            // Time has passed all the same, so the twins are still compared.
        } else if seat == self.observer {
            self.pry(verb, &line);
        } else if verb == "reveal" && is_gm && self.rng.random_bool(0.7) {
            self.reveal_alike(seat);
        } else if verb == "publish" && is_gm {
            self.publish_alike(seat);
        } else {
            self.act(seat, verb, &line, source);
        }
        self.compare(&format!("seed {seed}, after {seat}> {line}"));
    }

    fn play(&mut self, twin: usize, seat: &str, verb: &'static str, line: &str) {
        let promised = self.promise(twin, seat, verb, line);
        if self.tables[twin].play(seat, line).accepted {
            self.accepted.insert(verb);
            self.has_been_hard |= verb == "rule" && line.contains("hard-night");
            match (verb, promised) {
                ("undo" | "retract" | "gm", _) => self.last[twin].clear(),
                (_, Promise::Unheard) => {}
                _ => _ = self.last[twin].insert(seat.into(), promised),
            }
            // Most verbs are refused from a borrowed or curtained screen, so it is soon given back.
            if ["view", "curtain"].contains(&verb) {
                self.tables[twin].does(seat, verb);
            }
        }
    }

    fn promise(&self, twin: usize, seat: &str, verb: &str, line: &str) -> Promise {
        let clients = &self.tables[twin].clients;
        let last = self.last[twin].get(seat).copied();
        let sent = Sent { verb, line, by: &clients[seat], after: last.unwrap_or(Promise::None) };
        promise(sent, &clients[self.observer])
    }

    /// The observer types the line, sends it whatever comes of it, and looks at everything.
    fn pry(&mut self, verb: &'static str, line: &str) {
        let half: String =
            line.chars().take(self.rng.random_range(0..=line.chars().count())).collect();
        let panel = *[
            "locks", "timeline", "map", "threads", "recap", "search", "card", "board", "night",
            "choices", "line", "seat", "moving", "screen", "notebook",
        ]
        .choose(&mut self.rng)
        .unwrap();
        let words =
            *["e", "hides", "1.1", "2.1", "5", "1", "1 new", "2 1", "3 new", "5/1", "1.1/s1"]
                .choose(&mut self.rng)
                .unwrap();
        let returns = self.rng.random_bool(0.1);
        let wanted = WantedPanel { name: panel.into(), words: words.into(), held: 0 };

        for twin in 0..2 {
            let table = &mut self.tables[twin];
            for line in [&half, line] {
                let typing = Typing { line: line.into(), ..Typing::default() };
                table.request(self.observer, Request::Typing(typing));
            }
            if returns || !table.clients.contains_key(LEAN) {
                join_on_the_lean_device(table, self.observer);
            }
            if table.clients[LEAN].connection.is_some() {
                table.request(LEAN, Request::Panel(wanted.clone()));
            }
            for seat in [self.observer, "TV"] {
                table.request(seat, Request::Panel(wanted.clone()));
                if returns {
                    page_back_and_rejoin(table, seat);
                }
            }
            if returns && let Some(pending) = table.clients[self.observer].status.waiting.first() {
                let id = pending.id.clone();
                table.request(self.observer, Request::PutAway(PutAway { id }));
            }
            self.play(twin, self.observer, verb, line);
        }
    }

    /// An act that is promised to be hidden is played at one twin alone, whatever the hub says of it.
    /// So is any other that the hub claims to hide. The rest are played at both or at neither.
    fn act(&mut self, seat: &str, verb: &'static str, line: &str, source: usize) {
        // Where a place lies comes out with it, as do its ordinary roads, so the twins must agree on a Stranger's.
        let comes_out = verb == "map" || (verb == "road" && !line.starts_with("secret "));
        if comes_out && line.contains("Stranger") {
            return;
        }
        let promised = self.promise(source, seat, verb, line);
        if promised != Promise::None {
            let is_alike = self.promise(1 - source, seat, verb, line) == promised;
            if is_alike && self.rng.random_bool(0.3) {
                self.play(1 - source, seat, verb, line);
            } else {
                self.differing_acts += usize::from(promised == Promise::Hidden);
            }
            return self.play(source, seat, verb, line);
        }
        let observer = self.tables[0].clients[self.observer].status.name.clone();
        let hints = [0, 1].map(|twin| self.tables[twin].piped_hint(seat, line));
        let is_heard = |hint: &Hint| {
            hint.seen_by.contains("everyone")
                || hint.seen_by == format!("you and {observer}")
                || (line == "invite new" && seat == "GM")
        };
        let is_heard = |hint: &Hint| !hint.refused && is_heard(hint);
        match hints.each_ref().map(is_heard) {
            [true, true] if self.means_the_same(seat, verb, line, &hints, &observer) => {
                let lines = crate::ways_out::alike(self.tables.each_mut(), seat, line);
                for (twin, line) in lines.into_iter().flatten().enumerate() {
                    self.play(twin, seat, verb, &line);
                }
            }
            [false, false] if self.rng.random_bool(0.4) => {
                for twin in 0..2 {
                    self.play(twin, seat, verb, line);
                }
            }
            heard if !heard[source] => {
                self.differing_acts += usize::from(hints[source].secret);
                self.play(source, seat, verb, line);
            }
            _ => {}
        }
    }

    /// The ways out, and undo, are the same act only when they have the same target.
    fn means_the_same(
        &mut self,
        seat: &str,
        verb: &str,
        line: &str,
        hints: &[Hint; 2],
        observer: &str,
    ) -> bool {
        match verb {
            "undo" | "retract" => hints[0].text == hints[1].text,
            "gm" => !hints[0].text.contains(&format!("to {observer},")),
            // Line numbers behind the screen differ between the twins: see `reveal_alike`.
            "reveal" | "publish" => false,
            "unmask" => {
                let [one, other] = self.tables.each_mut().map(|table| {
                    let play = Play { ask_first: true, ..table.next_play(seat, line) };
                    match table.request(seat, Request::Play(play)) {
                        [Update::Confirm(Confirm { text, .. })] => text.clone(),
                        other => panic!("{line} did not ask first: {other:?}"),
                    }
                });
                one == other
            }
            _ => true,
        }
    }

    /// Hides a card in both twins, where each writes its own secrets on it, and reveals the one that
    /// was hidden so before: its name alone, or with one line that both twins were given.
    fn reveal_alike(&mut self, gm: &str) {
        self.last = Default::default();
        let card = format!("Stranger {:03}", self.strangers);
        self.strangers += 1;
        let hidden = format!(
            "secret {} Stranger {:03}",
            ["npc", "wolf", "place"][self.strangers % 3],
            self.strangers
        );
        let to = if self.rng.random_bool(0.3) {
            format!(" to={}", self.tables[0].clients["Anne"].status.name)
        } else {
            String::new()
        };
        let with_line = self.rng.random_bool(0.6);
        let can_reveal = |table: &mut Evening| {
            !table.hint(gm, &format!("reveal {card}")).refused
                && table.clients[gm].cards.values().any(|one| one.name == card)
        };
        let is_in_both = self.tables.iter_mut().all(can_reveal);
        for twin in 0..2 {
            let table = &mut self.tables[twin];
            table.does(gm, &hidden);
            for _ in 0..=twin {
                table.does(
                    gm,
                    &format!("secret Stranger {:03}: known in twin {twin} alone", self.strangers),
                );
            }
            if is_in_both {
                table.does(gm, &format!("secret {card}: told to all"));
                let rows = table.clients[gm]
                    .cards
                    .values()
                    .filter(|one| one.name == card)
                    .flat_map(|one| &one.rows);
                let told = rows.into_iter().find(|row| row.text[0].text == "told to all").unwrap();
                let line = if with_line { format!(" line={}", told.number) } else { String::new() };
                self.play(twin, gm, "reveal", &format!("reveal {card}{line}{to}"));
            }
        }
    }

    /// Imports a card whose notes differ between the twins in what they mark secret, and publishes it.
    fn publish_alike(&mut self, gm: &str) {
        self.last = Default::default();
        self.strangers += 1;
        let card = format!("Incomer {:03}", self.strangers);
        for twin in 0..2 {
            let secrets = format!("- GM: known in twin {twin} alone, of [[Odile]]\n- %%{twin}%%\n");
            let cards = format!("### Lurker {} (secret)\n", self.strangers).repeat(twin);
            let notes = format!(
                "## People\n{cards}### {card}\n{}- 22:00 calls at [[Abbey]]\n",
                secrets.repeat(twin)
            );
            self.tables[twin].upload(gm, &[("a.md", &notes)]);
            self.tables[twin].play(gm, "import");
            self.play(twin, gm, "publish", &format!("publish {card}"));
        }
    }

    fn compare(&mut self, context: &str) {
        for seat in [self.observer, "TV", LEAN] {
            let heard = |table: &mut Evening| {
                table.clients.get_mut(seat).map(|one| std::mem::take(&mut one.heard))
            };
            let [one, other] = self.tables.each_mut().map(|table| heard(table).unwrap_or_default());
            let frames = |updates: &[Update]| {
                updates
                    .iter()
                    .map(|update| Encoding::MessagePack.encode(update))
                    .collect::<Vec<_>>()
            };
            let differing = one.iter().zip(&other).find(|(one, other)| one != other);
            assert!(
                frames(&one) == frames(&other),
                "{context}: {seat} can tell the twins apart\n{:?}",
                differing.ok_or((&one, &other))
            );
        }
    }
}

#[test]
fn no_byte_to_a_player_depends_on_what_is_behind_the_screen_or_in_another_hand() {
    let mut unplayed = BTreeSet::new();
    let mut differing_acts = 0;
    for seed in seeds(0..15) {
        let mut twins = Twins::new(false, "Anne", seed);
        if seed == 0 {
            unplayed.extend(trial::verbs(twins.tables[0].hub()));
            unplayed.retain(|verb| {
                !crate::hard_night::ITS_OWN_VERBS.contains(verb) && *verb != "import"
            });
        } else if seed >= 6 {
            // Some verbs have something to work on only after another.
            for table in &mut twins.tables {
                table.does("GM", "restore Abbey");
                table.does("GM", "ask Is it a twist? rolled=100");
            }
            for verb in unplayed.iter() {
                twins.insist_on(verb, seed);
            }
        }
        twins.run(seed);
        unplayed.retain(|verb| !twins.accepted.contains(verb));
        differing_acts += twins.differing_acts;
    }
    assert!(unplayed.is_empty(), "no good line was generated for {unplayed:?}");
    assert!(differing_acts > 150, "the twins differed in only {differing_acts} acts");
}

#[test]
fn no_byte_to_the_gm_depends_on_the_players_notes_and_whispers() {
    for seed in seeds(100..104) {
        let mut twins = Twins { barred: &["gm"], ..Twins::new(false, "GM", seed) };
        for verb in
            [Some("note"), None, Some("whisper"), None, None, None].into_iter().cycle().take(ACTS)
        {
            twins.next_act(verb, seed);
        }
        assert!(twins.differing_acts > 10);
    }
}

#[test]
fn until_somebody_asks_no_byte_to_any_seat_depends_on_who_was_drawn() {
    let mut differing_draws = 0;
    for seed in seeds(200..206) {
        let observer = ["GM", "Anne"][seed as usize % 2];
        let mut twins = Twins {
            barred: &["suspect", "unmask", "gm"],
            ..Twins::new(seed % 3 == 0, observer, seed)
        };
        trial::shuffle_seal(twins.tables[1].hub_mut(), 1000);
        for table in &mut twins.tables {
            table.does("GM", "deal grey: odile, widow, hugo");
            table.does("GM", "deal red: odile, widow");
        }
        differing_draws += usize::from(
            trial::snapshot(twins.tables[0].hub()) != trial::snapshot(twins.tables[1].hub()),
        );
        twins.run(seed);
    }
    assert!(differing_draws >= 3, "the twins drew differently only {differing_draws} times");
}

#[test]
fn no_byte_to_a_curtained_screen_depends_on_what_is_behind_it() {
    for seed in seeds(300..304) {
        let mut tables = [under_way(false, seed), under_way(false, seed)];
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let secrets = [
            "identity grey: odile",
            "secret npc The Pedlar",
            "secret place Crypt",
            "secret thing Crypt key",
        ];
        for line in secrets.iter() {
            tables[0].does("GM", line);
        }
        tables[1].does("GM", "identity grey: widow");
        for table in &mut tables {
            table.clients.get_mut("GM").unwrap().acts = 100;
            table.does("GM", "curtain");
        }
        let by_her_own_wolf = ("death", "death Odile: torn by=Grey-Ear".to_owned());
        let random =
            (0..ACTS).map(|_| random_line(&mut tables[0], "GM", &mut rng)).collect::<Vec<_>>();
        for (_, line) in
            [by_her_own_wolf].into_iter().chain(random).filter(|(verb, _)| *verb != "curtain")
        {
            let [one, other] = tables.each_mut().map(|table| {
                table.clients.get_mut("GM").unwrap().heard.clear();
                table.hint("GM", &line);
                table.play("GM", &line);
                std::mem::take(&mut table.clients.get_mut("GM").unwrap().heard)
            });
            assert_eq!(one, other, "seed {seed}, {line}");
        }
    }
}
