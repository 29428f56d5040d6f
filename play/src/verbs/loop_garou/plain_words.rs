//! What an event's words plainly say: who kills or hurts whom, and where. Anything less than plain is
//! only offered, by [`super::suggesting`].

use crate::language::fold_start;
use crate::language::mentions::cards_named_in;
use garou_rules::model::{CardId, Kind};
use garou_rules::names::{self, fold};
use garou_rules::queries::CardRef;
use garou_rules::table::Reader;

const DIES: &str = "dies die perishes perish drowns drown";
const KILLED: &str = "killed murdered slain slaughtered devoured eaten strangled butchered executed drowned hanged dead";
const KILLS: &str =
    "kills murders slays slaughters devours eats strangles butchers executes drowns";
const HURT: &str = "hurt wounded injured mauled clawed bitten";
const HURTS: &str = "hurts wounds injures mauls claws bites";
const IS: &str = "is are gets get will be found badly always";
const HEDGES: &str =
    "not never no nobody almost nearly if unless may might could would or but until only";

/// A list that starts with a space also holds the end of the text.
fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|one| one == word)
}

#[derive(Debug, Default, PartialEq)]
pub struct Harm {
    pub is_deadly: bool,
    pub victims: Vec<CardId>,
    pub by: Option<CardId>,
    pub at: Option<CardId>,
}

struct Prose<'a> {
    words: Vec<&'a str>,
    named: Vec<CardRef<'a>>,
}

impl Prose<'_> {
    fn word(&self, at: usize) -> &str {
        self.words.get(at).copied().unwrap_or_default()
    }

    /// The cards of these kinds that are named from a word on, and the place of the word after them.
    fn cards_from(&self, mut at: usize, kinds: &[Kind]) -> (Vec<CardId>, usize) {
        let mut cards = Vec::new();
        let mut end = at;
        while at < self.words.len() {
            let word = self.word(at);
            at += 1;
            if word == "the" || (word == "and" && !cards.is_empty()) {
                continue;
            }
            let has_it = |card: &&CardRef| names::words(&fold(card.name())).any(|own| own == word);
            let mut owners = self.named.iter().filter(|card| card.is_among(kinds)).filter(has_it);
            let Some(card) = owners.next() else { break };
            // "Paul's dog" is not Paul, and a word that two of them share settles nothing.
            if self.word(at) == "s" && !card.name().contains(['\'', '’']) {
                break;
            }
            if owners.next().is_none() && !cards.contains(&card.id) {
                cards.push(card.id);
            }
            end = at;
        }
        (cards, end)
    }

    /// The first cards that follow one of these words.
    fn cards_after(&self, leads: &str, kinds: &[Kind]) -> Vec<CardId> {
        let starts = (0..self.words.len()).filter(|at| is_among(leads, self.word(*at)));
        starts
            .map(|at| self.cards_from(at + 1, kinds).0)
            .find(|cards| !cards.is_empty())
            .unwrap_or_default()
    }
}

/// `text` reads on from the name of `card`, unless it starts with a name of its own.
pub fn harm_in(reader: Reader, card: CardRef, text: &str) -> Option<Harm> {
    let folded = fold_start(text);
    let words = Vec::from_iter(names::words(&folded));
    if words.iter().any(|word| is_among(HEDGES, word)) {
        return None;
    }
    let kinds = [Kind::MORTALS, &[Kind::Place]].concat();
    let named = cards_named_in(reader, &words, &kinds).into_iter().map(|(_, card)| card).collect();
    let prose = Prose { words, named };

    let (mut subjects, after) = prose.cards_from(0, Kind::MORTALS);
    if subjects.is_empty() {
        subjects.push(card.is_among(Kind::MORTALS).then_some(card.id)?);
    }
    let at = (after..).find(|at| !is_among(IS, prose.word(*at)))?;
    let verb = prose.word(at);
    let next = prose.word(at + 1);
    let (objects, end) = prose.cards_from(at + 1, Kind::MORTALS);
    let place = prose.cards_after("at in inside", &[Kind::Place]).first().copied();
    let place = place.or((card.kind() == Kind::Place).then_some(card.id));
    let is_active = (is_among(KILLS, verb) || is_among(HURTS, verb)) && !objects.is_empty();
    if is_active && let [doer] = &subjects[..] {
        // "Kills Paul and Lise flees" has one victim, or two.
        let ends_plainly =
            objects.len() == 1 || is_among(" at in on with by around", prose.word(end));
        let harm =
            Harm { is_deadly: is_among(KILLS, verb), victims: objects, by: Some(*doer), at: place };
        return ends_plainly.then_some(harm);
    }

    let is_passive = at > after || is_among(" by at in", next);
    let is_deadly = is_among(DIES, verb) || (is_passive && is_among(KILLED, verb));
    let is_a_figure_of_speech =
        matches!(verb, "dead" | "drowns" | "drown") && !is_among(" by at in with", next);
    if is_a_figure_of_speech || !(is_deadly || (is_passive && is_among(HURT, verb))) {
        return None;
    }
    let by = prose.cards_after("by", Kind::MORTALS).first().copied();
    Some(Harm { is_deadly, victims: subjects, by, at: place })
}
