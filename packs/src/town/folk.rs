//! The town by day: its map, its families and trades, and who the monsters are.

use super::parts::{self, Parts};
use super::sheet::{Sheet, fill};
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
#[derive(Default)]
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
        let he = if self.is_a_woman { "she" } else { "he" };
        let him = if self.is_a_woman { "her" } else { "him" };
        let his = if self.is_a_woman { "her" } else { "his" };
        fill(
            text,
            &[("name", &self.name), ("given", &self.given), ("he", he), ("him", him), ("his", his)],
        )
    }
}

/// A square of the map.
#[derive(Clone, Copy, Default, PartialEq)]
struct Square {
    east: i32,
    south: i32,
}

/// A square beside a place that has been laid.
struct Site {
    square: Square,
    beside: usize,
    side: &'static str,
}

impl Square {
    fn steps_to(self, other: Self) -> i32 {
        (self.east - other.east).abs() + (self.south - other.south).abs()
    }

    /// Five across is what a narrow screen shows, and a compact town keeps walks short.
    fn is_outlying(self) -> bool {
        self.east.abs() > 2 || self.south.abs() > 2 || self.steps_to(Self::default()) > 3
    }

    fn neighbours(self) -> [(&'static str, Self); 4] {
        let Self { east, south } = self;
        [
            ("north", Self { east, south: south - 1 }),
            ("east", Self { east: east + 1, south }),
            ("south", Self { east, south: south + 1 }),
            ("west", Self { east: east - 1, south }),
        ]
    }
}

/// Any free square beside those that are taken. The first place has none.
fn free_site(taken: &[Square], luck: &mut Luck) -> Option<Site> {
    let sites = taken.iter().enumerate().flat_map(|(beside, square)| {
        square.neighbours().map(|(side, square)| Site { square, beside, side })
    });
    let free = luck.shuffled(sites.filter(|site| !taken.contains(&site.square)));
    free.into_iter().min_by_key(|site| site.square.is_outlying())
}

/// Each place is laid beside an earlier one, and has a road to every neighbour that it touches.
fn map<'a>(parts: &'a Parts, luck: &mut Luck, count: usize) -> Result<Vec<Place<'a>>, String> {
    let mut squares = Vec::<Square>::new();
    let mut places = Vec::<Place>::new();
    for part in luck.several(&parts.place, count, "place")? {
        let mut sheet = Sheet::named(&part.name);
        sheet.add("facts", luck.one(&part.facts, "facts")?);

        let mut square = Square::default();
        if let Some(site) = free_site(&squares, luck) {
            sheet.set("lies", format!("{} of {}", site.side, places[site.beside].part.name));
            square = site.square;
        }
        for (other, other_square) in places.iter().zip(&squares) {
            if square.steps_to(*other_square) == 1 {
                let minutes = [5, 10, 10, 15][luck.below(4)];
                sheet.add("roads", format!("{minutes} minutes to {}", other.part.name));
            }
        }
        squares.push(square);
        places.push(Place { part, sheet });
    }
    Ok(places)
}

/// Everybody but the helper, who is last, lives away from the start, so that no attack has a reason to come there.
fn homes(luck: &mut Luck, people: usize, places: usize) -> Vec<usize> {
    let mut homes = Vec::new();
    while homes.len() < people - 1 {
        homes.extend(luck.shuffled(1..places));
    }
    homes.truncate(people - 1);
    homes.push(0);
    homes
}

impl<'a> TownDraft<'a> {
    pub fn new(parts: &'a Parts, luck: &mut Luck, counts: &Counts) -> Result<Self, String> {
        let mut town = Self {
            places: map(parts, luck, counts.places)?,
            suspects: counts.suspects,
            ..Self::default()
        };
        town.add_people(parts, luck, counts.suspects + counts.attacks + counts.prices + 1)?;
        town.tie_families_together(parts, luck)?;
        if let Some(helper) = town.people.last_mut() {
            helper.sheet.set("willing", true);
            helper.sheet.add("facts", helper.told(luck.one(&parts.helpers, "helpers")?));
        }
        town.add_monsters(parts, luck, counts.monsters)?;
        town.add_things(parts, luck, counts.monsters)?;
        Ok(town)
    }

