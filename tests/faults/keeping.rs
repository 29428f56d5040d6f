//! What other programs and people do to a table's file, and going back to a copy of it.

use crate::beside;
use crate::harness::binary::{Served, fed, garou, said};
use crate::wire::{self, Wire};
use garou_protocol::{Hello, Request, Update, plain};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

fn exported(file: &Path) -> String {
    said(&fed(garou(Path::new("unused")).args(["export", "--log"]).arg(file), "")).text
}

/// Plays an act, and returns the file that the host is told of meanwhile.
fn told_file(gm: &mut Wire, line: &str) -> PathBuf {
    gm.send(&wire::play(line, 1, line)).unwrap();
    // Two answers, so that a hub that says nothing fails the test at once.
    gm.send(&wire::play(line, 2, "status")).unwrap();
    let mut notices = String::new();
    let mut answers = 0;
    gm.until(|update| {
        answers += usize::from(matches!(update, Update::Done(_)));
        notices.extend(if let Update::Notice(notice) = update { Some(notice.text) } else { None });
        (answers == 2).then_some(())
    });
    let file = notices.split_once("now in ").expect("the host is told").1;
    file[..file.find(".garou").unwrap() + ".garou".len()].into()
}

#[test]
fn whatever_becomes_of_the_path_every_act_is_in_a_file_that_the_host_is_told_of() {
    let mishaps: [fn(&Path); 4] = [
        |file| fs::remove_file(file).unwrap(),
        |file| fs::rename(file, file.with_extension("moved")).unwrap(),
        |file| {
            fs::copy(file, file.with_extension("new")).unwrap();
            fs::rename(file.with_extension("new"), file).unwrap();
        },
        |file| {
            for end in ["", "-wal", "-shm", "-lock"] {
                fs::remove_file(beside(file, end)).unwrap();
            }
        },
    ];
    for (mishap, is_killed) in mishaps.into_iter().zip([true, false, true, false]) {
        let mut hub = Served::start(&[]);
        let mut gm = Wire::seated(&hub, "GM");
        gm.play("npc Before").unwrap();
        mishap(&hub.file);
        let file = told_file(&mut gm, "npc During");
        for number in 0..600 {
            gm.play(&format!("say line {number}.")).unwrap();
        }
        if is_killed {
            hub.kill()
        } else {
            wire::stop(&mut hub)
        }
        let story = exported(&file);
        assert!(["Before", "During", "line 0.", "line 599."].iter().all(|act| story.contains(act)));
    }
}

#[test]
fn no_act_is_lost_with_a_side_file_and_the_hub_makes_it_again() {
    for end in ["-wal", "-shm", "-lock"] {
        let mut hub = Served::start(&[]);
        let mut gm = Wire::seated(&hub, "GM");
        gm.play("npc Before").unwrap();
        let side = beside(&hub.file, end);
        fs::remove_file(&side).unwrap();
        gm.play("npc During").unwrap();
        assert!(side.exists(), "{end}");
        gm.play("npc After").unwrap();
        hub.kill();
        let story = exported(&hub.file);
        assert!(["Before", "During", "After"].iter().all(|act| story.contains(act)), "{end}");
    }
}

#[test]
fn a_file_that_was_replaced_names_the_one_that_has_the_later_play() {
    let mut hub = Served::start(&[]);
    let mut gm = Wire::seated(&hub, "GM");
    fs::copy(&hub.file, hub.file.with_extension("new")).unwrap();
    fs::rename(hub.file.with_extension("new"), &hub.file).unwrap();
    gm.play("npc Odile").unwrap();
    wire::stop(&mut hub);
    assert!(exported(&hub.file).contains("table-rescued.garou has later play"));
}

#[test]
fn a_table_whose_folder_has_gone_is_saved_in_garou_s_own() {
    let mut hub = Served::start(&[]);
    let stick = tempfile::tempdir().unwrap();
    wire::stop(&mut hub);
    fs::copy(&hub.file, stick.path().join("stick.garou")).unwrap();
    hub.file = stick.path().join("stick.garou");
    hub.crash();

    let mut gm = Wire::seated(&hub, "GM");
    gm.play("npc Odile").unwrap();
    stick.close().unwrap();
    let file = told_file(&mut gm, "npc Hugo");
    hub.kill();
    assert!(file.starts_with(hub.folder.path()) && exported(&file).contains("Odile"));
}

#[test]
fn a_file_that_is_written_over_keeps_every_card() {
    let mut hub = Served::start(&[]);
    wire::stop(&mut hub);
    hub.crash();
    let mut gm = Wire::seated(&hub, "GM");
    for number in 0..300 {
        gm.play(&format!("npc Villager {number}.")).unwrap();
    }
    fs::write(&hub.file, "an older copy, cut short").unwrap();
    hub.file = told_file(&mut gm, "npc Hugo");
    hub.crash();
    let cards = hub.play("GM", "cards").text;
    assert!(["Villager 0.", "Villager 299.", "Hugo"].iter().all(|card| cards.contains(card)));
}

#[test]
fn after_a_quiet_moment_the_one_file_is_the_whole_table_and_a_copy_says_what_it_is() {
    let mut hub = Served::start(&[]);
    let mut gm = Wire::seated(&hub, "GM");
    for number in 0..150 {
        gm.play(&format!("say line {number}.")).unwrap();
    }
    let has_it_all =
        || String::from_utf8_lossy(&fs::read(&hub.file).unwrap()).contains("line 149.");
    let mut looks = (0..3000).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
    assert!(looks.any(|_| has_it_all()));
    // An answer shows that the hub has finished writing.
    gm.play("status").unwrap();
    hub.kill();
    let copy = hub.folder.path().join("copy.garou");
    fs::copy(&hub.file, &copy).unwrap();
    let story = exported(&copy);
    assert!(story.contains("line 0.") && story.contains("line 149.") && story.contains("may lack"));
    assert!(!exported(&hub.file).contains("may lack"), "the original has its log");
    hub.file = copy;
    hub.crash();
    assert!(hub.play("GM", "log 3").text.contains("may lack"));
}

