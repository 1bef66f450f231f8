//! Corpora to order: exclusion, splits, shards, curricula and resuming.

use std::collections::HashSet;

use crate::{Desk, column, sha256};

fn ids(text: &str) -> HashSet<String> {
    column(text, "id").into_iter().collect()
}

#[test]
fn excluded_levels_stay_out_even_when_they_are_the_seeds_own() {
    let desk = Desk::new();
    desk.out("generate --size 7x7 -n 300 --seed 1 -o first.csv");
    let second = desk.run(0, "generate --size 7x7 -n 300 --seed 1 --exclude first.csv");
    assert!(ids(&second.out).is_disjoint(&ids(&desk.read("first.csv"))) && second.err.contains("excluded"));
    desk.write("second.csv", &second.out);
    assert_eq!(desk.out("convert first.csv second.csv --exclude first.csv"), second.out);
    assert!(desk.run(0, "convert first.csv second.csv first.csv --unique").err.contains("dropped: 300 as duplicates"));
}

#[test]
fn an_exhausted_space_keeps_what_it_has() {
    let desk = Desk::new();
    let message = desk.run(1, "generate --size 6x3 --pushes 1.. -n 50 --seed 1 -o few.csv").err;
    let found = ids(&desk.read("few.csv")).len();
    assert!(
        (2..=5).contains(&found) && message.contains(&format!("only {found} of 50")) && message.contains("--pushes"),
        "{message}"
    );
}

#[test]
fn a_level_keeps_its_part_as_the_corpus_grows() {
    let desk = Desk::new();
    let parts = |count: u32| {
        desk.out(&format!("generate -n {count} --seed 1 -o all.csv"));
        desk.out("convert all.csv --split train=0.75,test=0.25 --same level -o parts");
        ["parts/train.csv", "parts/test.csv"].map(|name| ids(&desk.read(name)))
    };
    let (small, large) = (parts(200), parts(2000));
    assert!(small[0].is_subset(&large[0]) && small[1].is_subset(&large[1]));
    assert!(large[0].len() + large[1].len() == 2000 && (1400..1600).contains(&large[0].len()));
    assert!(large[0].iter().all(|id| id.as_str() < "sc") && large[1].iter().all(|id| id.as_str() > "sc"));
    assert_eq!(ids(&desk.out("convert parts")).len(), 2000);
    desk.refuses("convert all.csv --split train=0.9,valid=0.1 -o parts", "test.csv from another split");
    desk.refuses("convert all.csv --split a=0.5,../b=0.5 -o parts", "cannot name a file");
}

#[test]
fn shards_add_up_to_the_whole() {
    let desk = Desk::new();
    desk.out("generate --size 16x16 -n 100 --seed 1 -o all.xsb");
    for line in ["generate --size 16x16 -n 100 --seed 1 --no-timings", "solve all.xsb --no-timings"] {
        let shards = [1, 2, 3].map(|part| desk.out(&format!("{line} --shard {part}/3")));
        let mut rows: Vec<_> = shards.iter().flat_map(|shard| shard.lines().skip(1)).collect();
        rows.sort_by_key(|row| row.split(',').next().unwrap().parse::<u32>().unwrap());
        assert!(rows.into_iter().eq(desk.out(line).lines().skip(1)));
    }
}

#[test]
fn a_curriculum_rises_in_equal_steps() {
    let pushes = column(&Desk::new().out("generate --pushes 5..16 --curriculum 3 -n 30 --seed 1"), "pushes");
    let bands: Vec<_> = pushes.iter().map(|pushes| (pushes.parse::<u32>().unwrap() - 5) / 4).collect();
    assert_eq!(bands, [[0; 10], [1; 10], [2; 10]].concat());
}

#[test]
fn a_manifest_is_not_taken_for_its_file() {
    let desk = Desk::new();
    desk.out("generate -n 3 -o a.csv");
    assert_eq!(column(&desk.out("solve a.csv a.csv.manifest.json"), "index"), ["0", "1", "2"]);
    desk.refuses("solve a.csv.manifest.json", "describes another file and holds no levels");
}

