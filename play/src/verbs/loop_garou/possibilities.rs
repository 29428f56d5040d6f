//! Writing an event in one's own words, or with keys, and correcting it.

use crate::language::mentions::time_named_in;
use crate::language::{
    CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb, conditions, parse,
};
use crate::verbs::fields::FROM;
use crate::verbs::loop_garou::plain_words::{Harm, harm_in};
use crate::verbs::loop_garou::suggesting::SuggestedKeys;
use crate::view::ahead;
use garou_protocol::{Offer, plain};
use garou_rules::loop_garou::possibilities::{AddPossibility, AmendEvent, TurningObjection};
use garou_rules::model::{
    CardId, Causes, EventId, Iteration, Kind, Layer, Possibility, Problem, ProblemId, Spot, Tick,
    Time,
};
use garou_rules::names::{Found, Query, fold};
use garou_rules::queries::{CardQueries, CardRef, HardNightQueries, NightQueries};
use garou_rules::table::Reader;
use garou_wording::happening::events::{EventHappening, WrittenEvent, how_often};
use garou_wording::words::{
    Call, EventText, NamedCauses, Refusal, Ruling, bad_causes, capitalised, line_number, refusal,
};

pub const CALLED: Field = Field::key("called", "NAME", "Called", Takes::Name);
pub const BY: Field = Field::key("by", "CARD", "Done by", Takes::Card(Kind::MORTALS));
pub const IF: Field = Field::key("if", "CONDITIONS", "Only if", Takes::Conditions).list();
pub const UNLESS: Field = Field::key("unless", "CONDITIONS", "Unless", Takes::Conditions).list();
pub const KILLS: Field = Field::key("kills", "CARDS", "Kills", Takes::Card(Kind::MORTALS)).list();
pub const HURTS: Field = Field::key("hurts", "CARDS", "Hurts", Takes::Card(Kind::MORTALS)).list();
pub const MOVES: Field =
    Field::key("moves", "CARDS", "Brings there", Takes::Card(Kind::MOVERS)).list();
/// The keys that only an event's line takes.
pub const OF_EVENTS: &[&str] =
    &["time", "at", "called", "by", "if", "unless", "kills", "hurts", "moves"];

pub const POSSIBILITY: Verb = Verb::new("possibility", possibility)
    .aliases(&["p"])
    .about("Writes an event: something that happens every night, unless it is prevented")
    .example("possibility hugo: rings the bell time=22:00")
    .fields(&[
        Field::CARD,
        Field::text("TEXT", "What happens"),
        Field::AT,
        Field::TIME,
        KILLS,
        BY,
        UNLESS,
        IF,
        CALLED,
        HURTS,
        MOVES,
        Field::key("once", "yes", "Only this once", Takes::YES),
        FROM,
    ])
    .or_secretly()
    .at_night()
    .says(&[
        "{subject} always {text} ~ [$nightly]",
        "$nightly {time} {at} {subject} {text}",
        "$nightly ~ {subject} {text}",
        "{subject} {text} ~ $nightly",
        "(schedule / [$new] event|possibility [for|on]) [$nightly] [[at] {time}] [{at}] {subject} {text} [~ $nightly]",
    ])
    .may_mean(&[
        "[at] {time} ~ {subject:full} {text}",
        "{subject:full} [will] {text} ~ at|around {time}",
        "@teller if|unless|when {if} ,|then ({subject:full} {text} / {text})",
        "{subject:full} {text} ~ if|unless {if}",
    ])
    .foretells();

/// How many of the newest problems are offered as what stops a new event.
const PROBLEMS_OFFERED: usize = 2;

/// The names that an event in one layer may use.
struct NamesInLayer<'a> {
    input: &'a Input<'a>,
    layer: Layer,
}

