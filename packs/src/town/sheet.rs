//! The sections of a town's pack, while they are being filled in.

use toml::{Table, Value};

/// Puts a value in for each `{key}`.
pub fn fill(text: &str, values: &[(&str, &str)]) -> String {
    values
        .iter()
        .fold(text.to_owned(), |text, (key, value)| text.replace(&format!("{{{key}}}"), value))
}

/// One card, problem, sign or clue of the pack.
#[derive(Default)]
pub struct Sheet(pub Table);

impl Sheet {
    pub fn named(name: &str) -> Self {
        Self(Table::from_iter([("name".into(), name.into())]))
    }

    pub fn name(&self) -> &str {
        self.0.get("name").and_then(Value::as_str).unwrap_or_default()
    }

    pub fn set(&mut self, key: &str, value: impl serde::Serialize) {
        if let Ok(value) = Value::try_from(value) {
            self.0.insert(key.into(), value);
        }
    }

    /// Sets a key of one of its sections.
    pub fn set_in(&mut self, section: &str, key: &str, value: impl Into<Value>) {
        if let Value::Table(section) = self.0.entry(section).or_insert(Table::new().into()) {
            section.insert(key.into(), value.into());
        }
    }

    pub fn add(&mut self, key: &str, item: impl AsRef<str>) {
        if let Value::Array(items) = self.0.entry(key).or_insert(Value::Array(Vec::new())) {
            items.push(item.as_ref().into());
        }
    }
}
