//! Bulk work: the same rows on any number of threads, and every way in which a batch can end.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use sokomill::batch::{
    Batch, BatchError, Cancel, Corpus, LabelOptions, Order, OrderError, Shard, Shortage, Sink, Summary,
};
use sokomill::format::Same;
use sokomill::format::{Reader, Record, Status};
use sokomill::{Exclusion, GenerateOptions, Generator, Level, Limit, Objective, Outcome, Preset, Style, solve};

use crate::solving::CROWD;
use crate::{level, sample, shape};

/// Keeps up to `room` results.
struct Collect<T> {
    results: Vec<T>,
    bytes: Vec<u8>,
    room: usize,
}

fn collect<T>(room: usize) -> Collect<T> {
    Collect { results: Vec::new(), bytes: Vec::new(), room }
}

impl<T: Send> Sink<T> for Collect<T> {
    type Error = BatchError;

    fn take(&mut self, result: T, bytes: &[u8]) -> Result<(), BatchError> {
        self.results.push(result);
        self.bytes.extend(bytes);
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.results.len() == self.room
    }
}

fn echo(item: u64, bytes: &mut Vec<u8>) -> Result<u64, BatchError> {
    bytes.push(item as u8);
    Ok(item)
}

fn fill(batch: Batch, order: &Order) -> (Vec<Record>, Summary) {
    let mut rows = Vec::new();
    let summary = batch.fill(order, |row| {
        rows.push(row);
        Ok(())
    });
    (rows, summary.unwrap())
}

fn draws(rows: &[Record]) -> Vec<(u64, Level)> {
    rows.iter().map(|row| (row.index, row.level.clone().unwrap())).collect()
}

#[test]
fn an_order_is_its_draws_without_repeats_and_exclusions() {
    let mut order = Order::new(shape(6, 6, 1, Style::Rooms), 300, 4);
    order.levels.pushes = Some(2..=4);
    let mut generator = Generator::new(order.levels.clone(), 4).unwrap();
    let excluded: Vec<_> = (10..30).map(|index| generator.draw(index).level.unwrap()).collect();
    order.exclude = exclusion(Some(Same::Level), &excluded);
    let mut seen: HashSet<_> = excluded.iter().map(Level::id).collect();
    let all = (0..).map(|index| (index, generator.draw(index).level.unwrap()));
    let expected: Vec<_> = all.filter(|(_, level)| seen.insert(level.id())).take(300).collect();

    for threads in [1, 2, 5] {
        let reports = Arc::new(Mutex::new(Vec::new()));
        let noted = Arc::clone(&reports);
        let batch = Batch::new().threads(threads).on_progress(move |rows| noted.lock().unwrap().push(rows));
        let (rows, summary) = fill(batch, &order);
        assert_eq!(draws(&rows), expected);
        assert!(rows.iter().all(|row| (2..=4).contains(&row.pushes.unwrap()) && &*row.source == "rooms-v1 seed 4"));
        assert_eq!((summary.rows, summary.with_status(Status::Solved), summary.cancelled), (300, 300, false));
        assert!(summary.duplicates > 0 && summary.excluded >= 20 && summary.shortfalls.is_empty());
        assert_eq!(summary.rows + summary.duplicates + summary.excluded, expected[299].0 + 1);
        let reports = reports.lock().unwrap();
        assert!(reports.is_sorted() && reports.len() > 1 && reports.last() == Some(&300));
    }
}

fn exclusion(same: Option<Same>, levels: &[Level]) -> Exclusion {
    let mut exclusion = Exclusion::new(same);
    assert!(levels.iter().all(|level| exclusion.add(&Record::new(0, "".into(), level.clone()))));
    exclusion
}

#[test]
fn exclusion_keeps_whole_rooms_out_and_is_named_when_they_run_out() {
    let levels = |rows: Vec<Record>| rows.into_iter().map(|row| row.level.unwrap()).collect::<Vec<_>>();
    let mut order = Order::new(shape(6, 6, 1, Style::Rooms), 200, 1);
    let test = levels(fill(Batch::new(), &order).0);
    let shares_a_room = |level: &Level| test.iter().any(|other| other.room_id() == level.room_id());
    order.seed = 2;
    for (same, is_leaky) in [(None, false), (Some(Same::Level), true)] {
        order.exclude = exclusion(same, &test);
        assert_eq!(levels(fill(Batch::new(), &order).0).iter().any(shares_a_room), is_leaky);
    }

    let mut order = Order::new(shape(5, 3, 1, Style::Scatter), 1, 1);
    order.exclude = exclusion(None, &levels(fill(Batch::new(), &order).0));
    assert_eq!(fill(Batch::new(), &order).1.shortfalls[0].cause, Shortage::ExcludedRooms);
}

