//! Ending scenes, and Tapestry: scenes shared among people who are not all there at once.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, GmDuty, Ruling, this_scene};
use crate::cards::writing::write_line;
use crate::crge::scenes::{SceneOpened, changed_setting, open_scene, require_say_over};
use crate::crge::turns::pass_the_turn;
use crate::limits;
use crate::model::{CardId, Kind, Layer, Rule, RunningScene, Scene, SeatId, Setting, Weave};
use crate::queries::{CardRef, SceneQueries, SeatQueries};
use crate::table::{Draft, Reader};
use std::convert::Infallible;

/// The running scene, at a table that plays by Tapestry.
fn woven_scene<'a>(act: &mut ActContext<'a>) -> Result<(CardRef<'a>, &'a Scene), Denial> {
    act.require_rule(Rule::Tapestry)?;
    this_scene(act)
}

/// Changes where the seats stand in the running scene, and returns that scene.
fn reweave(act: &mut ActContext, change: impl FnOnce(&mut Weave)) -> Result<CardId, Denial> {
    let (scene, _) = woven_scene(act)?;
    act.amend::<Weave>(scene.id, (), change);
    Ok(scene.id)
}

/// Somebody else's move lets a faded seat back in.
pub(crate) fn take_the_floor(act: &mut ActContext) {
    let reader = act.audience_view();
    let is_anothers =
        reader.weave().and_then(|weave| weave.faded).is_some_and(|seat| seat != act.seat);
    if is_anothers
        && act.layer() == Layer::Table
        && let Some((scene, _)) = reader.running_scene()
    {
        act.rely_on::<RunningScene>(Layer::Table, (), ());
        act.amend::<Weave>(scene.id, (), |weave| weave.faded = None);
    }
}

/// Says something in character.
pub struct Speak {
    pub pc: Option<CardId>,
}

impl Command for Speak {
    type Outcome = ();
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        if let Some(pc) = self.pc {
            act.own_card(pc, &[Kind::Pc])?;
        }
        take_the_floor(act);
        Ok(())
    }
}

/// Notes that a deadline has fallen, however long ago, if one has.
pub fn deadline_falls(reader: Reader, now: u64) -> Option<Draft> {
    if reader.next_deadline()? > now {
        return None;
    }
    let (scene, _) = reader.running_scene()?;
    let weave = Weave { announced: true, ..reader.weave()?.clone() };
    let mut draft = Draft::default();
    draft.put(Layer::Table, scene.id, (), weave);
    Some(draft)
}

/// Why a scene cannot be ended, or given a deadline.
#[derive(Debug, PartialEq)]
pub enum EndingObjection {
    /// Its holder is here.
    HeldBy(SeatId),
    Objects(SeatId, String),
    /// With the seconds to the deadline, if there is one.
    NotDone(Vec<SeatId>, Option<u64>),
    DeadlineOutOfRange,
}

/// Anybody stands in for a holder who is away, so that the game survives their leaving.
fn require_holder(act: &ActContext, scene: &Scene) -> Result<(), EndingObjection> {
    if scene.controller != act.seat && act.actor.present.contains(&scene.controller) {
        return Err(EndingObjection::HeldBy(scene.controller));
    }
    Ok(())
}

fn require_consent(act: &mut ActContext, id: CardId, scene: &Scene) -> Result<(), EndingObjection> {
    require_holder(act, scene)?;
    act.rely_on::<Weave>(Layer::Table, id, ());
    let reader = act.audience_view();
    let weave = reader.weave().cloned().unwrap_or_default();
    if let Some((seat, why)) = weave.objections.into_iter().find(|(seat, _)| *seat != act.seat) {
        return Err(EndingObjection::Objects(seat, why));
    }
    let mut waiting = reader.not_done(scene);
    waiting.retain(|seat| *seat != act.seat);
    let left = weave.deadline.map(|deadline| deadline.saturating_sub(act.actor.now));
    if waiting.is_empty() || left == Some(0) {
        Ok(())
    } else {
        Err(EndingObjection::NotDone(waiting, left))
    }
}

pub struct Cut;

#[derive(Debug)]
pub struct FadedOut {
    pub card: CardId,
    pub main_thread: Option<CardId>,
    pub next_turn: Option<SeatId>,
}

impl Command for Cut {
    type Outcome = FadedOut;
    type Objection = EndingObjection;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (card, scene) = this_scene(act)?;
        let reader = act.audience_view();
        if reader.rule(Rule::Tapestry) {
            require_consent(act, card.id, scene).map_err(Own)?;
        } else if scene.controller != act.seat {
            act.require_gm(GmDuty::EndAnothersScene)?;
        }
        for id in reader.open_sidebars().map(|(sidebar, _)| sidebar.id).chain([card.id]) {
            act.amend::<Scene>(id, (), |scene| scene.is_over = true);
        }
        act.put((), (), RunningScene { scene: None });
        Ok(FadedOut {
            card: card.id,
            main_thread: scene.setting.thread,
            next_turn: pass_the_turn(act, scene.controller),
        })
    }
}

/// Brings a PC into the running scene, or keeps it out. Its outcome is the scene.
pub struct TakePart {
    pub pc: CardId,
    pub is_in: bool,
}

