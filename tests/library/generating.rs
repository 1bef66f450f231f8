//! What generated levels promise.

use sokomill::{
    Analyzer, GenerateError, GenerateOptions, Generator, Level, Objective, Outcome, Preset, SolveOptions, Solver, Style,
};

use crate::shape;

fn levels(options: &GenerateOptions, count: u64) -> Vec<Level> {
    let mut generator = Generator::new(options.clone(), 3).unwrap();
    (0..count).map(|index| generator.draw(index).level.unwrap()).collect()
}

fn optimum(level: &Level, objective: Objective) -> u64 {
    let Outcome::Solved(count) = Solver::new(SolveOptions::default()).with_objective(objective).optimum(level).unwrap()
    else {
        panic!("{} is not solvable", level.board())
    };
    count
}

#[test]
fn every_style_fills_every_shape() {
    for style in crate::support::PLAIN_STYLES {
        for (width, height, boxes) in
            [(5, 3, 1), (3, 9, 1), (4, 6, 2), (5, 5, 2), (9, 6, 3), (12, 12, 6), (14, 14, 8), (70, 9, 2), (256, 256, 1)]
        {
            let mut generator = Generator::new(shape(width, height, boxes, style), 1).unwrap();
            for draw in (0..2).map(|index| generator.draw(index)) {
                let level = draw.level.unwrap();
                assert_eq!((level.width(), level.height(), level.boxes()), (width, height, boxes));
                let pushes = optimum(&level, Objective::Pushes);
                assert!(pushes > 0 && draw.pushes.is_none_or(|pulls| pulls == pushes), "{}", level.board());
            }
        }
    }
}

#[test]
fn a_draw_does_not_depend_on_the_draws_before_it() {
    let options = GenerateOptions::from(Preset::Boxoban);
    let mut generator = Generator::new(options.clone(), 3).unwrap();
    let backward: Vec<_> = (0..30).rev().map(|index| generator.draw(index).level.unwrap()).collect();
    assert!(backward.iter().rev().eq(&levels(&options, 30)));
    assert!(backward.iter().all(|level| !level.board().contains(['*', '+'])));
}

#[test]
fn bands_bound_the_optimum_and_are_filled_evenly() {
    let mut options = GenerateOptions::default();
    options.pushes = Some(24..=27);
    let pushes: Vec<_> = levels(&options, 80).iter().map(|level| optimum(level, Objective::Pushes)).collect();
    let counts = [24, 25, 26, 27].map(|value| pushes.iter().filter(|&&pushes| pushes == value).count());
    assert!(counts.iter().sum::<usize>() == 80 && counts.iter().all(|&count| count >= 8), "{counts:?}");

    let mut options = shape(8, 8, 2, Style::Scatter);
    options.pushes = Some(6..=8);
    options.bands.add("moves", "25".parse().unwrap()).unwrap();
    for level in levels(&options, 10) {
        assert!((6..=8).contains(&optimum(&level, Objective::Pushes)) && optimum(&level, Objective::Moves) == 25);
    }

    let mut options = shape(8, 8, 2, Style::Scatter);
    options.bands.add("challenge", "4..4.5".parse().unwrap()).unwrap();
    let mut analyzer = Analyzer::new(&Solver::new(SolveOptions::default()));
    for level in levels(&options, 5) {
        assert!((4.0..=4.5).contains(&analyzer.measure(&level).unwrap().challenge.unwrap()));
    }
}

#[test]
fn impossible_options_are_refused() {
    let refusal = |options| Generator::new(options, 0).unwrap_err();
    let sized = |width, height, boxes| refusal(shape(width, height, boxes, Style::Rooms));
    assert_eq!(
        [sized(257, 9, 1), sized(4, 4, 1), sized(0, 9, 1)],
        [GenerateError::TooLarge, GenerateError::TooSmall, GenerateError::TooSmall]
    );
    assert_eq!(
        [sized(9, 9, 0), sized(9, 9, 17), sized(5, 5, 5)],
        [GenerateError::Boxes("rooms", 1..=16), GenerateError::Boxes("rooms", 1..=16), GenerateError::Crowded(4)]
    );
    let mut options = GenerateOptions::from(Preset::Boxoban);
    options.pushes = Some(0..=3);
    assert_eq!(refusal(options), GenerateError::Band("pushes", 4..=usize::MAX));
}

#[test]
fn a_preset_gives_way_to_every_option() {
    let mut options = GenerateOptions::from(Preset::Boxoban).shaped(Style::Scatter, (7, 7), 3);
    assert!(levels(&options, 40).iter().all(|level| level.width() == 7 && !level.board().contains('*')));
    options.on_goal = Some(2);
    assert!(levels(&options, 40).iter().any(|level| level.board().contains('*')));
}
