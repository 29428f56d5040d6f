//! The head of a player's scene: where they are, who is there, and what the table remembers of it.

use crate::screen::{
    action::Action,
    paint::*,
    picture::{
        person,
        sky::{self, Sky},
    },
    table::view::View,
};
use garou_protocol::Scene;
use ratatui::layout::Rect;
use std::borrow::Cow;

/// Under this, the words need the picture's room.
const LEAST_COLUMNS_FOR_A_PICTURE: u16 = 70;

pub struct Place<'a> {
    scene: Cow<'a, Scene>,
    /// Beside its picture, if it can have one.
    pictured: Option<Vec<Words>>,
    plain: Vec<Words>,
}

fn title(scene: &Scene) -> Words {
    let mut title = vec![bold(scene.title.to_uppercase())];
    if scene.danger {
        title.push(warning("  ! danger"));
    }
    title
}

/// The people, and then the things.
fn here(scene: &Scene) -> Words {
    let mut here = Words::new();
    for (opening, are_things) in [("here: ", false), ("lying here: ", true)] {
        let listed = scene.here.iter().filter(|who| (who.kind == "thing") == are_things);
        for (index, who) in listed.enumerate() {
            let gap = if here.is_empty() { "" } else { "; " };
            here.extend([
                dim(if index == 0 { format!("{gap}{opening}") } else { ", ".into() }),
                person(who),
            ]);
        }
    }
    here
}

fn rows(scene: &Scene, inks: Inks, room: usize) -> Vec<Words> {
    let mut memory = inks.styled(&scene.memory);
    fade(&mut memory);
    let lines = [title(scene), here(scene), memory];
    lines.iter().filter(|line| !line.is_empty()).flat_map(|line| wrap(line, room, 2)).collect()
}

impl<'a> Place<'a> {
    /// Until there is a scene, the table's title stands for one.
    pub fn of(view: View<'a>, columns: u16, look: Look) -> Self {
        let title = view.client.greeting().map(|table| table.title.clone()).unwrap_or_default();
        let scene = view.table.status.scene.as_ref();
        let scene = scene.map_or(Cow::Owned(Scene { title, ..Scene::default() }), Cow::Borrowed);
        let inks = Inks::of(&view.table.status);
        let room = usize::from(columns).saturating_sub(2);
        let has_a_picture = Sky::can_be_drawn(look) && columns >= LEAST_COLUMNS_FOR_A_PICTURE;
        let pictured = has_a_picture.then(|| rows(&scene, inks, room - sky::PICTURE_COLUMNS));
        Self { pictured, plain: rows(&scene, inks, room), scene }
    }

    /// The lowest row of a picture is its treeline.
    pub fn rows(&self) -> usize {
        self.pictured.as_ref().map_or(self.plain.len(), |rows| sky::ROWS.max(rows.len() + 1))
    }

    /// Takes up to so many rows from the top of the area.
    pub fn draw(&self, canvas: &mut Canvas, area: &mut Rect, most_rows: usize) {
        let place = match &self.pictured {
            Some(rows) if self.rows() <= most_rows => {
                let place = take_top(area, self.rows());
                let sky = Sky { danger: self.scene.danger };
                sky.draw(canvas, place, Some(&self.scene.picture));
                sky.write(canvas, inset(place, 1), rows);
                place
            }
            _ => {
                let mut rows = self.plain.clone();
                if rows.len() > most_rows {
                    let words =
                        [title(&self.scene), vec![normal("   ")], here(&self.scene)].concat();
                    rows = cut_to(
                        wrap(&words, usize::from(area.width).saturating_sub(2), 2),
                        most_rows,
                    );
                }
                let place = take_top(area, rows.len());
                canvas.rows(inset(place, 1), &rows);
                place
            }
        };
        take_top(area, usize::from(most_rows > place.height.into()));
        if let Some(card) = &self.scene.place {
            canvas.on_click(place, Action::Card(card.clone()));
        }
    }
}
