//! Where places lie, who is where, and who holds what.

use crate::language::values::{LEADING, after, place_in};
use crate::language::{CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb, values};
use crate::verbs::loop_garou::recurring::{BLAME, ONCE, show_the_reading, wish};
use crate::verbs::show_its_panel;
use crate::words::{
    CardSpan, CardWords, Recurrence, Ruling, aside, card_link, refusal, refuse, words,
};
use garou_protocol::Line;
use garou_rules::cards::writing::SameTwice;
use garou_rules::loop_garou::whereabouts::{
    Destination, LayOutPlace, Placed, PlacingObjection, PutSomewhere,
};
use garou_rules::model::{Bearing, Card, CardId, Kind, Named, Spot, Tick, Time};
use garou_rules::names::fold;
use garou_rules::queries::{CardQueries, CardRef, NightQueries, RoadQueries};
use garou_rules::table::Reader;

pub const MAP: Verb = Verb::new("map", map)
    .about("Shows the map and who is where, or lays a place out beside another")
    .example("map mill: north of abbey")
    .fields(&[
        Field::subject("PLACE", "Place", Takes::PLACE).optional(),
        Field::object("north of PLACE", "Lies", Takes::Bearing).optional(),
    ])
    .or_secretly()
    .at_night()
    .says(&[
        "$showme where everything be",
        "on map [stick|put|place] {subject} [be] [up|down|over] {text}",
        "[put|place|set|map] {subject} [be|lie] [to] {text} [on map]",
        "$showme ([town] map|layout [of town|village] / town|village)",
        "where be everyone|everybody",
        "what town|village look like",
    ]);

pub const MOVE: Verb =
    Verb::new("move", |input, rules, reply| put_somewhere(input, rules, reply, "moves "))
        .about("Says where somebody is; where they first stand at nightfall is where they wake")
        .example("move Anne: mill")
        .fields(&[
            Field::subject("CARD", "Who", Takes::Card(Kind::MOVERS)),
            Field::object("PLACE", "Where", Takes::PLACE),
            Field::TIME,
            ONCE,
            BLAME,
        ])
        .or_secretly()
        .at_night().by_saying_so()
    .says(&[
        "stick|pop|drop|plonk|shift|sneak|slip|get|have {subject:npc} [over|back|out|off] to|at|in|into {text}",
        "{subject:person} (be [wait|stay|hide|stand|sit] / wait|stay|stand|arrive|appear|start / turn|show|end up) $at {text}",
        "{subject:npc} [$intend] $walk $to {text}",
        "{subject:npc} reach|enter {text}",
        "(put|place|move|set) {subject:person} [over|back|out] to|at|in|into|arrow {text}",
        "send|bring {subject:npc} [off|over] $to {text}",
        "{who} (send {subject:npc} [off|over] / tell|ask {subject:npc} to $walk) $to {text}",
        "{subject:person} arrow {text}",
        "{subject:person} 's location be|: {text}",
    ])
    .may_mean(&[
        "{subject:npc} * ($to / $at) {text}",
        "{subject:person} {text}",
    ])
    .for_each();

pub const GIVE: Verb =
    Verb::new("give", |input, rules, reply| put_somewhere(input, rules, reply, "gives "))
        .about("Says who holds a thing")
        .example("give shotgun: Anne")
        .fields(&[
            Field::subject("THING", "Thing", Takes::Card(&[Kind::Thing])),
            Field::object("CARD", "To", Takes::Card(Kind::HOLDERS)),
            Field::TIME,
            ONCE,
        ])
        .or_secretly()
        .at_night()
    .says(&[
        "{text:person} (own|have / wind|end up carry|hold|with) {subject}",
        "{subject} 's|be {text:person} 's",
        "$anybody ditch|dump|stow|chuck|abandon [$own] {subject} $at {text:place}",
        "{text:person} (take / can have|take|keep) [$own] {subject}",
        "i borrow|take {anybody} 's {subject} {text=$me}",
        "$anybody (give|hand|pass|lend|offer|toss|throw|return|bring) [over] ({text:person} [$own] {subject} / [$own] {subject} [over|back] to {text})",
        "{text:person} [$intend] (have|hold|carry|get|take|grab|receive|steal|find|collect|fetch|keep|wield|borrow|pocket|snatch|acquire / pick up / get|take hold of / end up with / be give|hand) [$own] {subject} [up] [from {anybody}]",
        "(take|grab|get|fetch|collect / pick up) {subject} [up] {text=$me}",
        "{subject} to {text:person}",
        "{subject} (be with / belong|go|pass to / be give|hand to / end up with / be hold|carry by / arrow) {text:person}",
        "{subject} (be / end up) in {text:person} 's hand|pocket|possession",
        "$anybody (leave|drop|put|place|hide|stash|set|move) [down] [$own] {subject} [down|behind] ($at / to) {text:place}",
        "{subject} be|lie [lie|leave] $at {text:place}",
        "$anybody (drop|leave / put|set down) [$own] {subject} [down|behind] {text=here}",
    ])
    .may_mean(&[
        "{anybody} * {subject} to {text:person}",
        "{text:person} * {subject}",
    ])
    .for_each();

