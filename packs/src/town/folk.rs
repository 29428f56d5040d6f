//! The town by day: its map, its families and trades, and who the monsters are.

use super::parts::{self, Parts};
use super::writing::{Sheet, fill};
use super::{Counts, Luck};

pub struct Place<'a> {
    pub part: &'a parts::Place,
    pub sheet: Sheet,
}

pub struct Person {
    pub name: String,
    pub given: String,
    pub is_a_woman: bool,
    pub family: usize,
    pub home: usize,
    pub sheet: Sheet,
}

pub struct Monster<'a> {
    pub part: &'a parts::Monster,
    pub person: usize,
    pub haunt: usize,
    pub sheet: Sheet,
}

/// People are numbered suspects first, then those in danger, and last the helper. PCs start at place 0.
pub struct TownDraft<'a> {
    pub places: Vec<Place<'a>>,
    pub people: Vec<Person>,
    pub suspects: usize,
    pub monsters: Vec<Monster<'a>>,
    pub things: Vec<Sheet>,
    pub problems: Vec<Sheet>,
    pub signs: Vec<Sheet>,
    pub clues: Vec<Sheet>,
    pub briefing: Vec<String>,
}

impl Person {
    /// A part's text about this person.
    pub fn told(&self, text: &str) -> String {
        let (he, him, his) =
            if self.is_a_woman { ("she", "her", "her") } else { ("he", "him", "his") };
        fill(
            text,
            &[("name", &self.name), ("given", &self.given), ("he", he), ("him", him), ("his", his)],
        )
    }
}

/// Each place is laid beside an earlier one, and has a road to every neighbour that it touches.
fn map<'a>(parts: &'a Parts, luck: &mut Luck, count: usize) -> Result<Vec<Place<'a>>, String> {
    const SIDES: [(i32, i32, &str); 4] =
        [(0, -1, "north"), (1, 0, "east"), (0, 1, "south"), (-1, 0, "west")];
    let mut squares = Vec::<(i32, i32)>::new();
    let mut places = Vec::<Place>::new();
    for part in luck.several(&parts.place, count, "place")? {
        let mut sheet = Sheet::named(&part.name);
        sheet.add("facts", luck.one(&part.facts, "facts")?);
        let beside = squares.iter().enumerate().flat_map(|(index, (x, y))| {
            SIDES.map(|(east, south, side)| ((x + east, y + south), index, side))
        });
        // Five across is what a narrow screen shows, and a compact town keeps walks short.
        let mut free = luck.shuffled(beside.filter(|(square, ..)| !squares.contains(square)));
        free.sort_by_key(|((x, y), ..)| x.abs() > 2 || y.abs() > 2 || x.abs() + y.abs() > 3);
        let square = free.first().map_or((0, 0), |(square, index, side)| {
            sheet.set("lies", format!("{side} of {}", places[*index].part.name));
            *square
        });
        for (other, _) in squares
            .iter()
            .enumerate()
            .filter(|(_, (x, y))| (x - square.0).abs() + (y - square.1).abs() == 1)
        {
            sheet.add(
                "roads",
                format!(
                    "{} minutes to {}",
                    [5, 10, 10, 15][luck.below(4)],
                    places[other].part.name
                ),
            );
        }
        squares.push(square);
        places.push(Place { part, sheet });
    }
    Ok(places)
}

