//! The dice. Each layer draws from a stream of its own, so a secret roll never shifts a public one.

pub mod notation;

use crate::seats::Rule;
use crate::table::{Key, Layer};
use crate::verb::{Field, Refusal, Ruling, Takes, Turn, Verb, choose, refuse};
use crate::words::{aside, begun, name, span, words};
use garou_protocol::Role;
use notation::{Faces, Notation};
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// What every die of a table comes from.
pub struct Seed(pub [u8; 32]);

impl Seed {
    pub fn repeatable(number: u64) -> Self {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&number.to_le_bytes());
        Self(bytes)
    }

    /// A layer's `position`th die, from 1 to `sides`. The generator and the way of reducing its
    /// output are both fixed here, so that a seeded table rolls the same in every version.
    pub fn draw(&self, layer: Layer, position: u64, sides: u32) -> u32 {
        const WORDS_FOR_A_DIE: u128 = 16;
        let mut stream = ChaCha20Rng::from_seed(self.0);
        stream.set_stream(i64::from(layer) as u64);
        stream.set_word_pos(u128::from(position) * WORDS_FOR_A_DIE);
        let unbiased = u32::MAX - u32::MAX % sides;
        loop {
            let word = stream.next_u32();
            if word < unbiased {
                return word % sides + 1;
            }
        }
    }
}

pub const ROLL: Verb = Verb::new("roll", roll)
    .aliases(&["r"])
    .about("Rolls any dice: 2d6+1, 4d6kh3, d%, 4dF, 3d6!")
    .example("roll 2d6+1: listening")
    .fields(&[
        Field::subject("DICE", "Dice", Takes::Dice),
        Field::text("LABEL", "What for").optional(),
        Field::ROLLED,
    ])
    .or_secretly();

pub const PROMPT: Verb = Verb::new("prompt", prompt)
    .about("Draws an idea from one of the pack's lists")
    .example("prompt words")
    .fields(&[Field::subject("LIST", "List", Takes::PromptList).optional()])
    .or_secretly();

impl Turn<'_> {
    /// Call [`Turn::rehearse_no_further`] first.
    pub fn draw(&mut self, sides: u32) -> u32 {
        assert!(!self.occasion.rehearsal, "a rehearsal must not see the next die");
        let position = self.draft.count(self.layer, self.mine.layer(self.layer), Key::DICE);
        self.occasion.seed.draw(self.layer, position, sides)
    }

    /// What real dice showed, from a key such as `rolled=`.
    fn entered_dice(&self, key: &str) -> Ruling<Option<Vec<i64>>> {
        let Some(typed) = self.field(key) else { return Ok(None) };
        self.require_rule(Rule::OwnDice, "Entering a real die")?;
        let parts = typed.split([',', ';', ' ']).filter(|part| !part.is_empty());
        match parts.map(str::parse).collect::<Result<Vec<i64>, _>>() {
            Ok(dice) if !dice.is_empty() => Ok(Some(dice)),
            _ => refuse!("{key}= takes what each die showed, such as {key}=4."),
        }
    }

    /// One real die, if the line has one.
    pub fn entered_die(&self, key: &str, sides: u32) -> Ruling<Option<u32>> {
        match self.entered_dice(key)?.as_deref() {
            None => Ok(None),
            Some([shown]) => {
                Ok(Some(Faces::Numbered(sides).read(*shown).map_err(Refusal::new)? as u32))
            }
            Some(_) => refuse!("This takes one d{sides}. Give {key}= one number."),
        }
    }

    /// The die in `rolled=`, or else the hub's.
    pub fn throw(&mut self, sides: u32, intent: impl FnOnce() -> String) -> Ruling<Throw> {
        let entered = self.entered_die("rolled", sides)?;
        self.rehearse_no_further(intent)?;
        self.draft.rolled = true;
        Ok(Throw { value: entered.unwrap_or_else(|| self.draw(sides)), entered: entered.is_some() })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Throw {
    pub value: u32,
    /// It was a real die.
    pub entered: bool,
}

pub fn entered_mark(entered: bool) -> Option<garou_protocol::Span> {
    entered.then(|| aside(" (entered)"))
}

fn roll(turn: &mut Turn) -> Ruling {
    let dice = Notation::parse(turn.subject()).map_err(Refusal::new)?;
    let entered = turn.entered_dice("rolled")?;
    let outcome = match &entered {
        Some(shown) => dice.enter(shown),
        None => {
            turn.rehearse_no_further(|| format!("Rolls {dice}."))?;
            dice.roll(&mut |faces| Ok(faces.showing(turn.draw(faces.count()))))
        }
    };
    let (working, total) = outcome.map_err(Refusal::new)?;
    turn.draft.rolled = true;
    let label = (!turn.text().is_empty()).then(|| format!(" for {}", turn.text()));
    let total = span(Role::Die, format!("= {total}"));
    turn.tell(words![
        "rolls ",
        name(dice.to_string()),
        label,
        entered_mark(entered.is_some()),
        ": ",
        working,
        " ",
        total
    ]);
    Ok(())
}

fn prompt(turn: &mut Turn) -> Ruling {
    let pack = turn.pack;
    let filled = pack.prompts.iter().filter(|(_, ideas)| !ideas.is_empty());
    let mut lists: Vec<(&str, (&str, &[String]))> =
        filled.map(|(list, ideas)| (list.as_str(), (list.as_str(), &ideas[..]))).collect();
    if lists.is_empty() {
        refuse!("This table's pack has no prompts. A pack's [prompts] section lists them.");
    }
    if let Some(typed) = turn.field(Field::SUBJECT) {
        lists = vec![("", choose(typed, "a list of prompts", &lists)?)];
    }
    turn.rehearse_no_further(|| "Draws an idea.".into())?;
    let (_, (list, ideas)) = lists[turn.draw(lists.len() as u32) as usize - 1];
    let idea = &ideas[turn.draw(ideas.len() as u32) as usize - 1];
    turn.tell(words!["draws from ", list, ": ", idea]);
    let maker = match list {
        "places" => "place",
        "people" => "npc",
        "things" => "thing",
        "marks" => &pack.words.wolf,
        _ => return Ok(()),
    };
    let secret = turn.secrecy();
    turn.draft.offers.push(begun("make its card", format!("{secret}{maker} {idea}")));
    Ok(())
}
