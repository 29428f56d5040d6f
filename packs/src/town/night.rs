//! The town by night: everybody's evening, the attacks, and what each rescue sets off. Every death
//! has two problems that stop it, one on the spot and one beforehand.

use super::folk::TownDraft;
use super::parts::{Parts, Price};
use super::sheet::{Sheet, fill};
use super::{Counts, Luck};
use garou_rules::model::Time;

/// In minutes after eight in the evening.
const FIRST_ATTACK: usize = 70;
const LAST_PRICE: usize = 9 * 60 + 30;
/// How long before an attack its victim gets to the scene.
const MINUTES_EARLY: usize = 20;

pub struct Attack {
    monster: usize,
    pub time: Time,
    /// The problem that stops it on the spot.
    pub stand: String,
    victim: String,
    /// The event's name.
    called: String,
}

/// Where a problem is faced, and with what.
struct Staging {
    task: &'static str,
    at: usize,
    /// A monster.
    against: Option<usize>,
    /// A thing.
    helped_by: Option<usize>,
}

impl Staging {
    fn argument_at(at: usize) -> Self {
        Self { task: "argue", at, against: None, helped_by: None }
    }
}

struct Plotter<'t, 'a> {
    town: &'t mut TownDraft<'a>,
    luck: &'t mut Luck,
    /// Those whom nothing threatens yet.
    unharmed: Vec<usize>,
    /// For each monster, the ways of killing that it has not used.
    strikes: Vec<Vec<&'a String>>,
}

/// So many minutes after eight in the evening.
fn time(minutes: usize) -> Time {
    let minutes = (20 * 60 + minutes as u16) % (24 * 60);
    Time::at(minutes / 60, minutes % 60).unwrap_or_default()
}

/// An event as a pack has it. A cause with no value is left out.
fn event(time: Time, place: &str, words: &str, causes: &[(&str, &str)]) -> String {
    let mut event = format!("{time} at {place}: {words}");
    for (key, value) in causes.iter().filter(|(_, value)| !value.is_empty()) {
        event.extend([" ", key, "=", value]);
    }
    event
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
    let unharmed = luck.shuffled(town.suspects..town.people.len() - 1);
    let strikes =
        town.monsters.iter().map(|monster| luck.shuffled(&monster.part.strikes)).collect();
    let mut plotter = Plotter { town, luck, unharmed, strikes };

    let mut attacks = Vec::new();
    let mut minute = FIRST_ATTACK;
    for (index, reason) in reasons.into_iter().enumerate() {
        if index > 0 {
            minute += gap;
        }
        minute += 5 * plotter.luck.below(spread);
        attacks.push(plotter.attack(index, scenes[index % scenes.len()], minute, reason)?);
    }

    let prices = plotter.luck.several(&parts.price, counts.prices, "price")?;
    for (price, attack) in prices.into_iter().zip(plotter.luck.shuffled(&attacks)) {
        let elsewhere = plotter.luck.below(counts.places);
        minute = (minute + gap + 5 * plotter.luck.below(spread)).min(LAST_PRICE);
        plotter.price(price, attack, time(minute), elsewhere);
    }
    Ok(attacks)
}

impl Plotter<'_, '_> {
    /// Adds a problem, and returns its name.
    fn pose(&mut self, [name, text]: [String; 2], staging: Staging) -> String {
        let town = &mut *self.town;
        let is_taken = town.problems.iter().any(|other| other.name() == name);
        let name = if is_taken { format!("{name} again") } else { name };
        let mut sheet = Sheet::named(&name);
        sheet.set("text", text);
        sheet.set("task", staging.task);
        sheet.set("at", town.place(staging.at));
        if let Some(monster) = staging.against {
            sheet.set("against", town.monster(monster));
        }
        if let Some(thing) = staging.helped_by {
            sheet.add("helped-by", town.things[thing].name());
        }
        town.problems.push(sheet);
        name
    }

    /// A monster spares its own family, and a victim has to leave home to be caught at a scene.
    fn take_a_victim(&mut self, monster: usize, scene: Option<usize>) -> usize {
        let people = &self.town.people;
        let family = people[self.town.monsters[monster].person].family;
        let is_prey = |person: &usize| {
            people[*person].family != family && Some(people[*person].home) != scene
        };
        self.unharmed.remove(self.unharmed.iter().position(is_prey).unwrap_or(0))
    }

