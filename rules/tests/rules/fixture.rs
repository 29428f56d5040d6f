//! A small table to play on: two players with a PC each, two places, an NPC and a werewolf.

use garou_rules::act::{Actor, Command, Denial, Refusal, RollId, Ruling};
use garou_rules::cards::making::{MakeCard, MakePc};
use garou_rules::cards::writing::WriteFact;
use garou_rules::crge::scenes::StartScene;
use garou_rules::loop_garou::clock::{SetClock, StartOver};
use garou_rules::loop_garou::facing::{Face, Faced, Facing};
use garou_rules::loop_garou::fates::{FateRecorded, RecordFate};
use garou_rules::loop_garou::walking::LayRoad;
use garou_rules::loop_garou::whereabouts::PutSomewhere;
use garou_rules::model::{
    Band, CardId, CardLine, Happened, Hours, Kind, LastFaced, Preparation, ProblemId, Rule, SeatId,
    Setting, Time,
};
use garou_rules::pack::{Pack, Task};
use garou_rules::play::play;
use garou_rules::queries::{ProblemQueries, SeatQueries};
use garou_rules::referee::decide;
use garou_rules::seats::{SetRule, take_seat};
use garou_rules::setup::lay_the_table;
use garou_rules::table::undo::ActRecord;
use garou_rules::table::{Reader, Sight, Table};
use std::fmt::Debug;

/// The GM, at a table that has one.
pub const HOST: SeatId = SeatId::HOST;
/// Plays Anne.
pub const ALICE: SeatId = SeatId(2);
/// Plays Bruno.
pub const BOB: SeatId = SeatId(3);

pub const D4: Preparation = Preparation::Unprepared;
pub const D6: Preparation = Preparation::Prepared;
pub const D8: Preparation = Preparation::WellPrepared;

pub fn at(hour: u16, minute: u16) -> Time {
    Time::at(hour, minute).unwrap()
}

/// A night from 20:00 to 06:00, and the game's own task for a werewolf's attack.
fn pack() -> Pack {
    let attack =
        Task { kills: vec![Band::Terrible, Band::Bad], slays: vec![Band::Good], ..Task::default() };
    Pack {
        night: Some(Hours { nightfall: at(20, 0), dawn: at(6, 0) }),
        traits: 3,
        tasks: [("attack".into(), attack)].into(),
        rules: [(Rule::OwnDice, true)].into(),
        ..Pack::default()
    }
}

/// Every die that the rules draw for themselves shows 1.
fn ones(_sides: u32) -> u32 {
    1
}

#[derive(Default)]
pub struct Game {
    pub table: Table,
    pub pack: Pack,
    /// The seats that are connected.
    pub present: Vec<SeatId>,
    /// Seconds since 1970.
    pub now: u64,
    pub anne: CardId,
    pub bruno: CardId,
    pub mill: CardId,
    pub square: CardId,
    pub hugo: CardId,
    pub wolf: CardId,
}

impl Game {
    pub fn with_gm() -> Self {
        Self::new(true)
    }

    pub fn without_gm() -> Self {
        Self::new(false)
    }

    fn new(has_gm: bool) -> Self {
        let mut game = Self { pack: pack(), present: vec![HOST, ALICE, BOB], ..Self::default() };
        let (laying, _) = lay_the_table(&game.pack, &Default::default(), &ones, has_gm);
        game.table.apply(laying);
        for (seat, name) in [(HOST, "Hana"), (ALICE, "Alice"), (BOB, "Bob")] {
            game.table.apply(take_seat(seat, name));
        }

        game.anne = game.by(ALICE, pc("Anne", ["midwife", "mother", "bees"], ALICE));
        game.bruno = game.by(BOB, pc("Bruno", ["quarryman", "knee", "voice"], BOB));
        game.mill = game.by(HOST, card("Mill", Kind::Place));
        game.square = game.by(HOST, card("Square", Kind::Place));
        game.hugo = game.by(HOST, card("Hugo", Kind::Npc));
        game.wolf = game.by(HOST, card("Greymane", Kind::Wolf));
        game
    }

