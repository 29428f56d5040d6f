//! Tapestry: scenes shared among people who are not all there at once.

use super::scenes::Setting;
use super::threads::THREAD_KEY;
use super::{Scene, Stage};
use crate::cards::{CardRef, Kind};
use crate::limits;
use crate::seats::Rule;
use crate::table::{CardId, Layer, Reader, SeatId};
use crate::verb::{Draft, Field, Needs, Ruling, Takes, Turn, Verb, refusal, refuse};
use crate::words::{after_colon, aside, begun, listed, name, ready, words};
use serde::{Deserialize, Serialize};

/// Where the seats stand in one scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Weave {
    pub done: Vec<SeatId>,
    /// Holding back until somebody else has acted.
    pub faded: Option<SeatId>,
    /// Seconds since 1970, so that it falls whether or not the hub is running.
    pub deadline: Option<u64>,
    /// The table has been told that it fell.
    pub announced: bool,
    pub objections: Vec<(SeatId, String)>,
    /// Enemies, and who plays each.
    pub shares: Vec<(CardId, SeatId)>,
    /// Every sidebar of this scene.
    pub sidebars: Vec<CardId>,
}

impl<'a> Reader<'a> {
    pub fn weave(self) -> Option<&'a Weave> {
        self.table.get::<Weave>(self.running_scene()?.0.id, ())
    }

    pub fn open_sidebars(self) -> impl Iterator<Item = (CardRef<'a>, &'a Scene)> {
        let (public, all) = (
            self.audience_of(Layer::Table),
            self.weave().into_iter().flat_map(|weave| &weave.sidebars),
        );
        all.filter_map(move |id| Some((public.card(*id)?, self.table.get::<Scene>(*id, ())?)))
            .filter(|(_, scene)| !scene.is_over)
    }

    pub fn sidebar_of(self, seat: SeatId) -> Option<CardId> {
        self.open_sidebars().find(|(_, scene)| scene.controller == seat).map(|(card, _)| card.id)
    }

    /// The seats with a PC in the scene that have not said `done`.
    pub fn not_done(self, scene: &Scene) -> Vec<SeatId> {
        let is_in =
            |seat: &SeatId| self.pcs_of(*seat).any(|pc| !scene.setting.without.contains(&pc.id));
        self.seats()
            .filter(is_in)
            .filter(|seat| self.weave().is_none_or(|weave| !weave.done.contains(seat)))
            .collect()
    }

    pub fn seat_names(self, seats: impl IntoIterator<Item = SeatId>) -> String {
        listed(seats.into_iter().map(|seat| self.seat_name(seat)), "and")
    }
}

