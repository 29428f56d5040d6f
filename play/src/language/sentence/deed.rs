//! What a PC does about a problem, in anybody's words: who rolls, which die, who helps, and for what.

use super::filling::{Extras, Filling};
use super::lexicon::{is_a_function_word, is_among};
use super::line::{Line, Phrases};
use super::moments::{self, Waiting};
use super::nouns::Fit;
use super::{cost, references};
use crate::language::{Field, spoken, values};

use garou_rules::model::Kind;
use garou_rules::queries::{CardQueries, CardRef, NightQueries};
use garou_wording::words::{ProblemWords, capitalised};

/// After "I", these say how somebody is, and not what they do.
const STATES: &str = "am m was have ve had think know guess wonder feel hear see notice remember want wish hope \
    need like love hate say tell ask whisper mutter do did can could should would suppose believe realise die";
/// The words of a call for a roll, which say nothing of the deed.
const OF_ROLLING: &str = "roll rolls rolling die dice sided four six eight prepared unprepared prepped well fully please \
    go ahead guess suppose right help helps helping assists helped it that so got nothing sounds like give";
const LONGEST_NAME: usize = 7;

struct Deed<'a, 'b> {
    /// The last clause, and the whole line that it ends.
    line: &'b Line<'a>,
    whole: &'b Line<'a>,
    pc: CardRef<'a>,
    die: Option<&'static str>,
    helpers: Vec<CardRef<'a>>,
}

/// The die that a token names, or the preparation that earns one.
fn die_at(line: &Line, at: usize) -> Option<&'static str> {
    let before = |back: usize| at.checked_sub(back).map_or("", |at| line.word(at));
    let said = match line.word(at) {
        "unprepared" => "d4".into(),
        "prepared" | "prepped" if is_among("not no", before(1)) => "d4".into(),
        "prepared" | "prepped" if is_among("better more less", before(1)) => return None,
        "prepared" | "prepped" if is_among("well fully very", before(1)) => "d8".into(),
        "prepared" | "prepped" => "d6".into(),
        // Several dice, or a die and a sum, are only rolled.
        _ if spoken::number(&[before(1)]).is_some_and(|count| count > 1)
            && line.word(at) != "sided" =>
        {
            return None;
        }
        _ if line.word(at + 1).starts_with('+') => return None,
        "sided" => format!("d{}", spoken::number(&[before(1)])?),
        word => word.strip_prefix('1').unwrap_or(word).to_owned(),
    };
    values::DICE.iter().copied().find(|die| *die == said)
}

fn calls_for_a_roll(line: &Line) -> bool {
    let is_the_verb = |at: usize| {
        is_among("roll rolls rolling", line.word(at))
            && !is_among(
                "no in over down out up off away under across again are",
                line.word(at + 1),
            )
            && !(at > 0 && is_among("no the that my", line.word(at - 1)))
    };
    (0..line.tokens.len()).any(is_the_verb)
}

fn helpers<'a>(line: &Line<'a>) -> Vec<CardRef<'a>> {
    let helps = |at: usize| line.is_a_form_of(at, &["help", "assist", "aid"]);
    let mut helpers = Vec::new();
    for at in 0..line.tokens.len() {
        let is_led_in = at > 1 && helps(at - 2) && is_among("by from of", line.word(at - 1));
        let is_joined_on = at > 0 && line.word(at - 1) == "and" && !helpers.is_empty();
        for card in line.cards(at, Kind::PEOPLE).into_iter().filter(|card| card.fit <= Fit::Part) {
            let next = (card.end..card.end + 2)
                .find(|next| !is_among("s is are to will", line.word(*next)));
            let is_first_of_two =
                line.word(card.end) == "and" && (card.end + 2..card.end + 4).any(helps);
            let is_helping =
                next.is_some_and(helps) || is_first_of_two || is_led_in || is_joined_on;
            if is_helping && !helpers.contains(&card.what) && Some(card.what) != line.me {
                helpers.push(card.what);
            }
        }
    }
    helpers
}

/// The seat's own PC, or whom the GM calls on.
fn actor<'a>(line: &Line<'a>, whole: &Line<'a>, helpers: &[CardRef<'a>]) -> Option<CardRef<'a>> {
    if whole.me.is_some() {
        return whole.me;
    }
    let named = |line: &Line<'a>| line.named(&[Kind::Pc]).find(|pc| !helpers.contains(pc));
    let is_awaited =
        |pc: &CardRef| matches!(moments::waiting_for(whole, pc.id), Some(Waiting::Danger(_)));
    let awaited = || whole.reader.pcs().map(|(pc, _)| pc).find(is_awaited);
    let addressed = || references::addressed(whole, 0).first().copied();
    named(line).or_else(|| named(whole)).or_else(awaited).or_else(addressed)
}

