//! "And unexpectedly": what each twist means, and what it offers on the table's own cards.

use garou_protocol::Offer;
use garou_rules::model::{Kind, SeatId, Setting, TWIST_SLOTS, TWISTS};
use garou_rules::pack::Pack;
use garou_rules::queries::{CardQueries, CardRef, SceneQueries, ThreadQueries};
use garou_rules::table::Reader;
use garou_wording::words::{Call, excerpt};
use std::cmp::Reverse;

/// How many cards one offer is repeated for.
const MOST_CARDS: usize = 3;

struct Twist {
    meaning: &'static str,
    offers: fn(&Cast) -> Vec<Offer>,
    is_about_the_next_scene: bool,
}

impl Twist {
    const fn now(offers: fn(&Cast) -> Vec<Offer>, meaning: &'static str) -> Self {
        Self { meaning, offers, is_about_the_next_scene: false }
    }

    const fn next_scene(offers: fn(&Cast) -> Vec<Offer>, meaning: &'static str) -> Self {
        Self { meaning, offers, is_about_the_next_scene: true }
    }
}

/// In the order of [`TWISTS`].
const USUAL_TWISTS: [Twist; TWISTS.len()] = [
    Twist::next_scene(
        foreshadowing,
        "choose what the next scene is about, and bring this one toward its close",
    ),
    Twist::now(tying_off, "the main thread ends here, or leaps ahead, perhaps leaving new ones"),
    Twist::next_scene(
        to_conflict,
        "a clash of your choosing fills the next scene; steer toward it",
    ),
    Twist::now(somebody_acts, "somebody's mind, motive or loyalty turns sharply"),
    Twist::next_scene(
        key_grip,
        "choose where the next scene is, or what is in it, and wind this one up",
    ),
    Twist::next_scene(to_knowledge, "the next scene is for finding something out; steer toward it"),
    Twist::now(framing, "a person or an object turns out to be vital to the main thread"),
    Twist::now(set_change, "the scene carries on somewhere else"),
    Twist::now(somebody_acts, "somebody makes a bold move for what they want"),
    Twist::now(pattern_change, "the main thread swerves; a prompt may say where to"),
    Twist::now(limelit, "luck favours the PCs for the rest of the scene"),
    Twist::now(entering_the_red, "danger is here: the PCs flee, fight or take their chances"),
    Twist::next_scene(to_endings, "the next scene ends a thread, or nearly; steer toward it"),
    Twist::now(montage, "time hurries on, in a string of short moments"),
    Twist::now(enter_stage_left, "somebody walks in, known or new"),
    Twist::now(cross_stitch, "another thread takes over for the rest of the scene"),
    Twist::now(six_degrees, "two characters turn out to be tied, for good or ill"),
];

fn usual_twist(slot: u32) -> Option<&'static Twist> {
    USUAL_TWISTS.get(slot as usize - 1)
}

pub fn slot_of(pack: &Pack, twist: &str) -> Option<u32> {
    (1..=TWIST_SLOTS).find(|slot| pack.twist(*slot) == Some(twist))
}

pub fn meaning(pack: &Pack, slot: u32) -> &str {
    match pack.twists.get(&slot.to_string()) {
        Some(own) => &own.meaning,
        None => usual_twist(slot).map_or("you decide what it is", |twist| twist.meaning),
    }
}

pub fn offers(reader: Reader, pack: &Pack, seat: SeatId, slot: u32) -> Vec<Offer> {
    let setting = reader.running_scene().map(|(_, scene)| &scene.setting);
    let cast = Cast { reader, pack, seat, setting };
    if pack.twists.contains_key(&slot.to_string()) {
        return cast.in_the_scene([Call::to("mark").text("").partial(NOTE_IT)]);
    }
    usual_twist(slot).map(|twist| (twist.offers)(&cast)).unwrap_or_default()
}

pub fn sets_up_a_scene(twist: &str) -> bool {
    let index = TWISTS.iter().position(|usual| *usual == twist);
    index.is_some_and(|index| USUAL_TWISTS[index].is_about_the_next_scene)
}

const NOTE_IT: &str = "note it on the scene";

