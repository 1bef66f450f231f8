//! Reading, checking and converting people's files.

use crate::{Desk, ROOM, column, project, rows, table};

#[test]
fn every_sample_file_is_read_as_expected() {
    let desk = Desk::new();
    for case in table("tests/cases/expected.tsv") {
        std::fs::copy(project("tests/cases").join(&case["file"]), desk.path("case")).unwrap();
        let status = if case["pushes"].is_empty() { 2 } else { i32::from(case["pushes"].contains("invalid")) };
        let ran = desk.run(status, "solve case");
        assert!(ran.err.to_lowercase().contains(&case["error"]), "{}: {}", case["file"], ran.err);
        assert!(case["titles"].is_empty() || column(&ran.out, "title").join("|") == case["titles"], "{}", case["file"]);
        assert_eq!(desk.run(status, "solve case --to judge").out.lines().collect::<Vec<_>>().join(","), case["pushes"]);
    }
}

#[test]
fn every_sample_solution_gets_its_verdict() {
    let (desk, cases) = (Desk::new(), table("tests/cases/lurd.tsv"));
    desk.write(
        "in.csv",
        &cases.iter().fold("board,solution\n".to_owned(), |text, case| {
            format!("{text}{},{}\n", case["board"], case["solution"])
        }),
    );
    for (case, row) in cases.iter().zip(rows(&desk.run(1, "verify in.csv").out)) {
        assert_eq!(
            ["verdict", "pushes", "moves"].map(|name| &row[name]),
            ["verdict", "pushes", "moves"].map(|name| &case[name])
        );
    }
}

#[test]
fn stored_claims_are_checked() {
    let (desk, open) = (Desk::new(), "########|#______#|#@$.___#|#______#|########");
    let claims = ["R,1,", "R,2,", "R,two,", "RRurrdL,3,", ",1,", ",2,", ",,unsolvable", "Ruu,1,"];
    desk.write(
        "in.csv",
        &format!(
            "board,solution,pushes,status\n{}#####|#@.$#|#####,,-1,\n",
            claims.map(|claim| format!("{open},{claim}\n")).concat()
        ),
    );
    let verdicts = |options: &str| column(&desk.run(1, &format!("verify in.csv {options}")).out, "verdict").join(" ");
    assert_eq!(verdicts(""), "ok wrong_answer wrong_answer ok no_answer no_answer wrong_answer illegal_solution ok");
    assert_eq!(
        verdicts("--optimal"),
        "ok wrong_answer wrong_answer suboptimal ok wrong_answer wrong_answer illegal_solution ok"
    );
}

#[test]
fn answers_are_matched_by_id_or_position() {
    let desk = Desk::new();
    desk.out("generate -n 3 --seed 1 --actions jumanji -o levels.csv");
    let [ids, moves, actions] = ["id", "solution", "actions"].map(|name| column(&desk.read("levels.csv"), name));
    let verdicts = |status, text: &str, options: &str| {
        desk.write("answers", text);
        column(&desk.run(status, &format!("verify levels.csv --solutions answers {options}")).out, "verdict").join(" ")
    };
    assert_eq!(
        verdicts(1, &format!("ID;Answer\n{};{}\n{0};x\n{};{}\n", ids[2], moves[2], ids[0], moves[0]), ""),
        "ok no_answer ok illegal_solution"
    );
    assert_eq!(verdicts(1, &format!("{}\n\n{}\n", moves[0], moves[2]), ""), "ok no_answer ok");
    let copied = format!("solution,answer\n{},\n{},x\n{},{2}\n", moves[0], moves[1], moves[2]);
    assert_eq!(verdicts(1, &copied, ""), "no_answer illegal_solution ok");
    assert_eq!(verdicts(0, &desk.out("convert levels.csv --to judge"), "--optimal"), "ok ok ok");
    assert_eq!(verdicts(1, &desk.read("answers"), ""), "no_answer no_answer no_answer");
    desk.write("answers", "index,answer\n0,r");
    desk.refuses("verify levels.csv levels.csv --solutions answers", "answers, line 2: several levels");
    assert_eq!(verdicts(0, &actions.join("\n"), "--actions jumanji"), "ok ok ok");
    assert!(desk.run(1, "verify levels.csv --solutions answers").err.contains("--actions (answers, line 1)"));
    assert_eq!(verdicts(0, &desk.out("convert levels.csv --to xsb"), ""), "ok ok ok");
}

#[test]
fn converting_keeps_all_that_is_known() {
    let desk = Desk::new();
    desk.out("generate -n 50 --size 7x7 --boxes 2 --metrics --actions ragen --seed 1 -o a.csv");
    desk.out("convert a.csv -o b.jsonl.gz");
    assert_eq!(desk.out("convert b.jsonl.gz"), desk.read("a.csv"));

    desk.write("own.csv", "id,Note,title,board\n7,\"=1+1, \"\"x\"\"\",-2,#####|#@$.#|#####\n");
    let row = &rows(&desk.out("solve own.csv"))[0];
    assert_eq!([&row["original_id"], &row["Note"], &row["title"]], ["7", "'=1+1, \"x\"", "'-2"]);

    desk.write("rated.csv", "board,difficulty\n#####|#@$.#|#####,3\n");
    assert_eq!(column(&desk.out("solve rated.csv --metrics"), "difficulty"), ["3"]);

    desk.write("bad.sok", &format!("{ROOM}Solution\nrr\n"));
    let row = &rows(&desk.run(1, "convert bad.sok").out)[0];
    assert!(row["solution"].is_empty() && row["detail"].ends_with("move 2 pushes a box into a wall: rr"));
}

#[test]
fn a_boxoban_folder_holds_levels_and_nothing_else() {
    let desk = Desk::new();
    desk.out("generate --size 10x10 -n 1001 --seed 1 --to boxoban -o export");
    assert_eq!(desk.list("export"), ["000.txt", "001.txt"]);
    assert!(desk.read("export/001.txt").starts_with("; 0\n##########\n") && desk.read("export/001.txt").len() == 115);
    desk.out("convert export/001.txt --to boxoban -o export");
    assert_eq!(desk.list("export"), ["000.txt"]);
    desk.write("export/2024.txt", "precious");
    desk.refuses("convert export/000.txt --to boxoban -o export", "2024.txt");
    std::fs::remove_file(desk.path("export/2024.txt")).unwrap();

    desk.write("room.xsb", ROOM);
    assert!(
        desk.run(1, "convert export room.xsb -o all.npy")
            .err
            .contains("room.xsb: level 1, line 1: npy cannot express a 5x3 level")
    );
    assert_eq!(std::fs::read(desk.path("all.npy")).unwrap().len(), 128 + 200);
}

#[test]
fn standard_input_is_a_file_too() {
    let desk = Desk::new();
    desk.write("in", "2\n1 3\n4 2 3\n1 3\n4 3 2\n");
    let output =
        desk.command("solve - --to judge -q").stdin(std::fs::File::open(desk.path("in")).unwrap()).output().unwrap();
    assert_eq!((output.stdout, output.stderr), (b"1\n-1\n".into(), Vec::new()));
}
