//! What releases drew and stored. `tests/release` holds files that they wrote, which must never be remade.
//!
//! A failure here breaks a promise: see "Compatibility" in `docs/architecture.md`.

use crate::{Desk, column, project, promised, rows, sha256, table};

/// A desk with a copy of the stored files.
fn stored() -> Desk {
    let desk = Desk::new();
    for entry in project("tests/release/stored").read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(entry.path(), desk.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    desk
}

#[test]
fn seeds_draw_the_released_levels() {
    for order in table("tests/release/draws.tsv") {
        let made = rows(&Desk::new().out(&format!("generate {}", order["options"])));
        let lines = made.iter().map(|row| {
            let optimum = &row[row["objective"].split('-').next().unwrap()];
            format!("{},{},{},{optimum}\n", row["index"], row["id"], row["board"])
        });
        assert_eq!(sha256(&lines.collect::<String>())[..16], order["levels"], "{}", order["options"]);
    }
}

#[test]
fn stored_files_open_whole() {
    let desk = stored();
    let corpus = desk.read("corpus.csv");
    for name in ["corpus.csv", "corpus.csv.gz", "corpus.jsonl"] {
        assert_eq!(rows(&desk.out(&format!("convert {name}"))), rows(&corpus), "{name}");
    }
    for (name, kept) in [("corpus.xsb", "solution"), ("corpus.xsb", "id"), ("corpus.slc", "id")] {
        assert_eq!(column(&desk.out(&format!("convert {name}")), kept), column(&corpus, kept), "{name}");
    }
    assert_eq!(column(&desk.out("verify corpus.csv --optimal"), "verdict"), ["ok"; 60]);
    assert!(
        desk.run(0, "convert corpus.csv --split a=0.5,b=0.3,c=0.2 --same level -o parts")
            .err
            .contains("33 in a, 21 in b, 6 in c")
    );
}

#[test]
fn a_stored_manifest_remakes_its_levels_and_a_stored_partial_file_is_left_whole() {
    let desk = stored();
    let (corpus, partial) = (desk.read("corpus.csv"), desk.read("corpus.csv.partial"));
    let manifest: serde_json::Value = serde_json::from_str(&desk.read("corpus.csv.manifest.json")).unwrap();
    let command = manifest["command"].as_str().unwrap();

    desk.refuses(&format!("{command} --resume"), "sokomill 0.1.0");
    assert_eq!(desk.read("corpus.csv.partial"), partial);
    std::fs::remove_file(desk.path("corpus.csv.partial")).unwrap();
    assert!(desk.run(0, &format!("{command} --resume")).err.contains("already finished"));

    desk.out(command);
    let (mut remade, mut stored_rows) = (promised(&desk.read("corpus.csv")), promised(&corpus));
    // A new file has more measures, and no `difficulty`.
    stored_rows.iter_mut().for_each(|row| drop(row.remove("difficulty")));
    remade.iter_mut().for_each(|row| row.retain(|name, _| stored_rows[0].contains_key(name)));
    assert_eq!(remade, stored_rows);
    desk.refuses("generate --difficulty 5..6", "sokomill 0.1.0");
}
