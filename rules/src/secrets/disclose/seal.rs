//! Identities: dealt under the seal, asked after, and unmasked.

use super::under_the_seal;
use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Ruling, Who, tonight};
use crate::model::{CardId, Deal, Guess, Identity, Kind, Layer, Rule, add_new};
use crate::queries::{CardQueries, NightQueries, SeatQueries};
use crate::secrets::hiding::{Decided, require_undecided};
use crate::table::{ForGood, Key, Records};
use std::collections::BTreeSet;

fn dealt(seal: Option<&Records>, wolf: CardId) -> Option<CardId> {
    Some(seal?.get::<Identity>(wolf, ())?.person)
}

/// Its outcome is the person.
pub struct Unmask {
    pub wolf: CardId,
}

#[derive(Debug, PartialEq)]
pub enum UnmaskObjection {
    Clipped(CardId),
    PersonWasStruck,
    NobodyChosen,
}

impl Command for Unmask {
    type Outcome = CardId;
    type Objection = UnmaskObjection;
    const IS_SAYING_SO: bool = true;
    const WHO: Who = Who::Gm;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let wolf = act.card(self.wolf, &[Kind::Wolf])?.id;
        let reader = act.actor_view;
        if let Some(known) = reader.table.get::<Identity>(wolf, ()) {
            return Err(Own(UnmaskObjection::Clipped(known.person)));
        }
        let person = match (reader.table.get::<Deal>(wolf, ()), reader.get::<Identity>(wolf, ())) {
            (Some(_), _) => {
                act.draft.for_good = Some(ForGood::SealSeen);
                act.rely_on::<Deal>(Layer::Table, wolf, ());
                dealt(under_the_seal(act)?, wolf).ok_or(Own(UnmaskObjection::NobodyChosen))?
            }
            (None, Some(chosen)) => {
                reader.card(chosen.person).ok_or(Own(UnmaskObjection::PersonWasStruck))?;
                act.draft.remove::<Identity>(Layer::Screen, wolf, ());
                act.card(chosen.person, &[])?.id
            }
            (None, None) => {
                if reader.gm().is_some() {
                    act.require_screen()?;
                }
                return Err(Own(UnmaskObjection::NobodyChosen));
            }
        };
        act.put(wolf, (), Identity { person, since: reader.iteration() });
        Ok(person)
    }
}

pub struct DealIdentity {
    pub wolf: CardId,
    pub candidates: Vec<CardId>,
}

#[derive(Debug, PartialEq)]
pub enum DealObjection {
    Decided(Decided),
    /// The GM has chosen already.
    Chosen,
    KnownToBe {
        person: CardId,
        wolf: CardId,
    },
    TooFew {
        needed: usize,
    },
}

impl Command for DealIdentity {
    type Outcome = ();
    type Objection = DealObjection;
    const IS_SAYING_SO: bool = true;
    const WHO: Who = Who::Gm;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let Self { wolf, candidates } = self;
        let reader = act.audience_view();
        act.card(wolf, &[Kind::Wolf])?;
        let names =
            act.cards(&candidates, Kind::PEOPLE)?.iter().map(|one| one.name().to_owned()).collect();
        require_undecided(act, wolf).map_err(|why| Own(DealObjection::Decided(why)))?;
        if act.actor_view.get::<Identity>(wolf, ()).is_some() {
            return Err(Own(DealObjection::Chosen));
        }
        // Every refusal is decided from the table, so that none says anything about an earlier draw.
        let shares_any =
            |deal: &Deal| deal.candidates.iter().any(|person| candidates.contains(person));
        let earlier = reader.table.all::<Deal>().filter(|(.., deal)| shares_any(deal));
        let earlier = Vec::from_iter(earlier.map(|(wolf, ..)| wolf));
        let mut clipped =
            reader.table.all::<Identity>().filter(|(wolf, ..)| !earlier.contains(wolf));
        if let Some((wolf, (), known)) =
            clipped.find(|(.., known)| candidates.contains(&known.person))
        {
            return Err(Own(DealObjection::KnownToBe { person: known.person, wolf }));
        }
        let needed = (earlier.len() + 1).max(2);
        if BTreeSet::from_iter(&candidates).len() < needed {
            return Err(Own(DealObjection::TooFew { needed }));
        }
        let seal = under_the_seal(act)?;
        for other in &earlier {
            act.rely_on::<Deal>(Layer::Table, *other, ());
        }
        let mut free = candidates.clone();
        free.retain(|person| earlier.iter().all(|other| dealt(seal, *other) != Some(*person)));
        // A pack's hidden monster cannot be a reason to refuse, but its person is spared if possible.
        let sealed = seal.into_iter().flat_map(Records::all::<Identity>);
        let taken = Vec::from_iter(sealed.map(|(.., identity)| identity.person));
        if free.iter().any(|person| !taken.contains(person)) {
            free.retain(|person| !taken.contains(person));
        }
        let position = act.draft.count(Layer::Sealed, seal, Key::DICE);
        let face = act.dice()?.draw(Layer::Sealed, position, free.len() as u32);
        let person = free[face as usize - 1];
        act.draft.put(Layer::Sealed, wolf, (), Identity { person, since: reader.iteration() });
        act.put(wolf, (), Deal { candidates, names });
        Ok(())
    }
}

/// Its outcome is whether the suspicion is true.
pub struct Suspect {
    pub wolf: CardId,
    pub person: CardId,
}

#[derive(Debug, PartialEq)]
pub enum SuspectObjection {
    NotDealt,
    Clipped(CardId),
    NoCandidate,
    AskedTonight,
}

impl Command for Suspect {
    type Outcome = bool;
    type Objection = SuspectObjection;
    const IS_SAYING_SO: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let Self { wolf, person } = self;
        let reader = act.audience_view();
        act.cards(&[wolf, person], &[])?;
        let tonight = tonight(act)?;
        let deal = reader.table.get::<Deal>(wolf, ()).ok_or(Own(SuspectObjection::NotDealt))?;
        if let Some(known) = reader.table.get::<Identity>(wolf, ()) {
            return Err(Own(SuspectObjection::Clipped(known.person)));
        }
        if !deal.candidates.contains(&person) {
            return Err(Own(SuspectObjection::NoCandidate));
        }
        if reader.rule(Rule::OneGuess) && reader.table.get::<Guess>(wolf, tonight).is_some() {
            return Err(Own(SuspectObjection::AskedTonight));
        }
        let yes = dealt(under_the_seal(act)?, wolf) == Some(person);
        act.rely_on::<Deal>(Layer::Table, wolf, ());
        act.draft.for_good = Some(ForGood::SealSeen);
        act.amend::<Guess>(wolf, tonight, |guess| {
            if yes {
                guess.found = Some(person);
            } else {
                add_new(&mut guess.cleared, [person]);
            }
        });
        Ok(yes)
    }
}
