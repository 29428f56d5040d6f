//! What happened happens again, unless somebody averts it.

use crate::language::mentions::time_named_in;
use crate::language::parse::Act;
use crate::language::{
    CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb, choose, conditions, parse,
};
use crate::language::{Viewpoint, values};
use crate::verbs::cards::writing::FROM;
use crate::verbs::loop_garou::plain_words::{Harm, harm_in};
use crate::view::ahead;
use crate::words::{
    CardSpan, CardWords, PossibilityWords, ProblemWords, Refusal, Ruling, aside, bad_causes, begun,
    capitalised, excerpt, line_number, listed, name, ready, refusal, refuse, words,
};
use garou_protocol::plain;
use garou_rules::act::Command;
use garou_rules::loop_garou::possibilities::{
    AddPossibility, AmendEvent, Overrule, TurnPossibility, TurningObjection,
};
use garou_rules::model::{
    CardId, CardLine, Causes, Condition, EventId, Iteration, Kind, Layer, Possibility, Problem,
    ProblemId, Spot, Tick, Time,
};
use garou_rules::names::{Found, MOST_LISTED, Query, fold};
use garou_rules::queries::{CardQueries, CardRef, HardNightQueries, NightQueries};
use garou_rules::table::Reader;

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
        "[at] {time} ~ {subject} {text}",
        "{subject} [will] {text} ~ at|around {time}",
        "if|unless|when {if} ,|then ({subject} {text} / {text})",
        "{subject} {text} ~ if|unless {if}",
    ])
    .foretells()
    .mended_by(at_the_time_that_it_names);

pub const AVERT: Verb =
    Verb::new("avert", |input, rules, reply| turn_over(input, rules, reply, true))
        .about("Stops a possibility from happening, from this iteration on")
        .example("avert hugo")
        .fields(&[Field::CARD, Field::LINE])
        .or_secretly()
        .at_night().by_saying_so()
    .says(&[
        "cancel|scrap|drop|ditch|kill|remove|stop|delete ({subject} $event / $event on|against {subject}) [from] [$forever]",
        "$event on|against {subject} [will] not happen any more [$forever]",
        "(no more $event on|against {subject} / take $event on {subject} off schedule) [$forever] [$forever]",
        "(cancel|avert|prevent|stop|remove / call off) ($event on|against|of {subject} / {subject} 's $event) [$forever]",
        "{subject} [will] never [get] attack|die|kill [$forever] [$forever]",
        "($event on|against {subject} / {subject} 's $event) (never happen / be cancel|avert / no longer happen) [$forever]",
    ]);

pub const RESTORE: Verb = Verb::new("restore", |input, rules, reply| {
    turn_over(input, rules, reply, false)
})
.about("Brings an averted possibility back")
.example("restore hugo")
.fields(&[Field::CARD, Field::LINE])
.or_secretly()
.at_night()
.by_saying_so()
.says(&[
    "(restore|reinstate / bring|put back) ($event on|against {subject} / {subject} 's $event)",
]);

pub const STOPS: Verb = Verb::new("stops", stops)
    .about("Says that winning a problem prevents an event, on any night when it is won in time")
    .example("stops millrace: hugo")
    .fields(&[
        Field::subject("PROBLEM", "Winning", Takes::Problem),
        Field::object("CARD", "Stops the event on", Takes::CARD),
        Field::LINE,
    ])
    .or_secretly()
    .at_night().by_saying_so()
    .says(&[
        "win|beat|pass {subject} and|then ($event on|against {text} (be off|cancel|stop / not happen) / {text} (live|survive / be safe))",
        "{text} (die / [get] attack|kill) unless ([they|we / $players] win|beat {subject} / {subject} win)",
        "[win] {subject} [successfully] (stop|prevent|cancel|avert) ($event on|against|of {text} / {text} 's $event)",
        "[win] {subject} [successfully] save {text}",
        "if|when ([they|we / $players] win|beat|pass {subject} / {subject} be win / {subject} succeed) [then] ({text} (not [get] attack|die|kill / live|survive / be safe|save) / ($event on|against|of {text} / {text} 's $event) (not happen / be stop|prevent|cancel))",
    ]);
