//! Letters that can be read from across a room.

use super::{Canvas, Piece, normal, take_top};
use ratatui::{layout::Rect, style::Style};

const HEIGHT: usize = 5;

/// Five rows, with `/` between them.
fn glyph(character: char) -> Option<&'static str> {
    Some(match character.to_ascii_uppercase() {
        'A' => " ## /#  #/####/#  #/#  #",
        'B' => "### /#  #/### /#  #/### ",
        'C' => " ###/#   /#   /#   / ###",
        'D' => "### /#  #/#  #/#  #/### ",
        'E' => "####/#   /### /#   /####",
        'F' => "####/#   /### /#   /#   ",
        'G' => " ###/#   /# ##/#  #/ ###",
        'H' => "#  #/#  #/####/#  #/#  #",
        'I' => "###/ # / # / # /###",
        'J' => "   #/   #/   #/#  #/ ## ",
        'K' => "#  #/# # /##  /# # /#  #",
        'L' => "#  /#  /#  /#  /###",
        'M' => "#   #/## ##/# # #/#   #/#   #",
        'N' => "#  #/## #/# ##/#  #/#  #",
        'O' => " ## /#  #/#  #/#  #/ ## ",
        'P' => "### /#  #/### /#   /#   ",
        'Q' => " ## /#  #/#  #/# # / # #",
        'R' => "### /#  #/### /# # /#  #",
        'S' => " ###/#   / ## /   #/### ",
        'T' => "###/ # / # / # / # ",
        'U' => "#  #/#  #/#  #/#  #/ ## ",
        'V' => "#   #/#   #/#   #/ # # /  #  ",
        'W' => "#   #/#   #/# # #/## ##/#   #",
        'X' => "#   #/ # # /  #  / # # /#   #",
        'Y' => "#   #/ # # /  #  /  #  /  #  ",
        'Z' => "####/   #/ ## /#   /####",
        '0' => "###/# #/# #/# #/###",
        '1' => " # /## / # / # /###",
        '2' => "###/  #/###/#  /###",
        '3' => "###/  #/ ##/  #/###",
        '4' => "# #/# #/###/  #/  #",
        '5' => "###/#  /###/  #/###",
        '6' => "###/#  /###/# #/###",
        '7' => "###/  #/  #/ # / # ",
        '8' => "###/# #/###/# #/###",
        '9' => "###/# #/###/  #/###",
        ':' => " /#/ /#/ ",
        '-' => "  /  /##/  /  ",
        ',' => " / / /#/#",
        ' ' => " / / / / ",
        _ => return None,
    })
}

/// Rows of dots, with a blank column between letters.
fn dots(text: &str) -> Option<Vec<Vec<bool>>> {
    let mut rows = vec![Vec::new(); HEIGHT];
    for character in text.chars() {
        for (row, strokes) in rows.iter_mut().zip(glyph(character)?.split('/')) {
            if !row.is_empty() {
                row.push(false);
            }
            row.extend(strokes.chars().map(|dot| dot == '#'));
        }
    }
    Some(rows)
}

/// Two rows of dots to a row of text.
fn half_blocks(dots: &[Vec<bool>]) -> Vec<String> {
    let block = |pair: &[Vec<bool>], x: usize| {
        let is_set = |row: usize| pair.get(row).and_then(|row| row.get(x)) == Some(&true);
        [' ', '▄', '▀', '█'][usize::from(is_set(0)) * 2 + usize::from(is_set(1))]
    };
    dots.chunks(2).map(|pair| (0..pair[0].len()).map(|x| block(pair, x)).collect()).collect()
}

/// Each dot is a whole cell, or several side by side.
fn whole_blocks(dots: &[Vec<bool>], cells_to_a_dot: usize) -> Vec<String> {
    let block = |&dot: &bool| if dot { "█" } else { " " }.repeat(cells_to_a_dot);
    dots.iter().map(|row| row.iter().map(block).collect()).collect()
}

/// Draws the text at the top of the area and takes those rows. It is doubled if `grand` and there
/// is room. Says whether it could be drawn at all.
pub fn draw(canvas: &mut Canvas, area: &mut Rect, text: &str, style: Style, grand: bool) -> bool {
    let Some(dots) = dots(text).filter(|dots| dots[0].len() <= area.width.into()) else {
        return false;
    };
    let rows = if grand && dots[0].len() * 2 <= area.width.into() {
        whole_blocks(&dots, 2)
    } else if canvas.look.ascii {
        whole_blocks(&dots, 1)
    } else {
        half_blocks(&dots)
    };
    if rows.len() > area.height.into() {
        return false;
    }
    let rows: Vec<Vec<Piece>> = rows.iter().map(|row| vec![normal(row).style(style)]).collect();
    canvas.rows(take_top(area, rows.len()), &rows);
    true
}
