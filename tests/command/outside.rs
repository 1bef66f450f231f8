//! How solvers are run and judged, and `bench`, with stand-ins for other people's solvers.

use std::path::Path;
use std::process::Stdio;

use crate::{Desk, column, rows};

const OPEN: &str = "########\n#      #\n#@$.   #\n#      #\n########\nTitle: $(touch pwned)\n";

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
fn what_a_silent_solver_printed_is_shown_as_text() {
    let desk = Desk::new();
    desk.write("level.xsb", OPEN);
    desk.write("solver.sh", r"printf 'no \033[31mtime\033[0m left\n'; echo warning >&2");
    let ran = desk.run(1, "bench level.xsb --solver 'sh solver.sh {output}' --runs 1");
    let detail = "it left no answer file; it printed: no time left; on standard error: warning";
    assert_eq!(column(&ran.out, "detail"), [detail]);
}

#[test]
fn only_files_in_the_scratch_folder_count_as_output() {
    let options = "--output-limit 1M";
    assert_eq!(verdict("head -c 2000000 /dev/zero > log; echo R", "", options), "output_limit");
    assert_eq!(
        verdict("for n in 1 2 3 4; do head -c 500000 /dev/zero > $n; done; echo R", "", options),
        "output_limit"
    );
    // Runtimes size their shared memory in this way.
    assert_eq!(verdict("truncate -s 1G block && echo R", "", options), "ok");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_counts_once_however_a_solver_holds_it() {
    let forks = "import os, time\ntable = b'x' * (60 << 20)\nfor _ in range(4):\n if not os.fork(): time.sleep(0.4); os._exit(0)\ntime.sleep(0.5); print('R')";
    let outlives_its_main_thread = "import ctypes, threading, time\ndef work():\n time.sleep(0.2); table = b'x' * (300 << 20); time.sleep(600)\nthreading.Thread(target=work).start(); ctypes.CDLL(None).pthread_exit(0)";
    for (expected, program) in [("ok", forks), ("memory", outlives_its_main_thread)] {
        let desk = Desk::new();
        desk.write("level.xsb", OPEN);
        desk.write("solver.py", program);
        let line = "bench level.xsb --solver 'python3 solver.py' --runs 1 --memory 150M --time-limit 60";
        let row = &rows(&desk.run(i32::from(expected != "ok"), line).out)[0];
        assert!(row["verdict"] == expected && row["wall_us"].parse::<f64>().unwrap() < 60e6, "{row:?}");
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
            crate::interrupt(child);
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
fn bench_alone_compares_the_algorithms_across_sizes() {
    let ran = Desk::new().run(0, "bench -n 10 --runs 1");
    assert_eq!(column(&ran.out, "solver"), ["auto", "dijkstra", "zero-one", "nested"].repeat(10));
    assert!(ran.err.contains("9x9") && ran.err.contains("32x32") && ran.err.contains("ratio"));
}

#[test]
fn a_file_of_solvers_gives_each_its_own_habits() {
    let desk = Desk::new();
    desk.write("level.xsb", OPEN);
    let solvers = [
        "name = 'long'\ncommand = 'echo RRurrdL'\nclaims = 'any'",
        "name = 'file'\ncommand = \"sh -c 'echo r > a.out'\"\nanswer-file = '*.out'",
        "name = 'entry'\ncommand = 'echo 1'\nprotocol = 'hdu'",
    ];
    desk.write("all.toml", &solvers.map(|solver| format!("[[solver]]\r\n{solver}\r\n")).concat());
    let ran = desk.run(0, "bench level.xsb --solvers all.toml --claims pushes-moves --objective any --runs 1");
    assert_eq!(column(&ran.out, "solver"), ["auto", "long", "file", "entry"]);
    assert_eq!(column(&ran.out, "solution"), ["R", "RRurrdL", "R", ""]);
    assert_eq!(column(&ran.out, "title"), ["$(touch pwned)"; 4]);
    assert!(ran.err.lines().any(|line| line.trim().starts_with("long") && line.ends_with("3      7")), "{}", ran.err);

    desk.write("typo.toml", "[[solver]]\nname = 'a'\ncomand = 'true'\n");
    desk.refuses("bench level.xsb --solvers typo.toml", "typo.toml: line 3: unknown field `comand`");
    desk.write("twins.toml", &"[[solver]]\nname = 'a'\ncommand = 'true'\n".repeat(2));
    desk.refuses("stress --solvers twins.toml", "two solvers are called `a`");
}

#[test]
fn without_a_reference_only_replayed_solutions_can_blame() {
    let desk = Desk::new();
    desk.write("level.xsb", OPEN);
    let solvers = "--solver 'echo RRurrdL' --solver 'echo unsolvable' --solver 'echo LL'";
    let ran = desk.run(1, &format!("bench level.xsb {solvers} --claims pushes --no-reference --runs 1"));
    assert_eq!(column(&ran.out, "verdict"), ["ok", "wrong_answer", "illegal_solution"]);
    assert_eq!(column(&ran.out, "expected"), [""; 3]);
    assert!(column(&ran.out, "detail")[0].starts_with("unverified"));
    let raced = |solvers| format!("bench level.xsb {solvers} --claims pushes --no-reference --runs 1");
    assert_eq!(column(&desk.out(&raced("--solver 'echo unsolvable'")), "verdict"), ["ok"]);
    let beaten = desk.run(1, &raced("--solver 'echo RRurrdL' --solver 'echo R'"));
    assert_eq!(column(&beaten.out, "verdict"), ["suboptimal", "ok"]);
}

#[test]
fn the_second_part_of_a_claim_is_held_to() {
    for (claims, expected) in [("pushes", "ok"), ("pushes-moves", "suboptimal")] {
        let desk = Desk::new();
        desk.write("level.xsb", OPEN);
        let line = format!("bench level.xsb --solver 'echo udR' --claims {claims} --runs 1");
        assert_eq!(column(&desk.run(i32::from(expected != "ok"), &line).out, "verdict"), [expected]);
    }
}
