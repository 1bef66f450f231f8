//! Times per level, on levels that fixed seeds make. Solving includes building and replaying the solution.

#[path = "../tests/support/hall.rs"]
mod hall;

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use sokomill::format::{Format, Reader, Record, WriteOptions, Writer};
use sokomill::{
    Algorithm, Analyzer, GenerateOptions, Generator, Level, Objective, Preset, SolveOptions, Solver, Style,
};

fn square(side: usize, boxes: usize) -> GenerateOptions {
    GenerateOptions::default().shaped(Style::Rooms, (side, side), boxes)
}

fn levels(options: GenerateOptions, count: u64) -> Vec<Level> {
    let mut generator = Generator::new(options, 1).unwrap();
    (0..count).filter_map(|index| generator.draw(index).level).collect()
}

/// One iteration is one level, and enough of them take turns that the processor cannot learn their branches.
fn each_level<T>(bencher: &mut criterion::Bencher, levels: &[Level], mut work: impl FnMut(&Level) -> T) {
    bencher.iter_custom(|iterations| {
        let (rounds, started) = (iterations.div_ceil(levels.len() as u64), std::time::Instant::now());
        (0..rounds).flat_map(|_| levels).for_each(|level| drop(black_box(work(level))));
        started.elapsed().mul_f64(iterations as f64 / (rounds * levels.len() as u64) as f64)
    });
}

fn one_box(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("one box");
    for side in [9, 12, 22, 40] {
        let levels = levels(square(side, 1), 8000 / side as u64 / side as u64 * 4);
        for &algorithm in Algorithm::ALL {
            let mut solver = Solver::new(SolveOptions::default()).with_algorithm(algorithm);
            let id = BenchmarkId::new(algorithm.name(), format!("{side}x{side}"));
            group.bench_function(id, |bencher| each_level(bencher, &levels, |level| solver.solve(level)));
        }
    }
}

fn several_boxes(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("several boxes");
    let (boxoban, crowded) = (levels(Preset::Boxoban.into(), 300), levels(square(12, 6), 30));
    let base = Solver::new(SolveOptions::default());
    for &objective in Objective::ALL {
        let mut solver = base.with_objective(objective);
        let id = BenchmarkId::new(objective.name(), "boxoban");
        group.bench_function(id, |bencher| each_level(bencher, &boxoban, |level| solver.solve(level)));
    }
    let (mut solver, mut analyzer) = (base.clone(), Analyzer::new(&base));
    group.bench_function("pushes/12x12, 6 boxes", |bencher| each_level(bencher, &crowded, |level| solver.solve(level)));
    // The widest packed bitboard, and the sparse one.
    for side in [32, 48] {
        let (wide, id) = (levels(square(side, 3), 10), format!("pushes/{side}x{side}, 3 boxes"));
        group.bench_function(id, |bencher| each_level(bencher, &wide, |level| solver.solve(level)));
    }
    group.bench_function("metrics/boxoban", |bencher| each_level(bencher, &boxoban, |level| analyzer.measure(level)));
}

fn large_levels(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("any solution");
    let mut solver = Solver::new(SolveOptions::default()).with_objective(Objective::Any);
    let warehouse = include_str!("../tests/library/warehouse.xsb").parse().unwrap();
    for level in [warehouse, hall::hall(5), hall::hall(10), hall::hall(15)] {
        group.bench_function(format!("{} boxes", level.boxes()), |bencher| bencher.iter(|| solver.solve(&level)));
    }
}

fn generator(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("generate");
    let styled = Style::ALL.iter().map(|&style| {
        let mut options = GenerateOptions::default();
        options.styles.push(style);
        (style.name(), options)
    });
    for (name, options) in styled.chain(Preset::ALL.iter().map(|&preset| (preset.name(), preset.into()))) {
        let (mut generator, mut draws) = (Generator::new(options, 1).unwrap(), 0..);
        group.bench_function(name, |bencher| bencher.iter(|| draws.next().map(|index| generator.draw(index))));
    }
}

fn formats(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("read 1000 levels");
    for format in [Format::Csv, Format::Jsonl, Format::Xsb, Format::Hdu] {
        let mut writer = Writer::new(Vec::new(), WriteOptions::new(format)).unwrap();
        for level in levels(GenerateOptions::default(), 1000) {
            writer.write(&Record::new(0, "bench".into(), level)).unwrap();
        }
        let bytes = writer.finish().unwrap();
        group.bench_function(format.name(), |bencher| {
            bencher.iter(|| Reader::new(bytes.as_slice(), "", &Default::default()).unwrap().count())
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = one_box, several_boxes, large_levels, generator, formats
}
criterion_main!(benches);