/// `3 h 20 min`, rounded up.
pub fn span_of(seconds: u64) -> String {
    match seconds.div_ceil(60) {
        minutes @ ..120 => format!("{minutes} min"),
        minutes if minutes % 60 == 0 => format!("{} h", minutes / 60),
        minutes => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}

/// When the hub next has something to announce.
pub fn next_deadline(see: Reader) -> Option<u64> {
    see.weave().filter(|weave| !weave.announced)?.deadline
}

/// Tells the table of a deadline that has fallen, however long ago.
pub fn announce_deadline(see: Reader, now: u64) -> Option<Draft> {
    next_deadline(see).filter(|deadline| *deadline <= now)?;
    let ((card, scene), weave) = (see.running_scene()?, see.weave()?);
    let outcome = match weave.objections.is_empty() {
        true => format!(" with no objection. {} may \"cut\".", see.seat_name(scene.controller)),
        false => format!(
            ", but {} objected, so it goes on.",
            see.seat_names(weave.objections.iter().map(|(seat, _)| *seat))
        ),
    };
    let mut draft = Draft::default();
    draft.put(Layer::Table, card.id, (), Weave { announced: true, ..weave.clone() });
    draft.announce(
        Layer::Table,
        "due",
        words!["The deadline for ", card.span(), " has passed", outcome],
    );
    Some(draft)
}

const fn woven(verb: &'static str, run: fn(&mut Turn) -> Ruling) -> Verb {
    Verb::new(verb, run).needs(Needs::Rule(Rule::Tapestry))
}

pub const IN: Verb = woven("in", |turn| take_part(turn, true))
    .about("Puts your PC in the scene")
    .fields(&[Field::AS]);
pub const OUT: Verb = woven("out", |turn| take_part(turn, false))
    .about("Keeps your PC out of the scene")
    .fields(&[Field::AS]);
pub const FADE: Verb =
    woven("fade", fade).about("Holds back until the others have had their chance");
pub const DONE: Verb = woven("done", done)
    .about("Lets the scene end, and withdraws your objection; or ends your sidebar");

pub const DEADLINE: Verb = woven("deadline", deadline)
    .about("As the holder, says when you will cut unless somebody objects")
    .example("deadline 120")
    .fields(&[Field::subject("MINUTES", "Minutes from now", Takes::Number)]);

pub const OBJECT: Verb = woven("object", object)
    .about("Keeps the scene from ending")
    .example("object I still want to search the desk")
    .fields(&[Field::text("TEXT", "Why")]);

pub const SIDEBAR: Verb = woven("sidebar", sidebar)
    .about(
        "Sets a short scene of your own, on another thread, while your PC is out of the main one",
    )
    .example("sidebar The ledger thread=buried")
    .fields(&[
        Field::subject("TITLE", "Title", Takes::Name),
        THREAD_KEY.required(),
        Stage::FIELD,
        Field::AT,
    ]);

pub const SHARE: Verb = woven("share", share)
    .about("Gives an enemy to a seat to play in this scene")
    .example("share hugo: Bruno")
    .fields(&[
        Field::subject("NPC", "Enemy", Takes::Card(&[Kind::Npc, Kind::Wolf, Kind::Family])),
        Field::object("SEAT", "Played by", Takes::Seat),
    ]);

pub const CONCEDE: Verb = woven("concede", concede)
    .about("Offers a lesser, still costly defeat for your PC")
    .example("concede she is dragged off, alive")
    .fields(&[Field::text("TEXT", "What it costs"), Field::AS]);

impl Turn<'_> {
    fn reweave(&mut self, change: impl FnOnce(&mut Weave)) -> Ruling {
        let scene = self.this_scene()?.0.id;
        self.amend::<Weave>(scene, (), change);
        Ok(())
    }

    /// Somebody else's move lets a faded seat back in; the faded seat's own draws a reminder.
    pub fn take_the_floor(&mut self) {
        let see = self.see();
        match see.weave().and_then(|weave| weave.faded).filter(|_| self.layer == Layer::Table) {
            Some(seat) if seat == self.seat => self
                .draft
                .warnings
                .push("You have faded, and nobody has had their chance yet.".into()),
            Some(_) => _ = self.reweave(|weave| weave.faded = None),
            None => {}
        }
    }

    /// Anybody stands in for a holder who is away, so that the game survives their leaving.
    fn require_holder(&self, scene: &Scene, deed: &str) -> Ruling {
        if scene.controller != self.seat && self.occasion.present.contains(&scene.controller) {
            refuse!(
                "{} holds this scene and is here, so it is for them to {deed}. Say \"done\" when you are.",
                self.mine.seat_name(scene.controller)
            );
        }
        Ok(())
    }

    pub(super) fn require_consent_to_cut(&mut self, id: CardId, scene: &Scene) -> Ruling {
        self.require_holder(scene, "cut")?;
        self.rely_on::<Weave>(Layer::Table, id, ());
        let (see, weave) = (self.see(), self.see().weave().cloned().unwrap_or_default());
        let again = [begun("set a deadline", "deadline ")];
        if let Some((seat, why)) = weave.objections.iter().find(|(seat, _)| *seat != self.seat) {
            let objector = see.seat_name(*seat);
            return Err(refusal!("{objector} objects: {why}. The scene goes on until they say \"done\", or a new \"deadline\" passes unopposed.").offering(again));
        }
        let mut waiting = see.not_done(scene);
        waiting.retain(|seat| *seat != self.seat);
        let names = see.seat_names(waiting.iter().copied());
        match weave.deadline.map(|deadline| deadline.saturating_sub(self.occasion.now)) {
            _ if waiting.is_empty() => Ok(()),
            Some(0) => Ok(()),
            Some(left) => refuse!("The deadline is {} away, and there is no \"done\" yet from {names}. Wait for either.", span_of(left)),
            None => Err(refusal!("A scene ends when everybody is done, and there is no \"done\" yet from {names}. Wait, or set a \"deadline MINUTES\".").offering(again)),
        }
    }
}

fn take_part(turn: &mut Turn, is_in: bool) -> Ruling {
    let ((card, scene), pc) = (turn.this_scene()?, turn.acting_pc()?);
    if !is_in && scene.pc == Some(pc.id) && scene.controller == turn.seat {
        refuse!("A scene needs its holder's own PC. \"pass\" hands the scene on first.");
    }
    if is_in && turn.see().sidebar_of(turn.seat).is_some() {
        refuse!("Your PC is in a sidebar. Finish it with \"done\" first.");
    }
    turn.amend::<Scene>(card.id, (), |scene| scene.setting.bring(pc.id, is_in));
    turn.tell(words![
        if is_in { "brings " } else { "keeps " },
        pc.span(),
        if is_in { " into " } else { " out of " },
        card.span()
    ]);
    Ok(())
}

