//! What happened happens again, unless somebody averts it.

use crate::language::mentions::time_named_in;
use crate::language::parse::Act;
use crate::language::{
    CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb, choose, conditions, parse,
};
use crate::language::{Viewpoint, values};
use crate::verbs::cards::writing::FROM;
use crate::view::ahead;
use crate::words::{
    CardSpan, CardWords, CausesWords, ProblemWords, Refusal, Ruling, aside, bad_causes, begun,
    excerpt, line_number, listed, name, ready, refusal, refuse, words,
};
use garou_rules::act::Command;
use garou_rules::loop_garou::possibilities::{
    AddPossibility, AmendEvent, Overrule, TurnPossibility, TurningObjection,
};
use garou_rules::model::{
    CardId, CardLine, Causes, Condition, EventId, Iteration, Kind, Layer, Possibility, Problem,
    ProblemId,
};
use garou_rules::names::{Found, MOST_LISTED, Query, fold};
use garou_rules::queries::{CardQueries, CardRef, NightQueries};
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

fn possibility(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let (card, at, time, see) = (
        input.subject_card()?,
        input.card_in("at")?,
        input.time_in("time")?,
        input.audience_view(),
    );
    let (text, once, from) = (input.text().into(), input.flag("once")?, input.springs_from()?);
    let causes = causes_in(input, input.layer(), Causes::default())?;
    let (id, added) = rules.run_or(
        AddPossibility {
            card: card.id,
            text,
            from,
            at: at.map(|place| place.id),
            time,
            once,
            causes,
        },
        bad_causes,
    )?;
    let place = at.map(|place| words![" at ", place.span()]);
    let again =
        if once || added.since == Iteration::PROLOGUE { "this once" } else { "every night" };
    reply.tell(words![
        "writes on ",
        card.span(),
        ": ",
        input.text(),
        place,
        added.causes.summary(see),
        aside(format!(" ({}, {again})", added.time))
    ]);
    if added.since == Iteration::PROLOGUE {
        return Ok(());
    }
    let keys = super::suggesting::keys_for(input, card);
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
    let (number, place) = (
        aside(format!(" line {}", line_number(id.layer, id.number))),
        at.map(|place| words![" at ", see.card_span(place)]),
    );
    reply.tell(words![
        "corrects ",
        card.span(),
        number,
        ": ",
        text,
        place,
        new.causes.summary(see),
        aside(format!(" ({time})"))
    ]);
    Ok(())
}

/// The event that `line=` names, or else the only one that `fits`. A bare verb never picks a secret
/// one over a public one.
fn meant_event<'a>(
    input: &Input<'a>,
    card: CardRef,
    fits: impl Fn(&Possibility) -> bool,
) -> Ruling<(EventId, &'a CardLine)> {
    let all: Vec<_> = input.actor_view.under::<Possibility>(card.id).collect();
    let mut choices = all.clone();
    choices.retain(|(.., one)| one.looms_in(input.actor_view.iteration()) && fits(one));
    if choices.is_empty() && all.len() == 1 {
        choices = all;
    }
    if input.layer() != Layer::Table || choices.iter().any(|(layer, ..)| *layer == Layer::Table) {
        choices.retain(|(layer, ..)| *layer == input.layer());
    }
    let numbers =
        Vec::from_iter(choices.iter().map(|(layer, number, _)| line_number(*layer, *number)));
    let typed = match (input.field("line"), &numbers[..]) {
        (Some(typed), _) => typed,
        (None, [only]) => only,
        (None, []) => refuse!(
            "{} has no possibility to {}. \"show {0}\" lists its lines.",
            card.name(),
            input.act.verb.name.trim_end_matches('s')
        ),
        (None, _) => {
            let text = refusal!(
                "{} has several. Add {}.",
                card.name(),
                listed(numbers.iter().map(|number| format!("line={number}")), "or")
            );
            let offer = |((.., one), number): (&(_, _, &Possibility), &String)| {
                ready(format!("the one at {}", one.time), input.line_with("line", number))
            };
            return Err(text.offering(choices.iter().zip(&numbers).take(MOST_LISTED).map(offer)));
        }
    };
    input
        .numbered_line(card, typed, input.layer())
        .map(|(line, written)| (EventId::of(card.id, line), written))
}

fn turn_over(input: &Input, rules: &mut Rules, reply: &mut Reply, averting: bool) -> Ruling {
    let (card, tonight) = (input.subject_card()?, input.actor_view.iteration());
    let (event, written) = meant_event(input, card, |one| one.is_averted_in(tonight) != averting)?;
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
    let (event, written) = meant_event(input, card, |_| true)?;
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
    let (event, written) = meant_event(input, card, |_| true)?;
    rules.run_or(Overrule { event, happens }, |why| not_an_event(why, card, event))?;
    let deed = match happens {
        Some(true) => "rules that this happens tonight, on ",
        Some(false) => "rules that this is stopped tonight, on ",
        None => "leaves this to its causes again, on ",
    };
    reply.tell(words![deed, card.span(), ": ", excerpt(&written.text)]);
    Ok(())
}
