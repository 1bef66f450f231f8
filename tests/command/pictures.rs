//! `show` and `report`. `integrations/browser` tries the report in a browser.

use std::collections::HashSet;
use std::fs::File;
use std::io::BufReader;

use crate::{Desk, column};

const EVERY_TILE: &str = "########\n#+$ $.*#\n########\nTitle: </script><b>&\n";

#[test]
fn piped_boards_are_plain_and_read_back() {
    let desk = Desk::new();
    desk.out("generate -n 30 --seed 1 -o levels.csv");
    desk.write("shown.txt", &desk.out("show levels.csv"));
    assert_eq!(column(&desk.out("convert shown.txt"), "board"), column(&desk.read("levels.csv"), "board"));
    assert_eq!(desk.out("show levels.csv --index 4..6").matches("; index").count(), 3);
    desk.refuses("show levels.csv --index 99 -o none.png", "no level");
    assert!(!desk.path("none.png").exists());
}

#[test]
fn tiles_differ_without_colour() {
    let desk = Desk::new();
    desk.write("level.xsb", EVERY_TILE);
    desk.out("show level.xsb --cell 16 -o level.png");
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(desk.path("level.png")).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let is_dark = |x: usize, y: usize| {
        pixels[3 * (y * width + x)..][..3].iter().map(|&channel| u32::from(channel)).sum::<u32>() < 384
    };
    let outline =
        |column: usize| (0..256).map(|at| is_dark(16 + 16 * column + at % 16, 32 + at / 16)).collect::<Vec<_>>();
    assert_eq!([0, 1, 2, 3, 5, 6].map(outline).into_iter().collect::<HashSet<_>>().len(), 6);
}

#[test]
fn an_animation_has_a_frame_for_each_move() {
    let desk = Desk::new();
    desk.out("generate -n 1 --seed 1 -o level.csv");
    desk.out("show level.csv -o level.gif");
    let frames = gif::DecodeOptions::new()
        .read_info(File::open(desk.path("level.gif")).unwrap())
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .count();
    assert_eq!((frames - 1).to_string(), column(&desk.read("level.csv"), "moves")[0]);
}

#[test]
fn titles_never_become_markup() {
    let desk = Desk::new();
    desk.write("level.xsb", EVERY_TILE);
    desk.out("show level.xsb -o level.svg");
    assert!(desk.read("level.svg").contains(">&lt;/script&gt;&lt;b&gt;&amp;<"));
    let page = desk.out("report level.xsb");
    assert!(page.contains("\\u003c/script>\\u003cb>&") && !page.contains("<b>"));
}

#[test]
fn a_report_does_not_grow_with_its_file() {
    let desk = Desk::new();
    let size = |count: u32| {
        desk.out(&format!("generate -n {count} --seed 1 -o levels.csv"));
        desk.out("report levels.csv").len()
    };
    assert!(size(40_000) < size(20_000) * 11 / 10);
}
