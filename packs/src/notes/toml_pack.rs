//! Notes, written out as a pack to go on editing.

use garou_play::language::dice::one_sum;
use garou_rules::chance::ranges::Odds;
use garou_rules::model::{Kind, Named};
use garou_rules::pack::start::{Start, StartingCard};
use garou_wording::words::count_in_words;
use toml::{Table, Value};

/// Adds an item to the list under a key.
fn add(table: &mut Table, key: &str, item: impl Into<Value>) {
    if let Value::Array(items) = table.entry(key).or_insert(Value::Array(Vec::new())) {
        items.push(item.into());
    }
}

fn add_lines(table: &mut Table, start: &Start, index: usize) {
    let card = &start.cards[index];
    for (number, line) in card.lines.iter().enumerate() {
        // What is only unmarked comes out with its card, if somebody strikes its `hidden`.
        let is_hidden_by_its_card = card.hidden && start.unmarked.lines.contains(&(index, number));
        let is_secret = line.secret && !is_hidden_by_its_card;
        match line.happens {
            None => add(table, if is_secret { "secrets" } else { "facts" }, &*line.text),
            Some((time, place)) => {
                let key = if is_secret { "secretly-happens" } else { "happens" };
                let at = place.map(|place| format!(" at {}", start.cards[place].name));
                add(table, key, format!("{time}{}: {}", at.unwrap_or_default(), line.text));
            }
        }
    }
}

/// Every key of a card but its name.
fn keys(start: &Start, index: usize, card: &StartingCard) -> Table {
    let name = |other: usize| start.cards[other].name.as_str();
    let mut table = Table::new();
    add_lines(&mut table, start, index);
    for link in &card.links {
        let key = if link.secret { "secret-links" } else { "links" };
        add(&mut table, key, format!("{} {}", link.how, name(link.to)).trim());
    }
    for (count, is_secret) in &card.counters {
        let key = if *is_secret { "secret-counters" } else { "counters" };
        add(&mut table, key, count_in_words(count, Default::default()));
    }
    for own_trait in &card.traits {
        add(&mut table, "traits", own_trait.as_str());
    }
    for person in &card.one_of {
        add(&mut table, "one-of", name(*person));
    }
    for (_, to, minutes) in start.roads.iter().filter(|(from, ..)| *from == index) {
        add(&mut table, "roads", format!("{minutes} minutes to {}", name(*to)));
    }

    if card.hidden {
        table.insert("hidden".into(), true.into());
    }
    if let Some(place) = card.at {
        table.insert("at".into(), name(place).into());
    }
    if let Some((direction, of)) = card.lies {
        table.insert("lies".into(), format!("{} of {}", direction.name(), name(of)).into());
    }
    // A pack with a faulty list would be refused whole.
    if let Some(list) = &card.list
        && Odds::of(card.lines.iter().map(|line| &*line.text), one_sum).is_ok()
    {
        table.insert("list".into(), if list.is_deck { "deck" } else { "table" }.into());
    }
    table
}

pub fn as_a_pack(start: &Start, name: &str) -> String {
    let mut text = format!("format = 2\nextends = \"loop-garou\"\nname = {}\n", Value::from(name));
    for (index, card) in start.cards.iter().enumerate() {
        let heading = match card.kind {
            // A pack has no hidden PC.
            Kind::Pc if card.hidden => "npc",
            Kind::Wolf => "monster",
            Kind::Lore | Kind::Scene => "lore-card",
            other => other.name(),
        };
        let name = Value::from(card.name.as_str());
        let keys = toml::to_string_pretty(&keys(start, index, card)).unwrap_or_default();
        text += &format!("\n[[{heading}]]\nname = {name}\n{keys}");
    }
    text
}
