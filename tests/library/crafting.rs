//! Puzzles, patterns, depots, negatives, mixes and rules, held to the plain search.

use std::collections::BTreeSet;

use rand::SeedableRng;
use sokomill::{
    Analyzer, Draw, GenerateError, GenerateOptions, Generator, Level, Objective, Outcome, Outline, OutlineError,
    Preset, SolveOptions, Solver, Style, Symmetry, verify,
};

use crate::support::{self, Plain};
use crate::{level, sample, shape};

type Cells = BTreeSet<(usize, usize)>;

const ROOM: &str = "_######|##____#|#__##_##|#__..__#|#______#|###__###|__####";

fn draws(options: &GenerateOptions, count: u64) -> Vec<Draw> {
    let mut generator = Generator::new(options.clone(), 5).unwrap();
    (0..count).map(|index| generator.draw(index)).collect()
}

fn levels(options: &GenerateOptions, count: u64) -> Vec<Level> {
    draws(options, count).into_iter().map(|draw| draw.level.unwrap()).collect()
}

fn mixed(set: impl FnOnce(&mut GenerateOptions)) -> GenerateOptions {
    let mut options = GenerateOptions::default();
    set(&mut options);
    options
}

fn fewest_pushes(level: &Level) -> Option<u64> {
    Plain::new(level).optimum(Objective::Pushes).map(|cost| cost.0)
}

fn holding(level: &Level, symbols: &str) -> Cells {
    let board = level.board();
    let row =
        |(y, row): (usize, &str)| row.match_indices(|it| symbols.contains(it)).map(|(x, _)| (x, y)).collect::<Vec<_>>();
    board.split('|').enumerate().flat_map(row).collect()
}

/// The cells of `cells` that steps within them lead to from `from`.
fn region(cells: &Cells, from: (usize, usize)) -> Cells {
    let (mut found, mut open) = (Cells::new(), vec![from]);
    while let Some((x, y)) = open.pop() {
        if cells.contains(&(x, y)) && found.insert((x, y)) {
            open.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
        }
    }
    found
}

fn floor(level: &Level) -> Cells {
    region(&holding(level, "_.$*@+"), *holding(level, "@+").first().unwrap())
}

fn has_grouped_goals(level: &Level) -> bool {
    let goals = holding(level, ".*+");
    region(&goals, *goals.first().unwrap()) == goals
}

fn is_mirrored(level: &Level) -> bool {
    let floor = floor(level);
    let ends = |values: BTreeSet<usize>| values.first().unwrap() + values.last().unwrap();
    let (across, down) = (ends(floor.iter().map(|it| it.0).collect()), ends(floor.iter().map(|it| it.1).collect()));
    floor.iter().all(|&(x, y)| floor.contains(&(across - x, y)))
        || floor.iter().all(|&(x, y)| floor.contains(&(x, down - y)))
}

#[test]
fn puzzles_are_tidy_and_deep_and_their_pushes_are_exact() {
    let mut analyzer = Analyzer::new(&Solver::new(SolveOptions::default()));
    for (boxes, count, changes) in [(2, 20, 4), (3, 8, 8), (4, 5, 12)] {
        let mut found = Vec::new();
        for draw in draws(&shape(10, 10, boxes, Style::Puzzle), count) {
            let level = draw.level.unwrap();
            assert_eq!((level.boxes(), fewest_pushes(&level)), (boxes, draw.pushes), "{}", level.board());
            assert_eq!(level.tidied(), level);
            found.extend(analyzer.measure(&level).unwrap().box_changes);
        }
        // A draw that cannot reach its aim settles for less, so only the median is promised.
        found.sort_unstable();
        assert!(found[count as usize / 2] >= changes, "{boxes} boxes: {found:?}");
    }
}

#[test]
fn a_depot_comes_with_a_solution_and_a_true_bound() {
    let mut solver = Solver::new(SolveOptions::default());
    for (boxes, count) in [(6, 6), (16, 2), (40, 1)] {
        for draw in draws(&mixed(|mix| (mix.styles, mix.boxes) = (vec![Style::Depot], vec![boxes])), count) {
            let (level, (solution, bound)) = (draw.level.unwrap(), draw.built.unwrap());
            let pushes = verify(&level, solution.as_str()).unwrap().pushes();
            assert!(level.boxes() == boxes, "{}", level.board());
            assert!((6 * boxes as u64..=pushes).contains(&bound), "{}", level.board());
            if boxes == 6 {
                let fewest = solver.optimum(&level).unwrap();
                assert!(matches!(fewest, Outcome::Solved(it) if (bound..=pushes).contains(&it)), "{}", level.board());
            }
        }
    }
}

