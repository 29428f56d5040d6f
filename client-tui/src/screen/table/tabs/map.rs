//! The town as boxes on a grid, with its roads and who is where.

use crate::screen::{action::Action, key::Key, paint::*};
use garou_protocol::MapPlace;
use ratatui::layout::Rect;
use std::collections::{BTreeMap, HashMap};

/// A box's sides, and a space inside each.
const SIDES: usize = 4;
/// A box is squeezed no further than this, unless what it holds is narrower still.
const NARROWEST: usize = 17;
const WIDEST: usize = 34;
const MOST_INSIDE: usize = 8;
/// The columns between boxes where there is room. Otherwise there is one.
const WIDE_GAP: usize = 3;

/// The nearest place in the arrow's direction. With none selected, Up or Down selects the first.
pub fn neighbour<'a>(
    places: &'a [MapPlace],
    from: Option<&str>,
    key: &Key,
) -> Option<&'a MapPlace> {
    let Some(from) = places.iter().find(|place| Some(&*place.card) == from) else {
        return key.rows().and(places.iter().min_by_key(|place| (place.y, place.x)));
    };
    let (east, south) = match key {
        Key::Left => (-1, 0),
        Key::Right => (1, 0),
        _ => (0, key.rows()?.signum() as i64),
    };
    let distances = places.iter().filter_map(|place| {
        let x = i64::from(place.x) - i64::from(from.x);
        let y = i64::from(place.y) - i64::from(from.y);
        let ahead = x * east + y * south;
        let aside = (x * south + y * east).abs();
        (ahead > 0).then_some((ahead + 2 * aside, place))
    });
    distances.min_by_key(|(distance, _)| *distance).map(|(_, place)| place)
}

/// A column or a row: where it is on the grid, and the least and the most room that it can use.
type Want = (u32, usize, usize);

/// As many columns or rows around `centre` as fit, each with its share of the room.
fn share_out(wants: &[Want], centre: u32, room: usize) -> Vec<(u32, usize)> {
    let Some(start) = wants.iter().position(|want| want.0 == centre) else { return Vec::new() };
    let mut first = start;
    let mut last = start;
    let mut used = wants[start].1.min(room);
    loop {
        let before = (first, last);
        if let Some(next) = wants.get(last + 1).filter(|next| used + 1 + next.1 <= room) {
            last = last + 1;
            used = used + 1 + next.1;
        }
        if let Some(next) = wants[..first].last().filter(|next| used + 1 + next.1 <= room) {
            first = first - 1;
            used = used + 1 + next.1;
        }
        if before == (first, last) {
            break;
        }
    }
    let wants = &wants[first..=last];
    let mut shares: Vec<_> = wants.iter().map(|want| (want.0, want.1.min(room))).collect();
    for _ in used..room {
        let wanting = shares.iter_mut().zip(wants).filter(|(share, want)| share.1 < want.2);
        // Filling the nearest to full first leaves the fewest boxes cramped.
        match wanting.min_by_key(|(share, want)| want.2 - share.1) {
            Some((share, _)) => share.1 += 1,
            None => break,
        }
    }
    shares
}

struct TownMap<'a> {
    places: &'a [MapPlace],
    /// By card, each road from both of its ends.
    roads: HashMap<&'a str, Vec<&'a MapPlace>>,
}

/// The way to a place on a neighbouring square, east and south.
fn step(from: &MapPlace, to: &MapPlace) -> Option<(i64, i64)> {
    let east = i64::from(to.x) - i64::from(from.x);
    let south = i64::from(to.y) - i64::from(from.y);
    (east.abs().max(south.abs()) == 1).then_some((east, south))
}

impl<'a> TownMap<'a> {
    fn new(places: &'a [MapPlace]) -> Self {
        let by_card: HashMap<_, _> = places.iter().map(|place| (&*place.card, place)).collect();
        let mut roads: HashMap<_, Vec<_>> = HashMap::new();
        for place in places {
            for other in place.beside.iter().filter_map(|card| by_card.get(&**card)) {
                roads.entry(&*place.card).or_default().push(*other);
                roads.entry(&*other.card).or_default().push(place);
            }
        }
        Self { places, roads }
    }

