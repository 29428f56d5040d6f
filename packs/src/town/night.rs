//! The town by night: everybody's evening, the attacks, and what each rescue sets off. Every death
//! has two problems that stop it, one on the spot and one beforehand.

use super::folk::TownDraft;
use super::parts::Parts;
use super::writing::{Sheet, fill};
use super::{Counts, Luck};
use garou_rules::model::Time;

pub struct Attack {
    pub monster: usize,
    pub time: Time,
    /// The problem that stops it on the spot.
    pub stand: String,
}

/// So many minutes after eight in the evening.
fn time(minutes: usize) -> Time {
    let minutes = (20 * 60 + minutes as u16) % (24 * 60);
    Time::at(minutes / 60, minutes % 60).unwrap_or_default()
}

impl TownDraft<'_> {
    /// Adds a problem, and returns its name.
    fn pose(
        &mut self,
        [name, text]: [String; 2],
        task: &str,
        at: usize,
        against: Option<usize>,
        thing: Option<usize>,
    ) -> String {
        let is_taken = self.problems.iter().any(|other| other.name() == name);
        let name = if is_taken { format!("{name} again") } else { name };
        let mut sheet = Sheet::named(&name);
        sheet.set("text", text);
        sheet.set("task", task);
        sheet.set("at", self.place(at));
        against
            .into_iter()
            .for_each(|monster| sheet.set("against", &self.monsters[monster].part.name));
        thing.into_iter().for_each(|thing| sheet.add("helped-by", self.things[thing].name()));
        self.problems.push(sheet);
        name
    }
}

pub fn plot(
    town: &mut TownDraft,
    parts: &Parts,
    luck: &mut Luck,
    counts: &Counts,
    players: usize,
) -> Result<Vec<Attack>, String> {
    // More PCs get attacks that are closer together, and so have to split up.
    let gap = 10 + 50 / players / 5 * 5;
    let spread = 5 + 4 / players;
    let scenes = luck.shuffled(1..town.places.len());
    let reasons = luck.several(&parts.reasons, counts.attacks, "reasons")?;
    let mut victims = luck.shuffled(town.suspects..town.people.len() - 1);
    let mut strikes = town
        .monsters
        .iter()
        .map(|monster| luck.shuffled(&monster.part.strikes))
        .collect::<Vec<_>>();
    let mut attacks = Vec::new();
    let mut minutes = Vec::new();
    for index in 0..counts.attacks {
        let monster = index % counts.monsters;
        let scene = scenes[index % scenes.len()];
        let beast = town.monsters[monster].part;
        let place = town.places[scene].part;
        let family = town.people[town.monsters[monster].person].family;
        // A monster spares its own family, and a victim has to leave home to be caught.
        let prey = victims
            .iter()
            .position(|one| town.people[*one].family != family && town.people[*one].home != scene);
        let victim = victims.remove(prey.unwrap_or(0));
        let minute = minutes.last().map_or(70, |last| last + gap) + 5 * luck.below(spread);
        let words = [
            ("monster", &*beast.name),
            ("place", &place.name),
            ("haunt", town.place(town.monsters[monster].haunt)),
        ];
        let person = &town.people[victim];
        let told = |text: &str| fill(&person.told(text), &words);
        let strike = strikes[monster]
            .pop()
            .ok_or(format!("{} needs more \"strikes\". Add some.", beast.name))?;
        let errand = told(luck.one(&place.errands, "errands")?);
        let strike = told(strike);
        let name = person.name.clone();
        let home = person.home;
        let stand = place.stand.each_ref().map(|text| told(text));
        let foil = beast.foil.each_ref().map(|text| told(text));
        let warning = [told("Talk {given} out of going"), told(reasons[index])];
        let called = told("the attack on {given}");

        let stand = town.pose(
            stand,
            ["shield", "fight"][luck.below(2)],
            scene,
            Some(monster),
            Some(monster),
        );
        let (forestall, stays_home) = match index < counts.monsters && luck.below(2) == 0 {
            true => (
                town.pose(
                    foil,
                    "trick",
                    town.monsters[monster].haunt,
                    None,
                    Some((monster + 1) % counts.monsters),
                ),
                String::new(),
            ),
            false => {
                let warning = town.pose(warning, "argue", home, None, None);
                (warning.clone(), format!(" unless={warning} won"))
            }
        };
        let sheet = &mut town.people[victim].sheet;
        sheet.add(
            "secretly-happens",
            format!("{} at {}: {errand} moves={name}{stays_home}", time(minute - 20), place.name),
        );
        sheet.add("secretly-happens", format!("{} at {}: {strike} by={} kills={name} unless={stand} won, {forestall} won called={called}", time(minute), place.name, beast.name));
        town.briefing.push(format!(
            "{} {} kills {name} at {}. Stopped by \"{stand}\" or \"{forestall}\".",
            time(minute),
            beast.name,
            place.name
        ));
        attacks.push((Attack { monster, time: time(minute), stand }, name, called));
        minutes.push(minute);
    }

    let mut minute = minutes.last().copied().unwrap_or_default();
    for (price, cause) in
        luck.several(&parts.price, counts.prices, "price")?.into_iter().zip(luck.shuffled(&attacks))
    {
        let (Attack { monster, .. }, saved, called) = cause;
        let beast = town.monsters[*monster].part;
        let family = town.people[town.monsters[*monster].person].family;
        let victim = victims
            .remove(victims.iter().position(|one| town.people[*one].family != family).unwrap_or(0));
        let person = &town.people[victim];
        let elsewhere = luck.below(town.places.len());
        minute = (minute + gap + 5 * luck.below(spread)).min(9 * 60 + 30);
        let words =
            [("monster", &*beast.name), ("saved", saved), ("place", town.place(person.home))];
        let told = |text: &str| fill(&person.told(text), &words);
        let happens = told(&price.happens);
        let name = person.name.clone();
        let home = person.home;
        let rescue = price.rescue.each_ref().map(|text| told(text));
        let forestall = price.forestall.each_ref().map(|text| told(text));
        let against = price.is_the_monster.then_some(*monster);
        let rescue = town.pose(
            rescue,
            if price.is_the_monster { "shield" } else { "rescue" },
            home,
            against,
            Some(*monster),
        );
        let forestall = town.pose(forestall, "argue", elsewhere, None, None);
        let by = against.map(|_| format!(" by={}", beast.name)).unwrap_or_default();
        let at = town.place(home);
        let event = format!(
            "{} at {at}: {happens}{by} kills={name} unless={rescue} won, {forestall} won, {called}",
            time(minute)
        );
        town.people[victim].sheet.add("secretly-happens", event);
        town.briefing.push(format!("{} If {saved} was saved, {name} dies at {at}. Stopped by \"{rescue}\" or \"{forestall}\".", time(minute)));
    }
    Ok(attacks.into_iter().map(|(attack, ..)| attack).collect())
}
