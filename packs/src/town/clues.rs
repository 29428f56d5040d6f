//! The mystery. Which suspects a sign fits is drawn with no regard to guilt, and every suspect has an
//! alibi for some attack and something to hide, so nothing about a suspect's clues marks them out.

use super::Luck;
use super::folk::TownDraft;
use super::night::Attack;
use super::parts::Parts;
use super::writing::{Sheet, fill};
use garou_play::words::listed;
use garou_rules::model::Claim;
use garou_rules::pack::start::{index_of, stand_in};
use garou_rules::queries::answers;

/// A monster's haunt has this many clues, and a card gives up one a night.
const HAUNT_CLUES: usize = 3;

struct Mystery<'t, 'a> {
    town: &'t mut TownDraft<'a>,
    /// Each with the first night on which it can be known.
    claims: Vec<(usize, Claim)>,
}

impl Mystery<'_, '_> {
    fn names(&self, people: &[usize]) -> Vec<String> {
        people.iter().map(|one| self.town.people[*one].name.clone()).collect()
    }

    fn sign(&mut self, name: &str, people: &[usize]) {
        let mut sheet = Sheet::named(name);
        sheet.set("people", self.names(people));
        self.town.signs.push(sheet);
    }

    fn clue(&mut self, on: &str, text: String, claim: Option<(usize, Claim)>) -> &mut Sheet {
        let mut sheet = Sheet::default();
        sheet.set("on", on);
        sheet.set("text", text);
        if let Some((night, claim)) = claim {
            sheet.set("sign", claim.sign());
            match &claim {
                Claim::Shows { monster, .. } => {
                    sheet.set("monster", &self.town.monsters[index_of(*monster)].part.name)
                }
                Claim::Not { people, .. } => sheet.set(
                    "clears",
                    self.names(&Vec::from_iter(people.iter().copied().map(index_of))),
                ),
                Claim::Only { .. } => {}
            }
            self.claims.push((night, claim));
        }
        self.town.clues.push_mut(sheet)
    }

    fn answers_after(&self, nights: usize, most: usize) -> usize {
        let everybody = Vec::from_iter((0..self.town.suspects).map(stand_in));
        let monsters = Vec::from_iter(
            (0..self.town.monsters.len()).map(|monster| (stand_in(monster), everybody.clone())),
        );
        let known =
            self.claims.iter().filter(|(night, _)| *night <= nights).map(|(_, claim)| claim);
        answers(&monsters, &Vec::from_iter(known), most).len()
    }
}