    fn roads_from(&self, place: &MapPlace) -> impl Iterator<Item = &'a MapPlace> {
        self.roads.get(&*place.card).into_iter().flatten().copied()
    }

    /// Who is there, and the roads that cannot be drawn because other places lie in their way.
    fn contents(&self, place: &MapPlace) -> Vec<Words> {
        let far = self.roads_from(place).filter(|other| step(place, other).is_none());
        let far = far.map(|other| vec![dim(format!("road to {}", other.name))]);
        place.here.iter().map(|line| styled(line)).chain(far).collect()
    }

    /// The rows of a box's name, and those of each thing in it.
    fn wrapped(&self, place: &MapPlace, columns: usize) -> (Vec<Words>, Vec<Vec<Words>>) {
        let room = columns.saturating_sub(SIDES).max(1);
        let contents = self.contents(place).into_iter().map(|line| wrap(&line, room, 1));
        (wrap(&[bold(&place.name)], room, 0), contents.collect())
    }

    fn columns(&self) -> Vec<Want> {
        let mut widest = BTreeMap::new();
        for place in self.places {
            let lines = self.contents(place).into_iter().chain([vec![bold(&place.name)]]);
            // The foot has to say "secret +9".
            let wanted =
                (lines.map(|line| width(&line)).max().unwrap_or(0).max(11) + SIDES).min(WIDEST);
            widest.entry(place.x).and_modify(|most| *most = wanted.max(*most)).or_insert(wanted);
        }
        widest.into_iter().map(|(x, most)| (x, most.min(NARROWEST), most)).collect()
    }

    /// An empty box has `if_empty` rows inside it.
    fn rows(&self, columns: &[(u32, usize)], if_empty: usize) -> Vec<Want> {
        let mut rows: BTreeMap<u32, (usize, usize)> = BTreeMap::new();
        for place in self.places {
            let Some((_, wide)) = columns.iter().find(|(x, _)| *x == place.x) else { continue };
            let (name, contents) = self.wrapped(place, *wide);
            let inside: usize = contents.iter().map(Vec::len).sum();
            let (least, most) = rows.entry(place.y).or_default();
            *least = (name.len() + 1 + inside.min(1)).max(*least);
            *most = (name.len() + 1 + inside.clamp(if_empty, MOST_INSIDE)).max(*most);
        }
        rows.into_iter().map(|(y, (least, most))| (y, least, most)).collect()
    }
}

/// The rows that would show all of it that fits across.
pub fn height(places: &[MapPlace], across: usize) -> usize {
    let town = TownMap::new(places);
    let Some(centre) = busiest(places) else { return 0 };
    let columns = share_out(&town.columns(), centre.x, across.saturating_sub(2));
    all_of(&town.rows(&columns, 1))
}

fn all_of(wants: &[Want]) -> usize {
    wants.iter().map(|(.., most)| most + 1).sum::<usize>().saturating_sub(1)
}

fn busiest(places: &[MapPlace]) -> Option<&MapPlace> {
    places.iter().rev().max_by_key(|place| place.here.len())
}

