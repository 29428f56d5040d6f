//! The random tables that Foundry exports as JSON.

use super::lists;
use super::marks::name_says_secret;
use super::paths::NotePath;
use super::report::Trouble;
use super::text::Text;
use super::town::Gathered;
use garou_rules::pack::start::Audience;
use serde_json::Value;

/// Version 13 has a `name` and a `description` where earlier ones have a `text`.
fn words_of(result: &Value) -> Text {
    let parts = ["name", "text", "description"].map(|key| result[key].as_str().unwrap_or_default());
    let mut parts =
        Vec::from_iter(parts.map(Text::of_plain).into_iter().filter(|part| !part.is_empty()));
    parts.dedup_by(|part, other| part.whole() == other.whole());
    let mut words = Vec::from_iter(parts.iter().map(Text::whole)).join(": ");

    let references = ["documentUuid", "documentCollection", "collection"];
    let mut references = references.iter().filter_map(|key| result[key].as_str());
    if references.any(|reference| reference.contains("RollTable"))
        && let Some(table) = parts.first()
    {
        words = format!("{{{}}}", table.whole());
    }
    let text = Text::of(&words);
    if parts.iter().any(Text::is_marked) { text.hidden() } else { text }
}

fn numbers_of(result: &Value) -> Option<String> {
    let low = result["range"][0].as_i64()?;
    let high = result["range"][1].as_i64()?;
    Some(match (low, high) {
        _ if low == high => low.to_string(),
        (0.., _) => format!("{low}-{high}"),
        _ => format!("{low} to {high}"),
    })
}

/// Returns whether it was a table.
fn read_table(town: &mut Gathered, table: &Value) -> bool {
    let Some(name) = table["name"].as_str() else {
        return false;
    };
    let Some(results) = table["results"].as_array() else {
        return false;
    };
    let name = Text::of_plain(name);
    let is_secret =
        name.is_marked() || name_says_secret(name.title()) || NotePath::of(&town.file).is_secret();
    let audience = if is_secret { Audience::Secret } else { Audience::Unmarked };
    let has_ranges = results.iter().all(|result| numbers_of(result).is_some());
    let formula = table["formula"].as_str().map(str::trim).filter(|formula| !formula.is_empty());
    // With no formula, Foundry rolls one die as large as the highest range.
    let highest = results.iter().filter_map(|result| result["range"][1].as_i64()).max();
    let dice = formula.map(str::to_owned).or(highest.map(|highest| format!("d{highest}")));
    let dice =
        if has_ranges { dice.as_deref().map(garou_play::language::parse::clean) } else { None };
    let Some(list) = lists::begin(town, name.title(), dice, audience) else { return true };
    if let Some(list) = &mut town.cards[list].card.list {
        list.is_deck = table["replacement"] == false;
    }

    let mut results = Vec::from_iter(results);
    results.sort_by_key(|result| (result["range"][0].as_i64(), result["range"][1].as_i64()));
    let mut last = None;
    for result in results {
        let mut words = words_of(result);
        let numbers = if has_ranges { numbers_of(result) } else { None };
        if let (None, Some(weight)) = (&numbers, result["weight"].as_f64()) {
            words.push(&format!(" ^{weight}"), words.is_marked());
        }
        // Results with the same range are drawn together.
        match &numbers {
            Some(_) if numbers == last => lists::extend_item(town, list, &words),
            _ => lists::add_item(
                town,
                list,
                numbers.as_deref().unwrap_or_default(),
                &words,
                audience,
            ),
        }
        last = numbers;
    }
    true
}

pub fn read(town: &mut Gathered, source: &str) {
    town.line = 1;
    let tables = match serde_json::from_str(source) {
        Ok(Value::Array(tables)) => tables,
        Ok(table) => vec![table],
        Err(cause) => {
            town.line = cause.line();
            return town.trouble(Trouble::NotJson);
        }
    };
    let mut has_a_table = false;
    for table in &tables {
        has_a_table |= read_table(town, table);
    }
    if !has_a_table {
        town.report.add(Trouble::NotNotes, town.file.clone());
    }
}
