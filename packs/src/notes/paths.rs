//! What the names of files and folders say.

use super::kinds::{Sort, sort_called};
use super::labels::{is_among, words_of};
use super::marks::{says_secret, title_says_secret};

/// Notion ends every name in 32 hexadecimal digits.
fn without_its_id(name: &str) -> &str {
    let name = name.strip_suffix("_all").unwrap_or(name);
    match name.rsplit_once(' ') {
        Some((own, id)) if id.len() == 32 && id.chars().all(|next| next.is_ascii_hexdigit()) => own,
        _ => name,
    }
}

/// The note that a link's address stands for: `People/Odette.md#Looks` is Odette.
pub fn note_called(address: &str) -> String {
    let path = address.split('#').next().unwrap_or_default();
    let name = path.rsplit('/').next().unwrap_or_default().replace("%20", " ");
    without_its_id(name.strip_suffix(".md").unwrap_or(&name)).trim().to_owned()
}

pub struct NotePath<'a> {
    /// The innermost first.
    pub folders: Vec<&'a str>,
    pub stem: &'a str,
    /// In lower case.
    pub ending: String,
}

impl<'a> NotePath<'a> {
    pub fn of(path: &'a str) -> Self {
        let mut parts = path.rsplit('/');
        let name = parts.next().unwrap_or_default();
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
        Self {
            folders: parts.map(without_its_id).collect(),
            stem: without_its_id(stem),
            ending: ending.to_lowercase(),
        }
    }

    pub fn sort(&self) -> Option<Sort> {
        self.folders.iter().find_map(|folder| sort_called(folder))
    }

    pub fn secret_folder(&self) -> Option<&'a str> {
        let (named, inner) = self.folders.split_last()?;
        let inner = inner.iter().copied().find(|folder| says_secret(folder));
        inner.or(title_says_secret(named).then_some(*named))
    }

    pub fn is_secret(&self) -> bool {
        title_says_secret(self.stem) || self.secret_folder().is_some()
    }

    /// A template, or a drawing that is saved as Markdown.
    pub fn is_a_tool(&self) -> bool {
        let is_one = |name: &&str| {
            let words = words_of(name);
            let mut ends = words.first().into_iter().chain(words.last());
            ends.any(|word| is_among(word, "template templates templater excalidraw"))
        };
        // The outermost folder is the one that was asked for.
        let inner = &self.folders[..self.folders.len().saturating_sub(1)];
        inner.iter().any(is_one) || (!self.folders.is_empty() && is_one(&self.stem))
    }

    /// A note about its folder, and no card of its own.
    pub fn is_an_index(&self) -> bool {
        let words = words_of(self.stem);
        let is_one = |word: &String| {
            is_among(word, "readme index moc overview contents toc dashboard database untitled")
        };
        words.iter().any(is_one) || words == ["about"]
    }
}
