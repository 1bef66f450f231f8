//! Long runs, pipes, damaged files and orders that cannot be met.

use crate::{Desk, ROOM, column};

#[cfg(unix)]
#[test]
fn a_run_under_nohup_outlives_a_hang_up_and_keeps_its_file_to_itself() {
    use std::process::{Command, Stdio};

    let desk = Desk::new();
    desk.write("room.xsb", ROOM);
    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_sokomill")).args("generate -n 100000000 -q -j 1 -o long.csv".split(' '));
    let mut child = nohup.current_dir(desk.path("")).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let size = || desk.path("long.csv.partial").metadata().map_or(0, |file| file.len());
    crate::wait_until(|| size() > 0);
    let converted = desk.command("convert room.xsb -o long.csv").output().unwrap();
    // SAFETY: `kill` takes no pointers.
    unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGHUP) };
    let before = size();
    crate::wait_until(|| size() > before + 300_000 || child.try_wait().unwrap().is_some());
    assert_eq!(child.try_wait().unwrap(), None);
    crate::interrupt(child);
    assert_eq!(converted.status.code(), Some(2));
    assert!(!desk.path("long.csv").exists());
}

#[cfg(unix)]
#[test]
fn each_row_sent_down_an_open_pipe_is_answered() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;
    use std::time::Duration;

    let desk = Desk::new();
    let board = "#####|#@$.#|#####";
    for (header, level) in [("", format!("{{\"board\": \"{board}\"}}\n")), ("board\n", format!("{board}\n"))] {
        let mut child =
            desk.command("solve - --to jsonl -q").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (send, replies) = std::sync::mpsc::channel();
        std::thread::spawn(move || BufReader::new(output).lines().try_for_each(|line| send.send(line.unwrap())));
        input.write_all(header.as_bytes()).unwrap();
        for _ in 0..3 {
            input.write_all(level.as_bytes()).unwrap();
            let reply = replies.recv_timeout(Duration::from_secs(30)).expect(&level);
            assert!(reply.contains(r#""pushes":1"#), "{reply}");
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_pause_in_a_pipe_changes_no_row() {
    use std::io::Write;
    use std::process::Stdio;

    let desk = Desk::new();
    let mut child = desk.command("convert - -q").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(ROOM.as_bytes()).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(300));
    input.write_all(b"Title: Quay\nSolution\nR\n").unwrap();
    drop(input);
    let written = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!([column(&written, "title"), column(&written, "solution")], [["Quay"], ["R"]]);
}

#[test]
fn a_cut_file_is_not_taken_for_finished() {
    let desk = Desk::new();
    desk.out("generate -n 50 --seed 1 -o cut.csv");
    let cut: String = desk.read("cut.csv").split_inclusive('\n').take(3).collect();
    desk.write("cut.csv", &cut);
    desk.refuses("generate -n 50 --seed 1 -o cut.csv --resume", "cut.csv");
    assert_eq!(desk.read("cut.csv"), cut);
}

#[test]
fn a_curriculum_names_a_dry_band_and_goes_on() {
    let ran = Desk::new().run(1, "generate --size 5x5 --pushes 1..2 --curriculum 2 -n 400 --seed 1");
    assert!(column(&ran.out, "pushes").contains(&"2".to_owned()));
    assert!(ran.err.contains("in the band --pushes 1..1"), "{}", ran.err);
}

#[test]
fn an_order_that_cannot_be_met_names_the_true_cause() {
    let desk = Desk::new();
    let too_deep = desk.run(1, "generate --pushes 100000 -n 1").err;
    assert!(too_deep.contains("--pushes"), "{too_deep}");
    let too_large = desk.run(1, "generate --size 256x256 --boxes 2 --challenge 0.. -n 1 --seed 1").err;
    assert!(too_large.contains("too many states to measure"), "{too_large}");
}

#[test]
fn the_manifests_command_takes_an_input_that_looks_like_an_option() {
    let desk = Desk::new();
    desk.write("-n.xsb", ROOM);
    desk.out("solve --no-timings -o solved.csv -- -n.xsb");
    let (solved, manifest) = (desk.read("solved.csv"), desk.read("solved.csv.manifest.json"));
    std::fs::remove_file(desk.path("solved.csv")).unwrap();
    desk.out(serde_json::from_str::<serde_json::Value>(&manifest).unwrap()["command"].as_str().unwrap());
    assert_eq!(desk.read("solved.csv"), solved);
}
