//! What a PC can do where they stand, on a hard night.

use crate::language::Viewpoint;
use crate::view::pending;
use crate::view::rolls::{chooses_for, has_an_open_roll};
use crate::view::stakes::Stakes;
use garou_protocol::{Offer, Pending};
use garou_rules::limits::{PREPARING_MINUTES, SEARCH_MINUTES};
use garou_rules::model::{
    Band, CardId, CardLine, Death, EventOutcome, Hours, Kind, Named, Occurrence, Preparation,
    Problem, ProblemId, Tick, Time, Watch,
};
use garou_rules::queries::{
    CardQueries, CardRef, Footing, HardNightQueries, MysteryQueries, NightQueries, ProblemQueries,
    RoadQueries, Ways,
};
use garou_rules::table::Reader;
use garou_wording::words::{
    Call, CardWords, EarnedDie, Noted, for_pc, keep_a_fatal_roll, listed, run_the_night_out,
    span_of, walk_to, way_out, way_to_face, words,
};

/// How many distant suspects and places are offered.
const MOST_VISITS: usize = 4;
/// With more minutes than this to spare, a killing can wait for a walk, a search and the walk back.
const TIME_FOR_A_VISIT: u32 = 90;

/// A seat's living PCs, starting with those for whom the clock waits.
fn own_pcs(reader: Reader, viewpoint: Viewpoint) -> Vec<CardId> {
    let mut pcs = reader.living_pcs();
    pcs.retain(|pc| reader.player_of(*pc) == Some(viewpoint.seat));
    pcs.sort_by_key(|pc| !reader.hindmost().contains(pc));
    pcs
}

/// Nobody has looked into it tonight, and it has not run dry on an earlier night.
fn is_fresh(reader: Reader, tonight: &Watch, card: CardId) -> bool {
    let is_dry = reader.table.all::<Watch>().any(|(.., night)| night.dry.contains(&card));
    !is_dry
        && !tonight.yielded.contains(&card)
        && tonight.searches.iter().all(|search| search.card != card)
}

/// A suspect, or a place that is spoken of on the card of a monster that is still masked.
fn is_a_lead(reader: Reader, card: CardRef) -> bool {
    let is_spoken_of_on = |monster: CardId| {
        let mut lines = reader.table.under::<CardLine>(monster);
        card.kind() == Kind::Place && lines.any(|(_, line)| line.text.contains(card.name()))
    };
    let suspects = reader.suspects();
    let mut masked = suspects.iter().filter(|(_, people)| people.len() > 1);
    masked.any(|(monster, people)| people.contains(&card.id) || is_spoken_of_on(*monster))
}

/// When and where the table knows, or has heard, that somebody is killed.
fn known_killings(reader: Reader) -> Vec<(Time, CardId)> {
    let is_of_the_town = |card: CardId| {
        reader.card(card).is_some_and(|card| card.is_among(&[Kind::Npc, Kind::Family]))
    };
    let bodies = reader.table.all::<Death>().filter(|(card, ..)| is_of_the_town(*card));
    let found = bodies.filter_map(|(.., death)| Some((death.time, death.at?)));

    let attacks = reader.course().events.iter().filter(|event| !event.causes.kills.is_empty());
    let seen = attacks.filter_map(|event| Some((event.time, event.at?)));

    let heard = reader.table.all::<Watch>().flat_map(|(.., night)| night.screams.clone());
    found.chain(seen).chain(heard).collect()
}

/// "45 minutes", or "3 h 45 min".
fn duration(minutes: u32) -> String {
    if minutes < 120 { format!("{minutes} minutes") } else { span_of(u64::from(minutes) * 60) }
}

fn is_prevented(event: &Occurrence) -> bool {
    matches!(event.outcome, EventOutcome::Prevented(_))
}

/// The way to be at a killing, and how long before it the PC could be there.
struct Appointment {
    offer: Offer,
    minutes_to_spare: u32,
}

/// A PC, at the place and the time that they have reached.
struct Position<'a> {
    reader: Reader<'a>,
    viewpoint: Viewpoint<'a>,
    hours: &'a Hours,
    pc: CardId,
    time: Time,
    here: CardId,
}

impl<'a> Position<'a> {
    fn of(reader: Reader<'a>, viewpoint: Viewpoint<'a>, pc: CardId) -> Option<Self> {
        let Footing { time, place: here } = reader.footing(pc)?;
        Some(Self { reader, viewpoint, hours: reader.hours()?, pc, time, here })
    }