    /// Somebody goes out for a `reason`, and is killed at the `scene`. The monsters take turns.
    fn attack(
        &mut self,
        index: usize,
        scene: usize,
        minute: usize,
        reason: &str,
    ) -> Result<Attack, String> {
        let monsters = self.town.monsters.len();
        let monster = index % monsters;
        let victim = self.take_a_victim(monster, Some(scene));
        let beast = self.town.monsters[monster].part;
        let haunt = self.town.monsters[monster].haunt;
        let place = self.town.places[scene].part;
        let person = &self.town.people[victim];
        let name = person.name.clone();
        let home = person.home;

        let words =
            [("monster", &*beast.name), ("place", &place.name), ("haunt", self.town.place(haunt))];
        let told = |text: &str| fill(&person.told(text), &words);
        let Some(strike) = self.strikes[monster].pop().map(|strike| told(strike)) else {
            return Err(format!("{} needs more \"strikes\". Add some.", beast.name));
        };
        let errand = told(self.luck.one(&place.errands, "errands")?);
        let stand = place.stand.each_ref().map(|text| told(text));
        let foil = beast.foil.each_ref().map(|text| told(text));
        let warning = ["Talk {given} out of going", reason].map(told);
        let called = told("the attack on {given}");

        let task = if self.luck.tosses_heads() { "shield" } else { "fight" };
        let against = Some(monster);
        let stand = self.pose(stand, Staging { task, at: scene, against, helped_by: against });
        let is_foiled = index < monsters && self.luck.tosses_heads();
        let forestall = if is_foiled {
            let helped_by = Some((monster + 1) % monsters);
            self.pose(foil, Staging { task: "trick", at: haunt, against: None, helped_by })
        } else {
            self.pose(warning, Staging::argument_at(home))
        };

        let sheet = &mut self.town.people[victim].sheet;
        let stays_home = if is_foiled { String::new() } else { format!("{forestall} won") };
        let causes = [("moves", &*name), ("unless", &stays_home)];
        let arrival = time(minute - MINUTES_EARLY);
        sheet.add("secretly-happens", event(arrival, &place.name, &errand, &causes));

        let time = time(minute);
        let unless = format!("{stand} won, {forestall} won");
        let causes =
            [("by", &*beast.name), ("kills", &name), ("unless", &unless), ("called", &called)];
        sheet.add("secretly-happens", event(time, &place.name, &strike, &causes));
        self.town.briefing.push(format!(
            "{time} {} kills {name} at {}. Stopped by \"{stand}\" or \"{forestall}\".",
            beast.name, place.name
        ));
        Ok(Attack { monster, time, stand, victim: name, called })
    }

    /// Somebody else dies at home if this attack is stopped. It can be forestalled `elsewhere`.
    fn price(&mut self, price: &Price, attack: &Attack, time: Time, elsewhere: usize) {
        let Attack { monster, victim: saved, called, .. } = attack;
        let victim = self.take_a_victim(*monster, None);
        let beast = self.town.monster(*monster);
        let person = &self.town.people[victim];
        let name = person.name.clone();
        let home = person.home;
        let place = self.town.place(home);

        let words = [("monster", beast), ("saved", saved), ("place", place)];
        let told = |text: &str| fill(&person.told(text), &words);
        let happens = told(&price.happens);
        let rescue = price.rescue.each_ref().map(|text| told(text));
        let forestall = price.forestall.each_ref().map(|text| told(text));

        let staging = Staging {
            task: if price.is_the_monster { "shield" } else { "rescue" },
            at: home,
            against: price.is_the_monster.then_some(*monster),
            helped_by: Some(*monster),
        };
        let rescue = self.pose(rescue, staging);
        let forestall = self.pose(forestall, Staging::argument_at(elsewhere));

        let by = if price.is_the_monster { beast } else { "" };
        let unless = format!("{rescue} won, {forestall} won, {called}");
        let event =
            event(time, place, &happens, &[("by", by), ("kills", &name), ("unless", &unless)]);
        self.town.people[victim].sheet.add("secretly-happens", event);
        self.town.briefing.push(format!(
            "{time} If {saved} was saved, {name} dies at {place}. Stopped by \"{rescue}\" or \"{forestall}\"."
        ));
    }
}
