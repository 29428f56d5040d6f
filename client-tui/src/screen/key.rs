//! What the user did, the same on every terminal.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    /// Typed or pasted.
    Text(String),
    Enter,
    Tab,
    BackTab,
    Esc,
    Up,
    Down,
    Left,
    Right,
    WordLeft,
    WordRight,
    Home,
    End,
    Backspace,
    Delete,
    DeleteWord,
    DeleteToStart,
    DeleteToEnd,
    /// By this many rows. Up is negative.
    Scroll(isize),
    Click(Position),
    Help,
    Curtain,
    NextPc,
    FirstOffer,
    RealDie,
    Search,
    Interrupt,
    /// Nothing but a redraw.
    Resize,
}

const PAGE: isize = 10;
const WHEEL: isize = 3;

impl Key {
    pub fn from_event(event: Event) -> Option<Self> {
        match event {
            // Windows reports releases too.
            Event::Key(key) if key.kind != KeyEventKind::Release => Self::pressed(key),
            Event::Paste(text) => Some(Self::Text(text.replace("\r\n", "\n").replace('\r', "\n"))),
            Event::Resize(..) => Some(Self::Resize),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    Some(Self::Click(Position::new(mouse.column, mouse.row)))
                }
                MouseEventKind::ScrollUp => Some(Self::Scroll(-WHEEL)),
                MouseEventKind::ScrollDown => Some(Self::Scroll(WHEEL)),
                _ => None,
            },
            _ => None,
        }
    }

    fn pressed(key: KeyEvent) -> Option<Self> {
        let held = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        Some(match key.code {
            KeyCode::Char(letter) if held == KeyModifiers::CONTROL => Self::with_control(letter)?,
            // Terminal.app sends these for Option with an arrow.
            KeyCode::Char('b') if held == KeyModifiers::ALT => Self::WordLeft,
            KeyCode::Char('f') if held == KeyModifiers::ALT => Self::WordRight,
            // AltGr arrives as Ctrl with Alt, and makes text.
            KeyCode::Char(character) => Self::Text(character.into()),
            KeyCode::Enter => Self::Enter,
            KeyCode::Tab => Self::Tab,
            KeyCode::BackTab => Self::BackTab,
            KeyCode::Esc => Self::Esc,
            KeyCode::Up => Self::Up,
            KeyCode::Down => Self::Down,
            KeyCode::Left if held.is_empty() => Self::Left,
            KeyCode::Right if held.is_empty() => Self::Right,
            KeyCode::Left => Self::WordLeft,
            KeyCode::Right => Self::WordRight,
            KeyCode::Home => Self::Home,
            KeyCode::End => Self::End,
            KeyCode::Backspace if held.is_empty() => Self::Backspace,
            KeyCode::Backspace => Self::DeleteWord,
            KeyCode::Delete => Self::Delete,
            KeyCode::PageUp => Self::Scroll(-PAGE),
            KeyCode::PageDown => Self::Scroll(PAGE),
            KeyCode::F(1) => Self::Help,
            KeyCode::F(2) => Self::Curtain,
            KeyCode::F(3) => Self::NextPc,
            KeyCode::F(4) => Self::FirstOffer,
            KeyCode::F(5) => Self::RealDie,
            _ => return None,
        })
    }

    fn with_control(letter: char) -> Option<Self> {
        Some(match letter {
            'a' => Self::Home,
            'c' | 'q' => Self::Interrupt,
            'd' => Self::Delete,
            'e' => Self::End,
            'f' => Self::Search,
            'h' => Self::Backspace,
            'j' => Self::Enter,
            'k' => Self::DeleteToEnd,
            'n' => Self::NextPc,
            'r' => Self::RealDie,
            'u' => Self::DeleteToStart,
            'w' => Self::DeleteWord,
            'x' => Self::Curtain,
            'y' => Self::FirstOffer,
            _ => return None,
        })
    }

    /// How far an arrow or the wheel moves through a list.
    pub fn rows(&self) -> Option<isize> {
        match self {
            Self::Up => Some(-1),
            Self::Down => Some(1),
            Self::Scroll(rows) => Some(*rows),
            _ => None,
        }
    }
}

/// Windows reports a character that is typed by its code, such as Alt+0233, only as a release.
#[derive(Default)]
pub struct Keyboard {
    down: BTreeSet<char>,
    /// A key is released as another character if Shift goes up first.
    has_just_pressed: bool,
}

