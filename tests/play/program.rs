//! The command line, as scripts rely on it.

use crate::harness::binary::{Served, fed, garou, said};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

#[test]
fn a_whole_vignette_is_played_solo_and_is_there_next_time() {
    let home = tempfile::tempdir().unwrap();
    let solo = |lines: &str| {
        said(&fed(
            garou(home.path())
                .arg("solo")
                .arg(home.path().join("alone.garou"))
                .args(["--pack", "crge", "--name", "Sam"]),
            lines,
        ))
    };
    let evening = solo(
        "rule own-dice on
        pc Vex: pilot
        ban torture
        origin the hold is empty
        hook a chase through the docks
        place Docks
        vignette Who robbed me?
        thread What was taken
        thread Who did it
        scene The empty hold thread=taken at=docks
        ask Was the lock forced? rolled=30
        because somebody had the code on=taken
        cut
        act
        scene Asking around thread=who stage=conflict
        ask Does the clerk know? rolled=99 twist=13
        next stage=endings thread=who
        cut
        act
        scene The reckoning
        resolve who: my own brother
        cut
        act
        scene After
        cut
        act",
    );
    assert!(evening.accepted, "{}", evening.text);
    for shown in [
        "(Exposition)",
        "(Rising Action)",
        "To Endings",
        "The reckoning (Climax): on Who did it, endings stage",
        "(Epilogue)",
        "closes chapter 1",
    ] {
        assert!(evening.text.contains(shown), "{shown}\n{}", evening.text);
    }
    assert!(solo("threads").text.contains("resolved: my own brother"));
}

#[test]
fn a_refused_line_goes_to_standard_error_and_the_rest_still_play() {
    let served = Served::start(&[]);
    let output = fed(&mut served.client("Anne"), "# a comment\n\nnonsense\nroll 2d1+1\n");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("error:"));
    assert_eq!(String::from_utf8_lossy(&output.stdout), "Anne rolls 2d1+1: [1, 1] + 1 = 3\n");
    assert_eq!(fed(served.client("Anne").arg("--no-such-flag"), "").status.code(), Some(2));
}

