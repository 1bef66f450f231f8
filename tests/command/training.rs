//! `states`, Parquet and folders of pictures. `python/tests` opens the same files with other people's readers.

use serde_json::{Value as Json, json};

use crate::{Desk, ROOM, column, rows};

fn objects(text: &str) -> Vec<Json> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn states_labels_each_step_and_marks_lost_positions() {
    let desk = Desk::new();
    desk.write("level.xsb", "#######\n# @$ .#\n#######\n\n######\n#$@ .#\n######\n");
    let out = desk.out("states level.xsb");
    assert_eq!(column(&out, "step"), ["0", "1", "2", "0"]);
    assert_eq!(column(&out, "distance"), ["2", "1", "0", "-1"]);
    assert_eq!(column(&out, "best_moves"), ["r", "r", "", ""]);
    assert_eq!(column(&out, "board")[1], "#######|#__@$.#|#######");
    assert_eq!(rows(&desk.out("states level.xsb --along all")).len(), 6 + 3);
    desk.refuses("states level.xsb --along all --detours 1", "detours add nothing");
}

#[test]
fn states_leaves_a_label_empty_at_a_limit() {
    let desk = Desk::new();
    desk.out("generate --preset boxoban -n 1 --seed 1 -o level.csv");
    let ran = desk.run(1, "states level.csv --max-states 2");
    assert_eq!(column(&ran.out, "distance"), [""]);
    assert!(ran.err.contains("--max-states"), "{}", ran.err);
}

#[test]
fn parquet_holds_what_csv_does() {
    let desk = Desk::new();
    for name in ["levels.csv", "levels.parquet"] {
        desk.out(&format!("generate -n 50 --size 7x7 --boxes 2 --metrics --no-timings --seed 1 -o {name}"));
    }
    for command in ["convert", "solve --no-timings", "verify --optimal", "states"] {
        let from_parquet = desk.out(&format!("{command} levels.parquet")).replace("levels.parquet", "levels.csv");
        assert_eq!(from_parquet, desk.out(&format!("{command} levels.csv")));
    }
    let piped = desk.command("convert -").stdin(std::fs::File::open(desk.path("levels.parquet")).unwrap()).output();
    assert_eq!(String::from_utf8(piped.unwrap().stdout).unwrap(), desk.out("convert levels.csv"));
    let verdicts = desk.out("verify levels.csv --solutions levels.parquet");
    assert_eq!(column(&verdicts, "verdict"), ["ok"; 50]);
}

#[test]
fn parquet_keeps_own_columns_with_their_types() {
    let desk = Desk::new();
    let own = [
        json!({"n": 1, "x": 1, "tags": ["a", null], "meta": {"deep": [[1], []], "on": true}, "mixed": 1}),
        json!({"n": null, "x": 2.5, "tags": [], "meta": null, "mixed": "=one"}),
        json!({"n": -3, "x": null, "tags": null, "meta": {"deep": null, "on": false}, "mixed": "two"}),
    ];
    let with_board = |own: &Json| format!("{{\"board\":\"#####|#@$.#|#####\",{}\n", &own.to_string()[1..]);
    desk.write("own.jsonl", &own.iter().map(with_board).collect::<String>());
    desk.out("convert own.jsonl -o own.parquet");
    let back = objects(&desk.out("convert own.parquet --to jsonl"));
    let values = |rows: &[Json], name: &str| rows.iter().map(|row| row[name].clone()).collect::<Json>();
    ["n", "tags", "meta"].into_iter().for_each(|name| assert_eq!(values(&back, name), values(&own, name)));
    assert_eq!(values(&back, "x"), json!([1.0, 2.5, null]));
    assert_eq!(values(&back, "mixed"), json!(["1", "=one", "two"]));
}

#[test]
fn a_damaged_parquet_file_is_an_error_and_never_a_crash() {
    let desk = Desk::new();
    desk.out("generate -n 5 --seed 1 --no-timings -o whole.parquet");
    let whole = std::fs::read(desk.path("whole.parquet")).unwrap();
    std::fs::write(desk.path("cut.parquet"), &whole[..whole.len() - 9]).unwrap();
    desk.refuses("convert cut.parquet", "cut short or damaged");
    for at in (4..whole.len()).step_by(41) {
        let mut damaged = whole.clone();
        damaged[at] ^= 0x55;
        std::fs::write(desk.path("damaged.parquet"), damaged).unwrap();
        let output = desk.command("convert damaged.parquet").output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0..=2)) && !message.contains("panicked"), "byte {at}: {message}");
    }
}

#[test]
fn a_split_gets_a_card_unless_the_user_has_one() {
    let desk = Desk::new();
    desk.out("generate -n 50 --seed 1 -o all.csv");
    let split = "convert all.csv --split train=0.8,test=0.2 --to parquet -o corpus";
    desk.out(split);
    assert!(desk.read("corpus/README.md").contains(r#""path":"test.parquet""#));
    assert_eq!(rows(&desk.out("convert corpus")).len(), 50);
    desk.write("corpus/README.md", "mine");
    assert!(desk.run(0, split).err.contains("your own"));
    assert_eq!(desk.read("corpus/README.md"), "mine");
}

#[test]
fn a_folder_has_a_picture_and_a_row_for_each_level_or_step() {
    let desk = Desk::new();
    desk.write("levels.xsb", &format!("{ROOM}######\n#@$ .#\n######\n"));
    desk.out("show levels.xsb -o pictures/");
    assert_eq!(desk.list("pictures"), ["level-000000.png", "level-000001.png", "metadata.jsonl"]);
    assert_eq!(objects(&desk.read("pictures/metadata.jsonl"))[1]["board"], "######|#@$_.#|######");

    desk.out("show levels.xsb --steps --cell 8 -o pictures/");
    let steps = objects(&desk.read("pictures/metadata.jsonl"));
    assert_eq!(steps.iter().map(|row| row["moves_left"].clone()).collect::<Json>(), json!([1, 0, 2, 1, 0]));
    assert_eq!(desk.list("pictures").len(), 5 + 1);
    let last = std::fs::read(desk.path("pictures").join(steps[4]["file_name"].as_str().unwrap())).unwrap();
    assert_eq!(png::Decoder::new(std::io::Cursor::new(last)).read_info().unwrap().info().size(), (6 * 8, 3 * 8));

    desk.write("pictures/holiday.png", "");
    desk.refuses("show levels.xsb -o pictures/", "holiday.png");
}

#[test]
fn lost_positions_come_in_the_share_that_is_asked_for() {
    let desk = Desk::new();
    desk.out("generate --size 8x8 --boxes 2 -n 40 --seed 1 -o levels.csv");
    for options in ["", "--detours 5", "--along all"] {
        let states = desk.out(&format!("states levels.csv --lost 0.3 --seed 1 {options}"));
        let distances = column(&states, "distance");
        let share = distances.iter().filter(|distance| *distance == "-1").count() as f64 / distances.len() as f64;
        assert!((share - 0.3).abs() < 0.03, "{options}: {share}");
        desk.write("boards.csv", &format!("board\n{}\n", column(&states, "board")[..800].join("\n")));
        let solved = column(&desk.out("solve boards.csv --objective moves"), "moves");
        assert!(solved.iter().zip(&distances).all(|(moves, distance)| moves == distance.trim_start_matches("-1")));
    }
}