    fn stakes(&self, problem: Option<ProblemId>) -> Stakes<'a> {
        Stakes::of(self.reader, self.viewpoint, self.pc, problem)
    }

    /// With the die that the PC has earned, and what hangs on it.
    fn facing(&self, problem: ProblemId) -> Option<Offer> {
        let offer = way_to_face(self.reader, self.pc, problem)?;
        let stakes = self.stakes(Some(problem));
        let die = self.reader.die_at_hand(self.pc, Some(problem));
        if let Some(lock) = self.reader.lock(problem)
            && die <= lock.highest
        {
            return Some(stakes.settling_for(lock.attempt.band, offer));
        }
        let edges = EarnedDie::of(self.reader, self.pc, Some(problem)).edges();
        Some(offer.noting(format!("{}{edges}: {}", die.name(), stakes.of_rolling(die))))
    }

    /// Each way to face what is upon the PC, and the way out. One that is sure to kill comes last.
    fn face_or_flee(&self) -> Vec<Offer> {
        let problems = self.reader.peril_of(self.pc).map_or(&[][..], |peril| &peril.problems);
        let mut offers = Vec::from_iter(problems.iter().filter_map(|id| self.facing(*id)));

        let mut leaving = way_out(self.reader, self.pc);
        if leaving.note.is_empty() {
            let victims = self.stakes(problems.first().copied()).for_the_victims(false);
            leaving.note =
                victims.map_or("it is safe".into(), |dead| format!("it is safe; {dead}"));
        }
        offers.push(leaving);
        offers.sort_by_key(|offer| offer.fatal);
        offers
    }

    fn offer(&self, label: impl Into<String>, call: Call) -> Offer {
        for_pc(self.reader, self.pc, label, call)
    }

    fn wait_until(&self, time: Time, label: impl Into<String>) -> Offer {
        let minutes = self.hours.minutes(self.time, time);
        self.offer(label, Call::to("wait").subject(time.to_string())).noting(duration(minutes))
    }

    fn wait_half_an_hour(&self) -> Offer {
        self.offer("wait half an hour", Call::to("wait").subject("+30"))
    }

    /// What can be done here, then the leads elsewhere, and last the bystanders, who seldom know anything.
    fn things_to_do(&self) -> Vec<Offer> {
        let watch = self.reader.watch();
        let mut offers = self.facings();
        let mut bystanders = Vec::new();
        for card in self.cards_here() {
            let Some(offer) = self.dealing_with(card, &watch) else { continue };
            if card.kind() == Kind::Thing || is_a_lead(self.reader, card) {
                offers.push(offer);
            } else {
                bystanders.push(offer);
            }
        }

        let ways = self.reader.ways();
        let mut visits = self.visits(&ways, &watch);
        if let Some(Appointment { offer, minutes_to_spare }) = self.next_killing(&ways) {
            let place = if minutes_to_spare > TIME_FOR_A_VISIT { visits.len().min(1) } else { 0 };
            visits.insert(place, offer);
        }
        offers.extend(visits);
        offers.extend(bystanders);
        if offers.is_empty() {
            offers.push(self.wait_until(self.hours.dawn, "wait until dawn"));
        }
        offers
    }

    /// It can be faced here, nobody has tonight, and it would stop an event that is still to come.
    fn is_worth_facing(&self, id: ProblemId, problem: &Problem) -> bool {
        let course = self.reader.course();
        let is_open = problem.is_from_the_pack
            && problem.against.is_none()
            && problem.at.is_none_or(|at| at == self.here)
            && self.reader.is_listed(id, problem)
            && course.meetings(id, Tick::END).next().is_none();
        let is_stopped_by_it = |event: &Occurrence| {
            self.hours.minutes(event.time, self.time) == 0
                && !is_prevented(event)
                && event.causes.remedies().any(|remedy| remedy == id)
        };
        is_open && course.events.iter().any(is_stopped_by_it)
    }

    /// The ways to face the problems here, and to prepare for them.
    fn facings(&self) -> Vec<Offer> {
        let reader = self.reader;
        let mut offers = Vec::new();
        if self.time != reader.time(self.hours) {
            return offers;
        }

        for (id, (), problem) in reader.table.all::<Problem>() {
            if !self.is_worth_facing(id, problem) {
                continue;
            }
            let edges = reader.edges(self.pc, Some(id));
            let has_won = reader.lock(id).is_some_and(|lock| lock.attempt.band >= Band::Acceptable);
            let way = self.facing(id);
            let can_repeat_a_win = has_won && way.is_some();
            if !edges.has_had_time && edges.die() < Preparation::WellPrepared && !can_repeat_a_win {
                let preparing = self.offer("prepare, for a bigger die", Call::to("prepare"));
                offers.push(preparing.noting(format!("{PREPARING_MINUTES} minutes")));
            }
            offers.extend(way);
        }
        offers.dedup();
        offers
    }

    /// The place itself and the living, and then the things.
    fn cards_here(&self) -> Vec<CardRef<'a>> {
        let reader = self.reader;
        let is_here = |card: &CardRef| {
            reader.sought_at(card.id, self.time) == Some(self.here) && !reader.is_dead(card.id)
        };
        let mut cards = Vec::from_iter(reader.cards().filter(is_here));
        cards.sort_by_key(|card| card.kind() == Kind::Thing);
        cards
    }

    /// Taking, searching or questioning a card that is here.
    fn dealing_with(&self, card: CardRef, watch: &Watch) -> Option<Offer> {
        let reader = self.reader;
        let called = card.name();
        match card.kind() {
            Kind::Thing => {
                let stay = reader.course().stay(card.id, Tick::END)?;
                let take = Call::to("give").subject(called).text(reader.card_name(self.pc));
                let offer = take.complete(format!("take {called}"));
                let offer =
                    offer.noting("it takes no time, and the right thing earns a bigger die");
                (stay.spot.card() == self.here).then_some(offer)
            }
            Kind::Place | Kind::Npc | Kind::Family if is_fresh(reader, watch, card.id) => {
                let label = format!("{} {called}", way_to_investigate(card));
                let offer = self.offer(label, Call::to("investigate").subject(called));
                Some(offer.noting(format!("{SEARCH_MINUTES} minutes")))
            }
            _ => None,
        }
    }

    /// Being there for the next killing that can be reached in time.
    fn next_killing(&self, ways: &Ways) -> Option<Appointment> {
        let events = &self.reader.course().events;
        let is_stopped = |when: Time, at: CardId| {
            events
                .iter()
                .any(|event| event.time == when && event.at == Some(at) && is_prevented(event))
        };
        let is_in_reach = |when: Time, at: CardId| {
            let minutes_left = self.hours.minutes(self.time, when);
            minutes_left > 0 && ways.minutes(self.here, at).is_some_and(|walk| walk <= minutes_left)
        };
        let mut killings = known_killings(self.reader);
        killings.retain(|(when, at)| !is_stopped(*when, *at) && is_in_reach(*when, *at));
        let (when, at) =
            killings.into_iter().min_by_key(|(when, _)| self.hours.minute_index(*when))?;

        let minutes_to_spare = self.hours.minutes(self.time, when) - ways.minutes(self.here, at)?;
        if at == self.here {
            let waiting = self.wait_until(when, format!("lie in wait until {when}"));
            let is_foreseen = events.iter().any(|event| event.time == when && event.at == Some(at));
            let gain = if is_foreseen {
                "time to prepare for it"
            } else {
                "you cannot prepare until somebody has seen what comes"
            };
            let note = format!("{}; {gain}", waiting.note);
            return Some(Appointment { offer: waiting.noting(note), minutes_to_spare });
        }
        let walk = walk_to(self.reader, self.pc, at);
        let note = format!("{}; there is a killing there at {when}", walk.note);
        Some(Appointment { offer: walk.noting(note), minutes_to_spare })
    }

    /// Going to the nearest leads.
    fn visits(&self, ways: &Ways, watch: &Watch) -> Vec<Offer> {
        let reader = self.reader;
        let minutes_to_dawn = self.hours.minutes(self.time, self.hours.dawn);
        let mut leads = Vec::new();
        for card in reader.cards() {
            if is_a_lead(reader, card)
                && is_fresh(reader, watch, card.id)
                && let Some(there) = reader.sought_at(card.id, self.time)
                && let Some(walk) = ways.minutes(self.here, there)
                && (1..minutes_to_dawn).contains(&walk)
            {
                leads.push((walk, card));
            }
        }
        leads.sort_by_key(|(walk, _)| *walk);

        let visit = |(walk, card): (u32, CardRef)| {
            let label = format!("go and {} {}", way_to_investigate(card), card.name());
            let visiting = Call::to("investigate").subject(card.name()).key("go", "yes");
            let note = format!("{walk} minutes to walk, and {SEARCH_MINUTES} there");
            self.offer(label, visiting).noting(note)
        };
        leads.into_iter().take(MOST_VISITS).map(visit).collect()
    }
}

