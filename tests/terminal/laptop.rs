//! One user's terminal, with Garou running in it.

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::{
    io::{Read, Write},
    num::NonZero,
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, channel},
    time::{Duration, Instant},
};

#[derive(Clone, Copy)]
pub struct Size {
    pub columns: u16,
    pub rows: u16,
}

pub const SMALL: Size = Size { columns: 80, rows: 24 };
pub const WIDE: Size = Size { columns: 120, rows: 40 };
pub const F2: &str = "\x1bOQ";
pub const F3: &str = "\x1bOR";
pub const F4: &str = "\x1bOS";

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Laptop {
    child: Box<dyn Child + Send + Sync>,
    pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    /// Every byte that the program has written.
    pub written: Vec<u8>,
    /// How many characters have been given to `keys`.
    pub pressed: usize,
    is_plain: bool,
}

pub fn program() -> PathBuf {
    std::env::var_os("GAROU").unwrap_or_else(|| env!("CARGO_BIN_EXE_garou").into()).into()
}

fn pty_size(size: Size) -> PtySize {
    PtySize { rows: size.rows, cols: size.columns, ..PtySize::default() }
}

/// Reads on a thread of its own, so that a test can stop waiting.
fn forward(mut reader: Box<dyn Read + Send>) -> Receiver<Vec<u8>> {
    let (sender, output) = channel();
    std::thread::spawn(move || {
        let mut bytes = [0; 1 << 14];
        while let Ok(count @ 1..) = reader.read(&mut bytes) {
            let _ = sender.send(bytes[..count].to_vec());
        }
    });
    output
}

fn cells(count: u16) -> NonZero<u16> {
    NonZero::new(count).unwrap()
}

#[track_caller]
pub fn word_after<'a>(label: &str, text: &'a str) -> &'a str {
    let Some((_, rest)) = text.split_once(label) else { panic!("no {label:?} in:\n{text}") };
    rest.split_whitespace().next().unwrap()
}

pub fn signal(process: u32, name: &str) {
    let arguments = ["-c", "kill -s $0 $1", name, &process.to_string()];
    assert!(std::process::Command::new("sh").args(arguments).status().unwrap().success());
}

impl Laptop {
    pub fn start(home: &Path, size: Size, arguments: &[&str], variables: &[(&str, &str)]) -> Self {
        Self::running(&program(), home, size, arguments, variables)
    }

    pub fn running(
        program: &Path,
        home: &Path,
        size: Size,
        arguments: &[&str],
        variables: &[(&str, &str)],
    ) -> Self {
        std::fs::create_dir_all(home).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(home);
        for name in ["NO_COLOR", "GAROU_ASCII", "GAROU_NO_MOTION", "COLORFGBG"] {
            command.env_remove(name);
        }
        command.env("GAROU_HOME", home);
        command.env("GAROU_NO_MDNS", "1");
        command.env("TERM", "xterm-256color");
        for (name, value) in variables {
            command.env(name, value);
        }

        let pair = native_pty_system().openpty(pty_size(size)).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let output = forward(pair.master.try_clone_reader().unwrap());
        let keyboard = pair.master.take_writer().unwrap();
        let emulator = vt100::Parser::new(cells(size.rows), cells(size.columns), 0);
        Self {
            child,
            pty: pair.master,
            keyboard,
            output,
            emulator,
            written: Vec::new(),
            pressed: 0,
            is_plain: arguments.contains(&"--plain") || variables.contains(&("TERM", "dumb")),
        }
    }

