//! The notebook: the suspects against what is known. It draws no conclusion. The players mark it.

use crate::view::panel;
use garou_protocol::{Grid, GridRow, Line, Mark, Panel, Role, Row, Section};
use garou_rules::model::{
    CardId, CardLine, Claim, Clue, Identity, Named, Opinion, Pencilled, add_new,
};
use garou_rules::queries::{HardNightQueries, MysteryQueries, NightQueries, Suspects};
use garou_rules::table::Reader;
use garou_wording::words::{
    Call, CardWords, Noted, aside, cards_in_words, listed, name, span, words,
};

/// What is known once the monster is unmasked, and until then what the players have marked.
fn opinion(reader: Reader, monster: CardId, person: CardId) -> Option<Opinion> {
    match reader.table.get::<Identity>(monster, ()) {
        Some(known) => Some(if known.person == person { Opinion::Yes } else { Opinion::No }),
        None => reader.table.get::<Pencilled>(monster, person).map(|mark| mark.opinion),
    }
}

pub fn claim_in_words(reader: Reader, claim: &Claim) -> Line {
    match claim {
        Claim::Shows { monster, is_so: true, .. } => words!["True of ", reader.card_span(*monster)],
        Claim::Shows { monster, .. } => words!["Not true of ", reader.card_span(*monster)],
        Claim::Only { people, .. } => words!["True only of ", cards_in_words(reader, people)],
        Claim::Not { people, .. } => words!["Not true of ", cards_in_words(reader, people)],
    }
}

/// Each sign, with all that has been found out about it.
fn signs(reader: Reader) -> Vec<Row> {
    let mut claims = reader.claims();
    let mut rows = Vec::new();
    claims.sort_by_key(|claim| (claim.sign(), !matches!(claim, Claim::Shows { .. })));
    for alike in claims.chunk_by(|one, other| one.sign() == other.sign()) {
        let details = alike.iter().map(|claim| claim_in_words(reader, claim)).collect();
        rows.push(Row { details, ..panel::row(words![name(alike[0].sign())]) });
    }
    rows
}

/// The signs that are true of a person, and those that are not.
fn signs_of(reader: Reader, person: CardId) -> Vec<Line> {
    let claims = reader.claims();
    let mut lines = Vec::new();
    for (is_so, heading) in [(true, "True of them: "), (false, "Untrue of them: ")] {
        let fitting = claims.iter().filter(|claim| claim.fits(person) == Some(is_so));
        let mut signs = Vec::from_iter(fitting.map(|claim| claim.sign()));
        signs.dedup();
        if !signs.is_empty() {
            lines.push(words![aside(heading), signs.join("; ")]);
        }
    }
    lines
}

/// A tap steps a mark from blank to no, to yes, and back to blank.
fn mark(reader: Reader, (monster, people): &Suspects, person: CardId) -> Mark {
    if !people.contains(&person) {
        return Mark { opinion: Opinion::No.name().into(), offers: Vec::new() };
    }
    let marked = opinion(reader, *monster, person);
    let opinion = marked.map_or("", |marked| marked.name()).into();
    if people.len() == 1 {
        return Mark { opinion, offers: Vec::new() };
    }

    let called = reader.card_name(*monster);
    let suspect = reader.card_name(person);
    let pencil = |word: &str| Call::to("pencil").subject(called).text(suspect).key("is", word);
    let offer = match marked {
        None | Some(Opinion::Maybe) => pencil("no").complete(format!("{suspect} is not {called}")),
        Some(Opinion::No) => pencil("yes").complete(format!("{suspect} is {called}")),
        Some(Opinion::Yes) => pencil("blank").complete("rub it out"),
    };
    Mark { opinion, offers: vec![offer] }
}

fn suspect_row(reader: Reader, person: CardId) -> Row {
    let home = reader.hours().and_then(|hours| reader.sought_at(person, hours.nightfall));
    let at_home = home.map(|home| aside(format!(", at {}", reader.card_name(home))));
    let text = words![reader.card_span(person), at_home];
    Row { details: signs_of(reader, person), card: Some(person.to_string()), ..panel::row(text) }
}