impl<'a, 'b> Deed<'a, 'b> {
    fn read(line: &'b Line<'a>) -> Option<Self> {
        let whole = line.whole();
        let tokens = 0..line.tokens.len();
        let is_a_reroll =
            tokens.clone().any(|at| line.is_a_form_of(at, &["reroll", "odds", "chance"]));
        if !line.is_last() || is_a_reroll {
            return None;
        }
        let die = tokens.rev().find_map(|at| die_at(line, at));
        let die = die.or_else(|| (0..whole.tokens.len()).rev().find_map(|at| die_at(whole, at)));
        if die.is_none() && !calls_for_a_roll(whole) && !is_an_action(line) {
            return None;
        }
        let only_asks = whole.said().ends_with('?')
            && (0..whole.tokens.len()).any(|at| is_among("enough count counts", whole.word(at)));
        if only_asks {
            return None;
        }
        let helpers = helpers(whole);
        let pc = actor(line, whole, &helpers)?;
        Some(Self { line, whole, pc, die, helpers })
    }

    /// The clause, less "I" and the words at its end that only call for the roll.
    fn own_words(&self) -> Option<&'a str> {
        let line = self.line;
        let says_something = |at: &usize| {
            let word = line.word(*at);
            let is_of_the_roll = die_at(line, *at).is_some() || is_among(OF_ROLLING, word);
            let names_a_roller = line
                .cards(*at, Kind::PEOPLE)
                .iter()
                .any(|card| card.what == self.pc || self.helpers.contains(&card.what));
            !line.is_noise(*at) && !is_a_function_word(word) && !is_of_the_roll && !names_a_roller
        };
        let last = (0..line.tokens.len()).rev().find(says_something)?;
        let last =
            last + usize::from(is_among("it him her them off out up down", line.word(last + 1)));
        let first = usize::from(line.word(0) == "i" && last > 0 && !line.tokens[1].is_an_ending);
        Some(line.raw(first, last + 1))
    }

    fn filling(&self, subject: String, is_sure: bool, discount: u32) -> Filling {
        let line = self.line;
        let is_own = line.whole().me.is_some();
        let mut extras = Extras::default();
        extras
            .fields
            .extend(self.die.filter(|die| *die != subject).map(|die| ("die", die.to_owned())));
        let helpers = Vec::from_iter(self.helpers.iter().map(|helper| helper.name()));
        extras.fields.push(("with", helpers.join("; ")));
        if is_own {
            extras.fields.extend(self.own_words().map(|words| (Field::TEXT, words.to_owned())));
        } else {
            extras.fields.push((Field::AS.name, self.pc.name().to_owned()));
            extras.is_told = self.own_words().is_some();
        }

        // A roll cannot be taken back, so only a die that is plainly named is rolled at once.
        let names_a_die = (0..line.tokens.len())
            .any(|at| die_at(line, at).is_some_and(|die| line.word(at).ends_with(die)));
        let is_plain = is_own
            && (names_a_die || self.die.is_none())
            && !self.whole.is_a_question()
            && line.word(line.tokens.len() - 1) != "right";
        Filling {
            end: line.tokens.len(),
            field: Field::SUBJECT,
            value: subject,
            cost: (line.tokens.len() as u32 * cost::GIST).saturating_sub(discount),
            is_sure: is_sure && is_plain,
            is_free: false,
            extras,
        }
    }

    /// The problem that has most of its words in the line, if that is two in three.
    fn known_problem(&self) -> Option<String> {
        let phrases = self.whole.phrases(Phrases::Problems).iter();
        let shares = phrases.map(|name| (name.shared_words(&self.whole.stems), name));
        let likely =
            shares.filter(|(shared, name)| *shared > 0 && 3 * shared >= 2 * name.word_count());
        Some(likely.max_by_key(|(shared, _)| *shared)?.1.value.clone())
    }

    /// What the line says is being tried, or else what the PC's player has just said.
    fn new_name(&self) -> Option<String> {
        let in_the_log = || {
            let told = self
                .whole
                .recent()
                .iter()
                .take(3)
                .filter(|entry| is_among("write ooc", &entry.kind));
            let said =
                Vec::from_iter(told.filter_map(|entry| Some(entry.text.last()?.text.as_str())));
            let last_deed = || {
                Some(first_phrase(said.first()?.trim_start_matches(['I', 'i']).strip_prefix(' ')?))
            };
            said.iter().find_map(|words| aim_in(words)).or_else(last_deed)
        };
        let own = self.whole.me.and(self.own_words()).map(first_phrase);
        let aim = aim_in(self.line.said()).or_else(|| aim_in(self.whole.said()));
        aim.or(own).or_else(in_the_log).filter(|name| !name.is_empty())
    }
}

