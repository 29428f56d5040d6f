//! The full log and the cards, as one page.

use super::page::{opening, put};
use super::story::{self, Entries, StoryPart, Worded};
use super::{Sheets, drawing, spreads};
use garou_protocol::{Card, CardRow, Grid, Line, Panel, Role, Span, plain};
use garou_wording::entry::Mark;
use maud::{Markup, PreEscaped, Render, html};
use std::io::{self, Write};

const STYLE: &str = include_str!("log.css");

/// The elements that hold the story are opened and closed by hand, since it is never held whole.
pub fn page(export: &Sheets, entries: Entries, out: &mut dyn Write) -> io::Result<()> {
    put(out, before_the_story(export))?;
    story(export, entries, out)?;
    put(out, after_the_story(export))
}

fn before_the_story(export: &Sheets) -> Markup {
    html! {
        (opening(export, STYLE))
        header {
            h1 { (export.title) }
            p { "At the table: " (export.seats.join(", ")) }
            p.whose.warning[export.has_secrets] { (export.whose()) }
        }
        nav {
            a href="#story" { "The story" }
            @for panel in export.panels() { a href={ "#" (panel.name) } { (panel.title) } }
            @if !export.notes.is_empty() { a href="#notes" { "Your notes" } }
            @if !export.cards.is_empty() { a href="#cards" { "Cards" } }
        }
        (PreEscaped("<main><section id=\"story\">"))
    }
}

fn after_the_story(export: &Sheets) -> Markup {
    html! {
        (PreEscaped("</section>"))
        @for shown in export.panels() { (panel(export, shown)) }
        @if !export.notes.is_empty() {
            section #notes {
                h2 { "Your notes" }
                ul.rows { @for note in &export.notes { li { (note) } } }
            }
        }
        p.credit { (export.credit()) " " (drawing::CREDIT) }
        @if !export.cards.is_empty() { (cards(export)) }
        (PreEscaped("</main></body></html>\n"))
    }
}

/// A line, with each card's name linked to its card.
struct Linked<'a>(&'a Sheets<'a>, &'a [Span]);

impl Render for Linked<'_> {
    fn render(&self) -> Markup {
        let Self(export, line) = self;
        html! {
            @for span in *line {
                @if let Some(index) = export.card_named(span) {
                    a href={ "#card-" (export.cards[index].id) } { (span.text) }
                } @else if let Some(class) = class(span.role) {
                    span class=(class) { (span.text) }
                } @else {
                    (span.text)
                }
            }
        }
    }
}

fn class(role: Role) -> Option<&'static str> {
    Some(match role {
        Role::Name => "name",
        Role::Die => "die",
        Role::Terrible => "terrible",
        Role::Bad => "bad",
        Role::Acceptable => "acceptable",
        Role::Good => "good",
        Role::Secret => "privacy",
        Role::Warning => "warning",
        Role::Heading => "heading",
        Role::Aside => "aside",
        _ => return None,
    })
}

fn details(export: &Sheets, lines: &[Line]) -> Markup {
    html! {
        @if !lines.is_empty() {
            ul.details { @for line in lines { li { (Linked(export, line)) } } }
        }
    }
}

fn story(export: &Sheets, entries: Entries, out: &mut dyn Write) -> io::Result<()> {
    put(
        out,
        html! {
            h2 { "The story" }
            @if let Some(iterations @ 2..) = export.iterations {
                p.iterations {
                    "Night"
                    @for number in 1..=iterations { " " a href={ "#iteration-" (number) } { (number) } }
                }
            }
        },
    )?;

    // The tags that close the passage that is open, if one is.
    let mut closing = "";
    for part in story::parts(entries, export.iterations.is_some()) {
        let markup = match part {
            StoryPart::Entry(told) => entry(export, &told),
            StoryPart::Chapter(number) => html! {
                (PreEscaped(std::mem::take(&mut closing)))
                @if let Some(number) = number { h3 id={ "iteration-" (number) } { "Night " (number) } }
            },
            StoryPart::Passage { scene, .. } => html! {
                (PreEscaped(std::mem::replace(&mut closing, "</ol></div>")))
                @match scene {
                    Some(scene) => { (PreEscaped("<div class=\"passage scene\">")) h4 { (scene) } }
                    None => (PreEscaped("<div class=\"passage\">")),
                }
                (PreEscaped("<ol>"))
            },
        };
        put(out, markup)?;
    }
    out.write_all(closing.as_bytes())
}

