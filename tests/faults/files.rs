//! Files that must be refused and left alone, backups, and disks that take no more.

use crate::beside;
use crate::harness::binary::{Served, fed, garou, said};
use crate::wire::{self, Wire};
use garou_hub::trial::{self, ConnectionId, Event};
use garou_hub::{Hub, Options};
use garou_protocol::{Hello, Request};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// A table that was played on and stopped.
fn finished_evening() -> Served {
    let mut hub = Served::start(&[]);
    let lines: String =
        (0..40).map(|number| format!("npc Villager {number}: owes a debt\n")).collect();
    assert!(hub.play("GM", &format!("{lines}say the last word")).accepted);
    wire::stop(&mut hub);
    hub
}

/// Returns the reason, having checked that the file and its log are as they were.
#[track_caller]
fn refusal(file: &Path) -> String {
    let contents = || ["", "-wal"].map(|suffix| fs::read(beside(file, suffix)).unwrap_or_default());
    let before = contents();
    let reason = Hub::open(file, &Options::default()).err().expect("it is refused").to_string();
    assert!(contents() == before, "{reason}");
    reason
}

fn names_in(folder: &Path) -> Vec<String> {
    let files =
        fs::read_dir(folder).unwrap().map(Result::unwrap).filter(|one| one.path().is_file());
    let mut names: Vec<_> = files.map(|file| file.file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_clean_stop_leaves_the_one_file_and_its_backup_even_if_nobody_came() {
    let mut hub = Served::start(&[]);
    wire::stop(&mut hub);
    assert_eq!(names_in(hub.folder.path()), ["table.garou", "table.garou-backup-1"]);
}

#[test]
fn a_file_cut_short_anywhere_is_refused_and_left_alone() {
    let hub = finished_evening();
    let whole = fs::read(&hub.file).unwrap();
    for length in
        [0, 1, 16, 99, 100, 1024, 4096, whole.len() / 2, whole.len() - 1024, whole.len() - 1]
    {
        fs::write(&hub.file, &whole[..length]).unwrap();
        let reason = refusal(&hub.file);
        assert!(
            reason.contains("is damaged") && reason.contains("-backup-1"),
            "{length}: {reason}"
        );
    }
}

#[test]
fn a_released_file_is_cut_short_by_the_size_of_its_own_pages() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("table.garou");
    let whole = include_bytes!("../fixtures/renamed-1.garou");
    fs::write(&file, &whole[..whole.len() - 2048]).unwrap();
    assert!(refusal(&file).contains("it is cut short"));
}

#[test]
fn a_foreign_file_is_refused_and_nothing_is_put_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let letter = folder.path().join("letter");
    let database = folder.path().join("other.db");
    fs::write(&letter, "Dear Anne,").unwrap();
    rusqlite::Connection::open(&database).unwrap().execute_batch("CREATE TABLE about (x)").unwrap();
    for foreign in [&letter, &database, folder.path()] {
        assert!(refusal(foreign).contains("is not a Garou table"));
    }
    assert_eq!(names_in(folder.path()), ["letter", "other.db"]);
}

#[test]
fn a_newer_file_is_refused_whether_or_not_its_hub_stopped_cleanly() {
    let hub = finished_evening();
    let newer = rusqlite::Connection::open(&hub.file).unwrap();
    newer.execute_batch("PRAGMA user_version = 99").unwrap();
    let killed = hub.folder.path().join("killed.garou");
    for suffix in ["", "-wal"] {
        fs::copy(beside(&hub.file, suffix), beside(&killed, suffix)).unwrap();
    }
    drop(newer);
    for file in [&hub.file, &killed] {
        assert!(refusal(file).contains("newer Garou (format 99"));
    }
}

#[test]
fn a_file_in_use_is_refused_under_any_name_and_its_hub_plays_on() {
    let hub = Served::start(&[]);
    let alias = hub.folder.path().join("alias.garou");
    std::os::unix::fs::symlink(&hub.file, &alias).unwrap();
    for name in [&hub.file, &alias, &hub.file] {
        assert!(refusal(name).contains("in use by another hub"));
    }
    assert!(hub.play("Anne", "roll d6").accepted);
}

#[test]
fn a_hard_linked_name_is_refused_and_the_hub_plays_on() {
    let hub = Served::start(&[]);
    let twin = hub.folder.path().join("twin.garou");
    fs::hard_link(&hub.file, &twin).unwrap();
    assert!(refusal(&twin).contains("hard-linked to another name. Copy it"));
    assert!(hub.play("Anne", "roll d6").accepted);
}