impl conditions::Names for NamesInLayer<'_> {
    fn card(&self, typed: &str, kinds: &[Kind]) -> Ruling<CardId> {
        let is_a_name = || parse::could_be_a_card(self.input.actor_view, typed);
        let bare = match typed.split_once(' ') {
            Some((first, rest)) if first.eq_ignore_ascii_case("the") && !is_a_name() => rest,
            _ => typed,
        };
        Ok(self.input.card_called(bare, kinds)?.id)
    }

    fn problem(&self, typed: &str) -> Ruling<ProblemId> {
        self.input.problem_called(typed).map_err(|unknown| {
            let pose = Call::to("problem").subject(typed);
            Refusal::new(unknown.cause)
                .remedy(unknown.remedy)
                .typed_remedy(format!("\"{}\" poses a new one.", pose.line()))
                .offering([pose.complete("pose it")])
        })
    }

    fn event(&self, typed: &str, whole: bool) -> Ruling<Option<String>> {
        let reader = self.input.actor_view;
        let query = Query::new(typed);
        let known = event_called(reader.audience_of(self.layer), &query, whole);
        if known.is_none()
            && let Some(secret) = event_called(reader, &query, whole)
        {
            return Err(refusal!(
                "\"{secret}\" is a secret event, and a public one depends only on what is public."
            )
            .typed_remedy("Put \"secret\" before this line, or reveal that one with causes=yes."));
        }
        Ok(known)
    }
}

/// The name of the event that a query picks. With `whole`, only a whole name counts.
fn event_called(reader: Reader, query: &Query, whole: bool) -> Option<String> {
    let candidates = || {
        reader
            .events()
            .filter_map(|(_, event)| event.causes.called())
            .map(|called| (fold(called), called.to_owned()))
            .filter(|(folded, _)| !whole || *folded == query.folded)
    };
    match query.pick(candidates) {
        Found::One(called) => Some(called),
        Found::Many(mut namesakes) if whole => namesakes.pop(),
        _ => None,
    }
}

/// The `old` causes, with the line's keys.
fn causes_in(input: &Input, layer: Layer, old: Causes) -> Ruling<Causes> {
    if let Some(called) = input.field(CALLED.name) {
        input.new_name(called)?;
    }
    conditions::with_keys(old, |key| input.field(key), &NamesInLayer { input, layer })
}

/// What the words plainly say, unless keys name the victims or nothing can come of them.
fn said_harm(input: &Input, card: CardRef, time: Time) -> Option<Harm> {
    let reader = input.audience_view();
    let has_victims = [KILLS, HURTS].iter().any(|key| input.field(key.name).is_some());
    if has_victims || reader.is_hard_night() || input.hours().is_prologue(time) {
        return None;
    }
    harm_in(reader, card, input.text())
}

/// Has an event do what its words say, and bring along a victim who would be somewhere else.
fn add_harm(input: &Input, command: &mut AddPossibility, harm: Harm, time: Time) {
    let reader = input.audience_view();
    let causes = &mut command.causes;
    if input.field(BY.name).is_none() {
        causes.by = harm.by;
    }
    command.at = command.at.or(harm.at);
    command.is_said = true;

    let tick = Tick::on_the_clock(input.hours(), time);
    for victim in harm.victims.iter().filter_map(|victim| reader.card(*victim)) {
        let spot = reader.course().outermost(victim.id, tick);
        let is_elsewhere = spot.zip(command.at).is_some_and(|(spot, at)| spot != Spot::At(at));
        if is_elsewhere && victim.kind() != Kind::Pc && !causes.moves.contains(&victim.id) {
            causes.moves.push(victim.id);
        }
    }
    if harm.is_deadly {
        causes.kills = harm.victims;
    } else {
        causes.hurts = harm.victims;
    }
}

fn possibility(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let reader = input.audience_view();
    let text = input.text();
    let named_time = time_named_in(text, input.hours()).map(|(time, _)| time);
    let time = input.time_in("time")?.or(named_time);
    let once = input.flag("once")?;
    let mut command = AddPossibility {
        card: card.id,
        text: text.into(),
        from: input.springs_from()?,
        at: input.id_in("at")?,
        time,
        once,
        causes: causes_in(input, input.layer(), Causes::default())?,
        is_said: false,
    };

    let when = time.unwrap_or(reader.time(input.hours()));
    if let Some(harm) = said_harm(input, card, when) {
        add_harm(input, &mut command, harm, when);
        let harmless = input.call_with(KILLS.name, "none");
        reply.alternatives.push(harmless.complete("only words: nobody is harmed"));
    }
    let (id, added) = rules.run_or(command, bad_causes)?;

    let is_in_the_prologue = added.since == Iteration::PROLOGUE;
    let happens_once = once || is_in_the_prologue;
    let event = as_written(reader, card, id, &added, text);
    if added.said.is_some() {
        let again = capitalised(how_often(happens_once));
        let in_full = plain(&event.in_full());
        reply.intent = Some(format!("{again} at {}, {}: {in_full}", added.time, card.name()));
    }
    reply.tell(EventHappening::Written { event, happens_once });
    if !is_in_the_prologue {
        offer_causes(input, reply, card, id, &added);
    }
    Ok(())
}

