//! The mystery. Which suspects a sign fits is drawn with no regard to guilt, and every suspect has an
//! alibi for some attack and something to hide, so nothing about a suspect's clues marks them out.

use super::Luck;
use super::folk::TownDraft;
use super::night::Attack;
use super::parts::{self, Parts};
use super::sheet::{Sheet, fill};
use garou_rules::model::{CardId, Claim};
use garou_rules::pack::start::{index_of, stand_in};
use garou_rules::queries::answers;
use garou_wording::words::listed;

/// A monster's haunt has this many clues, and a card gives up one a night.
const HAUNT_CLUES: usize = 3;

struct Mystery<'t, 'a> {
    town: &'t mut TownDraft<'a>,
    parts: &'t Parts,
    luck: &'t mut Luck,
    /// Each monster's first attack is at its own index.
    attacks: &'t [Attack],
    /// For each monster, the suspects that it could still be.
    uncleared: Vec<Vec<usize>>,
    claims: Vec<Knowable>,
}

struct Knowable {
    /// The first night on which it can be known.
    night: usize,
    claim: Claim,
}

/// A sign, and the suspects of whom it is true.
struct DrawnSign<'t> {
    part: &'t parts::Sign,
    people: Vec<usize>,
}

/// Whether a sign is true of a monster.
#[derive(Clone, Copy)]
struct Finding<'t> {
    sign: &'t parts::Sign,
    is_so: bool,
}

/// Returns whether the clues leave one answer in the end, and several until the third night.
pub fn scatter(
    town: &mut TownDraft,
    parts: &Parts,
    luck: &mut Luck,
    attacks: &[Attack],
) -> Result<bool, String> {
    let monsters = town.monsters.len();
    let uncleared = vec![Vec::from_iter(0..town.suspects); monsters];
    let mut mystery = Mystery { town, parts, luck, attacks, uncleared, claims: Vec::new() };

    mystery.add_alibis()?;
    mystery.add_meetings()?;
    let signs = mystery.add_signs()?;
    let mut relics = mystery.luck.several(&parts.relics, monsters * (HAUNT_CLUES - 1), "relics")?;
    for monster in 0..monsters {
        let findings = mystery.findings_that_narrow(monster, &signs);
        if findings.len() > HAUNT_CLUES + 1 {
            return Ok(false);
        }
        mystery.add_trail(monster, &findings, &mut relics);
    }
    mystery.add_a_mercy()?;

    Ok(mystery.answers_after(HAUNT_CLUES, 2) == 1
        && mystery.answers_after(HAUNT_CLUES - 1, monsters + 1) > monsters)
}

fn stand_ins(people: &[usize]) -> Vec<CardId> {
    people.iter().copied().map(stand_in).collect()
}

