//! No size, no text and no run of keys makes drawing panic or lets a control code through.

mod panels;

use super::{Look, Rig};
use crate::screen::{
    editor::Editor,
    key::Key,
    lobby::dialog::{self, Dialog},
    paint::Canvas,
};
use garou_protocol::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Color,
};
use std::cell::RefCell;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "mill", " ", "  ", "21:30", "Émile", "e\u{301}\u{302}", "\u{301}", "人狼", "👩‍👩‍👧", "🇫🇷", "❤\u{fe0f}", "لا",
    "\u{200b}", "ｶﾞ", "\x1b[2J", "\x1b]0;x\x07", "\u{9b}1m", "\r\n", "\t", "\0", "\x7f", "\u{202e}", "\u{2066}",
    "\u{2028}", "Donaudampfschifffahrtsgesellschaftskapitaenswitwenrente",
];
const PAGES: &[&str] = &["map", "night", "notebook", "threads"];

struct Chance(RefCell<ChaCha8Rng>);

impl Chance {
    fn below(&self, end: usize) -> usize {
        self.0.borrow_mut().random_range(0..end)
    }

    fn flip(&self) -> bool {
        self.below(2) == 0
    }

    fn pick<T: Clone>(&self, among: &[T]) -> T {
        among[self.below(among.len())].clone()
    }

    fn many<T>(&self, most: usize, make: impl Fn() -> T) -> Vec<T> {
        (0..self.below(most + 1)).map(|_| make()).collect()
    }

    fn text(&self) -> String {
        self.many(self.pick(&[2, 2, 4, 20]), || self.pick(PIECES)).concat()
    }

    fn id(&self) -> String {
        self.below(5).to_string()
    }

    fn line(&self) -> Line {
        self.many(3, || Span {
            text: self.text(),
            role: self.pick(&[Role::Plain, Role::Die, Role::Bad]),
            ..Span::default()
        })
    }

    fn lines(&self) -> Vec<Line> {
        self.many(3, || self.line())
    }

    fn offers(&self) -> Vec<Offer> {
        self.many(3, || Offer {
            label: self.text(),
            note: self.text(),
            fatal: self.flip(),
            line: self.text(),
            ready: self.flip(),
            source: self.pick(&[Source::Step, Source::Answer, Source::Waiting, Source::Everyday]),
            ..Offer::default()
        })
    }

    fn entries(&self) -> Vec<Entry> {
        self.many(6, || Entry {
            id: self.id(),
            kind: self.pick(&["loop", "say", "say"]).into(),
            who: self.text(),
            text: self.line(),
            details: self.lines(),
            privacy: self.text(),
            rolled: self.pick(&[None, Some(4), Some(i64::MIN)]),
            quiet: self.below(4) == 0,
            ..Entry::default()
        })
    }

    fn card(&self) -> Card {
        let row = || CardRow {
            order: 0,
            section: self.text(),
            number: self.text(),
            text: self.line(),
            privacy: self.text(),
            ..CardRow::default()
        };
        let group = self.text();
        let name = self.text();
        let about = self.text();
        Card {
            id: self.id(),
            group,
            name,
            about,
            privacy: self.text(),
            rows: self.many(5, row),
            ..Card::default()
        }
    }

    fn people(&self) -> Vec<Presence> {
        self.many(4, || Presence {
            card: self.id(),
            name: self.text(),
            kind: self.pick(&["pc", "npc", "wolf"]).into(),
            dead: self.flip(),
            secret: self.flip(),
            ..Presence::default()
        })
    }

    fn scene(&self) -> Scene {
        Scene {
            title: self.text(),
            place: Some(self.id()),
            picture: self.text(),
            here: self.people(),
            danger: self.flip(),
            memory: self.line(),
        }
    }

