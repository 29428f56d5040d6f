//! What each PC is doing, and whom the table is waiting for. It is drawn from the table alone.

use crate::language::Viewpoint;
use crate::view::rolls::has_an_open_roll;
use crate::view::{presence, story};
use garou_protocol::PcStatus;
use garou_rules::model::{CardId, Kind, Layer, Night, Spot};
use garou_rules::queries::{
    CardQueries, DangerQueries, HardNightQueries, NightQueries, ProblemQueries, SeatQueries,
};
use garou_rules::table::Reader;
use garou_wording::words::{CardWords, listed};

pub struct Activity {
    /// Reads on from the PC's name.
    pub words: String,
    pub is_awaited: bool,
}

fn awaited(words: impl Into<String>) -> Activity {
    Activity { words: words.into(), is_awaited: true }
}

fn busy(words: impl Into<String>) -> Activity {
    Activity { words: words.into(), is_awaited: false }
}

pub fn activity(reader: Reader, pc: CardId) -> Activity {
    let reader = reader.audience_of(Layer::Table);
    let Some(hours) = reader.hours() else { return busy("") };
    if presence::has_died_by_now(reader, pc) {
        return busy("is dead");
    }
    if reader.is_dead(pc) {
        return busy(format!("dies at {}", reader.clock_of(pc, hours)));
    }
    if reader.night_is_over(hours) || reader.the::<Night>().sun_has_risen {
        return busy("has seen the dawn");
    }

    let must_roll = if reader.is_hard_night() {
        reader.peril_of(pc).is_some()
    } else {
        !reader.threats_to(pc).is_empty() || reader.awaited_roll(pc).is_some()
    };
    if must_roll {
        return awaited("has a roll to make");
    }
    if reader.is_hard_night() {
        return on_a_hard_night(reader, pc);
    }
    if has_an_open_roll(reader, pc) {
        // Where there is a GM, the next word is theirs.
        return Activity { words: "has rolled".into(), is_awaited: reader.gm().is_none() };
    }
    busy(whereabouts(reader, pc))
}

fn on_a_hard_night(reader: Reader, pc: CardId) -> Activity {
    if reader.hindmost().contains(&pc) {
        return awaited("is choosing");
    }
    let searches = reader.watch().searches;
    let search = searches.iter().find(|search| search.pc == pc);
    match search.and_then(|search| reader.card(search.card)) {
        Some(card) if card.kind() == Kind::Place => busy(format!("is searching {}", card.name())),
        Some(card) => busy(format!("is questioning {}", card.name())),
        None => busy(whereabouts(reader, pc)),
    }
}

fn whereabouts(reader: Reader, pc: CardId) -> String {
    match reader.spot_of(pc) {
        Some(Spot::At(place)) => format!("is at {}", reader.card_name(place)),
        Some(Spot::OnTheWayTo(place)) => format!("is on the way to {}", reader.card_name(place)),
        None => "is in town".into(),
    }
}

/// One short sentence. `pcs` have their activities already.
pub fn waits_for(reader: Reader, viewpoint: Viewpoint, pcs: &[PcStatus]) -> String {
    let the_gm = if reader.gm() == Some(viewpoint.seat) { "you" } else { "the GM" };
    let reader = reader.audience_of(Layer::Table);
    let has_a_gm = reader.gm().is_some();
    if reader.the::<Night>().sun_has_risen {
        return "The sun has risen".into();
    }
    if reader.hours().is_some_and(|hours| reader.night_is_over(hours)) {
        let who = if has_a_gm { the_gm } else { "anybody" };
        return format!("Waiting for {who} to start the night again, or let the sun rise");
    }
    if pcs.is_empty() && reader.hours().is_some() {
        return "Waiting for the players to make their characters".into();
    }

    let mut awaited = Vec::from_iter(pcs.iter().filter(|pc| pc.awaited).map(|pc| &pc.name));
    awaited.sort();
    if !awaited.is_empty() {
        return format!("Waiting for {}", listed(awaited, "and"));
    }
    if has_a_gm {
        let has_rolled = reader.last_faced().iter().any(|(_, last)| last.open);
        let what = if has_rolled { " to say what happens" } else { "" };
        return format!("Waiting for {the_gm}{what}");
    }
    match story::whose_move(reader, viewpoint.present) {
        Some(who) => format!("The turn is with {who}"),
        None => "Anybody may go next".into(),
    }
}