#[test]
fn a_stored_order_names_its_styles_versions_and_gives_the_same_levels() {
    let mut mix = GenerateOptions::from(Preset::Boxoban);
    (mix.boxes, mix.pushes) = (vec![1, 2], Some(3..=u64::MAX));
    mix.bands.add("floor", "..40".parse().unwrap()).unwrap();
    let mut in_a_room = GenerateOptions::default();
    // The player says that the smaller region is the floor.
    in_a_room.rooms.push("############|#@___#_____#|#____#_____#|#____#_____#|############".parse().unwrap());
    for levels in [GenerateOptions::default(), mix, in_a_room] {
        let mut order = Order::new(levels, 10, 3);
        order.shard = Shard::new(2, 2).unwrap();
        let stored = serde_json::to_value(&order).unwrap();
        assert_eq!(stored["levels"]["styles"], serde_json::json!(["rooms-v1"]));
        let (rows, read) = (fill(Batch::new(), &order).0, serde_json::from_value(stored).unwrap());
        assert_eq!(draws(&fill(Batch::new(), &read).0), draws(&rows));

        order.exclude.add(&rows[0]);
        assert!(serde_json::from_value::<Order>(serde_json::to_value(&order).unwrap()).is_err());
    }
}

#[test]
fn a_depot_keeps_its_solution_when_the_search_gives_up() {
    let mut order = Order::new(shape(20, 14, 8, Style::Depot), 1, 1);
    (order.label.solve.objective, order.label.solve.max_states) = (Objective::Moves, Some(10));
    let row = fill(Batch::new(), &order).0.remove(0);
    assert_eq!((row.status, row.objective), (Some(Status::Limit), Some(Objective::Any)));
    let solution = sokomill::verify(&row.level.unwrap(), &row.solution.unwrap()).unwrap();
    assert_eq!((row.pushes, row.moves), (Some(solution.pushes()), Some(solution.moves())));
}

#[test]
fn a_curriculum_goes_on_past_a_dry_band_and_resumes_anywhere() {
    // There are not this many levels of this size in either band.
    let mut order = Order::new(shape(5, 5, 1, Style::Scatter), 2 * 500, 1);
    (order.levels.pushes, order.curriculum) = (Some(1..=2), Some(2));
    let (rows, summary) = fill(Batch::new(), &order);
    let dry = &summary.shortfalls[0];
    assert_eq!((dry.bands.to_string(), dry.wanted, dry.cause), ("pushes=1..1".into(), 500, Shortage::Repeats));
    assert_eq!(rows.iter().position(|row| row.pushes == Some(2)), Some(dry.found as usize));

    for kept in [3, dry.found as usize + 1] {
        let (mut corpus, mut rest) = (Corpus::new(&order).unwrap(), collect(usize::MAX));
        rows[..kept].iter().for_each(|row| corpus.restore(row));
        let resumed = Batch::new().fill_with(corpus, |row, _| row, &mut rest).unwrap();
        assert_eq!(draws(&rest.results), draws(&rows[kept..]));
        assert_eq!((resumed.rows, &resumed.shortfalls), (summary.rows, &summary.shortfalls));
    }
}

#[test]
fn an_order_that_cannot_be_is_refused() {
    let refusal = |set: fn(&mut Order)| {
        let mut order = Order::new(GenerateOptions::default(), 10, 1);
        set(&mut order);
        order.check().unwrap_err()
    };
    assert!(matches!(refusal(|order| order.levels.boxes = vec![0]), OrderError::Levels(_)));
    assert!(matches!(refusal(|order| order.curriculum = Some(0)), OrderError::UnequalBands { .. }));
    assert_eq!(refusal(|order| order.curriculum = Some(2)), OrderError::NoBandToCut);
    let narrow = refusal(|order| (order.curriculum, order.levels.pushes) = (Some(5), Some(3..=4)));
    assert_eq!(narrow, OrderError::NarrowBand(5));
    assert_eq!([Shard::new(0, 2), Shard::new(3, 2), Shard::new(1, 1)], [None, None, Some(Shard::WHOLE)]);
}

#[test]
fn labels_are_those_of_the_solver_in_the_order_of_the_input() {
    let levels = sample(8, 8, 2, 40);
    let expected = levels.iter().map(|level| match solve(level).unwrap() {
        Outcome::Solved(solution) => Some(solution.pushes()),
        _ => None,
    });
    let mut options = LabelOptions::default();
    options.metrics = true;
    let mut rows = collect(usize::MAX);
    let summary = Batch::new().threads(3).label_with(levels.clone(), &options, |row, _| row, &mut rows).unwrap();
    assert!(rows.results.iter().map(|row| (row.index, row.pushes)).eq((0..).zip(expected)));
    assert!(rows.results.iter().all(|row| row.metrics.is_some()));
    assert!(summary.rows == levels.len() as u64 && summary.with_status(Status::Unsolvable) > 0);
}

