//! How friends get in: the code in large type, a QR code, and who has arrived.

use crate::{
    screen::{
        action::Action,
        key::{Key, stepped},
        paint::*,
        table::status_words::seat_words,
    },
    seat::Table,
};
use garou_protocol::{Invitation, WayIn};
use ratatui::{layout::Rect, style::Style};

/// The least that the words beside the QR code need.
const WORDS_COLUMNS: usize = 36;
/// The input line and the hint row.
const ROWS_BELOW: usize = 2;

pub struct InvitationView {
    invitation: Invitation,
    way: usize,
    /// With no colour, the QR code's dark and light have been changed over.
    is_swapped: bool,
}

impl InvitationView {
    pub fn new(invitation: Invitation) -> Self {
        Self { invitation, way: 0, is_swapped: false }
    }

    /// Says whether the key went to another address, or swapped the QR code's dark and light.
    pub fn press(&mut self, key: &Key, look: Look) -> bool {
        let turned = |by| stepped(Some(self.way), by, self.invitation.ways.len()).unwrap_or(0);
        match key {
            Key::Up | Key::Down if !look.colour => self.is_swapped ^= true,
            Key::Tab | Key::Right | Key::Down => self.way = turned(1),
            Key::BackTab | Key::Left | Key::Up => self.way = turned(-1),
            _ => return false,
        }
        true
    }

    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect, table: &Table) {
        let Invitation { title, code, announced, ways, advice, fingerprint } = &self.invitation;
        let way = ways.get(self.way);
        let for_phones = way.map(|way| self.draw_qr(canvas, &mut area, way));
        let mut area = inset(area, 1);
        canvas.paragraph(&mut area, &[bold(title)]);
        match code {
            Some(code) => {
                canvas.paragraph(&mut area, &[normal("Code: "), bold(code)]);
                draw_large(canvas, &mut area, code);
            }
            None => canvas.paragraph(&mut area, &[normal("Open to all: there is no code.")]),
        }
        if let Some(words) = for_phones {
            canvas.paragraph(&mut area, &words);
        }
        if *announced {
            canvas.paragraph(&mut area, &[normal("On a laptop, type: "), command("garou join")]);
        }
        if let Some(way) = way {
            canvas.paragraph(
                &mut area,
                &[normal(if *announced { "Or, by address:" } else { "By address:" })],
            );
            for words in [
                &format!("garou join {}", way.address),
                way.url.split('#').next().unwrap_or_default(),
            ] {
                canvas.paragraph(&mut area, &[command(format!(" {words}"))]);
            }
        }
        if ways.len() > 1 {
            let row = take_top(&mut area, 1);
            canvas.put(
                row,
                &[dim(format!(" Tab: next address ({} of {})", self.way + 1, ways.len()))],
            );
            canvas.on_click(row, Action::Press(Key::Tab));
        }
        take_top(&mut area, 1);
        let present = table.seats.iter().filter(|seat| seat.present);
        canvas.paragraph(
            &mut area,
            &[vec![bold("Here:")], present.clone().flat_map(seat_words).collect()].concat(),
        );
        for knock in &table.status.knocks {
            canvas.paragraph(&mut area, &[warning(&knock.text)]);
        }
        if !table.status.door.is_empty() {
            canvas.paragraph(&mut area, &[dim(&table.status.door)]);
        } else if present.count() < 2 {
            canvas.paragraph(&mut area, &[dim(advice)]);
        }
        if !fingerprint.is_empty() && area.height > 0 {
            canvas.put(take_bottom(&mut area, 1), &[dim(format!("Fingerprint {fingerprint}"))]);
        }
    }

    /// At the right of the area. Returns what to say about it.
    fn draw_qr(&self, canvas: &mut Canvas, area: &mut Rect, way: &WayIn) -> Words {
        let room = (usize::from(area.width).saturating_sub(WORDS_COLUMNS), area.height.into());
        let Some(rows) = qr::rows(&way.qr, canvas.look, self.is_swapped, room) else {
            let (wide, tall) = qr::least_room(&way.qr, canvas.look);
            let wide = wide + WORDS_COLUMNS;
            let tall = tall + ROWS_BELOW;
            return vec![dim(format!("A window of {wide}x{tall} has a QR code for phones."))];
        };
        canvas.rows(take_right(area, width(&rows[0])), &rows);
        let swap = (!canvas.look.colour).then(|| dim(" If its edge is dark, press ↓."));
        std::iter::once(normal("On a phone, scan the square.")).chain(swap).collect()
    }
}

/// On one line if it fits, and otherwise a word to a line.
fn draw_large(canvas: &mut Canvas, area: &mut Rect, code: &str) {
    let grand = area.height >= 30;
    take_top(area, usize::from(area.height >= 19));
    if !large_type::draw(canvas, area, code, Style::new(), grand) {
        for word in code.split(['-', ' ']) {
            large_type::draw(canvas, area, word, Style::new(), false);
        }
    }
    take_top(area, usize::from(grand || canvas.look.ascii));
}
