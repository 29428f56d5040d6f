//! Who lived on each night, and the best night so far.

use crate::view::{ahead, panel};
use garou_protocol::{Grid, GridRow, Line, Panel, Role, plain};
use garou_rules::model::{Beat, CardId, Death, Hours, Iteration, Layer, Night};
use garou_rules::names::MOST_LISTED;
use garou_rules::queries::{
    CardQueries, CardRef, FateQueries, NightFates, NightQueries, Score, best_night,
};
use garou_rules::table::Reader;
use garou_wording::words::{
    Call, CardWords, aside, cards_in_words, excerpt, joined, listed, name, privacy_mark, span,
    time_of_death, words,
};

/// In a larger town, only those who have died on some night get a row.
const ALL_LISTED: usize = 40;
/// How many of the latest nights a screen gets, beside the best.
pub const ON_A_SCREEN: usize = 12;

pub const AS_FAR_AS_YOU_KNOW: &str = "as far as you know";
const MOST_NAMED: usize = 12;
const MOST_AHEAD: usize = 40;

/// "7 of 9 live", or why the night has no score.
fn score(night: &NightFates) -> String {
    match night.score {
        Score::CutShort(time) => format!("cut short at {time}"),
        Score::Untold => "no score".into(),
        _ => format!("{} of {} live", night.tally.living(), night.tally.of),
    }
}

/// The dead who are not of the townsfolk, and count all the same.
fn other_dead(reader: Reader, night: &NightFates) -> Option<Line> {
    let named = &night.others[..night.others.len().min(MOST_NAMED)];
    (!named.is_empty()).then(|| words![cards_in_words(reader, named), " died"])
}

/// The first of these cards, and how many more there are.
pub fn some_names(reader: Reader, cards: &[CardId], last_joint: &'static str) -> Line {
    let mut names =
        Vec::from_iter(cards.iter().take(MOST_NAMED).map(|card| words![reader.card_span(*card)]));
    if cards.len() > MOST_NAMED {
        names.push(words![format!("{} more", cards.len() - MOST_NAMED)]);
    }
    joined(names.into_iter(), last_joint)
}

/// A night's score, and who does not live.
pub fn verdict(reader: Reader, night: &NightFates) -> Line {
    let dead = &night.tally.lost;
    let lost = match night.score {
        _ if dead.is_empty() => Line::new(),
        Score::CutShort(_) | Score::Untold => {
            words![aside("; known dead: "), some_names(reader, dead, " and ")]
        }
        _ => words![aside("; not "), some_names(reader, dead, " or ")],
    };
    let doubt = (night.score == Score::Unchecked).then(|| aside(format!(", {AS_FAR_AS_YOU_KNOW}")));
    let others = other_dead(reader, night).map(|others| words![aside("; "), others]);
    words![score(night), doubt, lost, others]
}

/// Nothing, in a town with nobody to save.
pub fn summary(reader: Reader, nights: &[NightFates]) -> Vec<Line> {
    let Some(tonight) = nights.last() else { return Vec::new() };
    let Some(hours) = reader.hours() else { return Vec::new() };
    if tonight.tally.of == 0 {
        return Vec::new();
    }
    let so_far = (tonight.score == Score::SoFar)
        .then(|| format!(", by {}, {AS_FAR_AS_YOU_KNOW}", reader.time(hours)));
    let mut lines = vec![words!["Tonight", so_far, ": ", verdict(reader, tonight)]];
    let until_now = if reader.the::<Night>().sun_has_risen { "" } else { " so far" };
    match best_night(nights) {
        Some(best) if best.iteration != tonight.iteration => {
            lines.push(words![
                format!("The best night{until_now} was {}: ", best.iteration),
                verdict(reader, best)
            ]);
        }
        Some(_) if nights.len() > 1 => {
            lines.push(words![format!("It is the best night{until_now}.")])
        }
        _ => {}
    }
    lines
}

/// `night` is what the reader knows of it, and `known` what the table does.
fn cell(reader: Reader, card: CardRef, night: &NightFates, known: &NightFates) -> Line {
    let died = |death: &Death| {
        words![
            span(Role::Terrible, "died"),
            aside(format!(" {}", time_of_death(reader, death.time)))
        ]
    };
    if let Some(death) = known.dead.get(&card.id) {
        return died(death);
    }
    if let Some(death) = night.dead.get(&card.id) {
        return words![privacy_mark(Layer::Screen), died(death)];
    }
    if card.layer == Layer::Table && Some(card.id) > known.tally.newest {
        return words![aside("no card yet")];
    }

    let knows_all = reader.screen().is_some();
    match night.score {
        Score::Whole => words![span(Role::Good, "lived")],
        Score::Untold | Score::Unchecked if knows_all => words![span(Role::Good, "lived")],
        Score::SoFar if knows_all => words![span(Role::Good, "alive")],
        Score::SoFar => words![aside("no news")],
        _ => words![aside("unknown")],
    }
}

/// The table's score for a night, and the GM's where that differs.
fn in_all(reader: Reader, night: &NightFates, known: &NightFates) -> Vec<Line> {
    let mut lines = vec![words![score(known)]];
    match known.score {
        Score::SoFar => lines.push(words![aside("so far")]),
        Score::Unchecked => lines.push(words![aside(AS_FAR_AS_YOU_KNOW)]),
        _ => {}
    }
    lines.extend(other_dead(reader, known));
    if score(night) != score(known) {
        lines.push(words![privacy_mark(Layer::Screen), score(night)]);
    }
    lines
}