#[test]
fn a_patterns_walls_goals_and_boxes_share_a_symmetry() {
    for draw in draws(&mixed(|mix| (mix.styles, mix.boxes) = (vec![Style::Pattern], vec![8, 9, 12])), 4) {
        let level = draw.level.unwrap();
        verify(&level, draw.built.unwrap().0.as_str()).unwrap();
        let figure = |level: &Level| [floor(level), holding(level, ".*+"), holding(level, "$*")];
        let images = crate::orientations(&level).iter().filter(|turned| figure(turned) == figure(&level)).count();
        assert!(images >= 2, "{}", level.board());
    }
}

#[test]
fn a_plain_style_takes_more_than_eight_boxes() {
    let mut solver = Solver::new(SolveOptions::default());
    for draw in draws(&shape(7, 7, 10, Style::Scatter), 2) {
        let level = draw.level.unwrap();
        assert_eq!(level.boxes(), 10);
        assert_eq!(solver.optimum(&level).unwrap(), Outcome::Solved(fewest_pushes(&level).unwrap()));
    }
}

#[test]
fn carved_levels_are_solvable_with_no_piece_on_a_goal() {
    for level in levels(&Preset::BoxobanOriginal.into(), 10) {
        assert_eq!((level.width(), level.height(), level.boxes()), (10, 10, 4));
        assert!(fewest_pushes(&level).is_some() && holding(&level, "*+").is_empty(), "{}", level.board());
    }
}

#[test]
fn a_negative_is_unsolvable_and_one_box_away_from_a_solvable_twin() {
    for (side, boxes, style) in [(10, 1, Style::Rooms), (8, 2, Style::Scatter), (9, 3, Style::Puzzle)] {
        let mut options = shape(side, side, boxes, style);
        options.unsolvable = 0.25;
        let draws = draws(&options, 20);
        assert_eq!(draws.iter().filter(|draw| draw.twin.is_some()).count(), 5);
        for Draw { level, twin, .. } in draws {
            let level = level.unwrap();
            assert_eq!(fewest_pushes(&level).is_none(), twin.is_some(), "{}", level.board());
            if let Some(twin) = twin {
                let differing = twin.tiles().zip(level.tiles()).filter(|(a, b)| a != b).count();
                assert!(differing == 2 && fewest_pushes(&twin).is_some(), "{}", twin.board());
            }
        }
    }
}

#[test]
fn every_style_keeps_the_rules() {
    for &style in Style::ALL {
        let boxes = if matches!(style, Style::Depot | Style::Pattern) { 8 } else { 3 };
        let mut options = mixed(|mix| (mix.styles, mix.boxes) = (vec![style], vec![boxes]));
        (options.grouped_goals, options.mirrored, options.on_goal) = (true, true, Some(0));
        options.tidy = style == Style::Maze;
        for level in levels(&options, 6) {
            let keeps_them = has_grouped_goals(&level) && is_mirrored(&level) && holding(&level, "*").is_empty();
            assert!(keeps_them, "{style}: {}", level.board());
        }
    }
}

#[test]
fn a_mix_uses_every_value_that_can_meet_the_bands() {
    let mut options = mixed(|mix| {
        (mix.styles, mix.boxes) = (vec![Style::Rooms, Style::Maze], vec![1, 2, 4]);
        mix.sizes.push((7, 7)..=(9, 8));
    });
    (options.pushes, options.on_goal) = (Some(2..=3), Some(0));
    let draws = draws(&options, 80);
    let values = |of: fn(&Level) -> usize| {
        Vec::from_iter(draws.iter().map(|draw| of(draw.level.as_ref().unwrap())).collect::<BTreeSet<_>>())
    };
    // Four boxes need four pushes.
    assert_eq!(
        [values(Level::width), values(Level::height), values(Level::boxes)],
        [vec![7, 8, 9], vec![7, 8], vec![1, 2]]
    );
    assert!([Style::Rooms, Style::Maze].iter().all(|&style| draws.iter().any(|draw| draw.style == style)));
    assert!(draws.iter().all(|draw| matches!(fewest_pushes(draw.level.as_ref().unwrap()), Some(2 | 3))));
}

