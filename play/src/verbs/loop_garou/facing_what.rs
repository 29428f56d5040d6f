//! What a `face` line means: who faces which problem, and with which die.

use crate::language::parse::WORD_BYTES;
use crate::language::{CardLookups, Field, Input, Reply, SeatLookups, values};
use crate::view::odds;
use garou_protocol::{Line, Offer};
use garou_rules::model::{CardId, Kind, Named, Preparation, Problem, ProblemId, Time};
use garou_rules::names;
use garou_rules::names::{Found, Query, fold};
use garou_rules::posing::problem_against;
use garou_rules::queries::{
    CardQueries, CardRef, DangerQueries, HardNightQueries, ProblemQueries, SeatQueries,
};
use garou_wording::words::{
    Call, Phrase, ProblemWords, Refusal, Ruling, WayToFace, listed, name, refusal, words,
};

/// How many problems are suggested in place of a name that matches none.
const NEAR_MISSES_SHOWN: usize = 3;

pub struct FaceLine<'a> {
    pub pc: CardRef<'a>,
    /// The subject without its die. It is empty for whichever roll waits.
    pub typed_name: &'a str,
    pub problem: MeantProblem,
    pub die: Option<Preparation>,
    /// When the roll is due, if it has been waiting for this PC.
    pub awaited_at: Option<Time>,
}

pub enum MeantProblem {
    Known(ProblemId),
    New(Box<Problem>),
}

impl MeantProblem {
    pub fn id(&self) -> Option<ProblemId> {
        if let Self::Known(id) = self { Some(*id) } else { None }
    }
}

impl<'a> FaceLine<'a> {
    /// The `reply` gets what the table remembers of the problem, and the line's other readings.
    pub fn read(input: &Input<'a>, reply: &mut Reply) -> Ruling<Self> {
        let (typed_name, die) = name_and_die(input)?;
        // A problem's history is worth previewing even while it is unclear who faces it.
        let pc = facer(input);
        let awaited = pc.as_ref().map(|pc| awaited_by(input, pc.id)).unwrap_or_default();

        let problem = if typed_name.is_empty() {
            let Some(first) = awaited.first() else {
                return Err(pc.err().unwrap_or_else(no_problem_waits));
            };
            awaited_problem(input, reply, first, &awaited)?
        } else {
            match known_problem(input, reply, typed_name, &awaited)? {
                Some(id) => MeantProblem::Known(id),
                None => new_problem(input.new_name(typed_name)?),
            }
        };
        let its_turn = awaited.iter().find(|roll| roll.problem.id() == problem.id());
        let awaited_at = its_turn.and_then(|roll| roll.time);
        Ok(Self { pc: pc?, typed_name, problem, die, awaited_at })
    }
}

fn new_problem(name: String) -> MeantProblem {
    MeantProblem::New(Box::new(Problem { name, ..Problem::default() }))
}

fn no_problem_waits() -> Refusal {
    refusal!("No problem waits for a roll.").remedy(Phrase::either(
        "Name one before the die, as in \"face The millrace d6\".",
        "Name one before the die.",
    ))
}

/// Takes the die off the end of the subject, or from `die=`.
fn name_and_die<'a>(input: &Input<'a>) -> Ruling<(&'a str, Option<Preparation>)> {
    let subject = input.subject();
    let is_whole_name = input.actor_view.table.named::<Problem>(&fold(subject)).next().is_some();
    let (called, trailing_die) = match subject.rsplit_once(' ').unwrap_or(("", subject)) {
        (called, word) if values::is_a_die(word) && !is_whole_name => (called, Some(word)),
        _ => (subject, None),
    };
    let keyed_die = input.field("die");
    let die = trailing_die.or(keyed_die);

    if die.is_none()
        && let Some(stray) = stray_die(called, input.text())
        && !(is_whole_name && fold(called).contains(&stray))
    {
        return Err(refusal!("\"{stray}\" is not where the die goes, so nothing was rolled.")
            .typed_remedy("The line is \"face PROBLEM d6: WHAT YOU BRING\", with d4, d6 or d8."));
    }
    if let Some(trailing) = trailing_die
        && let Some(keyed) = keyed_die
        && !trailing.eq_ignore_ascii_case(keyed)
    {
        return Err(refusal!("The line names two different dice.").remedy("Give one."));
    }
    Ok((called, die.map(values::preparation).transpose()?))
}