#[test]
fn everybody_is_told_when_the_table_goes_back_and_whoever_was_kicked_stays_out() {
    let mut hub = Served::start(&[]);
    let seat = |name| Wire::greet(&hub.address, 1, &wire::hello(&hub, name)).unwrap().1.token;
    let [anne, bruno] =
        ["Anne", "Bruno"].map(seat).map(|token| Hello { token, ..Hello::default() });
    Wire::seated(&hub, "GM");
    wire::stop(&mut hub);
    let restored = hub.folder.path().join("restored.garou");
    fs::copy(beside(&hub.file, "-backup-1"), &restored).unwrap();
    hub.crash();
    assert!(hub.play("GM", "say later\nsay later still\nkick Bruno").accepted);
    let seen = Wire::greet(&hub.address, 1, &anne).unwrap().1.log;

    hub.file = restored;
    hub.crash();
    let newest = seen.last().map(|entry| entry.id.clone());
    let (mut wire, welcome) = Wire::greet(&hub.address, 1, &Hello { newest, ..anne }).unwrap();
    assert!(welcome.went_back && wire.notice().contains("went back"));
    assert!(plain(&welcome.log.last().unwrap().text).contains("went back to an earlier copy"));
    assert!(welcome.log.iter().all(|entry| !plain(&entry.text).contains("says: later")));
    assert!(Wire::greet(&hub.address, 1, &bruno).is_err());
}

#[test]
fn a_hub_that_cannot_listen_leaves_no_new_table() {
    let hub = Served::start(&[]);
    let folder = tempfile::tempdir().unwrap();
    for command in ["serve", "host"] {
        let mut garou = garou(hub.folder.path());
        garou.arg(command).arg(folder.path().join("new.garou")).args(["--listen", &hub.address]);
        assert!(said(&fed(&mut garou, "")).text.contains("cannot listen"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}

#[test]
fn an_export_of_secrets_is_its_owner_s_alone() {
    let hub = Served::start(&["--pack", "saint-aubrac"]);
    let [new, old, vault] = ["new.md", "old.md", "vault"].map(|name| hub.folder.path().join(name));
    fs::write(&old, "").unwrap();
    for (flag, out) in [("-o", &new), ("-o", &old), ("--vault", &vault)] {
        let mut command = garou(hub.folder.path());
        command.arg("export").arg(&hub.file).args(["--secrets", "--force", flag]).arg(out);
        assert!(fed(&mut command, "").status.success());
        assert_eq!(fs::metadata(out).unwrap().permissions().mode() & 0o077, 0, "{out:?}");
    }
}

#[test]
fn retracted_words_leave_the_file() {
    let mut hub = Served::start(&[]);
    assert!(hub.play("GM", "npc Hugo\nfact Hugo: is the werewolf\nundo\nretract").accepted);
    wire::stop(&mut hub);
    let bytes = String::from_utf8_lossy(&fs::read(&hub.file).unwrap()).into_owned();
    assert!(bytes.contains("Hugo") && !bytes.contains("is the werewolf"));
}

#[test]
fn play_goes_on_while_a_long_export_waits_for_its_reader_and_answers_keep_their_order() {
    let hub = Served::start(&[]);
    let lines: String =
        (0..3000).map(|number| format!("say {number} {}\n", "word ".repeat(780))).collect();
    let hello = Hello { lean: true, ..wire::hello(&hub, "Anne") };
    assert!(hub.play("GM", &lines).accepted);
    let mut anne = Wire::greet(&hub.address, 1, &hello).unwrap().0;
    let mut gm = Wire::seated(&hub, "GM");
    for (count, line) in [(1, "export md log=yes"), (2, "say after it")] {
        anne.send(&wire::play("anne", count, line)).unwrap();
    }
    anne.send(&Request::Ping).unwrap();
    let first = anne.until(|update| match update {
        Update::Part(part) => Some(part.content).filter(|content| !content.is_empty()),
        Update::Done(_) => panic!("the export came in one piece"),
        _ => None,
    });
    gm.play("roll d6").unwrap();
    assert!(!gm.play("log 1").unwrap().contains("after it"));
    let mut story = first;
    let mut answered = Vec::new();
    anne.until(|update| {
        match update {
            Update::Part(part) => story += &part.content,
            Update::Done(done) => answered.push(done.id.count),
            _ => {}
        }
        (answered.len() == 2).then_some(())
    });
    assert_eq!((answered, story.matches("says: ").count()), (vec![1, 2], 3000));
    assert_eq!(gm.play("log all").unwrap().matches("says: ").count(), 3001);
}

#[test]
fn the_evening_is_in_garou_s_own_folder_when_the_table_s_disk_has_gone() {
    let home = tempfile::tempdir().unwrap();
    let stick = tempfile::tempdir().unwrap();
    let mut solo = garou(home.path());
    solo.arg("solo").arg(stick.path().join("stick.garou"));
    assert!(fed(&mut solo, "npc Odile").status.success());
    stick.close().unwrap();

    let only = |folder: PathBuf| {
        assert_eq!(fs::metadata(&folder).unwrap().permissions().mode() & 0o077, 0);
        let [file] = &Vec::from_iter(fs::read_dir(folder).unwrap().flatten())[..] else { panic!() };
        file.path()
    };
    let story = exported(&only(only(home.path().join("backups"))));
    assert!(story.contains("Odile") && story.contains("is a backup"), "{story}");
}
