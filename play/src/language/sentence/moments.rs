//! How things stand as a line is read: what waits for a roll, and which roll has just been made.

use super::line::Line;
use super::phrasing::Moment;
use super::vocabulary::HUSHED;
use crate::language::Verb;
use garou_rules::model::{Attempt, CardId, Kind, LastFaced, Layer, Pc, Problem, ProblemId};
use garou_rules::queries::{
    CardQueries, DangerQueries, HardNightQueries, NightQueries, ProblemQueries, SceneQueries,
    SeatQueries,
};

/// A problem that was posed no more entries ago than this still waits.
const POSED_LATELY: usize = 4;

/// `is_hushed` says that the line has asked for secrecy.
pub fn holds(moment: Moment, line: &Line, verb: &Verb, is_hushed: bool) -> bool {
    let reader = line.reader;
    let gm = reader.gm();
    let is_gm = gm == Some(line.viewpoint.seat);
    let has_a_night = line.viewpoint.pack.night.is_some();
    let is_unmade = || line.me.is_none() && reader.pcs_of(line.viewpoint.seat).next().is_none();
    match moment {
        Moment::Gm => is_gm,
        Moment::Teller => is_gm || gm.is_none(),
        Moment::Player => gm.is_some() && !is_gm,
        Moment::Oracle => gm.is_none(),
        Moment::Town => is_gm || (has_a_night && (gm.is_none() || !is_unmade())),
        Moment::Journal => !has_a_night,
        Moment::Unmade => !is_gm && is_unmade(),
        Moment::Traitless => line.me.is_some_and(|me| {
            line.viewpoint.pack.traits > 0
                && reader.get::<Pc>(me.id, ()).is_none_or(|pc| pc.traits.is_empty())
        }),
        Moment::Mine => is_about_me(line),
        Moment::Asking => {
            let is_open = ["what", "who", "where", "how", "which", "why"]
                .contains(&line.word(usize::from(line.word(0) == "and")));
            line.is_a_question()
                || line.is_polite()
                || (is_open && !line.said().ends_with(['.', '!']))
        }
        Moment::Open => reader.last_faced().iter().any(|(_, last)| last.open),
        Moment::Rolled => unworded_roll(line).is_some(),
        Moment::Scene => reader.running_scene().is_some(),
        Moment::Unmasking => is_gm && !is_hushed && is_an_unmasking(line.whole()),
        Moment::Masked => !is_gm || is_hushed || !is_an_unmasking(line.whole()),
        Moment::Hushed => is_gm && is_hushed,
        Moment::Alone => line.part.is_none(),
        Moment::Listing => line.part.as_ref().is_some_and(|part| {
            part.continues_a_list && (part.follows == "thread") == (verb.name == "thread")
        }),
        Moment::Fresh => line.recent().iter().take(POSED_LATELY).any(|entry| entry.kind == "loop"),
    }
}

fn is_an_unmasking(line: &Line) -> bool {
    let says = |words: &[&str]| line.tokens.iter().any(|token| words.contains(&&*token.word));
    let is_slain = line.named(&[Kind::Wolf]).any(|wolf| line.reader.is_dead(wolf.id));
    let cues = [
        "was", "along", "clip", "unmask", "unmasked", "reveal", "revealed", "yes", "yep", "see",
        "body",
    ];
    (is_slain || says(&cues)) && !says(&HUSHED)
}

/// Whether the words tell of the seat's own PC, and of nobody else's doing.
fn is_about_me(line: &Line) -> bool {
    let first = (0..line.tokens.len()).find(|at| !line.is_a_mark(*at)).unwrap_or_default();
    let names_another =
        line.cards(first, Kind::MORTALS).iter().any(|card| Some(card.what) != line.me);
    let is_of_something_else =
        ["the", "a", "an", "there", "it", "my", "that"].contains(&line.word(first));
    let reports = (0..line.tokens.len()).any(|at| line.is_a_hedge(at) || line.is_reporting(at));
    line.me.is_some()
        && !names_another
        && !is_of_something_else
        && !reports
        && !line.is_a_question()
}

/// The newest roll, for as long as nobody has said what came of it and its PC has not moved on.
pub fn unworded_roll<'a>(line: &Line<'a>) -> Option<&'a LastFaced> {
    let reader = line.reader.audience_of(Layer::Table);
    let (pc, last) = reader.last_faced().into_iter().next()?;
    let attempt = reader.get::<Attempt>(last.problem, last.filed)?;
    let is_now = reader.clock_of(pc, reader.hours()?) == attempt.time;
    (attempt.was_rolled() && attempt.outcome.is_empty() && is_now && !reader.is_dead(pc))
        .then_some(last)
}

/// What a PC could face now with no more said.
#[derive(Clone, Copy)]
pub enum Waiting {
    /// It is on their screen. It has no problem yet where the first roll makes one.
    Danger(Option<ProblemId>),
    Posed(ProblemId),
}

pub fn waiting_for(line: &Line, pc: CardId) -> Option<Waiting> {
    let reader = line.reader.audience_of(Layer::Table);
    if reader.is_hard_night() {
        return Some(Waiting::Danger(Some(*reader.peril_of(pc)?.problems.first()?)));
    }
    let planned = reader.awaited_roll(pc).map(|roll| Some(roll.problem));
    if let Some(problem) = planned.or_else(|| Some(reader.threats_to(pc).first()?.problem)) {
        return Some(Waiting::Danger(problem));
    }
    let (id, (), newest) = reader.table.all::<Problem>().next_back()?;
    let is_untried = !newest.is_prepared && reader.attempts(id).is_empty();
    let was_just_posed =
        || line.recent().iter().take(POSED_LATELY).any(|entry| entry.kind == "problem");
    (is_untried && was_just_posed()).then_some(Waiting::Posed(id))
}
