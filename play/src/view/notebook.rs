//! The notebook: the suspects against what is known. It draws no conclusion. The players mark it.

use crate::view::panel;
use garou_protocol::{Grid, GridRow, Line, Offer, Panel, Role, Row};
use garou_rules::model::{
    CardId, CardLine, Claim, Clue, Identity, Named, Opinion, Pencilled, add_new,
};
use garou_rules::queries::{HardNightQueries, MysteryQueries, NightQueries, Suspects};
use garou_rules::table::Reader;
use garou_wording::words::{Call, CardWords, aside, cards_in_words, name, span, words};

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
    for (is_so, heading) in [(true, "Yes: "), (false, "No: ")] {
        let fitting = claims.iter().filter(|claim| claim.fits(person) == Some(is_so));
        let mut signs = Vec::from_iter(fitting.map(|claim| claim.sign()));
        signs.dedup();
        if !signs.is_empty() {
            lines.push(words![aside(heading), signs.join("; ")]);
        }
    }
    lines
}

/// The offers to mark a person as not a monster and as it, or to rub out the mark that is there.
fn markings(reader: Reader, monster: CardId, person: CardId) -> [Offer; 2] {
    let marked = opinion(reader, monster, person);
    let called = reader.card_name(monster);
    let pencil = |word: &str| {
        Call::to("pencil").subject(called).text(reader.card_name(person)).key("is", word)
    };
    [(Opinion::No, "not"), (Opinion::Yes, "is")].map(|(mark, label)| {
        if marked == Some(mark) {
            pencil("blank").complete(format!("rub out: {label} {called}"))
        } else {
            pencil(mark.name()).complete(format!("{label} {called}"))
        }
    })
}

fn suspect_row(reader: Reader, monsters: &[Suspects], person: CardId) -> Row {
    let mut offers = Vec::new();
    for (monster, people) in monsters {
        if people.len() > 1 && people.contains(&person) {
            offers.extend(markings(reader, *monster, person));
        }
    }

    let home = reader.hours().and_then(|hours| reader.sought_at(person, hours.nightfall));
    let at_home = home.map(|home| aside(format!(", at {}", reader.card_name(home))));
    let text = words![reader.card_span(person), at_home];
    Row { details: signs_of(reader, person), offers, ..panel::row(text) }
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

/// Once the marks leave one person for each monster.
fn accusation(reader: Reader, monsters: &[Suspects]) -> Option<Offer> {
    let is_any_masked = monsters.iter().any(|(_, people)| people.len() > 1);
    if !is_any_masked || !reader.is_hard_night() || reader.watch().has_accused {
        return None;
    }

    let mut pairs = Vec::new();
    for (monster, people) in monsters {
        let person = singled_out(reader, *monster, people)?;
        pairs.push([reader.card_name(*monster), reader.card_name(person)].join(": "));
    }
    Some(Call::to("accuse").text(pairs.join("; ")).complete("accuse them, as marked"))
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
        ..GridRow::default()
    };
    Grid {
        corner: "Suspect".into(),
        earlier: 0,
        columns: monsters.iter().map(|(monster, _)| reader.card_name(*monster).into()).collect(),
        rows: people.iter().map(row).collect(),
        ..Grid::default()
    }
}

pub fn panel(reader: Reader) -> Panel {
    let monsters = reader.suspects();
    let mut people = Vec::new();
    for (_, suspects) in &monsters {
        add_new(&mut people, suspects.iter().copied());
    }

    let suspects = people.iter().map(|person| suspect_row(reader, &monsters, *person));
    let rumours = monsters.iter().filter_map(|(monster, _)| {
        let (_, first_line) = reader.table.under::<CardLine>(*monster).next()?;
        Some(words![reader.card_span(*monster), ": ", &first_line.text])
    });
    let clues = reader.table.under::<Clue>(()).rev();
    let clues = clues.map(|(_, clue)| words![reader.card_span(clue.on), ": ", &clue.text]);
    let sections = vec![
        panel::section("Signs", signs(reader)),
        panel::section("Suspects: choose one to mark", suspects.collect()),
        panel::listing("What is said of them", rumours),
        panel::listing("Clues, newest first", clues),
    ];

    let grid = (!people.is_empty()).then(|| grid(reader, &monsters, &people));
    let mut offers = Vec::from_iter(accusation(reader, &monsters));
    offers.push(Call::to("hint").complete("ask for a hint"));
    Panel { grid, offers, ..panel::of("notebook", "Notebook", sections) }
}
