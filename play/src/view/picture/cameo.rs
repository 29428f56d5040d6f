//! A person's cameo: a face, shoulders, hair or a hat, and perhaps a beard or a pipe. The lists'
//! lengths share no factor, so that people who are made one after another differ in every part.

#[derive(Clone, Copy, PartialEq)]
enum Sex {
    Woman,
    Man,
    Unknown,
}

const FACES: [&str; 4] = ["face-straight", "face-snub", "face-round", "face-hawk"];

struct Wardrobe {
    faces: &'static [&'static str],
    busts: &'static [&'static str],
    heads: &'static [&'static str],
    /// An empty name is nothing.
    extras: &'static [&'static str],
}

#[rustfmt::skip]
const OF_WOMEN: Wardrobe = Wardrobe {
    faces: &["face-straight", "face-snub"],
    busts: &["bust-shawl", "bust-beads", "bust-plain"],
    heads: &[
        "hair-bun", "hat-straw", "hair-long", "hat-bonnet", "hair-plait", "hat-coif", "hair-tail",
        "hair-ringlets", "hat-kerchief", "hair-topknot", "hair-bob",
    ],
    extras: &["", "", "with-earring", "", "", "", "with-spectacles"],
};
#[rustfmt::skip]
const OF_MEN: Wardrobe = Wardrobe {
    faces: &FACES,
    busts: &["bust-collar", "bust-plain", "bust-scarf"],
    heads: &[
        "hat-top", "hair-curly", "hat-cap", "hat-wide", "hair-bald", "hat-tricorn", "hat-beret",
        "hair-queue", "hat-bowler", "hat-stocking", "hair-short",
    ],
    extras: &["", "beard-full", "with-pipe", "beard-moustache", "", "beard-pointed", "with-spectacles"],
};
#[rustfmt::skip]
const OF_ANYBODY: Wardrobe = Wardrobe {
    faces: &["face-straight", "face-snub"],
    busts: &["bust-scarf", "bust-plain", "bust-collar"],
    heads: &[
        "hat-beret", "hair-curly", "hat-feather", "hair-tousled", "hat-hood", "hat-wide",
        "hair-queue", "hat-cap", "hair-short", "hat-stocking", "hat-bowler",
    ],
    extras: &["", "", "", "", "with-spectacles"],
};

/// A trade or a title, and what goes with it.
const TRADES: [(&str, &str); 8] = [
    ("father abbe cure priest preacher reverend vicar pastor bishop", "hat-biretta"),
    ("sister nun widow abbess", "hat-veil"),
    ("brother monk friar hermit stranger", "hat-hood"),
    ("sergeant constable captain gendarme soldier officer postman", "hat-kepi"),
    ("mayor judge banker undertaker", "hat-top"),
    ("hunter poacher ranger", "hat-feather"),
    ("nurse maid midwife", "hat-coif"),
    ("doctor dr professor teacher notary clerk", "with-spectacles"),
];

const WOMEN: &str = "woman girl lady madame mademoiselle mme mrs ms miss mother sister widow aunt \
    granny grandmother nun abbess queen princess countess maid midwife nurse wife daughter witch \
    abigail adele agathe agnes alice alison amy anne beatrice berthe beth blanche bridget camille \
    carmen carol caroline catherine celeste charlotte chloe claire clarisse constance daisy \
    diane dorothy dot edith eleanor elizabeth ellen emily esther eve fanchon fanny florence frances \
    grace gwen hannah hazel helen helene holly ingrid irene iris isabel jane janet jenny jill joan \
    judith karen kate lily lise liz lucy mabel maggie manon margaret margot marguerite marion mary \
    mathilde maud meg megan miriam molly nancy naomi nell nicole ninon olympe pearl peggy rachel \
    rose ruby ruth sally sarah simone solange susan therese ursule victoire violet wendy zoe";
const MEN: &str = "man boy lord sir monsieur mr mister father brother uncle grandfather monk friar \
    priest abbe cure king prince baron count husband son adam alain alan albert alby amaury andre \
    andrew anselme antoine arthur baptiste bastien ben bill bob charles corentin cyprien dan daniel \
    dave david denis emile enoch etienne felix firmin frank fred george gustave harry henri henry \
    hilaire honore isidore jack jacques james jean jim joe john joseph jules lazare louis luc luca \
    luke marc marcel mark martin matthew michael michel mike nicolas noah octave oliver paul peter \
    philippe pierre prosper quentin remy simon stanley steve sylvain theo thibaut thierry thomas tom \
    urbain valentin victor vincent will william xavier yves";
