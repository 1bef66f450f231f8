//! Scoring answers as models and logs write them.

use crate::found::found;
use crate::{Desk, column, rows, table};

const CORRIDOR: &str = "######\n#@$ .#\n######\n";

#[test]
fn each_case_gets_its_verdicts() {
    let desk = Desk::new();
    for case in table("tests/cases/answers.tsv") {
        let answers = match case["answers"].as_str() {
            "" => String::new(),
            name => format!("--solutions {}", found(name)),
        };
        let line = format!("verify {} {answers} {}", found(&case["levels"]), case["options"]);
        let ran = desk.command(&line).output().unwrap();
        let [scores, said] = [ran.stdout, ran.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let answered = rows(&scores).into_iter().filter(|row| row["verdict"] != "no_answer");
        let marks: Vec<_> =
            answered.map(|row| row[if row["failure"].is_empty() { "verdict" } else { "failure" }].clone()).collect();
        assert_eq!(marks.join(","), case["verdicts"], "{line}");
        assert!(said.contains(&case["said"]), "{line}: {said}");
    }
}

#[test]
fn an_answer_is_found_in_free_text_and_nothing_is_made_up() {
    let desk = Desk::new();
    desk.write("level.xsb", CORRIDOR);
    let cases = [
        ("Right || Right", ""),
        ("1. right\n2. right", ""),
        ("→→", ""),
        ("<think>L or <answer>L</answer>?</think><answer>R, R</answer>", ""),
        ("Left is a wall.\nFinal answer: **RR**", ""),
        ("So \\boxed{2R}.", ""),
        ("```text\nRR\n```\nThat is all.", ""),
        ("right", "unfinished"),
        ("RRR", "blocked"),
        ("Do not go right, right", "unreadable"),
        ("RR\n<answer>I give up</answer>", "unreadable"),
    ];
    let lines = cases.map(|(answer, _)| format!("{}\n", serde_json::json!({"index": 0, "answer": answer})));
    desk.write("answers.jsonl", &lines.concat());
    let scores = desk.run(1, "verify level.xsb --solutions answers.jsonl").out;
    assert_eq!(column(&scores, "failure"), cases.map(|case| case.1));
    assert_eq!(column(&scores, "verdict").iter().filter(|verdict| *verdict == "ok").count(), 7);
}

#[test]
fn a_score_has_the_answers_own_columns_and_its_progress() {
    let desk = Desk::new();
    desk.write("level.xsb", CORRIDOR);
    desk.write("answers.csv", "index,model,reward,answer\n0,small,-1,RU\n0,large,10,RRR\n");
    let scores = desk.run(1, "verify level.xsb --solutions answers.csv").out;
    let names = ["model", "reward", "valid_moves", "boxes_on_goals"];
    assert_eq!(names.map(|name| column(&scores, name).join(",")), ["small,large", "-1,10", "1,2", "0,1"]);
    let lenient = desk.run(1, "verify level.xsb --solutions answers.csv --lenient").out;
    assert_eq!(
        (column(&lenient, "failure").join(","), column(&lenient, "moves").join(",")),
        ("unfinished,".into(), ",2".into())
    );
}

#[test]
fn no_row_depends_on_the_order_of_the_answers() {
    let desk = Desk::new();
    desk.write("level.xsb", CORRIDOR);
    let optima = |answers: [&str; 3], options: &str| {
        desk.write("answers.csv", &format!("index,answer\n{}", answers.map(|answer| format!("0,{answer}\n")).concat()));
        column(&desk.run(1, &format!("verify level.xsb --solutions answers.csv {options}")).out, "optimum")
    };
    for options in ["", "--optimal"] {
        let mut backward = optima(["L", "RR", "unsolvable"], options);
        backward.reverse();
        assert_eq!(optima(["unsolvable", "RR", "L"], options), backward);
    }
}
