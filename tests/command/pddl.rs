//! PDDL problems and plans. `integrations/planner` tries them on a real planner.

use crate::{Desk, ROOM, column};

const PLAN: &str = "(push-to-goal player-01 stone-01 pos-02-02 pos-03-02 pos-04-02 dir-right)\n; cost = 1\n";

/// A desk with `room.pddl`, and that file's text.
fn with_a_problem() -> (Desk, String) {
    let desk = Desk::new();
    desk.write("room.xsb", ROOM);
    desk.out("convert room.xsb -o room.pddl");
    let problem = desk.read("room.pddl");
    (desk, problem)
}

#[test]
fn problems_read_back_in_their_order() {
    let desk = Desk::new();
    desk.out("generate --size 6x6..12x9 --boxes 1..4 --unsolvable 0.2 -n 30 --seed 1 -o levels.csv");
    desk.out("convert levels.csv --to pddl -o problems");
    assert!(desk.list("problems").len() == 31 && desk.list("problems")[0] == "domain.pddl");
    assert_eq!(column(&desk.out("convert problems"), "board"), column(&desk.read("levels.csv"), "board"));
}

#[test]
fn the_facts_count_and_not_the_comment() {
    let (desk, problem) = with_a_problem();
    desk.write("saved.pddl", &problem.replace("#@$.#", "#.$@#").to_uppercase().replace('\n', "\r\n"));
    assert_eq!(column(&desk.out("solve saved.pddl"), "solution"), ["R"]);
}

#[test]
fn a_problem_that_is_no_sokoban_names_its_cause() {
    let (desk, problem) = with_a_problem();
    for (old, new, cause) in [
        ("(MOVE-DIR pos-03-02 pos-02-02 dir-left)", "", "is missing"),
        ("pos-03-02 pos-02-02 dir-left", "pos-03-02 pos-02-02 dir-up", "no step that way"),
        ("(:goal (and (at-goal stone-01)))", "(:goal (and))", "not that every box"),
        ("(clear pos-04-02)", "(clear pos-9999-9999)", "too large"),
        ("(:metric minimize (total-cost)))", "", "PDDL"),
        ("(:init", &"(".repeat(100_000), "too deep"),
    ] {
        assert!(problem.contains(old), "{old}");
        desk.write("bad.pddl", &problem.replace(old, new));
        let ran = desk.command("convert bad.pddl").output().unwrap();
        let message = String::from_utf8_lossy(&ran.stderr);
        assert!(matches!(ran.status.code(), Some(1 | 2)) && message.contains(cause), "{old}: {message}");
    }
}

#[test]
fn a_plan_is_an_answer() {
    let (desk, _) = with_a_problem();
    for (plan, fault) in [
        (PLAN, ""),
        ("(move player-01 pos-02-02 pos-02-01 dir-up)", "walks into a wall"),
        ("(move player-01 pos-02-02 pos-03-02 dir-right)", "action 1 walks into a box"),
        (&PLAN.replace("-02 ", "-07 "), "does not start where the player"),
        (&PLAN.repeat(2), "action 2 does not start where"),
    ] {
        desk.write("plan.txt", plan);
        let ran = desk.run(i32::from(!fault.is_empty()), "verify room.pddl --solutions plan.txt --optimal");
        assert!(column(&ran.out, "detail")[0].contains(fault), "{}", ran.out);
    }
}

#[cfg(unix)]
#[test]
fn a_planner_gets_the_domain_and_the_problem() {
    let (desk, _) = with_a_problem();
    let planner = format!("grep -q :action $1 && grep -q :init $2 && echo '{PLAN}' > $3");
    for (script, verdict) in [(planner.as_str(), "ok"), ("exit 11", "wrong_answer"), ("exit 22", "crash")] {
        desk.write("planner.sh", script);
        let line = "bench room.xsb --protocol pddl --runs 1 --solver 'sh planner.sh {domain} {input} {output}'";
        assert_eq!(column(&desk.run(i32::from(verdict != "ok"), line).out, "verdict"), [verdict]);
    }
}