pub const OVERRULE: Verb = Verb::new("overrule", overrule)
    .about("Rules for tonight that an event happens or is stopped, whatever its causes say")
    .example("overrule hugo: stopped")
    .fields(&[
        Field::CARD,
        Field::object(
            "happens|stopped|clear",
            "Tonight it",
            Takes::Choice(&["happens", "stopped", "clear"]),
        ),
        Field::LINE,
    ])
    .only(Overrule::WHO)
    .or_secretly()
    .at_night().by_saying_so()
    .says(&[
        "skip|stop|cancel $event on {subject} [only|for] tonight [only] {text=stopped}",
        "($event on {subject} / {subject} 's $event) (happen anyway {text=happens} / not happen tonight {text=stopped})",
    ]);

/// An event happens at the time that its words give, and then at their place too.
pub fn at_the_time_that_it_names(act: &Act, viewpoint: Viewpoint, see: Reader) -> Option<Act> {
    let mut text =
        act.fields.get(Field::TEXT).filter(|_| !act.fields.contains_key(Field::TIME.name))?.clone();
    let (time, said) = time_named_in(&text, viewpoint.pack.night.as_ref()?)?;
    let mut mended = act.clone();
    if said.start == 0 || said.end == text.len() {
        text.replace_range(said, "");
    }
    let mut text = text.trim_matches([' ', ',']);
    let see = if act.secret { see } else { see.audience_of(Layer::Table) };
    let mut tails = [" at ", " in "]
        .into_iter()
        .filter_map(|word| text.rsplit_once(word))
        .filter(|(_, place)| place.len() < parse::NAME_BYTES);
    let place = tails.find_map(|(before, place)| {
        match see.find_card(values::place_in(see, place, &[Kind::Place]), &[Kind::Place], false) {
            Found::One(card)
                if fold(card.name()).ends_with(values::after(&fold(place), &["the"])) =>
            {
                Some((before, card))
            }
            _ => None,
        }
    });
    if let Some((before, place)) = place.filter(|_| !act.fields.contains_key(Field::AT.name)) {
        text = before;
        mended.fields.insert(Field::AT.name, place.name().into());
    }
    mended.fields.insert(Field::TIME.name, time.to_string());
    mended.fields.extend((!text.is_empty()).then(|| (Field::TEXT, text.to_owned())));
    Some(mended)
}

/// A secret line that starts with a time is a secret event.
pub fn if_it_starts_with_a_time(act: &Act, viewpoint: Viewpoint, see: Reader) -> Option<Act> {
    let text = act.fields.get(Field::TEXT)?;
    let is_a_time = |word: &&str| values::clock_time(word.trim_end_matches([',', ':'])).is_some();
    let text = if text.split(' ').next().filter(is_a_time).is_some() {
        format!("at {text}")
    } else {
        text.clone()
    };
    time_named_in(&text, viewpoint.pack.night.as_ref()?)
        .filter(|(_, said)| said.start == 0 && said.end < text.len())?;
    let mut event = Act { verb: &POSSIBILITY, secret: true, fields: act.fields.clone() };
    event.fields.insert(Field::TEXT, text);
    at_the_time_that_it_names(&event, viewpoint, see)
}

/// The names that an event in one layer may use.
struct NamesFor<'a>(&'a Input<'a>, Layer);

