//! Who lived on each night, and the best night so far.

use crate::view::{ahead, panel};
use crate::words::{
    CardSpan, aside, begun, excerpt, joined, listed, name, privacy_mark, span, words,
};
use garou_protocol::{Grid, GridRow, Line, Panel, Role, plain};
use garou_rules::model::{Beat, CardId, Hours, Layer};
use garou_rules::names::MOST_LISTED;
use garou_rules::queries::{
    CardQueries, CardRef, FateQueries, NightFates, NightQueries, best_night,
};
use garou_rules::table::Reader;

/// In a larger town, only those who have died on some night get a row.
const ALL_LISTED: usize = 40;
/// How many of the latest nights a screen gets, beside the best.
pub const ON_A_SCREEN: usize = 12;

fn tally(night: &NightFates, of: usize) -> String {
    format!("{} of {of} live", night.living)
}

/// "7 of 9 live", and who does not.
pub fn verdict(see: Reader, night: &NightFates) -> Line {
    const MOST_NAMED: usize = 12;
    let townsfolk = see.townsfolk();
    let mut dead = Vec::from_iter(
        townsfolk
            .iter()
            .filter(|one| night.dead.contains_key(&one.id))
            .map(|one| words![one.span()]),
    );
    if dead.len() > MOST_NAMED {
        let more = dead.drain(MOST_NAMED..).count();
        dead.push(words![format!("{more} more")]);
    }
    let dead =
        (!dead.is_empty()).then(|| words![aside("; not "), joined(dead.into_iter(), " or ")]);
    words![tally(night, townsfolk.len()), dead]
}

/// Nothing, in a town with nobody to save.
pub fn summary(see: Reader, nights: &[NightFates]) -> Vec<Line> {
    let Some(tonight) = nights.last().filter(|_| !see.townsfolk().is_empty()) else {
        return Vec::new();
    };
    let so_far =
        see.hours().filter(|_| !tonight.is_whole).map(|hours| format!(", by {}", see.time(hours)));
    let best = best_night(nights).filter(|_| nights.len() > 1).map(|best| {
        match best.iteration == tonight.iteration {
            true => words!["It is the best night so far."],
            false => words![
                format!("The best night so far was {}: ", best.iteration),
                verdict(see, best)
            ],
        }
    });
    std::iter::once(words!["Tonight", so_far, ": ", verdict(see, tonight)]).chain(best).collect()
}

fn cell(card: CardId, night: &NightFates, known: &NightFates, is_tonight: bool) -> Line {
    match (known.dead.get(&card), night.dead.get(&card)) {
        (Some(death), _) => words![span(Role::Terrible, "died"), aside(format!(" {}", death.time))],
        (None, Some(death)) => words![
            privacy_mark(Layer::Screen),
            span(Role::Terrible, "died"),
            aside(format!(" {}", death.time))
        ],
        (None, None) => {
            words![span(Role::Good, if is_tonight && !night.is_whole { "alive" } else { "lived" })]
        }
    }
}