fn column_title(night: Iteration, tonight: Iteration, best: Option<Iteration>) -> String {
    let note = match (night == tonight, Some(night) == best) {
        (true, true) => " (now, best)",
        (true, false) => " (now)",
        (false, true) => " (best)",
        (false, false) => "",
    };
    format!("Night {}{note}", night.0)
}

/// One night, as the reader knows it and as the table does.
struct Column<'a> {
    night: &'a NightFates,
    known: &'a NightFates,
}

/// The townsfolk down, and the last `most` nights and the best across.
pub fn grid(reader: Reader, most: usize) -> Option<Grid> {
    let townsfolk = reader.townsfolk();
    if townsfolk.is_empty() {
        return None;
    }

    let nights = reader.fates();
    let known = reader.audience_of(Layer::Table).fates();
    let best = if known.len() > 1 { best_night(&known).map(|night| night.iteration) } else { None };
    let mut columns = Vec::new();
    for (index, night) in nights.iter().enumerate() {
        if nights.len() - index <= most || Some(night.iteration) == best {
            columns.push(Column { night, known: &known[index] });
        }
    }

    let has_died =
        |card: &&CardRef| columns.iter().any(|column| column.night.dead.contains_key(&card.id));
    let (mut people, spared): (Vec<&CardRef>, Vec<_>) = townsfolk.iter().partition(has_died);
    if townsfolk.len() <= ALL_LISTED {
        people.extend(spared);
    }

    let scores = columns.iter().map(|column| in_all(reader, column.night, column.known));
    let mut rows =
        vec![GridRow { label: "In all".into(), cells: scores.collect(), ..GridRow::default() }];
    for card in people {
        let label = plain(&words![privacy_mark(card.layer), card.name()]);
        let cells =
            columns.iter().map(|column| vec![cell(reader, *card, column.night, column.known)]);
        rows.push(GridRow { label, cells: cells.collect(), ..GridRow::default() });
    }

    let tonight = reader.iteration();
    let titles = columns.iter().map(|column| column_title(column.known.iteration, tonight, best));
    Some(Grid {
        corner: "Who".into(),
        columns: titles.collect(),
        rows,
        earlier: 0,
        ..Grid::default()
    })
}

/// The table's tally, and the GM's where that differs.
pub fn tallies(reader: Reader) -> Vec<Line> {
    let public = reader.audience_of(Layer::Table);
    let mut lines = summary(public, &public.fates());
    if reader.screen().is_some() {
        let mut truth = summary(reader, &reader.fates());
        truth.retain(|line| !lines.contains(line));
        lines.extend(truth.into_iter().map(|line| words![privacy_mark(Layer::Screen), line]));
    }
    lines
}

/// With `hours`, it is for a game in hand, and has what is ahead.
pub fn panel(reader: Reader, hours: Option<&Hours>) -> Panel {
    let grid = grid(reader, if hours.is_some() { ON_A_SCREEN } else { usize::MAX });
    let mut sections = vec![panel::listing("", tallies(reader))];
    if let Some(hours) = hours {
        sections.push(ahead::section(reader, hours, MOST_AHEAD));
        sections.push(panel::section("Not revealed", ahead::unrevealed_rows(reader, MOST_AHEAD)));
    }
    let offers = vec![Call::to("why").subject("").partial("ask why")];
    Panel { grid, offers, ..panel::of("fates", "Fates", sections) }
}

/// A line for each person, as a pipe or a screen reader gets it.
pub fn lines(reader: Reader) -> Vec<Line> {
    let mut lines = tallies(reader);
    let Some(grid) = grid(reader, ON_A_SCREEN) else { return lines };
    for row in &grid.rows {
        let cells = grid.columns.iter().zip(&row.cells).map(|(night, cell)| {
            words![aside(format!("{} ", night.to_lowercase())), joined(cell.iter().cloned(), ", ")]
        });
        lines.push(words![name(&row.label), ": ", joined(cells, ", ")]);
    }
    lines
}

/// A few sentences for a seat that comes back to a table after it was closed.
pub fn previously(reader: Reader) -> Option<String> {
    let hours = reader.hours()?;
    let nights = reader.fates();
    let is_unplayed = nights.len() < 2
        && reader.time(hours) == hours.nightfall
        && reader.table.under::<Beat>(reader.iteration()).next().is_none();
    if is_unplayed {
        return None;
    }

    let (tonight, earlier) = nights.split_last()?;
    let mut sentences =
        vec![format!("Previously: it is {} in {}", reader.time(hours), reader.iteration())];
    if let Some(last) = earlier.last()
        && !reader.townsfolk().is_empty()
    {
        sentences.push(format!("Last night, {}", plain(&verdict(reader, last))));
        if let Some(best) = best_night(&nights)
            && (!last.score.counts() || best.toll() < last.toll())
        {
            let living = best.tally.living();
            sentences.push(format!("The best night was {}, with {living} alive", best.iteration));
        }
    }

    let dead = tonight.dead.keys().take(MOST_LISTED).filter_map(|card| reader.name_of(*card));
    let dead = listed(dead, "and");
    if !dead.is_empty() {
        sentences.push(format!("Lost tonight: {dead}"));
    }
    if let Some((_, fix)) = reader.open_fixes().next() {
        sentences.push(format!("First on the plan: {}", excerpt(&fix.text)));
    }
    Some(sentences.join(". ") + ".")
}