impl conditions::Names for NamesFor<'_> {
    fn card(&self, typed: &str, kinds: &[Kind]) -> Ruling<CardId> {
        let see = self.0.actor_view;
        let bare = typed.split_once(' ').filter(|(first, _)| {
            first.eq_ignore_ascii_case("the") && !parse::could_be_a_card(see, typed)
        });
        Ok(self.0.card_called(bare.map_or(typed, |(_, rest)| rest), kinds)?.id)
    }

    fn problem(&self, typed: &str) -> Ruling<ProblemId> {
        self.0.problem_called(typed).map_err(|unknown| {
            refusal!("{} \"problem {typed}\" poses a new one.", unknown.text)
                .offering([ready("pose it", format!("problem {typed}"))])
        })
    }

    fn event(&self, typed: &str, whole: bool) -> Ruling<Option<String>> {
        let query = Query::new(typed);
        let among = |see: Reader| {
            let named = || {
                see.events()
                    .filter_map(|(_, event)| event.causes.called())
                    .map(|called| (fold(called), called.to_owned()))
            };
            match query.pick(|| named().filter(|(folded, _)| !whole || *folded == query.folded)) {
                Found::One(called) => Some(called),
                Found::Many(mut all) if whole => all.pop(),
                _ => None,
            }
        };
        match (among(self.0.actor_view.audience_of(self.1)), among(self.0.actor_view)) {
            (None, Some(secret)) => {
                refuse!(
                    "\"{secret}\" is a secret event, and a public one depends only on what is public. Put \"secret\" before this line, or reveal that one with causes=yes."
                )
            }
            (known, _) => Ok(known),
        }
    }
}

fn causes_in(input: &Input, layer: Layer, old: Causes) -> Ruling<Causes> {
    input.field("called").map(|called| input.new_name(called)).transpose()?;
    conditions::with_keys(old, |key| input.field(key), &NamesFor(input, layer))
}

/// What the words plainly say, unless keys name the victims or nothing can come of them.
fn said_harm(input: &Input, card: CardRef, time: Time) -> Option<Harm> {
    let see = input.audience_view();
    let has_victims = [KILLS, HURTS].iter().any(|key| input.field(key.name).is_some());
    if has_victims || see.is_hard_night() || input.hours().is_prologue(time) {
        return None;
    }
    harm_in(see, card, input.text())
}

/// Has an event do what its words say, and bring along a victim who would be somewhere else.
fn add_harm(input: &Input, command: &mut AddPossibility, harm: Harm, time: Time) {
    let see = input.audience_view();
    let causes = &mut command.causes;
    if input.field(BY.name).is_none() {
        causes.by = harm.by;
    }
    command.at = command.at.or(harm.at);
    let tick = Tick::on_the_clock(input.hours(), time);
    for victim in harm.victims.iter().filter_map(|victim| see.card(*victim)) {
        let spot = see.course().outermost(victim.id, tick);
        let is_elsewhere = spot.zip(command.at).is_some_and(|(spot, at)| spot != Spot::At(at));
        if is_elsewhere && victim.kind() != Kind::Pc && !causes.moves.contains(&victim.id) {
            causes.moves.push(victim.id);
        }
    }
    *(if harm.is_deadly { &mut causes.kills } else { &mut causes.hurts }) = harm.victims;
    command.is_said = true;
}

fn possibility(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let see = input.audience_view();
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
    let when = time.unwrap_or(see.time(input.hours()));
    if let Some(harm) = said_harm(input, card, when) {
        add_harm(input, &mut command, harm, when);
        reply
            .alternatives
            .push(ready("only words: nobody is harmed", input.line_with(KILLS.name, "none")));
    }
    let (id, added) = rules.run_or(command, bad_causes)?;

    let again =
        if once || added.since == Iteration::PROLOGUE { "this once" } else { "every night" };
    let event = added.in_full(see, card.id, text);
    if added.said.is_some() {
        reply.intent = Some(format!(
            "{} at {}, {}: {}",
            capitalised(again),
            added.time,
            card.name(),
            plain(&event)
        ));
    }
    reply.tell(words![
        "writes on ",
        card.span(),
        ": ",
        event,
        aside(format!(" ({}, {again})", added.time))
    ]);
    if added.since == Iteration::PROLOGUE {
        return Ok(());
    }
    let keys =
        if added.said.is_some() { Vec::new() } else { super::suggesting::keys_for(input, card) };
    if !keys.is_empty() {
        let (label, typed) = (super::suggesting::label(&keys), super::suggesting::typed(&keys));
        reply.alternatives.push(ready(&label, input.act.to_line(input.pack) + &typed));
        reply.offers.push(ready(
            label,
            format!("edit {} line={}{typed}", card.name(), line_number(id.layer, id.number)),
        ));
    }
    if added.causes.unless.is_empty() && (!added.causes.is_empty() || !keys.is_empty()) {
        let newest = see
            .table
            .all::<Problem>()
            .rev()
            .filter(|(.., one)| one.same_as.is_none() && !one.is_prepared)
            .take(2);
        reply.offers.extend(newest.map(|(.., one)| {
            ready(format!("winning {} stops it", one.name), ahead::stopping(see, &one.name, id))
        }));
        reply.offers.push(begun("a won roll stops it", ahead::stopping(see, "", id)));
    }
    Ok(())
}

