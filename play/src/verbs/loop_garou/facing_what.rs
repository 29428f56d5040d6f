//! What a `face` line means: who faces which problem, and with which die.

use crate::language::mentions::cards_named_in;
use crate::language::parse::{Act, WORD_BYTES};
use crate::language::{CardLookups, Field, Input, Reply, SeatLookups, values};
use crate::language::{Viewpoint, sentence};
use crate::view::odds;
use crate::words::{
    ProblemWords, Refusal, Ruling, begun, listed, name, ready, refusal, refuse, words,
};
use garou_protocol::Offer;
use garou_rules::model::{CardId, Kind, Named, Preparation, Problem, ProblemId, Time};
use garou_rules::names;
use garou_rules::names::{Found, Query, fold};
use garou_rules::posing::problem_against;
use garou_rules::queries::{
    CardQueries, CardRef, DangerQueries, HardNightQueries, ProblemQueries, SeatQueries,
};
use garou_rules::table::Reader;

/// "face stable prepared with the shotgun" would name a new problem, and so roll past the lock.
pub fn on_the_known_problem(act: &Act, viewpoint: Viewpoint, reader: Reader) -> Option<Act> {
    let typed = act.fields.get(Field::SUBJECT).filter(|typed| !values::is_a_die(typed))?;
    let called = typed
        .rsplit_once(' ')
        .filter(|(_, last)| values::is_a_die(last))
        .map_or(&**typed, |(called, _)| called);
    if !matches!(reader.find_problem(called), Found::Nothing(_)) {
        return None;
    }
    let mut readings =
        sentence::read(&format!("face {typed}"), viewpoint, reader, None).all.into_iter();
    let mut found = readings
        .next()
        .filter(|one| one.is_sure && !one.is_delicate && one.act.verb.name == act.verb.name)?;
    // "Wolf at the mill", "Wolf pack" and "Wolf with two heads" are new, though "Wolf in the stable" is known.
    let folded = fold(typed);
    let known = fold(found.act.fields.get(Field::SUBJECT)?);
    let said = Vec::from_iter(names::words(&folded));
    let telling =
        Vec::from_iter(names::words(&known).filter(|word| !["the", "a", "an"].contains(word)));
    let is_in_full =
        telling.iter().all(|word| said.contains(word) || ["in", "at", "of"].contains(word));
    let has = |key| found.act.fields.contains_key(key);
    let says = |words: &[&str]| words.iter().any(|word| said.contains(word));
    let is_a_preparation = says(&["prepared", "unprepared"])
        || !cards_named_in(reader, &said, &[Kind::Thing, Kind::Npc, Kind::Pc]).is_empty();
    let is_only_reworded = match has(Field::TEXT) || has("with") {
        _ if has("at") || has("against") => is_in_full && telling.len() > 1,
        true => says(&["with", "using", "bringing"]) && (is_in_full || is_a_preparation),
        false => is_in_full || says(&["prepared", "unprepared", "again"]),
    };
    let is_alone = readings.next().is_none_or(|next| next.cost > found.cost);
    found
        .act
        .fields
        .extend(act.fields.clone().into_iter().filter(|(name, _)| *name != Field::SUBJECT));
    (is_only_reworded && is_alone).then_some(found.act)
}

/// Takes the die off the end of the subject, or from `die=`.
pub fn name_and_die<'a>(input: &Input<'a>) -> Ruling<(&'a str, Option<Preparation>)> {
    let subject = input.subject();
    let is_whole_name = input.actor_view.table.named::<Problem>(&fold(subject)).next().is_some();
    let (called, die) = match subject.rsplit_once(' ').unwrap_or(("", subject)) {
        (called, word) if values::is_a_die(word) && !is_whole_name => (called, Some(word)),
        _ => (subject, None),
    };
    // Only a word with a digit can be a die, and folding a long text is dear.
    let numbered = names::words(called).chain(names::words(input.text()));
    let numbered =
        numbered.filter(|word| word.len() <= WORD_BYTES && word.contains(char::is_numeric));
    let folded = fold(&Vec::from_iter(numbered).join(" "));
    let stray =
        names::words(&folded).find(|word| values::DICE.contains(&word.trim_start_matches('1')));
    let stray = stray.or(called
        .rsplit(' ')
        .next()
        .filter(|word| Preparation::ALL.iter().any(|level| level.name() == *word)));
    if let Some(stray) = stray.filter(|_| {
        die.or(input.field("die")).is_none()
            && !(is_whole_name && fold(called).contains(stray.unwrap_or_default()))
    }) {
        refuse!(
            "\"{stray}\" is not where the die goes, so nothing was rolled. The line is \"face PROBLEM d6: WHAT YOU BRING\", with d4, d6 or d8."
        );
    }

    if die.zip(input.field("die")).is_some_and(|(one, other)| !one.eq_ignore_ascii_case(other)) {
        refuse!("The line names two different dice. Give one.");
    }
    Ok((called, die.or(input.field("die")).map(values::preparation).transpose()?))
}

/// A roll that is on a PC's screen: for a problem, or for a danger that has none yet.
pub struct Awaited {
    pub problem: Result<ProblemId, Problem>,
    pub time: Option<Time>,
}

