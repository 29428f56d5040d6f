//! Notes, written out as a pack to go on editing.

use garou_play::language::dice::one_sum;
use garou_play::words::count_in_words;
use garou_rules::chance::ranges::Odds;
use garou_rules::model::{Kind, Named};
use garou_rules::pack::start::{Start, StartingCard};
use toml::{Table, Value};

fn card(start: &Start, index: usize, card: &StartingCard) -> Table {
    let mut table = Table::new();
    let name = |other: usize| &start.cards[other].name;
    let mut add = |key: &str, item: String| {
        if let Value::Array(items) = table.entry(key).or_insert(Value::Array(Vec::new())) {
            items.push(item.into());
        }
    };
    for (at, line) in card.lines.iter().enumerate() {
        // What is only unmarked comes out with its card, if somebody strikes its `hidden`.
        let is_secret =
            line.secret && !(card.hidden && start.unmarked.lines.contains(&(index, at)));
        match line.happens {
            None => add(if is_secret { "secrets" } else { "facts" }, line.text.clone()),
            Some((time, at)) => {
                let at = at.map(|at| format!(" at {}", name(at))).unwrap_or_default();
                add(
                    if is_secret { "secretly-happens" } else { "happens" },
                    format!("{time}{at}: {}", line.text),
                );
            }
        }
    }
    card.links.iter().for_each(|link| {
        add(
            if link.secret { "secret-links" } else { "links" },
            format!("{} {}", link.how, name(link.to)).trim().into(),
        )
    });
    for (count, is_secret) in &card.counters {
        add(
            if *is_secret { "secret-counters" } else { "counters" },
            count_in_words(count, Default::default()),
        );
    }
    card.traits.iter().for_each(|one| add("traits", one.clone()));
    card.one_of.iter().for_each(|person| add("one-of", name(*person).clone()));
    start
        .roads
        .iter()
        .filter(|(from, ..)| *from == index)
        .for_each(|(_, to, minutes)| add("roads", format!("{minutes} minutes to {}", name(*to))));
    // A pack with a faulty list would be refused whole.
    let is_sound = Odds::of(card.lines.iter().map(|line| &*line.text), one_sum).is_ok();
    let list = if is_sound { card.list.as_ref() } else { None };
    let single = [
        ("name", Some(card.name.clone().into())),
        ("hidden", card.hidden.then_some(true.into())),
        ("at", card.at.map(|at| name(at).clone().into())),
        (
            "lies",
            card.lies.map(|(direction, of)| format!("{} of {}", direction.name(), name(of)).into()),
        ),
        ("list", list.map(|list| if list.is_deck { "deck" } else { "table" }.into())),
    ];
    table.extend(
        single
            .into_iter()
            .filter_map(|(key, value): (&str, Option<Value>)| Some((key.to_owned(), value?))),
    );
    table
}

pub fn as_a_pack(start: &Start, name: &str) -> String {
    let mut text = format!("format = 2\nextends = \"loop-garou\"\nname = {}\n", Value::from(name));
    for (index, one) in start.cards.iter().enumerate() {
        let heading = match one.kind {
            // A pack has no hidden PC.
            Kind::Pc if one.hidden => "npc",
            Kind::Wolf => "monster",
            Kind::Lore | Kind::Scene => "lore-card",
            other => other.name(),
        };
        let mut table = card(start, index, one);
        let name = table.remove("name").unwrap_or("".into());
        text += &format!(
            "\n[[{heading}]]\nname = {name}\n{}",
            toml::to_string_pretty(&table).unwrap_or_default()
        );
    }
    text
}