/// Returns whether the clues leave one answer in the end, and several until the third night.
pub fn scatter(
    town: &mut TownDraft,
    parts: &Parts,
    luck: &mut Luck,
    attacks: &[Attack],
) -> Result<bool, String> {
    let suspects = town.suspects;
    let monsters = town.monsters.len();
    let mut mystery = Mystery { town, claims: Vec::new() };
    let guilty = Vec::from_iter(mystery.town.monsters.iter().map(|monster| monster.person));
    let mut left = vec![Vec::from_iter(0..suspects); monsters];

    let vouched = Vec::from_iter(
        (0..suspects)
            .map(|person| luck.shuffled((0..monsters).filter(|one| guilty[*one] != person))[0]),
    );
    let abroad = |monster: usize| format!("Was out of sight at {}", attacks[monster].time);
    for (person, alibi) in luck.several(&parts.alibis, suspects, "alibis")?.into_iter().enumerate()
    {
        let monster = vouched[person];
        let who = &mystery.town.people[person];
        let text = fill(&who.told(alibi), &[("time", &attacks[monster].time.to_string())]);
        mystery.clue(
            &who.name.clone(),
            text,
            Some((1, Claim::Not { sign: abroad(monster), people: vec![stand_in(person)] })),
        );
        left[monster].retain(|one| *one != person);
    }
    for (monster, meeting) in
        luck.several(&parts.meetings, monsters, "meetings")?.into_iter().enumerate()
    {
        let name = &mystery.town.monsters[monster].part.name;
        let Attack { time, stand, .. } = &attacks[monster];
        mystery.sign(&abroad(monster), &left[monster]);
        let text = fill(meeting, &[("monster", name), ("time", &time.to_string())]);
        mystery
            .clue(
                name,
                text,
                Some((
                    1,
                    Claim::Shows { monster: stand_in(monster), sign: abroad(monster), is_so: true },
                )),
            )
            .set("met", stand);
    }

    let mut signs = Vec::new();
    let drawn = luck.several(&parts.sign, suspects, "sign")?.into_iter().zip(luck.several(
        &parts.secrets,
        suspects,
        "secrets",
    )?);
    for (person, (sign, secret)) in drawn.enumerate() {
        let mut people = luck.shuffled(0..suspects);
        people.truncate(suspects / 2 + luck.below(2));
        people.sort();
        mystery.sign(&sign.name, &people);
        let who = &mystery.town.people[person];
        let list = fill(&sign.list, &[("people", &listed(mystery.names(&people), "and"))]);
        let claim = Claim::Only {
            sign: sign.name.clone(),
            people: people.iter().copied().map(stand_in).collect(),
        };
        mystery.clue(
            &who.name.clone(),
            who.told(&format!("{secret}. To keep that quiet, {{he}} tells you that {list}")),
            Some((2, claim)),
        );
        signs.push((sign, people));
    }

    let mut relics = luck.several(&parts.relics, monsters * (HAUNT_CLUES - 1), "relics")?;
    for monster in 0..monsters {
        let name = &mystery.town.monsters[monster].part.name;
        let haunt = mystery.town.place(mystery.town.monsters[monster].haunt);
        let left = &mut left[monster];
        let mut readings = Vec::new();
        for (sign, people) in luck.shuffled(&signs) {
            let is_so = people.contains(&guilty[monster]);
            let before = left.len();
            left.retain(|one| people.contains(one) == is_so);
            readings.extend((left.len() < before).then_some(Some((*sign, is_so))));
        }
        if readings.len() > HAUNT_CLUES + 1 {
            return Ok(false);
        }
        // One is seen up close. The one that settles it lies deepest, and relics fill the gaps.
        readings.splice(
            readings.len().saturating_sub(1)..readings.len().saturating_sub(1),
            vec![None; HAUNT_CLUES + 1 - readings.len()],
        );
        for (night, reading) in readings.into_iter().enumerate() {
            let Some((sign, is_so)) = reading else {
                if let Some(relic) = relics.pop().filter(|_| night > 0) {
                    mystery.clue(haunt, fill(relic, &[("monster", name)]), None);
                }
                continue;
            };
            let text = [[&sign.no_trace, &sign.trace], [&sign.unseen, &sign.seen]]
                [usize::from(night == 0)][usize::from(is_so)];
            let claim = Claim::Shows { monster: stand_in(monster), sign: sign.name.clone(), is_so };
            let sheet = mystery.clue(
                if night == 0 { name } else { haunt },
                fill(text, &[("monster", name)]),
                Some((night, claim)),
            );
            if night == 0 {
                sheet.set("met", &attacks[monster].stand);
            }
        }
    }

    // Somebody was once spared, which says what family one monster is of.
    let family_of = |person: usize| mystery.town.people[person].family;
    let spared =
        luck.shuffled(suspects..mystery.town.people.len()).into_iter().find_map(|person| {
            Some((person, guilty.iter().position(|one| family_of(*one) == family_of(person))?))
        });
    if let Some((person, monster)) = spared {
        let kin = Vec::from_iter((0..suspects).filter(|one| family_of(*one) == family_of(person)));
        let who = &mystery.town.people[person];
        let sign = who.told("Is family to {name}");
        let on = who.name.clone();
        let beast = &mystery.town.monsters[monster].part.name;
        let mercy = fill(&who.told(luck.one(&parts.mercies, "mercies")?), &[("monster", beast)]);
        let list = who.told(&format!(
            "Of all the suspects, {{he}} is family only to {}",
            listed(mystery.names(&kin), "and")
        ));
        mystery.sign(&sign, &kin);
        mystery.clue(
            &on,
            mercy,
            Some((1, Claim::Shows { monster: stand_in(monster), sign: sign.clone(), is_so: true })),
        );
        mystery.clue(
            &on,
            list,
            Some((2, Claim::Only { sign, people: kin.into_iter().map(stand_in).collect() })),
        );
    }
    Ok(mystery.answers_after(HAUNT_CLUES, 2) == 1
        && mystery.answers_after(HAUNT_CLUES - 1, monsters + 1) > monsters)
}
