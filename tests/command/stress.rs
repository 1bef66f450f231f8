//! `stress`, with stand-ins for other people's solvers.

use std::process::Stdio;

use crate::{Desk, column};

const OURS: &str = env!("CARGO_BIN_EXE_sokomill");

/// The cells across and down inside the wall, of each row's level.
fn sides(rows: &str) -> Vec<usize> {
    let inner = |board: &String| [board.find('|').unwrap() - 2, board.split('|').count() - 2];
    column(rows, "board").iter().flat_map(inner).collect()
}

#[test]
fn a_correct_solver_is_never_blamed() {
    for protocol in ["hdu", "leetcode"] {
        let ran = Desk::new().run(0, &format!("stress --solver \"'{OURS}' solve - --to judge --algorithm zero-one -j1\" --protocol {protocol} -n 60 --seed 1"));
        assert!(column(&ran.out, "verdict") == ["ok"; 60] && column(&ran.out, "expected").contains(&"-1".into()));
    }
    let desk = Desk::new();
    desk.write(
        "solver.sh",
        &format!("'{OURS}' solve - --to xsb --objective moves -q -j1 | grep -A1 Solution || echo unsolvable"),
    );
    assert_eq!(
        column(
            &desk.out("stress --solver 'sh solver.sh' --claims moves --size 8x8 --boxes 3 -n 60 --seed 1"),
            "verdict"
        ),
        ["ok"; 60]
    );
}

#[test]
fn a_fault_is_shrunk_saved_and_repeatable() {
    let desk = Desk::new();
    desk.write(
        "entry.sh",
        &format!("for n in $('{OURS}' solve - --to judge -q -j1); do echo $((n > 3 ? 3 : n)); done"),
    );
    let hunt =
        |threads: u32| desk.run(1, &format!("stress --solver 'sh entry.sh' --protocol hdu --seed 1 -j {threads}"));
    let ran = hunt(1);
    assert!(ran.err.contains("expected: 4 pushes\nanswer:   3 pushes"), "{}", ran.err);
    assert_eq!(column(&hunt(3).out, "id"), column(&ran.out, "id"));
    assert_eq!(desk.list("failures").len(), 2);
    assert!(column(&desk.out("solve failures"), "floor").iter().all(|floor| floor.parse::<u32>().unwrap() <= 12));
    let repeat = ran.err.split_once("repeat:").unwrap().1.trim();
    assert_eq!(column(&desk.run(1, repeat).out, "verdict"), ["wrong_answer"]);
}

#[test]
fn a_fault_between_cases_is_shrunk_to_two_legal_ones() {
    let desk = Desk::new();
    // It gives the first case's answer to all.
    desk.write("entry.sh", &format!("set -- $('{OURS}' solve - --to judge -q -j1); for n; do echo $1; done"));
    let ran = desk.run(1, "stress --solver 'sh entry.sh' --protocol hdu --seed 1");
    let saved = desk.list("failures");
    assert!(saved.len() == 2 && saved[0].ends_with("-2-cases.hdu"), "{saved:?}");
    assert!(ran.err.contains(&format!("repeat:   sh entry.sh < failures/{}", saved[0])), "{}", ran.err);
    let cases = desk.out(&format!("solve failures/{}", saved[0]));
    let pushes = column(&cases, "pushes");
    assert!(pushes.len() == 2 && pushes[0] != pushes[1]);
    assert!([sides(&cases), sides(&ran.out)].concat().iter().all(|side| (2..=7).contains(side)));
}

#[test]
fn a_solver_that_cannot_say_unsolvable_is_told_what_to_use() {
    let desk = Desk::new();
    desk.write("solver.sh", &format!("'{OURS}' solve - --to xsb -q -j1 | grep -A9 Solution; true"));
    let line = "stress --solver 'sh solver.sh' --size 7x7 --boxes 2 -n 40 --seed 1";
    let advice = desk.run(1, line).err;
    assert!(advice.contains("add --solvable-only") && !advice.contains("check the command"), "{advice}");
    assert_eq!(column(&desk.out(&format!("{line} --solvable-only")), "verdict"), ["ok"; 40]);
    // Silence on a solvable level is not shrunk into silence on an unsolvable one.
    assert!(desk.run(1, "stress --solver true --solvable-only --seed 1").err.contains("expected: 1 push"));
}

#[test]
fn a_stop_while_shrinking_loses_no_fault() {
    let desk = Desk::new();
    let mark = desk.path("mark").display().to_string();
    desk.write("solver.sh", &format!("[ -e '{mark}' ] && sleep 600; touch '{mark}'; echo LLLLLLLLLL"));
    let line = "stress --solver 'sh solver.sh' -n 1 --seed 1 --time-limit 600";
    let child = desk.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    crate::wait_until(|| {
        desk.path("failures").exists() && desk.list("failures").iter().any(|name| name.ends_with(".xsb"))
    });
    crate::interrupt(child);
    assert_eq!(column(&desk.out("convert failures"), "id").len(), 1);
}

#[test]
fn a_duration_takes_the_place_of_a_count() {
    let desk = Desk::new();
    let solver = format!("--solver \"'{OURS}' solve - --to judge -j1\" --protocol leetcode --seed 1");
    let indexes = column(&desk.out(&format!("stress {solver} --duration 1")), "index");
    assert!(!indexes.is_empty() && indexes.iter().zip(0..).all(|(index, at): (_, u64)| *index == at.to_string()));
    desk.refuses(&format!("stress {solver} --duration 1 -n 5"), "cannot be used with");
}

#[test]
fn a_timeout_is_saved_and_the_hunt_goes_on_with_smaller_levels() {
    let desk = Desk::new();
    let answer = format!("'{OURS}' solve $1 --to xsb -q -j1 | grep -A9 Solution || echo unsolvable");
    desk.write("solver.sh", &format!("[ $(wc -c < $1) -gt 100 ] && sleep 600; {answer}"));
    let line = "stress --solver 'sh solver.sh {input}' --size 12x12 -n 40 --seed 1 --time-limit 1 -j 1";
    let verdicts = column(&desk.run(1, line).out, "verdict");
    let timeouts = verdicts.iter().filter(|verdict| *verdict == "timeout").count();
    assert!(verdicts.len() == 40 && (1..6).contains(&timeouts), "{verdicts:?}");
    assert!(desk.list("failures").iter().all(|name| name.starts_with("timeout")));
}

#[test]
fn cases_keep_to_a_range_of_boxes_or_start_from_the_users_levels() {
    let desk = Desk::new();
    desk.write("solver.sh", &format!("'{OURS}' solve - --to xsb --objective any -q -j1 | grep -A99 Solution"));
    let tried = |options| desk.out(&format!("stress {options} --solver 'sh solver.sh' --solvable-only -n 10 --seed 1"));
    for options in ["--size 10x10 --boxes 6..7", "--style depot --boxes 6..7"] {
        let boards = column(&tried(options), "board");
        assert!(boards.iter().all(|board| (6..=7).contains(&board.matches(['$', '*']).count())), "{boards:?}");
    }
    desk.out("generate --size 8x8 --boxes 3 -n 2 --seed 1 -o own.csv");
    let (own, ids) = (column(&desk.read("own.csv"), "id"), column(&tried("own.csv"), "id"));
    assert!(ids.len() == 12 && ids[..2] == own && ids[2..].iter().all(|id| !own.contains(id)));
}
