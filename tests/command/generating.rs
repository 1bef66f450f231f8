//! The main job.

use std::collections::HashSet;

use crate::{Desk, ROOM, column, project, promised};

#[test]
fn the_default_run_writes_distinct_solved_levels() {
    let desk = Desk::new();
    let summary = desk.run(0, "generate -o levels.csv").err;
    let text = desk.read("levels.csv");
    assert!(text.starts_with("index,id,source,title,width,height,boxes,floor,status,objective,pushes,moves,solution,expanded,solve_us,board,detail\n"));
    assert_eq!(column(&text, "id").into_iter().collect::<HashSet<_>>().len(), 10_000);
    assert!(
        summary.contains("10,000 levels")
            && summary.contains(column(&text, "source")[0].trim_start_matches("rooms-v1 "))
    );
    assert!(!summary.contains(['\r', '\x1b']));
    assert_eq!(desk.list(""), ["levels.csv", "levels.csv.manifest.json"]);
    assert!(desk.run(0, "verify levels.csv --optimal").err.contains("10,000 ok"));
}

#[test]
fn threads_and_instruction_sets_do_not_change_the_bytes() {
    let desk = Desk::new();
    for options in [
        "-n 2000 --size 7x6",
        "-n 60 --preset boxoban --metrics",
        "-n 10 --size 16x15 --boxes 5",
        "-n 30 --size 9x9 --boxes 3 --objective moves",
    ] {
        let line = |threads: u32| format!("generate {options} --seed 5 --no-timings -j {threads}");
        let expected = desk.out(&line(1));
        assert_eq!(desk.out(&line(5)), expected);
        assert_eq!(desk.command(&line(2)).env("SOKOMILL_PORTABLE", "1").output().unwrap().stdout, expected.as_bytes());
    }
}

#[test]
fn a_refused_request_leaves_the_old_output_alone() {
    let desk = Desk::new();
    desk.write("keep.csv", "precious");
    desk.write("two.xsb", "######\n#@$.*#\n######\n");
    desk.write("room.xsb", ROOM);
    desk.write("torn.hdu", "2\n1 3\n4 2 3\n1 3\n4 2");
    for (line, words) in [
        ("generate --size 3x3", "too small"),
        ("generate --size 9x", "width and a height"),
        ("generate --size 5x5 --boxes 8", "at most 4 boxes"),
        ("generate --pushes 9..3", "lower end first"),
        ("generate --boxes 2 --algorithm nested", "one box"),
        ("generate --to boxoban", "--preset boxoban"),
        ("generate --to xsb --metrics", "no place for --metrics"),
        ("generate --curriculum 2", "upper end"),
        ("solve room.xsb missing.xsb", "missing.xsb"),
        ("solve two.xsb --algorithm dijkstra", "two.xsb: level 1, line 1"),
        ("solve torn.hdu", "torn.hdu: line 4"),
        ("convert two.xsb --to hdu", "none of the levels"),
        ("convert room.xsb --pushes 1..", "sokomill solve"),
    ] {
        desk.refuses(&format!("{line} -o keep.csv"), words);
        assert_eq!(desk.read("keep.csv"), "precious");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_none() {
    let desk = Desk::new();
    desk.refuses("generate -o /dev/full", "cannot write /dev/full");
    let mut child = desk
        .command("generate -n 999999999")
        .stdout(std::process::Stdio::piped())
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn the_sample_corpora_are_what_their_manifests_make() {
    let (desk, mut remade) = (Desk::new(), 0);
    std::fs::create_dir(desk.path("data")).unwrap();
    for entry in project("data").read_dir().unwrap() {
        let name = format!("data/{}", entry.unwrap().file_name().display());
        let Some(file) = name.strip_suffix(".manifest.json") else { continue };
        let manifest: serde_json::Value = serde_json::from_slice(&std::fs::read(project(&name)).unwrap()).unwrap();
        if file.contains("benchmark") {
            // Its last levels take minutes to make.
            desk.out(&format!("verify '{}'", project(file).display()));
            continue;
        }
        // The deepest levels take seconds each, so only the first is remade; all are solved again.
        let count = if file.contains("deep") { 1 } else { manifest["count"].as_u64().unwrap() };
        // The pack is converted from a sample of its own.
        std::fs::copy(project("data/puzzles.csv"), desk.path("data/puzzles.csv")).unwrap();
        desk.out(
            &manifest["command"]
                .as_str()
                .unwrap()
                .replace(&format!("--count {}", manifest["count"]), &format!("--count {count}")),
        );
        desk.write("stored", &std::fs::read_to_string(project(file)).unwrap());
        let stored = promised(&desk.out("convert stored"));
        // A file with no `source` column takes it from its name.
        std::fs::rename(desk.path("stored"), desk.path("kept")).unwrap();
        std::fs::rename(desk.path(file), desk.path("stored")).unwrap();
        assert_eq!(stored[..count as usize], promised(&desk.out("convert stored")), "{file}");
        desk.out(match file {
            "data/judge.hdu" => "solve kept",
            "data/pack.xsb" => "verify kept --optimal --objective moves",
            "data/depots.xsb" | "data/patterns.xsb" => "verify kept",
            _ => "verify kept --optimal",
        });
        remade += 1;
    }
    assert_eq!(remade, 9);
}

#[test]
fn help_has_examples_and_completions_have_values() {
    let desk = Desk::new();
    for command in ["generate", "solve", "shorten", "states", "verify", "convert", "show", "report", "bench", "stress"]
    {
        assert!(desk.out(&format!("{command} --help")).contains(&format!("  sokomill {command} ")));
    }
    assert!(desk.out("completions bash").contains("pushes-moves"));
}