#[test]
fn bands_hold_on_any_column_and_leave_no_fillers() {
    let mut analyzer = Analyzer::new(&Solver::new(SolveOptions::default()));
    for style in [Style::Rooms, Style::Puzzle] {
        let mut options = shape(9, 9, 3, style);
        options.bands.add("box_changes", "5..6".parse().unwrap()).unwrap();
        options.bands.add("floor", "22..30".parse().unwrap()).unwrap();
        for level in levels(&options, 5) {
            let changes = analyzer.measure(&level).unwrap().box_changes.unwrap();
            assert!((5..=6).contains(&changes) && (22..=30).contains(&level.floor()), "{}", level.board());
        }
    }
    let mut options = shape(9, 9, 2, Style::Rooms);
    options.bands.add("islands", "3".parse().unwrap()).unwrap();
    let pushes: u64 = levels(&options, 10).iter().filter_map(fewest_pushes).sum();
    assert!(pushes >= 60, "{pushes}");
}

#[test]
fn a_room_keeps_its_walls_and_goals() {
    let drawn = level(&ROOM.replace("#______#", "#@$$___#"));
    for (style, boxes) in [(Style::Rooms, 2), (Style::Rooms, 3), (Style::Puzzle, 3)] {
        let options =
            mixed(|mix| (mix.styles, mix.boxes, mix.rooms) = (vec![style], vec![boxes], vec![ROOM.parse().unwrap()]));
        for level in levels(&options, 4) {
            assert_eq!((holding(&level, "#"), level.boxes()), (holding(&drawn, "#"), boxes));
            assert!(holding(&level, ".*+").is_superset(&holding(&drawn, ".")) && fewest_pushes(&level).is_some());
            assert_eq!(level.room_id() == drawn.room_id(), boxes == 2);
        }
    }
    assert_eq!("####|#___|####".parse::<Outline>(), Err(OutlineError::Unclosed));
    assert_eq!("####|#_x#|####".parse::<Outline>(), Err(OutlineError::Symbol('x')));
}

#[test]
fn a_band_that_no_level_can_meet_is_refused() {
    for (column, least) in [("box_changes", 2.0), ("floor", 101.0), ("dead_fraction", 1.5), ("boxes", 2.0)] {
        let mut options = GenerateOptions::default();
        options.bands.add(column, format!("{least}..").parse().unwrap()).unwrap();
        assert!(matches!(Generator::new(options, 0), Err(GenerateError::Band(name, _)) if name == column));
    }
}

#[test]
fn tidying_and_padding_change_no_optimum() {
    let mut random = SeedableRng::seed_from_u64(8);
    let levels = [sample(9, 7, 1, 30), sample(7, 7, 2, 30)].concat();
    let mut narrowed = 0;
    for level in levels.iter().filter_map(|level| support::mutated(level, &mut random)) {
        let (tidy, padded) = (level.tidied(), level.padded(11, 9).unwrap());
        for objective in [Objective::PushesMoves, Objective::MovesPushes] {
            assert_eq!(
                Plain::new(&tidy).optimum(objective),
                Plain::new(&level).optimum(objective),
                "{}",
                level.board()
            );
        }
        assert_eq!(tidy.tidied(), tidy);
        assert_eq!((padded.id(), padded.room_id(), padded.width()), (level.id(), level.room_id(), 11));
        narrowed += usize::from(tidy.floor() < level.floor());
    }
    assert!(narrowed > 50, "{narrowed}");
}

#[test]
fn a_hard_pattern_has_the_effort_that_was_asked_for() {
    let mut analyzer = Analyzer::new(&Solver::new(SolveOptions::default()));
    // An odd count has a box in the corridor too.
    let options = mixed(|mix| {
        (mix.styles, mix.boxes) = (vec![Style::Depot, Style::Pattern], vec![25]);
        mix.bands.add("effort", "4.5..4.8".parse().unwrap()).unwrap();
    });
    let draw = draws(&options, 1).remove(0);
    let level = draw.level.unwrap();
    verify(&level, draw.built.unwrap().0.as_str()).unwrap();
    assert_eq!((draw.style, level.boxes()), (Style::Pattern, 25));
    let figure = |level: &Level| [floor(level), holding(level, ".*+"), holding(level, "$*")];
    assert_eq!(figure(&level.transformed(Symmetry::MirrorLeftRight)), figure(&level));
    assert!((4.5..=4.8).contains(&analyzer.effort(&level).unwrap()), "{}", level.board());
}
