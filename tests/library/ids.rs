//! Ids are equal exactly for levels that differ by turning, mirroring, padding or a walk.

use std::collections::{BTreeSet, HashMap};

use sokomill::{Id, Level};

use crate::play;

use crate::{level, orientations, sample};

/// What the id stands for, worked out plainly: the least of the eight drawings of floor, pieces and the player's region.
fn essence(level: &Level) -> Vec<(usize, usize, u8)> {
    let drawing = |level: &Level| {
        let (mut text, stride) = (level.board().into_bytes(), level.width() + 1);
        let mut walk = vec![text.iter().position(|symbol| b"@+".contains(symbol)).unwrap()];
        while let Some(at) = walk.pop() {
            for next in [at - 1, at + 1, at - stride, at + stride] {
                if let Some(kind) = b"_.".iter().position(|&symbol| symbol == text[next]) {
                    text[next] = b"@+"[kind];
                    walk.push(next);
                }
            }
        }
        let matters = |&(x, y, symbol): &(usize, usize, u8)| level.is_floor(x, y) || b"$*.".contains(&symbol);
        let cells: Vec<_> = (0..text.len()).map(|at| (at % stride, at / stride, text[at])).filter(matters).collect();
        let (left, top) = (cells.iter().map(|cell| cell.0).min().unwrap(), cells[0].1);
        cells.into_iter().map(|(x, y, symbol)| (x - left, y - top, symbol)).collect::<Vec<_>>()
    };
    orientations(level).iter().map(drawing).min().unwrap()
}

#[test]
fn equal_ids_mean_equal_levels_and_the_reverse() {
    let (mut by_id, mut essences) = (HashMap::new(), BTreeSet::new());
    let levels = [sample(5, 5, 1, 150), sample(6, 5, 2, 100)].concat();
    for level in &levels {
        assert_eq!(*by_id.entry(level.id()).or_insert_with(|| essence(level)), essence(level));
        essences.insert(essence(level));
    }
    assert!(by_id.len() == essences.len() && by_id.len() < levels.len() * 3 / 4);
}

#[test]
fn turning_padding_and_walking_keep_the_id() {
    for original in [sample(10, 10, 3, 5), sample(21, 21, 1, 5), sample(140, 7, 1, 2)].concat() {
        let padded = level(&original.board().split('|').map(|row| format!("__#{row}#")).collect::<Vec<_>>().join("|"));
        let walked = ["u", "d", "l", "r"].into_iter().filter_map(|step| play(&original, step).ok());
        let walked = walked
            .filter(|after| after.board().replace('@', "_").replace('+', ".") == original.board().replace('@', "_"));
        assert!(
            orientations(&padded).into_iter().chain(walked).all(|same| same.id() == original.id()),
            "{}",
            original.board()
        );
        assert_eq!(original.id().to_string().parse::<Id>(), Ok(original.id()));
    }
}
