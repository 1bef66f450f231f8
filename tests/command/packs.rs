//! Mixed orders, and what `convert` makes of them.

use std::collections::HashSet;

use crate::{Desk, column, rows};

const OUTLINE: &str = " ######\n##    #\n#  ## ##\n#      #\n#      #\n###  ###\n  ####\n";

fn room_ids(text: &str) -> HashSet<sokomill::Id> {
    column(text, "board").iter().map(|board| board.parse::<sokomill::Level>().unwrap().room_id()).collect()
}

fn numbers(text: &str, name: &str) -> Vec<f64> {
    column(text, name).iter().map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn every_kind_of_order_is_remade_resumed_and_sharded() {
    let desk = Desk::new();
    desk.write("outline.xsb", OUTLINE);
    for options in [
        "--style puzzle --boxes 2..3",
        "--style depot --boxes 6,7",
        "--style pattern --boxes 8 --band effort=..3",
        "--preset boxoban-original",
        "--size 8x8..10x9 --boxes 2 --style rooms,maze --unsolvable 0.4 --tidy --on-goal 0 --same room",
        "--room outline.xsb --boxes 4 --goals grouped",
        "--size 9x9 --boxes 2 --symmetry mirror --band box_changes=2..5 --curriculum 2 --pad 10x10",
    ] {
        let line = format!("generate {options} -n 8 --seed 4 --no-timings");
        desk.out(&format!("{line} -o a.csv"));
        let whole = desk.read("a.csv");
        let mut manifest: serde_json::Value = serde_json::from_str(&desk.read("a.csv.manifest.json")).unwrap();
        desk.out(manifest["command"].as_str().unwrap());
        assert_eq!(desk.read("a.csv"), whole, "{options}");

        manifest.as_object_mut().unwrap().retain(|name, _| name != "count" && name != "sha256");
        desk.write("b.csv.partial.json", &manifest.to_string());
        desk.write("b.csv.partial", &whole[..whole.len() * 2 / 3]);
        desk.refuses(&format!("{line} --band floor=..200 -o b.csv --resume"), "band");
        assert!(desk.run(0, &format!("{line} -o b.csv --resume")).err.contains("resumed after"));
        assert_eq!(desk.read("b.csv"), whole, "{options}");

        let shards = [1, 2].map(|part| rows(&desk.out(&format!("{line} --shard {part}/2")))).concat();
        assert!(rows(&whole).iter().all(|row| shards.contains(row)), "{options}");
    }
}

#[test]
fn a_pack_takes_two_commands() {
    let desk = Desk::new();
    desk.out("generate --style puzzle --boxes 2..3 --challenge 2..5 --curriculum 3 -n 6 --seed 1 -o graded.csv");
    assert_eq!(column(&desk.read("graded.csv"), "stage"), ["1", "1", "2", "2", "3", "3"]);
    let pack = desk.out("convert graded.csv --sort challenge --title 'Level {n:2}, stage {stage}'");
    assert!(numbers(&pack, "challenge").is_sorted() && room_ids(&pack).len() == 6);
    assert_eq!(column(&pack, "title")[2], "Level 03, stage 2");
    let falling = desk.out("convert graded.csv --sort pushes --reverse");
    assert!(numbers(&falling, "pushes").iter().rev().is_sorted());
    desk.refuses("convert graded.csv --sort colour", "no column `colour`");
}

#[test]
fn depots_are_labelled_with_a_solution_and_a_bound_inside_the_band() {
    let desk = Desk::new();
    desk.out("generate --style depot --boxes 8 --pushes 80..130 -n 4 --seed 1 -o depots.csv");
    let depots = desk.read("depots.csv");
    assert_eq!(column(&depots, "objective"), ["any"; 4]);
    let ends = [numbers(&depots, "lower_bound"), numbers(&depots, "pushes")].concat();
    assert!(ends.iter().all(|pushes| (80.0..=130.0).contains(pushes)), "{ends:?}");
    desk.out("verify depots.csv");
}

#[test]
fn negatives_say_why_they_are_lost() {
    let made = rows(&Desk::new().out("generate --size 9x9 --boxes 2 --unsolvable 1 -n 5 --seed 1"));
    assert!(made.len() == 5 && made.iter().all(|row| row["status"] == "unsolvable"));
    assert!(made.iter().all(|row| row["detail"].contains("complete search") && row["detail"].contains("moved to")));
}

#[test]
fn turned_tidied_padded_and_respelled_levels_keep_their_solutions() {
    let desk = Desk::new();
    desk.out("generate --size 7x8..9x9 --boxes 2 --objective moves -n 20 --seed 1 -o a.csv");
    desk.out("convert a.csv --tidy --augment --pad 9x9 --to-symbols ragen -o b.csv");
    let turned = desk.read("b.csv");
    assert_eq!(column(&turned, "board").iter().collect::<HashSet<_>>().len(), 160);
    assert!(column(&turned, "board").iter().all(|board| board.chars().count() == 89 && board.contains(['P', 'S'])));
    assert_eq!(column(&desk.out("verify b.csv --optimal"), "verdict"), ["ok"; 160]);
    assert_eq!(rows(&desk.out("convert b.csv --unique")).len(), 20);
    assert!(desk.run(1, "convert a.csv --pad 7x8").err.contains("level in 7x8"));
}

#[test]
fn splits_can_be_exact_and_can_keep_rooms_apart() {
    let desk = Desk::new();
    desk.out("generate --size 6x6 -n 400 --seed 1 -o a.csv");
    desk.out("convert a.csv --split test=30,valid=20,train=rest --same room -o parts");
    let parts = ["test", "valid", "train"].map(|name| desk.read(&format!("parts/{name}.csv")));
    assert_eq!(parts.each_ref().map(|part| rows(part).len()), [30, 20, 350]);
    let rooms = room_ids(&desk.read("a.csv")).len();
    assert!(rooms < 400 && parts.iter().map(|part| room_ids(part).len()).sum::<usize>() == rooms);

    let others = desk.out("generate --size 6x6 -n 50 --seed 2 --same room --exclude a.csv");
    assert!(room_ids(&others).len() == 50 && room_ids(&others).is_disjoint(&room_ids(&desk.read("a.csv"))));
    desk.refuses("convert a.csv --split test=500,train=rest -o more", "only 400");
}

#[test]
fn sorting_keeps_to_its_memory() {
    let desk = Desk::new();
    desk.out("generate -n 3000 --seed 1 -o a.csv");
    desk.refuses("convert a.csv --sort pushes --memory 1M -o b.csv", "raise --memory");
    assert!(!desk.path("b.csv").exists());
}

#[test]
fn impossible_orders_name_their_cause() {
    let desk = Desk::new();
    desk.write("outline.xsb", OUTLINE);
    for (options, cause) in [
        ("--style puzzle --boxes 11", "must be from 1 to 10"),
        ("--style pattern --room outline.xsb --boxes 8", "pattern"),
        ("--style depot --band effort=7..", "effort"),
        ("--style depot --size 8x8", "too small for the style depot"),
        ("--style depot --unsolvable 0.5", "too large to be proved unsolvable"),
        ("--boxes 1..17", "from 1 to 16"),
        ("--size 10x10..6x6", "smaller width and height first"),
        ("--band colour=1..2", "no column for a band"),
        ("--on-goal 0 --boxes 3 --pushes 2", "band of pushes"),
        ("--room outline.xsb --symmetry mirror", "do not mirror"),
        ("--unsolvable 1.5", "from 0 to 1"),
        ("--style puzzle -o a.npy", "--pad 12x10"),
    ] {
        desk.refuses(&format!("generate {options}"), cause);
    }
}

#[test]
fn levels_are_picked_by_index_or_id() {
    let desk = Desk::new();
    desk.out("generate -n 12 --seed 1 -o a.csv");
    let ids = column(&desk.read("a.csv"), "id");
    assert_eq!(column(&desk.out("convert a.csv --index 3,9..10"), "index"), ["3", "9", "10"]);
    assert_eq!(column(&desk.out(&format!("convert a.csv --id {},{}", ids[7], ids[2])), "index"), ["2", "7"]);
}
