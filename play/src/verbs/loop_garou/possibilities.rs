//! Writing an event in one's own words, or with keys, and correcting it.

use crate::language::mentions::time_named_in;
use crate::language::parse::Act;
use crate::language::{
    CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb, conditions, parse,
};
use crate::language::{Viewpoint, values};
use crate::verbs::fields::FROM;
use crate::verbs::loop_garou::plain_words::{Harm, harm_in};
use crate::view::ahead;
use crate::words::{
    CardSpan, PossibilityWords, Refusal, Ruling, aside, bad_causes, capitalised, line_number,
    ready, refusal, refuse, words,
};
use garou_protocol::plain;
use garou_rules::loop_garou::possibilities::{AddPossibility, AmendEvent, TurningObjection};
use garou_rules::model::{
    CardId, Causes, EventId, Iteration, Kind, Layer, Problem, ProblemId, Spot, Tick, Time,
};
use garou_rules::names::{Found, Query, fold};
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

/// An event happens at the time that its words give, and then at their place too.
pub fn at_the_time_that_it_names(act: &Act, viewpoint: Viewpoint, reader: Reader) -> Option<Act> {
    let mut text =
        act.fields.get(Field::TEXT).filter(|_| !act.fields.contains_key(Field::TIME.name))?.clone();
    let (time, said) = time_named_in(&text, viewpoint.pack.night.as_ref()?)?;
    let mut mended = act.clone();
    if said.start == 0 || said.end == text.len() {
        text.replace_range(said, "");
    }
    let mut text = text.trim_matches([' ', ',']);
    let reader = if act.secret { reader } else { reader.audience_of(Layer::Table) };
    let mut tails = [" at ", " in "]
        .into_iter()
        .filter_map(|word| text.rsplit_once(word))
        .filter(|(_, place)| place.len() < parse::NAME_BYTES);
    let place = tails.find_map(|(before, place)| {
        match reader.find_card(
            values::place_in(reader, place, &[Kind::Place]),
            &[Kind::Place],
            false,
        ) {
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
pub fn if_it_starts_with_a_time(act: &Act, viewpoint: Viewpoint, reader: Reader) -> Option<Act> {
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
    at_the_time_that_it_names(&event, viewpoint, reader)
}

/// The names that an event in one layer may use.
struct NamesFor<'a>(&'a Input<'a>, Layer);

impl conditions::Names for NamesFor<'_> {
    fn card(&self, typed: &str, kinds: &[Kind]) -> Ruling<CardId> {
        let reader = self.0.actor_view;
        let bare = typed.split_once(' ').filter(|(first, _)| {
            first.eq_ignore_ascii_case("the") && !parse::could_be_a_card(reader, typed)
        });
        Ok(self.0.card_called(bare.map_or(typed, |(_, rest)| rest), kinds)?.id)
    }

    fn problem(&self, typed: &str) -> Ruling<ProblemId> {
        self.0.problem_called(typed).map_err(|unknown| {
            refusal!("{} \"problem {typed}\" poses a new one.", unknown.text())
                .offering([ready("pose it", format!("problem {typed}"))])
        })
    }

    fn event(&self, typed: &str, whole: bool) -> Ruling<Option<String>> {
        let query = Query::new(typed);
        let among = |reader: Reader| {
            let named = || {
                reader
                    .events()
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
    let tick = Tick::on_the_clock(input.hours(), time);
    for victim in harm.victims.iter().filter_map(|victim| reader.card(*victim)) {
        let spot = reader.course().outermost(victim.id, tick);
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
        reply
            .alternatives
            .push(ready("only words: nobody is harmed", input.line_with(KILLS.name, "none")));
    }
    let (id, added) = rules.run_or(command, bad_causes)?;

    let again =
        if once || added.since == Iteration::PROLOGUE { "this once" } else { "every night" };
    let event = added.in_full(reader, card.id, text);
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
        let label = super::suggesting::label(&keys);
        let typed = super::suggesting::typed(&keys);
        reply.alternatives.push(ready(&label, input.act.to_line(input.pack) + &typed));
        reply.offers.push(ready(
            label,
            format!("edit {} line={}{typed}", card.name(), line_number(id.layer, id.number)),
        ));
    }
    if added.causes.unless.is_empty() && (!added.causes.is_empty() || !keys.is_empty()) {
        let newest = reader
            .table
            .all::<Problem>()
            .rev()
            .filter(|(.., one)| one.same_as.is_none() && !one.is_prepared)
            .take(2);
        reply.offers.extend(newest.map(|(.., one)| {
            ahead::stopping(reader, &one.name, id)
                .complete(format!("winning {} stops it", one.name))
        }));
        reply.offers.push(ahead::stopping(reader, "", id).partial("a won roll stops it"));
    }
    Ok(())
}

pub fn not_an_event(why: TurningObjection, card: CardRef, id: EventId) -> Refusal {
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
    let reader = input.actor_view.audience_of(id.layer);
    let old = reader.event(id).ok_or_else(|| not_an_event(TurningObjection::IsAFact, card, id))?;
    let at = match input.field("at") {
        Some(none) if none.eq_ignore_ascii_case("none") => None,
        _ => input.id_in("at")?.or(old.at),
    };
    let time = input.time_in("time")?.unwrap_or(old.time);
    let causes = causes_in(input, id.layer, (*old.causes).clone())?;
    let text = input.field(Field::TEXT).map(str::to_owned);
    let new =
        rules.run_or(AmendEvent { event: id, text: text.clone(), time, at, causes }, bad_causes)?;
    let text = text.or(reader.line(card.id, id.line()).map(|line| line.text.clone()));
    reply.tell(words![
        "corrects ",
        card.span(),
        aside(format!(" line {}", line_number(id.layer, id.number))),
        ": ",
        new.in_full(reader, card.id, &text.unwrap_or_default()),
        aside(format!(" ({time})"))
    ]);
    Ok(())
}
