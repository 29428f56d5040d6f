//! The notebook: the suspects against what is known. It draws no conclusion. The players mark it.

use crate::view::panel;
use crate::words::{CardWords, aside, cards_in_words, name, ready, span, words};
use garou_protocol::{Grid, GridRow, Line, Offer, Panel, Role, Row};
use garou_rules::model::{
    CardId, CardLine, Claim, Clue, Identity, Named, Opinion, Pencilled, add_new,
};
use garou_rules::queries::{HardNightQueries, MysteryQueries, NightQueries, Suspects};
use garou_rules::table::Reader;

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

fn suspect(reader: Reader, monsters: &[Suspects], person: CardId) -> Row {
    let claims = reader.claims();
    let called = reader.card_name(person);
    let mut details = Vec::new();
    for (is_so, heading) in [(true, "Yes: "), (false, "No: ")] {
        let mut signs = Vec::from_iter(
            claims
                .iter()
                .filter(|claim| claim.fits(person) == Some(is_so))
                .map(|claim| claim.sign()),
        );
        signs.dedup();
        details.extend((!signs.is_empty()).then(|| words![aside(heading), signs.join("; ")]));
    }
    let mark = |(monster, _): &Suspects| {
        let now = opinion(reader, *monster, person);
        let beast = reader.card_name(*monster);
        let line = move |word: &str| format!("pencil {beast}: {called} is={word}");
        let ways = [(Opinion::No, "not "), (Opinion::Yes, "is ")].into_iter();
        ways.map(move |(one, label)| match now == Some(one) {
            true => ready(format!("rub out: {label}{beast}"), line("blank")),
            false => ready(format!("{label}{beast}"), line(one.name())),
        })
    };
    let offers = monsters
        .iter()
        .filter(|(_, people)| people.len() > 1 && people.contains(&person))
        .flat_map(mark)
        .collect();
    let home = reader.hours().and_then(|hours| reader.sought_at(person, hours.nightfall));
    let text = words![
        reader.card_span(person),
        home.map(|home| aside(format!(", at {}", reader.card_name(home))))
    ];
    Row { details, offers, ..panel::row(text) }
}

/// Once the marks leave one person for each monster.
fn accusation(reader: Reader, monsters: &[Suspects]) -> Option<Offer> {
    let chosen = |(monster, people): &Suspects| {
        let marked = |wanted: fn(Option<Opinion>) -> bool| {
            Vec::from_iter(people.iter().filter(|one| wanted(opinion(reader, *monster, **one))))
        };
        let ways =
            [marked(|one| one == Some(Opinion::Yes)), marked(|one| one != Some(Opinion::No))];
        let person = ways.iter().find(|people| people.len() == 1)?[0];
        Some(format!("{}: {}", reader.card_name(*monster), reader.card_name(*person)))
    };
    let names = monsters.iter().map(chosen).collect::<Option<Vec<_>>>()?;
    let is_open = reader.is_hard_night()
        && !reader.watch().has_accused
        && monsters.iter().any(|(_, people)| people.len() > 1);
    is_open.then(|| ready("accuse them, as marked", format!("accuse {}", names.join("; "))))
}

pub fn panel(reader: Reader) -> Panel {
    let monsters = reader.suspects();
    let mut people = Vec::new();
    monsters.iter().for_each(|(_, among)| add_new(&mut people, among.iter().copied()));
    let cell = |monster, person| match opinion(reader, monster, person) {
        Some(Opinion::Yes) => vec![words![span(Role::Warning, "yes")]],
        Some(other) => vec![words![aside(other.name())]],
        None => vec![words![aside("?")]],
    };
    let row = |person: &CardId| GridRow {
        label: reader.card_name(*person).into(),
        cells: monsters.iter().map(|(monster, _)| cell(*monster, *person)).collect(),
    };
    let columns = monsters.iter().map(|(monster, _)| reader.card_name(*monster).into()).collect();
    let grid = (!people.is_empty()).then(|| Grid {
        corner: "Suspect".into(),
        earlier: 0,
        columns,
        rows: people.iter().map(row).collect(),
    });
    let rumour = |(monster, _): &Suspects| {
        Some(words![
            reader.card_span(*monster),
            ": ",
            &reader.table.under::<CardLine>(*monster).next()?.1.text
        ])
    };
    let found = reader
        .table
        .under::<Clue>(())
        .rev()
        .map(|(_, clue)| words![reader.card_span(clue.on), ": ", &clue.text]);
    let sections = vec![
        panel::section("Signs", signs(reader)),
        panel::section(
            "Suspects: choose one to mark",
            people.iter().map(|person| suspect(reader, &monsters, *person)).collect(),
        ),
        panel::listing("What is said of them", monsters.iter().filter_map(rumour)),
        panel::listing("Clues, newest first", found),
    ];
    let offers = accusation(reader, &monsters)
        .into_iter()
        .chain([ready("ask for a hint", "hint")])
        .collect();
    Panel { grid, offers, ..panel::of("notebook", "Notebook", sections) }
}
