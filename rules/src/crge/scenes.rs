//! Scenes: fading in, changing, setting up the next, and fading out.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Ruling, this_scene};
use crate::cards::making::new_card;
use crate::cards::writing::write_line;
use crate::crge::threads::active_thread;
use crate::crge::turns::require_own_turn;
use crate::limits;
use crate::model::{
    Card, CardId, Kind, Layer, NextScene, Rule, RunningScene, Scene, Setting, TableStage, Thread,
    TwistSetUp, Vignette, add_new, has_room,
};
use crate::names::fold;
use crate::queries::{CardQueries, NightQueries, SceneQueries, SeatQueries, ThreadQueries};
use crate::table::Reader;
use std::convert::Infallible;

/// Under Tapestry a PC's presence is its player's consent, so nobody else takes it out.
pub(crate) fn require_say_over(act: &ActContext, card: CardId) -> Result<(), Denial> {
    let reader = act.actor_view;
    let is_anothers = reader.player_of(card).is_some_and(|player| player != act.seat);
    if reader.rule(Rule::Tapestry) && is_anothers && reader.gm() != Some(act.seat) {
        return Err(Denial::NotYoursToKeepOut(card));
    }
    Ok(())
}

/// A setting, with whatever `change` says.
pub(crate) fn changed_setting(
    act: &mut ActContext,
    mut setting: Setting,
    change: Setting,
) -> Result<Setting, Denial> {
    if let Some(thread) = change.thread {
        active_thread(act, thread)?;
    }
    act.cards(&change.at, &[Kind::Place])?;
    act.cards(change.with.iter().chain(&change.without), Kind::MOVERS)?;

    for card in change.with {
        setting.bring(card, true);
    }
    for card in change.without {
        require_say_over(act, card)?;
        setting.bring(card, false);
    }
    Ok(Setting {
        thread: change.thread.or(setting.thread),
        stage: change.stage.or(setting.stage),
        at: change.at.or(setting.at),
        when: if change.when.is_empty() { setting.when } else { change.when },
        ..setting
    })
}

#[derive(Debug)]
pub struct SceneOpened {
    pub card: CardId,
    pub title: String,
    pub scene: Scene,
}

/// Titles may repeat, so a taken one gets the scene's number.
fn free_title(reader: Reader, title: &str, number: u32) -> String {
    if reader.table.named::<Card>(&fold(title)).next().is_none() {
        return title.to_owned();
    }
    let suffix = format!(" (scene {number})");
    String::from_iter(title.chars().take(limits::NAME_CHARS - suffix.len())) + &suffix
}

/// Makes a scene's card. Its stage is the first that is given of the setting's, its thread's, the
/// vignette's and the table's.
pub(crate) fn open_scene(
    act: &mut ActContext,
    title: &str,
    pc: Option<CardId>,
    mut setting: Setting,
    is_sidebar: bool,
) -> Result<SceneOpened, Denial> {
    let reader = act.audience_view();
    let number = act.next_number::<Scene>(());
    let title = free_title(reader, title, number);
    let card = new_card(act, &title, Kind::Scene)?;
    act.cards(&pc, &[Kind::Pc])?;
    let of_thread = setting
        .thread
        .and_then(|thread| reader.get::<Thread>(thread, ()))
        .map(|thread| thread.stage);
    let vignette = reader.the::<Vignette>();
    setting.stage =
        setting.stage.or(of_thread).or(vignette.stage()).or(Some(reader.the::<TableStage>().stage));
    let scene = Scene {
        number,
        setting,
        controller: act.seat,
        pc,
        act: vignette.act().unwrap_or_default().to_owned(),
        iteration: reader.iteration(),
        is_sidebar,
        is_over: false,
    };
    file_scene(act, card, scene.clone());
    Ok(SceneOpened { card, title, scene })
}

/// Writes a scene, and notes it and its NPCs on its thread.
fn file_scene(act: &mut ActContext, id: CardId, scene: Scene) {
    let reader = act.audience_view();
    if let Some(thread) = scene.setting.thread.filter(|thread| reader.card(*thread).is_some()) {
        let npcs = scene
            .setting
            .with
            .iter()
            .filter(|card| reader.card(**card).is_some_and(|card| card.kind() != Kind::Pc));
        act.amend::<Thread>(thread, (), |thread| {
            add_new(&mut thread.scenes, [id]);
            add_new(&mut thread.people, npcs.copied());
        });
    }
    if !scene.is_sidebar {
        act.put((), (), TableStage { stage: scene.setting.stage.unwrap_or_default() });
    }
    act.put(id, (), scene);
}

/// It starts from what was set up for it. `pc` is the holder's own.
pub struct StartScene {
    pub title: String,
    pub pc: Option<CardId>,
    pub setting: Setting,
}

