use super::*;
use crate::engine::judge::snapshots::State;
use crate::tasks::test::tests::{ADDS, Folder};

const CHECK: SnapshotRules =
    SnapshotRules { accepts: false, pins_crashes: false, is_strict: false };
const ACCEPT: SnapshotRules = SnapshotRules { accepts: true, ..CHECK };

fn snapshot(folder: &Folder, rules: SnapshotRules) -> Results {
    let request = Request { names: Vec::new(), rules, only_changed: false, jobs: 1 };
    run(&folder.workspace(), &request, &mut |_| {}).unwrap()
}

/// Of the one case: its state, and whether it passed.
fn only_case(folder: &Folder, rules: SnapshotRules) -> (State, bool) {
    let snapshot = snapshot(folder, rules).problems.remove(0).cases.remove(0).snapshot.unwrap();
    (snapshot.state, snapshot.passed)
}

#[test]
fn a_case_with_no_answer_is_held_to_what_was_accepted() {
    let folder = Folder::with(&[("a.sh", ADDS), ("samples/a/1.in", "1 2\n")]);
    assert!(only_case(&folder, CHECK) == (State::Missing, false));
    assert!(only_case(&folder, ACCEPT) == (State::Accepted, true));
    assert!(only_case(&folder, CHECK) == (State::Same, true));
    folder.write("a.sh", "echo 4");
    assert!(matches!(only_case(&folder, CHECK), (State::Changed { .. }, false)));
    folder.write("a.sh", "exit 1");
    assert!(only_case(&folder, ACCEPT) == (State::Failed, false));
    assert!(
        only_case(&folder, SnapshotRules { pins_crashes: true, ..ACCEPT })
            == (State::Accepted, true)
    );
}

#[test]
fn strict_rules_refuse_an_orphan_and_a_missing_solution() {
    let orphan = "samples/a/snapshots/gone.snap";
    let folder = Folder::with(&[
        ("a.sh", ADDS),
        ("samples/a/1.in", "1 2\n"),
        (orphan, ""),
        ("samples/b/1.in", ""),
    ]);
    for is_strict in [false, true] {
        let results = snapshot(&folder, SnapshotRules { is_strict, ..CHECK });
        assert_eq!(results.orphans, [folder.root().join(orphan)]);
        assert_eq!(
            (results.orphans_fail, results.not_judged().count() == 1),
            (is_strict, is_strict)
        );
    }
    snapshot(&folder, ACCEPT);
    assert!(!folder.root().join(orphan).exists());
}
