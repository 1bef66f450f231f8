//! Which replies of a model give an answer, and which never do.

use proptest::prelude::*;
use sokomill::format::Client;
use sokomill::score::{Claim, Judge, Rules, Searching};
use sokomill::{SolveOptions, Solver};

use crate::level;

/// Right twice and then up, and nothing else of that length, solves it.
const BEND: &str = "######|###.##|###$##|#@__##|######";

fn outcome(reply: &str) -> &'static str {
    let mut judge = Judge::new(Solver::new(SolveOptions::default()), Searching::WhenNeeded);
    let judgement = judge.judge(&level(BEND), &Claim::read(reply, None), Rules::default()).unwrap();
    judgement.failure.map_or(judgement.verdict.name(), |failure| failure.name())
}

fn expect(expected: &str, replies: &[&str]) {
    let others: Vec<_> = replies.iter().map(|reply| (reply, outcome(reply))).filter(|it| it.1 != expected).collect();
    assert!(others.is_empty(), "not {expected}: {others:#?}");
}

#[test]
fn lists_are_read_however_they_are_spelt() {
    expect(
        "ok",
        &[
            "rrU",
            "2rU",
            "2(R), U",
            "R2, U1",
            "Right || Right || Up",
            "rightrightup",
            "→→↑",
            "➡️ ➡️ ⬆️",
            "eeN",
            "east, east, north",
            "Right → Right → Up",
            "R -> R -> U",
            "['right', 'right', 'up']",
            "(R, R, U)",
            "right x2, up",
            "right x2 up",
            "right ×2, up ×1",
            "right x 2; up",
            "right (x2), up",
            "right*2, up",
            "2x right, up",
            "right 2 times, then up",
            "right twice and up once",
            "two steps right, one step up",
            "Right 2. Up 1.",
            "1. Right\n2. Right\n3. Up",
            "1) right 2) right 3) up",
            "1. Right\n1. Right\n1. Up",
            "- **Right**\n- **Right**\n- **Up** (push)",
            "Step 1: Move right\nStep 2: Move right\nStep 3: Push up",
            "move: right\nmove: right\nmove: up",
            "Right, Right, Up<|im_end|>",
            "RRU</s>",
            "RRU<end_of_turn>\n<eos>",
        ],
    );
}

#[test]
fn the_answer_is_found_where_a_reply_marks_it() {
    expect(
        "ok",
        &[
            "<think>L or <answer>L</answer>?</think><answer>R, R, U</answer>",
            "the prompt opened this: <answer>L</answer></think>\nRRU",
            "<THINKING>Answer: L</THINKING>RRU",
            "<|channel|>analysis<|message|>Answer: L<|end|><|start|>assistant<|channel|>final<|message|>RRU<|return|>",
            "<answer>RRU</answer>\nI put them in <answer> tags.",
            "<answer>L</answer> No, that is a wall. <answer>RRU</answer>",
            "Here goes. <answer>right, right, up",
            "right, right, up</answer>",
            "<answer>\nMoves: RRU\n</answer>",
            "<answer>{\"moves\": \"RRU\"}</answer>",
            "It is near.\n\n**Answer**: right, right, up",
            "**Final Answer:** `RRU`\nExplanation: go right twice, but not three times.",
            "The final answer is: RRU",
            "It is near. Moves: RRU\nTotal moves: 3",
            "thought: it is near\nmove: right, right, up",
            "I see it.\nmove: right\nmove: right\nmove: up",
            "Here is the plan:\n1. Right\n\n2. Right\n\n3. Up\n\nThis solves it.",
            "To solve it, I do this:\n- Right\n- Right\n- Up\nThe box is then home.",
            "### Solution\nRRU\n\nGood luck!",
            "Answer:\n```text\nRRU\n```",
            "Actions:\n[\n  \"right\",\n  \"right\",\n  \"up\"\n]",
            "```\nRRU\n```\nThat is all.",
            "The box can't go left.\nRRU",
            "Thus $\\boxed{\\text{RRU}}$.",
            "\\[\n\\boxed{\\texttt{R} \\to \\texttt{R} \\to \\texttt{U}}\n\\]",
            "\\boxed{\\rightarrow\\,\\rightarrow\\,\\uparrow}",
            "\\boxed{\\text{right} \\times 2, \\text{up}}",
            "\\boxed{L} was a slip.\nFinal answer: RRU",
            r#"{"reasoning": "Answer: L, or <answer>L</answer>", "solution": ["RIGHT", "RIGHT", "UP"], "moves": 3}"#,
            "My plan follows.\n```json\n{\n \"Moves\": [{\"move\": \"r\"}, {\"move\": \"r\"}, {\"move\": \"u\"}]\n}\n```\nDone.",
            r#"[{"role": "user", "content": "Like <answer>L</answer>"}, {"role": "assistant", "content": "Answer: RRU"}]"#,
        ],
    );
}

