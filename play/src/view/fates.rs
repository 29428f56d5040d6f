//! Who lived on each night, and the best night so far.

use crate::view::{ahead, panel};
use crate::words::{
    CardWords, aside, begun, cards_in_words, excerpt, joined, listed, name, privacy_mark, span,
    time_of_death, words,
};
use garou_protocol::{Grid, GridRow, Line, Panel, Role, plain};
use garou_rules::model::{Beat, Death, Hours, Layer};
use garou_rules::names::MOST_LISTED;
use garou_rules::queries::{
    CardQueries, CardRef, FateQueries, NightFates, NightQueries, Score, best_night,
};
use garou_rules::table::Reader;

/// In a larger town, only those who have died on some night get a row.
const ALL_LISTED: usize = 40;
/// How many of the latest nights a screen gets, beside the best.
pub const ON_A_SCREEN: usize = 12;

pub const AS_FAR_AS_YOU_KNOW: &str = "as far as you know";
const MOST_NAMED: usize = 12;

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

/// A night's score, and who does not live.
pub fn verdict(reader: Reader, night: &NightFates) -> Line {
    let mut dead =
        Vec::from_iter(night.tally.lost.iter().map(|one| words![reader.card_span(*one)]));
    if dead.len() > MOST_NAMED {
        let more = dead.drain(MOST_NAMED..).count();
        dead.push(words![format!("{more} more")]);
    }
    let lost = match night.score {
        _ if dead.is_empty() => Line::new(),
        Score::CutShort(_) | Score::Untold => {
            words![aside("; known dead: "), joined(dead.into_iter(), " and ")]
        }
        _ => words![aside("; not "), joined(dead.into_iter(), " or ")],
    };
    let doubt = (night.score == Score::Unchecked).then(|| aside(format!(", {AS_FAR_AS_YOU_KNOW}")));
    words![
        score(night),
        doubt,
        lost,
        other_dead(reader, night).map(|others| words![aside("; "), others])
    ]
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
    match best_night(nights) {
        Some(best) if best.iteration != tonight.iteration => {
            lines.push(words![
                format!("The best night so far was {}: ", best.iteration),
                verdict(reader, best)
            ]);
        }
        Some(_) if nights.len() > 1 => lines.push(words!["It is the best night so far."]),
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
    let is_newer = card.layer == Layer::Table && Some(card.id) > known.tally.newest;
    let knows_all = reader.screen().is_some();
    match (known.dead.get(&card.id), night.dead.get(&card.id), night.score) {
        (Some(death), ..) => died(death),
        (None, Some(death), _) => words![privacy_mark(Layer::Screen), died(death)],
        _ if is_newer => words![aside("no card yet")],
        (.., Score::Whole) => words![span(Role::Good, "lived")],
        (.., Score::Untold | Score::Unchecked) if knows_all => words![span(Role::Good, "lived")],
        (.., Score::SoFar) if knows_all => words![span(Role::Good, "alive")],
        (.., Score::SoFar) => words![aside("no news")],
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

/// The townsfolk down, and the last `most` nights and the best across.
pub fn grid(reader: Reader, most: usize) -> Option<Grid> {
    let public = reader.audience_of(Layer::Table);
    let nights = reader.fates();
    let known = public.fates();
    let townsfolk = reader.townsfolk();
    let best = best_night(&known).map(|night| night.iteration).filter(|_| known.len() > 1);
    let shown =
        Vec::from_iter((0..nights.len()).filter(|index| {
            nights.len() - index <= most || Some(nights[*index].iteration) == best
        }));
    let title = |index: &usize| {
        let night = known[*index].iteration;
        let note = match (night == reader.iteration(), Some(night) == best) {
            (true, true) => " (now, best)",
            (true, false) => " (now)",
            (false, true) => " (best)",
            (false, false) => "",
        };
        format!("Night {}{note}", night.0)
    };
    let count = |index: &usize| in_all(reader, &nights[*index], &known[*index]);
    let mut rows =
        vec![GridRow { label: "In all".into(), cells: shown.iter().map(count).collect() }];
    let has_died =
        |card: &&CardRef| shown.iter().any(|index| nights[*index].dead.contains_key(&card.id));
    let (died, spared): (Vec<&CardRef>, Vec<_>) = townsfolk.iter().partition(has_died);
    for card in died.into_iter().chain(spared.into_iter().filter(|_| townsfolk.len() <= ALL_LISTED))
    {
        let cells =
            shown.iter().map(|index| vec![cell(reader, *card, &nights[*index], &known[*index])]);
        rows.push(GridRow {
            label: plain(&words![privacy_mark(card.layer), card.name()]),
            cells: cells.collect(),
        });
    }
    (!townsfolk.is_empty()).then(|| Grid {
        corner: "Who".into(),
        columns: shown.iter().map(title).collect(),
        rows,
        earlier: 0,
    })
}

/// The table's tally, and the GM's where that differs.
pub fn tallies(reader: Reader) -> Vec<Line> {
    let public = reader.audience_of(Layer::Table);
    let mut lines = summary(public, &public.fates());
    let truth = reader.screen().map(|_| summary(reader, &reader.fates())).unwrap_or_default();
    let truth = Vec::from_iter(
        truth
            .into_iter()
            .filter(|line| !lines.contains(line))
            .map(|line| words![privacy_mark(Layer::Screen), line]),
    );
    lines.extend(truth);
    lines
}

/// With `hours`, it is for a game in hand, and has what is ahead.
pub fn panel(reader: Reader, hours: Option<&Hours>) -> Panel {
    const MOST_AHEAD: usize = 40;
    let grid = grid(reader, if hours.is_some() { ON_A_SCREEN } else { usize::MAX });
    let ahead = hours.map(|hours| ahead::section(reader, hours, MOST_AHEAD)).unwrap_or_default();
    let unrevealed = hours.map(|_| ahead::unrevealed_rows(reader, MOST_AHEAD)).unwrap_or_default();
    let sections = vec![
        panel::listing("", tallies(reader)),
        ahead,
        panel::section("Not revealed", unrevealed),
    ];
    Panel { grid, offers: vec![begun("ask why", "why ")], ..panel::of("fates", "Fates", sections) }
}

/// A line for each person, as a pipe or a screen reader gets it.
pub fn lines(reader: Reader) -> Vec<Line> {
    let mut lines = tallies(reader);
    for (grid, row) in grid(reader, ON_A_SCREEN)
        .iter()
        .flat_map(|grid| grid.rows.iter().map(move |row| (grid, row)))
    {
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
    if nights.len() < 2
        && reader.time(hours) == hours.nightfall
        && reader.table.under::<Beat>(reader.iteration()).next().is_none()
    {
        return None;
    }
    let mut sentences =
        vec![format!("Previously: it is {} in {}", reader.time(hours), reader.iteration())];
    let last = nights.iter().rev().nth(1).filter(|_| !reader.townsfolk().is_empty());
    sentences.extend(last.map(|last| format!("Last night, {}", plain(&verdict(reader, last)))));
    let best = best_night(&nights)
        .filter(|best| last.is_some_and(|last| !last.score.counts() || best.toll() < last.toll()));
    sentences.extend(best.map(|best| {
        format!("The best night was {}, with {} alive", best.iteration, best.tally.living())
    }));
    let dead = Vec::from_iter(
        nights.last()?.dead.keys().take(MOST_LISTED).filter_map(|card| reader.name_of(*card)),
    );
    sentences.extend((!dead.is_empty()).then(|| format!("Lost tonight: {}", listed(dead, "and"))));
    sentences.extend(
        reader
            .open_fixes()
            .next()
            .map(|(_, fix)| format!("First on the plan: {}", excerpt(&fix.text))),
    );
    Some(sentences.join(". ") + ".")
}
