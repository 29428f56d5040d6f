//! Reading a GM's own notes, in Markdown, CSV or Foundry's JSON, as cards. It opens no file.
//!
//! Each format is read into `town`, with whom every line is for: public or secret where a mark says so,
//! and otherwise unmarked, which is hidden too. Notes are not a pack, so what cannot be read is kept
//! secret or left out, goes into the `report`, and never stops the rest.

mod blocks;
mod finishing;
mod foundry;
mod grid;
mod kinds;
mod labels;
mod lists;
mod markdown;
mod marks;
mod markup;
mod note;
mod paths;
mod report;
mod spreadsheet;
mod tables;
mod text;
mod toml_pack;
mod town;
mod vault;

pub use garou_play::language::Notes;
use garou_play::language::parse;
use garou_rules::pack::start::Audience;
use garou_text::{Decoded, NotesFile};
use garou_wording::words::excerpt;
use paths::NotePath;
use report::Trouble;
pub use toml_pack::as_a_pack;
use town::Gathered;

/// A guessed encoding may be wrong, which only a word with an accent in it shows.
fn report_encoding(town: &mut Gathered, Decoded { text, legacy_encoding }: &Decoded) {
    let Some(encoding) = legacy_encoding else { return };
    let mut words = text.split([',', ';', '\t', '\n', '|', ':', '#', '"', '*']);
    if let Some(affected) = words.find(|words| !words.is_ascii()) {
        let affected = excerpt(parse::clean(affected).trim());
        let case = format!("{}, read as {encoding} (\"{affected}\")", town.file);
        town.report.add(Trouble::Encoding, case);
    }
}

/// `in_vault` is its path within a vault that Garou exported.
fn read_file(town: &mut Gathered, file: &NotesFile, in_vault: Option<&str>, is_the_only_one: bool) {
    let path = NotePath::of(&file.path);
    town.file = parse::clean(&file.path);
    let is_notes =
        garou_text::is_notes(file.path.as_ref()) || (is_the_only_one && path.ending == "txt");
    if !is_notes || in_vault.is_some_and(vault::tells_of_play) {
        return town.report.add(Trouble::NotNotes, town.file.clone());
    }
    if path.is_a_tool() && in_vault.is_none() {
        return town.report.add(Trouble::Template, town.file.clone());
    }
    let decoded = garou_text::decode(&file.bytes);
    if decoded.text.contains('\0') {
        return town.report.add(Trouble::NotText, town.file.clone());
    }
    report_encoding(town, &decoded);

    let is_a_card = in_vault.is_some_and(|inner| inner.starts_with("Cards/"));
    match &*path.ending {
        "csv" | "tsv" => spreadsheet::read(town, &decoded.text),
        "json" => foundry::read(town, &decoded.text),
        _ if is_a_card && vault::read_card(town, &decoded.text) => {}
        _ => markdown::read(town, &decoded.text),
    }
}

/// The error says why nothing at all could be read.
pub fn read(files: &[NotesFile]) -> Result<Notes, String> {
    let mut town = Gathered::default();
    let index = files.iter().find(|file| vault::is_its_index(file));
    let vault = index.map(|index| index.path.trim_end_matches("Index.md"));
    let secret_folders = files.iter().filter_map(|file| NotePath::of(&file.path).secret_folder());
    for folder in std::collections::BTreeSet::from_iter(secret_folders) {
        town.report.add(Trouble::SecretFolder, parse::clean(folder));
    }

    // A card's own note has first claim on its name.
    let mut in_order = Vec::from_iter(files);
    in_order.sort_by_cached_key(|file| NotePath::of(&file.path).sort().is_none());
    for file in in_order {
        let in_vault = vault.and_then(|root| file.path.strip_prefix(root));
        read_file(&mut town, file, in_vault, files.len() == 1);
    }
    finishing::finish(town)
}

#[easy_ext::ext(NotesSummary)]
pub impl Notes {
    /// How much is for each audience.
    fn summary(&self) -> String {
        let counted = |count: usize, what: &str| {
            format!("{count} {what}{}", if count == 1 { "" } else { "s" })
        };
        let start = &self.start;
        let share = |audience: Audience| {
            let cards =
                (0..start.cards.len()).filter(|card| start.audience_of_card(*card) == audience);
            let lines = start.cards.iter().enumerate().flat_map(|(index, card)| {
                (0..card.lines.len())
                    .filter(move |line| start.audience_of_line(index, *line) == audience)
            });
            format!("{} and {}", counted(cards.count(), "card"), counted(lines.count(), "line"))
        };
        let unmarked = if start.unmarked.is_empty() {
            String::new()
        } else {
            format!(" Not marked public, and so hidden: {}.", share(Audience::Unmarked))
        };
        format!(
            "Public: {}.{unmarked} Secret: {}.",
            share(Audience::Public),
            share(Audience::Secret)
        )
    }
}