#[test]
fn a_limit_is_a_row_and_a_broken_file_is_an_error_after_its_rows() {
    let mut options = LabelOptions::default();
    options.solve.max_states = Some(1);
    let reader = Reader::new("3\n1 3\n4 2 3\n1 5\n4 2 0 0 3\n1 3\n4".as_bytes(), "torn", &Default::default()).unwrap();
    let mut rows = collect(usize::MAX);
    let error = Batch::new().label_with(reader, &options, |row, _| (row.limit, row.detail), &mut rows).unwrap_err();
    assert!(matches!(error, BatchError::Read(_)));
    assert_eq!(rows.results, [(None, String::new()), (Some(Limit::States), "the state limit was reached".into())]);
}

#[test]
fn results_keep_their_order_and_stop_when_the_sink_is_full() {
    for (threads, room) in [(1, 30_000), (2, 50_000), (7, 30_000), (16, 3)] {
        let mut sink = collect(room);
        Batch::new().threads(threads).run((0..40_000).map(Ok), || echo, &mut sink).unwrap();
        assert!(sink.bytes.into_iter().eq(sink.results.iter().map(|&item| item as u8)));
        assert!(sink.results.into_iter().eq(0..room.min(40_000) as u64));
    }
}

#[test]
fn an_error_comes_after_the_items_before_it() {
    let mut sink = collect(usize::MAX);
    let items = (0..).map(|item| if item == 5000 { Err(BatchError::Other("torn".into())) } else { Ok(item) });
    assert_eq!(Batch::new().threads(4).run(items, || echo, &mut sink).unwrap_err().to_string(), "torn");
    assert_eq!(sink.results.len(), 5000);
}

#[test]
fn a_stuck_item_holds_up_no_other() {
    let (done, mut sink) = (AtomicU64::new(0), collect(usize::MAX));
    let work = |item: u64, bytes: &mut Vec<u8>| {
        let started = Instant::now();
        while item == 2000 && done.load(Ordering::Relaxed) < 4999 {
            assert!(started.elapsed().as_secs() < 60, "the other items were held up");
            std::thread::yield_now();
        }
        done.fetch_add(1, Ordering::Relaxed);
        echo(item, bytes)
    };
    Batch::new().threads(2).run((0..5000).map(Ok), || work, &mut sink).unwrap();
    assert!(sink.results.into_iter().eq(0..5000));
}

/// The input has no end, so the other threads would fill the queue and wait for the lost result for ever.
#[test]
fn a_panic_anywhere_reaches_the_caller() {
    let trap = |is_due: bool| assert!(!is_due, "planted");
    let message = |run: &mut dyn FnMut()| *catch_unwind(AssertUnwindSafe(run)).unwrap_err().downcast::<&str>().unwrap();
    for batch in [1, 4].map(|threads| Batch::new().threads(threads)) {
        let in_worker = |item, bytes: &mut Vec<u8>| {
            trap(item == 700);
            echo(item, bytes)
        };
        let in_source = || (0..).inspect(|&item| trap(item == 700)).map(Ok);
        let order = Order::new(GenerateOptions::default(), u64::MAX, 1);
        let in_sink = |row: Record| {
            trap(row.index == 700);
            Ok(())
        };
        let messages = [
            message(&mut || drop(batch.run((0..).map(Ok), || in_worker, &mut collect(usize::MAX)))),
            message(&mut || drop(batch.run(in_source(), || echo, &mut collect(usize::MAX)))),
            message(&mut || drop(batch.fill(&order, in_sink))),
        ];
        assert_eq!(messages, ["planted"; 3]);
    }
}

/// Left alone, each of these would work for many minutes.
#[test]
fn cancelling_ends_a_search_and_a_draw_and_delivers_no_part_of_them() {
    fn cancelled_soon<T>(run: impl FnOnce(Batch) -> T) -> T {
        let cancel = Cancel::new();
        let batch = Batch::new().threads(2).cancelled_by(&cancel);
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(200));
            cancel.cancel();
        });
        run(batch)
    }
    let mut options = LabelOptions::default();
    options.solve.objective = Objective::Moves;
    let summary = cancelled_soon(|batch| batch.label(vec![level(CROWD); 999], &options, |_| Ok(())).unwrap());
    assert_eq!((summary.cancelled, summary.rows), (true, 0));

    let mut order = Order::new(shape(10, 10, 4, Style::Rooms), 999, 1);
    order.levels.pushes = Some(150..=160);
    let (rows, summary) = cancelled_soon(|batch| fill(batch, &order));
    assert!(summary.cancelled && rows.is_empty() && summary.missed == 0 && summary.shortfalls.is_empty());
}