    pub fn public(&self) -> Reader<'_> {
        self.table.public()
    }

    pub fn sight(&self, seat: SeatId) -> Sight {
        Sight::of(seat, self.public().gm() == Some(seat))
    }

    pub fn seen_by(&self, seat: SeatId) -> Reader<'_> {
        self.table.reader(self.sight(seat))
    }

    pub fn attempt<C: Command>(&mut self, seat: SeatId, secretly: bool, command: C) -> Ruling<C> {
        let actor = Actor {
            secretly,
            present: &self.present,
            now: self.now,
            ..Actor::new(seat, self.sight(seat))
        };
        play(&mut self.table, &self.pack, actor, &ones, command)
    }

    /// Gives a command that must be accepted.
    #[track_caller]
    pub fn by<C: Command<Objection: Debug>>(&mut self, seat: SeatId, command: C) -> C::Outcome {
        self.attempt(seat, false, command).unwrap()
    }

    /// The GM gives a command behind the screen.
    #[track_caller]
    pub fn secretly<C: Command<Objection: Debug>>(&mut self, command: C) -> C::Outcome {
        self.attempt(HOST, true, command).unwrap()
    }

    /// The command's own reason to refuse.
    #[track_caller]
    pub fn objection<C: Command>(&mut self, seat: SeatId, command: C) -> C::Objection {
        match self.attempt(seat, false, command) {
            Err(Refusal::Own(objection)) => objection,
            Err(Refusal::Denied(denial)) => panic!("{denial}"),
            Ok(_) => panic!("the command was accepted"),
        }
    }

    /// The shared reason for which a command is refused.
    #[track_caller]
    pub fn denial<C: Command<Objection: Debug>>(&mut self, seat: SeatId, command: C) -> Denial {
        match self.attempt(seat, false, command) {
            Err(Refusal::Denied(denial)) => denial,
            Err(Refusal::Own(objection)) => panic!("the command objects: {objection:?}"),
            Ok(_) => panic!("the command was accepted"),
        }
    }

    /// Gives a command, and returns what a journal would keep of it.
    #[track_caller]
    pub fn journalled<C: Command<Objection: Debug>>(
        &mut self,
        seat: SeatId,
        secretly: bool,
        command: C,
    ) -> ActRecord {
        let actor = Actor { secretly, ..Actor::new(seat, self.sight(seat)) };
        let (decision, _) = decide(&self.table, &self.pack, actor, Some(&ones), command).unwrap();
        let draft = decision.draft;
        ActRecord {
            relied: draft.relied.clone(),
            told: vec![(decision.layer, 1)],
            rolled: draft.rolled,
            for_good: draft.for_good,
            changes: self.table.apply(draft),
            took_back: None,
        }
    }

    pub fn set_rule(&mut self, rule: Rule, on: bool) {
        self.by(HOST, SetRule { rule, on });
    }

    #[track_caller]
    pub fn set_clock(&mut self, time: Time) {
        self.by(HOST, SetClock { time });
    }

    #[track_caller]
    pub fn start_over(&mut self) {
        self.by(HOST, StartOver::default());
    }

    #[track_caller]
    pub fn put(&mut self, card: CardId, to: CardId) {
        self.by(HOST, PutSomewhere::new(card, to));
    }

    pub fn lay_road(&mut self, one: CardId, other: CardId, minutes: u32) {
        self.by(HOST, LayRoad { one, other, minutes: Some(minutes), is_a_secret_way: false });
    }

    #[track_caller]
    pub fn kill(&mut self, card: CardId) -> FateRecorded {
        self.by(HOST, death(card))
    }

    /// A PC faces a problem with a real die, which shows `shown` if it is rolled.
    #[track_caller]
    pub fn face(&mut self, pc: CardId, problem: &str, die: Preparation, shown: i64) -> Faced {
        self.by(HOST, facing(pc, problem, die, shown))
    }

    /// What a PC faced last.
    pub fn roll_of(&self, pc: CardId) -> Option<RollId> {
        self.public().get::<LastFaced>(pc, ()).map(|last| RollId::of(pc, last))
    }

    #[track_caller]
    pub fn locked_band(&self, problem: ProblemId) -> Band {
        self.public().lock(problem).unwrap().attempt.band
    }

    /// The lines of a card that a seat can read.
    pub fn lines(&self, seat: SeatId, card: CardId) -> Vec<&str> {
        self.seen_by(seat).under::<CardLine>(card).map(|(.., line)| line.text.as_str()).collect()
    }
}

pub fn card(name: &str, kind: Kind) -> MakeCard {
    MakeCard { name: name.into(), kind, fact: None }
}

pub fn pc<const N: usize>(name: &str, traits: [&str; N], player: SeatId) -> MakePc {
    MakePc { name: name.into(), traits: traits.map(String::from).into(), player }
}

pub fn fact(card: CardId, text: &str) -> WriteFact {
    WriteFact { card, text: text.into(), from: String::new() }
}

pub fn death(card: CardId) -> RecordFate {
    RecordFate::new(card, Happened::Died("torn apart".into()))
}

pub fn facing(pc: CardId, problem: &str, die: Preparation, shown: i64) -> Face {
    Face { die: Some(die), rolled: Some(shown), ..Face::new(Facing::New(problem.into()), pc) }
}

pub fn scene(title: &str) -> StartScene {
    StartScene { title: title.into(), pc: None, setting: Setting::default() }
}

pub fn about(thread: CardId) -> Setting {
    Setting { thread: Some(thread), ..Setting::default() }
}
