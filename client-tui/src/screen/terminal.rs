//! Taking over the terminal, and giving it back however the program ends.

use super::{
    key::{Key, Keyboard, defuse_paste},
    paint::{Canvas, ClickMap, Look},
};
use crossterm::{
    cursor::Show,
    event::{self, DisableBracketedPaste, EnableBracketedPaste, EventStream},
    execute, queue,
    terminal::{
        BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
        disable_raw_mode, enable_raw_mode,
    },
};
use futures_util::StreamExt;
use ratatui::{Frame, backend::CrosstermBackend};
use std::{
    collections::VecDeque,
    io::{self, BufWriter, Stdout},
    sync::{
        Once,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

/// The longest gap between the keys of a paste that the terminal does not mark.
const PASTE_GAP: Duration = Duration::from_millis(3);
/// The same, between the chunks of a long one.
const CHUNK_GAP: Duration = Duration::from_millis(20);

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The whole screen, until this is dropped.
pub struct Terminal {
    screen: ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    events: EventStream,
    keyboard: Keyboard,
    waiting: VecDeque<Key>,
    look: Look,
    _restorer: Restorer,
}

struct Restorer;

impl Drop for Restorer {
    fn drop(&mut self) {
        restore();
    }
}

impl Terminal {
    pub fn open(look: Look) -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        let restorer = Restorer;
        execute!(io::stdout(), EnterAlternateScreen)?;
        // Older consoles lack these, and everything can be done without them.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        let _ = report_mouse(look.mouse);
        let output = BufWriter::with_capacity(1 << 16, io::stdout());
        let screen = ratatui::Terminal::new(CrosstermBackend::new(output))?;
        Ok(Self {
            screen,
            events: EventStream::new(),
            keyboard: Keyboard::default(),
            waiting: VecDeque::new(),
            look,
            _restorer: restorer,
        })
    }

    pub(super) fn look(&self) -> Look {
        self.look
    }

    pub(super) fn set_mouse(&mut self, on: bool) {
        if std::mem::replace(&mut self.look.mouse, on) != on {
            let _ = report_mouse(on);
        }
    }

    pub(super) fn draw(&mut self, paint: impl FnOnce(&mut Canvas)) -> io::Result<ClickMap> {
        if !TAKEN.load(Ordering::SeqCst) {
            return Err(io::Error::other("part of Garou has failed, as is written above"));
        }
        let mut clicks = ClickMap::default();
        // A terminal that knows these codes shows the frame whole, with no flicker.
        let _ = queue!(self.screen.backend_mut(), BeginSynchronizedUpdate);
        self.screen.draw(|frame| clicks = paint_frame(frame, self.look, paint))?;
        let _ = execute!(self.screen.backend_mut(), EndSynchronizedUpdate);
        Ok(clicks)
    }

    /// Waits for a key. Nothing is lost if the wait is cancelled.
    pub(super) async fn key(&mut self) -> io::Result<Key> {
        loop {
            match self.waiting_key() {
                Some(key) => return Ok(key),
                None => self.read_burst().await?,
            }
        }
    }

    /// A key that came with the last one, and can share its frame.
    pub(super) fn waiting_key(&mut self) -> Option<Key> {
        self.waiting.pop_front()
    }

    /// One event, and those on its heels when it could be the line break of a paste.
    async fn read_burst(&mut self) -> io::Result<()> {
        let first = self.events.next().await.ok_or(io::ErrorKind::UnexpectedEof)??;
        let mut burst = vec![self.keyboard.read(first)];
        if cfg!(windows) || burst == [Some(Key::Enter)] {
            // The stream would hand each event over from its thread, too late to tell a paste by.
            while event::poll(if burst.len() > 2 { CHUNK_GAP } else { PASTE_GAP })? {
                burst.push(self.keyboard.read(event::read()?));
            }
        }
        defuse_paste(&mut burst);
        self.waiting.extend(burst.into_iter().flatten());
        Ok(())
    }
}

pub fn paint_frame(frame: &mut Frame, look: Look, paint: impl FnOnce(&mut Canvas)) -> ClickMap {
    let mut canvas = Canvas::new(frame.buffer_mut(), look);
    paint(&mut canvas);
    let Canvas { clicks, cursor, .. } = canvas;
    if let Some(cursor) = cursor {
        frame.set_cursor_position(cursor);
    }
    clicks
}

/// Clicks and the wheel only. Crossterm's own command also asks for every movement.
#[cfg(not(windows))]
fn report_mouse(on: bool) -> io::Result<()> {
    let codes = if on { "\x1b[?1000h\x1b[?1006h" } else { "\x1b[?1006l\x1b[?1000l" };
    execute!(io::stdout(), crossterm::style::Print(codes))
}

#[cfg(windows)]
fn report_mouse(on: bool) -> io::Result<()> {
    if on {
        execute!(io::stdout(), crossterm::event::EnableMouseCapture)
    } else {
        execute!(io::stdout(), crossterm::event::DisableMouseCapture)
    }
}

/// Each step is tried, since the terminal may have gone.
fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), EndSynchronizedUpdate);
        let _ = report_mouse(false);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
        let _ = disable_raw_mode();
    }
}