    fn status(&self) -> Status {
        let spendable =
            || TraitStatus { name: self.text(), spent: self.flip(), offers: self.offers() };
        let pc = || PcStatus {
            card: self.id(),
            name: self.text(),
            mine: self.flip(),
            playable: self.flip(),
            dead: self.flip(),
            state: self.text(),
            doing: self.text(),
            awaited: self.flip(),
            colour: Some(self.number() as u8),
            traits: self.many(4, spendable),
            ..PcStatus::default()
        };
        let pending = || Pending {
            text: self.line(),
            details: self.lines(),
            may_put_away: self.flip(),
            ..Pending::default()
        };
        Status {
            tabs: PAGES.iter().map(|&name| Tab { name: name.into(), title: self.text() }).collect(),
            scene: self.flip().then(|| self.scene()),
            waits_for: self.text(),
            waiting: self.many(2, pending),
            gm: self.flip(),
            viewing: self.flip().then(|| self.text()),
            gauges: self.many(6, || Gauge {
                name: self.pick(&["time".into(), self.text()]),
                value: self.text(),
            }),
            pcs: self.many(3, pc),
            offers: self.offers(),
            step: self.flip().then(|| Step { text: self.text(), offers: self.offers() }),
            knocks: self.many(2, || Knock {
                text: self.text(),
                offers: self.offers(),
                ..Knock::default()
            }),

            ..Status::default()
        }
    }

    fn welcome(&self) -> Welcome {
        let field = || Field {
            name: self.pick(&["subject", "text", "at"]).into(),
            label: self.text(),
            required: self.flip(),
            choices: self.many(2, || self.text()),
            completes: self.flip(),
            list: self.flip(),
        };
        let verb = || VerbHelp {
            name: self.id(),
            group: self.text(),
            about: self.text(),
            example: self.text(),
            fields: self.many(4, field),
            may_be_secret: self.flip(),
            ..VerbHelp::default()
        };
        Welcome {
            catalogue: self.many(6, verb),
            status: self.status(),
            seats: self.many(4, || Seat {
                name: self.text(),
                present: self.flip(),
                ..Seat::default()
            }),
            cards: self.many(5, || self.card()),
            log: self.entries(),
            older: Some(self.id()),
            notices: self.many(1, || self.text()),
            ..Welcome::default()
        }
    }

    /// Small, so that two often meet, or else far out of range.
    fn number(&self) -> u32 {
        self.pick(&[0, 0, 1, 1, 2, 7, u32::MAX])
    }

    fn hint(&self, count: u32) -> Hint {
        let fields = [("text".into(), self.text())].into();
        Hint {
            count,
            completions: self.many(7, || Completion {
                label: self.text(),
                about: self.text(),
                text: self.text(),
            }),
            text: self.text(),
            refused: self.flip(),
            seen_by: self.text(),
            secret: self.flip(),
            warnings: self.many(2, || self.text()),
            memory_title: self.text(),
            memory: self.lines(),
            offers: self.offers(),
            act: Some(Act {
                verb: self.pick(&["find".into(), self.id(), self.id()]),
                fields,
                secret: self.flip(),
            }),
            dice: String::new(),
            incomplete: self.flip(),
            line: self.text(),
            reading: self.line(),
        }
    }

    fn answer(&self, request: Request) -> Update {
        match (request, self.below(4)) {
            (Request::Typing(typing), _) => Update::Hint(Box::new(self.hint(typing.count))),
            (Request::Panel(WantedPanel { name, .. }), _) => {
                Update::Panel(Box::new(self.panel(name)))
            }
            (Request::Older(_), _) => Update::Page(Page { entries: self.entries(), older: None }),
            (Request::Play(Play { id, .. }), 0) => {
                Update::Confirm(Confirm { id, text: self.text() })
            }
            (Request::Play(Play { id, .. }), 1) => {
                Update::Refused(Refused { id, text: self.text(), offers: self.offers() })
            }
            (Request::Play(Play { id, .. }), _) => {
                let way = || WayIn {
                    address: self.text(),
                    url: self.text(),
                    qr: self.many(30, || self.text()),
                };
                let code = Some(self.pick(&["ASH-OWL-42".into(), self.text()]));
                let invitation = Invitation {
                    fingerprint: String::new(),
                    title: self.text(),
                    code,
                    announced: true,
                    ways: self.many(2, way),
                    advice: self.text(),
                };
                let effect = self.flip().then_some(Effect::Invite(invitation));
                Update::Done(Box::new(Done {
                    id,
                    lines: self.lines(),
                    offers: self.offers(),
                    effect,
                    secret: false,
                }))
            }
            (Request::Curtain(Curtain { drawn }), _) => {
                let status = Status { curtain: drawn, ..self.status() };
                Update::Welcome(Box::new(Welcome { status, ..self.welcome() }))
            }
            _ => Update::Pong,
        }
    }