pub fn awaited_by(input: &Input, pc: CardId) -> Vec<Awaited> {
    let reader = input.audience_view();
    if reader.is_hard_night() {
        let problems = reader.peril_of(pc).into_iter().flat_map(|peril| &peril.problems);
        return problems.map(|id| Awaited { problem: Ok(*id), time: None }).collect();
    }
    let planned = reader
        .awaited_roll(pc)
        .map(|roll| Awaited { problem: Ok(roll.problem), time: Some(roll.time) });
    let threats = reader.threats_to(pc).into_iter().map(|threat| {
        let new = || problem_against(reader, input.pack, &threat.event.causes, threat.place);
        Awaited { problem: threat.problem.ok_or_else(new), time: Some(threat.event.time) }
    });
    planned.into_iter().chain(threats).collect()
}

/// A bare `roll d6`, while that PC's roll waits, would otherwise count for nothing.
pub fn for_the_problem_that_waits(input: &Input) -> Option<Refusal> {
    let die = input.subject().to_lowercase();
    if !values::DICE.contains(&&*die) || input.act.fields.len() > 1 || input.says_secret() {
        return None;
    }
    let pc = input.acting_pc().ok()?;
    awaited_by(input, pc.id).first()?;
    let ways = [
        ready(format!("face it with the {die}"), format!("face {die} as={}", pc.name())),
        ready("only roll it", format!("roll 1{die}")),
    ];
    Some(refusal!("A problem waits for {}. Is this roll for that?", pc.name()).offering(ways))
}

pub fn known_or_new(
    input: &Input,
    reply: &mut Reply,
    called: &str,
    awaited: &[Awaited],
) -> Ruling<Option<ProblemId>> {
    let reader = input.audience_view();
    // "The wolf again" is more likely the wolf than a new problem.
    let folded = fold(called);
    let bare = ["the ", "a ", "an "]
        .iter()
        .find_map(|article| folded.strip_prefix(article))
        .unwrap_or(&folded);
    let mut unpadded = [bare, &folded]
        .into_iter()
        .flat_map(|name| reader.table.named::<Problem>(name.trim_end_matches(" again")));
    let is_awaited =
        |id: &ProblemId| awaited.iter().any(|one| one.problem.as_ref().ok() == Some(id));
    let is_listed = |id: &ProblemId| {
        reader.get::<Problem>(*id, ()).is_some_and(|one| input.actor_view.is_listed(*id, one))
    };
    let found = match (input.actor_view.find_problem(called), unpadded.find(is_listed)) {
        (Found::Many(all), _) => {
            all.iter().copied().find(is_awaited).map_or(Found::Many(all), Found::One)
        }
        (Found::Nothing(_), Some(padded)) => Found::Nothing(vec![padded]),
        (found, _) => found,
    };
    match found {
        Found::Nothing(near) if near.is_empty() => {
            let query = Query::new(called);
            let similar = reader
                .table
                .names::<Problem>()
                .filter(|(other, id)| input.is_preview && query.resembles(other) && is_listed(id));
            let lines = similar.take(3).map(|(_, id)| {
                words![name(reader.problem_name(id)), "  ", reader.lock_in_brief(id)]
            });
            reply.memory = ("A new problem, unless it is one of these".into(), lines.collect());
            Ok(None)
        }
        Found::Nothing(near) => {
            let names: Vec<&str> = near.iter().take(3).map(|id| reader.problem_name(*id)).collect();
            let meant = names.iter().map(|known| {
                begun(
                    *known,
                    input.line_with(Field::SUBJECT, &input.subject().replacen(called, known, 1)),
                )
            });
            Err(refusal!(
                "No problem is called \"{called}\". Did you mean {}? If it is new, \"problem {called}\" makes it.",
                listed(&names, "or")
            )
            .offering(meant.chain([begun("it is a new problem", format!("problem {called}"))])))
        }
        found => {
            let id = if let Found::One(id) = found { id } else { input.problem_called(called)? };
            let history = reader.lock_history(id).into_iter().chain(odds::in_brief(reader, id));
            reply.memory = (reader.problem_name(id).into(), history.collect());
            reply.alternatives = if reader.is_hard_night() {
                Vec::new()
            } else {
                other_dice(input, Some(id), called)
            };
            if fold(reader.problem_name(id)) != folded {
                reply.alternatives.push(begun("it is a new problem", format!("problem {called}")));
            }
            Ok(Some(id))
        }
    }
}

/// The same act with each die that could be rolled, so that who faces it and what they bring are kept.
pub fn other_dice(input: &Input, problem: Option<ProblemId>, called: &str) -> Vec<Offer> {
    let mut act = Act { fields: input.act.fields.clone(), ..*input.act };
    act.fields.retain(|name, _| !["die", "rolled"].contains(name));
    let offer = |crate::words::WayToFace { label, subject, .. }| {
        act.fields.insert(Field::SUBJECT, subject);
        ready(label, act.to_line(input.pack))
    };
    input.audience_view().ways_to_meet(problem, called).into_iter().map(offer).collect()
}

/// The GM may have an NPC stand in.
pub fn facer<'a>(input: &Input<'a>) -> Ruling<CardRef<'a>> {
    input.acting_pc().or_else(|no_pc| {
        let is_no_pc = |typed: &&str| {
            matches!(input.actor_view.find_card(typed, &[Kind::Pc], false), Found::Nothing(_))
        };
        input
            .field("as")
            .filter(is_no_pc)
            .and_then(|typed| input.card_called(typed, &[Kind::Npc]).ok())
            .or_else(|| the_only_one_awaited(input))
            .ok_or(no_pc)
    })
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