/// The cards that a twist can be played on.
struct Cast<'a> {
    reader: Reader<'a>,
    pack: &'a Pack,
    seat: SeatId,
    /// That of the running scene.
    setting: Option<&'a Setting>,
}

impl<'a> Cast<'a> {
    fn threads(&self) -> impl Iterator<Item = CardRef<'a>> {
        self.reader.active_threads().map(|(card, _)| card)
    }

    fn is_the_scenes_thread(&self, thread: &CardRef) -> bool {
        self.setting.is_some_and(|setting| setting.thread == Some(thread.id))
    }

    /// The scene's thread, or else the last.
    fn main_thread(&self) -> Option<CardRef<'a>> {
        let of_the_scene = self.threads().find(|thread| self.is_the_scenes_thread(thread));
        of_the_scene.or_else(|| self.threads().last())
    }

    fn other_threads(&self) -> impl Iterator<Item = CardRef<'a>> {
        self.threads().filter(|thread| !self.is_the_scenes_thread(thread))
    }

    fn is_in_the_scene(&self, card: &CardRef) -> bool {
        self.setting
            .is_some_and(|setting| setting.with.contains(&card.id) || setting.at == Some(card.id))
    }

    /// Those in the scene come first, then the newest.
    fn cards(&self, kinds: &[Kind]) -> Vec<CardRef<'a>> {
        let mut cards = Vec::from_iter(self.reader.cards().filter(|card| card.is_among(kinds)));
        cards.sort_by_key(|card| Reverse((self.is_in_the_scene(card), card.id)));
        cards
    }

    fn absent_cards(&self, kinds: &[Kind]) -> Vec<CardRef<'a>> {
        let mut cards = self.cards(kinds);
        cards.retain(|card| !self.is_in_the_scene(card));
        cards
    }

    /// The seat's own PC, or else anybody's.
    fn pc(&self) -> Option<CardRef<'a>> {
        let any_pc = self.reader.pcs().map(|(card, _)| card);
        self.reader.pcs_of(self.seat).chain(any_pc).next()
    }

    /// These offers change the running scene. With none running, the offer is to start one.
    fn in_the_scene(&self, offers: impl Into<Vec<Offer>>) -> Vec<Offer> {
        if self.setting.is_some() {
            offers.into()
        } else {
            vec![to_make("scene", "start a scene for it")]
        }
    }

    fn note_on_the_scene(&self, note: &str) -> Vec<Offer> {
        self.in_the_scene([Call::to("mark").text(note).complete(NOTE_IT)])
    }
}

/// An offer for each of the first few cards, made from its name.
fn for_a_few<'a>(
    cards: impl IntoIterator<Item = CardRef<'a>>,
    offer: impl Fn(&str) -> Offer,
) -> Vec<Offer> {
    cards.into_iter().take(MOST_CARDS).map(|card| offer(card.name())).collect()
}

/// An offer of a verb with its subject left blank.
fn to_make(verb: &str, label: &str) -> Offer {
    Call::to(verb).subject("").partial(label)
}

fn foreshadowing(cast: &Cast) -> Vec<Offer> {
    let mut offers = for_a_few(cast.other_threads(), |thread| {
        Call::to("next").key("thread", thread).complete(format!("next scene: {}", excerpt(thread)))
    });
    offers.push(Call::to("next").key("thread", "").partial("choose its thread"));
    offers
}

fn tying_off(cast: &Cast) -> Vec<Offer> {
    let Some(main) = cast.main_thread() else { return Vec::new() };
    let on_it = |verb: &str| Call::to(verb).subject(main.name());
    let called = excerpt(main.name());
    vec![
        on_it("resolve").complete(format!("resolve {called}")),
        on_it("fact").text("").partial(format!("add to {called}")),
        on_it("split").text("").partial("split it"),
    ]
}

fn to_conflict(_: &Cast) -> Vec<Offer> {
    vec![Call::to("next").key("stage", "conflict").complete("make the next scene a conflict")]
}