/// A scene needs its holder's own PC.
#[derive(Debug)]
pub struct HoldersPc;

impl Command for TakePart {
    type Outcome = CardId;
    type Objection = HoldersPc;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (card, scene) = woven_scene(act)?;
        let pc = act.own_card(self.pc, &[Kind::Pc])?.id;
        if self.is_in {
            if act.audience_view().sidebar_of(act.seat).is_some() {
                return Err(Denial::InASidebar.into());
            }
        } else {
            if scene.pc == Some(pc) && scene.controller == act.seat {
                return Err(Own(HoldersPc));
            }
            require_say_over(act, pc)?;
        }
        act.amend::<Scene>(card.id, (), |scene| scene.setting.bring(pc, self.is_in));
        Ok(card.id)
    }
}

pub struct Fade;

impl Command for Fade {
    type Outcome = CardId;
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let seat = act.seat;
        Ok(reweave(act, |weave| weave.faded = Some(seat))?)
    }
}

/// Lets the scene end, or ends the actor's sidebar.
pub struct BeDone;

#[derive(Debug)]
pub enum DoneWith {
    Sidebar(CardId),
    Scene { card: CardId, holder: SeatId, objectors: Vec<SeatId>, waiting: Vec<SeatId> },
}

impl Command for BeDone {
    type Outcome = DoneWith;
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let reader = act.audience_view();
        let seat = act.seat;
        if let Some(sidebar) = reader.sidebar_of(seat) {
            act.amend::<Scene>(sidebar, (), |scene| scene.is_over = true);
            return Ok(DoneWith::Sidebar(sidebar));
        }
        let (_, scene) = woven_scene(act)?;
        let mut objectors = Vec::new();
        let card = reweave(act, |weave| {
            weave.done.retain(|other| *other != seat);
            weave.done.push(seat);
            weave.objections.retain(|(other, _)| *other != seat);
            weave.faded = None;
            objectors.extend(weave.objections.iter().map(|(other, _)| *other));
        })?;
        let holder = scene.controller;
        let mut waiting = reader.not_done(scene);
        objectors.retain(|other| *other != holder);
        waiting.retain(|other| ![seat, holder].contains(other));
        Ok(DoneWith::Scene { card, holder, objectors, waiting })
    }
}

pub struct SetDeadline {
    pub minutes: u64,
}

impl Command for SetDeadline {
    type Outcome = CardId;
    type Objection = EndingObjection;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (_, scene) = woven_scene(act)?;
        require_holder(act, scene).map_err(Own)?;
        if !(1..=limits::DEADLINE_MINUTES).contains(&self.minutes) {
            return Err(Own(EndingObjection::DeadlineOutOfRange));
        }
        let falls = act.actor.now + self.minutes * 60;
        Ok(reweave(act, |weave| {
            weave.deadline = Some(falls);
            weave.announced = false;
            weave.objections.clear();
        })?)
    }
}

pub struct Object {
    pub why: String,
}

impl Command for Object {
    type Outcome = CardId;
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let seat = act.seat;
        Ok(reweave(act, |weave| {
            weave.done.retain(|other| *other != seat);
            weave.objections.retain(|(other, _)| *other != seat);
            weave.objections.push((seat, self.why));
        })?)
    }
}

pub struct OpenSidebar {
    pub title: String,
    pub pc: CardId,
    pub setting: Setting,
}

#[derive(Debug, PartialEq)]
pub enum SidebarObjection {
    PcIsInTheScene,
    SameThread,
}

impl Command for OpenSidebar {
    type Outcome = SceneOpened;
    type Objection = SidebarObjection;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (_, main) = woven_scene(act)?;
        let pc = act.own_card(self.pc, &[Kind::Pc])?.id;
        if !main.setting.without.contains(&pc) {
            return Err(Own(SidebarObjection::PcIsInTheScene));
        }
        if act.audience_view().sidebar_of(act.seat).is_some() {
            return Err(Denial::InASidebar.into());
        }
        let setting = changed_setting(act, Setting::default(), self.setting)?;
        if setting.thread == main.setting.thread {
            return Err(Own(SidebarObjection::SameThread));
        }
        let opened = open_scene(act, &self.title, Some(pc), setting, true)?;
        reweave(act, |weave| weave.sidebars.push(opened.card))?;
        Ok(opened)
    }
}

/// Gives an enemy to a seat to play in this scene.
pub struct ShareEnemy {
    pub enemy: CardId,
    pub seat: SeatId,
}

impl Command for ShareEnemy {
    type Outcome = CardId;
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.card(self.enemy, Kind::ENEMIES)?;
        act.require_seated(self.seat)?;
        Ok(reweave(act, |weave| {
            weave.shares.retain(|(other, _)| *other != self.enemy);
            weave.shares.push((self.enemy, self.seat));
        })?)
    }
}

/// `line` is written on the scene.
pub struct Concede {
    pub pc: CardId,
    pub line: String,
}

impl Command for Concede {
    type Outcome = ();
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (scene, _) = woven_scene(act)?;
        act.own_card(self.pc, &[Kind::Pc])?;
        write_line(act, scene.id, &self.line, String::new());
        take_the_floor(act);
        Ok(())
    }
}