#[test]
fn a_resumed_table_keeps_its_own_settings_and_says_so() {
    let home = tempfile::tempdir().unwrap();
    let host = |flags: &[&str]| {
        let mut command = garou(home.path());
        said(&fed(
            command
                .arg("host")
                .arg(home.path().join("t.garou"))
                .args(["--listen", "127.0.0.1:0"])
                .args(flags),
            "invite\nlog all\nnpc Hugo\nundo",
        ))
    };
    assert!(host(&["--title", "Valcreux"]).accepted);
    let again = host(&["--title", "Elsewhere", "--seed", "1", "--no-gm"]);
    for shown in [
        "table: Valcreux",
        "--title was not applied",
        "--seed was not applied",
        "--no-gm was not applied",
        "adds the NPC Hugo",
    ] {
        assert!(again.accepted && again.text.contains(shown), "{shown}\n{}", again.text);
    }
    let tables = std::fs::read_dir(home.path())
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    assert_eq!(
        tables
            .filter(|name| name.starts_with("t.garou-") && !name.contains("backup"))
            .collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn a_client_comes_back_by_itself_after_the_hub_is_killed() {
    let mut served = Served::start(&[]);
    let mut client =
        served.client("Anne").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keys = client.stdin.take().unwrap();
    let mut screen = BufReader::new(client.stdout.take().unwrap()).lines().map(Result::unwrap);
    writeln!(keys, "say before").unwrap();
    assert!(screen.any(|line| line.contains("says: before")));
    served.kill();
    writeln!(keys, "say during").unwrap();
    served.restart_at(&served.address.clone());
    assert!(screen.any(|line| line.contains("says: during")));
    drop(keys);
    assert!(client.wait().unwrap().success());
    assert_eq!(served.play("GM", "log all").text.matches("says: during").count(), 1);
}

#[test]
fn the_doctor_tells_a_reachable_table_from_a_stopped_one_and_a_bad_folder() {
    let mut served = Served::start(&[]);
    let examine = |home: &std::path::Path, address: &str| {
        said(&garou(home).args(["doctor", address]).output().unwrap())
    };
    let well = examine(served.folder.path(), &served.address).text;
    assert!(well.contains("takes connections") && well.contains("ok      data folder"), "{well}");
    served.kill();
    let ill = examine(&served.file, &served.address);
    assert!(
        !ill.accepted
            && ill.text.contains("no table is on that port")
            && ill.text.contains("PROBLEM data folder"),
        "{}",
        ill.text
    );
}

#[test]
fn completions_and_the_man_page_know_every_command() {
    for reader in ["bash", "zsh", "fish", "powershell", "man"] {
        let printed =
            said(&garou(&std::env::temp_dir()).args(["completions", reader]).output().unwrap());
        assert!(
            printed.accepted && printed.text.contains("doctor") && printed.text.contains("no-gm"),
            "{reader}"
        );
    }
}

#[test]
fn nothing_is_played_after_exit() {
    let home = tempfile::tempdir().unwrap();
    let solo = |lines| said(&fed(garou(home.path()).arg("solo").arg(home.path().join("t")), lines));
    solo("npc Early\nexit\nnpc Late");
    let cards = solo("cards").text;
    assert!(cards.contains("Early") && !cards.contains("Late"), "{cards}");
}

#[test]
fn a_new_table_leaves_the_name_of_a_missing_one_to_its_backups() {
    let home = tempfile::tempdir().unwrap();
    let tables = home.path().join("tables");
    std::fs::create_dir(&tables).unwrap();
    std::fs::write(tables.join("reef-1.garou-backup-1"), "").unwrap();
    assert!(fed(garou(home.path()).args(["solo", "--title", "Reef"]), "cards").status.success());
    assert!(tables.join("reef-2.garou").exists() && !tables.join("reef-1.garou").exists());
}

#[test]
fn the_key_alone_does_not_name_a_gm_at_a_table_with_none() {
    let served = Served::start(&["--no-gm"]);
    let mut join = garou(&served.folder.path().join("nameless"));
    let heard = said(&fed(join.args(["join", &served.address, "--key", &served.key]), "say hello"));
    assert!(heard.text.contains("Host says: hello"), "{}", heard.text);
}

#[test]
fn diagnostics_tell_of_play_and_hold_no_text_secret_or_credential() {
    use crate::harness::binary::{fed, garou};
    let home = tempfile::tempdir().unwrap();
    let lines = "invite\ninvite key\nnpc Zebulon: xylophone\nsecret Zebulon: xylophone\nnote xylophone\nwolf Zed\nidentity Zed: Zebulon\nxylophone\nroll d6: xylophone\n";
    let run = |level: &str| {
        let mut host = garou(home.path());
        host.env("GAROU_LOG", level).arg("host").arg(home.path().join(format!("{level}.garou")));
        let output =
            fed(host.args(["--plain", "--listen", "127.0.0.1:0", "--name", "Quentin"]), lines);
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let [screen, errors] = run("trace");
    let log = String::from_iter(errors.lines().filter(|line| line.contains("garou_hub::")));
    assert!(log.contains("seated") && log.contains("verb=\"roll\""), "{errors}");
    let last_word = |start: &str| {
        screen.lines().find(|line| line.contains(start)).unwrap().rsplit(' ').next().unwrap()
    };
    for private in [
        "xylophone",
        "Zebulon",
        "Quentin",
        "identity",
        "note",
        "secret",
        last_word("code: "),
        last_word("The key to"),
    ] {
        assert!(!log.contains(private), "{private} is in:\n{log}");
    }
    assert!(!run("")[1].contains("garou_hub::"));
    assert!(run("loud")[1].contains("error, warn, info or debug"));
}
