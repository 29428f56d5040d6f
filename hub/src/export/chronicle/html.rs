//! The chronicle as a page, to read or to print.

use super::{CAST, Group, Member, blocks, cast, caution, players};
use crate::export::page::{opening, put};
use crate::export::story::Entries;
use crate::export::{Sheets, drawing};
use garou_play::view::map;
use garou_protocol::{Card, Role, plain};
use garou_rules::model::SeatId;
use garou_wording::chronicle::{Block, Dice, Voice};
use maud::{Markup, PreEscaped, html};
use std::io::{self, Write};

const STYLE: &str = include_str!("chronicle.css");
/// A paragraph with more would be all pictures.
const MOST_FACES: usize = 12;

/// The element that holds the story is opened and closed by hand, since it is never held whole.
pub fn page(export: &Sheets, entries: Entries, out: &mut dyn Write) -> io::Result<()> {
    let cast = cast(export);
    put(out, opening(export, STYLE))?;
    put(out, pictures(&cast))?;
    put(out, title_page(export, &cast))?;
    put(out, html! { (PreEscaped("<main>")) })?;

    let mut has_chapters = false;
    for told in blocks(export, entries, Dice::Shown) {
        has_chapters |= matches!(told.voice, Voice::Chapter(_));
        put(out, html! { (block(export, &told, has_chapters)) "\n" })?;
    }
    put(
        out,
        html! {
            (PreEscaped("</main>"))
            (cast_list(&cast))
            footer {
                @if !export.seats.is_empty() { p { (players(export)) } }
                p { (export.credit()) " " (drawing::CREDIT) }
            }
            (PreEscaped("</body></html>\n"))
        },
    )
}

/// Each picture is in the page once, however often its card speaks.
fn pictures(cast: &[Group]) -> Markup {
    html! {
        svg.pictures aria-hidden="true" {
            @for Member { card, .. } in cast.iter().flat_map(|group| &group.members) {
                symbol id={ "picture-" (card.id) } viewBox="0 0 1 1" { (drawing::card(card)) }
            }
        }
    }
}

fn cameo(card: &Card) -> Markup {
    html! { svg.cameo aria-hidden="true" { use href={ "#picture-" (card.id) } {} } }
}

fn title_page(export: &Sheets, cast: &[Group]) -> Markup {
    let pcs =
        cast.iter().flat_map(|group| &group.members).filter(|member| member.card.kind == "pc");
    let town = export.pack.night.as_ref().map(|_| map::panel(export.reader, SeatId::NOBODY));
    let town = town.filter(|town| town.map.len() > 1);
    html! {
        header {
            h1 { (export.title) }
            @if let Some(caution) = caution(export) { p.caution { (caution) } }
            @if let Some(town) = town { div.map { (drawing::map(&town)) } }
            ul.heroes { @for member in pcs { (portrait(member)) } }
        }
        @if let Some(nights @ 2..) = export.iterations {
            nav aria-label="Nights" {
                "Night"
                @for night in 1..=nights { " " a href={ "#night-" (night) } { (night) } }
            }
        }
    }
}

fn block(export: &Sheets, block: &Block, has_chapters: bool) -> Markup {
    let class = match block.voice {
        Voice::Chapter(night) => {
            return html! { h2 id=[night.map(|night| format!("night-{night}"))] { (plain(&block.text)) } };
        }
        Voice::Scene if has_chapters => return html! { h3 { (plain(&block.text)) } },
        Voice::Scene => return html! { h2 { (plain(&block.text)) } },
        Voice::Break => return html! { hr; },
        Voice::Told => "told",
        Voice::Narration => "narration",
        Voice::Speech => "speech",
        Voice::Oracle => "oracle",
        Voice::Unmasking => "unmasking",
        Voice::Toll => "toll",
    };
    let faces =
        Vec::from_iter(block.faces.iter().filter_map(|id| export.card(*id)).take(MOST_FACES));
    let is_private = !block.privacy.is_empty();
    html! {
        div.(class).private[is_private] {
            @if !faces.is_empty() { div.faces { @for card in faces {
                @if block.voice == Voice::Toll { figure { (cameo(card)) figcaption { (card.name) } } } @else { (cameo(card)) }
            } } }
            p {
                @if is_private { span.privacy { "(" (block.privacy) ") " } }
                @for span in &block.text {
                    @match span.role {
                        Role::Aside => i { (span.text) },
                        Role::Die => span.dice { (span.text) },
                        Role::Name => span.name { (span.text) },
                        _ => (span.text),
                    }
                }
            }
        }
    }
}

fn portrait(Member { card, description, asides }: &Member) -> Markup {
    html! {
        li {
            (cameo(card))
            div {
                b { (card.name) }
                @if card.is_private() { " " span.privacy { "(" (card.privacy) ")" } }
                @if !description.is_empty() { p { (description) } }
                @for aside in asides { p.private { span.privacy { "(" (aside.privacy) ") " } (aside.text) } }
            }
        }
    }
}

/// The PCs are on the title page.
fn cast_list(cast: &[Group]) -> Markup {
    let others = Vec::from_iter(cast.iter().filter(|group| group.members[0].card.kind != "pc"));
    html! {
        @if !others.is_empty() {
            section.cast {
                h2 { (CAST) }
                @for group in others {
                    h3 { (group.title) }
                    ul { @for member in &group.members { (portrait(member)) "\n" } }
                }
            }
        }
    }
}
