//! Where the difficulty columns stand, and which of them outlast a limit.

use crate::{Desk, column, rows};

const LEVEL: &str = "######|#@$_.#|######";

#[test]
fn measures_stand_together_and_survive_every_table_format() {
    let desk = Desk::new();
    desk.write("own.csv", &format!("board,note\n{LEVEL},mine\n"));
    desk.out("solve own.csv --metrics --actions gym-sokoban -o a.csv");
    let first = desk.read("a.csv");
    assert!(first.contains(",detail,challenge,") && first.contains(",islands,actions,note\n"), "{first}");
    desk.out("solve own.csv --metrics -o b.csv");
    desk.out("convert b.csv -o b.jsonl");
    desk.out("convert b.jsonl -o b.parquet");
    assert_eq!(desk.out("convert b.parquet"), desk.read("b.csv"));
}

#[test]
fn a_users_own_challenge_stays_theirs() {
    let desk = Desk::new();
    desk.write("own.csv", &format!("board,challenge\n{LEVEL},weekly\n#####|#@$.#|#####,weekly\n"));
    assert_eq!(column(&desk.out("convert own.csv --unique --same challenge"), "original_challenge"), ["weekly"]);
    let row = &rows(&desk.out("solve own.csv --metrics"))[0];
    assert_eq!(row["original_challenge"], "weekly");
    assert!(row["challenge"].parse::<f64>().is_ok());
}

#[test]
fn a_level_beyond_a_limit_keeps_the_measures_that_need_no_graph() {
    let desk = Desk::new();
    desk.out("generate --preset boxoban -n 5 --seed 1 --metrics -o whole.csv");
    desk.out("convert whole.csv -o bare.xsb");
    let kept = ["detour", "islands", "dead_cell_fraction"];
    let fewest = column(&desk.read("whole.csv"), "states").iter().map(|it| it.parse::<u64>().unwrap()).min().unwrap();
    for objective in ["pushes", "moves"] {
        let cut = desk.out(&format!("solve bare.xsb --metrics --objective {objective} --max-states {}", fewest - 1));
        assert!(column(&cut, "status").contains(&"solved".into()), "{cut}");
        for (cut, whole) in rows(&cut).iter().zip(rows(&desk.read("whole.csv"))) {
            assert_eq!([&cut["states"], &cut["challenge"]], ["", ""]);
            let kept = &kept[usize::from(cut["status"] == "limit")..];
            assert!(kept.iter().all(|&name| cut[name] == whole[name]), "{cut:?}");
        }
    }
}

#[test]
fn effort_is_the_median_search_and_the_same_however_a_level_is_turned() {
    let desk = Desk::new();
    desk.out("generate --style depot --boxes 8 --band effort=2..3 -n 1 --seed 1 -o depot.csv");
    let effort = column(&desk.read("depot.csv"), "effort").concat();
    let turned = column(&desk.out("convert depot.csv --augment"), "board");
    desk.write("turned.csv", &format!("board\n{}\n", turned.join("\n")));
    let searched = desk.out("solve turned.csv --objective any --metrics --max-states 20000");
    assert_eq!(column(&searched, "effort"), [effort.as_str(); 8]);
    let mut states: Vec<f64> = column(&searched, "expanded").iter().map(|cell| cell.parse().unwrap()).collect();
    states.sort_by(f64::total_cmp);
    let (effort, median) = (effort.parse::<f64>().unwrap(), (states[3] * states[4]).log10() / 2.0);
    // The measure starts the player from another cell, so the two need not be equal.
    assert!((2.0..=3.0).contains(&effort) && (effort - median).abs() < 0.2, "{effort} {states:?}");
}