#[test]
fn the_error_for_a_damaged_file_names_the_newest_good_backup_which_plays() {
    let mut hub = finished_evening();
    hub.crash();
    assert!(hub.play("GM", "say a second evening").accepted);
    wire::stop(&mut hub);
    let spoil = |file: &Path| {
        let mut bytes = fs::read(file).unwrap();
        bytes[2048..6144].fill(0xff);
        fs::write(file, bytes).unwrap();
    };
    spoil(&hub.file);
    assert!(refusal(&hub.file).contains("table.garou-backup-1."));
    spoil(&beside(&hub.file, "-backup-1"));
    assert!(refusal(&hub.file).contains("table.garou-backup-2."));

    let rescued = hub.folder.path().join("rescued.garou");
    fs::copy(beside(&hub.file, "-backup-2"), &rescued).unwrap();
    hub.file = rescued;
    hub.crash();
    let log = hub.play("GM", "log").text;
    assert!(log.contains("the last word") && !log.contains("a second evening"), "{log}");
}

#[test]
fn a_deleted_table_is_not_made_anew_over_its_backups() {
    let hub = finished_evening();
    fs::remove_file(&hub.file).unwrap();
    let reason = refusal(&hub.file);
    assert!(reason.contains("is missing") && reason.contains("table.garou-backup-1."), "{reason}");
}

#[test]
fn a_table_that_another_sqlite_tool_has_tidied_still_opens() {
    let mut hub = finished_evening();
    rusqlite::Connection::open(&hub.file).unwrap().execute_batch("ANALYZE; VACUUM").unwrap();
    hub.crash();
    assert!(hub.play("GM", "log").text.contains("the last word"));
}

/// Every record and entry, and what comes of playing on.
fn all_of(mut hub: Hub, hello: Hello) -> String {
    let id = ConnectionId(1);
    let lines = ["cards", "undo", "undo", "log all", "npc Odile", "show Villager 7", "loop"];
    let plays = lines.into_iter().zip(1..).map(|(line, count)| wire::play("new", count, line));
    let requests = [Request::Hello(hello)].into_iter().chain(plays);
    let events = requests.map(|request| Event::Request(id, request));
    let said = hub.step(0, [Event::Opened(id, None)].into_iter().chain(events));
    format!("{said:?} {:?} {:?}", trial::snapshot(&hub), trial::log(&hub))
}

#[test]
fn no_damage_goes_unnoticed_and_a_file_that_is_refused_is_left_alone() {
    let hub = finished_evening();
    let whole = fs::read(&hub.file).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let open = |bytes: &[u8]| {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("table.garou");
        fs::write(&file, bytes).unwrap();
        let opened = Hub::open(&file, &Options::default());
        assert!(opened.is_ok() || fs::read(&file).unwrap() == bytes);
        opened.ok().map(|opened| all_of(opened, wire::hello(&hub, "GM")))
    };
    let undamaged = open(&whole).unwrap();
    let rounds = crate::size("GAROU_DAMAGED_FILES", 40);
    let mut refused = 0;
    for _ in 0..rounds {
        let mut bytes = whole.clone();
        let at = rng.random_range(0..whole.len());
        bytes[at] ^= 1 << rng.random_range(0..8);
        match open(&bytes) {
            Some(all) => assert!(all == undamaged, "byte {at} of {:?}", &whole[at & !31..][..32]),
            None => refused += 1,
        }
    }
    println!("{refused} of {rounds} were refused, and the rest played as if whole");
    assert!(refused > 0);
}

#[test]
fn a_disk_that_takes_no_more_refuses_the_act_tells_the_table_and_recovers() {
    let mut hub = Served::start(&[]);
    let mut gm = Wire::seated(&hub, "GM");
    let mut anne = Wire::seated(&hub, "Anne");
    gm.play("npc Odile").unwrap();
    wire::restrict(&hub, "--fsize=0:");
    assert!(gm.play("npc Hugo").unwrap_err().contains("make room on the disk"));
    assert!(anne.notice().contains("cannot write its table file"));
    assert!(!anne.play("cards").unwrap().contains("Hugo"));
    let late = Wire::greet(&hub.address, 1, &wire::hello(&hub, "Bruno"));
    assert!(late.err().unwrap().contains("cannot add a seat"));

    wire::restrict(&hub, "--fsize=unlimited:");
    gm.play("npc Hugo").unwrap();
    assert!(anne.notice().contains("can write its table file again"));
    Wire::seated(&hub, "Bruno");
    hub.crash();
    let log = hub.play("GM", "log").text;
    assert_eq!(["Odile", "Hugo"].map(|name| log.matches(name).count()), [1, 1], "{log}");
}