#[test]
fn reasoning_and_empty_lists_are_no_answer() {
    expect(
        "no_answer",
        &[
            "<think>perhaps <answer>RRU</answer> but let me check",
            "<think>\nRRU\n</think>",
            "<think>one</think><think>Answer: RRU",
            "[THINK]\\boxed{RRU}",
            "I cannot see a way.\n\nAnswer: []",
            "Moves: []",
            r#"{"solution": []}"#,
            r#"{"solution": null}"#,
            "<answer></answer>",
        ],
    );
}

#[test]
fn no_moves_are_picked_out_of_prose_or_a_doubtful_reply() {
    expect(
        "unreadable",
        &[
            "<think>perhaps <answer>RRU</answer> hmm no</think> I give up.",
            "I would not go right, right, up: the box looks stuck.",
            "The answer is right, right, up, I think.",
            "I would not go\nright, right, up",
            "Do not make these moves: RRU",
            "These moves fail:\nRRU",
            "Wrong answer: RRU",
            "Legal moves: right, right, up",
            "For example:\n```\nRRU\n```",
            "<answer>L</answer> or else <answer>RRU</answer>",
            "\\boxed{L} or \\boxed{RRU}",
            "Left\nor\nRRU",
            "Answer: RRU\nor perhaps LL",
            "Answer: RRU\nthen down a little",
            "Answer: RRU\n\nFinal answer: I give up",
            "Moves: RRU\nWait, that is blocked.",
            "Moves:\n1. Right\n2. Right\n3. Up\n4. Down to the far corner",
            "1. Left to the wall\n2. Right\n3. Right\n4. Up",
            "- Left to the wall\n- Right\n- Right\n- Up",
            "RRU\n<answer>I give up</answer>",
            "\\boxed{RRU",
            "I never said {\"moves\": \"RRU\"} at all",
            r#"{"solution": "RRU", "moves": "LL"}"#,
            "right 2 up",
            "(right, up) x2",
            "1 right\n2 up",
            "e e up",
            "right x0",
            "right x99999999999",
        ],
    );
}

#[test]
fn claims_and_action_numbers_are_found_too() {
    for reply in ["Impossible.", "It is stuck.\n**Answer**: unsolvable", "<answer>No solution</answer>"] {
        assert_eq!(Claim::read(reply, None), Claim::Unsolvable, "{reply}");
    }
    assert_eq!(Claim::read("So \\boxed{3}", None), Claim::Count(3));
    for reply in ["Actions: [1, 1, 0]", r#"{"actions": [1, 1, 0]}"#, "<answer>110</answer><|im_end|>"] {
        assert_eq!(
            Claim::read(reply, Some(Client::Jumanji)),
            Claim::Actions(Client::Jumanji, vec![1, 1, 0]),
            "{reply}"
        );
    }
}

const PIECES: [&str; 24] = [
    "<answer>",
    "</answer>",
    "RRU",
    "right",
    "x2",
    "1.",
    "\n",
    "\n\n",
    " ",
    ",",
    ":",
    "Answer",
    "Moves",
    "\\boxed{",
    "}",
    "{\"moves\":",
    "\"",
    "```",
    "é→İ",
    "<|",
    "|>",
    "\\",
    "[",
    "(",
];

proptest! {
    #[test]
    fn nothing_inside_reasoning_changes_the_verdict(
        pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..12),
    ) {
        let draft = pieces.concat();
        prop_assert!(!outcome(&draft).is_empty());
        prop_assert_eq!(outcome(&format!("<think>{draft}")), "no_answer");
        prop_assert_eq!(outcome(&format!("<think>{draft}</think>RRU")), "ok");
    }
}
