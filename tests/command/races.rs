//! `bench` as a gate, and after an interruption.

use std::process::Stdio;

use crate::{Desk, ROOM, column};

#[test]
fn the_gate_stops_a_slower_solver_and_one_that_cannot_be_compared() {
    let desk = Desk::new();
    desk.write("levels.xsb", &ROOM.repeat(6));
    desk.write("quick.sh", "echo R");
    desk.write("slow.sh", "n=0; while [ $n -lt 60000 ]; do n=$((n + 1)); done; echo R");
    let race = |first, second| {
        format!("bench levels.xsb --solver 'sh {first}.sh' --solver 'sh {second}.sh' --runs 1 --max-ratio 1.5")
    };
    assert!(desk.run(1, &race("quick", "slow")).err.contains("sh slow.sh is too slow"));
    desk.run(0, &race("slow", "quick"));
    assert!(desk.run(1, &format!("{} -n 1", race("slow", "quick"))).err.contains("a ratio needs two levels"));
    desk.refuses("bench levels.xsb --solver true --max-ratio 1.1", "name two or more");
}

#[test]
fn a_race_goes_on_where_it_was_interrupted() {
    let desk = Desk::new();
    desk.write("levels.xsb", &format!("{}######\n#@$ .#\n######\n", ROOM.repeat(3)));
    let [calls, go] = ["calls", "go"].map(|name| desk.path(name).display().to_string());
    let last_level = format!("[ -e '{go}' ] || sleep 600; echo RR");
    desk.write("solver.sh", &format!("echo >> '{calls}'; if grep -q '$ [.]'; then {last_level}; else echo R; fi"));
    let line = "bench levels.xsb --solver 'sh solver.sh' --runs 1 --time-limit 600 -o race.csv --resume";
    let child = desk.command(line).stderr(Stdio::null()).spawn().unwrap();
    let partial = || std::fs::read_to_string(desk.path("race.csv.partial")).unwrap_or_default();
    crate::wait_until(|| partial().lines().count() == 4);
    crate::interrupt(child);
    let kept = partial();

    desk.refuses(&line.replace("--runs 1", "--runs 2"), "runs");
    desk.write("go", "");
    desk.write("calls", "");
    desk.out(line);
    assert!(desk.read("race.csv").starts_with(&kept) && desk.read("calls").len() <= 2);
    assert_eq!(column(&desk.read("race.csv"), "answer"), ["1", "1", "1", "2"]);
}