fn not_an_event(why: TurningObjection, card: CardRef, id: EventId) -> Refusal {
    match why {
        TurningObjection::IsAFact => refusal!(
            "Line {} of {} is a fact, true in every iteration. \"edit\" corrects its words, and \"possibility\" writes an event.",
            line_number(id.layer, id.number),
            card.name()
        ),
        TurningObjection::InThePrologue => {
            refusal!(
                "That happened before nightfall, and can never change. \"edit\" corrects a slip."
            )
        }
        TurningObjection::OnlyIn(when) => {
            refusal!("That happened only in {when}, so it will not happen tonight anyway.")
        }
        TurningObjection::SoAlready => {
            refusal!(
                "That is so already. \"avert\" stops an event for good, and \"restore\" brings it back."
            )
        }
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
    let see = input.actor_view.audience_of(id.layer);
    let old = see.event(id).ok_or_else(|| not_an_event(TurningObjection::IsAFact, card, id))?;
    let at = match input.field("at") {
        Some(none) if none.eq_ignore_ascii_case("none") => None,
        _ => input.id_in("at")?.or(old.at),
    };
    let (time, causes) = (
        input.time_in("time")?.unwrap_or(old.time),
        causes_in(input, id.layer, (*old.causes).clone())?,
    );
    let text = input.field(Field::TEXT).map(str::to_owned);
    let new =
        rules.run_or(AmendEvent { event: id, text: text.clone(), time, at, causes }, bad_causes)?;
    let text = text.or(see.line(card.id, id.line()).map(|line| line.text.clone()));
    reply.tell(words![
        "corrects ",
        card.span(),
        aside(format!(" line {}", line_number(id.layer, id.number))),
        ": ",
        new.in_full(see, card.id, &text.unwrap_or_default()),
        aside(format!(" ({time})"))
    ]);
    Ok(())
}

/// The events that a card stands for: its own, or with none, those that kill or hurt it.
fn events_of<'a>(see: Reader<'a>, card: CardId) -> Vec<(EventId, &'a Possibility)> {
    let own = see
        .under::<Possibility>(card)
        .map(|(layer, number, one)| (EventId { layer, card, number }, one));
    let mut events = Vec::from_iter(own);
    let is_a_walk = |one: &Possibility| {
        one.said.is_some() && one.causes.kills.is_empty() && one.causes.hurts.is_empty()
    };
    if events.iter().all(|(_, one)| is_a_walk(one)) {
        let harms = |one: &Possibility| {
            one.causes.kills.contains(&card) || one.causes.hurts.contains(&card)
        };
        events.extend(see.events().filter(|(_, one)| harms(one)));
    }
    // Whoever speaks of somebody's event does not mean their stroll.
    if !events.iter().all(|(_, one)| is_a_walk(one)) {
        events.retain(|(_, one)| !is_a_walk(one));
    }
    events
}

