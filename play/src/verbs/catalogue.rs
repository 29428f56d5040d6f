//! Every verb, in one list. It feeds parsing, completion, forms, help, the command reference and
//! the acts that the property tests generate.

use super::cards::{amending, making, reading, writing};
use super::crge::{agreements, asking, scenes, tapestry, threads, turns};
use super::loop_garou::{
    attack, clock, dawn, facing, fates, hard_night, lore, mystery, overviews, plan, possibilities,
    problems, repeating, rerolls, routes, turning, walking, whereabouts,
};
use super::{chance, help, notes, seats, secrets, table};
use crate::language::{Catalogue, Verb};

pub const CATALOGUE: Catalogue = Catalogue { groups: GROUPS, everyday: &EVERYDAY };

#[rustfmt::skip]
const GROUPS: &[(&str, &[Verb])] = &[
    ("Cards", &[
        making::PC, making::TRAITS, making::NPC, making::FAMILY, making::PLACE, making::WOLF,
        making::THING, writing::FACT, possibilities::POSSIBILITY, amending::EDIT, amending::RENAME,
        amending::PICTURE, amending::STRIKE, writing::LINK, writing::UNLINK, reading::CARDS, reading::SHOW, reading::FIND,
        fates::HURT, fates::DEATH,
    ]),
    ("Secrets", &[
        writing::SECRET, secrets::IDENTITY, secrets::UNMASK, secrets::REVEAL, writing::NOTE,
        secrets::WHISPER, secrets::VIEW, secrets::CURTAIN, secrets::DEAL, secrets::SUSPECT,
        secrets::INVESTIGATE, secrets::BRIEFING,
    ]),
    ("Loop Garou", &[
        attack::ATTACK, facing::FACE, rerolls::TRAIT, rerolls::KEEP, rerolls::OUTCOME, problems::PROBLEM,
        fates::BITTEN, fates::SPARE, repeating::SAME, repeating::AVOID,
        turning::AVERT, turning::RESTORE, turning::STOPS,
        turning::OVERRULE, walking::ROAD, walking::GO, walking::WAIT, overviews::WHERE, overviews::WHY, overviews::FATES,
        overviews::AHEAD, routes::ROUTE, routes::REHEARSE, plan::EVENT, whereabouts::MOVE,
        whereabouts::GIVE, whereabouts::MAP, clock::TIME, dawn::FINAL, dawn::LOOP, dawn::SUNRISE, plan::PLAN, plan::TICK,
        lore::LORE, lore::HISTORY, lore::RESEARCH, overviews::LOCKS, overviews::ODDS, overviews::TIMELINE,
        overviews::RECAP, overviews::SPOTLIGHT,
    ]),
    ("The hard night", &[
        hard_night::PREPARE, hard_night::FLEE, hard_night::DAYBREAK,
        mystery::NOTEBOOK, mystery::PENCIL, mystery::HINT, mystery::ACCUSE,
    ]),
    ("The oracle", &[
        asking::ASK, asking::BECAUSE, asking::IGNORE, threads::STAGE, threads::THREAD, threads::SPLIT,
        threads::FOLD, threads::RESOLVE, threads::FRAY, scenes::SCENE, scenes::NEXT, scenes::MARK,
        scenes::CUT, turns::PASS, turns::ORDER, agreements::FOCUS, agreements::BAN, agreements::AGREE,
        agreements::ORIGIN, agreements::HOOK, agreements::DROP, agreements::VIGNETTE, agreements::ACT,
        threads::THREADS, scenes::SCENES, asking::ANSWERS,
    ]),
    ("Tapestry", &[
        tapestry::IN, tapestry::OUT, tapestry::FADE, tapestry::DONE, tapestry::DEADLINE,
        tapestry::OBJECT, tapestry::SIDEBAR, tapestry::SHARE, tapestry::CONCEDE,
    ]),
    ("The table", &[
        chance::ROLL, table::SAY, table::WRITE, table::OOC, chance::PROMPT, chance::LIST, chance::COUNT, notes::IMPORT, notes::PUBLISH, table::UNDO, table::RETRACT, seats::RULE,
        seats::RULES, seats::TITLE, table::LOG, table::EXPORT, table::SAVE, seats::SEATS, table::STATUS, help::HELP, table::INVITE,
        table::QUIT, seats::ADMIT, seats::REFUSE, seats::KICK, seats::NAME, seats::HAND, seats::GM,
    ]),
];

const EVERYDAY: [&str; 15] = [
    "fact", "attack", "face", "trait", "outcome", "death", "loop", "time", "ask", "say", "roll",
    "show", "secret", "note", "undo",
];
