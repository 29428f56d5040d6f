//! A strip of night: firs, a moon, and a place with its lamps lit. It brings its own paper, so it
//! is the same on light and dark.

use super::scattered;
use crate::screen::paint::*;
use ratatui::{
    layout::Rect,
    style::{Color, Modifier, Style},
};

/// The columns at the right that the place and the moon need.
pub const PICTURE_COLUMNS: usize = 30;
/// The rows that the tallest building needs.
pub const ROWS: usize = 4;

const CALM: u8 = 17;
const DANGER: u8 = 52;
const SHADOW: u8 = 16;
const STONE: u8 = 103;
const NEEDLES: u8 = 23;
const LAMP: u8 = 220;
const MOONLIGHT: u8 = 230;
const FAINT: u8 = 146;
const BLOOD: u8 = 203;
const LEAF: u8 = 114;
const HEATHER: u8 = 183;

// Rows of dots from the top, with `/` between them: `#` is solid, `o` is lit and `x` is dark.
const HOUSE: &str = "    ###  #  /  ######## /###########/ #o###x#o# / #####x### ";
const CHURCH: &str = "  #        / ###       /  #        / ###       / #o# ##### / ##########/ ####o#o## / #x####### ";
const TOWER: &str =
    "  # # # #  /  #######  /   ##o##   /   #####   /   #o###   /  ###x###  /  ###x###  ";
const MILL: &str =
    "##     ##  / ##   ##   /   #o#     / ## # ##   /## ### ##  /   ###     /  ##x##    ";
const HALL: &str = "     #     /    #o#    / ######### /###########/ #o#o#o#o# / ####x#### ";
const GRAVES: &str = "     #     / #  ###    /###  #   # / #   #  ###/ # #####  #/###########";
const TREES: &str = "  ###      / ##o##  ## / #o### ##o#/  ###  ####/   #    ## /   #    #  ";
const ROCKS: &str = "    ##     /   #### #  /  ######## / ###xxx### /####xox####";
const WELL: &str = "   #####   /  #######  /  #  o  #  /  #     #  /  #######  /  #######  ";
const SIGNPOST: &str = "    #      /    #####  / ####      /    #      /    #      ";
const WOLF: &str =
    "   # #    /   ###    /###o##    /   ####   /  #####  #/  ###### #/  # ##### /  # ####  ";
const MOON: &str = " ## /####/####/ ## ";
const FIR: &str = "  #  /  #  / ### / ### /#####/  #  ";

/// A drawing for each of these, if the name of a card's picture has it in it.
const BUILDINGS: [(&[&str], &str); 8] = [
    (&["church", "chapel"], CHURCH),
    (&["tower", "castle", "ruin", "lookout", "lighthouse", "gate", "wall", "gaol"], TOWER),
    (&["mill"], MILL),
    (&["hall", "manor", "school", "court", "inn", "market", "hospital", "station"], HALL),
    (&["graveyard", "crypt"], GRAVES),
    (&["forest", "oak", "orchard", "camp", "field", "pond"], TREES),
    (&["cave", "mine", "hill", "stones", "quarry"], ROCKS),
    (&["well", "square"], WELL),
];

#[derive(Clone, Copy)]
pub struct Sky {
    pub danger: bool,
}

/// Two dots to a cell, one above the other.
struct Dots {
    columns: usize,
    colours: Vec<u8>,
}

impl Dots {
    fn height(&self) -> usize {
        self.colours.len() / self.columns
    }

    /// Stands the drawing on the row of dots above `foot`.
    fn stamp(&mut self, drawing: &str, left: usize, foot: usize, solid: u8) {
        let rows = (0..foot).rev().zip(drawing.rsplit('/'));
        for (y, row) in rows.skip(foot.saturating_sub(self.height())) {
            for (x, dot) in (left..self.columns).zip(row.chars()) {
                self.colours[y * self.columns + x] = match dot {
                    '#' => solid,
                    'o' => LAMP,
                    'x' => SHADOW,
                    _ => continue,
                };
            }
        }
    }

    /// The background is the upper dot, since some terminals leave gaps between rows of glyphs.
    fn row(&self, row: usize) -> Words {
        let cell = |x: usize| {
            let upper = self.colours[2 * row * self.columns + x];
            let lower = self.colours[(2 * row + 1) * self.columns + x];
            let style = Style::new().fg(Color::Indexed(lower)).bg(Color::Indexed(upper));
            Piece::styled(if upper == lower { " " } else { "▄" }, style)
        };
        (0..self.columns).map(cell).collect()
    }
}

fn building(picture: &str) -> &'static str {
    let is_named = |names: &[&str]| names.iter().any(|name| picture.contains(name));
    match BUILDINGS.iter().find(|(names, _)| is_named(names)) {
        Some((_, drawing)) => drawing,
        None if picture.is_empty() || picture.contains("crossroads") => SIGNPOST,
        None => HOUSE,
    }
}

impl Sky {
    /// It is made of colours and half blocks.
    pub fn can_be_drawn(look: Look) -> bool {
        look.colour && !look.ascii
    }

    fn paper(self) -> u8 {
        if self.danger { DANGER } else { CALM }
    }

    /// The lowest row is the treeline. The place with this picture, if any, stands at the right.
    pub fn draw(self, canvas: &mut Canvas, area: Rect, picture: Option<&str>) {
        if area.is_empty() {
            return;
        }
        let columns = usize::from(area.width);
        let ground = 2 * usize::from(area.height);
        let mut dots = Dots { columns, colours: vec![self.paper(); columns * ground] };
        if let Some(picture) = picture {
            let left = columns.saturating_sub(PICTURE_COLUMNS);
            dots.stamp(MOON, left + 25, 5, MOONLIGHT);
            dots.stamp(building(picture), left + 1, ground, STONE);
            if self.danger {
                dots.stamp(WOLF, left + 13, ground, BLOOD);
            } else {
                dots.stamp(FIR, left + 13, ground, NEEDLES);
                dots.stamp(FIR, left + 19, ground + 1, NEEDLES);
            }
        }

        let mut rows: Vec<Words> = (0..area.height.into()).map(|row| dots.row(row)).collect();
        if let Some(lowest) = rows.last_mut() {
            self.plant_trees(lowest);
        }
        canvas.rows(area, &rows);
    }

    fn plant_trees(self, row: &mut [Piece]) {
        let ink = Color::Indexed(if self.danger { SHADOW } else { NEEDLES });
        for (x, cell) in row.iter_mut().enumerate() {
            let is_bare =
                cell.content == " " && cell.style.bg == Some(Color::Indexed(self.paper()));
            if is_bare && scattered(x, 0) % 5 < 3 {
                *cell = Piece::styled("▲", cell.style.fg(ink));
            }
        }
    }

    /// A theme's own colours may not read on this paper.
    pub fn lit(self, style: Style) -> Style {
        let ink = match style.fg {
            Some(Color::Indexed(index)) => index,
            Some(Color::Red) => BLOOD,
            Some(Color::Green) => LEAF,
            Some(Color::Magenta) => HEATHER,
            _ if style.add_modifier.contains(Modifier::DIM) => FAINT,
            _ => MOONLIGHT,
        };
        style
            .fg(Color::Indexed(ink))
            .bg(Color::Indexed(self.paper()))
            .remove_modifier(Modifier::DIM)
    }

    pub fn write(self, canvas: &mut Canvas, area: Rect, rows: &[Words]) {
        let lit = |piece: &Piece| piece.clone().style(self.lit(piece.style));
        let rows: Vec<Words> = rows.iter().map(|row| row.iter().map(lit).collect()).collect();
        canvas.rows(area, &rows);
    }
}