/// Costume Change, and Upstaged.
fn somebody_acts(cast: &Cast) -> Vec<Offer> {
    let mut offers = for_a_few(cast.cards(&[Kind::Npc]), |person| {
        Call::to("fact").subject(person).text("").partial(format!("it is {}", excerpt(person)))
    });
    offers.push(to_make("npc", "add a person"));
    offers
}

fn key_grip(cast: &Cast) -> Vec<Offer> {
    let mut offers = for_a_few(cast.absent_cards(&[Kind::Place]), |place| {
        Call::to("next").key("at", place).complete(format!("next scene at {}", excerpt(place)))
    });
    offers.push(to_make("next", "set up the next scene"));
    offers
}

fn to_knowledge(_: &Cast) -> Vec<Offer> {
    let next = Call::to("next").key("stage", "knowledge");
    vec![next.complete("make the next scene a search for knowledge")]
}

fn framing(cast: &Cast) -> Vec<Offer> {
    let mut offers = Vec::new();
    if let Some(main) = cast.main_thread() {
        offers = for_a_few(cast.cards(&[Kind::Npc, Kind::Thing]), |card| {
            let link = Call::to("link").subject(card).text(main.name()).key("how", "vital to");
            link.complete(format!("{} is vital", excerpt(card)))
        });
    }
    offers.push(to_make("thing", "add a thing"));
    offers
}

fn set_change(cast: &Cast) -> Vec<Offer> {
    let moves = for_a_few(cast.absent_cards(&[Kind::Place]), |place| {
        Call::to("scene").key("at", place).complete(format!("move the scene to {}", excerpt(place)))
    });
    let mut offers = cast.in_the_scene(moves);
    offers.push(to_make("place", "add a place"));
    offers
}

fn pattern_change(cast: &Cast) -> Vec<Offer> {
    let mut offers = for_a_few(cast.main_thread(), |thread| {
        Call::to("rename").subject(thread).text("").partial(format!("reword {}", excerpt(thread)))
    });
    let mut prompt = Call::to("prompt");
    if cast.pack.prompts.contains_key("words") {
        prompt = prompt.subject("words");
    }
    offers.push(prompt.complete("draw an idea"));
    offers
}

fn limelit(cast: &Cast) -> Vec<Offer> {
    cast.note_on_the_scene("Limelit: answers on the main thread favour the PCs")
}

fn entering_the_red(cast: &Cast) -> Vec<Offer> {
    cast.note_on_the_scene("Entering the Red: flee, fight or chance it")
}

fn to_endings(cast: &Cast) -> Vec<Offer> {
    let ending = Call::to("next").key("stage", "endings");
    let mut offers = for_a_few(cast.threads(), |thread| {
        let label = format!("the next scene ends {}", excerpt(thread));
        ending.clone().key("thread", thread).complete(label)
    });
    offers.push(ending.complete("make the next scene an ending"));
    offers
}

fn montage(cast: &Cast) -> Vec<Offer> {
    cast.note_on_the_scene("Montage: a string of short moments")
}

fn enter_stage_left(cast: &Cast) -> Vec<Offer> {
    let entrances = for_a_few(cast.absent_cards(&[Kind::Npc, Kind::Wolf]), |person| {
        Call::to("scene").key("with", person).complete(format!("{} walks in", excerpt(person)))
    });
    let mut offers = cast.in_the_scene(entrances);
    offers.push(to_make("npc", "add a person"));
    offers
}

fn cross_stitch(cast: &Cast) -> Vec<Offer> {
    let takeovers = for_a_few(cast.other_threads(), |thread| {
        Call::to("scene").key("thread", thread).complete(format!("{} takes over", excerpt(thread)))
    });
    let mut offers = cast.in_the_scene(takeovers);
    offers.push(to_make("thread", "start a thread"));
    offers
}

fn six_degrees(cast: &Cast) -> Vec<Offer> {
    let mut offers = Vec::new();
    if let Some(pc) = cast.pc() {
        offers = for_a_few(cast.cards(&[Kind::Npc]), |person| {
            let link = Call::to("link").subject(person).text(pc.name()).key("how", "");
            link.partial(format!("tie {} to {}", excerpt(person), excerpt(pc.name())))
        });
    }
    offers.push(to_make("link", "tie two others"));
    offers
}