fn as_written(
    reader: Reader,
    card: CardRef,
    id: EventId,
    event: &Possibility,
    text: &str,
) -> WrittenEvent {
    WrittenEvent {
        id,
        card: card.into(),
        time: event.time,
        text: EventText::of(reader, event, card.id, text),
        causes: NamedCauses::untold(reader, event, card.id, text),
    }
}

/// Offers the keys that a new event's words suggest, and ways to stop it.
fn offer_causes(input: &Input, reply: &mut Reply, card: CardRef, id: EventId, event: &Possibility) {
    let suggested = if event.said.is_some() { None } else { SuggestedKeys::of(input, card) };
    if let Some(keys) = &suggested {
        let edit =
            Call::to("edit").subject(card.name()).key("line", line_number(id.layer, id.number));
        reply.alternatives.push(keys.added_to(input.act.to_call(input.pack)));
        reply.offers.push(keys.added_to(edit));
    }

    let does_something = !event.causes.is_empty() || suggested.is_some();
    if does_something && event.causes.unless.is_empty() {
        reply.offers.extend(ways_to_stop(input.audience_view(), id));
    }
}

fn ways_to_stop(reader: Reader, event: EventId) -> Vec<Offer> {
    let problems = reader.table.all::<Problem>().map(|(.., problem)| problem);
    let newest = problems.rev().filter(|problem| problem.same_as.is_none() && !problem.is_prepared);
    let by_winning = |Problem { name, .. }: &Problem| {
        ahead::stopping(reader, name, event).complete(format!("winning {name} stops it"))
    };
    let mut offers = Vec::from_iter(newest.take(PROBLEMS_OFFERED).map(by_winning));
    offers.push(ahead::stopping(reader, "", event).partial("a won roll stops it"));
    offers
}

pub fn not_an_event(why: TurningObjection, card: CardRef, id: EventId) -> Refusal {
    match why {
        TurningObjection::IsAFact => {
            let number = line_number(id.layer, id.number);
            refusal!("Line {number} of {} is a fact, true in every iteration.", card.name())
                .typed_remedy("\"edit\" corrects its words, and \"possibility\" writes an event.")
        }
        TurningObjection::InThePrologue => {
            refusal!("That happened before nightfall, and can never change.")
                .typed_remedy("\"edit\" corrects a slip.")
        }
        TurningObjection::OnlyIn(when) => {
            refusal!("That happened only in {when}, so it will not happen tonight anyway.")
        }
        TurningObjection::SoAlready => refusal!("That is so already.")
            .typed_remedy("\"avert\" stops an event for good, and \"restore\" brings it back."),
    }
}

/// `edit`, with any of an event's keys.
pub fn amend(
    input: &Input,
    rules: &mut Rules,
    reply: &mut Reply,
    card: CardRef,
    id: EventId,
) -> Ruling {
    let reader = input.actor_view.audience_of(id.layer);
    let old = reader.event(id).ok_or_else(|| not_an_event(TurningObjection::IsAFact, card, id))?;
    let at = match input.field("at") {
        Some(typed) if typed.eq_ignore_ascii_case("none") => None,
        _ => input.id_in("at")?.or(old.at),
    };
    let time = input.time_in("time")?.unwrap_or(old.time);
    let causes = causes_in(input, id.layer, Causes::clone(&old.causes))?;
    let new_text = input.field(Field::TEXT);
    let command = AmendEvent { event: id, text: new_text.map(str::to_owned), time, at, causes };
    let amended = rules.run_or(command, bad_causes)?;

    let old_text = reader.line(card.id, id.line()).map_or("", |line| &line.text);
    let event = as_written(reader, card, id, &amended, new_text.unwrap_or(old_text));
    reply.tell(EventHappening::Corrected { event: WrittenEvent { time, ..event } });
    Ok(())
}
