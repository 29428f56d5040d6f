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
    fn extend(
        left: &[Vec<CardId>],
        so_far: &mut Vec<CardId>,
        found: &mut Vec<Vec<CardId>>,
        (most, tries): (usize, &mut usize),
    ) {
        let Some((people, rest)) = left.split_first() else { return found.push(so_far.clone()) };
        for person in people {
            if found.len() < most && *tries > 0 && !so_far.contains(person) {
                *tries -= 1;
                so_far.push(*person);
                extend(rest, so_far, found, (most, tries));
                so_far.pop();
            }
        }
    }
    // Dead ends could otherwise take for ever, among many monsters.
    const TRIES: usize = 1_000_000;
    let left = Vec::from_iter(monsters.iter().map(|(monster, people)| {
        Vec::from_iter(
            people.iter().copied().filter(|one| ruling_out(claims, *monster, *one).is_none()),
        )
    }));
    let mut found = Vec::new();
    extend(&left, &mut Vec::new(), &mut found, (most, &mut { TRIES }));
    found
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
