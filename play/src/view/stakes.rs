//! What a roll could win and cost, as the note under a move. It is drawn from the table alone.

use crate::language::Viewpoint;
use crate::view::odds;
use garou_protocol::Offer;
use garou_rules::model::{
    Band, CardId, Condition, EventOutcome, Layer, Named, Obstacle, Occurrence, Preparation,
    Problem, ProblemId,
};
use garou_rules::names::MOST_LISTED;
use garou_rules::pack::Task;
use garou_rules::queries::{
    CardQueries, DangerQueries, HardNightQueries, NightQueries, ProblemQueries,
};
use garou_rules::table::Reader;
use garou_wording::words::{CardWords, Noted, listed};

/// One PC's stakes in one problem.
pub struct Stakes<'a> {
    task: Option<&'a Task>,
    /// "you", or the PC's name.
    who: &'a str,
    /// The names of those who live if it is won, and die if it is not.
    victims: Vec<&'a str>,
    /// Nobody can rule otherwise, so a band that kills is sure to.
    is_binding: bool,
}

/// Whom an event still to come kills, unless this problem is won.
fn hanging_on<'a>(reader: Reader, event: &'a Occurrence, problem: ProblemId) -> &'a [CardId] {
    let is_it = |other: ProblemId| reader.same_problem(other) == problem;
    match &event.outcome {
        _ if event.tick < reader.now() || event.is_told => &[],
        EventOutcome::Happens if event.causes.remedies().any(is_it) => &event.killed,
        EventOutcome::Prevented(Obstacle::Met(Condition::Won(won))) if is_it(*won) => {
            &event.causes.kills
        }
        _ => &[],
    }
}

fn victims_of(reader: Reader<'_>, problem: ProblemId) -> Vec<&str> {
    let mut victims = Vec::new();
    for event in &reader.course().events {
        for card in hanging_on(reader, event, problem) {
            let called = reader.card_name(*card);
            let is_a_pc = reader.pcs().any(|(pc, _)| pc.id == *card);
            if !is_a_pc && !reader.is_dead(*card) && !victims.contains(&called) {
                victims.push(called);
            }
        }
    }
    victims.truncate(MOST_LISTED);
    victims
}

/// Of a danger that is upon a PC, and has no problem yet.
fn victims_before(reader: Reader<'_>, pc: CardId) -> Vec<&str> {
    let threat = reader.threats_to(pc).into_iter().next();
    let killed = threat.into_iter().flat_map(|threat| &threat.event.killed);
    killed.take(MOST_LISTED).map(|card| reader.card_name(*card)).collect()
}

fn in_one_line(parts: impl IntoIterator<Item = Option<String>>) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join("; ")
}

impl<'a> Stakes<'a> {
    /// With no `problem`, the first roll will make one.
    pub fn of(
        reader: Reader<'a>,
        viewpoint: Viewpoint<'a>,
        pc: CardId,
        problem: Option<ProblemId>,
    ) -> Self {
        let reader = reader.audience_of(Layer::Table);
        let problem = problem.map(|id| reader.same_problem(id));
        let posed = problem.and_then(|id| reader.get::<Problem>(id, ()));
        let is_own = reader.player_of(pc) == Some(viewpoint.seat);
        Self {
            task: posed.and_then(|posed| viewpoint.pack.tasks.get(&posed.task)),
            who: if is_own { "you" } else { reader.card_name(pc) },
            victims: match problem {
                Some(id) => victims_of(reader, id),
                None => victims_before(reader, pc),
            },
            is_binding: reader.is_hard_night(),
        }
    }

    fn kills(&self, band: Band) -> bool {
        self.task.is_some_and(|task| task.kills.contains(&band))
    }

    /// "saves Lise 50 %; a 1 kills you".
    pub fn of_rolling(&self, die: Preparation) -> String {
        let chance = (odds::of_winning(die, 0) * 100.0).round();
        let hope = if self.victims.is_empty() {
            format!("wins {chance} %")
        } else {
            format!("saves {} {chance} %", listed(&self.victims, "and"))
        };

        let fatal = Vec::from_iter((1..=die.sides()).filter(|face| self.kills(Band::of(*face))));
        let faces = match fatal[..] {
            [] => None,
            [only] => Some(format!("a {only}")),
            _ if fatal.len() == die.sides() as usize => Some("any roll".into()),
            [first, .., last] if (last - first) as usize + 1 == fatal.len() => {
                Some(format!("{first} to {last}"))
            }
            _ => Some(listed(fatal.iter().map(u32::to_string), "or")),
        };
        in_one_line([Some(hope), faces.map(|faces| format!("{faces} kills {}", self.who))])
    }

    /// What the game says that it takes to bring this die.
    pub fn what_earns(&self, die: Preparation) -> Option<&'a str> {
        let words = match die {
            Preparation::Unprepared => return None,
            Preparation::Prepared => &self.task?.prepared,
            Preparation::WellPrepared => &self.task?.well_prepared,
        };
        (!words.is_empty()).then_some(words)
    }

    /// "Lise dies", "Lise and Hugo live", or nothing.
    pub fn for_the_victims(&self, is_won: bool) -> Option<String> {
        let fate = if is_won { "live" } else { "die" };
        let ending = if self.victims.len() == 1 { "s" } else { "" };
        let named = listed(&self.victims, "and");
        (!self.victims.is_empty()).then(|| format!("{named} {fate}{ending}"))
    }

    /// An offer that ends in this band with no more dice, and so says what comes of it.
    pub fn settling_for(&self, band: Band, offer: Offer) -> Offer {
        let result = format!("it stands as {}, every night", band.name());
        let death = self.kills(band).then(|| format!("it kills {}", self.who));
        let victims = self.for_the_victims(band >= Band::Acceptable);
        let fatal = self.is_binding && death.is_some();
        Offer { fatal, ..offer.noting(in_one_line([Some(result), death, victims])) }
    }
}