/// The townsfolk down, and the last `most` nights and the best across.
pub fn grid(see: Reader, most: usize) -> Option<Grid> {
    let public = see.audience_of(Layer::Table);
    let (nights, known, townsfolk) = (see.fates(), public.fates(), see.townsfolk());
    let best = best_night(&known).map(|night| night.iteration).filter(|_| known.len() > 1);
    let shown =
        Vec::from_iter((0..nights.len()).filter(|index| {
            nights.len() - index <= most || Some(nights[*index].iteration) == best
        }));
    let title = |index: &usize| {
        let night = &known[*index];
        let notes = [
            (night.iteration == see.iteration(), "now"),
            (Some(night.iteration) == best, "best"),
            (!night.is_whole && night.iteration != see.iteration(), "cut short"),
        ];
        let notes =
            Vec::from_iter(notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)))
                .join(", ");
        format!(
            "Night {}{}",
            night.iteration.0,
            if notes.is_empty() { notes } else { format!(" ({notes})") }
        )
    };
    let of = public.townsfolk().len();
    let count =
        |index: &usize| {
            let in_truth = Some(&nights[*index])
                .filter(|night| (night.living, townsfolk.len()) != (known[*index].living, of));
            std::iter::once(words![tally(&known[*index], of)])
                .chain(in_truth.map(|night| {
                    words![privacy_mark(Layer::Screen), tally(night, townsfolk.len())]
                }))
                .collect()
        };
    let mut rows =
        vec![GridRow { label: "In all".into(), cells: shown.iter().map(count).collect() }];
    let has_died =
        |card: &&CardRef| shown.iter().any(|index| nights[*index].dead.contains_key(&card.id));
    let (died, spared): (Vec<&CardRef>, Vec<_>) = townsfolk.iter().partition(has_died);
    for card in died.into_iter().chain(spared.into_iter().filter(|_| townsfolk.len() <= ALL_LISTED))
    {
        let cells = shown.iter().map(|index| {
            vec![cell(card.id, &nights[*index], &known[*index], index + 1 == nights.len())]
        });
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
pub fn tallies(see: Reader) -> Vec<Line> {
    let public = see.audience_of(Layer::Table);
    let mut lines = summary(public, &public.fates());
    let truth = see.screen().map(|_| summary(see, &see.fates())).unwrap_or_default();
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
pub fn panel(see: Reader, hours: Option<&Hours>) -> Panel {
    const MOST_AHEAD: usize = 40;
    let grid = grid(see, if hours.is_some() { ON_A_SCREEN } else { usize::MAX });
    let ahead = hours.map(|hours| ahead::section(see, hours, MOST_AHEAD)).unwrap_or_default();
    let unrevealed = hours.map(|_| ahead::unrevealed_rows(see, MOST_AHEAD)).unwrap_or_default();
    let sections =
        vec![panel::listing("", tallies(see)), ahead, panel::section("Not revealed", unrevealed)];
    Panel { grid, offers: vec![begun("ask why", "why ")], ..panel::of("fates", "Fates", sections) }
}

/// A line for each person, as a pipe or a screen reader gets it.
pub fn lines(see: Reader) -> Vec<Line> {
    let mut lines = tallies(see);
    for (grid, row) in
        grid(see, ON_A_SCREEN).iter().flat_map(|grid| grid.rows.iter().map(move |row| (grid, row)))
    {
        let cells = grid.columns.iter().zip(&row.cells).map(|(night, cell)| {
            words![aside(format!("{} ", night.to_lowercase())), joined(cell.iter().cloned(), ", ")]
        });
        lines.push(words![name(&row.label), ": ", joined(cells, ", ")]);
    }
    lines
}

/// A few sentences for a seat that comes back to a table after it was closed.
pub fn previously(see: Reader) -> Option<String> {
    let (hours, nights) = (see.hours()?, see.fates());
    if nights.len() < 2
        && see.time(hours) == hours.nightfall
        && see.table.under::<Beat>(see.iteration()).next().is_none()
    {
        return None;
    }
    let mut sentences =
        vec![format!("Previously: it is {} in {}", see.time(hours), see.iteration())];
    let last = nights.iter().rev().nth(1).filter(|_| !see.townsfolk().is_empty());
    sentences.extend(last.map(|last| format!("Last night, {}", plain(&verdict(see, last)))));
    let best =
        best_night(&nights).filter(|best| last.is_some_and(|last| best.living > last.living));
    sentences.extend(
        best.map(|best| {
            format!("The best night was {}, with {} alive", best.iteration, best.living)
        }),
    );
    let dead = Vec::from_iter(
        nights.last()?.dead.keys().take(MOST_LISTED).filter_map(|card| see.name_of(*card)),
    );
    sentences.extend((!dead.is_empty()).then(|| format!("Lost tonight: {}", listed(dead, "and"))));
    sentences.extend(
        see.open_fixes()
            .next()
            .map(|(_, fix)| format!("First on the plan: {}", excerpt(&fix.text))),
    );
    Some(sentences.join(". ") + ".")
}
