//! A pack's own words for the kinds of card.

use crate::words::lines::capitalised;
use easy_ext::ext;
use garou_rules::model::{Kind, Named};
use garou_rules::pack::{Pack, Words};

#[ext(PackWords)]
pub impl Pack {
    fn kind_word(&self, kind: Kind) -> &str {
        if let Some(word) = self.words.one.get(&kind) {
            return word;
        }
        match kind {
            Kind::Pc => "PC",
            Kind::Npc => "NPC",
            Kind::Wolf => &self.words.monster,
            other => other.name(),
        }
    }

    fn kind_verb(&self, kind: Kind) -> &str {
        if kind == Kind::Wolf { &self.words.wolf } else { kind.name() }
    }

    /// The heading that cards of a kind are listed under.
    fn kind_group(&self, kind: Kind) -> String {
        if let Some(plural) = self.words.several.get(&kind) {
            return capitalised(plural);
        }
        match kind {
            Kind::Npc => "People".into(),
            Kind::Family => "Families".into(),
            Kind::Wolf => capitalised(&self.words.monsters),
            Kind::Lore => "Lore".into(),
            other => format!("{}s", capitalised(self.kind_word(other))),
        }
    }

    /// Puts this pack's words into one of the hub's own sentences.
    fn reword(&self, text: &str) -> String {
        if !text.contains('{') {
            return text.to_owned();
        }
        let Words { monster, monsters, wolf, .. } = &self.words;
        let starts_with_vowel = monster.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']);
        let with_article = if starts_with_vowel { " an {monster}" } else { " a {monster}" };
        text.replace(" a {monster}", with_article)
            .replace("{Monsters}", &capitalised(monsters))
            .replace("{monster}", monster)
            .replace("{monsters}", monsters)
            .replace("{wolf}", wolf)
            .replace("{Monster}", &capitalised(monster))
            .replace("{WOLF}", &wolf.to_uppercase())
    }
}
