//! Whole games at 80x24. After every act, on every screen, the newest happening is whole in sight,
//! no move is cut short, and a press meant for a first move that has changed is refused.

use crate::room::{Room, Seat};
use garou_client_tui::screen::Key;
use garou_hub::Options;
use garou_protocol::{Entry, Offer, Source, plain};

const GM: usize = 0;

/// The screen's words, without its frames and marks.
fn words_of(text: &str) -> Vec<&str> {
    let is_a_gap = |character: char| character.is_whitespace() || "▌│┌┐└┘╭╮╰╯─".contains(character);
    text.split(is_a_gap).filter(|word| !word.is_empty()).collect()
}

/// All of its words, in order. A die's face may stand between two of them.
fn shows_whole(screen: &str, text: &str) -> bool {
    let wanted = words_of(text);
    let shown = words_of(screen);
    let stands_at = |start: usize| {
        let mut rest = shown[start..].iter().peekable();
        wanted.iter().all(|word| {
            rest.next_if(|next| *next != word && next.parse::<i64>().is_ok());
            rest.next() == Some(word)
        })
    };
    wanted.is_empty() || (0..shown.len()).any(stands_at)
}

/// What has been checked, so that a game in which nothing happened cannot pass.
#[derive(Debug, Default)]
struct Seen {
    acts: usize,
    rolls: usize,
    notes: usize,
    refused_presses: usize,
}

struct Game {
    room: Room,
    seen: Seen,
}

/// A recap, or the truth that is told at sunrise, can be longer than any screen. It must then start in sight, and say how to read on.
#[track_caller]
fn check_happening(entry: &Entry, screen: &str) {
    assert!(shows_whole(screen, &plain(&entry.text)), "{entry:?}\n{screen}");
    let has_details = entry.details.iter().all(|line| shows_whole(screen, &plain(line)));
    let is_a_recap =
        ["loop", "sunrise"].contains(&&*entry.kind) || screen.contains("the sun has risen");
    let goes_on = screen.contains("↑↓ scroll") || screen.contains("the rest");
    assert!(has_details || is_a_recap && goes_on, "{entry:?}\n{screen}");
}

/// Whatever their source, which no screen shows.
fn first_moves(seat: &Seat) -> Vec<Offer> {
    let offers = seat.status().offers.iter().take(3);
    offers.map(|offer| Offer { source: Source::default(), ..offer.clone() }).collect()
}

