//! Files of the kinds that other programs write, and files for other programs.

use crate::{Desk, ROOM, column, project, rows, table};

/// The path of a case, quoted for a command.
pub fn found(name: &str) -> String {
    shell_words::quote(project("tests/cases/found").join(name).to_str().unwrap()).into_owned()
}

#[test]
fn each_case_gives_its_levels_titles_and_solutions() {
    let desk = Desk::new();
    for case in table("tests/cases/found.tsv") {
        let input = format!("{} {}", found(&case["file"]), case["options"]);
        if !case["error"].is_empty() {
            desk.refuses(&format!("solve {input}"), &case["error"]);
            continue;
        }
        assert_eq!(column(&desk.out(&format!("solve {input}")), "pushes").join(","), case["pushes"], "{input}");
        let converted = desk.out(&format!("convert {input}"));
        for (name, expected) in [("title", &case["titles"]), ("solution", &case["solutions"])] {
            if !expected.is_empty() {
                assert_eq!(column(&converted, name).join("|"), *expected, "{input}");
            }
        }
    }
}

#[test]
fn boards_are_found_however_a_dataset_holds_them() {
    let desk = Desk::new();
    let list = r######"["#####", "#@$.#", "#####"]"######;
    for text in [
        format!("[{list}, {list}]"),
        format!(r#"{{"version": 2, "data": {{"rows": [{{"map": {list}}}, {{"map": {list}}}]}}}}"#),
        format!(r#"{{"n": 1, "state": {{"grid": {list}}}}}"#).repeat(2),
        format!("n;start\n{}", "1;#####|#@$.#|#####\n".repeat(2)),
    ] {
        desk.write("dataset", &text);
        assert_eq!(column(&desk.out("solve dataset"), "board"), ["#####|#@$.#|#####"; 2], "{text}");
    }
}

#[test]
fn a_dataset_that_cannot_be_read_is_told_why() {
    let desk = Desk::new();
    for (text, words) in [
        ("a,b\n1,2\n3,4\n", "the columns are `a`, `b`"),
        ("```json\n{\"board\": \"#####|#@$.#|#####\"}\n```\n", "before the JSON"),
    ] {
        desk.write("dataset", text);
        desk.refuses("solve dataset", words);
    }
}

#[test]
fn a_box_in_the_outer_wall_is_never_pushed() {
    let desk = Desk::new();
    desk.write("level.xsb", "###*##\n#    #\n#@$. #\n######\n");
    desk.write("answers.txt", "urrU");
    assert_eq!(column(&desk.out("solve level.xsb"), "solution"), ["R"]);
    assert_eq!(column(&desk.run(1, "verify level.xsb --solutions answers.txt").out, "failure"), ["blocked"]);
}

#[test]
fn own_columns_stay_the_users() {
    let desk = Desk::new();
    assert_eq!(column(&desk.out(&format!("convert {}", found("negative.csv"))), "reward"), ["-1", "-0.5", "10"]);
    desk.write("rated.csv", "board,difficulty,note\n#####|#@$.#|#####,9,-1+A1\n");
    let row = rows(&desk.out("convert rated.csv")).remove(0);
    assert_eq!((&*row["difficulty"], &*row["note"]), ("9", "'-1+A1"));
}

#[test]
fn exports_suit_their_readers_or_say_that_they_do_not() {
    let desk = Desk::new();
    desk.out(&format!("convert {} --to boxoban -o corner", found("open-corner.xsb")));
    assert_eq!(desk.read("corner/000.txt").lines().filter(|row| row.len() == 10 && row.ends_with('#')).count(), 10);
    desk.write("room.xsb", ROOM);
    let slc = desk.out("convert room.xsb --to slc");
    assert!(slc.contains("<Description") && slc.contains("Copyright="), "{slc}");
    for (options, words) in [
        ("-n 2 --actions jumanji", "Jumanji"),
        ("-n 2 -o levels.npy", "Jumanji"),
        ("-n 2 --to hdu", "sides of 2 to 7"),
        ("-n 21 --preset hdu --to hdu", "20 cases"),
    ] {
        assert!(desk.run(0, &format!("generate {options}")).err.contains(words), "{options}");
    }
    assert_eq!(desk.run(0, "generate -q -n 2 --preset boxoban -o levels.npy").err, "");
}

#[test]
fn a_very_long_corridor_is_solved() {
    let solved = Desk::new().out(&format!("solve {}", found("serpentine.csv.gz")));
    assert_eq!(column(&solved, "pushes"), ["36208"]);
}