    /// One character is one key: `⏎` Enter, `⇥` Tab, `⎋` Esc, `⌫` Backspace, or an arrow.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        let is_plain = self.is_plain;
        let bytes = |key: char| match key {
            '⏎' if is_plain => "\r".into(),
            // The key's release tells lines that are typed in no time from a paste.
            '⏎' => "\r\x1b[13;1:3u".into(),
            '⇥' => "\t".into(),
            // A bare escape byte would join up with whatever follows it.
            '⎋' => "\x1b[27u".into(),
            '⌫' => "\x7f".into(),
            '↑' => "\x1b[A".into(),
            '↓' => "\x1b[B".into(),
            '→' => "\x1b[C".into(),
            '←' => "\x1b[D".into(),
            letter => letter.to_string(),
        };
        self.pressed += keys.chars().count();
        self.keyboard.write_all(keys.chars().map(bytes).collect::<String>().as_bytes()).unwrap();
        self
    }

    /// Clicks on the last place where the text is shown.
    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.sees(text).text();
        let found =
            screen.lines().enumerate().filter_map(|(y, row)| Some((y, row.split_once(text)?.0)));
        let (y, before) = found.last().unwrap();
        let x = before.chars().count() + 1;
        let y = y + 1;
        self.keys(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }

    /// Presses Down until the row that starts with this label is selected, and then Enter.
    #[track_caller]
    pub fn choose(&mut self, label: &str) -> &mut Self {
        let has_label = |row: &String| {
            row.strip_prefix(label).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
        };
        self.until("a selected row", |laptop| {
            laptop.text().contains("↑↓ choose") && !laptop.selected_rows().is_empty()
        });
        for _ in 0..40 {
            let before = self.selected_rows();
            if before.iter().any(has_label) {
                // The next choice must not be read off this screen.
                let chosen_from = self.text();
                return self.keys("⏎").until("an answer", |laptop| laptop.text() != chosen_from);
            }
            self.keys("↓")
                .until("the selection to move", |laptop| laptop.selected_rows() != before);
        }
        panic!("{label:?} cannot be chosen:\n{}", self.text());
    }

    /// Types the number of the move on Now that starts with this label, and Enter.
    #[track_caller]
    pub fn takes(&mut self, label: &str) -> &mut Self {
        let number = |laptop: &Self| {
            let text = laptop.text();
            (1..=9).find(|number| text.contains(&format!(" {number} {label}")))
        };
        self.until(&format!("the move {label:?}"), |laptop| number(laptop).is_some());
        self.keys(&format!("{}⏎", number(self).unwrap()))
    }

    /// What follows each mark of a selection, in a box or out of one.
    fn selected_rows(&self) -> Vec<String> {
        let text = self.text();
        let unboxed = text.lines().map(|row| row.trim_start().trim_start_matches("│ "));
        unboxed.filter_map(|row| row.strip_prefix("> ")).map(str::to_owned).collect()
    }

    pub fn resize(&mut self, size: Size) -> &mut Self {
        self.emulator.screen_mut().set_size(cells(size.rows), cells(size.columns));
        self.pty.resize(pty_size(size)).unwrap();
        self
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn size(&self) -> Size {
        let (rows, columns) = self.screen().size();
        Size { columns: columns.get(), rows: rows.get() }
    }

    pub fn text(&self) -> String {
        let rows = self.screen().rows(0, self.size().columns);
        rows.map(|row| format!("{}\n", row.trim_end())).collect()
    }

    /// Takes in what has been written. Says whether anything came in time.
    pub fn read(&mut self, patience: Duration) -> bool {
        let Ok(first) = self.output.recv_timeout(patience) else { return false };
        let bytes: Vec<u8> =
            std::iter::once(first).chain(self.output.try_iter()).flatten().collect();
        self.emulator.process(&bytes);
        self.written.extend(bytes);
        true
    }

    /// Looks only at whole frames.
    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !(self.is_between_frames() && holds(self)) {
            let came = self.read(deadline.saturating_duration_since(Instant::now()));
            assert!(came, "waited in vain for {what}\nThe screen is:\n{}", self.text());
        }
        self
    }

    fn is_between_frames(&self) -> bool {
        let last = |code: &[u8]| self.written.windows(code.len()).rposition(|bytes| bytes == code);
        last(b"\x1b[?2026h") <= last(b"\x1b[?2026l")
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(&format!("{text:?}"), |laptop| laptop.text().contains(text))
    }

    #[track_caller]
    pub fn loses(&mut self, text: &str) -> &mut Self {
        self.until(&format!("{text:?} to go"), |laptop| !laptop.text().contains(text))
    }

    pub fn has_ever_shown(&self, word: &str) -> bool {
        String::from_utf8_lossy(&self.written).contains(word)
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        signal(self.child.process_id().unwrap(), name);
        self
    }

    /// Waits for the program to end, checks that it gave the terminal back, and returns its status.
    #[track_caller]
    pub fn exit(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline.saturating_duration_since(Instant::now())) {}
        assert!(Instant::now() < deadline, "it did not end:\n{}", self.text());
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let modes = format!("{:?}", self.pty.get_termios().unwrap().local_flags);
        assert!(modes.contains("ICANON"), "the terminal is still raw: {modes}");
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Laptop {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