#[test]
fn the_host_is_told_when_no_backup_can_be_made() {
    let mut hub = finished_evening();
    fs::remove_file(beside(&hub.file, "-backup-1")).unwrap();
    fs::create_dir(beside(&hub.file, "-backup-new")).unwrap();
    hub.crash();
    let mut gm = Wire::seated(&hub, "GM");
    let is_told = |_| {
        gm.send(&Request::Ping).unwrap();
        format!("{:?}", gm.next()).contains("No backup could be made")
    };
    assert!((0..200_000).any(is_told));
}

#[test]
fn tables_backups_and_tokens_are_readable_by_their_owner_alone() {
    fn check(path: &Path) -> usize {
        if path.is_dir() {
            return fs::read_dir(path).unwrap().map(|entry| check(&entry.unwrap().path())).sum();
        }
        let mode = fs::metadata(path).map_or(0, |found| found.permissions().mode());
        assert_eq!(mode & 0o077, 0, "{}", path.display());
        1
    }
    let mut hub = finished_evening();
    fs::set_permissions(&hub.file, fs::Permissions::from_mode(0o644)).unwrap();
    hub.crash();
    assert!(hub.play("Anne", "note mine").accepted);
    assert!(check(&hub.folder.path().join("Anne")) > 0, "her token is kept");
    assert!(check(hub.folder.path()) >= 6);
}

#[test]
fn credentials_do_not_follow_the_seed() {
    let [one, other] = [0, 1].map(|_| {
        let hub = Served::start(&["--seed", "7"]);
        let (mut anne, welcome) = Wire::greet(&hub.address, 1, &wire::hello(&hub, "Anne")).unwrap();
        anne.play("roll 20d1000").unwrap();
        (anne.play("log 1"), hub.key.clone(), welcome.token.unwrap())
    });
    assert!(one.0 == other.0 && one.1 != other.1 && one.2 != other.2, "{one:?} {other:?}");
    assert!(one.1.len() >= 32 && one.2.len() >= 32);
}

#[test]
fn a_hub_prints_nothing_after_its_invitation_so_no_log_can_hold_a_secret() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::Stdio;
    let folder = tempfile::tempdir().unwrap();
    let mut command = garou(folder.path());
    command.arg("serve").arg(folder.path().join("t")).args(["--listen", "127.0.0.1:0", "--json"]);
    command.env("RUST_LOG", "trace").stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut process = command.spawn().unwrap();
    let mut output = BufReader::new(process.stdout.take().unwrap());
    let mut printed = String::new();
    output.read_line(&mut printed).unwrap();
    let ready: serde_json::Value = serde_json::from_str(&std::mem::take(&mut printed)).unwrap();
    let join = |key: &str| {
        let arguments = ["join", ready["address"].as_str().unwrap(), "--key", key];
        said(&fed(
            garou(folder.path()).args(arguments),
            "secret npc The Shade\nnote mine\nsecrte x\n",
        ))
    };
    let texts = [ready["key"].as_str().unwrap(), "wrong"].map(|key| join(key).text);
    wire::ask_to_stop(&process);
    output.read_to_string(&mut printed).unwrap();
    let errors = process.wait_with_output().unwrap().stderr;
    assert!(texts[0].contains("The Shade") && texts[1].contains("not this table's key"));
    assert_eq!((&*printed, &*errors), ("", &[][..]));
}

#[test]
fn undo_walks_back_through_acts_from_before_a_kill() {
    let mut hub = Served::start(&[]);
    assert!(hub.play("Anne", "npc Odile\nnpc Hugo\nnpc Widow\nundo").accepted);
    hub.crash();
    assert!(hub.play("Anne", "undo").accepted);
    let cards = hub.play("Anne", "cards").text;
    assert!(
        cards.contains("Odile") && !cards.contains("Hugo") && !cards.contains("Widow"),
        "{cards}"
    );
}
