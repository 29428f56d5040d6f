//! Asking the Loom, which remembers, and following its answers up.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Ruling};
use crate::cards::writing::write_line;
use crate::crge::scenes::drop_set_up;
use crate::crge::tapestry::take_the_floor;
use crate::model::{
    Answer, CardId, Layer, Rule, Scene, SeatId, Stage, Surge, TWIST_SLOTS, TableStage, has_room,
};
use crate::names::bare_words;
use crate::queries::{NightQueries, SceneQueries, SeatQueries, ThreadQueries};
use crate::table::{Reader, Records};

pub struct Ask {
    pub question: String,
    pub stage: Option<Stage>,
    /// Roll, even if it has been asked before.
    pub again: bool,
    /// What a real d100 and a real d20 showed.
    pub rolled: Option<i64>,
    pub twist: Option<i64>,
}

#[derive(Debug)]
pub enum Asked {
    Remembered(Answer),
    /// With its twist's roll of the d20.
    Fresh(Answer, Option<u32>),
}

#[derive(Debug, PartialEq)]
pub enum AskingObjection {
    NoQuestion,
    /// The real d20 showed a slot that is rolled again.
    EmptySlot(u32),
}

/// The column that a question is read in, and the surge that pushes it.
pub struct LoomReading {
    pub stage: Stage,
    pub surge: u32,
}

/// How a seat's question would be read. A `stage` that it names comes before the scene's.
pub fn stage_and_surge(
    reader: Reader,
    layer: Layer,
    seat: SeatId,
    stage: Option<Stage>,
) -> LoomReading {
    let of_sidebar =
        reader.sidebar_of(seat).and_then(|scene| reader.get::<Scene>(scene, ())?.setting.stage);
    let surge = reader.layer(layer).and_then(|records| records.get::<Surge>((), ()));
    let surge = match surge {
        Some(surge) if reader.rule(Rule::Surge) => surge.count,
        _ => 0,
    };
    let stage = stage.or(of_sidebar).unwrap_or(reader.the::<TableStage>().stage);
    LoomReading { stage, surge }
}

impl Command for Ask {
    type Outcome = Asked;
    type Objection = AskingObjection;
    const MAY_BE_SECRET: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let reader = act.audience_view();
        let words = bare_words(&self.question);
        let pack = act.pack;
        if words.is_empty() {
            return Err(Own(AskingObjection::NoQuestion));
        }
        let entered_slot = act.entered(self.twist, TWIST_SLOTS)?;
        if let Some(slot) = entered_slot.filter(|slot| pack.twist(*slot).is_none()) {
            return Err(Own(AskingObjection::EmptySlot(slot)));
        }
        take_the_floor(act);

        if !self.again
            && let Some((layer, number, answer)) = reader.remembered_answer(&words)
        {
            act.rely_on::<Answer>(layer, number, ());
            return Ok(Asked::Remembered(answer.clone()));
        }
        let LoomReading { stage, surge } =
            stage_and_surge(reader, act.layer(), act.seat, self.stage);
        let d100 = act.throw(100, self.rolled)?;
        let verdict = pack.loom.read(stage, d100.value, surge);
        let verdict = if reader.rule(Rule::Twists) { verdict } else { verdict.without_twist() };
        if reader.rule(Rule::Surge) {
            let count = if verdict.is_plain() { surge.saturating_add(2) } else { 0 };
            act.put((), (), Surge { count });
        }
        let slot = match entered_slot {
            _ if !verdict.is_twist() => None,
            Some(slot) => Some(slot),
            None => Some(draw_twist(act)?),
        };
        let number = act.next_number::<Answer>(());
        let newest_public = reader.newest_answer(Layer::Table).map_or(0, |(number, _)| number);
        let answer = Answer {
            question: self.question,
            verdict,
            d100,
            surge,
            stage,
            twist: slot.map(|slot| pack.twist(slot).unwrap_or_default().to_owned()),
            ignored: false,
            iteration: reader.iteration(),
            scene: reader
                .sidebar_of(act.seat)
                .or(reader.running_scene().map(|(scene, _)| scene.id)),
            because: Vec::new(),
            follows: if act.layer() == Layer::Table { number } else { newest_public },
            by: Some(act.seat),
        };
        act.put(number, (), answer.clone());
        Ok(Asked::Fresh(answer, slot))
    }
}

/// One draw among the filled slots is the same as rerolling the empty ones.
fn draw_twist(act: &mut ActContext) -> Result<u32, Denial> {
    let filled = Vec::from_iter((1..=TWIST_SLOTS).filter(|slot| act.pack.twist(*slot).is_some()));
    let face = act.draw(filled.len() as u32)?;
    Ok(filled.get(face as usize - 1).copied().unwrap_or(1))
}

fn answer_numbered<'a>(act: &ActContext<'a>, number: u32) -> Result<&'a Answer, Denial> {
    let records = act.actor_view.layer(act.layer());
    records.and_then(|records| records.get::<Answer>(number, ())).ok_or(Denial::AnswerHasGone)
}

/// Adds a reason to an answer, a line to a card, or both. `from` is the line's source.
pub struct Because {
    pub answer: Option<u32>,
    pub card: Option<CardId>,
    pub text: String,
    pub from: String,
}

#[derive(Debug, PartialEq)]
pub enum BecauseObjection {
    NoAnswer,
    TooManyReasons,
}

impl Command for Because {
    type Outcome = ();
    type Objection = BecauseObjection;
    const MAY_BE_SECRET: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.cards(&self.card, &[])?;
        if self.answer.is_none() && self.card.is_none() {
            return Err(Own(BecauseObjection::NoAnswer));
        }
        if let Some(number) = self.answer {
            let mut answer = answer_numbered(act, number)?.clone();
            if !has_room(&answer.because) {
                return Err(Own(BecauseObjection::TooManyReasons));
            }
            answer.because.push(self.text.clone());
            act.put(number, (), answer);
        }
        if let Some(card) = self.card {
            write_line(act, card, &self.text, self.from);
        }
        Ok(())
    }
}

/// Drops the last twist at or before an answer, and what was set up for it.
pub struct DropTwist {
    pub answer: Option<u32>,
}

#[derive(Debug)]
pub struct TwistDropped {
    /// As it stood.
    pub answer: Answer,
    pub had_set_up: bool,
}

#[derive(Debug)]
pub struct NoTwist;

impl Command for DropTwist {
    type Outcome = TwistDropped;
    type Objection = NoTwist;
    const MAY_BE_SECRET: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let newest = self.answer.ok_or(Own(NoTwist))?;
        answer_numbered(act, newest)?;
        let answers =
            act.actor_view.layer(act.layer()).into_iter().flat_map(Records::all::<Answer>);
        let last =
            answers.rev().find(|(number, (), answer)| *number <= newest && answer.twist.is_some());
        let (number, (), answer) =
            last.filter(|(.., answer)| !answer.ignored).ok_or(Own(NoTwist))?;
        act.put(number, (), Answer { ignored: true, ..answer.clone() });
        Ok(TwistDropped { answer: answer.clone(), had_set_up: drop_set_up(act, number) })
    }
}
