//! `--model`. The library's tests fit models; this one is written out.

use serde_json::json;

use crate::{Desk, column};

/// A pass rate that falls from 1 to 0 as ln(1 + pushes) rises from 0 to 4.
fn model() -> serde_json::Value {
    json!({
        "sokomill_model": 1, "column": "solved", "levels": 100, "cross_validated": 0.5, "rises": false,
        "constant": 0.0, "weights": [["pushes", -1.0]], "scale": [[-4.0, 0.0], [0.0, 1.0]], "range": [0.0, 1.0],
    })
}

#[test]
fn a_curriculum_of_predictions_lies_in_its_band_and_resumes() {
    let desk = Desk::new();
    desk.write("agent.json", &model().to_string());
    let line = "generate --size 8x8 --boxes 2 --model agent.json --band predicted=0.3..0.6 --curriculum 2 -n 12 \
                --seed 1 --no-timings";
    desk.out(&format!("{line} -o a.csv"));
    let whole = desk.read("a.csv");
    for (predicted, pushes) in column(&whole, "predicted").iter().zip(column(&whole, "pushes")) {
        let (predicted, pushes) = (predicted.parse::<f64>().unwrap(), pushes.parse::<f64>().unwrap());
        assert!((0.3..=0.6).contains(&predicted) && (predicted - (1.0 - pushes.ln_1p() / 4.0)).abs() < 1e-4);
    }
    assert_eq!(column(&whole, "stage"), [["1"; 6], ["2"; 6]].concat());

    let mut manifest: serde_json::Value = serde_json::from_str(&desk.read("a.csv.manifest.json")).unwrap();
    manifest.as_object_mut().unwrap().retain(|name, _| name != "count" && name != "sha256");
    desk.write("b.csv.partial.json", &manifest.to_string());
    desk.write("b.csv.partial", &whole[..whole.len() * 2 / 3]);
    desk.write("agent.json", &model().to_string().replace("-1.0", "-0.9"));
    desk.refuses(&format!("{line} -o b.csv --resume"), "agent.json has changed");
    desk.write("agent.json", &model().to_string());
    assert!(desk.run(0, &format!("{line} -o b.csv --resume")).err.contains("resumed after"));
    assert_eq!(desk.read("b.csv"), whole);
}

#[test]
fn a_damaged_model_or_a_band_beyond_it_is_refused() {
    let (desk, text) = (Desk::new(), model().to_string());
    let changes = [("pushes", "colour"), ("-4.0", "4.0"), ("-1.0", "1e300"), ("model\":1", "model\":2"), ("}", "")];
    for (old, new) in changes {
        desk.write("agent.json", &text.replace(old, new));
        desk.refuses("generate -n 1 --metrics --model agent.json", "agent.json is damaged");
    }
    desk.write("agent.json", &text);
    desk.refuses("generate --model agent.json --band predicted=2..", "predicted");
    desk.refuses("generate --band predicted=0.5..", "needs a model");
}