impl Game {
    fn new(options: &Options, seed: u64, names: &[&'static str]) -> Self {
        Self { room: Room::new(options, seed, names), seen: Seen::default() }
    }

    fn players(&self) -> Vec<usize> {
        (0..self.room.seats.len()).filter(|seat| self.room.seats[*seat].name != "TV").collect()
    }

    fn gauge(&self, name: &str) -> Option<String> {
        let gauges = &self.room.seats[0].status().gauges;
        gauges.iter().find(|gauge| gauge.name == name).map(|gauge| gauge.value.clone())
    }

    fn check_screen(&mut self, index: usize) {
        let seat = &mut self.room.seats[index];
        let screen = seat.text();
        let newest = seat.screen.table().log.iter().rfind(|entry| !entry.quiet).cloned();
        let is_reading_out = seat.status().gm && screen.contains("Enter go on");
        if let Some(entry) = newest.filter(|entry| !is_reading_out || entry.privacy.is_empty()) {
            check_happening(&entry, &screen);
            self.seen.rolls += usize::from(entry.rolled.is_some());
        }
        if seat.name == "TV" {
            let awaited = &seat.status().waits_for;
            let is_over =
                seat.status().gauges.iter().any(|gauge| gauge.value == "the sun has risen");
            assert!(screen.contains(awaited) && (!awaited.is_empty() || is_over), "{screen}");
            return;
        }

        if screen.contains("Esc close") {
            self.room.presses(index, &[Key::Esc]);
            return self.check_screen(index);
        }
        let offers = first_moves(seat);
        let shown = (0..=offers.len())
            .find(|count| screen.contains(&format!("{} something else…", count + 1)));
        assert!(shown >= Some(offers.len().min(1)), "{screen}");
        for (offer, number) in offers.iter().zip(1..=shown.unwrap()) {
            let whole = format!("{number} {} {}", offer.label, offer.note);
            assert!(shows_whole(&screen, &whole), "{offer:?}\n{screen}");
            self.seen.notes += usize::from(!offer.note.is_empty());
        }
    }

    /// Everybody else has a finger on their first move meanwhile.
    fn act(&mut self, actor: usize, keys: &[Key]) {
        let others = Vec::from_iter(self.players().into_iter().filter(|seat| *seat != actor));
        let first_of = |room: &Room, seat: usize| first_moves(&room.seats[seat]).into_iter().next();
        let before = Vec::from_iter(others.iter().map(|&seat| first_of(&self.room, seat)));
        for &seat in &others {
            self.room.presses(seat, &[Key::Down]);
        }
        self.room.presses(actor, keys);
        if self.room.seats[actor].text().contains("Enter: yes") {
            self.room.presses(actor, &[Key::Enter]);
        }

        for (&seat, before) in others.iter().zip(before) {
            let is_choosing = self.room.seats[seat].text().contains("Enter take it");
            if is_choosing && before.is_some() && before != first_of(&self.room, seat) {
                self.check_press_is_refused(seat);
            } else if is_choosing {
                self.room.presses(seat, &[Key::Esc]);
            }
        }
        self.room.pause();
        self.seen.acts += 1;
        for seat in 0..self.room.seats.len() {
            self.check_screen(seat);
        }
    }

    fn check_press_is_refused(&mut self, seat: usize) {
        let acts = self.room.seats[seat].acts;
        self.room.presses(seat, &[Key::Enter]);
        let screen = self.room.seats[seat].text();
        assert!(
            screen.contains("nothing was done") && self.room.seats[seat].acts == acts,
            "{screen}"
        );
        // The refusal goes with the next choice.
        self.room.presses(seat, &[Key::Down]);
        if self.room.seats[seat].text().contains("Enter take it") {
            self.room.presses(seat, &[Key::Esc]);
        }
        self.seen.refused_presses += 1;
    }

    fn types(&mut self, seat: usize, line: &str) {
        self.act(seat, &[Key::Text(line.into()), Key::Enter]);
    }

    /// Says whether it could be taken as it stands.
    fn takes_first_move(&mut self, seat: usize) -> bool {
        let first = first_moves(&self.room.seats[seat]).into_iter().next();
        let is_ready = first.is_some_and(|offer| offer.ready && offer.verb != "notebook");
        if is_ready {
            self.act(seat, &[Key::Down, Key::Enter]);
        }
        is_ready
    }

    fn settle_what_waits(&mut self) {
        for seat in self.players().into_iter().rev() {
            for _move in 0..3 {
                let first = self.room.seats[seat].status().offers.first();
                if first.is_some_and(|offer| offer.source == Source::Waiting) {
                    self.takes_first_move(seat);
                }
            }
        }
    }

    #[track_caller]
    fn check_it_was_played_out(&self) {
        assert_eq!(self.gauge("night").as_deref(), Some("the sun has risen"));
        let Seen { acts, rolls, notes, refused_presses } = self.seen;
        assert!(acts > 30 && rolls > 0 && notes > acts && refused_presses > 3, "{:?}", self.seen);
    }
}

#[test]
fn a_gms_game_is_whole_in_sight_from_the_briefing_to_sunrise() {
    let options = Options { pack: Some("saint-aubrac".into()), ..Options::default() };
    let mut game = Game::new(&options, 1, &["GM", "Anne", "Bruno", "TV"]);

    game.types(1, "pc Anne Duval: midwife, daughter Lise, keeps bees");
    game.types(2, "pc Bruno Roche: quarryman, a bad knee, a loud voice");

    for ending in ["loop", "sunrise"] {
        game.types(1, "go sheepfold");
        game.types(2, "go church");
        game.types(2, "investigate church");
        if ending == "loop" {
            game.types(GM, "wolf Scar");
            game.types(GM, "time 21:00");
            game.types(GM, "Scar attacks Anne");
        }
        for _step in 0..40 {
            game.settle_what_waits();
            if game.gauge("night").as_deref() == Some("over") {
                break;
            }
            let screen = game.room.seats[GM].text();
            assert!([" Where ", " Brief "].iter().all(|pane| screen.contains(pane)), "{screen}");
            let is_early = game.gauge("time").is_some_and(|time| time.starts_with('2'));
            assert!(screen.contains(" Next ") || !is_early, "{screen}");
            game.types(GM, if is_early { "time +30" } else { "time dawn" });
        }
        game.types(GM, ending);
    }
    game.check_it_was_played_out();
}

#[test]
fn a_generated_towns_game_is_whole_in_sight_from_the_first_move_to_sunrise() {
    let pack = Some("new-town".into());
    let options = Options { pack, seed: Some(3), no_gm: true, ..Options::default() };
    let mut game = Game::new(&options, 1, &["Anne", "Bruno", "TV"]);
    for ending in ["loop", "loop", "sunrise"] {
        for _step in 0..25 {
            for seat in game.players() {
                if game.gauge("night").as_deref() != Some("over") {
                    game.takes_first_move(seat);
                }
            }
        }
        if game.gauge("night").as_deref() != Some("over") {
            game.types(0, "daybreak");
        }
        game.types(0, ending);
    }
    game.check_it_was_played_out();
}
