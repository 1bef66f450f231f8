//! Takes a user's own cells through every format of table. They must come back as they were.

#![no_main]

use sokomill::format::{Format, ReadOptions, Reader, WriteOptions, Writer};

fn read(bytes: &[u8]) -> Reader<'_> {
    Reader::new(bytes, "fuzz", &ReadOptions::default()).unwrap()
}

/// Each row's cell in the column `note`.
fn notes(bytes: &[u8]) -> Vec<String> {
    read(bytes).map(|record| record.unwrap().own("note").unwrap_or_default().to_owned()).collect()
}

libfuzzer_sys::fuzz_target!(|cells: Vec<String>| {
    let row = |cell| format!("{}\n", serde_json::json!({"board": "#####|#@$.#|#####", "note": cell}));
    let mut file = cells.iter().map(row).collect::<String>().into_bytes();
    if cells.is_empty() {
        return;
    }
    for format in [Format::Jsonl, Format::Parquet, Format::Csv, Format::Csv, Format::Jsonl] {
        let mut options = WriteOptions::new(format);
        options.layout = read(&file).survey().unwrap();
        let mut writer = Writer::new(Vec::new(), options).unwrap();
        read(&file).for_each(|record| writer.write(&record.unwrap()).unwrap());
        file = writer.finish().unwrap();
        assert_eq!(notes(&file), cells, "{format}");
    }
});