/// When it does not fit, it shows the part around the selected place, or else the busiest.
pub fn draw(canvas: &mut Canvas, whole: Rect, places: &[MapPlace], selected: Option<&str>) {
    let is_selected = |place: &MapPlace| Some(&*place.card) == selected;
    let Some(centre) = places.iter().find(|place| is_selected(place)).or(busiest(places)) else {
        return;
    };
    let town = TownMap::new(places);
    let mut area = inset(whole, 1);
    let columns = share_out(&town.columns(), centre.x, area.width.into());
    let roomy = Some(town.rows(&columns, 1)).filter(|rows| all_of(rows) <= area.height.into());
    let wanted = roomy.unwrap_or_else(|| town.rows(&columns, 0));
    let mut rows = share_out(&wanted, centre.y, area.height.into());
    let is_in = |all: &[(u32, usize)], at: u32| all.iter().any(|(other, _)| *other == at);
    let mut verge = whole;
    if places.iter().any(|place| !is_in(&columns, place.x) || !is_in(&rows, place.y)) {
        let how = if selected.is_some() {
            "the arrows move about"
        } else {
            "↓, then any arrow. ↑ steps through the night"
        };
        canvas.put_right(&mut take_bottom(&mut area, 1), &[dim(format!("The map goes on: {how}"))]);
        take_bottom(&mut verge, 1);
        // The roads that leave the screen need a row above and below.
        take_top(&mut area, 1);
        rows = share_out(&wanted, centre.y, usize::from(area.height).saturating_sub(1));
    }
    let spread: usize = columns.iter().map(|(_, wide)| wide + WIDE_GAP).sum();
    let gap = if spread <= usize::from(area.width) + WIDE_GAP { WIDE_GAP } else { 1 };

    let square = |place: &MapPlace| {
        let before = |all: &[(u32, usize)], at: u32, gap: usize| {
            let index = all.iter().position(|(other, _)| *other == at)?;
            Some((all[..index].iter().map(|(_, size)| size + gap).sum(), all[index].1))
        };
        let (left, wide) = before(&columns, place.x, gap)?;
        let (top, tall) = before(&rows, place.y, 1)?;
        let mut square = area;
        take_left(&mut square, left);
        take_top(&mut square, top);
        Some(take_top(&mut take_left(&mut square, wide), tall))
    };
    let mut roads = BTreeMap::new();
    for (place, square) in places.iter().filter_map(|place| Some((place, square(place)?))) {
        draw_place(canvas, square, &town, place, is_selected(place));
        for way in town.roads_from(place).filter_map(|other| step(place, other)) {
            for (cell, stroke) in strokes(square, way, gap) {
                let known = roads.entry(cell).or_insert(stroke);
                *known = if *known == stroke { stroke } else { "╳" };
            }
        }
    }
    for ((x, y), stroke) in roads {
        if let (Ok(x), Ok(y)) = (x.try_into(), y.try_into()) {
            canvas.put(Rect::new(x, y, 1, 1).intersection(verge), &[normal(stroke)]);
        }
    }
}

/// The cells of the road that leaves a box one way.
fn strokes(square: Rect, way: (i64, i64), gap: usize) -> Vec<((i64, i64), &'static str)> {
    let [left, right, top, bottom] =
        [square.left(), square.right(), square.top(), square.bottom()].map(i64::from);
    let beyond = |distance: i64| if way.0 < 0 { left - 1 - distance } else { right + distance };
    let gap = i64::from(cells(gap));
    let y = if way.1 < 0 { top - 1 } else { bottom };
    match way {
        (_, 0) => (0..gap).map(|along| ((beyond(along), (top + bottom) / 2), "─")).collect(),
        (0, _) => vec![(((left + right) / 2, y), "│")],
        (east, south) => vec![((beyond(gap / 2), y), if east == south { "╲" } else { "╱" })],
    }
}

fn draw_place(canvas: &mut Canvas, square: Rect, town: &TownMap, place: &MapPlace, selected: bool) {
    let (mut rows, contents) = town.wrapped(place, square.width.into());
    if selected {
        rows.iter_mut().flatten().for_each(|piece| *piece = reversed(&piece.content));
    }
    let title = rows.remove(0);
    let mut hidden = contents.len();
    let room = usize::from(square.height).saturating_sub(2);
    for (index, lines) in contents.into_iter().enumerate() {
        if rows.len() + if index == 0 { 1 } else { lines.len() } > room {
            break;
        }
        rows.extend(lines);
        hidden -= 1;
    }
    let notes = [place.secret.then(|| "secret".into()), (hidden > 0).then(|| format!("+{hidden}"))];
    let inside =
        canvas.frame(square, &title, &notes.into_iter().flatten().collect::<Vec<_>>().join(" "));
    canvas.rows(inside, &rows);
    if selected {
        canvas.put(Rect { width: square.width.min(1), ..square }, &[bold(">")]);
    }
    canvas.on_click(square, Action::Card(place.card.clone()));
}

/// Whether every column of the map has room.
pub fn fits(places: &[MapPlace], width: usize) -> bool {
    let columns = std::collections::BTreeSet::from_iter(places.iter().map(|place| place.x));
    columns.len() * (NARROWEST + 1) <= width + 1
}
