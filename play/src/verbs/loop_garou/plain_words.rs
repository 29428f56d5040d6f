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

/// `list` has a space between each word and the next.
fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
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

/// Cards that are named one after another.
struct NameRun {
    cards: Vec<CardId>,
    /// The index of the word after them.
    end: usize,
}

impl Prose<'_> {
    /// Past the end of the text it is empty.
    fn word(&self, index: usize) -> &str {
        self.words.get(index).copied().unwrap_or_default()
    }

    /// Whether the text ends at a word, or goes on with one of the `list`.
    fn ends_or_has(&self, index: usize, list: &str) -> bool {
        let word = self.word(index);
        word.is_empty() || is_among(list, word)
    }

    /// The cards of these kinds that are named from a word on.
    fn names_from(&self, start: usize, kinds: &[Kind]) -> NameRun {
        let mut run = NameRun { cards: Vec::new(), end: start };
        for index in start..self.words.len() {
            let word = self.word(index);
            if word == "the" || (word == "and" && !run.cards.is_empty()) {
                continue;
            }
            let has_it = |card: &&CardRef| names::words(&fold(card.name())).any(|own| own == word);
            let mut owners = self.named.iter().filter(|card| card.is_among(kinds)).filter(has_it);
            let Some(card) = owners.next() else { break };
            // "Paul's dog" is not Paul, and a word that two of them share settles nothing.
            if self.word(index + 1) == "s" && !card.name().contains(['\'', '’']) {
                break;
            }
            if owners.next().is_none() && !run.cards.contains(&card.id) {
                run.cards.push(card.id);
            }
            run.end = index + 1;
        }
        run
    }

    /// The first card of these kinds that follows one of the `leads`.
    fn card_after(&self, leads: &str, kinds: &[Kind]) -> Option<CardId> {
        (0..self.words.len())
            .filter(|index| is_among(leads, self.word(*index)))
            .find_map(|index| self.names_from(index + 1, kinds).cards.first().copied())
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

    let mut subjects = prose.names_from(0, Kind::MORTALS);
    if subjects.cards.is_empty() {
        if !card.is_among(Kind::MORTALS) {
            return None;
        }
        subjects.cards.push(card.id);
    }
    let verb_index = (subjects.end..).find(|index| !is_among(IS, prose.word(*index)))?;
    let verb = prose.word(verb_index);
    let objects = prose.names_from(verb_index + 1, Kind::MORTALS);
    let own_place = (card.kind() == Kind::Place).then_some(card.id);
    let at = prose.card_after("at in inside", &[Kind::Place]).or(own_place);

    let is_active = (is_among(KILLS, verb) || is_among(HURTS, verb)) && !objects.cards.is_empty();
    if is_active && let [doer] = subjects.cards[..] {
        // "Kills Paul and Lise flees" has one victim, or two.
        let ends_plainly =
            objects.cards.len() == 1 || prose.ends_or_has(objects.end, "at in on with by around");
        let is_deadly = is_among(KILLS, verb);
        return ends_plainly.then_some(Harm {
            is_deadly,
            victims: objects.cards,
            by: Some(doer),
            at,
        });
    }

    let has_an_auxiliary = verb_index > subjects.end;
    let is_passive = has_an_auxiliary || prose.ends_or_has(verb_index + 1, "by at in");
    let is_deadly = is_among(DIES, verb) || (is_passive && is_among(KILLED, verb));
    let is_hurtful = is_passive && is_among(HURT, verb);
    // "Is dead drunk", or "drowns his sorrows".
    let is_a_figure_of_speech =
        is_among("dead drowns drown", verb) && !prose.ends_or_has(verb_index + 1, "by at in with");
    if is_a_figure_of_speech || !(is_deadly || is_hurtful) {
        return None;
    }
    let by = prose.card_after("by", Kind::MORTALS);
    Some(Harm { is_deadly, victims: subjects.cards, by, at })
}