impl Keyboard {
    pub fn read(&mut self, event: Event) -> Option<Key> {
        if let Event::Key(KeyEvent { code: KeyCode::Char(character), kind, .. }) = event {
            let is_press = kind != KeyEventKind::Release;
            let follows_a_press = std::mem::replace(&mut self.has_just_pressed, is_press);
            if is_press {
                self.down.insert(character);
            } else if !self.down.remove(&character) && !follows_a_press && !character.is_ascii() {
                return Some(Key::Text(character.into()));
            }
        }
        Key::from_event(event)
    }
}

/// Where a terminal does not mark a paste, it comes as keys faster than anybody types. Its line
/// breaks and tabs become spaces, so that it sends nothing. An event that is no key is `None`.
pub fn defuse_paste(burst: &mut [Option<Key>]) {
    let is_typed = |key: &Option<Key>| matches!(key, Some(Key::Text(_) | Key::Enter | Key::Tab));
    // Windows reports a release after each pasted key. Elsewhere, any other event ends a paste.
    for run in burst.split_mut(|key| !is_typed(key) && !cfg!(windows)) {
        if !is_a_paste(run) {
            continue;
        }
        for key in run.iter_mut().flatten() {
            if matches!(key, Key::Enter | Key::Tab) {
                *key = Key::Text(" ".into());
            }
        }
    }
}

fn is_a_paste(run: &[Option<Key>]) -> bool {
    let keys = run.iter().flatten();
    // One line and its Enter is also what a slow link, or a script, makes of typing.
    let mut past_a_break = keys.clone().skip_while(|key| !cfg!(windows) && **key != Key::Enter);
    keys.count() > 2 && past_a_break.any(|key| matches!(key, Key::Text(_)))
}

/// The selection after a move, going round at the ends. With none, it starts from the near end.
pub fn stepped(selected: Option<usize>, by: isize, count: usize) -> Option<usize> {
    let last = count.checked_sub(1)?;
    Some(match (selected, by) {
        (None | Some(0), -1) => last,
        (None, _) => 0,
        (Some(index), 1) if index >= last => 0,
        (Some(index), _) => index.saturating_add_signed(by).min(last),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_is_not_a_second_key() {
        let release =
            KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(Key::from_event(Event::Key(release)), None);
    }

    #[test]
    fn a_character_typed_by_its_code_is_typed_once_and_so_is_any_other() {
        use KeyEventKind::{Press, Release};
        let typed = |events: &[(char, KeyEventKind)]| {
            let mut keyboard = Keyboard::default();
            let event = |&(letter, kind)| {
                Event::Key(KeyEvent::new_with_kind(KeyCode::Char(letter), KeyModifiers::NONE, kind))
            };
            events.iter().map(event).filter_map(|event| keyboard.read(event)).count()
        };
        assert_eq!(typed(&[('é', Release), ('é', Release)]), 2);
        assert_eq!(typed(&[('a', Press), ('é', Press), ('a', Release), ('é', Release)]), 2);
        assert_eq!(typed(&[('2', Press), ('é', Release)]), 1);
    }

    #[test]
    fn option_with_an_arrow_moves_by_a_word() {
        let key = |letter| Key::pressed(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::ALT));
        assert_eq!(['b', 'f'].map(key), [Some(Key::WordLeft), Some(Key::WordRight)]);
    }

    #[test]
    fn altgr_makes_text() {
        for character in ['@', 'ę', 'x'] {
            let key =
                KeyEvent::new(KeyCode::Char(character), KeyModifiers::CONTROL | KeyModifiers::ALT);
            assert_eq!(Key::from_event(Event::Key(key)), Some(Key::Text(character.into())));
        }
    }

    #[test]
    fn an_unmarked_paste_sends_nothing_but_a_lone_enter_does() {
        let text = |text: &str| Some(Key::Text(text.into()));
        let enter = Some(Key::Enter);
        let mut pasted = [text("a"), enter.clone(), text("b"), enter.clone()];
        defuse_paste(&mut pasted);
        assert_eq!(pasted, [text("a"), text(" "), text("b"), text(" ")]);
        let mut typed = [text("a"), enter.clone()];
        defuse_paste(&mut typed);
        assert_eq!(typed[1], enter);
    }
}
