//! Threads: the questions and desires that the players want to follow.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Ruling};
use crate::cards::making::new_card;
use crate::cards::writing::SameTwice;
use crate::model::{CardId, Fate, Kind, Scene, Stage, TableStage, Thread, add_new};
use crate::names::fold;
use crate::queries::SceneQueries;
use std::collections::BTreeSet;
use std::convert::Infallible;

/// Refuses a thread that has ended.
pub(crate) fn active_thread(act: &mut ActContext, id: CardId) -> Result<Thread, Denial> {
    let card = act.card(id, &[Kind::Thread])?;
    act.rely_on::<Thread>(card.layer, id, ());
    let thread = act.actor_view.get::<Thread>(id, ()).cloned().unwrap_or_default();
    if thread.fate == Fate::Active { Ok(thread) } else { Err(Denial::ThreadHasEnded(id)) }
}

pub struct SplitThread {
    pub thread: CardId,
    pub names: Vec<String>,
}

/// A split makes two different threads or more.
#[derive(Debug)]
pub struct TooFewThreads;

impl Command for SplitThread {
    type Outcome = Vec<CardId>;
    type Objection = TooFewThreads;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let mut parent = active_thread(act, self.thread)?;
        let distinct = BTreeSet::from_iter(self.names.iter().map(|name| fold(name)));
        if self.names.len() < 2 || distinct.len() < self.names.len() {
            return Err(Own(TooFewThreads));
        }
        for name in &self.names {
            let child = new_card(act, name, Kind::Thread)?;
            let people = parent.people.clone();
            act.put(
                child,
                (),
                Thread {
                    stage: parent.stage,
                    from: vec![self.thread],
                    people,
                    ..Thread::default()
                },
            );
            parent.into.push(child);
        }
        let children = parent.into.clone();
        act.put(self.thread, (), Thread { fate: Fate::Split, ..parent });
        Ok(children)
    }
}

pub struct FoldThreads {
    pub one: CardId,
    pub into: CardId,
}

impl Command for FoldThreads {
    type Outcome = ();
    type Objection = SameTwice;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let Self { one, into } = self;
        if one == into {
            return Err(Own(SameTwice));
        }
        let folded = active_thread(act, one)?;
        let mut heir = active_thread(act, into)?;
        heir.from.push(one);
        add_new(&mut heir.people, folded.people.iter().copied());
        act.put(into, (), heir);
        act.put(one, (), Thread { fate: Fate::Folded, into: vec![into], ..folded });
        Ok(())
    }
}

/// Resolves a thread, or lets it fray.
pub struct EndThread {
    pub thread: CardId,
    pub is_resolved: bool,
    pub how: String,
}

impl Command for EndThread {
    type Outcome = ();
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let thread = active_thread(act, self.thread)?;
        if act.audience_view().sidebar_of(act.seat).is_some() {
            return Err(Denial::InASidebar.into());
        }
        let fate = if self.is_resolved { Fate::Resolved } else { Fate::Frayed };
        act.put(self.thread, (), Thread { fate, how: self.how, ..thread });
        Ok(())
    }
}

/// Sets a thread's stage, or the table's.
pub struct SetStage {
    pub stage: Stage,
    pub thread: Option<CardId>,
}

impl Command for SetStage {
    type Outcome = ();
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let stage = self.stage;
        let running = act.audience_view().running_scene();
        if let Some(id) = self.thread {
            let thread = active_thread(act, id)?;
            act.put(id, (), Thread { stage, ..thread });
        }
        // The scene's stage follows from its main thread's.
        if self.thread.is_none()
            || running.is_some_and(|(_, scene)| scene.setting.thread == self.thread)
        {
            act.put((), (), TableStage { stage });
            if let Some((scene, _)) = running {
                act.amend::<Scene>(scene.id, (), |scene| scene.setting.stage = Some(stage));
            }
        }
        Ok(())
    }
}
