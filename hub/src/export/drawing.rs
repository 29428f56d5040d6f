//! The page's map and pictures as SVG that stands alone, in ink that suits white paper.

use garou_protocol::{Card, Land, MapPlace, Panel, SQUARE};
use maud::{Markup, html};

/// Their licence asks for it wherever they are shown.
pub const CREDIT: &str = "Places, monsters and things are drawn by Lorc, Delapouite and others at game-icons.net (CC BY 3.0), and recoloured.";

const INK: &str = "#1c2040";
const PAPER: &str = "#fbf6e9";
const BEAST: &str = "#a3261a";
/// The rim of each PC's cameo.
const PC_COLOURS: [&str; 8] =
    ["#c98a1b", "#1f9a8f", "#c9558f", "#6a9a2e", "#4a7fd0", "#d0683a", "#8f63d0", "#9a9320"];

/// The side of the square that every drawing is in. The rest are in the map's own units.
const BOX: i32 = 512;
const BUILDING: i32 = 340;
const TREE: i32 = 230;
const MARGIN: i32 = SQUARE * 7 / 10;
/// A name is set in lines of about so many letters.
const LETTERS_IN_A_LINE: usize = 15;

/// The drawings that a picture names, in the colour of whatever they are put in.
fn strokes(picture: &str) -> Markup {
    let paths_of = |name: &str| {
        let mut rows = garou_client_web::DRAWINGS.lines();
        rows.find_map(|row| row.strip_prefix(name)?.strip_prefix('\t'))
    };
    html! {
        @for paths in picture.split(' ').filter_map(paths_of) {
            @let (ink, cut) = paths.split_once('\t').unwrap_or((paths, ""));
            path d=(ink) {}
            @if !cut.is_empty() { path d=(cut) fill=(PAPER) {} }
        }
    }
}

/// A card's cameo, building or sign.
pub fn card(card: &Card) -> Markup {
    let is_a_face = card.picture.starts_with("face-");
    let ink = if card.picture.starts_with("beast-") { BEAST } else { INK };
    let rim = card.colour.and_then(|colour| PC_COLOURS.get(usize::from(colour)));
    html! {
        svg viewBox="-28 -28 568 568" fill=(ink) aria-hidden="true" {
            @if is_a_face { circle cx="256" cy="256" r="258" fill=(PAPER) {} }
            (strokes(&card.picture))
            @if is_a_face {
                circle cx="256" cy="256" r="264" fill="none" stroke=(rim.unwrap_or(&"#a8935f"))
                    stroke-width=(if rim.is_some() { 40 } else { 18 }) {}
            }
        }
    }
}

/// What puts a drawing of this size with its middle at the origin.
fn centred(size: i32) -> String {
    format!("translate({0} {0}) scale({1:.3})", -size / 2, size as f32 / BOX as f32)
}

fn listed(points: &[i32]) -> String {
    Vec::from_iter(points.iter().map(i32::to_string)).join(" ")
}

/// What the map shows, in its own units.
struct Frame {
    west: i32,
    north: i32,
    width: i32,
    height: i32,
}

impl Frame {
    fn around(places: &[MapPlace]) -> Self {
        let across = || places.iter().map(|place| place.east);
        let down = || places.iter().map(|place| place.south);
        let west = across().min().unwrap_or(0) - MARGIN;
        let north = down().min().unwrap_or(0) - MARGIN * 3 / 4;
        Self {
            west,
            north,
            width: across().max().unwrap_or(0) + MARGIN - west,
            height: down().max().unwrap_or(0) + MARGIN - north,
        }
    }

    fn holds(&self, point: &[i32; 2]) -> bool {
        let [east, south] = *point;
        (0..self.width).contains(&(east - self.west))
            && (0..self.height).contains(&(south - self.north))
    }
}

fn land(land: &Land, frame: &Frame) -> Markup {
    html! {
        @for shore in &land.waters {
            polygon points=(listed(shore)) fill="#c3d8e2" stroke="#8fb0c2" stroke-width="8" {}
        }
        @for road in &land.roads {
            polyline points=(listed(&road.points)) fill="none" stroke="#8a7040" stroke-linecap="round"
                stroke-width=(if road.track { 14 } else { 24 }) stroke-dasharray="0 56" {}
        }
        @for (number, scatter) in land.scatters.iter().enumerate() {
            @let id = format!("map-scatter-{number}");
            @let fill = if scatter.dark { "#9fac8c" } else { "#ced3b4" };
            defs { g id=(id) transform=(centred(TREE)) fill=(fill) { (strokes(&scatter.picture)) } }
            @for [east, south] in scatter.points.as_chunks().0.iter().filter(|point| frame.holds(point)) {
                use href={ "#" (id) } x=(east) y=(south) {}
            }
        }
    }
}

fn lines_of(name: &str) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in name.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < LETTERS_IN_A_LINE => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

fn place(place: &MapPlace) -> Markup {
    let name = if place.secret { format!("{} (secret)", place.name) } else { place.name.clone() };
    let lines = lines_of(&name);
    let longest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    // A long name is set smaller, so that it stays in its square.
    let size = 105.min(330 / lines.len().max(1)).min(1600 / longest.max(1));
    html! {
        g transform={ "translate(" (place.east) " " (place.south) ")" } {
            circle r=(BUILDING * 6 / 10) fill=(PAPER) {}
            g transform=(centred(BUILDING)) { (strokes(&place.picture)) }
            text y=(BUILDING / 2) font-size=(size) text-anchor="middle" stroke=(PAPER) stroke-width="26"
                stroke-linejoin="round" paint-order="stroke" {
                @for line in &lines { tspan x="0" dy="1.05em" { (line) " " } }
            }
        }
    }
}

/// The town, from the panel `map`. Its names are set in the type of the text around it.
pub fn map(panel: &Panel) -> Markup {
    let frame = Frame::around(&panel.map);
    let Frame { west, north, width, height } = frame;
    html! {
        svg viewBox=(listed(&[west, north, width, height])) fill=(INK) role="group" aria-label="Map of the town" {
            // This one cuts off the land at the frame, whatever shape the outer one is given.
            svg x=(west) y=(north) width=(width) height=(height) viewBox=(listed(&[west, north, width, height])) {
                rect x=(west) y=(north) width=(width) height=(height) fill=(PAPER) {}
                @if let Some(drawn) = &panel.land { (land(drawn, &frame)) }
                @for shown in &panel.map { (place(shown)) }
                rect x=(west) y=(north) width=(width) height=(height) fill="none" stroke=(INK) stroke-width="20" {}
            }
        }
    }
}