impl<'t> Mystery<'t, '_> {
    fn names(&self, people: &[usize]) -> Vec<String> {
        people.iter().map(|person| self.town.people[*person].name.clone()).collect()
    }

    fn sign(&mut self, name: &str, people: &[usize]) {
        let mut sheet = Sheet::named(name);
        sheet.set("people", self.names(people));
        self.town.signs.push(sheet);
    }

    /// A clue that proves nothing.
    fn bare_clue(&mut self, on: &str, text: String) -> &mut Sheet {
        let mut sheet = Sheet::default();
        sheet.set("on", on);
        sheet.set("text", text);
        self.town.clues.push_mut(sheet)
    }

    /// A clue whose claim can be known from this night on.
    fn clue(&mut self, on: &str, text: String, night: usize, claim: Claim) -> &mut Sheet {
        let mut keys = Sheet::default();
        keys.set("sign", claim.sign());
        match &claim {
            Claim::Shows { monster, .. } => {
                keys.set("monster", self.town.monster(index_of(*monster)))
            }
            Claim::Not { people, .. } => {
                let cleared = Vec::from_iter(people.iter().copied().map(index_of));
                keys.set("clears", self.names(&cleared));
            }
            Claim::Only { .. } => {}
        }
        self.claims.push(Knowable { night, claim });

        let sheet = self.bare_clue(on, text);
        sheet.0.extend(keys.0);
        sheet
    }

    /// The sign of having no alibi for a monster's attack.
    fn was_abroad(&self, monster: usize) -> String {
        format!("Was out of sight at {}", self.attacks[monster].time)
    }

    /// Clears each suspect of being one monster.
    fn add_alibis(&mut self) -> Result<(), String> {
        let suspects = self.town.suspects;
        let monsters = &self.town.monsters;
        let mut cleared_of = Vec::new();
        for person in 0..suspects {
            let others = (0..monsters.len()).filter(|monster| monsters[*monster].person != person);
            cleared_of.push(self.luck.shuffled(others)[0]);
        }

        let alibis = self.luck.several(&self.parts.alibis, suspects, "alibis")?;
        for (person, alibi) in alibis.into_iter().enumerate() {
            let monster = cleared_of[person];
            let who = &self.town.people[person];
            let text = fill(&who.told(alibi), &[("time", &self.attacks[monster].time.to_string())]);
            let claim = Claim::Not { sign: self.was_abroad(monster), people: stand_ins(&[person]) };
            self.clue(&who.name.clone(), text, 1, claim);
            self.uncleared[monster].retain(|suspect| *suspect != person);
        }
        Ok(())
    }

    /// Meeting a monster at its attack shows that it is none of those with an alibi for then.
    fn add_meetings(&mut self) -> Result<(), String> {
        let meetings =
            self.luck.several(&self.parts.meetings, self.town.monsters.len(), "meetings")?;
        for (monster, meeting) in meetings.into_iter().enumerate() {
            let name = self.town.monster(monster);
            let Attack { time, stand, .. } = &self.attacks[monster];
            let sign = self.was_abroad(monster);
            self.sign(&sign, &self.uncleared[monster].clone());

            let text = fill(meeting, &[("monster", name), ("time", &time.to_string())]);
            let claim = Claim::Shows { monster: stand_in(monster), sign, is_so: true };
            self.clue(name, text, 1, claim).set("met", stand);
        }
        Ok(())
    }

    /// Each suspect has a secret, and to keep it tells of whom one sign is true.
    fn add_signs(&mut self) -> Result<Vec<DrawnSign<'t>>, String> {
        let suspects = self.town.suspects;
        let signs = self.luck.several(&self.parts.sign, suspects, "sign")?;
        let secrets = self.luck.several(&self.parts.secrets, suspects, "secrets")?;
        let mut drawn = Vec::new();
        for (person, (part, secret)) in signs.into_iter().zip(secrets).enumerate() {
            let mut people = self.luck.shuffled(0..suspects);
            people.truncate(suspects / 2 + self.luck.below(2));
            people.sort();
            self.sign(&part.name, &people);

            let who = &self.town.people[person];
            let list = fill(&part.list, &[("people", &listed(self.names(&people), "and"))]);
            let text =
                who.told(&format!("{secret}. To keep that quiet, {{he}} tells you that {list}"));
            let claim = Claim::Only { sign: part.name.clone(), people: stand_ins(&people) };
            self.clue(&who.name.clone(), text, 2, claim);
            drawn.push(DrawnSign { part, people });
        }
        Ok(drawn)
    }

    /// Goes through the signs in any order, and keeps each that clears somebody more.
    fn findings_that_narrow(
        &mut self,
        monster: usize,
        signs: &[DrawnSign<'t>],
    ) -> Vec<Finding<'t>> {
        let culprit = self.town.monsters[monster].person;
        let uncleared = &mut self.uncleared[monster];
        let mut findings = Vec::new();
        for sign in self.luck.shuffled(signs) {
            let is_so = sign.people.contains(&culprit);
            let before = uncleared.len();
            uncleared.retain(|suspect| sign.people.contains(suspect) == is_so);
            if uncleared.len() < before {
                findings.push(Finding { sign: sign.part, is_so });
            }
        }
        findings
    }

    /// One finding is seen up close, and the rest lie at the haunt. The one that settles it lies
    /// deepest, and relics fill the gaps.
    fn add_trail(&mut self, monster: usize, findings: &[Finding], relics: &mut Vec<&String>) {
        let name = self.town.monster(monster);
        let haunt = self.town.place(self.town.monsters[monster].haunt);
        let named = |text: &str| fill(text, &[("monster", name)]);
        let earlier = &findings[..findings.len().saturating_sub(1)];
        for night in 0..=HAUNT_CLUES {
            let is_up_close = night == 0;
            let finding = if night == HAUNT_CLUES { findings.last() } else { earlier.get(night) };
            let Some(&Finding { sign, is_so }) = finding else {
                if let Some(relic) = relics.pop()
                    && !is_up_close
                {
                    self.bare_clue(haunt, named(relic));
                }
                continue;
            };

            let claim = Claim::Shows { monster: stand_in(monster), sign: sign.name.clone(), is_so };
            if is_up_close {
                let text = named(if is_so { &sign.seen } else { &sign.unseen });
                let stand = &self.attacks[monster].stand;
                self.clue(name, text, night, claim).set("met", stand);
            } else {
                self.clue(
                    haunt,
                    named(if is_so { &sign.trace } else { &sign.no_trace }),
                    night,
                    claim,
                );
            }
        }
    }

    /// Somebody was once spared, which says what family one monster is of.
    fn add_a_mercy(&mut self) -> Result<(), String> {
        let town = &*self.town;
        let are_kin =
            |person: usize, other: usize| town.people[person].family == town.people[other].family;
        let with_a_monster = |person| {
            Some((
                person,
                town.monsters.iter().position(|monster| are_kin(monster.person, person))?,
            ))
        };
        let innocents = self.luck.shuffled(town.suspects..town.people.len());
        let Some((spared, monster)) = innocents.into_iter().find_map(with_a_monster) else {
            return Ok(());
        };

        let kin = Vec::from_iter((0..town.suspects).filter(|suspect| are_kin(*suspect, spared)));
        let who = &town.people[spared];
        let on = who.name.clone();
        let sign = who.told("Is family to {name}");
        let mercy = who.told(self.luck.one(&self.parts.mercies, "mercies")?);
        let mercy = fill(&mercy, &[("monster", town.monster(monster))]);
        let names = listed(self.names(&kin), "and");
        let list = who.told(&format!("Of all the suspects, {{he}} is family only to {names}"));

        self.sign(&sign, &kin);
        let shows = Claim::Shows { monster: stand_in(monster), sign: sign.clone(), is_so: true };
        self.clue(&on, mercy, 1, shows);
        self.clue(&on, list, 2, Claim::Only { sign, people: stand_ins(&kin) });
        Ok(())
    }

    /// How many answers fit what can be known after so many nights, counted up to `most`.
    fn answers_after(&self, nights: usize, most: usize) -> usize {
        let everybody = Vec::from_iter((0..self.town.suspects).map(stand_in));
        let monsters = Vec::from_iter(
            (0..self.town.monsters.len()).map(|monster| (stand_in(monster), everybody.clone())),
        );
        let known = self.claims.iter().filter(|knowable| knowable.night <= nights);
        answers(&monsters, &Vec::from_iter(known.map(|knowable| &knowable.claim)), most).len()
    }
}
