//! Reading a GM's own notes, in Markdown, CSV or Foundry's JSON, as cards. It opens no file.
//!
//! Each format is read into `town`, which keeps every secret mark, and which then ties the cards together.

mod blocks;
mod markdown;
mod marks;
mod tables;
mod toml_pack;
mod town;
mod vault;

pub use crate::language::Notes;
use crate::words::listed;
use garou_text::NotesFile;
pub use toml_pack::as_a_pack;
use town::Town;

/// The error has every flaw, one to a line.
pub fn read(files: &[NotesFile]) -> Result<Notes, String> {
    let (mut town, mut left_out) = (Town::default(), Vec::new());
    let index = files.iter().find(|file| vault::is_its_index(file));
    let vault = index.map(|index| index.path.trim_end_matches("Index.md"));
    town.has_marks = vault.is_some();
    for file in files {
        town.file = file.path.clone();
        let ending = file.path.rsplit('.').next().unwrap_or_default().to_lowercase();
        let in_vault = vault.and_then(|root| file.path.strip_prefix(root));
        let is_a_record =
            in_vault.is_some_and(|inner| vault::RECORDS.contains(&inner.trim_end_matches(".md")));
        if is_a_record
            || !(garou_text::is_notes(file.path.as_ref()) || (files.len() == 1 && ending == "txt"))
        {
            left_out.push(&*file.path);
            continue;
        }
        match (garou_text::decode(&file.bytes), &*ending) {
            (Err(cause), _) => town.flaws.push(format!("{}, {cause}", file.path)),
            (Ok(text), "csv" | "tsv") => tables::read_csv(&mut town, &text),
            (Ok(text), "json") => {
                left_out.extend((!tables::read_foundry(&mut town, &text)).then_some(&*file.path))
            }
            (Ok(text), _)
                if in_vault.is_some_and(|inner| inner.starts_with("Cards/"))
                    && vault::read_card(&mut town, &text) => {}
            (Ok(text), _) => markdown::read(&mut town, &text),
        }
    }
    if !left_out.is_empty() {
        let more = left_out.len().checked_sub(6).map(|more| format!("{} more", more + 1));
        let names = left_out.iter().take(5).map(|path| path.to_string()).chain(more);
        town.remarks.push(format!(
            "Left out, since they are not notes on cards: {}.",
            listed(names, "and")
        ));
    }
    town.finish()
}

impl Notes {
    /// Notes with no secret marked in them may be secret throughout.
    pub fn hidden_unless_marked(mut self) -> Self {
        if !self.are_for_solo_play {
            self.start.cards.iter_mut().for_each(|card| card.hidden = true);
            self.remarks.push("Nothing in these notes is marked secret, so all of it goes behind the screen. Reveal what the players may know, or mark the secrets with SECRET: and import them again.".into());
        }
        self
    }

    /// How much is public, and how much secret.
    pub fn summary(&self) -> String {
        let (mut cards, mut lines) = ([0; 2], [0; 2]);
        for card in &self.start.cards {
            cards[usize::from(card.hidden)] += 1;
            card.lines.iter().for_each(|line| lines[usize::from(line.secret || card.hidden)] += 1);
        }
        let count = |count: usize, what: &str| {
            format!("{count} {what}{}", if count == 1 { "" } else { "s" })
        };
        format!(
            "Public: {} and {}. Secret: {} and {}.",
            count(cards[0], "card"),
            count(lines[0], "line"),
            count(cards[1], "card"),
            count(lines[1], "line")
        )
    }
}
