//! `--objective any`.

use crate::{Desk, ROOM, column, rows};

const WAREHOUSE: &str = include_str!("../library/warehouse.xsb");
const CORNERED: &str = "#####\n#@.$#\n#####\n\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("large.xsb", WAREHOUSE);
    desk.write("small.xsb", &format!("{CORNERED}{ROOM}"));
    desk
}

#[test]
fn a_limit_on_the_optimal_search_names_the_way_on() {
    let desk = desk();
    assert!(column(&desk.out("solve large.xsb --max-states 9000"), "detail")[0].contains("--objective any"));
    let row = &rows(&desk.out("solve large.xsb --max-states 9000 --objective any"))[0];
    assert_eq!([&row["status"], &row["objective"]], ["solved", "any"]);
    let row = &rows(&desk.out("solve large.xsb --max-states 10 --objective any"))[0];
    assert!(row["detail"].ends_with("raise --max-states") && row["lower_bound"].parse::<u64>().unwrap() > 100);
}

#[test]
fn both_forms_of_the_code_give_the_same_rows() {
    let (desk, line) = (desk(), "solve large.xsb --objective any --no-timings --max-states 9000");
    let portable = desk.command(line).env("SOKOMILL_PORTABLE", "1").output().unwrap().stdout;
    assert_eq!(String::from_utf8(portable).unwrap(), desk.out(line));
}

#[test]
fn lower_bounds_and_proofs_survive_every_table() {
    let desk = desk();
    desk.out("solve small.xsb -o exact.csv");
    assert!(!desk.read("exact.csv").contains("lower_bound"));
    desk.out("solve small.xsb --objective any --no-timings -o any.csv");
    assert_eq!(column(&desk.read("any.csv"), "lower_bound"), ["", "1"]);
    assert_eq!(column(&desk.read("any.csv"), "detail"), ["the box at row 2, column 4 can reach no goal", ""]);
    for name in ["any.jsonl", "any.parquet"] {
        desk.out(&format!("convert any.csv -o {name}"));
        assert_eq!(desk.out(&format!("convert {name}")), desk.read("any.csv"));
    }
    desk.out("convert exact.csv any.csv -o mixed.csv");
    assert_eq!(column(&desk.out("convert mixed.csv"), "lower_bound"), ["", "", "", "1"]);
    assert!(!desk.out("solve any.csv").contains("lower_bound"));
}

#[test]
fn a_users_own_lower_bound_is_kept() {
    let desk = desk();
    desk.write("own.csv", "board,lower_bound\n#####|#@$.#|#####,7\n");
    desk.out("solve own.csv -o solved.csv");
    assert_eq!(column(&desk.out("convert solved.csv"), "original_lower_bound"), ["7"]);
    let row = &rows(&desk.out("solve solved.csv --objective any"))[0];
    assert_eq!([&row["lower_bound"], &row["original_lower_bound"]], ["1", "7"]);
}

#[test]
fn a_count_that_is_not_proved_never_passes_for_an_optimum() {
    let desk = desk();
    desk.out("solve large.xsb --objective any -o large.csv");
    desk.refuses("convert large.csv --pushes 1..", "its fewest pushes are not known");
    desk.refuses("solve large.xsb --objective any --to judge", "--objective any");
    desk.refuses("verify large.csv --objective any", "possible values");
    assert_eq!(column(&desk.out("verify large.csv -o -"), "verdict"), ["ok"]);
    assert_eq!(column(&desk.run(1, "verify large.csv --optimal -o -").out, "verdict"), ["suboptimal"]);
    desk.out("solve small.xsb --objective any -o small.csv");
    assert_eq!(desk.out("convert small.csv --to judge"), "-1\n1\n");
}

#[test]
fn verify_and_show_take_any_solution() {
    let desk = desk();
    desk.write("claims.txt", "unsolvable\n");
    let row = &rows(&desk.run(1, "verify large.xsb --solutions claims.txt --max-states 9000 -o -").out)[0];
    assert_eq!([&row["verdict"], &row["optimum"]], ["wrong_answer", ""]);
    desk.out("show large.xsb --max-states 9000 --cell 4 -o large.gif");
    assert!(desk.path("large.gif").exists());
}

#[test]
fn generate_makes_the_same_levels() {
    let desk = Desk::new();
    let [exact, any] = ["pushes", "any"]
        .map(|objective| desk.out(&format!("generate -n 30 --seed 3 --boxes 4 --objective {objective}")));
    assert_eq!(column(&exact, "board"), column(&any, "board"));
    assert_eq!(column(&exact, "pushes"), column(&any, "lower_bound"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_ulimit_is_a_limit_on_memory() {
    let desk = desk();
    for limit in ["-v 200000", "-d 80000"] {
        let script = format!("ulimit {limit} && exec \"$0\" solve large.xsb --objective moves --memory 8G -j 4");
        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_sokomill")]).current_dir(desk.path("")).output();
        let row = &rows(&String::from_utf8(output.unwrap().stdout).unwrap())[0];
        assert!(row["status"] == "limit" && row["detail"].contains("memory"), "{row:?}");
    }
}

#[test]
fn shorten_improves_in_place_and_refutes_a_long_solution() {
    let desk = desk();
    desk.out("solve large.xsb --objective any -o large.csv");
    let moves = |name: &str| column(&desk.read(name), "moves")[0].parse::<u64>().unwrap();
    let before = moves("large.csv");
    let verdict = desk.run(1, "verify large.csv --optimal --objective moves --max-states 30000").out;
    assert_eq!(column(&verdict, "verdict"), ["suboptimal"]);
    desk.out("shorten large.csv --objective moves --max-states 30000 -o large.csv");
    assert!(moves("large.csv") < before);
    assert_eq!(column(&desk.read("large.csv"), "status"), ["solved"]);
    assert_eq!(column(&desk.read("large.csv"), "objective"), ["any"]);
}

#[test]
fn shorten_keeps_and_reports_moves_that_fail() {
    let desk = Desk::new();
    desk.write("wrong.csv", "board,solution\n######|#@$_.#|######,RL\n");
    let row = &rows(&desk.run(1, "shorten wrong.csv").out)[0];
    assert_eq!([&row["solution"], &row["objective"]], ["RR", "pushes-moves"]);
    assert!(row["detail"].ends_with(": RL"), "{row:?}");
}
