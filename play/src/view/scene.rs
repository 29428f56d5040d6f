//! Where a seat is, for a glance: the place, who is there, and what the table remembers of it.

use crate::language::Viewpoint;
use crate::view::picture;
use crate::view::presence::{self, Trouble};
use garou_protocol::{Line, Presence, Scene};
use garou_rules::model::{Beat, CardId, Death, Kind, Layer, Spot};
use garou_rules::names::MOST_LISTED;
use garou_rules::queries::{CardQueries, CardRef, NightQueries, SceneQueries, SeatQueries};
use garou_rules::table::Reader;
use garou_wording::words::{CardWords, at_time_of_death, cards_in_words, words};

/// A scene shows no more faces than this. The map has the rest.
const MOST_PRESENT: usize = 16;

/// The seat's own PC's scene. A seat with none follows the action.
pub fn of(reader: Reader, viewpoint: Viewpoint) -> Option<Scene> {
    let troubles = presence::troubles(reader);
    let own = own_pc(reader, viewpoint, &troubles);
    let spot = match own {
        Some(pc) => reader.spot_of(pc),
        None => where_the_action_is(reader, &troubles),
    };

    // With no GM, the oracle's scene says where the story is, unless there is a fight on.
    let is_in_trouble = troubles.iter().any(|trouble| Some(Spot::At(trouble.place)) == spot);
    let is_the_oracle_s = spot.is_none() || (reader.gm().is_none() && !is_in_trouble);
    if is_the_oracle_s && let Some(scene) = the_oracle_s(reader) {
        return Some(scene);
    }

    let place = reader.card(spot?.card())?;
    if spot?.reached().is_none() {
        let title = format!("On the way to {}", place.name());
        return Some(Scene { title, picture: picture::ON_THE_ROAD.into(), ..empty(place) });
    }
    let mut scene = at_a_place(reader, place, &troubles);
    scene.here.retain(|other| own.is_none_or(|pc| other.card != pc.to_string()));
    // A PC who is there can see who is at home.
    for other in &mut scene.here {
        other.unseen &= own.is_none();
    }
    Some(scene)
}

/// One who is in trouble comes first, and the dead last.
fn own_pc(reader: Reader, viewpoint: Viewpoint, troubles: &[Trouble]) -> Option<CardId> {
    if reader.gm() == Some(viewpoint.seat) {
        return None;
    }
    let is_safe = |pc| troubles.iter().all(|trouble| Some(trouble.place) != reader.place_of(pc));
    let pcs = reader.pcs_of(viewpoint.seat).map(|pc| pc.id);
    pcs.min_by_key(|pc| (reader.is_dead(*pc), is_safe(*pc)))
}

/// Where there is trouble, or else where the last thing was played, or else the first PC.
fn where_the_action_is(reader: Reader, troubles: &[Trouble]) -> Option<Spot> {
    if let Some(trouble) = troubles.first() {
        return Some(Spot::At(trouble.place));
    }
    let is_a_place = |id: &CardId| reader.card(*id).is_some_and(|card| card.kind() == Kind::Place);
    let newest_first = reader.table.under::<Beat>(reader.iteration()).rev();
    let last_played = newest_first.filter_map(|(_, beat)| beat.at).find(is_a_place);
    last_played.map(Spot::At).or_else(|| reader.pcs().find_map(|(pc, _)| reader.spot_of(pc.id)))
}

fn empty(place: CardRef) -> Scene {
    Scene {
        title: place.name().into(),
        place: Some(place.id.to_string()),
        picture: picture::of(place),
        ..Scene::default()
    }
}

fn at_a_place(reader: Reader, place: CardRef, troubles: &[Trouble]) -> Scene {
    let troubles = Vec::from_iter(troubles.iter().filter(|trouble| trouble.place == place.id));
    let mut here = presence::at(reader, place.id);
    for foe in troubles.iter().filter_map(|trouble| reader.card(trouble.foe?)) {
        let foe = presence::of(reader, foe);
        here.retain(|other| other.card != foe.card);
        here.insert(0, foe);
    }
    // A victim whom nobody had placed is where the attack is.
    for victim in troubles.iter().flat_map(|trouble| &trouble.victims) {
        if reader.spot_of(*victim).is_none()
            && here.iter().all(|other| other.card != victim.to_string())
        {
            here.extend(reader.card(*victim).map(|card| presence::of(reader, card)));
        }
    }
    here.truncate(MOST_PRESENT);

    let memory = last_night_s_dead(reader, place.id).unwrap_or_default();
    Scene { here, danger: !troubles.is_empty(), memory, ..empty(place) }
}

/// "Last night Celeste died here at 21:30."
fn last_night_s_dead(reader: Reader, place: CardId) -> Option<Line> {
    let reader = reader.audience_of(Layer::Table);
    let hours = reader.hours()?;
    let last_night = reader.iteration().previous()?;
    let mut dead = Vec::new();
    let mut times = Vec::new();
    for (card, night, death) in reader.table.all::<Death>() {
        if night == last_night && death.at == Some(place) && reader.card(card).is_some() {
            dead.push(card);
            times.push(death.time);
        }
    }

    let first = times.iter().copied().min_by_key(|time| hours.minute_index(*time))?;
    let when = if times.iter().all(|time| *time == first) {
        at_time_of_death(reader, first)
    } else {
        format!(", from {first} on")
    };
    dead.truncate(MOST_LISTED);
    Some(words!["Last night ", cards_in_words(reader, &dead), " died here", when, "."])
}

fn the_oracle_s(reader: Reader) -> Option<Scene> {
    let (card, scene) = reader.running_scene()?;
    let setting = &scene.setting;
    let place = setting.at.and_then(|place| reader.card(place));
    let cast = setting.with.iter().filter_map(|card| reader.card(*card));
    let here: Vec<Presence> =
        cast.take(MOST_PRESENT).map(|card| presence::of(reader, card)).collect();
    Some(Scene {
        title: card.name().into(),
        here,
        memory: words![
            setting.thread.map(|thread| words!["Its thread: ", reader.card_span(thread)])
        ],
        ..place.map_or_else(|| Scene { picture: picture::of(card), ..Scene::default() }, empty)
    })
}
