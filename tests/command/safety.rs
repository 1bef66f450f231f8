//! Nothing is lost and nothing leaks: outputs among inputs, files rewritten in place, crashes and splits.

use std::collections::HashSet;

use sokomill::Level;

use crate::{Desk, ROOM, column, rows};

/// Its fewest pushes are one, and its fewest moves too.
const OPEN: &str = "########|#______#|#@$.___#|#______#|########";

fn rooms(text: &str) -> HashSet<sokomill::Id> {
    column(text, "board").iter().map(|board| board.parse::<Level>().unwrap().room_id()).collect()
}

#[test]
fn an_output_in_an_input_folder_loses_no_level() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("shelf")).unwrap();
    desk.out("generate -n 3 --seed 2 -o shelf/new.csv");
    let old = desk.out("generate -n 5 --seed 1");
    desk.write("shelf/all.csv", &old);
    for command in ["convert shelf", "solve shelf", "states shelf", "generate --exclude shelf", "generate --room shelf"]
    {
        desk.refuses(&format!("{command} -o shelf/all.csv"), "would destroy");
    }
    desk.refuses("convert shelf/new.csv --exclude shelf -o shelf/all.csv", "would destroy");
    assert_eq!(desk.read("shelf/all.csv"), old);

    desk.out("convert shelf --unique -o shelf/all.csv");
    assert_eq!(rows(&desk.read("shelf/all.csv")).len(), 8);
    // What a command made from the other files, it may make again.
    for _ in 0..2 {
        desk.out("solve shelf -o shelf/solved.csv");
        assert_eq!(rows(&desk.read("shelf/solved.csv")).len(), 11);
    }
    desk.refuses("solve shelf --max-states 1 -o shelf/solved.csv", "would destroy");
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_protected_files_are_left_alone() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::new();
    std::fs::create_dir(desk.path("far")).unwrap();
    symlink("far/real.csv", desk.path("link.csv")).unwrap();
    desk.out("generate -n 2 -o link.csv");
    assert!(desk.path("link.csv").is_symlink() && desk.list("far") == ["real.csv"]);
    desk.refuses("states far -o link.csv", "would destroy");
    let from_stdin =
        desk.command("states - -o link.csv").stdin(std::fs::File::open(desk.path("link.csv")).unwrap()).output();
    assert_eq!(from_stdin.unwrap().status.code(), Some(2));

    std::fs::set_permissions(desk.path("far/real.csv"), PermissionsExt::from_mode(0o444)).unwrap();
    desk.refuses("generate -n 3 -o link.csv", "write-protected");
    assert_eq!(rows(&desk.read("link.csv")).len(), 2);
}