/// A die among the words of a name or a preparation, or a level of preparation that ends the name.
fn stray_die(called: &str, preparation: &str) -> Option<String> {
    // Only a word with a digit can be a die, and folding a long text is dear.
    let has_a_digit = |word: &&str| word.len() <= WORD_BYTES && word.contains(char::is_numeric);
    let numbered = names::words(called).chain(names::words(preparation)).filter(has_a_digit);
    let folded = fold(&Vec::from_iter(numbered).join(" "));
    let die =
        names::words(&folded).find(|word| values::DICE.contains(&word.trim_start_matches('1')));

    let is_a_level = |word: &&str| Preparation::ALL.iter().any(|level| level.name() == *word);
    die.or(called.rsplit(' ').next().filter(is_a_level)).map(str::to_owned)
}

/// The GM may have an NPC stand in.
fn facer<'a>(input: &Input<'a>) -> Ruling<CardRef<'a>> {
    input.acting_pc().or_else(|no_pc| {
        npc_standing_in(input).or_else(|| the_only_one_awaited(input)).ok_or(no_pc)
    })
}

fn npc_standing_in<'a>(input: &Input<'a>) -> Option<CardRef<'a>> {
    let typed = input.field("as")?;
    match input.actor_view.find_card(typed, &[Kind::Pc], false) {
        Found::Nothing(_) => input.card_called(typed, &[Kind::Npc]).ok(),
        _ => None,
    }
}

/// A line that names no PC is for the one whose roll is waiting.
fn the_only_one_awaited<'a>(input: &Input<'a>) -> Option<CardRef<'a>> {
    if input.field("as").is_some() || !values::is_a_die(input.subject()) {
        return None;
    }
    let reader = input.audience_view();
    let is_awaited = |pc: &CardRef| {
        reader.may_act_for(input.seat, pc.id) && !awaited_by(input, pc.id).is_empty()
    };
    let pcs = Vec::from_iter(reader.pcs().map(|(pc, _)| pc).filter(is_awaited));
    if let [only] = pcs[..] { Some(only) } else { None }
}

/// A roll that is on a PC's screen: for a problem, or for a danger that has none yet.
struct Awaited {
    problem: MeantProblem,
    time: Option<Time>,
}

fn awaited_by(input: &Input, pc: CardId) -> Vec<Awaited> {
    let reader = input.audience_view();
    let known = |id, time| Awaited { problem: MeantProblem::Known(id), time };
    if reader.is_hard_night() {
        let problems = reader.peril_of(pc).into_iter().flat_map(|peril| &peril.problems);
        return problems.map(|id| known(*id, None)).collect();
    }

    let planned = reader.awaited_roll(pc).map(|roll| known(roll.problem, Some(roll.time)));
    let threats = reader.threats_to(pc).into_iter().map(|threat| {
        let problem = match threat.problem {
            Some(id) => MeantProblem::Known(id),
            None => {
                let causes = &threat.event.causes;
                let problem = problem_against(reader, input.pack, causes, threat.place);
                MeantProblem::New(Box::new(problem))
            }
        };
        Awaited { problem, time: Some(threat.event.time) }
    });
    planned.into_iter().chain(threats).collect()
}

/// The problem of a `roll` that waits, as if its name had been typed.
fn awaited_problem(
    input: &Input,
    reply: &mut Reply,
    roll: &Awaited,
    awaited: &[Awaited],
) -> Ruling<MeantProblem> {
    match &roll.problem {
        MeantProblem::New(against_a_danger) => Ok(MeantProblem::New(against_a_danger.clone())),
        MeantProblem::Known(id) => {
            let called = input.audience_view().problem_name(*id);
            let known = known_problem(input, reply, called, awaited)?;
            Ok(known.map_or_else(|| new_problem(String::new()), MeantProblem::Known))
        }
    }
}

/// A bare `roll d6`, while that PC's roll waits, would otherwise count for nothing.
pub fn for_the_problem_that_waits(input: &Input) -> Option<Refusal> {
    let die = input.subject().to_lowercase();
    if !values::DICE.contains(&&*die) || input.act.fields.len() > 1 || input.says_secret() {
        return None;
    }
    let pc = input.acting_pc().ok()?;
    if awaited_by(input, pc.id).is_empty() {
        return None;
    }

    let face = Call::to("face").subject(&die).key("as", pc.name());
    let roll = Call::to("roll").subject(format!("1{die}"));
    let face = face.complete(format!("face it with the {die}"));
    let ways = [Offer { dice: die, ..face }, roll.complete("only roll it")];
    Some(refusal!("A problem waits for {}. Is this roll for that?", pc.name()).offering(ways))
}