#[derive(Debug, PartialEq)]
pub enum SceneObjection {
    StillRunning(CardId),
    OwnPcIsOut,
}

impl Command for StartScene {
    type Outcome = SceneOpened;
    type Objection = SceneObjection;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let reader = act.audience_view();
        if let Some((running, _)) = reader.running_scene() {
            return Err(Own(SceneObjection::StillRunning(running.id)));
        }
        require_own_turn(act)?;
        let mut next = reader.the::<NextScene>();
        next.setting
            .thread
            .take_if(|id| reader.active_threads().all(|(thread, _)| thread.id != *id));
        let setting = changed_setting(act, next.setting, self.setting)?;
        if self.pc.is_some_and(|pc| setting.without.contains(&pc)) {
            return Err(Own(SceneObjection::OwnPcIsOut));
        }
        let opened = open_scene(act, &self.title, self.pc, setting, false)?;
        act.put((), (), RunningScene { scene: Some(opened.card) });
        act.remove::<NextScene>((), ());
        for note in &next.notes {
            write_line(act, opened.card, note, String::new());
        }
        Ok(opened)
    }
}

pub struct ChangeScene(pub Setting);

#[derive(Debug)]
pub struct SceneChanged {
    pub card: CardId,
    pub setting: Setting,
}

impl Command for ChangeScene {
    type Outcome = SceneChanged;
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (card, scene) = this_scene(act)?;
        let reader = act.audience_view();
        let keeps_stage = self.0.stage.is_some();
        if reader.sidebar_of(act.seat).is_some() {
            return Err(Denial::InASidebar.into());
        }
        let mut setting = changed_setting(act, scene.setting.clone(), self.0)?;
        if setting.thread != scene.setting.thread && !keeps_stage {
            setting.stage = setting
                .thread
                .and_then(|thread| reader.get::<Thread>(thread, ()))
                .map(|thread| thread.stage);
        }
        file_scene(act, card.id, Scene { setting: setting.clone(), ..scene.clone() });
        Ok(SceneChanged { card: card.id, setting })
    }
}

/// `twist` is the answer whose twist asks for it, if one does.
pub struct SetUpNextScene {
    pub setting: Setting,
    pub note: Option<String>,
    pub twist: Option<u32>,
}

#[derive(Debug)]
pub struct TooManyNotes;

impl Command for SetUpNextScene {
    type Outcome = Setting;
    type Objection = TooManyNotes;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let mut next = act.audience_view().the::<NextScene>();
        if self.note.is_some() && !has_room(&next.notes) {
            return Err(Own(TooManyNotes));
        }
        let after = changed_setting(act, next.setting.clone(), self.setting)?;
        let before = std::mem::replace(&mut next.setting, after.clone());
        // Only the first set-up after a twist is taken to be for it.
        if let Some(answer) = self.twist
            && next.for_twist.as_ref().is_none_or(|known| known.answer != answer)
        {
            let note = self.note.is_some().then_some(next.notes.len());
            next.for_twist = Some(TwistSetUp { answer, before, after: after.clone(), note });
        }
        next.notes.extend(self.note);
        act.put((), (), next);
        Ok(after)
    }
}

/// Takes back what was set up for a twist, and leaves what was set up since. Returns whether there was any.
pub(crate) fn drop_set_up(act: &mut ActContext, answer: u32) -> bool {
    fn restore<T: PartialEq>(now: &mut T, before: T, after: T) {
        if *now == after {
            *now = before;
        }
    }
    if act.layer() != Layer::Table {
        return false;
    }
    let mut next = act.audience_view().the::<NextScene>();
    let set_up = next.for_twist.take_if(|set_up| set_up.answer == answer);
    let Some(TwistSetUp { before, after, note, .. }) = set_up else { return false };
    restore(&mut next.setting.thread, before.thread, after.thread);
    restore(&mut next.setting.stage, before.stage, after.stage);
    restore(&mut next.setting.at, before.at, after.at);
    restore(&mut next.setting.with, before.with, after.with);
    restore(&mut next.setting.when, before.when, after.when);
    if let Some(index) = note
        && index < next.notes.len()
    {
        next.notes.remove(index);
    }
    act.put((), (), next);
    true
}

/// Writes on the actor's sidebar, or else on the running scene. Its outcome is which.
pub struct MarkScene {
    pub text: String,
}

impl Command for MarkScene {
    type Outcome = CardId;
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let scene = match act.audience_view().sidebar_of(act.seat) {
            Some(sidebar) => sidebar,
            None => this_scene(act).map(|(card, _)| card.id)?,
        };
        write_line(act, scene, &self.text, String::new());
        Ok(scene)
    }
}