fn entry(export: &Sheets, Worded { entry, mark, .. }: &Worded) -> Markup {
    let is_recap = matches!(mark, Some(Mark::NightRestarts | Mark::Sunrise));
    html! {
        li.recap[is_recap].voice[entry.who.is_empty()].secret[!entry.privacy.is_empty()] {
            b.who { (entry.who) } " "
            div {
                @if !entry.privacy.is_empty() { span.privacy { "(" (entry.privacy) ") " } }
                (Linked(export, &entry.text))
                (details(export, &entry.details))
            }
        }
        "\n"
    }
}

fn panel(export: &Sheets, panel: &Panel) -> Markup {
    html! {
        section id=(panel.name) {
            h2 { (panel.title) }
            @if let Some(grid) = &panel.grid { (timeline(export, grid)) }
            @if !panel.map.is_empty() {
                div.map { (drawing::map(panel)) }
            } @else {
                @for section in &panel.sections {
                    @if !section.heading.is_empty() && section.heading != panel.title {
                        h3 { (section.heading) }
                    }
                    ul.rows {
                        @for row in &section.rows {
                            li style={ "--depth:" (row.depth) } {
                                (Linked(export, &row.text))
                                (details(export, &row.details))
                            }
                        }
                    }
                }
            }
        }
    }
}

fn timeline(export: &Sheets, grid: &Grid) -> Markup {
    html! {
        @for spread in spreads(grid) {
            div.wide { table {
                thead { tr {
                    th { (super::corner(grid)) }
                    @for column in &grid.columns[spread.columns.clone()] { th { (column) } }
                } }
                tbody { @for row in &spread.rows { tr {
                    th { (row.label) }
                    @for cell in &row.cells[spread.columns.clone()] {
                        td { @for line in cell { p { (Linked(export, line)) } } }
                    }
                } } }
            } }
        }
    }
}

/// A card's rows, in runs that each fit one printed index card. The measures follow `page.css`.
fn faces(card: &Card) -> Vec<&[CardRow]> {
    const CHARS_IN_A_LINE: usize = 72;
    const LINES: usize = 13;
    let mut faces = Vec::new();
    let mut first = 0;
    let mut used = 0;
    for (index, row) in card.rows.iter().enumerate() {
        let lines = plain(&row.text).chars().count().div_ceil(CHARS_IN_A_LINE);
        let is_headed = index > 0 && card.rows[index - 1].section != row.section;
        if index > first && used + lines + usize::from(is_headed) > LINES {
            faces.push(&card.rows[first..index]);
            first = index;
            used = 0;
        }
        used += lines + usize::from(is_headed || index == first);
    }
    faces.push(&card.rows[first..]);
    faces
}

fn cards(export: &Sheets) -> Markup {
    html! {
        section #cards {
            h2 { "Cards" }
            @for group in export.groups() {
                h3 { (group[0].group) }
                div.deck { @for member in group { (card(export, member)) "\n" } }
            }
        }
    }
}

fn card(export: &Sheets, card: &Card) -> Markup {
    html! {
        article.card.secret[card.is_private()] id={ "card-" (card.id) } {
            @for (index, rows) in faces(card).into_iter().enumerate() {
                div.face.continued[index > 0] {
                    h4 {
                        (card.name) " "
                        small {
                            @if card.is_private() { span.privacy { "(secret) " } }
                            @if index > 0 { "continued" } @else { (card.about) }
                        }
                    }
                    @for section in rows.chunk_by(|row, next| row.section == next.section) {
                        @if !section[0].section.is_empty() { h5 { (section[0].section) } }
                        @for row in section {
                            p.secret[row.is_private()] {
                                span.number { (row.number) } (Linked(export, &row.text))
                            }
                        }
                    }
                }
            }
        }
    }
}