/// A move is instant whatever the roads say, but the table may not have meant it to be.
fn too_soon(reader: Reader, card: CardRef, to: CardId, time: Time) -> Option<Line> {
    let hours = reader.hours()?;
    let from = reader
        .course()
        .stay(card.id, Tick::on_the_clock(hours, time))
        .filter(|_| card.kind() != Kind::Thing)?;
    let (Spot::At(place) | Spot::OnTheWayTo(place)) = from.spot;
    let minutes = reader.minutes_between(place, to)?;
    let earliest = hours.later(from.time, minutes);
    (hours.latest(earliest, time) != time).then(|| {
        words![aside(format!(
            "It is {minutes} minutes from {}, so walking they would get there at {earliest}.",
            reader.card_name(place)
        ))]
    })
}

/// People answer "where?" with "at the mill" or "at home", and mean no card of that name.
fn destination(input: &Input, mover: CardRef) -> Ruling<Destination> {
    let reader = input.actor_view;
    let typed = input.text();
    let kinds = if input.act.verb.name == MOVE.name { &[Kind::Place] } else { Kind::HOLDERS };
    let is_exactly = |text: &str| {
        reader.layers().any(|records| records.named::<Card>(&fold(text)).next().is_some())
    };

    if fold(typed) == "here"
        && !is_exactly(typed)
        && let Some(spot) = input.acting_pc().ok().and_then(|pc| reader.place_of(pc.id))
    {
        return Ok(Destination::Card(spot));
    }
    let place = after(typed, LEADING);
    let own = after(place, &["my", "her", "his", "their"]);
    let is_home = fold(own) == "home" || (own != place && fold(own) == "house");
    let home = format!("{}'s home", mover.name());
    let meant = match [typed, place].into_iter().find(|text| is_exactly(text)) {
        Some(exact) => exact,
        None if is_home && input.act.verb.name == MOVE.name => &home,
        None => place_in(reader, typed, kinds),
    };
    if meant == home && !is_exactly(&home) {
        return input.new_name(&home).map(Destination::NewPlace);
    }
    Ok(Destination::Card(input.card_called(meant, kinds)?.id))
}

fn put_somewhere(input: &Input, rules: &mut Rules, reply: &mut Reply, action: &str) -> Ruling {
    let card = input.subject_card()?;
    let time = input.time_in("time")?;
    let to = destination(input, card)?;
    let new = if let Destination::NewPlace(called) = &to { Some(called.clone()) } else { None };
    let reader = input.audience_view();
    let command = PutSomewhere { card: card.id, to, time, wish: wish(input)? };
    let Placed { at, is_start, recorded } = rules.run_or(command, |why| match why {
        PlacingObjection::MovedSince => {
            refusal!("{} has moved since nightfall. Set the clock forward, or add time= to say where they were before it.", card.name())
        }
        PlacingObjection::HolderIsDead(holder) => {
            refusal!("{} is dead, and the dead take nothing. Give it to a place, to leave it there.", reader.card_name(holder))
        }
    })?;
    let place = new.map_or_else(
        || words![input.audience_view().card_span(at)],
        |new| words![card_link(at, new), aside(", a new place")],
    );
    let own_pcs = Vec::from_iter(input.audience_view().pcs_of(input.seat).map(|pc| pc.id));
    let action = match card.kind() == Kind::Thing && own_pcs == [at] && !input.is_gm() {
        true => words!["takes ", card.span()],
        false => words![action, card.span(), " to ", place],
    };
    show_the_reading(input, reply, &recorded, &action);
    reply.tell(words![
        action,
        is_start.then(|| aside(" (as at every nightfall)")),
        Recurrence::of(reader, recorded.recurs).map(|again| again.remark())
    ]);
    reply.remark(Vec::from_iter(too_soon(reader, card, at, recorded.beat.time)));
    Ok(())
}

fn map(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    if input.act.fields.is_empty() {
        return show_its_panel(input, rules, reply);
    }
    let place = input.subject_card()?;
    let Some((direction, typed)) =
        values::bearing(input.text()).filter(|(_, place)| !place.is_empty())
    else {
        refuse!(
            "Say where it lies, as in \"map {}: north of PLACE\". Any of the eight directions will do.",
            place.name()
        );
    };
    let other = input.card_called(typed, &[Kind::Place])?;
    let command = LayOutPlace { place: place.id, bearing: Bearing { direction, of: other.id } };
    rules.run_or(command, |SameTwice| {
        refusal!("{} cannot lie beside itself. Name another place.", place.name())
    })?;
    reply.tell(words!["lays ", place.span(), " ", direction.name(), " of ", other.span()]);
    Ok(())
}
