//! Every post in `tests/phrases`, through the reader, the table and the rules.

use std::collections::BTreeSet;

use crate::lab::phrases;

#[test]
fn phrases_are_read_as_labelled_but_for_the_listed_exceptions() {
    let cases = phrases::all();
    assert!(cases.len() > 1000, "the phrase files are missing");
    let mut wrong = BTreeSet::new();
    for (case, got) in phrases::read_all(&cases, phrases::host) {
        if !case.is_right(&got) {
            wrong.insert(format!("{}\t{got}", case.line));
        }
    }
    let exceptions = include_str!("../../../tests/phrases/exceptions.txt").lines();
    let listed: BTreeSet<String> = exceptions.filter(|line| line.contains('\t')).map(str::to_owned).collect();
    let lines = |one: &BTreeSet<String>, other| one.difference(other).cloned().collect::<Vec<_>>().join("\n");
    assert!(
        wrong == listed,
        "\nnot listed:\n{}\n\nlisted, but no longer so:\n{}\n",
        lines(&wrong, &listed),
        lines(&listed, &wrong)
    );
}