fn way_to_investigate(card: CardRef) -> &'static str {
    if card.kind() == Kind::Place { "search" } else { "question" }
}

fn go_somewhere() -> Offer {
    Call::to("go").subject("").partial("go somewhere").noting("a walk takes time")
}

/// What a seat can do next, for the first of its PCs.
pub fn moves(reader: Reader, viewpoint: Viewpoint, hours: &Hours) -> Vec<Offer> {
    let notebook = Call::to("notebook").complete("look at the clues");
    let hint = Call::to("hint").complete("ask for a hint");
    if reader.night_is_over(hours) || reader.pcs().next().is_none() {
        return vec![notebook, hint];
    }

    let first_pc = own_pcs(reader, viewpoint).first().copied();
    let Some(position) = first_pc.and_then(|pc| Position::of(reader, viewpoint, pc)) else {
        return vec![notebook, run_the_night_out()];
    };
    let pc = position.pc;
    if has_an_open_roll(reader, pc) {
        // The roll waits for its player, with every way to settle it.
        return Vec::new();
    }
    if reader.peril_of(pc).is_some() {
        return position.face_or_flee();
    }
    if position.time == hours.dawn {
        return vec![notebook, run_the_night_out()];
    }

    let mut offers = position.things_to_do();
    offers.push(go_somewhere());
    if reader.iteration().previous().is_some() && reader.time(hours) == hours.nightfall {
        let again = Call::to("same").subject("all").complete("everybody does as last night");
        offers.push(again.noting("every route, until a new roll or danger"));
    }
    offers.extend([position.wait_half_an_hour(), notebook, hint, run_the_night_out()]);
    offers
}

