//! Scenes: fading in, changing, setting up the next, and fading out.

use super::threads::{THREAD_KEY, add_new};
use super::{Stage, TableStage, Thread, Vignette};
use crate::cards::{Card, CardRef, Kind, require_room};
use crate::loop_garou::Iteration;
use crate::seats::Rule;
use crate::table::names::fold;
use crate::table::{CardId, Layer, Reader, SeatId};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, refusal, refuse};
use crate::words::{after_colon, aside, begun, listed, name, ready, words};
use garou_protocol::Line;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setting {
    pub thread: Option<CardId>,
    pub stage: Option<Stage>,
    pub at: Option<CardId>,
    pub with: Vec<CardId>,
    /// A PC is in a scene unless it is here.
    pub without: Vec<CardId>,
    pub when: String,
}

impl Setting {
    pub fn worded(&self, see: Reader) -> String {
        let names = |cards: &[CardId]| listed(cards.iter().map(|card| see.card_name(*card)), "and");
        let parts = [
            self.thread.map(|thread| format!("on {}", see.card_name(thread))),
            self.stage.map(|stage| format!("{} stage", stage.name())),
            self.at.map(|place| format!("at {}", see.card_name(place))),
            (!self.with.is_empty()).then(|| format!("with {}", names(&self.with))),
            (!self.without.is_empty()).then(|| format!("without {}", names(&self.without))),
            (!self.when.is_empty()).then(|| self.when.clone()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    pub fn bring(&mut self, card: CardId, is_in: bool) {
        let (joined, left) = if is_in {
            (&mut self.with, &mut self.without)
        } else {
            (&mut self.without, &mut self.with)
        };
        left.retain(|other| *other != card);
        add_new(joined, [card]);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub number: u32,
    pub setting: Setting,
    pub controller: SeatId,
    pub pc: Option<CardId>,
    /// The vignette's act when it started.
    pub act: String,
    pub iteration: Iteration,
    pub is_sidebar: bool,
    pub is_over: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunningScene {
    pub scene: Option<CardId>,
}

/// What twists and players have set up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NextScene {
    pub setting: Setting,
    pub notes: Vec<String>,
}

impl NextScene {
    pub fn worded(&self, see: Reader) -> Option<String> {
        let parts = std::iter::once(self.setting.worded(see))
            .chain(self.notes.iter().cloned())
            .filter(|part| !part.is_empty());
        Some(parts.collect::<Vec<_>>().join("; ")).filter(|text| !text.is_empty())
    }
}

impl<'a> Reader<'a> {
    pub fn running_scene(self) -> Option<(CardRef<'a>, &'a Scene)> {
        let id = self.the::<RunningScene>().scene?;
        Some((self.audience_of(Layer::Table).card(id)?, self.table.get::<Scene>(id, ())?))
    }

    pub fn scenes(self) -> impl DoubleEndedIterator<Item = (CardRef<'a>, &'a Scene)> {
        let public = self.audience_of(Layer::Table);
        self.table.all::<Scene>().filter_map(move |(id, (), scene)| Some((public.card(id)?, scene)))
    }
}

const CAST: &[Kind] = &[Kind::Pc, Kind::Npc, Kind::Wolf, Kind::Family, Kind::Thing];
const WITH: Field = Field::key("with", "CARDS", "With", Takes::Card(CAST)).list();
const WITHOUT: Field = Field::key("without", "CARDS", "Without", Takes::Card(CAST)).list();
const WHEN: Field = Field::key("when", "WORDS", "When", Takes::Text);

pub const SCENE: Verb = Verb::new("scene", scene)
    .about("Fades a scene in; with no title, changes the running one")
    .example("scene Footprints thread=crypt at=abbey")
    .fields(&[
        Field::subject("TITLE", "Title", Takes::Name).optional(),
        THREAD_KEY,
        Stage::FIELD,
        Field::AT,
        WITH,
        WITHOUT,
        WHEN,
    ]);

pub const NEXT: Verb = Verb::new("next", next)
    .about("Sets up the next scene, which then starts with it")
    .example("next an ambush stage=conflict")
    .fields(&[
        Field::text("TEXT", "Notes").optional(),
        THREAD_KEY,
        Stage::FIELD,
        Field::AT,
        WITH,
        WITHOUT,
        WHEN,
    ]);

pub const MARK: Verb = Verb::new("mark", mark)
    .about("Notes something on the running scene, such as a twist's effect")
    .example("mark luck is with us")
    .fields(&[Field::text("TEXT", "Note")]);

pub const CUT: Verb =
    Verb::new("cut", cut).about("Fades the scene out, and goes through the threads");

impl<'a> Turn<'a> {
    /// The running scene, which this act then relies on.
    pub fn this_scene(&mut self) -> Ruling<(CardRef<'a>, &'a Scene)> {
        self.rely_on::<RunningScene>(Layer::Table, (), ());
        let none = || {
            refusal!("No scene is running. \"scene TITLE\" starts one.")
                .offering([begun("start a scene", "scene ")])
        };
        self.see().running_scene().ok_or_else(none)
    }

    /// A setting, changed by the line's keys.
    pub(super) fn setting_from(&mut self, mut setting: Setting) -> Ruling<Setting> {
        if let Some(card) = self.card_in("thread")? {
            self.active_thread(card)?;
            setting.thread = Some(card.id);
        }
        setting.stage = self.stage_in("stage")?.or(setting.stage);
        setting.at = self.card_in("at")?.map(|place| place.id).or(setting.at);
        for (key, is_in) in [("with", true), ("without", false)] {
            self.cards_in(key)?.into_iter().for_each(|card| setting.bring(card.id, is_in));
        }
        setting.when = self.field("when").map_or(setting.when, str::to_owned);
        Ok(setting)
    }

    /// Makes a scene's card. Titles may repeat, so a taken one gets the scene's number.
    pub(super) fn open_scene(
        &mut self,
        mut setting: Setting,
        is_sidebar: bool,
    ) -> Ruling<(CardId, String, Scene)> {
        let see = self.see();
        let number = self.next_number::<Scene>(());
        let is_taken = see.table.named::<Card>(&fold(self.subject())).next().is_some();
        let title = if is_taken {
            format!("{} (scene {number})", self.subject())
        } else {
            self.subject().to_owned()
        };
        let id = self.new_card(&title, Kind::Scene)?;
        let of_thread = setting
            .thread
            .and_then(|thread| see.get::<Thread>(thread, ()))
            .map(|thread| thread.stage);
        let vignette = see.the::<Vignette>();
        setting.stage = setting
            .stage
            .or(of_thread)
            .or(vignette.stage())
            .or(Some(see.the::<TableStage>().stage));
        let pc = self.acting_pc().ok().map(|pc| pc.id);
        let act = vignette.act().unwrap_or_default().to_owned();
        let scene = Scene {
            number,
            setting,
            controller: self.seat,
            pc,
            act,
            iteration: see.iteration(),
            is_sidebar,
            is_over: false,
        };
        self.file_scene(id, scene.clone());
        Ok((id, title, scene))
    }

    /// Writes a scene, and notes it and its NPCs on its thread.
    fn file_scene(&mut self, id: CardId, scene: Scene) {
        let see = self.see();
        if let Some(thread) = scene.setting.thread.filter(|thread| see.card(*thread).is_some()) {
            let npcs = scene
                .setting
                .with
                .iter()
                .filter(|card| see.card(**card).is_some_and(|card| card.kind() != Kind::Pc));
            self.amend::<Thread>(thread, (), |thread| {
                add_new(&mut thread.scenes, [id]);
                add_new(&mut thread.people, npcs.copied());
            });
        }
        if !scene.is_sidebar {
            self.put((), (), TableStage { stage: scene.setting.stage.unwrap_or_default() });
        }
        self.put(id, (), scene);
    }
}

fn scene(turn: &mut Turn) -> Ruling {
    let see = turn.see();
    if turn.subject().is_empty() {
        return change(turn);
    }
    if let Some((running, _)) = see.running_scene() {
        return Err(refusal!(
            "{} is still running. \"cut\" fades it out; \"scene\" with no title changes it.",
            running.name()
        )
        .offering([ready("fade it out", "cut")]));
    }
    turn.require_own_turn()?;
    let mut next = see.the::<NextScene>();
    next.setting.thread =
        next.setting.thread.filter(|id| see.active_threads().any(|(thread, _)| thread.id == *id));
    let setting = turn.setting_from(next.setting)?;
    let (id, title, scene) = turn.open_scene(setting, false)?;
    if scene.pc.is_some_and(|pc| scene.setting.without.contains(&pc)) {
        refuse!(
            "A scene needs its controller's own PC. Take it out of without=, or \"pass\" the turn."
        );
    }
    turn.put((), (), RunningScene { scene: Some(id) });
    turn.draft.remove::<NextScene>(Layer::Table, (), ());
    let act = (!scene.act.is_empty()).then(|| aside(format!(" ({})", scene.act)));
    turn.tell(words!["fades in on ", name(title), act, after_colon(&scene.setting.worded(see))]);
    for note in &next.notes {
        turn.write_line(id, note, String::new());
        turn.draft.detail(words![aside("Set up: "), note]);
    }
    turn.draft.offers.extend(
        scene.setting.thread.is_none().then(|| begun("give it a main thread", "scene thread=")),
    );
    turn.draft
        .offers
        .extend(scene.setting.at.is_none().then(|| begun("say where it is", "scene at=")));
    Ok(())
}

fn change(turn: &mut Turn) -> Ruling {
    let (card, scene) = turn.this_scene()?;
    if turn.act.fields.is_empty() {
        let begun = begun("fill it in", "scene thread=");
        return Err(refusal!(
            "Say what changes in {}, such as at=PLACE or with=CARDS. \"cut\" fades it out.",
            card.name()
        )
        .offering([begun]));
    }
    if turn.see().sidebar_of(turn.seat).is_some() {
        refuse!("A sidebar leaves the main scene alone. Finish yours with \"done\" first.");
    }
    let mut setting = turn.setting_from(scene.setting.clone())?;
    if setting.thread != scene.setting.thread && turn.field("stage").is_none() {
        setting.stage = setting
            .thread
            .and_then(|thread| turn.see().get::<Thread>(thread, ()))
            .map(|thread| thread.stage);
    }
    let text = words!["changes ", card.span(), after_colon(&setting.worded(turn.see()))];
    turn.tell_as("setting", turn.layer, text);
    turn.file_scene(card.id, Scene { setting, ..scene.clone() });
    Ok(())
}

fn next(turn: &mut Turn) -> Ruling {
    let mut next = turn.see().the::<NextScene>();
    next.setting = turn.setting_from(next.setting)?;
    if !turn.text().is_empty() {
        require_room(
            &next.notes,
            "The next scene's notes are",
            "Start it, and \"mark\" the rest.",
        )?;
    }
    let added = NextScene {
        setting: next.setting.clone(),
        notes: Vec::from_iter(turn.field(Field::TEXT).map(str::to_owned)),
    };
    next.notes.extend(added.notes.iter().cloned());
    let Some(worded) = added.worded(turn.see()).filter(|_| !turn.act.fields.is_empty()) else {
        refuse!("Say something about the next scene, as in \"next an ambush stage=conflict\".");
    };
    turn.tell(words!["sets up the next scene: ", worded]);
    turn.put((), (), next);
    Ok(())
}

fn mark(turn: &mut Turn) -> Ruling {
    let see = turn.see();
    let scene = match see.sidebar_of(turn.seat) {
        Some(sidebar) => sidebar,
        None => turn.this_scene()?.0.id,
    };
    turn.write_line(scene, turn.text(), String::new());
    turn.tell(words!["marks ", see.card_span(scene), ": ", turn.text()]);
    Ok(())
}

fn cut(turn: &mut Turn) -> Ruling {
    let ((card, scene), see) = (turn.this_scene()?, turn.see());
    if see.rule(Rule::Tapestry) {
        turn.require_consent_to_cut(card.id, scene)?;
    } else if scene.controller != turn.seat {
        turn.require_gm("end somebody else's scene")?;
    }
    let sidebars: Vec<CardId> = see.open_sidebars().map(|(sidebar, _)| sidebar.id).collect();
    for id in sidebars.into_iter().chain([card.id]) {
        turn.amend::<Scene>(id, (), |scene| scene.is_over = true);
    }
    turn.put((), (), RunningScene { scene: None });
    let next_turn = turn.pass_the_turn(scene.controller);
    turn.tell(words![
        "fades out on ",
        card.span(),
        next_turn.map(|seat| words![". The next scene is ", name(see.seat_name(seat)), "'s."])
    ]);

    let threads: Vec<CardRef> = see.active_threads().map(|(thread, _)| thread).collect();
    if !threads.is_empty() {
        turn.draft.detail(words![aside("Did the scene change, split or end any of these?")]);
    }
    for thread in threads {
        let is_main = scene.setting.thread == Some(thread.id);
        turn.draft.detail(thread_line(see, thread, is_main));
        turn.draft
            .offers
            .push(begun(format!("add to {}", thread.name()), format!("fact {}: ", thread.name())));
        if is_main {
            turn.draft.offers.push(ready(
                format!("resolve {}", thread.name()),
                format!("resolve {}", thread.name()),
            ));
            turn.draft.offers.push(begun("split it", format!("split {}: ", thread.name())));
        }
    }
    turn.draft
        .offers
        .extend(see.the::<Vignette>().act().map(|_| ready("go to the next act", "act")));
    Ok(())
}

pub fn thread_line(see: Reader, thread: CardRef, is_main: bool) -> Line {
    let stage = see.get::<Thread>(thread.id, ()).map_or(Stage::default(), |thread| thread.stage);
    words![
        thread.span(),
        aside(format!(
            "  {} stage{}",
            stage.name(),
            if is_main { ", the main thread" } else { "" }
        ))
    ]
}