#[test]
fn a_manifest_remakes_its_file() {
    let desk = Desk::new();
    desk.out("generate -n 20 --preset boxoban --size 8x8 --pushes 8.. --no-timings -o \"it's.jsonl\"");
    let (text, manifest) = (desk.read("it's.jsonl"), desk.read("it's.jsonl.manifest.json"));
    let fields: serde_json::Value = serde_json::from_str(&manifest).unwrap();
    assert_eq!(
        (&fields["format_version"], &fields["count"], &fields["sha256"]),
        (&2.into(), &20.into(), &sha256(&text).into())
    );
    let elsewhere = Desk::new();
    elsewhere.out(fields["command"].as_str().unwrap());
    assert_eq!((elsewhere.read("it's.jsonl"), elsewhere.read("it's.jsonl.manifest.json")), (text, manifest));
}

/// Leaves what a run that was killed at byte `length` of its output would have.
fn tear(desk: &Desk, name: &str, length: usize) {
    desk.write(&format!("{name}.partial"), &desk.read(name)[..length]);
    std::fs::rename(desk.path(&format!("{name}.manifest.json")), desk.path(&format!("{name}.partial.json"))).unwrap();
    std::fs::remove_file(desk.path(name)).unwrap();
}

#[test]
fn resuming_from_any_byte_gives_the_same_file() {
    let desk = Desk::new();
    desk.write("in.csv", &format!("title,board\n{}", "\"two\nlines\",#####|#@$.#|#####\nbad,###\n".repeat(8)));
    for (status, line, name) in [
        (0, "generate --size 6x6 -n 60 --seed 1", "a.csv"),
        (0, "generate --pushes 4..9 --curriculum 3 -n 30 --shard 2/2 --seed 1", "b.jsonl"),
        (1, "solve in.csv", "c.csv"),
    ] {
        let line = format!("{line} --no-timings -o {name} --resume");
        desk.run(status, &line);
        let (whole, manifest) = (desk.read(name), desk.read(&format!("{name}.manifest.json")));
        for length in
            (7..whole.len()).step_by(whole.len() / 11).chain([whole.len(), whole.find("two\n").unwrap_or(0) + 4])
        {
            tear(&desk, name, length);
            desk.run(status, &line);
            assert_eq!(
                (desk.read(name), desk.read(&format!("{name}.manifest.json"))),
                (whole.clone(), manifest.clone())
            );
        }
        assert!(desk.run(status, &line).err.contains("already finished"));
        tear(&desk, name, 300);
        desk.refuses(&format!("{line} --objective moves"), "--objective pushes");
        assert_eq!(desk.read(&format!("{name}.partial")), whole[..300]);
    }
}

#[test]
fn no_other_run_harms_a_partial_file_or_an_input() {
    let desk = Desk::new();
    desk.out("generate -n 50 --seed 1 --no-timings -o a.csv");
    let whole = desk.read("a.csv");
    desk.write("b.csv", &whole);
    tear(&desk, "a.csv", 2000);
    for line in [
        "convert a.csv.partial -o a.csv",
        "verify b.csv -o b.csv",
        "report b.csv -o b.csv",
        "generate --exclude b.csv -o b.csv",
    ] {
        desk.refuses(line, "would destroy");
    }
    desk.out("convert b.csv --pushes 9 -o a.csv");
    desk.out("generate -n 50 --no-timings -o a.csv --resume");
    assert_eq!([desk.read("a.csv"), desk.out("convert b.csv")], [whole.clone(), whole]);
}

#[test]
fn resuming_notices_an_edited_input() {
    let desk = Desk::new();
    desk.write("in.xsb", "######|#@$_.#|######");
    desk.out("solve . -o out.csv --resume");
    assert!(desk.run(0, "solve . -o out.csv --resume").err.contains("already finished"));
    desk.write("in.xsb", "######|#@$._#|######");
    desk.refuses("solve . -o out.csv --resume", "would destroy");
    desk.refuses("solve ./in.xsb -o out.csv --resume", "input files have changed");
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_whole_rows() {
    let desk = Desk::new();
    let child =
        desk.command("generate -n 999999999 -q -o big.csv").stderr(std::process::Stdio::null()).spawn().unwrap();
    crate::wait_until(|| desk.path("big.csv.partial").metadata().is_ok_and(|file| file.len() > 50_000));
    desk.refuses("generate -o big.csv", "another run");
    crate::interrupt(child);
    assert_eq!(desk.list(""), ["big.csv.partial", "big.csv.partial.json"]);
    assert!(desk.read("big.csv.partial").ends_with("#,\n"));
}