/// The only person who is marked as a monster, or else the only one who is not crossed off.
fn singled_out(reader: Reader, monster: CardId, people: &[CardId]) -> Option<CardId> {
    let only = |is_wanted: fn(Option<Opinion>) -> bool| {
        let mut wanted =
            people.iter().filter(|person| is_wanted(opinion(reader, monster, **person)));
        let first = *wanted.next()?;
        wanted.next().is_none().then_some(first)
    };
    only(|mark| mark == Some(Opinion::Yes)).or_else(|| only(|mark| mark != Some(Opinion::No)))
}

/// How the accusation stands. It can be made once the marks leave one person for each monster.
fn accusation(reader: Reader, monsters: &[Suspects]) -> Option<Row> {
    let is_any_masked = monsters.iter().any(|(_, people)| people.len() > 1);
    if !is_any_masked || !reader.is_hard_night() {
        return None;
    }
    let saying = |text: String| panel::row(words![text]);
    if reader.watch().has_accused {
        return Some(saying(
            "Tonight's accusation is spent. The next night brings another.".into(),
        ));
    }

    let mut pairs = Vec::new();
    let mut charges = Vec::new();
    for (monster, people) in monsters {
        if let Some(person) = singled_out(reader, *monster, people) {
            let names = [reader.card_name(*monster), reader.card_name(person)];
            pairs.push(names.join(": "));
            charges.push(names.join(" is "));
        }
    }
    if pairs.len() < monsters.len() {
        let marked = format!("{} of {} marked", pairs.len(), monsters.len());
        return Some(saying(format!("To accuse, mark who each one is: {marked}. Once a night.")));
    }

    let offer = Call::to("accuse").text(pairs.join("; ")).complete("accuse them");
    let offers = vec![offer.noting("once a night; you hear only right or wrong")];
    Some(Row { offers, ..saying(listed(charges, "and") + ".") })
}

/// The people down, and the monsters across.
fn grid(reader: Reader, monsters: &[Suspects], people: &[CardId]) -> Grid {
    let cell = |monster, person| match opinion(reader, monster, person) {
        Some(Opinion::Yes) => vec![words![span(Role::Warning, "yes")]],
        Some(other) => vec![words![aside(other.name())]],
        None => vec![words![aside("?")]],
    };
    let row = |person: &CardId| GridRow {
        label: reader.card_name(*person).into(),
        cells: monsters.iter().map(|(monster, _)| cell(*monster, *person)).collect(),
        card: Some(person.to_string()),
        marks: monsters.iter().map(|suspects| mark(reader, suspects, *person)).collect(),
    };
    Grid {
        corner: "Suspect".into(),
        earlier: 0,
        columns: monsters.iter().map(|(monster, _)| reader.card_name(*monster).into()).collect(),
        column_cards: monsters.iter().map(|(monster, _)| monster.to_string()).collect(),
        rows: people.iter().map(row).collect(),
    }
}

pub fn panel(reader: Reader) -> Panel {
    let monsters = reader.suspects();
    let mut people = Vec::new();
    for (_, suspects) in &monsters {
        add_new(&mut people, suspects.iter().copied());
    }

    let suspects = people.iter().map(|person| suspect_row(reader, *person));
    let rumours = monsters.iter().filter_map(|(monster, _)| {
        let (_, first_line) = reader.table.under::<CardLine>(*monster).next()?;
        Some(words![reader.card_span(*monster), ": ", &first_line.text])
    });
    let clues = reader.table.under::<Clue>(()).rev();
    let clues = clues.map(|(_, clue)| words![reader.card_span(clue.on), ": ", &clue.text]);
    let named = |name: &str, section| Section { name: name.into(), ..section };
    let sections = vec![
        named("accusing", panel::section("", Vec::from_iter(accusation(reader, &monsters)))),
        named(
            "signs",
            panel::section("Signs: what is true of a beast is true of its person", signs(reader)),
        ),
        named("suspects", panel::section("Suspects", suspects.collect())),
        named("rumours", panel::listing("What is said of them", rumours)),
        named("clues", panel::listing("Clues, newest first", clues)),
    ];

    let grid = (!people.is_empty()).then(|| grid(reader, &monsters, &people));
    let offers = vec![Call::to("hint").complete("ask for a hint")];
    Panel { grid, offers, ..panel::of("notebook", "Clues", sections) }
}
