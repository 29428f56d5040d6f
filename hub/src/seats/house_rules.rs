//! The One Rule: all of this may be changed.

use crate::table::{Layer, Reader};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, Who, choose, refusal, refuse};
use crate::words::{aside, name, ready, words};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    OwnDice,
    Surge,
    Twists,
    Tapestry,
    OneGuess,
}

impl Rule {
    pub const ALL: [Self; 5] =
        [Self::OwnDice, Self::Surge, Self::Twists, Self::Tapestry, Self::OneGuess];

    pub fn name(self) -> &'static str {
        ["own-dice", "surge", "twists", "tapestry", "one-guess"][self as usize]
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::OwnDice => "real dice may be entered with rolled=",
            Self::Surge => "plain answers push the Loom toward its edges",
            Self::Twists => "\"and unexpectedly\" brings a twist",
            Self::Tapestry => "scenes are shared out over days, and end by consent",
            Self::OneGuess => "the seal answers once in an iteration for each {monster}",
        }
    }

    fn is_on_at_first(self) -> bool {
        matches!(self, Self::Surge | Self::Twists | Self::OneGuess)
    }
}

/// The rules that the pack or the table has set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HouseRules {
    pub set: BTreeMap<Rule, bool>,
}

impl Reader<'_> {
    pub fn rule(self, rule: Rule) -> bool {
        let set = self.table.get::<HouseRules>((), ()).and_then(|rules| rules.set.get(&rule));
        set.copied().unwrap_or(rule.is_on_at_first())
    }
}

impl Turn<'_> {
    pub fn require_rule(&self, rule: Rule, what: &str) -> Ruling {
        if self.mine.rule(rule) {
            return Ok(());
        }
        let line = format!("rule {} on", rule.name());
        let who = if self.is_gm() { "Type" } else { "Ask the GM to type" };
        Err(refusal!("{what} needs the house rule {}. {who} \"{line}\".", rule.name())
            .offering(self.is_gm().then(|| ready("switch it on", line))))
    }
}

pub const RULE: Verb = Verb::new("rule", rule)
    .about("Switches a house rule")
    .example("rule own-dice on")
    .fields(&[Field::subject("NAME on|off", "Rule", Takes::Rule)])
    .only(Who::Gm);

pub const RULES: Verb = Verb::new("rules", rules).about("Lists the house rules").reads();

fn rule(turn: &mut Turn) -> Ruling {
    let typed = turn.subject().to_lowercase().replace([':', '='], " ");
    let (typed, state) = match typed.trim().rsplit_once(' ') {
        Some((rule, state @ ("on" | "off"))) => (rule, state),
        _ => refuse!(
            "End the line with on or off, as in \"rule own-dice on\". \"rules\" lists them."
        ),
    };
    let rule = choose(typed, "a house rule", &Rule::ALL.map(|rule| (rule.name(), rule)))?;
    debug_assert_eq!(turn.layer, Layer::Table);
    turn.amend::<HouseRules>((), (), |rules| _ = rules.set.insert(rule, state == "on"));
    let meaning = (state == "on").then(|| aside(format!(": {}", turn.pack.reword(rule.about()))));
    turn.tell(words!["switches ", name(rule.name()), " ", state, meaning]);
    Ok(())
}

fn rules(turn: &mut Turn) -> Ruling {
    for rule in
        Rule::ALL.into_iter().filter(|rule| *rule != Rule::OneGuess || turn.pack.night.is_some())
    {
        let state = if turn.mine.rule(rule) { "on" } else { "off" };
        turn.answer(words![
            name(rule.name()),
            ": ",
            state,
            aside(format!("  ({})", turn.pack.reword(rule.about())))
        ]);
    }
    Ok(())
}