#[test]
fn a_file_is_rewritten_only_if_nothing_is_lost() {
    let desk = Desk::new();
    desk.out("generate -n 20 --size 7x7 --seed 1 --metrics --actions ragen -o a.csv");
    let old = desk.read("a.csv");
    for (options, lost) in [("--pushes 3", "lose level"), ("--to xsb", "the measures"), ("--to judge", "lose level 1")]
    {
        desk.refuses(&format!("convert a.csv {options} -o a.csv"), lost);
    }
    desk.refuses("solve a.csv -o a.csv", "the actions");
    desk.refuses("solve a.csv --shard 1/2 -o a.csv", "would destroy");
    assert_eq!((desk.read("a.csv"), desk.list("").len()), (old.clone(), 2));

    desk.out("solve a.csv --actions ragen --max-states 1 -o a.csv");
    for name in ["index", "source", "status", "objective", "solution", "challenge", "actions"] {
        assert_eq!(column(&desk.read("a.csv"), name), column(&old, name), "{name}");
    }
    desk.out("convert a.csv --sort pushes --unique -o a.csv");

    desk.write("wrapped.json", &format!(r#"{{"author": "Ann", "levels": [{{"board": "{OPEN}"}}]}}"#));
    desk.refuses("convert wrapped.json -o wrapped.json", "author");
    desk.write("named.xsb", &format!("{ROOM}Title: Quay\n"));
    desk.refuses("convert named.xsb --title other -o named.xsb", "the title");
}

#[test]
fn solving_keeps_the_better_solution() {
    let desk = Desk::new();
    let solved = |board: &str, stored: &str, options: &str| {
        desk.write("in.csv", &format!("board,solution\n{board},{stored}\n"));
        let row = &rows(&desk.out(&format!("solve in.csv {options}")))[0];
        ["status", "objective", "solution"].map(|name| row[name].as_str()).join(" ")
    };
    assert_eq!(solved(OPEN, "RRurrdL", ""), "solved pushes R");
    assert_eq!(solved(OPEN, "udR", "--objective any"), "solved any R");
    let (two, moves) = ("#######|#_____#|#@$__.#|#_$__.#|#_____#|#######", "RRRllldRRR");
    assert_eq!(solved(two, moves, "--objective moves --max-states 1"), format!("limit any {moves}"));
}

#[test]
fn a_split_and_an_exclusion_keep_rooms_apart() {
    let desk = Desk::new();
    desk.out("generate --size 6x6 -n 1000 --seed 1 -o all.csv");
    desk.out("convert all.csv --split train=0.8,test=0.2 -o parts");
    let [train, test] = ["parts/train.csv", "parts/test.csv"].map(|name| rooms(&desk.read(name)));
    assert!(train.is_disjoint(&test) && train.len() + test.len() < 1000);
    for command in ["convert all.csv", "generate --size 6x6 -n 200 --seed 2"] {
        assert!(rooms(&desk.out(&format!("{command} --exclude parts/test.csv"))).is_disjoint(&test));
    }

    assert!(desk.run(0, "convert parts/train.csv --split a=0.8,b=0.2 -o again").err.contains("fresh hash"));
    let share = rooms(&desk.read("again/b.csv")).len() as f64 / train.len() as f64;
    assert!((0.15..0.25).contains(&share), "{share}");

    desk.write("one.xsb", "#######|#@$__.#|#######\n\n#######|#@_$_.#|#######\n");
    desk.refuses("convert one.xsb --split a=0.5,b=0.5 -o none", "--same level");
    assert!(!desk.path("none").exists());
    desk.write("broken.xsb", &format!("{ROOM}#####\n#@$$.#\n#####\n"));
    desk.refuses("convert all.csv --exclude broken.xsb", "cannot be excluded");
}

#[test]
fn a_failed_split_changes_nothing() {
    let desk = Desk::new();
    desk.out("generate -n 100 --seed 1 -o all.csv");
    desk.out("convert all.csv --split test=0.2,train=0.8 -o parts");
    // The last manifest cannot be written, when both parts are whole already.
    std::fs::create_dir(desk.path("parts/train.csv.manifest.json.partial")).unwrap();
    let files =
        || ["test.csv", "train.csv", "test.csv.manifest.json", "README.md"].map(|it| desk.read(&format!("parts/{it}")));
    let before = (desk.list("parts"), files());
    desk.refuses("convert all.csv --split test=0.5,train=0.5 -o parts", "cannot write");
    assert_eq!((desk.list("parts"), files()), before);
}

#[test]
fn resuming_gets_past_whatever_a_crash_left() {
    let desk = Desk::new();
    let line = "generate -n 60 --seed 1 --no-timings --actions ragen --resume -o a.csv";
    desk.out(line);
    let (whole, manifest) = (desk.read("a.csv"), desk.read("a.csv.manifest.json"));
    let resumed = |files: &[(&str, &str)]| {
        desk.list("").iter().for_each(|name| std::fs::remove_file(desk.path(name)).unwrap());
        files.iter().for_each(|(suffix, text)| desk.write(&format!("a.csv{suffix}"), text));
        let said = desk.run(0, line).err;
        assert_eq!([desk.read("a.csv"), desk.read("a.csv.manifest.json")], [whole.as_str(), &manifest]);
        assert_eq!(desk.list("").len(), 2);
        said
    };
    for (at, filler) in (0..whole.len() - 300).step_by(whole.len() / 6).zip(["\0", "#", "7"].iter().cycle()) {
        let damaged = format!("{}{}{}", &whole[..at], filler.repeat(300), &whole[at + 300..]);
        assert_eq!(resumed(&[(".partial", &damaged), (".partial.json", &manifest)]).contains("resumed after"), at > 0);
    }
    resumed(&[(".partial", &whole[..5000]), (".partial.json", "")]);
    resumed(&[("", &"\0".repeat(whole.len())), (".manifest.json", &manifest)]);
    assert!(resumed(&[("", &whole), (".partial.json", &manifest)]).contains("already finished"));
}

#[test]
fn no_file_is_written_under_a_false_name() {
    let desk = Desk::new();
    for options in ["-o a.npz", "-o a.XLSX", "-o a.pkl.gz", "--to csv -o a.csv.zst"] {
        desk.refuses(&format!("generate -n 1 {options}"), "nothing can be written as");
    }
    desk.out("generate -n 1 -o a.levels");
    assert_eq!(rows(&desk.read("a.levels")).len(), 1);
    desk.refuses("states a.levels -o b.npz", "nothing can be written as");
    assert!(desk.out("help convert").contains("{n} is the number"));
}

#[test]
fn tidying_lets_no_excluded_level_back_in() {
    let desk = Desk::new();
    let order = "generate --preset boxoban -n 30 --seed 1";
    desk.out(&format!("{order} -o test.csv"));
    desk.out(&format!("{order} --tidy -o copies.csv"));
    let tidied = column(&desk.read("copies.csv"), "id");
    for line in [format!("{order} --tidy"), "convert copies.csv --tidy".into()] {
        assert!(column(&desk.out(&format!("{line} --exclude test.csv")), "id").iter().all(|id| !tidied.contains(id)));
    }
}

#[test]
fn shortening_keeps_the_fewest_moves_unless_told_otherwise() {
    let desk = Desk::new();
    desk.out("generate --preset boxoban -n 40 --seed 2 --objective moves -o pack.csv");
    let pars = column(&desk.read("pack.csv"), "moves");
    assert_ne!(column(&desk.out("shorten pack.csv --objective pushes-moves"), "moves"), pars);
    desk.out("shorten pack.csv -o pack.csv");
    assert_eq!(column(&desk.read("pack.csv"), "moves"), pars);
}

#[test]
fn a_pick_of_nothing_replaces_no_file() {
    let desk = Desk::new();
    desk.out("generate -n 3 --seed 1 -o levels.csv");
    desk.write("picked.csv", "mine");
    desk.refuses("convert levels.csv --index 999 -o picked.csv", "no level is left");
    assert_eq!(desk.read("picked.csv"), "mine");
}
