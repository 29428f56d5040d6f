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
            Key::Up | Key::Down if !look.colour => self.is_swapped = !self.is_swapped,
            Key::Tab | Key::Right | Key::Down => self.way = turned(1),
            Key::BackTab | Key::Left | Key::Up => self.way = turned(-1),
            _ => return false,
        }
        true
    }

    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect, table: &Table) {
        let Invitation { title, code, ways, fingerprint, .. } = &self.invitation;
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
        self.draw_for_laptops(canvas, &mut area);

        take_top(&mut area, 1);
        self.draw_arrivals(canvas, &mut area, table);
        if !fingerprint.is_empty() && area.height > 0 {
            canvas.put(take_bottom(&mut area, 1), &[dim(format!("Fingerprint {fingerprint}"))]);
        }
    }

    fn draw_for_laptops(&self, canvas: &mut Canvas, area: &mut Rect) {
        let Invitation { announced, ways, .. } = &self.invitation;
        if *announced {
            canvas.paragraph(area, &[normal("On a laptop, type: "), command("garou join")]);
        }
        if let Some(way) = ways.get(self.way) {
            let heading = if *announced { "Or, by address:" } else { "By address:" };
            let url_without_code = way.url.split('#').next().unwrap_or_default();
            canvas.paragraph(area, &[normal(heading)]);
            canvas.paragraph(area, &[command(format!(" garou join {}", way.address))]);
            canvas.paragraph(area, &[command(format!(" {url_without_code}"))]);
        }
        if ways.len() > 1 {
            let row = take_top(area, 1);
            let next = format!(" Tab: next address ({} of {})", self.way + 1, ways.len());
            canvas.put(row, &[dim(next)]);
            canvas.on_click(row, Action::Press(Key::Tab));
        }
    }

    /// Who is here, who knocks, and what to try while nobody has come.
    fn draw_arrivals(&self, canvas: &mut Canvas, area: &mut Rect, table: &Table) {
        let present = table.seats.iter().filter(|seat| seat.present);
        let mut here = vec![bold("Here:")];
        here.extend(present.clone().flat_map(seat_words));
        canvas.paragraph(area, &here);
        for knock in &table.status.knocks {
            canvas.paragraph(area, &[warning(&knock.text)]);
        }
        if !table.status.door.is_empty() {
            canvas.paragraph(area, &[dim(&table.status.door)]);
        } else if present.count() < 2 {
            canvas.paragraph(area, &[dim(&self.invitation.advice)]);
        }
    }

    /// At the right of the area. Returns what to say about it.
    fn draw_qr(&self, canvas: &mut Canvas, area: &mut Rect, way: &WayIn) -> Words {
        let columns = usize::from(area.width).saturating_sub(WORDS_COLUMNS);
        let room = Size { columns, rows: area.height.into() };
        let Some(rows) = qr::rows(&way.qr, canvas.look, self.is_swapped, room) else {
            let least = qr::least_room(&way.qr, canvas.look);
            let wide = least.columns + WORDS_COLUMNS;
            let tall = least.rows + ROWS_BELOW;
            return vec![dim(format!("A window of {wide}x{tall} has a QR code for phones."))];
        };
        canvas.rows(take_right(area, width(&rows[0])), &rows);

        let mut words = vec![normal("On a phone, scan the square.")];
        if !canvas.look.colour {
            words.push(dim(" If its edge is dark, press ↓."));
        }
        words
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
