//! The town as boxes on a grid, with who is where.

use crate::screen::{action::Action, key::Key, paint::*};
use garou_protocol::MapPlace;
use ratatui::layout::Rect;

const NARROWEST: usize = 19;
const WIDEST: usize = 30;
/// A box's edges and one row of names.
const SHORTEST: usize = 3;
const TALLEST: usize = 7;

fn extent(places: &[MapPlace], along: fn(&MapPlace) -> u32) -> usize {
    places.iter().map(|place| (along(place) as usize).saturating_add(1)).max().unwrap_or(0)
}

fn box_height(places: &[MapPlace]) -> usize {
    (places.iter().map(|place| place.here.len()).max().unwrap_or(0) + 2).clamp(SHORTEST, TALLEST)
}

/// The rows that would show it all.
pub fn height(places: &[MapPlace]) -> usize {
    extent(places, |place| place.y).saturating_mul(box_height(places) + 1)
}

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
        let (x, y) =
            (i64::from(place.x) - i64::from(from.x), i64::from(place.y) - i64::from(from.y));
        let (ahead, aside) = (x * east + y * south, (x * south + y * east).abs());
        (ahead > 0).then_some((ahead + 2 * aside, place))
    });
    distances.min_by_key(|(distance, _)| *distance).map(|(_, place)| place)
}

/// When it does not fit, it shows the part around the selected place, or else the busiest.
pub fn draw(canvas: &mut Canvas, area: Rect, places: &[MapPlace], selected: Option<&str>) {
    let mut area = inset(area, 1);
    let (across, down) =
        (extent(places, |place| place.x).max(1), extent(places, |place| place.y).max(1));
    let wide = (usize::from(area.width) / across).clamp(NARROWEST, WIDEST);
    if across > usize::from(area.width) / wide || down > usize::from(area.height) / SHORTEST {
        canvas.put_right(
            &mut take_bottom(&mut area, 1),
            &[dim("The map goes on: ↓, then any arrow")],
        );
    }
    let tall = (usize::from(area.height) / down).clamp(SHORTEST, box_height(places) + 1);
    let gap = usize::from(tall > box_height(places));
    let (columns, rows) =
        ((usize::from(area.width) / wide).max(1), (usize::from(area.height) / tall).max(1));
    let is_selected = |place: &&MapPlace| Some(&*place.card) == selected;
    let busiest = || places.iter().rev().max_by_key(|place| place.here.len());
    let Some(centre) = places.iter().find(is_selected).or_else(busiest) else { return };
    let left = (centre.x as usize).saturating_sub(columns / 2).min(across.saturating_sub(columns));
    let top = (centre.y as usize).saturating_sub(rows / 2).min(down.saturating_sub(rows));

    let in_sight = |place: &&MapPlace| {
        (left..left + columns).contains(&(place.x as usize))
            && (top..top + rows).contains(&(place.y as usize))
    };
    let shown: Vec<&MapPlace> = places.iter().filter(in_sight).collect();
    for place in &shown {
        let mut square = area;
        take_left(&mut square, (place.x as usize - left) * wide);
        take_top(&mut square, (place.y as usize - top) * tall);
        let mut square = take_top(&mut take_left(&mut square, wide), tall);
        let (mut east, mut south) = (take_right(&mut square, 2), take_bottom(&mut square, gap));
        let leads_to = |x: u32, y: u32| {
            let is_there = |other: &&&MapPlace| {
                (other.x, other.y) == (place.x.saturating_add(x), place.y.saturating_add(y))
            };
            shown.iter().find(is_there).is_some_and(|other| {
                place.beside.contains(&other.card) || other.beside.contains(&place.card)
            })
        };
        if leads_to(1, 0) {
            take_top(&mut east, 1);
            canvas.rule(east);
        }
        if leads_to(0, 1) {
            take_left(&mut south, wide / 2 - 1);
            canvas.upright_rule(south);
        }
        draw_place(canvas, square, place, is_selected(place));
    }
}

fn draw_place(canvas: &mut Canvas, square: Rect, place: &MapPlace, selected: bool) {
    let title = if selected { reversed(format!("> {}", place.name)) } else { bold(&place.name) };
    let rows = usize::from(square.height).saturating_sub(2);
    let hidden = place.here.len().checked_sub(rows).filter(|&hidden| hidden > 0);
    let notes =
        [place.secret.then(|| "secret".to_owned()), hidden.map(|count| format!("+{count}"))];
    let inside =
        canvas.frame(square, &[title], &notes.into_iter().flatten().collect::<Vec<_>>().join(" "));
    canvas.rows(inside, &place.here.iter().take(rows).map(|line| styled(line)).collect::<Vec<_>>());
    canvas.target(square, Action::Card(place.card.clone()));
}
