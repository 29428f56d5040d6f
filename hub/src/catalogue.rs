//! Every verb, in one list. It feeds parsing, completion, forms, help, the command reference and
//! the acts that the property tests generate. Each verb is written beside its rules.

use crate::cards::{amending, making, reading, writing};
use crate::crge::{agreements, asking, overview, scenes, tapestry, threads, turns};
use crate::loop_garou::{
    clock, due, facing, fates, locks, lore, map, odds, plan, possibilities, problems, recap,
    repeating, rerolls, timeline, whereabouts,
};
use crate::pack::Pack;
use crate::seats::{house_rules, verbs as table};
use crate::table::names::fold;
use crate::verb::{Verb, help};
use crate::{dice, export, secrets};

#[rustfmt::skip]
pub const GROUPS: &[(&str, &[Verb])] = &[
    ("Cards", &[
        making::PC, making::TRAITS, making::NPC, making::FAMILY, making::PLACE, making::WOLF,
        making::THING, writing::FACT, possibilities::POSSIBILITY, amending::EDIT, amending::RENAME,
        amending::STRIKE, writing::LINK, writing::UNLINK, reading::CARDS, reading::SHOW, reading::FIND,
    ]),
    ("Secrets", &[
        writing::SECRET, secrets::IDENTITY, secrets::UNMASK, secrets::REVEAL, writing::NOTE,
        secrets::WHISPER, secrets::VIEW, secrets::CURTAIN, secrets::DEAL, secrets::SUSPECT,
        secrets::INVESTIGATE,
    ]),
    ("Loop Garou", &[
        facing::FACE, rerolls::TRAIT, rerolls::KEEP, rerolls::OUTCOME, problems::PROBLEM,
        fates::DEATH, fates::HURT, fates::BITTEN, repeating::SAME, repeating::AVOID,
        possibilities::AVERT, possibilities::RESTORE, plan::EVENT, whereabouts::MOVE,
        whereabouts::GIVE, map::MAP, clock::TIME, clock::LOOP, clock::SUNRISE, plan::PLAN, plan::TICK,
        lore::LORE, lore::HISTORY, lore::RESEARCH, locks::LOCKS, odds::ODDS, timeline::TIMELINE,
        recap::RECAP, due::SPOTLIGHT,
    ]),
    ("The oracle", &[
        asking::ASK, asking::BECAUSE, asking::IGNORE, threads::STAGE, threads::THREAD, threads::SPLIT,
        threads::FOLD, threads::RESOLVE, threads::FRAY, scenes::SCENE, scenes::NEXT, scenes::MARK,
        scenes::CUT, turns::PASS, turns::ORDER, agreements::FOCUS, agreements::BAN, agreements::AGREE,
        agreements::ORIGIN, agreements::HOOK, agreements::DROP, agreements::VIGNETTE, agreements::ACT,
        overview::THREADS, overview::SCENES, asking::ANSWERS,
    ]),
    ("Tapestry", &[
        tapestry::IN, tapestry::OUT, tapestry::FADE, tapestry::DONE, tapestry::DEADLINE,
        tapestry::OBJECT, tapestry::SIDEBAR, tapestry::SHARE, tapestry::CONCEDE,
    ]),
    ("The table", &[
        dice::ROLL, table::SAY, table::OOC, dice::PROMPT, table::UNDO, table::RETRACT, house_rules::RULE,
        house_rules::RULES, table::LOG, export::EXPORT, table::SEATS, table::STATUS, help::HELP, table::INVITE,
        table::QUIT, table::ADMIT, table::REFUSE, table::KICK, table::NAME, table::HAND, table::GM,
    ]),
];

/// These are completed first.
pub const EVERYDAY: [&str; 14] = [
    "fact", "face", "trait", "outcome", "death", "loop", "time", "ask", "say", "roll", "show",
    "secret", "note", "undo",
];

/// Verbs and aliases that came after pack format 1. A pack may already use one as its own word.
pub const ADDED_LATER: [&str; 2] = ["retract", "refuse"];

pub fn verbs() -> impl Iterator<Item = &'static Verb> {
    GROUPS.iter().flat_map(|(_, verbs)| *verbs)
}

/// The verb that a word stands for at a table with this pack.
pub fn verb(word: &str, pack: &Pack) -> Option<&'static Verb> {
    let word = fold(Some(word).filter(|word| word.len() <= crate::verb::parse::WORD_BYTES)?);
    let is_called = |verb: &&Verb| verb.name == word || verb.aliases.contains(&word.as_str());
    let renamed = verbs().find(|verb| verb.is_named_by_packs() && fold(verb.name_in(pack)) == word);
    let found = renamed.or_else(|| verbs().find(is_called));
    found.filter(|verb| verb.is_in(pack))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_verb_or_alias_is_listed_as_added_later() {
        let words = verbs().flat_map(|verb| verb.aliases.iter().chain([&verb.name]));
        assert_eq!(words.filter(|word| !ADDED_LATER.contains(word)).count(), 120);
    }
}