/// The problem that is `called` so, or none where that is a new one's name.
fn known_problem(
    input: &Input,
    reply: &mut Reply,
    called: &str,
    awaited: &[Awaited],
) -> Ruling<Option<ProblemId>> {
    let id = match look_up(input, called, awaited) {
        Found::One(id) => id,
        Found::Many(_) => input.problem_called(called)?,
        Found::Nothing(near) if near.is_empty() => {
            let similar =
                if input.is_preview { similar_problems(input, called) } else { Vec::new() };
            reply.memory = ("A new problem, unless it is one of these".into(), similar);
            return Ok(None);
        }
        Found::Nothing(near) => return Err(did_you_mean(input, called, &near)),
    };

    let reader = input.audience_view();
    let history = reader.lock_history(id).into_iter().chain(odds::in_brief(reader, id));
    reply.memory = (reader.problem_name(id).into(), history.collect());
    reply.alternatives = if reader.is_hard_night() {
        Vec::new()
    } else {
        offers_to_face(input, reader.ways_to_face(id))
    };
    if fold(reader.problem_name(id)) != fold(called) {
        reply.alternatives.push(as_a_new_problem(called));
    }
    Ok(Some(id))
}

/// Of several matches, one that waits for a roll wins.
fn look_up(input: &Input, called: &str, awaited: &[Awaited]) -> Found<ProblemId> {
    let is_awaited = |id: &ProblemId| awaited.iter().any(|roll| roll.problem.id() == Some(*id));
    match input.actor_view.find_problem(called) {
        Found::Many(matches) => {
            matches.iter().copied().find(is_awaited).map_or(Found::Many(matches), Found::One)
        }
        Found::Nothing(near) => {
            Found::Nothing(without_padding(input, called).map_or(near, |id| vec![id]))
        }
        found => found,
    }
}

/// "The wolf again" is more likely the wolf than a new problem.
fn without_padding(input: &Input, called: &str) -> Option<ProblemId> {
    let table = input.audience_view().table;
    let folded = fold(called);
    let bare = ["the ", "a ", "an "].iter().find_map(|article| folded.strip_prefix(article));
    [bare.unwrap_or(&folded), &folded]
        .into_iter()
        .flat_map(|name| table.named::<Problem>(name.trim_end_matches(" again")))
        .find(|id| is_listed(input, *id))
}

fn is_listed(input: &Input, id: ProblemId) -> bool {
    let problem = input.audience_view().get::<Problem>(id, ());
    problem.is_some_and(|problem| input.actor_view.is_listed(id, problem))
}

/// Problems with a name like this one, and how their locks stand.
fn similar_problems(input: &Input, called: &str) -> Vec<Line> {
    let reader = input.audience_view();
    let query = Query::new(called);
    let names = reader.table.names::<Problem>();
    names
        .filter(|(other, id)| query.resembles(other) && is_listed(input, *id))
        .take(NEAR_MISSES_SHOWN)
        .map(|(_, id)| words![name(reader.problem_name(id)), "  ", reader.lock_in_brief(id)])
        .collect()
}

fn did_you_mean(input: &Input, called: &str, near: &[ProblemId]) -> Refusal {
    let reader = input.audience_view();
    let names: Vec<&str> =
        near.iter().take(NEAR_MISSES_SHOWN).map(|id| reader.problem_name(*id)).collect();
    let corrected = |known: &&str| {
        let subject = input.subject().replacen(called, known, 1);
        input.call_with(Field::SUBJECT, &subject).partial(*known)
    };
    let pose = as_a_new_problem(called);
    refusal!("No problem is called \"{called}\".")
        .remedy(format!("Did you mean {}?", listed(&names, "or")))
        .typed_remedy(format!("If it is new, \"{}\" makes it.", pose.line))
        .offering(names.iter().map(corrected).chain([pose]))
}

fn as_a_new_problem(called: &str) -> Offer {
    Call::to("problem").subject(called).partial("it is a new problem")
}

/// The same act in each of these ways, so that who faces it and what they bring are kept.
pub fn offers_to_face(input: &Input, ways: Vec<WayToFace>) -> Vec<Offer> {
    let mut act = input.act.clone();
    act.fields.retain(|name, _| !["die", "rolled"].contains(name));
    let offer = |way: WayToFace| {
        act.fields.insert(Field::SUBJECT, way.subject);
        let dice = way.die.map(|die| die.to_string()).unwrap_or_default();
        Offer { dice, ..act.to_call(input.pack).complete(way.label) }
    };
    ways.into_iter().map(offer).collect()
}