/// "I shoot", and not "I am afraid".
fn is_an_action(line: &Line) -> bool {
    let has_its_subject = is_among("i we", line.word(0));
    let verb = usize::from(has_its_subject);
    let verb = verb + usize::from(is_among("ll will", line.word(verb)));
    let is_hedged =
        (0..line.tokens.len()).any(|at| line.is_a_hedge(at) || line.tokens[at].is_a_quote());
    let goes_on = line.part.is_some()
        && is_among("i we", line.whole().word(0))
        && !is_a_function_word(line.word(0));
    line.me.is_some()
        && (has_its_subject || goes_on)
        && verb < line.tokens.len()
        && !is_among(STATES, line.word(verb))
        && !is_hedged
        && !line.is_a_question()
}

/// What follows "try to" or "roll to".
fn aim_in(text: &str) -> Option<String> {
    let words = Vec::from_iter(text.split(' '));
    let leads = |at: &usize| {
        let before = words[at - 1].to_lowercase();
        let is_a_lead =
            is_among("try tries trying attempt attempts roll rolls rolling want d4 d6 d8", &before);
        is_a_lead && (is_among("to for against", words[*at]) || before == "try")
    };
    let at = (1..words.len()).find(leads)?;
    let start = at + usize::from(is_among("to for against and", words[at]));
    Some(first_phrase(&words[start..].join(" "))).filter(|name| !name.is_empty())
}

/// The first few words, as a problem's name.
fn first_phrase(text: &str) -> String {
    let clause =
        text.split([',', '.', '!', '?', ';', ':', '(', '"', '=']).next().unwrap_or_default();
    let goes_on = |word: &&str| !is_among("with w and but so while using because d4 d6 d8 -", word);
    let mut words =
        Vec::from_iter(clause.split_whitespace().take_while(goes_on).take(LONGEST_NAME));
    while words.last().is_some_and(|last| is_among("the a an to of at in my", last)) {
        words.pop();
    }
    capitalised(&words.join(" "))
}

/// The clause, as a roll against whatever waits for its PC. An earlier clause may be what brings that about.
pub fn against_what_waits(line: &Line) -> Option<Filling> {
    let deed = Deed::read(line)?;
    let reader = line.reader;
    let waiting = moments::waiting_for(deed.whole, deed.pc.id);
    let is_named = deed.die.is_some() || calls_for_a_roll(deed.whole);
    let subject = match waiting {
        Some(Waiting::Danger(Some(id)) | Waiting::Posed(id)) => reader.problem_name(id),
        Some(Waiting::Danger(None)) => deed.die.unwrap_or("d6"),
        None if is_named && line.part.is_some() => deed.die.unwrap_or("d4"),
        None => return None,
    };
    let is_sure = deed.die.is_some() || !values::is_a_die(subject);
    Some(deed.filling(subject.to_owned(), is_sure, 2))
}

/// The clause, as a roll against a problem that its words name, known or new.
pub fn against_what_it_names(line: &Line) -> Option<Filling> {
    let deed = Deed::read(line)?;
    if deed.die.is_none() && !calls_for_a_roll(deed.whole) {
        return None;
    }
    let is_whole = line.part.is_none() && deed.own_words().is_some();
    let known = deed.known_problem();
    // After the first night, new words may be for an old problem, whose lock a new one would pass by.
    let is_first_night = line.reader.iteration().previous().is_none();
    let says_its_aim = is_an_action(line) || aim_in(line.said()).is_some();
    let is_sure =
        is_whole && deed.die.is_some() && (known.is_some() || (is_first_night && says_its_aim));
    let name = known.or_else(|| deed.new_name());
    let name = name.unwrap_or_else(|| format!("Trouble for {}", deed.pc.name()));
    Some(deed.filling(name, is_sure, 1))
}