/// An attack waits for those whom it has met. So does the clock, for whoever keeps the others waiting.
pub fn waiting_for(reader: Reader, viewpoint: Viewpoint) -> Vec<Pending> {
    let Some(hours) = reader.hours() else { return Vec::new() };
    if !reader.is_hard_night() || reader.night_is_over(hours) {
        return Vec::new();
    }

    let hindmost = reader.hindmost();
    let version = u64::from(hours.minute_index(reader.time(hours)));
    let own = own_pcs(reader, viewpoint);
    let about = |pc: CardId, pending: Pending| Pending {
        card: Some(pc.to_string()),
        may_put_away: false,
        ..pending
    };

    let mut pending = Vec::new();
    for position in own.iter().filter_map(|pc| Position::of(reader, viewpoint, *pc)) {
        let waiting = for_own_pc(&position, &hindmost, version);
        pending.extend(waiting.map(|waiting| about(position.pc, waiting)));
    }
    for &pc in &hindmost {
        if !own.contains(&pc) && chooses_for(reader, viewpoint, pc) {
            let waiting = for_somebody_away(reader, viewpoint, pc, version);
            pending.extend(waiting.map(|waiting| about(pc, waiting)));
        }
    }
    pending
}

/// An attack on a PC, their wait for the `hindmost`, or the others' wait for them.
fn for_own_pc(position: &Position, hindmost: &[CardId], version: u64) -> Option<Pending> {
    let Position { reader, pc, time, here, .. } = *position;
    let who = reader.card_span(pc);
    if let Some(peril) = reader.peril_of(pc) {
        let foe = peril.monster.map_or(words!["it"], |monster| words![reader.card_span(monster)]);
        let text = words![who, " must face ", foe, ", or flee"];
        let offers = position.face_or_flee();
        return Some(Pending { offers, ..pending::new("peril", pc, version, text) });
    }

    if !hindmost.contains(&pc) {
        let others = listed(hindmost.iter().map(|other| reader.card_name(*other)), "and");
        let text = words![who, format!(" is ahead, at {time}, and waits for {others}")];
        let mut pending = pending::new("ahead", pc, version, text);
        if hindmost.iter().all(|other| reader.peril_of(*other).is_none()) {
            let catch_up = Call::to("time").subject(time.to_string());
            let offer = catch_up.complete(format!("let the clock run to {time}"));
            pending.offers.push(offer.noting(format!("{others} would lose that time")));
        }
        return Some(pending);
    }

    let is_anybody_ahead = hindmost.len() < reader.living_pcs().len();
    if !is_anybody_ahead || has_an_open_roll(reader, pc) {
        return None;
    }
    let text = words!["The others wait for ", who, ", at ", reader.card_span(here)];
    let mut offers = position.things_to_do();
    offers.extend([go_somewhere(), position.wait_half_an_hour()]);
    Some(Pending { offers, ..pending::new("turn", pc, version, text) })
}

/// Anybody may decide for a PC whose player has gone, since the clock would wait for ever.
fn for_somebody_away(
    reader: Reader,
    viewpoint: Viewpoint,
    pc: CardId,
    version: u64,
) -> Option<Pending> {
    let pending = |plight: &str, offers| {
        let text = words![reader.card_span(pc), plight, ", and their player is away"];
        Pending { offers, ..pending::new("peril", pc, version, text) }
    };
    if reader.fatal_roll(viewpoint.pack, pc).is_some() {
        Some(pending("'s life hangs on a roll", vec![keep_a_fatal_roll(reader, pc)]))
    } else if reader.peril_of(pc).is_some() {
        Some(pending(" is under attack", Position::of(reader, viewpoint, pc)?.face_or_flee()))
    } else {
        None
    }
}