const ENDINGS_OF_WOMEN: [&str; 9] = ["a", "ine", "elle", "ette", "ise", "nne", "ie", "een", "lyn"];
const ENDINGS_OF_MEN: [&str; 5] = ["o", "us", "ard", "bert", "aud"];

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn sex_of(word: &str) -> Option<Sex> {
    if is_among(WOMEN, word) { Some(Sex::Woman) } else { is_among(MEN, word).then_some(Sex::Man) }
}

/// Where a name leaves it open, the cameo does too.
fn guess_sex(name: &[String]) -> Sex {
    if let Some(known) = name.iter().find_map(|word| sex_of(word)) {
        return known;
    }
    let given = name.iter().find(|word| !is_among("old young little big", word));
    let ends_in = |ending: &&str| given.is_some_and(|given| given.ends_with(ending));
    if ENDINGS_OF_WOMEN.iter().any(ends_in) {
        Sex::Woman
    } else if ENDINGS_OF_MEN.iter().any(ends_in) {
        Sex::Man
    } else {
        Sex::Unknown
    }
}

pub fn parts() -> impl Iterator<Item = &'static str> {
    let worn = [OF_WOMEN, OF_MEN, OF_ANYBODY].into_iter().flat_map(|wardrobe| {
        [wardrobe.faces, wardrobe.busts, wardrobe.heads, wardrobe.extras].concat()
    });
    worn.chain(TRADES.map(|(_, part)| part)).filter(|part| !part.is_empty())
}

fn is_a_head(part: &str) -> bool {
    part.starts_with("hair-") || part.starts_with("hat-")
}

/// The word that chooses a part. Faces and shoulders are not chosen.
fn word_for(part: &'static str) -> Option<&'static str> {
    match part.split_once('-')? {
        ("face" | "bust", _) => None,
        ("beard", "full") => Some("beard"),
        ("beard", "pointed") => Some("goatee"),
        ("hair", "tail") => Some("ponytail"),
        (_, word) => Some(word),
    }
}

pub fn is_a_sex(word: &str) -> bool {
    word == "woman" || word == "man"
}

/// All that can be chosen for a cameo.
pub fn words() -> Vec<&'static str> {
    let mut words = vec!["woman", "man"];
    for word in parts().filter_map(word_for) {
        if !words.contains(&word) {
            words.push(word);
        }
    }
    words
}

pub fn knows(word: &str) -> bool {
    words().contains(&word)
}

pub fn of(name: &[String], chosen: &[String], number: usize) -> String {
    let sex = chosen.iter().find_map(|word| sex_of(word)).unwrap_or_else(|| guess_sex(name));
    let wardrobe = match sex {
        Sex::Woman => OF_WOMEN,
        Sex::Man => OF_MEN,
        Sex::Unknown => OF_ANYBODY,
    };
    let pick = |list: &[&'static str]| list[number % list.len()];

    // What was asked for comes before what a trade suggests. Asking for anything drops the trade.
    let is_asked_for = |part: &&'static str| {
        word_for(part).is_some_and(|word| chosen.iter().any(|asked| asked == word))
    };
    let mut wanted = Vec::from_iter(parts().filter(is_asked_for));
    let is_described = !wanted.is_empty();
    if chosen.iter().all(|word| is_a_sex(word)) {
        let is_named = |trade: &str| name.iter().any(|word| is_among(trade, word));
        wanted.extend(TRADES.iter().filter(|(trade, _)| is_named(trade)).map(|(_, part)| *part));
    }

    let head = wanted.iter().copied().find(|part| is_a_head(part));
    let mut extras = Vec::from_iter(wanted.into_iter().filter(|part| !is_a_head(part)));
    extras.sort_unstable();
    extras.dedup();
    if extras.is_empty() && !is_described {
        extras.push(pick(wardrobe.extras));
    }

    let mut drawings =
        vec![pick(wardrobe.faces), pick(wardrobe.busts), head.unwrap_or(pick(wardrobe.heads))];
    drawings.extend(extras.into_iter().filter(|part| !part.is_empty()));
    drawings.join(" ")
}