impl<'a> TownDraft<'a> {
    pub fn new(parts: &'a Parts, luck: &mut Luck, counts: &Counts) -> Result<Self, String> {
        let places = map(parts, luck, counts.places)?;
        let count = counts.suspects + counts.attacks + counts.prices + 1;
        let surnames = luck.several(&parts.surnames, count, "surnames")?;
        let manners = luck.several(&parts.manners, count, "manners")?;
        let mut given = [
            luck.several(&parts.men, count / 2 + 1, "men")?,
            luck.several(&parts.women, count / 2 + 1, "women")?,
        ];
        let mut trades =
            places.iter().map(|place| luck.shuffled(&place.part.trades)).collect::<Vec<_>>();
        // Everybody but the helper lives away from the start, so that no attack has a reason to come there.
        let mut homes = Vec::new();
        while homes.len() < count - 1 {
            homes.extend(luck.shuffled(1..places.len()));
        }
        homes.truncate(count - 1);
        let mut people = Vec::<Person>::new();
        let families = counts.suspects / 2;
        for (index, (home, sex)) in homes
            .into_iter()
            .chain([0])
            .zip(luck.shuffled((0..count).map(|one| one % 2)))
            .enumerate()
        {
            // The suspects fall into families of two or three, and so do some of the others.
            let family = if index < counts.suspects || luck.below(2) == 0 {
                index % families
            } else {
                index
            };
            let first = given[sex].pop().cloned().unwrap_or_default();
            let name = format!("{first} {}", surnames[family]);
            let mut person = Person {
                sheet: Sheet::named(&name),
                name,
                given: first,
                is_a_woman: sex == 1,
                family,
                home,
            };
            let trade = trades[home]
                .pop()
                .ok_or(format!("{} needs more \"trades\". Add some.", places[home].part.name))?;
            person.sheet.add("facts", person.told(&format!("{trade}; {}", manners[index])));
            person
                .sheet
                .set(if index < counts.suspects { "home" } else { "at" }, &places[home].part.name);
            if let Some(elder) = people.iter().rfind(|other| other.family == family) {
                person
                    .sheet
                    .add("links", format!("{} {}", luck.one(&parts.kin, "kin")?, elder.name));
            }
            people.push(person);
        }
        for (index, tie) in
            luck.several(&parts.ties, counts.suspects, "ties")?.into_iter().enumerate()
        {
            let strangers = luck.shuffled(
                (index + 1..count).filter(|other| people[*other].family != people[index].family),
            );
            if let Some(link) =
                strangers.first().map(|other| format!("{tie} {}", people[*other].name))
            {
                people[index].sheet.add("links", link);
            }
        }
        let helper = &mut people[count - 1];
        helper.sheet.set("willing", true);
        helper.sheet.add("facts", helper.told(luck.one(&parts.helpers, "helpers")?));

        let guilty = luck.shuffled(0..counts.suspects);
        let haunts = luck.shuffled(1..places.len());
        let mut monsters = Vec::new();
        for (index, part) in
            luck.several(&parts.monster, counts.monsters, "monster")?.into_iter().enumerate()
        {
            let mut sheet = Sheet::named(&part.name);
            let person = guilty[index];
            let haunt = haunts[index];
            sheet.add("facts", fill(&part.rumour, &[("haunt", &places[haunt].part.name)]));
            sheet.add("secrets", &part.habit);
            people[..counts.suspects].iter().for_each(|one| sheet.add("one-of", &one.name));
            sheet.set("is", &people[person].name);
            monsters.push(Monster { part, person, haunt, sheet });
        }
        for (monster, confession) in
            monsters.iter().zip(luck.several(&parts.confessions, counts.monsters, "confessions")?)
        {
            let told = people[monster.person].told(confession);
            people[monster.person].sheet.add("if-drawn", told);
        }
        let mut things = Vec::new();
        for part in luck.several(&parts.thing, counts.monsters, "thing")? {
            let mut sheet = Sheet::named(&part.name);
            sheet.set("at", &places[luck.below(places.len())].part.name);
            sheet.add("facts", &part.fact);
            things.push(sheet);
        }
        let (problems, signs, clues, briefing) = Default::default();
        Ok(Self {
            places,
            people,
            suspects: counts.suspects,
            monsters,
            things,
            problems,
            signs,
            clues,
            briefing,
        })
    }

    pub fn place(&self, index: usize) -> &'a str {
        &self.places[index].part.name
    }
}