    pub fn place(&self, index: usize) -> &'a str {
        &self.places[index].part.name
    }

    pub fn monster(&self, index: usize) -> &'a str {
        &self.monsters[index].part.name
    }

    fn add_people(&mut self, parts: &Parts, luck: &mut Luck, count: usize) -> Result<(), String> {
        let surnames = luck.several(&parts.surnames, count, "surnames")?;
        let manners = luck.several(&parts.manners, count, "manners")?;
        let mut men = luck.several(&parts.men, count / 2 + 1, "men")?;
        let mut women = luck.several(&parts.women, count / 2 + 1, "women")?;
        let mut trades =
            Vec::from_iter(self.places.iter().map(|place| luck.shuffled(&place.part.trades)));
        let homes = homes(luck, count, self.places.len());
        let are_women = luck.shuffled((0..count).map(|index| index % 2 == 1));

        for (index, (home, is_a_woman)) in homes.into_iter().zip(are_women).enumerate() {
            let is_a_suspect = index < self.suspects;
            // The suspects fall into families of two or three, and so do some of the others.
            let has_kin = is_a_suspect || luck.tosses_heads();
            let family = if has_kin { index % (self.suspects / 2) } else { index };
            let given_names = if is_a_woman { &mut women } else { &mut men };
            let given = given_names.pop().cloned().unwrap_or_default();
            let name = format!("{given} {}", surnames[family]);
            let mut person =
                Person { sheet: Sheet::named(&name), name, given, is_a_woman, family, home };

            let place = self.place(home);
            let trade =
                trades[home].pop().ok_or(format!("{place} needs more \"trades\". Add some."))?;
            person.sheet.add("facts", person.told(&format!("{trade}; {}", manners[index])));
            person.sheet.set(if is_a_suspect { "home" } else { "at" }, place);
            if let Some(elder) = self.people.iter().rfind(|other| other.family == family) {
                let kin = luck.one(&parts.kin, "kin")?;
                person.sheet.add("links", format!("{kin} {}", elder.name));
            }
            self.people.push(person);
        }
        Ok(())
    }

    /// Links each suspect to somebody of another family.
    fn tie_families_together(&mut self, parts: &Parts, luck: &mut Luck) -> Result<(), String> {
        let people = &mut self.people;
        for (suspect, tie) in
            luck.several(&parts.ties, self.suspects, "ties")?.into_iter().enumerate()
        {
            let is_a_stranger = |other: &usize| people[*other].family != people[suspect].family;
            let strangers = luck.shuffled((suspect + 1..people.len()).filter(is_a_stranger));
            if let Some(stranger) = strangers.first() {
                let link = format!("{tie} {}", people[*stranger].name);
                people[suspect].sheet.add("links", link);
            }
        }
        Ok(())
    }

    fn add_monsters(
        &mut self,
        parts: &'a Parts,
        luck: &mut Luck,
        count: usize,
    ) -> Result<(), String> {
        let guilty = luck.shuffled(0..self.suspects);
        let haunts = luck.shuffled(1..self.places.len());
        let monsters = luck.several(&parts.monster, count, "monster")?;
        let confessions = luck.several(&parts.confessions, count, "confessions")?;
        for (index, part) in monsters.into_iter().enumerate() {
            let person = guilty[index];
            let haunt = haunts[index];
            let mut sheet = Sheet::named(&part.name);
            sheet.add("facts", fill(&part.rumour, &[("haunt", self.place(haunt))]));
            sheet.add("secrets", &part.habit);
            for suspect in &self.people[..self.suspects] {
                sheet.add("one-of", &suspect.name);
            }

            let culprit = &mut self.people[person];
            sheet.set("is", &culprit.name);
            culprit.sheet.add("if-drawn", culprit.told(confessions[index]));
            self.monsters.push(Monster { part, person, haunt, sheet });
        }
        Ok(())
    }

    fn add_things(&mut self, parts: &Parts, luck: &mut Luck, count: usize) -> Result<(), String> {
        for part in luck.several(&parts.thing, count, "thing")? {
            let mut sheet = Sheet::named(&part.name);
            sheet.set("at", self.place(luck.below(self.places.len())));
            sheet.add("facts", &part.fact);
            self.things.push(sheet);
        }
        Ok(())
    }
}