fn fade(turn: &mut Turn) -> Ruling {
    let seat = turn.seat;
    turn.reweave(|weave| weave.faded = Some(seat))?;
    turn.tell(words!["fades, and waits for the others to react"]);
    Ok(())
}

fn done(turn: &mut Turn) -> Ruling {
    let (see, seat) = (turn.see(), turn.seat);
    if let Some(sidebar) = see.sidebar_of(seat) {
        turn.amend::<Scene>(sidebar, (), |scene| scene.is_over = true);
        turn.tell(words!["ends the sidebar ", see.card_span(sidebar)]);
        return Ok(());
    }
    let (card, scene) = turn.this_scene()?;
    turn.reweave(|weave| {
        weave.done.retain(|other| *other != seat);
        weave.done.push(seat);
        weave.objections.retain(|(other, _)| *other != seat);
        weave.faded = None;
    })?;
    let waiting = see.seat_names(
        see.not_done(scene).into_iter().filter(|other| ![seat, scene.controller].contains(other)),
    );
    let then = if waiting.is_empty() {
        format!(". {} may cut.", see.seat_name(scene.controller))
    } else {
        format!(". Still to say so: {waiting}.")
    };
    turn.tell(words!["is done with ", card.span(), aside(then)]);
    Ok(())
}

fn deadline(turn: &mut Turn) -> Ruling {
    let (card, scene) = turn.this_scene()?;
    turn.require_holder(scene, "set a deadline")?;
    let Ok(minutes @ 1..=limits::DEADLINE_MINUTES) = turn.subject().parse() else {
        refuse!(
            "A deadline is from 1 to 43,200 minutes (30 days) away. For two hours: deadline 120"
        );
    };
    let falls = turn.occasion.now + minutes * 60;
    turn.reweave(|weave| {
        (weave.deadline, weave.announced, weave.objections) = (Some(falls), false, Vec::new())
    })?;
    turn.tell(words![
        "will cut ",
        card.span(),
        " in ",
        span_of(minutes * 60),
        ", unless somebody says \"object\""
    ]);
    Ok(())
}

fn object(turn: &mut Turn) -> Ruling {
    let (seat, why) = (turn.seat, turn.text());
    turn.reweave(|weave| {
        weave.done.retain(|other| *other != seat);
        weave.objections.retain(|(other, _)| *other != seat);
        weave.objections.push((seat, why.to_owned()));
    })?;
    turn.tell(words!["objects to ending the scene: ", why]);
    Ok(())
}

fn sidebar(turn: &mut Turn) -> Ruling {
    let ((_, main), pc, see) = (turn.this_scene()?, turn.acting_pc()?, turn.see());
    if !main.setting.without.contains(&pc.id) {
        return Err(refusal!(
            "A sidebar is for a PC who is not in the main scene, and {} is. Say \"out\" first.",
            pc.name()
        )
        .offering([ready("step out", "out")]));
    }
    if see.sidebar_of(turn.seat).is_some() {
        refuse!("You have a sidebar running. Finish it with \"done\" first.");
    }
    let setting = turn.setting_from(Setting::default())?;
    if setting.thread == main.setting.thread {
        refuse!(
            "A sidebar follows a different thread from the main scene's. Choose another, or start one with \"thread NAME\"."
        );
    }
    let (id, title, scene) = turn.open_scene(setting, true)?;
    turn.reweave(|weave| weave.sidebars.push(id))?;
    turn.tell(words!["opens the sidebar ", name(title), after_colon(&scene.setting.worded(see))]);
    turn.draft.detail(words![aside(
        "Keep it to about one post, with no fight and no thread ended. \"done\" closes it."
    )]);
    Ok(())
}

fn share(turn: &mut Turn) -> Ruling {
    let (enemy, seat) = (turn.subject_card()?, turn.seat_called(turn.text())?);
    turn.reweave(|weave| {
        weave.shares.retain(|(other, _)| *other != enemy.id);
        weave.shares.push((enemy.id, seat));
    })?;
    turn.tell(words![
        "gives ",
        enemy.span(),
        " to ",
        name(turn.mine.seat_name(seat)),
        " to play",
        aside(": spread its attacks evenly")
    ]);
    Ok(())
}

fn concede(turn: &mut Turn) -> Ruling {
    let ((scene, _), pc) = (turn.this_scene()?, turn.acting_pc()?);
    turn.write_line(scene.id, &format!("{} concedes: {}", pc.name(), turn.text()), String::new());
    turn.take_the_floor();
    turn.tell(words!["offers a concession for ", pc.span(), ": ", turn.text()]);
    Ok(())
}
