//! Draws and ids that users have stored. A style whose draws change needs a new version, and an id never changes.

use sokomill::{Analyzer, GenerateOptions, Generator, Preset, SolveOptions, Solver, Style};
use xxhash_rust::xxh3::xxh3_64;

use crate::support::PLAIN_STYLES;
use crate::{level, shape};

/// A draw's steps count too, since they decide where an order that cannot be filled ends.
fn digest(options: GenerateOptions, count: u64) -> String {
    let mut generator = Generator::new(options, 2026).unwrap();
    let draws = (0..count)
        .map(|index| generator.draw(index))
        .map(|draw| format!("{} {}\n", draw.level.unwrap().board(), draw.steps));
    format!("{:08x}", xxh3_64(draws.collect::<String>().as_bytes()) as u32)
}

#[test]
fn seeds_give_the_levels_that_they_always_have() {
    let of_style = |&style: &Style| {
        let shapes = [(12, 12, 1, 200), (70, 9, 1, 10), (9, 8, 3, 20), (14, 14, 8, 2), (30, 24, 3, 1)];
        shapes.map(|(width, height, boxes, count)| digest(shape(width, height, boxes, style), count)).join(" ")
    };
    assert_eq!(
        PLAIN_STYLES.iter().map(of_style).collect::<Vec<_>>(),
        [
            "c5eb9315 dd08b922 e368e467 cb7fbf6b e2ab2379",
            "ee8c0645 2c400611 d42d202d f2b1234f 100b5570",
            "7300bcdb ebff8361 71163cee e4a11698 38149142",
            "2de12dc4 7806d1a7 255053e5 9c02b05b dcecab8d"
        ]
    );
}

#[test]
fn seeds_climb_as_they_always_have() {
    let banded = |set: fn(&mut GenerateOptions)| {
        let mut options = GenerateOptions::from(Preset::Boxoban);
        set(&mut options);
        digest(options, 4)
    };
    let digests = [
        banded(|_| {}),
        banded(|options| options.pushes = Some(35..=u64::MAX)),
        banded(|options| options.bands.add("moves", "60..70".parse().unwrap()).unwrap()),
    ];
    assert_eq!(digests, ["fb8df4c7", "99101425", "e8932179"]);
}

#[test]
fn seeds_craft_and_mix_as_they_always_have() {
    let mixed = |styles: &[Style], boxes: &[usize], set: fn(&mut GenerateOptions)| {
        let mut options = GenerateOptions::default();
        (options.styles, options.boxes) = (styles.into(), boxes.into());
        set(&mut options);
        digest(options, 6)
    };
    let digests = [
        mixed(&[Style::Puzzle], &[2, 3, 4], |_| {}),
        mixed(&[Style::Depot], &[6, 16], |_| {}),
        mixed(&[Style::Pattern], &[8], |options| options.bands.add("effort", "..3".parse().unwrap()).unwrap()),
        digest(Preset::BoxobanOriginal.into(), 50),
        mixed(&PLAIN_STYLES, &[2, 3], |options| (options.mirrored, options.grouped_goals) = (true, true)),
        mixed(&PLAIN_STYLES, &[1, 2], |options| (options.unsolvable, options.tidy) = (0.5, true)),
        mixed(&[], &[2], |options| options.bands.add("box_changes", "4..5".parse().unwrap()).unwrap()),
    ];
    assert_eq!(digests.join(" "), "12972de9 d5da8488 da1c24b0 31cc32f1 022ad10e c59abebb 239b5d98");
    assert_eq!(level("#####|#@$.#|#####").room_id().to_string(), "sf6da4d1ed2758781670c04d4");
}

#[test]
fn ids_and_scores_are_what_they_always_have_been() {
    let mut analyzer = Analyzer::new(&Solver::new(SolveOptions::default()));
    let boards = [
        "#####|#@$.#|#####",
        "#########|#####___#|#.@$____#|#####___#|#########",
        "#######|#_____#|#_$$#_#|#@_*._#|#__.__#|#######|*",
    ];
    assert_eq!(
        boards.map(|board| level(board).id().to_string()),
        ["s29b385177a9486eca8f905da", "s4e214672835ca0f2628480ef", "s3daf03423cbeea12a89ab6d0"]
    );
    assert_eq!(boards.map(|board| analyzer.measure(&level(board)).unwrap().challenge.unwrap()), [0.0, 1.46, 1.626]);
}
