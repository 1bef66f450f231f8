//! Which option helps against what the library reports. The library itself names no flags.

use anyhow::{Error, anyhow};
use sokomill::batch::OrderError;
use sokomill::format::{ReadError, Record, Status};
use sokomill::picture::PictureError;
use sokomill::score::{AnswerError, Judgement, Obstacle};
use sokomill::{BandError, GenerateError, LevelError, Limit, Objective};

/// Adds the remedy to a `detail` that ends by naming `limit`.
pub fn add_for_limit(detail: &mut String, limit: Option<Limit>) {
    detail.push_str(match limit {
        Some(Limit::States) => "; raise --max-states",
        Some(Limit::Time) => "; raise --time-limit",
        Some(Limit::Memory) => "; raise --memory",
        _ => "",
    });
}

/// Adds the remedies to the detail of a row that a limit has kept from its result or its measures.
pub fn add_for_record(record: &mut Record) {
    add_for_limit(&mut record.detail, record.limit);
    if record.status == Some(Status::Limit) && record.objective != Some(Objective::Any) {
        record.detail.push_str(", or use --objective any if the solution need not be optimal");
    }
}

/// Adds the remedy to a judgement's detail.
pub fn add_for_judgement(judgement: &mut Judgement) {
    add_for_limit(&mut judgement.detail, judgement.limit);
    judgement.detail.push_str(match judgement.obstacle {
        Some(Obstacle::NoSearch) => "; --optimal checks the count, and --actions reads it as action numbers",
        Some(Obstacle::NoClient) => "; say whose with --actions",
        Some(Obstacle::OtherColumn) => "; name it with --answer-column",
        _ => "",
    });
}

pub fn for_answers(error: AnswerError) -> Error {
    match error {
        AnswerError::NoMoveColumn(_) => anyhow!("{error}; name one with --answer-column"),
        _ => error.into(),
    }
}

pub fn for_file(error: ReadError) -> Error {
    match &error {
        ReadError::BoardColumn { candidates, wanted: None, .. } if candidates.is_empty() => {
            anyhow!("{error}; name one with --board-column, and any unusual symbols with --from-symbols")
        }
        ReadError::BoardColumn { .. } => anyhow!("{error}; name one with --board-column"),
        ReadError::UnknownSymbol { .. } => anyhow!("{error}; name the symbols with --from-symbols"),
        ReadError::NotText => anyhow!("{error}; if it is text, give --encoding utf-16le or utf-16be"),
        _ => error.into(),
    }
}

pub fn for_level(error: &LevelError) -> String {
    match error {
        LevelError::Symbol { .. } => format!("{error}; correct it, or name the symbols with --from-symbols"),
        LevelError::Numbers => format!("{error}; give it with --from-symbols, such as gym-sokoban"),
        _ => error.to_string(),
    }
}

pub fn for_order(error: OrderError) -> Error {
    match error {
        OrderError::UnequalBands { .. } => anyhow!("{error}; change -n"),
        OrderError::NoBandToCut => anyhow!("{error}, such as --challenge 3..7 or --pushes 10..39"),
        OrderError::Levels(GenerateError::Boxes(_, ref boxes)) if *boxes.end() < 64 => {
            anyhow!("{error}; --style depot takes up to 64")
        }
        OrderError::LargerThanPadding(..) => anyhow!("{error}; raise --pad, or give a smaller --size"),
        OrderError::OneBox(_) => anyhow!("{error}; use --boxes 1"),
        OrderError::NotBoxoban => anyhow!("{error}; use --preset boxoban, or --pad 10x10 --on-goal 0"),
        OrderError::SizesDiffer(width, height) => anyhow!("{error}; add --pad {width}x{height}"),
        OrderError::NoColumn(_) => anyhow!("{error}; give --same level, room or a column of the output"),
        _ => error.into(),
    }
}

pub fn for_band(error: BandError) -> Error {
    match &error {
        BandError::NoOptimum("pushes") => {
            anyhow!("{error}; run `sokomill solve --objective pushes` first, or use --band lower_bound=A..B")
        }
        BandError::NoOptimum(unit) => anyhow!("{error}; run `sokomill solve --objective {unit}` first"),
        BandError::Unmeasured(_) => anyhow!("{error}; run `sokomill solve --metrics` first"),
        BandError::GaveUp(_) => anyhow!("{error}; run `sokomill solve` again with higher limits"),
        BandError::NoColumn { known, .. } if !known.iter().any(|name| name == "challenge") => {
            anyhow!("{error}; `sokomill solve --metrics` adds the measures")
        }
        _ => error.into(),
    }
}

pub fn for_picture(error: PictureError) -> Error {
    match error {
        PictureError::TooLarge { .. } => anyhow!("{error}; show fewer levels with -n, or lower --cell"),
        _ => error.into(),
    }
}
