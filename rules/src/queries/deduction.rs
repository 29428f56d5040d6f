//! What follows from a set of claims about who the monsters are.

use crate::model::{CardId, Claim, Clue, Deal, Identity};
use crate::table::Reader;
use easy_ext::ext;

/// A monster, and the people that it may be.
pub type Suspects = (CardId, Vec<CardId>);

/// The sign by which a person cannot be a monster, if there is one.
pub fn ruling_out<'a>(claims: &[&'a Claim], monster: CardId, person: CardId) -> Option<&'a str> {
    claims.iter().find_map(|claim| {
        let Claim::Shows { monster: shown, sign, is_so } = claim else { return None };
        let differs = |other: &&Claim| other.sign() == sign && other.fits(person) == Some(!is_so);
        (*shown == monster && claims.iter().any(differs)).then_some(sign.as_str())
    })
}

/// Up to `most` ways for each monster to be a different person, as the claims allow.
pub fn answers(monsters: &[Suspects], claims: &[&Claim], most: usize) -> Vec<Vec<CardId>> {
    // Dead ends could otherwise take for ever, among many monsters.
    const TRIES: usize = 1_000_000;

    let mut candidates = Vec::new();
    for (monster, people) in monsters {
        let mut people = people.clone();
        people.retain(|person| ruling_out(claims, *monster, *person).is_none());
        candidates.push(people);
    }
    let mut search =
        AnswerSearch { most, tries_left: TRIES, so_far: Vec::new(), found: Vec::new() };
    search.extend(&candidates);
    search.found
}

struct AnswerSearch {
    most: usize,
    tries_left: usize,
    /// A person for each of the first few monsters.
    so_far: Vec<CardId>,
    found: Vec<Vec<CardId>>,
}

impl AnswerSearch {
    /// `left` has the people whom each of the remaining monsters may be.
    fn extend(&mut self, left: &[Vec<CardId>]) {
        let Some((people, rest)) = left.split_first() else {
            self.found.push(self.so_far.clone());
            return;
        };
        for person in people {
            if self.found.len() < self.most && self.tries_left > 0 && !self.so_far.contains(person)
            {
                self.tries_left -= 1;
                self.so_far.push(*person);
                self.extend(rest);
                self.so_far.pop();
            }
        }
    }
}

#[ext(MysteryQueries)]
pub impl<'a> Reader<'a> {
    /// Each dealt monster that the table knows of. One that is unmasked has its person alone.
    fn suspects(self) -> Vec<Suspects> {
        let people = |monster, deal: &Deal| match self.table.get::<Identity>(monster, ()) {
            Some(known) => vec![known.person],
            None => deal.candidates.clone(),
        };
        self.table
            .all::<Deal>()
            .map(|(monster, (), deal)| (monster, people(monster, deal)))
            .collect()
    }

    /// Of the clues that have been found.
    fn claims(self) -> Vec<&'a Claim> {
        self.table.under::<Clue>(()).filter_map(|(_, clue)| clue.claim.as_ref()).collect()
    }
}
