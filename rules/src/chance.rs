//! Rolls and draws that belong to neither game.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Ruling};
use crate::dice::{Expression, Rolled};
use crate::model::Rule;
use std::convert::Infallible;

pub struct Roll<'a> {
    pub dice: &'a Expression,
    /// What real dice showed.
    pub entered: Option<&'a [i64]>,
}

impl Command for Roll<'_> {
    type Outcome = Rolled;
    type Objection = Infallible;
    const MAY_BE_SECRET: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let rolled = match self.entered {
            Some(shown) => act.require_rule(Rule::OwnDice).map(|()| self.dice.enter(shown))?,
            None => {
                act.dice()?;
                self.dice.roll(&mut |faces| Ok(faces.showing(act.draw(faces.count()).unwrap_or(1))))
            }
        };
        act.draft.rolled = true;
        Ok(rolled.map_err(Denial::BadDice)?)
    }
}

/// Draws an idea from one of the pack's lists, or from any.
pub struct DrawPrompt<'a> {
    pub list: Option<&'a str>,
}

#[derive(Debug)]
pub struct Prompt {
    pub list: String,
    pub idea: String,
}

#[derive(Debug)]
pub struct NoPrompts;

impl Command for DrawPrompt<'_> {
    type Outcome = Prompt;
    type Objection = NoPrompts;
    const MAY_BE_SECRET: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let mut lists = Vec::from_iter(&act.pack.prompts);
        lists.retain(|(list, ideas)| {
            !ideas.is_empty() && self.list.is_none_or(|named| named == *list)
        });
        if lists.is_empty() {
            return Err(Own(NoPrompts));
        }
        let (list, ideas) = lists[act.draw(lists.len() as u32)? as usize - 1];
        let idea = &ideas[act.draw(ideas.len() as u32)? as usize - 1];
        Ok(Prompt { list: list.clone(), idea: idea.clone() })
    }
}
