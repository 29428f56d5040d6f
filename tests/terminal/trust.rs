//! What a terminal gives to a hub, and to which.

use crate::{
    laptop::{Laptop, SMALL, word_after},
    table::{Ran, Table, fed, garou, piped},
};
use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

struct Relay {
    /// It leads to the table.
    address: String,
    /// Every byte that the table has sent through it.
    heard: Arc<Mutex<Vec<u8>>>,
}

fn relay_to(table: &Table) -> Relay {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let heard = Arc::new(Mutex::new(Vec::new()));
    let kept = heard.clone();
    let mut hub = TcpStream::connect(&table.address).unwrap();
    thread::spawn(move || {
        let (mut client, _) = listener.accept().unwrap();
        let mut from_client = client.try_clone().unwrap();
        let mut to_hub = hub.try_clone().unwrap();
        thread::spawn(move || {
            let _ = std::io::copy(&mut from_client, &mut to_hub);
            to_hub.shutdown(Shutdown::Both)
        });
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = hub.read(&mut bytes) {
            kept.lock().unwrap().extend(&bytes[..count]);
            let _ = client.write_all(&bytes[..count]);
        }
    });
    Relay { address, heard }
}

fn fingerprint(table: &Table) -> String {
    let seats = table.plays("GM", "seats");
    word_after("fingerprint: ", &seats).into()
}

#[test]
fn a_link_is_plain_only_when_that_is_asked_for_and_no_fingerprint_is() {
    let table = Table::after("");
    let fingerprint = fingerprint(&table);
    for (plain, flags, is_readable) in
        [("0", &[][..], false), ("1", &["--fingerprint", &fingerprint], false), ("1", &[], true)]
    {
        let Relay { address, heard } = relay_to(&table);
        let mut client = garou(&table.home("Anne"));
        client.args(["join", &address, "--name", "Anne", "--code", &table.code]).args(flags);
        let Ran { output: said, accepted } =
            fed(client.env("GAROU_PLAIN_WIRE", plain), b"note sneezewort");
        assert!(accepted, "{said}");
        let heard = String::from_utf8_lossy(&heard.lock().unwrap()).into_owned();
        assert_eq!(heard.contains("sneezewort"), is_readable, "{plain} {flags:?}");
    }
}

#[test]
fn a_hub_with_no_private_link_is_not_tried_again_in_plain() {
    let home = tempfile::tempdir().unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let older = thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        stream.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n").unwrap();
        listener
    });
    let Ran { output: said, accepted } =
        piped(home.path(), &["join", &address, "--key", "abc"], b"");
    assert!(!accepted && said.lines().count() == 1 && said.contains("update it"), "{said}");
    let listener = older.join().unwrap();
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

#[test]
fn a_fingerprint_counts_on_loopback_with_a_plain_wire_and_over_a_kept_seat() {
    let table = Table::after("Anne> say hello");
    let wrong = ["--fingerprint", "0000-0000-0000-0000-0000"];
    for plain in ["0", "1"] {
        let mut client = garou(&table.home("Anne"));
        client.args(table.arguments("Anne")).args(wrong).env("GAROU_PLAIN_WIRE", plain);
        let Ran { output: said, accepted } = fed(&mut client, b"say again");
        assert!(!accepted && said.contains("another fingerprint"), "{said}");
    }
}

#[test]
fn one_tables_key_and_code_do_not_go_to_another_even_one_that_this_computer_knows() {
    let own = Table::after("Anne> say hello");
    let other = Table::after("");
    let join = |flags: &[&str]| {
        let arguments = [&["join", &other.address, "--name", "Anne"], flags].concat();
        piped(&own.home("Anne"), &arguments, b"say hello")
    };
    for _first_time_and_once_pinned in 0..2 {
        // These are the terminal's own words. The hub's would show that it had been told.
        let Ran { output: said, accepted } = join(&["--key", &own.key]);
        assert!(!accepted && said.contains("told nothing"), "{said}");
        let Ran { output: said, accepted } = join(&["--code", &own.code.to_lowercase()]);
        assert!(!accepted && said.contains("another table's"), "{said}");
        assert!(join(&["--code", &other.code]).accepted);
    }
    let as_read_aloud = ["join", &other.address, "--key", &other.key.to_uppercase()];
    assert!(piped(&own.home("Anne"), &as_read_aloud, b"say hello").accepted);
}

#[test]
fn a_seat_is_told_when_it_comes_to_another_copy_and_not_after_a_restart() {
    let mut table = Table::after("Anne> say hello\nBruno> say hello");
    let anne = &mut table.sit("Anne", SMALL);
    table.crash();
    anne.sees("Offline");
    table.restart();
    assert!(!table.plays("Bruno", "say restarted").contains("another copy"));
    assert!(!anne.sees("restarted").has_ever_shown("another copy"));

    table.move_to_a_copy();
    anne.sees("another copy of the table");
    assert!(table.plays("Bruno", "").contains("another copy of the table"));
    assert!(!table.plays("Bruno", "").contains("another copy"));
}

#[test]
fn a_kick_shows_a_watcher_out_and_the_invitation_follows_the_code() {
    let table = Table::after("Bruno> say hello");
    let anne = &mut table.sit("Anne", SMALL);
    let watching = ["join", &table.address, "--watch", "--code", &table.code];
    let television = &mut Laptop::start(&table.home("TV"), SMALL, &watching, &[]);
    anne.sees("A watcher has come in").keys("invite⏎").sees(&format!("Code: {}", table.code));

    let said = table.plays("GM", "kick Bruno");
    let code = word_after("new code: ", &said);
    anne.sees(&format!("Code: {code}"));
    assert_eq!(television.exit(), 1);
    assert!(television.text().contains("has a new code"), "{}", television.text());
}