/// The event that `line=` names, or else the only one that `fits`, with the card that it is on. A bare
/// verb never picks a secret one over a public one.
fn meant_event<'a>(
    input: &Input<'a>,
    card: CardRef<'a>,
    fits: impl Fn(&Possibility) -> bool,
) -> Ruling<(CardRef<'a>, EventId, &'a CardLine)> {
    let see = input.actor_view;
    if let Some(typed) = input.field("line") {
        let (line, written) = input.numbered_line(card, typed, input.layer())?;
        return Ok((card, EventId::of(card.id, line), written));
    }
    let all = events_of(see, card.id);
    let mut choices = all.clone();
    choices.retain(|(_, one)| one.looms_in(see.iteration()) && fits(one));
    if choices.is_empty() && all.len() == 1 {
        choices = all;
    }
    if input.layer() != Layer::Table || choices.iter().any(|(id, _)| id.layer == Layer::Table) {
        choices.retain(|(id, _)| id.layer == input.layer());
    }
    let found = |id: EventId| Some((see.card(id.card)?, id, see.line(id.card, id.line())?));
    match choices[..] {
        [_, _, ..] => Err(which_event(input, card, &choices)),
        _ => choices.first().and_then(|(id, _)| found(*id)).ok_or_else(|| {
            let verb = input.act.verb.name.trim_end_matches('s');
            refusal!("{} has no possibility to {verb}. \"show {0}\" lists its lines.", card.name())
        }),
    }
}

fn which_event(input: &Input, card: CardRef, choices: &[(EventId, &Possibility)]) -> Refusal {
    let field = if input.act.verb.name == STOPS.name { Field::TEXT } else { Field::SUBJECT };
    let offer = |(id, one): &(EventId, &Possibility)| {
        let mut act = input.act.clone();
        act.fields.insert(field, input.actor_view.card_name(id.card).into());
        act.fields.insert("line", line_number(id.layer, id.number));
        ready(format!("the one at {}", one.time), act.to_line(input.pack))
    };
    let keys = choices.iter().map(|(id, _)| {
        let owner =
            (id.card != card.id).then(|| format!(" on {}", input.actor_view.card_name(id.card)));
        format!("line={}{}", line_number(id.layer, id.number), owner.unwrap_or_default())
    });
    refusal!("{} has several. Add {}.", card.name(), listed(keys, "or"))
        .offering(choices.iter().take(MOST_LISTED).map(offer))
}

fn turn_over(input: &Input, rules: &mut Rules, reply: &mut Reply, averting: bool) -> Ruling {
    let (card, tonight) = (input.subject_card()?, input.actor_view.iteration());
    let (card, event, written) =
        meant_event(input, card, |one| one.is_averted_in(tonight) != averting)?;
    rules.run_or(TurnPossibility { event, averting }, |why| match why {
        TurningObjection::SoAlready if averting => {
            refusal!("That is averted already. \"restore\" brings it back.")
        }
        TurningObjection::SoAlready => {
            refusal!("That has not been averted, so it happens tonight as it is.")
        }
        other => not_an_event(other, card, event),
    })?;
    let deed = if averting { "averts, on " } else { "restores, on " };
    reply.tell(words![deed, card.span(), ": ", excerpt(&written.text)]);
    Ok(())
}

fn stops(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let (problem, card, see) =
        (input.problem_called(input.subject())?, input.object_card()?, input.actor_view);
    let (card, event, written) = meant_event(input, card, |_| true)?;
    let old =
        see.event(event).ok_or_else(|| not_an_event(TurningObjection::IsAFact, card, event))?;
    let mut causes = (*old.causes).clone();
    causes.merge(&Causes { unless: vec![Condition::Won(problem)], ..Causes::default() });
    rules
        .run_or(AmendEvent { event, text: None, time: old.time, at: old.at, causes }, bad_causes)?;
    reply.tell(words![
        "rules that winning ",
        name(see.problem_name(problem)),
        " stops, on ",
        card.span(),
        ": ",
        excerpt(&written.text)
    ]);
    Ok(())
}

fn overrule(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let happens = choose(
        input.text(),
        "a ruling",
        &[
            ("happens", Some(true)),
            ("stopped", Some(false)),
            ("prevented", Some(false)),
            ("clear", None),
        ],
    )?;
    let (card, event, written) = meant_event(input, card, |_| true)?;
    rules.run_or(Overrule { event, happens }, |why| not_an_event(why, card, event))?;
    let deed = match happens {
        Some(true) => "rules that this happens tonight, on ",
        Some(false) => "rules that this is stopped tonight, on ",
        None => "leaves this to its causes again, on ",
    };
    reply.tell(words![deed, card.span(), ": ", excerpt(&written.text)]);
    Ok(())
}