    fn key(&self) -> Key {
        use Key::*;
        let click = Click(Position::new(self.below(80) as u16, self.below(24) as u16));
        let rare = self.pick(&[
            Curtain, NextPc, FirstOffer, Help, Search, RealDie, BackTab, Home, Delete, DeleteWord,
            WordRight,
        ]);
        let text = Text(self.text());
        let scroll = Scroll(self.pick(&[-10, 3]));
        self.pick(&[
            text, scroll, click, rare, Enter, Enter, Tab, Esc, Esc, Up, Down, Down, Left, Right,
            Right, Backspace,
        ])
    }

    fn area(&self) -> Rect {
        let (width, height) = self.pick(&[(4, 4), (24, 12), (90, 30), (130, 42)]);
        Rect::new(0, 0, self.below(width) as u16, self.below(height) as u16)
    }

    fn look(&self) -> Look {
        Look { colour: self.flip(), ascii: self.flip(), mouse: true, motion: self.flip() }
    }
}

fn check(buffer: &Buffer, look: Look, seed: u64) {
    for cell in &buffer.content {
        let symbol = cell.symbol();
        assert!(!symbol.contains(is_unsafe), "seed {seed} drew {symbol:?}");
        assert!(!look.ascii || symbol.is_ascii(), "seed {seed} drew {symbol:?} as ASCII");
        assert!(
            look.colour || (cell.fg, cell.bg) == (Color::Reset, Color::Reset),
            "seed {seed} drew a colour"
        );
    }
}

fn seeded(seed: u64) -> Chance {
    Chance(RefCell::new(ChaCha8Rng::seed_from_u64(seed)))
}

/// `GAROU_SEEDS` asks for a longer run.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("GAROU_SEEDS").ok().and_then(|count| count.parse().ok()).unwrap_or(40)
}

#[test]
fn a_table_draws_safely_whatever_it_is_sent() {
    for seed in seeds() {
        let chance = seeded(seed);
        let look = chance.look();
        let watch = seed % 8 == 7;
        let mut rig = Rig::new(Hello { watch, ..Hello::default() }, look, chance.welcome());
        for _ in 0..if watch { 15 } else { 60 } {
            rig.screen.input(chance.key());
            if chance.below(5) == 0 {
                let cards = vec![
                    CardChange::Card { card: chance.card() },
                    CardChange::CardGone { id: chance.id() },
                ];
                rig.screen.receive(Update::News(Box::new(News {
                    entries: chance.entries(),
                    cards,
                    ..News::default()
                })));
            }
            let is_hub_slow = chance.below(5) == 0;
            if !is_hub_slow {
                for request in rig.sent() {
                    rig.screen.receive(chance.answer(request));
                }
            }
            let area = chance.area();
            check(&rig.buffer(area.width, area.height), look, seed);
        }
    }
}

#[test]
fn the_lobby_draws_safely_whatever_is_announced() {
    for seed in seeds() {
        let chance = seeded(seed);
        let look = chance.look();
        let mut dialog = Dialog::new(chance.text(), chance.text());
        dialog.trouble = chance.text();
        dialog.rows = chance.many(9, || dialog::Row::new(chance.text(), chance.text()));
        dialog.answer = chance.flip().then(|| Editor::new(&chance.text()));
        for _ in 0..10 {
            dialog.press(chance.key());
            let mut buffer = Buffer::empty(chance.area());
            dialog.draw(&mut Canvas::new(&mut buffer, look));
            check(&buffer, look, seed);
        }
    }
}
