//! Where places lie, who is where, and who holds what.

use crate::language::values::{LEADING, after, place_in};
use crate::language::{CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb, values};
use crate::verbs::loop_garou::recurring::{BLAME, ONCE, preview_the_recurrence, wish};
use crate::verbs::show_its_panel;
use garou_protocol::Line;
use garou_rules::cards::writing::SameTwice;
use garou_rules::loop_garou::whereabouts::{
    Destination, LayOutPlace, Placed, PlacingObjection, PutSomewhere,
};
use garou_rules::model::{Bearing, Card, CardId, Kind, Tick, Time};
use garou_rules::names::fold;
use garou_rules::queries::{CardQueries, CardRef, NightQueries, RoadQueries, SeatQueries};
use garou_rules::table::Reader;
use garou_wording::happening::town::{Placement, TownHappening};
use garou_wording::words::{
    Call, CardWords, Mention, Occasion, Phrase, Recurrence, Refusal, Ruling, aside, refusal, words,
};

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
    ])
    .or_as_a_clause();

pub const MOVE: Verb = Verb::new("move", put_somewhere)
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
    .at_night()
    .by_saying_so()
    .says(&[
        "{subject:npc} $walk {text:place}",
        "{subject:person} be [asleep|alone|up|down|out] $at {text}",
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
        "@alone {subject:person} {text:place}",
        "{subject:npc} * ($to / $at) {text}",
    ])
    .for_each()
    .or_as_a_clause();

pub const GIVE: Verb = Verb::new("give", put_somewhere)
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
        "$thereis {subject} [lie|hang|hide] $at {text:place}",
        "{text:person} (pull|draw|brandish / be arm with) [out] {subject}",
        "{text:person} (own|have / wind|end up carry|hold|with) {subject}",
        "{subject} 's|be {text:person} 's",
        "$anybody ditch|dump|stow|chuck|abandon [$own] {subject} $at {text:place}",
        "{text:person} (take / can have|take|keep) [$own] {subject}",
        "i borrow|take {anybody} 's {subject} {text=$me}",
        "$anybody (give|hand|pass|lend|offer|toss|throw|return|bring) [over] ({text:person} [$own] {subject} / [$own] {subject} [over|back] to {text})",
        "{text:person} [$intend] (have|hold|carry|get|take|grab|receive|find|collect|fetch|keep|wield|borrow|pocket|snatch|acquire / pick up / get|take hold of / end up with / be give|hand) [$own] {subject} [up] [from {anybody}]",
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
        "@alone {text:person} * {subject}",
    ])
    .for_each()
    .or_as_a_clause();

fn is_a_move(input: &Input) -> bool {
    input.act.verb.name == MOVE.name
}

/// `move` and `give`.
fn put_somewhere(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let card = input.subject_card()?;
    let time = input.time_in("time")?;
    let to = destination(input, card)?;
    let new_place = match &to {
        Destination::NewPlace(called) => Some(called.clone()),
        Destination::Card(_) => None,
    };
    let command = PutSomewhere { card: card.id, to, time, wish: wish(input)? };
    let Placed { at, is_start, recorded } =
        rules.run_or(command, |why| cannot_place(why, reader, card))?;

    let placement = placement(input, card, at, new_place);
    let time = recorded.beat.time;
    let is_a_holder = reader.card(at).is_some_and(|at| at.kind() != Kind::Place);
    let place = if is_a_holder {
        reader.place_at(at, Tick::on_the_clock(input.hours(), time))
    } else {
        Some(at)
    };
    preview_the_recurrence(input, reply, &recorded, &placement.text());
    reply.tell(TownHappening::Placed {
        placement,
        occasion: Occasion::tonight(reader, time, place),
        is_at_nightfall: is_start,
        recurrence: Recurrence::of(reader, recorded.recurs),
    });
    reply.remark(Vec::from_iter(too_soon(reader, card, at, time)));
    Ok(())
}

