//! `bench` and `stress`, with stand-ins for other people's solvers.

use std::path::Path;
use std::process::Stdio;

use crate::{Desk, column, rows};

const OPEN: &str = "########\n#      #\n#@$.   #\n#      #\n########\nTitle: $(touch pwned)\n";
const OURS: &str = env!("CARGO_BIN_EXE_sokomill");

/// The verdict on a shell script as a solver of [`OPEN`].
fn verdict(script: &str, arguments: &str, options: &str) -> String {
    let desk = Desk::new();
    desk.write("level.xsb", OPEN);
    desk.write("solver.sh", script);
    let output = desk
        .command(&format!("bench level.xsb --solver 'sh solver.sh {arguments}' --claims pushes --runs 1 {options}"))
        .output()
        .unwrap();
    let verdict = column(&String::from_utf8_lossy(&output.stdout), "verdict").concat();
    assert_eq!((output.status.code(), desk.list("").len()), (Some(i32::from(verdict != "ok")), 2));
    verdict
}

#[test]
fn each_of_the_nine_verdicts() {
    for (expected, script, options) in [
        ("ok", "grep -qv Title && echo Solution: r", ""),
        ("suboptimal", "echo RRurrdL", ""),
        ("illegal_solution", "echo LLL", ""),
        ("wrong_answer", "echo no solution", ""),
        ("no_answer", "echo gave up", ""),
        ("timeout", "sleep 600", "--time-limit 0.2"),
        ("memory", "head -c 400000000 /dev/zero | tail -c 400000000 | sleep 600", "--memory 30M --time-limit 60"),
        ("crash", "echo R; kill -SEGV $$", ""),
        ("output_limit", "yes", "--output-limit 1M"),
    ] {
        assert_eq!(verdict(script, "", options), expected);
    }
}

#[test]
fn answers_in_files() {
    // Like YASS: takes only a relative path, and writes the board, statistics and wrapped moves beside it.
    let beside = r#"case $1 in /*) exit 1;; esac; { cat "$1"; printf '\nSolution 7/3 (Stand-in 1.0: pushes)\r\nRRur\r\nrdL\r\n'; } > "${1%.sok}, Stand-in 1.0 Solutions.sok""#;
    assert_eq!(verdict(beside, "{input}", "--answer-file '*Solutions.sok'"), "suboptimal");
    // Like Festival: chatters on standard output, and exits 0 when it gives up.
    let named = r#"echo LLL; { cat "$1"; echo Solution; echo R; } > "$3""#;
    assert_eq!(verdict(named, "{input} -out_file {output}", ""), "ok");
    assert_eq!(verdict("echo R", "{input} -out_file {output}", ""), "no_answer");
}

#[test]
fn nothing_is_left_behind_even_on_an_interrupt() {
    let desk = Desk::new();
    desk.write("level.xsb", OPEN);
    let note = desk.path("note");
    for ending in ["echo R", "sleep 600"] {
        desk.write("note", "");
        desk.write("solver.sh", &format!("setsid sleep 600 &\necho $! $PWD > {}\n{ending}", note.display()));
        let mut child = desk
            .command("bench level.xsb --solver 'sh solver.sh' --runs 1")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        if ending == "echo R" {
            assert!(child.wait().unwrap().success());
        } else {
            crate::wait_until(|| desk.read("note").ends_with('\n'));
            assert_eq!(crate::interrupt(child), Some(130));
        }
        let text = desk.read("note");
        let (process, folder) = text.trim().split_once(' ').unwrap();
        assert!(!Path::new("/proc").join(process).exists() && !Path::new(folder).exists());
    }
}

#[test]
fn a_program_that_cannot_start_is_one_error() {
    let ran = Desk::new().run(2, "stress --solver ./absent");
    assert!(
        ran.err.starts_with("error: cannot start the solver `./absent`")
            && ran.err.lines().count() == 1
            && rows(&ran.out).is_empty()
    );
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
    desk.write("entry.sh", &format!("answer=$('{OURS}' solve - --to judge -q -j1)\necho $((answer > 3 ? 3 : answer))"));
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
fn bench_alone_compares_the_algorithms_across_sizes() {
    let ran = Desk::new().run(0, "bench -n 10 --runs 1");
    assert_eq!(column(&ran.out, "solver"), ["auto", "dijkstra", "zero-one", "nested"].repeat(10));
    assert!(ran.err.contains("9x9") && ran.err.contains("32x32") && ran.err.contains("ratio"));
}