/// People answer "where?" with "at the mill" or "at home", and mean no card of that name.
fn destination(input: &Input, mover: CardRef) -> Ruling<Destination> {
    let reader = input.actor_view;
    let typed = input.text();
    let kinds = if is_a_move(input) { &[Kind::Place] } else { Kind::HOLDERS };
    let is_a_cards_name = |text: &str| {
        reader.layers().any(|records| records.named::<Card>(&fold(text)).next().is_some())
    };

    if fold(typed) == "here"
        && !is_a_cards_name(typed)
        && let Ok(pc) = input.acting_pc()
        && let Some(here) = reader.place_of(pc.id)
    {
        return Ok(Destination::Card(here));
    }

    let place = after(typed, LEADING);
    let unowned = after(place, &["my", "her", "his", "their"]);
    let means_home = fold(unowned) == "home" || (unowned != place && fold(unowned) == "house");
    let home = format!("{}'s home", mover.name());
    let meant = match [typed, place].into_iter().find(|text| is_a_cards_name(text)) {
        Some(exact) => exact,
        None if means_home && is_a_move(input) => &home,
        None => place_in(reader, typed, kinds),
    };
    if meant == home && !is_a_cards_name(&home) {
        return input.new_name(&home).map(Destination::NewPlace);
    }
    Ok(Destination::Card(input.card_called(meant, kinds)?.id))
}

fn cannot_place(why: PlacingObjection, reader: Reader, card: CardRef) -> Refusal {
    match why {
        PlacingObjection::MovedSince => refusal!("{} has moved since nightfall.", card.name())
            .remedy(Phrase::either(
                "Set the clock forward, or add time= to say where they were before it.",
                "Set the clock forward.",
            )),
        PlacingObjection::HolderIsDead(holder) => {
            refusal!("{} is dead, and the dead take nothing.", reader.card_name(holder))
                .remedy("Give it to a place, to leave it there.")
        }
    }
}

/// `new_place` is the name of `to`, where this act makes it.
fn placement(input: &Input, card: CardRef, to: CardId, new_place: Option<String>) -> Placement {
    let reader = input.audience_view();
    let goes_to_their_only_pc = reader.pcs_of(input.seat).map(|pc| pc.id).eq([to]);
    if card.kind() == Kind::Thing && goes_to_their_only_pc && reader.gm() != Some(input.seat) {
        return Placement::Taken { thing: card.into(), by: to };
    }

    let is_a_new_place = new_place.is_some();
    let to = new_place.map_or_else(|| Mention::of(reader, to), |name| Mention { id: to, name });
    if is_a_move(input) {
        Placement::Moved { card: card.into(), to, is_a_new_place }
    } else {
        Placement::Given { thing: card.into(), to, is_a_new_place }
    }
}

/// A move is instant whatever the roads say, but the table may not have meant it to be.
fn too_soon(reader: Reader, card: CardRef, to: CardId, time: Time) -> Option<Line> {
    if card.kind() == Kind::Thing {
        return None;
    }
    let hours = reader.hours()?;
    let stay = reader.course().stay(card.id, Tick::on_the_clock(hours, time))?;
    let from = stay.spot.card();
    let minutes = reader.minutes_between(from, to)?;
    let earliest = hours.later(stay.time, minutes);
    if hours.latest(earliest, time) == time {
        return None;
    }

    let from = reader.card_name(from);
    Some(words![aside(format!(
        "It is {minutes} minutes from {from}, so walking they would get there at {earliest}."
    ))])
}

fn map(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    if input.act.fields.is_empty() {
        return show_its_panel(input, rules, reply);
    }
    let place = input.subject_card()?;
    let bearing = values::bearing(input.text()).filter(|(_, other)| !other.is_empty());
    let (direction, typed) = bearing.ok_or_else(|| no_bearing(place))?;
    let other = input.card_called(typed, &[Kind::Place])?;

    let command = LayOutPlace { place: place.id, bearing: Bearing { direction, of: other.id } };
    rules.run_or(command, |SameTwice| {
        refusal!("{} cannot lie beside itself.", place.name()).remedy("Name another place.")
    })?;
    reply.tell(TownHappening::PlaceLaidOut { place: place.into(), direction, of: other.into() });
    Ok(())
}

fn no_bearing(place: CardRef) -> Refusal {
    let example = Call::to("map").subject(place.name()).text("north of PLACE").line();
    let typed = format!("Say where it lies, as in \"{example}\".");
    Refusal::new(Phrase::either(typed, "Say where it lies."))
        .remedy("Any of the eight directions will do.")
}
